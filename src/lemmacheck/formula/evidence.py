"""What the formulas of a claim or a paper show of their letters, before any of them is parsed.

`f(x)` somewhere makes `f(x + y)` a call; `\\|w\\|` makes `w^T` a transpose; `x_{t+1}` makes `x_1` a member of
a family. Only the items are looked at, so the evidence does not depend on the readings that it settles.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Gap, Item, Row, descend, entries, find, has, only, split
from lemmacheck.formula.names import COUNTERS, FUNCTION_NAMES, marked, split_marks, stem_of
from lemmacheck.formula.sorts import Kind, Sort, Sorts, Symbol, symbol

RAISED_MARKS = {"'": "prime", "*": "star", r"\star": "star", "+": "plus", "-": "minus", r"\dagger": "dagger"}
_ORDERS = ("<", "<=", ">", ">=")
_OF_MATRICES = ("tr", "Tr", "trace", "det", "rank")
_FUNCTION_WORDS = ("function", "functions", "smooth", "lipschitz", "differentiable", "continuous", "concave")
_NOT_ARITHMETIC = (",", ";", "in", r"\circ", "*")
_SHAPES = {"vector": 1, "matrix": 2}


@dataclass(frozen=True, eq=False)
class Notation:
    """A key is a letter, with `_` after it if it has a subscript: `f` and `f_t` may be different things."""

    functions: frozenset[str] = frozenset()  # keys that are declared, defined or differentiated as functions
    calls: Mapping[str, int] = field(default_factory=dict)  # how often a key stands before `(x)` or `(x, y)`
    bare: Mapping[str, int] = field(default_factory=dict)  # how often it stands before no bracket
    kinds: Mapping[str, Kind] = field(default_factory=dict)  # by key: vector, matrix, set, event or scalar
    families: frozenset[str] = frozenset()  # letters whose subscripts are indices, numbers included
    iterates: frozenset[str] = frozenset()  # keys whose superscripts are indices even without brackets
    subjects: frozenset[str] = frozenset()  # keys that a formula of their own declares, bounds or defines
    shapes: frozenset[str] = frozenset()  # Greek letters that occur in both of their shapes
    operands: frozenset[str] = frozenset()  # keys that stand bare in arithmetic, and not only as an argument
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
            kinds={**local.kinds, **self.kinds},
            families=self.families | local.families,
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


def gather(rows: Iterable[Row]) -> Notation:
    witness = _Witness()
    for row in rows:
        witness.statement(row)
        witness.row(row)
    return witness.notation()


class _Witness:
    def __init__(self) -> None:
        self.functions: set[str] = set()
        self.calls: Counter[str] = Counter()
        self.bare: Counter[str] = Counter()
        self.votes: dict[str, Counter[Kind]] = {}
        self.families: set[str] = set()
        self.subjects: set[str] = set()
        self.plain: set[str] = set()
        self.operands: set[str] = set()
        self.spaces: set[str] = set()
        self.arguments: set[tuple[str, str]] = set()
        self.raised: dict[str, set[str]] = {}  # the superscripts of each key
        self.not_values: set[int] = set()  # items that name a function, and are no use of a variable

    def notation(self) -> Notation:
        kinds = {key: votes.most_common(1)[0][0] for key, votes in self.votes.items()}
        iterates = {
            key
            for key, seen in self.raised.items()
            if "counter" in seen and (seen & {"0", "1"} or (kinds.get(key) == "vector" and "2" not in seen))
        }
        iterates |= {key + "_" for key in iterates if "counter" in self.raised.get(key + "_", ())}
        return Notation(
            frozenset(self.functions),
            dict(self.calls),
            dict(self.bare),
            kinds,
            frozenset(self.families),
            frozenset(iterates),
            frozenset(self.subjects),
            operands=frozenset(self.operands),
            spaces=frozenset(self.spaces),
            plain=frozenset(self.plain),
            arguments=frozenset(self.arguments),
        )

    def vote(self, item: Item, kind: Kind, weight: int = 1) -> None:
        if item.kind == "NAME":
            self.votes.setdefault(key_of(item), Counter())[kind] += weight

    def statement(self, row: Row) -> None:
        """A whole formula may declare its leading letters."""
        subjects = _subjects(row)
        sign = next(
            (index for index, item in enumerate(row) if item.kind in ("RELATION", "COLON", "WORD")), None
        )
        if sign is None:
            return
        if all(
            item.kind in (("COMMA",) if index % 2 else ("NAME", "DOTS"))
            for index, item in enumerate(row[:sign])
        ):
            self.subjects.update(key_of(item) for item in subjects if not _is_power(item))
        words = [item.value for item in row if item.kind == "WORD"]
        for item in (
            subjects if row[sign].kind == "WORD" and row[sign].value not in ("and", "for", "or") else ()
        ):
            if any(word in _FUNCTION_WORDS for word in words) or "strongly" in words:
                self.function(item)
            elif any(
                word == "convex" or word.endswith(("increasing", "decreasing", "bounded")) for word in words
            ):
                self.not_values.add(id(item))
            if (
                words[-1] == "space"
                and {"hilbert", "inner", "euclidean"} & set(words)
                and not has(row, "RELATION")
            ):
                self.spaces.add(item.value)
            elif {"set", "sets", "subspace", "closed", "compact"} & set(words):
                self.vote(item, "set", 3)
        if sign == 2 and row[0].kind == "NAME" and row[1].is_a("GROUP", "()") and row[2].value in ("=", ":="):
            if all(only(entry, "NAME") for entry in entries(row[1].inside)) and not row[1].suffixes:
                self.functions.add(key_of(row[0]))

    def function(self, item: Item) -> None:
        self.functions.add(key_of(item))
        self.not_values.add(id(item))

    def row(self, row: Row, lowered: bool = False) -> None:
        for index, item in enumerate(row):
            if item.kind in ("RELATION", "COLON"):
                self.relation(row, index)
            elif item.is_a("WORD", "of", "minimizes", "minimises", "maximizes", "maximises") or item.is_a(
                "NAME", "inf", "sup", "min", "max"
            ):
                self.not_values.update(id(each) for each in row[index + 1 : index + 2] if not item.suffixes)
            elif item.kind == "NABLA" and index + 1 < len(row) and row[index + 1].kind == "NAME":
                self.gradient(row[index + 1 :])
        for index, item in enumerate(row):
            after = row[index + 1] if index + 1 < len(row) else None
            if item.kind == "NAME":
                counted = self.bare[key_of(item)]
                self.name(item, after, lowered)
                beside = [each for each in (row[index - 1] if index else None, after) if each]
                if self.bare[key_of(item)] > counted and (
                    item.suffixes or any(each.value not in _NOT_ARITHMETIC for each in beside)
                ):
                    self.operands.add(key_of(item))
            elif item.is_a("GROUP", "‖‖", "⟨⟩"):
                matrix = any(mark.value in ("F", "op") for mark in item.script("SUB") or ())
                for entry in entries(item.inside):
                    self.arrays(entry, matrix)
            elif item.is_a("PAIR", "frac") and len(item.rows[1]) == 1:
                self.vote(item.rows[1][0], "scalar")
            if any(mark.value == r"\top" for mark in item.script("SUP") or ()):
                self.arrays([item])
            indexes = (
                item.is_a("GROUP", "[]")
                and item.gap == Gap.NONE
                and index > 0
                and row[index - 1].kind == "NAME"
            )
            for inner in item.rows:
                self.row(
                    inner, lowered or (indexes and like_arguments(inner) and row[index - 1].value[0] != "E")
                )
            for suffix in item.suffixes:
                if suffix.rows and not (suffix.kind == "SUP" and only(suffix.inside, "NAME", "T", "c")):
                    self.row(suffix.inside, suffix.kind == "SUB" and item.kind == "NAME")

    def name(self, item: Item, after: Item | None, lowered: bool) -> None:
        key = key_of(item)
        bracket = after if after and after.is_a("GROUP", "()", "[]") and after.gap < Gap.LINE else None
        if bracket and bracket.value == "()" and like_arguments(bracket.inside):
            if not (_is_power(item) or is_raised_power(bracket)):
                self.calls[key] += 1
                self.arguments.update((key, each.value) for each in bracket.inside[:1])
        elif (not bracket or _is_power(item)) and not lowered and id(item) not in self.not_values:
            self.bare[key] += 1
        if item.value in _OF_MATRICES and after:
            self.arrays([after], matrix=True)
        below, above = item.script("SUB"), item.script("SUP")
        if above is None:
            self.plain.add(key)
        if below and (has(below, "SIGN") or any(each.is_a("NAME", *COUNTERS) for each in below)):
            self.families.add(letter_of(item))
        if above and (above[0].is_a("NAME", *COUNTERS - {"T"}) or only(above, "NUMBER")):
            seen = above[0].value if above[0].kind == "NUMBER" else "counter"
            self.raised.setdefault(key, set()).add(seen)
            if seen == "2":
                self.vote(item, "scalar")

    def gradient(self, row: Row) -> None:
        if len(row) > 1 and row[1].is_a("GROUP", "()"):
            self.function(row[0])
            if not has(row[1].inside, "COMMA"):
                self.arrays(row[1].inside)

    def arrays(self, row: Row, matrix: bool = False) -> None:
        """The last factor of each term is a vector or a matrix."""
        for term in split(row, lambda item: item.kind == "SIGN")[0]:
            if not term or has(term, "TIMES"):
                continue
            last = term[-1]
            if last.is_a("GROUP", "()", "[]") and (len(term) == 1 or term[-2].kind != "NAME"):
                self.arrays(last.inside, matrix)
            elif last.kind == "NAME":
                self.vote(last, "matrix" if matrix or last.value[0].isupper() else "vector", 2)

    def relation(self, row: Row, index: int) -> None:
        sign, right = row[index], row[index + 1 :]
        left = _subjects(row[:index][::-1])
        if sign.kind == "COLON":
            for item in left if find(right, "RELATION", "->", r"\mapsto") is not None else ():
                self.function(item)
        elif sign.value in ("preceq", "succeq", "prec", "succ"):
            for item in (*left, *right[:1]):
                self.vote(item, "matrix", 2)
        elif sign.value in _ORDERS and left and (index == 1 or row[index - 2].kind in ("RELATION", "COMMA")):
            self.vote(left[0], "scalar")
        elif sign.value in ("subset", "supset") or (right and right[0].value == r"\emptyset"):
            for item in (*left[:1], *right[:1]):
                if item.value not in ("R", "Z", "N") or item in left:
                    self.vote(item, "set", 3)
        elif sign.value == "in" and right:
            self.member(left, right[0])

    def member(self, subjects: list[Item], collection: Item) -> None:
        size = collection.script("SUP")
        if collection.is_a("NAME", "Rbb", "R", "Rbold", "Cbb") and size and not only(size, "SIGN"):
            shape: Kind = "matrix" if has(size, "TIMES") else "vector"
            for item in subjects:
                self.vote(item, shape, 3)
        elif collection.kind == "NAME" and collection.value not in ("R", "Z", "N", "C"):
            self.vote(collection, "set", 2)


def _is_power(item: Item) -> bool:
    above = item.script("SUP") or ()
    return has(descend(above), "NUMBER", "NAME", "PAIR") and not only(above, "GROUP", "()")


def is_raised_power(group: Item) -> bool:
    """Whether it is like `(x^2)^3` or `(x')^2`, where one letter needs its brackets."""
    inner = group.inside[0] if len(group.inside) == 1 else None
    return (
        group.script("SUP") is not None
        and inner is not None
        and (_is_power(inner) or has(inner.suffixes, "PRIME"))
    )


def _subjects(row: Row) -> list[Item]:
    """The letters, parted by commas, with which a row begins."""
    found = []
    for index, item in enumerate(row):
        if index % 2 == 0 and item.kind == "NAME":
            found.append(item)
        elif item.kind != ("COMMA" if index % 2 else "DOTS"):
            break
    return found


def is_calligraphic(name: str) -> bool:
    return bool({"cal", "scr"} & set(split_marks(name)[1]))
