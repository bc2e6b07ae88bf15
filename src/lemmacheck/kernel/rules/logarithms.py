"""Comparing positive products through their logarithms, and sums of logarithms through their exponentials."""

from lemmacheck.kernel.rules.algebra import core
from lemmacheck.kernel.rules.rule import DEFINED, WHOLE, C, Goals, compared, rule
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term, add, coefficient, exp, factors, log, mul, sides, summands
from lemmacheck.kernel.terms.logic import gt, relation
from lemmacheck.kernel.terms.normal import expand


def is_power(term: Term) -> bool:
    """Whether the term is a product with a factor that its logarithm simplifies."""
    awkward = any(part.op == "pow" and _is_awkward(part.args[1]) for part in factors(term))
    return awkward or any(part.op == "exp" and part.free for part in factors(term))


def _is_awkward(exponent: Term) -> bool:
    return exponent.op != "num" or max(map(abs, exponent.value.as_integer_ratio())) > 8


def _log(term: Term, ctx: Context) -> Term:
    """The logarithm of a positive term, with products and powers of positive factors opened."""
    if term.op == "mul" and all(ctx.holds(gt(part)) for part in term.args):
        return add(*[_log(part, ctx) for part in term.args])
    if term.op == "pow" and ctx.holds(gt(term.args[0])):
        return term.args[1] * _log(term.args[0], ctx)
    return log(term)


def _with_logarithms(ctx: C) -> C:
    """The context with each comparison of positive products also in logarithms."""
    added = []
    for fact in (fact for fact in ctx.facts if fact.op in (">", ">=") and len(summands(fact.args[0])) == 2):
        left, right = sides(fact.args[0])
        if (is_power(left) or is_power(right)) and ctx.holds(gt(right)):
            added.append(relation(fact.op, _log(left, ctx) - _log(right, ctx)))
    return ctx.assuming(*added)


def _unsettled(term: Term, ctx: Context) -> Term:
    """A product without its positive factors."""
    return mul(*[part for part in factors(term) if not ctx.holds(gt(part))])


@rule(DEFINED, WHOLE)
def logarithms(goal: Term, ctx: C, right: Term, cancelled: int) -> Goals[C]:
    """Write the term as left - right. log is increasing, and a positive number exceeds any that is not."""
    term = compared(goal)
    left = (core(term, ctx) if cancelled else term) + right
    inner = ctx if ctx.holds(gt(right)) else ctx.assuming(gt(_unsettled(right, ctx)))
    simpler = relation(goal.op, _log(left, inner) - _log(right, inner))
    return [(gt(left), ctx), (simpler, _with_logarithms(inner))]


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
