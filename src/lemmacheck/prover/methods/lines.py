"""A goal as a function of one symbol, on the interval that the bounds on that symbol make."""

from dataclasses import dataclass

from lemmacheck.kernel.rules import logic
from lemmacheck.kernel.rules.monotone import End, rising
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import Term, is_infinite
from lemmacheck.kernel.terms.derivatives import continuous, regular
from lemmacheck.kernel.terms.logic import COMPARISONS, ge, gt, le, lt, ne, relation
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.methods.limits import limit
from lemmacheck.prover.plans import by_parts, by_value, restated
from lemmacheck.prover.proof import Plan, Use
from lemmacheck.prover.solving import Bound


@dataclass(frozen=True)
class Line:
    """A function of the real symbol t, which stands for x, with the sign of the goal in the context."""

    f: Term
    x: Term
    t: Term
    ctx: Context

    def bounded(self, lowers: list[Bound], uppers: list[Bound], inside: bool = False) -> Context:
        """The other symbols as they are, and t between the bounds, or strictly between them."""
        facts = [(gt if inside or b.strict else ge)(self.t, b.term) for b in lowers]
        facts += [(lt if inside or b.strict else le)(self.t, b.term) for b in uppers]
        return self.ctx.without(self.x).assuming(*facts)

    def beyond(self, anchor: Bound, side: int, inside: bool = False) -> Context:
        """From the anchor to the bounds on x that lie on the given side of it."""
        lowers, uppers = self.ctx.bounds(self.x)
        near = [] if is_infinite(anchor.term) else [anchor]
        return self.bounded(near, uppers, inside) if side > 0 else self.bounded(lowers, near, inside)

    def reaches(self, anchor: Term, side: int) -> bool:
        """Whether f is continuous up to the anchor."""
        closed = self.beyond(Bound(anchor, False), side)
        return not is_infinite(anchor) and closed.holds(continuous(self.f, self.t))

    def covers(self, anchor: Term, side: int) -> bool:
        """Whether the end value that one side proves is the value at the anchor, for all other symbols."""
        others = self.beyond(Bound(anchor, True), side).without(self.t)
        return self.reaches(anchor, side) and all(map(self.ctx.holds, others.facts))

    def end_value(self, anchor: Term, side: int) -> Term | None:
        """The limit of f as t tends to the anchor from the given side."""
        if self.reaches(anchor, side):
            return subs(self.f, {self.t: anchor})
        return limit(self.f, self.t, anchor, side, self.beyond(Bound(anchor, True), side).without(self.t))

    def smoothness(self, closed: Context, inside: Context) -> list[tuple[Term, Context]]:
        weak, strong = continuous(self.f, self.t), regular(self.f, self.t)
        return [(weak, closed)] if weak == strong else [(weak, closed), (strong, inside)]

    def divided(self, goal: Term, then: Plan) -> Plan:
        """The plan that passes from the goal to f."""
        form = subs(self.f, {self.t: self.x})
        if form == goal.args[0]:
            return then
        return by_parts([(factor(goal.args[0] / form, self.ctx), relation(goal.op, form), then)])

    def from_anchor(self, anchor: Term, side: int, steep: bool, slope: Plan | None = None) -> Plan:
        """The plan for f on one side of the anchor."""
        reached = self.reaches(anchor, side)
        closed = self.beyond(Bound(anchor, not reached), side)
        inside = self.beyond(Bound(anchor, True), side, True)
        others = self.beyond(Bound(anchor, True), side).without(self.t)
        return by_rising(self.x, self.t, (anchor, reached), side, steep, (closed, inside, others), slope)

    def by_sides(self, goal: Term, anchor: Term, steepness: dict[int, bool], apart: bool) -> Plan:
        """The plan for the goal on the sides of the anchor that x can reach, and at it if that is `apart`."""

        def plan(_: Term, ctx: Context) -> Use:
            plans: dict[str, Plan] = {}
            for side, steep in steepness.items():
                closed = not (apart or plans or is_infinite(anchor) or ctx.holds(ne(self.x, anchor)))
                strict = ">" if side > 0 else "<"
                plans[f"{strict}=" if closed else strict] = self.divided(
                    goal, self.from_anchor(anchor, side, steep)
                )
            if apart:
                plans["="] = by_value(goal, ctx, self.x, anchor)
            if len(plans) == 1:
                return plans.popitem()[1](goal, ctx)
            for op, later in plans.items():
                ctx.assuming(COMPARISONS[op](self.x - anchor)).expect(goal, later)
            return logic.sign_cases, self.x - anchor, list(plans)

        return plan


def by_rising(
    x: Term,
    name: Term,
    anchor: End,
    side: int,
    steep: bool,
    contexts: tuple[Context, Context, Context],
    slope: Plan | None = None,
) -> Plan:
    """The mean value theorem. Its subgoals go where the search had them, with `name` as the variable.

    The contexts are those of the continuity, of the derivative, and of the value at the anchor.
    """
    closed, inside, others = contexts

    def plan(goal: Term, ctx: Context) -> Use:
        t = ctx.fresh("t", False, goal, name)
        _, *goals = rising(goal, ctx, x, t, anchor, side, steep)
        places = ((closed, None), (inside, None), (others, None), (inside, slope))
        for (subgoal, inner), (there, then) in zip(goals, places, strict=True):
            renamed = () if inner is ctx else (t, name)
            if subgoal.free:
                inner.expect(subgoal, restated(subs(subgoal, {t: name}), there, then, renamed))
        return rising, x, t, anchor, side, steep

    return plan
