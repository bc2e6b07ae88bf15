"""Values of terms at sample points. They steer the search for a proof, and no proof rests on them.

Values are balls, so that cancellation is never mistaken for a sign. What is unknown or undefined is NaN.
"""

import math
import operator
from collections.abc import Callable, Mapping
from functools import reduce

from flint import arb

from lemmacheck.arithmetic.intervals import NIL, UNIT, rational
from lemmacheck.formula.builtins import builtins_that
from lemmacheck.kernel.terms.core import Term

NAN = arb("nan")
_MOST_TERMS = 80


def _power(base: arb, exponent: arb) -> arb:
    if not abs(exponent) < 2**40:
        return NAN
    return base**exponent if exponent != 2 else base * base


def _binomial(n: arb, k: arb) -> arb:
    if k.is_integer() and abs(k) < 10**5:
        return n.bin(int(k.unique_fmpz())) if k >= 0 else NIL
    return _gamma(n + 1) / (_gamma(k + 1) * _gamma(n - k + 1))


def _gamma(x: arb) -> arb:
    return x.gamma() if abs(x) < 2**40 else NAN


def _polynomial(method: str) -> Callable[..., arb]:
    return lambda n, *rest: getattr(rest[-1], method)(n, *rest[:-1]) if n < 60 else NAN


_RULES: dict[str, Callable[..., arb]] = {
    **{name: getattr(arb, name) for name in builtins_that(lambda f: f.slope)},
    "add": lambda *parts: reduce(operator.add, parts),
    "mul": lambda *parts: reduce(operator.mul, parts),
    "pow": _power,
    "pi": arb.pi,
    "exp": lambda x: x.exp() if abs(x) < 2**40 else NAN,
    "abs": abs,
    "sign": arb.sgn,
    "gamma": _gamma,
    "binomial": _binomial,
    "hermite": _polynomial("hermite_h"),
    "legendre": _polynomial("legendre_p"),
    "chebyshevt": _polynomial("chebyshev_t"),
    "gegenbauer": _polynomial("gegenbauer_c"),
    **{name: getattr(arb, name) for name in ("zeta", "floor", "ceil", "max", "min")},
}


class Values:
    """The values of terms at one point, each computed once. `work` counts the operations done."""

    def __init__(self, point: Mapping[Term, arb]) -> None:
        self.point = dict(point)
        self._done = {sym.key: value for sym, value in point.items()}
        self.work = 0

    def of(self, term: Term) -> arb:
        value = self._done.get(term.key)
        if value is None:
            self.work += 1
            rule = _RULES.get(term.op)
            value = rule(*[self.of(arg) for arg in term.args]) if rule else self._other(term)
            self._done[term.key] = value
        return value

    def free(self, sym: Term) -> arb:
        """The value of a symbol that the point leaves out."""
        return NAN

    def _other(self, term: Term) -> arb:
        if term.op == "num":
            return rational(term.value)
        if term.op == "sym":
            return self.free(term)
        if term.op == "cases":
            taken = self.truth(term.args[0])
            return NAN if taken is None else self.of(term.args[1 if taken else 2])
        return self._finite(term) if term.op in ("sum", "product") else NAN

    def _finite(self, term: Term) -> arb:
        var, body, lower, upper = term.args
        first, last = self.of(lower), self.of(upper)
        if not (first.is_integer() and last.is_integer() and last - first < _MOST_TERMS):
            return NAN
        point = {sym: self.of(sym) for sym in term.free}
        total = NIL if term.op == "sum" else UNIT
        for step in range(int((last - first).max(-UNIT).unique_fmpz() or 0) + 1):
            inner = Values({**point, var: first + step})
            total = total + inner.of(body) if term.op == "sum" else total * inner.of(body)
            self.work += inner.work + 2
            if self.work > 20_000:
                return NAN
        return total

    def truth(self, formula: Term) -> bool | None:
        """None if the balls do not settle it."""
        op = formula.op
        if op in ("and", "or"):
            answers = [self.truth(part) for part in formula.args]
            deciding = op == "or"
            return deciding if deciding in answers else None if None in answers else not deciding
        if len(formula.args) != 1:
            return None
        x = self.of(formula.args[0])
        if not x.is_finite():
            return None
        if op in ("int", "notint"):
            yes, no = x.is_integer(), not x.contains_integer()
        elif op in ("=", "!="):
            yes, no = x.is_zero(), x != 0
        else:
            yes, no = (x > 0, x <= 0) if op == ">" else (x >= 0, x < 0)
        return None if not (yes or no) else bool(yes) != (op in ("notint", "!="))


def approximate(term: Term, point: Mapping[Term, float]) -> float:
    value = Values({sym: arb(x) for sym, x in point.items()}).of(term)
    return float(value.mid()) if value.is_finite() else math.nan
