"""Write a goal as a combination of facts, with weights that are not negative on the inequalities.

The weights come from the simplex method. They are then checked against the goal,
so nothing rests on the method.
"""

from collections.abc import Sequence

from lemmacheck.prover.budget import Budget
from lemmacheck.prover.simplex import weighted
from lemmacheck.theories.proving.fact import Fact, Relation
from lemmacheck.theories.terms.data import Poly, total


def combination(goal: Poly, relation: Relation, facts: Sequence[Fact], budget: Budget) -> list[Fact] | None:
    """The facts that have a weight."""
    found = weighted(goal, relation, facts, budget)
    if found is None:
        return None
    times, terms = found
    assert times > 0 and total(fact.poly.scaled(weight) for fact, weight in terms) == goal.scaled(times)
    assert all(weight > 0 or fact.relation == "=" for fact, weight in terms)
    assert relation != ">" or any(fact.relation == ">" for fact, _ in terms)
    return [fact for fact, _ in terms]
