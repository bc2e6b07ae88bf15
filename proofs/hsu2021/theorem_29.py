"""Theorem 29: r random features cannot approximate all of N nearly orthonormal functions."""

from lemmacheck import STEP, Control, Erratum, part, use

from . import _spans as spans
from .definition_27_28 import FAMILIES, FAMILY
from .fact_30_31 import squares
from .paper import LAW, F, paper

theorem = paper.theorem(
    29,
    "Lower bound for random features",
    page=28,
    says=r"Among $N$ functions of norm 1, some $\varphi_i$ has expected squared distance at least "
    r"$B = 1 - r(1 + \kappa)/N$ from the span of $r$ independent features, and squared distance at least "
    r"$\alpha B$ with probability at least $(1 - \alpha)B$. If the features are symmetric in the sense of "
    "Definition 27, this holds for $i = 1$.",
    uses=["definition-27", "definition-28", "fact-15", "fact-30", "fact-31"],
    functions=[*FAMILIES, squares],
)
error_bound = theorem.define(
    "error_bound(r, kappa, N)", "1 - r*(1 + kappa)/N", given=["N > 0"], latex="B(#1, #2, #3)"
)
mean_error = theorem.quantity(
    "mean_error(f, r, D)",
    "The expected squared distance from $f$ to the span of $r$ independent features of law $D$.",
    objects=F | LAW,
    latex=r"\mathrm{err}_{#2,#3}(#1)",
)
unmatched = theorem.quantity(
    "unmatched(Phi, D)",
    r"The number of $i$ for which no isometry takes $\varphi_1$ to $\varphi_i$ and keeps the law $D$.",
    objects=FAMILY | LAW,
    latex=r"\Lambda(#1, #2)",
)

WIDTH = ["r in Z", "r >= 0"]
SOME_MEMBER = {"some": ["i"], "such_that": ["i in Z", "1 <= i <= count(Phi)"]}
B = "error_bound(r, coherence(Phi), count(Phi))"


def bounds(i):
    """(10) and (11) for the member i."""
    return (
        f"mean_error(member(Phi, {i}), r, D) >= {B}"
        f" and 1 - chance(member(Phi, {i}), alpha*{B}, r, D) >= (1 - alpha)*{B}"
    )


theorem.claim(
    "some-member",
    bounds("i"),
    given=[*WIDTH, "0 <= alpha <= 1"],
    **SOME_MEMBER,
    label="(10), (11)",
    says="In any Hilbert space. The event in (11) is taken strict, which only asks for more.",
    by=[
        "definition-28/signs",
        "eq-10",
        "definition-28/unit",
        use("eq-11", f="member(Phi, i)", B=B),
    ],
)
theorem.claim(
    "first-member",
    bounds(1),
    given=[*WIDTH, "0 <= alpha <= 1", "unmatched(Phi, D) = 0"],
    label="(10), (11)",
    says="The last sentence, with isometries in the place of Definition 27.",
    by=[
        "definition-28/signs",
        "eq-10-first",
        use("definition-28/unit", i=1),
        use("eq-11", f="member(Phi, 1)", B=B),
    ],
)

FINITE = {"over": spans.any_family, "about": "families of integer vectors, with $g$ uniform on a few others"}
theorem.instances(
    "eq-10-11",
    "X >= error_bound(r, kappa, N) and p >= (1 - alpha)*error_bound(r, kappa, N)",
    scope=part("(10), (11) on finite spaces"),
    label="(10), (11)",
    measure=spans.errors,
    control=Control("the coherence is left out", measure=spans.errors_without_coherence),
    says=r"For the hardest $\varphi_i$, $X$ is the expectation in (10) and $p$ the probability in (11), both "
    "summed exactly over all draws.",
    examples=80,
    **FINITE,
)

WITNESS = spans.Draws(family=[(1, 0), (0, 1)], g=[(2, 1), (4, 2), (1, 4)], r=1)
ISOMETRIES = {"isometries": "Lambda = 0"}
SYMMETRIC = {
    "given": {"symmetric": "Delta = 0"},
    "over": spans.cyclic_family,
    "examples": 40,
    "about": "families of the cyclic shifts of a vector, with $g$ a random shift of another",
    "measure": spans.errors,
    "control": Control("only Definition 27 is assumed", without="isometries"),
}
theorem.instances(
    "last-sentence",
    "X_1 >= error_bound(r, kappa, N) and p_1 >= (1 - alpha)*error_bound(r, kappa, N)",
    scope=part("last sentence on finite spaces"),
    says=r"(10) and (11) for $i = 1$. $\Delta = 0$ says that $g$ is symmetric in the sense of Definition 27.",
    erratum=Erratum(
        at=WITNESS,
        repaired_by="first-member",
        impact="local repair",
        why="The last sentence needs more than Definition 27, which fixes only the law of each inner "
        "product. For the standard basis of the plane, $r = 1$ and $g$ uniform on $(2, 1)$, $(4, 2)$, "
        r"$(1, 4)$, the expectation in (10) is $38/85 < 1/2$. It is enough that isometries take $\varphi_1$ "
        r"to each $\varphi_i$ and keep the law of $g$.",
        effect="None on the main theorems. Permuting the variables is such an isometry, so Lemmas 32 and 34 "
        "and Theorems 13 and 41 stand. The rest of Theorem 29 is not affected.",
    ),
    **SYMMETRIC | {"control": Control("no symmetry is assumed", without="symmetric")},
)

# The proof, page 29.
theorem.quantity("dimension(W)", "The dimension of a subspace.", objects={"W": "subspace"}, latex=r"\dim #1")
theorem.quantity(
    "captured(Phi, W)",
    r"The sum of the $\|\Pi_W \varphi_i\|^2$.",
    objects={**FAMILY, "W": "subspace"},
    latex=r"C(#1, #2)",
)
theorem.argued(
    "point",
    "The projection on a point is 0.",
    formula="captured(Phi, W) = 0",
    given=["dimension(W) = 0"],
)
theorem.argued(
    "plancherel",
    "A subspace is the orthogonal sum of a smaller one and a line, and the squared norms of the projections "
    "add (Fact 15).",
    formula="captured(Phi, W) = captured(Phi, V) + squares(u, Phi)",
    given=["dimension(W) >= 1"],
    some=["V", "u"],
    such_that=["dimension(V) = dimension(W) - 1", "size(u) = 1"],
)
theorem.step(
    "chain",
    "captured(Phi, W) <= n*(1 + coherence(Phi))",
    given=["n in Z", "n >= 0", "dimension(W) = n"],
    says="The chain before (14), by Fact 31 for each vector of an orthonormal basis.",
    induction="n",
    by=[
        use("point", when="n = 0"),
        use("plancherel", when="n >= 1"),
        use("fact-31/general", g="u"),
        use("chain", W="V", n="n - 1", when="n >= 1"),
    ],
)
theorem.instances(
    "chain-on-examples",
    "S <= n*(1 + kappa) and S = Sigma",
    scope=STEP,
    measure=spans.projections,
    control=Control("the features are used as if orthogonal", measure=spans.projections_on_the_features),
    says=r"The same chain. $S$ is the sum of the squared norms of the projections, $\Sigma$ the sum of the "
    r"$\langle u_k, \varphi_i \rangle^2$, and $n$ the dimension of the span.",
    examples=50,
    **FINITE,
)
theorem.argued(
    "mean",
    r"By Fact 30 the squared distances add up to $|\Phi| - C$. Some $i$ is at least the mean over $i$, and "
    "for the span $W$ of some draw, $C$ is at least its expectation.",
    formula="count(Phi)*mean_error(member(Phi, i), r, D) >= count(Phi) - captured(Phi, W)",
    given=WIDTH,
    some=["i", "W"],
    such_that=[*SOME_MEMBER["such_that"], "dimension(W) in Z", "0 <= dimension(W) <= r"],
    label="(14)",
)
theorem.step(
    "eq-10",
    f"mean_error(member(Phi, i), r, D) >= {B}",
    given=WIDTH,
    **SOME_MEMBER,
    label="(10)",
    by=["definition-28/signs", "mean", use("chain", n="dimension(W)")],
)
theorem.cited(
    "markov",
    "Markov's inequality for 1 minus the squared distance, which is not negative.",
    formula="0 <= chance(f, x, r, D) <= 1 and (1 - x)*chance(f, x, r, D) <= 1 - mean_error(f, r, D)",
    given=[*WIDTH, "size(f) = 1"],
)
theorem.step(
    "eq-11",
    "1 - chance(f, alpha*B, r, D) >= (1 - alpha)*B",
    given=[*WIDTH, "size(f) = 1", "0 <= alpha <= 1", "B <= 1", "mean_error(f, r, D) >= B"],
    label="(11)",
    by=[use("markov", x="alpha*B")],
)

# The symmetric case, page 30.
theorem.instances(
    "eq-15",
    "Y_1 = Y",
    scope=STEP,
    label="(15)",
    says=r"$Y_1$ is the expected squared norm of the projection of $\varphi_1$, and $Y$ is its mean over "
    r"$i$. $\Delta = 0$ is Definition 27. $\Lambda = 0$ says that for each $i$ a cyclic shift of the "
    "coordinates "
    r"takes $\varphi_1$ to $\varphi_i$ and keeps the law of $g$.",
    erratum=Erratum(
        at=WITNESS,
        adding=ISOMETRIES,
        impact="local repair",
        why="The projection depends on the features themselves, and not only on their inner products with "
        r"$\varphi_1$. So equal laws of the inner products do not give (15).",
        effect="This is the step behind the last sentence, and has the same repair.",
    ),
    **SYMMETRIC,
)
theorem.argued(
    "isometry",
    r"Not in the paper: an isometry that takes $\varphi_1$ to $\varphi_i$ and keeps the law of a feature "
    "keeps "
    "the law of the span, so the two distances have the same law.",
    formula="mean_error(member(Phi, 1), r, D) = mean_error(member(Phi, i), r, D)",
    given=["unmatched(Phi, D) = 0", *SOME_MEMBER["such_that"]],
)
theorem.step(
    "eq-10-first",
    f"mean_error(member(Phi, 1), r, D) >= {B}",
    given=[*WIDTH, "unmatched(Phi, D) = 0"],
    label="(10)",
    by=["definition-28/signs", "eq-10", "isometry"],
)
