"""Choosing a case split."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from lemmacheck.kernel.rules import logic
from lemmacheck.kernel.rules.bounds import one_summand
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ZERO, Term, coefficient, sides, subterms, summands, symbols
from lemmacheck.kernel.terms.logic import COMPARISONS, ge, le
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof


def _split(options: Sequence[tuple[Term, Term]], ctx: Context, *use: object) -> Proof | None:
    """The proof by a rule whose cases are these: what is assumed, and the goal there."""
    proofs = []
    for condition, goal in options:
        proof = ctx.assuming(condition).show(goal)
        if proof is None:
            return None
        proofs.append(Proof("case split", ("case ", condition), (proof,)))
    return Proof("case split", f"there are {len(proofs)} cases", tuple(proofs)).by(*use)


def by_sign(goal: Term, ctx: Context, term: Term, *relations: str) -> Proof | None:
    """Take these relations of a term to 0 as cases. The caller knows that there is no other."""
    options = [(COMPARISONS[op](term), goal) for op in relations]
    return _split(options, ctx, logic.sign_cases, term, relations)


def _on_first(nodes: Iterable[Term], goal: Term, ctx: Context) -> Proof | None:
    for node in nodes:
        if pieces := logic.pieces_of(node, ctx):
            options = [(condition, subs(goal, {node: value})) for condition, value in pieces]
            return _split(options, ctx, logic.pieces, node)
    return None


def by_pieces(goal: Term, ctx: Context) -> Proof | None:
    """Split on the innermost absolute value, extreme, sign or `cases`."""
    return _on_first((node for node in subterms(goal) if node.op != "pow"), goal, ctx)


def by_branches(goal: Term, ctx: Context) -> Proof | None:
    """Split on the condition of a `cases`."""
    return _on_first((node for node in subterms(goal) if node.op == "cases"), goal, ctx)


def by_bases(goal: Term, ctx: Context) -> Proof | None:
    """Split on the sign of the base of a power with a symbolic exponent."""
    powers = (node for node in subterms(goal) if node.op == "pow" and node.args[1].op != "num")
    return _on_first((node for node in powers if ctx.sign(node.args[0]) not in (">", "<")), goal, ctx)


def by_extremes(goal: Term, ctx: Context) -> Proof | None:
    """|u| <= c and max(u, v) <= c are conjunctions, and max(u, v) >= c is a disjunction; likewise for min."""
    for index, (scale, node) in enumerate(map(coefficient, summands(goal.args[0]))):
        if node.op in ("max", "min") or (node.op == "abs" and scale < 0):
            ((simpler, _),) = logic.extremes(goal, ctx, index)
            proof = ctx.show(simpler)
            words = (goal, " means ", simpler)
            return proof and Proof("case split", words, (proof,)).by(logic.extremes, index)
    return None


def by_one_summand(goal: Term, ctx: Context) -> Proof | None:
    """A sum of non-negative terms is at least each of them."""
    left, right = sides(goal.args[0])
    if not 2 <= len(summands(left)) <= 3 or right == ZERO:
        return None
    *signs, simpler = [subgoal for subgoal, _ in one_summand(goal, ctx)]
    if not ctx.plausible(simpler) or not all(map(ctx.holds, signs)):
        return None
    proof = ctx.show(simpler)
    return proof and Proof("bounding", (goal, " follows from ", simpler), (proof,)).by(one_summand)


def by_hypothesis(goal: Term, ctx: Context) -> Proof | None:
    """Take the parts of a disjunctive fact as cases, or the two sides of a fact `t != 0`."""
    facts = ctx.about(goal).facts if goal.free else ctx.facts
    for fact in facts:
        if fact.op == "or" and fact in ctx.facts and not any(map(ctx.plainly, fact.args)):
            rest = ctx.having(other for other in ctx.facts if other != fact)
            return _split([(part, goal) for part in fact.args], rest, logic.fact_cases, ctx.facts.index(fact))
    for fact in facts:
        if fact.op == "!=" and goal.op != "=" and ctx.sign(fact.args[0]) not in (">", "<"):
            return by_sign(goal, ctx, fact.args[0], ">", "<")
    return None


def _dividers(goal: Term, ctx: Context) -> Iterator[Term]:
    for node in subterms(goal):
        if node.op == "log":
            yield node.args[0] - 1
        elif node.op in ("exp", "erf", "atan", "asin"):
            yield node.args[0]
    names = symbols(goal)
    yield from names
    yield from (x - 1 for x in names)
    yield from (x - y for x, y in pairwise(names))


def by_regions(goal: Term, ctx: Context) -> Proof | None:
    """Split where a function in the goal changes sign, or two variables change order."""
    if len(goal.free) < 2:
        return None
    changing = (
        t for t in dict.fromkeys(_dividers(goal, ctx)) if not (ctx.plausible(ge(t)) or ctx.plausible(le(t)))
    )
    for divider, _ in zip(changing, range(3), strict=False):
        if proof := ctx.budget.attempt(lambda: by_sign(goal, ctx, divider, ">=", "<"), 0.5):  # noqa: B023
            return proof
    return None
