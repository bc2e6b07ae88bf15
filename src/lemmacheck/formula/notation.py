"""Read the formulas of a paper: every formula gets its likeliest readings, in the light of all the others.

    notation = glean(all_formulas)
    for reading in readings(r"\\|x_{t+1}\\|^2 \\le \\eta(a + b)", notation): ...

This is the reader of claims, run leniently: where a claim would be refused it takes the likelier reading, or
gives both, and what has no meaning here becomes an opaque term.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import Notation, kinds_of
from lemmacheck.formula.gathering import gather
from lemmacheck.formula.layout.brackets import lay_out
from lemmacheck.formula.layout.items import Row, is_statement
from lemmacheck.formula.layout.syntax import both_shapes
from lemmacheck.formula.parse.parser import Parser, check_size, unaligned
from lemmacheck.formula.parse.reader import Fork
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.source import MAX_LENGTH, ParseError, Source

__all__ = ["Notation", "ParseError", "Reading", "glean", "readings"]


@dataclass(frozen=True)
class Reading:
    """`node` is a proposition if the formula states something, and otherwise an expression."""

    node: t.Node
    choices: tuple[str, ...] = ()  # which way each ambiguity was taken, in a few plain words


def glean(latex_formulas: Iterable[str], declared: Iterable[t.Prop] = ()) -> Notation:
    """What the formulas show of their letters. What is `declared`, by the prose or the user, prevails."""
    texts = list(latex_formulas)
    shapes = both_shapes(texts)
    notation = gather(_rows(texts, shapes))
    kinds, functions, bare = dict(notation.kinds), set(notation.functions), dict(notation.bare)
    operands = dict(notation.operands)
    for prop in declared:
        for key, kind in kinds_of(infer([prop])).items():
            if kind == "function":
                functions.add(key)
                bare.pop(key, None)
                operands.pop(key, None)
            elif kind != "scalar" or (isinstance(prop, t.Has) and prop.name == "scalar"):
                kinds[key] = kind
    return replace(
        notation, kinds=kinds, functions=frozenset(functions), bare=bare, operands=operands, shapes=shapes
    )


def _rows(texts: list[str], shapes: frozenset[str]) -> Iterator[Row]:
    for text in texts:
        try:
            yield _row(Source(text, latex=True, lenient=True), shapes)
        except ParseError:
            continue


def _row(source: Source, shapes: frozenset[str]) -> Row:
    if len(source.text) > MAX_LENGTH:
        raise source.error(MAX_LENGTH, f"the formula is longer than the limit of {MAX_LENGTH} characters")
    return unaligned(source, lay_out(source, shapes))


def readings(latex: str, notation: Notation, most: int = 4) -> list[Reading]:
    """The readings, likeliest first. A `ParseError` says why there is none."""
    source = Source(latex, latex=True, lenient=True)
    row = _row(source, notation.shapes)
    notation = notation.seeing(gather([row]))
    first, forks = _read(source, row, notation, ())
    found = [first]
    subsets = (turned for size in range(1, len(forks) + 1) for turned in combinations(forks, size))
    for turned in islice(subsets, 2 * most):
        if len(found) >= most:
            break
        try:
            reading, _ = _read(source, row, notation, turned)
        except ParseError:
            continue
        if all(reading.node != other.node for other in found):
            found.append(reading)
    return found


def _read(
    source: Source, row: Row, notation: Notation, turned: tuple[Fork, ...]
) -> tuple[Reading, list[Fork]]:
    parser = Parser(source, notation, row=row, turned=turned)
    node = parser.proposition(row) if is_statement(row) else parser.expression(row)
    check_size(source, node)
    choices = tuple(fork.other if fork in turned else fork.likelier for fork in parser.forks)
    return Reading(node, choices), parser.forks
