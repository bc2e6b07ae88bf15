"""What a source says, in the order in which it is printed. All LaTeX here has the paper's macros expanded."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Place:
    """`file` is relative to the folder or archive given. What a macro gives is placed at its use."""

    file: str
    line: int
    last_line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@dataclass(frozen=True)
class Words:
    """Running text, as plain Unicode, with its punctuation and the spaces at its ends."""

    text: str


@dataclass(frozen=True)
class Reference:
    """A cross-reference as it is printed. A citation has no labels."""

    labels: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Link:
    """One relation of a chain. Its place runs from its sign (the first link: from its start) to its end.

    `left` is empty where a display begins with a sign, and so continues an earlier one. `relation` is the
    sign alone, with `:=` and `=:` for every way to mark a definition. `remarks` are the side remarks on its
    row: a tag, a note above the sign, or words such as "(by Lemma 2)".
    """

    left: str
    relation: str
    right: str
    place: Place
    number: str = ""  # of its row, as printed
    labels: tuple[str, ...] = ()
    remarks: tuple[Piece, ...] = ()

    @property
    def latex(self) -> str:
        return " ".join(filter(None, [self.left, self.relation, self.right]))


@dataclass(frozen=True)
class Formula:
    """One chain of relations, or with no links an expression, without the sentence's punctuation."""

    latex: str
    place: Place
    links: tuple[Link, ...] = ()


Piece = Words | Reference | Formula


@dataclass(frozen=True)
class Maths:
    r"""A display or an inline formula, cut into formulas and what stands between them.

    Text, punctuation, and logical signs outside brackets become words: `\forall` is " for all ", `\exists`
    " there exists ", `\implies` " implies ", `\iff` " if and only if ", and a gap or a new row between two
    formulas is " , ". A list of subjects, as in `x, y \in A`, stays in its formula.
    """

    pieces: tuple[Piece, ...]
    display: bool
    place: Place
    numbers: tuple[str, ...] = ()  # of its rows, as printed
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Break:
    """The start of a paragraph, of an item, or of a titled part. `level` is 0 for a chapter, 1 a section."""

    kind: Literal["paragraph", "item", "heading"]
    title: tuple[Block, ...] = ()  # a heading's words, or an item's own label
    level: int = 0
    number: str = ""


@dataclass(frozen=True)
class Aside:
    """What interrupts the text: a footnote, a float, an algorithm or a table. A list is in the text."""

    kind: Literal["footnote", "float", "algorithm", "table", "list"]
    body: tuple[Block, ...]


@dataclass(frozen=True)
class Statement:
    """A theorem-like environment. A restatement has the `id` of the first, and `restated` set."""

    id: str  # "lemma-2.1", unique in the paper
    kind: str  # "Lemma", "Assumption", "Definition", as printed
    number: str
    title: str
    place: Place
    body: tuple[Block, ...]
    labels: tuple[str, ...] = ()
    restated: bool = False

    @property
    def name(self) -> str:
        return f"{self.kind} {self.number}".strip()


@dataclass(frozen=True)
class Proof:
    """`proves` is the id of the statement that it names or else follows, or empty if that is not known."""

    proves: str
    place: Place
    body: tuple[Block, ...]


Block = Words | Reference | Maths | Break | Aside | Statement | Proof


@dataclass(frozen=True)
class Notice:
    """Something that was skipped or guessed, and what the user can do about it."""

    place: Place
    text: str


@dataclass(frozen=True)
class Outline:
    main: str  # the root file
    title: str
    authors: str
    body: tuple[Block, ...]
    statements: tuple[Statement, ...]  # in order, nested ones included, restatements not
    files: tuple[str, ...] = ()  # all that were read
    notices: tuple[Notice, ...] = ()
    numbers: dict[str, str] = field(default_factory=dict)  # what each label prints
