"""Theorem 11: inequality (10) of Theorem 29 for an orthonormal family."""

from .paper import paper

theorem = paper.theorem(
    11,
    "Lower bound for an orthonormal family",
    page=11,
    says=r"Among $N$ orthonormal functions, one has expected squared distance at least $1 - r/N$ from the "
    "span of $r$ independent random features.",
    uses=["theorem-29"],
)
