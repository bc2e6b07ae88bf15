"""Read sets, and membership of them.

Intervals, short lists and the sets N and Z+ become the inequalities that they stand for, so the claim as read shows
them and the scalar prover can use them.
"""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of, letter_of
from lemmacheck.formula.layout.items import Item, Row, entries, find, has, is_sum, only, split, unbraced
from lemmacheck.formula.names import stem_of
from lemmacheck.formula.parse.binders import binder, within
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import INFINITY, ONE, TWO, ZERO, Reader
from lemmacheck.formula.parse.scripts import variable
from lemmacheck.formula.sorts import symbol
from lemmacheck.formula.source import LimitError, ParseError

_NAMED = {
    "Rbb": "R",
    "Zbb": "Z",
    "Nbb": "N",
    "Reals": "R",
    "Integers": "Z",
    "Rbold": "R",
    "Zbold": "Z",
    "Nbold": "N",
}
_INTERVALS = ("()", "[]", "(]", "[)")
_AFTER_IN = "after `in` stands Z, N, R, R^d, an interval, a list such as {1, 2}, [n], a set's name, or C^2"


def all_of(props: list[t.Prop]) -> t.Prop:
    return props[0] if len(props) == 1 else t.And(tuple(props))


def number_set(reader: Reader, item: Item) -> str | None:
    """R, Z or N, if the item names one. In a paper, or if the claim calls it a set, an italic Z is any set."""
    if item.kind != "NAME":
        return None
    name = item.value.removesuffix("0") if item.value in ("N0", "Z0", "R0") else item.value
    if name in ("R", "Z", "N") and not (reader.in_paper or reader.notation.kinds.get(key_of(item)) == "set"):
        return name
    return _NAMED.get(name)


def collection(reader: Reader, row: Row) -> t.Expr:
    if not row:
        raise reader.source.error(len(reader.source.text), _AFTER_IN)
    if len(row) == 1 and (found := _one_set(reader, row[0])):
        return found
    if len(row) == 2 and row[0].kind == "NAME" and only(row[1:], "GROUP", "()") and reader.in_paper:
        value = reader.expression(row)  # a ball or a space of functions, and never a product
        return opaque(reader, row) if isinstance(value, t.Binary) else value
    pieces, signs = split(row, lambda item: item.kind == "BINARY" or item.is_a("TIMES", r"\times"))
    if not signs or not all(pieces) or has(row, "BIG"):
        return reader.expression(row)
    operations = {sign.value for sign in signs}
    if len(operations) > 1 or has(row, "DOTS") or not operations <= {*SET_OPERATIONS, r"\times"}:
        return opaque(reader, row)
    parts = [collection(reader, piece) for piece in pieces]
    if signs[0].kind == "TIMES":
        return t.Operator("cross", tuple(parts))
    result = parts[0]
    for part in parts[1:]:
        result = t.Operator(SET_OPERATIONS[signs[0].value], (result, part))
    return result


SET_OPERATIONS: dict[str, t.OperatorName] = {
    r"\cup": "union",
    r"\cap": "intersection",
    r"\setminus": "difference",
}


def _one_set(reader: Reader, item: Item) -> t.Expr | None:
    if name := number_set(reader, item):
        return _numbers(reader, item, name)
    size = item.script("SUB") or item.script("SUP")
    if item.is_a("NAME", "Delta") and size and len(item.suffixes) == 1 and not has(size, "COMMA"):
        less_one = [each.value for each in size[1:]] == ["-", "1"]  # named by its dimension
        return t.Operator("simplex", (reader.expression(size[:1] if less_one else size),))
    if only([item], "NAME", *reader.notation.spaces) and reader.notation.spaces:
        return t.Operator("reals", (t.Var("dim" + item.value),))
    if (
        item.kind == "NAME"
        and item.script("SUP")
        and not only(item.script("SUP"), "NAME", "c")
        and letter_of(item) == item.value
    ):
        if not only(item.script("SUP"), "GROUP", "()", "[]"):
            return opaque(reader, [item])
    if item.kind != "GROUP" or item.suffixes:
        return (
            opaque(reader, [item])
            if item.kind == "GROUP" and item.value != "()" and item.script("SUP")
            else None
        )
    pieces = entries(item.inside)
    if item.value in ("⦃⦄", "{}"):
        return braces(reader, item, item.inside)
    if item.value in ("[]", "⟦⟧") and len(pieces) == 1:
        ends = split(item.inside, lambda each: each.kind == "COLON")[0]
        limits = [reader.expression(end) for end in ends[:2]]
        return t.Operator("range", (ONE, limits[0]) if len(limits) == 1 else tuple(limits))
    if item.value in ("[]", "⟦⟧") and has(item.inside, "DOTS"):
        return braces(reader, item, item.inside)
    if item.value in (*_INTERVALS, "⟦⟧") and len(pieces) == 2 and all(pieces):
        lower, upper = map(reader.expression, pieces)
        brackets: Any = item.value
        return (
            t.Operator("range", (lower, upper)) if item.value == "⟦⟧" else t.Interval(lower, upper, brackets)
        )
    return None


def _bound_of(reader: Reader, item: Item, name: str) -> tuple[t.Relation, t.Expr] | None:
    """The lower bound that a set such as `R_+` or `Z_{\\ge 2}` has."""
    marks = [
        "".join(each.value for each in suffix.inside)
        for suffix in item.suffixes
        if suffix.rows
        and (
            suffix.kind == "SUB" or has(suffix.inside[:1], "SIGN", "RELATION") or only(suffix.inside, "TIMES")
        )
    ]
    mark = "".join(marks) or ("0" if item.value.endswith("0") else "")
    if mark in ("", "0") and name == "N":
        return ">=", ZERO
    if mark == "+" and name == "R" and reader.in_paper:
        return ">=", ZERO
    if mark in ("+", ">0", "++", "+*", "*+") or (mark == "*" and name == "N"):
        return (">", ZERO) if name == "R" else (">=", ONE)
    if mark.startswith(">=") and mark[2:].isdigit():
        return ">=", t.Num(Fraction(mark[2:]))
    if mark:
        raise reader.error(item, "this set has no fixed meaning; write Z or R, and an inequality")
    return None


def _sizes(reader: Reader, item: Item) -> tuple[t.Expr, ...]:
    """The `m \\times n` above a set."""
    above = item.script("SUP")
    if not above or above[0].kind in ("SIGN", "RELATION", "TIMES"):
        return ()
    if group := only(above, "GROUP", "()"):
        above = group.inside
    parted = not reader.source.latex
    pieces = split(
        above, lambda each: each.is_a("TIMES", r"\times") or (parted and each.value in ("*", "x", ","))
    )[0]
    return tuple(reader.expression(piece) for piece in pieces)


def _numbers(reader: Reader, item: Item, name: str) -> t.Expr:
    sizes, bound = _sizes(reader, item), _bound_of(reader, item, name)
    if sizes and (name != "R" or bound):
        return opaque(reader, [item])
    if name == "R" and bound:
        return t.Interval(bound[1], INFINITY, "()" if bound[0] == ">" else "[)")
    if bound:
        return t.Operator("range", (bound[1], INFINITY))
    return t.Operator("reals" if name == "R" else "integers", sizes)


def braces(reader: Reader, group: Item, inside: Row) -> t.Expr:
    """What curly brackets hold: a list, or a typical member and its conditions."""
    bar = next(
        (
            index
            for index, item in enumerate(inside)
            if item.kind in ("COLON", "MID")
            or item.is_a("WORD", "st")
            or (item.is_a("COMMA", ";") and has(inside[index:], "RELATION"))
        ),
        None,
    )
    if bar is not None and 0 < bar < len(inside) - 1:
        head, tail = inside[:bar], inside[bar + 1 :]
        inside = [*head, replace(inside[bar], kind="COLON"), *tail]
        membership_at = find(head, "RELATION", "in")
        if (len(head) == 1 and head[0].kind == "NAME" and not head[0].script("SUB")) or membership_at == 1:
            bound = binder(reader, inside)
            return t.Over("set", t.Var(variable(reader, head[:1])), bound.names, bound.conditions)
        bound = binder(reader, tail)
        with reader.binding(*bound.names):
            return t.Over("set", reader.expression(head), bound.names, bound.conditions)
    if len(inside) == 2 and inside[0].is_a("SIGN", r"\pm"):
        value = reader.expression(inside[1:])
        return t.Operator("listed", (t.Neg(value), value))
    values = listed(reader, [piece for piece in entries(inside)])
    families = [value for value in values if isinstance(value, t.Over) and value.op == "set"]
    if families and has(inside, "DOTS"):
        return as_range(families[0]) if len(values) == 1 else opaque(reader, [group.bare])
    return t.Operator("listed", tuple(values))


def as_range(family: t.Over) -> t.Expr:
    """`1, ..., n` as a range. Any other family stays as it is."""
    condition = family.conditions[0]
    return condition.right if isinstance(condition, t.Related) and family.body == condition.left else family


def membership(reader: Reader, value: t.Expr, row: Row) -> t.Prop:
    try:
        return _membership(reader, value, row)
    except LimitError:
        raise
    except ParseError:
        if not reader.in_paper or len(row) != 1:
            raise
    return t.Related("in", value, opaque(reader, row))


def _membership(reader: Reader, value: t.Expr, row: Row) -> t.Prop:
    row = row if only(row, "GROUP", "{}") else unbraced(row)
    if (
        len(row) == 2
        and row[0].kind == "NAME"
        and row[1].kind in ("SIGN", "TIMES")
        and not reader.source.latex
    ):
        row = [replace(row[0], suffixes=(replace(row[1], kind="SUB", rows=(row[1:],)),))]  # Z+
    if len(row) == 1 and (coordinates := _of_coordinates(reader, value, row[0])):
        return coordinates
    if special := _of_special_set(reader, value, row):
        return special
    if only(row, "NUMBER") or (
        only(row, "GROUP", "()") and not has(row[0].inside, "COMMA", "BINARY", "TIMES")
    ):
        raise reader.error(row[0], _AFTER_IN)
    found = collection(reader, row)
    return member(value, found, named=len(row) == 1 and row[0].kind == "NAME")


def _of_special_set(reader: Reader, value: t.Expr, row: Row) -> t.Prop | None:
    """Membership of a subdifferential, of the symmetric matrices or of a space of square-integrable functions."""
    head, size = row[0], row[0].script("SUP")
    if len(row) == 3 and head.is_a("D", r"\partial") and not head.suffixes and only(row[2:], "GROUP", "()"):
        at = reader.expression(row[1:])
        if isinstance(at, t.At) and len(at.args) == 1 and not reader.in_paper:
            return subgradient(value, at.function, at.args[0])
    if head.is_a("NAME", "Sbb", "Sbold") and len(row) == 1 and size and not is_sum(size):
        order = reader.expression(size)
        props: list[t.Prop] = [
            t.Related("in", value, t.Operator("reals", (order, order))),
            t.Has("symmetric", (value,)),
        ]
        marks = "".join(each.value for each in head.script("SUB") or ())
        if marks in ("+", "++") or (not marks and reader.notation.kind(value) == "matrix"):
            return all_of(
                props + [t.Related("preceq" if marks == "+" else "prec", ZERO, value)] * bool(marks)
            )
    square = head.is_a("NAME", "L", "ell") and only(size or head.script("SUB"), "NUMBER", "2")
    if square and len(row) <= 2 and isinstance(value, t.Var | t.Index) and not reader.in_paper:
        if {"Ebb", "Var"} & {
            stem_of(key) for key in (*reader.notation.bare, *reader.notation.calls, *reader.notation.plain)
        }:
            return t.Compare("<", t.Chance("expectation", (t.Binary("^", value, TWO),)), INFINITY)
        if not reader.notation.is_function(t.free_variables(value)[0]):
            return t.Has("vector", (value,))
    return None


def subgradient(slope: t.Expr, function: t.Expr, at: t.Expr) -> t.Prop:
    point = t.Var(
        next(
            name
            for name in ("y", "z", "u", "v", "point")
            if name not in t.free_variables(slope, function, at)
        )
    )
    tangent = t.Binary("+", t.At(function, (at,)), t.Operator("inner", (slope, t.Binary("-", point, at))))
    return t.Quantified("all", t.Compare(">=", t.At(function, (point,)), tangent), (point.name,))


def member(value: t.Expr, found: t.Expr, named: bool = False) -> t.Prop:
    match found:
        case t.Operator("reals", ()):
            return t.Member(value, "R")
        case t.Operator("integers"):
            return t.Member(value, "Z")
        case t.Operator("range", (lower, t.Const("oo"))) if named:
            return t.And((t.Member(value, "Z"), t.Compare(">=", value, lower)))
        case t.Interval(lower, _, ends) if named:
            return t.Compare(">" if ends[0] == "(" else ">=", value, lower)
        case t.Operator("listed", options) if options:
            equations = tuple(t.Compare("=", value, option) for option in options)
            return equations[0] if len(options) == 1 else t.Or(equations)
        case t.Interval(lower, upper, ends):
            links: list[t.Prop] = []
            if lower != t.Neg(INFINITY):
                links.append(t.Compare("<" if ends[0] == "(" else "<=", lower, value))
            if upper != INFINITY:
                links.append(t.Compare("<" if ends[1] == ")" else "<=", value, upper))
            return all_of(links) if links else t.Member(value, "R")
        case t.Order():
            return t.Compare("=", value, found)
        case t.Over("argmin" | "argmax", _, (_,)):
            return attains(value, found)
    return t.Related("in", value, found)


def attains(value: t.Expr, extremum: t.Over) -> t.Prop:
    """The point is one of those at which the body is least, or greatest. There may be others."""
    (name,), body, conditions = extremum.names, extremum.body, extremum.conditions
    if name in t.free_variables(value):
        renamed = {name: t.Var(name + "0")}
        name, body = name + "0", t.substitute(body, renamed)
        conditions = tuple(t.substitute(condition, renamed) for condition in conditions)
    best = t.Compare("<=" if extremum.op == "argmin" else ">=", t.substitute(body, {name: value}), body)
    feasible = [t.substitute(condition, {name: value}) for condition in conditions]
    return all_of([*feasible, t.Quantified("all", best, (name,), conditions)])


def _of_coordinates(reader: Reader, value: t.Expr, item: Item) -> t.Prop | None:
    """`x in [0, 1]^d` and `x in R_+^d`, as a vector each of whose coordinates is in the set."""
    name = number_set(reader, item)
    if not symbol(value) or not (name or item.is_a("GROUP", *_INTERVALS, "⦃⦄")):
        return None
    sizes = _sizes(reader, item)
    if len(sizes) != 1 or (name == "R" and not _bound_of(reader, item, name)):
        return None
    if item.value == "()" and not has(item.inside, "COMMA"):
        return None
    index = reader.fresh([item], [replace(item, value=each) for each in t.free_variables(value)])
    if isinstance(value, t.Index):
        coordinate = replace(value, lower=(*value.lower, t.Var(index)))
    else:
        coordinate = t.Index(value, (t.Var(index),))
    reader.families.add(t.free_variables(value)[0])
    each = membership(reader, coordinate, [item.without("SUP")])
    vector = t.Related("in", value, t.Operator("reals", sizes))
    return t.And((vector, t.Quantified("all", each, (index,), (within(index, ONE, sizes[0]),))))
