"""Replace a term by its bound: the goal is a fact times a factor that is not negative, plus a shorter goal.

The pool multiplies facts only by monomials whose sign is plain. Here the factor is any sum, such as 1 - q,
and its sign is a goal of its own.
"""

from collections.abc import Iterator

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.proving.fact import Fact
from lemmacheck.theories.proving.goal import Goal
from lemmacheck.theories.proving.reductions import Reduction
from lemmacheck.theories.proving.supply import Supply
from lemmacheck.theories.terms.data import UNIT, Mono, Poly, ratio, total

_MOST_FACTS = 30
_MOST_TRIES = 3


def by_a_bound(supply: Supply, goal: Goal) -> list[Reduction]:
    """Those that leave the least come first."""
    found: dict[tuple[Poly, Poly], Reduction] = {}
    stated = [offer.fact for atom in goal.poly.atoms for offer in supply.facts(atom)]
    facts = [fact for fact in dict.fromkeys([*goal.local, *stated]) if len(fact.poly) > 1]
    for fact in facts[:_MOST_FACTS]:
        if fact.poly.kind != "scalar" or (goal.relation == "=" and fact.relation != "="):
            continue
        try:
            for factor, rest in _divisions(supply, goal.poly, fact):
                strict = goal.relation == fact.relation == ">" and not rest
                sign = [goal.simpler(factor, ">" if strict else ">=")] * (fact.relation != "=")
                found.setdefault(
                    (rest, factor), Reduction([*sign, *[goal.simpler(rest)] * (not strict)], fact.why)
                )
        except Unsupported:
            continue
    return [found[key] for key in sorted(found, key=lambda key: len(key[0]))[:_MOST_TRIES]]


def _divisions(supply: Supply, goal: Poly, fact: Fact) -> Iterator[tuple[Poly, Poly]]:
    algebra = supply.algebra
    for term, c in fact.poly:
        if term == UNIT or not goal.inside.issuperset(term.atoms):
            continue
        algebra.budget.spend(1 + len(goal) // 4)
        parts = [_quotient(mono, term).scaled(ratio(d, c)) for mono, d in goal]
        factor = total(parts)
        if not factor or factor.number is not None or len(factor) * len(fact.poly) > 2 * len(goal):
            continue
        if fact.relation != "=" and supply.knowledge.sign(factor) < 0:
            continue
        rest = goal - algebra.times(factor, fact.poly)
        if algebra.vanishes(rest):
            yield factor, Poly({})
        elif len(rest) < len(goal) - 1:
            yield factor, rest


def _quotient(mono: Mono, divisor: Mono) -> Poly:
    """0 unless each power of the divisor stands in the monomial as it is."""
    if not set(divisor.factors) <= set(mono.factors):
        return Poly({})
    return Mono(tuple(pair for pair in mono.factors if pair not in divisor.factors)).poly
