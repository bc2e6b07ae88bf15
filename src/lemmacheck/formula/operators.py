"""Read sums, products, integrals, derivatives and cases, in SymPy's spelling and in LaTeX's.

The body of `\\sum` or `\\prod` is the rest of its term: it ends at the next + or - outside brackets.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from lemmacheck.formula import relations
from lemmacheck.formula.grammar import Syntax, bracket, first, items, kind, unbraced
from lemmacheck.formula.names import FUNCTION_NAMES
from lemmacheck.formula.source import MAX_ORDER, Token
from lemmacheck.formula.tree import Big, Binary, Cases, Const, Derivative, Expr, Neg, Num, Prop, Var

if TYPE_CHECKING:
    from lemmacheck.formula.expressions import Reader

_INFINITY = Const("oo")
_UNDEFINED = Binary("/", Num(Fraction(0)), Num(Fraction(0)))


def scripts(reader: Reader, suffixes: list[Syntax]) -> tuple[Syntax, Syntax]:
    """The subscript and the superscript, in either order; None for one that is absent."""
    found: dict[str, Syntax] = {}
    for suffix in suffixes:
        if kind(suffix) != "script" or first(suffix).type in found:
            raise reader.error(suffix, f"`{reader.quote(first(suffix))}` cannot stand here")
        found[first(suffix).type] = suffix
    return found.get("SUBSCRIPT"), found.get("POWER")


def limit(reader: Reader, node: Syntax, infinite: bool = True) -> Expr:
    """A limit, given as an expression or as a script."""
    row = node.children[1:] if kind(node) == "script" else [node]
    sign = relations.infinity(row[-1]) if infinite else 0
    value: Expr = (
        (_INFINITY if sign > 0 else Neg(_INFINITY)) if sign else reader.expression(unbraced(row[-1]))
    )
    for token in row[:-1]:
        if token.value == "-":
            value = value.arg if isinstance(value, Neg) else Neg(value)
    return value


def order(reader: Reader, node: Syntax) -> int:
    """The order of a derivative."""
    text = node.value.split()[-1] if kind(node) in ("NUMBER", "D_BY") else ""
    if not text.isdigit() or not 1 <= int(text) <= MAX_ORDER:
        raise reader.error(node, f"the order of a derivative is a whole number from 1 to {MAX_ORDER}")
    return int(text)


def _big(reader: Reader, sign: Token, op: Any, body: Expr, var: str, lower: Expr, upper: Expr) -> Expr:
    if op != "integral" and (lower == _INFINITY or upper == Neg(_INFINITY)):
        raise reader.error(sign, f"a {op} runs upwards, so it cannot begin at oo or end at -oo")
    return Big(op, body, var, lower, upper)


def series(reader: Reader, sign: Token, suffixes: list[Syntax], row: deque[Syntax]) -> Expr:
    """`\\sum` or `\\prod`, with the rest of the row as its body."""
    var, lower, upper = _index_range(reader, sign, *scripts(reader, suffixes))
    if not row or kind(row[0]) == "TIMES":
        raise reader.error(
            sign, f"this {sign.value} has no body; put a body that begins with a sign in brackets"
        )
    starts: list[int] = []
    with reader.binding(var):
        body = reader.product(row, starts)
        if sign.value == "product" and len(starts) > 1 and not reader.free_use(var, starts[-1]):
            raise reader.error(
                sign, "the last factor may be inside or outside this product; put the body in brackets"
            )
    reader.open_indices.append(var)
    return _big(reader, sign, sign.value, body, var, lower, upper)


def _index_range(reader: Reader, sign: Token, below: Syntax, above: Syntax) -> tuple[str, Expr, Expr]:
    condition: Syntax = unbraced(below.children[-1]) if below else sign
    row = condition.children if kind(condition) in ("chain", "member") else []
    shape = [token.value for token in row[1::2]]
    if shape == ["="] and above:
        return reader.variable(row[0]), limit(reader, row[2]), limit(reader, above)
    if shape == ["<=", "<="] and not above:
        return reader.variable(row[2]), limit(reader, row[0]), limit(reader, row[4])
    if shape == [">="] and not above:
        return reader.variable(row[0]), limit(reader, row[2]), _INFINITY
    if shape == ["in"] and not above and (kind(row[2]), first(row[2]).value) == ("SET", "Z"):
        return reader.variable(row[0]), Neg(_INFINITY), _INFINITY
    raise reader.error(sign, f"this {sign.value} needs its index and both limits, as in _{{k=1}}^{{n}}")


def integral(reader: Reader, node: Syntax) -> Expr:
    sign, *suffixes, body, differential = node.children
    below, above = scripts(reader, suffixes)
    var = reader.variable(differential)
    if not below or not above:
        raise reader.error(sign, r"this integral needs both limits, as in \int_{-\infty}^{\infty}")
    lower, upper = limit(reader, below), limit(reader, above)
    with reader.binding(var):
        return Big("integral", reader.expression(body), var, lower, upper)


def leibniz_derivative(reader: Reader, sign: Token, suffixes: list[Syntax], row: deque[Syntax]) -> Expr:
    """`\\frac{d}{dx}`, which acts on the one factor after it."""
    var = reader.variable(sign)
    if suffixes or not row or kind(row[0]) == "TIMES":
        raise reader.error(sign, "what is differentiated must follow, in brackets")
    with reader.binding(var):
        body, _ = reader.factor(row)
    if row:
        raise reader.error(
            row[0],
            "this may be inside or outside the derivative; put brackets round the derivative or all "
            "that it acts on",
        )
    return Derivative(body, var, order(reader, sign), reader.name(replace(sign, value=var)))


def derivative_at(reader: Reader, group: Syntax, suffixes: list[Syntax]) -> Expr:
    """`\\left. \\frac{d}{dx} f \\right|_{x=a}`."""
    below, above = scripts(reader, suffixes)
    point = unbraced(below.children[-1]) if below and not above else group
    if kind(point) != "chain" or [token.value for token in point.children[1::2]] != ["="]:
        raise reader.error(
            suffixes[0], r"a bar of evaluation is read only in \left. \frac{d}{dx}(...) \right|_{x=a}"
        )
    return _at_point(reader, reader.only_item(group), point.children[0], point.children[2])


def _at_point(reader: Reader, derivative: Syntax, variable: Syntax, point: Syntax) -> Expr:
    var = reader.variable(variable)
    with reader.binding(var):
        value = reader.expression(derivative)
    if not isinstance(value, Derivative) or value.var != var or value.at != Var(var):
        raise reader.error(
            derivative, f"only a derivative in {var} can be taken at a point; otherwise write the value in"
        )
    return replace(value, at=reader.expression(point))


def cases(reader: Reader, node: Syntax) -> Expr:
    rows = [(row.children[0], row.children[2]) for row in node.children[1::2]]
    return _first_match(
        reader, [(value, test if len(test.children) > 1 else test.children[0]) for value, test in rows]
    )


def _first_match(reader: Reader, rows: list[tuple[Syntax, Syntax]]) -> Expr:
    """The value of the first row whose condition holds; undefined if none does."""
    branches: list[tuple[Prop, Expr]] = []
    result: Expr = _UNDEFINED
    for position, (value, test) in enumerate(rows, 1):
        if kind(test) == "OTHERWISE" and position == len(rows):
            result = reader.expression(value)
        else:
            then = reader.expression(value)
            branches.append((relations.proposition(reader, test), then))
    for condition, then in reversed(branches):
        result = Cases(condition, then, result)
    return result


def _tuple(reader: Reader, node: Syntax, size: int, example: str) -> list[Syntax]:
    if bracket(node) != "(" or len(items(node)) != size:
        raise reader.error(node, f"write this as {example}")
    return reader.arguments(node)


def _spelled_big(reader: Reader, name: Token, arguments: list[Syntax]) -> Expr:
    """`Sum(f, (j, 1, k), (k, 1, n))`, whose first range is the innermost."""
    body, *ranges = arguments
    example = f"{name.value}(f, (k, lower, upper))"
    if not ranges:
        raise reader.error(name, f"write this as {example}")
    outer, layers = reader.bound, []
    for each in reversed(ranges):
        var, lower, upper = _tuple(reader, each, 3, example)
        layers.append((reader.variable(var), limit(reader, lower), limit(reader, upper)))
        reader.bound += (layers[-1][0],)
    result = reader.expression(body)
    reader.bound = outer
    for layer in reversed(layers):
        result = _big(reader, name, FUNCTION_NAMES[name.value], result, *layer)
    return result


def _spelled_derivative(reader: Reader, name: Token, arguments: list[Syntax]) -> Expr:
    """`Derivative(f, x)`, `Derivative(f, x, 2)`, `Derivative(f, (x, 2))` or `Derivative(f, x, y)`."""
    body, rest = arguments[0], deque(arguments[1:])
    if not rest:
        raise reader.error(name, f"write this as {name.value}(f, x)")
    layers: list[tuple[str, int, Expr]] = []
    while rest:
        var, times = rest.popleft(), 1
        if bracket(var):
            var, count = _tuple(reader, var, 2, "(x, 2)")
            times = order(reader, count)
        elif rest and kind(rest[0]) == "NUMBER":
            times = order(reader, rest.popleft())
        layers.append((reader.variable(var), times, reader.expression(var)))
    outer = reader.bound
    reader.bound += tuple(layer[0] for layer in layers)
    result = reader.expression(body)
    reader.bound = outer
    for layer in layers:
        result = Derivative(result, *layer)
    return result


def _spelled_subs(reader: Reader, name: Token, arguments: list[Syntax]) -> Expr:
    if len(arguments) != 3:
        raise reader.error(name, "write this as Subs(Derivative(f, x), x, point)")
    return _at_point(reader, *arguments)


def _spelled_piecewise(reader: Reader, name: Token, arguments: list[Syntax]) -> Expr:
    rows = [_tuple(reader, row, 2, "(value, condition)") for row in arguments]
    return _first_match(reader, [(value, test) for value, test in rows])


#: The operators that SymPy spells as calls.
SPELLED_OUT: dict[str, Callable[[Reader, Token, list[Syntax]], Expr]] = {
    **dict.fromkeys(["sum", "product", "integral"], _spelled_big),
    "derivative": _spelled_derivative,
    "subs": _spelled_subs,
    "piecewise": _spelled_piecewise,
}
