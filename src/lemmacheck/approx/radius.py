"""Exact radii: floor(k^2) from a number or from text such as `sqrt(2)`, `2.5`, `18/0.25` or `3*pi`.

A lattice point has an integer squared norm, so the ball of radius k is the ball of squared radius floor(k^2).
That floor jumps at the very radii that people use, and a float next to sqrt(2) falls on either side. So the
square is evaluated exactly where that can be done, and else in a ball that is narrowed until it holds no
integer.
"""

from __future__ import annotations

import math
import numbers
from fractions import Fraction

from lemmacheck.errors import InputError
from lemmacheck.formula.tree import Binary, Call, Expr, free_variables, is_scalar, number

Exact = int | Fraction | str

MAX_BITS = 4000
_LADDER = [(bits, True) for bits in (128, 1024, 4 * MAX_BITS)]


def floor_of_square(radius: Exact) -> int:
    """floor(k^2), for a radius k >= 0.

    >>> [floor_of_square(k) for k in ("sqrt(2)", "2.5", "18/0.25", "3*pi")]
    [2, 6, 5184, 88]
    """
    return _floor(radius, 2, "radius")


def exact_floor(radius_squared: Exact) -> int:
    """The floor of a squared radius."""
    return _floor(radius_squared, 1, "squared radius")


def _floor(given: Exact, power: int, name: str) -> int:
    if isinstance(given, str):
        result = _floor_of_text(given, power, name)
    elif isinstance(given, numbers.Rational) and not isinstance(given, bool):
        value = Fraction(int(given.numerator), int(given.denominator))
        result = math.floor(value**power) if value >= 0 else -1
    else:
        raise InputError(
            f"the {name} must be exact (an int, a Fraction, or text such as 'sqrt(2)' or '2.5'), not the "
            f"{type(given).__name__} {given!r}: rounding would decide whether the boundary is counted"
        )
    if result < 0:
        raise InputError(f"the {name} must not be negative")
    if result.bit_length() > MAX_BITS:
        raise InputError(f"the squared radius is larger than the limit of 2^{MAX_BITS}")
    return result


def _floor_of_text(text: str, power: int, name: str) -> int:
    """floor(value^power), or -1 for a negative value."""
    from lemmacheck.evaluate import point, scalars  # slow to import, and a number needs neither
    from lemmacheck.formula.read import parse_expr

    tree = parse_expr(text)
    if variables := free_variables(tree):
        raise InputError(f"a radius is a number, but this one holds the variable {variables[0]}")
    if not is_scalar(tree):
        raise InputError(f"the {name} {text!r} is not a number")
    finite = False

    def floor(evaluator: point.Evaluator) -> int | None:
        nonlocal finite
        value = evaluator.value(tree, {})
        finite = scalars.ball(value).is_finite()
        if scalars.sign(value) < 0:
            return -1
        if scalars.ball(value) > 2**MAX_BITS:
            return 2**MAX_BITS
        whole = scalars.rational(
            evaluator.value(Call("floor", (_squared(tree) if power == 2 else tree,)), {})
        )
        return None if whole is None else int(whole.p)

    try:
        result = point.settle(floor, ladder=_LADDER)
    except point.Undefined:
        result, finite = None, False
    if result is not None:
        return result
    if not finite:
        raise InputError(f"the {name} {text!r} is undefined, or too large")
    raise InputError(
        f"cannot tell on which side of a lattice shell the {name} {text!r} lies; give the squared radius "
        "as a rational number"
    )


def _squared(tree: Expr) -> Expr:
    """The square of a product, with no root taken of a number that may be too large to factor."""
    match tree:
        case Call("sqrt", (arg,)):
            return arg
        case Binary("*" | "/" as op, left, right):
            return Binary(op, _squared(left), _squared(right))
        case Binary("^", base, exponent) if not isinstance(base, Call):
            return Binary("^", base, Binary("*", number(2), exponent))
    return Binary("^", tree, number(2))
