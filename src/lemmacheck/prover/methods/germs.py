"""The sign of a term in one symbol just beside a point, or towards an infinity, and how far that sign lasts.

    Taylor     If f is analytic and its first k coefficients at a vanish, f(x) = f^(k)(c) (x - a)^k / k!
               for some c between a and x, so an enclosure of f^(k) gives the sign.
    factors    A product has the signs of its factors.
    slope      If f' has one sign beside the point, then f is monotone there. So it has a sign if its limit at
               the point is 0 or lies on the side that it moves to, or if it has that sign at the far end.

Dividing by `isolation.divisors` first makes each derivative simpler than the last.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from lemmacheck.kernel.rules.logic import lemmas
from lemmacheck.kernel.rules.monotone import End
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ONE, Term, as_power, is_infinite, is_whole, mul, num, subterms
from lemmacheck.kernel.terms.derivatives import continuous, diff, regular
from lemmacheck.kernel.terms.logic import all_of, beyond, conjuncts, ge, gt
from lemmacheck.kernel.terms.normal import factor_list
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods import isolation, taylor
from lemmacheck.prover.methods.boxes import subdivided
from lemmacheck.prover.methods.limits import limit, order_of_zero
from lemmacheck.prover.methods.lines import by_rising
from lemmacheck.prover.methods.smt import is_transcendental
from lemmacheck.prover.plans import by, by_parts, restated
from lemmacheck.prover.proof import Plan, Proof, Use

#: The exponents of 2 at which neighbourhoods are tried, each inside the last.
_LADDER = (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 40, 80, 200)


class Germ(NamedTuple):
    sign: int
    rung: int  # an index into the ladder: the sign holds on that neighbourhood, wherever the term is defined
    proof: Proof
    goal: Term
    near: Context

    def plan(self, *renamed: Term) -> Plan:
        """For the goal on a part of the neighbourhood."""
        return restated(self.goal, self.near, self.proof.plan, renamed)


class Side:
    """The numbers just above (side 1) or below (-1) a constant; those above -oo; or those below oo."""

    def __init__(self, x: Term, point: Term, side: int, ctx: Context) -> None:
        self.x, self.point, self.side, self.ctx = x, point, side, ctx.having(())
        self._done: dict[Term, Germ | None] = {}

    def edge(self, rung: int) -> Term:
        size = 2 ** _LADDER[rung]
        return num(-self.side * size) if is_infinite(self.point) else self.point + Fraction(self.side, size)

    def region(self, rung: int) -> Term:
        within = ge(self.side * (self.edge(rung) - self.x))
        return within if is_infinite(self.point) else all_of(gt(self.side * (self.x - self.point)), within)

    def _near(self, rung: int) -> Context:
        return self.ctx.assuming(self.region(rung))

    def _rungs(self, start: int) -> Iterator[int]:
        return iter(range(start, len(_LADDER)))

    def _germ(
        self, f: Term, sign: int, rung: int, method: str, why: tuple, plan: Plan | None, *parts: Germ
    ) -> Germ:
        words = (gt(sign * f), " for ", self.region(rung), *why)
        proof = Proof(method, words, tuple(part.proof for part in parts)).planned(plan)
        return Germ(sign, rung, proof, gt(sign * f), self._near(rung))

    def _rising(self, anchor: End, side: int, rung: int, slope: Plan) -> Plan:
        """From the point itself, where the term may be 0, or else from the far edge."""
        near, outwards = self._near(rung), side == self.side
        closed = near
        if outwards and anchor[1]:
            closed = self.ctx.assuming(
                beyond(self.x, self.point, side, True), conjuncts(self.region(rung))[-1]
            )
        return by_rising(self.x, self.x, anchor, side, outwards, (closed, near, self.ctx), slope)

    def _by_derivatives(self, order: int, rung: int) -> Plan:
        """The term and its first derivatives rise from 0, and that of the given order has room to spare."""
        if order == 0:
            return subdivided
        return self._rising((self.point, True), self.side, rung, self._by_derivatives(order - 1, rung))

    def _value_sign(self, f: Term, rung: int) -> int:
        done: dict = {}
        span = enclose(f, {self.x: enclose(self.edge(rung), {})}, done)
        self.ctx.budget.spend(len(done))
        return 1 if span.lo > 0 else -1 if span.hi < 0 else 0

    def of(self, f: Term, start: int = 0, depth: int = 0) -> Germ | None:
        if f not in self._done:
            self._done[f] = None
            found = self._plain(f, start) or self._taylor(f, start)
            self._done[f] = found or (self._factored(f, start, depth) if depth < 14 else None)
        return self._done[f]

    def _plain(self, f: Term, start: int) -> Germ | None:
        functions = {node.op for node in subterms(f) if is_transcendental(node) and node.free}
        algebraic = functions <= ({"sin", "cos"} if is_infinite(self.point) else set())
        for rung in self._rungs(start):
            sign, near = self._value_sign(f, rung), self._near(rung)
            if sign and near.plainly(gt(sign * f)):
                return self._germ(f, sign, rung, "signs", (), None)
        for rung in self._rungs(start) if algebraic else ():
            sign = self._value_sign(f, rung)
            if sign and sign == (self._value_sign(f, 9) or sign) and self._near(rung).holds(gt(sign * f)):
                return self._germ(f, sign, rung, "z3", (", by real algebra",), None)
        return None

    def _taylor(self, f: Term, start: int) -> Germ | None:
        budget = self.ctx.budget
        if is_infinite(self.point) or not taylor.coefficients(
            f, self.x, enclose(self.point, {}).ball(), 2, budget
        ):
            return None
        order = order_of_zero(f, self.x, self.point, self.ctx)
        for rung in self._rungs(start) if order is not None else ():
            ball = enclose(self.point, {}).ball().union(enclose(self.edge(rung), {}).ball())
            row = taylor.coefficients(f, self.x, ball, (order or 0) + 2, budget)
            if row and order is not None and row[order] != 0:
                why = (
                    f": it has a zero of order {order} at ",
                    self.point,
                    ", and that derivative keeps its sign",
                )
                sign = (1 if row[order] > 0 else -1) * self.side**order
                return self._germ(f, sign, rung, "Taylor remainder", why, self._by_derivatives(order, rung))
        return None

    def _factored(self, f: Term, start: int, depth: int) -> Germ | None:
        start = next((r for r in self._rungs(start) if self._is_regular(f, r)), len(_LADDER))
        if start == len(_LADDER):
            return None
        sign, parts = 1, []
        factored = factor_list(f, self._near(start))
        for part in factored:
            base, exponent = as_power(part)
            base, odd = (
                (base, exponent.value % 2) if is_whole(exponent) else (base if part.op == "pow" else part, 1)
            )
            germ = self._plain(base, start) or self._taylor(base, start) or self._isolated(base, start, depth)
            if germ is None or (germ.sign < 0 and not is_whole(exponent)):
                return None
            sign *= germ.sign**odd
            parts.append(germ)
        rung = max(start, *[part.rung for part in parts])
        shown = [part for part in parts if part.proof.method != "signs"]
        plan = _by_factors(gt(sign * mul(*factored)), shown)
        return self._germ(f, sign, rung, "factoring", (", by the signs of its factors",), plan, *shown)

    def _is_regular(self, f: Term, rung: int) -> bool:
        return self._near(rung).holds(regular(f, self.x))

    def _isolated(self, f: Term, start: int, depth: int) -> Germ | None:
        divisor = isolation.divisors(f, self.x, self._near(start))[0]
        if divisor == ONE:
            return self._by_slope(f, start, depth)
        below = self.of(divisor, start, depth + 1)
        above = below and self._by_slope(f / divisor, max(start, below.rung), depth)
        if below is None or above is None:
            return None
        quotient = by_parts([(below.sign * divisor, above.goal, above.plan())])
        plan = by(lemmas, [below.goal], first=below.plan(), then=quotient)
        return self._germ(f, above.sign * below.sign, above.rung, "factoring", (), plan, below, above)

    def _by_slope(self, f: Term, start: int, depth: int) -> Germ | None:
        slope = self.of(diff(f, self.x), start, depth + 1)
        if slope is None:
            return None
        start = next((r for r in self._rungs(max(start, slope.rung)) if self._is_regular(f, r)), len(_LADDER))
        outwards = slope.sign * self.side
        for rung in self._rungs(start):
            if self._value_sign(f, rung) == -outwards:
                why: tuple = (": it is monotone there, and has that sign at ", self.edge(rung))
                plan = self._rising((self.edge(rung), True), -self.side, rung, slope.plan())
                return self._germ(f, -outwards, rung, "monotonicity", why, plan, slope)
        value = limit(f, self.x, self.point, self.side, self.ctx) if start < len(_LADDER) else None
        if value is None or is_infinite(value) or not self.ctx.holds(ge(outwards * value)):
            return None
        why = (": it is monotone there, and tends to ", value, " at ", self.point)
        reached = not is_infinite(self.point) and self.ctx.holds(
            subs(continuous(f, self.x), {self.x: self.point})
        )
        plan = self._rising((self.point, reached), self.side, start, slope.plan())
        return self._germ(f, outwards, start, "monotonicity", why, plan, slope)


def _by_factors(product: Term, germs: list[Germ]) -> Plan:
    def plan(goal: Term, ctx: Context) -> Use:
        for germ in germs:
            ctx.expect(germ.goal, germ.plan())
        return by(lemmas, [germ.goal for germ in germs], then=by_parts([(ONE, product, None)]))(goal, ctx)

    return plan
