"""Exact irrational numbers, so that sin(pi) is 0 and sqrt(2)^2 is 2 and not merely close.

A `Symbolic` is a rational combination of products of rational powers of positive atoms: e, pi, primes and
their logarithms. Every rule applied here is an identity, so two numbers with the same form are equal.
Different forms are never taken to show different numbers: that is left to their balls.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpz

Atom = tuple[str, int]
Monomial = tuple[tuple[Atom, fmpq], ...]

_E: Atom = ("e", 0)
_PI: Atom = ("pi", 0)
_LOG_PI: Atom = ("log", 0)
_MAX_TERMS = 40
_MAX_BITS = 20_000
_MAX_FACTORED_BITS = 80
_ONE = fmpq(1)


@dataclass(frozen=True, slots=True)
class Symbolic:
    """Never rational in form: operations return an `fmpq` when they can, and a ball when the form is lost."""

    terms: tuple[tuple[Monomial, fmpq], ...]

    def ball(self) -> arb:
        total = arb(0)
        for monomial, coefficient in self.terms:
            product = arb(coefficient)
            for atom, exponent in monomial:
                product *= _atom_ball(atom) ** exponent
            total += product
        return total

    def __neg__(self) -> Symbolic:
        return Symbolic(tuple((monomial, -c) for monomial, c in self.terms))

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Symbolic | fmpq | int):
            return _collect(self.terms + _terms(other))
        return self.ball() + other if isinstance(other, arb) else NotImplemented

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Symbolic | fmpq | int):
            return _collect(_term(m + n, a * b) for m, a in self.terms for n, b in _terms(other))
        return self.ball() * other if isinstance(other, arb) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self + (-other)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


PI = Symbolic(((((_PI, _ONE),), _ONE),))
E = Symbolic(((((_E, _ONE),), _ONE),))
Exact: TypeAlias = Any  # an fmpq or a Symbolic


def _atom_ball(atom: Atom) -> arb:
    kind, n = atom
    if kind == "e":
        return arb.const_e()
    base = arb(n) if n else arb.pi()
    return base.log() if kind == "log" else base


def _terms(value: Exact | int) -> tuple[tuple[Monomial, fmpq], ...]:
    return value.terms if isinstance(value, Symbolic) else (((), fmpq(value)),)


def _term(factors: Iterable[tuple[Atom, fmpq]], coefficient: fmpq) -> tuple[Monomial, fmpq]:
    """The product in normal form: atoms in order, and each prime to a power between 0 and 1."""
    powers: dict[Atom, fmpq] = {}
    for atom, exponent in factors:
        powers[atom] = powers.get(atom, 0) + exponent
    for atom, exponent in powers.items():
        if atom[0] == "prime" and abs(exponent) < _MAX_BITS:
            coefficient *= fmpq(atom[1]) ** exponent.floor()
            powers[atom] = exponent - exponent.floor()
    return tuple(sorted(item for item in powers.items() if item[1] != 0)), coefficient


def _collect(terms: Iterable[tuple[Monomial, fmpq]]) -> Exact | arb:
    totals: dict[Monomial, fmpq] = {}
    for monomial, coefficient in terms:
        totals[monomial] = totals[monomial] + coefficient if monomial in totals else coefficient
    kept = sorted(item for item in totals.items() if item[1] != 0)
    if not any(monomial for monomial, _ in kept):
        return kept[0][1] if kept else fmpq(0)
    result = Symbolic(tuple(kept))
    small = len(kept) <= _MAX_TERMS and all(c.height_bits() <= _MAX_BITS for _, c in kept)
    return result if small else result.ball()


def _factors(value: Exact) -> list[tuple[Atom, fmpq]] | None:
    """A positive monomial as a product of powers of atoms."""
    (monomial, coefficient), *others = _terms(value)
    if others or coefficient <= 0 or coefficient.height_bits() > _MAX_FACTORED_BITS:
        return None
    factors = list(monomial)
    for part, direction in ((coefficient.p, 1), (coefficient.q, -1)):
        factors += [(("prime", int(p)), fmpq(direction * k)) for p, k in fmpz(part).factor()]
    return factors


def power(base: Exact, exponent: Exact) -> Exact | arb | None:
    """base^exponent, for a nonzero base that is positive unless the exponent is an integer."""
    if isinstance(exponent, Symbolic):
        logarithm = log(base)
        product = None if logarithm is None else logarithm * exponent
        return exp(product) if isinstance(product, fmpq | Symbolic) else None
    (monomial, coefficient), *others = _terms(base)
    if exponent.q == 1 and others:
        result: Any = _ONE
        for _ in range(int(exponent.p) if 0 <= exponent <= 8 else 0):
            result = result * base
        return result if 0 <= exponent <= 8 else None
    if exponent.q == 1 and abs(exponent) * coefficient.height_bits() <= _MAX_BITS:
        return _collect([_term(((a, k * exponent) for a, k in monomial), coefficient**exponent.p)])
    factors = _factors(base)
    return None if factors is None else _collect([_term(((a, k * exponent) for a, k in factors), _ONE)])


def log(value: Exact) -> Exact | arb | None:
    factors = _factors(value)
    if factors is None or any(atom[0] == "log" for atom, _ in factors):
        return None
    return _collect((() if atom == _E else ((("log", atom[1]), _ONE),), k) for atom, k in factors)


def exp(value: Exact) -> Exact | arb | None:
    factors = []
    for monomial, coefficient in _terms(value):
        if not monomial:
            factors.append((_E, coefficient))
            continue
        (atom, exponent), *others = monomial
        if others or atom[0] != "log" or exponent != 1:
            return None
        factors.append((_PI if atom == _LOG_PI else ("prime", atom[1]), coefficient))
    return _collect([_term(factors, _ONE)])


def over_pi(value: Exact) -> fmpq | None:
    """The rational q for which the value is q pi."""
    (monomial, coefficient), *others = _terms(value)
    return coefficient if not others and (coefficient == 0 or monomial == ((_PI, _ONE),)) else None


def sin_pi(turn: fmpq) -> Exact | arb | None:
    """sin(turn pi), at the multiples of 30 and of 45 degrees."""
    negative, turn = turn.floor() % 2 == 1, turn - turn.floor()
    square = {fmpq(0): 0, fmpq(1, 6): 1, fmpq(1, 4): 2, fmpq(1, 3): 3, fmpq(1, 2): 4}.get(min(turn, 1 - turn))
    if not square:
        return None if square is None else fmpq(0)
    root: Any = power(fmpq(square, 4), fmpq(1, 2))
    return -root if negative else root
