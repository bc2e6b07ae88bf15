"""Exact expectations of polynomials in (x, x') over a pair of spheres, and the objects to try them on.

A monomial x^a has mean (a_1 - 1)!! ... (a_d - 1)!! / (d (d + 2) ... (d + |a| - 2)) if every a_i is even, and
0 otherwise. Nothing here uses the orthogonality of the Legendre polynomials, so it can test it.
"""

from fractions import Fraction
from functools import cache
from math import prod

from flint import fmpq, fmpq_mpoly_ctx, fmpq_poly

from lemmacheck.approx import legendre_polynomials


def rational(value):
    return fmpq(value.numerator, value.denominator)


def polynomial(coefficients):
    return fmpq_poly([rational(c) for c in coefficients])


@cache
def P(d, n):
    return legendre_polynomials(d, n + 1)[n]


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def unit_vector(t):
    """The rational point of the sphere whose stereographic image is the integer vector t."""
    square = dot(t, t)
    return (*(Fraction(2 * a, square + 1) for a in t), Fraction(square - 1, square + 1))


@cache
def _moment(powers):
    if any(a % 2 for a in powers):
        return fmpq(0)
    d = len(powers)
    return fmpq(prod(prod(range(1, a, 2)) for a in powers), prod(range(d, d + sum(powers), 2)))


class Spheres:
    """Polynomials in x and x', which are independent and uniform on the sphere of R^d."""

    def __init__(self, d):
        self.d = d
        self.ring = fmpq_mpoly_ctx.get(("x", 2 * d))
        self.x, self.x_prime = self.ring.gens()[:d], self.ring.gens()[d:]
        self.zero = self.ring.constant(0)

    def of(self, phi, u, v):
        """phi(<u, v>), where each of u and v is x, x' or a rational vector."""
        u, v = ([rational(a) if isinstance(a, Fraction) else a for a in w] for w in (u, v))
        t, value = dot(u, v), self.zero
        for coefficient in reversed(phi.coeffs()):
            value = value * t + coefficient
        return value

    def inner_product_function(self, phi):
        return self.of(phi, self.x, self.x_prime)

    def tensor(self, k, v, l, v_prime):
        """P_k(<v, x>) P_l(<v', x'>)."""
        return self.of(P(self.d, k), v, self.x) * self.of(P(self.d, l), v_prime, self.x_prime)

    def mean(self, f):
        d = self.d
        return sum((c * _moment(a[:d]) * _moment(a[d:]) for a, c in f.terms()), fmpq(0))

    def mean_over_x_prime(self, f):
        d, terms = self.d, {}
        for a, c in f.terms():
            key = (*a[:d], *[0] * d)
            terms[key] = terms.get(key, 0) + c * _moment(a[d:])
        return self.ring.from_dict(terms)

    def norm_squared(self, f):
        return self.mean(f * f)


def unit_vectors(d):
    """A hypothesis strategy for rational points of the sphere."""
    from hypothesis import strategies as st

    return st.tuples(*[st.integers(-3, 3)] * (d - 1)).map(unit_vector)


def some_unit_vectors(d):
    return [unit_vector(t[: d - 1]) for t in [(1, 0, 0, 0), (2, -1, 1, 3), (-3, 2, 0, 1)]]
