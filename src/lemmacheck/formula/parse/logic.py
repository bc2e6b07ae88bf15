"""Read a proposition: implications, quantifiers, lists, connectives, and at last a relation or a phrase."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Gap, Item, Row, entries, find, has, is_statement, only, split
from lemmacheck.formula.parse import phrases
from lemmacheck.formula.parse.binders import Binder, binder
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.relations import chain, mapping, values_of
from lemmacheck.formula.parse.scripts import is_counter
from lemmacheck.formula.parse.sets import all_of

_SPELLED: dict[str, Any] = {"Eq": "=", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}
_ALL = ("all", "every", "any", "each")
#: The words after which the hypotheses or the range of a statement follow.
FOR = ("for", "forall", "given", "where", "whenever", "when", "if")
_LOGICAL = {r"\wedge": "and", r"\land": "and", r"\vee": "or", r"\lor": "or"}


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
    while kept and (kept[-1].kind in ("COMMA", "STOP") or kept[-1].is_a("WORD", "as")):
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


def props_of(reader: Reader, row: Row) -> list[t.Prop]:
    """The propositions of a list. Subjects before a relation share it: `m, n in N`."""
    row = phrases.with_verb(row)
    if find(row, "WORD", *phrases.VERBS) is not None:
        return [prop for sentence in phrases.sentences(row) for prop in _sentence(reader, sentence)]
    pieces, commas = split(row, lambda item: item.kind == "COMMA")
    if not all(pieces):
        raise reader.error(commas[min(pieces.index([]), len(commas) - 1)], "`,` cannot stand here")
    for comma, (one, other) in zip(commas, pairwise(pieces), strict=True):
        if comma.value == "," and _run_together(one, other):
            reason = "the bounds may or may not apply to both names; write each in full, joined by `and`"
            if (
                reader.choose(comma, reason, "both bounds apply to both letters", "each letter has one bound")
                and len(pieces) == 2
            ):
                return [chain(reader, [*one, *other[1:]]), chain(reader, [*one[:-1], *other])]
    props: list[t.Prop] = []
    start = 0
    while start < len(pieces):
        end = next((index for index in range(start, len(pieces)) if _is_clause(pieces[index])), None)
        if end is None:
            reader.expression(
                pieces[start] if not props else row[row.index(pieces[start][0]) - 1 :]
            )  # a fault inside it is more useful
            raise reader.error(
                pieces[start][0], "this is a number, not a statement; a relation such as <= or = is missing"
            )
        last = end
        if (
            [item.value for item in pieces[end] if item.kind == "RELATION"] in (["="], ["in"])
            and only(pieces[end][:1], "NAME")
            and _may_list_values(pieces[end])
        ):
            while (
                last + 1 < len(pieces)
                and not _is_clause(pieces[last + 1])
                and _continues_values(pieces, last + 1)
            ):
                last += 1
        span = row[row.index(pieces[start][0]) : row.index(pieces[last][-1]) + 1]
        found = [values_of(reader, span)] if last > end else _shared(reader, pieces[start:end], pieces[end])
        name = span[0].value
        if last > end and props and name in t.free_variables(*props) and name not in reader.bound:
            props = [t.Quantified("all", all_of(props), (name,), tuple(found))]  # a_t > 0, t = 1, ..., T
        else:
            props += found
        start = last + 1
    return props


def _may_list_values(piece: Row) -> bool:
    return piece[1].value == "=" or piece[-1].kind == "NUMBER"


def _continues_values(pieces: list[list[Item]], index: int) -> bool:
    """Whether an entry is a further value of `i = 1, \\dots, n`, and not the first subject of the next relation."""
    if only(pieces[index], "DOTS") or only(pieces[index - 1], "DOTS"):
        return True
    dots_follow = any(only(piece, "DOTS") for piece in pieces[index : index + 3])
    return (dots_follow and not has(pieces[index][0].suffixes, "SUB")) or (
        bool(only(pieces[index], "NUMBER")) and pieces[index][0].gap > Gap.NONE
    )


def _sentence(reader: Reader, row: Row) -> list[t.Prop]:
    if find(row, "WORD", *phrases.VERBS) is None:
        return props_of(reader, row)
    return phrases.phrase(reader, row)


def _is_clause(row: Row) -> bool:
    spelled = (
        len(row) == 2
        and row[0].is_a("NAME", *_SPELLED, "And", "Or", "Not", "Vague")
        and row[1].is_a("GROUP", "()")
    )
    return spelled or is_statement(row) or (len(row) > 2 and row[0].value in (*_SPELLED, "And", "Or", "Not"))


def _shared(reader: Reader, names: list[list[Item]], clause: Row) -> list[t.Prop]:
    if not names:
        return [_connected(reader, clause)]
    cut = find(clause, "WORD") or len(clause)
    first, tail = clause[:cut], clause[cut:]
    sign = next((index for index, item in enumerate(first) if item.kind in ("RELATION", "COLON")), 0)
    subjects = [*names, first[:sign]]
    is_map = has(first, "COLON")
    simple = all(
        piece and (piece[0].kind in ("NAME", "DOTS", "GROUP") and not has(piece, "SIGN"))
        for piece in subjects
    )
    if (
        not simple
        or (sum(item.kind == "RELATION" for item in first) > 1 and not reader.lenient)
        or (tail and tail[0].value != "and")
    ):
        raise reader.error(
            names[0][0], "names can share only one relation, as in `x, y > 0` or `x, y in [0, 1]`"
        )
    if (reader.smooth and first[-1].value in ("C", "Ccal")) or (
        reader.smooth and names[0][0].value in reader.smooth
    ):
        props = [chain(reader, [*subject, *first[sign:]]) for subject in subjects]
    else:
        prop = (mapping if is_map else chain)(reader, first, listed(reader, subjects))
        props = (
            list(prop.parts)
            if isinstance(prop, t.And) and not has(subjects[-1] + names[-1], "DOTS")
            else [prop]
        )  # type: ignore[operator]
    if tail:
        props[-1] = t.And((props[-1], *(_connected(reader, piece) for piece in split(tail[1:], _is_and)[0])))
    return props


def _is_and(item: Item) -> bool:
    return item.is_a("WORD", "and")


def _run_together(one: Row, other: Row) -> bool:
    """Whether two entries are like `0 < x, y < 1`."""
    if len(one) < 3 or len(other) < 3 or one[-2].kind != "RELATION" or other[1].kind != "RELATION":
        return False
    names_meet = one[-1].kind == other[0].kind == "NAME" and one[-1].value != other[0].value
    starts_with_name = one[0].kind == "NAME" and one[1].kind == "RELATION"
    return (
        names_meet
        and not starts_with_name
        and one[-2].value[0] == other[1].value[0]
        and other[1].value[0] in "<>"
    )


def _connected(reader: Reader, row: Row) -> t.Prop:
    """A statement with no comma: `or` of `and` of `not`."""
    if not row:
        raise reader.source.error(len(reader.source.text.rstrip()), "the formula ends too early")
    row = _with_connectives(reader, row)
    for word, node in (("or", t.Or), ("and", t.And)):
        pieces = split(row, lambda item, word=word: item.is_a("WORD", word))[0]  # type: ignore[misc]
        if len(pieces) > 1:
            return node(tuple(_connected(reader, piece) for piece in pieces))
    if row[0].is_a("WORD", "not"):
        with reader.nested(row[0]):
            return t.Not(_connected(reader, row[1:]))
    if row[0].is_a("WORD", "otherwise", "else", "True"):
        raise reader.error(row[0], f"`{reader.quote(row[0])}` stands only as the condition of the last case")
    if group := only(row, "GROUP", "()", "{}", "[]"):
        return proposition(reader, group.inside)
    if has(row, "COLON") and find(row, "RELATION", "->"):
        return mapping(reader, row)
    if has(row, "RELATION"):
        return chain(reader, row)
    if len(row) == 2 and row[0].kind == "NAME" and only(row[1:], "GROUP", "()") and _is_clause(row):
        return _spelled(reader, row[0], entries(row[1].inside))
    reader.expression(row)
    raise reader.error(row[0], "this is a number, not a statement; a relation such as <= or = is missing")


def _with_connectives(reader: Reader, row: Row) -> Row:
    """`\\wedge` joins two statements, or it is a minimum within one chain."""
    pieces, signs = split(row, lambda item: item.is_a("BINARY", *_LOGICAL))
    if not signs or not all(piece and _is_clause(piece) for piece in pieces):
        return row
    for sign, (left, right) in zip(signs, pairwise(pieces), strict=True):
        ways = {item.value[0] for item in (*left, *right) if item.kind == "RELATION"}
        one_chain = ways in ({"<"}, {">"}) and has(left, "RELATION") and has(right, "RELATION")
        closed = (left[-1].kind == "NUMBER" and right[-1].kind == "NUMBER") or left[-1].value == right[
            0
        ].value
        if one_chain and not closed and sign.value in (r"\wedge", r"\vee") and reader.source.latex:
            word, function = ("and", "min") if sign.value == r"\wedge" else ("or", "max")
            reason = f"this may be `{word}` or a {function}imum; write `{word}`, or {function}(a, b)"
            if reader.choose(sign, reason, f"{sign.value} is a {function}imum", f"{sign.value} is `{word}`"):
                return row
    return [replace(item, kind="WORD", value=_LOGICAL[item.value]) if item in signs else item for item in row]


def _spelled(reader: Reader, item: Item, arguments: list[list[Item]]) -> t.Prop:
    name = item.value
    if name in _SPELLED and len(arguments) == 2:
        return t.Compare(_SPELLED[name], *map(reader.expression, arguments))
    if name == "Vague" and len(arguments) == 3 and (sign := only(arguments[0], "STRING")):
        return t.Related(
            "vague", reader.expression(arguments[1]), reader.expression(arguments[2]), sign.value
        )
    if name == "Not" and len(arguments) == 1:
        return t.Not(proposition(reader, arguments[0]))
    if name in ("And", "Or") and len(arguments) > 1:
        return (t.And if name == "And" else t.Or)(tuple(proposition(reader, each) for each in arguments))
    raise reader.error(item, f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) != 1)}")
