"""Branch and bound in interval arithmetic.

A term is positive on a box if its enclosure there is; a box on which a fact is certainly false holds no
point of the context. Otherwise the box is cut in two, until every part is settled. An integer is cut
between integers.
"""

from contextlib import suppress

from flint import arb

from lemmacheck.arithmetic import intervals
from lemmacheck.arithmetic.intervals import INF, Interval
from lemmacheck.kernel.rules.algebra import enclosure, settles
from lemmacheck.kernel.rules.rule import Rejected
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.core import Term, subterms, symbols
from lemmacheck.kernel.terms.derivatives import diff, regular
from lemmacheck.kernel.terms.logic import RELATIONS, conjuncts
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

Box = dict[Term, Interval]


def by_value(goal: Term, ctx: Context) -> Proof | None:
    """A comparison of constants, at rising precision."""
    if goal.op not in (*RELATIONS, "notint"):
        return None
    for bits in (128, 512, 4096):
        with suppress(Rejected):
            enclosure(goal, ctx, bits)
            return Proof("ball arithmetic", (goal, f", by evaluation to {bits} bits")).by(enclosure, bits)
    return None


def halves(span: Interval, integer: bool = False) -> tuple[Interval, Interval]:
    """Cut at 0, or far ends by orders of magnitude, or else in the middle."""
    lo, hi = span
    if lo < 0 < hi and not hi - lo < 64:
        cut = intervals.NIL
    elif lo >= 0 and hi > 16 * (lo + 1):
        cut = (lo + 2) ** 2 if hi == INF else ((lo + 1) * hi).sqrt()
    elif hi <= 0 and lo < 16 * (hi - 1):
        cut = -((hi - 2) ** 2) if lo == -INF else -((hi - 1) * lo).sqrt()
    else:
        cut = (lo + hi) / 2
    cut = cut.mid().floor().mid() if integer else cut.mid()
    return Interval(lo, cut), Interval((cut + 1).lower() if integer else cut, hi)


class _Bounder:
    def __init__(self, goal: Term, ctx: Context) -> None:
        (term,) = goal.args
        self.ctx, self.op, self.names = ctx, goal.op, symbols(goal)
        self.forms = list(dict.fromkeys([term, expand(term, ctx)]))
        self.facts = [f for f in ctx.facts if f.op in (">", ">=") and f.free <= goal.free and len(f.free) > 1]
        self.smooth = [part for x in self.names for part in conjuncts(regular(term, x))]
        usable = all(part.op in RELATIONS for part in self.smooth) and not any(x.integer for x in self.names)
        self.slopes = {x: diff(term, x) for x in self.names} if usable else {}

    def examine(self, box: Box) -> Term | None:
        """None if the box is settled, else the symbol to cut."""
        done: Box = {}
        try:
            if any(settles(self.op, enclose(form, box, done)) for form in self.forms):
                return None
            if any(enclose(fact.args[0], box, done).hi < 0 for fact in self.facts):
                return None
            widths = {x: _width(box[x]) for x in self.names}
            if self.slopes and all(span.finite for span in box.values()) and self._is_smooth(box, done):
                total, widths = self._mean_value(box, done)
                if settles(self.op, total):
                    return None
            return max(self.names, key=lambda x: widths[x])
        finally:
            self.ctx.budget.spend(3 + len(done))

    def _is_smooth(self, box: Box, done: Box) -> bool:
        return all(settles(part.op, enclose(part.args[0], box, done)) for part in self.smooth)

    def _mean_value(self, box: Box, done: Box) -> tuple[Interval, dict[Term, float]]:
        """f(x) = f(c) + grad f(y) . (x - c) for some y in the box. If f is monotone, c is its low end."""
        slopes = {x: enclose(slope, box, done) for x, slope in self.slopes.items()}
        centre = {
            x: lo if slopes[x].lo >= 0 else hi if slopes[x].hi <= 0 else ((lo + hi) / 2).mid()
            for x, (lo, hi) in box.items()
        }
        at_centre: Box = {}
        total = enclose(self.forms[0], {x: Interval(c, c) for x, c in centre.items()}, at_centre)
        self.ctx.budget.spend(len(at_centre))
        losses = {}
        for x, c in centre.items():
            change = intervals.times(slopes[x], intervals.plus(box[x], intervals.minus(Interval(c, c))))
            total = intervals.plus(total, change)
            losses[x] = float(change.hi - change.lo) if change.finite else 1e300 * _width(box[x])
        return total, losses


def _width(span: Interval) -> float:
    """The width on a scale that makes the whole line finite."""
    lo, hi = (end.atan() if end.is_finite() else arb(1.6 if end > 0 else -1.6) for end in span)
    return float(hi - lo)


def by_subdivision(goal: Term, ctx: Context) -> Proof | None:
    """For a goal in two to four symbols that holds with room to spare."""
    if not 2 <= len(goal.free) <= 4 or any(node.op in ("call", "apply") for node in subterms(goal)):
        return None
    bounder = _Bounder(goal, ctx)
    pending, count = [({x: ctx.signs.span(x) for x in bounder.names}, 0)], 0
    while pending:
        box, depth = pending.pop()
        x = bounder.examine(box)
        if x is None:
            count += 1
        elif (
            depth > 14 * len(box)
            or box[x].lo == box[x].hi
            or (not min(map(abs, box[x])) < 10**30 and box[x] != intervals.LINE)
        ):
            return None
        else:
            pending += [({**box, x: half}, depth + 1) for half in halves(box[x], x.integer)]
    return Proof("branch and bound", (goal, f", by interval arithmetic on {count} boxes"))
