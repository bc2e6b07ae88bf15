"""Read short phrases: `f is convex and L-smooth`, `X_1, \\dots, X_n are i.i.d. with mean \\mu`.

The words after the verb are matched against a table, with `@` for each piece of mathematics between them.
Every word must be accounted for: to drop one would weaken a hypothesis, and allow a counterexample that it
excludes.
"""

import re
from dataclasses import replace
from itertools import pairwise

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, entries, find, has, only
from lemmacheck.formula.layout.symbols import VOCABULARY
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.properties import Phrase, as_family
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.relations import chain, mapping
from lemmacheck.formula.parse.wordings import WORDINGS

VERBS = ("is", "are", "be", "has", "have", "takes", "take", "attains")
#: Words that follow a formula without making a phrase of it.
_NO_PROPERTIES = frozenset(["as", "with", "to", "we", "of", "holds", "almost", "surely", "the", "an"])
_FILLERS = re.compile(
    r"(?:and|,|an?|the|both|also|with|that|which|is|are|be|ha(?:s|ve)|each|all|some|any|"
    r"arbitrary|as|almost surely|iterates?|"
    r"points?|family|sequence|signs?|takes?|attains|its|lies|belongs|equal) "
)


def sentences(row: Row) -> list[Row]:
    """`f is convex and g is concave`, cut before each new subject; so is a formula after the last phrase."""
    cuts: list[int] = []
    verb = None
    for index, item in enumerate(row):
        if item.is_a("WORD", *VERBS) and verb is not None and row[index - 1].kind != "WORD":
            start = index
            while start > verb and row[start - 1].kind not in ("WORD", "HYPHEN"):
                start -= 1
            cuts.append(start if row[start].kind == "COMMA" else start - 1)
        elif (
            item.kind == "RELATION"
            and verb is not None
            and not (item.value == "in" and row[index - 1].kind == "WORD")
        ):
            start = index
            while start > verb and row[start - 1].kind not in ("WORD", "HYPHEN"):
                start -= 1
            if row[start].kind == "COMMA" or row[start - 1].value in (
                "and",
                "with",
                "where",
                "st",
                "satisfying",
            ):
                cuts.append(start if row[start].kind == "COMMA" else start - 1)
                verb = None
        elif item.is_a("WORD", *VERBS) and verb is None and (joint := _last_joint(row[:index], cuts)):
            cuts.append(joint)
        if item.is_a("WORD", *VERBS):
            verb = index
    edges = [-1, *sorted(set(cuts)), len(row)]
    return [row[start + 1 : end] for start, end in pairwise(edges) if start + 1 < end]


def _last_joint(row: Row, cuts: list[int]) -> int | None:
    """In `x > 0, f`, where the formula before the subject ends."""
    signs = [
        index for index, item in enumerate(row) if item.kind == "RELATION" and index > max(cuts, default=-1)
    ]
    after = range(signs[-1], len(row)) if signs else ()
    return next(
        (index for index in after if row[index].kind == "COMMA" or row[index].is_a("WORD", "and")), None
    )


def phrase(reader: Reader, row: Row) -> list[t.Prop]:
    verb = find(row, "WORD", *VERBS)
    if not verb or verb == len(row) - 1:
        raise reader.error(row[0], "a phrase needs a subject and a property, as in `f is convex`")
    start = next((index for index, item in enumerate(row[:verb]) if item.kind != "WORD"), verb)
    subjects, props = _subjects(reader, row[start:verb])
    props += described(reader, subjects, row[:start]) + described(reader, subjects, row[verb:])
    if not props:
        raise reader.error(row[verb], "this phrase says nothing that is read; write it as a formula")
    return list(dict.fromkeys(props))


def described(reader: Reader, subjects: list[t.Expr], words: Row) -> list[t.Prop]:
    """What the words say of the subjects."""
    text, maths, places = _words(words)
    props: list[t.Prop] = []
    at = 0
    while at < len(text):
        found = next(
            ((match, rule) for pattern, rule in WORDINGS if (match := pattern.match(text, at))), None
        )
        if found:
            match, rule = found
            first = text.count("@", 0, at)
            props += rule(Phrase(reader, subjects, maths[first : first + match[0].count("@")], text))
            at = match.end()
        elif filler := _FILLERS.match(text, at):
            at = filler.end()
        else:
            item = places[text.count(" ", 0, at)]
            raise reader.error(
                item, f"`{reader.quote(item)}` is not a property that is read; write it as a formula"
            )
    return props


def with_verb(row: Row) -> Row:
    """`f convex` as `f is convex`."""
    if find(row, "WORD", *VERBS) is not None:
        return row
    for index, item in enumerate(row):
        if index and item.kind == "WORD" and item.value in VOCABULARY and item.value not in _NO_PROPERTIES:
            start = index - 2 if index > 2 and row[index - 1].kind == "HYPHEN" else index
            return [*row[:start], replace(item, value="is"), *row[start:]] if row[0].kind != "WORD" else row
    return row


def _subjects(reader: Reader, row: Row) -> tuple[list[t.Expr], list[t.Prop]]:
    """The subjects, and what a relation among them says: `Y >= 0 is ...`, `f : A -> B is ...`."""
    row = [replace(item, kind="COMMA") if item.is_a("WORD", "and") else item for item in row]
    sign = next((index for index, item in enumerate(row) if item.kind in ("RELATION", "COLON")), len(row))
    subjects = listed(reader, list(entries(row[:sign])) or [row])
    if len(pieces := entries(row[:sign])) == len(subjects):  # (a_n) is the whole sequence
        subjects = [
            as_family(subject) if only(piece, "GROUP") else subject
            for piece, subject in zip(pieces, subjects, strict=True)
        ]
    if sign == len(row):
        return subjects, []
    last = row[row.index(entries(row[:sign])[-1][0]) :]
    stated = (mapping if has(last, "COLON") else chain)(reader, last, subjects)
    return subjects, list(t.conjuncts(stated))


def _words(row: Row) -> tuple[str, list[Row], list[Item]]:
    """The words, each with a space after it; the mathematics; and the item at which each word begins."""
    words: list[str] = []
    maths: list[list[Item]] = []
    places: list[Item] = []
    for index, item in enumerate(row):
        after = row[index + 1] if index + 1 < len(row) else item
        article = (
            item.is_a("NAME", "a")
            and after.kind != "HYPHEN"
            and after.kind != "COMMA"
            and after is not item
            and (
                (after.kind == "WORD" and after.value not in ("and", "over", "at", "on", "onto"))
                or words[-1:] in (["is"], ["be"], ["has"])
            )
        )
        if (
            item.kind in ("HYPHEN", "STOP")
            or article
            or (item.is_a("SIGN", "-") and index and row[index - 1].kind == "WORD")
        ):
            continue
        if item.kind == "WORD" and words[-1:] == ["non"]:
            words[-1] += item.value
        elif item.kind in ("WORD", "COMMA") or item.is_a("RELATION", "in"):
            words.append("," if item.kind == "COMMA" else item.value)
            places.append(item)
        elif item.kind == "NAME" and item.style in ("text", "upright") and item.value.lower() in VOCABULARY:
            words.append(item.value.lower())
            places.append(item)
        elif words[-1:] == ["@"]:
            maths[-1].append(item)
        else:
            words.append("@")
            maths.append([item])
            places.append(item)
    return "".join(word + " " for word in words), list(maths), places
