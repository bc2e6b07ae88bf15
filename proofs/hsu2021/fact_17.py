"""Fact 17: the T_K are an orthonormal basis. We write J for the paper's K', and lambda for its kappa.

In any dimension, averaging over one coordinate leaves a single sinusoid in the others, to which Fact 16
applies. The others enter only through s and t, their share of <K, x> and of <J, x>.
"""

from lemmacheck import Erratum, part

from .paper import paper

fact = paper.fact(
    17,
    "The trigonometric basis is orthonormal",
    page=17,
    says=r"The functions $T_K$ of (3), for $K$ in $\mathbb{Z}^d$, are an orthonormal basis of "
    r"$L_2([-1,1]^d)$. In our formulas $T_\kappa[t]$ is $T_K(x)$, where $t = \langle K, x \rangle$ and "
    r"$\kappa$ is the first nonzero entry of $K$, or 0; and $J$ is the paper's $K'$.",
    uses=["definition-14", "fact-16"],
)
ORTHONORMALITY = part("orthonormality")

fact.note(
    r"In the definitions of $\mathcal{K}_{\sin}$ and $\mathcal{K}_{\cos}$ after (3), $x_j \ne 0$ should be "
    r"$K_j \ne 0$.",
    "typo",
)

fact.cited(
    "completeness",
    "The Fourier system is complete on an interval (Dym and McKean, 1972), and so are its products on the "
    "cube.",
    scope=part("completeness"),
)
fact.step(
    "product-to-sum",
    "2*sin(u)*sin(v) = cos(u - v) - cos(u + v) and 2*sin(u)*cos(v) = sin(u - v) + sin(u + v)"
    " and 2*cos(u)*cos(v) = cos(u - v) + cos(u + v)",
    says="Applied one coordinate at a time, these write each product of sines and cosines in terms of the "
    "$T_K$.",
)

fact.claim(
    "dimension-one",
    "1/2*Integral(T(K, K*x)*T(J, J*x), (x, -1, 1)) = indicator(K, J)",
    given=["K in Z", "J in Z"],
    scope=ORTHONORMALITY,
    says=r"All six cases for $d = 1$, with $K = 0$ and $K = \pm J$ among them.",
)

AVERAGE = "1/2*Integral(T(kappa, K1*x1 + s)*T(lambda, J1*x1 + t), (x1, -1, 1))"
fact.claim(
    "case-1",
    f"{AVERAGE} = indicator(K1, J1)*cos(pi*(s - t))",
    given=["kappa < 0", "lambda < 0", "K1 in Z", "J1 in Z", "K1 + J1 != 0"],
    scope=ORTHONORMALITY,
    says=r"Two cosines, in any dimension. As $K + J \ne 0$, number the coordinates so that "
    r"$K_1 + J_1 \ne 0$. The others add $s$ to $\langle K, x \rangle$ and $t$ to $\langle J, x \rangle$. By "
    "Fact 16, the right side averages over them to 1 if $K = J$, and to 0 otherwise.",
)
fact.claim(
    "case-2",
    f"{AVERAGE} = indicator(K1, J1)*cos(pi*(s - t))",
    given=["kappa > 0", "lambda > 0", "K1 in Z", "J1 in Z", "K1 + J1 != 0"],
    scope=ORTHONORMALITY,
    says="Two sines, in the same way.",
)
fact.claim(
    "case-3",
    "1/2*Integral(T(0, t)^2, (t, -1, 1)) = 1",
    scope=ORTHONORMALITY,
    says="The constant with itself.",
)
fact.claim(
    "case-4",
    "1/2*Integral(T(kappa, K1*x1 + s)*T(0, 0), (x1, -1, 1)) = 0",
    given=["kappa < 0", "K1 in Z", "K1 != 0"],
    scope=ORTHONORMALITY,
    says="A cosine with the constant, averaged over a coordinate in which $K$ is not zero.",
)
fact.claim(
    "case-5",
    "1/2*Integral(T(kappa, K1*x1 + s)*T(0, 0), (x1, -1, 1)) = 0",
    given=["kappa > 0", "K1 in Z", "K1 != 0"],
    scope=ORTHONORMALITY,
    says="A sine with the constant.",
)
fact.claim(
    "case-6",
    f"{AVERAGE} = indicator(K1, -J1)*sin(pi*(s + t))",
    given=["kappa > 0", "lambda < 0", "K1 in Z", "J1 in Z", "K1 != J1"],
    scope=ORTHONORMALITY,
    says=r"A sine with a cosine, in a coordinate where they differ. By Fact 16 the right side averages to 0, "
    "also when $K = -J$.",
)

# The paper's display, for case (1), with u = <K, x> and v = <J, x>.
fact.step(
    "line-1",
    "T(kappa, u)*T(lambda, v) = 2*cos(pi*u)*cos(pi*v)",
    given=["kappa < 0", "lambda < 0"],
    says=r"The integrand of case (1), with $u = \langle K, x \rangle$ and $v = \langle J, x \rangle$.",
)
fact.step(
    "line-2",
    "2*cos(pi*u)*cos(pi*v) = cos(pi*(u - v)) - cos(pi*(u + v))",
    says="The integrands of the first two lines of the display on page 17.",
    erratum=Erratum(
        at={"u": 0, "v": 0},
        repair="2*cos(pi*u)*cos(pi*v) = cos(pi*(u - v)) + cos(pi*(u + v))",
        why="The product of two cosines is rewritten with the sign that belongs to a product of two sines. "
        "The same sign is carried into the next line.",
        effect="None. The term with the wrong sign integrates to zero, so the integrals in the display are "
        "equal as printed.",
    ),
)
fact.step(
    "line-3",
    "1/2*Integral(cos(pi*(K - J)*x) - cos(pi*(K + J)*x), (x, -1, 1))"
    " = 1/2*(2*indicator(K - J, 0) - 2*indicator(K + J, 0))",
    given=["K in Z", "J in Z"],
    says="Fact 16 on each term, here for $d = 1$.",
)
fact.step(
    "line-4",
    "indicator(K - J, 0) - indicator(K + J, 0) = indicator(K, J)",
    given=["K < 0", "J <= 0"],
    says="Two cosine indices cannot sum to zero: in the first coordinate where either is nonzero, one is "
    "negative and the other is not positive.",
)

fact.step(
    "lipschitz",
    "abs(Derivative(T(kappa, t), t)) <= sqrt(2)*pi",
    says=r"The remark after (3), that $T_K$ has Lipschitz constant at most $\sqrt{2} \pi \|K\|$: the "
    r"gradient is $K$ times this derivative.",
)
