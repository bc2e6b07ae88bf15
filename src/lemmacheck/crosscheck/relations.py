"""From a SymPy relation to the text of a claim, by way of the tree. What has no tree is refused."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy

from lemmacheck.crosscheck.translate import CONSTANTS, FUNCTIONS, RELATIONS
from lemmacheck.errors import InputError
from lemmacheck.formula import tree as t
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.read import parse_expr

_OPERATORS = {kind: op for op, kind in RELATIONS.items()}
_NAMES = {function: name for name, function in FUNCTIONS.items()}
_BIG = {sympy.Sum: "sum", sympy.Product: "product", sympy.Integral: "integral"}
_ZERO = t.number(0)
#: Each assumption that a symbol may carry, as a formula about it. Where one implies another, it comes first.
_SIGNS = {"zero": "=", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}


def as_texts(claim: Any, given: Sequence[Any]) -> tuple[str, list[str]]:
    """Texts pass as they are. What the symbols assume, such as `positive=True`, joins the hypotheses."""
    relations = [part for part in (claim, *given) if not isinstance(part, str)]
    for part in relations:
        if isinstance(part, bool | sympy.logic.boolalg.BooleanAtom):
            raise InputError(
                f"SymPy has already made this relation {part}: write Eq(a, b, evaluate=False), or give text"
            )
        if not isinstance(part, sympy.logic.boolalg.Boolean) or part.is_Symbol:
            raise InputError("the claim and its hypotheses must be text, or SymPy relations")
    everything = sympy.Tuple(*relations)
    letters = list(sympy.ordered(everything.atoms(sympy.Symbol)))
    if len({_letter(symbol) for symbol in letters}) < len(letters):
        raise InputError("two different SymPy symbols have the same name")
    assumed = [prop for symbol in sympy.ordered(everything.free_symbols) for prop in _assumed(symbol)]
    claim, *given = (part if isinstance(part, str) else to_text(_tree(part)) for part in (claim, *given))
    return claim, [*map(to_text, assumed), *given]


def _letter(symbol: Any) -> t.Var:
    for text in (symbol.name, f'Symbol("{symbol.name}")'):
        try:
            if isinstance(found := parse_expr(text), t.Var):
                return found
        except InputError:
            continue
    raise InputError(f"the SymPy symbol {symbol.name!r} has a name that no formula can hold")


def _assumed(symbol: Any) -> list[t.Prop]:
    letter = _letter(symbol)
    facts = {"integer": True} if symbol.is_integer else {"real": True}
    props: list[t.Prop] = [t.Member(letter, "Z")] if symbol.is_integer else []
    if sign := next((name for name in _SIGNS if getattr(symbol, f"is_{name}")), None):
        facts[sign] = True
        props.append(t.Compare(_SIGNS[sign], letter, _ZERO))  # type: ignore[arg-type]
    elif symbol.is_nonzero:
        facts["nonzero"] = True
        props.append(t.Compare("!=", letter, _ZERO))
    plain = sympy.Symbol("x", **facts).assumptions0
    if lost := sorted(name for name, value in symbol.assumptions0.items() if plain.get(name) != value):
        raise InputError(f"{symbol} assumes something about {lost[0]!r}: state that as a hypothesis")
    return props


def _tree(e: Any) -> Any:
    kind = type(e)
    if e.is_Symbol:
        return _letter(e)
    if e.is_Rational:
        return t.number(Fraction(e.p, e.q))
    if e.is_Float:
        raise InputError(f"{e} is a floating-point number: write it as a Rational")
    for name, constant in CONSTANTS.items():
        if e == constant or e == -constant:
            return t.Const(name) if e == constant else t.Neg(t.Const(name))  # type: ignore[arg-type]
    if kind in _BIG:
        return reduce(lambda body, limits: _big(_BIG[kind], body, limits), e.limits, _tree(e.function))
    if kind is sympy.Derivative:
        return reduce(_derivative, e.variable_count, _tree(e.expr))
    if kind is sympy.Piecewise and e.args[-1].cond == sympy.true:
        rows, last = e.args[-2::-1], _tree(e.args[-1].expr)
        return reduce(lambda rest, row: t.Cases(_tree(row.cond), _tree(row.expr), rest), rows, last)
    if kind in _OPERATORS:
        return t.Compare(_OPERATORS[kind], _tree(e.lhs), _tree(e.rhs))  # type: ignore[arg-type]
    if kind in (sympy.Add, sympy.Mul, sympy.Pow):
        op: Any = {sympy.Add: "+", sympy.Mul: "*", sympy.Pow: "^"}[kind]
        return reduce(lambda left, right: t.Binary(op, left, right), map(_tree, e.args))
    if kind in (sympy.And, sympy.Or):
        return (t.And if kind is sympy.And else t.Or)(tuple(map(_tree, e.args)))
    if kind is sympy.Not:
        return t.Not(_tree(e.args[0]))
    if kind in _NAMES:
        return t.Call(_NAMES[kind], tuple(map(_tree, e.args)))
    raise InputError(f"SymPy's {kind.__name__} has no counterpart here: give the formula as text")


def _big(op: Any, body: t.Expr, limits: Any) -> t.Big:
    if len(limits) != 3:
        raise InputError("an integral needs both of its limits")
    return t.Big(op, body, _letter(limits[0]).name, _tree(limits[1]), _tree(limits[2]))


def _derivative(body: t.Expr, count: Any) -> t.Derivative:
    symbol, order = count
    if not (symbol.is_Symbol and order.is_Integer):
        raise InputError("a derivative must be in a symbol, and of an order that is a number")
    return t.Derivative(body, _letter(symbol).name, int(order), _letter(symbol))
