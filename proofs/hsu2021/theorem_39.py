"""Theorem 39: the lower bound for Sobolev functions. Its proof is on page 36."""

from lemmacheck import Control, Erratum, part, use

from . import _sobolev as sobolev
from .appendix_d import ORDER, weight
from .lemma_33 import ball_width, easy_width, knots
from .lemma_38 import SUMS
from .paper import paper
from .theorem_29 import error_bound

theorem = paper.theorem(
    39,
    "Lower bound for Sobolev functions",
    page=35,
    says=r"Let $\gamma^2/\epsilon^2 \ge 16(s + 1)$ and $k = (\gamma/(4\epsilon\sqrt{s + 1}))^{1/s}/\pi$. "
    r"There is a $K$ of norm at most $k$ such that $4\epsilon T_K$ has Sobolev norm at most $\gamma$ and, "
    r"for every symmetric $\mathcal{D}$, minimum width at least $Q_{k,d}/4$.",
    uses=["appendix-d", "fact-18", "lemma-33"],
    functions=[ball_width, easy_width, error_bound, knots, weight],
)

POSITIVE = ["gamma > 0", "eps > 0", "s > 0"]
hard_radius = theorem.define(
    "k_S(gamma, s, eps)",
    "gamma^(1/s)/(pi*4^(1/s)*eps^(1/s)*(s + 1)^(1/(2*s)))",
    given=POSITIVE,
    latex="k(#1, #2, #3)",
)
CONDITIONS = ["gamma > 0", "eps > 0", "gamma^2/eps^2 >= 16*(s + 1)", "s in Z", "s >= 1", "d in Z", "d >= 1"]
sobolev_lower = theorem.define(
    "sobolev_lower(gamma, s, d, eps)",
    "ball_width(k_S(gamma, s, eps), d)",
    given=CONDITIONS,
    latex="r_{39}(#1, #2, #3, #4)",
)

theorem.claim(
    "one-index-for-all",
    "easy_width(k_S(gamma, s, eps), d, d!) >= Q(k_S(gamma, s, eps), d)/4",
    given=CONDITIONS,
    scope=part("the order of K and D"),
    says="The printed inequality, where the bar marks an upper bound on the minimum width that holds for "
    r"any given $K$ when $\mathcal{D}$ takes its direction from the $d!$ permutations of $K$.",
    erratum=Erratum(
        at={"gamma": 320, "eps": 1, "s": 1, "d": 3},
        repaired_by="index-for-each",
        leans_on=["reduction"],
        why=r"The hard $K$ must be chosen after $\mathcal{D}$, as in Lemma 33, and not once for all "
        r"$\mathcal{D}$. For $d = 3$, $s = 1$ and $\gamma/\epsilon = 320$, each $K$ has a symmetric "
        r"$\mathcal{D}$ under which 5864 features suffice, and $Q_{k,d}/4 = 6101.25$.",
        effect=r"With $\mathcal{D}$ fixed first, the theorem stands with the same bound, and so do Remark "
        "40 and Table 1. Theorem 41 gives one function for all distributions.",
        impact="local repair",
    ),
)
theorem.argued(
    "reduction",
    r"For the counterexample: $\overline{\mathrm{MinWidth}}$ features give the broken line that "
    "interpolates $T_K$, with probability at least $1/2$. The argument and its checked steps are under "
    "Lemma 33.",
)
theorem.claim(
    "index-for-each",
    "Sobolev(scaled(4*eps, basis(K)), s) <= gamma"
    " and MinWidth(scaled(4*eps, basis(K)), eps, 1/2, D) >= sobolev_lower(gamma, s, d, eps)",
    given=CONDITIONS,
    some=["K"],
    such_that=["length(K) <= k_S(gamma, s, eps)"],
    says=r"The theorem with $K$ chosen after $\mathcal{D}$.",
    by=[use("lemma-33/integer-index", k="k_S(gamma, s, eps)"), "sobolev-norm"],
)
theorem.step(
    "witness-repaired",
    "error_bound(knots(k_S(320, 1, 1), 3)*3!, 0, Q(k_S(320, 1, 1), 3)) > (1/4)^2",
    says=r"Not in the paper: the counterexample leaves that form standing. Each of its $\mathcal{D}$ has so "
    r"few distinct features that, by (10), another $T_K$ in the ball is further than $1/4$ from the span of "
    "them all.",
)
theorem.instances(
    "norm",
    "F <= gamma^2",
    given={"in the ball": "n <= k_S(gamma, s, 1)^2"},
    scope=part("Sobolev norm for d, s ≤ 4"),
    over=sobolev.frequencies,
    about=r"frequencies with $d \le 4$, and orders up to 4",
    measure=sobolev.norms,
    control=Control("the frequency is doubled", measure=sobolev.norms_of_double),
    says=r"$F$ is the squared Sobolev norm of $4T_K$, so $\epsilon = 1$, and $\|K\|_2^2 \le n$.",
)

theorem.step(
    "line-1",
    "1/2*Integral(Derivative(4*eps*T(K, K*x), x)^2, (x, -1, 1)) = 16*eps^2*pi^2*K^2",
    given=["K in Z"],
    says=r"The first line, one derivative at a time: by Fact 18, each gives a multiple of $T_K$ or $T_{-K}$, "
    r"and a factor $\pi^2 K_i^2$ in the squared norm.",
)
theorem.step(
    "line-2",
    "Sum(K1^(2*j)*K2^(2*(m - j)), (j, 0, m)) <= Sum(m!/(K1!*K2!)*K1^(2*j)*K2^(2*(m - j)), (j, 0, m))",
    given=["m in Z", "m >= 0", "K1 >= 0", "K2 >= 0"],
    cases={"m": range(6)},
    effort=0.3,
    says="The inequality in the second line, for one order $m$, with $d = 2$ and $M = (j, m - j)$.",
    erratum=Erratum(
        at={"m": 1, "K1": 2, "K2": 0},
        repair="Sum(K1^(2*j)*K2^(2*(m - j)), (j, 0, m))"
        " <= Sum(m!/(j!*(m - j)!)*K1^(2*j)*K2^(2*(m - j)), (j, 0, m))",
        why="The multinomial coefficient is printed as $m!/K!$, where $m!/M!$ is meant.",
        impact="typo",
        effect="None: the next equality holds with $m!/M!$.",
    ),
)
theorem.instances(
    "line-2-sums",
    "A <= B = n^m",
    says="The second line as repaired, in several dimensions. Over $|M| = m$, $A$ is the sum of the "
    r"$K^{2M}$ and $B$ the sum with the weights $m!/M!$; $n = \|K\|_2^2$. The multinomial theorem is a step "
    "of Lemma 38.",
    **SUMS,
)
RATIO = "pi^2*k_S(gamma, s, eps)^2"  # of the geometric sum in the third line
theorem.step(
    "ratio-at-least-one",
    f"{RATIO} >= 1",
    given=[*POSITIVE, "gamma^2/eps^2 >= 16*(s + 1)"],
    says="So the last term is the largest.",
)
theorem.step(
    "geometric",
    "Sum(x^m, (m, 0, s)) <= (s + 1)*x^s",
    given=["x >= 1", "s in Z", "s >= 0"],
    says="The middle link of the last display.",
)
theorem.step(
    "total",
    f"16*eps^2*(s + 1)*({RATIO})^s = gamma^2",
    given=POSITIVE,
    says="Its last link.",
)
theorem.step(
    "sobolev-norm",
    "Sobolev(scaled(4*eps, basis(K)), s) <= gamma",
    given=[*ORDER, "gamma > 0", "eps > 0", "gamma^2/eps^2 >= 16*(s + 1)", "length(K) <= k_S(gamma, s, eps)"],
    by=[
        use("appendix-d/norm", a="4*eps"),
        use("appendix-d/multinomial-above", k="k_S(gamma, s, eps)"),
        "ratio-at-least-one",
        use("geometric", x=RATIO),
        "total",
    ],
)
theorem.note("The paragraph before the theorem refers to Theorem 39, where Theorem 10 is meant.", "typo")
