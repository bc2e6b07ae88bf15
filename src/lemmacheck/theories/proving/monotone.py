"""Relations between two like terms, each with the premises on their arguments that make it true."""

from collections.abc import Iterator

from lemmacheck.formula.builtins import builtins_that
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import PLAIN, Fact, Why, rule
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.data import ONE, Atom, Mono, Poly, Rational

Comparison = tuple[list[Goal], Fact]
MONOTONE = rule("monotonicity")
_MOST = 10
_LINEAR = ("sum", "integral", "mean")
_CURVED = ("group", "log", "exp", "norm", "abs", "greatest", "sup", "power", "call")
_INCREASING = builtins_that(lambda f: f.direction > 0 and f.total and f.arity == 1)


def comparisons(supply: Supply, goal: Goal) -> list[Comparison]:
    """First those between two terms of the goal, then those with a term of a hypothesis."""
    poly = supply.unfolded(goal.poly).value
    wanted = list(dict.fromkeys([*_polarities(supply, goal.poly, 1), *_polarities(supply, poly, 1)]))
    stated = [
        triple
        for fact in (*goal.local, *supply.knowledge.facts)
        for side in ((1, -1) if fact.relation == "=" else (-1,))
        for triple in _polarities(supply, fact.poly, side)
    ]
    found: dict[Fact, list[Goal]] = {}
    for partners in (wanted, list(dict.fromkeys(stated))):
        for atom, e, side in wanted:
            for other, f, opposite in partners:
                scoped = other.bound <= atom.bound | goal.poly.bound
                if other is atom or not scoped or len(found) >= _MOST or side * opposite > 0:
                    continue
                big, small = (atom, other) if side > 0 or opposite < 0 else (other, atom)
                try:
                    for premises, fact in _between(supply, goal, big, small, e if e == f else None):
                        found.setdefault(fact, premises)
                except Unsupported:
                    continue
        for premises, fact in _terms(goal) if partners is wanted else ():
            found.setdefault(fact, premises)
    return [(premises, fact) for fact, premises in found.items()]


def _polarities(supply: Supply, poly: Poly, side: int) -> Iterator[tuple[Atom, Rational, int]]:
    """Each power of an atom, with 1 if it makes the term larger, -1 if smaller, and 0 if that is open."""
    for mono, c in poly:
        for atom, e in (*mono.factors, *((letter, 1) for letter in mono.word)):
            rest = supply.knowledge.sign_of_mono(
                Mono(tuple(pair for pair in mono.factors if pair[0] is not atom))
            )
            own = 0 if mono.word or not rest else side * (1 if c * rest > 0 else -1)
            yield atom, e, own
            if atom.op in _LINEAR:
                yield from _polarities(supply, atom.body, own if e > 0 else -own)
            elif atom.op == "dot":
                yield from ((letter, 1, 0) for arg in atom.args for letter in arg.atoms)


def _terms(goal: Goal) -> Iterator[Comparison]:
    """One term of a longer goal against another that has an atom in common."""
    terms = goal.poly.order if 2 < len(goal.poly) <= 8 and goal.relation != "=" else []
    for low, c in terms:
        if c < 0 and any(
            atom.op in _CURVED and (atom.op not in ("norm", "abs") or (e % 2 and len(low.factors) > 1))
            for atom, e in low.factors
        ):
            rivals = [(len(low.poly.inside & high.poly.inside), high, d) for high, d in terms if d > 0]
            shared, high, d = max(rivals, default=(0, low, c))
            if shared:
                gap = Poly({high: d, low: c})
                yield [goal.simpler(gap, ">=")], Fact(gap, ">=")


def _between(supply: Supply, goal: Goal, big: Atom, small: Atom, e: Rational | None) -> Iterator[Comparison]:
    """Why big^e >= small^e, or why the two are equal."""
    algebra, knowledge = supply.algebra, supply.knowledge

    def at_least(gap: Poly) -> Goal:
        return goal.simpler(gap, ">=")

    alike = (big.op, big.label, big.kind, len(big.args)) == (
        small.op,
        small.label,
        small.kind,
        len(small.args),
    )
    ordered = goal.relation != "=" and big.kind == small.kind == "scalar"
    if ordered and e is not None and e != 1 and (e < 0 or e.denominator > 1 or "group" in (big.op, small.op)):
        bases = [atom.body if atom.op == "group" else atom.poly for atom in (big, small)]
        gap = algebra.monomial({big: e}) - algebra.monomial({small: e})
        if "group" in (big.op, small.op) or big.args or small.args:
            larger, lesser = bases if e > 0 else bases[::-1]
            yield [at_least(larger - lesser), at_least(lesser)], Fact(gap, ">=", MONOTONE)
    if not alike or not big.args:
        return
    high, low = (big, small) if e is None or e > 0 else (small, big)
    gap = high.poly - low.poly
    why: Why | None = None
    if ordered and (big.op in ("log", "exp") or (big.op == "call" and big.label in _INCREASING)):
        why = MONOTONE
    elif ordered and big.op == "at" and len(big.args) == 2 and big.args[0] == small.args[0]:
        if knowledge.has("decreasing", big.args[0]):
            yield [at_least(low.body - high.body)], Fact(gap, ">=", MONOTONE)
        why = MONOTONE if knowledge.has("increasing", big.args[0]) else None
    if why is not None and high.body.kind == low.body.kind == "scalar":
        yield [at_least(high.body - low.body)], Fact(gap, ">=", why)
    elif ordered and big.op == "indicator":
        yield from _inclusion(supply, goal, high, low)
    elif big.op in ("sup", "max", "product"):
        yield from _bodies(supply, goal, high, low)
    elif big.op in ("at", "node", "call", "norm", "abs", "group", "log", "exp", "entry", "det", "inverse"):
        gaps = [a - b for a, b in zip(big.args, small.args, strict=True) if a != b]
        if all(_may_vanish(supply, gap) for gap in gaps):
            yield (
                [Goal(gap, "=", min(1, goal.depth - 1), goal.local) for gap in gaps],
                Fact(big.poly - small.poly, "=", PLAIN, big),
            )


def _may_vanish(supply: Supply, gap: Poly) -> bool:
    """Whether some equation speaks of the difference at all."""
    if any(atom.op in (*_LINEAR, "group", "inverse") for atom in gap.inside):
        return True
    if supply.algebra.review:
        stated = (fact.poly.primitive for atom in gap.atoms for fact in supply.equations(atom))
        return not supply.unfolded(gap).value or not {gap.primitive, -gap.primitive}.isdisjoint(stated)
    return any(supply.equations(atom) for atom in gap.atoms)


def _inclusion(supply: Supply, goal: Goal, high: Atom, low: Atom) -> Iterator[Comparison]:
    """An event that implies a comparison has the smaller indicator."""
    event = high.body.atom
    facts = [item for item in supply.knowledge.items(low.body, PLAIN) if isinstance(item, Fact)]
    if facts and event and event.op in (">=", ">"):
        premise = goal.simpler(event.body, ">" if event.op == ">" else ">=", *facts)
        yield [premise], Fact(high.poly - low.poly, ">=", rule("an event that implies another"))


def _bodies(supply: Supply, goal: Goal, high: Atom, low: Atom) -> Iterator[Comparison]:
    algebra = supply.algebra
    if high.var.domain is not low.var.domain or high.kind != "scalar" or high.var.kind != low.var.kind:
        return
    taken = (high.bound | low.bound).union(*(fact.poly.bound for fact in goal.local))
    var = algebra.generic(high.var, taken).poly
    upper, lower = (algebra.substitute(atom.body, {atom.var: var}) for atom in (high, low))
    if goal.relation == "=":
        yield [goal.simpler(upper - lower, "=")], Fact(high.poly - low.poly, "=", PLAIN, high)
    else:
        premises = [upper - lower, lower if high.op == "product" else ONE]
        yield (
            [goal.simpler(premise, ">=") for premise in premises],
            Fact(high.poly - low.poly, ">=", MONOTONE),
        )
