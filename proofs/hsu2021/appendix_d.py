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

space.step(
    "periodic",
    "T(kappa, t + 2*K) = T(kappa, t)",
    given=["K in Z"],
    says=r"Moving a coordinate by 2 adds twice an entry of $K$ to $t = \langle K, x \rangle$, and keeps "
    "$T_K$. By Fact 18, its derivatives are periodic too.",
)
space.step(
    "first-order",
    "1/2*Integral(T(K, K*x)^2 + Derivative(T(K, K*x), x)^2, (x, -1, 1)) = 1 + pi^2*K^2",
    given=["K in Z"],
    says="The squared norm of $T_K$ for $d = s = 1$.",
)
