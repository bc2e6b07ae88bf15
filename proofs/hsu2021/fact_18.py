"""Fact 18: derivatives of the T_K. Along the coordinate x = x_i, <K, x> is K_i*x + t. J is the paper's K'."""

from lemmacheck import Erratum, part

from .paper import paper

fact = paper.fact(
    18,
    "Orthogonality of derivatives",
    page=18,
    says="The derivatives $D^{(M)} T_K$ of a given order $M$ are orthogonal, with squared norms "
    r"$\pi^{2|M|} K^{2M}$.",
    uses=["fact-17"],
)

for M in (1, 2, 3):
    fact.claim(
        f"order-{M}",
        f"1/2*Integral(Derivative(T(K, K*x), (x, {M}))*Derivative(T(J, J*x), (x, {M})), (x, -1, 1))"
        f" = indicator(K, J)*pi^{2 * M}*K^{2 * M}",
        given=["K in Z", "J in Z"],
        scope=part("d = 1, orders 1 to 3"),
        says=f"The statement for $d = 1$ and $M = {M}$, for all frequencies.",
    )

SIGN = (
    r"For a cosine index $K$, $T_{-K}(x)$ is $\sqrt{2} \sin(-\pi \langle K, x \rangle)$, so it already holds "
    "the minus sign that differentiating the cosine gives."
)
NOTATION = (
    r"Here $T_\kappa[K_i x + t]$ is $T_K$ along the coordinate $x = x_i$, and $\kappa$ is the first nonzero "
    "entry of $K$."
)
NO_EFFECT = "None. Fact 18 multiplies two such derivatives, and the sign cancels."

fact.step(
    "eq-4-row-1",
    "Derivative(T(kappa, K_i*x + t), (x, 4)) = pi^4*T(kappa, K_i*x + t)*K_i^4",
    given=["kappa != 0"],
    label="(4)",
    says=r"Each row is checked at its lowest positive order, along a coordinate $x = x_i$ in any dimension; "
    r"$t$ is the rest of $\langle K, x \rangle$.",
)
fact.step(
    "eq-4-row-2",
    "Derivative(T(kappa, K_i*x + t), x) = pi*T(-kappa, -K_i*x - t)*K_i",
    given=["kappa > 0"],
    label="(4)",
    says="Order 1, for a sine index.",
)
fact.step(
    "eq-4-row-3",
    "Derivative(T(kappa, K_i*x + t), x) = -pi*T(-kappa, -K_i*x - t)*K_i",
    given=["kappa < 0"],
    label="(4)",
    says=f"The third row: order 1, for a cosine index. {NOTATION}",
    erratum=Erratum(
        at={"kappa": -1, "K_i": -1, "t": 0, "x": "1/2"},
        repair="Derivative(T(kappa, K_i*x + t), x) = pi*T(-kappa, -K_i*x - t)*K_i",
        why=f"{SIGN} The witness is $d = 1$, $K = -1$, $M = 1$.",
        effect=NO_EFFECT,
    ),
)
fact.step(
    "eq-4-row-4",
    "Derivative(T(kappa, K_i*x + t), (x, 2)) = -pi^2*T(kappa, K_i*x + t)*K_i^2",
    given=["kappa != 0"],
    label="(4)",
    says="Order 2.",
)
fact.step(
    "eq-4-row-5",
    "Derivative(T(kappa, K_i*x + t), (x, 3)) = -pi^3*T(-kappa, -K_i*x - t)*K_i^3",
    given=["kappa > 0"],
    label="(4)",
    says="Order 3, for a sine index.",
)
fact.step(
    "eq-4-row-6",
    "Derivative(T(kappa, K_i*x + t), (x, 3)) = pi^3*T(-kappa, -K_i*x - t)*K_i^3",
    given=["kappa < 0"],
    label="(4)",
    says=f"The sixth row: order 3, for a cosine index. {NOTATION}",
    erratum=Erratum(
        at={"kappa": -1, "K_i": -1, "t": 0, "x": "1/2"},
        repair="Derivative(T(kappa, K_i*x + t), (x, 3)) = -pi^3*T(-kappa, -K_i*x - t)*K_i^3",
        why="The same sign as in the third row. With both mended, the six rows are one formula: "
        r"$D^{(M)} T_K = (-1)^{\lfloor m/2 \rfloor} \pi^m K^M T_{(-1)^m K}$, where $m = |M|$.",
        effect=NO_EFFECT,
    ),
)

fact.define(
    "D(m, kappa, t)",
    "(-1)^floor(m/2) * pi^m * T((-1)^m*kappa, (-1)^m*t)",
    given=["m in Z"],
    latex="D^{#1}_{#2}[#3]",
)
fact.step(
    "eq-4-induction",
    "Derivative(D(m, kappa, K_i*x + t), x) = K_i*D(m + 1, kappa, K_i*x + t)",
    given=["m in Z", "kappa != 0 or K_i = 0"],
    label="(4)",
    says=r"The repaired table reads $D^{(M)} T_K(x) = K^M D^m_\kappa[\langle K, x \rangle]$ with $m = |M|$. "
    "This is its induction step, for every order, dimension and $K$: one more derivative, in any coordinate.",
)
fact.step(
    "conclusion",
    "D(m, kappa, s)*D(m, lambda, t) = pi^(2*m) * T((-1)^m*kappa, (-1)^m*s)*T((-1)^m*lambda, (-1)^m*t)",
    given=["m in Z"],
    says=r"In a product of two derivatives the signs cancel. Fact 17, for the indices $(-1)^m K$ and "
    "$(-1)^m K'$, then gives the statement.",
)
