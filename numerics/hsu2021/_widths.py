"""What the experiments on widths share: MinWidth at eps = 1/4 and delta = 1/2, and slopes with their errors.

The theorems' targets are 4 eps T_K, so at eps = 1/4 they are the T_K themselves. This module loads SciPy; the
experiments import it when they run.
"""

import zlib
from dataclasses import dataclass
from functools import partial

import numpy as np

from lemmacheck import Series
from lemmacheck.approx import (
    CUBE,
    LatticeBall,
    LatticeFeatures,
    Problem,
    directions,
    draw_biases,
    measure_width,
    middle,
    read_target,
    trigonometric_basis,
    width_interval,
    width_quantile,
)

EPS, DELTA = 1 / 4, 1 / 2
MAX_WIDTH = 10**5
RESAMPLES = 2000


@dataclass(frozen=True)
class Width:
    """A median over trials, its 95% interval, and the medians of resampled trials."""

    value: float
    low: float
    high: float
    resampled: np.ndarray

    def __str__(self):
        return f"{self.value:g} ({self.low:g} to {self.high:g})"


def along(frequencies):
    """Features whose direction is that of a random one of the frequencies, with the biases of D_k."""
    rows = directions(np.array(frequencies))
    return lambda rng, n: (rng.choice(rows, n), draw_biases(rng, n, rows.shape[1]))


def width(run, target, dim, sampler, trials, measure=CUBE, family=None, name=""):
    """The target's width, and that of the family's hardest member. Each `name` has its own random draws."""
    seed = zlib.crc32(f"{run.seed} {name} {dim}".encode())
    problem = Problem(read_target(target, dim), dim, EPS, sampler, measure, seed, MAX_WIDTH, 0.1, family)
    result = measure_width(problem, trials, delta=DELTA, map=run.map)
    rng = np.random.default_rng(seed)

    def summary(widths, low, high):
        resampled = np.median(rng.choice(widths, (RESAMPLES, len(widths))), axis=1)
        return Width(width_quantile(widths, DELTA), low, high or np.inf, resampled)

    own = summary([middle(trial, MAX_WIDTH) for trial in result.runs], *result.interval)
    if family is None:
        return own, None
    members = np.array([trial.family for trial in result.runs]).T
    hardest = max(members, key=np.median)
    return own, summary(hardest, *width_interval(hardest, hardest, DELTA, 0.025))


def sinusoid_width(run, frequency, trials, *, name, sampler=None, hardest=False):
    """The width of T_K, by default under D_k with k = |K|; and if asked, that of the ball's hardest T_K.

    D_k is invariant under permutations, so one frequency stands for all its rearrangements.
    """
    own, ball = np.array([frequency]), LatticeBall(len(frequency), sum(k * k for k in frequency))
    family = None
    if hardest:
        ordered = np.sort(ball.points(), axis=1)
        family = partial(trigonometric_basis, np.unique(np.vstack([ordered, -ordered]), axis=0))
    return width(
        run,
        lambda x: trigonometric_basis(own, x)[:, 0],
        ball.dim,
        sampler or LatticeFeatures(ball),
        trials,
        family=family,
        name=f"{name} {frequency}",
    )


def ones(ell, d):
    """The frequency of sqrt 2 sin(pi (x_1 + ... + x_ell))."""
    return (1,) * ell + (0,) * (d - ell)


def slope(x, widths):
    """The least-squares slope of log width against log x, and its bootstrap standard error."""
    fitted = np.polyfit(np.log(x), np.log([w.value for w in widths]), 1)[0]
    return float(fitted), float(np.polyfit(np.log(x), np.log([w.resampled for w in widths]), 1)[0].std())


def ratio(larger, smaller):
    """The ratio of two widths, and the bootstrap standard error of its logarithm."""
    return larger.value / smaller.value, float(np.log(larger.resampled / smaller.resampled).std())


def growth(label, widths):
    """A table's rows for the growth from d to d + 2, given the widths at d = 1, 2, ..."""
    return [[label, d, *ratio(widths[d + 1], widths[d - 1])] for d in range(1, len(widths) - 1)]


def series(label, x, widths, **look):
    return Series(label, x, *zip(*[(w.value, w.low, w.high) for w in widths], strict=True), **look)


def fitted_widths(run, waves, dim, sampler, trials, name):
    """The widths of several functions of x_1, each to be brought within 1, from the same trials.

    The last is the hardest. Its held-out error sets the number of points, which then serves the others.
    """

    def family(x):
        return np.column_stack([wave(x[:, 0]) for wave in waves])

    seed = zlib.crc32(f"{run.seed} {name} {dim}".encode())
    target = read_target(lambda x: waves[-1](x[:, 0]), dim)
    problem = Problem(target, dim, 1, sampler, CUBE, seed, 10 * MAX_WIDTH, 0.1, family)
    runs = measure_width(problem, trials, delta=DELTA, map=run.map).runs
    return np.array([trial.family for trial in runs]).T
