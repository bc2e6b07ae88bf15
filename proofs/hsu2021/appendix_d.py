"""The opening of Appendix D: the Sobolev space of the torus, and its norm."""

from .paper import INDEX, paper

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

weight = space.quantity(
    "weight(K, s)", r"The sum of the $(\pi K)^{2M}$ over $|M| \le s$.", objects=INDEX, latex="c_{#1,#2}"
)
ORDER = ["s in Z", "s >= 1"]
space.argued(
    "norm",
    "Fact 18, summed over the multi-indices.",
    formula="Sobolev(scaled(a, basis(K)), s)^2 = a^2*weight(K, s)",
    given=ORDER,
)
space.cited(
    "multinomial-below",
    "The multinomial theorem, whose coefficients of order $s$ are at most $s!$.",
    formula="weight(K, s) >= pi^(2*s)/s!*length(K)^(2*s)",
    given=ORDER,
)
space.cited(
    "multinomial-above",
    "The multinomial theorem, whose coefficients are at least 1, for each order $m$.",
    formula="weight(K, s) <= Sum((pi^2*k^2)^m, (m, 0, s))",
    given=[*ORDER, "length(K) <= k"],
)
