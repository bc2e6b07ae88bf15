"""The binomial and volume bounds on Q_{k,d} of Hsu et al.'s Fact 21, in mpmath's interval arithmetic.

With n = floor(k^2): the ball holds every vector of zeros and ones with at most n ones, and lies among the
vectors of N^(2d) with sum at most n. The unit cubes around its points cover the ball of radius k - sqrt(d)/2,
and lie in that of radius k + sqrt(d)/2. The upper bounds follow the repaired step (9).
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from flint import arb, ctx
from mpmath import iv

_EXACT_TERMS = 2000


class Bound(NamedTuple):
    name: str
    side: Literal["lower", "upper"]
    value: Any  # an mpmath interval that holds the bound

    def outer_end(self) -> arb:
        """The end of the interval that is a bound too, exactly."""
        _, mantissa, exponent, bits = self.value._mpi_[self.side == "upper"]
        with ctx.workprec(bits + 64):
            return arb((int(mantissa), int(exponent)))


def fact21_bounds(dim: int, radius_squared: int | Fraction) -> list[Bound]:
    """Each bound of the proof that applies at this dimension and radius, and the outer volume."""
    square = Fraction(radius_squared)
    n = math.floor(square)
    with _precision(128 + (dim + n).bit_length()):
        k, half_diagonal = iv.sqrt(iv.mpf(square.numerator) / square.denominator), iv.sqrt(dim) / 2
        lower, upper = {}, {"C(n + 2d, 2d)": binomial(n + 2 * dim, 2 * dim)}
        if square < dim:
            if n <= _EXACT_TERMS:
                lower["C(d, 0) + ... + C(d, n)"] = iv.fsum(binomial(dim, j) for j in range(n + 1))
            lower["C(d, n)"] = binomial(dim, n)
            lower["2^n"] = iv.mpf(2) ** n
        else:
            lower["vol B(k - sqrt(d)/2)"] = ball_volume(dim, k - half_diagonal)
            lower["vol B(k/2)"] = ball_volume(dim, k / 2)
            lower["(pi k^2/(2d + 4))^(d/2)"] = (k * iv.sqrt(iv.pi / (2 * dim + 4))) ** dim
            lower["3^d"] = iv.mpf(3) ** dim
        upper["(e n/(2d) + e)^(2d)"] = (iv.e * (n + 2 * dim) / (2 * dim)) ** (2 * dim)
        if n:
            upper["(2e d/n + e)^n"] = (iv.e * (n + 2 * dim) / n) ** n
        upper["vol B(k + sqrt(d)/2)"] = ball_volume(dim, k + half_diagonal)
    return [
        *(Bound(name, "lower", value) for name, value in lower.items()),
        *(Bound(name, "upper", value) for name, value in upper.items()),
    ]


def binomial(top: int, bottom: int) -> Any:
    """An interval around C(top, bottom), for 0 <= bottom <= top."""
    if min(bottom, top - bottom) <= 200:
        return iv.mpf(math.comb(top, bottom))
    return iv.exp(iv.loggamma(top + 1) - iv.loggamma(bottom + 1) - iv.loggamma(top - bottom + 1))


def ball_volume(dim: int, radius: Any) -> Any:
    """An interval around the volume of the Euclidean ball."""
    return (iv.sqrt(iv.pi) * radius) ** dim / iv.gamma(iv.mpf(dim + 2) / 2)


@contextmanager
def _precision(bits: int) -> Iterator[None]:
    before, iv.prec = iv.prec, bits
    try:
        yield
    finally:
        iv.prec = before
