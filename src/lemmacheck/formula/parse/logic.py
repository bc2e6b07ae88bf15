"""Read the words that bind a proposition most loosely: quantifiers and implications. `lists.py` reads the
rest.
"""

from dataclasses import replace
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Gap, Item, Row, find, has, only, split
from lemmacheck.formula.parse import phrases
from lemmacheck.formula.parse.binders import Binder, binder
from lemmacheck.formula.parse.lists import props_of
from lemmacheck.formula.parse.reader import ONE, Reader
from lemmacheck.formula.parse.scripts import is_counter
from lemmacheck.formula.parse.sets import all_of

_ALL = ("all", "every", "any", "each")
#: The words after which the hypotheses or the range of a statement follow.
FOR = ("for", "forall", "given", "where", "whenever", "when", "if")


def tidied(row: Row) -> list[Item]:
    """The row without the punctuation at its ends, and with `such that` and the like as one word."""
    kept: list[Item] = []
    for item in row:
        pair = (kept[-1].value, item.value) if kept and kept[-1].kind == item.kind == "WORD" else None
        if pair in (
            ("such", "that"),
            ("so", "that"),
            ("there", "exists"),
            ("there", "exist"),
            ("we", "have"),
            ("it", "holds"),
        ):
            kept[-1] = replace(
                kept[-1], value={"that": "st", "have": "then", "holds": "then"}.get(item.value, "exists")
            )
        elif not (pair == ("then", "that") or (item.is_a("WORD", "holds") and kept)):
            while (
                item.is_a("WORD", *FOR, "and", "or", "then", "implies", "st")
                and kept
                and kept[-1].kind in ("COMMA", "STOP")
            ):
                kept.pop()
            kept.append(item)
    while kept and (
        kept[-1].kind in ("COMMA", "STOP")
        or kept[-1].is_a("WORD", "as", "componentwise", "coordinatewise", "entrywise", "elementwise")
    ):
        kept.pop()
    if len(kept) > 2 and [item.value for item in kept[-2:]] == ["almost", "surely"]:
        del kept[-2:]
    while kept and kept[0].is_a("WORD", "let", "assume", "suppose", "that", "the", "as"):
        del kept[0]
    if len(kept) > 3 and (group := only(kept[-1:], "GROUP", "()")) and _is_range_in_brackets(group):
        kept[-1:] = [replace(group, kind="WORD", value="for", rows=()), *group.inside]
    return kept


def _is_range_in_brackets(group: Item) -> bool:
    """Whether it is the `(t = 1, \\dots, T)` after a formula."""
    inside = group.inside
    return (
        group.gap >= Gap.THIN
        and has(inside, "RELATION")
        and inside[0].kind in ("NAME", "NUMBER")
        and not has(inside, "WORD")
    )


def proposition(reader: Reader, row: Row) -> t.Prop:
    row = tidied(row)
    if not row:
        raise reader.source.error(len(reader.source.text.rstrip()), "the formula ends too early")
    with reader.nested(row[0]):
        return _statement(reader, row) if has(row, "WORD") else all_of(props_of(reader, row))


def _statement(reader: Reader, row: Row) -> t.Prop:
    if row[0].is_a("WORD", "for", "forall", "exists"):
        return _quantifier_first(reader, row)
    if row[0].is_a("WORD", "if") and (cut := find(row, "WORD", "then") or find(row, "COMMA")):
        return _implication(reader, row[1:cut], row[cut + 1 :])
    if cut := find(row, "WORD", "for", "forall"):
        return _quantified(reader, row[cut], row[cut + 1 :], row[:cut])
    if (
        (cut := find(row, "WORD", "probability", "wp"))
        and has(row[:cut], "RELATION")
        and not has(row[: cut - 1], "WORD")
    ):
        return _with_probability(reader, row[: cut - (row[cut].value != "wp")], row[cut:])
    if (cut := find(row, "WORD", "as")) and (limit := _as_limit(reader, row[:cut], row[cut + 1 :])):
        return limit
    if cut := find(row, "WORD", "iff"):
        return t.And(
            (_implication(reader, row[:cut], row[cut + 1 :]), _implication(reader, row[cut + 1 :], row[:cut]))
        )
    if cut := find(row, "WORD", "implies"):
        return _implication(reader, row[:cut], row[cut + 1 :])
    if cut := find(row, "WORD", "if", "when", "whenever"):
        return _implication(reader, row[cut + 1 :], row[:cut])
    if (
        (cut := find(row, "WORD", "where", "with", "as"))
        and has(row[cut:], "RELATION")
        and find(phrases.with_verb(row), "WORD", *phrases.VERBS) is None
    ):
        return t.And((proposition(reader, row[:cut]), proposition(reader, row[cut + 1 :])))
    return all_of(props_of(reader, row))


def _with_probability(reader: Reader, statement: Row, tail: Row) -> t.Prop:
    """`X = 1 with probability p`, perhaps `at least` or `at most`."""
    words = [item.value for item in tail[1:] if item.kind == "WORD"]
    relations: dict[str, t.Relation] = {"": "=", "one": "=", "at least": ">=", "at most": "<="}
    if " ".join(words) not in relations:
        raise reader.error(tail[0], "write this as Pr[...] = p")
    chance = ONE if words == ["one"] else reader.expression(tail[1 + len(words) :])
    event = proposition(reader, statement)
    if chance == ONE and "most" not in words:
        return event
    return t.Compare(relations[" ".join(words)], t.Chance("probability", (event,)), chance)


def _as_limit(reader: Reader, statement: Row, tail: Row) -> t.Prop | None:
    """`a_n -> 0 as n -> oo`."""
    if not (find(statement, "RELATION", "->") and find(tail, "RELATION", "->")):
        return None
    tendency, point = proposition(reader, statement), proposition(reader, tail)
    match tendency, point:
        case t.Related("->", body, value), t.Related(arrow, t.Var(var), to):
            side: Any = arrow[2:]
            return t.And((t.Compare("=", t.Limit("lim", body, var, to, side), value), point))
    return None


def _implication(reader: Reader, condition: Row, body: Row) -> t.Prop:
    conditions = t.conjuncts(proposition(reader, condition))
    return t.Quantified("all", proposition(reader, body), (), conditions)


def _quantifier_first(reader: Reader, row: Row) -> t.Prop:
    """`for all x in A, ...` or `there exists c > 0 such that ...`."""
    cuts = [index for index, item in enumerate(row) if item.kind == "COLON" or item.is_a("WORD", "then")]
    if row[0].value == "exists":
        cuts = cuts or [index for index, item in enumerate(row) if item.is_a("WORD", "st", "with")]
    for index, item in enumerate(row):
        ends = (
            item.kind == "COMMA"
            or item.is_a("WORD", "forall", "exists")
            or (item.gap >= Gap.THIN and row[index - 1].kind == "NAME" == item.kind)
        )
        first = split(row[index + 1 :], lambda each: each.kind == "COMMA")[0][0]
        if (
            not cuts
            and index > 1
            and ends
            and has(first, "RELATION", "WORD")
            and (has(row[:index], "RELATION") or not has(row[index + 1 :], "COMMA"))
        ):
            cuts = [index]
    if not cuts:
        raise reader.error(
            row[0], "put a colon between the variables and the statement, as in `for all x > 0: ...`"
        )
    cut = cuts[0]
    keeps = row[cut].kind == "NAME" or row[cut].value in ("forall", "exists")
    return _quantified(reader, row[0], row[1:cut], row[cut + (not keeps) :])


def range_words(row: Row) -> tuple[list[Item], list[Item]]:
    """The words that describe the variables of a range, such as `positive integers`, and the rest of it."""
    start = next(
        (
            index
            for index, item in enumerate(row)
            if item.kind not in ("WORD", "HYPHEN") or item.value == "not"
        ),
        len(row),
    )
    words = [item for item in row[:start] if item.value not in (*_ALL, "some", "an", "the")]
    rest: list[Item] = []
    for item in row[start:]:
        if not item.is_a("WORD", "for", "forall", *_ALL):
            rest.append(item)
        elif rest[-1].kind != "COMMA" and not rest[-1].is_a("WORD", "and"):
            rest.append(replace(item, kind="COMMA", value=";"))
    return words, rest


def _quantified(reader: Reader, word: Item, below: Row, body: Row) -> t.Prop:
    some = word.value == "exists" or find(below[:1], "WORD", "some") is not None
    large = find(below, "WORD", "large") is not None
    words, rest = range_words(
        [item for item in tidied(below) if not item.is_a("WORD", "sufficiently", "large", "enough")]
    )
    if not rest:
        raise reader.error(word, "a variable and its range are needed here")
    bound = binder(reader, rest)
    with reader.binding(*bound.names):
        prop = proposition(reader, body)
    conditions = (*phrases.described(reader, [t.Var(name) for name in bound.names], words), *bound.conditions)
    threshold = t.Var(bound.names[0] + "_large")
    if large:
        conditions += (t.Compare(">=", t.Var(bound.names[0]), threshold),)
    if find(rest, "COLON") is None or reader.source.latex:
        conditions = (
            *_implied_integers(reader, word, Binder(bound.names, conditions), prop, large),
            *conditions,
        )
    prop = t.Quantified("some" if some else "all", prop, bound.names, conditions)
    return t.Quantified("some", prop, (threshold.name,)) if large else prop


def _implied_integers(reader: Reader, word: Item, bound: Binder, body: t.Prop, large: bool) -> list[t.Prop]:
    """In `for all k >= 0`, a k that is an index or the limit of a sum is an integer."""
    counted = counting_variables(body)
    typed = {next(t.children(each)) for each in bound.conditions if isinstance(each, t.Member | t.Related)}
    integers: list[t.Prop] = []
    for name in bound.names:
        if not is_counter(name) or t.Var(name) in typed or not bound.conditions:
            continue
        if name not in counted and name in "ijkmn" and not large:
            reader.doubt(word, f"say whether {name} is an integer: add `{name} in Z` or `{name} in R`")
        if name in counted or name in "ijkmn":
            integers.append(t.Member(t.Var(name), "Z"))
    return integers


def counting_variables(*nodes: t.Node) -> set[str]:
    """The variables that occur in an index or in a limit of a sum."""
    places: list[t.Expr] = []
    for part in (part for node in nodes for part in t.walk(node)):
        if isinstance(part, t.Index):
            places += [*part.lower, *part.upper]
        elif isinstance(part, t.Big) and part.op != "integral":
            places += [part.lower, part.upper]
        elif isinstance(part, t.Operator) and part.name == "range":
            places += part.args
    return set(t.free_variables(*places))
