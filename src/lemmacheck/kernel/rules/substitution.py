"""Changes of variable.

If x = r at every point of the context, perhaps once a new symbol has been given a suitable value, then r may
replace x in the goal and in the facts: each point of the old context gives a point of the new one.
"""

from lemmacheck.kernel.rules.algebra import core
from lemmacheck.kernel.rules.rule import (
    DEFINED,
    FORMULA,
    SYMBOL,
    WHOLE,
    C,
    Goals,
    Rejected,
    check,
    compared,
    rule,
)
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import ZERO, Term
from lemmacheck.kernel.terms.logic import TRUE, ge, gt, integer, le, lt, relation
from lemmacheck.kernel.terms.normal import linearize
from lemmacheck.kernel.terms.solving import solve


def replaced(ctx: C, x: Term, value: Term) -> C:
    """The context with a value in place of a symbol that equals it."""
    ctx.budget.spend(20 * len(ctx.facts))
    return ctx.having(
        [*(subs(fact, {x: value}) for fact in ctx.facts), integer(value) if x.integer else TRUE]
    )


def at(goal: Term, ctx: C, x: Term, value: Term) -> tuple[Term, C]:
    """The goal at those points of the context at which x has the value."""
    return subs(goal, {x: value}), replaced(ctx, x, value)


def solved(term: Term, x: Term, ctx: Context, target: Term) -> Term:
    """The value of x wherever the term equals the target."""
    found = solve(term, x, ctx, target)
    if found is None:
        raise Rejected("that cannot be solved for the symbol")
    return found[0]


@rule(FORMULA, SYMBOL)
def elimination(goal: Term, ctx: C, fact: Term, x: Term) -> Goals[C]:
    """Solve an equation for x. A fact `t in Z` is the equation t = j, for a new integer symbol j."""
    check(fact in ctx.facts and fact.op in ("=", "int"), "that is no equation of the context")
    target = ZERO if fact.op == "=" else ctx.fresh("j", True, goal)
    return [at(goal, ctx, x, solved(fact.args[0], x, ctx, target))]


def naming(u: Term, w: Term, ctx: C) -> C:
    """The context in which the new symbol w has the sign of u."""
    test = {">": gt, ">=": ge, "<": lt, "<=": le}.get(ctx.sign(u) or "")
    return ctx.assuming(test(w)) if test else ctx


@rule(DEFINED, SYMBOL, WHOLE, WHOLE)
def new_variable(goal: Term, ctx: C, u: Term, x: Term, linearized: int, cancelled: int) -> Goals[C]:
    """Give a new symbol the value of u, and solve for x."""
    term = compared(goal, ">", ">=", "=")
    w = ctx.fresh("u", False, goal, u)
    named = naming(u, w, ctx)
    value = solved(u, x, named, w)
    term = subs(linearize(term, ctx) if linearized else term, {x: value})
    return [(relation(goal.op, core(term, named) if cancelled else term), replaced(named, x, value))]
