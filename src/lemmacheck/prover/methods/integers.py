"""What is special to integers: closure under operations, finite ranges, residues, floors and ceilings."""

import math
from itertools import product

from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.binders import opened, subs
from lemmacheck.kernel.terms.core import (
    MINUS_ONE,
    PI,
    Term,
    coefficient,
    num,
    subterms,
    summands,
    symbols,
)
from lemmacheck.kernel.terms.logic import (
    eq,
    ge,
    gt,
    integer,
    le,
    lt,
    plainly_integer,
    relation,
    rounds_to,
)
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.terms.solving import solve
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.factors import core
from lemmacheck.prover.methods.substitution import replaced
from lemmacheck.prover.proof import Proof

_MOST_VALUES = 64


def _closed(term: Term, ctx: Context) -> bool:
    op, args = term.op, term.args
    if plainly_integer(term) or any(f.op == "int" and plainly_integer(term - f.args[0]) for f in ctx.facts):
        return True
    if any(
        f.op == "int" and plainly_integer(term / f.args[0])
        for f in ctx.facts
        if ctx.plainly(Term("!=", f.args[:1]))
    ):
        return True
    if op in ("add", "mul", "abs", "max", "min", "binomial", "gamma", "cases"):
        return all(_closed(arg, ctx) for arg in args[op == "cases" :])
    if op == "pow":
        return _closed(args[0], ctx) and _closed(args[1], ctx) and ctx.holds(ge(args[1]))
    if op in ("sum", "product") and all(plainly_integer(limit) for limit in args[2:]):
        return plainly_integer(opened(term, ctx.fresh("k", True, term))[0])
    return False


def is_integer(term: Term, ctx: Context) -> bool:
    """By closure; or, for a polynomial in integer symbols with denominator q, by its values modulo q."""
    if _closed(term, ctx) or _closed(term := expand(term, ctx), ctx):
        return True
    period, names = math.lcm(*[coefficient(part)[0].denominator for part in summands(term)]), symbols(term)
    polynomial = all(node.op in ("num", "sym", "add", "mul", "pow") for node in subterms(term))
    if not (polynomial and plainly_integer(period * term) and period ** len(names) <= 1000) or MINUS_ONE in [
        node.args[0] for node in subterms(term) if node.op == "pow"
    ]:
        return False
    for values in product(range(period), repeat=len(names)):
        ctx.budget.spend(len(term.key) // 4)
        if not plainly_integer(subs(term, dict(zip(names, values, strict=True)))):
            return False
    return True


def by_closure(goal: Term, ctx: Context) -> Proof | None:
    if goal.op == "int" and is_integer(goal.args[0], ctx):
        return Proof("integers", (goal, ", as it is built from integers"))
    return None


def _range(term: Term, ctx: Context) -> range | None:
    """The values that an integer may take, if they are few."""
    lo, hi = ctx.signs.span(term)
    if not (hi - lo < _MOST_VALUES and abs(lo) < 2**60):
        return None
    return range(math.ceil(exact(lo)), math.floor(exact(hi)) + 1)


def _cases(
    goal: Term, ctx: Context, node: Term, values: list[Term], words: tuple[object, ...]
) -> Proof | None:
    """The goal for each value of an integer symbol, a floor or a ceiling."""
    proofs = []
    for value in values:
        ctx.budget.spend(20 * len(ctx.facts) + len(goal.key) // 4)
        facts = [subs(fact, {node: value}) for fact in ctx.facts]
        inner = ctx.having(facts if node.op == "sym" else [*facts, rounds_to(node, value)])
        if (proof := inner.show(subs(goal, {node: value}))) is None:
            return None
        proofs.append(Proof("case split", ("case ", node, " = ", value), (proof,)))
    return Proof("case split", words, tuple(proofs))


def by_enumeration(goal: Term, ctx: Context) -> Proof | None:
    """Try each value of an integer symbol, a floor or a ceiling that has few."""
    nodes = [x for x in symbols(goal, *ctx.about(goal).facts) if x.integer]
    nodes += [node for node in subterms(goal) if node.op in ("floor", "ceil") and goal.op != "or"]
    ranges = [(node, values) for node in nodes if (values := _range(node, ctx)) is not None]
    if not ranges:
        return None
    node, values = min(ranges, key=lambda pair: len(pair[1]))
    words = (node, f" is an integer from {values.start} to {values.stop - 1}")
    return _cases(goal, ctx, node, [num(k) for k in values], words)


def _period(node: Term, x: Term, ctx: Context) -> int:
    """The q such that the node is simpler on each class of x modulo q."""
    if node.op == "pow" and node.args[0] == MINUS_ONE:
        argument = node.args[1] / 2
    elif node.op in ("sin", "cos", "floor", "ceil", "int", "notint"):
        argument = node.args[0] / PI if node.op in ("sin", "cos") else node.args[0]
    else:
        return 1
    parts = map(coefficient, summands(expand(argument, ctx)))
    return math.lcm(*[scale.denominator for scale, rest in parts if x in rest.free and plainly_integer(rest)])


def by_residues(goal: Term, ctx: Context) -> Proof | None:
    """Write an integer as q j + r, for each r from 0 to q - 1."""
    nodes = [node for formula in (goal, *ctx.about(goal).facts) for node in subterms(formula, True)]
    for x in (x for x in symbols(goal, *ctx.about(goal).facts) if x.integer):
        period = math.lcm(*[_period(node, x, ctx) for node in nodes if x in node.free])
        if 1 < period <= 12 and ctx.search.depth < 16:
            j = ctx.fresh("j", True, goal)
            return _cases(goal, ctx, x, [period * j + r for r in range(period)], (x, f" modulo {period}"))
    return None


def by_rounding(goal: Term, ctx: Context) -> Proof | None:
    """Name a floor or a ceiling, which is an integer within 1 of its argument."""
    for node in subterms(goal):
        if node.op in ("floor", "ceil"):
            k = ctx.fresh("m", True, goal)
            return _cases(goal, ctx, node, [k], (node, " is an integer within 1 of its argument"))
    return None


def by_fraction(goal: Term, ctx: Context) -> Proof | None:
    """Write the argument of a floor as m + s with 0 <= s < 1, if the goal then does not depend on m."""
    m, s = ctx.fresh("m", True, goal), ctx.fresh("s", False, goal)
    for node in [node for node in subterms(goal) if node.op == "floor"][:2]:
        for x in (x for x in symbols(node) if not x.integer):
            if (solved := solve(node.args[0], x, ctx, m + s)) is None:
                continue
            inner = replaced(ctx.assuming(ge(s), lt(s, 1)), x, solved[0])
            term = subs(subs(goal.args[0], {node: m}), {x: solved[0]})
            simpler = relation(goal.op, core(term, inner))
            if m not in simpler.free:
                proof = inner.show(simpler)
                words = (
                    "with ",
                    node.args[0],
                    " = ",
                    m + s,
                    " for an integer ",
                    m,
                    ", the goal is ",
                    simpler,
                )
                return proof and Proof("substitution", words, (proof,))
    return None


def by_peeling(goal: Term, ctx: Context) -> Proof | None:
    """Treat the least value of an integer apart, for a goal that fails between it and the next."""
    for x in (x for x in symbols(goal) if x.integer):
        for bound in ctx.bounds(x)[0][:1]:
            if not bound.strict and integer(bound.term).op == "and" and not _relaxes(goal, x, ctx):
                first = _cases(goal, ctx, x, [bound.term], ("the least value of ", x))
                rest = first and ctx.assuming(gt(x, bound.term)).show(goal)
                if first and rest:
                    others = Proof("case split", ("case ", gt(x, bound.term)), (rest,))
                    return Proof(first.method, (*first.text, " is a case of its own"), (*first.parts, others))
    return None


def _relaxes(goal: Term, x: Term, ctx: Context) -> bool:
    """Whether the goal seems to hold for real x as well, and not to be tight at the least x."""
    real = ctx.fresh(x.value, False, goal)
    lowest = ctx.bounds(x)[0][0].term
    near = ctx.having([*(subs(fact, {x: real}) for fact in ctx.facts), le(real, lowest + 3)])
    tight = ctx.without(x).plausible(subs(eq(goal.args[0]), {x: lowest}))
    return not tight and near.plausible(subs(goal, {x: real}))
