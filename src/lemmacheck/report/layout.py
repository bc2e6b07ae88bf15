"""The layout of a formula: a small tree, from which both MathML and Typst are written."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

BARS = ("|", "‖")
#: The functions whose scripts stand under and over them in a display.
WITH_LIMITS = ("max", "min", "sup", "inf", "lim", "limsup", "liminf", "argmax", "argmin")

Role: TypeAlias = Literal[
    "letter", "upright", "number", "text", "function", "large", "binary", "relation", "open", "close", "punct"
]


@dataclass(frozen=True)
class Atom:
    text: str
    role: Role
    changed: bool = field(default=False, compare=False)  # between a formula and its mend


@dataclass(frozen=True)
class Fraction:
    top: "Row"
    bottom: "Row"
    bar: bool = True


@dataclass(frozen=True)
class Scripts:
    base: "Row"
    below: "Row" = ()
    above: "Row" = ()
    stacked: bool = False  # whether they stand under and over the base, and not beside it


@dataclass(frozen=True)
class Root:
    body: "Row"
    index: "Row" = ()


@dataclass(frozen=True)
class Accent:
    body: "Row"
    name: str  # as Typst calls it


@dataclass(frozen=True)
class Fenced:
    """Brackets that grow with what they hold. Either may be missing."""

    opening: str
    body: "Row"
    closing: str


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple["Row", ...], ...]


@dataclass(frozen=True)
class Space:
    ems: float


Node: TypeAlias = Atom | Fraction | Scripts | Root | Accent | Fenced | Grid | Space
Row: TypeAlias = tuple[Node, ...]


def nests_within(row: Row, levels: int) -> bool:
    """Typst gives up on a formula that is nested too deeply, and plain brackets may have added levels."""
    return levels >= 0 and all(nests_within(inner, levels - 1) for node in row for inner in rows_of(node))


def rows_of(node: Node) -> Sequence[Row]:
    match node:
        case Atom() | Space():
            return ()
        case Fraction(top, bottom):
            return top, bottom
        case Scripts(base, below, above):
            return base, below, above
        case Root(body, index):
            return body, index
        case Accent(body) | Fenced(_, body):
            return (body,)
        case Grid(rows):
            return [cell for cells in rows for cell in cells]


def role(node: Node | None) -> Role | None:
    """How the node behaves towards its neighbours."""
    if isinstance(node, Scripts) and node.base:
        return role(node.base[-1])
    return node.role if isinstance(node, Atom) else None if node is None else "letter"


def pieces(row: Row) -> list[list[Row]]:
    """The formula cut before each outermost relation, and each piece cut before each outermost + and −."""
    cut: list[list[list[Node]]] = [[[]]]
    depth = 0
    for node in row:
        if depth == 0 and cut[-1][-1]:
            if role(node) in ("relation", "text") and role(cut[-1][-1][-1]) != "relation":
                cut.append([[]])
            elif node in (Atom("+", "binary"), Atom("−", "binary")):
                cut[-1].append([])
        if node != Atom("!", "close"):
            depth = max(0, depth + (role(node) == "open") - (role(node) == "close"))
        cut[-1][-1].append(node)
    return [[tuple(term) for term in piece] for piece in cut]


def breadth(row: Row) -> int:
    """About how many signs stand side by side."""
    return sum(map(_breadth, row))


def _breadth(node: Node) -> int:
    match node:
        case Atom(text):
            return len(text)
        case Space(ems):
            return round(2 * abs(ems))
        case Fraction(top, bottom):
            return max(breadth(top), breadth(bottom))
        case Scripts(base, below, above):
            return breadth(base) + max(breadth(below), breadth(above))
        case Root(body) | Accent(body) | Fenced(_, body):
            return breadth(body) + 2
        case Grid(rows):
            return max(sum(breadth(cell) + 2 for cell in cells) for cells in rows)
