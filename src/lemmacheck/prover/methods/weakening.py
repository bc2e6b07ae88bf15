"""Replace one subterm by a bound on it, in the direction in which the goal is monotone.

`_changes(t, 1)` yields terms that are defined and at least t wherever t is defined, and `_changes(t, -1)`
terms that are at most t. A bound passes through sums, through products with a factor of known sign, and
through monotone functions, provided that it stays in the part of the domain on which they are monotone.
"""

from collections.abc import Iterator

from lemmacheck.kernel.terms.binders import rebuild, subs
from lemmacheck.kernel.terms.core import ONE, PI, ZERO, Term, coefficient, exp, fn, mul, subterms, summands
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import TRUE, all_of, ge, gt, le, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

Change = tuple[Term, Term]  # the new term, and the inequality that was used
_INCREASING = ("add", "exp", "erf", "atan", "max", "min", "floor", "ceil")
_WEAK_SIGNS = {">": 1, ">=": 1, "<": -1, "<=": -1}
_MOST_TRIED = 6


def _own_bounds(node: Term, up: bool, ctx: Context) -> Iterator[Term]:
    op, u = node.op, node.args[0] if node.args else ONE
    if op == "ceil":
        yield u + 1 if up else u
    elif op == "floor":
        yield u if up else u - 1
    elif op in ("max", "min") and up == (op == "min"):
        yield from node.args
    elif op in ("sin", "cos", "erf", "atan"):
        yield (1 if up else -1) * (PI / 2 if op == "atan" else ONE)
    elif op == "abs" and up:
        yield from filter(None, [_lipschitz(node, ctx)])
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


def _direction(node: Term, i: int, ctx: Context) -> int | None:
    """Whether the node rises or falls with its i-th argument."""
    op, args = node.op, node.args
    if op in _INCREASING or op == "log":
        return 1
    if op == "mul":
        return _WEAK_SIGNS.get(ctx.sign(mul(*args[:i], *args[i + 1 :])) or "")
    if op == "pow" and ctx.holds((gt if i else ge)(args[0])):
        return _WEAK_SIGNS.get(ctx.sign(args[0] - 1 if i else args[1]) or "")
    return None


def _changes(node: Term, side: int, ctx: Context) -> Iterator[Change]:
    if not node.free or node.op == "sym":
        return
    ctx.budget.spend(5)
    for bound in _own_bounds(node, side > 0, ctx):
        yield bound, (le if side > 0 else ge)(node, bound)
    for i, arg in enumerate(node.args):
        if not arg.free or arg.op == "sym":
            continue
        direction = _direction(node, i, ctx)
        for new, used in _changes(arg, side * direction, ctx) if direction else ():
            if node.op in ("log", "pow") and i == 0:
                zero_allowed = node.op == "pow" and ctx.holds(ge(node.args[1]))
                if not ctx.holds((ge if zero_allowed else gt)(new)):
                    continue
            yield rebuild(node, [*node.args[:i], new, *node.args[i + 1 :]]), used


def _lipschitz(node: Term, ctx: Context) -> Term | None:
    """A bound on |c (f(a) - f(b))|, for a function f whose slope is at most 1."""
    functions = [part for part in subterms(node) if part.op in ("sin", "cos", "atan") and part.free]
    if len(functions) != 2 or functions[0].op != functions[1].op:
        return None
    a, b = functions
    scale = subs(node.args[0], {a: ONE, b: ZERO})
    if not ctx.holds(defined(scale)) or not ctx.is_zero(node.args[0] - scale * (a - b)):
        return None
    return fn("abs", expand(scale * (a.args[0] - b.args[0]), ctx))


def by_slopes(goal: Term, ctx: Context) -> Proof | None:
    """The bounds that use a Lipschitz constant, which are tried before absolute values are split."""
    if not any(node.op == "abs" and _lipschitz(node, ctx) for node in subterms(goal)):
        return None
    return by_bounds(goal, ctx)


def _corners(term: Term) -> int:
    return sum(term.key.count(f"{name}(") for name in ("floor", "ceil", "max", "min"))


def by_relaxing(goal: Term, ctx: Context) -> Proof | None:
    """Replace floors, ceilings and extremes, one after another, by bounds that keep the goal plausible."""
    term, steps = goal.args[0], []
    while count := _corners(term):
        fewer = (pair for pair in _changes(term, -1, ctx) if _corners(pair[0]) < count)
        change = next((pair for pair in fewer if ctx.plausible(relation(goal.op, pair[0]))), None)
        if change is None:
            break
        term = change[0]
        steps.append(Proof("bounding", (change[1],)))
    simpler = relation(goal.op, term)
    proof = ctx.show(simpler) if steps else None
    return proof and Proof("bounding", (goal, " follows from ", simpler), (*steps, proof))


def by_bounds(goal: Term, ctx: Context) -> Proof | None:
    """A term is positive, or non-negative, wherever a lower bound on it is."""
    tried = 0
    for lower, used in _changes(goal.args[0], -1, ctx):
        simpler = relation(goal.op, lower)
        if simpler == TRUE:
            return Proof("bounding", (goal, ", as ", used))
        if ctx.plausible(simpler):
            if proof := ctx.show(simpler, 0.4):
                return Proof("bounding", (goal, " follows from ", simpler, ", as ", used), (proof,))
            if (tried := tried + 1) == _MOST_TRIED:
                break
    return None
