"""Lemma 33: some basis function in the ball of radius k is hard."""

from lemmacheck import Erratum, part, use

from . import _exact_widths as widths
from .definition_27_28 import FAMILIES, FAMILY
from .lemma_32 import family_width
from .paper import DIMENSION, paper
from .theorem_29 import error_bound

lemma = paper.lemma(
    33,
    "A hard trigonometric function",
    page=31,
    says=r"For every symmetric $\mathcal{D}$ there is a $K \in \mathbb{N}^d$ of norm at most $k$ such that "
    r"$4\epsilon T_K$ has minimum width at least $Q_{k,d}/4$.",
    uses=["fact-17", "lemma-32"],
    functions=[*FAMILIES, error_bound, family_width],
)
ball_width = lemma.define(
    "ball_width(k, d)", "Q(k, d)/4", given=["k > 0", "d in Z", "d >= 1"], latex="r_{33}(#1, #2)"
)
lemma.quantity(
    "ball(k)",
    r"The family of the $T_K$ with $\|K\|_2 \le k$.",
    kind="family",
    fixed=["d"],
    latex=r"\mathcal{T}_{#1}",
)
foreign = lemma.quantity(
    "foreign(Phi)",
    "The number of members that are not a $T_K$, or repeat an earlier one.",
    objects=FAMILY,
    latex=r"\mathrm{foreign}(#1)",
)

# A width that is enough for 4 eps T_K, if K's direction has probability at least 1/m: see the last steps.
knots = lemma.define(
    "knots(k, d)", "ceil(16*k*min(sqrt(d), k)/3) + 1", given=["k > 0", "d > 0"], latex="n(#1, #2)"
)
easy_width = lemma.define(
    "easy_width(k, d, m)",
    "ceil(knots(k, d)*m*log(2*knots(k, d)))",
    given=["k > 0", "d > 0"],
    latex=r"\overline{\mathrm{MinWidth}}(#1, #2, #3)",
)
orthant = lemma.define(
    "orthant(k, d)",
    given=["k >= 0", "d in Z", "d >= 1"],
    takes=["floor(k^2)", "d"],
    evaluate=widths.orthant,
    latex="Q^{+}_{#1,#2}",
)

lemma.claim(
    "natural-index",
    "easy_width(k, d, orthant(k, d) - 1) >= Q(k, d)/4",
    given=["k >= 1", "d in Z", "d >= 1"],
    scope=part("the choice of K"),
    says="The printed inequality, where the bar marks an upper bound on the minimum width that holds for "
    r"every $K \in \mathbb{N}^d$. $\mathcal{D}$ takes its direction from the nonzero points among the "
    r"$Q^{+}_{k,d}$ points of $\mathbb{N}^d$ in the ball.",
    erratum=Erratum(
        at={"k": 4, "d": 23},
        repaired_by="integer-index",
        leans_on=["reduction"],
        why=r"The hard $K$ must be allowed to range over $\mathbb{Z}^d$, as it does in the proof, and not "
        r"only over $\mathbb{N}^d$. For $d = 23$ and $k = 4$ there is a symmetric $\mathcal{D}$ under which "
        r"every $K \in \mathbb{N}^d$ in the ball has width below $Q_{k,d}/4$.",
        effect="Theorem 10 needs the same change. No bound and no rate changes.",
        impact="typo",
    ),
)
lemma.claim(
    "integer-index",
    "MinWidth(scaled(4*eps, basis(K)), eps, 1/2, D) >= ball_width(k, d)",
    given=[*DIMENSION, "k > 0", "eps > 0"],
    some=["K"],
    such_that=["length(K) <= k"],
    says=r"The lemma with $K \in \mathbb{Z}^d$.",
    by=[
        "ball",
        use("orthonormal", Phi="ball(k)"),
        use("lemma-32/some-member", Phi="ball(k)"),
        "members",
    ],
)
lemma.instances(
    "examples",
    "W >= ball_width(sqrt(ell), d)",
    given={"not vacuous": "ball_width(sqrt(ell), d) > 1"},
    scope=part("examples"),
    tabulate={"d": "$d$", "ell": "$k^2$", "W": "width at least"},
    says="$W$ is a lower bound on the minimum width, from the exact chance of drawing a feature that is not "
    "orthogonal to the target.",
    **widths.UNDER_D_K,
)
lemma.argued(
    "ball",
    "The family has one $T_K$ for each point of the ball.",
    formula="count(ball(k)) = Q(k, d) and foreign(ball(k)) = 0",
    given=[*DIMENSION, "k > 0"],
)
lemma.argued(
    "members",
    r"Its members are indexed by the points of $\mathbb{Z}^d$ in the ball.",
    formula="member(ball(k), i) = basis(K)",
    given=["i in Z", "1 <= i <= count(ball(k))"],
    some=["K"],
    such_that=["length(K) <= k"],
)
lemma.argued(
    "pairs",
    "The coherence is 0 unless two different members have an inner product.",
    formula="coherence(Phi) = 0 or (length(minus(K, J)) > 0 and dot(basis(K), basis(J)) != 0)",
    given=["foreign(Phi) = 0"],
    some=["K", "J"],
)
lemma.step(
    "orthonormal",
    "coherence(Phi) = 0",
    given=[*DIMENSION, "foreign(Phi) = 0"],
    by=["pairs", "fact-17/orthonormal"],
)
lemma.step(
    "witness-repaired",
    "error_bound(knots(4, 23)*(orthant(4, 23) - 1), 0, Q(4, 23)) > (1/4)^2",
    says=r"Not in the paper: the counterexample leaves the form with $\mathbb{Z}^d$ standing. Its "
    r"$\mathcal{D}$ has so few distinct features that, by (10), some $T_K$ in the ball is further than $1/4$ "
    "from the span of them all.",
)

# Not in the paper: why `easy_width` is enough.
lemma.argued(
    "reduction",
    r"For the counterexample, let $R = \min(\sqrt{d}, k)$ and $h = 3/(8k)$, and let the bias be uniform on "
    r"the $n = \lceil 2R/h \rceil + 1$ knots $-R - h, -R, -R + h, \dots$ Once all $n$ features with the "
    r"direction of $K$ are drawn (any direction, if $K = 0$), their span holds the broken line that "
    r"interpolates $T_K$ at spacing $h$, which is within $1/4$ of it. If that direction has probability at "
    r"least $1/m$, this happens within $n m \ln(2n)$ draws with probability at least $1/2$. The next steps "
    "check each part.",
)
lemma.step(
    "reach",
    "Sum(K[i]*x[i], (i, 1, j))^2 <= j*Sum(K[i]^2, (i, 1, j))",
    given=["x[i]^2 <= 1 for all i"],
    says=r"With $j \le \min(d, k^2)$ entries that are not 0, "
    r"$z = \langle K, x \rangle/\|K\|_2$ lies in $[-R, R]$.",
)
lemma.step(
    "knots-cover",
    "-R + (knots(k, d) - 1)*3/(8*k) >= R",
    given=["k > 0", "d > 0", "R = min(sqrt(d), k)"],
    says="The last piece of the broken line ends at $R$ or beyond.",
)
lemma.step(
    "first-piece",
    "a + s*(z + R) = a/h*relu(z + R + h) + (s - a/h)*relu(z + R)",
    given=["h > 0", "z >= -R"],
    says="The first two knots give every straight line.",
)
lemma.step(
    "next-piece",
    "Piecewise((a + s*(z - b), z <= b), (a + t*(z - b), True)) = a + s*(z - b) + (t - s)*relu(z - b)",
    says="Each further knot changes the slope.",
)
lemma.step(
    "interpolation",
    "(h - z)*phi(0) + z*phi(h) - h*phi(z)"
    " = (h - z)*Integral(u*phi''(u), (u, 0, z)) + z*Integral((h - u)*phi''(u), (u, z, h))",
    given=["phi in C^2"],
    says=r"On a piece $[0, h]$, $h$ times the error of interpolation is an integral of $\phi''$ with a "
    "weight that is not negative.",
)
lemma.step(
    "weight",
    "(h - z)*Integral(u, (u, 0, z)) + z*Integral(h - u, (u, z, h)) <= h*h^2/8",
    given=["h >= 0"],
    says=r"So the error is at most $h^2/8$ times the largest $|\phi''|$.",
)
lemma.step(
    "error",
    "abs(Derivative(T(kappa, N*z), (z, 2)))*(3/(8*k))^2/8 < 1/4",
    given=["0 < N <= k"],
    says=r"For the profile of $T_K$, with $N = \|K\|_2$, that is less than $1/4$.",
)
lemma.step(
    "union-bound",
    "n*(1 - 1/(n*m))^r <= 1/2",
    given=["n >= 2", "m >= 1", "r >= n*m*log(2*n)"],
    says="The probability that one of the $n$ features is still missing after $r$ draws.",
)
