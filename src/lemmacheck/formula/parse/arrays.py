"""Read what belongs to vectors and matrices: norms, inner products, traces, eigenvalues, projections and
grids.
"""

from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import is_calligraphic, key_of
from lemmacheck.formula.layout.items import Item, Row, descend, has, only, split
from lemmacheck.formula.parse.arguments import bare_argument
from lemmacheck.formula.parse.opaque import opaque, wrapped
from lemmacheck.formula.parse.reader import ZERO, Reader, Rest, next_is
from lemmacheck.formula.parse.suffixes import suffixed
from lemmacheck.formula.sorts import symbol

_OF_ONE: dict[str, t.OperatorName] = {
    "tr": "trace",
    "Tr": "trace",
    "trace": "trace",
    "Trace": "trace",
    "det": "det",
}
_OF_ONE |= {
    "rank": "rank",
    "diag": "diag",
    "Diag": "diag",
    "card": "cardinality",
    "cardinality": "cardinality",
}
_KINDS = {
    "F": "frobenius",
    "Fro": "frobenius",
    "fro": "frobenius",
    "op": "operator",
    "Op": "operator",
    "Fsf": "frobenius",
}
_UNDEFINED = t.Binary("/", ZERO, ZERO)
_MATRIX_SIGNS = frozenset(["preceq", "succeq", "prec", "succ", r"\top", "tr", "Tr", "det", "Ncal"])


def norm(reader: Reader, arg: t.Expr, below: Row | None) -> t.Expr:
    if not below:
        return t.Norm(arg)
    text = "".join(item.value for item in below)
    if text in reader.notation.spaces or (text in ("L2", "Lcal2") and not reader.in_paper):
        return t.Norm(arg)
    if text in _KINDS and not any(item.suffixes for item in below):
        kind: Any = _KINDS[text]
        return t.Norm(arg, kind)
    if len(below) == 1 and below[0].value == "ell" and below[0].suffixes and below[0].suffixes[0].rows:
        below = below[0].suffixes[0].inside
    head = below[0]
    if head.kind == "NUMBER" and len(below) == 1 and head.value == "0":
        return t.Opaque(r"\| #1 \|_{0}", (arg,))
    is_p = head.kind in ("NUMBER", "PAIR") or head.value in ("oo", "p", "q", "r")
    if is_p and not has(below, "COMMA", "RELATION"):
        return t.Norm(arg, "p", reader.expression(below))
    capital = (
        head.kind == "NAME" and head.value[0].isupper() and not is_calligraphic(head.value) and not head.style
    )
    if not has(below, "COMMA", "RELATION") and (capital or head.kind in ("GROUP", "NABLA")):
        inverse = any(item.value == "-" for item in descend(head.script("SUP") or ()))
        known = reader.notation.kinds.get(key_of(head)) == "matrix" or "bold" in head.value
        if known or inverse or head.kind != "NAME" or (not reader.lenient and head.value != "L"):
            return t.Norm(arg, "weighted", reader.expression(below))
    return t.Norm(arg, "other", opaque(reader, below))


def fenced(reader: Reader, group: Item, rest: Rest) -> t.Expr:
    """A group between bars or angle brackets."""
    below, others = group.script("SUB"), group.without("SUB").suffixes
    with reader.event(False):
        if group.value == "⟨⟩":
            pieces = split(group.inside, lambda item: item.kind in ("COMMA", "MID"))[0]
            if len(pieces) != 2 or not all(pieces):
                raise reader.error(group, "an inner product has two arguments, as in <x, y>")
            value: t.Expr = t.Operator("inner", tuple(map(reader.expression, pieces)))
            if below and (weighted := _weighted_inner(reader, value, below)):
                value = weighted
            elif below:
                value = wrapped(reader, value, next(each for each in group.suffixes if each.kind == "SUB"))
            return suffixed(reader, value, others, rest)
        if not group.inside:
            raise reader.error(group, "these bars hold nothing")
        is_set = only(group.inside, "GROUP", "⦃⦄") or (
            has(group.inside, "BINARY") and has(group.inside, "NAME")
        )
        is_set = is_set and not any(item.value in (r"\wedge", r"\vee") for item in group.inside)
        arg = reader.collection(group.inside) if is_set else reader.expression(group.inside)
    if group.value == "‖‖" or (below and (reader.lenient or reader.notation.rich)):
        return suffixed(reader, norm(reader, arg, below), others, rest)
    return suffixed(reader, magnitude(reader, group, arg), group.suffixes, rest)


def _weighted_inner(reader: Reader, value: t.Expr, below: Row) -> t.Expr | None:
    """An inner product whose subscript says nothing new, or is F or a matrix."""
    left, right = t.children(value)
    assert isinstance(left, t.Expr) and isinstance(right, t.Expr)
    mark = only(below, "NAME") or only(below, "NUMBER", "2")
    if mark is None:
        return None
    if mark.value == "2" or mark.value in reader.notation.spaces:
        return value
    if _KINDS.get(mark.value) == "frobenius":
        return t.Operator("trace", (t.Binary("*", t.Operator("transpose", (left,)), right),))
    if reader.notation.kinds.get(mark.value) == "matrix" and not reader.in_paper:
        return t.Operator("inner", (left, t.Binary("*", reader.expression(below), right)))
    return None


def magnitude(reader: Reader, group: Item, arg: t.Expr) -> t.Expr:
    """`|x|` is an absolute value, a norm or a number of elements, by the sort of x."""
    kind, found = reader.notation.kind(arg), symbol(arg)
    if (kind in ("set", "event") and not isinstance(arg, t.Binary)) or (
        found and is_calligraphic(found.name)
    ):
        return t.Operator("cardinality", (arg,))
    kind = reader.kind(arg)
    if kind in ("vector", "row"):
        return t.Norm(arg)
    if kind == "matrix":
        reader.doubt(group, "bars round a matrix may be a determinant or a norm; write det(A) or norm(A)")
        return t.Opaque("| #1 |", (arg,))
    return t.Call("abs", (arg,))


def operator(reader: Reader, item: Item, rest: Rest) -> t.Expr | None:
    """A trace, an extreme eigenvalue, a projection or the identity, if the name is one of these here."""
    name, below = item.value, item.script("SUB")
    mark = "".join(each.value for each in below or ())
    called = next_is(rest, "()", "[]", "⦃⦄", "{}")
    if (
        name in _OF_ONE
        and below is None
        and (called or (item.style != "plain" and rest and rest[0].kind != "SIGN"))
    ):
        return _of_one(reader, item, _OF_ONE[name], rest)
    if name == "logdet" and rest:
        return t.Call("log", (_of_one(reader, item, "det", rest),))
    if name in ("sigma", "s") and mark in ("min", "max") and _holds_a_capital(rest):
        group = rest.popleft()
        matrix = reader.expression(group.inside)
        singular = t.Norm(matrix, "operator") if mark == "max" else t.Opaque(r"\sigma_{\min}(#1)", (matrix,))
        return suffixed(
            reader, suffixed(reader, singular, item.without("SUB").suffixes), group.suffixes, rest
        )
    if name == "lambda" and mark in ("min", "max") and _holds_a_capital(rest):
        return _of_one(reader, item.without("SUB"), "lambda_min" if mark == "min" else "lambda_max", rest)
    if (
        name in ("Pi", "proj", "Proj", "P", "Pcal")
        and below
        and next_is(rest, "()", "[]")
        and len(item.suffixes) == 1
    ):
        onto_set = len(below) == 1 and (
            is_calligraphic(below[0].value) or reader.notation.kinds.get(key_of(below[0])) == "set"
        )
        if (
            not has(rest[0].inside, "COMMA", "RELATION")
            and (name[0] != "P" or name in ("Pi", "Proj") or (onto_set and not reader.in_paper))
            and (key_of(item) not in reader.notation.functions or reader.in_paper)
        ):
            group = rest.popleft()
            value = t.At(
                t.Operator("projection", (reader.collection(below),)), (reader.expression(group.inside),)
            )
            return suffixed(reader, value, group.suffixes, rest)
    if name in ("I", "Ibold", "Id", "Ibb") and _is_identity(reader, item, rest):
        size = split(below, lambda each: each.kind == "TIMES")[0][0] if below else None
        value_ = t.Operator("identity", (reader.expression(size),) if size else ())
        return suffixed(reader, value_, item.without("SUB").suffixes, rest)
    return None


def _holds_a_capital(rest: Rest) -> bool:
    """Whether the bracket that follows may hold a matrix, and not a factor such as `1 - x`."""
    inside = descend(rest[0].inside) if next_is(rest, "()") else ()
    return any(item.value[:1].isupper() or item.value in (r"\nabla", r"\top", "matrix") for item in inside)


def _is_identity(reader: Reader, item: Item, rest: Rest) -> bool:
    notation, key, below = reader.notation, key_of(item), item.script("SUB")
    if has(item.suffixes, "PRIME") or (below and below[0].value not in (*"dnmkprDN", "2", "3")):
        return False
    if item.value in ("Ibold", "Id"):
        return not next_is(rest, "⦃⦄")
    if item.value in reader.bound or notation.kinds.get(key) == "set" or key in notation.calls:
        return False
    if not reader.lenient:
        arrays = any(kind in ("matrix", "vector") for kind in notation.kinds.values())
        return (
            notation.rich and arrays and (key not in notation.subjects or notation.kinds.get(key) == "matrix")
        )
    others = (each for each in descend(reader.row) if each.value != "I")
    return (notation.here or notation).kinds.get(key) == "matrix" or any(
        each.value in _MATRIX_SIGNS or (each.kind == "NAME" and notation.kinds.get(key_of(each)) == "matrix")
        for each in others
    )


def _of_one(reader: Reader, item: Item, name: t.OperatorName, rest: Rest) -> t.Expr:
    if not next_is(rest, "()", "[]", "⦃⦄", "{}"):
        return suffixed(reader, t.Operator(name, (bare_argument(reader, item, rest),)), item.suffixes)
    group = rest.popleft()
    if has(group.inside, "COMMA", "DOTS") and name != "cardinality":
        return suffixed(reader, opaque(reader, [item, group.bare]), group.suffixes, rest)
    if name == "cardinality":
        arg = reader.collection([group.bare] if group.value == "⦃⦄" else group.inside)
    else:
        arg = reader.expression(group.inside)
    return suffixed(reader, suffixed(reader, t.Operator(name, (arg,)), item.suffixes), group.suffixes, rest)


def grid(reader: Reader, item: Item) -> t.Expr:
    """An environment: a matrix, a determinant, or cases."""
    lines = [line for line in split(item.inside, lambda each: each.kind == "ROW")[0] if line]
    rows = [split(line, lambda each: each.kind == "AMPERSAND")[0] for line in lines]
    if item.value == "cases" and rows:
        return _cases(reader, item, rows)
    if not rows or len({len(row) for row in rows}) > 1 or not all(cell for row in rows for cell in row):
        raise reader.error(item, "each row of a matrix needs the same number of entries")
    cells = tuple(reader.expression(cell) for row in rows for cell in row)
    if any(reader.notation.kind(cell) != "scalar" for cell in cells):
        raise reader.error(item, "a matrix of blocks is not read")
    matrix = t.Matrix(len(rows[0]), cells)
    return t.Operator("det", (matrix,)) if item.value == "det" else matrix


def _cases(reader: Reader, item: Item, rows: list[list[list[Item]]]) -> t.Expr:
    pairs = []
    for cells in rows:
        value, *tests = [trimmed for cell in cells if (trimmed := _trimmed(cell))] or [[]]
        if not tests and (
            word := next((index for index, each in enumerate(value) if each.kind == "WORD"), 0)
        ):
            value, tests = _trimmed(value[:word]), [value[word:]]
        test = [each for cell in tests for each in cell]
        while test and test[0].is_a("WORD", "if", "for", "when", "whenever", "where", "all", "forall"):
            test = test[1:]
        if not value or not test:
            raise reader.error(item, "each case needs a value and a condition, parted by &")
        pairs.append((value, test))
    return first_match(reader, pairs)


def _trimmed(cell: list[Item]) -> list[Item]:
    while cell and cell[-1].kind in ("COMMA", "STOP"):
        cell = cell[:-1]
    return cell


def first_match(reader: Reader, rows: list[tuple[list[Item], list[Item]]]) -> t.Expr:
    """The value of the first row whose condition holds; undefined if none does."""
    branches: list[tuple[t.Prop, t.Expr]] = []
    result: t.Expr = _UNDEFINED
    for position, (value, test) in enumerate(rows, 1):
        last = len(test) == 1 and test[0].value in ("otherwise", "else", "True", "elsewhere")
        if last and position == len(rows):
            result = reader.expression(value)
        else:
            then = reader.expression(value)
            branches.append((reader.proposition(test), then))
    for condition, then in reversed(branches):
        result = t.Cases(condition, then, result)
    return result
