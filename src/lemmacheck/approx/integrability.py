"""Refusing a target whose norm no affordable number of points can measure.

If f is square-integrable, the share of the sum of f^2 that its few largest terms hold tends to 0 as the
points grow in number. For 1/x it stays near 1, and for 1/sqrt|x| it falls only like 1/log n. Samples prove
neither case. But if those terms are a large share, and exceed eps^2, with the most points that a trial may
use, then no trial can tell whether its error is below eps.
"""

import numpy as np

from lemmacheck.approx.measures import SobolPoints
from lemmacheck.approx.width_trial import MAX_COORDINATES, MAX_POINTS, Problem
from lemmacheck.errors import InputError

_FIRST_POINTS = 4096
_FEW, _LARGE_SHARE = 16, 0.2


def require_square_integrable(problem: Problem) -> None:
    points = SobolPoints(problem.measure, problem.dim, np.random.default_rng(0))
    most = min(MAX_POINTS, MAX_COORDINATES // problem.dim)
    squares = problem.target(points.take(_FIRST_POINTS)) ** 2
    while True:
        peak = np.partition(squares, -_FEW)[-_FEW:].sum()
        if peak <= max(_LARGE_SHARE * squares.sum(), problem.eps**2 * len(squares)):
            return
        if 2 * len(squares) > most:
            raise InputError(
                "the target does not seem to be square-integrable, or has too narrow a peak to measure: "
                f"{_FEW} of {len(squares):,} points hold {peak / squares.sum():.0%} of its squared norm"
            )
        squares = np.r_[squares, problem.target(points.take(len(squares))) ** 2]
