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
from math import comb, inf, isqrt
from typing import TYPE_CHECKING, Any

from flint import arb, arb_poly, arb_series, ctx, fmpq

from lemmacheck.formula.tree import Big, Derivative, Expr, Node, children, free_variables, walk
from lemmacheck.prover.numeric import scalars, tails
from lemmacheck.prover.numeric.asymptotic import Asymptotic
from lemmacheck.prover.numeric.derivatives import expand
from lemmacheck.prover.numeric.expansion import Expansion
from lemmacheck.prover.numeric.scalars import HALF, ONE, Scalar, ball
from lemmacheck.prover.numeric.series import Series
from lemmacheck.prover.numeric.signals import TooCostly, Unsettled
from lemmacheck.prover.numeric.simplest import guesses

if TYPE_CHECKING:
    from lemmacheck.prover.numeric.evaluate import Env, Evaluator, Value

_MAX_SINGULAR_POINTS = 12
_SLICES = 16
_NODES = 6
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
        return _by_averages(evaluator, node, env, *ends)
    if any(isinstance(end, Asymptotic) for end in ends):
        raise Unsettled("no tail bound is known for an integral")
    integrand = _Integrand(evaluator, node, env)
    total: Any = integrand.between(*(end.head if isinstance(end, Series) else end for end in ends))
    for end, direction in zip(ends, (-1, 1), strict=True):
        if isinstance(end, Series):  # the fundamental theorem of calculus
            slope = integrand.series(end.head, end.poly.prec)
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


def _unscoped(node: Node) -> Iterator[Node]:
    """The subexpressions that lie under no sum, integral or derivative."""
    yield node
    if not isinstance(node, Big | Derivative):
        for child in children(node):
            yield from _unscoped(child)


def _singular_point(piece: _Piece, ends: list[tuple[Scalar, arb]]) -> tuple[Scalar, arb | None]:
    """An exact point beside a tiny piece that has no bound; and its ball, if it is a limit of the integral."""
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
        self.order = 2 * min(max(evaluator.tolerance // 6, 3), 40)
        self.plan = Plan()
        self.nested = any(isinstance(part, Big) and part.op == "integral" for part in walk(node.body))
        # With a wide ball for a parameter, as inside another integral, no amount of splitting would help.
        wide = any(type(value) is arb and value.rel_one_accuracy_bits() < 16 for value in env.values())
        self.most_splits = 12 if wide else inf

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
                return total + self._adaptive(spans, total.rad() / 64)
            except _Singular as trouble:
                value, spans = self._remove(trouble.piece, ends, spans)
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
        try:
            start, value, expansion = tails.best_tail(
                self.evaluator, lambda x: self._at(x * direction), starts, False
            )
        except Unsettled:  # as for sin(x^2), which the substitution x = sqrt(y) turns into a wave

            def squared(y: Asymptotic) -> Value:
                return y.power(-HALF) * HALF * self._at(y.power(HALF) * direction)

            square, value, expansion = tails.best_tail(
                self.evaluator, squared, [n * n for n in starts[:2]], False
            )
            start = isqrt(square)
        cut, far = arb(start * direction), arb(inf * direction)
        self.plan.tails.append(Tail(*(cut, far)[::direction], value, tails.is_tame(expansion)))  # type: ignore[call-arg]
        return cut, value

    def _remove(
        self, piece: _Piece, ends: list[tuple[Scalar, arb]], spans: list[tuple[arb, arb]]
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
            return step * step * self._at(step * direction + point)

        starts = [2**k for k in (8, 12, 20, 32, 64) if room * 2**k > 4 and 2 * k <= ctx.prec]
        start, value, expansion = tails.best_tail(self.evaluator, transformed, starts, False)
        centre, cut = ball(point), ball(point + fmpq(direction, start))
        self.plan.tails.append(Tail(*(centre, cut)[::direction], value, tails.is_tame(expansion)))  # type: ignore[call-arg]
        return cut, value

    def _adaptive(self, spans: list[tuple[arb, arb]], negligible: arb) -> arb:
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
                    wanted = negligible.max(size * arb(2) ** -evaluator.tolerance)
                    evaluator.spend(len(heap) // 2)
                if piece.value.rad() <= wanted or evaluator.work > stop or turn >= self.most_splits:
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
            value = (self._gauss if self.nested else self._taylor)(low, high, span)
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

    def _gauss(self, low: arb, high: arb, span: arb) -> arb:
        """The Gauss-Legendre rule with its error term, for an integrand whose series is only rough."""
        n, length = _NODES, high - low
        top = self.series(span, 2 * n + 1)[2 * n]
        total = arb(0)
        for k in range(n):
            root, weight = arb.legendre_p_root(n, k, weight=True)
            total += weight * ball(self._at(low + length * (root + 1) / 2))
        return total * length / 2 + top * length ** (2 * n + 1) / ((2 * n + 1) * comb(2 * n, n) ** 2)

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
