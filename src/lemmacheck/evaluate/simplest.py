"""Short exact numbers in an interval, by continued fractions."""

from collections.abc import Callable
from contextlib import suppress

from flint import arb, fmpq

from lemmacheck.evaluate.functions import apply
from lemmacheck.evaluate.scalars import HALF, Scalar, power, rational
from lemmacheck.evaluate.signals import Unsettled
from lemmacheck.evaluate.symbolic import PI, Exact


def guesses(near: arb) -> list[Exact]:
    """Rationals, and simple functions of rationals, that lie in the ball and are too short to be chance."""
    side = -1 if near < 0 else 1
    forms: list[tuple[arb, Callable[[fmpq], Scalar]]] = [
        (near, lambda q: q),
        (near / arb.pi(), lambda q: PI * q),
        (near * near, lambda q: power(q, HALF, True) * side),
        (abs(near).log(), lambda q: apply("exp", q, True) * side),
        (near.exp(), lambda q: apply("log", q, True)),
        (abs(near * near * near), lambda q: power(q, fmpq(1, 3), True) * side),
    ]
    found = []
    for image, build in forms:
        with suppress(Unsettled):
            q = simplest_between(image.lower(), image.upper())
            if 100 * q.q * q.q * image.rad() < 1 and (q != 0 or image is near) and type(build(q)) is not arb:
                found.append((q.q, build(q)))
    return list(dict.fromkeys(value for _, value in sorted(found, key=lambda entry: entry[0])))


def simplest_between(low: fmpq | arb, high: fmpq | arb) -> fmpq:
    """For exact ends with low <= high. Of several integers, the one nearest to 0."""
    a, b = rational(low), rational(high)
    if a is None or b is None:
        raise Unsettled("a number is too large or too small to be written out")
    if a <= 0 <= b:
        return fmpq(0)
    if b < 0:
        return -simplest_between(-b, -a)
    quotients = []
    while a.ceil() > b:
        whole = a.floor()
        quotients.append(whole)
        a, b = 1 / (b - whole), 1 / (a - whole)
    result = fmpq(a.ceil())
    for whole in reversed(quotients):
        result = whole + 1 / result
    return result
