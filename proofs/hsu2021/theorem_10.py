"""Theorem 10: the lower bound for Lipschitz functions. Its proof is on page 32."""

from .paper import paper

theorem = paper.theorem(
    10,
    "Lower bound for Lipschitz functions",
    page=11,
    says=r"For every symmetric $\mathcal{D}$ there is a $K \in \mathbb{N}^d$ of norm at most "
    r"$k = L/(18\epsilon)$ such that $4\epsilon T_K$ is $L$-Lipschitz and has minimum width at least "
    r"$Q_{k,d}/4$.",
    uses=["lemma-33"],
)
