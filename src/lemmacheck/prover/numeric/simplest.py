"""The rational with the smallest denominator in an interval, by continued fractions."""

from flint import arb, fmpq

from lemmacheck.prover.numeric.scalars import rational
from lemmacheck.prover.numeric.signals import Unsettled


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
