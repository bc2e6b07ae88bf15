"""Marking the few signs in which a formula and its mend differ, so that the eye finds them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import count

from lemmacheck.report.document import Maths
from lemmacheck.report.layout import (
    BARS,
    Accent,
    Atom,
    Fenced,
    Fraction,
    Grid,
    Node,
    Root,
    Row,
    Scripts,
    Space,
    rows_of,
)

MAX_MARKED = 8  # signs of one formula; more would mark a rewriting, and not a change
MAX_SIGNS = 600  # since the comparison takes quadratic time
# A mend is printed from its tree, which has one spelling for each of these.
_SAME = {"⩽": "≤", "⩾": "≥", "≔": "=", "ϵ": "ε", "ϕ": "φ", "⋆": "∗", "⋯": "…", "ln": "log", "⊤": "T"}


def with_changes_marked(old: Maths, new: Maths) -> tuple[Maths, Maths]:
    before, after = list(_signs(old.layout)), list(_signs(new.layout))
    if max(len(before), len(after)) > MAX_SIGNS:
        return old, new
    removed, added = set(range(len(before))), set(range(len(after)))
    for i, j, size in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks():
        removed -= set(range(i, i + size))
        added -= set(range(j, j + size))
    if max(len(removed), len(added)) > MAX_MARKED:
        return old, new
    return _marked(old, removed), _marked(new, added)


def _counts(atom: Atom) -> bool:
    """Brackets and the dot of a product are written in many ways."""
    return atom.role not in ("open", "close") and atom.text not in (*BARS, "·", "⋅", "/")


def _signs(row: Row) -> Iterator[str]:
    for node in row:
        if isinstance(node, Atom) and _counts(node):
            yield _SAME.get(node.text, node.text)
        for inner in rows_of(node):
            yield from _signs(inner)


def _marked(maths: Maths, positions: set[int]) -> Maths:
    counter = count()

    def mark(atom: Atom) -> Atom:
        return replace(atom, changed=_counts(atom) and next(counter) in positions)

    return replace(maths, layout=_each(maths.layout, mark))


def _each(row: Row, change: Callable[[Atom], Atom]) -> Row:
    return tuple(_rebuilt(node, change) for node in row)


def _rebuilt(node: Node, change: Callable[[Atom], Atom]) -> Node:
    """It visits the atoms in the order of `rows_of`."""
    match node:
        case Atom():
            return change(node)
        case Space():
            return node
        case Fraction(top, bottom, bar):
            return Fraction(_each(top, change), _each(bottom, change), bar)
        case Scripts(base, below, above, stacked):
            return Scripts(_each(base, change), _each(below, change), _each(above, change), stacked)
        case Root(body, index):
            return Root(_each(body, change), _each(index, change))
        case Accent(body) | Fenced(_, body):
            return replace(node, body=_each(body, change))
        case Grid(rows):
            return Grid(tuple(tuple(_each(cell, change) for cell in cells) for cells in rows))
