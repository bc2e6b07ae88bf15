"""What the formulas of a claim or a paper show of their letters, before any of them is parsed.

`f(x)` somewhere makes `f(x + y)` a call; `\\|w\\|` makes `w^T` a transpose; `x_{t+1}` makes `x_1` a member of
a family.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, descend, has, only
from lemmacheck.formula.names import FUNCTION_NAMES, marked, split_marks, stem_of
from lemmacheck.formula.sorts import Kind, Sort, Sorts, Symbol, symbol

RAISED_MARKS = {"'": "prime", "*": "star", r"\star": "star", "+": "plus", "-": "minus", r"\dagger": "dagger"}
_SHAPES = {"vector": 1, "matrix": 2}


@dataclass(frozen=True, eq=False)
class Notation:
    """A key is a letter, with `_` after it if it has a subscript: `f` and `f_t` may be different things."""

    functions: frozenset[str] = frozenset()  # keys that are declared, defined or differentiated as functions
    calls: Mapping[str, int] = field(default_factory=dict)  # how often a key stands before `(x)` or `(x, y)`
    bare: Mapping[str, int] = field(default_factory=dict)  # how often it stands before no bracket
    kinds: Mapping[str, Kind] = field(default_factory=dict)  # by key: vector, matrix, set, event or scalar
    families: frozenset[str] = frozenset()  # letters whose subscripts are indices, numbers included
    tables: frozenset[str] = frozenset()  # letters with two indices, so that 12 below them is 1, 2
    iterates: frozenset[str] = frozenset()  # keys whose superscripts are indices even without brackets
    subjects: frozenset[str] = frozenset()  # keys that a formula of their own declares, bounds or defines
    shapes: frozenset[str] = frozenset()  # Greek letters that occur in both of their shapes
    operands: Mapping[str, int] = field(default_factory=dict)  # how often it is bare, but not as an argument
    spaces: frozenset[str] = frozenset()  # the names of inner-product spaces
    plain: frozenset[str] = frozenset()  # keys that occur with no superscript
    arguments: frozenset[tuple[str, str]] = frozenset()  # the pairs of f and x for each f(x)
    here: Notation | None = None  # what the formula in hand shows by itself
    log_base: int | None = None  # of `\log`, where it is not e
    rich: bool = False  # whether a claim goes beyond numbers, so that every subscript is an index

    def kind(self, node: t.Node) -> Kind:
        sort = _Table(self.kinds).known(node)
        return sort.kind if sort else "scalar"

    def is_function(self, key: str) -> bool:
        return key in self.functions or key in self.calls

    def seeing(self, local: Notation) -> Notation:
        """With what one formula shows of letters on which nothing is known yet."""
        return replace(
            self,
            functions=self.functions | local.functions,
            calls={**local.calls, **self.calls},
            bare={**local.bare, **self.bare},
            operands={**local.operands, **self.operands},
            kinds={**local.kinds, **self.kinds},
            families=self.families | local.families,
            tables=self.tables | local.tables,
            here=local,
        )


class _Table(Sorts):
    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        super().__init__(())
        self.kinds, self.settled = kinds, True

    def _of_symbol(self, node: t.Var | t.Index) -> Sort | None:
        found = symbol(node)
        if found is None:
            return super()._of_symbol(node)
        kind = self.kinds.get(symbol_key(found))
        if kind is None and ("bold" in found.name or found.name.endswith("vec")):
            kind = "matrix" if found.capital else "vector"
        return Sort(kind or "scalar", (None,) * _SHAPES.get(kind or "", 0))


def symbol_key(found: Symbol) -> str:
    stem = stem_of(found.name)
    return stem + "_" * bool(found.lower or stem != found.name)


def kinds_of(sorts: Sorts) -> dict[str, Kind]:
    """The kinds by key, where an array outweighs a number that shares its key."""
    kinds: dict[str, Kind] = {}
    for found, sort in sorts.symbols.items():
        if sort.kind != "unknown" and kinds.get(symbol_key(found), "scalar") == "scalar":
            kinds[symbol_key(found)] = sort.kind
    return kinds


def letter_of(item: Item) -> str:
    """The name of a NAME item with its primes and stars, and without its subscript."""
    name = stem_of(item.value)
    for suffix in item.suffixes:
        marks = [suffix] if suffix.kind == "PRIME" else suffix.inside[:1] if suffix.kind == "SUP" else ()
        for mark in marks:
            if mark.value in RAISED_MARKS and (mark.kind != "SIGN" or len(suffix.inside) == 1):
                name = marked(name, RAISED_MARKS[mark.value])
    return name


def key_of(item: Item) -> str:
    return letter_of(item) + "_" * (item.value[-1:].isdigit() or item.script("SUB") is not None)


def like_arguments(inside: Row) -> bool:
    """Whether nobody would bracket this as a factor: it is a list, or one letter, number or call."""
    if has(inside, "COMMA", "MID", "RELATION") or not inside:
        return True
    if len(inside) == 2 and inside[0].kind == "NAME" and inside[1].is_a("GROUP", "()"):
        return inside[0].value not in FUNCTION_NAMES and like_arguments(inside[1].inside)
    return len(inside) == 1 and inside[0].kind in ("NAME", "NUMBER", "TIMES")


def is_power(item: Item) -> bool:
    above = item.script("SUP") or ()
    return has(descend(above), "NUMBER", "NAME", "PAIR") and not only(above, "GROUP", "()")


def is_raised_power(group: Item) -> bool:
    """Whether it is like `(x^2)^3` or `(x')^2`, where one letter needs its brackets."""
    inner = group.inside[0] if len(group.inside) == 1 else None
    return (
        group.script("SUP") is not None
        and inner is not None
        and (is_power(inner) or has(inner.suffixes, "PRIME"))
    )


def is_calligraphic(name: str) -> bool:
    return bool({"cal", "scr"} & set(split_marks(name)[1]))
