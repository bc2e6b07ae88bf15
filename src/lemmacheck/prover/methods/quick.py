"""The checks behind `Context.holds`: no case is split and no subgoal is searched for."""

from lemmacheck.kernel.rules.algebra import identity, plainly_signed
from lemmacheck.kernel.rules.integers import is_integer
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import FALSE
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods import boxes, smt
from lemmacheck.prover.proof import Proof


def by_normal_form(goal: Term, ctx: Context) -> Proof | None:
    """See `terms.normal`."""
    if goal.op not in ("=", ">=") or not ctx.plausible(Term("=", goal.args)) or not ctx.is_zero(goal.args[0]):
        return None
    return Proof("normal form", (goal, ": the difference of the sides expands to 0")).by(identity)


def quickly(formula: Term, ctx: Context) -> bool:
    op = formula.op
    if FALSE in ctx.facts:
        return True
    if op in ("proper", "differentiable") or not ctx.plausible(formula):
        return False
    if op == "and":
        return all(map(ctx.holds, formula.args))
    if op == "or":
        return any(map(ctx.holds, formula.args)) or smt.entails(formula, ctx)
    if op == "int":
        return is_integer(formula.args[0], ctx)
    if by_normal_form(formula, ctx) or (not formula.free and boxes.by_value(formula, ctx)):
        return True
    return plainly_signed(formula, ctx) or smt.entails(formula, ctx)
