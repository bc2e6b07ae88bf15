"""Theorem 6: the upper bound for Lipschitz functions (proof in Section 3.3)."""

from .lemma_23 import polynomial_width
from .paper import paper

theorem = paper.theorem(
    6,
    "Upper bound for Lipschitz functions",
    page=8,
    uses=["definition-5", "lemma-7", "lemma-9"],
    functions=[polynomial_width],
)

lipschitz_width = theorem.define(
    "lipschitz_width(L, d, eps, delta)",
    "polynomial_width(L, 2*L/eps, d, eps/2, delta)",
    given=["eps > 0", "L/eps >= 2", "d in Z", "d >= 1", "0 < delta <= 1/2"],
    latex=r"r_{6}(#1, #2, #3, #4)",
)
