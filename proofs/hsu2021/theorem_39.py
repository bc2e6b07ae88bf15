"""Theorem 39: the lower bound for Sobolev functions. Its proof is on page 36."""

from .paper import paper

theorem = paper.theorem(
    39,
    "Lower bound for Sobolev functions",
    page=35,
    says=r"Let $\gamma^2/\epsilon^2 \ge 16(s + 1)$ and $k = (\gamma/(4\epsilon\sqrt{s + 1}))^{1/s}/\pi$. "
    r"There is a $K$ of norm at most $k$ such that $4\epsilon T_K$ has Sobolev norm at most $\gamma$ and, "
    r"for every symmetric $\mathcal{D}$, minimum width at least $Q_{k,d}/4$.",
    uses=["appendix-d", "fact-18", "lemma-33"],
)
