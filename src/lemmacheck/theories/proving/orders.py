"""A step with O(.) on its right side, as a step without.

Such a relation says that, whatever the terms of that order are on the left, some terms on the right make it
true. So an O(g) on the right may be chosen: as an O(g) of the left, and if it is added to the rest, as any
sum of those and of a multiple of g.
"""

from lemmacheck.formula import tree as t
from lemmacheck.theories.terms.data import Poly
from lemmacheck.theories.terms.translate import Translator


def chosen(step: t.Prop, translator: Translator) -> Poly | None:
    """The step as an event, with the orders on the right chosen. None if there is none to choose."""
    if not isinstance(step, t.Compare) or step.op == "!=":
        return None
    if not any(isinstance(part, t.Order) for part in t.walk(step.right)):
        return None
    algebra, values = translator.algebra, dict[str, Poly]()
    first: dict[t.Order, str] = {}
    alike: dict[t.Order, list[Poly]] = {}

    def named(node: t.Node, left: bool) -> t.Node:
        if isinstance(node, t.Big | t.Over | t.Limit | t.Chance | t.Opaque):
            return node
        if not isinstance(node, t.Order):
            return t.map_children(node, lambda child: named(child, left))
        if not left and node in first:
            return t.Var(first[node])
        name = f"#{len(values)}"
        values[name] = algebra.unique().poly
        if left:
            first.setdefault(node, name)
            alike.setdefault(node, []).append(values[name])
        return t.Var(name)

    left = translator.term(named(step.left, True), values)
    rest, added = _added_orders(step.right)
    gap = translator.term(named(rest, False), values) - left
    for order in added:
        size = translator.term(order.arg, {})
        absorbed = {mono for poly in (*alike.get(order, ()), size) if len(poly) == 1 for mono in poly.terms}
        gap = Poly({mono: c for mono, c in gap if mono not in absorbed})
    if gap.kind != "scalar":
        return None
    relation = {"<": ">", "<=": ">="}.get(step.op, step.op)
    return algebra.event(relation, gap if step.op in ("<", "<=") else -gap)


def _added_orders(node: t.Expr) -> tuple[t.Expr, list[t.Order]]:
    """A sum without its terms O(g), and those."""
    if isinstance(node, t.Order) and node.kind == "O":
        return t.number(0), [node]
    if isinstance(node, t.Binary) and node.op in "+-":
        (left, first), (right, second) = _added_orders(node.left), _added_orders(node.right)
        return t.Binary(node.op, left, right), first + second
    return node, []
