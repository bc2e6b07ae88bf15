"""Arithmetic on real numbers that are exact or enclosed in a ball.

A result encloses the true value for every choice of points in the operands' balls, and is returned only
if the operation is defined for all of them. A ball that is not finite stands for some real number of
which nothing is known. An exact value that would be too long gives way to a ball.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from lemmacheck.evaluate import symbolic
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.evaluate.symbolic import Symbolic

Scalar: TypeAlias = Any  # an fmpq, a Symbolic or an arb; python-flint has no usable types

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
ANYTHING = arb("nan")
_MAX_SERIES_LENGTH = 1000


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Set python-flint's global precision, and restore it."""
    saved = ctx.prec, ctx.cap
    ctx.prec, ctx.cap = bits, _MAX_SERIES_LENGTH
    try:
        yield
    finally:
        ctx.prec, ctx.cap = saved


def exact_bits() -> int:
    """How long an exact rational may grow at the present precision."""
    return 32 * ctx.prec


def from_fraction(value: Fraction | int) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def to_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def ball(value: Scalar) -> arb:
    if type(value) is arb:
        return value
    return value.ball() if type(value) is Symbolic else arb(value)


def plain(value: Scalar) -> fmpq | arb:
    """The value in a type that python-flint can compare."""
    return value.ball() if type(value) is Symbolic else value


def rational(value: Scalar) -> fmpq | None:
    """The value, if it is known to be a rational of moderate length."""
    if type(value) is fmpq:
        return value
    if type(value) is arb and value.is_exact() and value.is_finite():
        mantissa, exponent = value.man_exp()
        if abs(exponent) <= exact_bits():
            return fmpq(mantissa) * fmpq(2) ** exponent
    return None


def integer(value: Scalar) -> fmpz | None:
    """The value if it is an integer, and None if it is certainly not."""
    known = rational(value)
    if known is not None:
        return known.p if known.q == 1 else None
    enclosure = ball(value)
    if enclosure.is_finite() and not enclosure.contains_integer():
        return None
    raise Unsettled("a value is too close to an integer to tell")


def sign(value: Scalar) -> int:
    value = plain(value)
    if value > 0:
        return 1
    if value < 0:
        return -1
    if value == 0:  # of a ball, only if it is exact
        return 0
    raise Unsettled("a value is too close to 0 to tell its sign")


def compare(op: str, gap: Scalar) -> bool | None:
    """Whether `gap op 0` holds. A ball's comparisons are all false on overlap, so both ways are asked."""
    gap = plain(gap)
    if op in (">", ">="):
        gap = -gap
    if op in ("<", ">"):
        return True if gap < 0 else False if gap >= 0 else None
    if op in ("<=", ">="):
        return True if gap <= 0 else False if gap > 0 else None
    if gap == 0:
        return op == "="
    return op == "!=" if gap < 0 or gap > 0 else None


def up_to(bound: arb) -> arb:
    """The interval from 0 to the bound, with its lower end exactly 0."""
    return arb(0, bound.abs_upper()).nonnegative_part()


def hull(low: Scalar, high: Scalar) -> arb:
    """A ball that holds both, and stays non-negative if they are."""
    low, high = ball(low), ball(high)
    union = low.union(high)
    return union.nonnegative_part() if low >= 0 and high >= 0 else union


def inverse(value: Scalar) -> Scalar:
    if sign(value) == 0:
        raise Undefined("division by 0")
    if type(value) is Symbolic:
        exact = symbolic.power(value, -ONE)
        if exact is not None:
            return exact
    return 1 / plain(value)


def power(base: Scalar, exponent: Scalar, exact: bool = False) -> Scalar:
    """0^0 is 1, and a negative base needs an integer exponent. `exact` asks for a `Symbolic` root."""
    known = rational(exponent)
    if known is not None and known.q == 1:
        return _integer_power(base, known.p)
    if type(base) is arb and base >= 0 and not base > 0 and sign(exponent) > 0:
        return up_to(base.upper() ** ball(exponent))
    side = sign(base)
    if side == 0:
        return ZERO if sign(exponent) > 0 else inverse(ZERO)
    if side < 0:
        integer(exponent)
        raise Undefined("a negative number has only integer powers")
    if type(base) is fmpq and (base == 1 or (known is not None and known.q <= 64)):
        root = ONE if base == 1 else _rational_root(base, int(known.q))  # type: ignore[union-attr]
        if root is not None:
            return root if known is None else _integer_power(root, known.p)
    if exact and type(base) is not arb and type(exponent) is not arb:
        result = symbolic.power(base, exponent)
        if result is not None:
            return result
    return ball(base).sqrt() if known == HALF else ball(base) ** ball(exponent)


def _rational_root(value: fmpq, degree: int) -> fmpq | None:
    top = value.p.root(degree)
    if top**degree != value.p:
        return None
    bottom = value.q.root(degree)
    return fmpq(top, bottom) if bottom**degree == value.q else None


def _integer_power(base: Scalar, n: fmpz) -> Scalar:
    if n == 0:
        return ONE
    if n < 0 and sign(base) == 0:
        raise Undefined("0 has no negative powers")
    if type(base) is fmpq:
        size = base.height_bits()
        if size <= 1:
            return base if n % 2 else base * base
        if size * abs(n) <= exact_bits():
            return base**n
    elif type(base) is Symbolic:
        result = symbolic.power(base, fmpq(n))
        if result is not None:
            return result
    base = ball(base)
    if n.bit_length() > 4 * ctx.prec:
        return ANYTHING if n > 0 and not (base > 0 or base < 0) else _huge_power(base, n)
    if base > 0 or base < 0 or n < 0:
        if base.rel_accuracy_bits() < 8:  # wide: the ends give a far better enclosure than the middle
            return hull(base.lower() ** n, base.upper() ** n)
        return base**n
    size = base.abs_upper() ** n  # Arb's own power of a ball around 0 is not finite
    return up_to(size) if n % 2 == 0 or base >= 0 else arb(0, size.abs_upper())


def _huge_power(base: arb, n: fmpz) -> arb:
    size = (abs(base).log() * n).exp()
    return -size if base < 0 and n % 2 else size
