"""Rigorous integrals, in real arithmetic only.

On a piece where the integrand is analytic, its Taylor polynomial at the middle is integrated exactly, and
the next coefficient, enclosed over the whole piece, bounds the error. On a piece that holds a kink or a
jump, the integral lies in the length times the range. The worst piece is halved until the total is tight.
An infinite end is a tail (tails.py), and so is a singular point c, by the substitution x = c + 1/y.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from flint import arb, arb_poly, arb_series, ctx, fmpq

from lemmacheck.formula.tree import Big, Derivative, Expr, Node, children, free_variables
from lemmacheck.prover.numeric import scalars, tails
from lemmacheck.prover.numeric.asymptotic import Asymptotic
from lemmacheck.prover.numeric.derivatives import expand
from lemmacheck.prover.numeric.expansion import Expansion
from lemmacheck.prover.numeric.scalars import HALF, ONE, Scalar, ball
from lemmacheck.prover.numeric.series import Series
from lemmacheck.prover.numeric.signals import TooCostly, Unsettled
from lemmacheck.prover.numeric.simplest import simplest_between
from lemmacheck.prover.numeric.symbolic import PI

if TYPE_CHECKING:
    from lemmacheck.prover.numeric.evaluate import Env, Evaluator, Value

_MAX_SINGULAR_POINTS = 12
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


@dataclass(frozen=True)
class _Piece:
    low: arb
    high: arb
    value: arb | None  # None if no bound is known
    smooth: bool = False


class _Singular(Unsettled):
    def __init__(self, piece: _Piece) -> None:
        super().__init__("the integrand may be unbounded or undefined")
        self.piece = piece


def integral(evaluator: Evaluator, node: Big, env: Env) -> Value:
    saved, evaluator.exact = evaluator.exact, True
    try:
        ends = [evaluator.limit(end, env) for end in (node.lower, node.upper)]
    finally:
        evaluator.exact = saved
    if any(isinstance(env[name], Expansion) for name in free_variables(node.body) if name != node.var):
        raise Unsettled("an integrand depends on another variable of integration or differentiation")
    if any(isinstance(end, Asymptotic) for end in ends):
        raise Unsettled("no tail bound is known for an integral")
    integrand = _Integrand(evaluator, node, env)
    total: Any = integrand.between(*(end.head if isinstance(end, Series) else end for end in ends))
    for end, direction in zip(ends, (-1, 1), strict=True):
        if isinstance(end, Series):  # the fundamental theorem of calculus
            slope = integrand.series(end.head, end.poly.prec)
            total = total + end.then(slope.integral()) * direction
    return total


def _unscoped(node: Node) -> Iterator[Node]:
    """The subexpressions that lie under no sum, integral or derivative."""
    yield node
    if not isinstance(node, Big | Derivative):
        for child in children(node):
            yield from _unscoped(child)


def _position(end: Scalar | float) -> arb:
    return arb(end) if isinstance(end, float) else ball(end)


class _Integrand:
    def __init__(self, evaluator: Evaluator, node: Big, env: Env) -> None:
        self.evaluator, self.node, self.env = evaluator, node, env
        self.order = 2 * min(max(evaluator.tolerance // 6, 3), 40)
        self.plan = Plan()

    def series(self, at: Scalar, length: int, body: Expr | None = None) -> arb_series:
        variable = Series.variable(at, length)
        return expand(self.evaluator, body or self.node.body, self.node.var, variable, self.env).poly

    def between(self, low: Scalar | float, high: Scalar | float) -> Scalar:
        if isinstance(low, float) or isinstance(high, float):
            if _position(low) == _position(high):
                raise Unsettled("both limits of an integral are the same infinity")
        elif scalars.rational(high - low) == 0:
            return scalars.ZERO
        a, b = _position(low), _position(high)
        if not (a < b or b < a):
            span = a.union(b)
            return (b - a) * self._range(span)
        if b < a:
            self.plan.reversed = True
            return -self.between(high, low)
        evaluator = self.evaluator
        saved = evaluator.exact, evaluator.unbounded_quotient
        evaluator.exact, evaluator.unbounded_quotient = False, None
        try:
            value = self._improper(low, high)
        finally:
            evaluator.exact, evaluator.unbounded_quotient = saved
        if evaluator.notes is not None:
            evaluator.notes.setdefault(self.node, []).append(self.plan)
        return value

    def _improper(self, low: Scalar | float, high: Scalar | float) -> arb:
        """Cut the tails off, integrate the rest, and start again whenever a singular point shows itself."""
        total, spans = arb(0), [(_position(low), _position(high))]
        for end, direction in ((low, -1), (high, 1)):
            if isinstance(end, float):
                a, b = spans[0]
                cut, value = self._far_tail(direction, a if direction > 0 else b)
                total, spans = total + value, [(a, cut) if direction > 0 else (cut, b)]
        suspects = [end for end in (low, high) if not isinstance(end, float)]
        for _ in range(_MAX_SINGULAR_POINTS):
            try:
                return total + self._adaptive(spans)
            except _Singular as trouble:
                value, spans = self._remove(trouble.piece, suspects, spans)
                total += value
        raise Unsettled("the integrand has too many singular points")

    def _at(self, x: Any) -> Value:
        return self.evaluator.value(self.node.body, {**self.env, self.node.var: x})

    def _far_tail(self, direction: int, other_end: arb) -> tuple[arb, arb]:
        near = other_end * direction
        if near > 2**200:
            raise TooCostly("the limit of an integral is too large")
        base = int(near.upper().ceil().unique_fmpz()) if near.upper() > 0 else 0
        starts = [base + n for n in _FAR]
        start, value, expansion = tails.best_tail(
            self.evaluator, lambda x: self._at(x * direction), starts, False
        )
        cut, far = arb(start * direction), arb(inf * direction)
        self.plan.tails.append(Tail(*(cut, far)[::direction], value, tails.is_tame(expansion)))  # type: ignore[call-arg]
        return cut, value

    def _remove(
        self, piece: _Piece, ends: list[Scalar], spans: list[tuple[arb, arb]]
    ) -> tuple[arb, list[tuple[arb, arb]]]:
        """Guess the singular point in a tiny piece; return the integral beside it, and the spans left."""
        a, b = next(span for span in spans if not (piece.high.mid() > span[1] or piece.low.mid() < span[0]))
        width = piece.high - piece.low
        near = (piece.low - 4 * width).union(piece.high + 4 * width)
        guesses = [end for end in ends if near.overlaps(ball(end))]
        at_end = bool(guesses)
        if not at_end:
            plain, turns = (simplest_between(x.lower(), x.upper()) for x in (near, near / arb.pi()))
            guesses = [plain if plain.q <= turns.q else PI * turns]
        point = guesses[0]
        self.plan.kinks += [ball(point)] * (not at_end)
        centre, total, left = ball(point), arb(0), [span for span in spans if span[0] is not a]
        for direction, end in ((-1, a), (1, b)):
            room = (end - centre) * direction
            if at_end and not room > 4 * width:
                if not any(end.mid() == ball(e).mid() for e in guesses[:1]):
                    raise Unsettled("the singular points of the integrand are too close together")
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
            return step * step * self._at(step * direction + point)

        starts = [2**k for k in (8, 12, 20, 32, 64) if room * 2**k > 4 and 2 * k <= ctx.prec]
        start, value, expansion = tails.best_tail(self.evaluator, transformed, starts, False)
        centre, cut = ball(point), ball(point + fmpq(direction, start))
        self.plan.tails.append(Tail(*(centre, cut)[::direction], value, tails.is_tame(expansion)))  # type: ignore[call-arg]
        return cut, value

    def _adaptive(self, spans: list[tuple[arb, arb]]) -> arb:
        evaluator, serial = self.evaluator, count()
        heap: list[tuple[int, arb, int, _Piece]] = []
        stop = evaluator.work + (evaluator.allowance - evaluator.work) * 0.6
        done: list[_Piece] = []

        def push(piece: _Piece) -> None:
            if piece.value is None:  # the shortest first, to find a singular point quickly
                heapq.heappush(heap, (0, (piece.high - piece.low).mid(), next(serial), piece))
            else:
                heapq.heappush(heap, (1, -piece.value.rad(), next(serial), piece))

        for low, high in spans:
            push(self._piece(low, high))
        wanted = arb(0)
        for turn in count():
            if not heap:
                break
            piece = heap[0][3]
            if piece.value is not None:
                if turn % 4 == 0 or turn < 8:
                    size = sum(p.value.abs_lower() for p in self._all(heap, done) if p.value is not None)
                    wanted = size * arb(2) ** -evaluator.tolerance
                    evaluator.spend(len(heap) // 2)
                if piece.value.rad() <= wanted or evaluator.work > stop:
                    break
            heapq.heappop(heap)
            middle = ((piece.low + piece.high) * HALF).mid()
            reach = max(piece.low.abs_upper(), piece.high.abs_upper(), arb(2) ** -8)
            depth = min(36, ctx.prec // 2) if piece.value is None else ctx.prec - 8
            if piece.low < middle < piece.high and piece.high - piece.low > reach * arb(2) ** -depth:
                push(self._piece(piece.low, middle))
                push(self._piece(middle, piece.high))
            elif piece.value is None:
                raise _Singular(piece)
            else:
                done.append(piece)
        pieces = list(self._all(heap, done))
        if evaluator.notes is not None:
            _note_cuts(self.plan, pieces)
        return sum((piece.value for piece in pieces), arb(0))

    @staticmethod
    def _all(heap: list[tuple[int, arb, int, _Piece]], done: list[_Piece]) -> Iterator[_Piece]:
        yield from done
        yield from (entry[3] for entry in heap)

    def _piece(self, low: arb, high: arb) -> _Piece:
        self.evaluator.spend(40)
        span = low.union(high)
        try:
            value = self._taylor(low, high, span)
            if value.is_finite() and value.rad() < value.abs_lower():
                return _Piece(low, high, value, True)
        except TooCostly:
            raise
        except Unsettled:
            value = scalars.ANYTHING
        try:
            rough = self._range(span) * (high - low)
        except TooCostly:
            raise
        except Unsettled:
            rough = scalars.ANYTHING
        if value.is_finite() and not rough.rad() < value.rad():
            return _Piece(low, high, value, True)
        return _Piece(low, high, rough if rough.is_finite() else None, value.is_finite())

    def _taylor(self, low: arb, high: arb, span: arb) -> arb:
        """The order is even, so the remainder is the enclosed coefficient times a non-negative weight."""
        top = self.series(span, self.order + 1)[self.order]
        middle = span.mid()
        after, before = high - middle, middle - low
        coefficients = self.series(middle, self.order).coeffs()
        primitive = arb_poly(coefficients).integral()
        weight = (after ** (self.order + 1) + before ** (self.order + 1)) / (self.order + 1)
        return primitive(after) - primitive(-before) + top * weight

    def _range(self, span: arb) -> arb:
        """The integrand's values on a ball, but for finitely many points at which a denominator vanishes.

        A denominator with some derivative that is nowhere 0 on the ball has finitely many zeros, by Rolle's
        theorem. The quotient is then any real number, which a bounded function such as atan can still take.
        """
        evaluator = self.evaluator

        def few_zeros(denominator: Expr) -> bool:
            if not any(denominator is part for part in _unscoped(self.node.body)):
                return False
            evaluator.unbounded_quotient = None
            try:
                return any(c > 0 or c < 0 for c in self.series(span, 5, denominator).coeffs())
            finally:
                evaluator.unbounded_quotient = few_zeros

        saved, evaluator.unbounded_quotient = evaluator.unbounded_quotient, few_zeros
        try:
            return ball(self._at(span))
        finally:
            evaluator.unbounded_quotient = saved


def _note_cuts(plan: Plan, pieces: list[_Piece]) -> None:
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
