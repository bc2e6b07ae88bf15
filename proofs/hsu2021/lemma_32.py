"""Lemma 32: Theorem 29 as a lower bound on the minimum width."""

from lemmacheck import STEP, Control, part, use

from . import _exact_widths as widths
from .definition_27_28 import FAMILIES, FAMILY
from .paper import paper
from .theorem_29 import SOME_MEMBER, WIDTH, error_bound, mean_error, unmatched

lemma = paper.lemma(
    32,
    "Minimum width for a nearly orthonormal family",
    page=30,
    says=r"Among $N$ functions of norm 1 there is a $\varphi_i$ such that $4\epsilon\varphi_i$ has minimum "
    r"width at least $N/(4 + 4\kappa)$. If permuting the variables keeps $\mu$ and takes each function to "
    "each other, this holds for $i = 1$.",
    uses=["definition-4", "definition-5", "theorem-29"],
    functions=[*FAMILIES, error_bound, mean_error, unmatched],
)
family_width = lemma.define(
    "family_width(N, kappa)", "N/(4 + 4*kappa)", given=["kappa >= 0"], latex="r_{32}(#1, #2)"
)
unpermuted = lemma.quantity(
    "unpermuted(Phi)",
    r"The number of $i$ for which no permutation of the variables keeps $\mu$ and takes $\varphi_1$ to "
    r"$\varphi_i$.",
    objects=FAMILY,
    latex=r"\Lambda(#1)",
)

BOUND = "family_width(count(Phi), coherence(Phi))"
BELOW = f"ceil({BOUND}) - 1"  # the last width below it
SIZES = {"N": "count(Phi)", "kappa": "coherence(Phi)"}
lemma.claim(
    "some-member",
    f"MinWidth(scaled(4*eps, member(Phi, i)), eps, 1/2, D) >= {BOUND}",
    given=["eps > 0"],
    **SOME_MEMBER,
    label="(16)",
    by=[
        "definition-28/signs",
        use("last-width", x=BOUND),
        use("theorem-29/eq-10", r=BELOW),
        "definition-28/unit",
        use("too-narrow", SIZES, f="member(Phi, i)", r=BELOW),
    ],
)
lemma.claim(
    "first-member",
    f"MinWidth(scaled(4*eps, member(Phi, 1)), eps, 1/2, D) >= {BOUND}",
    given=["eps > 0", "asymmetry(D) = 0", "unpermuted(Phi) = 0"],
    label="(16)",
    says="The symmetric case.",
    by=[
        "definition-28/signs",
        "isometry",
        use("last-width", x=BOUND),
        use("theorem-29/eq-10-first", r=BELOW),
        use("definition-28/unit", i=1),
        use("too-narrow", SIZES, f="member(Phi, 1)", r=BELOW),
    ],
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

lemma.step(
    "last-width",
    "ceil(x) - 1 in Z and ceil(x) - 1 >= 0 and ceil(x) - 1 < x <= ceil(x) - 1 + 1",
    given=["x > 0"],
    says="The bound needs only the last whole number below it.",
)
lemma.step(
    "three-quarters",
    "error_bound(r, kappa, N) > 3/4",
    given=["N > 0", "kappa >= 0", "r < family_width(N, kappa)"],
    says="The right side of (10), at such a width.",
)
lemma.step(
    "too-narrow",
    "MinWidth(scaled(4*eps, f), eps, 1/2, D) >= r + 1",
    given=[
        *WIDTH,
        *["eps > 0", "size(f) = 1", "N > 0", "kappa >= 0", "r < family_width(N, kappa)"],
        "mean_error(f, r, D) >= error_bound(r, kappa, N)",
    ],
    says="The two displays: a distance of at most $1/4$ has probability below $1/2$.",
    by=[
        "three-quarters",
        use("theorem-29/markov", x="1/16"),
        use("definition-5/multiple", c="4*eps", x="1/16", y="eps^2"),
        use("definition-5/beyond", f="scaled(4*eps, f)", delta="1/2"),
    ],
)
lemma.note(
    r"At $r = N/(4 + 4\kappa)$, which the proof includes, (11) with $\alpha = 1/3$ bounds the probability by "
    r"$1/2$, where the first display has less than $1/2$. The display itself is true, by $\alpha = 1/6$, and "
    "the lemma needs only smaller $r$."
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
    formula="unmatched(Phi, D) = 0",
    given=["asymmetry(D) = 0", "unpermuted(Phi) = 0"],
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
