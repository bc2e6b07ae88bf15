"""Shapes of formulas that tell what they are for: a symbol, a range of a variable, a definition."""

from collections.abc import Iterator
from types import UnionType

from lemmacheck.formula import tree
from lemmacheck.formula.tree import (
    At,
    Big,
    Binary,
    Compare,
    Derivative,
    Expr,
    Gradient,
    Has,
    Index,
    Limit,
    Member,
    Node,
    Num,
    Operator,
    Over,
    Prop,
    Quantified,
    Related,
    Var,
)

SMALL = 12  # nodes, in a fact that is a side condition
MIRROR: dict[tree.Relation, tree.Relation] = {
    "<": ">",
    "<=": ">=",
    "=": "=",
    "!=": "!=",
    ">=": "<=",
    ">": "<",
}


def letter(node: Node) -> str:
    """The name of a symbol such as `x`, `x_{t+1}` or `f_t(x)`, and nothing for any other node."""
    while isinstance(node, Index | At):
        node = node.base if isinstance(node, Index) else node.function
    return node.name if isinstance(node, Var) else ""


def slots(symbol: Node) -> tuple[Expr, ...]:
    """The indices and arguments of a symbol."""
    if isinstance(symbol, Index):
        return (*slots(symbol.base), *symbol.lower, *symbol.upper)
    if isinstance(symbol, At):
        return (*slots(symbol.function), *symbol.args)
    return ()


def subjects(prop: Node) -> list[Expr]:
    """The symbols that a proposition restricts, as `x, y in A` or `0 < x < 1` does. Otherwise nothing."""
    if isinstance(prop, Quantified):
        return subjects(prop.body)
    if isinstance(prop, Has):
        return [subject for subject in prop.subjects if letter(subject)]
    if isinstance(prop, tree.Or):
        return subjects(prop.parts[0])
    if isinstance(prop, tree.Not) and isinstance(prop.arg, Related):
        return subjects(prop.arg)
    if isinstance(prop, tree.And):
        found = [subjects(part) for part in prop.parts]
        return list(dict.fromkeys(each for part in found for each in part)) if all(found) else []
    if isinstance(prop, Member):
        return [prop.arg] if letter(prop.arg) else []
    if isinstance(prop, Related) and prop.op in ("in", "subset", "~"):
        members = prop.left.args if isinstance(prop.left, Operator) else (prop.left,)
        return [member for member in members if letter(member)]
    if isinstance(prop, Compare | Related):
        for one, other in ((prop.left, prop.right), (prop.right, prop.left)):
            simple = isinstance(one, Var | Index) and letter(one) and size(other) <= 7
            if simple and letter(one) not in tree.free_variables(other):
                return [one]
    return []


def defined(prop: Node) -> Expr | None:
    """The symbol that an equation could define: `z = ...`, `f(x) = ...`, `x_{t+1} = ... x_t ...`."""
    if not isinstance(prop, Compare) or prop.op != "=" or not letter(prop.left):
        return None
    if prop.left in tree.walk(prop.right):
        return None
    return prop.left if all(map(_is_parameter, slots(prop.left))) else None


def _is_parameter(slot: Expr) -> bool:
    if isinstance(slot, Binary) and slot.op in "+-":
        return isinstance(slot.left, Var) and isinstance(slot.right, Num)
    return isinstance(slot, Var | Num)


def signature(symbol: Expr) -> tuple[object, ...]:
    """What two definitions of one thing share: `x_{t+1}` and `x_s` do, and `x_0` differs from both."""
    return (letter(symbol), *(slot if isinstance(slot, Num) else None for slot in slots(symbol)))


def size(node: Node) -> int:
    return sum(1 for _ in tree.walk(node))


def binds(node: Node) -> tuple[str, ...]:
    """The names that this very node binds."""
    if isinstance(node, Big | Derivative | Limit | Gradient):
        return (node.var,)
    return node.names if isinstance(node, Over | Quantified) else ()


def bound_names(node: Node) -> set[str]:
    return {name for part in tree.walk(node) for name in binds(part)}


def terms(node: Expr) -> Iterator[Expr]:
    """The terms of a sum, without their signs."""
    if isinstance(node, Binary) and node.op in "+-":
        yield from terms(node.left)
        yield from terms(node.right)
    elif isinstance(node, tree.Neg):
        yield from terms(node.arg)
    else:
        yield node


def all_of(props: list[Prop]) -> Prop:
    return props[0] if len(props) == 1 else tree.And(tuple(props))


def features(node: Node) -> frozenset[str]:
    """The things that a formula is about, indices aside: its letters, and what is done to which of them."""
    found = set()
    for part in tree.walk(node):
        if isinstance(part, Var):
            found.add(part.name)
        elif isinstance(part, tree.Opaque):
            found.add(part.template)
        elif isinstance(part, At | tree.Norm | tree.Chance | tree.Call | Operator | Big | Over):
            kind = getattr(part, "name", "") or getattr(part, "op", "") or type(part).__name__
            found.add(f"{kind}({','.join(sorted(stems(part)))})")
    return frozenset(found)


def stems(node: Node) -> set[str]:
    """The letters of a formula, without those that are only indices."""
    if isinstance(node, Var):
        return {node.name}
    parts = [node.base] if isinstance(node, Index) else tree.children(node)
    return {name for part in parts for name in stems(part)}


def symbol(node: Node) -> tuple[str, int]:
    """The letter of a symbol, and the number of its indices."""
    while isinstance(node, At):
        node = node.function
    return letter(node), len(slots(node))


def symbols(node: Node) -> set[tuple[str, int]]:
    """Those of a formula. The letter of `x_t` does not count as an `x`."""
    if isinstance(node, Var | Index) and letter(node):
        return {symbol(node)}.union(*map(symbols, slots(node)))
    return set().union(*map(symbols, tree.children(node)))


def variables(node: Node) -> set[str]:
    """Its free letters that stand by themselves: not as a function, and with no index."""
    heads = {letter(part) for part in tree.walk(node) if isinstance(part, At | Index)}
    return set(tree.free_variables(node)) - heads


def indexed(node: Node | None) -> set[str]:
    """The letters that have an index."""
    return {letter(part) for part in tree.walk(node) if isinstance(part, Index)} if node else set()


def index_names(node: Node) -> set[str]:
    """The letters that stand in an index."""
    indices = [part for part in tree.walk(node) if isinstance(part, Index)]
    return {name for part in indices for name in tree.free_variables(*part.lower, *part.upper)}


def holds(node: Node, kind: type | UnionType) -> bool:
    return any(isinstance(part, kind) for part in tree.walk(node))


def under(prop: Prop, names: tuple[str, ...], conditions: tuple[Prop, ...]) -> Prop:
    """`prop` for all values of the names that meet the conditions."""
    if isinstance(prop, Quantified) and prop.op == "all" and set(names).isdisjoint(prop.names):
        return Quantified("all", prop.body, (*names, *prop.names), (*conditions, *prop.conditions))
    return Quantified("all", prop, names, conditions) if names or conditions else prop


def core(prop: Prop) -> Prop:
    """What a proposition says, without "for all" and "if"."""
    while isinstance(prop, Quantified) and prop.op == "all":
        prop = prop.body
    return prop


def sides(prop: Prop) -> tuple[Expr, ...]:
    return (prop.left, prop.right) if isinstance(prop, Compare | Related) else ()


def is_whole_range(prop: Prop) -> bool:
    """Whether it lets an index run from its start: `t >= 0`, or `t = 1, ..., T`."""
    starts = (tree.number(0), tree.number(1))
    if isinstance(prop, Compare):
        first, index = (prop.left, prop.right) if prop.op == "<=" else (prop.right, prop.left)
        return first in starts and isinstance(index, Var) and prop.op in ("<=", ">=")
    if isinstance(prop, Related) and isinstance(prop.right, Operator) and prop.right.name == "range":
        return prop.right.args[0] in starts
    return isinstance(prop, Member)


def is_side_condition(prop: Prop) -> bool:
    """Whether it is as short as a sign, a range or a property, and gives no value."""
    return size(prop) <= SMALL and defined(core(prop)) is None


def is_a_value(prop: Prop) -> bool:
    return (
        isinstance(prop, Compare)
        and prop.op == "="
        and isinstance(prop.left, Var)
        and isinstance(prop.right, Num)
    )
