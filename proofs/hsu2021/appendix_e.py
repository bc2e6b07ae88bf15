"""Appendix E: the sketch for the Gaussian measure."""

from lemmacheck import Control, part

from . import _gaussian as gaussian
from .paper import paper

basis = paper.statement(
    "appendix-e1",
    "Appendix E.1",
    "The Hermite basis",
    page=37,
    says=r"The products $H_K$ of normalised Hermite polynomials are an orthonormal basis for the standard "
    "Gaussian measure, and their derivatives are multiples of one another.",
)
hermite = basis.define(
    "h(n, x)", "hermite(n, x/sqrt(2))/sqrt(2^n*n!)", given=["n in Z", "n >= 0"], latex="h_{#1}(#2)"
)
basis.cited("basis", "O'Donnell (2014), Section 11.2.", scope=part("basis in general"))
basis.instances(
    "orthonormal",
    "P = indicator(m, n)",
    scope=part("orthonormality to degree 12"),
    over=[(m, n) for n in range(13) for m in range(n + 1)],
    about="pairs of degrees",
    measure=gaussian.inner,
    control=Control(r"the divisor $\sqrt{n!}$ is left out", measure=gaussian.inner_without_norms),
    says=r"$P$ is the square of $\langle h_m, h_n \rangle$, with its sign, from the exact moments. Inner "
    "products of the $H_K$ are products of these.",
)
DEGREES = {"given": ["n in Z", "n >= 1"], "cases": {"n": range(1, 7)}}
basis.claim(
    "derivative",
    "Derivative(h(n, x), x) = sqrt(n)*h(n - 1, x)",
    scope=part("derivatives"),
    says="The analogue of (4).",
    **DEGREES,
)
basis.step(
    "recurrence",
    "x*h(n, x) = sqrt(n + 1)*h(n + 1, x) + sqrt(n)*h(n - 1, x)",
    says="The recurrence to which the text refers.",
    **DEGREES,
)

upper = paper.statement(
    "appendix-e2",
    "Appendix E.2",
    "Upper bound in Gaussian space (a sketch)",
    page=38,
    says=r"A Lipschitz function is close to a Hermite polynomial of low degree with bounded coefficients. "
    r"Widths of roughly $(dL/\epsilon)^{O(L^2/\epsilon^2)}$ and $(dL/\epsilon)^{O(d)}$ are said to suffice; "
    "the paper omits the exact claims and their proofs.",
    uses=["appendix-e1", "lemma-42"],
)
upper.instances(
    "first-stage",
    "D <= L^2/(n + 1) and beta <= L",
    scope=part("truncation for d = 1"),
    over=[{"slopes": slopes, "n": n} for slopes in [(0, 1), (-1, 1), (1, 3)] for n in (0, 1, 2, 5, 20)],
    about="functions that vanish at 0 and have one slope on each side, with a degree $n$",
    measure=gaussian.tail,
    control=Control("the function jumps at 0", measure=gaussian.tail_with_a_jump),
    says=r"The first stage: $D$ is the squared error at degree $n$, and $\beta$ bounds the coefficients. So "
    r"the degree $L^2/\epsilon^2$ is enough.",
)
upper.step(
    "tail-terms",
    "Piecewise((alpha^2, m > n), (0, True)) <= m*alpha^2/(n + 1)",
    given=["m in Z", "n in Z", "m >= 0", "n >= 0"],
    says=r"The same in every dimension, term by term, with $m = |K|$. By Lemma 42 the $|K| \alpha_K^2$ add "
    r"up to the mean of $\|\nabla f\|^2$, which is at most $L^2$.",
)
upper.step(
    "count",
    "binomial(d + n, n) <= (d + 1)^n",
    given=["d in Z", "n in Z", "d >= 0", "n >= 0"],
    says="The number of the $H_K$ of degree at most $n$. By symmetry it is also at most $(n + 1)^d$, in line "
    "with the two widths.",
)
upper.argued(
    "widths",
    "The second stage and the two widths, whose exact claims and proofs the paper omits.",
    scope=part("the widths"),
)

lower = paper.statement(
    "appendix-e3",
    "Appendix E.3",
    "Lower bound in Gaussian space (a sketch)",
    page=39,
    says="For a suitable packing of unit vectors $v$, the normalised functions "
    r"$\sin(L \langle v, x \rangle)$ have small coherence, so Theorem 29 gives lower bounds on the width.",
    uses=["definition-28", "theorem-29"],
)
lower.instances(
    "coherence",
    "kappa <= 1",
    given={"few enough": "N <= exp(L^2/2)"},
    scope=part("coherence of one packing"),
    over=[{"d": d, "L": L} for d in (3, 5, 9) for L in (3, 4)],
    about=r"packings by the unit vectors along $e_i \pm e_j$",
    measure=gaussian.packing,
    control=Control("each vector comes with its opposite", measure=gaussian.packing_with_opposites),
    tabulate={"d": "$d$", "L": "$L$", "N": "$N$", "kappa": r"$\kappa$"},
    says="The coherence, from the inner products in the next steps.",
)
lower.step(
    "product",
    "sin(a)*sin(b) = (cos(a - b) - cos(a + b))/2",
    says=r"Here $a = L \langle u, x \rangle$ and $b = L \langle v, x \rangle$. So $a \mp b$ is Gaussian, "
    r"with variance $2L^2(1 \mp \rho)$ for $\rho = \langle u, v \rangle$.",
)
lower.step(
    "cosine",
    "Integral(cos(a*z)*exp(-z^2/2), (z, -oo, oo))/sqrt(2*pi) = exp(-a^2/2)",
    says="The mean of the cosine of a Gaussian with variance $a^2$.",
)
lower.step(
    "inner-product",
    "(exp(-L^2*(1 - rho)) - exp(-L^2*(1 + rho)))/(1 - exp(-2*L^2)) = sinh(L^2*rho)/sinh(L^2)",
    given=["L > 0"],
    says="The inner product of two of the normalised functions.",
)
lower.step(
    "decay",
    "sinh(L^2*rho)/sinh(L^2) <= exp(-L^2*(1 - rho))",
    given=["L > 0", "rho <= 1"],
    says="It falls exponentially with the separation.",
)
lower.step(
    "small-coherence",
    "N*(N - 1)*exp(-L^2*(1 - rho))^2 <= 1",
    given=["1 <= N <= exp(L^2*(1 - rho))"],
    says=r"So $\kappa \le 1$ for this many vectors whose inner products are at most $\rho$ in size, and "
    "Lemma 32 gives the width $N/8$.",
)
lower.argued(
    "widths",
    "The choice of the packing, and the comparison with the upper bounds, which the paper omits.",
    scope=part("the widths"),
)
lower.note(
    "The packing must keep each vector away from the opposites of the others: $v$ and $-v$ give the same "
    "function, up to sign."
)
