r"""Joining the phrases of a formula into chains.

In `a &= b && \text{(by (2))} \\ &\le c + d \\ &\quad + e, \qquad x > 0` the links are `a = b`, with a remark,
and `b \le c + d + e`; `x > 0` is a second formula. A phrase that begins with a sign, or follows one, belongs
to the chain that is open in its column, and what stood in between was a remark on that chain.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lemmacheck.tex.layout import is_blank, is_sign
from lemmacheck.tex.outline import Words
from lemmacheck.tex.parts import Atom, plain, spelled

_REASON = re.compile(r"[ ,.]*([(\[]|(by|since|because|from|using|due|see|definition)\b)", re.I)
_CONDITION = re.compile(r"[ ,(]*(for|where|if|with|when|whenever|as|provided|almost|a\.s|w\.p)\b", re.I)
_BIG_OPERATOR = re.compile(r"\\(min|max|sup|inf|lim|sum|prod|int|arg|operatorname|underset)")
_DOTS = re.compile(r"\\[lcvd]?dots|\.\.+")
_SPACES = ("row", "column", "gap")


@dataclass(eq=False)
class Chain:
    atoms: list[Atom] = field(default_factory=list)
    remarks: dict[int, list[Entry]] = field(default_factory=dict)  # by the index of the atom before them
    left: str = ""  # the side from before an \intertext
    has_relation: bool = False
    has_aligned_relation: bool = False

    def extend(self, atoms: list[Atom]) -> None:
        self.atoms += [Atom(" ", atoms[0].at, atoms[0].row, "space"), *atoms] if self.atoms else atoms
        self.has_relation |= _has_relation(atoms)
        self.has_aligned_relation |= _has_aligned_relation(atoms)

    @property
    def needs_operand(self) -> bool:
        return is_sign(self.atoms[-1]) and not (len(self.atoms) > 1 and self.atoms[-2].text in ("^", "_"))

    def last_side(self) -> list[Atom]:
        return trimmed(
            [*itertools.takewhile(lambda atom: atom.kind != "relation", reversed(self.atoms))][::-1]
        )


Entry = Chain | Atom  # an atom of words


def sides(atoms: list[Atom]) -> list[list[Atom]]:
    found: list[list[Atom]] = [[]]
    for atom in atoms:
        if atom.kind == "relation":
            found.append([])
        else:
            found[-1].append(atom)
    return [trimmed(side) for side in found]


def trimmed(atoms: list[Atom]) -> list[Atom]:
    visible = [index for index, atom in enumerate(atoms) if not is_blank(atom)]
    return atoms[visible[0] : visible[-1] + 1] if visible else []


def _has_relation(atoms: list[Atom]) -> bool:
    return any(atom.kind == "relation" for atom in atoms)


def _has_aligned_relation(atoms: list[Atom]) -> bool:
    return any(atom.aligned and atom.kind == "relation" for atom in atoms)


def _says_something(entry: Entry) -> bool:
    return isinstance(entry, Chain) or (entry.kind == "words" and bool(entry.text.strip(" ,.;")))


def join(phrases: Iterable[list[Atom] | Atom], environment: str) -> list[Entry]:
    joiner = _Joiner(environment)
    for phrase in phrases:
        if isinstance(phrase, Atom):
            joiner.add_break(phrase)
        else:
            joiner.add(phrase)
    return joiner.finish()


class _Joiner:
    def __init__(self, environment: str) -> None:
        self.environment = environment
        self.entries: list[Entry] = []
        self.open: dict[int, Chain] = {}  # by column: the chain that a sign on a new row continues
        self.last: Chain | None = None
        self.between: list[Atom] = []  # since the last phrase
        self.column = 0
        self.column_has_relation = False  # on this row

    def add_break(self, atom: Atom) -> None:
        self.between.append(atom)
        if atom.kind in ("row", "column"):
            self.column = self.column + 1 if atom.kind == "column" else 0
            self.column_has_relation = False

    def add(self, phrase: list[Atom]) -> None:
        chain = self._continued(phrase, self.last) if self.last else None
        if chain is None or any(atom.kind == "intertext" for atom in self.between):
            self._separate(more=True)
            chain = Chain(left=spelled(chain.last_side()) if chain and phrase[0].kind == "relation" else "")
            self.entries.append(chain)
        else:
            self._take_remarks(chain)
        chain.extend(phrase)
        is_implied = any(atom.text.strip() in ("implies", "if and only if") for atom in self.between)
        is_dots = _DOTS.fullmatch(spelled(phrase[:4])) and self.column in self.open
        leads = (not self.column_has_relation and not is_dots) or _has_aligned_relation(phrase) or is_implied
        if leads and not (self.column and chain is self.open.get(0)):
            self.open[self.column] = chain
        self.column_has_relation |= chain.has_relation
        self.last, self.between = chain, []

    def _continued(self, phrase: list[Atom], last: Chain) -> Chain | None:
        on_this_row = itertools.takewhile(lambda atom: atom.kind != "row", reversed(self.between))
        if any(map(_says_something, on_this_row)):
            return None
        only_space = all(atom.kind in _SPACES for atom in self.between)
        if last.needs_operand and only_space:
            return last
        if any(atom.kind == "row" for atom in self.between):
            return self._continued_from_above(phrase, last, only_space)
        first = phrase[0]
        if first.kind == "relation":
            is_parallel = self.column > 0 and not self.column_has_relation and self.column in self.open
            return self.open[self.column] if is_parallel else last
        if is_sign(first):
            return last if only_space and not (_may_stand_alone(phrase) and last.has_relation) else None
        return last if only_space and _ends_in_operator(last) else None

    def _continued_from_above(self, phrase: list[Atom], last: Chain, only_space: bool) -> Chain | None:
        first = phrase[0]
        above = self.open.get(self.column) or self.open.get(0) or last
        if first.kind == "relation" or above.needs_operand:
            return above
        if is_sign(first) and not (_may_stand_alone(phrase) and above.has_relation):
            return above
        if not only_space or above is not last or _DOTS.fullmatch(spelled(phrase[:4])):
            return None
        if _DOTS.fullmatch(spelled(above.atoms[:4])) or any(atom.text.endswith("mapsto") for atom in phrase):
            return None
        is_long_formula = self.environment == "multline"
        if not _has_relation(phrase):
            return above if above.has_relation or is_long_formula or first.aligned else None
        if is_long_formula:
            return above if is_sign(first) or not above.has_relation else None
        # The row begins to the right of the signs above it, so it is the rest of a side.
        is_indented = any(atom.kind == "gap" for atom in self.between[-1:])
        goes_on = is_sign(first) or (is_indented and not _names_a_quantity(phrase))
        return above if first.aligned and above.has_aligned_relation and goes_on else None

    def _take_remarks(self, chain: Chain) -> None:
        """What stands between a chain and its next row is a remark, unless it is another column's chain."""
        columns = [each for each in self.open.values() if each.has_aligned_relation]
        start = len(self.entries)
        while start and self.entries[start - 1] is not chain and self.entries[start - 1] not in columns:
            start -= 1
        aside = [*self.entries[start:], *(atom for atom in self.between if atom.kind == "words")]
        del self.entries[start:]
        if any(map(_says_something, aside)):
            chain.remarks.setdefault(len(chain.atoms) - 1, []).extend(aside)
        self.open = {column: each for column, each in self.open.items() if each not in aside}

    def _separate(self, more: bool) -> None:
        words = [atom for atom in self.between if atom.kind in ("words", "intertext")]
        if more and self.entries and self.between and not words:
            words = [Atom(" , ", self.between[0].at, self.between[0].row, "words", (Words(" , "),))]
        self.entries += words

    def finish(self) -> list[Entry]:
        """On the last row, only a reason is a remark: a condition belongs to the sentence."""
        self._separate(more=False)
        chain = self.open.get(0)
        if not (self.environment and chain and chain.has_relation and chain in self.entries):
            return self.entries
        start = self.entries.index(chain) + 1
        rest = self.entries[start:]
        opening = itertools.takewhile(lambda entry: isinstance(entry, Atom), rest)
        text = " ".join(plain(entry.said) for entry in opening if isinstance(entry, Atom))
        row = chain.atoms[-1].last_row
        same_row = all((each if isinstance(each, Atom) else each.atoms[0]).row == row for each in rest)
        is_bare_condition = not text.strip(" ,.([") and not any(atom.starts_row for atom in chain.atoms)
        if same_row and _REASON.match(text) and not (_CONDITION.match(text) or is_bare_condition):
            stops = [each for each in (rest[0], rest[-1]) if not _says_something(each)]
            chain.remarks.setdefault(len(chain.atoms) - 1, []).extend(e for e in rest if e not in stops)
            self.entries[start:] = stops[-1:]
        return self.entries


def _may_stand_alone(phrase: list[Atom]) -> bool:
    return phrase[0].text in ("-", "−", "\\pm") and _has_relation(phrase)


def _names_a_quantity(phrase: list[Atom]) -> bool:
    """As `x_t = ...` does: the rest of a long side would be longer."""
    return len(spelled(sides(phrase)[0])) < 20


def _ends_in_operator(chain: Chain) -> bool:
    """Whether the last side is an operator with its limits and no operand."""
    atoms = [atom for atom in chain.last_side() if not is_blank(atom)]
    is_bare = len(atoms) == 1 or (1 < len(atoms) < 9 and atoms[-2].text in ("_", "^", "\\operatorname"))
    return is_bare and bool(_BIG_OPERATOR.match(atoms[0].text))
