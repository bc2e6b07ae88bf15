"""Read expectations, variances, probabilities, indicators and the named laws.

Without brackets, an expectation takes the rest of its term, up to the next such sign. A power after square
brackets is outside the expectation; after round ones that hold a sum, as in `E(X - m)^2`, it is inside.
"""

from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of
from lemmacheck.formula.layout.items import (
    STARTS_OPERAND,
    Gap,
    Item,
    Row,
    descend,
    entries,
    has,
    is_statement,
    is_sum,
    only,
    split,
)
from lemmacheck.formula.parse.arguments import is_operator
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import Reader, Rest, next_is, take, term_length
from lemmacheck.formula.parse.suffixes import suffixed
from lemmacheck.formula.source import LimitError, ParseError

_SIGNS = {
    **dict.fromkeys(["Ebb", "Expectation", "Ex"], "expectation"),
    **dict.fromkeys(["Pbb", "Pr", "Prob", "Probability"], "probability"),
    **dict.fromkeys(["Var", "var", "Vbb", "Variance"], "variance"),
    **dict.fromkeys(["Cov", "cov", "Covariance"], "covariance"),
}
_INDICATORS = ("onebb", "onebold", "Ibb", "Indicator", "indicator", "Ind")
_BRACKETS = ("()", "[]", "⦃⦄")
LAWS: dict[str, t.OperatorName] = {
    **dict.fromkeys(["Ncal", "Normal", "normal", "Gaussian", "Nscr", "Nsf"], "normal"),
    **dict.fromkeys(["Bernoulli", "bernoulli", "Ber", "Bern"], "bernoulli"),
    **dict.fromkeys(["Rademacher", "rademacher", "Rad"], "rademacher"),
    **dict.fromkeys(["Uniform", "uniform", "Unif", "unif", "Ucal"], "uniform"),
}


def sign_of(reader: Reader, item: Item, rest: Rest) -> str | None:
    """Which operator the name is here, if any."""
    name, group = item.value, rest[0] if next_is(rest, *_BRACKETS) else None
    if name in ("Ebb", "Pbb"):
        return _SIGNS[name] if rest and rest[0].kind in STARTS_OPERAND else None
    if name in _SIGNS:
        return _SIGNS[name] if group or (item.style != "plain" and rest and rest[0].kind == "NAME") else None
    notation, key = reader.notation, key_of(item)
    if name in ("E", "Ebold", "Esf"):
        if key in notation.subjects and not (item.style == "upright" and group):
            return None
        if name != "E" or item.style == "upright":
            return "expectation" if rest and rest[0].kind in STARTS_OPERAND else None
        own = reader.lenient and key in notation.bare and group is not None and group.value == "()"
        norm = (
            next_is(rest, "‖‖", "||") and key not in notation.subjects and (reader.lenient or notation.rich)
        )
        return "expectation" if (group and not own) or norm else None
    if name in ("P", "Pbold", "Psf", "Pcal") and group:
        if _is_event(group.inside) and (name != "Pcal" or has(group.inside, "RELATION")):
            return "probability"
        events = any(
            notation.kinds.get(key_of(each)) == "event" for each in group.inside if each.kind == "NAME"
        )
        return "probability" if events or item.style == "upright" else None
    return None


def _is_event(inside: Row) -> bool:
    return bool(inside) and (
        is_statement(inside)
        or any(item.value in (r"\cup", r"\cap", "union", "intersection") for item in inside)
    )


def chance(reader: Reader, sign: Item, op: Any, rest: Rest) -> t.Expr:
    if has(sign.suffixes, "PRIME", "BANG") or (sign.script("SUP") and not only(sign.script("SUP"), "NUMBER")):
        raise reader.error(sign, "this superscript is not read")
    over = _marks(reader, sign.script("SUB"))
    powers = sign.without("SUB").suffixes
    if not next_is(rest, *_BRACKETS, "{}") or (op == "expectation" and _brackets_a_factor(reader, rest)):
        return suffixed(reader, t.Chance(op, (_bare_argument(reader, op, rest),), (), over), powers)
    group = rest.popleft()
    inside = (
        inner.inside
        if group.value == "{}" and (inner := only(group.inside, *("GROUP", *_BRACKETS)))
        else group.inside
    )
    (subject, *conditions), _ = split(inside, lambda item: item.kind == "MID" or item.is_a("WORD", "given"))
    if not subject or not all(conditions):
        raise reader.error(group, "an argument is missing here")
    given = tuple(node for row in conditions for node in _parts(reader, row))
    if op == "probability":
        args: tuple[t.Node, ...] = (event(reader, subject),)
    else:
        with reader.event(False):
            args = tuple(reader.expression(entry) for entry in entries(subject))
    if op == "covariance" and len(args) == 1:
        args *= 2
    if len(args) != 1 + (op == "covariance"):
        raise reader.error(sign, f"{sign.value} cannot take {len(args)} arguments")
    return suffixed(reader, suffixed(reader, t.Chance(op, args, given, over), powers), group.suffixes, rest)


def _brackets_a_factor(reader: Reader, rest: Rest) -> bool:
    """Whether the bracket after E holds only part of the argument, as in `E(X - m)^2`."""
    group = rest[0]
    if has(group.inside, "MID") or not is_sum(group.inside):
        return False
    after = rest[1] if len(rest) > 1 else None
    if group.script("SUP"):
        if group.value == "()" and not reader.lenient:
            return True
        reason = "the power may be inside or outside the expectation; write E[(...)^2] or (E[...])^2"
        return reader.choose(
            group.suffixes[0],
            reason,
            "the power is inside the expectation",
            "the power is outside the expectation",
            group.value == "()",
        )
    if group.value == "()" and after and after.is_a("GROUP", "()"):
        reason = (
            "this factor may be inside or outside the expectation; put the whole argument in square brackets"
        )
        return reader.choose(
            after, reason, "the expectation is of both brackets", "the expectation is of the first bracket"
        )
    return False


def _bare_argument(reader: Reader, op: str, rest: Rest) -> t.Node:
    row = list(rest)[: term_length(rest)]
    if op != "expectation":
        with reader.event(op == "probability"):
            return reader.factor(rest)
    first = row[0]
    if first.kind in ("BIG", "INTEGRAL") or (is_operator(reader, first) and first.script("SUB")):
        with reader.event(False):
            return reader.factor(rest)
    end = len(row)
    for index, item in enumerate(row):
        if (
            index
            and item.value in ("Ebb", "Pbb")
            and row[index - 1].kind != "BIG"
            and not is_operator(reader, row[index - 1])
        ):
            end = index - (row[index - 1].kind == "TIMES")
            break
    for index, item in enumerate(row[:end]):
        if index and (
            item.is_a("TIMES", "/") or (item.kind == "TIMES" and item.gap > Gap.NONE and reader.lenient)
        ):
            reason = "this may be inside or outside the expectation; put its argument in square brackets"
            if not reader.choose(
                item, reason, "the expectation is of the whole term", "the expectation ends at the sign"
            ):
                end = index
            break
    with reader.event(False):
        return reader.expression(take(rest, end))


def event(reader: Reader, row: Row) -> t.Node:
    if (group := only(row, "GROUP", "⦃⦄")) and is_statement(group.inside) and not has(group.inside, "COLON"):
        row = group.inside
    if (is_statement(row) and not has(row, "BINARY")) or has(row, "RELATION", "WORD"):
        with reader.event(False):
            return reader.proposition(row)
    with reader.event():
        parts = [reader.expression(entry) for entry in entries(row)]
    return parts[0] if len(parts) == 1 else t.Operator("intersection", tuple(parts))


def _parts(reader: Reader, row: Row) -> list[t.Node]:
    """The events and variables of a condition."""
    pieces = list(entries(row))
    if has(row, "DOTS") and not has(row, "RELATION"):
        return list(listed(reader, pieces))
    if has(row, "RELATION") and not all(has(piece, "RELATION") for piece in pieces) and has(row, "DOTS"):
        return [reader.proposition(row)]
    return [event(reader, piece) for piece in pieces]


def _marks(reader: Reader, below: Row | None) -> tuple[t.Node, ...]:
    if not below:
        return ()
    if group := only(below, "GROUP", "()"):
        below = group.inside if not reader.source.latex else below
    try:
        if has(below, "RELATION"):
            return t.conjuncts(reader.proposition(below))
        return tuple(listed(reader, list(entries(below))))
    except LimitError:
        raise
    except ParseError:
        return (opaque(reader, below),)


def indicator(reader: Reader, item: Item, rest: Rest) -> t.Expr | None:
    """`1\\{A\\}`, `1_A` or `I(x > 0)`. A bold 1 with no event is the vector of ones."""
    below = item.script("SUB")
    group = rest[0] if next_is(rest, *_BRACKETS) else None
    if item.value not in _INDICATORS:
        if item.value not in ("1", "I", "Ibold", "chi", "Ical") or item.script("SUP"):
            return None
        inside = group.inside if group and not below else below or ()
        if braced := only(inside, "GROUP", *_BRACKETS):
            inside = braced.inside
        if group and not below and group.gap >= Gap.THIN:
            return None
        if not (has(inside, "RELATION") or (item.value == "1" and below)):
            return None
    elif item.value.startswith("one") and _is_ones(reader, item, below, group):
        size = (reader.expression(below),) if below else ()
        return suffixed(reader, t.Operator("ones", size), item.without("SUB").suffixes, rest)
    if (
        below
        and group
        and group.value == "()"
        and not has(below, "RELATION")
        and not is_statement(group.inside)
    ):
        point = reader.expression(rest.popleft().inside)
        return suffixed(
            reader, t.Indicator(t.Related("in", point, reader.collection(below))), group.suffixes, rest
        )
    if below:
        braced = only(below, "GROUP", "[]")
        return suffixed(
            reader,
            t.Indicator(event(reader, braced.inside if braced else below)),
            item.without("SUB").suffixes,
        )
    if group is None or not group.inside:
        return None
    return suffixed(reader, t.Indicator(event(reader, rest.popleft().inside)), group.suffixes, rest)


def _is_ones(reader: Reader, item: Item, below: Row | None, group: Item | None) -> bool:
    if below:
        size = only(below, "NAME", *"dnmkpNK")
        return size is not None and reader.notation.kinds.get(size.value) not in ("set", "event")
    return (
        group is None
        or bool(item.suffixes)
        or (group.value == "()" and is_sum(group.inside) and not is_statement(group.inside))
    )


def law(reader: Reader, item: Item, rest: Rest) -> t.Expr | None:
    name = LAWS[item.value]
    if name == "rademacher" and not rest and not item.suffixes:
        return t.Operator(name) if item.style != "plain" or item.value[0] == "R" else None
    if item.suffixes or not next_is(rest, *_BRACKETS, "{}", "[)", "(]"):
        return None
    # In a paper, a calligraphic N may be a covering number, and a calligraphic U any function.
    if (
        reader.in_paper
        and "cal" in item.value
        and not any(each.value in ("~", "iid", "‖") for each in descend(reader.row))
    ):
        return None
    group = rest[0]
    pieces = entries(group.inside)
    if name == "uniform" and pieces and not group.suffixes:
        one = len(pieces) == 1 and group.value == "()"
        return t.Operator(name, (reader.collection(rest.popleft().inside if one else [rest.popleft()]),))
    wanted = {"normal": 2, "bernoulli": 1, "rademacher": 0}.get(name)
    if len(pieces) != wanted or not all(pieces) or has(group.inside, "MID") or group.suffixes:
        return None
    rest.popleft()
    return t.Operator(name, tuple(map(reader.expression, pieces)))
