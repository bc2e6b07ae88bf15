"""Lemma 23, which is Lemma 9: random ReLU features approximate trigonometric polynomials."""

from .paper import paper

paper.lemma(9, "Width for a trigonometric polynomial", page=10, restates="lemma-23")
lemma = paper.lemma(
    23,
    "Width for a trigonometric polynomial",
    page=24,
    uses=["definition-5", "definition-24", "lemma-25", "lemma-26"],
)

polynomial_width = lemma.define(
    "polynomial_width(beta, k, d, eps, delta)",
    "ceil(360^2 * d^2 * beta^2 * k^4 * Q(k, d)^2 / eps^2 * (1 + sqrt(2*log(1/delta)))^2)",
    given=["beta > 0", "k >= 1", "d in Z", "d >= 1", "eps > 0", "0 < delta <= 1/2"],
    latex=r"r_{9}(#1, #2, #3, #4, #5)",
)
