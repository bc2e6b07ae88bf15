"""Comparing positive products through their logarithms, and sums of logarithms through their exponentials."""

from lemmacheck.kernel.terms.core import (
    ZERO,
    Term,
    add,
    coefficient,
    exp,
    factors,
    log,
    looks_negative,
    mul,
    subterms,
    summands,
)
from lemmacheck.kernel.terms.logic import gt, le, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.terms.printing import sides
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.factors import core
from lemmacheck.prover.proof import Proof


def _is_power(term: Term) -> bool:
    """Whether the term is a product with a factor that its logarithm simplifies."""
    return any(
        part.op == "exp" and bool(part.free) if part.op != "pow" else _is_awkward(part.args[1])
        for part in factors(term)
    )


def _is_awkward(exponent: Term) -> bool:
    return exponent.op != "num" or max(map(abs, exponent.value.as_integer_ratio())) > 8


def _log(term: Term, ctx: Context) -> Term:
    """The logarithm of a positive term, with products and powers of positive factors opened."""
    if term.op == "mul" and all(ctx.holds(gt(part)) for part in term.args):
        return add(*[_log(part, ctx) for part in term.args])
    if term.op == "pow" and ctx.holds(gt(term.args[0])):
        return term.args[1] * _log(term.args[0], ctx)
    return log(term)


def compares_products(goal: Term, ctx: Context) -> bool:
    """Whether the goal compares two products of powers of positive bases, in more than one symbol."""
    (term,) = goal.args
    powers = [node for node in subterms(term) if node.op == "pow" and node.args[1].op != "num"]
    if len(summands(term)) != 2 or len(term.free) < 2 or not any(map(_is_power, summands(term))):
        return False
    smooth = not any(node.op in ("max", "min") for part in summands(term) for node in factors(part))
    return smooth and all(ctx.sign(node.args[0]) == ">" for node in powers)


def _with_logarithms(ctx: Context) -> Context:
    """The context with each comparison of positive products also in logarithms."""
    added = []
    for fact in (fact for fact in ctx.facts if fact.op in (">", ">=") and len(summands(fact.args[0])) == 2):
        left, right = sides(fact.args[0])
        if (_is_power(left) or _is_power(right)) and ctx.holds(gt(right)):
            added.append(relation(fact.op, _log(left, ctx) - _log(right, ctx)))
    return ctx.assuming(*added)


def _sides(term: Term, ctx: Context) -> tuple[Term, Term]:
    """The term as left - right, with the summands that are or look negative on the right."""
    signs = [(part, ctx.sign(part) or ("<" if looks_negative(part) else ">")) for part in summands(term)]
    right = -add(*[part for part, sign in signs if sign[0] == "<"])
    return term + right, right


def _unsettled(term: Term, ctx: Context) -> Term:
    """A product without its positive factors."""
    return mul(*[part for part in factors(term) if not ctx.holds(gt(part))])


def by_logarithms(goal: Term, ctx: Context) -> Proof | None:
    """log is increasing on the positive numbers, and a positive number exceeds any other."""
    (term,) = goal.args
    for form in dict.fromkeys([term, core(term, ctx)]):
        left, right = _sides(form, ctx)
        if ZERO in (left, right) or not (_is_power(left) or _is_power(right)):
            continue
        if not (positive := ctx.show(gt(left), 0.2)):
            continue
        inner = ctx if ctx.holds(gt(right)) else ctx.assuming(gt(_unsettled(right, ctx)))
        simpler = relation(goal.op, _log(left, inner) - _log(right, inner))
        proof = _with_logarithms(inner).show(simpler)
        where = () if inner is ctx else (" (there is nothing to show where ", le(right), ")")
        return proof and Proof("logarithms", (goal, " follows from ", simpler, *where), (positive, proof))
    return None


def by_exponentials(goal: Term, ctx: Context) -> Proof | None:
    """c + q1 log u1 + q2 log u2 + ... has the sign of e^c u1^q1 u2^q2 ... - 1."""
    above: list[Term] = []
    below: list[Term] = []
    rest = []
    for part in summands(expand(core(goal.args[0], ctx), ctx)):
        scale, atom = coefficient(part)
        if atom.op == "log":
            (above if scale > 0 else below).append(atom.args[0] ** abs(scale))
        else:
            rest.append(part)
    if (
        add(*rest).free
        or not any(part.free for part in (*above, *below))
        or any(map(_is_power, above + below))
    ):
        return None
    simpler = relation(goal.op, exp(add(*rest)) * mul(*above) - mul(*below))
    proof = ctx.show(simpler)
    return proof and Proof("logarithms", (goal, " follows from ", simpler), (proof,))
