"""Read membership of a set.

Intervals, short lists and the sets N and Z+ become the inequalities that they stand for, so the claim as read
shows them and the scalar prover can use them.
"""

from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, has, is_sum, only, unbraced
from lemmacheck.formula.names import stem_of
from lemmacheck.formula.parse.binders import within
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import INFINITY, ONE, TWO, ZERO, Reader
from lemmacheck.formula.parse.sets import (
    AFTER_IN,
    INTERVALS,
    all_of,
    collection,
    lower_bound,
    number_set,
    sizes_of,
)
from lemmacheck.formula.sorts import symbol
from lemmacheck.formula.source import LimitError, ParseError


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
        raise reader.error(row[0], AFTER_IN)
    found = collection(reader, row)
    return member(value, found, named=len(row) == 1 and row[0].kind == "NAME")


def _of_special_set(reader: Reader, value: t.Expr, row: Row) -> t.Prop | None:
    """Membership of a subdifferential, of the symmetric matrices or of a space of square-integrable
    functions.
    """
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
    if not symbol(value) or not (name or item.is_a("GROUP", *INTERVALS, "⦃⦄")):
        return None
    sizes = sizes_of(reader, item)
    if len(sizes) != 1 or (name == "R" and not lower_bound(reader, item, name)):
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
