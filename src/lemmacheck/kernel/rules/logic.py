"""Connectives, and case splits. The cases of a split cover every point at which the goal is defined."""

from lemmacheck.kernel.rules.rule import CONDITION, DEFINED, TEXT, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms import logic
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, coefficient, summands
from lemmacheck.kernel.terms.logic import all_of, any_of, eq, ge, gt, le, lt, negate, relation

Case = tuple[Term, Term]  # what is assumed, and the value of a node there


@rule()
def conjunction(goal: Term, ctx: C) -> Goals[C]:
    """Where a conjunction is false, one of its parts is defined and false."""
    check(goal.op == "and", "the goal is no conjunction")
    return [(part, ctx) for part in goal.args]


@rule(WHOLE)
def disjunct(goal: Term, ctx: C, index: int) -> Goals[C]:
    """Where a disjunction is false, each of its parts is defined and false."""
    check(goal.op == "or" and 0 <= index < len(goal.args), "the goal has no such part")
    return [(goal.args[index], ctx)]


@rule(WHOLE)
def exclusion(goal: Term, ctx: C, index: int) -> Goals[C]:
    """So one part may be assumed false while the others are proved."""
    ((part, _),) = disjunct(goal, ctx, index)
    return [(any_of(*[other for other in goal.args if other != part]), ctx.assuming(negate(part)))]


@rule([CONDITION])
def lemmas(goal: Term, ctx: C, formulas: tuple[Term, ...]) -> Goals[C]:
    """What has been shown may be assumed."""
    return [*[(formula, ctx) for formula in formulas], (goal, ctx.assuming(*formulas))]


@rule(WHOLE)
def order(goal: Term, ctx: C, sign: int) -> Goals[C]:
    """An equation follows from two inequalities, and `!=` from a strict one."""
    term = compared(goal, "=", "!=")
    if goal.op == "=":
        return [(ge(term), ctx), (le(term), ctx)]
    return [(gt(term) if sign > 0 else lt(term), ctx)]


@rule(CONDITION)
def either(goal: Term, ctx: C, condition: Term) -> Goals[C]:
    """A condition that is defined is true or false."""
    return [(goal, ctx.assuming(condition)), (goal, ctx.assuming(negate(condition)))]


@rule(DEFINED, [TEXT])
def sign_cases(goal: Term, ctx: C, term: Term, relations: tuple[str, ...]) -> Goals[C]:
    """A term is positive, zero or negative. A sign for which there is no case must be impossible."""
    check(all(op in logic.COMPARISONS and op != "!=" for op in relations), "that is no relation")
    missing = [sign for sign in "<=>" if not any(sign in op for op in relations)]
    impossible = [(negate(logic.COMPARISONS[sign](term)), ctx) for sign in missing]
    return impossible + [(goal, ctx.assuming(logic.COMPARISONS[op](term))) for op in relations]


@rule(WHOLE)
def fact_cases(goal: Term, ctx: C, index: int) -> Goals[C]:
    """Where a disjunction is true, one of its parts is defined and true."""
    check(0 <= index < len(ctx.facts) and ctx.facts[index].op == "or", "that is no disjunction")
    rest = ctx.having(ctx.facts[:index] + ctx.facts[index + 1 :])
    return [(goal, rest.assuming(part)) for part in ctx.facts[index].args]


def pieces_of(node: Term, ctx: Context) -> list[Case]:
    """Conditions that cover the points at which the node is defined, each with its value there."""
    op, args = node.op, node.args
    if op == "abs":
        return [(ge(args[0]), args[0]), (lt(args[0]), -args[0])]
    if op == "sign":
        return [(gt(args[0]), ONE), (eq(args[0]), ZERO), (lt(args[0]), -ONE)]
    if op in ("max", "min"):
        first = (ge if op == "max" else le)(*args)
        return [(first, args[0]), (negate(first), args[1])]
    if op == "cases":
        return [(args[0], args[1]), (negate(args[0]), args[2])]
    if op != "pow" or args[1].op == "num":
        return []
    base, exponent = args
    if base == ZERO:
        return [(eq(exponent), ONE), (gt(exponent), ZERO)]
    sign = ctx.sign(base)
    possible = {None: "=><", "!=": "><"}.get(sign, sign or "")
    options = {"=": (eq(base), logic.cases(eq(exponent), 1, 0)), ">": (gt(base), node), "<": (lt(base), node)}
    return [case for name, case in options.items() if name in possible]


@rule(DEFINED)
def pieces(goal: Term, ctx: C, node: Term) -> Goals[C]:
    """In each of `pieces_of`, the node may be replaced by its value."""
    options = pieces_of(node, ctx)
    check(options, "the term has no pieces")
    return [(subs(goal, {node: value}), ctx.assuming(condition)) for condition, value in options]


@rule(WHOLE)
def extremes(goal: Term, ctx: C, index: int) -> Goals[C]:
    """max(u, v) <= c is a conjunction, and max(u, v) >= c a disjunction. |u| is max(u, -u)."""
    term = compared(goal)
    check(0 <= index < len(summands(term)), "the goal has no such summand")
    part = summands(term)[index]
    scale, node = coefficient(part)
    check(node.op in ("abs", "max", "min"), "the summand is no extreme")
    options = node.args if node.op != "abs" else (node.args[0], -node.args[0])
    join = any_of if (scale > 0) == (node.op != "min") else all_of
    return [(join(*[relation(goal.op, term - part + scale * option) for option in options]), ctx)]
