"""Lattice counts in low dimensions by direct sums in 64-bit integers, for a squared radius n below 2^60.

In dimensions 2 and 3 the points are counted by columns along their largest coordinate, which takes about
sqrt(n) and n/7 square roots. In dimension 4, Jacobi's theorem gives the points on the shell m as
8 sigma(m) - 32 sigma(m/4), and the sum of sigma up to n takes sqrt(n) terms by Dirichlet's hyperbola method.
A few dimensions higher, the shells of each half of the coordinates still fit in 64 bits.
"""

from collections.abc import Iterator
from math import isqrt, lgamma, log, pi, sqrt

import numpy as np
from numpy.typing import NDArray

_CHUNK = 2**14
_LIMB = 20


def disc(n: int) -> int:
    """The origin, the half-axes, and four quadrants, each a square with two equal wings."""
    side = isqrt(n // 2)
    wing = sum(_sum_of_roots(n, x * x) for x in _chunks(side + 1, isqrt(n)))
    return 1 + 4 * isqrt(n) + 4 * (side * side + 2 * wing)


def ball3(n: int) -> int:
    """Points with a zero coordinate lie in three discs; the others are sorted as 0 < x <= y <= z."""
    squares = np.arange(isqrt(n // 2) + 1, dtype=np.int64) ** 2
    positive = 0
    for x in range(1, isqrt(n // 3) + 1):
        rest = n - x * x
        top = isqrt(rest // 2)
        distinct = _sum_of_roots(rest, squares[x + 1 : top + 1]) - (_triangle(top) - _triangle(x))
        one_tie = (top - x) + (isqrt(rest - x * x) - x)
        positive += 6 * distinct + 3 * one_tie + 1
    return 8 * positive + 3 * disc(n) - 3 * (2 * isqrt(n) + 1) + 1


def ball4(n: int) -> int:
    return 1 + 8 * _sum_of_sigma(n) - 32 * _sum_of_sigma(n // 4)


def halves(dim: int, n: int) -> tuple[int, int] | None:
    """A split of dim >= 5 for `by_halves`, if the balls of the larger part have under 2^62 points.

    The unit cubes around those points lie in the ball whose radius is larger by half a diagonal.
    """
    larger = max(4, (dim + 1) // 2)
    if larger > 40 or larger / 2 * log(pi * (sqrt(n) + sqrt(larger) / 2) ** 2) - lgamma(larger / 2 + 1) > 42:
        return None
    return larger, dim - larger


def by_halves(larger: int, smaller: int, n: int) -> int:
    """Pair each shell of Z^larger with the ball of Z^smaller that is left over."""
    shells = _shells(smaller, n)
    balls = np.cumsum(shells)[::-1]
    if larger != smaller:
        shells = _add_coordinate(shells) if smaller >= 4 else _shells(larger, n)
    return sum(_dot(shells[i : i + _CHUNK], balls[i : i + _CHUNK]) for i in range(0, n + 1, _CHUNK))


def _shells(dim: int, n: int) -> NDArray[np.int64]:
    """The number of points of Z^dim at each squared norm up to n."""
    shells = np.zeros(n + 1, dtype=np.int64)
    shells[0] = 1
    if dim < 4:
        shells[np.arange(1, isqrt(n) + 1) ** 2] = 2
    else:
        for a in range(1, isqrt(n) + 1):  # sigma, from the pairs of divisors a <= b
            shells[a * a :: a] += np.arange(16 * a, 8 * (a + n // a) + 1, 8)
            shells[a * a] -= 8 * a
        shells[4::4] -= 4 * shells[1 : n // 4 + 1]
    for _ in range(1 if dim < 4 else 4, dim):
        shells = _add_coordinate(shells)
    return shells


def _add_coordinate(shells: NDArray[np.int64]) -> NDArray[np.int64]:
    """Multiply by the theta series, one cache-sized block at a time."""
    shifted = np.zeros_like(shells)
    for start in range(0, len(shells), 2 * _CHUNK):
        end = min(start + 2 * _CHUNK, len(shells))
        for j in range(1, isqrt(end - 1) + 1):
            first = max(start, j * j)
            shifted[first:end] += shells[first - j * j : end - j * j]
    return shells + 2 * shifted


def _sum_of_sigma(n: int) -> int:
    """The sum of a over all pairs with ab <= n. In each pair, a or b is at most sqrt(n)."""
    root = isqrt(n)
    twice = 0
    for small in _chunks(1, root):
        large = n // small
        twice += _dot(large, large + 2 * small + 1)
    return twice // 2 - root * _triangle(root)


def _dot(left: NDArray[np.int64], right: NDArray[np.int64]) -> int:
    """The exact dot product of two chunks, in limbs small enough that no sum overflows."""
    return sum(int(a @ b) << (i + j) for i, a in _limbs(left) for j, b in _limbs(right))


def _limbs(values: NDArray[np.int64]) -> list[tuple[int, NDArray[np.int64]]]:
    shifts = range(0, int(values.max()).bit_length(), _LIMB)
    return [(shift, (values >> shift) & (2**_LIMB - 1)) for shift in shifts]


def _sum_of_roots(n: int, squares: NDArray[np.int64]) -> int:
    """The sum of isqrt(n - square). Truncating a float root is exact below 2^52, and within 1 above."""
    values = n - squares
    roots = np.sqrt(values).astype(np.int64)
    if n >= 2**52:
        roots -= roots * roots > values
        roots += (roots + 1) ** 2 <= values
    return int(roots.sum())


def _chunks(first: int, last: int) -> Iterator[NDArray[np.int64]]:
    for start in range(first, last + 1, _CHUNK):
        yield np.arange(start, min(start + _CHUNK, last + 1), dtype=np.int64)


def _triangle(n: int) -> int:
    return n * (n + 1) // 2
