"""Lemma 23, which is Lemma 9: random ReLU features approximate trigonometric polynomials.

N is the norm of K, beta is beta_max, and q stands for Q_{k,d} in the steps that hold for any number.
"""

from lemmacheck import STEP, Control, explicit

from . import _spans as spans
from .lemma_25 import psi
from .paper import paper

TITLE = "Width for a trigonometric polynomial"
SAYS = (
    r"Under $\mathcal{D}_k$, a polynomial $P(x) = \sum \beta_K T_K(\rho x)$ of degree at most $k$, with "
    r"coefficients at most $\beta$, has minimum width "
    r"$O(\beta^2 d^2 k^4 Q_{k,d}^2 \ln(1/\delta)/\epsilon^2)$."
)
paper.lemma(9, TITLE, page=10, says=SAYS, restates="lemma-23")
lemma = paper.lemma(
    23,
    TITLE,
    page=24,
    says=SAYS,
    uses=["definition-5", "definition-24", "lemma-25", "lemma-26"],
    functions=[psi],
)

# The width at which the proof ends (page 27): an upper bound on MinWidth.
CONDITIONS = ["beta > 0", "k >= 1", "d in Z", "d >= 1", "eps > 0", "0 < delta <= 1/2"]
polynomial_width = lemma.define(
    "polynomial_width(beta, k, d, eps, delta)",
    "ceil(360^2 * d^2 * beta^2 * k^4 * Q(k, d)^2 / eps^2 * (1 + sqrt(2*log(1/delta)))^2)",
    given=CONDITIONS,
    latex=r"r_{9}(#1, #2, #3, #4, #5)",
)
lemma.claim(
    "order",
    "polynomial_width(beta, k, d, eps, delta)"
    " <= 1 + 7*360^2 * beta^2*d^2*k^4/eps^2 * Q(k, d)^2 * log(1/delta)",
    given=CONDITIONS,
    scope=explicit("order of the proof's width"),
    says=r"The width $r_9$ at which the proof ends has the stated order, with constant $7 \cdot 360^2$, "
    "apart from rounding up.",
)
lemma.note(
    r"A width is at least 1, while the stated bound tends to 0 with $\beta/\epsilon$. It needs "
    r"$\beta/\epsilon$ bounded below, or an added 1. Theorem 6 has $\beta/\epsilon \ge 4$, so it is not "
    "affected.",
    "condition",
)

lemma.define("phi(kappa, w, z)", "T(kappa, w*z)", latex=r"\phi_{#1,#2}(#3)")
lemma.define("phi1(kappa, w, z)", "Derivative(phi(kappa, w, z), z)", latex=r"\phi'_{#1,#2}(#3)")
lemma.define("phi2(kappa, w, z)", "Derivative(phi(kappa, w, z), (z, 2))", latex=r"\phi''_{#1,#2}(#3)")
lemma.define(
    "psi_K(kappa, w, d, b)",
    "psi(b, d, phi(kappa, w, -sqrt(d)), phi1(kappa, w, -sqrt(d)), phi2(kappa, w, b))",
    given=["d > 0"],
    latex=r"\psi_{#1,#2}(#4; #3)",
)

lemma.step(
    "ridge",
    "T(kappa, rho*t) = phi(kappa, rho*N, t/N)",
    given=["N != 0"],
    says=r"$T_K(\rho x)$ is a ridge function in the direction $K/N$, where $N = \|K\|$. Its profile $\phi_K$ "
    r"has frequency $w = \rho N$, and $t = \langle K, x \rangle$.",
)
lemma.step(
    "mixture-of-one",
    "T(kappa, w*z) = 1/(4*sqrt(d))*Integral(psi_K(kappa, w, d, b)*relu(z - b), (b, -2*sqrt(d), 2*sqrt(d)))",
    given=["d > 0", "-sqrt(d) <= z <= sqrt(d)"],
    says=r"Lemma 25 for $\phi_K$, at $z = \langle K, x \rangle / N$.",
)
lemma.step(
    "profile-bounds",
    "abs(phi(kappa, w, z)) <= sqrt(2) and abs(phi1(kappa, w, z)) <= sqrt(2)*pi*w"
    " and abs(phi2(kappa, w, z)) <= sqrt(2)*pi^2*w^2",
    given=["w >= 0"],
    says=r"The bounds on $\phi_K$ and its two derivatives.",
)
lemma.define(
    "M(d, w)",
    "max(16/sqrt(d)*sqrt(2) + 12*sqrt(2)*pi*w, 4*sqrt(d)*sqrt(2)*pi^2*w^2)",
    given=["d > 0"],
)
lemma.step(
    "weight-bound",
    "abs(psi(b, d, p, q, c)) <= M(d, w)",
    given=["d > 0", "abs(p) <= sqrt(2)", "abs(q) <= sqrt(2)*pi*w", "abs(c) <= sqrt(2)*pi^2*w^2"],
    says=r"With those bounds, each row of $\psi_K$ is at most the printed maximum $M$.",
)
lemma.step(
    "constant-60",
    "M(d, rho*N) <= 60*sqrt(d)*(N^2 + 1)",
    given=["d >= 1", "0 < rho <= 1", "N >= 0"],
    says=r"The second inequality for $\psi_K$.",
)
lemma.step(
    "weight-h",
    "q/n*S = 1/(n/q)*S",
    given=["n > 0", "q > 0"],
    says="The two forms of $h(b, w)$ agree: a direction that $n$ of the $q = Q_{k,d}$ indices share has "
    "probability $n/q$.",
)

lemma.step(
    "mixture-line-1",
    "n/q*Integral(q/n*g(b)*relu(z - b), (b, -a, a)) = Integral(g(b)*relu(z - b), (b, -a, a))",
    given=["g in C^0", "n > 0", "q > 0"],
    says="In the expectation over $w$, the probability of each direction cancels the factor in $h$.",
)
lemma.step(
    "mixture-line-2",
    "Integral((g(b) + beta*h(b))*relu(z - b), (b, -a, a))"
    " = Integral(g(b)*relu(z - b), (b, -a, a)) + beta*Integral(h(b)*relu(z - b), (b, -a, a))",
    given=["g in C^0", "h in C^0"],
    says="The sum over $K$ leaves the expectation, one term at a time.",
)
lemma.step(
    "mixture",
    "2/3 * 1/4*Integral(3/2*(beta0*psi_K(0, 0, 1, b) + beta1*psi_K(1, rho, 1, b))*relu(x - b), (b, -2, 2))"
    " + 1/3 * 1/4*Integral(3*beta2*psi_K(-1, rho, 1, b)*relu(-x - b), (b, -2, 2))"
    " = beta0*T(0, 0) + beta1*T(1, rho*x) + beta2*T(-1, -rho*x)",
    given=["-1 <= x <= 1"],
    says="The whole display for $d = k = 1$ and any coefficients. The direction $w = 1$ serves $K = 0$ and "
    "$K = 1$, and $w = -1$ serves $K = -1$. The regrouping of the indices by direction in higher dimensions "
    "is checked under Definition 24.",
)

lemma.step(
    "norm-line-1",
    "sqrt((r*A^2 + y^2)/(r + 1)) <= m",
    given=["r >= 0", "abs(A) <= m", "abs(y) <= m"],
    says="A root mean square is at most the largest value: here, when a value $y$ joins others of weight $r$ "
    "and root mean square $A$.",
)
lemma.step(
    "norm-lines-2-3",
    "abs(h*relu(z - b)) <= (sqrt(d) + 2*sqrt(d))*H",
    given=["abs(z) <= sqrt(d)", "abs(b) <= 2*sqrt(d)", "abs(h) <= H"],
    says=r"A weighted feature is at most the product of the two maxima, with $z = \langle w, x \rangle$.",
)
lemma.step(
    "norm-line-4",
    "abs(S + beta*y) <= A + abs(beta)*60*sqrt(d)*(N^2 + 1)",
    given=["abs(S) <= A", "abs(y) <= 60*sqrt(d)*(N^2 + 1)"],
    says=r"The sum of the $\beta_K \psi_K(b)$ is bounded term by term: the induction step, with "
    r"$y = \psi_K(b)$.",
)
lemma.step(
    "norm-line-5",
    "3*sqrt(d)*q*abs(beta_K)*60*sqrt(d)*(N^2 + 1) <= 360*d*q*beta*k^2",
    given=["d >= 0", "q >= 0", "abs(beta_K) <= beta", "0 <= N <= k", "k >= 1"],
    says="Each term of the average over $K$ is at most the last line, and so is the average.",
)
lemma.instances(
    "span",
    "Delta >= 0",
    scope=STEP,
    over=spans.any_family,
    about="weighted features on 2 to 5 points, each with every draw of one or two of them",
    measure=spans.averages,
    control=Control("the span lacks the last feature", measure=lambda draws: spans.averages(draws, -1)),
    says=r"The first link of the last display. $\Delta$ is the least, over the draws, of the squared "
    "distance from $P$ to the average less that from $P$ to the span.",
)
lemma.argued(
    "concentration",
    "The average of the $h^{(i)}$ lies in the span of the features and has mean $P$, so Lemma 26 bounds the "
    "distance from $P$ to that span.",
)
lemma.step(
    "choice-of-r",
    "360*d*beta*k^2*q/sqrt(r)*(1 + sqrt(2*log(1/delta))) <= eps",
    given=[
        "r > 0",
        "eps > 0",
        "0 < delta <= 1/2",
        "r >= 360^2*d^2*beta^2*k^4*q^2/eps^2*(1 + sqrt(2*log(1/delta)))^2",
    ],
    says=r"The printed $r$ brings the bound of Lemma 26 down to $\epsilon$.",
)
lemma.note(
    r"On page 26 the feature is first written with $+b$ for $-b$, and at $K = 0$ the direction $K/\|K\|$ "
    r"is to be read as in Definition 24. On page 27, $n$ stands twice for $r$.",
    "typo",
)

lemma.step(
    "better-60",
    "M(d, rho*N) <= 4*sqrt(2)*pi^2*sqrt(d)*(N^2 + 1)",
    given=["d >= 1", "0 < rho <= 1", "N >= 0"],
    says="Not in the paper: a smaller constant than 60.",
)
lemma.step(
    "better-360",
    "3*sqrt(d)*M(d, w) <= 3*sqrt(2)*(16 + 12*pi)*d*k^2",
    given=["d >= 1", "0 <= w <= k", "k >= 1"],
    says="Not in the paper: a smaller constant than 360.",
)
lemma.note(
    r"The constant 60 can be $4\sqrt{2}\pi^2 \approx 55.83$, and 360 can be "
    r"$3\sqrt{2}(16 + 12\pi) \approx 227.83$.",
    "improvement",
)
