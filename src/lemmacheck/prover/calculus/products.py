"""The value of a finite product, factor by factor.

The product of z + k over a range on which it is positive is a quotient of Gamma functions, by the recurrence.
The product of b^g(k) for b > 0 is b to the sum of g(k).
"""

from __future__ import annotations

from lemmacheck.kernel.terms.binders import big
from lemmacheck.kernel.terms.core import ONE, E, Term, as_power, factors, fn, is_infinite, is_whole
from lemmacheck.kernel.terms.logic import ge, gt, lt, ne
from lemmacheck.library import table
from lemmacheck.prover.calculus.algebra import between, linear
from lemmacheck.prover.calculus.obligations import Found, check, decide, given, over, require_defined
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.proof import Proof


def product(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    check(not is_infinite(lower) and not is_infinite(upper))
    return over(_product, f, k, lower, upper, ctx)


def _product(f: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    whole = big("product", f, k, lower, upper)
    if not decide(ge(upper, lower - 1), ctx):
        return Found(ONE, Proof("product", (whole, " = 1, an empty product")))
    value, count, facts = ONE, upper - lower + 1, []
    for part in factors(factor(f, ctx.assuming(between(lower, k, upper, True)))):
        base, power = (E, part.args[0]) if part.op == "exp" else as_power(part)
        if k not in part.free:
            require_defined(part, ctx)
            value *= part**count
        elif k not in base.free:
            check(ctx.holds(gt(base)))
            value *= base ** big("sum", power, k, lower, upper)
        else:
            check(k not in power.free and (is_whole(power) or _positive(base, k, lower, upper, ctx)))
            value *= _of_line(base, k, lower, upper, ctx) ** power
            facts = [table.GAMMA_RECURRENCE]
    proofs = require_defined(value, ctx)
    return Found(value, Proof("product", (whole, " = ", value), proofs, ctx.cite(*facts)))


def _positive(term: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> bool:
    return ctx.assuming(between(lower, k, upper, True)).holds(gt(term))


def _of_line(line: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Term:
    slope, intercept = given(linear(line, k))
    check(ctx.holds(ne(slope)))
    count, first, last = upper - lower + 1, lower + intercept / slope, upper + intercept / slope
    if ctx.holds(gt(first)):
        return slope**count * fn("gamma", last + 1) / fn("gamma", first)
    check(ctx.holds(lt(last)))
    return (-slope) ** count * fn("gamma", 1 - first) / fn("gamma", -last)
