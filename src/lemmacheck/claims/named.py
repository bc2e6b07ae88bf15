"""Quantities that a paper names but that no formula defines, such as a minimum width.

A derivation knows of a quantity only the facts that are stated of it. Its arguments and its value may be
objects (a function, a distribution), each of a kind that the paper names. The prover treats an object as a
label, which is sound as long as it is only passed to quantities and compared by `=`. That is checked here.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lemmacheck.errors import InputError
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Function
from lemmacheck.formula.plain import to_text

NUMBER = "number"


@dataclass(frozen=True)
class Quantity(Function):
    """`fixed` are the letters on which it depends although they are not among its arguments."""

    means: str = ""
    kinds: tuple[str, ...] = ()  # of the arguments
    kind: str = NUMBER
    fixed: tuple[str, ...] = ()


def quantities(functions: Iterable[Function]) -> dict[str, Quantity]:
    return {function.name: function for function in functions if isinstance(function, Quantity)}


def check_kinds(props: Sequence[t.Prop], functions: Iterable[Function]) -> dict[str, str]:
    """The kind of each letter that stands for an object. Raises `InputError` if one is used as another."""
    named = quantities(functions)
    letters: dict[str, str] = {}
    nodes = [node for prop in props for node in t.walk(prop)]
    for node in nodes:
        for part, kind in _expected(node, named, {}):
            if isinstance(part, t.Var) and kind != NUMBER:
                letters.setdefault(part.name, kind)
    for node in nodes:
        for part, kind in _expected(node, named, letters):
            if (found := kind_of(part, named, letters)) != kind:
                raise InputError(f"in {to_text(node)}, {to_text(part)} is of the kind {found}, not {kind}")
    return letters


def kind_of(node: t.Node, named: dict[str, Quantity], letters: dict[str, str]) -> str:
    if isinstance(node, t.Var):
        return letters.get(node.name, NUMBER)
    return named[node.name].kind if isinstance(node, t.Call) and node.name in named else NUMBER


def _expected(node: t.Node, named: dict[str, Quantity], letters: dict[str, str]) -> list[tuple[t.Node, str]]:
    """Each child, with the kind that its place asks for."""
    if isinstance(node, t.Call) and node.name in named:
        return list(zip(node.args, named[node.name].kinds, strict=True))
    if isinstance(node, t.Compare) and node.op == "=":
        left, right = (kind_of(side, named, letters) for side in (node.left, node.right))
        return [(side, right if left == NUMBER else left) for side in (node.left, node.right)]
    return [(child, NUMBER) for child in t.children(node)]
