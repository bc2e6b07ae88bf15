r"""Cutting a formula into chains of links, and the words between them.

In `a &= b && \text{(by (2))} \\ &\le c + d \\ &\quad + e, \qquad x > 0` the links are `a = b`, with a remark,
and `b \le c + d + e`; `x > 0` is a second formula. The formula is first cut wherever it might end. A piece
that begins with a sign, or follows one, is then joined to the chain that is open in its column.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from lemmacheck.tex.layout import is_blank, is_sign, outermost
from lemmacheck.tex.outline import Formula, Link, Maths, Piece, Place, Words
from lemmacheck.tex.parts import Atom, Item, RawMaths, flat, plain, spelled
from lemmacheck.tex.phrases import phrases
from lemmacheck.tex.tidying import tidy

T = TypeVar("T")
Locate = Callable[[int, int], Place]
_REASON = re.compile(r"[ ,]*([(\[]|(by|since|because|from|using|due|see|definition)\b)", re.I)
_CONDITION = re.compile(r"[ ,(]*(for|where|if|with|when|whenever|as|provided|almost|a\.s|w\.p)\b", re.I)
_BIG_OPERATOR = re.compile(r"\\(min|max|sup|inf|lim|sum|prod|int|arg|operatorname|underset)")


@dataclass(eq=False)
class Chain:
    atoms: list[Atom]
    remarks: dict[int, list[Entry]] = field(default_factory=dict)  # by the index of the atom that they follow
    left: str = ""  # the side from before an \intertext
    has_relation: bool = False

    def extend(self, atoms: list[Atom]) -> None:
        self.atoms += [Atom(" ", atoms[0].at, atoms[0].row, "space"), *atoms] if self.atoms else atoms
        self.has_relation |= any(atom.kind == "relation" for atom in atoms)


Entry = Chain | Atom  # an atom of words


def cut(maths: RawMaths, locate: Locate) -> Maths:
    joiner = _Joiner()
    for phrase in phrases(outermost(tidy(maths.atoms), maths.environment)):
        joiner.add(phrase)
    joiner.finish(bool(maths.environment))
    pieces = _Pieces(maths, locate).of(joiner.entries)
    numbers = tuple(row.number for row in maths.rows if row.number)
    labels = tuple(label for row in maths.rows for label in row.labels)
    return Maths(pieces, bool(maths.environment), locate(maths.first, maths.last), numbers, labels)


class _Joiner:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.open: dict[int, Chain] = {}  # by column: the chain that a sign on a new row continues
        self.last: Chain | None = None
        self.between: list[Atom] = []  # since the last formula
        self.column = 0
        self.first_in_column = True

    def add(self, phrase: list[Atom] | Atom) -> None:
        if isinstance(phrase, Atom):
            self.between.append(phrase)
            if phrase.kind in ("row", "column"):
                self.column = self.column + 1 if phrase.kind == "column" else 0
                self.first_in_column = True
            return
        chain = self._continued(phrase)
        interrupted = any(atom.kind == "intertext" for atom in self.between)
        if chain is None or interrupted:
            self._separate(more=True)
            left = _sides(chain.atoms)[-1] if chain and phrase[0].kind == "relation" else []
            chain = Chain([], left=spelled(left))
            self.entries.append(chain)
        else:
            self._take_remarks(chain)
        chain.extend(phrase)
        on_mark = any(atom.aligned and atom.kind == "relation" for atom in phrase)
        is_implied = any(atom.text.strip() in ("implies", "if and only if") for atom in self.between)
        if self.first_in_column or on_mark or is_implied or self.column not in self.open:
            self.open[self.column] = chain
        self.last, self.between, self.first_in_column = (
            chain,
            [],
            not chain.has_relation and self.first_in_column,
        )

    def _continued(self, phrase: list[Atom]) -> Chain | None:
        last, first = self.last, phrase[0]
        if last is None:
            return None
        kinds = {atom.kind for atom in self.between}
        new_row, only_space = "row" in kinds, kinds <= {"row", "column", "gap"}
        after_row = list(itertools.takewhile(lambda atom: atom.kind != "row", reversed(self.between)))
        if any(atom.kind == "words" and atom.text.strip(" ,.;") for atom in after_row):
            return None
        above = self.open.get(self.column) or self.open.get(0) or last
        has_relation = any(atom.kind == "relation" for atom in phrase)
        if first.kind == "relation":
            return (
                above
                if new_row or (self.column in self.open and self.first_in_column and self.column)
                else last
            )
        if is_sign(last.atoms[-1]) and only_space and last.atoms[-1].text != "*":
            return last
        if new_row and is_sign(above.atoms[-1]) and above.atoms[-1].text != "*":
            return above
        if is_sign(first):
            may_start = first.text in ("-", "−", "\\pm") and has_relation
            if new_row and may_start and last.has_relation:
                return above if only_space and first.aligned and not self._is_list(phrase, above) else None
            if new_row:
                return above
            return last if only_space and not (may_start and last.has_relation) else None
        if not only_space:
            return None
        if new_row:
            return last if first.aligned and last is above and not (has_relation or self.column) else None
        return last if _BIG_OPERATOR.match(spelled(_sides(last.atoms)[-1])) and _is_bare(last) else None

    @staticmethod
    def _is_list(phrase: list[Atom], above: Chain) -> bool:
        """Whole formulas, one to a row, each of which begins at the alignment mark."""
        return above.atoms[0].aligned and not any(a.aligned for a in above.atoms if a.kind == "relation")

    def _take_remarks(self, chain: Chain) -> None:
        """What stands between a chain and its next row is a remark, unless it is a chain of another column."""
        others = [
            each for column, each in self.open.items() if each is not chain and self._is_parallel(column)
        ]
        start = len(self.entries)
        while start and self.entries[start - 1] is not chain and self.entries[start - 1] not in others:
            start -= 1
        aside = [*self.entries[start:], *(atom for atom in self.between if atom.kind == "words")]
        del self.entries[start:]
        if any(isinstance(entry, Chain) or entry.text.strip(" ,.;") for entry in aside):
            chain.remarks.setdefault(len(chain.atoms) - 1, []).extend(aside)
        self.open = {column: each for column, each in self.open.items() if each not in aside}

    def _is_parallel(self, column: int) -> bool:
        return any(atom.aligned and atom.kind == "relation" for atom in self.open[column].atoms[:200])

    def _separate(self, more: bool) -> None:
        words = [atom for atom in self.between if atom.kind in ("words", "intertext")]
        spaces = [atom for atom in self.between if atom.kind in ("row", "column", "gap")]
        if more and self.entries and spaces and not words:
            words = [Atom(" , ", spaces[0].at, spaces[0].row, "words", (Words(" , "),))]
        self.entries += words

    def finish(self, display: bool) -> None:
        """On the last row, only a reason is a remark: a condition belongs to the sentence."""
        self._separate(more=False)
        chain = self.open.get(0)
        if not (display and chain and chain.has_relation and chain in self.entries):
            return
        start = self.entries.index(chain) + 1
        rest = self.entries[start:]
        opening = itertools.takewhile(lambda entry: isinstance(entry, Atom), rest)
        text = " ".join(plain(entry.said) for entry in opening if isinstance(entry, Atom))
        row = chain.atoms[-1].last_row
        same_row = all((each if isinstance(each, Atom) else each.atoms[0]).row == row for each in rest)
        is_bare_condition = not text.strip(" ,([") and not chain.remarks
        if same_row and _REASON.match(text) and not (_CONDITION.match(text) or is_bare_condition):
            stops = [each for each in rest if isinstance(each, Atom) and each.text in (".", ",", ";")]
            chain.remarks.setdefault(len(chain.atoms) - 1, []).extend(rest)
            self.entries[start:] = stops[-1:] if stops and stops[-1] in (rest[0], rest[-1]) else []


def _is_bare(chain: Chain) -> bool:
    """Whether the last side is an operator with its limits and no operand."""
    atoms = [atom for atom in _sides(chain.atoms)[-1] if not is_blank(atom)]
    return len(atoms) == 1 or atoms[-2].text in ("_", "^", "\\operatorname")


def _sides(atoms: list[Atom]) -> list[list[Atom]]:
    sides: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.kind == "relation":
            sides.append([])
        else:
            sides[-1].append(atom)
    return [trimmed(side) for side in sides]


def trimmed(atoms: list[Atom]) -> list[Atom]:
    visible = [index for index, atom in enumerate(atoms) if not is_blank(atom)]
    return atoms[visible[0] : visible[-1] + 1] if visible else []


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
        sides = [spelled(side) for side in _sides(atoms)]
        sides[0] = sides[0] or chain.left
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
                    sides[count],
                    atoms[sign].text,
                    sides[count + 1],
                    self.locate(own[0].at, max(atom.last_at for atom in own)),
                    next((row.number for row in rows if row.number), ""),
                    tuple(label for row in rows for label in row.labels),
                    tuple(merged(remarks)),
                )
            )
        latex = " ".join(filter(None, [sides[0], *(f"{link.relation} {link.right}" for link in links)]))
        place = self.locate(atoms[0].at, max(atom.last_at for atom in atoms))
        return Formula(latex.strip(), place, tuple(links))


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
