"""Recognising the shape of a product. Each shape equals the term wherever the term is defined."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import (
    ONE,
    PI,
    ZERO,
    Term,
    add,
    as_power,
    coefficient,
    factors,
    fn,
    is_whole,
    log,
    mul,
    summands,
)
from lemmacheck.kernel.terms.logic import gt, integer, lt
from lemmacheck.prover.calculus.algebra import coefficients, degree_of, linear, monomials, nodes
from lemmacheck.prover.calculus.obligations import check, given
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor, linearize
from lemmacheck.prover.samples import approximate


def has_no_denominator(monomial: Term) -> bool:
    """Whether each factor has a positive integer as its exponent."""
    return all(is_whole(power) and power.value > 0 for _, power in map(as_power, factors(monomial)))


def linearized(f: Term, x: Term, ctx: Context) -> Term:
    """f multiplied out, with products of sinusoids in x turned into sums."""
    parts = []
    for monomial, scale in monomials(f, x).items():
        waves = mul(*[part for part in factors(monomial) if as_power(part)[0].op in ("sin", "cos")])
        rest = mul(*[part for part in factors(monomial) if part not in factors(waves)])
        flat = waves.op in ("mul", "pow") and has_no_denominator(waves) and not nodes(rest, "sin", "cos")
        parts.append(scale * (linearize(waves, ctx) * rest if flat else monomial))
    return add(*parts)


def is_sinusoid(term: Term) -> bool:
    """Whether the term is a cos u + b sin u, or one of those two plus a constant, with rational weights."""
    waves = [coefficient(part)[1] for part in summands(term) if part.op != "num"]
    alike = all(wave.op in ("sin", "cos") and wave.args == waves[0].args for wave in waves)
    return bool(waves) and alike and len(summands(term)) <= 2


def as_sine(term: Term, ctx: Context) -> tuple[bool, Term, Term] | None:
    """Whether c > 0, the angle and the level, if the term is c (sin(angle) - sin(level)), |level| < pi/2."""
    if not is_sinusoid(term):
        return None
    weights = {rest.op: scale for scale, rest in map(coefficient, summands(term))}
    angle, scale = coefficient(summands(term)[-1])[1].args[0], weights.get("sin") or weights["cos"]
    height = -weights.get("num", 0) / scale
    turn = fn("atan", weights.get("cos", 0) / scale) if "sin" in weights else PI / 2
    if abs(height) >= 1:
        return None
    return scale > 0, angle + with_plain_angles(turn, ctx), with_plain_angles(fn("asin", height), ctx)


def with_plain_angles(term: Term, ctx: Context) -> Term:
    """The term with each arcsine and arctangent of a constant that is a multiple of pi/12 written so."""
    values = {}
    for node in nodes(term, "asin", "atan"):
        twelfths = approximate(node, {}) * 12 / math.pi if not node.free else math.nan
        if abs(twelfths) < 5.5:
            a, b = round(twelfths) * PI / 3, round(twelfths) * PI / 4
            sin = fn("sin", a) * fn("cos", b) - fn("cos", a) * fn("sin", b)
            cos = fn("cos", a) * fn("cos", b) + fn("sin", a) * fn("sin", b)
            if ctx.is_zero(sin - node.args[0] * (cos if node.op == "atan" else 1)):
                values[node] = a - b
    return subs(term, values)


@dataclass(frozen=True)
class Wave:
    """x^degree * envelope * (a cos + b sin)(angle), where (a, b) = `weights` is (1, 0) or (0, 1).

    The envelope is a constant times exp(curvature x^2 + rate x), and the angle has the slope `frequency`.
    """

    degree: int
    envelope: Term
    curvature: Term
    rate: Term
    weights: tuple[Term, Term]
    angle: Term
    frequency: Term

    @property
    def cosine_angle(self) -> Term:
        """The angle whose cosine is the sinusoid."""
        return self.angle - self.weights[1] * PI / 2


def wave(monomial: Term, x: Term, ctx: Context) -> Wave:
    degree, envelope, exponent, weights, angle, frequency = 0, ONE, ZERO, (ONE, ZERO), ZERO, ZERO
    for part in factors(monomial):
        base, power = as_power(part)
        if (n := degree_of(part, x)) is not None:
            degree = n
        elif part.op in ("sin", "cos") and angle == ZERO:
            angle, weights = part.args[0], (ONE, ZERO) if part.op == "cos" else (ZERO, ONE)
            frequency = given(linear(angle, x))[0]
        else:
            check(part.op == "exp" or (x not in base.free and ctx.holds(gt(base))))
            envelope *= part
            exponent += part.args[0] if part.op == "exp" else power * log(base)
    _, rate, curvature, *higher = [*given(coefficients(exponent, x)), ZERO, ZERO]
    check(all(c == ZERO for c in higher))
    return Wave(degree, envelope, curvature, rate, weights, angle, frequency)


@dataclass
class Powers:
    """constant * exp(exponent) * the product of base^power, over bases that are positive and depend on x.

    The laws of powers are used only on positive bases, or with integer exponents.
    """

    x: Term
    ctx: Context
    factored: bool
    constant: Term = ONE
    exponent: Term = ZERO
    bases: dict[Term, Term] = field(default_factory=dict)

    def include(self, term: Term, power: Term = ONE, irreducible: bool = False) -> Powers:
        """Multiply by term^power."""
        x, holds = self.x, self.ctx.holds
        whole = holds(integer(power))
        if x not in term.free:
            self.constant *= term**power
        elif term.op == "exp":
            self.exponent += term.args[0] * power
        elif term.op == "mul" and (whole or all(holds(gt(part)) for part in term.args)):
            for part in term.args:
                self.include(part, power, irreducible)
        elif term.op == "mul":
            self._signed(term.args, power, irreducible)
        elif term.op == "pow":
            self._power(term.args[0], term.args[1], power, whole, irreducible)
        elif term.op == "add" and self.factored and not irreducible:
            self.include(factor(term, self.ctx), power, True)
        else:
            if not holds(gt(term)):
                check(whole and holds(lt(term)))
                term, self.constant = -term, self.constant * (-ONE) ** power
            self.bases[term] = self.bases.get(term, ZERO) + power
        return self

    def _power(self, base: Term, inner: Term, power: Term, whole: bool, irreducible: bool) -> None:
        positive = self.ctx.holds(gt(base))
        if self.x in inner.free:
            check(positive)
            self.exponent += inner * power * log(base)
        else:
            check(positive or (whole and self.ctx.holds(integer(inner))))
            self.include(base, inner * power, irreducible)

    def _signed(self, parts: tuple[Term, ...], power: Term, irreducible: bool) -> None:
        """A positive product is the product of the sizes of its factors."""
        negative = [part for part in parts if not self.ctx.holds(gt(part))]
        check(len(negative) % 2 == 0 and all(self.ctx.holds(lt(part)) for part in negative))
        for part in parts:
            size = -part if part in negative else part
            if size.op == "mul" and self.x in size.free:
                self.bases[size] = self.bases.get(size, ZERO) + power
            else:
                self.include(size, power, irreducible)
