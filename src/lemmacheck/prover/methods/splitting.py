"""Case splits. The cases of each split cover every point at which the goal is defined."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, ZERO, Term, coefficient, subterms, summands, symbols
from lemmacheck.kernel.terms.logic import all_of, any_of, cases, eq, ge, gt, le, lt, negate, relation
from lemmacheck.kernel.terms.printing import sides
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

Case = tuple[Term, Term]  # what is assumed, and the goal there


def split(options: Sequence[Case], ctx: Context) -> Proof | None:
    """A proof from proofs of the cases, which the caller knows to be exhaustive."""
    proofs = []
    for condition, goal in options:
        proof = ctx.assuming(condition).show(goal)
        if proof is None:
            return None
        proofs.append(Proof("case split", ("case ", condition), (proof,)))
    return Proof("case split", f"there are {len(proofs)} cases", tuple(proofs))


def _pieces(node: Term, ctx: Context) -> list[Case]:
    """Conditions that cover everything, each with the value of the node there."""
    op, args = node.op, node.args
    if op == "abs":
        return [(ge(args[0]), args[0]), (lt(args[0]), -args[0])]
    if op == "sign":
        return [(gt(args[0]), ONE), (eq(args[0]), ZERO), (lt(args[0]), -ONE)]
    if op in ("max", "min"):
        first = (ge if op == "max" else le)(*args)
        return [(first, args[0]), (negate(first), args[1])]
    if op == "cases":
        return [(args[0], args[1]), (negate(args[0]), args[2])]
    return []


def _bases(node: Term, ctx: Context) -> list[Case]:
    """The same, for a power whose base may be 0 or negative."""
    if node.op != "pow" or node.args[1].op == "num":
        return []
    base, exponent = node.args
    if base == ZERO:
        return [(eq(exponent), ONE), (gt(exponent), ZERO)]
    if (sign := ctx.sign(base)) in (">", "<"):
        return []
    options = [(eq(base), cases(eq(exponent), 1, 0)), (gt(base), node), (lt(base), node)]
    return [case for case, op in zip(options, "=><", strict=True) if _allows(sign, op)]


def _allows(sign: str | None, op: str) -> bool:
    return sign is None or (op != "=" if sign == "!=" else op in sign)


def _on_first(options: Callable[[Term, Context], list[Case]], goal: Term, ctx: Context) -> Proof | None:
    for node in subterms(goal):
        if pieces := options(node, ctx):
            return split([(condition, subs(goal, {node: value})) for condition, value in pieces], ctx)
    return None


def by_pieces(goal: Term, ctx: Context) -> Proof | None:
    """Split on the innermost absolute value, extreme, sign or `cases`."""
    return _on_first(_pieces, goal, ctx)


def by_branches(goal: Term, ctx: Context) -> Proof | None:
    """Split on the condition of a `cases`."""
    return _on_first(lambda node, _: _pieces(node, ctx) if node.op == "cases" else [], goal, ctx)


def by_bases(goal: Term, ctx: Context) -> Proof | None:
    """Split on the sign of the base of a power with a symbolic exponent."""
    return _on_first(_bases, goal, ctx)


def by_extremes(goal: Term, ctx: Context) -> Proof | None:
    """|u| <= c and max(u, v) <= c are conjunctions, and max(u, v) >= c is a disjunction; likewise for min."""
    (term,) = goal.args
    for part in summands(term):
        scale, node = coefficient(part)
        if node.op in ("abs", "max", "min"):
            options = node.args if node.op != "abs" else (node.args[0], -node.args[0])
            join = any_of if (scale > 0) == (node.op != "min") else all_of
            if node.op == "abs" and join is any_of:
                continue
            simpler = join(*[relation(goal.op, term - part + scale * option) for option in options])
            proof = ctx.show(simpler)
            return proof and Proof("case split", (goal, " means ", simpler), (proof,))
    return None


def by_one_summand(goal: Term, ctx: Context) -> Proof | None:
    """A sum of non-negative terms is at least each of them."""
    left, right = sides(goal.args[0])
    if not 2 <= len(summands(left)) <= 3 or right == ZERO:
        return None
    simpler = any_of(*[relation(goal.op, part - right) for part in summands(left)])
    if not ctx.plausible(simpler) or not all(ctx.holds(ge(part)) for part in summands(left)):
        return None
    proof = ctx.show(simpler)
    return proof and Proof("bounding", (goal, " follows from ", simpler), (proof,))


def by_hypothesis(goal: Term, ctx: Context) -> Proof | None:
    """Take the parts of a disjunctive fact as cases, or the two sides of a fact `t != 0`."""
    facts = ctx.about(goal).facts if goal.free else ctx.facts
    for fact in facts:
        if fact.op == "or" and not any(map(ctx.plainly, fact.args)):
            rest = ctx.having(other for other in ctx.facts if other != fact)
            return split([(part, goal) for part in fact.args], rest)
    for fact in facts:
        if fact.op == "!=" and goal.op != "=" and ctx.sign(fact.args[0]) not in (">", "<"):
            return split([(gt(fact.args[0]), goal), (lt(fact.args[0]), goal)], ctx)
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
        options = [(ge(divider), goal), (lt(divider), goal)]
        if proof := ctx.budget.attempt(lambda: split(options, ctx), 0.5):  # noqa: B023
            return proof
    return None
