"""Harmonic analysis on the sphere of R^d, d >= 2: N_{d,n}, the measure mu_d and the Legendre polynomials.

mu_d is the law of one coordinate of a uniform point. The polynomials P_n, with P_n(1) = 1, are orthogonal
under it, and P_n has squared norm 1/N_{d,n}, where N_{d,n} is the dimension of the spherical harmonics of
degree n. So the part of f below degree n has squared norm sum over k < n of N_{d,k} E[f P_k]^2.
"""

import math
from collections.abc import Iterator
from typing import Any

from flint import arb, fmpq, fmpq_poly

from lemmacheck.errors import InputError


def harmonic_dimension(dim: int, degree: int) -> int:
    """N_{d,n}: the homogeneous polynomials of degree n, less those of degree n - 2.

    >>> [harmonic_dimension(2, n) for n in range(4)], harmonic_dimension(3, 10)
    ([1, 2, 2, 2], 21)
    """
    _check(dim, degree)
    return math.comb(dim + degree - 1, degree) - (
        math.comb(dim + degree - 3, degree - 2) if degree > 1 else 0
    )


def legendre_polynomials(dim: int, count: int) -> list[fmpq_poly]:
    """P_0, ..., P_(count-1), exactly.

    >>> legendre_polynomials(3, 3)[2]
    3/2*x^2 + (-1/2)
    """
    _check(dim, count)
    polynomials = [fmpq_poly([1]), fmpq_poly([0, 1])]
    for n in range(2, count):
        a, b = _recurrence(dim, n)
        polynomials.append(a * polynomials[-1].left_shift(1) - b * polynomials[-2])
    return polynomials[:count]


def moments(dim: int, count: int) -> list[fmpq]:
    """E[x^j] under mu_d, for j < count."""
    values = [fmpq(1), fmpq(0)]
    for j in range(2, count):
        values.append(values[j - 2] * fmpq(j - 1, dim + j - 2))
    return values[:count]


def mean(dim: int, polynomial: fmpq_poly) -> fmpq:
    """The integral of a polynomial under mu_d."""
    terms = zip(polynomial.coeffs(), moments(dim, polynomial.length()), strict=True)
    return sum((coefficient * moment for coefficient, moment in terms), fmpq(0))


def density_constant(dim: int) -> arb:
    """The density of mu_d at 0."""
    return arb(fmpq(dim - 1, 2)).rising(0.5) / arb.pi().sqrt()


def legendre_moments(dim: int, powers: Any, count: int) -> Iterator[Any]:
    """E[f P_k] for k < count, from the polynomial (over rationals or balls) with coefficients E[f x^j].

    The coefficients E[f x^j P_k] obey the recurrence of P_k, in which a factor x is a shift of j.
    """
    previous, current = powers, powers
    for k in range(count):
        yield current[0]
        a, b = _recurrence(dim, k + 1)
        previous, current = current, current.right_shift(1) * a - previous * b


def energy(dim: int, coefficients: list[Any]) -> Any:
    """The sum of N_{d,k} c_k^2, over rationals or balls."""
    if not coefficients:
        return fmpq(0)
    total = coefficients[0] * coefficients[0]
    binomial = type(total)(1)  # C(k + d - 3, k - 1)
    for k, coefficient in enumerate(coefficients[1:], 1):
        total += binomial * (2 * k + dim - 2) / k * coefficient * coefficient
        binomial = binomial * (k + dim - 2) / k
    return total


def _recurrence(dim: int, n: int) -> tuple[fmpq, fmpq]:
    """a and b in P_n = a x P_(n-1) - b P_(n-2)."""
    b = fmpq(n - 1, n + dim - 3) if n > 1 else fmpq(0)
    return 1 + b, b


def _check(dim: int, degree: int) -> None:
    if dim < 2 or degree < 0:
        raise InputError("the sphere needs a dimension of at least 2, and a degree of at least 0")
