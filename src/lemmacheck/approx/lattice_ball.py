"""The points of Z^d in a ball: a uniform sample without listing them, and the list when it is short.

Sampling is by rejection. Each coordinate is drawn with an integer weight w(x) >= M exp(-s x^2), so a point of
the ball has weight W >= c = M^d exp(-s n). Keeping it with probability c/W leaves every point equally likely,
whatever s is. With s at the saddle point, about one proposal in 2 sqrt(min(d, n)) is kept. The comparison
with c/W is made in floats when it is clear, and in rational numbers when it is close, so the law is exact.
"""

import math
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lemmacheck.approx.lattice import check_dim, lattice_count
from lemmacheck.approx.radius import Exact, exact_floor
from lemmacheck.errors import InputError

MAX_DIM = 10**5
MAX_RADIUS = 10**6
MAX_LISTED_ENTRIES = 10**8
_BATCH_ENTRIES = 2**20
_CLOSE = 1e-5  # far above the rounding error of log(c/W), which is a sum of at most MAX_DIM floats


class LatticeBall:
    """The integer points x with |x|^2 <= radius_squared."""

    def __init__(self, dim: int, radius_squared: Exact) -> None:
        self.dim = check_dim(dim)
        self.radius_squared = exact_floor(radius_squared)
        self._reach = math.isqrt(self.radius_squared)
        if self.dim > MAX_DIM or self._reach > MAX_RADIUS:
            raise InputError("a lattice ball is limited to a dimension of 10^5 and a radius of 10^6")

    @cached_property
    def count(self) -> int:
        return lattice_count(dim=self.dim, radius_squared=self.radius_squared)

    def points(self) -> NDArray[np.int64]:
        """All the points, one a row, in lexicographic order."""
        if self.count * self.dim > MAX_LISTED_ENTRIES:
            raise InputError("the ball is too large to list (over 10^8 coordinates); sample from it instead")
        room = np.array([self.radius_squared])
        levels = []
        for _ in range(self.dim):
            reach = np.sqrt(room).astype(np.int64)
            parent = np.repeat(np.arange(len(room)), 2 * reach + 1)
            value = np.arange(len(parent)) - (np.cumsum(2 * reach + 1) - reach - 1)[parent]
            room = room[parent] - value * value
            levels.append((parent, value))
        points, rows = np.empty((len(room), self.dim), dtype=np.int64), np.arange(len(room))
        for column in reversed(range(self.dim)):
            parent, value = levels.pop()
            points[:, column], rows = value[rows], parent[rows]
        return points

    def sample(self, rng: np.random.Generator, n: int) -> NDArray[np.int64]:
        """n independent uniform points, one a row."""
        if n < 0:
            raise InputError("the number of points must not be negative")
        points = np.zeros((n, self.dim), dtype=np.int64)
        tries = 3 * math.isqrt(min(self.dim, self.radius_squared) + 1)
        done = 0
        while done < n and self.radius_squared:
            batch = min(tries * (n - done), _BATCH_ENTRIES // self.dim)
            kept = self._proposal.survivors(rng, batch)[: n - done]
            points[done : done + len(kept)] = kept
            done += len(kept)
        return points

    @cached_property
    def _proposal(self) -> "_Proposal":
        return _Proposal(self.dim, self.radius_squared)


class _Proposal:
    """The weights w, and the constant c = scale^dim * mantissa / 2^exponent."""

    def __init__(self, dim: int, n: int) -> None:
        from lemmacheck.approx.lattice_saddle import saddle_point

        self.dim, self.n, self.reach = dim, n, math.isqrt(n)
        s = float(saddle_point(dim, n))
        self.scale = 2**61 >> (2 * self.reach + 1).bit_length()
        squares = np.arange(-self.reach, self.reach + 1) ** 2
        # Rounded up to 24 bits: the last bits of exp differ between processors, and would change the sample.
        leading, power = np.frexp(np.exp(-s * squares) * (1 + 1e-12))
        self.weights = (self.scale * np.ldexp(np.ceil(leading * 2**24), power - 24)).astype(np.int64) + 1
        self.edges = np.cumsum(self.weights)
        self.log_weights = np.log(self.weights / self.scale)
        self.log_least = -s * n - _CLOSE
        self.exponent = math.ceil(-self.log_least / math.log(2))
        self.mantissa = Fraction(math.exp(self.log_least + self.exponent * math.log(2)))

    def survivors(self, rng: np.random.Generator, batch: int) -> NDArray[np.int64]:
        draws = rng.integers(self.edges[-1], size=(batch, self.dim))
        points = np.searchsorted(self.edges, draws, side="right") - self.reach
        points = points[np.einsum("ij,ij->i", points, points) <= self.n]
        chance = np.exp(self.log_least - self.log_weights[points + self.reach].sum(axis=1))
        leading = rng.integers(2**53, size=len(points))  # the first bits of a uniform number in [0, 1]
        keep = (leading + 1) / 2**53 < chance * (1 - _CLOSE)
        for row in np.flatnonzero(~keep & (leading / 2**53 <= chance * (1 + _CLOSE))):
            keep[row] = _is_below(rng, int(leading[row]), self.exact_chance(points[row]))
        return points[keep]

    def exact_chance(self, point: NDArray[np.int64]) -> Fraction:
        """c/W."""
        values, counts = np.unique(point, return_counts=True)
        weight = math.prod(
            int(self.weights[x + self.reach]) ** int(c) for x, c in zip(values, counts, strict=True)
        )
        return self.mantissa * Fraction(self.scale**self.dim, weight << self.exponent)


def _is_below(rng: np.random.Generator, leading: int, chance: Fraction) -> bool:
    """Whether a uniform number with these leading 53 bits is below `chance`, drawing more bits as needed."""
    rest = chance * 2**53 - leading
    while 0 < rest < 1:
        rest = rest * 2**53 - int(rng.integers(2**53))
    return rest >= 1
