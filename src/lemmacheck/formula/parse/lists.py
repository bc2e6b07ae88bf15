"""Read statements joined by commas, `and`, `or` and `not`. Subjects before a relation share
it: `m, n in N`.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Gap, Item, Row, entries, find, has, is_statement, only, split
from lemmacheck.formula.parse import phrases
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.relations import chain, mapping, values_of
from lemmacheck.formula.parse.sets import all_of

_SPELLED: dict[str, Any] = {"Eq": "=", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}
_LOGICAL = {r"\wedge": "and", r"\land": "and", r"\vee": "or", r"\lor": "or"}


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
    """Whether an entry is a further value of `i = 1, \\dots, n`, and not the first subject of the next
    relation.
    """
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
    if reader.in_paper and first[sign].value in ("=", ":=") and not only(first[sign + 1 :], "NUMBER"):
        raise reader.error(names[0][0], "this may be a list of subjects, or a letter before a formula")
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
            if isinstance(prop, t.And) and not has([*subjects[-1], *names[-1]], "DOTS")
            else [prop]
        )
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
    if len(pieces := split(row, lambda item: item.is_a("WORD", "or"))[0]) > 1:
        return t.Or(tuple(_connected(reader, piece) for piece in pieces))
    if len(pieces := split(row, _is_and)[0]) > 1:
        return t.And(tuple(_connected(reader, piece) for piece in pieces))
    if row[0].is_a("WORD", "not"):
        with reader.nested(row[0]):
            return t.Not(_connected(reader, row[1:]))
    if row[0].is_a("WORD", "otherwise", "else", "True"):
        raise reader.error(row[0], f"`{reader.quote(row[0])}` stands only as the condition of the last case")
    if group := only(row, "GROUP", "()", "{}", "[]"):
        return reader.proposition(group.inside)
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
        return t.Not(reader.proposition(arguments[0]))
    if name in ("And", "Or") and len(arguments) > 1:
        return (t.And if name == "And" else t.Or)(tuple(reader.proposition(each) for each in arguments))
    raise reader.error(item, f"{name} cannot take {len(arguments)} argument{'s' * (len(arguments) != 1)}")
