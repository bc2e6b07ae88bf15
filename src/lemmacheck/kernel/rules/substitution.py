"""Putting equals for equals, and changes of variable.

If x = r at a point, r may replace x in the goal and in the facts: it is still a counterexample.
"""

from lemmacheck.kernel.rules.rule import CONDITION, DEFINED, FORMULA, SYMBOL, TERM, C, Goals, check, rule
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import GUARDED, Term, symbols
from lemmacheck.kernel.terms.derivatives import asserted, defined
from lemmacheck.kernel.terms.logic import TRUE, all_of, any_of, eq, integer, ne


def at(goal: Term, ctx: C, x: Term, value: Term) -> tuple[Term, C]:
    """The goal at those points of the context at which the symbol x has the value."""
    ctx.budget.spend(20 * len(ctx.facts))
    facts = [subs(fact, {x: value}) for fact in ctx.facts]
    return subs(goal, {x: value}), ctx.having([*facts, integer(value) if x.integer else TRUE])


@rule(DEFINED, DEFINED)
def replacing(goal: Term, ctx: C, old: Term, new: Term) -> Goals[C]:
    """A part of the goal may be replaced by an equal one. No number is, as -1 is a part of -oo."""
    check(old.op != "num", "that is a number")
    return [(eq(old, new), ctx), (subs(goal, {old: new}), ctx)]


@rule(SYMBOL, DEFINED)
def elimination(goal: Term, ctx: C, x: Term, value: Term) -> Goals[C]:
    """A symbol may be replaced by its value everywhere."""
    return [(eq(x, value), ctx), at(goal, ctx, x, value)]


@rule(SYMBOL, DEFINED, [FORMULA], SYMBOL, TERM)
def new_variable(
    goal: Term, ctx: C, w: Term, u: Term, known: tuple[Term, ...], x: Term, value: Term
) -> Goals[C]:
    """Give a new symbol w the value of u. Then what is `known` of w holds, and x has the value."""
    check(w not in symbols(goal, u, x, *ctx.facts), "the symbol is in use")
    needs = subs(all_of(defined(value), *map(asserted, known), eq(x, value)), {w: u})
    return [(integer(u) if w.integer else TRUE, ctx), (needs, ctx), at(goal, ctx.assuming(*known), x, value)]


@rule([FORMULA], [CONDITION], SYMBOL, SYMBOL)
def weakening(
    goal: Term, ctx: C, facts: tuple[Term, ...], lemmas: tuple[Term, ...], old: Term, new: Term
) -> Goals[C]:
    """Go on with just these facts, each known or shown. A new real symbol may stand for an old one."""
    check(all(fact in ctx.facts or fact in lemmas for fact in facts), "a fact is not known")
    check(new == old or not (new.integer or new in symbols(goal, *facts)), "the symbol is in use")
    renamed = ctx.having(subs(fact, {old: new}) for fact in facts)
    return [*[(lemma, ctx) for lemma in lemmas], (subs(goal, {old: new}), renamed)]


@rule(DEFINED, DEFINED)
def congruence(goal: Term, ctx: C, a: Term, b: Term) -> Goals[C]:
    """A function has equal values at equal arguments."""
    same = (a.op, a.value, len(a.args)) == (b.op, b.value, len(b.args))
    check(same and a.args and a.op not in GUARDED, "the functions differ")
    differences = [ne(u, v) for u, v in zip(a.args, b.args, strict=True)]
    check(goal == any_of(eq(a, b), *differences), "the goal is of another form")
    return []
