"""Identities, and the sign of a term from its expansion, its factors or its enclosure.

The factors' product is the term wherever the term is defined. A positive factor may be dropped, and a
negative one turns the relation round. A factor that may vanish is dropped only from a weak inequality.
"""

from functools import reduce

from flint import ctx as flint_ctx

from lemmacheck.arithmetic.intervals import Interval
from lemmacheck.kernel.rules.rule import CONDITION, DEFINED, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms import signs
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import ONE, Term, as_power, is_whole, mul
from lemmacheck.kernel.terms.logic import RELATIONS, ge, gt, le, lt, ne, relation
from lemmacheck.kernel.terms.normal import expand, factor_list


@rule()
def identity(goal: Term, ctx: C) -> Goals[C]:
    """See `terms.normal`."""
    check(ctx.is_zero(compared(goal, "=", ">=")), "the difference of the sides does not expand to 0")
    return []


def plainly_signed(goal: Term, ctx: Context) -> bool:
    """Whether the signs of the expanded term, or of its factors, can be read off and settle the goal."""
    if goal.op not in RELATIONS:
        return False
    (term,) = goal.args
    if ctx.signs.of(expand(term, ctx)) <= signs.ALLOWED[goal.op]:
        return True
    return reduce(signs.product, map(ctx.signs.of, factor_list(term, ctx))) <= signs.ALLOWED[goal.op]


@rule()
def plain_sign(goal: Term, ctx: C) -> Goals[C]:
    """See `terms.signs`."""
    check(plainly_signed(goal, ctx), "the sign is not plain")
    return []


def settles(op: str, span: Interval) -> bool:
    """Whether every number in the interval stands in the relation to 0."""
    return signs.of_interval(span) <= signs.ALLOWED[op]


@rule(WHOLE)
def enclosure(goal: Term, ctx: C, bits: int) -> Goals[C]:
    """The value of a term lies in its enclosure. See `terms.balls`."""
    term = compared(goal, *RELATIONS, "notint")
    check(2 <= bits <= 4096, "the precision is out of range")
    done: dict[Term, Interval] = {}
    with flint_ctx.workprec(bits):
        span = enclose(term, {}, done)
        ctx.budget.spend(len(done) * bits // 64)
        if goal.op == "notint":
            check(span.finite and not span.ball().contains_integer(), "the enclosure holds an integer")
        else:
            check(settles(goal.op, span), "the enclosure does not settle the sign")
    return []


def core(term: Term, ctx: Context, strict: bool = True) -> Term:
    """The term over its factors that are positive, or if not `strict` non-negative, in the context."""
    kept = []
    for part in factor_list(term, ctx):
        base, exponent = as_power(part)
        sign = ctx.sign(base if is_whole(exponent) else part)
        if is_whole(exponent) and exponent.value < 0 and sign in (">=", "<=", None):
            sign = sign[0] if sign else "!="
        if is_whole(exponent) and exponent.value % 2 == 0:
            sign = ">" if sign in (">", "<", "!=") else ">="
        if sign in ((">", "<") if strict else (">", "<", ">=", "<=")):
            kept.append(ONE if sign in (">", ">=") else -ONE)
        else:
            kept.append(base if is_whole(exponent) and exponent.value % 2 else part)
    return mul(*kept)


@rule(WHOLE)
def cancelling(goal: Term, ctx: C, strict: int) -> Goals[C]:
    """Divide by the factors of known sign, which may vanish unless `strict`."""
    term = compared(goal, *RELATIONS) if strict else compared(goal, ">=")
    return [(relation(goal.op, core(term, ctx, bool(strict))), ctx)]


@rule([(DEFINED, CONDITION)])
def subtracting(goal: Term, ctx: C, parts: tuple[tuple[Term, Term], ...]) -> Goals[C]:
    """Take off multiples of terms that are 0; and, from an inequality, those that are not negative."""
    term, op, goals = compared(goal, ">", ">=", "="), goal.op, []
    for weight, fact in parts:
        term -= weight * (compared(fact, "=") if "=" in (op, fact.op) else compared(fact))
        goals.append((fact, ctx))
        if fact.op != "=":
            strict = op == fact.op == ">"  # then what is left may be 0
            goals.append(((gt if strict else ge)(weight), ctx))
            op = ">=" if strict else op
    return [*goals, (relation(op, term), ctx)]


@rule(DEFINED, DEFINED, WHOLE)
def product_signs(goal: Term, ctx: C, first: Term, rest: Term, sign: int) -> Goals[C]:
    """A product is positive if its factors have one sign: `sign` says which, or is 0 if that varies."""
    check(compared(goal) == first * rest, "the goal is not that product")
    if sign:
        return [(relation(goal.op, sign * first), ctx), (relation(goal.op, sign * rest), ctx)]
    nonzero = [(ne(first), ctx)] if goal.op == ">" else []
    positive = relation(goal.op, rest), ctx.assuming(gt(first))
    return [*nonzero, positive, (relation(goal.op, -rest), ctx.assuming(lt(first)))]


@rule(DEFINED, WHOLE, WHOLE)
def powers(goal: Term, ctx: C, root: Term, degree: int, sign: int) -> Goals[C]:
    """Write the term as u + r, and compare the L-th powers of u and r, which removes an L-th root from r.

    If r >= 0, the term is positive where u is, and elsewhere has the sign of r^L - (-u)^L. If r <= 0, it
    needs u >= 0, and then has the sign of u^L - (-r)^L.
    """
    check(1 <= degree <= 64, "the power is out of range")
    rest = expand(core(compared(goal), ctx), ctx) - root
    if sign > 0:
        inner = ctx if ctx.holds(le(rest)) else ctx.assuming((le if goal.op == ">" else lt)(rest))
        return [(ge(root), ctx), (relation(goal.op, expand(root**degree - (-rest) ** degree, ctx)), inner)]
    simpler = relation(goal.op, expand(rest**degree - (-root) ** degree, ctx))
    return [(le(root), ctx), (ge(rest), ctx), (simpler, ctx)]
