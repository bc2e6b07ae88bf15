"""Sorts, the symbols that have them, and the sort of a product."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from lemmacheck.formula.tree import Expr, Index, Node, Over, Var, children

Kind = Literal["scalar", "vector", "row", "matrix", "event", "set", "function", "unknown"]
ARRAYS = ("vector", "row", "matrix")


@dataclass(frozen=True, slots=True)
class Sort:
    """`shape` has one length for a vector or a row and two for a matrix, each None if it is not stated.

    `random` says that the object may be random. `value` is the sort of a function's values or of a set's
    elements, and `argument` that of a function's only argument; None where nothing tells.
    """

    kind: Kind
    shape: tuple[Expr | None, ...] = ()
    random: bool = False
    value: Sort | None = None
    argument: Sort | None = None


SCALAR = Sort("scalar")
VECTOR = Sort("vector", (None,))
MATRIX = Sort("matrix", (None, None))
EVENT = Sort("event")
SET = Sort("set")
FUNCTION = Sort("function")
UNKNOWN = Sort("unknown")


class Symbol(NamedTuple):
    """A letter with its numbers of lower and upper indices. All members of such a family have one sort."""

    name: str
    lower: int = 0
    upper: int = 0

    @property
    def capital(self) -> bool:
        return self.name[0].isupper()


@dataclass(frozen=True, slots=True)
class Clash:
    """A place where sorts disagree."""

    node: Node
    sentence: str


def symbol(node: Node) -> Symbol | None:
    """The symbol of a letter or an indexed letter, and None for anything else."""
    if isinstance(node, Var):
        return Symbol(node.name)
    if isinstance(node, Index) and (base := symbol(node.base)):
        return Symbol(base.name, base.lower + len(node.lower), base.upper + len(node.upper))
    return None


def operands(node: Node) -> list[Node]:
    """The children, without the letter under an index."""
    if isinstance(node, Index) and symbol(node):
        return [*operands(node.base), *node.lower, *node.upper]
    return list(children(node))


def member(subject: Expr) -> Expr:
    """The typical member of a family such as X_1, ..., X_n. Anything else is its own."""
    return subject.body if isinstance(subject, Over) and subject.op == "set" else subject


def merged(old: Sort | None, new: Sort | None) -> Sort | None:
    """`old`, with its gaps filled from `new` if they are of one kind."""
    if old is None or new is None:
        return old or new
    if old.kind != new.kind or old == new:
        return old
    shape = tuple(a or b for a, b in zip(old.shape, new.shape, strict=True))
    return Sort(old.kind, shape, False, merged(old.value, new.value), merged(old.argument, new.argument))


def transposed(sort: Sort) -> Sort:
    if sort.kind == "vector":
        return Sort("row", sort.shape)
    if sort.kind == "row":
        return Sort("vector", sort.shape)
    return Sort(sort.kind, sort.shape[::-1])


def product(left: Sort, right: Sort) -> Sort:
    """Two vectors side by side are a dot product. What cannot be multiplied is `unknown`."""
    if left.kind == "scalar":
        return right
    if right.kind == "scalar":
        return left
    match left.kind, right.kind:
        case ("row" | "vector", "vector"):
            return SCALAR
        case ("vector", "row"):
            return Sort("matrix", (left.shape[0], right.shape[0]))
        case ("matrix", "vector"):
            return Sort("vector", left.shape[:1])
        case ("row", "matrix"):
            return Sort("row", right.shape[1:])
        case ("matrix", "matrix"):
            return Sort("matrix", (left.shape[0], right.shape[1]))
    return UNKNOWN
