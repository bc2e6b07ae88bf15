"""The built-in functions at exact values and on balls, each with its real domain."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from flint import arb, ctx, fmpq, fmpz

from lemmacheck.evaluate import symbolic
from lemmacheck.evaluate.scalars import (
    ANYTHING,
    HALF,
    ONE,
    ZERO,
    Scalar,
    ball,
    compare,
    exact_bits,
    hull,
    integer,
    inverse,
    plain,
    power,
    rational,
    sign,
    up_to,
)
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled
from lemmacheck.evaluate.symbolic import PI, Symbolic
from lemmacheck.formula.builtins import BUILTINS, builtins_that

#: The domain of each function that is defined on an interval only, as relations `argument op bound`.
DOMAINS = {name: record.domain for name, record in BUILTINS.items() if record.domain}
_MONOTONE = builtins_that(lambda f: f.direction and (f.smooth or f.domain == ((">", 0),)))
_BOUNDS = {"1": 1, "2": 2, "pi/2": 2, "pi": 4}  # rounded up
_MAX_EXACT_FACTORS = 20_000


def apply(name: str, x: Scalar, exact: bool = False) -> Scalar:
    """A function of one argument. With `exact`, a result is kept as a `Symbolic` where it can be."""
    for op, bound in DOMAINS.get(name, ()):
        inside = compare(op, x - bound)
        if inside is None:
            raise Unsettled(f"the argument of {name} is too close to {bound}")
        if not inside:
            raise Undefined(f"{name} needs an argument {op} {bound}")
    if type(x) is arb and not x.is_finite() and name not in ("tan", "gamma", "factorial"):
        return arb(0, _BOUNDS[BUILTINS[name].bound]) if BUILTINS[name].bound else ANYTHING
    if name in _SPECIAL:
        return _SPECIAL[name](x, exact)
    if exact and type(x) is not arb:
        result = _exactly(name, x)
        if result is not None:
            return result
    x = ball(x)
    if name in _MONOTONE and 100 * x.rad() > 1:
        return hull(getattr(x.lower(), name)(), getattr(x.upper(), name)())
    return getattr(x, name)()


def _exactly(name: str, x: symbolic.Exact) -> Scalar | None:
    if name in ("exp", "log"):
        return getattr(symbolic, name)(x)
    if name in ("sin", "cos"):
        turn = symbolic.over_pi(x)
        return None if turn is None else symbolic.sin_pi(turn + (HALF if name == "cos" else 0))
    if name in ("sinh", "cosh"):
        up, down = symbolic.exp(x), symbolic.exp(-x)
        return None if up is None or down is None else (up + down if name == "cosh" else up - down) * HALF
    if name in ("asin", "acos", "atan"):
        forward = name[1:]
        turn = (getattr(ball(x), name)() * 12 / arb.pi() + HALF).floor().unique_fmpz()
        if turn is not None and (name != "atan" or abs(turn) < 6):
            angle = PI * fmpq(turn, 12)
            return angle if rational(apply(forward, angle, True) - x) == 0 else None
    if name == "zeta" and type(x) is fmpq and x.q == 1 and x.p % 2 == 0 and x <= 100:
        n = int(x.p)
        return power(2 * PI, x) * (abs(fmpq.bernoulli(n)) / (2 * fmpz.fac_ui(n)))
    return None


def _abs(x: Scalar, _: bool) -> Scalar:
    if type(x) is arb:
        return abs(x) if x > 0 or x < 0 else up_to(x)
    return -x if plain(x) < 0 else x if plain(x) >= 0 else up_to(ball(x))


def _sign(x: Scalar, _: bool) -> Scalar:
    try:
        return fmpq(sign(x))
    except Unsettled:
        return arb(0, 1)


def _floor(x: Scalar, _: bool) -> Scalar:
    if type(x) is fmpq:
        return fmpq(x.floor())
    result = ball(x).floor()
    known = rational(result)
    return result if known is None else known


def _tan(x: Scalar, exact: bool) -> Scalar:
    cosine = apply("cos", x, exact)
    if sign(cosine) == 0:
        raise Undefined("tan has a pole at each odd multiple of pi/2")
    return apply("sin", x, exact) * inverse(cosine)


def _gamma(x: Scalar, exact: bool) -> Scalar:
    if not plain(x) > 0 and integer(x) is not None:
        raise Undefined("gamma has poles at 0, -1, -2, ...")
    if type(x) is fmpq and 0 < x <= _MAX_EXACT_FACTORS and x * x.height_bits() <= exact_bits():
        n = int(x.floor())
        if x.q == 1:
            return fmpq(fmpz.fac_ui(n - 1))
        if x.q == 2 and exact:
            return power(PI, HALF, True) * fmpq(fmpz.fac_ui(2 * n), 4**n * fmpz.fac_ui(n))
    return ball(x).gamma()


_SPECIAL: dict[str, Callable[[Scalar, bool], Scalar]] = {
    "sqrt": lambda x, exact: power(x, HALF, exact),
    "abs": _abs,
    "sign": _sign,
    "floor": _floor,
    "ceil": lambda x, exact: -_floor(-x, exact),
    "tan": _tan,
    "gamma": _gamma,
    "factorial": lambda x, exact: _gamma(x + 1, exact),
}


def larger(a: Scalar, b: Scalar) -> Scalar:
    order = compare(">=", a - b)
    if order is not None:
        return a if order else b
    a, b = ball(a), ball(b)
    result = a.max(b)
    return result.nonnegative_part() if (a >= 0 or b >= 0) and result.is_finite() else result


def falling_binomial(n: Any, k: int) -> Any:
    """n(n-1)...(n-k+1)/k!, for an `n` of any type that has arithmetic."""
    return reduce(lambda product, i: product * (n - i) * fmpq(1, i + 1), range(k), ONE)


def binomial(n: Scalar, k: Scalar, exact: bool) -> Scalar:
    """A polynomial in n for an integer k. Both definitions are the gamma quotient where that is finite."""
    top = rational(n)
    try:
        whole = integer(k)
    except Unsettled:
        if not all(plain(x) > -1 for x in (n, k, n - k)):
            raise
        whole = None
    if whole is None:
        if not all(sign(x + 1) > 0 for x in (n, k, n - k)):
            raise Undefined("binomial(n, k) needs k to be an integer, or n, k and n - k to exceed -1")
    elif whole < 0:
        return ZERO
    elif top is not None and top.q == 1:
        if top < 0:
            return binomial(k - top - 1, k, exact) * (-1 if whole % 2 else 1)
        short = min(whole, top.p - whole)
        if short < 0:
            return ZERO
        if top <= exact_bits():
            return fmpq(fmpz.bin_uiui(int(top.p), int(short)))
        if short * top.height_bits() <= exact_bits():
            return fmpq((top.p - short + 1).rising(int(short)) // fmpz.fac_ui(int(short)))
    elif whole <= (30 if type(n) is Symbolic else ctx.prec):
        return falling_binomial(n, int(whole))
    else:
        return ball(n - k + 1).rising(arb(whole)) / arb(whole + 1).gamma()
    return _gamma(n + 1, exact) * inverse(_gamma(k + 1, exact) * _gamma(n - k + 1, exact))


def degree(value: Scalar, limit: int) -> int:
    n = integer(value)
    if n is None or n < 0:
        raise Undefined("the degree of an orthogonal polynomial is an integer >= 0")
    if n > limit:
        raise TooCostly("the degree of a polynomial is too large")
    return int(n)


def polynomial(name: str, n: int, rest: Sequence[Any], tidy: Callable[[Any], Any]) -> Any:
    """An orthogonal polynomial by its three-term recurrence, in any type that has arithmetic."""
    x, a = rest[-1], rest[0] if name == "gegenbauer" else HALF
    before, current = ZERO, ONE
    for k in range(n):
        if name == "hermite":
            following = x * current * 2 - before * (2 * k)
        elif name == "chebyshevt":
            following = x * current * (2 if k else 1) - before
        else:
            following = (x * current * (a + k) * 2 - before * (a * 2 + (k - 1))) * fmpq(1, k + 1)
        before, current = current, tidy(following)
    return current
