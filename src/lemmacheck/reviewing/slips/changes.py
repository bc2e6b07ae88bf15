"""Small changes of a formula: those that a slip of the hand makes, and so those that could mend one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, TypeVar

from lemmacheck.formula import tree
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.tree import At, Big, Binary, Call, Expr, Index, Neg, Node, Norm, Num, Var, number
from lemmacheck.reviewing.slips.quoting import quoted

N = TypeVar("N", bound=Node)
Path = tuple[int, ...]  # which child to take, at each level
Kind = Literal["sign", "constant", "exponent", "factor", "index", "letter"]
TWO = number(2)


@dataclass(frozen=True)
class Change:
    kind: Kind
    path: Path
    old: Node
    new: Node

    def applied(self, root: N) -> N:
        return put(root, self.path, self.new)

    def mend(self, root: Node) -> str:
        return to_latex(self.applied(root))

    @property
    def question(self) -> str:
        if isinstance(self.old, Binary) and isinstance(self.new, Binary) and self.kind == "sign":
            sign = "plus" if self.new.op == "+" else "minus"
            return f"Should the sign before {quoted(self.old.right)} be a {sign}?"
        return f"Should {quoted(self.old)} be {quoted(self.new)}?"


def places(
    node: Node, path: Path = (), above: tuple[Node, ...] = ()
) -> Iterator[tuple[Path, Node, tuple[Node, ...]]]:
    """Each part, with its path and the nodes above it, the outermost first."""
    yield path, node, above
    for position, child in enumerate(tree.children(node)):
        yield from places(child, (*path, position), (*above, node))


def put(root: N, path: Path, new: Node) -> N:
    if not path:
        return new  # type: ignore[return-value]
    parts = list(tree.children(root))
    parts[path[0]] = put(parts[path[0]], path[1:], new)
    replacements = iter(parts)
    return tree.map_children(root, lambda _: next(replacements))


def changes(root: Node) -> Iterator[Change]:
    """Of a sign, a constant, an exponent, a factor 2, or an index."""
    for path, node, above in places(root):
        if not isinstance(node, Expr) or not above:
            continue
        parent, position = above[-1], path[-1]
        is_index = isinstance(parent, Index) and position > 0
        is_limit = isinstance(parent, Big) and position > 0 and parent.op != "integral"
        if is_index or is_limit:
            yield from (Change("index", path, node, new) for new in _shifted(node))
        elif not any(isinstance(outer, Index) for outer in above):
            yield from (Change(kind, path, node, new) for kind, new in _variants(node, parent, position))


def _shifted(index: Expr) -> Iterator[Expr]:
    if isinstance(index, Num):
        yield from (number(index.value + step) for step in (-1, 1))
    elif isinstance(index, Binary) and index.op in "+-" and isinstance(index.right, Num):
        yield index.left
        yield replace(index, op="-" if index.op == "+" else "+")
        yield from (
            replace(index, right=number(n)) for n in (index.right.value - 1, index.right.value + 1) if n > 0
        )
    elif isinstance(index, Var):
        yield from (Binary(op, index, number(1)) for op in ("+", "-"))


def _variants(node: Expr, parent: Node, position: int) -> Iterator[tuple[Kind, Expr]]:
    operation = parent.op if isinstance(parent, Binary) else ""
    if isinstance(node, Binary) and node.op in "+-":
        yield "sign", replace(node, op="-" if node.op == "+" else "+")
    if isinstance(node, Neg):
        yield "sign", node.arg
    if isinstance(node, Num):
        kind: Kind = "exponent" if operation == "^" and position == 1 else "constant"
        yield from ((kind, number(value)) for value in _near(node.value))
    if isinstance(node, Binary) and node.op == "^" and isinstance(node.right, Num):
        yield "exponent", node.left
    can_be_squared = isinstance(node, Var | Index | Norm | At) or (
        isinstance(node, Call) and node.name == "abs"
    )
    is_base_or_function = position == 0 and (operation == "^" or isinstance(parent, At))
    if can_be_squared and not is_base_or_function:
        yield "exponent", Binary("^", node, TWO)
    is_term = operation in ("+", "-") or isinstance(parent, tree.Compare)
    if is_term and not isinstance(node, Num) and not (isinstance(node, Binary) and node.op in "+-"):
        yield "factor", Binary("*", TWO, node)
        yield "factor", _without_leading_two(node) or Binary("/", node, TWO)
        if not isinstance(node, Neg) and (position == 0 or isinstance(parent, tree.Compare)):
            yield "sign", Neg(node)


def _without_leading_two(term: Expr) -> Expr | None:
    if not isinstance(term, Binary) or term.op != "*":
        return None
    if term.left == TWO:
        return term.right
    rest = _without_leading_two(term.left)
    return replace(term, left=rest) if rest else None


def _near(value: Fraction) -> list[Fraction]:
    found = [value - 1, value + 1, 2 * value, value / 2, 3 * value, value * value]
    return [each for each in dict.fromkeys(found) if each > 0 and each != value and each.denominator == 1]


def only_difference(first: Node, second: Node) -> tuple[Path, Node, Node] | None:
    """The smallest part outside which two different formulas agree, in each of them."""
    if first == second:
        return None
    ours, theirs = list(tree.children(first)), list(tree.children(second))
    hollow = [tree.map_children(node, lambda _: TWO) for node in (first, second)]
    if hollow[0] == hollow[1]:
        differing = [
            position for position, pair in enumerate(zip(ours, theirs, strict=True)) if pair[0] != pair[1]
        ]
        if len(differing) == 1 and (inner := only_difference(ours[differing[0]], theirs[differing[0]])):
            return (differing[0], *inner[0]), inner[1], inner[2]
    return (), first, second
