"""The opening of Appendix D: the Sobolev space of the torus, and its norm."""

from .paper import paper

space = paper.statement(
    "appendix-d",
    "Appendix D",
    "Sobolev spaces on the torus",
    kind="definition",
    page=33,
    says=r"The squared norm of $H^s$ is the sum of $\|D^{(M)} f\|^2$ over the multi-indices with "
    r"$|M| \le s$. The $T_K$ and their derivatives are periodic, so they serve as a basis on the torus.",
    uses=["fact-17", "fact-18"],
)
