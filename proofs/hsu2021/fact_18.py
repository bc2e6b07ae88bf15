"""Fact 18: derivatives of the T_K. Along the coordinate x = x_i, <K, x> is K_i*x + t. J is the paper's K'."""

from lemmacheck import Erratum, part, use

from .paper import DIMENSION, INDEX, paper

fact = paper.fact(
    18,
    "Orthogonality of derivatives",
    page=18,
    says="The derivatives $D^{(M)} T_K$ of a given order $M$ are orthogonal, with squared norms "
    r"$\pi^{2|M|} K^{2M}$.",
    uses=["fact-17"],
)

ORDERS = {"M": "multi-index"}
fact.quantity("order(M)", r"The sum of the entries of $M \in \mathbb{N}^d$.", objects=ORDERS, latex="|#1|")
fact.quantity("power(K, M)", "The product of the $K_i^{M_i}$.", objects=INDEX | ORDERS, latex="#1^{#2}")
fact.quantity(
    "derived(M, K)", "A partial derivative.", objects=INDEX | ORDERS, kind="function", latex="D^{(#1)} T_{#2}"
)
fact.quantity(
    "profile(m, kappa, t)", r"The derivative of order $m$ of $T_\kappa[t]$.", latex="T^{(#1)}_{#2}[#3]"
)

SIGN_OF_ORDER = "(-1)^m"
fact.claim(
    "statement",
    "dot(derived(M, K), derived(M, J)) = indicator(length(minus(K, J)), 0)*pi^(2*m)*power(K, M)^2",
    given=[*DIMENSION, "m = order(M)", "m in Z", "m >= 0"],
    says=r"For all $K$ and $J$ in $\mathbb{Z}^d$, and all $M$.",
    by=[
        "reduction",
        use("signs", s=SIGN_OF_ORDER),
        use("fact-17/orthonormal", K=f"times({SIGN_OF_ORDER}, K)", J=f"times({SIGN_OF_ORDER}, J)"),
    ],
)

fact.claim(
    "order-1",
    "1/2*Integral(Derivative(T(K, K*x), x)*Derivative(T(J, J*x), x), (x, -1, 1)) = indicator(K, J)*pi^2*K^2",
    given=["K in Z", "J in Z"],
    scope=part("d = 1, order 1"),
    says="The statement for $d = M = 1$, by integration, for all frequencies.",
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
        impact="typo",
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
        impact="typo",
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
fact.argued(
    "order-zero", "No derivative is taken.", formula="profile(m, kappa, t) = T(kappa, t)", given=["m = 0"]
)
fact.argued(
    "next-order",
    "Two functions differ at some point $s$, or else their derivatives agree.",
    formula="profile(m - 1, kappa, s) != D(m - 1, kappa, s)"
    " or profile(m, kappa, t) = Derivative(D(m - 1, kappa, t), t)",
    given=["m in Z", "m >= 1"],
    some=["s"],
)
fact.step(
    "eq-4-profile",
    "Derivative(D(m - 1, kappa, t), t) = D(m, kappa, t)",
    given=["m in Z", "kappa != 0"],
    says="That step in the variable $t$.",
)
fact.step(
    "eq-4",
    "profile(m, kappa, t) = D(m, kappa, t)",
    given=["m in Z", "m >= 0", "kappa != 0 or m = 0"],
    label="(4)",
    says="The repaired table, for every order.",
    induction="m",
    by=[
        use("order-zero", when="m = 0"),
        use("next-order", when="m >= 1"),
        use("eq-4", m="m - 1", t="s", when="m >= 1"),
        use("eq-4-profile", when="m >= 1"),
    ],
)
fact.step(
    "signs-cancel",
    "D(m, kappa, u)*D(m, lambda, v) = pi^(2*m) * T((-1)^m*kappa, (-1)^m*u)*T((-1)^m*lambda, (-1)^m*v)",
    given=["m in Z"],
    says="In a product of two derivatives the signs cancel.",
)
fact.argued(
    "chain-rule",
    r"By the chain rule, $D^{(M)} T_K$ is $K^M$ times a derivative of the profile. The mean of a continuous "
    "function is its value at some point.",
    formula="dot(derived(M, K), derived(M, J)) - c*p*dot(basis(times(s, K)), basis(times(s, J)))"
    " = p*(profile(m, kappa, u)*profile(m, lambda, v) - c*T(s*kappa, s*u)*T(s*lambda, s*v))",
    given=["m = order(M)", "s^2 = 1", "p = power(K, M)*power(J, M)"],
    some=["kappa", "lambda", "u", "v"],
    such_that=["kappa = lead(K)", "lambda = lead(J)", "p = 0 or m = 0 or kappa*lambda != 0"],
)
BOTH = "m = 0 or kappa*lambda != 0"
fact.step(
    "reduction",
    "dot(derived(M, K), derived(M, J))"
    " = pi^(2*m)*(power(K, M)*power(J, M))*dot(basis(times((-1)^m, K)), basis(times((-1)^m, J)))",
    given=["m = order(M)", "m in Z", "m >= 0"],
    says="So the inner product is a multiple of one in Fact 17.",
    by=[
        use("chain-rule", c="pi^(2*m)", s=SIGN_OF_ORDER, p="power(K, M)*power(J, M)"),
        use("eq-4", t="u", when=BOTH),
        use("eq-4", kappa="lambda", t="v", when=BOTH),
        "signs-cancel",
    ],
)
fact.argued(
    "signs",
    "A sign keeps distances, and equal vectors have equal powers.",
    formula="length(minus(times(s, K), times(s, J))) = length(minus(K, J))"
    " and (length(minus(K, J)) != 0 or power(K, M) = power(J, M))",
    given=["s^2 = 1"],
)
