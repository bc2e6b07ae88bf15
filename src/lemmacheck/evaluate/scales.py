"""Rates of growth: the functions x^p log(x)^l exp(G(x)), perhaps times cos(w x) or sin(w x), for x >= 4.

G is a combination of growing monomials x^a log(x)^b. Bounds on a half-line come from the elasticity
x s'(x)/s(x): if it is at most -m from X on, then s(x) <= s(X) (x/X)^-m there.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flint import arb, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.scalars import HALF, ONE, ZERO, Scalar, ball
from lemmacheck.evaluate.signals import Unsettled


def _key(value: Scalar) -> Any:
    """Equal only for equal numbers: two balls that look alike may hold different ones."""
    known = scalars.rational(value)
    if known is not None:
        return known.p, known.q
    return id(value) if type(value) is arb else value


def _middle(value: Scalar) -> fmpq:
    known = scalars.rational(value)
    if known is None:
        known = scalars.rational(ball(value).mid())
    if known is None:
        raise Unsettled("a rate of growth is not known")
    return known


def _times(a: Scalar, b: Scalar) -> Scalar:
    return ZERO if type(a) is fmpq and a == 0 else a * b


def _plus(a: Scalar, b: Scalar) -> Scalar:
    return b if type(a) is fmpq and a == 0 else a if type(b) is fmpq and b == 0 else a + b


def _power_supremum(p: arb, l: arb, start: int) -> arb:
    """An upper bound of x^p log(x)^l from `start` on. If p < 0 < l, the peak is at log x = -l/p."""
    x = arb(start)
    if p <= 0 and p + l.max(0) / x.log() <= 0:
        return (x**p * x.log() ** l).upper()
    if p < 0:
        top = l.upper()
        return ((top / (-p * arb.const_e())) ** top).upper()
    raise Unsettled("a term is not bounded on the tail")


@dataclass(frozen=True, eq=False)
class Scale:
    p: Scalar = ZERO
    l: fmpq = ZERO
    growth: tuple[tuple[fmpq, fmpq, Scalar], ...] = ()  # (a, b, c) for c x^a log(x)^b in G, largest first
    wave: tuple[Scalar, int] | None = None  # the frequency, and 0 for a cosine or 1 for a sine

    @staticmethod
    def exponential(factor: Scalar, monomial: Scale) -> Scale:
        """exp(factor * monomial)."""
        a = scalars.rational(monomial.p)
        if a is None or (a == 0 and monomial.l < 1):
            raise Unsettled("an exponent grows at an unusual rate")
        return Scale(p=factor) if a == 0 and monomial.l == 1 else Scale(growth=((a, monomial.l, factor),))

    @cached_property
    def key(self) -> Any:
        growth = tuple((_key(a), _key(b), _key(c)) for a, b, c in self.growth)
        return _key(self.p), _key(self.l), growth, self.wave and (_key(self.wave[0]), self.wave[1])

    @cached_property
    def rank(self) -> tuple[Any, ...]:
        """Orders scales by size at infinity. It only guides: every bound is proved by `supremum`."""
        levels: list[tuple[int | fmpq, ...]] = []
        for a, b, c in self.growth:
            size = _middle(c)
            side = 1 if size > 0 else -1
            levels.append((side, side * a, side * b, size))
        return (*levels, (0, _middle(self.p), self.l))

    @property
    def is_plain(self) -> bool:
        return not self.growth and self.wave is None

    @property
    def vanishes(self) -> bool:
        """Whether it certainly tends to 0, given that it decreases."""
        return bool(self.growth) or ball(self.p) < 0 or (ball(self.p) == 0 and self.l < 0)

    def calm(self) -> Scale:
        """The scale without its wave."""
        return self if self.wave is None else Scale(self.p, self.l, self.growth)

    def times(self, other: Scale) -> Scale:
        """The product with a scale that has no wave."""
        growth = self.growth or other.growth
        if self.growth and other.growth:
            totals = {(a, b): c for a, b, c in self.growth}
            for a, b, c in other.growth:
                totals[a, b] = _plus(totals.get((a, b), ZERO), c)
            kept = sorted((key for key in totals if scalars.rational(totals[key]) != 0), reverse=True)
            growth = tuple((a, b, totals[a, b]) for a, b in kept)
        return Scale(_plus(self.p, other.p), self.l + other.l, growth, self.wave)

    def product(self, other: Scale) -> list[tuple[fmpq, Scale]]:
        """The product as a combination of scales, by the product-to-sum formulas."""
        if self.wave is None or other.wave is None:
            return [(ONE, other.times(self) if self.wave is None else self.times(other))]
        calm = self.calm().times(other.calm())
        (u, first), (v, second) = self.wave, other.wave
        kind, parts = first ^ second, []
        difference = ZERO if u is v else u - v
        for frequency, negative in ((u + v, first and second), (difference, second and not first)):
            weight = -HALF if negative else HALF
            if scalars.rational(frequency) == 0:
                parts += [] if kind else [(weight, calm)]
                continue
            if ball(frequency) < 0:
                frequency, weight = -frequency, -weight if kind else weight
            parts.append((weight, Scale(calm.p, calm.l, calm.growth, (frequency, kind))))
        return parts

    def to_the(self, exponent: Scalar) -> Scale:
        l = scalars.rational(_times(self.l, exponent))
        if l is None:
            raise Unsettled("a logarithm has an irrational power")
        return Scale(_times(self.p, exponent), l, tuple((a, b, c * exponent) for a, b, c in self.growth))

    def logarithm(self) -> list[tuple[Scalar, Scale]]:
        if self.l != 0:
            raise Unsettled("no tail bound is known for an iterated logarithm")
        return [(self.p, Scale(l=ONE)), *((c, Scale(a, b)) for a, b, c in self.growth)]

    def at(self, point: int) -> arb:
        """The value at a point, without the wave."""
        x = arb(point)
        exponent = sum((ball(c) * x**a * x.log() ** b for a, b, c in self.growth), arb(0))
        return x ** ball(self.p) * x.log() ** self.l * exponent.exp()

    def elasticity(self, start: int) -> arb:
        """An upper bound of x s'(x)/s(x) from `start` on, the wave aside."""
        x = arb(start)
        bound = ball(self.p) + arb(max(self.l, ZERO)) / x.log()
        if not self.growth:
            return bound.upper()
        parts = [
            (a, b - drop, ball(c) * k) for a, b, c in self.growth for drop, k in ((0, a), (1, b)) if k != 0
        ]
        (a, b, lead), *others = parts
        for p, l, c in others:
            if not c <= 0:
                lead += c.upper() * _power_supremum(arb(p - a), arb(l - b), start)
        if not lead < 0:
            raise Unsettled("a term does not yet decay")
        return (bound + lead.upper() / _power_supremum(arb(-a), arb(-b), start)).upper()

    def supremum(self, start: int) -> arb:
        if not self.growth:
            return _power_supremum(ball(self.p), arb(self.l), start)
        if not self.elasticity(start) <= 0:
            raise Unsettled("a term does not yet decay")
        return self.at(start).upper()


UNIT = Scale()
