"""Choosing the subterms to replace by bounds on them."""

from collections.abc import Iterator
from typing import NamedTuple

from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.kernel.rules.bounds import bounding, direction, in_domain
from lemmacheck.kernel.rules.facts import FACTS, instance
from lemmacheck.kernel.terms.binders import rebuild, subs
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, built, coefficient, exp, fn, subterms, summands
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import TRUE, all_of, ge, le, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.terms.work import Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.smt import with_bounds
from lemmacheck.prover.plans import by, by_fact, by_parts
from lemmacheck.prover.proof import Plan, Proof, Use
from lemmacheck.prover.squares.cases import refutation

_MOST_TRIED = 6


class Change(NamedTuple):
    """A new term, from the bound on the part at the end of a path; and the inequality that was used."""

    term: Term
    used: Term
    path: tuple[int, ...]
    bound: Term

    def plan(self, then: Plan | None = None) -> Plan:
        return by(bounding, self.path, self.bound, first=_from_library, then=then)


def _from_library(goal: Term, ctx: Context) -> Use:
    """A bound on one function is an instance of a fact, or a few steps from some."""
    for scale, a, b in filter(None, (lipschitz(node, ctx) for node in subterms(goal))):
        fact, values = FACTS[f"{a.op} is Lipschitz"], (scale, *a.args, *b.args)
        return by_fact(fact, *values, then=by_parts([(ONE, instance(fact.name, values)[1], None)]))(goal, ctx)
    use = refutation(goal, ctx, with_bounds(goal, ctx), thorough=False)
    if use is None:
        raise Unsupported("no fact gives the bound")
    return use


def _own_bounds(node: Term, up: bool, ctx: Context) -> Iterator[Term]:
    op, u = node.op, node.args[0] if node.args else ONE
    if op == "ceil":
        yield u + 1 if up else u
    elif op == "floor":
        yield u if up else u - 1
    elif op in ("max", "min") and up == (op == "min"):
        yield from node.args
    elif op in BUILTINS and BUILTINS[op].smooth and BUILTINS[op].bound:
        yield (1 if up else -1) * built(BUILTINS[op].bound)
    elif op == "abs" and up and (found := lipschitz(node, ctx)):
        c, a, b = found
        yield fn("abs", expand(c * (a.args[0] - b.args[0]), ctx))
    elif op == "log":
        yield u - 1 if up else 1 - 1 / u
    elif op == "exp" and not up:
        yield from (1 + u, ZERO)
    elif (
        op == "pow" and up and u.op == "add" and node.args[1].free and ctx.holds(all_of(*map(ge, node.args)))
    ):
        yield exp((u - 1) * node.args[1])  # u <= exp(u - 1)
    for fact in ctx.facts if op not in ("sym", "add") else ():
        for part in summands(fact.args[0]) if fact.op in (">", ">=") else ():
            scale, rest = coefficient(part)
            if rest == node and (scale < 0) == up:
                yield (part - fact.args[0]) / scale


def lipschitz(node: Term, ctx: Context) -> tuple[Term, Term, Term] | None:
    """c, f(a) and f(b), if the node is |c (f(a) - f(b))| for a function f whose slope is at most 1."""
    if node.op != "abs":
        return None
    functions = [part for part in subterms(node) if f"{part.op} is Lipschitz" in FACTS and part.free]
    if len(functions) != 2 or functions[0].op != functions[1].op:
        return None
    a, b = functions
    scale = subs(node.args[0], {a: ONE, b: ZERO})
    if not ctx.holds(defined(scale)) or not ctx.is_zero(node.args[0] - scale * (a - b)):
        return None
    return scale, a, b


def changes(node: Term, side: int, ctx: Context) -> Iterator[Change]:
    """Terms that are defined and at least (side 1) or at most (side -1) the node, wherever it is defined."""
    if not node.free or node.op == "sym":
        return
    ctx.budget.spend(5)
    for bound in _own_bounds(node, side > 0, ctx):
        yield Change(bound, (le if side > 0 else ge)(node, bound), (), bound)
    for i, arg in enumerate(node.args):
        turn = direction(node, i, ctx) if arg.free and arg.op != "sym" else None
        for change in changes(arg, side * turn, ctx) if turn else ():
            if ctx.holds(in_domain(node, i, change.term, ctx)):
                term = rebuild(node, [*node.args[:i], change.term, *node.args[i + 1 :]])
                yield change._replace(term=term, path=(i, *change.path))


def by_slopes(goal: Term, ctx: Context) -> Proof | None:
    """The bounds that use a Lipschitz constant, which are tried before absolute values are split."""
    if not any(lipschitz(node, ctx) for node in subterms(goal)):
        return None
    return by_bounds(goal, ctx)


def _corners(term: Term) -> int:
    return sum(term.key.count(f"{name}(") for name in ("floor", "ceil", "max", "min"))


def by_relaxing(goal: Term, ctx: Context) -> Proof | None:
    """Replace floors, ceilings and extremes, one after another, by bounds that keep the goal plausible."""
    term, chain = goal.args[0], []
    while count := _corners(term):
        fewer = (change for change in changes(term, -1, ctx) if _corners(change.term) < count)
        change = next((change for change in fewer if ctx.plausible(relation(goal.op, change.term))), None)
        if change is None:
            break
        term = change.term
        chain.append(change)
    simpler = relation(goal.op, term)
    proof = ctx.show(simpler) if chain else None
    plan = None
    for change in reversed(chain):
        plan = change.plan(plan)
    steps = [Proof("bounding", (change.used,)) for change in chain]
    return proof and Proof("bounding", (goal, " follows from ", simpler), (*steps, proof)).planned(plan)


def by_bounds(goal: Term, ctx: Context) -> Proof | None:
    """A term is positive, or non-negative, wherever a lower bound on it is."""
    tried = 0
    for change in changes(goal.args[0], -1, ctx):
        simpler = relation(goal.op, change.term)
        if simpler == TRUE:
            return Proof("bounding", (goal, ", as ", change.used)).planned(change.plan())
        if ctx.plausible(simpler):
            if proof := ctx.show(simpler, 0.4):
                words = (goal, " follows from ", simpler, ", as ", change.used)
                return Proof("bounding", words, (proof,)).planned(change.plan())
            if (tried := tried + 1) == _MOST_TRIED:
                break
    return None
