"""Read the texts of one claim together, so that what one declares is known in all.

A claim about numbers alone is parsed once. Any other is first read leniently, to learn the sorts of its
letters, and then strictly with those: `p \\cdot q` is an inner product because a hypothesis says that p is a
vector.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Function
from lemmacheck.formula.evidence import Notation, kinds_of
from lemmacheck.formula.gathering import gather
from lemmacheck.formula.layout.brackets import lay_out
from lemmacheck.formula.layout.items import Item, Row, is_statement, only, split
from lemmacheck.formula.layout.syntax import both_shapes, sources_of
from lemmacheck.formula.names import CONSTANTS, FUNCTION_NAMES, canonical
from lemmacheck.formula.parse.chance import LAWS
from lemmacheck.formula.parse.conclusion import conclusion_of, parted
from lemmacheck.formula.parse.parser import Parser, check_size, unaligned
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.relations import smooth_order
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.source import MAX_ORDER, LimitError, ParseError

T = TypeVar("T")


def read_together(
    texts: list[str],
    functions: Sequence[Function],
    smooth: Iterable[str],
    read: Callable[[list[Reader]], tuple[T, list[t.Node]]],
    variables: Sequence[str] = (),
) -> T:
    """Run `read` on a reader for each text. What one text declares is known in all."""
    defined = {canonical(function.name): function for function in functions}
    sources = sources_of(texts)
    shapes = frozenset().union(*(both_shapes([text]) for text in texts))
    rows = [unaligned(source, lay_out(source, shapes)) for source in sources]
    orders = {canonical(name): MAX_ORDER for name in smooth}
    for source, row in zip(sources, rows, strict=True):
        for name, order in _declarations(row):
            if name.value in CONSTANTS or name.value in FUNCTION_NAMES or name.value in defined:
                raise source.error(
                    name.start, f"{name.value} has a meaning already; choose another name for the function"
                )
            orders[name.value] = max(order, orders.get(name.value, 0))
    seen = gather(part for row in rows for part in _clauses(row))
    bare = {**seen.bare, **{name.rstrip("0123456789") + "_" * name[-1].isdigit(): 2 for name in variables}}
    seen = replace(seen, shapes=shapes, bare=bare)

    def readers(notation: Notation, lenient: bool = False) -> list[Reader]:
        pairs = zip(sources, rows, strict=True)
        return [
            Parser(replace(source, lenient=lenient), notation, defined, orders, row) for source, row in pairs
        ]

    numbers_only = replace(
        seen,
        families=frozenset(),
        iterates=frozenset(),
        kinds={key: kind for key, kind in seen.kinds.items() if kind in ("scalar", "set")},
    )
    refusal, first = None, readers(numbers_only)
    try:
        result, nodes = read(first)
        if t.is_scalar(*nodes) and not any("bold" in name for name in t.free_variables(*nodes)):
            return result
    except LimitError:
        raise
    except ParseError as error:
        refusal = error
    drafts = readers(replace(seen, rich=True), lenient=True)
    nodes = [node for reader in drafts for node in _draft(reader, reader is drafts[-1])]
    if refusal and not _goes_beyond_numbers(nodes, seen) and not any(reader.families for reader in first):
        raise refusal
    kinds = {
        **seen.kinds,
        **{
            key: kind
            for key, kind in kinds_of(infer(nodes)).items()
            if kind != "scalar" or seen.kinds.get(key) not in ("set",)
        },
    }
    families = frozenset().union(*(reader.families for reader in first)) | seen.families | _families(nodes)
    iterates = frozenset(key for key in seen.iterates if kinds.get(key) == "vector")
    notation = replace(
        seen,
        rich=True,
        kinds=kinds,
        families=families,
        iterates=iterates,
    )
    result, _ = read(last := readers(notation))
    grown = families.union(*(reader.families for reader in last))
    return result if grown == families else read(readers(replace(notation, families=grown)))[0]


def _clauses(row: Row) -> list[Row]:
    """A claim and each hypothesis after its `for`, which may declare letters as a text of its own does."""
    statement, tail = parted(row)
    if not tail:
        return [statement]
    pieces, commas = split(tail[1:], lambda item: item.kind == "COMMA")
    clauses: list[Row] = [statement]
    waiting: list[Item] = []
    for piece, comma in zip(pieces, [*commas, tail[0]], strict=True):
        if is_statement(piece):
            group = only(piece, "GROUP", "()")
            clauses += _clauses(group.inside) if group else [[*waiting, *piece]]
            waiting = []
        else:
            waiting += [*piece, comma]
    return [*clauses, waiting]


def _draft(reader: Reader, is_claim: bool) -> list[t.Node]:
    try:
        if not is_statement(reader.row):
            nodes: list[t.Node] = [reader.expression(reader.row)]
        elif is_claim:
            conclusion, given = conclusion_of(reader, [])
            nodes = [conclusion, *given]
        else:
            nodes = [reader.proposition(reader.row)]
        for node in nodes:
            check_size(reader.source, node)
    except ParseError:
        return []
    return nodes


def _goes_beyond_numbers(nodes: list[t.Node], seen: Notation) -> bool:
    """Whether the claim has more than subscripts, unknown calls and unread terms."""
    parts = [part for node in nodes for part in t.walk(node)]
    bound = {part.var for part in parts if isinstance(part, t.Big)}

    def shows_it(part: t.Node) -> bool:
        match part:
            case t.Index(_, lower, upper):
                return bool(upper or bound & set(t.free_variables(*lower)))
            case t.At() | t.Opaque() | t.Related("vague") | t.Operator("tuple" | "listed"):
                return False
        return isinstance(part, t.TheoryNode)

    return bool(seen.functions or LAWS.keys() & seen.calls.keys()) or any(map(shows_it, parts))


def _families(nodes: list[t.Node]) -> set[str]:
    return {
        part.base.name
        for node in nodes
        for part in t.walk(node)
        if isinstance(part, t.Index) and isinstance(part.base, t.Var) and t.free_variables(*part.lower)
    }


def _declarations(row: Row) -> Iterable[tuple[Item, int]]:
    """The names in `f, g in C^2`, each with the order."""
    for index, item in enumerate(row):
        if item.is_a("GROUP", "()"):
            yield from _declarations(item.inside)
        if not item.is_a("RELATION", "in"):
            continue
        order = smooth_order(
            split(row[index + 1 : index + 4], lambda each: each.kind in ("COMMA", "WORD"))[0][0]
        )
        at = index - 1
        while (
            order is not None
            and at >= 0
            and row[at].kind == "NAME"
            and (not at or row[at - 1].kind in ("COMMA", "WORD"))
        ):
            yield row[at], order
            at = at - 2 if at and row[at - 1].kind == "COMMA" else -1
