"""A step with O(.) on its right side, as a step without.

Such a relation says that, whatever the terms of that order are on the left and in the hypotheses, some terms
on the right make it true. So an O(g) on the right may be chosen: as an O(g) of the left, and where the right
side is linear in it, as any combination of the terms that are known to be O(g).
"""

from collections.abc import Iterator
from dataclasses import dataclass

from lemmacheck.formula import tree as t
from lemmacheck.theories.proving.combining import Pool
from lemmacheck.theories.proving.fact import Fact, Relation, Why, rule
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.data import Atom, Mono, Poly, everywhere
from lemmacheck.theories.terms.translate import Translator

LARGE = "in O(.), counts such as n are large and tolerances such as eps are small"
_COUNTS = frozenset("nmNTKdk")
_TOLERANCES = frozenset({"eps", "epsvar", "eta", "delta"})
_REACH = 3


@dataclass(frozen=True)
class Choice:
    """`gap relation 0` is to hold for some values of the atoms `free`, each of the order of its size."""

    gap: Poly
    relation: Relation
    free: dict[Atom, Poly]
    alike: dict[Atom, Poly]  # for each of those that has one, the same O(.) on the left

    def event(self, translator: Translator) -> Poly:
        """With each order taken from the left, or else as 0."""
        values = {atom: self.alike.get(atom, Poly({})) for atom in self.free}
        return translator.algebra.event(self.relation, translator.algebra.substitute(self.gap, values))


def choice(step: t.Prop, translator: Translator) -> Choice | None:
    """None if there is no order to choose."""
    if not isinstance(step, t.Compare) or step.op == "!=":
        return None
    if not any(isinstance(part, t.Order) for part in t.walk(step.right)):
        return None
    values: dict[str, Poly] = {}
    first: dict[t.Order, Poly] = {}
    free: dict[Atom, Poly] = {}
    alike: dict[Atom, Poly] = {}

    def named(node: t.Node, left: bool) -> t.Node:
        if isinstance(node, t.Big | t.Over | t.Limit | t.Chance | t.Opaque):
            return node
        if not isinstance(node, t.Order):
            return t.map_children(node, lambda child: named(child, left))
        name, value = f"#{len(values)}", translator.term(node, {})
        if left:
            first.setdefault(node, value)
        elif node.kind == "O" and value.only in translator.orders:
            free[value.only] = translator.orders.pop(value.only)
            alike.update({value.only: first[node]} if node in first else {})
        else:
            value = first.get(node, value)
        values[name] = value
        return t.Var(name)

    left = translator.term(named(step.left, True), values)
    gap = translator.term(named(step.right, False), values) - left
    if gap.kind != "scalar":
        return None
    relation: Relation = "=" if step.op == "=" else ">" if step.op in ("<", ">") else ">="
    return Choice(gap if step.op in ("<", "<=") else -gap, relation, free, alike)


def by_absorbing(supply: Supply, translator: Translator, chosen: Choice) -> Why | None:
    """What an order can absorb enters the pool as an equation, which is added but never multiplied."""
    algebra = supply.algebra
    linear = {atom: factor for atom in chosen.free if (factor := _factor(chosen, atom))}
    values = {atom: Poly({}) if atom in linear else chosen.alike.get(atom, atom.poly) for atom in chosen.free}
    gap = algebra.substitute(chosen.gap, values)
    supply.knowledge.see(gap)
    pool = Pool(supply, gap, chosen.relation, ())
    for by_custom in (False, True):
        for _ in range(1 if by_custom else _REACH):
            for atom, factor in linear.items():
                for term in _absorbed(pool, translator, chosen.free[atom], factor, by_custom):
                    pool.add(Fact(algebra.times(factor, term), "=", rule("absorbing terms in O(.)")))
            if why := pool.solve():
                algebra.conventions.update({LARGE: None} if by_custom else {})
                return why
            pool.widen()
    return None


def _factor(chosen: Choice, atom: Atom) -> Poly | None:
    """What multiplies the order, if the gap is linear in it and in no other there."""
    terms = {}
    for mono, c in chosen.gap:
        if atom in mono.poly.inside:
            rest = Mono(tuple(pair for pair in mono.factors if pair != (atom, 1)))
            if not rest.poly.inside.isdisjoint(chosen.free):
                return None
            terms[rest] = c
    return Poly(terms)


def _absorbed(
    pool: Pool, translator: Translator, size: Poly, factor: Poly, by_custom: bool
) -> Iterator[Poly]:
    algebra, knowledge = pool.supply.algebra, pool.knowledge
    yield size
    # Each term of a sum of positive terms is at most the sum.
    parts = [Poly({mono: c}) for mono, c in size]
    sizes = [mono for mono, _ in size] if len(size) == 1 or all(map(knowledge.nonnegative, parts)) else []

    def is_small(mono: Mono) -> bool:
        return any(_is_bounded(mono, bound, by_custom) for bound in sizes)

    for order, own in translator.orders.items():
        if own.primitive in (size.primitive, -size.primitive) or all(map(is_small, own.terms)):
            yield order.poly
    divisor = next(iter(factor.terms))
    for mono in list(pool.monomials):
        algebra.budget.spend()
        if not set(divisor.factors) <= set(mono.factors):
            continue
        term = Mono(tuple(pair for pair in mono.factors if pair not in divisor.factors))
        bound = term
        for atom, e in term.factors:
            if atom in translator.orders and len(translator.orders[atom]) == 1 and e > 0:
                bound = _replaced(bound, atom, next(iter(translator.orders[atom].terms)))
        if is_small(bound):
            yield term.poly


def _replaced(mono: Mono, order: Atom, size: Mono) -> Mono:
    powers = dict(mono.factors)
    times = powers.pop(order)
    for atom, e in size.factors:
        powers[atom] = powers.get(atom, 0) + e * times
    return Mono(tuple(powers.items()))


def _is_bounded(mono: Mono, size: Mono, by_custom: bool) -> bool:
    """Whether the quotient is a number, or by custom tends to 0."""
    powers = dict(mono.factors)
    for atom, e in size.factors:
        powers[atom] = powers.get(atom, 0) - e
    for atom, e in powers.items():
        is_number = not any(a.op in ("symbol", "node", "unique", "bound") for a in everywhere([atom.poly]))
        if e and not is_number and not (by_custom and e * _growth(atom) < 0):
            return False
    return True


def _growth(atom: Atom) -> int:
    """1 for a count and its logarithms, -1 for a tolerance, and else 0."""
    if atom.op == "log":
        return int(atom.body.atom is not None and _growth(atom.body.only) > 0)
    name = getattr(atom.label, "name", "") if atom.op == "symbol" and not atom.args else ""
    return (name in _COUNTS) - (name in _TOLERANCES)
