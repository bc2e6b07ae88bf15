"""Read claims, propositions, expressions and definitions from plain text, SymPy's syntax, Unicode or LaTeX.

The text is laid out as items (`layout/`), its letters are weighed (`evidence.py`), and it is parsed
(`parse/`). It is never run. Any text gives a tree within the limits of `source.py`, or a `ParseError`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.evidence import Notation
from lemmacheck.formula.hypotheses import generalised, lengths, with_unknowns_opaque
from lemmacheck.formula.layout.brackets import lay_out
from lemmacheck.formula.layout.items import descend, entries, has, only
from lemmacheck.formula.layout.syntax import source_of
from lemmacheck.formula.names import CONSTANTS, FUNCTION_NAMES, canonical
from lemmacheck.formula.parse.ambiguity import check_names
from lemmacheck.formula.parse.checks import check_declarations, check_hypotheses, check_imaginary, checked
from lemmacheck.formula.parse.conclusion import conclusion_of
from lemmacheck.formula.parse.parser import Parser
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.scripts import variable
from lemmacheck.formula.source import MAX_HYPOTHESES, ParseError, Source
from lemmacheck.formula.texts import read_together

__all__ = ["ParseError", "parse_claim", "parse_expr", "parse_function", "parse_prop"]


def parse_claim(text: str, given: Sequence[str] = (), functions: Sequence[Function] = ()) -> Claim:
    """A claim. Hypotheses may also follow its text, after `for`. Each text has its own syntax."""

    def read(readers: list[Reader]) -> tuple[Claim, list[t.Node]]:
        stated = [(reader, _hypothesis(reader)) for reader in readers[:-1]]
        conclusion, trailing = conclusion_of(readers[-1], [prop for _, prop in stated])
        check_declarations(readers[-1], [checked(readers[-1], conclusion)], allowed=False)
        if trailing:
            check_hypotheses(readers[-1], trailing)
        check_names(readers)
        check_imaginary(readers[-1], conclusion, [*(prop for _, prop in stated), *trailing])
        props = generalised([*stated, *((readers[-1], prop) for prop in trailing)], conclusion)
        if not t.is_scalar(conclusion, *props) or any(has(descend(reader.row), "DOTS") for reader in readers):
            conclusion = with_unknowns_opaque(readers[-1], conclusion, props)
            props += lengths(props, conclusion)
        return Claim(conclusion, tuple(props), tuple(functions)), [conclusion, *props]

    return read_together([*_texts(given), text], functions, (), read)


def parse_prop(text: str, functions: Sequence[Function] = (), smooth: Iterable[str] = ()) -> t.Prop:
    """A proposition, in which the names in `smooth` are arbitrary functions."""

    def read(readers: list[Reader]) -> tuple[t.Prop, list[t.Node]]:
        prop = checked(readers[0], readers[0].proposition(readers[0].row))
        check_names(readers)
        return prop, [prop]

    return read_together([text], functions, smooth, read)


def parse_expr(text: str, functions: Sequence[Function] = ()) -> t.Expr:
    def read(readers: list[Reader]) -> tuple[t.Expr, list[t.Node]]:
        expr = checked(readers[0], readers[0].expression(readers[0].row))
        check_names(readers)
        return expr, [expr]

    return read_together([text], functions, (), read)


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
        values = [checked(reader, reader.expression(reader.row)) for reader in readers[len(conditions) :]]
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
        read_together(texts, functions, (), read, params)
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


def _hypothesis(reader: Reader) -> t.Prop:
    prop = reader.proposition(reader.row)
    check_hypotheses(reader, [prop])
    return prop
