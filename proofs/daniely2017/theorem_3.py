"""Theorem 3: equation (2), the reduction to diagonal terms, and the last chain, line by line."""

from functools import partial

from lemmacheck import STEP, Control, part, use

from . import _separable
from .paper import DIMENSION, PROFILE, paper

theorem = paper.theorem(
    3,
    "Sums of separable functions",
    page=4,
    uses=["harmonic-dimension", "proposition-2", "section-2.2"],
    says="A sum of separable functions $g_j$ stays far from an inner product function $f$, unless the sum "
    r"of their norms is comparable with $\sqrt{N_{d,n}} \|\mathcal{P}_n f\|$.",
)
TERMS = {"g": "separable functions"}
norms = theorem.quantity("norms(g)", "The sum of their norms.", objects=TERMS, latex=r"\sum_j \|#1_j\|")
miss = theorem.quantity(
    "miss(f, g)",
    r"The distance from $f(\langle x, x' \rangle)$ to their sum.",
    objects=PROFILE | TERMS,
    fixed=["d"],
    latex=r"\|F_{#1} - \sum_j #2_j\|",
)
theorem.quantity(
    "overlap(n, f, g)",
    r"The inner product of $\mathcal{P}_n f$ with their sum.",
    objects=PROFILE | TERMS,
    fixed=["d"],
    latex=r"\langle \mathcal{P}_{#1} F_{#2}, \sum_j #3_j \rangle",
)
theorem.quantity(
    "diagonal(i)",
    r"The largest size of $\langle h_i, L_i^v \otimes L_i^{v'} \rangle$ over unit vectors.",
    fixed=["d"],
    latex="c_{#1}",
)

DEGREE = [*DIMENSION, "n in Z", "n >= 0"]
theorem.claim(
    "statement",
    "miss(f, g)^2 >= A_d(n, f) * (A_d(n, f) - 2*norms(g)/sqrt(N(d, n)))",
    given=DEGREE,
    label="(1)",
    says=r"Here $\|\mathcal{P}_n f\| = A_{n,d}(f)$.",
    by=["positive", "projection", "overlap"],
)

SUMS = {
    "over": _separable.sums,
    "about": "polynomials $f$ and up to three $g_j$, of degree at most 3 with rational data, for "
    "$d = 2, 3, 4$",
}

theorem.instances(
    "examples",
    "epsilon^2 >= A * (A - 2*S/sqrt(N(d, n)))",
    scope=part("polynomials, d ≤ 4"),
    label="(1)",
    says=r"Here $\epsilon = \|f - \sum_j g_j\|$, $A = \|\mathcal{P}_n f\|$ and $S = \sum_j \|g_j\|$.",
    **SUMS,
    measure=_separable.theorem_3,
    control=Control(
        "$g_1 = f = P_3$ for $d = 4$, which is not separable",
        partial(_separable.theorem_3, separable=False),
        over=[_separable.Sum(d=4, n=3, a=(0, 0, 0, 1), g=())],
    ),
)

# Equation (2).
theorem.instances(
    "eq-2-examples",
    "I_0 = I_2 = I_3 = I_5",
    scope=STEP,
    label="(2)",
    over=_separable.triples,
    about=r"$n, i, j \le 3$ and rational $v, v'$, for $d = 2, 3, 4$",
    measure=_separable.equation_2,
    control=Control(
        "$x' = x$ on the left, and $P_n$ of dimension $d + 1$ in line 3",
        partial(_separable.equation_2, same_point=True),
    ),
    says=r"$I_0 = \mathbb{E}\, h_n(x, x') L_i^v(x) L_j^{v'}(x')$, and $I_k$ is line $k$ of the display: "
    "the mean "
    r"over $x'$ is taken first, and Proposition 2.3 is used twice. All are divided by "
    r"$\sqrt{N_{d,n} N_{d,i} N_{d,j}}$, which makes them rational.",
)
theorem.argued(
    "eq-2",
    r"Equation (2), by Proposition 2.3 twice. Its factor $P = P_i(\langle v, v' \rangle)$ is at most 1 in "
    "size "
    "by Proposition 2.2.",
    formula="diagonal(i) = abs(P)/sqrt(N(d, i))",
    given=[*DIMENSION, "i in Z", "i >= 0"],
    some=["P"],
    such_that=["abs(P) <= 1"],
    label="(2)",
)
theorem.instances(
    "diagonal-terms",
    "D_1 <= D_0 and Delta <= 0",
    scope=STEP,
    says=r"Dropping the terms with $k \ne l$ from each $g_j$ takes the squared error from $D_0$ to $D_1$, "
    "and "
    r"adds at most $\Delta$ to a squared norm.",
    **SUMS,
    examples=40,
    measure=_separable.diagonal_part,
    control=Control(
        "the terms with $k = l$ are dropped", partial(_separable.diagonal_part, keep=lambda k, l: k != l)
    ),
)

# The last chain.
theorem.instances(
    "chain-examples",
    "D = I_1 and I_3 = I_4",
    scope=STEP,
    label="lines 1 and 4",
    says=r"The two equalities of the chain: $D = \|f - g\|^2$, and $I_k$ is line $k$.",
    **SUMS,
    examples=40,
    measure=_separable.last_chain,
    control=Control("$h_i$ is that of dimension $d + 1$", partial(_separable.last_chain, index_shift=1)),
)
theorem.step(
    "projection-of-vectors",
    "norm(f - g)^2 >= norm(p)^2 - 2*inner(p, g)",
    given=["f, g, p in R^m", "inner(f - p, p) = 0"],
    label="lines 1 to 3",
    says="For an orthogonal projection $p$ of $f$.",
)
theorem.argued(
    "projection",
    r"Lines 1 to 3 of the chain: that inequality for vectors, with $p = \mathcal{P}_n f$.",
    formula="miss(f, g)^2 >= A_d(n, f)^2 - 2*overlap(n, f, g)",
    given=DEGREE,
)
theorem.step(
    "cauchy-schwarz-of-sums",
    "Sum(alpha[i]*beta[i], (i, n, m)) <= sqrt(Sum(beta[i]^2, (i, n, m)))*sqrt(Sum(alpha[i]^2, (i, n, m)))",
    label="line 6",
    says="For one $j$, and any finite range of degrees.",
)
theorem.argued(
    "cauchy-schwarz",
    "Lines 4 to 7: by (2), only equal degrees meet. So the Cauchy-Schwarz inequality bounds the inner "
    r"product, unless $c$ is too small for some degree $i \ge n$.",
    formula="overlap(n, f, g) <= c*A_d(n, f)*norms(g) or diagonal(i) > c",
    given=[*DEGREE, "c >= 0"],
    some=["i"],
    such_that=["i in Z", "i >= n"],
)
theorem.step(
    "next-dimension",
    "N(d, i) >= N(d, i - 1)",
    given=[*DIMENSION, "i in Z", "i >= 1"],
    says=r"Line 5 uses, without saying so, that $N_{d,i} \ge N_{d,n}$ for $i \ge n$.",
)
theorem.step(
    "dimensions-increase",
    "N(d, i) >= N(d, n)",
    given=[*DEGREE, "i in Z", "i >= n"],
    induction="i",
    by=[use("next-dimension", when="i > n"), use("dimensions-increase", i="i - 1", when="i > n")],
)
theorem.step("positive", "N(d, n) >= 1", given=DEGREE, by=[use("dimensions-increase", i="n", n=0)])
theorem.step(
    "line-5",
    "abs(P)/sqrt(y) <= 1/sqrt(x)",
    given=["abs(P) <= 1", "y >= x", "x >= 1"],
    label="line 5",
    says="One term, with $x = N_{d,n}$ and $y = N_{d,i}$.",
)
theorem.step(
    "overlap",
    "overlap(n, f, g) <= 1/sqrt(N(d, n))*A_d(n, f)*norms(g)",
    given=DEGREE,
    by=[
        "positive",
        use("cauchy-schwarz", c="1/sqrt(N(d, n))"),
        "eq-2",
        "dimensions-increase",
        use("line-5", x="N(d, n)", y="N(d, i)"),
    ],
)
theorem.note(
    r"In line 4 of the last chain, $N_{d,k}$ stands for $N_{d,i}$. The expansion of $f$ before it starts at "
    "$i = n$, where the chain needs, and uses, $i = 0$.",
    "typo",
)
