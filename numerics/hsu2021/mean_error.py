"""Theorem 29 on single draws: r features leave a mean squared error of at least 1 - r(1 + kappa)/N.

The proof uses no property of the draw, so the bound holds for each one. The measure is a grid on the square,
on which the T_K are exactly orthonormal, so there is no error of quadrature.
"""

from functools import partial

from lemmacheck import Control, Figure, Measurement, Panel, Series, part

from .paper import paper
from .theorem_29 import error_bound

DIM, RADIUS_SQUARED, SIDE = 2, 8, 24
OVERLAP = 0.15  # the multiple of one further function that each member of the coherent family holds


def measure(run, adaptive=False):
    import numpy as np
    from scipy.linalg import orth

    from lemmacheck.approx import (
        LatticeBall,
        LatticeFeatures,
        SphereFeatures,
        draw,
        midpoint_grid,
        relu,
        trigonometric_basis,
    )

    rng, ball, grid = (
        np.random.default_rng(run.seed),
        LatticeBall(DIM, RADIUS_SQUARED),
        midpoint_grid(DIM, SIDE),
    )
    N, draws = ball.count, 400 if run.full else 40
    widths = range(1, N + 1, 2)
    # A function is a column of its values over sqrt(number of points), so inner products are dot products.
    orthonormal, further = (
        trigonometric_basis(ball.points(), grid) / SIDE,
        trigonometric_basis(np.array([[3, 0]]), grid) / SIDE,
    )
    coherent = (orthonormal + OVERLAP * further) / np.hypot(1, OVERLAP)
    distributions = {
        r"ReLUs from $\mathcal{D}_k$": lambda _, r: relu(draw(LatticeFeatures(ball), rng, r, DIM), grid).T,
        "ReLUs, any direction": lambda _, r: relu(draw(SphereFeatures(DIM), rng, r, DIM), grid).T,
        "random cosines": lambda _, r: np.cos(
            grid @ rng.normal(0, 4, (DIM, r)) + rng.uniform(0, 2 * np.pi, r)
        ),
        "mixtures of the family": lambda family, r: family @ rng.standard_normal((N, r)),
    }

    def mean_error(family, features):
        if adaptive:
            spans = [orth(np.column_stack([member, features[:, 1:]])) for member in family.T]
            return np.mean(
                [1 - np.sum((member @ span) ** 2) for member, span in zip(family.T, spans, strict=True)]
            )
        return 1 - np.sum((family.T @ orth(features)) ** 2) / N

    panels, margins = [], []
    for title, family in [("Orthonormal", orthonormal), ("Coherent", coherent)]:
        kappa = np.linalg.norm(family.T @ family - np.eye(N))
        bound = np.array([float(error_bound(r, f"{kappa:.15f}", N)) for r in widths])
        series = []
        for label, features in distributions.items():
            tries = range(1 if adaptive else draws)
            errors = np.array([[mean_error(family, features(family, r)) for r in widths] for _ in tries])
            margins.append(np.min(errors - bound))
            series.append(Series(label, widths, errors.mean(axis=0), errors.min(axis=0), errors.max(axis=0)))
        shown = np.where(bound >= -0.05, bound, np.nan)
        series.append(Series(r"the bound $1 - r(1 + \kappa)/N$", widths, shown, style="dashed", colour=6))
        panels.append(
            Panel("features $r$", "mean squared error", series, rf"{title}: $\kappa = {kappa:.2f}$")
        )
    figure = Figure(
        "mean-error",
        f"The squared distance to the span, averaged over a family of $N = {N}$ functions in $d = 2$. "
        "Bars cover all the draws. Random mixtures of an orthonormal family meet the bound exactly.",
        panels,
    )
    size = f"{draws} draws at each of {len(widths)} widths, for each distribution and family"
    return Measurement({"margin": min(margins)}, size, [figure])


paper["theorem-29"].experiment(
    "each-draw",
    "margin >= -10^(-10)",
    scope=part("single draws in d = 2"),
    says="On every draw the mean error over the family is at least the bound. The margin is the least "
    "difference; the allowance is for rounding, since one distribution gives equality.",
    measure=measure,
    control=Control("one feature is chosen after seeing the target", partial(measure, adaptive=True)),
    false_alarm="0: the inequality holds for every draw, and the grid integrates the family exactly. "
    "Rounding, of order $10^{-15}$, is all that is left.",
)
