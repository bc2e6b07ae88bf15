"""An integral over a finite range, enclosed piece by piece.

On a piece where the integrand is analytic, its Taylor polynomial at the middle is integrated exactly, and
the next coefficient, enclosed over the whole piece, bounds the error. On a piece that holds a kink or a
jump, the integral lies in the length times the range. The worst piece is split until the total is tight.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from math import comb
from typing import TYPE_CHECKING, Any

from flint import arb, arb_poly, arb_series, ctx

from lemmacheck.evaluate.derivatives import expand
from lemmacheck.evaluate.scalars import ANYTHING, Scalar, ball
from lemmacheck.evaluate.series import Kink, TaylorSeries
from lemmacheck.evaluate.signals import TooCostly, Unsettled
from lemmacheck.formula.tree import Big, Derivative, Expr, Node, children, walk

if TYPE_CHECKING:
    from lemmacheck.evaluate.evaluate import Env, Evaluator, Value

_NODES = 6
_MAX_SPLITS = 4000


@dataclass(frozen=True)
class Piece:
    low: arb
    high: arb
    value: arb  # not finite if no bound is known
    smooth: bool
    kink: arb | None = None  # where a kink seems to be


class Singular(Unsettled):
    """A tiny piece still has no bound."""

    def __init__(self, piece: Piece) -> None:
        super().__init__("the integrand may be unbounded or undefined")
        self.piece = piece


def _unscoped(node: Node) -> Iterator[Node]:
    """The subexpressions that lie under no sum, integral or derivative."""
    yield node
    if not isinstance(node, Big | Derivative):
        for child in children(node):
            yield from _unscoped(child)


class Rule:
    def __init__(self, evaluator: Evaluator, node: Big, env: Env) -> None:
        self.evaluator, self.node, self.env = evaluator, node, env
        self.order = 2 * min(max(evaluator.tolerance // 6, 5), 40)
        self.nested = any(isinstance(part, Big) and part.op == "integral" for part in walk(node.body))
        # With a wide ball for a parameter, as inside another integral, no amount of splitting would help.
        wide = any(type(value) is arb and value.rel_one_accuracy_bits() < 16 for value in env.values())
        self.most_splits = 12 if wide else _MAX_SPLITS

    def at(self, x: Any) -> Value:
        return self.evaluator.value(self.node.body, {**self.env, self.node.var: x})

    def series(self, at: Scalar, length: int, body: Expr | None = None) -> arb_series:
        variable = TaylorSeries.variable(at, length)
        return expand(self.evaluator, body or self.node.body, self.node.var, variable, self.env).poly

    def subdivide(self, spans: list[tuple[arb, arb]], negligible: arb) -> list[Piece]:
        """Pieces that cover the spans, each with a finite enclosure."""
        evaluator, serial, tolerance = self.evaluator, count(), arb(2) ** -self.evaluator.tolerance
        stop = evaluator.work + (evaluator.allowance - evaluator.work) * 3 // 5
        heap: list[tuple[bool, arb, int, Piece]] = []
        done: list[Piece] = []
        size = arb(0)  # about the integral of the absolute value

        for turn in count():
            for low, high in spans:
                piece = self._piece(low, high)
                bounded = piece.value.is_finite()
                size += piece.value.abs_lower() if bounded else 0
                # Of the pieces with no bound the shortest goes first, which finds a singular point quickly.
                priority = -piece.value.rad() if bounded else (high - low).mid()
                heapq.heappush(heap, (bounded, priority, next(serial), piece))
            if not heap:
                break
            bounded, _, _, piece = heap[0]
            wanted = negligible.max(tolerance * (size if size > 0 or turn < 8 else arb(1) / 1000))
            if bounded and (
                piece.value.rad() <= wanted.mid() or evaluator.work > stop or turn > self.most_splits
            ):
                break
            heapq.heappop(heap)
            spans = self._split(piece, ctx.prec - 8 if bounded else min(30, ctx.prec // 3))
            if not bounded and not spans:
                raise Singular(piece)
            size -= piece.value.abs_lower() if bounded and spans else 0
            done += [] if spans else [piece]
        return done + [entry[3] for entry in heap]

    @staticmethod
    def _split(piece: Piece, depth: int) -> list[tuple[arb, arb]]:
        """Two halves, or a sliver around the kink and what lies beside it; nothing if the piece is tiny."""
        low, high = piece.low, piece.high
        if (
            not high - low
            > max(low.abs_upper(), high.abs_upper(), arb(2) ** -8).min(2**20) * arb(2) ** -depth
        ):
            return []
        margin = (high - low) / 2**22
        cuts = [] if piece.kink is None else [(piece.kink + side * margin).mid() for side in (-1, 1)]
        cuts = [cut for cut in cuts if low < cut < high] or [((low + high) / 2).mid()]
        spans = list(pairwise([low, *cuts, high]))
        return spans if all(a < b for a, b in spans) else []

    def _piece(self, low: arb, high: arb) -> Piece:
        self.evaluator.spend(40)
        span, value, rough, kink = low.union(high), ANYTHING, ANYTHING, None
        try:
            value = (self._gauss if self.nested else self._taylor)(low, high, span)
            if value.is_finite() and value.rad() <= value.abs_lower():
                return Piece(low, high, value, True)
        except TooCostly:
            raise
        except Unsettled as error:
            kink = span.mid() + error.offset if isinstance(error, Kink) else None
        try:
            rough = self.range(span) * (high - low)
        except TooCostly:
            raise
        except Unsettled:
            pass
        better = (
            value if value.is_finite() and not (rough.is_finite() and rough.rad() < value.rad()) else rough
        )
        return Piece(low, high, better, value.is_finite(), kink)

    def _taylor(self, low: arb, high: arb, span: arb) -> arb:
        """The order is even, so the remainder is the enclosed coefficient times a non-negative weight."""
        top = self.series(span, self.order + 1)[self.order]
        middle = span.mid()
        after, before = high - middle, middle - low
        primitive = arb_poly(self.series(middle, self.order).coeffs()).integral()
        weight = (after ** (self.order + 1) + before ** (self.order + 1)) / (self.order + 1)
        return primitive(after) - primitive(-before) + top * weight

    def _gauss(self, low: arb, high: arb, span: arb) -> arb:
        """The Gauss-Legendre rule with its error term, for an integrand whose series is only rough."""
        n, length = _NODES, high - low
        error = (
            self.series(span, 2 * n + 1)[2 * n] * length ** (2 * n + 1) / ((2 * n + 1) * comb(2 * n, n) ** 2)
        )
        if not 1000 * abs(error) < length:
            return ANYTHING  # not yet worth the inner integrals
        total = arb(0)
        for k in range(n):
            root, weight = arb.legendre_p_root(n, k, weight=True)
            total += weight * ball(self.at(low + length * (root + 1) / 2))
        return total * length / 2 + error

    def range(self, span: arb) -> arb:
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
            return ball(self.at(span))
        finally:
            evaluator.unbounded_quotient = saved
