"""That a sum or an integral exists: its body is defined where it must be, and it converges."""

from __future__ import annotations

from typing import Any

from lemmacheck.kernel.rules import existence as rules
from lemmacheck.kernel.terms.binders import opened
from lemmacheck.kernel.terms.core import OO, ZERO, Term, is_infinite
from lemmacheck.kernel.terms.logic import all_of, integer, ne
from lemmacheck.prover.calculus import convergence, integrals, sums
from lemmacheck.prover.calculus.algebra import at, between
from lemmacheck.prover.calculus.obligations import (
    check,
    first,
    maybe,
    prove,
    prove_by_cases,
    require,
    require_defined,
)
from lemmacheck.prover.calculus.pieces import comparisons, pieces, zeros
from lemmacheck.prover.context import Context
from lemmacheck.prover.plans import by
from lemmacheck.prover.proof import Proof


def proper(goal: Term, ctx: Context) -> Proof:
    check(goal.value != "product")
    x = ctx.fresh("k" if goal.value == "sum" else "t", goal.value == "sum", goal)
    method = _series if goal.value == "sum" else _integral

    def shown(*arguments: Any) -> Proof:
        return Proof("convergence", (goal,), method(x, *arguments)).planned(by(rules.convergence))

    return prove_by_cases(shown, opened(goal, x), ctx, x)


def _series(k: Term, f: Term, lower: Term, upper: Term, domain: Term, ctx: Context) -> tuple[Proof, ...]:
    check(lower != OO and upper != -OO)
    proofs = list(require(all_of(*[integer(end) for end in (lower, upper) if not is_infinite(end)]), ctx))
    proofs += require(domain, ctx.assuming(between(lower, k, upper, True)))
    tails = [(f, ZERO if is_infinite(lower) else lower)] if upper == OO else []
    tails += [(at(f, k, -k), ZERO if is_infinite(upper) else -upper)] if is_infinite(lower) else []

    def converges(g: Term, start: Term) -> Proof:
        notes: list[Proof] = []
        plain = ctx.assuming(between(start, k, OO, True)).simplify(g, notes)
        proof = first(
            lambda: sums.total(plain, k, start, OO, ctx).proof,
            lambda: convergence.summable(plain, k, start, ctx),
        )
        return Proof("convergence", ("the series of ", g, " converges"), (*notes, proof))

    return (*proofs, *[converges(*tail) for tail in tails])


def _integral(x: Term, f: Term, lower: Term, upper: Term, domain: Term, ctx: Context) -> tuple[Proof, ...]:
    if not integrals.in_order(lower, upper, ctx):
        lower, upper = upper, lower

    def compared() -> tuple[Proof, ...]:
        cut = pieces(f, x, lower, upper, ctx)
        return tuple(p for g, a, b, notes in cut for p in (*notes, *convergence.integrable(g, x, a, b, ctx)))

    defined = _almost_everywhere(domain, x, lower, upper, ctx)
    return (*defined, *first(lambda: (integrals.integral(f, x, lower, upper, ctx).proof,), compared))


def _almost_everywhere(domain: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> tuple[Proof, ...]:
    """That the condition fails at only finitely many points of the range."""
    inside = ctx.assuming(between(lower, x, upper))
    if inside.holds(domain):
        return ()
    doubtful = [r.args[0] for r in comparisons(domain) if x in r.free and not inside.holds(r)]
    points = [p for term in doubtful for p in maybe(lambda: zeros(term, x, lower, upper, ctx)) or ()]  # noqa: B023
    points = [p for p in dict.fromkeys(points) if maybe(lambda: require_defined(p, ctx)) is not None]  # noqa: B023
    apart = all_of(*[ne(x, point) for point in points])
    proof = prove(domain, inside.assuming(apart))
    return (Proof("definedness", ("the integrand is defined where ", apart), (proof,)) if points else proof,)
