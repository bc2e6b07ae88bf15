"""Lemma 32: Theorem 29 as a lower bound on the minimum width."""

from lemmacheck import STEP, Control, Erratum, part

from . import _exact_widths as widths
from .paper import paper
from .theorem_29 import error_bound

lemma = paper.lemma(
    32,
    "Minimum width for a nearly orthonormal family",
    page=30,
    says=r"Among $N$ functions of norm 1 there is a $\varphi_i$ such that $4\epsilon\varphi_i$ has minimum "
    r"width at least $N/(4 + 4\kappa)$. If permuting the variables keeps $\mu$ and takes each function to "
    "each other, this holds for $i = 1$.",
    uses=["definition-4", "definition-5", "theorem-29"],
    functions=[error_bound],
)
family_width = lemma.define(
    "family_width(N, kappa)", "N/(4 + 4*kappa)", given=["kappa >= 0"], latex="r_{32}(#1, #2)"
)

lemma.instances(
    "eq-16",
    "W >= family_width(N, kappa)",
    scope=part("measures on N points"),
    label="(16)",
    over=[{"N": N, "t": t} for N in (2, 5, 12) for t in ("0", "1/100", "1/4", "2")],
    about=r"families $\varphi_i \propto x_i + t$, with $\mu$ uniform on $e_1, \dots, e_N$",
    measure=widths.on_points,
    control=Control("the direction is always $e_1$", measure=widths.on_points_with_one_feature),
    tabulate={"N": "$N$", "t": "$t$", "W": "minimum width"},
    says=r"$W$ is the exact minimum width of $4\epsilon\varphi_1$ when the features are the "
    r"$\sigma_{\mathrm{ReLU}}(x_i + t)$, so that each is a multiple of a member of the family.",
)

NARROW = ["N > 0", "kappa >= 0", "r <= family_width(N, kappa)"]
lemma.step(
    "three-quarters",
    "error_bound(r, kappa, N) >= 3/4",
    given=NARROW,
    says="The right side of (10), at the widths in question.",
)
lemma.step(
    "probability",
    "1 - (1 - 1/3)*error_bound(r, kappa, N) < 1/2",
    given=NARROW,
    says=r"The first display, as it is drawn from (11) with $\alpha = 1/3$.",
    erratum=Erratum(
        at={"N": 4, "kappa": 0, "r": 1},
        repair="1 - (1 - 1/6)*error_bound(r, kappa, N) < 1/2",
        why=r"At $r = N/(4 + 4\kappa)$, which the proof includes, (11) with $\alpha = 1/3$ bounds the "
        r"probability by $1/2$, where the display has less than $1/2$. The choice $\alpha = 1/6$ gives "
        "$3/8$.",
        effect=r"None. The display itself is true, and the lemma needs only $r < N/(4 + 4\kappa)$, where "
        r"$\alpha = 1/3$ serves.",
    ),
)
lemma.step(
    "probability-below",
    "1 - (1 - 1/3)*error_bound(r, kappa, N) < 1/2",
    given=["N > 0", "kappa >= 0", "r < family_width(N, kappa)"],
    says=r"At every smaller width, and those are all that (16) needs, the printed $\alpha$ is enough.",
)
lemma.step(
    "threshold",
    "sqrt(alpha*error_bound(r, kappa, N)) > 1/4",
    given=[*NARROW, "alpha >= 1/6"],
    says=r"For either $\alpha$, the distance in (11) exceeds $1/4$. So the bound also covers a distance of "
    "exactly $1/4$, which Definition 5 counts as a success.",
)
lemma.step(
    "scaling",
    "(4*eps*y - g)^2/eps^2 = (y - g/(4*eps))^2/(1/4)^2",
    given=["eps > 0"],
    says=r"The second display, at each point, with $y = \varphi_i(x)$ and $g' = g/(4\epsilon)$.",
)

lemma.instances(
    "symmetry",
    "Delta_1 = 0 and Delta_2 = 0 and Delta_3 = 0",
    scope=STEP,
    over=[("1", "0", "0"), ("3/5", "-4/5", "0"), ("2/7", "3/7", "6/7")],
    about="unit vectors, each in a random order, on a grid of 27 points",
    measure=widths.permuted,
    control=Control("the weight is not permuted", measure=widths.unpermuted),
    says=r"The display on page 31. Each $\Delta$ counts the permutations at which one of its three middle "
    "equalities fails. We compare the joint laws of all the inner products.",
)
lemma.argued(
    "isometry",
    r"The display gives only Definition 27, but its three reasons give what the repaired Theorem 29 needs: "
    r"permuting the variables is an isometry of $L_2(\mu)$, takes $\varphi_1$ to $\varphi_i$, and keeps the "
    "law of $g$.",
)
lemma.note(r"In the display on page 31, $\varphi_j$ stands twice for $\varphi_{i'}$.", "typo")

lemma.step(
    "better-constant",
    "(1 - error_bound(r, kappa, N))/(1 - 1/16) < 1/2",
    given=["N > 0", "kappa >= 0", "r < 15/32*N/(1 + kappa)"],
    says="Not in the paper: Markov's inequality applied directly to a squared distance of at most $1/16$.",
)
lemma.note(
    r"The constant $1/4$ can be $15/32$, here and in all the lower bounds that follow. For large $N$ it "
    r"cannot pass $\ln 2$: in the instances with $t = 0$ the width is the least $r$ with "
    r"$(1 - 1/N)^r \le 1/2$.",
    "improvement",
)
lemma.step(
    "best-constant",
    "(1 - 1/N)^r <= 1/2",
    given=["N > 1", "r >= N*log(2)"],
    says=r"Not in the paper: in those instances, $N \ln 2$ features are enough.",
)
