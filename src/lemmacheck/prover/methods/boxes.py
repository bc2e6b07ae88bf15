"""Branch and bound in interval arithmetic.

A term is positive on a box if its enclosure there is; a box on which a fact is certainly false holds no
point of the context. Otherwise the box is cut in two, until every part is settled. An integer is cut
between integers.
"""

from contextlib import suppress
from fractions import Fraction

from flint import arb

from lemmacheck.arithmetic import intervals
from lemmacheck.arithmetic.intervals import INF, Interval
from lemmacheck.kernel.rules.algebra import enclosure
from lemmacheck.kernel.rules.rule import Rejected
from lemmacheck.kernel.rules.subdivision import Bounder, Box, halves, subdivision
from lemmacheck.kernel.terms.balls import enclose, exact
from lemmacheck.kernel.terms.core import ZERO, Term, subterms
from lemmacheck.kernel.terms.derivatives import diff
from lemmacheck.kernel.terms.logic import RELATIONS
from lemmacheck.kernel.terms.work import Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof, Use


def by_value(goal: Term, ctx: Context) -> Proof | None:
    """A comparison of constants, at rising precision."""
    if goal.op not in (*RELATIONS, "notint"):
        return None
    for bits in (128, 512, 4096):
        with suppress(Rejected):
            enclosure(goal, ctx, bits)
            return Proof("ball arithmetic", (goal, f", by evaluation to {bits} bits")).by(enclosure, bits)
    return None


def middle(span: Interval, integer: bool = False) -> arb:
    """Where to cut: at 0, or far ends by orders of magnitude, or else in the middle."""
    lo, hi = span
    if lo < 0 < hi and not hi - lo < 64:
        cut = intervals.NIL
    elif lo >= 0 and hi > 16 * (lo + 1):
        cut = (lo + 2) ** 2 if hi == INF else ((lo + 1) * hi).sqrt()
    elif hi <= 0 and lo < 16 * (hi - 1):
        cut = -((hi - 2) ** 2) if lo == -INF else -((hi - 1) * lo).sqrt()
    else:
        cut = (lo + hi) / 2
    return cut.mid().floor().mid() if integer else cut.mid()


def _widest(box: Box, slopes: dict[Term, Term]) -> Term:
    """The symbol whose range does most to widen the enclosure."""
    losses = {x: _width(span) for x, span in box.items()}
    if len(box) > 1 and all(span.finite for span in box.values()):
        for x, span in box.items():
            rate = enclose(slopes[x], box)
            size = max(map(abs, rate)) / (1 if rate.lo < 0 < rate.hi else 2)
            losses[x] = float(size * (span.hi - span.lo)) if rate.finite else 1e300 * losses[x]
    return max(box, key=lambda x: losses[x])


def _width(span: Interval) -> float:
    """The width on a scale that makes the whole line finite."""
    lo, hi = (end.atan() if end.is_finite() else arb(1.6 if end > 0 else -1.6) for end in span)
    return float(hi - lo)


def subdivided(goal: Term, ctx: Context) -> Use:
    """The kernel's rule, with cuts that settle the goal."""
    order = 3 if len(goal.free) == 1 else 1
    bounder = Bounder(goal, ctx, order)
    slopes = {x: diff(goal.args[0], x) for x in bounder.whole}
    pending, cuts = [(bounder.whole, 0)], []
    while pending:
        box, depth = pending.pop()
        if bounder.is_clear(box):
            cuts.append((-1, Fraction(0)))
            continue
        x = _widest(box, slopes) if box else ZERO
        too_deep = depth > max(14 * len(box), 40 * (len(box) == 1)) or not box or box[x].lo == box[x].hi
        if too_deep or (not min(map(abs, box[x])) < 10**30 and box[x] != intervals.LINE):
            raise Unsupported("a box is not settled")
        cut = _short(middle(box[x], x.integer), box[x])
        cuts.append((list(box).index(x), cut))
        pending += [(half, depth + 1) for half in halves(box, x, cut)]
    return subdivision, order, cuts


def _short(cut: arb, span: Interval) -> Fraction:
    """A rational with few digits near the cut."""
    if not span.finite or cut.is_integer():
        return exact(cut)
    return exact(cut).limit_denominator(int(64 / exact(span.hi - span.lo)) + 1)


def by_subdivision(goal: Term, ctx: Context) -> Proof | None:
    """For a goal in two to four symbols that holds with room to spare."""
    if not 2 <= len(goal.free) <= 4 or any(node.op in ("call", "apply") for node in subterms(goal)):
        return None
    use = subdivided(goal, ctx)
    count = (len(use[-1]) + 1) // 2
    return Proof("branch and bound", (goal, f", by interval arithmetic on {count} boxes")).by(*use)
