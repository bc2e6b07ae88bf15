"""Q_{k,d}, the number of points of Z^d within distance k of the origin, exactly.

Q depends on k only through n = floor(k^2). This module picks the algorithm with the least estimated work,
and refuses at once a count whose work would pass the limit. The estimates are formulas in d and n, not
timings, so the same counts are accepted on every machine.
"""

import math
import numbers
from collections.abc import Callable

from lemmacheck.approx import lattice_series, lattice_sums
from lemmacheck.approx.radius import Exact, exact_floor, floor_of_square
from lemmacheck.errors import InputError

METHODS = ("auto", "mpmath")
MAX_DIM = 10**100
MAX_WORK = 6e10  # in units of about a nanosecond of one core
MAX_STORED_BITS = 2e9


class CountTooLarge(InputError):
    """An exact count would pass the limit on work or memory."""


def lattice_count(
    *, dim: int, radius_squared: Exact | None = None, radius: Exact | None = None, method: str = "auto"
) -> int:
    """The number of integer points in the closed ball of dimension `dim`.

    Give `radius_squared` or `radius`, as an int, a Fraction or text; a float is refused. `method="mpmath"` is
    a slower, independent count.

    >>> lattice_count(dim=3, radius="sqrt(2)")
    19
    """
    dim, n = check_dim(dim), squared_radius(radius_squared, radius)
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
    if n == 0:
        return 1
    if dim == 1 and method == "auto":
        return 2 * math.isqrt(n) + 1
    work, algorithm = min(_plans(dim, n, method), key=lambda plan: plan[0], default=(math.inf, None))
    if algorithm is None or work > MAX_WORK:
        raise CountTooLarge(
            f"an exact count by the method {method!r} would pass the limit of about a minute and 2 GB"
        )
    return algorithm()


def count_work(dim: int, n: int) -> float:
    """The estimated work of the count at squared radius n, in the units of `MAX_WORK`."""
    if n == 0 or dim == 1:
        return 0
    return min((work for work, _ in _plans(dim, n, "auto")), default=math.inf)


def check_dim(dim: int) -> int:
    if isinstance(dim, bool) or not isinstance(dim, numbers.Integral):
        raise InputError(f"the dimension must be an integer, not {dim!r}")
    if not 1 <= dim <= MAX_DIM:
        raise InputError("the dimension must be at least 1, and at most 10^100")
    return int(dim)


def squared_radius(radius_squared: Exact | None, radius: Exact | None) -> int:
    """floor(k^2), from whichever of the two is given."""
    if radius_squared is not None and radius is None:
        return exact_floor(radius_squared)
    if radius is not None and radius_squared is None:
        return floor_of_square(radius)
    raise InputError("give the radius or the squared radius, and not both")


def _plans(dim: int, n: int, method: str) -> list[tuple[float, Callable[[], int]]]:
    """The algorithms that apply and fit in memory, each with its estimated work."""
    if n >= 2**60:
        return []
    root = math.sqrt(n)
    if method == "mpmath":
        most = min(dim, n)
        packed = n * min(n, most * math.log2(2 * root))
        return [(most * (root + 50) * (1000 + packed / 12), lambda: lattice_series.by_mpmath(dim, n))]
    if dim <= 4:
        work = {2: 5 * root, 3: n, 4: 30 * root}[dim]
        return [(work, lambda: {2: lattice_sums.disc, 3: lattice_sums.ball3, 4: lattice_sums.ball4}[dim](n))]
    bits = _bits(dim, n)
    plans: list[tuple[float, Callable[[], int]]] = []
    if (split := lattice_sums.halves(dim, n)) and 64 * n <= MAX_STORED_BITS:
        coordinates = split[0] - 4 + (split[1] - 1 if split[1] < 4 else 0)
        plans.append((n * (100 + coordinates * root / 3), lambda: lattice_sums.by_halves(*split, n)))
    if n * (bits + 64) <= MAX_STORED_BITS:
        squarings = 1 + math.log2(1 + 4 * dim / n) / 2
        plans.append(
            (
                n * (600 + math.log2(n * bits + 2) / 4 * bits * squarings),
                lambda: lattice_series.by_power(dim, n),
            )
        )
    if n * bits <= 8 * MAX_STORED_BITS:
        work = n * root * (250 + bits * (1 + dim.bit_length() // 64) / 50)
        plans.append((work, lambda: lattice_series.by_recurrence(dim, n)))
    return plans


def _bits(dim: int, n: int) -> float:
    """About log2 Q: from the volume of the ball if it is wide, else from the points with entries 0, 1, -1."""
    if 4 * n > dim:
        return dim / 2 * math.log2(2 * math.pi * math.e * n / dim)
    return n * math.log2(2 * math.e * dim / n)
