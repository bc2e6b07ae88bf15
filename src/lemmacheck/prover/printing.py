"""From a term back to a syntax tree, which has the same value wherever the term is defined, and to text."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from lemmacheck.formula import tree
from lemmacheck.formula.plain import to_text
from lemmacheck.kernel.terms.binders import BIG, opened, unused
from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    ZERO,
    E,
    Term,
    as_power,
    coefficient,
    factors,
    looks_negative,
    power,
    sides,
)
from lemmacheck.kernel.terms.logic import FALSE, RELATIONS, TRUE

_FORMULAS = (*RELATIONS, "and", "or", "int", "notint")
_MIRRORED = {">": "<", ">=": "<=", "=": "=", "!=": "!="}


def words(parts: Iterable[object]) -> str:
    """Strings, numbers and terms, joined."""
    return "".join(text(part) if isinstance(part, Term) else str(part) for part in parts)


def text(term: Term) -> str:
    if term in (TRUE, FALSE):
        return "true" if term == TRUE else "false"
    if term.op in ("proper", "differentiable"):
        return f"{to_text(to_expr(term))} exists"
    if term.op in ("and", "or"):
        return f" {term.op} ".join(f"({text(p)})" if p.op in ("and", "or") else text(p) for p in term.args)
    return to_text(to_prop(term) if term.op in _FORMULAS else to_expr(term))


def to_prop(formula: Term) -> tree.Prop:
    op = formula.op
    if op in ("and", "or"):
        return (tree.And if op == "and" else tree.Or)(tuple(map(to_prop, formula.args)))
    if op in ("int", "notint"):
        member = tree.Member(to_expr(formula.args[0]), "Z")
        return member if op == "int" else tree.Not(member)
    left, right = sides(formula.args[0])
    if not left.free and (right.free or left == ZERO):
        left, right, op = right, left, _MIRRORED[op]
    return tree.Compare(op, to_expr(left), to_expr(right))  # type: ignore[arg-type]


def to_expr(term: Term) -> tree.Expr:
    op, args = term.op, term.args
    if op == "num":
        return tree.number(term.value)
    if op == "sym":
        return tree.Var(term.value)
    if op in ("pi", "oo") or term == E:
        return tree.Const("e" if term == E else op)  # type: ignore[arg-type]
    if op == "add":
        return _sum(term)
    if op == "mul" or (op == "pow" and args[1].op == "num" and args[1].value < 0):
        return _quotient(term)
    if op == "pow":
        base, exponent = map(to_expr, args)
        return tree.Call("sqrt", (base,)) if args[1] == HALF else tree.Binary("^", base, exponent)
    if op == "cases":
        return tree.Cases(to_prop(args[0]), to_expr(args[1]), to_expr(args[2]))
    if op == "apply":
        return tree.Apply(term.value[0], term.value[1], to_expr(args[0]))
    if op in (*BIG, "proper", "derivative", "differentiable"):
        var = unused("k" if args[0].integer else "t", args[0].integer, term)
        body, *limits = map(to_expr, opened(term, var)[:3])
        if len(limits) == 1:
            return tree.Derivative(body, var.value, 1, limits[0])
        kind: Any = term.value or op
        return tree.Big(kind, body, var.value, *limits)
    return tree.Call(term.value.name if op == "call" else op, tuple(map(to_expr, args)))


def _sum(term: Term) -> tree.Expr:
    first, *rest = sorted(term.args, key=lambda part: (looks_negative(part), part.op == "num"))
    total = to_expr(first)
    for part in rest:
        negative = looks_negative(part)
        total = tree.Binary("-" if negative else "+", total, to_expr(-part if negative else part))
    return total


def _quotient(term: Term) -> tree.Expr:
    scale, rest = coefficient(term)
    top: list[tree.Expr] = [] if abs(scale.numerator) == 1 else [tree.number(abs(scale.numerator))]
    bottom: list[tree.Expr] = [] if scale.denominator == 1 else [tree.number(scale.denominator)]
    for part in sorted(factors(rest), key=lambda part: (bool(part.free), as_power(part)[0].op != "sym")):
        base, exponent = as_power(part)
        if exponent.op == "num" and exponent.value < 0:
            bottom.append(to_expr(power(base, -exponent)))
        else:
            top.append(to_expr(part))
    top = top or [to_expr(ONE)]
    if scale < 0:
        top[0] = tree.Neg(top[0])
    products = [reduce(lambda a, b: tree.Binary("*", a, b), side) for side in (top, bottom) if side]
    return tree.Binary("/", *products) if bottom else products[0]
