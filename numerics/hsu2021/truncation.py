"""Lemmas 7, 8 and 38 on targets with kinks: the proof's polynomial against each lemma's promise."""

from dataclasses import dataclass
from functools import partial
from math import sqrt

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_38 import truncation_radius
from .paper import paper

REPLICATES, POINTS = 16, 256


@dataclass(frozen=True)
class Case:
    label: str
    formula: str
    dim: int
    size: float  # the Lipschitz constant L, or the Sobolev norm gamma
    order: int = 1


NOT_PERIODIC = [
    Case("$x_1$", "x1", 1, 1),
    Case("$|x_1 - 0.3|$", "abs(x1 - 0.3)", 1, 1),
    Case(r"$\max(x_1, x_2)$", "max(x1, x2)", 2, 1),
    Case("a cone, $d = 3$", "sqrt((x1 - 0.5)^2 + x2^2 + x3^2) - 1", 3, 1),
]
PERIODIC = [
    Case("$|x_1| - 1/2$", "abs(x1) - 1/2", 1, 1),
    Case("a zigzag of 5 teeth", "asin(sin(5*pi*x1))/(5*pi)", 1, 1),
    Case(r"$\max(|x_1|, |x_2|) - 1/2$", "max(abs(x1), abs(x2)) - 1/2", 2, 1),
    Case("a cone, $d = 3$", "sqrt(x1^2 + x2^2 + x3^2) - 1", 3, 1),
]


def splines(periodic):
    """E_s(x_1 + ... + x_d), for Euler's polynomial E_s, continued from [0, 1] by E_s(t + 1) = -E_s(t).

    It has s derivatives and no more. Each of the C(m + d - 1, m) partial derivatives of order m has the norm
    of E_s's m-th derivative. Without `periodic`, the target is E_s((x_1 + 1)/2), whose norm is no larger.
    """
    import sympy

    t, cases = sympy.Symbol("t"), []
    for s, dim in [(1, 1), (3, 1), (2, 2), (5, 2)]:
        piece = sympy.Poly(sympy.euler(s, t), t)
        squares = [(piece.diff((t, m)) ** 2).integrate().eval(1) for m in range(s + 1)]
        norm = sqrt(sum(sympy.binomial(m + dim - 1, m) * square for m, square in enumerate(squares)))
        total = "+".join(f"x{i + 1}" for i in range(dim))
        sign, argument = (f"(-1)^floor({total})", f"mod({total}, 1)") if periodic else ("1", "((x1 + 1)/2)")
        body = " + ".join(f"({c})*{argument}^{power}" for (power,), c in piece.terms())
        cases.append(Case(f"$s = {s}$, $d = {dim}$", f"{sign}*({body})", dim, norm, s))
    return cases


def compare(run, name, cases, promise, largest, reflect=False):
    """`promise(case, k)` is the eps for which the lemma takes the radius k; `largest(case)` bounds beta_K."""
    import numpy as np

    from lemmacheck.approx import CUBE, SobolPoints, read_target, truncate

    rng, series, rows = np.random.default_rng(run.seed), [], []
    for case in cases:
        f = read_target(case.formula, case.dim)
        radii = [2**j for j in range({1: 7, 2: 5, 3: 3}[case.dim] + run.full)]
        points = np.vstack([SobolPoints(CUBE, case.dim, rng).take(POINTS) for _ in range(REPLICATES)])
        squares, beta = [], 0
        for k in radii:
            P = truncate(f, dim=case.dim, radius_squared=k * k, reflect=reflect)
            squares.append(((f(points) - P(points)) / promise(case, k)).reshape(REPLICATES, -1) ** 2)
            beta = max(beta, np.abs(P.coefficients).max() / largest(case))
        means = np.mean(squares, axis=2)
        mean, error = means.mean(axis=1), means.std(axis=1, ddof=1) / sqrt(REPLICATES)
        series.append(
            Series(case.label, radii, *np.sqrt([mean, np.maximum(mean - 2 * error, 0), mean + 2 * error]))
        )
        rows.append([case.label, sqrt(mean.max()), beta, np.sum((error / (1 - mean)) ** 2)])
    ends = [1, max(curve.x[-1] for curve in series)]
    series.append(Series("the lemma's promise", ends, [1, 1], style="dashed", colour=6))
    figure = Figure(
        name,
        r"The error of the truncation at radius $k$, over the $\epsilon$ for which the lemma takes that "
        "radius. Bars are two standard errors of the quadrature.",
        [Panel("radius $k$", r"error / $\epsilon$", series, x_log=True, y_log=True)],
    )
    columns = [
        "target",
        r"error / $\epsilon$",
        "coefficient / its bound",
        "Chebyshev's bound on a false alarm",
    ]
    return Measurement(
        {"error": max(row[1] for row in rows), "coefficient": max(row[2] for row in rows)},
        f"{len(cases)} targets, {REPLICATES} independent sets of {POINTS} Sobol points",
        [figure],
        [Table("The largest ratios over the radii", columns, rows)],
    )


def lemma_7(run, reflect=True):
    return compare(run, "lipschitz", NOT_PERIODIC, lambda f, k: f.size / k, lambda f: f.size, reflect)


def lemma_8(run, cases=PERIODIC):
    return compare(run, "periodic", cases, lambda f, k: f.size / (2 * k), lambda f: f.size / 2)


def lemma_38(run, periodic=True):
    def promise(f, k):
        """The radius is proportional to (gamma/eps)^(1/s)."""
        return f.size * (float(truncation_radius(1, f.order, 1)) / k) ** f.order

    return compare(run, "sobolev", splines(periodic), promise, lambda f: f.size)


PREDICTION = "error <= 1 and coefficient <= 1"
SHARED = {
    "scope": part("targets with kinks, d ≤ 3"),
    "says": r"The proof's polynomial is within $\epsilon$, and its coefficients are within their bound. "
    "Each value is the largest ratio of the measured quantity to the promised one.",
    "false_alarm": "Below $10^{-5}$. Only the points at which the error is taken are random. They estimate "
    "its square without bias, so Chebyshev's inequality, with the variance between the independent sets, "
    "gives the table's last column.",
}

paper["lemma-22"].experiment(
    "real-targets",
    PREDICTION,
    measure=lemma_7,
    control=Control("the function is truncated without being reflected", partial(lemma_7, reflect=False)),
    **SHARED,
)
paper["lemma-8"].experiment(
    "real-targets",
    PREDICTION,
    measure=lemma_8,
    control=Control("the targets are not periodic", partial(lemma_8, cases=NOT_PERIODIC[:1])),
    **SHARED,
)
paper["lemma-38"].experiment(
    "real-targets",
    PREDICTION,
    measure=lemma_38,
    control=Control(
        "the targets are polynomials, smooth but not periodic", partial(lemma_38, periodic=False)
    ),
    **SHARED,
)
