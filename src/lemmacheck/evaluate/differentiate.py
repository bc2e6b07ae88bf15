"""The rules of differentiation on the tree.

Wherever a formula and the result are both defined, and no piecewise condition is at its edge, the result is
the derivative. A kink is written with a quotient, as |u|' = u u'/|u|, so the result is undefined there.
"""

from collections.abc import Mapping
from functools import reduce

from lemmacheck.evaluate.signals import Unsettled
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.claim import Function
from lemmacheck.formula.meanings import tree_of
from lemmacheck.formula.tree import (
    Apply,
    Big,
    Binary,
    Call,
    Const,
    Derivative,
    Expr,
    Neg,
    Num,
    Var,
    free_variables,
    number,
    substitute,
)

_ZERO, _ONE, _TWO = number(0), number(1), number(2)


def plus(a: Expr, b: Expr) -> Expr:
    return b if a == _ZERO else a if b == _ZERO else Binary("+", a, b)


def times(a: Expr, b: Expr) -> Expr:
    return _ZERO if _ZERO in (a, b) else b if a == _ONE else a if b == _ONE else Binary("*", a, b)


def _slope(name: str, u: Expr) -> Expr:
    """f'(u), for the built-in f."""
    if name == "abs":
        return Binary("/", u, Call(name, (u,)))
    if not BUILTINS[name].slope:
        raise Unsettled(f"no rule differentiates {name}")
    return substitute(tree_of(BUILTINS[name].slope), {"u": u})


def _through_abs(name: str, a: Expr, b: Expr) -> Expr:
    distance = Call("abs", (Binary("-", a, b),))
    return Binary("/", Binary("+" if name == "max" else "-", Binary("+", a, b), distance), _TWO)


def differentiate(node: Expr, var: str, functions: Mapping[str, Function], leibniz: bool = False) -> Expr:
    """`leibniz` allows differentiation under an integral sign, which the caller must have justified."""

    def d(inner: Expr) -> Expr:
        return differentiate(inner, var, functions, leibniz)

    if var not in free_variables(node):
        return _ZERO
    match node:
        case Var():
            return _ONE
        case Neg(u):
            return Neg(d(u))
        case Binary("+" | "-" as op, u, v):
            return Binary(op, d(u), d(v))
        case Binary("*", u, v):
            return plus(times(d(u), v), times(u, d(v)))
        case Binary("/", u, v):
            return Binary("/", Binary("-", d(u), times(node, d(v))), v)
        case Binary("^", u, Num(n)) if n.denominator == 1:
            return times(times(number(n), Binary("^", u, number(n - 1))), d(u))
        case Binary("^", u, v) if var not in free_variables(v):
            return times(times(v, Binary("/", node, u)), d(u))
        case Binary("^", u, v):
            return times(node, d(times(v, Call("log", (u,)))))
        case Apply(name, order, u):
            return times(Apply(name, order + 1, u), d(u))
        case Call(name, args) if name in functions:
            function = functions[name]
            if function.body is not None:
                return d(substitute(function.body, dict(zip(function.params, args, strict=True))))
        case Call("max" | "min" as name, args):
            return d(reduce(lambda a, b: _through_abs(name, a, b), args))
        case Call(name, (u,)) if name in BUILTINS:
            return times(_slope(name, u), d(u))
        case Derivative(body, inner, order, at):
            for _ in range(order):
                body = differentiate(body, inner, functions)
            return d(substitute(body, {inner: at}))
        case Big("sum", body, index, lower, upper) if var not in free_variables(lower, upper):
            if Const("oo") not in (upper, lower.arg if isinstance(lower, Neg) else lower):
                return Big("sum", d(body), index, lower, upper)
        case Big("integral", body, inner, lower, upper) if leibniz and inner != var:
            top, bottom = (times(substitute(body, {inner: end}), d(end)) for end in (upper, lower))
            return plus(Big("integral", d(body), inner, lower, upper), Binary("-", top, bottom))
    raise Unsettled("no rule differentiates this formula")
