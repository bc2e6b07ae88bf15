"""Rigorous integrals, proper or not, in real arithmetic only.

An infinite end is a tail (tails.py), and so is each side of a singular point c, by the substitution
x = c + 1/y; each must converge by itself. What lies between is cut into pieces (pieces.py). A singular
point is only guessed: a wrong guess leaves a piece without a bound, and so gives no value at all.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from math import inf, isqrt
from typing import TYPE_CHECKING, Any

from flint import arb, ctx, fmpq

from lemmacheck.evaluate import scalars, tails
from lemmacheck.evaluate.asymptotic import Asymptotic
from lemmacheck.evaluate.expansion import Expansion
from lemmacheck.evaluate.pieces import Piece, Rule, Singular
from lemmacheck.evaluate.scalars import HALF, ONE, Scalar, ball
from lemmacheck.evaluate.series import TaylorSeries
from lemmacheck.evaluate.signals import TooCostly, Unsettled, perhaps_unreached
from lemmacheck.evaluate.simplest import guesses
from lemmacheck.formula.tree import Big, free_variables

if TYPE_CHECKING:
    from lemmacheck.evaluate.evaluate import Env, Evaluator, Value

_MAX_SINGULAR_POINTS = 12
_SLICES = 16
_FAR = [8, 16, 32, 128, 512, 2048, 2**13, 2**16, 2**20, 2**30]


@dataclass(frozen=True)
class Tail:
    low: arb
    high: arb
    value: arb
    tame: bool  # whether an ordinary quadrature rule can be trusted with it


@dataclass
class Plan:
    """How an integral was cut up: enough for an ordinary quadrature rule to repeat it."""

    cuts: list[arb] = field(default_factory=list)
    kinks: list[arb] = field(default_factory=list)  # and jumps, and singular points
    tails: list[Tail] = field(default_factory=list)
    reversed: bool = False


def integral(evaluator: Evaluator, node: Big, env: Env) -> Value:
    saved, evaluator.exact = evaluator.exact, True
    try:
        ends = [evaluator.limit(end, env) for end in (node.lower, node.upper)]
    finally:
        evaluator.exact = saved
    if any(isinstance(env[name], Expansion) for name in free_variables(node.body) if name != node.var):
        with perhaps_unreached():  # the range may be empty
            return _by_averages(evaluator, node, env, *ends)
    if any(isinstance(end, Asymptotic) for end in ends):
        raise Unsettled("no tail bound is known for an integral")
    integrand = _Integrand(evaluator, node, env)
    total: Any = integrand.between(*(end.head if isinstance(end, TaylorSeries) else end for end in ends))
    for end, direction in zip(ends, (-1, 1), strict=True):
        if isinstance(end, TaylorSeries):  # the fundamental theorem of calculus
            with perhaps_unreached():  # an integrand may be undefined at one point
                slope = integrand.rule.series(end.head, end.poly.prec)
            total = total + end.then(slope.integral()) * direction
    return total


def _by_averages(evaluator: Evaluator, node: Big, env: Env, low: Value, high: Value) -> Value:
    """A rough series of an integral in a parameter: each coefficient is an average over the integrand's.

    It is found only if the integrand is analytic in the parameter, uniformly over a finite range.
    """
    if any(isinstance(value, float | Asymptotic) for value in (low, high, *env.values())):
        raise Unsettled("an improper integral depends on a variable of integration or differentiation")
    total: Value = scalars.ZERO
    for k in range(_SLICES):
        place = arb(fmpq(k, _SLICES)).union(arb(fmpq(k + 1, _SLICES)))
        total = total + evaluator.value(node.body, {**env, node.var: low + (high - low) * place})
    return total * (high - low) * fmpq(1, _SLICES)


def _singular_point(piece: Piece, ends: list[tuple[Scalar, arb]]) -> tuple[Scalar, arb | None]:
    """An exact point beside a tiny piece with no bound; and its ball, if it is a limit of the integral."""
    width = piece.high - piece.low
    for reach in (4 * width, 300 * width, width.sqrt()):
        near = (piece.low - reach).union(piece.high + reach)
        for end, position in ends:
            if near.overlaps(position):
                return end, position
        if found := guesses(near):
            return found[0], None
    raise Unsettled("the integrand may be unbounded or undefined")


def _position(end: Scalar | float) -> arb:
    return arb(end) if isinstance(end, float) else ball(end)


class _Integrand:
    def __init__(self, evaluator: Evaluator, node: Big, env: Env) -> None:
        self.evaluator, self.node, self.env = evaluator, node, env
        self.rule, self.plan = Rule(evaluator, node, env), Plan()

    def between(self, low: Scalar | float, high: Scalar | float) -> Scalar:
        if isinstance(low, float) or isinstance(high, float):
            if _position(low) == _position(high):
                raise Unsettled("both limits of an integral are the same infinity")
        elif scalars.rational(high - low) == 0:
            return scalars.ZERO
        a, b = _position(low), _position(high)
        if not (a < b or b < a):
            with perhaps_unreached():  # the limits may be equal
                return (b - a) * self.rule.range(a.union(b))
        if b < a:
            self.plan.reversed = True
            return -self.between(high, low)
        evaluator = self.evaluator
        saved = evaluator.exact, evaluator.unbounded_quotient, evaluator.tolerance
        if self.rule.nested:  # each digit of a double integral is dear
            evaluator.tolerance = min(evaluator.tolerance, ctx.prec // 4)
        evaluator.exact, evaluator.unbounded_quotient = False, None
        try:
            value = self._improper(low, high)
        finally:
            evaluator.exact, evaluator.unbounded_quotient, evaluator.tolerance = saved
        if evaluator.notes is not None:
            evaluator.notes.setdefault(self.node, []).append(self.plan)
        return value

    def _improper(self, low: Scalar | float, high: Scalar | float) -> arb:
        """Cut the tails off, integrate the rest, and start again whenever a singular point shows itself."""
        spans = [(_position(low), _position(high))]
        total, limits = arb(0), list(zip((low, high), spans[0], strict=True))
        for end, direction in ((low, -1), (high, 1)):
            if isinstance(end, float):
                a, b = spans[0]
                cut, value = self._far_tail(direction, a if direction > 0 else b)
                total, spans = total + value, [(a, cut) if direction > 0 else (cut, b)]
        ends = [(end, position) for end, position in limits if not isinstance(end, float)]
        for _ in range(_MAX_SINGULAR_POINTS):
            try:
                pieces = self.rule.subdivide(spans, total.rad() / 64)
                if self.evaluator.notes is not None:
                    _note_cuts(self.plan, pieces)
                return sum((piece.value for piece in pieces), total)
            except Singular as trouble:
                value, spans = self._remove(trouble.piece, ends, spans)
                total += value
        raise Unsettled("the integrand has too many singular points")

    def _far_tail(self, direction: int, other_end: arb) -> tuple[arb, arb]:
        near = other_end * direction
        if near > 2**200:
            raise TooCostly("the limit of an integral is too large")
        base = int(near.upper().ceil().unique_fmpz()) if near.upper() > 0 else 0
        starts = [base + n for n in _FAR]
        try:
            start, value, expansion = tails.best_tail(
                self.evaluator, lambda x: self.rule.at(x * direction), starts, False
            )
        except Unsettled:  # as for sin(x^2), which the substitution x = sqrt(y) turns into a wave

            def squared(y: Asymptotic) -> Value:
                return y.power(-HALF) * HALF * self.rule.at(y.power(HALF) * direction)

            square, value, expansion = tails.best_tail(
                self.evaluator, squared, [n * n for n in starts[:2]], False
            )
            start = isqrt(square)
        cut, far = arb(start * direction), arb(inf * direction)
        self.plan.tails.append(Tail(*(cut, far)[::direction], value, tails.is_tame(expansion)))  # type: ignore[call-arg]
        return cut, value

    def _remove(
        self, piece: Piece, ends: list[tuple[Scalar, arb]], spans: list[tuple[arb, arb]]
    ) -> tuple[arb, list[tuple[arb, arb]]]:
        """Guess the singular point in a tiny piece; return the integral beside it, and the spans left."""
        a, b = next(span for span in spans if not (piece.high.mid() > span[1] or piece.low.mid() < span[0]))
        point, at_end = _singular_point(piece, ends)
        self.plan.kinks += [ball(point)] * (at_end is None)
        centre, total, left = ball(point), arb(0), [span for span in spans if span[0] is not a]
        for direction, end in ((-1, a), (1, b)):
            room = (end - centre) * direction
            if end is at_end:
                continue
            if not room > 0:
                raise Unsettled("the singular points of the integrand are too close together")
            cut, value = self._near_tail(point, direction, room)
            total += value
            left.append((cut, end) if direction > 0 else (end, cut))
        return total, left

    def _near_tail(self, point: Scalar, direction: int, room: arb) -> tuple[arb, arb]:
        def transformed(y: Asymptotic) -> Value:
            step = y.power(-ONE)
            return step * step * self.rule.at(step * direction + point)

        starts = [2**k for k in (8, 12, 20, 32, 64) if room * 2**k > 4 and 2 * k <= ctx.prec]
        start, value, expansion = tails.best_tail(self.evaluator, transformed, starts, False)
        centre, cut = ball(point), ball(point + fmpq(direction, start))
        self.plan.tails.append(Tail(*(centre, cut)[::direction], value, tails.is_tame(expansion)))  # type: ignore[call-arg]
        return cut, value


def _note_cuts(plan: Plan, pieces: list[Piece]) -> None:
    """The ends of the pieces, without the crowd of short pieces that closes in on each kink."""
    pieces = sorted(pieces, key=lambda piece: piece.low.mid())
    length = pieces[-1].high - pieces[0].low
    rough = [piece for piece in pieces if not piece.smooth and (piece.high - piece.low) * 1000 < length]
    plan.kinks += [(piece.low + piece.high) * HALF for piece in rough]
    special = plan.kinks[:100] + [
        tail.low for tail in plan.tails if tail.low.is_finite() and tail.high.is_finite()
    ]
    for before, after in pairwise(pieces):
        width = (after.high - after.low).max(before.high - before.low)
        if width * 20 > length or not any(abs(kink - after.low) < 4 * width for kink in special):
            plan.cuts.append(after.low)
