"""Hermite, Legendre, Chebyshev and Gegenbauer polynomials, by their recurrences.

Legendre and Chebyshev polynomials are written as Gegenbauer polynomials, and those are raised to one
parameter. Degrees that differ by integers are then lowered to the lowest two. Each step leaves only degrees
that are at least one already present, or at least 0 by a case split, so each new polynomial is defined.
"""

from __future__ import annotations

from collections.abc import Sequence

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.terms.core import HALF, ONE, PI, ZERO, Term, fn, is_whole
from lemmacheck.kernel.terms.logic import all_of, cases, eq, ge, le
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus.algebra import at, nodes
from lemmacheck.prover.calculus.obligations import Found, Rewrite, check, first, nonzero, prove
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

MAX_DEGREE = 60


def _next(node: Term, n: Term, last: Term, before: Term) -> Term:
    """The member of degree n + 1 of the node's family, from those of degrees n and n - 1."""
    x = node.args[-1]
    if node.op == "hermite":
        return 2 * x * last - 2 * n * before
    if node.op == "chebyshevt":
        return 2 * x * last - before
    a = node.args[1] if node.op == "gegenbauer" else HALF
    return (2 * (n + a) * x * last - (n + 2 * a - 1) * before) / (n + 1)


def evaluate(node: Term, ctx: Context) -> Found:
    """A polynomial of a given degree, written out, and a Chebyshev polynomial of a cosine."""
    degree, x = node.args[0], node.args[-1]
    if not is_whole(degree):
        angle = x.args[0] if x.op == "cos" else {ONE: ZERO, ZERO: PI / 2, -ONE: PI}.get(x)
        check(node.op == "chebyshevt" and angle is not None)
        value = fn("cos", degree * (angle or ZERO))
        return Found(value, Proof("table", (node, " = ", value), (), ctx.cite(table.CHEBYSHEV_COSINE)))
    check(0 <= degree.value <= MAX_DEGREE)
    before, last = x if node.op == "chebyshevt" else ZERO, ONE
    for n in range(int(degree.value)):
        before, last = last, expand(_next(node, ZERO + n, last, before), ctx)
    return Found(last, Proof("definition", (node, " = ", last)))


def as_gegenbauer(node: Term) -> tuple[Term, Fact]:
    n, x = node.args
    if node.op == "legendre":
        return fn("gegenbauer", n, HALF, x), table.LEGENDRE
    lower = cases(ge(n, 1), fn("gegenbauer", n - 1, 1, x), 0)
    return fn("gegenbauer", n, 1, x) - x * lower, table.CHEBYSHEV


def slope(node: Term) -> tuple[Term, tuple[Fact, ...]]:
    """The derivative in the last argument."""
    n, x = node.args[0], node.args[-1]
    if node.op == "hermite":
        return 2 * x * node - fn("hermite", n + 1, x), (table.HERMITE_RODRIGUES,)
    if node.op == "chebyshevt":  # the derivative of cos(n t) in cos t is n sin(n t)/sin t
        facts = (table.CHEBYSHEV_COSINE, table.GEGENBAUER_RECURRENCE)
        return cases(ge(n, 1), n * fn("gegenbauer", n - 1, 1, x), 0), facts
    a, known = (HALF, (table.LEGENDRE,)) if node.op == "legendre" else (node.args[1], ())
    value = cases(ge(n, 1), 2 * a * fn("gegenbauer", n - 1, a + 1, x), 0)
    return value, (*known, table.GEGENBAUER_DERIVATIVE)


def normal_form(terms: Sequence[Term], ctx: Context) -> Rewrite:
    found = list(dict.fromkeys(node for term in terms for node in nodes(term, *POLYNOMIALS)))
    check(len(found) > 1)
    return first(
        lambda: _one_family(found, ctx), lambda: _one_parameter(found, ctx), lambda: _lowered(found, ctx)
    )


def _one_family(found: list[Term], ctx: Context) -> Rewrite:
    check(len({node.op for node in found} - {"hermite"}) > 1)
    node = next(node for node in found if node.op in ("legendre", "chebyshevt"))
    if node.op == "chebyshevt":
        nonzero(node.args[0], ctx)
    value, fact = as_gegenbauer(node)
    return Rewrite.of({node: value}, "table", ctx.cite(fact))


def _above(high: Term, low: Term, least: int) -> bool:
    return is_whole(high - low) and least <= (high - low).value <= 12


def _one_parameter(found: list[Term], ctx: Context) -> Rewrite:
    family = [node for node in found if node.op == "gegenbauer"]
    for node in family:
        n, a, x = node.args
        if any(other.args[2] == x and _above(other.args[1], a, 1) for other in family):
            nonzero(n, ctx)
            raised = fn("gegenbauer", n, a + 1, x) - x * fn("gegenbauer", n - 1, a + 1, x)
            value = 2 * a * raised / nonzero(n + 2 * a, ctx)
            return Rewrite.of({node: value}, "recurrence", ctx.cite(table.GEGENBAUER_PARAMETER))
    return Rewrite.of({}, "recurrence")


_RECURRENCES = {
    "hermite": (table.HERMITE_RECURRENCE,),
    "legendre": (table.LEGENDRE, table.GEGENBAUER_RECURRENCE),
    "chebyshevt": (table.CHEBYSHEV, table.GEGENBAUER_RECURRENCE),
    "gegenbauer": (table.GEGENBAUER_RECURRENCE,),
}


def _lowered(found: list[Term], ctx: Context) -> Rewrite:
    for node in found:
        n, *rest = node.args
        if any(o.op == node.op and list(o.args[1:]) == rest and _above(n, o.args[0], 2) for o in found):
            value = _next(node, n - 1, fn(node.op, n - 1, *rest), fn(node.op, n - 2, *rest))
            return Rewrite.of({node: value}, "recurrence", ctx.cite(*_RECURRENCES[node.op]))
    return Rewrite.of({}, "recurrence")


def lemma(node: Term, ctx: Context) -> tuple[Term, Proof]:
    """On [-1, 1] a Chebyshev polynomial is a cosine, so it lies in [-1, 1] too."""
    x = node.args[-1]
    check(node.op == "chebyshevt" and ctx.holds(all_of(ge(x, -1), le(x, 1))))
    bound = all_of(ge(node, -1), le(node, 1))
    return bound, Proof("table", (bound,), (), ctx.cite(table.CHEBYSHEV_COSINE))


def by_cosines(goal: Term, ctx: Context) -> Proof:
    """Two polynomials in x that agree at every x = cos t are the same."""
    (term,) = goal.args
    points = [node.args[1] for node in nodes(term, "chebyshevt")]
    check(goal.op == "=" and points and points[0].op == "sym" and not points[0].integer)
    x = points[0]
    check(_is_polynomial(term, x))
    t, others = ctx.fresh("t", False, goal), ctx.without(x)
    proof = prove(eq(at(term, x, fn("cos", t))), others)
    return Proof(
        "substitution", ("both sides are polynomials in ", x, ", so put ", x, " = cos(", t, ")"), (proof,)
    )


def _is_polynomial(term: Term, x: Term) -> bool:
    if x not in term.free or term == x:
        return True
    if term.op == "pow":
        return is_whole(term.args[1]) and term.args[1].value > 0 and _is_polynomial(term.args[0], x)
    if term.op in POLYNOMIALS:
        return not any(x in arg.free for arg in term.args[:-1]) and _is_polynomial(term.args[-1], x)
    return term.op in ("add", "mul") and all(_is_polynomial(arg, x) for arg in term.args)
