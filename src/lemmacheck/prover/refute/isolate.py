"""Formulas for the values of a variable at which two expressions may be equal.

These only suggest where to look, so they may miss roots or offer false ones.
"""

from collections import Counter
from typing import Any

from lemmacheck.evaluate.differentiate import plus, times
from lemmacheck.formula.tree import (
    Binary,
    Call,
    Const,
    Expr,
    Neg,
    Num,
    Var,
    free_variables,
    map_children,
    number,
    walk,
)

_ZERO, _ONE, _TWO, _PI = number(0), number(1), number(2), Const("pi")
_PAIRS = {"exp": "log", "tan": "atan", "sinh": "asinh", "tanh": "atanh", "sin": "asin", "cos": "acos"}
_INVERSES = {**_PAIRS, **{b: a for a, b in _PAIRS.items()}, "cosh": "acosh", "acosh": "cosh"}
_MOST = 8


def roots(left: Expr, right: Expr, var: str) -> list[Expr]:
    in_left, in_right = var in free_variables(left), var in free_variables(right)
    if in_left and in_right:
        return _polynomial_roots(Binary("-", left, right), var) or _collected_roots(left, right, var)
    if not in_left:
        return roots(right, left, var) if in_right else []
    if left == Var(var):
        return [right]
    steps = _undo(left, right, var)
    if steps is None:
        return _polynomial_roots(Binary("-", left, right), var) or _collected_roots(left, right, var)
    return [root for inner, target in steps for root in roots(inner, target, var)][:_MOST]


def _undo(node: Expr, target: Expr, var: str) -> list[tuple[Expr, Expr]] | None:
    """Equations one operation simpler than `node = target`."""
    match node:
        case Neg(u):
            return [(u, Neg(target))]
        case Binary("*", u, v) if target == _ZERO:
            return [(u, _ZERO), (v, _ZERO)]
        case Binary("-", u, v) if target == _ZERO:
            return [(u, v)]
        case Binary("/" | "^", u, v) if target == _ZERO:
            return [(u, _ZERO)]
        case Binary(op, u, v) if var not in free_variables(v):
            if op != "^":
                return [(u, Binary({"+": "-", "-": "+", "*": "/", "/": "*"}[op], target, v))]  # type: ignore[arg-type]
            root = Binary("^", target, Binary("/", _ONE, v))
            return [
                (u, root),
                (u, Neg(root if v == _TWO else Binary("^", Call("abs", (target,)), root.right))),
            ]
        case Binary(op, u, v) if var not in free_variables(u):
            if op == "^":
                return [(v, Binary("/", Call("log", (target,)), Call("log", (u,))))]
            return [(v, Binary("-" if op in "+-" else "/", *((target, u) if op in "+*" else (u, target))))]
        case Call("abs", (u,)):
            return [(u, target), (u, Neg(target))]
        case Call("sqrt", (u,)):
            return [(u, Binary("^", target, _TWO))]
        case Call("floor" | "ceil" as name, (u,)):
            return [(u, target), (u, Binary("+" if name == "floor" else "-", target, _ONE))]
        case Call("max" | "min", args):
            return [(u, target) for u in args]
        case Call(name, (u,)) if name in _INVERSES:
            first = Call(_INVERSES[name], (target,))
            second = Binary("-", _PI if name == "sin" else _ZERO, first)
            return [(u, first), (u, second)] if name in ("sin", "cos", "cosh") else [(u, first)]
    return None


def _collected_roots(left: Expr, right: Expr, var: str) -> list[Expr]:
    """The roots of a x^p = b x^q, and of an equation that is rational in one function of x, such as log x."""
    first, second = _monomial(left, var), _monomial(right, var)
    if first and second:
        (a, p), (b, q) = first, second
        return roots(Binary("^", Var(var), Binary("-", p, q)), Binary("/", b, a), var)
    gap = _split_logarithms(Binary("-", left, right), var)
    for inner, times_seen in Counter(walk(gap)).items():
        if isinstance(inner, Call | Binary) and times_seen > 1 and var in free_variables(inner):
            outer = _renamed(gap, inner, Var("%u"))
            if var not in free_variables(outer) and (values := _polynomial_roots(outer, "%u")):
                return [root for value in values for root in roots(inner, value, var)][:_MOST]
    return []


def _monomial(node: Expr, var: str) -> tuple[Expr, Expr] | None:
    """The a and p for which the node is a x^p, where all is positive."""
    if var not in free_variables(node):
        return node, _ZERO
    match node:
        case Var():
            return _ONE, _ONE
        case Call("sqrt", (u,)):
            return _monomial(Binary("^", u, Binary("/", _ONE, _TWO)), var)
        case Neg(u) if inner := _monomial(u, var):
            return Neg(inner[0]), inner[1]
        case Binary("^", u, v) if var not in free_variables(v) and (inner := _monomial(u, var)):
            return Binary("^", inner[0], v), times(inner[1], v)
        case Binary("*" | "/" as op, u, v) if (first := _monomial(u, var)) and (second := _monomial(v, var)):
            return Binary(op, first[0], second[0]), Binary("+" if op == "*" else "-", first[1], second[1])
    return None


def _split_logarithms(node: Any, var: str) -> Any:
    """With log a + p log x for each log(a x^p), and u for log(exp u)."""
    match node:
        case Call("log", (Call("exp", (u,)),)):
            return _split_logarithms(u, var)
    if isinstance(node, Call) and node.name == "log" and (parts := _monomial(node.args[0], var)):
        return plus(Call("log", parts[:1]), times(parts[1], Call("log", (Var(var),))))
    return map_children(node, lambda child: _split_logarithms(child, var))


def _renamed(node: Any, old: Expr, new: Expr) -> Any:
    return new if node == old else map_children(node, lambda child: _renamed(child, old, new))


def _polynomial_roots(node: Expr, var: str) -> list[Expr]:
    """The roots of a quotient of polynomials whose numerator has degree 1 or 2."""
    quotient = _quotient(node, var)
    top = quotient[0] if quotient else []
    if len(top) == 2:
        return [Neg(Binary("/", top[0], top[1]))]
    if len(top) != 3:
        return []
    c, b, a = top
    root = Call("sqrt", (Binary("-", times(b, b), times(number(4), times(a, c))),))
    both = [Binary("/", Binary(op, Neg(b), root), times(_TWO, a)) for op in ("+", "-")]
    return [*both, Neg(Binary("/", c, b))]


def _sum(p: list[Expr], q: list[Expr]) -> list[Expr]:
    both = [plus(a, b) for a, b in zip(p, q, strict=False)]
    return both + p[len(both) :] + q[len(both) :]


def _product(p: list[Expr], q: list[Expr]) -> list[Expr]:
    total: list[Expr] = []
    for shift, a in enumerate(p):
        total = _sum(total, [_ZERO] * shift + [times(a, b) for b in q])
    return total


def _quotient(node: Expr, var: str) -> tuple[list[Expr], list[Expr]] | None:
    """The coefficients of a numerator and a denominator, if both have degree at most 2."""
    if var not in free_variables(node):
        return [node], [_ONE]
    match node:
        case Var():
            return [_ZERO, _ONE], [_ONE]
        case Neg(u):
            return _quotient(Binary("*", number(-1), u), var)
        case Binary("^", u, Num(value)) if value == 2:
            return _quotient(Binary("*", u, u), var)
        case Binary("+" | "-" | "*" | "/" as op, u, v):
            first = _quotient(u, var)
            second = first and _quotient(Neg(v) if op == "-" else v, var)
            if not first or not second:
                return None
            (p, q), (r, s) = first, second[::-1] if op == "/" else second
            top = _product(p, r) if op in "*/" else _sum(_product(p, s), _product(r, q))
            bottom = _product(q, s)
            return (top, bottom) if max(len(top), len(bottom)) <= 3 else None
    return None
