"""Writing related special terms with as few of them as will do, so that algebra can finish.

Gamma functions and orthogonal polynomials go by their recurrences. Sums or products of one body, whose limits
differ by a few steps, become their common part and the terms outside it; that needs the common range to have
a length of at least zero.
"""

from __future__ import annotations

from collections.abc import Sequence

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.terms.binders import big, opened, subs
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, add, factors, is_infinite, is_whole, mul, summands
from lemmacheck.kernel.terms.logic import eq, ge, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.calculus import gamma, polynomials
from lemmacheck.prover.calculus.algebra import nodes
from lemmacheck.prover.calculus.obligations import Rewrite, check, decide, first, maybe, prove, prove_by_cases
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.plans import restated
from lemmacheck.prover.proof import Proof

SPECIAL = ("sum", "product", "integral", "gamma", "binomial", *POLYNOMIALS)
MAX_PASSES = 40
MAX_PEELED = 12


def reduced(terms: Sequence[Term], ctx: Context, always: bool = False) -> tuple[list[Term], list[Proof]]:
    """Equal terms, and every step taken. The terms must be defined. It may ask for a case split."""
    proofs: list[Proof] = []
    current = [ctx.simplify(term, proofs) for term in terms]
    for _ in range(MAX_PASSES):
        ctx.budget.spend(20)
        rewrite = maybe(
            lambda: first(
                lambda: _aligned(current, ctx),
                lambda: polynomials.normal_form(current, ctx),
                lambda: gamma.normal_form(current, ctx, always),
            )
        )
        if rewrite is None:
            break
        current[:] = [subs(term, rewrite.values) for term in current]
        proofs.append(rewrite.proof)
    return current, proofs


def steps_apart(a: Term, b: Term) -> int | None:
    """a - b, if two limits are a few steps apart."""
    if is_infinite(a) or is_infinite(b):
        return 0 if a == b else None
    return int((a - b).value) if is_whole(a - b) and abs((a - b).value) <= MAX_PEELED else None


def peeled(node: Term, head: int, tail: int, ctx: Context) -> Term:
    """A sum or a product, with some terms at each end written apart."""
    k = ctx.fresh("k", True, node)
    body, lower, upper = opened(node, k)
    check(is_infinite(lower) or is_infinite(upper) or decide(ge(upper - tail, lower + head - 1), ctx))
    points = [lower + i for i in range(head)] + [upper - i for i in range(tail)]
    middle = big(node.op, body, k, lower + head, upper - tail)
    return (add if node.op == "sum" else mul)(middle, *[subs(body, {k: point}) for point in points])


def _aligned(terms: Sequence[Term], ctx: Context) -> Rewrite:
    found = list(dict.fromkeys(node for term in terms for node in nodes(term, "sum", "product")))
    values = {}
    for node in found:
        alike = [other for other in found if other.op == node.op and other.args[:2] == node.args[:2]]
        gaps = [(steps_apart(o.args[2], node.args[2]), steps_apart(node.args[3], o.args[3])) for o in alike]
        near = [(head, tail) for head, tail in gaps if head is not None and tail is not None]
        head, tail = (max(side) for side in zip(*near, strict=True))
        if head or tail:
            values[node] = peeled(node, head, tail, ctx)
    return Rewrite.of(values, "recurrence")


def is_zero(term: Term, ctx: Context) -> bool:
    """The normal form's test, told also that b^(e + m) = b^e b^m for a natural number m, even if b is 0."""
    if ctx.is_zero(term):
        return True
    powers = [node for node in nodes(term, "pow") if node.args[1].op != "num"]
    values = {}
    for node in powers:
        base, exponent = node.args
        gaps = [steps_apart(exponent, other.args[1]) for other in powers if other.args[0] == base]
        gap = max(gap for gap in gaps if gap is not None)
        name = ctx.fresh(f"power{powers.index(Term('pow', (base, exponent - gap)))}_", False, term)
        values[node] = name * base**gap
    return bool(values) and ctx.is_zero(subs(term, values))


def identity(term: Term, ctx: Context) -> Proof:
    """A proof that a term, which is defined, is zero."""

    def vanishes(term: Term, ctx: Context) -> Proof:
        (rest,), proofs = reduced([term], ctx)
        if not is_zero(rest, ctx):
            check(nodes(rest, "cases", "abs", "max", "min", "floor", "ceil"))
            proofs.append(prove(eq(rest), ctx, 0.2))
        return Proof("normal form", (eq(term),), tuple(proofs))

    return prove_by_cases(vanishes, [term], ctx)


def _collected(term: Term, ctx: Context) -> Term:
    """The term with the coefficient of each product of special terms in lowest terms."""
    groups: dict[Term, Term] = {}
    for part in summands(expand(term, ctx)):
        special = mul(*[p for p in factors(part) if nodes(p, *SPECIAL)])
        groups[special] = groups.get(special, ZERO) + mul(
            *[p for p in factors(part) if not nodes(p, *SPECIAL)]
        )
    return add(
        *[special * (scale if special == ONE else factor(scale, ctx)) for special, scale in groups.items()]
    )


def by_recurrences(goal: Term, ctx: Context) -> Proof:
    """Prove a relation by reducing its special terms, if there is anything to reduce."""

    def attempt(term: Term, inner: Context) -> Proof:
        (rest,), proofs = reduced([term], inner)
        check(inner is not ctx or rest != ctx.simplify(term))
        if goal.op in ("=", ">=") and is_zero(rest, inner):
            proofs.append(Proof("normal form", "both sides are then the same"))
            plan = None
        else:
            rest = _collected(rest, inner)
            proofs.append(prove(relation(goal.op, rest), inner, 0.9))
            plan = restated(relation(goal.op, rest), inner)
        proof = Proof("recurrence", (relation(goal.op, term),), tuple(proofs))
        return proof.planned(plan)

    return prove_by_cases(attempt, goal.args, ctx)
