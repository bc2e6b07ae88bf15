"""Read what an operator or a quantifier ranges over: `i = 1, \\dots, n`, `1 \\le i < j \\le n`, `x \\in A :
g(x) > 0`.

The bound letters are those before a colon; failing that, the subjects of `in`, the inner letters of a chain,
or the first side of a single relation.
"""

from dataclasses import dataclass

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of, letter_of
from lemmacheck.formula.layout.items import Item, Row, descend, entries, has, only, split, unbraced
from lemmacheck.formula.names import CONSTANTS, FUNCTION_NAMES, is_word, stem_of
from lemmacheck.formula.parse.reader import INFINITY, ONE, Reader, is_extremum
from lemmacheck.formula.parse.scripts import full_name, is_counter, spelled_name, variable


@dataclass(frozen=True)
class Binder:
    names: tuple[str, ...]
    conditions: tuple[t.Prop, ...]


def within(name: str, lower: t.Expr, upper: t.Expr) -> t.Prop:
    return t.Related("in", t.Var(name), t.Operator("range", (lower, upper)))


def binder(reader: Reader, row: Row, above: Row | None = None, counts: bool = False) -> Binder:
    """`above` is an upper limit. With `counts`, as under a sum, `1 <= k <= n` is a range of integers."""
    row = [_as_comma(item) for item in unbraced(row) if item.kind != "AMPERSAND"]
    (head, *tails), _ = split(row, _is_such_that)
    if not head or not all(tails):
        raise reader.error(row[0], "a variable and its range are needed here")
    if above is not None:
        return _between(reader, head, tails, above)
    names = _bound_names(reader, head)
    with reader.binding(*names):
        statements = [head] * has(head, "RELATION") + tails
        conditions = [part for each in statements for part in t.conjuncts(reader.proposition(each))]
    if len(names) == 1 and (counts or is_counter(names[0])):
        conditions = _as_range(names[0], conditions, counts)
    return Binder(names, tuple(conditions))


def _as_comma(item: Item) -> Item:
    return Item("COMMA", ";", item.start, item.end) if item.kind == "ROW" else item


def _is_such_that(item: Item) -> bool:
    return item.kind in ("COLON", "MID") or item.is_a(
        "WORD", "st", "with", "satisfying", "suchthat", "where", "if"
    )


def _between(reader: Reader, head: Row, tails: list[list[Item]], above: Row) -> Binder:
    """`_{i, j = 1}^{n}`, perhaps with further conditions."""
    pieces = entries(head)
    at = next((index for index, piece in enumerate(pieces) if has(piece, "RELATION")), len(pieces) - 1)
    sides, signs = split(pieces[at], lambda item: item.kind == "RELATION")
    if (
        [sign.value for sign in signs] not in (["="], [">="], [])
        or not all([*sides, *pieces])
        or not (signs or reader.lenient)
    ):
        raise reader.error(head[0], "this needs its index and both limits, as in _{k=1}^{n}")
    names = tuple(variable(reader, piece) for piece in (*pieces[:at], sides[0]))
    lower, upper = reader.expression(sides[1]) if signs else ONE, reader.expression(above)
    with reader.binding(*names):
        further = [reader.proposition(piece) for piece in (*pieces[at + 1 :], *tails)]
    return Binder(names, (*(within(name, lower, upper) for name in names), *further))


def _bound_names(reader: Reader, head: Row) -> tuple[str, ...]:
    names: list[str] = []
    waiting: list[Row] = []
    continues = False  # within the values of `i = 1, ..., n`
    pieces = split(head, lambda item: item.kind == "COMMA" or item.is_a("WORD", "and"))[0]
    for piece in pieces:
        sides, signs = split(piece, lambda item: item.kind == "RELATION")
        if not all(sides):
            raise reader.error(head[0], "a variable and its range are needed here")
        if not signs:
            waiting += [] if continues else [piece]
            continue
        continues = signs[0].value == "=" or (signs[0].value == "in" and sides[1][0].kind == "NUMBER")
        mentioned = any(item.value in names for item in descend(sides[0]))
        found = [] if mentioned else _subjects(reader, sides, signs)
        if (
            names
            and signs[0].value not in ("in", "=")
            and any(item.value in names for item in descend(piece))
        ):
            found = []
        names += [variable(reader, each) for each in (*waiting, *found)]
        waiting = []
    if len(waiting) == 1 and (group := only(waiting[0], "GROUP", "()")):
        waiting = list(entries(group.inside))
    names += [variable(reader, each) for each in waiting]
    if not names:
        raise reader.error(head[0], "name the variable first, as in `x: g(x) <= 1`")
    return tuple(dict.fromkeys(names))


def _subjects(reader: Reader, sides: list[list[Item]], signs: list[Item]) -> list[Row]:
    def is_letter(side: Row) -> bool:
        return len(side) == 1 and side[0].kind == "NAME" and side[0].value != "oo"

    if signs[-1].value == "in" and (group := only(sides[0], "GROUP", "()")):
        return list(entries(group.inside))
    if signs[-1].value == "in" and all(map(is_letter, sides[:-1])):
        return list(sides[:-1])
    inner: list[Row] = [side for side in sides[1:-1] if is_letter(side)]
    if inner:
        descending = signs[0].value in (">", ">=") and is_letter(sides[0]) and not is_letter(sides[-1])
        return [sides[0], *inner] if descending and sides[0][0].value.islower() else inner
    if is_letter(sides[0]):
        pair = {sides[0][0].value, sides[1][0].value}
        both = is_letter(sides[1]) and pair in ({"i", "j"}, {"x", "y"}) and signs[0].value in ("!=", "<", ">")
        outside = sides[1][0].value in reader.bound or _occurs_outside(reader, sides[1][0])
        if sides[0][0].value in reader.bound and is_letter(sides[1]) and not outside:
            return [sides[1]]
        return [sides[0], sides[1]] if both and not outside else [sides[0]]
    if is_letter(sides[1]) and only(sides[0], "NUMBER"):
        return [sides[1]]
    letters = [
        item
        for item in descend([item.bare if item.kind == "GROUP" else item for item in sides[0]])
        if item.kind == "NAME" and item.value not in (*CONSTANTS, *FUNCTION_NAMES) and not is_word(item.value)
        if not (reader.notation.is_function(key_of(item)) and has(sides[0][1:], "GROUP") and item in sides[0])
    ]
    return [[letters[0].without("SUP")]] if len({item.value for item in letters}) == 1 else []


def _occurs_outside(reader: Reader, item: Item) -> bool:
    """Whether the letter has been met free earlier in the formula."""
    return any(use.name == item.value and item.value not in use.bound for use in reader.uses)


def _as_range(name: str, conditions: list[t.Prop], counts: bool) -> list[t.Prop]:
    """`1 <= k <= n` as a range of integers, and under a sum `k >= 1` and `k in Z` too."""
    var = t.Var(name)
    match conditions:
        case [t.Compare("<=", lower, first), t.Compare("<=", second, upper)] if first == second == var:
            if counts or ((lower == ONE and name != "t") or (lower == ONE and isinstance(upper, t.Var))):
                return [within(name, lower, upper)]
        case [t.Compare(">=", first, lower)] | [t.Member(_, "Z"), t.Compare(">=", first, lower)] if (
            counts and first == var
        ):
            return [within(name, lower, INFINITY)]
        case [t.Member(first, "Z")] if counts and first == var:
            return [within(name, t.Neg(INFINITY), INFINITY)]
    return conditions


def ranges(bound: Binder) -> list[tuple[str, t.Expr, t.Expr]] | None:
    """Each name with its limits, if the conditions say no more than that."""
    found = []
    for name, condition in zip(bound.names, bound.conditions, strict=False):
        match condition:
            case t.Related("in", t.Var(var), t.Operator("range", (lower, upper))) if var == name:
                found.append((name, lower, upper))
    return found if len(found) == len(bound.names) == len(bound.conditions) else None


def mentions(row: Row, names: tuple[str, ...]) -> bool:
    """Whether one of the variables occurs in the row before an operator binds it anew."""
    for item in row:
        if item.kind == "BIG" or is_extremum(item):
            rebound = _letters_bound_by(item.script("SUB") or ())
            names = tuple(name for name in names if name not in rebound)
        if item.kind == "NAME" and _is_one_of(item, names):
            return True
        if any(mentions(inner, names) for inner in item.rows) or mentions(item.suffixes, names):
            return True
    return False


def _is_one_of(item: Item, names: tuple[str, ...]) -> bool:
    """`w_i` may be a coordinate of w, and `w_t` is another point."""
    below = item.script("SUB")
    coordinate = below is None or any(each.value in ("i", "j") for each in below)
    return (coordinate and letter_of(item) in names) or (
        full_name(item) in names and letter_of(item) == stem_of(item.value)
    )


def _letters_bound_by(below: Row) -> set[str]:
    """Roughly what `binder` would find."""
    found: set[str] = set()
    for entry in entries(below):
        sides = split(entry, lambda each: each.kind in ("RELATION", "COLON"))[0]
        chained = len(sides) > 2 and not has(entry, "COLON")
        for side in sides[1:-1] if chained else sides[:1]:
            letters = [each for each in descend(side) if each.kind == "NAME"]
            found.update(spelled_name(each) or letter_of(each) for each in letters)
    return found
