"""Proofs of `and`, `or`, `=` and `!=` from proofs of their parts."""

from collections.abc import Iterable

from lemmacheck.kernel.rules import logic
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import TRUE, any_of, negate
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof


def show_all(goals: Iterable[tuple[Term, Context]]) -> tuple[Proof, ...] | None:
    """Proofs of goals in their own contexts. None is attempted unless all are plausible."""
    goals = [(goal, ctx) for goal, ctx in goals if goal != TRUE]
    if not all(ctx.plainly(goal) or ctx.plausible(goal) for goal, ctx in goals):
        return None
    proofs = []
    for goal, ctx in goals:
        if (proof := ctx.show(goal)) is None:
            return None
        proofs.append(proof)
    return tuple(proofs)


def plain_part(formula: Term, ctx: Context) -> Term:
    """The part of a plainly true disjunction that makes it so."""
    return next(filter(ctx.plainly, formula.args), formula) if formula.op == "or" else formula


def each_part(goal: Term, ctx: Context) -> Proof | None:
    plain = [part for part in goal.args if ctx.plainly(part)]
    proofs = show_all((part, ctx) for part in goal.args if part not in plain)
    if proofs is None:
        return None
    if plain:
        listed = [piece for part in plain for piece in (plain_part(part, ctx), ", ")]
        proofs = (Proof("signs", (*listed, "from the hypotheses and the ranges of the terms")), *proofs)
    proof = proofs[0] if len(proofs) == 1 else Proof("conjunction", "each part holds", proofs)
    return proof.by(logic.conjunction)


def one_part(goal: Term, ctx: Context) -> Proof | None:
    for index, part in enumerate(goal.args):
        if proof := ctx.show(part, 0.6):
            return proof.by(logic.disjunct, index)
    return None


def by_exclusion(goal: Term, ctx: Context) -> Proof | None:
    """The other parts hold wherever one part is false."""
    for index, part in enumerate(goal.args[:3]):
        excluded = ctx.budget.attempt(lambda: negate(part))  # noqa: B023
        rest = any_of(*[other for other in goal.args if other != part])
        if excluded is not None and (proof := ctx.assuming(excluded).show(rest, 0.6)):
            return Proof("case split", ("where ", excluded, ": ", rest), (proof,)).by(logic.exclusion, index)
    return None


def by_order(goal: Term, ctx: Context) -> Proof | None:
    """An equation from two inequalities, and `!=` from a strict one."""
    for sign in (1,) if goal.op == "=" else (1, -1):
        if (proofs := show_all(logic.order(goal, ctx, sign))) is not None:
            return Proof("order", (goal,), proofs).by(logic.order, sign)
    return None
