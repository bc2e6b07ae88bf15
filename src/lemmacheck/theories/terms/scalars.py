"""Products, powers, logarithms and absolute values in normal form.

Each constructor returns a term that is defined, and has the right value, wherever the operation is defined on
its arguments. A law that needs a sign, such as sqrt(ab) = sqrt(a) sqrt(b), is used only if `signs` knows it.
A power of a sum that does not expand is a power of a `group` atom. For x > 0, x^p is exp(p log x).
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from fractions import Fraction
from math import floor
from typing import Protocol

from flint import fmpz

from lemmacheck.formula.sorts import Kind
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.theories.terms.data import (
    ONE,
    UNIT,
    ZERO,
    Atom,
    Mono,
    Poly,
    Rational,
    constant,
    magnitude,
    ratio,
    tidy,
    total,
)

_MOST_PRODUCTS = 3000
_HIGHEST_POWER = 64
_MOST_BITS = 4096
_FACTORED_BITS = 64
_SPECIAL = frozenset({"indicator", "group", "surd", "abs", "norm", "exp"})


class Signs(Protocol):
    """What the hypotheses plainly say. False always means "not known"."""

    def nonnegative(self, poly: Poly) -> bool: ...
    def positive(self, poly: Poly) -> bool: ...
    def integer(self, poly: Poly) -> bool: ...
    def has(self, name: str, subject: Poly) -> bool: ...


class Scalars(ABC):
    def __init__(self, budget: Budget, signs: Signs, review: bool) -> None:
        self.budget, self.signs, self.review = budget, signs, review
        self.conventions: dict[str, None] = {}
        self._atoms: dict[tuple[str, Hashable, tuple[Poly, ...], Kind], Atom] = {}
        self._products: dict[tuple[Mono, Mono], Poly] = {}

    @abstractmethod
    def join(self, left: tuple[Atom, ...], right: tuple[Atom, ...]) -> Poly:
        """The product of two words that are not empty."""

    @abstractmethod
    def square_of_norm(self, atom: Atom) -> Poly | None:
        """The expansion of the square of a `norm` atom, if it has one."""

    def atom(
        self,
        op: str,
        args: Iterable[Poly] = (),
        label: Hashable = None,
        kind: Kind = "scalar",
        random: bool | None = None,
    ) -> Atom:
        key = (op, label, tuple(args), kind)
        if key not in self._atoms:
            self.budget.spend(3)
            if random is None:
                random = any(arg.random for arg in key[2])
            self._atoms[key] = Atom(op, label, key[2], kind, random, len(self._atoms))
        return self._atoms[key]

    def unique(self, args: Iterable[Poly] = (), kind: Kind = "scalar", random: bool = True) -> Atom:
        """An atom that is equal to no other."""
        return self.atom("unique", args, len(self._atoms), kind, random)

    def times(self, *polys: Poly) -> Poly:
        result = ONE
        for poly in polys:
            if (number := result.number) is not None:
                result = poly.scaled(number)
                continue
            if len(result) * len(poly) > _MOST_PRODUCTS:
                raise Unsupported
            self.budget.spend(len(result) * len(poly))
            result = total(self._product(a, b).scaled(c * d) for a, c in result for b, d in poly)
        return result

    def _product(self, left: Mono, right: Mono) -> Poly:
        if (left, right) not in self._products:
            factors = dict(left.factors)
            for atom, exponent in right.factors:
                factors[atom] = factors.get(atom, 0) + exponent
            if left.word and right.word:
                result = self.times(self.monomial(factors), self.join(left.word, right.word))
            else:
                result = self.monomial(factors, left.word or right.word)
            self._products[left, right] = result
        return self._products[left, right]

    def monomial(self, factors: dict[Atom, Rational], word: tuple[Atom, ...] = ()) -> Poly:
        """The product of these powers, each of which is defined."""
        kept: list[tuple[Atom, Rational]] = []
        expanded: list[Poly] = []
        exponentials = [(atom, e) for atom, e in factors.items() if atom.op == "exp" and e]
        merging = len(exponentials) > 1 or any(e != 1 for _, e in exponentials)
        if merging:
            expanded.append(self.exp(total(atom.body.scaled(e) for atom, e in exponentials)))
        for atom, exponent in factors.items():
            if atom.op in _SPECIAL and exponent:
                if atom.op == "exp" and merging:
                    continue
                exponent = self._reduced(atom, exponent, expanded)
            if exponent:
                kept.append((atom, tidy(exponent)))
        kept.sort()
        return self.times(*expanded, Mono(tuple(kept), word).poly)

    def _reduced(self, atom: Atom, exponent: Rational, expanded: list[Poly]) -> Rational:
        """The exponent that stays on the atom. What is taken off goes to `expanded`."""
        if atom.op == "indicator":
            return 1
        whole = floor(exponent)
        if atom.op == "surd" and whole:
            expanded.append(self.power(atom.body, whole))
            return exponent - whole
        if atom.op == "group" and whole > 0:
            expanded.append(self.power(atom.body, whole))
            return exponent - whole
        if atom.op == "abs" and (whole >= 2 or exponent <= -2):
            pairs = int(Fraction(exponent) / 2)
            expanded.append(self.power(atom.body, 2 * pairs))
            return exponent - 2 * pairs
        if atom.op == "norm" and whole >= 2 and (square := self.square_of_norm(atom)) is not None:
            expanded.append(self.power(square, whole // 2))
            return exponent - 2 * (whole // 2)
        return exponent

    def power(self, base: Poly, exponent: Rational) -> Poly:
        """A rational power of a number."""
        exponent = tidy(exponent)
        if exponent in (0, 1):
            return base if exponent else ONE
        if not base:
            if exponent < 0:
                raise Unsupported
            return ZERO
        if base.kind != "scalar" or (magnitude(exponent) > _HIGHEST_POWER and len(base) > 1):
            raise Unsupported
        if exponent < 0 or not isinstance(exponent, int):
            base = self.cancelled(base)
        if len(base) == 1:
            return self._power_of_term(base, exponent)
        if isinstance(exponent, int) and exponent > 0:
            return self.times(*[base] * exponent)
        common, rest = self._content(base, signed=isinstance(exponent, int))
        if common != ONE:
            return self.times(self.power(common, exponent), self.monomial({self._group(rest): exponent}))
        return self.monomial({self._group(base): exponent})

    def cancelled(self, poly: Poly) -> Poly:
        """One term, if the sum is a multiple of a denominator that all its terms have."""
        for atom, e in next(iter(poly.terms)).factors if len(poly) > 1 else ():
            if atom.op != "group" or e >= 0 or len(atom.body) != len(poly):
                continue
            first, c = next(iter(poly))
            for term, d in atom.body:
                powers = dict(first.factors)
                if all(powers.get(a, 0) * k >= k * k for a, k in term.factors):
                    powers.update({a: powers[a] - k for a, k in term.factors})
                    if self.times(self.monomial(powers), atom.body).scaled(ratio(c, d)) == poly:
                        return self.monomial({**powers, atom: e + 1}).scaled(ratio(c, d))
        return poly

    def _group(self, poly: Poly) -> Atom:
        return self.atom("group", (poly,))

    def _content(self, poly: Poly, signed: bool) -> tuple[Poly, Poly]:
        """A common factor and what is left. Unless `signed`, the factor is positive."""
        powers = [dict(mono.factors) for mono in poly.terms]
        common: dict[Atom, Rational] = {}
        for atom in poly.atoms:
            least = min(factors.get(atom, 0) for factors in powers)
            if least and atom.op not in _SPECIAL and (signed or self.signs.positive(atom.poly)):
                common[atom] = least
        rest = self.times(poly, self.monomial({atom: -e for atom, e in common.items()}))
        scale = magnitude(rest.lead)
        if signed and not self.signs.nonnegative(rest) and (rest.lead < 0 or self.signs.nonnegative(-rest)):
            scale = -scale
        return self.monomial(common).scaled(scale), rest.scaled(ratio(1, scale))

    def _power_of_term(self, base: Poly, exponent: Rational) -> Poly:
        ((mono, c),) = base
        if (
            magnitude(c) != 1
            and magnitude(exponent) * (c.numerator * c.denominator).bit_length() > _MOST_BITS
        ):
            raise Unsupported
        if isinstance(exponent, int):
            return self.monomial({a: e * exponent for a, e in mono.factors}).scaled(Fraction(c) ** exponent)
        parts, rest = self._unsigned(mono)
        rest = rest.scaled(1 if c > 0 else -1)
        if rest.number == -1:
            parts, rest = [], base.primitive
        elif rest != ONE and exponent > 0 and not self.signs.nonnegative(rest):
            # Where another factor is 0, the rest may be negative.
            doubtful = [(p, e) for p, e in parts if e > 0 and not self.signs.positive(p)]
            parts = [part for part in parts if part not in doubtful]
            rest = self.times(rest, *(self.power(p, e) for p, e in doubtful))
        results = [self._surd(magnitude(c), exponent)]
        for part, e in parts:
            atom = part.atom
            results.append(self.monomial({atom: e * exponent}) if atom else self.power(part, e * exponent))
        if rest.number == -1:
            raise Unsupported
        if rest != ONE:
            (only, *others), sign = next(iter(rest.terms)).factors, rest.lead
            if len(rest) == 1 and not others and sign == 1 and only[1] % 2:
                results.append(self.monomial({only[0]: only[1] * exponent}))
            else:
                results.append(self.monomial({self._group(rest): exponent}))
        return self.times(*results)

    def _unsigned(self, mono: Mono) -> tuple[list[tuple[Poly, Rational]], Poly]:
        """Powers of terms that are not negative, and the product of the other factors."""
        parts: list[tuple[Poly, Rational]] = []
        rest = []
        for atom, e in mono.factors:
            if not isinstance(e, int) or self.signs.nonnegative(atom.poly):
                parts.append((atom.poly, e))
            elif e % 2 == 0 and self.absolute(atom.poly).atom:
                parts.append((self.absolute(atom.poly), e))
            else:
                rest.append((atom, e))
        return parts, Mono(tuple(rest)).poly

    def _surd(self, number: Rational, exponent: Rational) -> Poly:
        return self.monomial({self.atom("surd", (constant(p),)): k * exponent for p, k in _primes(number)})

    def raised(self, base: Poly, exponent: Poly) -> Poly:
        """Any power of a number."""
        if (number := exponent.number) is not None:
            return self.power(base, number)
        if self.signs.positive(base):
            return self.exp(self.times(exponent, self.log(base)))
        whole = exponent.terms.get(UNIT, 0)
        rest = exponent.plus(-whole)
        if isinstance(whole, int) and whole > 0 and (self.review or self.signs.nonnegative(rest)):
            return self.times(self.atom("power", (base, rest)).poly, self.power(base, whole))
        return self.atom("power", (base, exponent)).poly

    def exp(self, arg: Poly) -> Poly:
        powers, rest = [], {}
        for mono, c in arg:
            atom = mono.poly.atom
            if atom and atom.op == "log":
                powers.append(self.power(atom.body, c))
            else:
                rest[mono] = c
        return self.times(*powers, self.atom("exp", (Poly(rest),)).poly if rest else ONE)

    def log(self, arg: Poly) -> Poly:
        if not arg or arg.kind != "scalar":
            raise Unsupported
        arg = self.cancelled(arg)
        if len(arg) > 1:
            common, rest = self._content(arg, signed=False)
            return self.log(common) + self.atom("log", (rest,)).poly
        ((mono, c),) = arg
        parts, rest = self._unsigned(mono)
        logs = [self.atom("log", (constant(p),)).poly.scaled(k) for p, k in _primes(magnitude(c))]
        if c < 0 and rest == ONE:
            raise Unsupported
        if c > 0 and len(rest.atoms) == 1 and next(iter(rest.terms)).factors[0][1] % 2:
            parts += [(atom.poly, e) for atom, e in next(iter(rest.terms)).factors]
        elif rest != ONE:
            logs.append(self.atom("log", (rest if c > 0 else -rest,)).poly)
        return total(logs + [self.log_of_atom(part.only).scaled(e) for part, e in parts])

    def log_of_atom(self, atom: Atom) -> Poly:
        if atom.op == "exp":
            return atom.body
        if atom.op in ("group", "surd"):
            return self.log(atom.body)
        return self.atom("log", (atom.poly,)).poly

    def absolute(self, arg: Poly) -> Poly:
        if self.signs.nonnegative(arg):
            return arg
        if self.signs.nonnegative(-arg):
            return -arg
        if len(arg) > 1:
            common, rest = self._content(arg, signed=False)
            rest = rest if rest.lead > 0 else -rest
            return self.times(common, self.atom("abs", (rest,)).poly)
        if arg.atom:
            return self.atom("abs", (arg.only.body if arg.only.op == "group" else arg,)).poly
        ((mono, c),) = arg
        parts = [
            self.power(self.absolute(atom.poly), e) if e % 2 == 1 else self.monomial({atom: e})
            for atom, e in mono.factors
        ]
        return self.times(*parts).scaled(magnitude(c))

    def greatest(self, args: Iterable[Poly]) -> Poly:
        """The maximum of some numbers. A minimum is minus the maximum of their negatives."""
        kept: list[Poly] = []
        for arg in args:
            for part in arg.only.args if arg.atom and arg.only.op == "greatest" else (arg,):
                if not any(self.signs.nonnegative(other - part) for other in kept):
                    kept = [other for other in kept if not self.signs.nonnegative(part - other)] + [part]
        if len(kept) == 1:
            return kept[0]
        return self.atom("greatest", sorted(kept, key=lambda poly: poly.order)).poly

    def cleared(self, poly: Poly) -> tuple[Poly, list[Poly]]:
        """The product with the sums in its denominators, and those sums. None of them is 0."""
        used: list[Poly] = []
        while len(used) < 8:
            below = [a for mono in poly.terms for a, e in mono.factors if e < 0 and a.op == "group"]
            if not below:
                break
            atom = max(below)
            used.append(atom.body)
            poly = total(
                self.monomial({**dict(m.factors), atom: dict(m.factors).get(atom, 0) + 1}, m.word).scaled(c)
                for m, c in poly
            )
        return poly, used

    def vanishes(self, poly: Poly) -> bool:
        return not poly or not self.cleared(poly)[0]


def _primes(number: Rational) -> list[tuple[int, int]]:
    """A positive rational as powers of integers, which are primes unless it is huge."""
    powers = []
    for part, sign in ((number.numerator, 1), (number.denominator, -1)):
        factors = fmpz(part).factor() if part.bit_length() <= _FACTORED_BITS else [(part, 1)]
        powers += [(int(prime), sign * int(count)) for prime, count in factors]
    return powers
