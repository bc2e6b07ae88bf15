"""Choosing the cases for a goal with integers, floors or ceilings."""

import math

from lemmacheck.kernel.rules import integers as rules
from lemmacheck.kernel.rules import substitution
from lemmacheck.kernel.rules.algebra import cancelling, core
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import MINUS_ONE, PI, Term, coefficient, num, subterms, summands, symbols
from lemmacheck.kernel.terms.logic import eq, ge, gt, integer, le, lt, plainly_integer, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.plans import by, by_either, by_value, restated
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.solving import solve


def by_closure(goal: Term, ctx: Context) -> Proof | None:
    if goal.op == "int" and rules.is_integer(goal.args[0], ctx):
        return Proof("integers", (goal, ", as it is built from integers")).by(rules.closure)
    return None


def _cases(
    goal: Term, ctx: Context, node: Term, values: list[Term], words: tuple[object, ...], *use: object
) -> Proof | None:
    """The goal for each value of an integer symbol, a floor or a ceiling."""
    proofs = []
    for value in values:
        there, inner = rules.valued(goal, ctx, node, value)
        if (proof := inner.show(there)) is None:
            return None
        proofs.append(Proof("case split", ("case ", node, " = ", value), (proof,)))
    return Proof("case split", words, tuple(proofs)).by(*use)


def by_enumeration(goal: Term, ctx: Context) -> Proof | None:
    """Try each value of an integer symbol, a floor or a ceiling that has few."""
    nodes = [x for x in symbols(goal, *ctx.about(goal).facts) if x.integer]
    nodes += [node for node in subterms(goal) if node.op in ("floor", "ceil") and goal.op != "or"]
    ranges = [(node, values) for node in nodes if (values := rules.few_values(node, ctx)) is not None]
    if not ranges:
        return None
    node, values = min(ranges, key=lambda pair: len(pair[1]))
    words = (node, f" is an integer from {values.start} to {values.stop - 1}")
    return _cases(goal, ctx, node, [num(k) for k in values], words, rules.enumeration, node)


def _period(node: Term, x: Term, ctx: Context) -> int:
    """The q such that the node is simpler on each class of x modulo q."""
    if node.op == "pow" and node.args[0] == MINUS_ONE:
        argument = node.args[1] / 2
    elif node.op in ("sin", "cos", "floor", "ceil", "int", "notint"):
        argument = node.args[0] / PI if node.op in ("sin", "cos") else node.args[0]
    else:
        return 1
    parts = map(coefficient, summands(expand(argument, ctx)))
    return math.lcm(*[scale.denominator for scale, rest in parts if x in rest.free and plainly_integer(rest)])


def by_residues(goal: Term, ctx: Context) -> Proof | None:
    """Write an integer as q j + r, for each r from 0 to q - 1."""
    nodes = [node for formula in (goal, *ctx.about(goal).facts) for node in subterms(formula, True)]
    for x in (x for x in symbols(goal, *ctx.about(goal).facts) if x.integer):
        period = math.lcm(*[_period(node, x, ctx) for node in nodes if x in node.free])
        if 1 < period <= 12 and ctx.search.depth < 16:
            j = ctx.fresh("j", True, goal)
            return _cases(
                goal,
                ctx,
                x,
                [period * j + r for r in range(period)],
                (x, f" modulo {period}"),
                rules.residues,
                x,
                period,
            )
    return None


def by_rounding(goal: Term, ctx: Context) -> Proof | None:
    """Name a floor or a ceiling, which is an integer within 1 of its argument."""
    for node in subterms(goal):
        if node.op in ("floor", "ceil"):
            k = ctx.fresh("m", True, goal)
            return _cases(
                goal, ctx, node, [k], (node, " is an integer within 1 of its argument"), rules.rounding, node
            )
    return None


def by_fraction(goal: Term, ctx: Context) -> Proof | None:
    """Write the argument of a floor as m + s with 0 <= s < 1, if the goal then does not depend on m."""
    m, s = ctx.fresh("m", True, goal), ctx.fresh("s", False, goal)
    known = [ge(s), lt(s, 1)]
    for node in [node for node in subterms(goal) if node.op == "floor"][:2]:
        for x in (x for x in symbols(node) if not x.integer):
            if (found := solve(node.args[0], x, ctx, m + s)) is None:
                continue
            changed, inner = substitution.at(subs(goal, {node: m}), ctx.assuming(*known), x, found[0])
            simpler = relation(goal.op, core(changed.args[0], inner)) if changed.args else changed
            if m not in simpler.free:
                proof = inner.show(simpler)
                named = ("with ", node.args[0], " = ", m + s, " for an integer ", m)
                words = (*named, ", the goal is ", simpler)
                then = restated(changed, inner, by(cancelling, True))
                change = by(substitution.new_variable, s, node.args[0] - m, known, x, found[0], then=then)
                return proof and Proof("substitution", words, (proof,)).planned(
                    by(rules.rounding, node, then=change)
                )
    return None


def by_peeling(goal: Term, ctx: Context) -> Proof | None:
    """Treat the least value of an integer apart, for a goal that fails between it and the next."""
    for x in (x for x in symbols(goal) if x.integer):
        for bound in ctx.bounds(x)[0][:1]:
            if not bound.strict and integer(bound.term).op == "and" and not _relaxes(goal, x, ctx):
                first = _cases(goal, ctx, x, [bound.term], ("the least value of ", x))
                rest = first and ctx.assuming(gt(x, bound.term)).show(goal)
                if first and rest:
                    others = Proof("case split", ("case ", gt(x, bound.term)), (rest,))
                    return Proof(
                        first.method, (*first.text, " is a case of its own"), (*first.parts, others)
                    ).planned(by_either(gt(x, bound.term), None, by_value(goal, ctx, x, bound.term)))
    return None


def _relaxes(goal: Term, x: Term, ctx: Context) -> bool:
    """Whether the goal seems to hold for real x as well, and not to be tight at the least x."""
    real = ctx.fresh(x.value, False, goal)
    lowest = ctx.bounds(x)[0][0].term
    near = ctx.having([*(subs(fact, {x: real}) for fact in ctx.facts), le(real, lowest + 3)])
    tight = ctx.without(x).plausible(subs(eq(goal.args[0]), {x: lowest}))
    return not tight and near.plausible(subs(goal, {x: real}))
