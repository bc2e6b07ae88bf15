"""Inequalities from the sign of a derivative in one symbol x, the other symbols being held fixed.

The bounds on x make an interval. If f is continuous on a part of it, C^1 inside that part, and f' >= 0
there, then by the mean value theorem f is at least its value, or its limit, at the left end; and likewise
on the right. An integer x is treated as a real. The function may first be divided by a positive one, which
keeps its sign.
"""

from collections.abc import Iterator
from functools import partial, reduce

from lemmacheck.kernel.rules.algebra import core, plainly_signed
from lemmacheck.kernel.rules.monotone import rising
from lemmacheck.kernel.rules.simplification import SPECIAL
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import (
    ONE,
    OO,
    ZERO,
    Term,
    fn,
    is_infinite,
    subterms,
    summands,
    symbol,
    symbols,
)
from lemmacheck.kernel.terms.derivatives import defined, diff, regular
from lemmacheck.kernel.terms.logic import FALSE, TRUE, all_of, beyond, ge, gt, le, lt, ne, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.terms.signs import primitive
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods import isolation
from lemmacheck.prover.methods.connectives import show_all
from lemmacheck.prover.methods.limits import limit
from lemmacheck.prover.methods.lines import Line, by_rising
from lemmacheck.prover.methods.splitting import by_sign
from lemmacheck.prover.methods.substitution import at
from lemmacheck.prover.plans import by_either, by_value
from lemmacheck.prover.proof import Plan, Proof, Use
from lemmacheck.prover.solving import Bound

Goals = list[tuple[Term, Context]]
_ROUGH = SPECIAL | {"floor", "ceil", "sign", "cases", "call"}


def _lines(goal: Term, ctx: Context) -> Iterator[Line]:
    """Each symbol, the simplest first, with each form of the goal that has the goal's sign."""
    (term,) = goal.args
    nodes = list(subterms(term))
    smooth = [x for x in symbols(term) if not any(x in node.free and node.op in _ROUGH for node in nodes)]
    for x in sorted(smooth, key=lambda x: sum(x in n.free for n in nodes if n.op not in ("add", "mul"))):
        t = symbol(x.value)
        bare = core(term, ctx)
        forms = [term]
        for divisor in isolation.divisors(bare, x, ctx) if x in bare.free else [ONE]:
            sign = {">": 1, "<": -1}.get(ctx.sign(divisor) or "")
            if sign is not None:
                quotient = bare / (sign * divisor)
                forms.append(
                    quotient if divisor.op == "add" else ctx.expander.term(ctx.expander.tidy(quotient))
                )
        slopes: dict[Term, tuple[int, int, Term]] = {}
        for form in (subs(form, {x: t}) for form in forms if x in form.free):
            slope = expand(subs(diff(form, t), {t: x}), ctx)
            slopes.setdefault(primitive(slope)[0], (_size(slope, x), len(slopes), form))
        yield from (Line(form, x, t, ctx) for _, _, form in sorted(slopes.values()))


def _size(slope: Term, x: Term) -> int:
    """How many functions that a derivative could remove are left in this one."""
    return sum(node.op in isolation.VANISHING for node in subterms(slope) if x in node.free)


def _ends(bounds: list[Bound], side: int) -> list[Term]:
    """Candidates for the end of the interval from which it runs to the given side."""
    terms = [bound.term for bound in bounds]
    if len(terms) > 1:
        return [*terms, reduce(lambda a, b: fn("max" if side > 0 else "min", a, b), terms)]
    return terms or [-side * OO]


def _anchors(line: Line, slope: Term) -> Iterator[Term]:
    ctx, x = line.ctx, line.x
    lowers, uppers = ctx.bounds(x)
    if ctx.plausible(ge(slope)):
        yield from _ends(lowers, 1)
    if ctx.plausible(le(slope)):
        yield from _ends(uppers, -1)
    yield from (ZERO, ONE)
    yield from isolation.roots(slope, x, ctx)
    yield from isolation.landmarks(subs(line.f, {line.t: x}), x, ctx)
    yield from (y for y in symbols(line.f) if y != line.t)
    if ctx.plausible(le(slope)):
        yield OO
    if ctx.plausible(ge(slope)):
        yield -OO


def _plans(goal: Term, ctx: Context) -> Iterator[tuple[int, Line, Term]]:
    """Each line and anchor that the samples allow. Plain slopes rank first, then points of equality."""
    for line in _lines(goal, ctx):
        slope = subs(diff(line.f, line.t), {line.t: line.x})
        for anchor in dict.fromkeys(_anchors(line, slope)):
            upwards = (
                ge(slope * (line.x - anchor))
                if not is_infinite(anchor)
                else (ge if anchor == -OO else le)(slope)
            )
            if not ctx.plausible(upwards):
                continue
            value = ONE if is_infinite(anchor) else subs(line.f, {line.t: anchor})
            if ctx.plausible(ge(value)) and (is_infinite(anchor) or ctx.holds(defined(anchor))):
                tight = not ctx.plausible(ne(value)) or (not is_infinite(anchor) and ctx.is_zero(value))
                yield 0 if plainly_signed(upwards, ctx) else 1 if tight else 2, line, anchor


def by_derivative(goal: Term, ctx: Context) -> Proof | None:
    """Find a point, perhaps an end, from which the function rises on both sides."""
    later = []
    for rank, line, anchor in _plans(goal, ctx):
        if rank > 0:
            later.append((rank, line, anchor))
        elif proof := ctx.budget.attempt(partial(_from_anchor, goal, line, anchor), 0.7):
            return proof
    for _, line, anchor in sorted(later, key=lambda plan: plan[0]):
        if proof := ctx.budget.attempt(partial(_from_anchor, goal, line, anchor), 0.7):
            return proof
    return None


def _from_anchor(goal: Term, line: Line, anchor: Term) -> Proof | None:
    ctx, x = line.ctx, line.x
    finite = not is_infinite(anchor)
    sides = (
        [s for s in (1, -1) if not ctx.holds(le(s * (x - anchor)))]
        if finite
        else [1 if anchor == -OO else -1]
    )
    reached = finite and not ctx.holds(ne(x, anchor))
    plans = [_side(goal.op, line, anchor, side) for side in sides]
    if None in plans:
        return None
    proofs = []
    for words, goals, _ in filter(None, plans):
        if (parts := show_all(goals)) is None:
            return None
        proofs.append(Proof("monotonicity", words, parts))
    apart = reached and not (goal.op == ">=" and sides and line.covers(anchor, sides[0]))
    if apart:
        if (there := at(goal, ctx, x, anchor)) is None:
            return None
        proofs.append(there)
    steepness = {side: plan[2] for side, plan in zip(sides, plans, strict=True) if plan}
    return _concluded(goal, line, tuple(proofs)).planned(line.by_sides(goal, anchor, steepness, apart))


def _side(op: str, line: Line, anchor: Term, side: int) -> tuple[tuple[object, ...], Goals, bool] | None:
    """What is to be shown for the points on one side of the anchor, if it is plausible."""
    f, t = line.f, line.t
    closed, inside = (line.beyond(Bound(anchor, True), side, flag) for flag in (False, True))
    slope = side * diff(f, t)
    if not inside.plausible(ge(slope)) or (value := line.end_value(anchor, side)) is None or value == -OO:
        return None
    others = closed.without(t)
    start = TRUE if value == OO else relation(op, value)
    steep = (
        op == ">"
        and start != TRUE
        and (start == FALSE or others.is_zero(value) or not others.plausible(start))
    )
    if not others.plausible(start := ge(value) if steep else start):
        return None
    goals = [(start, others), *line.smoothness(closed, inside), ((gt if steep else ge)(slope), inside)]
    direction = " increases from " if side > 0 else " decreases from "
    return (f, " rises as ", t, direction, anchor, ", where it is ", value), goals, steep


def _concluded(goal: Term, line: Line, proofs: tuple[Proof, ...]) -> Proof:
    same = subs(line.f, {line.t: line.x}) == goal.args[0]
    words = (goal,) if same else (goal, " is, up to a positive factor, ", relation(goal.op, line.f))
    if len(proofs) == 1 and same and proofs[0].method == "monotonicity":
        return Proof("monotonicity", (goal, ": ", *proofs[0].text), proofs[0].parts)
    return Proof("monotonicity", words, proofs)


def by_ends(goal: Term, ctx: Context) -> Proof | None:
    """A function that rises and then falls is least at an end: here f' has the sign of a decreasing g."""
    for line in _lines(goal, ctx):
        lowers, uppers = ctx.bounds(line.x)
        slope = subs(diff(line.f, line.t), {line.t: line.x})
        if ctx.plausible(ge(slope)) or ctx.plausible(le(slope)):
            continue
        for lower, upper in [
            (a, b) for a in lowers or [Bound(-OO, True)] for b in uppers or [Bound(OO, True)]
        ][:3]:
            if proof := ctx.budget.attempt(lambda: _between(goal, line, lower, upper), 0.5):  # noqa: B023
                return proof
    return _by_divisor(goal, ctx)


def _between(goal: Term, line: Line, lower: Bound, upper: Bound) -> Proof | None:
    f, t, ctx = line.f, line.t, line.ctx
    ends = [[Bound(end.term, True)] if not is_infinite(end.term) else [] for end in (lower, upper)]
    inside = line.bounded(*ends)  # type: ignore[arg-type]
    others, slope = inside.without(t), diff(f, t)
    falling = [g for g in dict.fromkeys([slope, core(slope, inside)]) if inside.plausible(le(diff(g, t)))]
    values = [limit(f, t, lower.term, 1, others), limit(f, t, upper.term, -1, others)] if falling else [None]
    if None in values or -OO in values:
        return None
    finite = [value for value in values if value is not None and value != OO]
    steep = goal.op == ">" and any(map(others.is_zero, finite))
    for g in falling:
        goals = [(relation(">=" if steep else goal.op, value), others) for value in finite]
        goals += [(all_of(regular(f, t), regular(g, t)), inside), ((lt if steep else le)(diff(g, t)), inside)]
        proofs = show_all(goals)
        there = [
            at(goal, ctx, line.x, end.term) for end in (lower, upper) if proofs is not None and not end.strict
        ]
        if proofs is not None and all(there):
            words = (
                f,
                " is least at an end, as its derivative in ",
                t,
                " has the sign of the decreasing ",
                g,
            )
            proof = _concluded(goal, line, (Proof("concavity", words, proofs), *filter(None, there)))
            return proof.planned(partial(_to_an_end, line, g, lower, upper, steep))
    return None


def _to_an_end(line: Line, g: Term, lower: Bound, upper: Bound, steep: bool, goal: Term, ctx: Context) -> Use:
    """f has risen since the lower end if g >= 0 at x, and else it falls until the upper one."""
    x, t, again = line.x, line.t, partial(_to_an_end, line, g, lower, upper, steep)
    ends = {1: lower.term, -1: upper.term}
    for side, end in ends.items():
        if not ctx.holds(beyond(x, end, side)):
            return by_either(beyond(x, end, side), again, by_value(goal, line.ctx, x, end))(goal, ctx)
    lowers, uppers = ([] if is_infinite(end) else [Bound(end, True)] for end in ends.values())
    inside = line.bounded(lowers, uppers)

    def towards(side: int) -> Plan:
        def plan(goal: Term, ctx: Context) -> Use:
            s = ctx.fresh("s", False, goal)
            anchor = ends[side], line.reaches(ends[side], side)
            *_, (slope, inner) = rising(goal, ctx, x, s, anchor, side, steep)
            falling = by_rising(s, t, (x, True), -side, steep, (inside, inside, ctx))
            along = Line(side * g, s, t, inner).divided(slope, falling)
            inner.expect(slope, along)
            return rising, x, s, anchor, side, steep

        return line.divided(goal, plan)

    return by_either(ge(subs(g, {t: x})), towards(1), towards(-1))(goal, ctx)


def _by_divisor(goal: Term, ctx: Context) -> Proof | None:
    """Take as cases the signs of a coefficient that one would like to divide by."""
    bare = core(goal.args[0], ctx)
    if len(goal.free) < 2 or len(summands(bare)) < 2:
        return None
    for x in symbols(bare):
        for divisor in isolation.divisors(bare, x, ctx)[:1]:
            if ctx.sign(divisor) not in (">", "<") and len(divisor.key) < 80:
                return by_sign(goal, ctx, divisor, ">", "=", "<")
    return None
