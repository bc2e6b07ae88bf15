"""Interval arithmetic, with exact or infinite ends that Arb rounds outwards.

An operation's result contains its value at all arguments in the intervals at which it is defined. Monotone
functions are evaluated at the ends, so wide and unbounded intervals lose nothing to them.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from flint import arb, fmpq

INF, NIL, UNIT = arb("inf"), arb(0), arb(1)


class Interval(NamedTuple):
    lo: arb
    hi: arb

    @property
    def finite(self) -> bool:
        return bool(self.lo.is_finite() and self.hi.is_finite())

    def ball(self) -> arb:
        return self.lo.union(self.hi)

    def meet(self, other: "Interval") -> "Interval":
        return Interval(max(self.lo, other.lo), min(self.hi, other.hi))


LINE, NONNEGATIVE, WAVE = Interval(-INF, INF), Interval(NIL, INF), Interval(-UNIT, UNIT)


def rational(value: Fraction) -> arb:
    return arb(value.numerator) if value.denominator == 1 else arb(fmpq(value.numerator, value.denominator))


def _down(x: arb) -> arb:
    if x.is_finite():
        return x.lower()
    return x if x.is_exact() and not x.is_nan() else -INF


def _up(x: arb) -> arb:
    if x.is_finite():
        return x.upper()
    return x if x.is_exact() and not x.is_nan() else INF


def around(x: arb) -> Interval:
    return Interval(x.lower(), x.upper()) if x.is_finite() else LINE


def plus(a: Interval, b: Interval) -> Interval:
    return Interval(_down(a.lo + b.lo), _up(a.hi + b.hi))


def minus(a: Interval) -> Interval:
    return Interval(_down(-a.hi), _up(-a.lo))


def _product(x: arb, y: arb) -> arb:
    if x.is_finite() and y.is_finite():
        return x * y
    if x.is_zero() or y.is_zero():
        return NIL
    return INF if (x > 0) == (y > 0) else -INF


def times(a: Interval, b: Interval) -> Interval:
    if a.lo >= 0 and b.lo >= 0:
        return Interval(_down(_product(a.lo, b.lo)), _up(_product(a.hi, b.hi)))
    corners = [_product(x, y) for x in a for y in b]
    return Interval(min(map(_down, corners)), max(map(_up, corners)))


def _increasing(function: Callable[[arb], arb], a: Interval, span: Interval) -> Interval:
    """An increasing function, whose values lie in `span`."""
    lo, hi = (around(function(end)) if end.is_finite() else LINE for end in a)
    return Interval(lo.lo, hi.hi).meet(span)


def _abs(a: Interval) -> Interval:
    if a.lo >= 0:
        return a
    return minus(a) if a.hi <= 0 else Interval(NIL, max(minus(a).hi, a.hi))


def reciprocal(a: Interval) -> Interval:
    if a.lo >= 0:
        return Interval(
            _down(1 / a.hi) if a.hi > 0 and a.hi < INF else NIL, _up(1 / a.lo) if a.lo > 0 else INF
        )
    return minus(reciprocal(minus(a))) if a.hi <= 0 else LINE


def _exp(a: Interval) -> Interval:
    """Ends far from 0 are moved outwards, so that no tower of exponentials is ever computed."""
    far = arb(2**40)
    lo, hi = min(a.lo, far), max(a.hi, -far)
    return _increasing(arb.exp, Interval(lo if lo >= -far else -INF, hi if hi <= far else INF), NONNEGATIVE)


def _log(a: Interval) -> Interval:
    return _increasing(arb.log, a, LINE)


def rational_power(a: Interval, exponent: Fraction) -> Interval:
    if exponent < 0:
        return reciprocal(rational_power(a, -exponent))
    top, bottom = exponent.as_integer_ratio()
    if max(top, bottom) > 10**6:
        return _power(a, around(rational(exponent)))
    if bottom > 1:
        a = _increasing(lambda x: x.root(bottom) if x > 0 else NIL, a, NONNEGATIVE)
    if top % 2:
        return _increasing(lambda x: x**top, a, NONNEGATIVE if a.lo >= 0 else LINE)
    return _increasing(lambda x: x**top, _abs(a), NONNEGATIVE)


def _power(base: Interval, exponent: Interval) -> Interval:
    """|b^e| is exp(e log |b|), or at b = 0 a limit of such values: 0 if e > 0, and 1 if e = 0."""
    size = _exp(times(exponent, _log(_abs(base))))
    return size if base.lo >= 0 else Interval(minus(size).lo, size.hi)


def _wave(a: Interval, sine: bool) -> Interval:
    """Between the values at the ends, unless the interval may hold a peak or a trough."""
    if not a.finite or not a.hi - a.lo < 7 or not abs(a.lo) < 2**40:
        return WAVE
    ends = [around(end.sin() if sine else end.cos()) for end in a]
    lo, hi = min(end.lo for end in ends), max(end.hi for end in ends)
    first, last = (end / arb.pi() - (fmpq(1, 2) if sine else 0) for end in a)
    for k in range(int(first.lower().ceil().unique_fmpz()), int(last.upper().floor().unique_fmpz()) + 1):
        lo, hi = (-UNIT, hi) if k % 2 else (lo, UNIT)
    return Interval(lo, hi).meet(WAVE)


def _gamma(a: Interval) -> Interval:
    """On the positive numbers, gamma falls to a minimum above 7/8 between 1.46 and 1.47, and then rises."""
    if not a.lo >= 0:
        return around(a.ball().gamma()) if a.finite else LINE
    floor = Interval(arb(fmpq(7, 8)), INF)
    lo, hi = (around(end.gamma()) if end < 2**40 else LINE for end in a)
    if a.lo > fmpq(147, 100):
        return Interval(lo.lo, hi.hi).meet(floor)
    if a.hi < fmpq(146, 100):
        return Interval(hi.lo, lo.hi).meet(floor)
    return Interval(floor.lo, max(lo.hi, hi.hi)).meet(around(a.ball().gamma()) if a.finite else LINE)


def _right_angle() -> Interval:
    return Interval((-arb.pi() / 2).lower(), (arb.pi() / 2).upper())


def _sign(x: arb) -> arb:
    return arb(int(x > 0) - int(x < 0))


OPERATIONS: dict[str, Callable[..., Interval]] = {
    "add": lambda *parts: reduce(plus, parts),
    "mul": lambda *parts: reduce(times, parts),
    "pow": _power,
    "pi": lambda: around(arb.pi()),
    "exp": _exp,
    "log": _log,
    "abs": _abs,
    "sin": lambda a: _wave(a, True),
    "cos": lambda a: _wave(a, False),
    "gamma": _gamma,
    "zeta": lambda a: minus(_increasing(lambda s: -s.zeta(), a if a.lo > 1 else LINE, Interval(-INF, -UNIT))),
    "asin": lambda a: _increasing(arb.asin, a, _right_angle()),
    "atan": lambda a: _increasing(arb.atan, a, _right_angle()),
    "erf": lambda a: _increasing(arb.erf, a, WAVE),
    "floor": lambda a: _increasing(arb.floor, a, LINE),
    "ceil": lambda a: _increasing(arb.ceil, a, LINE),
    "sign": lambda a: Interval(_sign(a.lo), _sign(a.hi)),
    "max": lambda a, b: Interval(max(a.lo, b.lo), max(a.hi, b.hi)),
    "min": lambda a, b: Interval(min(a.lo, b.lo), min(a.hi, b.hi)),
}
