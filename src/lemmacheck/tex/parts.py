"""The paper as it is first printed, before formulas are cut into links and proofs are given to statements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from lemmacheck.tex.outline import Reference, Words

GAP = "\u2003"  # a wide space in text

AtomKind = Literal[
    "symbol",
    "space",
    "text",  # \text{...}, which may be a name or words
    "words",  # between formulas
    "intertext",
    "relation",
    "gap",
    "column",
    "row",
]


@dataclass(slots=True, eq=False)
class Atom:
    """A token of mathematics, or a few that act as one. `said` is the content of text, or a sign's note."""

    text: str
    at: int
    row: int = 0
    kind: AtomKind = "symbol"
    said: tuple[Item, ...] = ()
    aligned: bool = False  # it follows an alignment mark
    starts_row: bool = False
    last: Atom | None = None  # where a bracket ends

    @property
    def last_at(self) -> int:
        return (self.last or self).at

    @property
    def last_row(self) -> int:
        return (self.last or self).row


@dataclass
class Row:
    """What can bear one number."""

    number: str = ""
    labels: list[str] = field(default_factory=list)
    tag: tuple[Item, ...] = ()


@dataclass
class RawMaths:
    environment: str  # without its star; empty for an inline formula
    first: int
    last: int
    atoms: list[Atom] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)


PartKind = Literal[
    "text",
    "emphasis",
    "statement",
    "proof",
    "heading",
    "item",
    "paragraph",
    "qed",
    "end",  # of an environment of the paper's own, in which a heading was made by hand
    "footnote",
    "float",
    "algorithm",
    "table",
    "list",
]


@dataclass(eq=False)
class Part:
    kind: PartKind
    first: int
    last: int = 0
    body: list[Item] = field(default_factory=list)
    title: list[Item] = field(default_factory=list)
    name: list[Item] = field(default_factory=list)  # of a statement: "Lemma"
    number: list[Item] = field(default_factory=list)
    level: int = 0
    labels: list[str] = field(default_factory=list)
    key: str = ""  # shared by the printings of a restatable statement
    is_copy: bool = False
    end: Part | None = None


Item = Words | Reference | RawMaths | Part


def flat(items: Iterable[Item]) -> Iterator[Words | Reference | RawMaths]:
    for item in items:
        if not isinstance(item, Part):
            yield item
        elif item.kind != "footnote":
            yield from flat(item.body)


def spelled(atoms: Iterable[Atom]) -> str:
    """LaTeX, with a blank wherever the source had one or a command's name needs one."""
    parts: list[str] = []
    after_word = False
    for atom in atoms:
        text = atom.text
        if text == " " and parts and parts[-1].endswith(" "):
            continue
        if after_word and (text[:1].isalnum() or text[:1] in "+-=<>"):
            parts.append(" ")
        parts.append(text)
        after_word = text[-1:].isalpha() and "\\" in text
    return "".join(parts).strip()


def plain(items: Iterable[Item]) -> str:
    """As one line of text, with formulas between dollars."""
    texts = (f"${spelled(item.atoms)}$" if isinstance(item, RawMaths) else item.text for item in flat(items))
    return " ".join("".join(texts).split())
