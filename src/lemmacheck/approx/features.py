"""Random ReLU features x -> max(<w, x> - b, 0): their distributions, and which draws can enlarge a span.

Where <w, x> ranges over [-R, R], a feature with b >= R vanishes, and one with b <= -R is affine. An affine
feature whose (w, b) is a combination of those of earlier affine features adds nothing, so at most d + 1 of
them matter. Both kinds are recognised from (w, b) alone, are never evaluated, and still count in the width.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lemmacheck.approx.lattice_ball import LatticeBall
from lemmacheck.approx.measures import Measure
from lemmacheck.approx.radius import floor_of_square
from lemmacheck.approx.targets import Floats
from lemmacheck.errors import InputError

#: Called with a generator and n; returns the weights, of shape (n, d), and the biases, of shape (n,).
Sampler = Callable[[np.random.Generator, int], tuple[Any, Any]]

_BATCH = 256  # fixed, so that the first r features of a trial do not depend on how many are drawn in all
_IN_SPAN = 1e-10


def draw_biases(rng: np.random.Generator, n: int, dim: int) -> Floats:
    """Definition 24: uniform on [-2 sqrt d, 2 sqrt d]."""
    return 2 * math.sqrt(dim) * rng.uniform(-1, 1, n)


def directions(frequencies: NDArray[np.int64]) -> Floats:
    """Definition 24: K/|K| for each row K, and (1, ..., 1)/sqrt d for K = 0."""
    return _unit(np.where(frequencies.any(axis=1, keepdims=True), frequencies, 1.0))


def _unit(rows: Floats) -> Floats:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@dataclass(frozen=True)
class SphereFeatures:
    """Uniform directions, with the biases of D_k."""

    dim: int

    def __call__(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        return _unit(rng.standard_normal((n, self.dim))), draw_biases(rng, n, self.dim)


@dataclass(frozen=True)
class LatticeFeatures:
    """D_k of Definition 24: the direction of a uniform point of the ball."""

    ball: LatticeBall

    def __call__(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        return directions(self.ball.sample(rng, n)), draw_biases(rng, n, self.ball.dim)


def read_features(features: str | Sampler, dim: int) -> Sampler:
    """The sampler for `sphere` or `lattice:K`; a callable is its own."""
    if callable(features):
        return features
    if features == "sphere":
        return SphereFeatures(dim)
    kind, _, radius = str(features).partition(":")
    if kind != "lattice" or not radius.strip():
        raise InputError(
            f"unknown features {features!r}: choose sphere, or lattice:K such as lattice:sqrt(2)"
        )
    return LatticeFeatures(LatticeBall(dim, floor_of_square(radius)))


def relu(features: Floats, points: Floats) -> Floats:
    """The values of the features, given as rows (w, b), at the points: one row a feature."""
    values = features @ np.column_stack([points, np.full(len(points), -1.0)]).T
    return np.maximum(values, 0, out=values)


def draw(sampler: Sampler, rng: np.random.Generator, n: int, dim: int) -> Floats:
    """n features as rows (w, b), scaled to |w| = 1 (which changes no span) unless w = 0."""
    try:
        weights, biases = (np.asarray(part).astype(float, casting="same_kind") for part in sampler(rng, n))
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            f"a sampler is called as sampler(rng, n) and returns (weights, biases); this one gave "
            f"{type(error).__name__}: {error}"
        ) from error
    if weights.shape != (n, dim) or biases.shape != (n,):
        raise InputError(
            f"the sampler returned weights of shape {weights.shape} and biases of shape {biases.shape}, "
            f"where ({n}, {dim}) and ({n},) are needed"
        )
    rows = np.column_stack([weights, biases])
    if not np.isfinite(rows).all():
        raise InputError("the sampler returned a weight or a bias that is NaN or infinite")
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


class FeatureStream:
    """The draws of one trial, up to `max_width` of them.

    `useful` holds those that can enlarge the span, and `widths[j]` is the number of draws up to `useful[j]`.
    """

    def __init__(
        self, sampler: Sampler, dim: int, measure: Measure, rng: np.random.Generator, max_width: int
    ) -> None:
        self._sampler, self._dim, self._measure, self._rng = sampler, dim, measure, rng
        self._max_width, self._drawn = max_width, 0
        self._affine = np.empty((0, dim + 1))  # an orthonormal basis for the affine features' rows (w, b)
        self.useful = np.empty((0, dim + 1))
        self.widths = np.empty(0, dtype=np.int64)

    def first(self, count: int) -> Floats:
        """The first `count` useful features, or as many as there are."""
        while len(self.useful) < count and self._drawn < self._max_width:
            self._draw_batch()
        return self.useful[:count]

    def count_within(self, width: float) -> int:
        """How many of the first `width` draws are useful."""
        while self._drawn < min(width, self._max_width):
            self._draw_batch()
        return int(np.searchsorted(self.widths, width, side="right"))

    def _draw_batch(self) -> None:
        rows = draw(self._sampler, self._rng, _BATCH, self._dim)[: self._max_width - self._drawn]
        reach, biases = self._measure.reach(rows[:, :-1]), rows[:, -1]
        keep = np.abs(biases) < reach
        affine = np.flatnonzero(~keep & (biases < 0))
        keep[affine[self._independent(rows[affine])]] = True
        self.useful = np.concatenate([self.useful, rows[keep]])
        self.widths = np.concatenate([self.widths, self._drawn + 1 + np.flatnonzero(keep)])
        self._drawn += len(rows)

    def _independent(self, rows: Floats) -> list[int]:
        """The rows that enlarge the span of the affine features, by Gram-Schmidt in the order drawn."""
        if len(self._affine) > self._dim:
            return []
        rest, found, basis = _unit(rows), [], [self._affine]
        for _ in range(2):  # the second pass removes what rounding left
            rest -= rest @ self._affine.T @ self._affine
        while len(outside := np.flatnonzero(np.linalg.norm(rest, axis=1) > _IN_SPAN)):
            found.append(int(outside[0]))
            basis.append(_unit(rest[outside[:1]]))
            rest -= rest @ basis[-1].T * basis[-1]
        self._affine = np.concatenate(basis)
        return found
