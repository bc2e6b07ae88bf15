"""A normal form for Gamma functions, factorials and binomial coefficients.

For n > -1, binomial(n, k) = Gamma(n + 1) R(k + 1) R(n - k + 1) wherever it is defined, where R = 1/Gamma is
extended by 0 at the poles. This agrees with the conventions outside the range 0 <= k <= n. R(z) = z R(z + 1)
for every z, and Gamma(z + 1) = z Gamma(z) wherever Gamma(z) is defined. So arguments that differ by integers
are all written with one of them: the lowest at which Gamma is taken, or else the highest at which R is.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    PI,
    ZERO,
    Term,
    add,
    fn,
    is_whole,
    mul,
    num,
    sqrt,
    summands,
)
from lemmacheck.kernel.terms.logic import all_of, any_of, cases, ge, gt, integer, lt, negate
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.prover.calculus.algebra import nodes
from lemmacheck.prover.calculus.obligations import Found, Rewrite, check, decide, first
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

MAX_SHIFT = 24  # between symbolic arguments
MAX_NUMERAL = 300


def rising(z: Term, count: int) -> Term:
    """Gamma(z + count)/Gamma(z) as a rational function."""
    if count < 0:
        return 1 / rising(z + count, -count)
    return mul(*[z + i for i in range(count)])


def evaluate(node: Term, ctx: Context) -> Found:
    """Gamma at a half-integer, and a binomial coefficient that is zero, one or a polynomial by definition."""
    if node.op == "gamma":
        shift = node.args[0] - HALF
        check(is_whole(shift) and abs(shift.value) <= MAX_NUMERAL)
        value = rising(HALF, int(shift.value)) * sqrt(PI)
        cites = ctx.cite(table.REFLECTION, *([table.GAMMA_RECURRENCE] if shift != ZERO else []))
        return Found(value, Proof("table", (node, " = ", value), (), cites))
    n, k = node.args
    natural = all_of(integer(n), ge(n))
    small = k if is_whole(k) or not (is_whole(n - k) and ctx.holds(natural)) else n - k
    if is_whole(small) and small.value <= MAX_SHIFT:
        count = int(small.value)
        value = rising(n - count + 1, count) / math.factorial(count) if count >= 0 else ZERO
    else:
        check(ctx.holds(integer(k)) and (ctx.holds(lt(k)) or ctx.holds(all_of(natural, gt(k, n)))))
        value = ZERO
    return Found(value, Proof("definition", (node, " = ", value)))


def offset(z: Term, ctx: Context) -> tuple[Term, int]:
    """z as a representative of its class modulo the integers, and an integer."""
    z = expand(z, ctx)
    whole = math.floor(add(*[part for part in summands(z) if part.op == "num"]).value)
    return z - whole, whole


def normal_form(terms: Sequence[Term], ctx: Context, always: bool = False) -> Rewrite:
    """Unless `always`, binomials are rewritten only if something then cancels or is shared."""
    gammas = list(dict.fromkeys(node for term in terms for node in nodes(term, "gamma")))
    binomials = list(dict.fromkeys(node for term in terms for node in nodes(term, "binomial")))
    check(len(gammas) + len(binomials) > (0 if always else 1))
    binomials = [node for node in binomials if _has_gamma_form(node, ctx)]
    return first(lambda: _shifted(gammas, binomials, ctx), lambda: _related(gammas, ctx))


def _has_gamma_form(node: Term, ctx: Context) -> bool:
    n = node.args[0]
    return ctx.holds(gt(n, -1)) or (ctx.holds(all_of(integer(n), ge(n, -2))) and decide(gt(n, -1), ctx))


def _shifted(gammas: list[Term], binomials: list[Term], ctx: Context) -> Rewrite:
    taken = [node.args[0] for node in gammas] + [node.args[0] + 1 for node in binomials]
    inverted = [z for n, k in (node.args for node in binomials) for z in (k + 1, n - k + 1)]
    lowest: dict[Term, int] = {}
    highest: dict[Term, int] = {}
    for kind, shift in (offset(z, ctx) for z in taken if z.free or not is_whole(z)):
        lowest[kind] = min(shift, lowest.get(kind, shift))
    for kind, shift in (offset(z, ctx) for z in inverted):
        highest[kind] = max(shift, highest.get(kind, shift))

    def gamma(z: Term) -> Term:
        kind, shift = offset(z, ctx)
        count = shift - lowest.get(kind, shift)
        return (
            rising(z - count, count) * fn("gamma", kind + (shift - count))
            if count <= MAX_SHIFT
            else fn("gamma", z)
        )

    def reciprocal(z: Term) -> Term:
        kind, shift = offset(z, ctx)
        base = kind + lowest.get(kind, highest[kind])
        count = shift - lowest.get(kind, highest[kind])
        if abs(count) > MAX_SHIFT:
            base, count = z, 0
        value = 1 / fn("gamma", base)
        if (kind not in lowest or base != kind + lowest[kind]) and not ctx.holds(gt(base)):
            value = cases(any_of(gt(base), negate(integer(base))), value, ZERO)
        return value * (rising(z, -count) if count <= 0 else 1 / rising(base, count))

    values = {node: gamma(node.args[0]) for node in gammas}
    for node in binomials:
        n, k = node.args
        values[node] = gamma(n + 1) * reciprocal(k + 1) * reciprocal(n - k + 1)
    return Rewrite.of(values, "recurrence", ctx.cite(table.GAMMA_RECURRENCE))


def doubled(node: Term, ctx: Context) -> Rewrite:
    """Gamma(z) by the duplication formula."""
    z = node.args[0]
    check(ctx.holds(gt(z)))
    value = num(2) ** (z - 1) * fn("gamma", z / 2) * fn("gamma", (z + 1) / 2) / sqrt(PI)
    return Rewrite.of({node: value}, "table", ctx.cite(table.DUPLICATION))


def _related(gammas: list[Term], ctx: Context) -> Rewrite:
    """Duplication and reflection, each only where it leaves fewer classes of arguments."""
    kinds = [offset(node.args[0], ctx)[0] for node in gammas]
    for node in gammas:
        z = node.args[0]
        if z.free and all(offset(half, ctx)[0] in kinds for half in (z / 2, (z + 1) / 2)):
            return doubled(node, ctx)
        mirror = offset(-z, ctx)[0]
        if mirror in kinds and mirror != offset(z, ctx)[0] and ctx.holds(negate(integer(z))):
            value = PI / (fn("sin", PI * z) * fn("gamma", ONE - z))
            return Rewrite.of({node: value}, "table", ctx.cite(table.REFLECTION))
    return Rewrite.of({}, "table")
