"""A real formula in x, continued to complex balls, for the error bounds of Gaussian quadrature.

Abs, max, floor and a piecewise formula continue as the branch that the real part selects. So the continuation
is holomorphic on a ball that meets no change of branch, no branch cut and no pole; with `analytic`, any other
ball gives a non-finite result. Without it the ball must be real, and the result holds the formula's values at
the points of the ball where it is defined.
"""

import heapq
import operator
from collections.abc import Callable
from functools import reduce

from flint import acb, arb, fmpq

from lemmacheck.errors import InputError
from lemmacheck.formula import tree
from lemmacheck.formula.tree import Binary, Call, Expr, Num, Prop

_UNKNOWN = acb("nan", "nan")
_MAX_TERMS = 1000
_MAX_HALVINGS = 4000
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_MEROMORPHIC = {"exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf", "erfc", "gamma"}
_BRANCHED = {"abs": "real_abs", "sign": "real_sgn", "floor": "real_floor", "ceil": "real_ceil"}
_POLYNOMIALS = {
    "legendre": "legendre_p",
    "hermite": "hermite_h",
    "chebyshevt": "chebyshev_t",
    "gegenbauer": "gegenbauer_c",
}
#: For each function with a branch cut, a region that avoids the cut and meets the real line in its domain.
_REGIONS: dict[str, Callable[[acb], bool]] = {
    **dict.fromkeys(["sqrt", "log"], lambda z: z.real > 0),
    **dict.fromkeys(["asin", "acos", "atanh"], lambda z: abs(z.real) < 1),
    **dict.fromkeys(["atan", "asinh"], lambda z: abs(z.imag) < 1 or not z.real.contains(0)),
    "acosh": lambda z: z.real > 1,
}


def on_real_ball(formula: Expr, x: arb) -> arb:
    value = _Walk(analytic=False).value(formula, {"x": acb(x)})
    return value.real if value.is_finite() else arb("nan")


def on_complex_ball(formula: Expr, z: acb) -> acb:
    return _Walk(analytic=True).value(formula, {"x": z})


def size(formula: Expr) -> int:
    """About how many nodes one evaluation visits."""
    walk = _Walk(analytic=False)
    walk.value(formula, {"x": acb(arb(0, 1))})
    return sum(1 for _ in tree.walk(formula)) * max(walk.terms, 1)


def largest_size(formula: Expr) -> arb | None:
    """An upper bound on |formula| over [-1, 1], by halving the piece with the largest bound; None if none."""

    def piece(centre: arb, half: arb) -> tuple[float, float, arb, arb, arb]:
        bound = on_real_ball(formula, centre + arb(0, half)).abs_upper()
        key = float(bound) if bound.is_finite() else float("inf")
        return -key, float(half), centre, half, bound

    pieces, reached = [piece(arb(0), arb(1))], 0.0
    for _ in range(_MAX_HALVINGS * 50 // max(size(formula), 50)):
        key, _, centre, half, _ = pieces[0]
        if -key <= reached * (1 + 1e-7) or half < 2.0**-100:
            break
        heapq.heappop(pieces)
        for side in (-half / 2, half / 2):
            heapq.heappush(pieces, piece(centre + side, half / 2))
        if (middle := on_real_ball(formula, centre + half / 3)).is_finite():
            reached = max(reached, abs(float(middle)))
    bounds = [bound for *_, bound in pieces]
    return max(bounds) if all(bound.is_finite() for bound in bounds) else None


class _Walk:
    def __init__(self, analytic: bool) -> None:
        self.analytic = analytic
        self.terms = 0

    def value(self, node: Expr, env: dict[str, acb]) -> acb:
        match node:
            case tree.Var(name):
                return env[name]
            case Num(value):
                return acb(fmpq(value.numerator, value.denominator))
            case Binary("^", base, exponent):
                return self._power(self.value(base, env), self.value(exponent, env))
            case Binary(op, left, right):
                return _ARITHMETIC[op](self.value(left, env), self.value(right, env))
            case Call(name, args):
                values = [self.value(arg, env) for arg in args]
                return self._call(name, *values) if all(v.is_finite() for v in values) else _UNKNOWN
            case tree.Neg(arg):
                return -self.value(arg, env)
            case tree.Const("pi" | "e" as name):
                return acb.pi() if name == "pi" else acb(1).exp()
            case tree.Cases(condition, then, otherwise):
                if (met := self._truth(condition, env)) is not None:
                    return self.value(then if met else otherwise, env)
                return _UNKNOWN if self.analytic else self.value(then, env).union(self.value(otherwise, env))
            case tree.Big("sum" | "product" as op, body, index, lower, upper):
                first, last = self._whole(self.value(lower, env)), self._whole(self.value(upper, env))
                self.terms += max(last - first + 1, 1)
                if self.terms > _MAX_TERMS:
                    raise InputError(f"the sums and products in f may have at most {_MAX_TERMS:,} terms")
                terms = (self.value(body, {**env, index: acb(i)}) for i in range(first, last + 1))
                return sum(terms, acb(0)) if op == "sum" else reduce(operator.mul, terms, acb(1))
        raise InputError("f may not hold an integral, a derivative or an infinite sum")

    def _call(self, name: str, z: acb, *rest: acb) -> acb:
        if name in _MEROMORPHIC:
            return getattr(z, name)()
        if name in _BRANCHED:
            return getattr(z, _BRANCHED[name])(self.analytic)
        if name in _REGIONS:
            if _REGIONS[name](z):
                return getattr(z, name)()
            value = _UNKNOWN if self.analytic else getattr(z, name)()
            return acb(value.real) if value.is_finite() and value.imag.contains(0) else _UNKNOWN
        if name in ("max", "min"):
            return reduce(lambda a, b: getattr(a, f"real_{name}")(b, self.analytic), rest, z)
        if name in _POLYNOMIALS and 0 <= (degree := self._whole(z)) <= _MAX_TERMS:
            return getattr(rest[-1], _POLYNOMIALS[name])(degree, *rest[:-1])
        if name == "mod":
            return z - rest[0] * self._call("floor", z / rest[0])
        if name == "factorial":
            return (z + 1).gamma()
        raise InputError(f"f may not use {name}" + (" of that degree" if name in _POLYNOMIALS else ""))

    def _power(self, base: acb, exponent: acb) -> acb:
        if not (base.is_finite() and exponent.is_finite()):
            return _UNKNOWN
        if exponent.is_exact() and exponent.imag.is_zero() and exponent.real.is_integer():
            return base**exponent
        if base.real > 0:
            return base**exponent
        if self.analytic or base.real < 0 or not exponent.real > 0:
            return _UNKNOWN
        return acb(arb(0).union(base.abs_upper() ** exponent.real))

    def _truth(self, condition: Prop, env: dict[str, acb]) -> bool | None:
        match condition:
            case tree.Compare(op, left, right):
                gap = self.value(left, env) - self.value(right, env)
                if gap.is_finite() and (gap.is_zero() or not gap.real.contains(0)):
                    return ("=" in op and op != "!=") if gap.is_zero() else _holds(op, gap.real > 0)
                return None
            case tree.Not(arg):
                return None if (inner := self._truth(arg, env)) is None else not inner
            case tree.And(parts) | tree.Or(parts):
                decisive, truths = isinstance(condition, tree.Or), [self._truth(part, env) for part in parts]
                return decisive if decisive in truths else None if None in truths else not decisive
        raise InputError("the conditions in f must be comparisons")

    @staticmethod
    def _whole(z: acb) -> int:
        if not (z.is_exact() and z.real.is_integer() and abs(z) < 10**9):
            raise InputError(
                "the limits of a sum in f, and the degree of a polynomial, must be fixed integers"
            )
        return int(z.real.unique_fmpz())


def _holds(op: str, positive: bool) -> bool:
    return op == "!=" or op[0] == (">" if positive else "<")
