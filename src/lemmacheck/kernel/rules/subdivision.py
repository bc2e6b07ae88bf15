"""Branch and bound: the goal holds on a box if it does on both sides of a cut, or if enclosures settle it."""

import math
from fractions import Fraction
from functools import reduce

from lemmacheck.arithmetic import intervals
from lemmacheck.arithmetic.intervals import INF, Interval
from lemmacheck.kernel.rules.algebra import settles
from lemmacheck.kernel.rules.rule import RATIONAL, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term, symbol, symbols
from lemmacheck.kernel.terms.derivatives import diff, regular
from lemmacheck.kernel.terms.logic import RELATIONS, conjuncts
from lemmacheck.kernel.terms.normal import expand

Box = dict[Term, Interval]


class Bounder:
    """Encloses a goal on boxes, by the mean value theorem if the goal is smooth there, to the given order."""

    def __init__(self, goal: Term, ctx: Context, order: int) -> None:
        self.term, self.goal, self.ctx, self.order = compared(goal), goal, ctx, order
        self.whole = {x: ctx.signs.span(x) for x in symbols(goal)}
        self.real = {x: symbol(f"%x{i}") for i, x in enumerate(self.whole)}
        self._facts = [
            fact.args[0] for fact in ctx.facts if fact.op in (">", ">=") and fact.free <= goal.free
        ]
        self._slopes: dict[Term, list[tuple[Term, Term]]] = {}

    def _enclosure(self, term: Term, box: Box) -> Interval:
        done: Box = {}
        span = enclose(term, box, done)
        self.ctx.budget.spend(1 + len(done))
        return span

    def is_clear(self, box: Box) -> bool:
        """Whether the goal is true throughout the box, or some fact is false."""
        forms = (self.term, expand(self.term, self.ctx))
        if any(settles(self.goal.op, self._enclosure(form, box)) for form in forms):
            return True
        if any(lo > hi for lo, hi in box.values()) or any(
            self._enclosure(g, box).hi < 0 for g in self._facts
        ):
            return True
        box = {self.real[x]: span for x, span in box.items()}
        return settles(self.goal.op, self._tight(subs(self.term, self.real), box, self.order))

    def _tight(self, f: Term, box: Box, order: int) -> Interval:
        """f(x) = f(c) + grad f(y) . (x - c) for some y in the box, whatever the point c of the box."""
        span = self._enclosure(f, box)
        if order <= 0 or not all(side.finite for side in box.values()):
            return span
        if f not in self._slopes:
            self._slopes[f] = [(regular(f, x), diff(f, x)) for x in box]
        for part in (part for condition, _ in self._slopes[f] for part in conjuncts(condition)):
            if part.op not in RELATIONS or not settles(part.op, self._enclosure(part.args[0], box)):
                return span
        centre, changes = {}, []
        for (x, side), (_, slope) in zip(box.items(), self._slopes[f], strict=True):
            rate = self._tight(slope, box, order - 1)
            lowest = side.lo if rate.lo >= 0 else side.hi
            c = lowest if order == self.order and not rate.lo < 0 < rate.hi else side.ball().mid()
            centre[x] = Interval(c, c).meet(side)
            check(centre[x].lo == centre[x].hi, "the box is too thin")
            changes.append(intervals.times(rate, intervals.plus(side, intervals.minus(centre[x]))))
        return span.meet(reduce(intervals.plus, changes, self._enclosure(f, centre)))


def halves(box: Box, x: Term, cut: Fraction) -> list[Box]:
    above = Fraction(math.floor(cut) + 1) if x.integer else cut
    below = Interval(-INF, intervals.around(intervals.rational(cut)).hi)
    beyond = Interval(intervals.around(intervals.rational(above)).lo, INF)
    return [{**box, x: box[x].meet(half)} for half in (below, beyond)]


@rule(WHOLE, [(WHOLE, RATIONAL)])
def subdivision(goal: Term, ctx: C, order: int, cuts: tuple[tuple[int, Fraction], ...]) -> Goals[C]:
    """Each cut names a symbol of the last box that is open, or is -1 if that box is clear."""
    bounder = Bounder(goal, ctx, order)
    names, pending = list(bounder.whole), [bounder.whole]
    for place, cut in cuts:
        check(pending and place < len(names), "there is no such box or symbol")
        box = pending.pop()
        if place < 0:
            check(bounder.is_clear(box), "a box is not settled")
        else:
            pending += halves(box, names[place], cut)
    check(not pending, "a box is left")
    return []
