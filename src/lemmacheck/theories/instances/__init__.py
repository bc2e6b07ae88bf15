"""Counterexamples to claims about sequences, vectors, matrices, chance, functions and sets.

At one shape (`shape.py`) a claim expands exactly into scalar formulas (`expand.py`, `problem.py`). A search
suggests values (`walk.py`), and the exact evaluator and the scalar prover confirm them (`witness.py`).
"""

from lemmacheck.formula.claim import Claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.instances.hunt import Hunt
from lemmacheck.theories.instances.show import Instance, describe

__all__ = ["Hunt", "Instance", "counterexample", "describe"]


def counterexample(claim: Claim, budget: Budget) -> Instance | None:
    """A small instance that meets every hypothesis and breaks the conclusion; it may use the whole budget."""
    point = Hunt(claim).run(budget)
    return None if point is None else describe(point)
