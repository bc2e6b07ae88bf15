"""Gamma(x + 1) = x Gamma(x), between two values of the gamma function or the factorial that both occur."""

from collections.abc import Iterable

from lemmacheck.theories.proving.fact import Fact, rule
from lemmacheck.theories.terms.algebra import Algebra
from lemmacheck.theories.terms.data import Atom, Poly

_FURTHEST = 4
_RECURRENCE = rule("the recurrence of the gamma function")
_BINOMIAL = rule("the definition of the binomial coefficient")


def _argument(atom: Atom) -> Poly:
    return atom.body.plus(1) if atom.label == "factorial" else atom.body


def recurrence(algebra: Algebra, atom: Atom, others: Iterable[Atom]) -> list[Fact]:
    """The value as a multiple of the one with the least argument. In a review, that one is defined."""
    lower = []
    for other in others:
        steps = (_argument(atom) - _argument(other)).number
        if not (isinstance(steps, int) and 0 <= steps <= _FURTHEST and other.bound <= atom.bound):
            continue
        if algebra.review or algebra.signs.positive(_argument(other)):
            lower.append((steps, other))
    steps, least = max(lower, default=(0, atom))
    if least is atom:
        return []
    value = algebra.times(least.poly, *(_argument(least).plus(k) for k in range(steps)))
    return [Fact(atom.poly - value, "=", _RECURRENCE, atom)]


def binomial(algebra: Algebra, atom: Atom, factorials: Iterable[Atom]) -> list[Fact]:
    """In a review, a coefficient whose three factorials are written, and so defined."""
    written = {factorial.body: factorial.poly for factorial in factorials}
    top, bottom = atom.args
    if not algebra.review or not {top, bottom, top - bottom} <= set(written):
        return []
    below = algebra.power(algebra.times(written[bottom], written[top - bottom]), -1)
    return [Fact(atom.poly - algebra.times(written[top], below), "=", _BINOMIAL, atom)]
