"""The sets that Fact 21 counts, by generating functions, and its bounds as exact quantities."""

from collections import Counter
from itertools import accumulate

from lemmacheck import InputError, lattice_count

MAX_SIZE = 1000


def _cumulative(costs, coordinates, n):
    """For each m <= n, how many vectors cost at most m, when each coordinate has one of these costs."""
    from flint import fmpz_poly

    if max(coordinates, n) > MAX_SIZE:
        raise InputError(f"these counts are limited to a dimension and a norm of {MAX_SIZE}")
    ways = Counter(costs)
    shells = fmpz_poly([ways[cost] for cost in range(n + 1)]).pow_trunc(coordinates, n + 1)
    return list(accumulate(int(shells[m]) for m in range(n + 1)))


def cross_polytope(n, d):
    """The K in Z^d of l1 norm at most n."""
    return _cumulative(map(abs, range(-n, n + 1)), d, n)[-1]


def simplex(n, d):
    """The K in N^d with sum at most n."""
    return _cumulative(range(n + 1), d, n)[-1]


def bit_vectors(n, d):
    """The K in {0, 1}^d with sum at most n."""
    return _cumulative([0, 1], d, n)[-1]


_NAMES = {
    "C(d, 0) + ... + C(d, n)": "S",
    "C(d, n)": "C",
    "2^n": "P2",
    "vol B(k - sqrt(d)/2)": "V1",
    "vol B(k/2)": "V2",
    "(pi k^2/(2d + 4))^(d/2)": "V3",
    "3^d": "P3",
    "C(n + 2d, 2d)": "B",
    "(e n/(2d) + e)^(2d)": "U1",
    "(2e d/n + e)^n": "U2",
}


def bounds(size):
    """Q by mpmath and in integers, and each bound that applies, as an mpmath interval."""
    from lemmacheck.approx import fact21_bounds

    d, n = size["d"], size["k^2"]
    return {
        "d": d,
        "n": n,
        "Q_mp": lattice_count(dim=d, radius_squared=n, method="mpmath"),
        "Q_int": lattice_count(dim=d, radius_squared=n),
        **{_NAMES[bound.name]: bound.value for bound in fact21_bounds(d, n) if bound.name in _NAMES},
    }


def bounds_on_open_ball(size):
    """As `bounds`, but counting only the points of norm less than k."""
    d, n = size["d"], size["k^2"]
    count = lattice_count(dim=d, radius_squared=n - 1)
    return {**bounds(size), "Q_mp": count, "Q_int": count}


def ratios(d, entries=range(-20, 21)):
    """Bounds on ln Q over the exponent of Fact 21, for all real k with 1 <= k^2 <= 400.

    Q is constant for n <= k^2 < n + 1 and the exponent increases with k, so the ends bound the ratio.
    """
    from flint import arb

    counts = _cumulative([i * i for i in entries], d, 400)
    exponent = {n: (d * (arb(n) / d + 2).log()).min(n * (arb(d) / n + 2).log()) for n in range(1, 402)}
    low, high = arb(10), arb(0)
    for n in range(1, 401):
        log = arb(counts[n]).log()
        low, high = low.min(log / exponent[n + 1]), high.max(log / exponent[n])
    return {"d": d, "c_min": low, "c_max": high}


def ratios_for_signs(d):
    """As `ratios`, but counting only the points with entries -1, 0 and 1."""
    return ratios(d, range(-1, 2))
