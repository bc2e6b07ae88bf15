"""Expansions that hold on a whole half-line x >= start: the source of every tail bound.

A function is a finite sum of terms c(x) s(x). The scale s is x^p log(x)^l exp(G(x)) cos(w x), or the same
with a sine, where G is a combination of growing powers of x and log x. The factor c is a constant, or else
a function of which we know only a ball that holds its values; remainders are terms of that second kind.
A function of a small quantity is expanded by Taylor's theorem with Lagrange's remainder, and gamma by
Stirling's series, whose error is less than the first term left out. So each expansion is an identity on the
half-line, and not only in the limit.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from flint import arb, arb_series, fmpq, fmpz

from lemmacheck.evaluate import functions, scalars
from lemmacheck.evaluate.expansion import Expansion
from lemmacheck.evaluate.scalars import HALF, ONE, ZERO, Scalar, ball, up_to
from lemmacheck.evaluate.scales import UNIT, Scale
from lemmacheck.evaluate.series import compose
from lemmacheck.evaluate.signals import Unsettled
from lemmacheck.evaluate.symbolic import PI

if TYPE_CHECKING:
    from lemmacheck.evaluate.evaluate import Evaluator


@dataclass(frozen=True)
class HalfLine:
    """The real numbers, or the integers, from `start` on. `start` is at least 4, so that log x > 1."""

    start: int
    integers: bool
    length: int  # the number of terms kept
    evaluator: Evaluator

    def variable(self) -> Asymptotic:
        return Asymptotic(self, [Term(ONE, Scale(p=ONE))])

    def lift(self, value: Any) -> Asymptotic:
        if isinstance(value, Asymptotic):
            return value
        return Asymptotic(self, [Term(fmpq(value) if isinstance(value, int) else value, UNIT)])

    def within(self, values: arb) -> Asymptotic:
        """Some function with values in a ball."""
        return Asymptotic(self, [Term(values, UNIT, steady=False)])


class Term(NamedTuple):
    factor: Scalar
    scale: Scale
    steady: bool = True  # whether the factor is a constant


def _merged(terms: Iterable[Term]) -> list[Term]:
    """Like terms added, largest first."""
    totals: dict[Any, Term] = {}
    for term in terms:
        key = (term.scale.key, term.steady)
        totals[key] = term._replace(factor=totals[key].factor + term.factor) if key in totals else term
    kept = [term for term in totals.values() if scalars.rational(term.factor) != 0]
    return sorted(kept, key=lambda term: (term.scale.rank, term.steady), reverse=True)


class Asymptotic(Expansion):
    __slots__ = ("line", "terms")

    def __init__(self, line: HalfLine, terms: Iterable[Term]) -> None:
        self.line, self.terms = line, _merged(terms)
        line.evaluator.spend(8 * len(self.terms))
        if len(self.terms) > line.length + 1:
            dropped = self.terms[line.length :]
            scale = dropped[0].scale.calm()
            self.terms = [*self.terms[: line.length], Term(self._range(dropped, scale), scale, False)]

    def _range(self, terms: Iterable[Term], unit: Scale = UNIT) -> arb:
        """A ball that holds the sum of the terms, divided by `unit`, on the half-line."""
        total, inverse = arb(0), unit.to_the(-ONE)
        for term in terms:
            ratio = UNIT if term.scale.calm().key == unit.key else term.scale.calm().times(inverse)
            size = arb(1) if ratio.key == UNIT.key else up_to(ratio.supremum(self.line.start))
            part = ball(term.factor) * size
            total += part if term.scale.wave is None else arb(0, part.abs_upper())
        return total

    def range(self) -> arb:
        return self._range(self.terms)

    def __add__(self, other: Any) -> Asymptotic:
        return Asymptotic(self.line, self.terms + self.line.lift(other).terms)

    def __mul__(self, other: Any) -> Asymptotic:
        others = self.line.lift(other).terms
        self.line.evaluator.spend(12 * len(self.terms) * len(others))
        return Asymptotic(
            self.line,
            (
                Term(a.factor * b.factor * weight, scale, a.steady and b.steady)
                for a in self.terms
                for b in others
                for weight, scale in a.scale.product(b.scale)
            ),
        )

    def _leading(self) -> tuple[Scale, Asymptotic]:
        """The largest scale, and the function divided by it."""
        if not self.terms:
            raise Unsettled("a function vanishes on the whole tail")
        lead = self.terms[0].scale.calm()
        inverse = lead.to_the(-ONE)

        def divided(scale: Scale) -> Scale:
            return Scale(wave=scale.wave) if scale.calm().key == lead.key else scale.times(inverse)

        return lead, Asymptotic(self.line, (t._replace(scale=divided(t.scale)) for t in self.terms))

    def sign(self) -> int:
        side = scalars.sign(self._leading()[1].range())
        if side == 0:
            raise Unsettled("a function vanishes on the whole tail")
        return side

    def absolute(self) -> Asymptotic:
        try:
            return self * self.sign()
        except Unsettled:
            lead, rest = self._leading()
            return Asymptotic(self.line, [Term(up_to(rest.range()), lead, False)])

    def floor(self) -> Asymptotic:
        return self - self.line.within(up_to(arb(1)))

    def _taylor(self, name: str, exponent: Scalar = ONE) -> Asymptotic:
        """f of this bounded function, where f is a built-in or, for the name "^", a power."""

        def value(x: Scalar) -> Scalar:
            return scalars.power(x, exponent, True) if name == "^" else functions.apply(name, x, True)

        def coefficients(at: arb, count: int) -> arb_series:
            inner = arb_series([at, 1], prec=count)
            if name != "^":
                return compose(name, inner)
            return compose("exp", compose("log", inner) * ball(exponent))

        constant = [t for t in self.terms if t.steady and t.scale.key == UNIT.key]
        small = Asymptotic(self.line, (t for t in self.terms if not any(t is c for c in constant)))
        centre = constant[0].factor if constant else ZERO
        if not small.terms:
            return self.line.lift(value(centre))
        if small.terms[0].scale.rank >= UNIT.rank:
            return self.line.within(ball(value(self.range())))
        count = self.line.length
        reach = scalars.hull(centre, self.range())
        value(reach)
        known = coefficients(ball(centre), count)
        total = self.line.within(coefficients(reach, count + 1)[count])
        for k in reversed(range(1, count)):
            total = total * small + _exact_coefficient(name, centre, exponent, k, known[k])
        return total * small + value(centre)

    def power(self, exponent: Scalar) -> Asymptotic:
        known = scalars.rational(exponent)
        if known is not None and known.q == 1 and 0 <= known <= 12:
            result = self.line.lift(ONE)
            for _ in range(int(known.p)):
                result = result * self
            return result
        lead, rest = self._leading()
        if known is not None and known.q == 1 and rest.range() < 0:
            return (-self).power(exponent) * (-1 if known.p % 2 else 1)
        return rest._taylor("^", exponent) * Asymptotic(self.line, [Term(ONE, lead.to_the(exponent))])

    def _split(self) -> tuple[list[Term], Asymptotic]:
        """The terms that are constant multiples of a growing x^p log(x)^l, and the rest."""
        growing = [t for t in self.terms if t.steady and t.scale.is_plain and t.scale.rank > UNIT.rank]
        return growing, Asymptotic(self.line, (t for t in self.terms if not any(t is g for g in growing)))

    def _exp(self) -> Asymptotic:
        growing, rest = self._split()
        scale = UNIT
        for term in growing:
            scale = scale.times(Scale.exponential(term.factor, term.scale))
        if rest.terms and rest.terms[0].scale.rank > UNIT.rank:
            return self._decaying_exp()
        return rest._taylor("exp") * Asymptotic(self.line, [Term(ONE, scale)])

    def _decaying_exp(self) -> Asymptotic:
        """exp(f) lies between 0 and exp(-c m) if f <= -c m, for m the largest scale of f, or for m = x."""
        lead, rest = self._leading()
        top = rest.range().upper()
        if not lead.is_plain:
            top, lead = top / Scale(p=ONE).times(lead.to_the(-ONE)).supremum(self.line.start), Scale(p=ONE)
            if not top < 0:
                raise Unsettled("a function grows too fast")
        return Asymptotic(self.line, [Term(up_to(arb(1)), Scale.exponential(top.upper(), lead), False)])

    def _log(self) -> Asymptotic:
        lead, rest = self._leading()
        return rest._taylor("log") + Asymptotic(self.line, (Term(c, s) for c, s in lead.logarithm()))

    def _wave(self, name: str) -> Asymptotic:
        growing, rest = self._split()
        if (rest.terms and rest.terms[0].scale.rank > UNIT.rank) or any(
            term.scale.key != Scale(p=ONE).key for term in growing
        ):
            return self.line.within(arb(0, 1))
        if not growing:
            return self._taylor(name)
        cos, sin = (Asymptotic(self.line, [Term(ONE, Scale(wave=(growing[0].factor, s)))]) for s in (0, 1))
        if name == "cos":
            return cos * rest._taylor("cos") - sin * rest._taylor("sin")
        return sin * rest._taylor("cos") + cos * rest._taylor("sin")

    def exponent_of(self, negative_base: Scalar) -> Asymptotic:
        for term in self.terms:
            p = scalars.rational(term.scale.p)
            polynomial = term.scale.is_plain and term.scale.l == 0 and p is not None and p.q == 1 and p >= 0
            if (
                not (self.line.integers and term.steady and polynomial)
                or scalars.integer(term.factor) is None
            ):
                raise Unsettled("a negative number has only integer powers")
        return (self * functions.apply("log", -negative_base, True))._exp() * (self * PI)._wave("cos")

    def _log_gamma(self) -> Asymptotic:
        """Stirling's series, for a positive argument."""
        inverse, count = self.power(-ONE), (self.line.length + 1) // 2
        stirling = [fmpq.bernoulli(2 * k) / (2 * k * (2 * k - 1)) for k in range(1, count + 2)]
        total, square = self.line.within(scalars.hull(ZERO, stirling[-1])), inverse * inverse
        for coefficient in reversed(stirling[:-1]):
            total = total * square + coefficient
        return (
            (self - HALF) * self._log() - self + functions.apply("log", 2 * PI, True) * HALF + total * inverse
        )

    def _erfc(self) -> Asymptotic:
        """For u > 0, the asymptotic series of erfc(u) errs by less than the first term left out."""
        step, count = self.power(fmpq(-2)) * -HALF, (self.line.length + 1) // 2
        total = self.line.within(up_to(arb(1)))
        for k in reversed(range(count)):
            total = total * step * (2 * k + 1) + 1
        return total * (-self * self)._exp() * self.power(-ONE) * scalars.power(PI, -HALF, True)

    def apply(self, name: str) -> Asymptotic:
        if name in ("exp", "log"):
            return self._exp() if name == "exp" else self._log()
        if name in ("sin", "cos"):
            return self._wave(name)
        if name in ("asin", "acos") and not abs(self.range()) < 1:
            side = self.sign()  # acos |u| = 2 atan sqrt((1 - |u|)/(1 + |u|)), which holds up to |u| = 1
            size = self * side
            angle = ((1 - size) * (1 + size).power(-ONE)).power(HALF).apply("atan") * 2
            arcsine = (PI * HALF - angle) * side
            return arcsine if name == "asin" else PI * HALF - arcsine
        if name == "tan":
            return self._wave("sin") * self._wave("cos").power(-ONE)
        if not self.terms or self.terms[0].scale.rank <= UNIT.rank:
            if name == "gamma" and self.terms and self.terms[0].scale.rank < UNIT.rank:
                return (self + 1)._taylor("gamma") * self.power(-ONE)
            return self._taylor(name)
        if name in ("sinh", "cosh"):
            return (self._exp() + (-self)._exp() * (1 if name == "cosh" else -1)) * HALF
        if self.sign() < 0:
            if name not in ("tanh", "atan", "erf", "erfc", "asinh"):
                raise Unsettled(f"no tail bound is known for {name}")
            return (2 if name == "erfc" else 0) - (-self).apply(name)
        return self._at_infinity(name)

    def _at_infinity(self, name: str) -> Asymptotic:
        """A built-in function of a large positive argument."""
        if name == "gamma":
            return self._log_gamma()._exp()
        if name in ("erf", "erfc"):
            return self._erfc() if name == "erfc" else 1 - self._erfc()
        if name == "atan":
            return PI * HALF - self.power(-ONE)._taylor("atan")
        if name == "tanh":
            return ((self * -2)._exp() + 1).power(-ONE) * 2 - 1
        if name in ("asinh", "acosh"):
            return (self + (self * self + (1 if name == "asinh" else -1)).power(HALF))._log()
        raise Unsettled(f"no tail bound is known for {name}")


def _exact_coefficient(name: str, centre: Scalar, exponent: Scalar, k: int, enclosure: arb) -> Scalar:
    """The k-th Taylor coefficient, exactly where that is easy: terms can cancel only if they are exact."""
    if name == "^":
        return functions.falling_binomial(exponent, k) * scalars.power(centre, exponent - k, True)
    if name == "log":
        return scalars.power(-centre, fmpq(-k)) * fmpq(-1, k)
    if name in ("exp", "sin", "cos"):
        at = centre if name == "exp" else centre + PI * fmpq(k, 2)
        return functions.apply(name, at, True) * (1 / fmpq(fmpz.fac_ui(k)))
    return enclosure
