"""Items and rows: a formula as it is set on the page, before anything is known of what its letters mean."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal


class Gap(IntEnum):
    """What stands before an item: nothing, white space, a command such as `\\,`, a new line or several spaces
    in plain text, or `\\quad` or `$`.
    """

    NONE = 0
    SPACE = 1
    THIN = 2
    LINE = 3
    WIDE = 4


Kind = Literal[
    # Operands. A GROUP's value is its pair of brackets, a PAIR has two rows, and a GRID is an environment.
    "NUMBER", "NAME", "GROUP", "PAIR", "ROOT", "GRID", "STRING", "SYMBOL", "DOTS",
    # Operators. An UNKNOWN macro may be anything.
    "FUNCTION", "BIG", "INTEGRAL", "D", "NABLA", "SIGN", "TIMES", "BINARY", "INFIX", "UNKNOWN",
    # What parts one expression from the next.
    "RELATION", "COMMA", "COLON", "MID", "WORD", "HYPHEN", "STOP", "AMPERSAND", "ROW",
    # Suffixes. AT is the bar of evaluation.
    "SUB", "SUP", "PRIME", "BANG", "AT",
    # Before the brackets are matched.
    "OPEN", "CLOSE", "BAR",
]  # fmt: skip
#: How a name was spelled: as a letter or macro, as a word of plain text, in `\mathrm`, `\operatorname`,
#: `\text`.
Style = Literal["", "plain", "upright", "operator", "text"]

OPERANDS = frozenset(["NUMBER", "NAME", "GROUP", "PAIR", "ROOT", "GRID", "STRING", "SYMBOL"])
STARTS_OPERAND = OPERANDS | {"FUNCTION", "BIG", "INTEGRAL", "D", "NABLA", "UNKNOWN"}
SEPARATORS = frozenset(["RELATION", "COMMA", "COLON", "MID", "WORD", "STOP", "AMPERSAND", "ROW"])


@dataclass(slots=True, eq=False)
class Item:
    """`start` and `end` are positions in the text, and leave out the suffixes."""

    kind: Kind
    value: str
    start: int
    end: int
    gap: Gap = Gap.NONE
    style: Style = ""
    rows: tuple[Row, ...] = ()
    suffixes: tuple[Item, ...] = ()

    @property
    def stop(self) -> int:
        return self.suffixes[-1].stop if self.suffixes else self.end

    @property
    def inside(self) -> Row:
        return self.rows[0]

    @property
    def bare(self) -> Item:
        return replace(self, suffixes=())

    def script(self, kind: Kind) -> Row | None:
        """The first subscript or superscript."""
        for suffix in self.suffixes:
            if suffix.kind == kind:
                return suffix.inside
        return None

    def without(self, *kinds: Kind) -> Item:
        return replace(self, suffixes=tuple(each for each in self.suffixes if each.kind not in kinds))

    def is_a(self, kind: Kind, *values: str) -> bool:
        return self.kind == kind and self.value in values


Row = Sequence[Item]


def split(row: Row, parts_them: Callable[[Item], bool]) -> tuple[list[list[Item]], list[Item]]:
    """The pieces of a row, and the items between them."""
    pieces: list[list[Item]] = [[]]
    between = []
    for item in row:
        if parts_them(item):
            between.append(item)
            pieces.append([])
        else:
            pieces[-1].append(item)
    return pieces, between


def entries(row: Row) -> list[list[Item]]:
    """What stands between the commas. An empty row has no entries."""
    return split(row, lambda item: item.kind == "COMMA")[0] if row else []


def find(row: Row, kind: Kind, *values: str) -> int | None:
    """Where the first item of this kind stands, and of one of these values if any are given."""
    for index, item in enumerate(row):
        if item.kind == kind and (not values or item.value in values):
            return index
    return None


def has(row: Iterable[Item], *kinds: Kind) -> bool:
    return any(item.kind in kinds for item in row)


def is_sum(row: Row) -> bool:
    return has(row[1:], "SIGN")


def only(row: Row | None, kind: Kind, *values: str) -> Item | None:
    """The one item of the row, if it is of this kind and has no suffix."""
    if row and len(row) == 1 and not row[0].suffixes and find(row, kind, *values) == 0:
        return row[0]
    return None


def unbraced(row: Row) -> Row:
    """The row without the braces, invisible in print, that surround it."""
    while group := only(row, "GROUP", "{}"):
        row = group.inside
    return row


def descend(row: Iterable[Item]) -> Iterator[Item]:
    """Every item at any depth."""
    for item in row:
        yield item
        for inner in item.rows:
            yield from descend(inner)
        if item.suffixes:
            yield from descend(item.suffixes)


def is_statement(row: Row) -> bool:
    """Whether a relation stands in the row, or in brackets that only words and commas stand beside."""
    if has(row, "RELATION", "WORD"):
        return True
    pieces = split(row, lambda item: item.kind in ("COMMA", "BINARY"))[0]
    return all(
        (group := only(piece, "GROUP", "()", "[]", "{}")) and group.inside and is_statement(group.inside)
        for piece in pieces
    )
