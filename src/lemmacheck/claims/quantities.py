"""The exact quantities that an instance check measures, from the forms in which a paper returns them."""

import numbers
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import flint
import mpmath

from lemmacheck.claims.context import exact
from lemmacheck.errors import InputError
from lemmacheck.evaluate.point import value_at
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Expr

MAX_DIGITS = 40


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Set the working precision of Arb and of mpmath's intervals, both of which are global."""
    before = flint.ctx.prec, mpmath.iv.prec
    flint.ctx.prec = mpmath.iv.prec = bits
    try:
        yield
    finally:
        flint.ctx.prec, mpmath.iv.prec = before


def quantity(name: str, value: Any) -> Any:
    """A `Fraction`, a ball or a tree. Floats and truth values are refused: the first are inexact, and the
    second are verdicts."""
    if isinstance(value, flint.fmpz):
        return Fraction(int(value))
    if isinstance(value, flint.fmpq):
        return Fraction(int(value.p), int(value.q))
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, mpmath.iv.mpf):
        low, high = map(_endpoint, value._mpi_)
        value = low.union(high)
    if isinstance(value, flint.arb):
        return value
    if isinstance(value, str):
        return exact(value)
    raise InputError(
        f"the quantity {name} is a {type(value).__name__}, which is not an exact number or a ball"
    )


def _endpoint(raw: tuple[int, int, int, int]) -> Any:
    sign, mantissa, exponent, _ = raw
    if not mantissa and exponent:  # mpmath's infinities and nan
        return flint.arb("nan")
    return flint.arb((-int(mantissa) if sign else int(mantissa), int(exponent)))


def describe(value: Any, digits: int = 12) -> str:
    """Exact where that is short, and otherwise marked as rounded."""
    if isinstance(value, Expr):
        computed = value_at(value, {})
        if not isinstance(computed, Fraction):
            return to_text(value)
        value = computed
    if isinstance(value, flint.arb) and value.is_exact() and value.is_integer() and abs(value) < 10**digits:
        return str(value.unique_fmpz())
    if isinstance(value, Fraction):
        if max(abs(value.numerator), value.denominator) < 10**MAX_DIGITS:
            return str(value)
        value = flint.arb(flint.fmpq(value.numerator, value.denominator))
    return f"≈{value.str(digits, radius=False)}"
