"""Theorem 2: the informal lower bound, from Theorem 10 and Fact 3. We write k for L/eps."""

from .paper import paper

theorem = paper.theorem(
    2,
    "Informal lower bound for Lipschitz functions",
    page=3,
    says=r"Some $L$-Lipschitz function needs a width of $\exp(\Omega(E(L/\epsilon, d)))$ to be approximated "
    r"within $\epsilon$ with probability $1/2$, where $E(k, d)$ is the minimum in Fact 3.",
    uses=["theorem-10", "fact-3"],
)
