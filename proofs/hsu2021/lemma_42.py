"""Lemma 42: Hermite expansions may be differentiated term by term. The paper gives no proof."""

from .paper import paper

lemma = paper.lemma(
    42,
    "Term-by-term differentiation of Hermite expansions",
    page=38,
    says=r"If $f$ and $\partial f/\partial x_i$ are square-integrable for the Gaussian measure, the Hermite "
    "expansion of the derivative is the term-by-term derivative of that of $f$.",
    uses=["appendix-e1"],
)
