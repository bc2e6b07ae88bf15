"""Appendix E: the Hermite basis, its truncation, the coherence of sinusoids, and widths in Gaussian space."""

from functools import partial
from itertools import combinations
from math import exp, sinh, sqrt

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_32 import family_width
from .paper import paper

# The basis, and Lemma 42.

DEGREE, NODES, WAVES = 12, 40, 20


def term_by_term(run, variance=1):
    """As dH_K/dx_i = sqrt(K_i) H_{K - e_i}, the coefficients of df/dx_i are sqrt(K_i + 1) alpha_{K + e_i}."""
    import numpy as np

    from lemmacheck.approx import hermite_basis, hermite_indices, hermite_quadrature

    rng, orders = np.random.default_rng(run.seed), hermite_indices(2, DEGREE)
    points, weights = hermite_quadrature(2, NODES)
    points = sqrt(variance) * points
    H, degrees = hermite_basis(orders, points), orders.sum(axis=1)
    products = np.abs(H.T * weights @ H - np.eye(len(orders)))
    v, phase = rng.uniform(-2, 2, (2, WAVES)), rng.uniform(0, 2 * np.pi, WAVES)
    f, derivative = np.sin(points @ v + phase), v[0] * np.cos(points @ v + phase)
    raised = hermite_basis(orders + np.array([1, 0]), points) * np.sqrt(orders[:, 0] + 1)
    beta = H.T * weights @ derivative
    gaps = np.abs(beta - raised.T * weights @ f)

    def by_degree(label, values):
        worst = [values[degrees == n].max(axis=0) for n in range(DEGREE + 1)]
        low, median, high = np.maximum(np.quantile(worst, [0, 0.5, 1], axis=1), 1e-18)
        return Series(label, range(DEGREE + 1), median, low, high)

    series = [
        by_degree(r"coefficients of $\partial f/\partial x_1$", np.abs(beta)),
        by_degree("their distance from Lemma 42's", gaps),
        by_degree("departure from orthonormality", products),
    ]
    figure = Figure(
        "hermite",
        "The largest entry at each degree, in $d = 2$. Points are medians and bars are ranges, over random "
        r"targets $\sin(\langle v, x \rangle + c)$ or over the other basis function.",
        [Panel("degree $|K|$", "size", series, y_log=True)],
    )
    size = f"{len(orders)} basis functions, {WAVES} targets"
    return Measurement({"products": products.max(), "coefficients": gaps.max()}, size, [figure])


paper["lemma-42"].experiment(
    "term-by-term",
    "products <= 10^(-10) and coefficients <= 10^(-10)",
    scope=part("sinusoids in d = 2"),
    says="The $H_K$ are orthonormal, and the derivative's coefficients are those of the series "
    "differentiated term by term. Each value is the largest discrepancy.",
    measure=term_by_term,
    control=Control(
        "the Gaussian has variance 1/2, as for the physicists' polynomials",
        partial(term_by_term, variance=0.5),
    ),
    false_alarm="0, but for rounding. The 40-point Gauss rule is exact for the products of basis "
    "functions. For the sinusoids, whose frequencies are at most 2 along an axis, it errs only by their "
    r"Hermite terms of degree above 66, whose coefficients are at most $2^{67}/\sqrt{67!} < 10^{-27}$.",
)

# Truncation. By Lemma 42, E|grad f|^2 is the sum of |K| alpha_K^2, so the terms above degree n have
# norm at most L/sqrt(n + 1).

LIPSCHITZ = {
    "$|x_1|$": "abs(x1)",
    r"$\max(x_1, x_2)$": "max(x1, x2)",
    r"$\|x\|_2$": "sqrt(x1^2 + x2^2)",
    "a zigzag": "asin(sin(3*x1))/3",
}


def truncation(run, targets=LIPSCHITZ):
    import numpy as np

    from lemmacheck.approx import hermite_basis, hermite_indices, hermite_quadrature, read_target

    degrees = np.array([1, 2, 3, 4, 6, 8, 12, 16, 24] if run.full else [1, 2, 3, 4, 6, 8, 12, 16])
    orders, errors = hermite_indices(2, degrees[-1]), []
    kept = orders.sum(axis=1) <= degrees[:, None]
    for nodes in (120, 121, 160):
        points, weights = hermite_quadrature(2, nodes)
        f = np.column_stack([read_target(formula, 2)(points) for formula in targets.values()])
        alpha = hermite_basis(orders, points).T @ (weights[:, None] * f)
        errors.append(np.sqrt(weights @ f**2 - kept @ alpha**2))
    low, median, high = np.sort(errors, axis=0)
    series = [Series(label, degrees, median[:, i], low[:, i], high[:, i]) for i, label in enumerate(targets)]
    series.append(Series(r"$L/\sqrt{n + 1}$", degrees, (degrees + 1) ** -0.5, style="dashed", colour=6))
    figure = Figure(
        "hermite-truncation",
        "The error of the Hermite expansion up to degree $n$, for 1-Lipschitz functions in $d = 2$. Bars "
        "cover three Gauss rules, of 120 to 160 nodes an axis.",
        [Panel("degree $n$", "$L_2$ error", series, x_log=True, y_log=True)],
    )
    size = f"{len(targets)} targets, degrees up to {degrees[-1]}"
    return Measurement({"ratio": np.max(high.T * np.sqrt(degrees + 1))}, size, [figure])


paper["appendix-e2"].experiment(
    "truncation",
    "ratio <= 1",
    scope=part("truncation of Lipschitz functions"),
    says="The paper sketches this stage with no constant. Lemma 42 gives an error of at most "
    r"$L/\sqrt{n + 1}$ at degree $n$; the value is the largest ratio of the error to that.",
    measure=truncation,
    control=Control(
        "the target has slope 1, and a jump", partial(truncation, targets={"jump": "x1 + sign(x1)"})
    ),
    false_alarm="0: nothing is sampled. The largest of the three rules' errors is the one compared.",
)

# Coherence. For unit u and v, the normalised sinusoids have the inner product sinh(L^2 <u, v>) / sinh(L^2).

FREQUENCIES = [1, 1.5, 2, 2.5, 3]
BATCHES, BATCH = 16, 2**14


def coherence(run, packed=True):
    import numpy as np

    rng, e = np.random.default_rng(run.seed), np.eye(4)
    v = np.array([e[i] + sign * e[j] for i, j in combinations(range(4), 2) for sign in (1, -1)])
    v = v if packed else v + 2
    v /= np.linalg.norm(v, axis=1, keepdims=True)
    apart = 1 - np.eye(len(v))
    exact, measured, deviation, bars = [], [], 0, []
    for L in FREQUENCIES:
        batches = (np.sin(L * rng.standard_normal((BATCH, 4)) @ v.T) for _ in range(BATCHES))
        products = np.array([b.T @ b for b in batches]) * apart * 2 / (1 - exp(-2 * L * L)) / BATCH
        closed = np.sinh(L * L * v @ v.T) / sinh(L * L) * apart
        deviation = max(deviation, np.abs(products.mean(axis=0) - closed).max())
        exact.append(np.linalg.norm(closed))
        measured.append(np.linalg.norm(products.mean(axis=0)))
        bars.append(np.linalg.norm(products.std(axis=0, ddof=1)) / sqrt(BATCHES))
    series = [
        Series("closed form", FREQUENCIES, exact, style="line", colour=6),
        Series(
            "sampled", FREQUENCIES, measured, np.subtract(measured, bars), np.add(measured, bars), "points", 0
        ),
    ]
    figure = Figure(
        "coherence",
        r"The coherence of the normalised $\sin(L \langle v, x \rangle)$, for the 12 directions "
        r"$(e_i \pm e_j)/\sqrt{2}$ in $d = 4$. Bars are the norm of the inner products' standard errors.",
        [Panel("frequency $L$", r"coherence $\kappa$", series, y_log=True)],
    )
    size = f"{BATCHES * BATCH:,} Gaussian points at each of {len(FREQUENCIES)} frequencies"
    return Measurement({"deviation": deviation, "kappa": measured[-1]}, size, [figure])


paper["appendix-e3"].experiment(
    "sampled-coherence",
    "deviation <= 0.03 and kappa <= 1/2",
    scope=part("coherence of a packing in d = 4"),
    says=r"Each sampled inner product is within 0.03 of $\sinh(L^2 \langle u, v \rangle)/\sinh(L^2)$, and "
    r"at $L = 3$ the coherence $\kappa$ is small.",
    measure=coherence,
    control=Control("the directions crowd round one diagonal", partial(coherence, packed=False)),
    false_alarm=r"Below $2 \cdot 10^{-7}$. Each of the 330 inner products is a mean of $2^{18}$ independent "
    "terms of size at most 2.32, so by Hoeffding's inequality it is off by 0.03 with probability at most "
    r"$2 e^{-21.9}$. If none is, $\kappa \le 0.11 + 0.03 \sqrt{132} < 1/2$.",
)

# Widths. The sinusoids along the d axes are orthonormal and symmetric, so Lemma 32 applies.

TRIALS = 31


def widths(run, informed=False):
    from lemmacheck.approx import GAUSSIAN, SphereFeatures

    from . import _widths as w

    series, rows, slack = [], [], []
    for L, last in [(1, 7 if run.full else 5), (2, 4 if run.full else 3)]:
        target, dims = f"sqrt(2/(1 - exp(-2*{L}^2)))*sin({L}*x1)", range(1, last + 1)
        samplers = [w.along([w.ones(1, d)]) if informed else SphereFeatures(d) for d in dims]
        found = [w.width(run, target, d, samplers[d - 1], TRIALS, GAUSSIAN, name=target)[0] for d in dims]
        series.append(w.series(f"$L = {L}$", dims, found))
        rows += w.growth(L, found)
        slack += [width.low / float(family_width(d, 0)) for d, width in zip(dims, found, strict=True)]
    dims = series[0].x
    series.append(
        Series(
            "needed: $d/4$", dims, [float(family_width(int(d), 0)) for d in dims], style="dashed", colour=6
        )
    )
    figure = Figure(
        "gaussian-widths",
        r"The minimum width of the normalised $\sin(L x_1)$ in Gaussian space, with uniform directions and "
        r"$\epsilon = 1/4$. Bars are 95% intervals. The bound is Lemma 32's, for the sinusoids along the "
        "axes.",
        [Panel("dimension $d$", "width", series, y_log=True)],
    )
    table = Table("Growth from $d$ to $d + 2$", ["$L$", "$d$", "factor", "standard error of its log"], rows)
    values = {"growth": min(row[2] for row in rows), "slack": min(slack)}
    return Measurement(values, f"{len(slack)} targets, {TRIALS} trials each", [figure], [table])


paper["appendix-e3"].experiment(
    "measured-widths",
    "growth >= 2 and slack >= 1",
    scope=part("measured widths"),
    says="Empirical prediction, for these small dimensions: every two of them at least double the width. "
    "Lemma 32's prediction: each interval lies above its bound (the slack is the least ratio).",
    measure=widths,
    control=Control("every feature is given the target's own direction", partial(widths, informed=True)),
    false_alarm="About $10^{-4}$ or less, by the normal approximation. Each of the 4 factors centres near 4 "
    "or more, and its logarithm has a bootstrap standard error of at most 0.17 (see the table), so 2 is "
    "over 4 standard errors away.",
)
