"""Read chains of relations, and lists in which several subjects share one: `x, y > 0`, `a_1, \\dots, a_n \\in
A`.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, entries, find, has, only, split
from lemmacheck.formula.parse import chance
from lemmacheck.formula.parse.binders import within
from lemmacheck.formula.parse.dots import general_term, listed, shifted
from lemmacheck.formula.parse.membership import membership
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.operators import one_sided
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.sets import all_of, as_range
from lemmacheck.formula.sorts import symbol

_FLIPPED = {"succeq": "preceq", "succ": "prec", "supset": "subset"}
_EMPTY = t.Operator("listed")


def is_family(subject: t.Expr) -> bool:
    return isinstance(subject, t.Over) and subject.op == "set" and isinstance(subject.body, t.Index | t.At)


def each(subjects: list[t.Expr], statement: Callable[[t.Expr], t.Prop]) -> list[t.Prop]:
    """The statement about each subject. Of a family it is made for all its members."""
    return [
        t.Quantified("all", statement(subject.body), subject.names, subject.conditions)
        if isinstance(subject, t.Over) and is_family(subject)
        else statement(subject)
        for subject in subjects
    ]


def chain(reader: Reader, row: Row, subjects: list[t.Expr] | None = None) -> t.Prop:
    """`a < b <= c`. With `subjects`, they take the place of the first side."""
    sides, signs = split(row, lambda item: item.kind == "RELATION")
    for position, side in enumerate(sides):
        if not side and position == len(signs):
            raise reader.source.error(signs[-1].end, "the formula ends too early")
        if not side:
            missing = "a number, a name or a bracket is missing before it"
            raise reader.error(
                signs[position], f"`{reader.quote(signs[position])}` cannot stand here; {missing}"
            )
    for one, other in pairwise(signs):
        if one.value == other.value == "!=":
            raise reader.error(
                other, "a chain of != may or may not compare its ends; join the pairs with `and`"
            )
    if any(only(side, "DOTS") for side in sides[1:]):
        return _dotted_chain(reader, sides, signs)
    if smooth := _smooth(reader, sides, signs):
        return smooth
    if signs[0].value == "=" and (length := _length_of_tuple(reader, sides[0], sides[1])):
        vector = t.Related("in", reader.expression(sides[0]), t.Operator("reals", (length,)))
        return (
            t.And((vector, chain(reader, [*sides[0], *row[row.index(signs[1]) :]]))) if signs[1:] else vector
        )
    if signs[0].value == "=" and (named := _named_entries(reader, sides[0], sides[1])):
        return t.And((named, chain(reader, [*sides[0], *row[row.index(signs[1]) :]]))) if signs[1:] else named
    values: dict[int, t.Expr] = {}

    def value(position: int) -> t.Expr:
        if position not in values:
            sets = any(
                sign.value in ("subset", "supset") for sign in signs[max(position - 1, 0) : position + 1]
            )
            values[position] = (reader.collection if sets else reader.expression)(sides[position])
        return values[position]

    def link(position: int, left: t.Expr) -> t.Prop:
        return _link(reader, left, signs[position], sides[position + 1], lambda: value(position + 1))

    if signs[0].value == "ni":
        return membership(reader, value(1), sides[0])
    firsts = subjects if subjects is not None else [value(0)]
    if signs[0].value == "iid":
        together = [t.Has(name, tuple(firsts)) for name in ("independent", "identically distributed")]
        return all_of([*each(firsts, lambda left: link(0, left)), *together])
    whole = subjects is None and signs[0].value not in ("in", "~")
    links = [link(0, firsts[0])] if whole else each(firsts, lambda left: link(0, left))
    for position in range(1, len(signs)):
        after_set = signs[position - 1].value in ("in", "not in")
        links.append(link(position, reader.collection(sides[position]) if after_set else value(position)))
    return all_of(links)


def _length_of_tuple(reader: Reader, left: Row, right: Row) -> t.Expr | None:
    """The n of `x = (x_1, \\dots, x_n)`, which only names the coordinates."""
    letter, group = only(left, "NAME"), right[0]
    if (
        not letter
        or reader.in_paper
        or len(right) > 1
        or not group.is_a("GROUP", "()")
        or not has(group.inside, "DOTS")
    ):
        return None
    match listed(reader, entries(group.inside)):
        case [
            t.Over("set", t.Index(t.Var(name)), _, (t.Related("in", _, t.Operator("range", (lower, upper))),))
        ]:
            return upper if name == letter.value and lower == t.number(1) else None
    return None


def _link(reader: Reader, left: t.Expr, sign: Item, side: Row, right: Callable[[], t.Expr]) -> t.Prop:
    op: Any = sign.value
    if op in ("in", "not in") and not sign.suffixes:
        prop = membership(reader, left, side)
        return prop if op == "in" else t.Not(prop)
    if op.startswith("->") and not sign.suffixes:
        point, direction = one_sided(side)
        return t.Related(op[:2] + (direction or op[2:]), left, reader.expression(point))
    if op in ("~", "iid"):
        return _law(reader, left, sign, side, right)
    if op == r"\perp" and not reader.lenient:
        return t.Has(
            "orthogonal" if reader.notation.kind(left) == "vector" else "independent", (left, right())
        )
    if op.startswith("\\") or sign.suffixes:
        reader.doubt(
            sign, f"`{reader.quote(sign)}` has no exact meaning; write an inequality with explicit constants"
        )
        return t.Related("vague", left, right(), opaque(reader, [sign]).template if sign.suffixes else op)
    if op in _FLIPPED:
        flipped: Any = _FLIPPED[op]
        return t.Related(flipped, right(), left)
    if op in ("subset", "preceq", "prec"):
        return t.Related(op, left, right())
    if op == "ni":
        raise reader.error(sign, "write this with `in`")
    if op == "!=" and only(side, "SYMBOL", r"\emptyset"):
        return t.Has("nonempty", (left,))
    if op in ("<", "<=", ">", ">=") and not reader.lenient and symbol(left) and only(side, "NUMBER"):
        if reader.notation.kind(left) == "matrix":
            raise reader.error(
                sign,
                r"between matrices this may compare the entries or the eigenvalues; write \succeq, or A_{ij}",
            )
        if reader.notation.kind(left) == "vector":
            return _for_each_coordinate(reader, left, lambda entry: t.Compare(op, entry, right()))
    if op == "=:":
        return t.Compare("=", right(), left)
    return t.Compare("=" if op == ":=" else op, left, right())


def _for_each_coordinate(reader: Reader, vector: t.Expr, statement: Callable[[t.Expr], t.Prop]) -> t.Prop:
    index = next(name for name in "ijklmn" if name not in t.free_variables(vector))
    if isinstance(vector, t.Index):
        entry = replace(vector, lower=(*vector.lower, t.Var(index)))
    else:
        entry = t.Index(vector, (t.Var(index),))
    return t.Quantified("all", statement(entry), (index,))


def _named_entries(reader: Reader, left: Row, right: Row) -> t.Prop | None:
    """`A = (a_{ij})`, which names the entries."""
    group = only(right, "GROUP", "()", "[]")
    if (
        reader.in_paper
        or not only(left, "NAME")
        or not group
        or len(group.inside) != 1
        or not group.inside[0].script("SUB")
    ):
        return None
    entry = reader.expression(group.inside)
    if not isinstance(entry, t.Index) or not (names := t.free_variables(*entry.lower)):
        return None
    return t.Quantified("all", t.Compare("=", t.Index(reader.expression(left), entry.lower), entry), names)


def _law(reader: Reader, left: t.Expr, sign: Item, side: Row, right: Callable[[], t.Expr]) -> t.Prop:
    """`X ~ N(0, 1)`. Between two quantities the sign is vague."""
    head = side[0]
    if head.is_a("NAME", "N", "U") and len(side) == 2 and not head.suffixes and side[1].kind == "GROUP":
        name = "Ncal" if head.value == "N" else "Ucal"
        return t.Related("~", left, reader.expression([Item("NAME", name, head.start, head.end), side[1]]))
    law = right()
    named = isinstance(law, t.Operator) and law.name in chance.LAWS.values()
    one_name = head.kind == "NAME" and len(side) <= 2 and all(item.kind == "GROUP" for item in side[1:])
    capital = (
        head.value[0].isupper() or head.value in ("p", "q", "mu", "nu", "pi", "rho") if head.value else False
    )
    if named or (one_name and capital and isinstance(left, t.Var | t.Index | t.Operator)):
        if not named and not isinstance(law, t.Var | t.Index):
            reader.doubt(
                head, "this law is not known; the laws are normal, Bernoulli, Rademacher and uniform"
            )
        return t.Related("~", left, law)
    if "oo" in reader.notation.plain and not reader.in_paper:  # asymptotic equality
        return t.Related("->", t.Binary("/", left, law), t.number(1))
    reader.doubt(
        sign, f"`{reader.quote(sign)}` has no exact meaning here; write an inequality with explicit constants"
    )
    return t.Related("vague", left, law, r"\sim")


def smooth_order(side: Row) -> int | None:
    """The 2 of `C^2` or `C^2(R)`."""
    if not side or not side[0].is_a("NAME", "C", "Ccal") or len(side[0].suffixes) != 1:
        return None
    order = only(side[0].script("SUP"), "NUMBER")
    on_line = len(side) == 1 or (
        len(side) == 2 and side[1].is_a("GROUP", "()") and only(side[1].inside, "NAME", "R", "Rbb")
    )
    return int(order.value) if order and on_line and order.value.isdigit() and len(order.value) <= 2 else None


def _smooth(reader: Reader, sides: list[list[Item]], signs: list[Item]) -> t.Prop | None:
    order = smooth_order(sides[1]) if signs[0].value in ("in", "not in") and not reader.in_paper else None
    if order is None:
        return None
    name = only(sides[0], "NAME")
    if name is None or name.value not in reader.smooth or signs[0].value != "in" or len(signs) > 1:
        raise reader.error(sides[0][0], "declare a function in a hypothesis of its own, as in `f in C^2`")
    return t.Smooth(name.value, order)


def _dotted_chain(reader: Reader, sides: list[list[Item]], signs: list[Item]) -> t.Prop:
    """`a_1 \\ge \\dots \\ge a_n`, as a relation between each member and the next."""
    at = next(index for index, side in enumerate(sides) if only(side, "DOTS"))
    dots, sign = sides[at][0], signs[max(at - 1, 0)]
    if sign.value not in t.OPPOSITE or any(each.value not in t.OPPOSITE for each in signs):
        raise reader.error(dots, "dots stand only in a chain of <, <=, =, >= or >")
    before, after = (
        [reader.expression(side) for side in sides[:at]],
        [reader.expression(side) for side in sides[at + 1 :]],
    )
    run, used = general_term(
        reader,
        dots,
        before[-2:] if len(before) > 1 and type(before[-2]) is type(before[-1]) else before[-1:],
        after,
    )
    ops: list[Any] = [each.value for each in signs]
    step = t.Compare(ops[at - 1], run.body, t.substitute(run.body, {run.var: shifted(t.Var(run.var), 1)}))
    last = run.upper if isinstance(run.upper, t.Const) else shifted(run.upper, -1)
    links: list[t.Prop] = [
        t.Compare(op, *pair)
        for op, pair in zip(ops, pairwise(before[: len(before) - run.absorbed + 1]), strict=False)
    ]
    links.append(t.Quantified("all", step, (run.var,), (within(run.var, run.lower, last),)))
    links += [
        t.Compare(op, *pair) for op, pair in zip(ops[at + used :], pairwise(after[used - 1 :]), strict=False)
    ]
    return all_of(links)


def mapping(reader: Reader, row: Row, subjects: list[t.Expr] | None = None) -> t.Prop:
    """`f : A \\to B`."""
    colon, arrow = find(row, "COLON") or 0, find(row, "RELATION", "->") or 0
    if not 0 < colon < arrow - 1 < len(row) - 2:
        raise reader.error(row[colon], "a function is declared as f : A -> B")
    space = t.Operator(
        "functions", (reader.collection(row[colon + 1 : arrow]), reader.collection(row[arrow + 1 :]))
    )
    functions = subjects if subjects is not None else [reader.expression(row[:colon])]
    return all_of(each(functions, lambda function: t.Related("in", function, space)))


def values_of(reader: Reader, row: Row) -> t.Prop:
    """`i = 1, \\dots, n` or `i = 1, 2`."""
    at = find(row, "RELATION") or 0
    subjects = listed(reader, entries(row[:at]))
    values = listed(reader, list(entries(row[at + 1 :])))
    if len(values) == 1 and isinstance(values[0], t.Over):
        collection = as_range(values[0])
        return all_of([t.Related("in", subject, collection) for subject in subjects])
    if has(row, "DOTS"):
        raise reader.error(row[at], "these values are not read; write k = 1, ..., n")
    return all_of([t.Or(tuple(t.Compare("=", subject, value) for value in values)) for subject in subjects])
