"""Depth separation, measured: the depth-3 network, fitted depth-2 networks, and where the widths cross."""

import math
from fractions import Fraction
from functools import partial

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .corollary_6 import weight_bound, width
from .example_1 import printed_width
from .paper import N, paper
from .theorem_1 import squared_error_bound, width_bound

POINTS = 1000


def depth_3_row(case, seed, understate):
    import numpy as np

    from lemmacheck.approx import depth3_network

    from ._fitting import unit_pairs

    d, eps = case
    L = math.pi * d**3
    network = depth3_network(lambda x: math.sin(L * x), d, L / understate, eps)
    points, products = unit_pairs(np.random.default_rng([seed, d, eps.denominator]), POINTS, d)
    errors = abs(np.concatenate([network(rows) for rows in np.split(points, 10)]) - np.sin(L * products))
    return {
        "d": d,
        "eps": float(eps),
        "widths": network.widths,
        "stated width": float(width(f"pi*{d**3}", d, eps)),
        "weight": float(network.largest_weight),
        "stated weight": float(weight_bound(f"pi*{d**3}")),
        "largest error": errors.max(),
        "mean error": errors.mean(),
        "margin": 2 * errors.std() / math.sqrt(POINTS),
    }


def depth_3(run, understate=1):
    cases = [(2, Fraction(1, k)) for k in (1, 2, 4)] + [(3, Fraction(1, k)) for k in (1, 2)]
    if run.full:
        cases += [(2, Fraction(1, 8)), (2, Fraction(1, 16)), (3, Fraction(1, 4)), (4, Fraction(1))]
    rows = list(run.map(partial(depth_3_row, seed=run.seed, understate=understate), sorted(cases)))
    series = []
    for colour, d in enumerate(sorted({d for d, _ in cases})):
        eps, worst, mean, margin = (
            [row[key] for row in rows if row["d"] == d]
            for key in ("eps", "largest error", "mean error", "margin")
        )
        series.append(Series(f"largest, $d = {d}$", eps, worst, style="dashed", colour=colour))
        series.append(Series(f"mean, $d = {d}$", eps, mean, *_bars(mean, margin), colour=colour))
    ends = [float(min(eps for _, eps in cases)), 1]
    series.append(Series(r"the bound $\epsilon$", ends, ends, style="line"))
    figure = Figure(
        "depth-3-error",
        r"The error of Corollary 6's network for $\sin(\pi d^3 x)$ at random pairs, with two standard "
        r"errors on the mean. It falls like $\epsilon^2$, because this $f$ is smooth.",
        [Panel(r"$\epsilon$", "absolute error", series, x_log=True, y_log=True)],
    )
    table = Table(
        "The depth-3 networks that were built",
        [
            "$d$",
            r"$\epsilon$",
            "layer 1",
            "layer 2",
            "stated width",
            "largest weight",
            "stated bound",
            "largest error",
        ],
        [
            [
                r["d"],
                r["eps"],
                *r["widths"],
                int(r["stated width"]),
                r["weight"],
                r["stated weight"],
                r["largest error"],
            ]
            for r in rows
        ],
    )
    values = {
        "error": max(row["largest error"] / row["eps"] for row in rows),
        "width": max(max(row["widths"]) / row["stated width"] for row in rows),
        "weights": max(row["weight"] / row["stated weight"] for row in rows),
    }
    return Measurement(values, f"{len(rows)} networks, {POINTS} random pairs each", [figure], [table])


def _bars(values, margins):
    return (
        [value + sign * margin for value, margin in zip(values, margins, strict=True)] for sign in (-1, 1)
    )


paper["corollary-6"].experiment(
    "depth-3-network",
    "error <= 1 and width <= 1 and weights <= 1",
    scope=part("Example 1's network, built"),
    says="The weight matrices for Example 1's function. Each value is the largest ratio of what was "
    "measured to what the corollary states.",
    measure=depth_3,
    control=Control(
        "the network is built for a Lipschitz constant 16 times too small", partial(depth_3, understate=16)
    ),
    false_alarm="0: the bounds hold at every pair, so no sample can miss them.",
)

# A target for which Theorem 1 says something at widths that can be trained. Its linear part can be learnt.
DIM, DEGREE, BOUND = 32, 10, 1
TARGET = "x/4 + sin(8*pi*x)/25"
HELD_OUT = 20_000


def fitted_error(r, seed, steps, sees_product):
    """The squared error of a fitted network on fresh points, and its standard error."""
    import numpy as np

    from ._fitting import fit, unit_pairs

    rng = np.random.default_rng([seed, r])

    def draw(count):
        points, x = unit_pairs(rng, count, DIM)
        return x[:, None] if sees_product else points, x / 4 + np.sin(8 * np.pi * x) / 25

    network = fit(draw, r, BOUND, rng, steps)
    assert network.largest_weight <= BOUND
    inputs, targets = draw(HELD_OUT)
    squares = (network(inputs) - targets) ** 2
    return squares.mean(), squares.std() / math.sqrt(HELD_OUT)


def depth_2(run, sees_product=False):
    from lemmacheck.approx import formula_distance

    widths = [2, 4, 8, 12, 16, 24]  # beyond these the bound is not positive
    trial = partial(fitted_error, seed=run.seed, steps=4000 if run.full else 400, sees_product=sees_product)
    errors, spreads = zip(*run.map(trial, widths), strict=True)
    A = Fraction(float(formula_distance(TARGET, DIM, DEGREE).A))

    def bound(r):
        return float(squared_error_bound(A, r, BOUND, DIM, f"sqrt({N(DIM, DEGREE)})"))

    ratios = [(e + 5 * s) / bound(r) for r, e, s in zip(widths, errors, spreads, strict=True)]
    table = Table(
        r"Depth-2 networks with weights at most 1, fitted to $x/4 + \sin(8 \pi x)/25$ at $d = 32$, $n = 10$",
        ["width", "squared error", "its standard error", "Theorem 1, squared"],
        [[r, e, s, bound(r)] for r, e, s in zip(widths, errors, spreads, strict=True)],
    )
    size = f"{len(widths)} networks, {HELD_OUT:,} held-out pairs each"
    return Measurement({"ratio": min(ratios)}, size, tables=[table])


paper["theorem-1"].experiment(
    "fitted-networks",
    "ratio >= 1",
    scope=part("fitted ReLU networks"),
    says="The least ratio of a fitted network's squared error, plus five standard errors, to the repaired "
    "bound.",
    measure=depth_2,
    control=Control(
        r"the neurons are fed $\langle x, x' \rangle$, so that they are not separable",
        partial(depth_2, sees_product=True),
    ),
    false_alarm=r"Under $2 \cdot 10^{-6}$, by the normal approximation. The bound holds for every network, "
    "so a miss needs one of six held-out means to fall five standard errors below its expectation.",
)


def crossing(run, weights="2^{d}"):
    """The first dimension from which each lower bound at depth 2 stays above the width at depth 3."""
    from flint import arb

    from lemmacheck.approx import rounded

    from ._sinusoids import example_1

    dims, eps = range(2, 101 if run.full else 61), "1/(50*e^2*pi^2)"
    depth3 = [width(f"pi*{d**3}", d, eps) for d in dims]
    printed = [printed_width(d) for d in dims]
    best = [
        width_bound(
            rounded(example_1(d)["A"], 30, "lower"), eps, weights.format(d=d), d, f"sqrt({N(d, d * d)})"
        )
        for d in dims
    ]

    def first_above(lower, upper):
        return 1 + max(d for d, a, b in zip(dims, lower, upper, strict=True) if not a > b)

    def curve(label, balls, style):
        return Series(label, dims, [float(ball) if ball > 0 else None for ball in balls], style=style)

    values = {
        "nontrivial": first_above(printed, [arb(1)] * len(dims)),
        "printed": first_above(printed, depth3),
        "computed": first_above(best, depth3),
    }
    series = [
        curve("enough at depth 3", depth3, "line"),
        curve("needed at depth 2, as printed", printed, "dashed"),
        curve("needed at depth 2, from the true $A$", best, "line"),
    ]
    figure = Figure(
        "separation",
        r"Example 1's widths for the error $1/(50 e^2 \pi^2)$. Depth 2 needs more neurons than depth 3 from "
        f"$d = {values['printed']}$ by the printed fraction, and from $d = {values['computed']}$ by "
        "Theorem 1 with its square and the computed $A$. The enclosures are far narrower than the lines.",
        [Panel("dimension $d$", "width", series, y_log=True)],
    )
    return Measurement(values, f"$d = 2, ..., {dims[-1]}$", [figure])


paper["example-1"].experiment(
    "crossing",
    "nontrivial = 19 and printed = 44 and computed <= printed",
    scope=part("where the separation starts"),
    says="The dimensions from which the printed fraction exceeds 1 (nontrivial) and the depth-3 width "
    "(printed), and from which the bound with the true $A$ exceeds that width (computed).",
    measure=crossing,
    control=Control("the depth-2 weights may reach $d^d$", partial(crossing, weights="{d}^{d}")),
    false_alarm="0: nothing is sampled, and each comparison is made in ball arithmetic.",
)
