"""Read claims, propositions, expressions and definitions from plain text, SymPy's syntax, Unicode or LaTeX.

The text is laid out as items (`layout/`), its letters are weighed (`evidence.py`), and it is parsed (`parse/`). It is
never run. Any text gives a tree within the limits of `source.py`, or a `ParseError`.

A claim about numbers alone is parsed once. Any other is first read leniently, to learn the sorts of its letters,
and then strictly with those: `p \\cdot q` is an inner product because a hypothesis says that p is a vector.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.evidence import Notation, gather, kinds_of
from lemmacheck.formula.hypotheses import generalised, lengths, with_unknowns_opaque
from lemmacheck.formula.layout.brackets import lay_out
from lemmacheck.formula.layout.items import Item, Row, descend, entries, has, is_statement, only, split
from lemmacheck.formula.layout.scan import both_shapes, source_of, sources_of
from lemmacheck.formula.names import CONSTANTS, FUNCTION_NAMES, canonical
from lemmacheck.formula.parse.ambiguity import check_names
from lemmacheck.formula.parse.chance import LAWS
from lemmacheck.formula.parse.conclusion import conclusion_of, parted
from lemmacheck.formula.parse.logic import (
    counting_variables,
)
from lemmacheck.formula.parse.parser import Parser, check_size, unaligned
from lemmacheck.formula.parse.reader import INFINITY, Reader
from lemmacheck.formula.parse.relations import smooth_order
from lemmacheck.formula.parse.scripts import variable
from lemmacheck.formula.parse.sets import all_of
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.source import MAX_HYPOTHESES, MAX_ORDER, LimitError, ParseError, Source

__all__ = ["ParseError", "parse_claim", "parse_expr", "parse_function", "parse_prop"]

T = TypeVar("T")


def parse_claim(text: str, given: Sequence[str] = (), functions: Sequence[Function] = ()) -> Claim:
    """A claim. Hypotheses may also follow its text, after `for`. Each text has its own syntax."""

    def read(readers: list[Reader]) -> tuple[Claim, list[t.Node]]:
        stated = [(reader, _hypothesis(reader)) for reader in readers[:-1]]
        conclusion, trailing = conclusion_of(readers[-1], [prop for _, prop in stated])
        _check_declarations(readers[-1], [_checked(readers[-1], conclusion)], allowed=False)
        if trailing:
            _check_hypotheses(readers[-1], trailing)
        check_names(readers)
        _check_imaginary(readers[-1], conclusion, [*(prop for _, prop in stated), *trailing])
        props = generalised([*stated, *((readers[-1], prop) for prop in trailing)], conclusion)
        if not t.is_scalar(conclusion, *props) or any(has(descend(reader.row), "DOTS") for reader in readers):
            conclusion = with_unknowns_opaque(readers[-1], conclusion, props)
            props += lengths(props, conclusion)
        return Claim(conclusion, tuple(props), tuple(functions)), [conclusion, *props]

    return _parse([*_texts(given), text], functions, (), read)


def parse_prop(text: str, functions: Sequence[Function] = (), smooth: Iterable[str] = ()) -> t.Prop:
    """A proposition, in which the names in `smooth` are arbitrary functions."""

    def read(readers: list[Reader]) -> tuple[t.Prop, list[t.Node]]:
        prop = _checked(readers[0], readers[0].proposition(readers[0].row))
        check_names(readers)
        return prop, [prop]

    return _parse([text], functions, smooth, read)


def parse_expr(text: str, functions: Sequence[Function] = ()) -> t.Expr:
    def read(readers: list[Reader]) -> tuple[t.Expr, list[t.Node]]:
        expr = _checked(readers[0], readers[0].expression(readers[0].row))
        check_names(readers)
        return expr, [expr]

    return _parse([text], functions, (), read)


def parse_function(
    signature: str,
    body: str | None,
    given: Sequence[str] = (),
    functions: Sequence[Function] = (),
    evaluate: Callable[..., int | Fraction] | None = None,
    takes: Sequence[str] | None = None,
    latex: str | None = None,
) -> Function:
    """A function of a paper, from a signature such as `T(K, x)`. A bare name defines a constant."""
    name, params = _signature(signature, functions)
    if body is None and evaluate is None:
        raise Source(signature).error(0, f"{name} needs a formula or an evaluator")
    for slot in re.finditer("#([0-9]*)", latex or ""):
        if len(slot[1]) != 1 or not 1 <= int(slot[1]) <= len(params):
            raise Source(latex or "").error(slot.start(), f"{name} has no argument {slot[0]}")
    conditions, taken = _texts(given), _texts(takes or ())

    def read(readers: list[Reader]) -> tuple[Function, list[t.Node]]:
        domain = [_hypothesis(reader) for reader in readers[: len(conditions)]]
        values = [_checked(reader, reader.expression(reader.row)) for reader in readers[len(conditions) :]]
        check_names(readers, params)
        for reader in readers:
            if reader.smooth:
                raise Source(signature).error(0, "a definition cannot use an arbitrary function")
            for use in reader.uses:
                if use.name not in (*params, *use.bound):
                    raise reader.error(use.item, f"{use.name} is not a parameter of {name}")
        if not t.is_scalar(*domain, *values):
            raise Source(signature).error(
                0, f"{name} goes beyond numbers; define it in a hypothesis of the claim"
            )
        arguments = None if takes is None else tuple(values[: len(taken)])
        function = Function(
            name, params, tuple(domain), None if body is None else values[-1], evaluate, arguments, latex
        )
        return function, [*domain, *values]

    texts = [*conditions, *taken, *([] if body is None else [body])]
    return (
        _parse(texts, functions, (), read, params)
        if texts
        else Function(name, params, (), None, evaluate, None if takes is None else (), latex)
    )


def _signature(text: str, functions: Sequence[Function]) -> tuple[str, tuple[str, ...]]:
    source = source_of(text)
    row = lay_out(source)
    pieces = entries(row[1].inside) if len(row) == 2 and only(row[1:], "GROUP", "()") else []
    shaped = len(row) == 1 or (len(row) == 2 and only(row[1:], "GROUP", "()"))
    if not shaped or any(len(piece) != 1 or piece[0].kind != "NAME" for piece in (row[:1], *pieces)):
        raise source.error(0, "a signature is a name and its parameters, as in T(K, x)")
    defined = {canonical(function.name): function for function in functions}
    head = row[0]
    name = variable(Parser(source, Notation()), [head]) if head.suffixes else head.value
    if name in defined:
        raise source.error(head.start, f"{name} is defined already")
    # A constant called gamma or zeta is never followed by arguments, so it hides nothing.
    if name in CONSTANTS or (name in FUNCTION_NAMES and (pieces or name not in ("gamma", "zeta"))):
        raise source.error(head.start, f"{name} is built in; choose another name")
    names = [variable(Parser(source, Notation(), defined), piece) for piece in pieces]
    for position, param in enumerate(names):
        if param in names[:position]:
            raise source.error(pieces[position][0].start, f"the parameter {param} is named twice")
    return name, tuple(names)


def _texts(given: Sequence[str]) -> list[str]:
    texts = [given] if isinstance(given, str) else list(given)
    if len(texts) > MAX_HYPOTHESES:
        raise ParseError(f"there are more than the limit of {MAX_HYPOTHESES} hypotheses")
    return texts


def _parse(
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
    families = frozenset().union(*(reader.families for reader in first)) | _families(nodes)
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


def _checked(reader: Reader, node: t.N) -> t.N:
    check_size(reader.source, node)
    if t.is_scalar(node):
        _check_infinity(reader, node)
    return node


def _check_infinity(reader: Reader, node: t.Node) -> None:
    """Among numbers, infinity is only a limit."""
    parts = list(t.walk(node))
    limits = sum(
        end in (INFINITY, t.Neg(INFINITY))
        for part in parts
        if isinstance(part, t.Big)
        for end in (part.lower, part.upper)
    )
    if (
        sum(part == INFINITY for part in parts if isinstance(part, t.Const)) > limits
        and not reader.notation.rich
    ):
        place = next((item.start for item in descend(reader.row) if item.value == "oo"), 0)
        raise reader.source.error(
            place, "infinity stands only as a limit of a sum or an integral, or as an end of an interval"
        )


def _hypothesis(reader: Reader) -> t.Prop:
    prop = reader.proposition(reader.row)
    _check_hypotheses(reader, [prop])
    return prop


def _check_hypotheses(reader: Reader, props: list[t.Prop]) -> None:
    _checked(reader, all_of(props))
    _check_declarations(reader, props, allowed=True)
    for node in (node for prop in props for node in t.walk(prop) if isinstance(node, t.Compare | t.Member)):
        sides = list(t.children(node))
        constants = [side for side in sides if isinstance(side, t.Const)]
        if constants and all(isinstance(side, t.Const | t.Num) or side == t.number(-1) for side in sides):
            name = constants[0].name
            place = re.search(r"\bpi\b|π" if name == "pi" else r"\b[eE]\b", reader.source.text)
            reason = f"{name} is a constant, and cannot be a variable; choose another name"
            raise reader.source.error(place.start() if place else 0, reason)


def _check_declarations(reader: Reader, props: list[t.Prop], allowed: bool) -> None:
    """`f in C^2` may stand only as a hypothesis, and not under `or` or `not`."""
    for part in (part for prop in props for part in t.conjuncts(prop)) if reader.smooth else ():
        if any(isinstance(node, t.Smooth) for node in t.walk(part)) and not (
            allowed and isinstance(part, t.Smooth)
        ):
            raise reader.source.error(0, "declare a function in a hypothesis of its own, as in `f in C^2`")


def _check_imaginary(reader: Reader, conclusion: t.Prop, given: list[t.Prop]) -> None:
    """Refuse an i that nothing declares, in `e^{i x}` or `i^2 = -1`."""
    if (
        "i" not in t.free_variables(conclusion)
        or "i" in t.free_variables(*given)
        or "i" in counting_variables(conclusion)
    ):
        return
    for part in t.walk(conclusion):
        exponential = (isinstance(part, t.Binary) and part.op == "^" and part.left == t.Const("e")) or (
            isinstance(part, t.Call) and part.name == "exp"
        )
        negative = isinstance(part, t.Compare) and part.op == "=" and part.right == t.number(-1)
        if (exponential or negative) and "i" in t.free_variables(part):
            use = next(use for use in reader.uses if use.name == "i")
            raise reader.error(
                use.item,
                "i may be the imaginary unit, and all values here are real; for a variable add `i in R`",
            )
