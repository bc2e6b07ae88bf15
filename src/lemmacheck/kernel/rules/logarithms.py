"""Comparing positive products through their logarithms, and sums of logarithms through their exponentials."""

from lemmacheck.kernel.rules.algebra import core
from lemmacheck.kernel.rules.rule import DEFINED, FORMULA, WHOLE, C, Goals, compared, rule
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term, add, coefficient, exp, factors, log, mul, sides, summands
from lemmacheck.kernel.terms.logic import gt, relation
from lemmacheck.kernel.terms.normal import expand


def _log(term: Term, ctx: Context) -> Term:
    """The logarithm of a positive term, with products and powers of positive factors opened."""
    if term.op == "mul" and all(ctx.holds(gt(part)) for part in term.args):
        return add(*[_log(part, ctx) for part in term.args])
    if term.op == "pow" and ctx.holds(gt(term.args[0])):
        return term.args[1] * _log(term.args[0], ctx)
    return log(term)


def _unsettled(term: Term, ctx: Context) -> Term:
    """A product without its positive factors."""
    return mul(*[part for part in factors(term) if not ctx.holds(gt(part))])


@rule(DEFINED, WHOLE, [FORMULA])
def logarithms(goal: Term, ctx: C, right: Term, cancelled: int, facts: tuple[Term, ...]) -> Goals[C]:
    """Write the term as left - right. log is increasing, and a positive number exceeds any that is not.

    Some facts, which compare positive numbers, are taken in logarithms too.
    """
    term = compared(goal)
    left = (core(term, ctx) if cancelled else term) + right
    inner = ctx if ctx.holds(gt(right)) else ctx.assuming(gt(_unsettled(right, ctx)))
    simpler = relation(goal.op, _log(left, inner) - _log(right, inner))
    pairs = [(fact.op, *sides(compared(fact))) for fact in facts if fact in ctx.facts]
    added = [relation(op, _log(a, inner) - _log(b, inner)) for op, a, b in pairs if inner.holds(gt(b))]
    return [(gt(left), ctx), (simpler, inner.assuming(*added))]


def exponentiated(term: Term, ctx: Context) -> tuple[Term, list[Term], list[Term]]:
    """c, the u^q with q > 0 and the u^-q with q < 0, for a term with the sign of c + q1 log u1 + ..."""
    above: list[Term] = []
    below: list[Term] = []
    rest = []
    for part in summands(expand(core(term, ctx), ctx)):
        scale, atom = coefficient(part)
        if atom.op == "log":
            (above if scale > 0 else below).append(atom.args[0] ** abs(scale))
        else:
            rest.append(part)
    return add(*rest), above, below


@rule()
def exponentials(goal: Term, ctx: C) -> Goals[C]:
    """c + q1 log u1 + q2 log u2 + ... has the sign of e^c u1^q1 u2^q2 ... - 1."""
    rest, above, below = exponentiated(compared(goal), ctx)
    return [(relation(goal.op, exp(rest) * mul(*above) - mul(*below)), ctx)]
