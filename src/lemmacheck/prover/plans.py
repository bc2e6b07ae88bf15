"""Leading the kernel through a step of the search that takes it several rules.

A plan names the next rule, and leaves plans for that rule's subgoals. A subgoal with none is looked up among
the goals that the search has shown, or is searched for afresh. No plan is believed: the kernel checks it.
"""

from collections.abc import Sequence

from lemmacheck.kernel.rules import algebra, logic, substitution
from lemmacheck.kernel.rules.facts import citing
from lemmacheck.kernel.rules.rule import Rule
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, symbol
from lemmacheck.kernel.terms.logic import RELATIONS, TRUE, eq
from lemmacheck.kernel.terms.work import Unsupported
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import polynomial, together
from lemmacheck.prover.proof import Plan, Use
from lemmacheck.prover.solving import solve

_NO_SYMBOL = symbol("x")


def by(rule: Rule, *arguments: object, first: Plan | None = None, then: Plan | None = None) -> Plan:
    """The rule, with plans for its first and its last subgoal. It is skipped if one of them is the goal."""

    def plan(goal: Term, ctx: Context) -> Use:
        goals = rule(goal, ctx, *arguments)
        if goals[-1:] == [(goal, ctx)]:
            return _follow(then, goal, ctx)
        if goals[:1] == [(goal, ctx)]:
            return _follow(first, goal, ctx)
        for (subgoal, inner), later in zip(goals[:1] + goals[-1:], (first, then), strict=False):
            inner.expect(subgoal, later)
        return rule, *arguments

    return plan


def _follow(plan: Plan | None, goal: Term, ctx: Context) -> Use:
    if plan is None:
        raise Unsupported("the goal is left to the search")
    return plan(goal, ctx)


def by_either(condition: Term, then: Plan | None, otherwise: Plan | None) -> Plan:
    return by(logic.either, condition, first=then, then=otherwise)


def by_fact(fact: Fact, *values: Term, then: Plan | None = None) -> Plan:
    def plan(goal: Term, ctx: Context) -> Use:
        if fact in table.FACTS:
            ctx.cite(fact)  # which gives up if the table is switched off
        return by(citing, fact.name, values, then=then)(goal, ctx)

    return plan


def by_parts(parts: Sequence[tuple[Term, Term, Plan | None]], then: Plan | None = None) -> Plan:
    """Take multiples of formulas off the goal. Each has its weight and its plan."""

    def plan(goal: Term, ctx: Context) -> Use:
        for _, formula, why in parts:
            if formula == goal:
                return _follow(why, goal, ctx)
            ctx.expect(formula, why)
        pairs = [(weight, formula) for weight, formula, _ in parts if formula != TRUE]
        return by(algebra.subtracting, pairs, then=then)(goal, ctx)

    return plan


def restated(target: Term, there: Context, then: Plan | None = None, renamed: tuple[Term, ...] = ()) -> Plan:
    """Pass to the goal and the context that the search had. `renamed` is our symbol, and its name there."""

    def rewritten(goal: Term, ctx: Context) -> Use:
        if goal == target or target == TRUE:
            return _follow(then, goal, ctx)
        if goal.op not in RELATIONS or target.op not in RELATIONS:
            raise Unsupported("the goals differ")
        opposite = goal.op == "=" and not _seems_zero(goal.args[0] - target.args[0], ctx)
        return by_parts([(-ONE if opposite else ONE, target, then)])(goal, ctx)

    old, new = renamed or (_NO_SYMBOL, _NO_SYMBOL)

    def plan(goal: Term, ctx: Context) -> Use:
        facts = [subs(fact, {new: old}) for fact in there.facts if fact.op != "proper"]
        lemmas = [fact for fact in facts if fact not in ctx.facts]
        return by(substitution.weakening, facts, lemmas, old, new, then=rewritten)(goal, ctx)

    return plan


def _seems_zero(term: Term, ctx: Context) -> bool:
    """Away from the context's equations too, on which both goals may be true."""
    free = ctx.having(fact for fact in ctx.facts if fact.op != "=")
    return free.plausible(eq(term))


def solved_from(equation: Term, x: Term) -> Plan:
    """For the goal that x has the value at which the equation holds."""
    (term,) = equation.args

    def plan(goal: Term, ctx: Context) -> Use:
        top, below = together(term, ctx)
        row = polynomial(top, x, ctx) or []
        if len(row) == 2:
            known = eq(term)
            sign = 1 if known.args[0] == term else -1
            slope = (polynomial(goal.args[0], x, ctx) or [ZERO])[-1]
            return by_parts([(sign * slope * below / row[1], known, None)])(goal, ctx)
        w = ctx.fresh("w", False, goal, term)
        inverse = solve(term, x, ctx.assuming(eq(w)), w)
        if inverse is None:
            raise Unsupported("the equation has no inverse")
        then = by(substitution.elimination, w, ZERO)
        return by(substitution.new_variable, w, term, [eq(w)], x, inverse[0], then=then)(goal, ctx)

    return plan


def by_value(goal: Term, ctx: Context, x: Term, value: Term) -> Plan:
    """For the case x = value of a goal, which the search has shown by putting the value in."""
    return by(substitution.elimination, x, value, then=restated(*substitution.at(goal, ctx, x, value)))
