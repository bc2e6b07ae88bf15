"""The small edits that undo the usual slips: a sign, an index, an exponent, a square, a factor.

They are only suggestions. Whoever offers one as a repair must prove it first.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from lemmacheck.formula.tree import (
    At,
    Big,
    Binary,
    Call,
    Compare,
    Const,
    Expr,
    Index,
    Neg,
    Node,
    Norm,
    Num,
    Over,
    Var,
    children,
    free_variables,
    map_children,
    number,
)

_ONE, _TWO = number(1), number(2)
Edit = tuple[str, Compare]


def edits(link: Compare, integers: Collection[str]) -> Iterator[Edit]:
    """Each edited relation with the name of its edit; the likeliest first."""
    link = _unshared(link)
    parts = _outermost_first(link)
    whole = {*integers, *(part.var for part in parts if isinstance(part, Big) and part.op != "integral")}
    if not isinstance(link.right, Neg):
        yield "a sign flipped", replace(link, right=Neg(link.right))
    for part in parts:
        yield from (("a sign flipped", _replaced(link, part, new)) for new in _flips(part))
    for part in parts:
        yield from (("an index shifted", _replaced(link, part, new)) for new in _shifts(part, whole))
    for part in parts:
        yield from (("an exponent changed", _replaced(link, part, new)) for new in _powers(part))
    for name in free_variables(link):
        for term in (*_terms(link.right), *_terms(link.left)):
            yield f"a factor {name}", _replaced(link, term, Binary("*", Var(name), term))
            yield f"a factor 1/{name}", _replaced(link, term, Binary("/", term, Var(name)))


def constants(link: Compare, unknown: Var) -> Iterator[Compare]:
    """The relation with the unknown for one of its numbers, or as a factor of one of its terms."""
    link = _unshared(link)
    parts = _outermost_first(link)
    exponents = [part.right for part in parts if isinstance(part, Binary) and part.op == "^"]
    limits = [end for part in parts if isinstance(part, Big) for end in (part.lower, part.upper)]
    for part in parts:
        if _is_numeral(part) and part != number(0) and not any(part is other for other in exponents + limits):
            yield _replaced(link, part, unknown)
    for term in dict.fromkeys((link.right, *_terms(link.right), *_terms(link.left))):
        if not _is_numeral(term):
            yield _replaced(link, term, Binary("*", unknown, term))


def _is_numeral(node: Node) -> bool:
    if isinstance(node, Binary) and node.op == "/":
        return isinstance(node.left, Num) and isinstance(node.right, Num)
    return isinstance(node, Num)


def _flips(node: Node) -> Iterator[Expr]:
    if isinstance(node, Neg):
        yield node.arg
    elif isinstance(node, Binary) and node.op in ("+", "-"):
        yield replace(node, op="-" if node.op == "+" else "+")
        if _terms(node.left) == [node.left] and not isinstance(node.left, Neg):
            yield replace(node, left=Neg(node.left))


def _shifts(node: Node, whole: Collection[str]) -> Iterator[Expr]:
    if isinstance(node, Big) and node.op != "integral":
        yield from (replace(node, upper=end) for end in _neighbours(node.upper))
        yield from (replace(node, lower=end) for end in _neighbours(node.lower))
    elif isinstance(node, Var) and node.name in whole:
        yield from _neighbours(node)
    elif (
        isinstance(node, Binary)
        and node.op in ("+", "-")
        and node.right == _ONE
        and any(node.left == Var(name) for name in whole)
    ):
        yield node.left


def _neighbours(index: Expr) -> list[Expr]:
    if index in (Const("oo"), Neg(Const("oo"))):
        return []
    if isinstance(index, Num):
        return [number(index.value - 1), number(index.value + 1)]
    if isinstance(index, Binary) and index.op in ("+", "-") and index.right == _ONE:
        return [index.left, replace(index, right=_TWO)]
    return [Binary("-", index, _ONE), Binary("+", index, _ONE)]


def _powers(node: Node) -> Iterator[Expr]:
    if isinstance(node, Binary) and node.op == "^" and isinstance(node.right, Num):
        yield node.left if node.right == _TWO else replace(node, right=number(node.right.value - 1))
        yield replace(node, right=number(node.right.value + 1))
    elif isinstance(node, Call) and node.name == "sqrt":
        yield node.args[0]
    elif isinstance(node, Var | Call | Norm | Index) or (isinstance(node, Binary) and node.op in ("+", "-")):
        yield Binary("^", node, _TWO)


def _terms(node: Expr) -> list[Expr]:
    if isinstance(node, Binary) and node.op in ("+", "-"):
        return [*_terms(node.left), node.right]
    return [node]


def _outermost_first(link: Compare) -> list[Node]:
    queue: list[Node] = [link.right, link.left]
    for node in queue:
        if isinstance(node, Over | At):  # a range, and the name of a function, are left as they are
            queue += [node.body] if isinstance(node, Over) else node.args
        elif isinstance(node, Index):
            queue += [*node.lower, *node.upper]
        elif not _is_numeral(node):
            queue += children(node)
    return queue


def _unshared(node: Any) -> Any:
    """A copy in which no node stands in two places, so that a node's identity names its place."""
    return replace(map_children(node, _unshared))


def _replaced(node: Any, old: Node, new: Node) -> Any:
    return new if node is old else map_children(node, lambda child: _replaced(child, old, new))
