"""Lemma 42: Hermite expansions may be differentiated term by term. The paper gives no proof."""

from lemmacheck import Control, part

from . import _gaussian as gaussian
from .appendix_e import hermite
from .paper import paper

lemma = paper.lemma(
    42,
    "Term-by-term differentiation of Hermite expansions",
    page=38,
    says=r"If $f$ and $\partial f/\partial x_i$ are square-integrable for the Gaussian measure, the Hermite "
    "expansion of the derivative is the term-by-term derivative of that of $f$.",
    uses=["appendix-e1"],
    functions=[hermite],
)

lemma.instances(
    "coefficients",
    "Delta = 0",
    scope=part("piecewise polynomials, d = 1"),
    over=gaussian.pieces,
    examples=40,
    about="differentiable functions that are a polynomial on each side of 0",
    measure=gaussian.derivative,
    control=Control("a step function", over=[([0], [1])]),
    says=r"$\Delta$ is the exact difference between the Hermite coefficients of $f'$ and those of the "
    "term-by-term derivative, up to degree 8.",
)
lemma.step(
    "by-parts",
    "Derivative(f(x)*h(n, x)*exp(-x^2/2), x) = (f'(x)*h(n, x) - sqrt(n + 1)*f(x)*h(n + 1, x))*exp(-x^2/2)",
    given=["f in C^1", "n in Z", "n >= 0"],
    cases={"n": range(6)},
    says="Not in the paper, which gives no proof. Integrated over the line, this says that the coefficient "
    r"of $h_n$ in $f'$ is $\sqrt{n + 1}\,\alpha_{n+1}$, as in the term-by-term derivative.",
)
lemma.argued(
    "limits",
    "The product and its derivative are both integrable, so the product tends to 0 at both ends. In higher "
    "dimensions the other coordinates are integrated afterwards.",
)
