"""Lemma 4: a fast sinusoid is far from the polynomials of low degree. Every step holds from d_0 = 3."""

from fractions import Fraction
from functools import partial

from lemmacheck import STEP, Control, Erratum, part, use

from . import _sinusoids
from ._sinusoids import Sinusoid
from .paper import paper

lemma = paper.lemma(
    4,
    "Sinusoids are far from polynomials",
    page=5,
    uses=["measure"],
    says=r"For $d$ at least some $d_0$, the squared distance in $L^2(\mu_d)$ from "
    r"$g_{d,m}(x) = \sin(\pi \sqrt{d} m x)$ to a polynomial of degree $k$ is at least $(m - k)/(4 e \pi m)$.",
)
HIGHER_DEGREE = Control("the degree is $k + 20$", partial(_sinusoids.lemma_4, extra_degree=20))

lemma.quantity(
    "flat(m, k)",
    r"The least integral of $(\sin(\pi m t) - q(t))^2$ over $[-1, 1]$, for $q$ of degree $k$.",
    latex="J_{#1,#2}",
)

SIZES = ["d in Z", "d >= 3", "k in Z", "k >= 0", "m > 0"]
lemma.claim(
    "statement",
    "A_d(k + 1, sine(pi*sqrt(d)*m))^2 >= (m - k)/(4*e*pi*m)",
    given=[*SIZES, "m in Z"],
    says="For a whole number $m$, with $d_0 = 3$.",
    by=[use("whole-segments", n="k + 1", w="pi*sqrt(d)*m")],
)
lemma.instances(
    "bound",
    "D >= (m - k)/(4*e*pi*m)",
    scope=part("five dimensions, m ≤ 12"),
    says="The integral's least value $D$ over all polynomials of degree $k$ is enclosed through Bessel "
    "functions.",
    over=[Sinusoid(d, m, k) for d in (3, 4, 10, 100, 1000) for m in (1, 2, 3, 5, 12) for k in range(m)],
    about="$d = 3, 4, 10, 100, 1000$, $m = 1, 2, 3, 5, 12$ and every $k < m$",
    measure=_sinusoids.lemma_4,
    control=HIGHER_DEGREE,
    erratum=Erratum(
        at=Sinusoid(d=1000, m=Fraction(1, 20), k=0),
        adding={"whole number": "m in Z", "positive": "m >= 1"},
        condition=True,
        impact="local repair",
        leans_on=["every-dimension"],
        why="The proof cuts $[-1, 1]$ into $2m$ segments, so it takes $m$ to be a positive integer, which "
        "the statement does not say. At $m = 1/20$, $k = 0$ the bound fails in every dimension.",
        effect=r"For any real $m > 0$ the proof gives $(\lfloor m \rfloor - k)/(4 e \pi m)$, which is "
        "enough for Example 1.",
    ),
)
lemma.instances(
    "whole-segments-examples",
    "D >= (floor(m) - k)/(4*e*pi*m)",
    scope=STEP,
    says="The form for a real $m$, which counts whole segments only.",
    over=[
        Sinusoid(d, Fraction(j, 4), k) for d in (3, 10, 100) for j in range(1, 20) for k in range(j // 4 + 1)
    ],
    about=r"$d = 3, 10, 100$, $m = 1/4, 2/4, ..., 19/4$ and every $k \le m$",
    measure=_sinusoids.lemma_4,
    control=HIGHER_DEGREE,
)
lemma.argued(
    "every-dimension",
    r"The lemma leaves $d_0$ open, so one dimension does not refute it. But $|\sin t| \le |t|$, and $x^2$ "
    r"has mean $1/d$, so at $m = 1/20$ and $p = 0$ the integral is at most $(\pi/20)^2$ in every dimension.",
)
lemma.step(
    "no-dimension-helps",
    "(pi*sqrt(d)/20)^2 / d < 1/(4*e*pi)",
    given=["d > 0"],
    says="That is less than the printed bound, so no choice of $d_0$ replaces the condition on $m$.",
)


lemma.step(
    "exponential",
    "1 - x^2 >= exp(-2*x^2) >= exp(-2/d)",
    given=["x^2 <= 1/d", "d >= 3"],
    says="The bound on $1 - x^2$.",
)
lemma.step(
    "power",
    "u^((d - 3)/2) >= exp(-(d - 3)/d) >= exp(-1)",
    given=["u >= exp(-2/d)", "d >= 3"],
    says="Here $u = 1 - x^2$.",
)

lemma.define("R(d)", "gamma(d/2)/gamma((d - 1)/2)", given=["d > 1"], latex="R_{#1}")
lemma.step(
    "gamma-ratio",
    "(d - 2)/2 <= R(d)^2 <= d/2",
    given=["d >= 2"],
    says=r"An explicit form of $R_d \sim \sqrt{d/2}$, where $R_d$ is the quotient of gamma functions.",
)
lemma.step(
    "gamma-ratio-from-3",
    "R(d) >= sqrt(d/(4*pi))",
    given=["d >= 3"],
    says="What the bound on the density needs of it.",
)
lemma.step(
    "factors",
    "y/sqrt(pi) * u >= sqrt(d)/(2*e*pi)",
    given=["y >= sqrt(d/(4*pi))", "u >= exp(-1)"],
    says="The product of the two bounds.",
)
lemma.step("density-factors", "mu(d, x) = R(d)/sqrt(pi) * (1 - x^2)^((d - 3)/2)", given=["d >= 3", "x^2 < 1"])
lemma.step(
    "density",
    "mu(d, x) >= sqrt(d)/(2*e*pi)",
    given=["x^2 <= 1/d", "d >= 3"],
    says=r"The density of $\mu_d$.",
    by=[
        "exponential",
        use("power", u="1 - x^2"),
        "gamma-ratio-from-3",
        use("factors", y="R(d)", u="(1 - x^2)^((d - 3)/2)"),
        "density-factors",
    ],
)

# The first display.
lemma.define("g(d, m, x)", "sin(pi*sqrt(d)*m*x)", given=["d >= 0"], latex="g_{#1,#2}(#3)")
lemma.step(
    "restrict",
    "Integral(f(x)^2, (x, -1, 1)) >= Integral(f(x)^2, (x, -a, a))",
    given=["f in C^0", "0 <= a <= 1"],
    says="The integrand with its density, which is not negative and so is written as a square, loses by "
    "the restriction to $a = d^{-1/2}$.",
)
lemma.step(
    "rescale",
    "sqrt(d)/(2*e*pi) * Integral(f(x), (x, -1/sqrt(d), 1/sqrt(d)))"
    " = 1/(2*e*pi) * Integral(f(t/sqrt(d)), (t, -1, 1))",
    given=["f in C^0", "d > 0"],
    says="The change of variable that ends the first display.",
)

# The second display.
lemma.step(
    "rescaled-sinusoid",
    "g(d, m, x/sqrt(d)) = sin(pi*m*x)",
    given=["d > 0"],
    says="The sinusoid in the new variable.",
)
lemma.step(
    "second-display",
    "Integral((g(d, m, x) - c*x)^2 * mu(d, x), (x, -1, 1))"
    " >= 1/(2*e*pi) * Integral((sin(pi*m*x) - c*x/sqrt(d))^2, (x, -1, 1))",
    given=["d >= 3"],
    says="The display as a whole, for $p(x) = cx$.",
    cases={"d": [3, 4, 9], "m": [1, 2], "c": [0, 2]},
    effort=0.1,
)
lemma.argued(
    "restriction",
    r"The first two displays: keep only $|x| \le 1/\sqrt{d}$, bound the density by its least value there, "
    "and "
    r"put $t = \sqrt{d} x$.",
    formula="A_d(n, sine(w))^2 >= mu(d, x)/sqrt(d) * flat(m, k) and flat(m, k) >= 0",
    given=[*SIZES, "n = k + 1", "w = pi*sqrt(d)*m"],
    some=["x"],
    such_that=["x^2 <= 1/d"],
)
lemma.note("The first display is applied to $(g_{d,m} - p)^2$; the text has $g_{d,m} - p$.", "typo")

lemma.instances(
    "opposite-signs",
    "n >= m - k",
    scope=STEP,
    says=r"The number $n$ of segments on which $q$ keeps the sign opposite to that of $\sin(\pi m x)$.",
    over=_sinusoids.sign_patterns,
    about=r"every placing of $k < m \le 4$ roots among the segments, with either sign",
    measure=_sinusoids.opposite_segments,
    control=Control("the sinusoid keeps one sign", partial(_sinusoids.opposite_segments, alternating=False)),
)
lemma.argued(
    "segments",
    r"The half-waves form $\lfloor m \rfloor$ pairs of neighbours, "
    "and at most $k$ pairs hold a root of $q$. In "
    "each other pair, $q$ has the wrong sign on one half-wave, and there does no better than 0.",
    formula="flat(m, k) >= (floor(m) - k) * Integral(sin(pi*m*x)^2, (x, 0, 1/m))",
    given=["m > 0", "k in Z", "k >= 0"],
)
lemma.step(
    "half-wave",
    "Integral(sin(pi*m*x)^2, (x, 0, 1/m)) = 1/(2*m)",
    says="The integral over one segment.",
    given=["m > 0"],
)
lemma.step(
    "total",
    "y/sqrt(d) * J >= j/(4*e*pi*m)",
    given=["d > 0", "m > 0", "y >= sqrt(d)/(2*e*pi)", "J >= 0", "J >= j/(2*m)"],
    says="The density $y$ times the sum $J$ over $j$ segments.",
)
lemma.step(
    "whole-segments",
    "A_d(n, sine(w))^2 >= (floor(m) - k)/(4*e*pi*m)",
    given=[*SIZES, "n = k + 1", "w = pi*sqrt(d)*m"],
    says="The lemma for a real $m$.",
    by=[
        "restriction",
        "density",
        "segments",
        "half-wave",
        use("total", y="mu(d, x)", J="flat(m, k)", j="floor(m) - k"),
    ],
)
lemma.note("Every step of the proof holds from $d_0 = 3$.", "improvement")
