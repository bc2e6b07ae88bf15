"""Read the operators that plain text spells as calls: `Sum(f, (k, 1, n))`, `norm(x, 2)`, `max(f(x) for x in
A)`.
"""

from collections import deque
from typing import Any, get_args

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, entries, find, is_statement, only
from lemmacheck.formula.names import FUNCTION_NAMES
from lemmacheck.formula.parse import arrays, differentials, operators
from lemmacheck.formula.parse.binders import binder
from lemmacheck.formula.parse.calls import order_of
from lemmacheck.formula.parse.letters import applied
from lemmacheck.formula.parse.reader import Reader, Rest, next_is
from lemmacheck.formula.parse.scripts import variable
from lemmacheck.formula.parse.suffixes import suffixed

_OVER = {
    name: name for name in ("max", "min", "sup", "inf", "argmax", "argmin", "union", "intersection", "set")
}
_OVER |= {
    "lim": "lim",
    "limsup": "limsup",
    "liminf": "liminf",
    "Union": "union",
    "Intersection": "intersection",
}
_OPERATORS = {name: name for name in get_args(t.OperatorName)}
_OPERATORS |= {
    "dot": "inner",
    "Transpose": "transpose",
    "eye": "identity",
    "Union": "union",
    "Intersection": "intersection",
}
#: The least and the greatest number of arguments, where it is not one.
_ARITIES = {
    **dict.fromkeys(["inner", "derivative", "difference", "range", "functions", "normal"], (2, 2)),
    **dict.fromkeys(["cross", "compose", "union", "intersection"], (2, 100)),
    **{"identity": (0, 1), "ones": (0, 1), "listed": (0, 100), "tuple": (1, 100), "reals": (0, 100)},
    **{"integers": (0, 0), "rademacher": (0, 0)},
}
_OF_SETS = (
    "cross",
    "union",
    "intersection",
    "difference",
    "complement",
    "cardinality",
    "functions",
    "projection",
    "uniform",
)


def spelled(reader: Reader, item: Item, rest: Rest) -> t.Expr | None:
    """The operator, if the name and the bracket after it spell one."""
    if item.value == "interval" and next_is(rest, "()", "[]", "(]", "[)") and item.style == "plain":
        return reader.collection([rest.popleft()])
    if item.suffixes or not next_is(rest, "()") or not item.style or reader.in_paper:
        return None
    name, group = FUNCTION_NAMES.get(item.value, item.value), rest[0]
    if item.value in reader.notation.functions and item.value in reader.notation.subjects:
        return None
    pieces = entries(group.inside)
    if not all(pieces):
        raise reader.error(group, "an argument is missing here")
    cut = find(group.inside, "WORD", "for")
    if cut and (name in _OVER or name in ("sum", "product", "integral")):
        value = _comprehension(
            reader, item, _OVER.get(name, name), group.inside[:cut], group.inside[cut + 1 :]
        )
    elif name in _READERS and (item.style == "plain" or name in FUNCTION_NAMES.values()):
        if name == "derivative" and item.value == name:
            value = _operator(reader, item, pieces)
        else:
            value = _READERS[name](reader, item, pieces or [[group]])
    elif name in _OPERATORS and item.style == "plain":
        value = _operator(reader, item, pieces)
    else:
        return None
    rest.popleft()
    if isinstance(value, t.ScalarExpr):
        return (
            applied(reader, value, group.suffixes, rest)
            if name == "Symbol"
            else suffixed(reader, value, group.suffixes, rest)
        )
    return applied(reader, value, group.suffixes, rest)


def _comprehension(reader: Reader, item: Item, op: Any, body: Row, below: Row) -> t.Expr:
    if not below:
        raise reader.error(item, "a variable and its range are needed after `for`")
    if op.startswith("lim"):
        var, to, side = operators.tends(reader, item, below)
        with reader.binding(var):
            return t.Limit(op, reader.expression(body), var, to, side)
    bound = binder(reader, below, counts=op in ("sum", "product") and find(below, "COLON") is None)
    with reader.binding(*bound.names):
        value = reader.expression(body)
    if find(below, "COLON") is not None:
        return t.Over(op, value, bound.names, bound.conditions)
    return operators.over(reader, item, op, value, bound)


def _operator(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    name: Any = _OPERATORS[item.value]
    least, most = _ARITIES.get(name, (1, 1))
    if not least <= len(pieces) <= most:
        raise reader.error(item, f"{item.value} cannot take {len(pieces)} argument{'s' * (len(pieces) != 1)}")
    read = reader.collection if name in _OF_SETS else reader.expression
    return t.Operator(name, tuple(map(read, pieces)))


def _tuple(reader: Reader, row: Row, size: int, example: str) -> list[list[Item]]:
    group = only(row, "GROUP", "()")
    pieces = entries(group.inside) if group else []
    if len(pieces) != size or not all(pieces):
        raise reader.error(row[0], f"write this as {example}")
    return pieces


def _big(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    """`Sum(f, (j, 1, k), (k, 1, n))`, whose first range is the innermost."""
    body, *limits = pieces
    example, op = f"{item.value}(f, (k, lower, upper))", FUNCTION_NAMES[item.value]
    if not limits:
        raise reader.error(item, f"write this as {example}")
    if op == "integral" and len(limits) == 1 and only(limits[0], "NAME"):
        with reader.binding(var := variable(reader, limits[0])):
            return t.Over("integral", reader.expression(body), (var,))
    letter, lower, upper = _tuple(reader, limits[-1], 3, example)
    var, ends = variable(reader, letter), (reader.expression(lower), reader.expression(upper))
    with reader.binding(var), reader.nested(item):
        value = _big(reader, item, pieces[:-1]) if len(limits) > 1 else reader.expression(body)
    return operators.big(reader, item, op, value, var, *ends)


def _derivative(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    """`Derivative(f, x)`, `Derivative(f, x, 2)`, `Derivative(f, (x, 2))` or `Derivative(f, x, y)`."""
    body, rest = pieces[0], deque(pieces[1:])
    if not rest:
        raise reader.error(item, f"write this as {item.value}(f, x)")
    layers: list[tuple[str, int, t.Expr]] = []
    while rest:
        var, times = rest.popleft(), 1
        if var[0].kind == "GROUP":
            var, count = _tuple(reader, var, 2, "(x, 2)")
            times = order_of(reader, count)
        elif rest and only(rest[0], "NUMBER"):
            times = order_of(reader, rest.popleft())
        layers.append((variable(reader, var), times, reader.expression(var)))
    with reader.binding(*(layer[0] for layer in layers)):
        result = reader.expression(body)
    for layer in layers:
        result = t.Derivative(result, *layer)
    return result


def _subs(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    if len(pieces) != 3:
        raise reader.error(item, "write this as Subs(Derivative(f, x), x, point)")
    return differentials.at_point(reader, *pieces)


def _piecewise(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    rows = [_tuple(reader, piece, 2, "(value, condition)") for piece in pieces]
    return arrays.first_match(reader, [(value, test) for value, test in rows])


def _norm(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    if len(pieces) > 2 or (item.value != "norm" and len(pieces) != 2):
        raise reader.error(
            item, "write this as norm(x), norm(x, 1), norm(A, fro), norm(A, op) or wnorm(x, A)"
        )
    arg = reader.expression(pieces[0])
    if item.value != "norm":
        return t.Norm(arg, "weighted" if item.value == "wnorm" else "other", reader.expression(pieces[1]))
    if len(pieces) == 1 or only(pieces[1], "NAME", "fro", "op", "F"):
        return arrays.norm(reader, arg, pieces[1] if len(pieces) > 1 else None)
    return t.Norm(arg, "p", reader.expression(pieces[1]))


def _limit(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    if len(pieces) != 3:
        raise reader.error(item, "write this as Limit(f, n, oo), or lim(f for x -> 0^+)")
    var = variable(reader, pieces[1])
    point, side = operators.one_sided(pieces[2])
    direction: Any = side
    with reader.binding(var):
        body = reader.expression(pieces[0])
    return t.Limit("lim", body, var, reader.expression(point), direction)


def _gradient(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    if len(pieces) not in (2, 3):
        raise reader.error(item, "write this as Gradient(f, x), or Gradient(f, x, point)")
    var = variable(reader, pieces[1])
    with reader.binding(var):
        body = reader.expression(pieces[0])
    return t.Gradient(body, var, reader.expression(pieces[-1]))


def _matrix(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    outer = only(pieces[0], "GROUP", "[]") if len(pieces) == 1 else None
    lines = entries(outer.inside) if outer else []
    rows = [entries(inner.inside) if (inner := only(line, "GROUP", "[]")) else [line] for line in lines]
    if len({len(row) for row in rows}) != 1 or not all(row and all(row) for row in rows):
        raise reader.error(item, "write this as Matrix([[a, b], [c, d]])")
    return t.Matrix(len(rows[0]), tuple(reader.expression(cell) for row in rows for cell in row))


def _opaque(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    template = only(pieces[0], "STRING")
    args = tuple(
        reader.proposition(piece) if is_statement(piece) else reader.expression(piece) for piece in pieces[1:]
    )
    if template is None or any(not 1 <= slot <= len(args) for slot in t.slots(template.value)):
        raise reader.error(item, 'write this as Opaque("#1 ? #2", x, y)')
    return t.Opaque(template.value, args)


def _symbol(reader: Reader, item: Item, pieces: list[list[Item]]) -> t.Expr:
    name = only(pieces[0], "STRING")
    if (
        name is None
        or len(pieces) > 1
        or not (name.value.isascii() and name.value.isidentifier() and name.value[0] != "_")
    ):
        raise reader.error(item, 'write this as Symbol("E")')
    return t.Var(name.value)


_READERS = {
    **dict.fromkeys(["sum", "product", "integral"], _big),
    **dict.fromkeys(["norm", "wnorm", "othernorm"], _norm),
    **{"derivative": _derivative, "subs": _subs, "piecewise": _piecewise, "Limit": _limit, "limit": _limit},
    **{"Gradient": _gradient, "Matrix": _matrix, "Opaque": _opaque, "Symbol": _symbol},
}
