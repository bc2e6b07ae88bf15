"""Which symbols are random.

A symbol is random if it is declared so, is conditioned on, or is defined from one that is. Any other symbol
under an expectation may be random, unless it is seen to be a constant: in E[aX] = a E[X], a also stands
outside. To take a constant for random only weakens a proof; a counterexample uses `surely_random`.
"""

from collections.abc import Iterator

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts.sort import Symbol, member, operands, symbol
from lemmacheck.formula.sorts.table import Sorts

_RANDOM = ("random", "integrable", "independent", "identically distributed")


def find_random(sorts: Sorts, parts: list[t.Node]) -> None:
    """Fill in `random` and `surely_random`. `parts` are all the nodes, children first."""
    sure: set[Symbol] = set()
    constant: set[Symbol] = set()
    for part in parts:
        if isinstance(part, t.Has) and part.name in (*_RANDOM, "constant"):
            keys = {key for subject in part.subjects if (key := symbol(member(subject)))}
            (constant if part.name == "constant" else sure).update(keys)
        elif isinstance(part, t.Related) and part.op == "~" and (key := symbol(part.left)):
            sure.add(key)
        elif isinstance(part, t.Chance):
            sure.update(key for given in part.given if (key := symbol(given)))
    chances = [part for part in parts if isinstance(part, t.Chance)]
    if not sure and not chances:
        return
    sure.update(key for key, sort in sorts.symbols.items() if sort.kind == "event")
    constant |= _indices(parts) - sure
    sure -= constant
    sorts.random.update(sure)
    _follow_definitions(sorts, parts, sure)

    outside = {node for root in sorts.nodes for node in _unaveraged(root)}
    beside = {
        node
        for part in parts
        if isinstance(part, t.Compare) and _has_plain_means(part)
        for node in _unaveraged(part)
    }
    for chance in chances:
        inside = [node for arg in (*chance.args, *chance.given) for node in _unaveraged(arg)]
        sorts.random.update(node for node in inside if isinstance(node, t.Opaque))
        keys_of = {node: key for node in inside if (key := symbol(node)) and key not in constant}
        values = {
            node: key for node, key in keys_of.items() if sorts.symbols[key].kind not in ("function", "set")
        }
        free = {
            key
            for node, key in values.items()
            if node not in beside and (node not in outside or key.capital or key.lower or key.upper)
        }
        if not any(sorts.is_random(arg) for arg in chance.args):
            candidates = free or set(values.values()) or set(keys_of.values())
            free = free or {key for key in candidates if key.capital} or candidates
            sure.update(free if len(free) == 1 else (key for key in free if key.capital))
        sorts.random.update(free)
    _follow_definitions(sorts, parts, sure)
    sorts.surely_random = sure


def _unaveraged(node: t.Node) -> Iterator[t.Node]:
    """The symbols and opaque terms that stand under no further expectation."""
    if symbol(node) or isinstance(node, t.Opaque):
        yield node
    if not isinstance(node, t.Chance):
        for child in operands(node):
            yield from _unaveraged(child)


def _has_plain_means(node: t.Node) -> bool:
    """Whether there are expectations, all of which are numbers."""
    chances = [part for part in t.walk(node) if isinstance(part, t.Chance)]
    return bool(chances) and not any(chance.given or chance.over for chance in chances)


def _indices(parts: list[t.Node]) -> set[Symbol]:
    """Bound variables, indices, lengths and dimensions."""
    names: set[str] = set()
    for part in parts:
        if isinstance(part, t.Big):
            names.update((part.var, *t.free_variables(part.lower, part.upper)))
        elif isinstance(part, t.Over | t.Quantified):
            names.update(part.names)
        elif isinstance(part, t.Index):
            names.update(index.name for index in (*part.lower, *part.upper) if isinstance(index, t.Var))
        elif isinstance(part, t.Operator) and part.name in ("reals", "range"):
            names.update(t.free_variables(*part.args))
    return {Symbol(name) for name in names}


def _follow_definitions(sorts: Sorts, parts: list[t.Node], sure: set[Symbol]) -> None:
    """What a formula equates to something random is random. An equation inside P(...) is only an event."""
    events = {id(node) for part in parts if isinstance(part, t.Chance | t.Indicator) for node in t.walk(part)}
    equations = [
        (key, part.right)
        for part in parts
        if isinstance(part, t.Compare | t.Related) and _defines(part) and id(part) not in events
        if (key := symbol(part.left))
    ]
    equations += [pair for part in parts for pair in _optimisers(part)]
    functions = [pair for part in parts if id(part) not in events for pair in _functions(part)]
    for _ in (*equations, *functions):
        before = len(sorts.random) + len(sure)
        sorts.random.update(key for key, value in functions if _is_plainly_random(value, sorts))
        for key, value in equations:
            if sorts.is_random(value):
                sorts.random.add(key)
            if any(symbol(node) in sure for node in _unaveraged(value)):
                sure.add(key)
        if len(sorts.random) + len(sure) == before:
            break


def _functions(part: t.Node) -> Iterator[tuple[Symbol, t.Node]]:
    """The function of "f(x) = ... for all x", with its formula."""
    match part:
        case t.Quantified("all", t.Compare("=", t.At(function, _), value), names) if key := symbol(function):
            yield key, t.substitute(value, dict.fromkeys(names, t.number(0)))


def _is_plainly_random(value: t.Node, sorts: Sorts) -> bool:
    return any(symbol(node) in sorts.random for node in _unaveraged(value))


def _defines(part: t.Compare | t.Related) -> bool:
    """An equation, or the choice of a minimiser, which is random if the objective is."""
    if part.op == "in":
        return isinstance(part.right, t.Over) and part.right.op in ("argmin", "argmax")
    return part.op == "="


def _optimisers(part: t.Node) -> Iterator[tuple[Symbol, t.Expr]]:
    """The point w of "F(w) <= F(z) for all z", with its objective."""
    match part:
        case t.Quantified("all", t.Compare("<=" | ">=", left, right), (name,)):
            for best, objective in ((left, right), (right, left)):
                for node in _unaveraged(best) if name in t.free_variables(objective) else ():
                    key = symbol(node)
                    if key and isinstance(node, t.Expr) and t.substitute(objective, {name: node}) == best:
                        yield key, objective
