"""Choosing the subterms to replace by bounds on them."""

from lemmacheck.kernel.rules.bounds import changes, lipschitz, lower_bounds
from lemmacheck.kernel.terms.core import Term, subterms
from lemmacheck.kernel.terms.logic import TRUE, relation
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

_MOST_TRIED = 6


def by_slopes(goal: Term, ctx: Context) -> Proof | None:
    """The bounds that use a Lipschitz constant, which are tried before absolute values are split."""
    if not any(node.op == "abs" and lipschitz(node, ctx) for node in subterms(goal)):
        return None
    return by_bounds(goal, ctx)


def _corners(term: Term) -> int:
    return sum(term.key.count(f"{name}(") for name in ("floor", "ceil", "max", "min"))


def by_relaxing(goal: Term, ctx: Context) -> Proof | None:
    """Replace floors, ceilings and extremes, one after another, by bounds that keep the goal plausible."""
    term, steps, chain = goal.args[0], [], []
    while count := _corners(term):
        fewer = (pair for pair in changes(term, -1, ctx) if _corners(pair[0]) < count)
        change = next((pair for pair in fewer if ctx.plausible(relation(goal.op, pair[0]))), None)
        if change is None:
            break
        term = change[0]
        chain.append(term)
        steps.append(Proof("bounding", (change[1],)))
    simpler = relation(goal.op, term)
    proof = ctx.show(simpler) if steps else None
    return proof and Proof("bounding", (goal, " follows from ", simpler), (*steps, proof)).by(
        lower_bounds, chain
    )


def by_bounds(goal: Term, ctx: Context) -> Proof | None:
    """A term is positive, or non-negative, wherever a lower bound on it is."""
    tried = 0
    for lower, used in changes(goal.args[0], -1, ctx):
        simpler = relation(goal.op, lower)
        if simpler == TRUE:
            return Proof("bounding", (goal, ", as ", used)).by(lower_bounds, [lower])
        if ctx.plausible(simpler):
            if proof := ctx.show(simpler, 0.4):
                return Proof("bounding", (goal, " follows from ", simpler, ", as ", used), (proof,)).by(
                    lower_bounds, [lower]
                )
            if (tried := tried + 1) == _MOST_TRIED:
                break
    return None
