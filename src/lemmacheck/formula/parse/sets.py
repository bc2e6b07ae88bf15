"""Read an expression that stands where a set is needed: there `(0, 1)` is an interval and `[n]` a range."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of, letter_of
from lemmacheck.formula.layout.items import Item, Row, entries, find, has, only, split
from lemmacheck.formula.parse.binders import binder
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import INFINITY, ONE, ZERO, Reader
from lemmacheck.formula.parse.scripts import variable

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
INTERVALS = ("()", "[]", "(]", "[)")
AFTER_IN = "after `in` stands Z, N, R, R^d, an interval, a list such as {1, 2}, [n], a set's name, or C^2"


def all_of(props: list[t.Prop]) -> t.Prop:
    return props[0] if len(props) == 1 else t.And(tuple(props))


def number_set(reader: Reader, item: Item) -> str | None:
    """R, Z or N, if the item names one. In a paper, or if the claim calls it a set, an italic
    Z is any set.
    """
    if item.kind != "NAME":
        return None
    name = item.value.removesuffix("0") if item.value in ("N0", "Z0", "R0") else item.value
    if name in ("R", "Z", "N") and not (reader.in_paper or reader.notation.kinds.get(key_of(item)) == "set"):
        return name
    return _NAMED.get(name)


def collection(reader: Reader, row: Row) -> t.Expr:
    if not row:
        raise reader.source.error(len(reader.source.text), AFTER_IN)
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
    ) and not only(item.script("SUP"), "GROUP", "()", "[]"):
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
    if item.value in (*INTERVALS, "⟦⟧") and len(pieces) == 2 and all(pieces):
        lower, upper = map(reader.expression, pieces)
        brackets: Any = item.value
        return (
            t.Operator("range", (lower, upper)) if item.value == "⟦⟧" else t.Interval(lower, upper, brackets)
        )
    return None


def lower_bound(reader: Reader, item: Item, name: str) -> tuple[t.Relation, t.Expr] | None:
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


def sizes_of(reader: Reader, item: Item) -> tuple[t.Expr, ...]:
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
    sizes, bound = sizes_of(reader, item), lower_bound(reader, item, name)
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
    values = listed(reader, list(entries(inside)))
    families = [value for value in values if isinstance(value, t.Over) and value.op == "set"]
    if families and has(inside, "DOTS"):
        return as_range(families[0]) if len(values) == 1 else opaque(reader, [group.bare])
    return t.Operator("listed", tuple(values))


def as_range(family: t.Over) -> t.Expr:
    """`1, ..., n` as a range. Any other family stays as it is."""
    condition = family.conditions[0]
    return condition.right if isinstance(condition, t.Related) and family.body == condition.left else family
