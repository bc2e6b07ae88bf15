"""Taylor coefficients in ball arithmetic, which give derivatives and the remainders of quadrature.

The series of f(x + t) in t, computed with a ball for x, encloses f^(k)(x)/k! for every x in the ball. A
`TaylorSeries` exists only if f is analytic there: an absolute value or a maximum is resolved when the sign
that decides it is constant, and is refused otherwise. A one-sided series describes f for small t > 0 only,
where the first nonzero coefficient decides a sign.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from flint import arb, arb_series, fmpq

from lemmacheck.evaluate import functions, scalars
from lemmacheck.evaluate.expansion import Expansion
from lemmacheck.evaluate.scalars import ONE, Scalar, ball
from lemmacheck.evaluate.signals import Undefined, Unsettled


class Kink(Unsettled):
    """A linear function changes sign on the ball, at about `offset` from its middle."""

    def __init__(self, offset: arb) -> None:
        super().__init__("the formula changes form here")
        self.offset = offset


def _primitive(name: str, slope: Callable[[arb_series], arb_series]) -> Callable[[arb_series], arb_series]:
    return lambda s: (slope(s) * s.derivative()).integral() + getattr(s[0], name)()


def _tanh(s: arb_series) -> arb_series:
    return -_tanh(-s) if s[0].mid() < 0 else 2 / (1 + (-2 * s).exp()) - 1


_COMPOSED: dict[str, Callable[[arb_series], arb_series]] = {
    "sinh": lambda s: (s.exp() - (-s).exp()) / 2,
    "cosh": lambda s: (s.exp() + (-s).exp()) / 2,
    "tanh": _tanh,
    "asinh": _primitive("asinh", lambda s: (s * s + 1).rsqrt()),
    "acosh": _primitive("acosh", lambda s: (s * s - 1).rsqrt()),
    "atanh": _primitive("atanh", lambda s: (1 - s * s).inv()),
}


def compose(name: str, inner: arb_series) -> arb_series:
    """The series of a smooth built-in function of `inner`, all of whose coefficients are finite."""
    # Arb does not notice the edge of a domain if the terms kept are constant, as those of cos(t) may be.
    if not all(scalars.compare(op[0], inner[0] - bound) for op, bound in functions.DOMAINS.get(name, ())):
        raise Unsettled(f"{name} is not smooth here")
    try:
        result = _COMPOSED[name](inner) if name in _COMPOSED else getattr(inner, name)()
    except (ValueError, ZeroDivisionError) as error:
        raise Unsettled(f"{name} is not smooth here") from error
    if not all(c.is_finite() for c in result.coeffs()):
        raise Unsettled(f"{name} is not smooth here")
    return result


class TaylorSeries(Expansion):
    """`head` is the constant coefficient again, exact if it can be. Domains and signs are judged on it."""

    __slots__ = ("head", "one_sided", "poly")

    def __init__(self, head: Scalar, poly: arb_series, one_sided: bool) -> None:
        self.head, self.poly, self.one_sided = head, poly, one_sided

    @staticmethod
    def variable(at: Scalar, length: int, side: int = 0) -> TaylorSeries:
        """The variable itself at a point: from both sides, or from the right (1) or the left (-1)."""
        return TaylorSeries(at, arb_series([ball(at), side or 1], prec=length), side != 0)

    def _like(self, head: Scalar, poly: arb_series) -> TaylorSeries:
        if type(head) is fmpq and head.height_bits() > scalars.exact_bits():
            head = arb(head)
        return TaylorSeries(head, poly, self.one_sided)

    def _centred(self) -> arb_series:
        """The series with the better of its two constant coefficients."""
        poly = arb_series(self.poly)
        poly[0] = ball(self.head)
        return poly

    def __add__(self, other: Any) -> TaylorSeries:
        if type(other) is TaylorSeries:
            return self._like(self.head + other.head, self.poly + other.poly)
        return self._like(self.head + other, self.poly + ball(other))

    def __mul__(self, other: Any) -> TaylorSeries:
        if type(other) is TaylorSeries:
            return self._like(self.head * other.head, self.poly * other.poly)
        return self._like(self.head * other, self.poly * ball(other))

    def power(self, exponent: Scalar) -> TaylorSeries:
        known = scalars.rational(exponent)
        if (
            self.one_sided
            and scalars.rational(self.head) == 0
            and not (known is not None and known.q == 1 and known >= 0)
        ):
            scalars.power(fmpq(self.sign()), exponent)  # undefined if it is a root of a negative function
            raise Unsettled("a power has no series at 0")
        head = scalars.power(self.head, exponent)
        if known is not None and known.q == 1 and known.height_bits() <= 64:
            base = self.poly if known >= 0 else compose("inv", self._centred())
            result = arb_series([1], prec=self.poly.prec)
            for bit in bin(abs(int(known.p)))[2:]:
                result = result * result * base if bit == "1" else result * result
            return self._like(head, result)
        if scalars.sign(self.head) <= 0:
            raise Unsettled("a root is not smooth at 0")
        return self._like(head, compose("exp", compose("log", self._centred()) * ball(exponent)))

    def apply(self, name: str) -> TaylorSeries:
        try:
            head = functions.apply(name, self.head)
        except Undefined as error:
            if self.one_sided:  # it may still be defined beside the point
                raise Unsettled(f"{name} has no series here") from error
            raise
        return self._like(head, compose(name, self._centred()))

    def sign(self) -> int:
        linear = self.poly.length() == 2 and not self.one_sided and not self.poly[1].contains(0)
        if linear and type(self.head) is arb and self.head.contains(0):
            raise Kink(-self.head.mid() / self.poly[1])
        result = scalars.sign(self.head)
        for k in range(1, self.poly.prec if self.one_sided else 0):
            result = result or scalars.sign(self.poly[k])
        if result == 0:
            raise Unsettled("the formula changes form at this point")
        return result

    def floor(self) -> Scalar:
        whole = scalars.integer(self.head)
        if whole is None:
            return functions.apply("floor", self.head)
        return fmpq(whole) if (self - fmpq(whole)).sign() > 0 else whole - ONE

    def exponent_of(self, negative_base: Scalar) -> Any:
        raise Unsettled("a negative number has only integer powers")

    def then(self, outer: arb_series) -> TaylorSeries:
        """g(self), given the series of g about `head`."""
        step = arb_series(self.poly)
        step[0] = 0
        return self._like(outer[0], outer(step) if step.length() else arb_series([outer[0]], prec=step.prec))
