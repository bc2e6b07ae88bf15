"""Fact 17: the T_K are an orthonormal basis. We write J for the paper's K', and lambda for its kappa."""

from lemmacheck import part, use

from .fact_16 import cosine_integral, sine_integral
from .paper import DIMENSION, F, paper

fact = paper.fact(
    17,
    "The trigonometric basis is orthonormal",
    page=17,
    says=r"The functions $T_K$ of (3), for $K$ in $\mathbb{Z}^d$, are an orthonormal basis of "
    r"$L_2([-1,1]^d)$. In our formulas $T_\kappa[t]$ is $T_K(x)$, where $t = \langle K, x \rangle$ and "
    r"$\kappa$ is the first nonzero entry of $K$, or 0; and $J$ is the paper's $K'$.",
    uses=["definition-14", "fact-16"],
    functions=[cosine_integral, sine_integral],
)
fact.quantity("remainder(f)", "The distance from $f$ to the span of the $T_K$.", objects=F, latex="R(#1)")
fact.quantity(
    "product_remainder(f)",
    "That to the span of the products of sinusoids of one coordinate each.",
    objects=F,
    latex=r"R_\times(#1)",
)

# T_K is a(kappa) cos(pi <K, x>) + b(kappa) sin(pi <K, x>).
fact.define("a(kappa)", "Piecewise((1, kappa = 0), (0, kappa > 0), (sqrt(2), True))", latex="a_{#1}")
fact.define("b(kappa)", "Piecewise((sqrt(2), kappa > 0), (0, True))", latex="b_{#1}")
LEADS = {"kappa": "lead(K)", "lambda": "lead(J)"}
WEIGHTS = {
    "A": "(a(kappa)*a(lambda) + b(kappa)*b(lambda))/2",
    "B": "(a(kappa)*a(lambda) - b(kappa)*b(lambda))/2",
    "C": "(b(kappa)*a(lambda) - a(kappa)*b(lambda))/2",
    "D": "(b(kappa)*a(lambda) + a(kappa)*b(lambda))/2",
}
WAVES = "{A}*cos(pi*(u - v)) + {B}*cos(pi*(u + v)) + {C}*sin(pi*(u - v)) + {D}*sin(pi*(u + v))"
ANY_WAVES = WAVES.format(A="A", B="B", C="C", D="D")

fact.claim(
    "orthonormal",
    "dot(basis(K), basis(J)) = indicator(length(minus(K, J)), 0)",
    given=DIMENSION,
    says=r"For all $K$ and $J$ in $\mathbb{Z}^d$.",
    by=[use("line-3", LEADS), "leads", use("line-4", LEADS, m="length(minus(K, J))", p="length(plus(K, J))")],
)
fact.claim("complete", "remainder(f) = 0", by=["products", "product-spans"])

fact.note(
    r"In the definitions of $\mathcal{K}_{\sin}$ and $\mathcal{K}_{\cos}$ after (3), $x_j \ne 0$ should be "
    r"$K_j \ne 0$.",
    "typo",
)

fact.cited(
    "products",
    "The Fourier system is complete on an interval (Dym and McKean, 1972), and so are its products on the "
    "cube.",
    formula="product_remainder(f) = 0",
)
fact.step(
    "product-to-sum",
    "2*sin(u)*sin(v) = cos(u - v) - cos(u + v) and 2*sin(u)*cos(v) = sin(u - v) + sin(u + v)"
    " and 2*cos(u)*cos(v) = cos(u - v) + cos(u + v)",
    says="Applied one coordinate at a time, these write each product of sines and cosines in terms of the "
    "$T_K$.",
)
fact.argued(
    "product-spans",
    "The product-to-sum formulas put each such product in the span of the $T_K$.",
    formula="0 <= remainder(f) <= product_remainder(f)",
)

fact.claim(
    "dimension-one",
    "1/2*Integral(T(K, K*x)*T(J, J*x), (x, -1, 1)) = indicator(K, J)",
    given=["K in Z", "J in Z"],
    scope=part("d = 1"),
    says=r"All six cases for $d = 1$, with $K = 0$ and $K = \pm J$ among them.",
)


# The paper's display, for all six cases at once, with u = <K, x> and v = <J, x>.
AT_ZERO = ["kappa != 0 or u = 0", "lambda != 0 or v = 0"]
fact.step(
    "line-2",
    f"T(kappa, u)*T(lambda, v) = {WAVES.format(**WEIGHTS)}",
    given=AT_ZERO,
    says=r"The integrand as a sum of sinusoids, with $u = \langle K, x \rangle$, $v = \langle J, x \rangle$.",
)
fact.note(
    r"In the display on page 17, $2 \cos u \cos v$ is expanded with the sign that belongs to two sines. The "
    "term with that sign integrates to zero, so each printed equality holds.",
    "typo",
)
fact.argued(
    "mean-value",
    "The integral is linear, and the mean of a continuous function is its value at some point.",
    formula="dot(basis(K), basis(J)) - (A*I_cos(minus(K, J), d) + B*I_cos(plus(K, J), d)"
    " + C*I_sin(minus(K, J), d) + D*I_sin(plus(K, J), d))/2^d"
    f" = T(kappa, u)*T(lambda, v) - ({ANY_WAVES})",
    given=[*DIMENSION, "kappa = lead(K)", "lambda = lead(J)"],
    some=["u", "v"],
    such_that=AT_ZERO,
)
fact.step(
    "integrals",
    "dot(basis(K), basis(J)) - A*indicator(length(minus(K, J)), 0) - B*indicator(length(plus(K, J)), 0)"
    f" = T(kappa, u)*T(lambda, v) - ({ANY_WAVES})",
    given=[*DIMENSION, "kappa = lead(K)", "lambda = lead(J)"],
    some=["u", "v"],
    such_that=AT_ZERO,
    says="Fact 16 on each term.",
    by=["mean-value", use("fact-16/statement", K="minus(K, J)"), use("fact-16/statement", K="plus(K, J)")],
)
fact.step(
    "line-3",
    f"dot(basis(K), basis(J)) = {WEIGHTS['A']}*indicator(length(minus(K, J)), 0)"
    f" + {WEIGHTS['B']}*indicator(length(plus(K, J)), 0)",
    given=[*DIMENSION, "kappa = lead(K)", "lambda = lead(J)"],
    says="With the weights of the second line, nothing remains on the right.",
    by=[use("integrals", WEIGHTS), "line-2"],
)
fact.argued(
    "leads",
    "Equal vectors have equal first nonzero entries, opposite ones have opposite ones, and only 0 has none.",
    formula="(length(minus(K, J)) != 0 or lead(K) = lead(J))"
    " and (length(plus(K, J)) != 0 or lead(K) = -lead(J))"
    " and (lead(K) != 0 or lead(J) != 0 or length(minus(K, J)) = length(plus(K, J)) = 0)",
)
fact.step(
    "line-4",
    f"{WEIGHTS['A']}*indicator(m, 0) + {WEIGHTS['B']}*indicator(p, 0) = indicator(m, 0)",
    given=["m != 0 or kappa = lambda", "p != 0 or kappa = -lambda", "kappa != 0 or lambda != 0 or m = p = 0"],
    says=r"The last equality, with $m = \|K - J\|_2$ and $p = \|K + J\|_2$.",
)

fact.step(
    "lipschitz",
    "abs(Derivative(T(kappa, t), t)) <= sqrt(2)*pi",
    says=r"The remark after (3), that $T_K$ has Lipschitz constant at most $\sqrt{2} \pi \|K\|$: the "
    r"gradient is $K$ times this derivative.",
)
