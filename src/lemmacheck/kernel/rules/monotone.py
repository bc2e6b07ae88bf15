"""Inequalities from the sign of a derivative in one symbol x, the other symbols being held fixed.

The bounds on x make an interval. If f is continuous on a part of it, C^1 inside that part, and f' >= 0
there, then by the mean value theorem f is at least its value at the left end; and likewise on the right.
An integer x is treated as a real.
"""

from dataclasses import dataclass
from typing import Generic

from lemmacheck.kernel.rules.algebra import core
from lemmacheck.kernel.rules.rule import DEFINED, SYMBOL, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.rules.substitution import at
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import ZERO, Term, is_infinite, symbol, symbols
from lemmacheck.kernel.terms.derivatives import continuous, diff, regular
from lemmacheck.kernel.terms.logic import ge, gt, le, lt, ne, relation
from lemmacheck.kernel.terms.solving import Bound


@dataclass(frozen=True)
class Line(Generic[C]):
    """A function of the real symbol t, which stands for x, and the context of the goal."""

    f: Term
    x: Term
    t: Term
    ctx: C

    def bounded(self, lowers: list[Bound], uppers: list[Bound], inside: bool = False) -> C:
        """The other symbols as they are, and t between the bounds, or strictly between them."""
        facts = [(gt if inside or b.strict else ge)(self.t, b.term) for b in lowers]
        facts += [(lt if inside or b.strict else le)(self.t, b.term) for b in uppers]
        return self.ctx.without(self.x).assuming(*facts)

    def beyond(self, anchor: Bound, side: int, inside: bool = False) -> C:
        """From the anchor to the bounds on x that lie on the given side of it."""
        lowers, uppers = self.ctx.bounds(self.x)
        near = [] if is_infinite(anchor.term) else [anchor]
        return self.bounded(near, uppers, inside) if side > 0 else self.bounded(lowers, near, inside)

    def covers(self, anchor: Term, side: int) -> bool:
        """Whether the end value that one side proves is the value at the anchor, for all other symbols."""
        closed = self.beyond(Bound(anchor, False), side)
        others = self.beyond(Bound(anchor, True), side).without(self.t)
        return closed.holds(continuous(self.f, self.t)) and all(map(self.ctx.holds, others.facts))


def divided(term: Term, divisor: Term, ctx: Context) -> Term:
    """A term with the sign of the given one, if the divisor is positive. A divisor of 0 stands for none."""
    if divisor == ZERO:
        return term
    quotient = core(term, ctx) / divisor
    return quotient if divisor.op == "add" else ctx.expander.term(ctx.expander.tidy(quotient))


@rule(SYMBOL, DEFINED, DEFINED, [(WHOLE, WHOLE)])
def rising(
    goal: Term, ctx: C, x: Term, divisor: Term, anchor: Term, slopes: tuple[tuple[int, int], ...]
) -> Goals[C]:
    """f rises on each side of the anchor that x can reach. On a `steep` side it may start from 0."""
    t, steepness = symbol(x.value), dict(slopes)
    form = divided(compared(goal), divisor, ctx)
    check(t == x or t not in symbols(goal, form, anchor, *ctx.facts), "the symbol is in use")
    check(x not in anchor.free, "the anchor moves with the symbol")
    line = Line(subs(form, {x: t}), x, t, ctx)
    goals = [] if divisor == ZERO else [(gt(divisor), ctx)]
    for side in (1, -1):
        if side not in steepness:
            goals.append((le(side * (x - anchor)), ctx))
            continue
        steep, start = steepness[side], subs(line.f, {t: anchor})
        closed, inside = line.beyond(Bound(anchor, False), side), line.beyond(Bound(anchor, True), side, True)
        others = line.beyond(Bound(anchor, True), side).without(t)
        goals += [(continuous(line.f, t), closed), (regular(line.f, t), inside)]
        goals.append((ge(start) if steep else relation(goal.op, start), others))
        goals.append(((gt if steep else ge)(side * diff(line.f, t)), inside))
    reached = [side for side in (1, -1) if side in steepness]
    if ctx.holds(ne(x, anchor)) or (goal.op == ">=" and reached and line.covers(anchor, reached[0])):
        return goals
    return [*goals, at(goal, ctx, x, anchor)]
