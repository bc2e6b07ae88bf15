"""Sparse polynomials whose exponents are rational, in atoms that are named by the keys of their terms.

An atom with a fractional exponent is non-negative and one with a negative exponent is not zero, so exponents
add. Factoring treats a^(1/L) as a variable: an identity of polynomials holds whatever the atoms' values.
"""

import math
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

Exponent = int | Fraction
Monomial = tuple[tuple[str, Exponent], ...]
Poly = dict[Monomial, fmpq]

_MOST_DEGREE, _MOST_TERMS = 120, 600


def to_fmpq(value: Exponent) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def to_exponent(value: fmpq) -> Exponent:
    return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))


def constant(value: Exponent) -> Poly:
    return {(): to_fmpq(value)} if value else {}


def total(*polys: Poly) -> Poly:
    result: Poly = {}
    for poly in polys:
        for monomial, scale in poly.items():
            result[monomial] = result[monomial] + scale if monomial in result else scale
    return {monomial: scale for monomial, scale in result.items() if scale}


def scaled(poly: Poly, scale: fmpq | int) -> Poly:
    return {monomial: c * scale for monomial, c in poly.items()} if scale else {}


def merged(a: Monomial, b: Monomial) -> Monomial:
    if not a or not b:
        return a or b
    exponents = dict(a)
    for key, exponent in b:
        exponents[key] = exponents.get(key, 0) + exponent
    return tuple(sorted((k, e.numerator if e.denominator == 1 else e) for k, e in exponents.items() if e))


def inverse(monomial: Monomial) -> Monomial:
    return tuple((key, -exponent) for key, exponent in monomial)


def content(poly: Poly) -> Monomial:
    """Each atom to its least exponent in the polynomial."""
    rows = [dict(monomial) for monomial in poly]
    keys = sorted({key for row in rows for key in row})
    least = ((key, min(row.get(key, 0) for row in rows)) for key in keys)
    return tuple((key, exponent) for key, exponent in least if exponent)


class Ring:
    """FLINT's polynomials in roots of the atoms of some polynomials, whose exponents are non-negative."""

    def __init__(self, *polys: Poly) -> None:
        pairs = [pair for poly in polys for monomial in poly for pair in monomial]
        self.roots = dict.fromkeys(sorted({key for key, _ in pairs}), 1)
        for key, exponent in pairs:
            self.roots[key] = math.lcm(self.roots[key], exponent.denominator)
        self.small = sum(map(len, polys)) <= _MOST_TERMS and all(
            exponent * self.roots[key] <= _MOST_DEGREE for key, exponent in pairs
        )

    def into(self, poly: Poly) -> Any:
        ring = fmpq_mpoly_ctx.get(("x", len(self.roots)), "lex")
        rows = ((dict(monomial), scale) for monomial, scale in poly.items())
        return ring.from_dict(
            {tuple(int(row.get(k, 0) * n) for k, n in self.roots.items()): c for row, c in rows}
        )

    def back(self, poly: Any) -> Poly:
        return {
            tuple(
                (k, to_exponent(fmpq(e, n))) for (k, n), e in zip(self.roots.items(), row, strict=True) if e
            ): c
            for row, c in poly.terms()
        }


def irreducibles(poly: Poly) -> tuple[fmpq, list[tuple[Poly, int]]]:
    """A constant and factors with multiplicities, for a polynomial that has no `content`."""
    if len(poly) == 1 and () in poly:
        return poly[()], []
    ring = Ring(poly)
    if not ring.small:
        return fmpq(1), [(poly, 1)]
    scale, found = ring.into(poly).factor()
    return scale, [(ring.back(part), int(times)) for part, times in found]


def divide(top: Poly, bottom: Poly) -> tuple[Poly, Poly]:
    """A quotient and a remainder."""
    ring = Ring(top, bottom)
    if not ring.small or not ring.roots:
        return {}, top
    quotient, remainder = divmod(ring.into(top), ring.into(bottom))
    return ring.back(quotient), ring.back(remainder)
