"""Choosing a change of variable."""

from collections.abc import Iterator

from lemmacheck.kernel.rules import algebra, substitution
from lemmacheck.kernel.rules.algebra import core
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ZERO, Term, coefficient, subterms, symbols
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import COMPARISONS, relation
from lemmacheck.kernel.terms.work import Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import linearize
from lemmacheck.prover.methods.smt import is_transcendental
from lemmacheck.prover.plans import by, restated, solved_from
from lemmacheck.prover.proof import Plan, Proof
from lemmacheck.prover.solving import solve


def at(goal: Term, ctx: Context, x: Term, value: Term) -> Proof | None:
    """The goal at those points of the context at which x has the value."""
    there, inner = substitution.at(goal, ctx, x, value)
    proof = inner.show(there)
    return proof and Proof("substitution", ("with ", x, " = ", value), (proof,))


def equation(ctx: Context) -> tuple[Term, Term] | None:
    """An equation, or a fact `t in Z`, and a symbol for which it can be solved."""
    for fact in (fact for fact in ctx.facts if fact.op in ("=", "int")):
        target = ZERO if fact.op == "=" else ctx.fresh("j", True)
        for x in sorted(symbols(fact), key=lambda x: x.integer):
            if (fact.op == "=" or not x.integer) and solve(fact.args[0], x, ctx, target):
                return fact, x
    return None


def by_equation(goal: Term, ctx: Context) -> Proof | None:
    """Eliminate the symbol that `equation` finds."""
    value, plan = eliminating(goal, ctx)
    proof = at(goal, ctx, *value)
    return proof and proof.planned(plan)


def eliminating(goal: Term, ctx: Context) -> tuple[tuple[Term, Term], Plan]:
    """The symbol and its value. A fact `t in Z` is the equation t = j, for a new integer symbol j."""
    fact, x = equation(ctx) or (ZERO, ZERO)
    target = ZERO if fact.op == "=" else ctx.fresh("j", True, goal)
    found = solve(fact.args[0], x, ctx, target)
    if found is None:
        raise Unsupported("the equation cannot be solved")
    if fact.op == "=":
        return (x, found[0]), by(substitution.elimination, x, found[0], first=solved_from(fact, x))
    return (x, found[0]), by(substitution.new_variable, target, fact.args[0], [], x, found[0])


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
    u, simpler, inner, plan = found
    proof = inner.show(simpler)
    words = ("with ", w, " = ", u, ", ", goal, " is ", simpler)
    return proof and Proof("substitution", words, (proof,)).planned(plan)


def _reduction(goal: Term, w: Term, ctx: Context) -> tuple[Term, Term, Context, Plan] | None:
    """The expression that w is to stand for, and the goal and the context in terms of w."""
    (term,) = goal.args
    if sum(node.op in ("sin", "cos") for node in subterms(term)) > 2:
        term = min(term, linearize(term, ctx), key=lambda form: len(form.key))
    for u in list(dict.fromkeys(_candidates(term)))[:8]:
        if not (u in subterms(term) or ctx.holds(defined(u))):
            continue
        sign = ctx.sign(u)
        known = [COMPARISONS[sign](w)] if sign and sign not in ("=", "!=") else []
        named = ctx.assuming(*known) if known else ctx
        for x in sorted(symbols(u), key=lambda x: x.integer):
            if (found := solve(u, x, named, w)) is None:
                continue
            changed = subs(term, {x: found[0]})
            tidied = _tidied(changed, named)
            if len(tidied.free) < len(goal.free):
                simpler, inner = relation(goal.op, tidied), substitution.at(goal, named, x, found[0])[1]
                then = by(algebra.cancelling, True) if tidied != changed else None
                change = by(substitution.new_variable, w, u, known, x, found[0], then=then)
                return u, simpler, inner, restated(relation(goal.op, term), ctx, change)
    return None


def _tidied(term: Term, ctx: Context) -> Term:
    """A term of the same sign, with as few symbols as cancelling leaves."""
    simplest = ctx.budget.attempt(lambda: core(term, ctx), most=2500) or term
    return min(term, simplest, key=lambda form: len(form.free))
