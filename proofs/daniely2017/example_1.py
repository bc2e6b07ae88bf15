"""Example 1: the separation, for f(x) = sin(pi d^3 x), n = d^2 and B = 2^d."""

from functools import partial

from lemmacheck import Control, part, use

from . import _sinusoids
from .corollary_6 import DEEP, weight_bound, width
from .lemma_5 import UNIVARIATE
from .paper import paper

example = paper.example(
    1,
    "The separation",
    page=2,
    uses=["theorem-1", "theorem-3", "lemma-4", "corollary-6", "harmonic-dimension"],
    functions=[width, weight_bound, *UNIVARIATE],
    says=r"For $f(x) = \sin(\pi d^3 x)$, $A_{d^2,d}(f) \ge 1/(5e\pi)$. A depth-2 ReLU network with weights "
    r"at most $2^d$ and error $1/(50 e^2 \pi^2)$ needs a width $W_d = 2^{\Omega(d \log d)}$, while at depth "
    r"3 width $16 \pi d^5/\epsilon$ and weights $2 \pi d^3$ give error $\epsilon$.",
)
printed_width = example.define(
    "W(d)",
    "sqrt(N(d, d^2)) / (20*e*pi*2^(2*d)*(1 + sqrt(4*d)) + 2^(d + 1))",
    given=["d in Z", "d >= 2"],
    latex="W_{#1}",
)

F = "sine(pi*d^3)"
LARGE = ["d in Z", "d >= 3"]  # Lemma 4's d_0
example.claim(
    "high-degree",
    f"A_d(d^2, {F}) >= 1/(5*e*pi)",
    given=LARGE,
    by=[
        "frequency",
        use("lemma-4/whole-segments", n="d^2", k="d^2 - 1", m="d^(5/2)", w="pi*d^3"),
        "whole-segments",
        use("distance-sign", n="d^2", f=F),
    ],
)
example.claim(
    "depth-2",
    "neurons(G) >= W(d)",
    given=[
        *LARGE,
        *["depth(G) = 2", "activation(G) = ReLU", "neurons(G) >= 1", "weight(G) <= 2^d"],
        f"0 <= error(G, {F}) <= 1/(50*e^2*pi^2)",
    ],
    says="A depth-2 network needs the printed width.",
    by=[
        "high-degree",
        use("relu", R="sqrt(4*d)*2^d + 2^d"),
        use("theorem-3/positive", n="d^2"),
        use("theorem-1/squared", n="d^2", f=F, r="neurons(G)", B="2^d", M="sqrt(4*d)*2^d + 2^d"),
        use(
            "fraction-bound",
            A=f"A_d(d^2, {F})",
            eps=f"error(G, {F})",
            t="(2*neurons(G)*2^d*(sqrt(4*d)*2^d + 2^d) + 2*2^d)/sqrt(N(d, d^2))",
        ),
        use("width-bound", r="neurons(G)", B="2^d", S="sqrt(N(d, d^2))"),
        "fraction-form",
    ],
)
example.claim(
    "growth",
    "W(d) >= d^(d/2 - 3/2)/(600 * 4^d)",
    given=LARGE,
    says=r"An explicit form of $W_d = 2^{\Omega(d \log d)}$.",
    by=[
        use("harmonics", n="d^2"),
        use("binomial", n="d^2", m="d - 2"),
        "growth-base",
        use("growth-fraction", x="N(d, d^2)", y="d^(d - 2)", B="2^d"),
        "fraction-form",
        "growth-form",
    ],
)
example.claim(
    "depth-3",
    f"worst(G, {F}) <= eps and neurons(G) <= 16*pi*d^5/eps and weight(G) <= 2*pi*d^3",
    given=[*LARGE, "eps > 0"],
    some=["G"],
    such_that=DEEP,
    says="At depth 3 a polynomial size is enough.",
    by=[use("sine", w="pi*d^3"), use("corollary-6/size", f=F, L="pi*d^3"), "depth-3-size"],
)

# The bound on A, from Lemma 4.
example.instances(
    "distance",
    "A >= 1/(5*e*pi)",
    scope=part("the bound on A"),
    says="$A = A_{d^2,d}(f)$ is enclosed through Bessel functions.",
    over=range(2, 46),
    about="$d = 2, ..., 45$",
    measure=_sinusoids.example_1,
    control=Control(
        r"$f(x) = \sin(\pi d x)$, for $d = 10$", partial(_sinusoids.example_1, power=1), over=[10]
    ),
)
example.step(
    "frequency",
    "pi*d^3 = pi*sqrt(d)*d^(5/2)",
    given=["d >= 0"],
    says="So $f$ is $g_{d,m}$ with $m = d^{5/2}$.",
)
example.note(
    r"Lemma 4 is proved for a whole number $m$, and is used at $m = d^{5/2}$, which is one only if $d$ is a "
    r"square. Counting whole segments puts $\lfloor m \rfloor$ in the lemma's numerator, and "
    r"$A \ge 1/(5e\pi)$ still follows."
)
example.argued("distance-sign", "A distance is not negative.", formula="A_d(n, f) >= 0")
example.step(
    "whole-segments",
    "(floor(d^(5/2)) - (d^2 - 1))/(4*e*pi*d^(5/2)) >= (1/(5*e*pi))^2",
    given=["d >= 3"],
    says="The bound on $A^2$ that whole segments give, at degree $k = d^2 - 1$.",
)

# The width at depth 2, from Theorem 1.
example.argued("relu", "The ReLU is largest at the right end.", formula="peak(ReLU, R) = R", given=["R >= 0"])
example.step(
    "fraction-bound",
    "t >= 3/(20*e*pi)",
    given=["A >= 1/(5*e*pi)", "0 <= eps <= 1/(50*e^2*pi^2)", "eps^2 >= A*(A - t)"],
    says="The fraction $t$ of the repaired Theorem 1 must be large.",
)
example.step(
    "width-bound",
    "r >= S/(20*e*pi*B^2*(1 + sqrt(4*d)) + 2*B)",
    given=["(2*r*B*(sqrt(4*d)*B + B) + 2*B)/S >= 3/(20*e*pi)", "r >= 1", "B >= 1", "d >= 1", "S > 0"],
    says="That gives the printed fraction.",
)
example.step(
    "fraction-form",
    "W(d) = sqrt(N(d, d^2))/(20*e*pi*(2^d)^2*(1 + sqrt(4*d)) + 2*2^d)",
    given=LARGE,
    says="At $B = 2^d$.",
)
example.define(
    "V(d)",
    "(sqrt(N(d, d^2)) - 20*e*pi*2^d) / (20*e*pi*2^(2*d)*(1 + sqrt(4*d)))",
    given=["d in Z", "d >= 2"],
    latex="V_{#1}",
)
example.step(
    "theorem-1-as-printed",
    "r >= (S - 20*e*pi*B)/(20*e*pi*B*M)",
    given=["1/(50*e^2*pi^2) >= 1/(5*e*pi) * (1/(5*e*pi) - (2*r*B*M + 2*B)/S)", "S > 0", "B*M > 0"],
    says=r"Theorem 1 as printed, solved for $r$. At $S = \sqrt{N_{d,d^2}}$, $B = 2^d$ and "
    r"$M = B(1 + \sqrt{4d})$, the right side is called $V_d$.",
)
example.step(
    "fraction",
    "ceil(W(d)) <= max(1, ceil(V(d)))",
    given=["d in Z", "d >= 2"],
    says="The printed fraction $W_d$ follows from that bound, since a width is a positive integer.",
    cases={"d": range(2, 61)},
    effort=0.1,
)
example.step(
    "fraction-range",
    "W(d) > V(d) and W(24) <= V(24)",
    given=["d in Z", "2 <= d <= 23"],
    says="Not in the paper: the dimensions in which that step needs the rounding.",
    cases={"d": range(2, 24)},
    effort=0.1,
)
example.note(
    "Solving Theorem 1 for $r$ subtracts the bias term from the numerator, and the printed fraction adds it "
    "to the denominator. For $d = 2, ..., 23$ the fraction is slightly more than the theorem, as printed, "
    r"gives with $A = 1/(5e\pi)$, but both ask for the same whole number of neurons. Theorem 1 with its "
    "square gives the printed fraction in every dimension."
)

# Its growth.
example.step(
    "harmonics",
    "N(d, n) >= binomial(n + (d - 2), d - 2)",
    given=[*LARGE, "n in Z", "n >= 2"],
    says="The number of harmonics is at least that of the monomials in one variable less.",
)
example.step(
    "binomial",
    "binomial(n + m, m) >= ((n + m)/m)^m",
    given=["n in Z", "n >= 0", "m in Z", "m >= 1"],
    says="Each of its $m$ factors is at least the last.",
)
example.step("growth-base", "((d^2 + (d - 2))/(d - 2))^(d - 2) >= d^(d - 2)", given=["d >= 3"])
example.step(
    "growth-fraction",
    "sqrt(x)/(20*e*pi*B^2*(1 + sqrt(4*d)) + 2*B) >= sqrt(y)/(600*B^2*sqrt(d))",
    given=["B >= 1", "d >= 1", "x >= y", "y >= 0"],
    says="The numerator and the denominator, with $B = 2^d$.",
)
example.step(
    "growth-form",
    "sqrt(d^(d - 2))/(600*(2^d)^2*sqrt(d)) = d^(d/2 - 3/2)/(600 * 4^d)",
    given=["d >= 3"],
)

# The size at depth 3, from Corollary 6.
example.step(
    "lipschitz",
    "abs(Derivative(sin(pi*d^3*x), x)) <= pi*d^3",
    given=["d >= 0"],
    says=r"So $f$ is Lipschitz with $L = \pi d^3$.",
)
example.argued(
    "sine",
    r"The slope of $\sin(w x)$ is at most $w$, and it vanishes at 0.",
    formula="steep(sine(w), 1) <= w and peak(sine(w), 0) = 0",
    given=["w >= 0"],
)
example.step(
    "depth-3-size",
    "depth3_width(pi*d^3, d, eps) = 16*pi*d^5/eps and depth3_weights(pi*d^3) = 2*pi*d^3",
    given=["d >= 1", "eps > 0"],
    says="The width and the weight bound of Corollary 6, at this $L$.",
)
example.note(
    r"The true $A_{d^2,d}(f)$ is near $1/\sqrt{2}$, about 30 times the bound used. The printed fraction "
    "first exceeds 1 at $d = 19$, and the depth-3 width for the same error at $d = 44$.",
    "improvement",
)
