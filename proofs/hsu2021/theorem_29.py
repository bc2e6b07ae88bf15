"""Theorem 29: r random features cannot approximate all of N nearly orthonormal functions."""

from lemmacheck import STEP, Control, Erratum, part

from . import _spans as spans
from .paper import paper

theorem = paper.theorem(
    29,
    "Lower bound for random features",
    page=28,
    says=r"Among $N$ functions of norm 1, some $\varphi_i$ has expected squared distance at least "
    r"$B = 1 - r(1 + \kappa)/N$ from the span of $r$ independent features, and squared distance at least "
    r"$\alpha B$ with probability at least $(1 - \alpha)B$. If the features are symmetric in the sense of "
    "Definition 27, this holds for $i = 1$.",
    uses=["definition-27", "definition-28", "fact-15", "fact-30", "fact-31"],
)
error_bound = theorem.define(
    "error_bound(r, kappa, N)", "1 - r*(1 + kappa)/N", given=["N > 0"], latex="B(#1, #2, #3)"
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
    says=r"(10) and (11) for $i = 1$. $\Delta = 0$ says that $g$ is symmetric in the sense of Definition 27. "
    r"$\Lambda = 0$ says that, for each $i$, an isometry takes $\varphi_1$ to $\varphi_i$ and keeps the law "
    "of $g$; the isometries tried are the cyclic shifts of the coordinates.",
    erratum=Erratum(
        at=WITNESS,
        adding=ISOMETRIES,
        why="The last sentence needs more than Definition 27, which fixes only the law of each inner "
        "product. For the standard basis of the plane, $r = 1$ and $g$ uniform on $(2, 1)$, $(4, 2)$, "
        r"$(1, 4)$, the expectation in (10) is $38/85 < 1/2$. It is enough that isometries take $\varphi_1$ "
        r"to each $\varphi_i$ and keep the law of $g$.",
        effect="None on the main theorems. Permuting the variables is such an isometry, so Lemmas 32 and 34 "
        "and Theorems 13 and 41 stand. The rest of Theorem 29 is not affected.",
    ),
    **SYMMETRIC,
)

# The proof, page 29.
theorem.instances(
    "projection",
    "D/F = 1 - P/F",
    scope=STEP,
    measure=spans.nearest,
    control=Control("the features are used as if orthogonal", measure=spans.nearest_on_the_features),
    says=r"The first display, for each draw. With $\varphi_i = f/\|f\|$ and $F = \|f\|^2$, the squared "
    "distance is $D/F$ and the squared norm of the projection is $P/F$.",
    examples=30,
    **FINITE,
)
theorem.instances(
    "chain",
    "P = S_1 = S_2 <= n*(1 + kappa) <= r*(1 + kappa)",
    scope=STEP,
    measure=spans.projections,
    control=Control("the features are used as if orthogonal", measure=spans.projections_on_the_features),
    says="The whole chain. $P$ is the sum of the squared norms of the projections, $S_1$ and $S_2$ are the "
    "double sum in its two orders, and $n$ is the dimension of the span.",
    examples=50,
    **FINITE,
)
theorem.step(
    "plancherel",
    "(x + c*a)^2 + (y + c*b)^2 = x^2 + y^2 + c^2",
    given=["a^2 + b^2 = 1", "x*a + y*b = 0"],
    says="The first equality, by induction on the dimension, in the plane of two vectors: the projection "
    r"so far is $(x, y)$, the next $u_k$ is $(a, b)$, and $c = \langle u_k, \varphi_i \rangle$.",
)
theorem.step(
    "exchange",
    "Sum(g(k) + h(k)^2, (k, 1, n)) = Sum(g(k), (k, 1, n)) + Sum(h(k)^2, (k, 1, n))",
    given=["n in Z", "g in C^0", "h in C^0"],
    says="The second equality, by induction on $N$: $g(k)$ holds the earlier terms, and "
    r"$h(k) = \langle u_k, \varphi_N \rangle$.",
)
theorem.step(
    "chain-line-2",
    "Sum(1 + kappa, (k, 1, n)) = n*(1 + kappa)",
    given=["n in Z", "n >= 0"],
    says=r"Fact 31 bounds each inner sum by $1 + \kappa$, since $u_k$ and the $\varphi_i$ have norm 1.",
)
theorem.step(
    "chain-line-3",
    "n*(1 + kappa) <= r*(1 + kappa)",
    given=["n <= r", "kappa >= 0"],
    says="The span has dimension at most $r$.",
)
theorem.step(
    "eq-14",
    "(N - P)/N >= error_bound(r, kappa, N)",
    given=["N > 0", "P <= r*(1 + kappa)"],
    label="(14)",
    says="The squared distances add up to $N - P$ on each draw, and so in expectation.",
)
theorem.step(
    "some-index",
    "(n*A + y)/(n + 1) <= max(A, y)",
    given=["n >= 0"],
    says="Some term is at least the mean: the induction step, when $y$ joins $n$ terms of mean $A$.",
)
theorem.step(
    "markov",
    "Piecewise((1, X < alpha*B), (0, True)) <= (1 - X)/(1 - alpha*B)",
    given=["X <= 1", "alpha*B < 1"],
    says="Markov's inequality before expectations are taken. $X$ is the squared distance, and $B$ the right "
    "side of (10).",
)
theorem.step(
    "eq-11",
    "1 - (1 - B)/(1 - alpha*B) >= (1 - alpha)*B",
    given=["0 <= B < 1", "0 <= alpha <= 1"],
    label="(11)",
    says=r"The expectation of $1 - X$ is at most $1 - B$, which gives (11). For $B \le 0$ there is nothing "
    "to show.",
)

# The symmetric case, page 30.
theorem.instances(
    "eq-15",
    "Y_1 = Y",
    scope=STEP,
    label="(15)",
    says=r"$Y_1$ is the expected squared norm of the projection of $\varphi_1$, and $Y$ is its mean over "
    "$i$.",
    erratum=Erratum(
        at=WITNESS,
        adding=ISOMETRIES,
        why="The projection depends on the features themselves, and not only on their inner products with "
        r"$\varphi_1$. So equal laws of the inner products do not give (15).",
        effect="This is the step behind the last sentence, and has the same repair.",
    ),
    **SYMMETRIC,
)
theorem.argued(
    "isometry",
    r"Not in the paper: an isometry that takes $\varphi_1$ to $\varphi_i$ and keeps the law of $g$ keeps the "
    "law of the span. So the two distances have the same law, and (15) holds in any space.",
)
