"""A relation with O, o, Omega or Theta in it, as a comparison of two formulas.

On the right of a relation such a term stands for *some* function of its order, and is solved for. On the left
it stands for *every* such function: a bounded factor times its argument. The factor is taken as a parameter,
which is right because an expansion whose signs hold for all values of a parameter is uniform on compact sets.
"""

from dataclasses import dataclass
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.asymptotics.series import SLOW

_ZERO, _ONE = t.number(0), t.number(1)
_FLIPPED: dict[t.Relation, t.Relation] = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}


@dataclass(frozen=True)
class Comparison:
    """`gap op` the sum of the `orders`, or `gap op 0` near the limit if there is none."""

    op: t.Relation
    gap: t.Expr
    orders: tuple[t.Order, ...]


def has_order(node: t.Node) -> bool:
    return any(isinstance(part, t.Order) for part in t.walk(node))


class Factors:
    """The unknown bounded factors, with what is known of them."""

    def __init__(self) -> None:
        self.given: list[t.Prop] = []
        self.names: list[str] = []
        self.are_general = True  # false if they stand for only some of the functions, which serves to refute
        self.chosen: dict[str, t.Order] = {}

    def put_in(self, node: Any) -> Any:
        if isinstance(node, t.Big) and has_order(node):
            raise Unsupported("an order of growth stands under a sum")
        if not isinstance(node, t.Order):
            return t.map_children(node, self.put_in)
        size = self.put_in(node.arg)
        factor = t.Var(f"%factor{len(self.names)}")
        self.names.append(factor.name)
        self.chosen[factor.name] = node
        self.given.append(t.Member(factor, "R") if node.kind in ("O", "o") else t.Compare(">", factor, _ZERO))
        self.are_general &= node.kind not in ("Omega", "omega")
        term = t.Binary("*", factor, size)
        return t.Binary("*" if node.kind == "o" else "/", term, SLOW) if node.kind in ("o", "omega") else term


def comparison(link: t.Compare, factors: Factors) -> Comparison:
    op, left, right = link.op, link.left, link.right
    if has_order(left) and not has_order(right) and _is_some(left, op):
        op, left, right = _FLIPPED[op], right, left
    return _solved(op, factors.put_in(left), _merged(right))


def _is_some(side: t.Expr, op: t.Relation) -> bool:
    """Omega(n) <= f says that f is at least some such function, and O(n) >= f that it is at most one."""
    kinds = {part.kind for part in t.walk(side) if isinstance(part, t.Order)}
    if op in ("=", "!="):
        return False
    if (not isinstance(side, t.Order) and "Theta" in kinds) or kinds == {"Theta"}:
        raise Unsupported("a Theta on the left of an inequality may mean some function or every one")
    if not isinstance(side, t.Order):
        raise Unsupported("an order on the left of an inequality may mean some function or every one")
    return kinds <= ({"Omega", "omega"} if "<" in op else {"O", "o"})


def _merged(node: t.Expr) -> t.Expr:
    """O(a) O(b) is O(ab)."""
    if isinstance(node, t.Binary) and node.op == "*":
        left, right = _merged(node.left), _merged(node.right)
        if isinstance(left, t.Order) and isinstance(right, t.Order) and left.kind == right.kind:
            return t.Order(left.kind, t.Binary("*", left.arg, right.arg))
    return node


def _solved(op: t.Relation, left: t.Expr, right: t.Expr) -> Comparison:
    linear = _linear(right)
    if linear is not None:
        plain, orders = linear
        return Comparison(op, left if plain == _ZERO else t.Binary("-", left, plain), tuple(orders))
    if op in ("=", "!="):
        match right:
            case t.Binary("+" | "-" as sign, inner, other) if not has_order(other):
                return _solved(op, t.Binary("-" if sign == "+" else "+", left, other), inner)
            case t.Binary("*", inner, other) | t.Binary("*", other, inner) if not has_order(other):
                return _solved(op, t.Binary("/", left, other), inner)
            case t.Binary("/", other, inner) if not has_order(other):
                return _solved(op, t.Binary("/", other, left), inner)
            case t.Call("exp", (inner,)):
                return _solved(op, t.Call("log", (left,)), inner)
            case t.Call("log", (inner,)):
                return _solved(op, t.Call("exp", (left,)), inner)
            case t.Binary("^", base, inner) if not has_order(base):
                return _solved(op, t.Binary("/", t.Call("log", (left,)), t.Call("log", (base,))), inner)
    raise Unsupported("a relation cannot be solved for its order of growth")


def _linear(node: t.Expr) -> tuple[t.Expr, list[t.Order]] | None:
    """The part without an order, and the orders that are added to it. A sign goes into the argument."""
    if not has_order(node):
        return node, []
    match node:
        case t.Order(_, arg) if not has_order(arg):
            return _ZERO, [node]
        case t.Neg(arg):
            return _linear(t.Binary("*", t.Neg(_ONE), arg))
        case t.Binary("+" | "-" as op, left, right):
            first, second = _linear(left), _linear(right if op == "+" else t.Neg(right))
            if first is None or second is None:
                return None
            kept = [part for part in (first[0], second[0]) if part != _ZERO] or [_ZERO]
            return t.Binary("+", *kept) if kept[1:] else kept[0], first[1] + second[1]
        case t.Binary("*", factor, inner) if not has_order(factor):
            return _linear(t.Binary("*", inner, factor))
        case t.Binary("*" | "/" as op, inner, factor) if not has_order(factor) and (parts := _linear(inner)):
            plain = _ZERO if parts[0] == _ZERO else t.Binary(op, parts[0], factor)
            return plain, [t.Order(order.kind, t.Binary(op, order.arg, factor)) for order in parts[1]]
    return None
