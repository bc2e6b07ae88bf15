"""Lemma 23, which is Lemma 9: random ReLU features approximate trigonometric polynomials.

N is the norm of K, B is beta_max, and q stands for Q_{k,d} in the steps that hold for any number.
"""

from lemmacheck import STEP, Control, use

from . import _spans as spans
from .lemma_25 import psi
from .lemma_26 import VECTOR, close, reach
from .paper import COEFFICIENTS, DIMENSION, paper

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
    functions=[psi, reach, close],
)

# The width at which the proof ends (page 27): an upper bound on MinWidth.
CONDITIONS = ["beta > 0", "k >= 1", "d in Z", "d >= 1", "eps > 0", "0 < delta <= 1/2"]
polynomial_width = lemma.define(
    "polynomial_width(beta, k, d, eps, delta)",
    "ceil(360^2 * d^2 * beta^2 * k^4 * Q(k, d)^2 / eps^2 * (1 + sqrt(2*log(1/delta)))^2)",
    given=CONDITIONS,
    latex=r"r_{9}(#1, #2, #3, #4, #5)",
)
lemma.quantity(
    "feature(beta, rho, k)",
    r"The weighted feature $h(b, w) \sigma_{\mathrm{ReLU}}(\langle w, x \rangle - b)$ of the proof, under "
    r"$\mathcal{D}_k$.",
    objects=COEFFICIENTS,
    kind="random function",
    fixed=["d"],
    latex="h_{#1,#2,#3}",
)
lemma.quantity("expected(h)", "Its mean.", objects=VECTOR, kind="function", latex=r"\mathbb{E} #1")

POLYNOMIAL = [*DIMENSION, "k >= 1", "0 < rho <= 1", "degree(beta) <= k"]
ALL = [*POLYNOMIAL, "B > 0", "largest(beta) <= B", "eps > 0", "0 < delta <= 1/2"]
MIN_WIDTH = "MinWidth(poly(beta, rho), eps, delta, lattice_law(k))"
WIDTH = "polynomial_width(B, k, d, eps, delta)"
lemma.claim(
    "width",
    f"{MIN_WIDTH} <= {WIDTH} and asymmetry(lattice_law(k)) = 0",
    given=ALL,
    says="The width $r_9$ at which the proof ends is enough.",
    by=[
        "definition-24/invariant",
        "origin",
        use("enough", r=WIDTH),
    ],
)
lemma.claim(
    "statement",
    f"{MIN_WIDTH} <= 1 + 7*360^2 * B^2*d^2*k^4/eps^2 * Q(k, d)^2 * log(1/delta)",
    given=ALL,
    says="So the width has the stated order, apart from rounding up.",
    by=["width", use("order", beta="B")],
)
lemma.step(
    "order",
    "polynomial_width(beta, k, d, eps, delta)"
    " <= 1 + 7*360^2 * beta^2*d^2*k^4/eps^2 * Q(k, d)^2 * log(1/delta)",
    given=CONDITIONS,
    says="The order of $r_9$.",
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
MIXTURE = "1/(4*sqrt(d))*Integral(psi_K(kappa, w, d, b)*relu(z - b), (b, -2*sqrt(d), 2*sqrt(d)))"
lemma.step(
    "mixture-of-one",
    f"T(kappa, w*z) = {MIXTURE}",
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


lemma.argued(
    "unbiased",
    "The factor in $h$ cancels the probability of each direction. So by linearity the mean is $P$, unless "
    "the mixture fails for one of its terms at some point.",
    formula=f"distance(poly(beta, rho), expected(feature(beta, rho, k))) = 0 or T(kappa, w*z) != {MIXTURE}",
    given=POLYNOMIAL,
    some=["kappa", "w", "z"],
    such_that=["-sqrt(d) <= z <= sqrt(d)"],
)
lemma.step(
    "mean",
    "distance(poly(beta, rho), expected(feature(beta, rho, k))) = 0",
    given=POLYNOMIAL,
    by=["unbiased", "mixture-of-one"],
)
lemma.argued(
    "largest-value",
    r"A norm is at most the largest value, and $h/Q_{k,d}$ is an average of terms $\beta_K \psi_K$. Here "
    r"$z = \langle w, x \rangle$ and $N = \|K\|_2$.",
    formula="reach(feature(beta, rho, k)) <= relu(z - b)*Q(k, d)*B*abs(psi_K(kappa, rho*N, d, b))",
    given=[*POLYNOMIAL, "largest(beta) <= B"],
    some=["z", "b", "kappa", "N"],
    such_that=["abs(z) <= sqrt(d)", "abs(b) <= 2*sqrt(d)", "0 <= N <= k"],
)
lemma.argued("origin", "The ball holds the origin.", formula="Q(k, d) >= 1", given=[*DIMENSION, "k >= 0"])
lemma.step(
    "constant-360",
    "relu(z - b)*q*B*y <= 360*d*B*k^2*q",
    given=[
        *["d >= 1", "k >= 1", "q >= 1", "B > 0", "abs(z) <= sqrt(d)", "abs(b) <= 2*sqrt(d)", "0 <= N <= k"],
        "0 <= y <= 60*sqrt(d)*(N^2 + 1)",
    ],
    says=r"The last lines of the bound on the norm, with $y = |\psi_K(b)|$.",
)
lemma.step(
    "psi-bound",
    "abs(psi_K(kappa, rho*N, d, b)) <= 60*sqrt(d)*(N^2 + 1)",
    given=["d >= 1", "0 < rho <= 1", "N >= 0"],
    by=[
        use("profile-bounds", w="rho*N", z="-sqrt(d)"),
        use("profile-bounds", w="rho*N", z="b"),
        use(
            "weight-bound",
            w="rho*N",
            p="phi(kappa, rho*N, -sqrt(d))",
            q="phi1(kappa, rho*N, -sqrt(d))",
            c="phi2(kappa, rho*N, b)",
        ),
        "constant-60",
    ],
)
lemma.step(
    "norm",
    "reach(feature(beta, rho, k)) <= 360*d*B*k^2*Q(k, d)",
    given=[*POLYNOMIAL, "B > 0", "largest(beta) <= B"],
    by=[
        "origin",
        "largest-value",
        "psi-bound",
        use("constant-360", q="Q(k, d)", y="abs(psi_K(kappa, rho*N, d, b))"),
    ],
)
lemma.argued(
    "in-the-span",
    "An average of weighted features lies in their span.",
    formula="chance(f, t^2, r, lattice_law(k)) >= close(feature(beta, rho, k), t, r)",
    given=["distance(f, expected(feature(beta, rho, k))) = 0"],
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
lemma.step(
    "choice-of-r",
    "360*d*B*k^2*q/sqrt(r)*(1 + sqrt(2*log(1/delta))) <= eps",
    given=[
        "r > 0",
        "eps > 0",
        "0 < delta <= 1/2",
        "r >= 360^2*d^2*B^2*k^4*q^2/eps^2*(1 + sqrt(2*log(1/delta)))^2",
    ],
    says=r"The printed $r$ brings the bound of Lemma 26 down to $\epsilon$.",
)
lemma.step(
    "enough",
    f"{MIN_WIDTH} <= r",
    given=[*ALL, "r in Z", "r >= 1", "r >= 360^2*d^2*B^2*k^4*Q(k, d)^2/eps^2*(1 + sqrt(2*log(1/delta)))^2"],
    says="The last display.",
    by=[
        "norm",
        use("choice-of-r", q="Q(k, d)"),
        use("lemma-26/source", h="feature(beta, rho, k)", m="360*d*B*k^2*Q(k, d)", t="eps"),
        "mean",
        use("in-the-span", f="poly(beta, rho)", t="eps"),
        use("definition-5/least", f="poly(beta, rho)", D="lattice_law(k)"),
    ],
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
