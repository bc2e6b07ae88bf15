"""Exact radii: floor(k^2) from a number or from text such as `sqrt(2)`, `2.5`, `18/0.25` or `3*pi`.

A lattice point has an integer squared norm, so the ball of radius k is the ball of squared radius floor(k^2).
That floor jumps at the very radii that people use, and a float next to sqrt(2) falls on either side. So
numbers of the form sqrt(rational) * pi^j are kept exactly, and all others are enclosed in a ball that is
narrowed until it holds no integer.
"""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq

from lemmacheck.errors import InputError
from lemmacheck.formula.tree import Binary, Call, Const, Expr, Neg, Num, Var

Exact = int | Fraction | str

MAX_BITS = 4000
_PRECISIONS = (128, 1024, 4 * MAX_BITS)
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}


class _Surd(NamedTuple):
    """The number x with x|x| = square * pi^pi_power."""

    square: Fraction
    pi_power: Fraction = Fraction(0)


def floor_of_square(radius: Exact) -> int:
    """floor(k^2), for a radius k >= 0.

    >>> [floor_of_square(k) for k in ("sqrt(2)", "2.5", "18/0.25", "3*pi")]
    [2, 6, 5184, 88]
    """
    return _floor(radius, 2, "radius")


def exact_floor(radius_squared: Exact) -> int:
    """The floor of a squared radius."""
    return _floor(radius_squared, 1, "squared radius")


def _floor(number: Exact, power: int, name: str) -> int:
    if isinstance(number, str):
        result = _floor_of_text(number, power, name)
    elif isinstance(number, numbers.Rational) and not isinstance(number, bool):
        value = Fraction(int(number.numerator), int(number.denominator))
        result = math.floor(value**power) if value >= 0 else -1
    else:
        raise InputError(
            f"the {name} must be exact (an int, a Fraction, or text such as 'sqrt(2)' or '2.5'), not the "
            f"{type(number).__name__} {number!r}: rounding would decide whether the boundary is counted"
        )
    if result < 0:
        raise InputError(f"the {name} must not be negative")
    if result.bit_length() > MAX_BITS:
        raise InputError(f"the squared radius is larger than the limit of 2^{MAX_BITS}")
    return result


def _floor_of_text(text: str, power: int, name: str) -> int:
    """floor(value^power), or -1 for a negative value."""
    from lemmacheck.formula.read import parse_expr

    tree = parse_expr(text)
    for precision in _PRECISIONS:
        with ctx.workprec(precision):
            value = _value(tree)
            if isinstance(value, _Surd) and not (value.pi_power and value.square):
                whole = math.floor(value.square)
                return whole if power == 2 or whole < 0 else math.isqrt(whole)
            ball = _ball(value)
            if ball < 0:
                return -1
            if ball > 2**MAX_BITS:
                return 2**MAX_BITS
            if (
                ball >= 0
                and ball < 2**MAX_BITS
                and (floor := (ball**power).floor().unique_fmpz()) is not None
            ):
                return int(floor)
    if not ball.is_finite():
        raise InputError(f"the {name} {text!r} is undefined, or too large")
    raise InputError(
        f"cannot tell on which side of a lattice shell the {name} {text!r} lies; give the squared radius "
        "as a rational number"
    )


def _value(tree: Expr) -> _Surd | arb:
    match tree:
        case Num(value):
            return _Surd(value * value)
        case Const("pi"):
            return _Surd(Fraction(1), Fraction(2))
        case Const("e"):
            return arb.const_e()
        case Neg(arg):
            return _combine("*", _Surd(Fraction(-1)), _value(arg))
        case Binary(op, left, right):
            return _combine(op, _value(left), _value(right))
        case Call("sqrt", (arg,)):
            return _combine("^", _value(arg), _Surd(Fraction(1, 4)))
        case Call("exp" | "log" | "floor" | "ceil" as function, (arg,)):
            inner = _value(arg)
            if function in ("floor", "ceil") and (rational := _rational(inner)) is not None:
                whole = getattr(math, function)(rational)
                return _Surd(Fraction(whole * abs(whole)))
            return getattr(_ball(inner), function)()
        case Var(variable):
            raise InputError(f"a radius is a number, but this one holds the variable {variable}")
    raise InputError("a radius may use numbers, pi, e, + - * / ^, sqrt, exp, log, floor and ceil")


def _combine(op: str, left: _Surd | arb, right: _Surd | arb) -> _Surd | arb:
    if isinstance(left, _Surd) and isinstance(right, _Surd):
        exact = _power(left, right) if op == "^" else _arithmetic(op, left, right)
        if exact is not None:
            return exact
    return _OPERATORS[op](_ball(left), _ball(right))


def _arithmetic(op: str, left: _Surd, right: _Surd) -> _Surd | None:
    if op == "*":
        return _Surd(left.square * right.square, left.pi_power + right.pi_power)
    if not right.square:
        return None if op == "/" else left
    quotient = _Surd(left.square / right.square, left.pi_power - right.pi_power)
    if op == "/":
        return quotient
    if (ratio := _rational(quotient)) is None:
        return None
    factor = _OPERATORS[op](ratio, 1)
    return _Surd(factor * abs(factor) * right.square, right.pi_power)


def _power(base: _Surd, power: _Surd) -> _Surd | None:
    exponent, square = _rational(power), base.square
    if exponent is None or (exponent < 0 and not square):
        return None
    size = max(square.numerator.bit_length(), square.denominator.bit_length())
    if size * abs(exponent) > 8 * MAX_BITS or exponent.denominator > 2:
        return None
    root = square if exponent.denominator == 1 else _rational(_Surd(square))
    if root is None or (root < 0 and exponent.denominator == 2):
        return None
    return _Surd(root**exponent.numerator, base.pi_power * exponent)


def _rational(value: _Surd | arb) -> Fraction | None:
    if not isinstance(value, _Surd) or (value.pi_power and value.square):
        return None
    size = abs(value.square)
    root = Fraction(math.isqrt(size.numerator), math.isqrt(size.denominator))
    if root * root != size:
        return None
    return root if value.square >= 0 else -root


def _ball(value: _Surd | arb) -> arb:
    if not isinstance(value, _Surd):
        return value
    square, pi_power = (arb(fmpq(part.numerator, part.denominator)) for part in value)
    return square.sgn() * (abs(square) * arb.pi() ** pi_power).sqrt()
