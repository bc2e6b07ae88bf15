"""One trial: draw features, and bracket the first width at which their span comes within eps of the target.

The error on the points that were fitted is too small on average, because the fit adapts to them. The error of
any one network on independent points is an unbiased estimate (in square) of an error that is at least the
least one. So the widths at which the two pass eps bracket the true width, up to the noise of the quadrature,
and both tend to it. The points are doubled until they agree.

A feature that cuts off a corner holding one or two points can get a huge weight, which ruins the held-out
error and says nothing about the span. Any network serves for the upper end, so a fit with a slight ridge is
tried too.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lemmacheck.approx.cholesky import Cholesky
from lemmacheck.approx.features import FeatureStream, Sampler
from lemmacheck.approx.gram import Gram, in_blocks
from lemmacheck.approx.measures import CUBE, Measure, SobolPoints
from lemmacheck.approx.targets import Floats, Function, Target
from lemmacheck.errors import InputError

MAX_USEFUL = 10_000  # features that are evaluated; the sums and two factors then take 1.2 GB
MAX_POINTS = 2**20
MAX_COORDINATES = 2**24
MAX_WORK = 10**13  # points times features squared, past which a bracket is not narrowed further
FINEST = 1e-6  # the least eps, as a share of the target's norm, that the normal equations resolve
_FIRST_POINTS = 1024
_FIRST_FEATURES = 24
_POINTS_PER_FEATURE = 4  # at least, while the features grow
_HELD_OUT_WIDTHS = 24
_CURVE_POINTS = 200


@dataclass(frozen=True)
class Problem:
    """What a trial measures. `family` gives further targets, one a column, which share the factorisation."""

    target: Target
    dim: int
    eps: float
    sampler: Sampler
    measure: Measure = CUBE
    seed: int = 0
    max_width: int = 10_000
    tolerance: float = 0.05
    family: Function | None = None


@dataclass(frozen=True)
class Trial:
    """A width is infinite if `max_width` features were not enough."""

    fitted: float  # the width by the error on the fitted points
    held_out: float  # the width by the error on independent points
    points: int  # in each of the two sets
    curve: tuple[NDArray[np.int64], Floats]  # some widths, and the fitted error at each
    family: Floats  # the fitted width of each member

    @property
    def low(self) -> float:
        return min(self.fitted, self.held_out)

    @property
    def high(self) -> float:
        return max(self.fitted, self.held_out)


def random_parts(problem: Problem, index: int) -> tuple[FeatureStream, SobolPoints, SobolPoints]:
    """The features, the points to fit and the points to hold out. The seed and the index fix them."""
    seeds = np.random.SeedSequence(problem.seed, spawn_key=(index,)).spawn(3)
    features, fit, held_out = map(np.random.default_rng, seeds)
    return (
        FeatureStream(problem.sampler, problem.dim, problem.measure, features, problem.max_width),
        SobolPoints(problem.measure, problem.dim, fit),
        SobolPoints(problem.measure, problem.dim, held_out),
    )


def run_trial(problem: Problem, index: int) -> Trial:
    """The trial of that index."""
    fit = _Fit(problem, index)
    while True:
        while not fit.reaches_eps() and fit.grow():
            pass
        count = fit.needed()[0]
        if count > fit.size:
            return fit.result(math.inf)
        too_few_to_check = fit.points * problem.tolerance < 0.4 * count
        if too_few_to_check and fit.double_points():
            continue
        if fit.cover(fit.width(count) * (1 + problem.tolerance)):
            continue
        held_out, agree = fit.check(count)
        if not agree and fit.double_points():
            continue
        if held_out < math.inf or fit.work > MAX_WORK or not fit.grow():
            return fit.result(held_out)


class _Fit:
    """Least squares on the first `size` useful features and the first `points` points."""

    def __init__(self, problem: Problem, index: int) -> None:
        self._problem = problem
        self._stream, self._fitted, self._held_out = random_parts(problem, index)
        self._gram = Gram(*self._more_points(_FIRST_POINTS))
        self._factor = Cholesky(self._gram)
        self._test_points, self._test_values = np.empty((0, problem.dim)), np.empty(0)
        if problem.eps < FINEST * (norm := self._factor.errors()[0, 0]):
            raise InputError(
                f"eps is below {FINEST:g} of the target's norm (about {norm:.3g}), "
                "which double precision cannot resolve"
            )

    @property
    def size(self) -> int:
        return len(self._gram.features)

    @property
    def points(self) -> int:
        return len(self._gram.points)

    @property
    def work(self) -> int:
        return self.points * self.size**2

    def needed(self) -> NDArray[np.int64]:
        """For each target, how many useful features bring the fitted error to eps; size + 1 if none do."""
        return (self._factor.errors() > self._problem.eps).sum(axis=0)

    def reaches_eps(self) -> bool:
        return self.needed().max() <= self.size

    def width(self, count: int) -> float:
        """The number of draws that hold `count` useful features. Definition 5 asks for at least one."""
        if count > self.size:
            return math.inf
        return int(self._stream.widths[count - 1]) if count else 1

    def grow(self) -> bool:
        """Add features, if any are left."""
        return self._grow_to(self.size + _FIRST_FEATURES + self.size // 6)

    def cover(self, width: float) -> bool:
        """Add the features up to that width, if any are missing."""
        return self._grow_to(self._stream.count_within(width))

    def double_points(self) -> bool:
        """Double the points, if the limits allow it."""
        if (
            2 * self.points > min(MAX_POINTS, MAX_COORDINATES // self._problem.dim)
            or 2 * self.work > MAX_WORK
        ):
            return False
        self._gram.add_points(*self._more_points(self.points))
        self._factor = Cholesky(self._gram)
        return True

    def check(self, count: int) -> tuple[float, bool]:
        """The held-out width, and whether it agrees with the fitted one, which has `count` useful features.

        Where the error curve is flat at eps, no number of points makes the widths agree. So it is enough
        that the two errors do, ten times as closely; the bracket is then as wide as it has to be.
        """
        eps, tolerance, fitted = self._problem.eps, self._problem.tolerance, self.width(count)
        first = max(0, min(count, self._stream.count_within(fitted / (1 + tolerance))) - 1)
        last = min(self.size, self._stream.count_within(fitted * (1 + tolerance)))
        near, far = np.linspace(first, last, _HELD_OUT_WIDTHS), np.linspace(last, self.size, 6)
        counts = np.unique(np.r_[near, count, far].round().astype(np.int64))
        errors = self._held_out_errors(counts, count)
        held_out = min((self.width(enough) for enough in counts[errors <= eps]), default=math.inf)
        gap = abs(errors[counts == count][0] - self._factor.errors()[count, 0])
        close = max(held_out, fitted) <= (1 + tolerance) * min(held_out, fitted)
        return held_out, close or gap <= eps * tolerance / 10

    def result(self, held_out: float) -> Trial:
        widths = [self.width(count) for count in self.needed()]
        counts = np.unique(
            np.r_[0, np.geomspace(1, self.size + 1, _CURVE_POINTS).round() - 1].astype(np.int64)
        )
        curve = np.r_[0, self._stream.widths][counts], self._factor.errors()[counts, 0]
        return Trial(widths[0], held_out, self.points, curve, np.array(widths[1:], dtype=float))

    def _more_points(self, n: int) -> tuple[Floats, Floats]:
        points, family = self._fitted.take(n), self._problem.family
        return points, np.column_stack([self._problem.target(points), *([family(points)] if family else [])])

    def _grow_to(self, size: int) -> bool:
        features = self._stream.first(size)[self.size : MAX_USEFUL]
        if not len(features):
            if size > self.size == MAX_USEFUL < len(self._stream.useful):
                raise InputError(
                    f"a trial needs over {MAX_USEFUL:,} features that neither vanish nor are affine, which "
                    f"is the limit for 2 GB; set the largest width below {self.width(self.size):,}"
                )
            return False
        while self.points < _POINTS_PER_FEATURE * (self.size + len(features)) and self.double_points():
            pass
        self._gram.add_features(features)
        self._factor.extend()
        return True

    def _held_out_errors(self, counts: NDArray[np.int64], count: int) -> Floats:
        """The errors, on independent points, of networks on the first `counts` features."""
        if missing := self.points - len(self._test_points):
            points = self._held_out.take(missing)
            self._test_points = np.concatenate([self._test_points, points])
            self._test_values = np.concatenate([self._test_values, self._problem.target(points)])
        factors = self._factor, Cholesky(self._gram, self._ridge(count))
        weights = np.hstack([factor.coefficients(counts) for factor in factors])
        blocks = in_blocks(self._gram.features, self._test_points, self._test_values)
        squares = sum(np.square(weights.T @ a - y).sum(axis=1) for a, y in blocks)
        return np.sqrt(np.reshape(squares, (2, -1)).min(axis=0) / self.points)

    def _ridge(self, count: int) -> float:
        """(error / typical weight)^2, the best ridge if the residuals were independent noise."""
        sizes = self._gram.diagonal()[:count]
        spread = sizes @ self._factor.coefficients(np.array([count]))[:count, 0] ** 2
        return self._factor.errors()[count, 0] ** 2 * sizes.sum() / spread if spread else 0.0
