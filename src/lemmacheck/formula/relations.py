"""From a parse tree to a proposition: chains, membership, connectives, and lists such as `x, y > 0`.

Intervals and the sets N and Z+ become the inequalities that they stand for, so the claim as read shows them.
"""

from __future__ import annotations

from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from lemmacheck.formula.grammar import Syntax, bracket, first, items, kind, last, parts, unbraced
from lemmacheck.formula.tree import And, Compare, Member, Not, Num, Or, Prop, Smooth

if TYPE_CHECKING:
    from lemmacheck.formula.expressions import Reader

_SPELLED: dict[str, Any] = {"Eq": "=", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}


def all_of(props: list[Prop]) -> Prop:
    return props[0] if len(props) == 1 else And(tuple(props))


def infinity(node: Syntax) -> int:
    """1 for `oo`, -1 for `-oo`, and 0 for anything else."""
    *signs, value = parts(unbraced(node), "sum")
    if len(signs) > 1 or (kind(value), first(value).value) != ("NAME", "oo"):
        return 0
    return -1 if signs and signs[0].value == "-" else 1


def proposition(reader: Reader, node: Syntax) -> Prop:
    match kind(node):
        case "chain":
            return _chain(reader, node.children)
        case "member":
            return _member(reader, *node.children)
        case "list":
            return all_of(listed(reader, node))
        case "conjunction" | "disjunction":
            props = tuple(proposition(reader, part) for part in node.children[::2])
            return And(props) if kind(node) == "conjunction" else Or(props)
        case "negation":
            with reader.nested(node):
                return Not(proposition(reader, node.children[1]))
        case "group" if bracket(node) + last(node).value in ("()", "{}", "[]"):
            with reader.nested(node):
                return proposition(reader, node.children[1])
        case "call" if first(node).value in (*_SPELLED, "And", "Or", "Not"):
            with reader.nested(node):
                return _spelled(reader, node)
        case "OTHERWISE":
            raise reader.error(node, f"`{reader.quote(node)}` stands only as the condition of the last case")
    reader.expression(node)  # a fault inside it is the more useful one to report
    raise reader.error(node, "this is a number, not a statement; a relation such as <= or = is missing")


def _spelled(reader: Reader, node: Syntax) -> Prop:
    name, arguments = first(node).value, reader.arguments(node.children[1])
    if name in _SPELLED and len(arguments) == 2:
        return Compare(_SPELLED[name], *map(reader.expression, arguments))
    if name == "Not" and len(arguments) == 1:
        return Not(proposition(reader, arguments[0]))
    if name in ("And", "Or") and len(arguments) > 1:
        return (And if name == "And" else Or)(tuple(proposition(reader, argument) for argument in arguments))
    raise reader.error(node, f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) > 1)}")


def _chain(reader: Reader, row: list[Syntax]) -> Prop:
    relations = row[1::2]
    for one, other in pairwise(relations):
        if one.value == other.value == "!=":
            raise reader.error(
                other, "a chain of != may or may not compare its ends; join the pairs with `and`"
            )
    sides = [reader.expression(side) for side in row[::2]]
    return all_of([Compare(sign.value, *pair) for sign, pair in zip(relations, pairwise(sides), strict=True)])


def _member(reader: Reader, element: Syntax, relation: Syntax, collection: Syntax) -> Prop:
    if kind(collection) == "SMOOTH":
        if kind(element) != "NAME" or element.value not in reader.smooth or relation.value != "in":
            raise reader.error(element, "declare a function in a hypothesis of its own, as in `f in C^2`")
        return Smooth(element.value, int(collection.value))
    prop = _membership(reader, element, collection)
    return prop if relation.value == "in" else Not(prop)


def _membership(reader: Reader, element: Syntax, collection: Syntax) -> Prop:
    value = reader.expression(element)
    if kind(collection) == "SET":
        domain, *bound = collection.value.split()
        least = [Compare(bound[0], value, Num(Fraction(bound[1])))] if bound else []
        return all_of([Member(value, domain), *least] if domain == "Z" or not least else [*least])
    if bracket(collection) in ("{", r"\{"):
        options = tuple(Compare("=", value, reader.expression(item)) for item in items(collection))
        return options[0] if len(options) == 1 else Or(options)
    if bracket(collection) not in ("(", "[") or len(items(collection)) != 2:
        raise reader.error(
            collection, "an interval has two ends, as in [0, 1); for integers write k in Z and 1 <= k <= n"
        )
    lower, upper = items(collection)
    links: list[Prop] = []
    if infinity(lower) != -1:
        links.append(Compare("<" if bracket(collection) == "(" else "<=", reader.expression(lower), value))
    if infinity(upper) != 1:
        links.append(Compare("<" if last(collection).value == ")" else "<=", value, reader.expression(upper)))
    return all_of(links) if links else Member(value, "R")


def listed(reader: Reader, node: Syntax) -> list[Prop]:
    """The propositions of a list. Names before a relation share it: `m, n in N`."""
    entries, commas = node.children[::2], node.children[1::2]
    for comma, (one, other) in zip(commas, pairwise(entries), strict=True):
        if comma.value == "," and _run_together(one, other):
            raise reader.error(
                comma, "the bounds may or may not apply to both names; write each in full, joined by `and`"
            )
    props: list[Prop] = []
    names: list[Syntax] = []
    for entry in entries:
        if kind(entry) == "NAME" and entry is not entries[-1]:
            names.append(entry)
            continue
        shared = parts(entry, "conjunction")[0]
        if names and not (
            kind(shared) in ("chain", "member")
            and len(shared.children) == 3
            and kind(shared.children[0]) == "NAME"
        ):
            raise reader.error(
                names[0], "names can share only one relation, as in `x, y > 0` or `x, y in [0, 1]`"
            )
        for name in names:
            row = [name, *shared.children[1:]]
            props.append(_chain(reader, row) if kind(shared) == "chain" else _member(reader, *row))
        names = []
        props.append(proposition(reader, entry))
    return props


def _run_together(one: Syntax, other: Syntax) -> bool:
    """Whether two entries are like `0 < x, y < 1`."""
    if kind(one) != "chain" or kind(other) != "chain":
        return False
    left, right = one.children, other.children
    names_meet = kind(left[-1]) == kind(right[0]) == "NAME" and left[-1].value != right[0].value
    return (
        names_meet
        and kind(left[0]) != "NAME"
        and left[-2].value[0] == right[1].value[0]
        and right[1].value[0] in "<>"
    )
