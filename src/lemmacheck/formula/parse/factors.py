"""Read one factor: decide what its first item is, and hand it to the module that knows that kind."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of
from lemmacheck.formula.layout.items import Gap, Item, entries, has, is_statement, is_sum, only
from lemmacheck.formula.names import FUNCTION_NAMES
from lemmacheck.formula.parse import arrays, calls, chance, differentials, letters, operators
from lemmacheck.formula.parse.binders import binder, mentions
from lemmacheck.formula.parse.dots import UNCLEAR, listed
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.products import misplaced
from lemmacheck.formula.parse.reader import Reader, Rest, is_extremum, next_is
from lemmacheck.formula.parse.scripts import full_name, named
from lemmacheck.formula.parse.sets import braces
from lemmacheck.formula.parse.spelled import spelled
from lemmacheck.formula.parse.suffixes import suffixed
from lemmacheck.formula.source import STRAY_COMMA, LimitError, ParseError

_FAMILY_OPERATIONS = {r"\cup": "union", r"\cap": "intersection"}
_ORDERS = {"O": "O", "Ocal": "O", "o": "o", "Omega": "Omega", "omega": "omega", "Theta": "Theta", "Oscr": "O"}
_VAGUE_ORDERS = ("Otilde", "Ocaltilde", "Omegatilde", "Thetatilde", "O", "Ocal", "o")


def factor(reader: Reader, rest: Rest) -> t.Expr:
    item = rest.popleft()
    with reader.nested(item):
        match item.kind:
            case "NUMBER":
                number = chance.indicator(reader, item, rest) if item.value == "1" else None
                return number or suffixed(reader, t.Num(Fraction(item.value)), item.suffixes, rest)
            case "NAME":
                return _name(reader, item, rest)
            case "GROUP" | "GRID":
                return _group_or_opaque(reader, item, rest)
            case "PAIR" if differentials.is_leibniz(item):
                return differentials.leibniz(reader, item, rest)
            case "PAIR" | "ROOT":
                return suffixed(reader, _built(reader, item), item.suffixes, rest)
            case "FUNCTION" if item.value == "sqrt":
                return calls.application(reader, item, rest)
            case "FUNCTION" if rest:
                return arrays.operator(reader, replace(item, kind="NAME"), rest) or opaque(reader, [item])
            case "BINARY" if item.value in _FAMILY_OPERATIONS and item.script("SUB"):
                return operators.series(
                    reader, replace(item, kind="BIG", value=_FAMILY_OPERATIONS[item.value]), rest
                )
            case "BIG":
                return operators.series(reader, item, rest)
            case "INTEGRAL":
                return differentials.integral(reader, item, rest)
            case "NABLA":
                return differentials.gradient(reader, item, rest)
            case "SYMBOL" if item.value == r"\emptyset":
                return t.Operator("listed")
            case "SYMBOL" if reader.lenient and item.value != r"\top":
                return opaque(reader, [item])
            case "DOTS":
                raise reader.error(item, UNCLEAR)
    raise misplaced(reader, item)


def _built(reader: Reader, item: Item) -> t.Expr:
    """A fraction, a binomial or a root."""
    if not all(item.rows):
        raise reader.error(item, "this macro has an empty argument")
    with reader.event(False):
        args = [reader.expression(row) for row in item.rows]
    return calls.build(reader, item, item.value, args[::-1] if item.value == "root" else args)


def _name(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    name = item.value
    if (reader.functions or reader.smooth) and (value := calls.declared(reader, item, rest)):
        return value
    if reader.functions and (constant := reader.functions.get(full_name(item))) and not constant.params:
        base, left = named(reader, item)
        return suffixed(reader, base, left, rest)
    if value := spelled(reader, item, rest):
        return value
    extreme = FUNCTION_NAMES.get(name, name)
    if is_extremum(replace(item, value=extreme)) and (
        item.style != "plain" or next_is(rest, "()", "{}") or _has_range(item, rest)
    ):
        return operators.extremum(reader, replace(item, value=extreme), rest)
    if calls.is_builtin(reader, item, rest):
        return calls.application(reader, item, rest)
    if op := chance.sign_of(reader, item, rest):
        return chance.chance(reader, item, op, rest)
    if name in chance.LAWS and (value := chance.law(reader, item, rest)):
        return value
    if name in ("Rbb", "Zbb", "Nbb"):
        return reader.collection([item])
    special = (
        chance.indicator(reader, item, rest)
        or arrays.operator(reader, item, rest)
        or _order(reader, item, rest)
    )
    return special or letters.letter(reader, item, rest)


def _has_range(item: Item, rest: Rest) -> bool:
    """Whether plain text has `max_{x in A} f(x)`, and not a variable such as `max_rate`."""
    below = item.script("SUB")
    return bool(below and rest) and (item.suffixes[0].style != "plain" or rest[0].kind in ("NAME", "GROUP"))


def _order(reader: Reader, item: Item, rest: Rest) -> t.Expr | None:
    """`O(n)`. With a tilde or a subscript it hides factors of its own, and has no exact meaning."""
    name, notation = item.value, reader.notation
    if not next_is(rest, "()", "[]") or has(rest[0].inside, "COMMA") or not rest[0].inside:
        return None
    if name in _VAGUE_ORDERS and (item.suffixes or name not in _ORDERS):
        if not (reader.lenient and name != "o"):
            return None
        group = rest.popleft()
        vague = t.Opaque(
            opaque(reader, [item]).template.replace("#1", r"\tilde{O}").split("#")[0] + "(#1)",
            (reader.expression(group.inside),),
        )
        return suffixed(reader, t.Order("O", vague), group.suffixes, rest)
    if name not in _ORDERS or item.suffixes or (name in notation.functions and name in notation.subjects):
        return None
    if (
        name in ("omega", "Omega", "Theta", "o")
        and key_of(item) in (notation.subjects if name == "o" else notation.bare)
        and (
            not reader.lenient
            or name in ("omega", "o")
            or (only(rest[0].inside, "NAME") and rest[0].inside[0].value not in "nNTdm")
        )
    ):
        return None
    group = rest.popleft()
    kind: Any = _ORDERS[name]
    return suffixed(reader, t.Order(kind, reader.expression(group.inside)), group.suffixes, rest)


def _group_or_opaque(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    if not reader.lenient:
        return _group(reader, item, rest)
    before = list(rest)
    try:
        return _group(reader, item, rest)
    except LimitError:
        raise
    except ParseError:
        if item.value in ("()", "[]") and has(item.inside, "WORD") and item.gap > Gap.NONE:
            raise
    rest.clear()
    rest.extend(before)
    return opaque(reader, [item])


def _group(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    if item.kind == "GRID":
        return suffixed(reader, arrays.grid(reader, item), item.suffixes, rest)
    brackets, inside = item.value, item.inside
    if brackets in ("||", "‖‖", "⟨⟩"):
        return arrays.fenced(reader, item, rest)
    if brackets == ".|":
        return differentials.evaluated(reader, item)
    if not inside and brackets != "⦃⦄":
        raise reader.error(item, "these brackets hold nothing")
    if brackets in ("⌊⌋", "⌈⌉"):
        value: t.Expr = t.Call("floor" if brackets == "⌊⌋" else "ceil", (reader.expression(inside),))
        return suffixed(reader, value, item.suffixes, rest)
    below = item.script("SUB") or ()
    runs = has(below, "RELATION") or (only(below, "NAME") and mentions(inside, (below[0].value,)))
    if runs and reader.in_paper and brackets in ("()", "[]"):  # a sequence has an order, and a set has none
        return opaque(reader, [item])
    if runs and brackets in ("()", "⦃⦄", "{}"):
        bound = binder(reader, item.script("SUB") or (), item.script("SUP"), counts=True)
        with reader.binding(*bound.names):
            return t.Over("set", reader.expression(inside), bound.names, bound.conditions)
    if reader.in_event and is_statement(inside) and not has(inside, "COLON"):
        return suffixed(reader, _as_event(reader, item), item.suffixes, rest)
    if has(inside, "COMMA", "COLON", "MID") or not inside or brackets in ("(]", "[)", "⟦⟧"):
        return suffixed(reader, _several(reader, item), item.suffixes, rest)
    if (
        brackets == "⦃⦄"
        and len(inside) == 1
        and inside[0].kind in ("NAME", "NUMBER")
        and not (inside[0].script("SUP") or item.suffixes)
    ) and (reader.lenient or reader.notation.rich):
        return braces(reader, item, inside)
    _check_grouping(reader, item)
    value = reader.expression(inside)
    if isinstance(value, t.Operator) and value.name == "compose" and next_is(rest, "()"):
        group = rest.popleft()
        return suffixed(
            reader, t.At(value, tuple(map(reader.expression, entries(group.inside)))), group.suffixes, rest
        )
    if (
        reader.lenient
        and next_is(rest, "()")
        and (has(rest[0].inside, "COMMA") or (not item.suffixes and letters.is_point(rest[0])))
    ):
        value, group = suffixed(reader, value, item.suffixes), rest.popleft()
        return suffixed(
            reader, t.At(value, tuple(map(reader.expression, entries(group.inside)))), group.suffixes, rest
        )
    touches = not reader.source.latex and next_is(rest, "[]") and rest[0].gap == Gap.NONE
    if touches and not item.suffixes and (reader.notation.rich or not is_sum(rest[0].inside)):
        return letters.indexed(reader, value, rest)
    return suffixed(reader, value, item.suffixes, rest)


def _as_event(reader: Reader, item: Item) -> t.Expr:
    """`\\{X > a\\}` as an operand of a union: the outcomes at which its indicator is 1."""
    with reader.event(False):
        return t.Over("set", t.Var("omega"), ("omega",), (reader.proposition(item.inside),))


def _check_grouping(reader: Reader, item: Item) -> None:
    """Square and curly brackets may do more than group."""
    inside = item.inside
    if item.value not in ("[]", "⦃⦄") or (item.script("SUB") and item.value == "[]"):
        return
    grouping = reader.notation.rich and len(inside) > 1
    if item.value == "⦃⦄" and not grouping:
        reader.doubt(item, "curly brackets may mean a fractional part; write round ones, or x - floor(x)")
    if not (grouping or has(inside, "SIGN") or any(each.is_a("GROUP", "()") for each in inside)):
        reader.doubt(item, "square brackets may mean an integer part; write round ones, or floor(x)")
    if len(inside) == 1 and inside[0].kind in ("NAME", "NUMBER") and not inside[0].script("SUP"):
        raise reader.error(item, "these brackets may make a set")


def _several(reader: Reader, item: Item) -> t.Expr:
    """Brackets round a list: a set, an interval or a tuple."""
    if not (reader.lenient or reader.notation.rich):
        stray = next((each for each in item.inside if each.kind in ("COMMA", "COLON", "MID")), item)
        raise misplaced(reader, stray) if stray is not item else reader.error(item, STRAY_COMMA)
    if item.value == "⦃⦄" or (item.value == "{}" and not reader.source.latex):
        return braces(reader, item, item.inside)
    if item.value != "()" and item.value != "{}" and len(entries(item.inside)) == 2:
        return reader.collection([item.bare])
    if item.value != "()" or has(item.inside, "COLON", "MID"):
        raise reader.error(item, "these brackets are not read; write a vector as a column, or as (a, b, c)")
    values = listed(reader, list(entries(item.inside)))
    if has(item.inside, "DOTS"):
        return opaque(reader, [item.bare])
    return t.Operator("tuple", tuple(values))
