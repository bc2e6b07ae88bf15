"""Changes of variable.

If x = r at every point of the context, perhaps once a new symbol has been given a suitable value, then r may
replace x in the goal and in the facts: each point of the old context gives a point of the new one.
"""

from collections.abc import Iterator

from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ZERO, Term, coefficient, subterms, symbols
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import TRUE, ge, gt, integer, le, lt, relation
from lemmacheck.kernel.terms.normal import linearize
from lemmacheck.kernel.terms.solving import solve
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.factors import core
from lemmacheck.prover.methods.smt import is_transcendental
from lemmacheck.prover.proof import Proof


def replaced(ctx: Context, x: Term, value: Term) -> Context:
    """The context with a value in place of a symbol that equals it."""
    ctx.budget.spend(20 * len(ctx.facts))
    return ctx.having(
        [*(subs(fact, {x: value}) for fact in ctx.facts), integer(value) if x.integer else TRUE]
    )


def at(goal: Term, ctx: Context, x: Term, value: Term) -> Proof | None:
    """The goal at those points of the context at which x has the value."""
    proof = replaced(ctx, x, value).show(subs(goal, {x: value}))
    return proof and Proof("substitution", ("with ", x, " = ", value), (proof,))


def equation(ctx: Context) -> tuple[Term, Term] | None:
    """A symbol and its value, from an equation or from `t in Z`, which makes t a new integer symbol."""
    for fact in (fact for fact in ctx.facts if fact.op in ("=", "int")):
        target = ZERO if fact.op == "=" else ctx.fresh("j#", True)
        for x in sorted(symbols(fact), key=lambda x: x.integer):
            if (fact.op == "=" or not x.integer) and (solved := solve(fact.args[0], x, ctx, target)):
                return x, solved[0]
    return None


def by_equation(goal: Term, ctx: Context) -> Proof | None:
    """Eliminate the symbol that `equation` finds: it has that value at every point of the context."""
    x, value = equation(ctx) or (ZERO, ZERO)
    return at(goal, ctx, x, subs(value, {ctx.fresh("j#", True): ctx.fresh("j", True, goal)}))


def _candidates(term: Term) -> Iterator[Term]:
    """Expressions in several symbols on which the functions in the term may depend."""
    for node in subterms(term):
        if (
            is_transcendental(node)
            or node.op in ("floor", "ceil")
            or (node.op == "pow" and node.args[0].op == "add")
        ):
            for inner in (*node.args, node):
                if inner.op == "add" and len(inner.args) == 2 and inner.args[0].op == "num":
                    inner = inner.args[1]
                if len(inner.free) > 1:
                    yield coefficient(inner)[1]
    exponents = [node.args[1] for node in subterms(term) if node.op == "pow"]
    names = [x for x in symbols(term) if x not in symbols(*exponents)]
    if len(names) == 2:
        yield from (names[0] / names[1], names[0] - names[1])


def by_new_variable(goal: Term, ctx: Context) -> Proof | None:
    """Name an expression u, if the goal then depends on fewer symbols."""
    if len(goal.free) < 2:
        return None
    w = ctx.fresh("u", False, goal)
    found = ctx.budget.attempt(lambda: _reduction(goal, w, ctx), most=8000)
    if found is None:
        return None
    u, simpler, inner = found
    proof = inner.show(simpler)
    return proof and Proof("substitution", ("with ", w, " = ", u, ", ", goal, " is ", simpler), (proof,))


def _reduction(goal: Term, w: Term, ctx: Context) -> tuple[Term, Term, Context] | None:
    """The expression that w is to stand for, and the goal and the context in terms of w."""
    (term,) = goal.args
    if sum(node.op in ("sin", "cos") for node in subterms(term)) > 2:
        term = min(term, linearize(term, ctx), key=lambda form: len(form.key))
    for u in list(dict.fromkeys(_candidates(term)))[:8]:
        if not (u in subterms(term) or ctx.holds(defined(u))):
            continue
        sign = {">": gt, ">=": ge, "<": lt, "<=": le}.get(ctx.sign(u) or "")
        named = ctx.assuming(sign(w)) if sign else ctx
        for x in sorted(symbols(u), key=lambda x: x.integer):
            if (solved := solve(u, x, named, w)) is None:
                continue
            simpler = relation(goal.op, _tidied(subs(term, {x: solved[0]}), named))
            if len(simpler.free) < len(goal.free):
                return u, simpler, replaced(named, x, solved[0])
    return None


def _tidied(term: Term, ctx: Context) -> Term:
    """A term of the same sign, with as few symbols as cancelling leaves."""
    simplest = ctx.budget.attempt(lambda: core(term, ctx), most=2500) or term
    return min(term, simplest, key=lambda form: len(form.free))
