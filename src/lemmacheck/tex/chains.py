"""A formula's chains as links, each with its place, its number and its remarks."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from lemmacheck.tex.joining import Chain, Entry, join, sides, trimmed
from lemmacheck.tex.layout import is_blank, is_sign
from lemmacheck.tex.outermost import outermost
from lemmacheck.tex.outline import Formula, Link, Maths, Piece, Place, Words
from lemmacheck.tex.parts import Atom, Item, RawMaths, flat, spelled
from lemmacheck.tex.phrases import phrases
from lemmacheck.tex.tidying import ARROWS, tidy

T = TypeVar("T")
Locate = Callable[[int, int], Place]


def cut(maths: RawMaths, locate: Locate) -> Maths:
    entries = join(phrases(outermost(tidy(maths.atoms), maths.environment)), maths.environment)
    pieces = _Pieces(maths, locate).of(entries)
    numbers = tuple(row.number for row in maths.rows if row.number)
    labels = tuple(label for row in maths.rows for label in row.labels)
    return Maths(pieces, bool(maths.environment), locate(maths.first, maths.last), numbers, labels)


class _Pieces:
    def __init__(self, maths: RawMaths, locate: Locate) -> None:
        self.maths = maths
        self.locate = locate

    def of(self, entries: Iterable[Entry]) -> tuple[Piece, ...]:
        pieces: list[Piece] = []
        for entry in entries:
            if isinstance(entry, Chain):
                pieces.append(self._formula(entry))
            elif entry.text in (".", ",", ";", ":"):
                pieces.append(Words(f"{entry.text} "))
            else:
                pieces += [Words(" "), *self._said(entry.said), Words(" ")]
        return tuple(merged(pieces))

    def _said(self, items: Iterable[Item]) -> list[Piece]:
        pieces: list[Piece] = []
        for item in flat(items):
            pieces += cut(item, self.locate).pieces if isinstance(item, RawMaths) else [item]
        return pieces

    def _formula(self, chain: Chain) -> Formula:
        atoms = _without_repeated_signs(chain.atoms)
        signs = [index for index, atom in enumerate(atoms) if atom.kind == "relation"]
        texts = [spelled(side) for side in sides(atoms)]
        texts[0] = texts[0] or chain.left
        place = self.locate(atoms[0].at, max(atom.last_at for atom in atoms))
        if _is_map(atoms, signs):
            return Formula(spelled(atoms), place)
        links = []
        for count, (sign, end) in enumerate(itertools.pairwise([*signs, len(atoms)])):
            start = sign if count else 0
            own = trimmed(atoms[start:end])
            rows = self.maths.rows[atoms[sign].row : own[-1].last_row + 1]
            rows = rows if count else [*rows, *self.maths.rows[own[0].row : atoms[sign].row]]
            remarks = self._said(atoms[sign].said)
            for index in range(start, end):
                remarks += self.of(chain.remarks.get(index, []))
            for row in rows:
                remarks += [Words(" "), *self._said(row.tag)] if row.tag else []
            links.append(
                Link(
                    texts[count],
                    atoms[sign].text,
                    texts[count + 1],
                    self.locate(own[0].at, max(atom.last_at for atom in own)),
                    next((row.number for row in rows if row.number), ""),
                    tuple(label for row in rows for label in row.labels),
                    tuple(merged(remarks)),
                )
            )
        latex = " ".join(filter(None, [texts[0], *(f"{link.relation} {link.right}" for link in links)]))
        return Formula(latex.strip(), place, tuple(links))


def _is_map(atoms: list[Atom], signs: list[int]) -> bool:
    r"""In `x = (a, b) \mapsto a + b` no sign relates what stands beside it."""
    arrow = next((index for index, atom in enumerate(atoms) if atom.text.endswith("mapsto")), None)
    if arrow is None or not signs or signs[0] > arrow or atoms[signs[0]].text in ARROWS:
        return False
    return atoms[signs[0]].text != ":="


def _without_repeated_signs(atoms: list[Atom]) -> list[Atom]:
    """Some authors end a row with a sign and begin the next with it again. A blank keeps the indices."""
    result = list(atoms)
    previous = -1
    for index, atom in enumerate(atoms):
        if is_blank(atom):
            continue
        if atom.starts_row and previous >= 0 and is_sign(atom) and atom.text == atoms[previous].text != "-":
            result[previous] = Atom(" ", atom.at, atom.row, "space")
        previous = index
    return result


def merged(pieces: Iterable[T | Words]) -> list[T | Words]:
    """With neighbouring words as one, and no run of blanks."""
    result: list[T | Words] = []
    for is_words, run in itertools.groupby(pieces, lambda piece: isinstance(piece, Words)):
        if not is_words:
            result += run
        elif text := "".join(piece.text for piece in run if isinstance(piece, Words)):
            result.append(Words(re.sub(r"\s+", " ", text)))
    return result
