"""Inequalities in one symbol: `germs` at points of equality and at infinite ends, subdivision between.

On a piece with midpoint c, Taylor's theorem bounds f by its first coefficients at c and an enclosure of the
next on the piece. The neighbourhoods, the special points themselves and the pieces cover the range of the
symbol.
"""

from fractions import Fraction
from functools import reduce
from itertools import chain

from flint import arb

from lemmacheck.arithmetic import intervals
from lemmacheck.arithmetic.intervals import INF, Interval
from lemmacheck.kernel.rules.algebra import settles
from lemmacheck.kernel.rules.logic import lemmas
from lemmacheck.kernel.terms.balls import enclose, exact
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, OO, PI, ZERO, E, Term, exp, log, num, sqrt, subterms, symbol
from lemmacheck.kernel.terms.derivatives import defined, diff
from lemmacheck.kernel.terms.logic import FALSE, TRUE, all_of, conjuncts, ge, gt, le, lt, ne, negate, relation
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods import isolation, taylor
from lemmacheck.prover.methods.boxes import middle, subdivided
from lemmacheck.prover.methods.germs import Germ, Side
from lemmacheck.prover.methods.substitution import at
from lemmacheck.prover.plans import by, by_either, by_value
from lemmacheck.prover.proof import Plan, Proof, Use
from lemmacheck.prover.sampling import degree_one

_ORDER = 6
_UNKNOWN = frozenset(["call", "apply", "sum", "product", "integral", "derivative", "binomial"])


class _Cover:
    """What is left of the range of x, and the proofs for what has been removed from it."""

    def __init__(self, goal: Term, ctx: Context) -> None:
        (self.x,) = goal.free
        self.goal, self.ctx, self.t = goal, ctx, symbol(self.x.value)
        self.f = subs(goal.args[0], {self.x: self.t})
        self.pending = [ctx.signs.span(self.x)]
        self.proofs: list[Proof] = []
        self.special: list[Term] = []
        self.count = 0
        self.regions: list[tuple[Term, Plan]] = []  # those that were removed, for the kernel
        self.known: list[Term] = []  # what is used of the range, beyond the facts
        self.facts = [fact.args[0] for fact in ctx.facts if fact.op in (">", ">=") and fact.free == goal.free]
        self.ends = [[bound.term for bound in side if not bound.term.free] for side in ctx.bounds(self.x)]
        for side, ends in zip((1, -1), self.ends, strict=True):
            self.known += [ge(side * (self.x - end)) for end in ends]
            for span in (enclose(end, {}) for end in ends):
                self.pending[0] = self.pending[0].meet(
                    Interval(span.lo, INF) if side > 0 else Interval(-INF, span.hi)
                )

    def remove(self, lo: arb, hi: arb) -> None:
        """Take out a closed interval on which the goal is shown."""
        pieces = [
            piece
            for a, b in self.pending
            for piece, kept in ((Interval(a, min(b, lo)), a < lo), (Interval(max(a, hi), b), b > hi))
            if kept
        ]
        self.pending = pieces

    def beside(self, near: Side) -> Germ | None:
        """A neighbourhood on which f is positive, or a fact is false. It is taken as shown."""
        germ = near.of(self.f)
        if germ is not None and germ.sign > 0:
            plan = germ.plan(self.x, self.t)
        else:
            facts = (subs(fact, {self.x: self.t}) for fact in self.facts if not degree_one(fact, self.x))
            germ = next((germ for germ in map(near.of, facts) if germ is not None and germ.sign < 0), None)
            if germ is None:
                return None
            broken = subs(germ.goal, {self.t: self.x})
            plan = by(lemmas, [broken], first=germ.plan(self.x, self.t), then=by(lemmas, [FALSE]))
        self.regions.append((subs(near.region(germ.rung), {self.t: self.x}), plan))
        self.proofs.append(germ.proof)
        return germ

    def tail(self, side: int) -> bool:
        """The end at -oo (side 1) or at oo (side -1)."""
        near = Side(self.t, -side * OO, side, self.ctx)
        if (germ := self.beside(near)) is None:
            return False
        edge = enclose(near.edge(germ.rung), {})
        self.remove(*((-INF, edge.lo) if side > 0 else (edge.hi, INF)))
        return True

    def point(self, point: Term) -> bool:
        """A constant, and the numbers beside it that are in the context."""
        self.special.append(point)
        reach = {1: INF, -1: -INF}
        for side in (1, -1):
            if self.ctx.holds(le(side * (self.x - point))):
                self.known.append(le(side * (self.x - point)))
                continue
            near = Side(self.t, point, side, self.ctx)
            if (germ := self.beside(near)) is None:
                return False
            reach[side] = enclose(near.edge(germ.rung), {})[side < 0]
        self.remove(reach[-1], reach[1])
        if not self.ctx.holds(ne(self.x, point)):
            return self.exactly(point)
        self.known += [ne(self.x, point)] if self.ctx.sign(self.x - point) not in (">", "<") else []
        self.known += [test(self.x, point) for test in (gt, lt) if self.ctx.holds(test(self.x, point))]
        return True

    def exactly(self, point: Term) -> bool:
        proof = at(self.goal, self.ctx, self.x, point)
        self.proofs += [proof] if proof else []
        self.regions.append(
            (all_of(ge(self.x, point), le(self.x, point)), by_value(self.goal, self.ctx, self.x, point))
        )
        return proof is not None

    def plan(self, goal: Term, ctx: Context) -> Use:
        """Cut the range at the ends of the regions, until a part lies in one of them or in none."""
        for region, plan in self.regions:
            parts = conjuncts(region)
            if not any(ctx.plainly(negate(part)) for part in parts):
                cuts = [part for part in parts if not ctx.plainly(part)]
                return (by_either(cuts[0], self.plan, self.plan) if cuts else plan)(goal, ctx)
        return subdivided(goal, ctx)

    def is_clear(self, piece: Interval) -> bool:
        done: dict = {}
        span = enclose(self.f, {self.t: piece}, done)
        self.ctx.budget.spend(3 + len(done))
        if settles(self.goal.op, span) or any(enclose(fact, {self.x: piece}).hi < 0 for fact in self.facts):
            return True
        if not piece.finite:
            return False
        centre = ((piece.lo + piece.hi) / 2).mid()
        over = taylor.coefficients(self.f, self.t, piece.ball().union(centre), _ORDER + 1, self.ctx.budget)
        row = over and taylor.coefficients(self.f, self.t, centre, _ORDER, self.ctx.budget)
        if not row or not over:
            return False
        step = intervals.plus(piece, intervals.minus(Interval(centre, centre)))
        terms = (
            intervals.times(intervals.around(c), intervals.rational_power(step, Fraction(k)))
            if k
            else intervals.around(c)
            for k, c in enumerate([*row, over[_ORDER]])
        )
        return settles(self.goal.op, reduce(intervals.plus, terms))

    def subdivide(self) -> bool:
        while self.pending:
            piece = self.pending.pop()
            if self.x.integer:
                piece = Interval(piece.lo.ceil().lower(), piece.hi.floor().upper())
            if piece.lo > piece.hi or self.is_clear(piece):
                self.count += 1
            elif self.x.integer and piece.lo == piece.hi:
                if not self.exactly(num(exact(piece.lo))):
                    return False
            elif piece.hi - piece.lo > max(arb(1), *(abs(end.mid()) for end in piece)) / 2**36:
                cut = middle(piece, self.x.integer)
                after = (cut + 1).lower() if self.x.integer else cut
                self.pending += [Interval(piece.lo, cut), Interval(after, piece.hi)]
            else:
                self.pending.append(piece)
                if self.x.integer or (found := self.recognise(piece)) is None or not self.point(found):
                    return False
        return True

    def landmarks(self) -> list[Term]:
        free = self.ctx.having(())
        found = [*self.ends[0], *self.ends[1], ZERO, ONE, *isolation.landmarks(self.f, self.t, free)]
        return list(dict.fromkeys(found))

    def is_tight(self, point: Term) -> bool:
        """Whether the point is in the range, and f is perhaps 0 or undefined there."""
        place = enclose(point, {})
        if not place.finite or not any(a <= place.hi and place.lo <= b for a, b in self.pending):
            return False
        wider = intervals.plus(place, Interval(-(arb(2) ** -80), arb(2) ** -80))
        return not enclose(self.f, {self.t: wider}).lo > 0

    def recognise(self, piece: Interval) -> Term | None:
        """A simple constant close to a piece that cannot be settled."""
        if len(self.special) > 12:
            return None
        centre = piece.ball().mid()
        guesses = [unit * _simplest(centre / enclose(unit, {}).ball()) for unit in (ONE, PI, E, 1 / E)]
        guesses.append((1 if centre > 0 else -1) * sqrt(_simplest(centre * centre)))
        guesses += [exp(_simplest(centre.log()))] if centre > 0 else []
        guesses += [log(_simplest(centre.exp()))] if abs(centre) < 3 else []
        for guess in chain(guesses, isolation.roots(diff(self.f, self.t), self.t, self.ctx)):
            near = 1000 * abs(enclose(guess, {}).ball() - centre) < 1
            if near and guess not in self.special and self.is_tight(guess):
                return guess
        return None


def _simplest(value: arb) -> Fraction:
    return exact(value).limit_denominator(24)


def by_pieces(goal: Term, ctx: Context) -> Proof | None:
    if len(goal.free) != 1 or any(node.op in _UNKNOWN for node in subterms(goal)):
        return None
    cover = _Cover(goal, ctx)
    lo, hi = cover.pending[0]
    if lo == -INF and hi == INF and (proof := _by_period(goal, cover.x, ctx)):
        return proof
    if (lo == -INF and not cover.tail(1)) or (hi == INF and not cover.tail(-1)):
        return None
    for point in [] if cover.x.integer else cover.landmarks():
        if cover.is_tight(point) and not cover.point(point):
            return None
    if not cover.subdivide():
        return None
    elsewhere = " elsewhere" if cover.proofs else ""
    how = (
        f", by interval arithmetic on {cover.count} pieces{elsewhere}" if cover.count else ", piece by piece"
    )
    plan = by(lemmas, [fact for fact in dict.fromkeys(cover.known) if not ctx.plainly(fact)], then=cover.plan)
    return Proof("branch and bound", (goal, how), tuple(cover.proofs)).planned(plan)


def _by_period(goal: Term, x: Term, ctx: Context) -> Proof | None:
    """If x occurs only in sines and cosines that repeat after 2 pi, one period will do."""
    (f,) = goal.args
    waves = {node: ZERO for node in subterms(f) if node.op in ("sin", "cos") and node.args[0].free}
    outer = [wave for wave in waves if not any(inner in waves for inner in subterms(wave.args[0]))]
    masked = subs(f, {wave: symbol(f"%w{i}") for i, wave in enumerate(outer)})
    repeats = all(ctx.having(()).is_zero(subs(wave, {x: x + 2 * PI}) - wave) for wave in outer)
    if x.integer or x in masked.free or not repeats or any(defined(wave) != TRUE for wave in outer):
        return None
    proof = ctx.having([ge(x, -PI), le(x, PI)]).show(relation(goal.op, f), 0.7)
    return proof and Proof("periodicity", (goal, " repeats after 2*pi"), (proof,))
