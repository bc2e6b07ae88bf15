"""Theorem 29: r random features cannot approximate all of N nearly orthonormal functions."""

from .paper import paper

theorem = paper.theorem(
    29,
    "Lower bound for random features",
    page=28,
    says=r"Among $N$ functions of norm 1, some $\varphi_i$ has expected squared distance at least "
    r"$B = 1 - r(1 + \kappa)/N$ from the span of $r$ independent features, and squared distance at least "
    r"$\alpha B$ with probability at least $(1 - \alpha)B$. If the features are symmetric in the sense of "
    "Definition 27, this holds for $i = 1$.",
    uses=["definition-27", "definition-28", "fact-15", "fact-30", "fact-31"],
)
error_bound = theorem.define(
    "error_bound(r, kappa, N)", "1 - r*(1 + kappa)/N", given=["N > 0"], latex="B(#1, #2, #3)"
)
