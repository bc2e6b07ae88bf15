"""Theorem 3: equation (2), the reduction to diagonal terms, and the last chain, line by line."""

from functools import partial

from lemmacheck import STEP, Control, part

from . import _separable
from .paper import paper

theorem = paper.theorem(
    3,
    "Sums of separable functions",
    page=4,
    uses=["harmonic-dimension", "proposition-2", "section-2.2"],
    says="A sum of separable functions $g_j$ stays far from an inner product function $f$, unless the sum "
    r"of their norms is comparable with $\sqrt{N_{d,n}} \|\mathcal{P}_n f\|$.",
)
SUMS = {
    "over": _separable.sums,
    "about": "polynomials $f$ and up to three $g_j$, of degree at most 3 with rational data, for "
    "$d = 2, 3, 4$",
}

theorem.instances(
    "bound",
    "error^2 >= Pf * (Pf - 2*norms/sqrt(N(d, n)))",
    scope=part("polynomials, d ≤ 4"),
    label="(1)",
    says=r"The error is $\|f - \sum_j g_j\|$, Pf is $\|\mathcal{P}_n f\|$, and norms is $\sum_j \|g_j\|$.",
    **SUMS,
    measure=_separable.theorem_3,
    control=Control(
        "$g_1 = f = P_3$ for $d = 4$, which is not separable",
        partial(_separable.theorem_3, separable=False),
        over=[_separable.Sum(d=4, n=3, a=(0, 0, 0, 1), g=())],
    ),
)

# Equation (2). Every line is divided by sqrt(N_{d,n} N_{d,i} N_{d,j}), which makes it rational.
EQUATION_2 = {
    "scope": STEP,
    "label": "(2)",
    "over": _separable.triples,
    "about": r"$n, i, j \le 3$ and rational $v, v'$, for $d = 2, 3, 4$",
    "measure": _separable.equation_2,
    "control": Control(
        "$x' = x$ on the left, and $P_n$ of dimension $d + 1$ in line 3",
        partial(_separable.equation_2, same_point=True),
    ),
}
theorem.instances(
    "eq-2-lines-1-2",
    "left = line2",
    says="The left side is the mean of $h_n(x, x') L_i^v(x) L_j^{v'}(x')$. Line 2 takes the mean over $x'$ "
    "first, with $h_n(x, x')$ renamed $L_n^x(x')$. Every line of (2) is divided here by "
    r"$\sqrt{N_{d,n} N_{d,i} N_{d,j}}$.",
    **EQUATION_2,
)
theorem.instances(
    "eq-2-line-3",
    "line2 = line3",
    says=r"By Proposition 2.3, line 2 is $\delta_{nj}$ times the mean of "
    r"$L_i^v(x) P_n(\langle x, v' \rangle)$.",
    **EQUATION_2,
)
theorem.step(
    "eq-2-line-4",
    "delta * L * P = delta/sqrt(N_n) * L * (sqrt(N_n) * P)",
    given=["N_n > 0"],
    label="(2)",
    says=r"Under the mean, with $L = L_i^v(x)$, $P = P_n(\langle x, v' \rangle)$ and $N_n = N_{d,n}$.",
)
theorem.instances(
    "eq-2-line-5",
    "line3 = line5",
    says="By Proposition 2.3 again, that is "
    r"$\delta_{nj} \delta_{ni} P_n(\langle v, v' \rangle)/\sqrt{N_{d,n}}$.",
    **EQUATION_2,
)

theorem.instances(
    "diagonal-terms",
    "after <= before and growth <= 0",
    scope=STEP,
    says=r"Dropping the terms with $k \ne l$ from each $g_j$ raises neither the squared error nor any norm.",
    **SUMS,
    examples=40,
    measure=_separable.diagonal_part,
    control=Control(
        "the terms with $k = l$ are dropped", partial(_separable.diagonal_part, keep=lambda k, l: k != l)
    ),
)
theorem.step(
    "right-side",
    "Pf * (Pf - 2*after/S) >= Pf * (Pf - 2*before/S)",
    given=["after <= before", "Pf >= 0", "S > 0"],
    says="So the right side of (1) does not fall, as the sum of the norms does not rise. "
    r"$S = \sqrt{N_{d,n}}$.",
)

# The last chain. Where a line holds term by term, the step is that of one term.
LAST_CHAIN = {
    "scope": STEP,
    **SUMS,
    "examples": 40,
    "measure": _separable.last_chain,
    "control": Control("$h_i$ is that of dimension $d + 1$", partial(_separable.last_chain, index_shift=1)),
}
theorem.instances(
    "chain-line-1",
    "left = line1",
    label="line 1",
    says=r"$\|f - g\|^2$ is the sum of its squared errors in each degree, as different degrees are "
    "orthogonal.",
    **LAST_CHAIN,
)
theorem.step(
    "chain-line-2",
    "rest + t^2 >= rest",
    label="line 2",
    says="Each of the first $n$ terms is the square of a norm $t$, and is dropped in turn.",
)
theorem.step(
    "chain-line-3",
    "(alpha*h - g)^2 >= alpha^2 * h^2 - 2*alpha*h*g",
    label="line 3",
    says=r"At each point, with $h = h_i$ and $g$ the sum over $j$ in degree $i$; the mean of $h_i^2$ is 1.",
)
theorem.instances(
    "chain-line-4",
    "line3 = line4",
    label="line 4",
    says=r"The sum of the $\alpha_i^2$ from $n$ on is $\|\mathcal{P}_n f\|^2$, and (2) gives each inner "
    "product.",
    **LAST_CHAIN,
)
theorem.step(
    "dimensions-increase",
    "N(d, i + 1) >= N(d, i)",
    given=["d in Z", "d >= 2", "i in Z", "i >= 0"],
    says=r"Line 5 uses, without saying so, that $N_{d,i} \ge N_{d,n}$ for $i \ge n$.",
)
theorem.step(
    "chain-line-5",
    "beta*alpha*P/S_i <= abs(beta)*abs(alpha)/S_n",
    label="line 5",
    given=["abs(P) <= 1", "S_i >= S_n", "S_n > 0"],
    says=r"One term, with $P = P_i(\langle v_j, v'_j \rangle)$, and $S_i$ and $S_n$ the roots of $N_{d,i}$ "
    "and $N_{d,n}$.",
)
theorem.step(
    "chain-line-6",
    "(u*v + abs(beta)*abs(alpha))^2 <= (u^2 + beta^2) * (v^2 + alpha^2)",
    label="line 6",
    says="The induction step of the Cauchy-Schwarz inequality: $u$ and $v$ are the norms of the earlier "
    "terms.",
)
theorem.step(
    "chain-line-7",
    "sqrt(tail) * Pf/S <= Pf * sqrt(head + tail)/S",
    label="line 7",
    given=["head >= 0", "tail >= 0", "Pf >= 0", "S > 0"],
    says=r"One $j$: $\|g_j\|^2$ is the sum of the $|\beta_i^j|^2$ below $n$ (head) and from $n$ on (tail).",
)
theorem.argued("limits", "The infinite sums converge in $L^2$, so what holds for finite sums passes to them.")
theorem.note(
    r"In line 4 of the last chain, $N_{d,k}$ stands for $N_{d,i}$. The expansion of $f$ before it starts at "
    "$i = n$, where the chain needs, and uses, $i = 0$.",
    "typo",
)
