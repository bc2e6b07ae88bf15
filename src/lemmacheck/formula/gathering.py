"""Gather a `Notation` from rows of items.

Only the items are looked at, so the evidence does not depend on the readings that it settles.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from lemmacheck.formula.evidence import Notation, is_power, is_raised_power, key_of, letter_of, like_arguments
from lemmacheck.formula.layout.items import Gap, Item, Row, descend, entries, find, has, only, split
from lemmacheck.formula.names import COUNTERS
from lemmacheck.formula.sorts import Kind

_ORDERS = ("<", "<=", ">", ">=")
_OF_MATRICES = ("tr", "Tr", "trace", "det", "rank")
_FUNCTION_WORDS = ("function", "functions", "smooth", "lipschitz", "differentiable", "continuous", "concave")
_NOT_ARITHMETIC = (",", ";", "in", r"\circ", "*")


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
        self.tables: set[str] = set()
        self.operands: Counter[str] = Counter()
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
            frozenset(self.tables),
            frozenset(iterates),
            frozenset(self.subjects),
            operands=dict(self.operands),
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
            self.subjects.update(key_of(item) for item in subjects if not is_power(item))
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
        defines = sign == 2 and row[0].kind == "NAME" and row[2].value in ("=", ":=")
        parameters = only(row[1:2], "GROUP", "()") if defines else None
        if parameters and all(only(entry, "NAME") for entry in entries(parameters.inside)):
            self.functions.add(key_of(row[0]))

    def function(self, item: Item) -> None:
        self.functions.add(key_of(item))
        self.not_values.add(id(item))

    def row(self, row: Row, lowered: bool = False) -> None:
        for index, item in enumerate(row):
            if item.kind == "DOTS":
                listed = descend(row[max(index - 3, 0) : index])
                self.families.update(
                    letter_of(each)
                    for each in listed
                    if each.kind == "NAME" and key_of(each)[-1] == "_" and _recurs(each, row[index:])
                )
            elif item.kind in ("RELATION", "COLON"):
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
                    self.operands[key_of(item)] += 1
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
            if not (is_power(item) or is_raised_power(bracket)):
                self.calls[key] += 1
                self.arguments.update((key, each.value) for each in bracket.inside[:1])
        elif (not bracket or is_power(item)) and not lowered and id(item) not in self.not_values:
            self.bare[key] += 1
        if item.value in _OF_MATRICES and after:
            self.arrays([after], matrix=True)
        below, above = item.script("SUB"), item.script("SUP")
        if below and len(below) == 2 and all(each.kind == "NAME" for each in below):
            self.tables.add(letter_of(item))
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


def _recurs(item: Item, row: Row) -> bool:
    """Whether the letter comes again with another subscript, or the row ends in dots."""
    others = (each for each in descend(row) if each.kind == "NAME" and key_of(each) == key_of(item))
    return len(row) == 1 or any(_subscript(each) != _subscript(item) for each in others)


def _subscript(item: Item) -> list[str]:
    return [item.value, *(each.value for each in item.script("SUB") or ())]


def _subjects(row: Row) -> list[Item]:
    """The letters, parted by commas, with which a row begins."""
    found = []
    for index, item in enumerate(row):
        if index % 2 == 0 and item.kind == "NAME":
            found.append(item)
        elif item.kind != ("COMMA" if index % 2 else "DOTS"):
            break
    return found
