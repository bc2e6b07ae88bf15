"""Lattice counts from the series theta = sum of q^(j^2): the shell m of Z^d has [q^m] theta^d points.

Each function returns the sum of the coefficients up to q^n, exactly.
"""

from itertools import accumulate
from math import isqrt
from operator import mul

from flint import fmpz, fmpz_poly


def theta(n: int) -> fmpz_poly:
    """The theta series, up to q^n."""
    series = fmpz_poly([1])
    for j in range(isqrt(n), 0, -1):
        series[j * j] = 2
    return series


def by_power(dim: int, n: int) -> int:
    """Split Z^d in two halves, and pair each shell of one with a ball of the other.

    That dot product replaces the last and largest multiplication of the truncated power.
    """
    series = theta(n)
    half = series.pow_trunc(dim // 2, n + 1)
    shells = _coefficients(half, n)
    others = _coefficients(half.mul_low(series, n + 1), n) if dim % 2 else shells
    return int(sum(map(mul, reversed(shells), accumulate(others))))


def by_recurrence(dim: int, n: int) -> int:
    """f = theta^d has theta f' = d theta' f, so m f_m = 2 sum over j >= 1 of ((d + 1) j^2 - m) f_(m - j^2).

    That is (2/3) n^(3/2) products of a long number by a short one, however large d is.
    """
    squares = [j * j for j in range(1, isqrt(n) + 1)]
    weights = [(dim + 1) * square for square in squares]
    shells = [fmpz(1)]
    for m in range(1, n + 1):
        terms = zip(squares[: isqrt(m)], weights, strict=False)
        shells.append(2 * sum([shells[-square] * (weight - m) for square, weight in terms]) // m)
    return int(sum(shells))


def by_mpmath(dim: int, n: int) -> int:
    """An independent count, in mpmath's exact operations, which shares no code with the others.

    A point with j nonzero coordinates is a choice of their places, their signs, and j positive integers whose
    squares sum to at most n. Those tuples are counted by adding one coordinate at a time, with the counts for
    all sums packed side by side in one long number.
    """
    from mpmath import fadd, fmul, ldexp, mp, mpf

    most = min(dim, n)
    width = min(n, most * isqrt(n).bit_length()) + 2  # the tuples of one length number less than 2^width - 1
    tuples, places, total = mpf(1), mpf(1), mpf(1)
    for j in range(1, most + 1):
        longer = mpf(0)
        for value in range(1, isqrt(n - j + 1) + 1):
            longer = fadd(longer, ldexp(tuples, -width * (value * value - 1)), exact=True)
        with mp.workprec(width * (n + 2)):
            tuples = ldexp(mp.floor(ldexp(longer, width * (n - j))), -width * (n - j))
            count = mp.fmod(ldexp(tuples, width * (n - j)), 2**width - 1)
        with mp.workprec(j * (dim.bit_length() + 2) + 2):
            places = places * (2 * (dim - j + 1)) / j
        total = fadd(total, fmul(places, count, exact=True), exact=True)
    return int(total)


def _coefficients(series: fmpz_poly, n: int) -> list[fmpz]:
    return series.coeffs() + [fmpz(0)] * (n + 1 - series.length())
