"""Comparing positive products through their logarithms, and sums of logarithms through their exponentials."""

from lemmacheck.kernel.rules.algebra import core
from lemmacheck.kernel.rules.logarithms import exponentials, exponentiated, logarithms
from lemmacheck.kernel.terms.core import ZERO, Term, add, factors, looks_negative, sides, subterms, summands
from lemmacheck.kernel.terms.logic import gt, le
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof


def compares_products(goal: Term, ctx: Context) -> bool:
    """Whether the goal compares two products of powers of positive bases, in more than one symbol."""
    (term,) = goal.args
    powers = [node for node in subterms(term) if node.op == "pow" and node.args[1].op != "num"]
    if len(summands(term)) != 2 or len(term.free) < 2 or not any(map(is_power, summands(term))):
        return False
    smooth = not any(node.op in ("max", "min") for part in summands(term) for node in factors(part))
    return smooth and all(ctx.sign(node.args[0]) == ">" for node in powers)


def _sides(term: Term, ctx: Context) -> tuple[Term, Term]:
    """The term as left - right, with the summands that are or look negative on the right."""
    signs = [(part, ctx.sign(part) or ("<" if looks_negative(part) else ">")) for part in summands(term)]
    right = -add(*[part for part, sign in signs if sign[0] == "<"])
    return term + right, right


def by_logarithms(goal: Term, ctx: Context) -> Proof | None:
    (term,) = goal.args
    for form in dict.fromkeys([term, core(term, ctx)]):
        left, right = _sides(form, ctx)
        if ZERO in (left, right) or not (is_power(left) or is_power(right)):
            continue
        if not (positive := ctx.show(gt(left), 0.2)):
            continue
        pairs = [fact for fact in ctx.facts if fact.op in (">", ">=") and len(summands(fact.args[0])) == 2]
        facts = tuple(fact for fact in pairs if any(map(is_power, sides(fact.args[0]))))
        _, (simpler, inner) = logarithms(goal, ctx, right, form != term, facts)
        if (proof := inner.show(simpler)) is None:
            return None
        where = () if ctx.holds(gt(right)) else (" (there is nothing to show where ", le(right), ")")
        words = (goal, " follows from ", simpler, *where)
        return Proof("logarithms", words, (positive, proof)).by(logarithms, right, form != term, facts)
    return None


def by_exponentials(goal: Term, ctx: Context) -> Proof | None:
    rest, above, below = exponentiated(goal.args[0], ctx)
    if rest.free or not any(part.free for part in above + below) or any(map(is_power, above + below)):
        return None
    ((simpler, _),) = exponentials(goal, ctx)
    proof = ctx.show(simpler)
    return proof and Proof("logarithms", (goal, " follows from ", simpler), (proof,)).by(exponentials)


def is_power(term: Term) -> bool:
    """Whether the term is a product with a factor that its logarithm simplifies."""
    awkward = any(part.op == "pow" and _is_awkward(part.args[1]) for part in factors(term))
    return awkward or any(part.op == "exp" and part.free for part in factors(term))


def _is_awkward(exponent: Term) -> bool:
    return exponent.op != "num" or max(map(abs, exponent.value.as_integer_ratio())) > 8
