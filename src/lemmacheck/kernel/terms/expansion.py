"""Expansion of a term into a polynomial in atoms, with the same value wherever the term is defined.

The atoms are symbols, primes, irreducible polynomials (under a root or in a denominator), exp(m) for a
monomial m, (-1)^m, logarithms of atoms, and other functions of expanded arguments. For b > 0 the power b^e is
exp(e log b). A root, a power or a logarithm of a product is split only over factors whose signs the context
shows. No step brings in a denominator that the term did not have.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING

from flint import fmpq, fmpz

from lemmacheck.arithmetic.polynomials import (
    Exponent,
    Monomial,
    Poly,
    constant,
    content,
    divide,
    inverse,
    irreducibles,
    merged,
    scaled,
    to_exponent,
    to_fmpq,
    total,
)
from lemmacheck.kernel.terms import core
from lemmacheck.kernel.terms.binders import rebuild
from lemmacheck.kernel.terms.core import MINUS_ONE, ONE, PI, E, Term, add, exp, fn, mul, num, power, sqrt
from lemmacheck.kernel.terms.logic import plainly_integer
from lemmacheck.kernel.terms.work import Unsupported

if TYPE_CHECKING:
    from lemmacheck.kernel.terms.context import Context

Factors = list[tuple[Term, Exponent]]
_MOST_TERMS = 3000


class Expander:
    """Expands terms under one context, and remembers the atoms that it has named."""

    def __init__(self, ctx: Context) -> None:
        self.ctx = ctx
        self.atoms: dict[str, Term] = {}
        self._periods: dict[str, int] = {}  # the atoms of which this power is to be multiplied out
        self._done: dict[Term, Poly] = {}
        self._factored: dict[Term, tuple[Fraction, Factors]] = {}

    def poly(self, term: Term) -> Poly:
        if term not in self._done:
            self.ctx.budget.spend(2)
            self._done[term] = self._expand(term)
        return self._done[term]

    def term(self, poly: Poly) -> Term:
        self.ctx.budget.spend(sum(2 + 2 * len(monomial) for monomial in poly))
        return add(*[mul(to_exponent(c), *[self.raised(*pair) for pair in m]) for m, c in poly.items()])

    def raised(self, key: str, exponent: Exponent) -> Term:
        atom = self.atoms[key]
        if atom.op == "exp":
            logs = [part for part in core.factors(atom.args[0]) if part.op == "log"]
            if len(logs) == 1:
                return power(logs[0].args[0], exponent * atom.args[0] / logs[0])
        return power(atom, exponent)

    def atom(self, term: Term, exponent: Exponent = 1) -> Poly:
        self.atoms[term.key] = term
        if term.op in ("num", "add", "mul") or (
            term.op == "pow" and term.args[1].op == "num" and _plain(term)
        ):
            self._periods[term.key] = 1
        elif term.op == "abs" or (term.op == "pow" and term.args[0] == MINUS_ONE):
            self._periods[term.key] = 2
        return self._reduced(merged(((term.key, 0),), ((term.key, exponent),)), fmpq(1))

    def _reduced(self, monomial: Monomial, scale: fmpq) -> Poly:
        """Whole powers of polynomials and numbers are multiplied out, as are |u|^2 and ((-1)^m)^2."""
        for key, exponent in monomial:
            period = self._periods.get(key)
            if period is None or 0 <= exponent < period:
                continue
            atom, whole = self.atoms[key], period * math.floor(exponent / Fraction(period))
            if atom.op == "num":
                if abs(whole) * atom.value.numerator.bit_length() > core.MAX_BITS:
                    raise Unsupported("the number is too large")
                value = constant(atom.value**whole)
            elif atom.op == "pow" and period == 2:
                value = constant(1)
            elif exponent < 0 and atom.op != "abs":
                continue
            else:
                value = self.poly(power(atom, whole))
            return self.times(self._reduced(merged(monomial, ((key, -whole),)), scale), value)
        return {monomial: scale}

    def times(self, *polys: Poly) -> Poly:
        result = polys[0] if polys else constant(1)
        for poly in polys[1:]:
            self.ctx.budget.spend(1 + len(result) * len(poly))
            pairs = [(merged(m, n), c * d) for m, c in result.items() for n, d in poly.items()]
            result = total(*[self._reduced(*pair) for pair in pairs])
            if len(result) > _MOST_TERMS or any(c.height_bits() > core.MAX_BITS for c in result.values()):
                raise Unsupported("the expansion is too large")
        return result

    def together(self, poly: Poly) -> tuple[Poly, Monomial]:
        """A numerator with no negative exponent, and its denominator."""
        below = inverse(tuple(pair for pair in content(poly) if pair[1] < 0))
        if not below:
            return poly, ()
        top, further = self.together(self.times(poly, {below: fmpq(1)}))
        return top, merged(below, further)

    def factored(self, term: Term) -> tuple[Fraction, Factors]:
        """A rational number, and atoms and irreducible polynomials with exponents."""
        if term not in self._factored:
            scale = Fraction(1)
            found: dict[Term, Exponent] = {}
            for part in core.factors(term):
                whole = part.op == "pow" and part.args[0].op == "add" and core.is_whole(part.args[1])
                base, times = (part.args[0], part.args[1].value.numerator) if whole else (part, 1)
                number, pairs = self._factor(self.poly(base))
                bits = abs(times) * max(map(int.bit_length, number.as_integer_ratio()))
                if number == 0 or bits > core.MAX_BITS:
                    number, pairs = (number, []) if number == 0 and times > 0 else (Fraction(1), [(base, 1)])
                scale *= number**times
                for atom, exponent in pairs:
                    found[atom] = found.get(atom, 0) + exponent * times
            self._factored[term] = scale, [pair for pair in found.items() if pair[1] and scale]
        return self._factored[term]

    def _factor(self, poly: Poly) -> tuple[Fraction, Factors]:
        top, below = self.together(poly)
        if not top:
            return Fraction(0), []
        common = content(top)
        self.ctx.budget.spend(8 * len(top))
        scale, parts = irreducibles({merged(m, inverse(common)): c for m, c in top.items()})
        pairs: Factors = [(self.atoms[key], exponent) for key, exponent in merged(common, inverse(below))]
        return Fraction(to_exponent(scale)), pairs + [(self.term(part), times) for part, times in parts]

    def tidy(self, term: Term) -> Poly:
        """The expansion, over one cancelled denominator after a polynomial division."""
        poly = self.poly(term)
        if not any(e < 0 and self.atoms[key].op == "add" for monomial in poly for key, e in monomial):
            return poly
        scale, pairs = self.factored(term)
        below = [(atom, -e) for atom, e in pairs if e < 0 and atom.op == "add" and e.denominator == 1]
        top = self.times(constant(scale), *[self.poly(power(a, e)) for a, e in pairs if (a, -e) not in below])
        top, outside = self.together(top)
        quotient, remainder = divide(top, self.poly(mul(*[power(a, e) for a, e in below])))
        proper = self.times(remainder, *[self.atom(a, -e) for a, e in below])
        return self.times(total(quotient, proper), {inverse(outside): fmpq(1)})

    def _expand(self, term: Term) -> Poly:
        op, args = term.op, term.args
        if op == "num":
            return constant(term.value)
        if op == "add":
            return total(*map(self.poly, args))
        if op == "mul":
            return self.times(*map(self.poly, args))
        if op == "pow":
            return self._power(*args) if args[1].op != "num" else self._rational_power(args[0], args[1].value)
        if op == "exp":
            return self._exp(self.tidy(args[0]))
        if op == "log":
            return self._log(args[0])
        if op in ("sin", "cos"):
            return self._wave(self.tidy(args[0]), op == "sin")
        if op == "abs":
            return self._abs(args[0])
        if op in core.GUARDED or not args:
            return self.atom(term)
        if op in ("floor", "ceil"):
            whole, rest = self._integer_part(self.tidy(args[0]))
            return total(whole, self._function(fn(op, self.term(rest)), op))
        return self._function(rebuild(term, [self.term(self.tidy(arg)) for arg in args]), op)

    def _function(self, term: Term, op: str) -> Poly:
        """A function that was just built on expanded arguments, and may have been evaluated."""
        scale, rest = core.coefficient(term)
        return scaled(self.atom(rest), to_fmpq(scale)) if rest.op == op else self.poly(term)

    def _integer_part(self, poly: Poly) -> tuple[Poly, Poly]:
        whole = {m: fmpq(c.floor()) for m, c in poly.items() if not m or (c.q == 1 and self.is_integer(m))}
        return total(whole), total(poly, scaled(whole, -1))

    def is_integer(self, monomial: Monomial) -> bool:
        return all(e > 0 and e.denominator == 1 and plainly_integer(self.atoms[key]) for key, e in monomial)

    def _rational_power(self, base: Term, exponent: Fraction) -> Poly:
        if exponent.denominator > 1:
            pairs = self._nonnegative_factors(base, exponent < 0)
            return self.times(*[self._atom_power(atom, e * exponent) for atom, e in pairs])
        if exponent < 0:
            scale, pairs = self.factored(base)
            if not scale:
                return self.atom(power(0, -1))
            parts = [self.atom(atom, e * exponent.numerator) for atom, e in pairs]
            return self.times(self._rational_power(num(1 / scale), -exponent), *parts)
        result, square, left = constant(1), self.poly(base), exponent.numerator
        while left:
            result = self.times(result, square) if left % 2 else result
            left //= 2
            square = self.times(square, square) if left else square
        return result

    def _atom_power(self, atom: Term, exponent: Exponent) -> Poly:
        return (
            self.atom(atom, exponent)
            if atom.op != "num" or atom.value > 0
            else self.atom(power(atom, exponent))
        )

    def _nonnegative_factors(self, base: Term, nonzero: bool) -> Factors:
        """Non-negative atoms with exponents whose product is the base, which is known to be >= 0 or > 0."""
        scale, pairs = self.factored(base)
        if not scale:
            return [(num(0), 1)]
        signs = [">=" if e.denominator > 1 else self.ctx.sign(atom) for atom, e in pairs]
        settled = all(
            s in (">", ">=", "<", "<=") or e % 2 == 0 for s, (_, e) in zip(signs, pairs, strict=True)
        )
        found, rest = _primes(abs(scale)), num(1 if scale > 0 else -1)
        for sign, (atom, e) in zip(signs, pairs, strict=True):
            may_vanish = not (nonzero or e < 0 or sign in (">", "<"))
            if may_vanish and not settled:
                rest *= power(atom, e)  # where it vanishes, the other factors may have any sign
            elif sign in (">", ">="):
                found.append((atom, e))
            elif sign in ("<", "<="):
                found.append((-atom, e))
                rest *= -1 if e % 2 else 1
            elif e % 2 == 0:
                found.append((Term("abs", (-atom if core.looks_negative(atom) else atom,)), e))
            else:
                rest *= power(atom, e)
        if rest == MINUS_ONE:  # the base is <= 0 as well
            return [(num(0), 1)]
        return found if rest == ONE else [*found, (rest, 1)]

    def _log(self, base: Term) -> Poly:
        parts = []
        for atom, e in self._nonnegative_factors(base, True):
            part = self.poly(atom.args[0]) if atom.op == "exp" else self.atom(Term("log", (atom,)))
            parts.append(scaled(part, to_fmpq(e)))
        return total(*parts)

    def _exp(self, exponent: Poly) -> Poly:
        parts = []
        for monomial, scale in exponent.items():
            atom = exp(mul(*[power(self.atoms[key], e) for key, e in monomial])) if monomial else E
            parts.append(self._atom_power(atom, to_exponent(scale)))
        return self.times(*parts)

    def _power(self, base: Term, exponent: Term) -> Poly:
        sign = self.ctx.sign(base)
        if sign == ">":
            return self._exp(self.times(self.tidy(exponent), self._log(base)))
        if sign == "<" and base != MINUS_ONE:
            return self.times(self._power(MINUS_ONE, exponent), self.poly(power(-base, exponent)))
        base, spread = self.term(self.tidy(base)), self.tidy(exponent)
        whole, rest = self._integer_part(spread)
        if rest or sign not in ("<", "!="):
            return self._function(power(base, self.term(spread)), "pow")
        parts = []
        for monomial, times in whole.items():
            if base == MINUS_ONE and monomial:  # n^k has the parity of n
                parts.append(self.atom(base ** mul(*[self.atoms[key] for key, _ in monomial]), int(times.p)))
            elif monomial:
                parts.append(self.atom(base ** self.term({monomial: fmpq(1)}), int(times.p)))
            else:
                parts.append(self.poly(base ** int(times.p)))
        return self.times(*parts)

    def _abs(self, term: Term) -> Poly:
        scale, pairs = self.factored(term)
        parts = [constant(abs(scale))]
        for atom, e in pairs:
            sign = ">=" if e.denominator > 1 or e % 2 == 0 else self.ctx.sign(atom)
            if sign in (">", ">=", "<", "<="):
                parts.append(scaled(self.atom(atom, e), 1 if sign[0] == ">" else -1))
            elif atom.op != "pow" or atom.args[0] != MINUS_ONE:
                parts.append(self.atom(fn("abs", atom), e))
        return self.times(*parts)

    def _wave(self, angle: Poly, sine: bool) -> Poly:
        """The addition formula takes off whole turns, multiples of pi/12 that have values, and arcsines."""
        for monomial, scale in angle.items():
            known = self._known_angle(monomial, scale)
            if known is not None:
                part, sin, cos = known
                rest = total(angle, {monomial: -part})
                first = self.times(self.poly(cos), self._wave(rest, sine))
                second = self.times(self.poly(sin if sine else -sin), self._wave(rest, not sine))
                return total(first, second)
        name = "sin" if sine else "cos"
        term = self.term(angle)
        leading = min((m for m in angle if m != ((PI.key, 1),)), default=None)
        if leading is not None and angle[leading] < 0:
            return scaled(self._wave(scaled(angle, -1), sine), -1 if sine else 1)
        return self._function(fn(name, term), name)

    def _known_angle(self, monomial: Monomial, scale: fmpq) -> tuple[fmpq, Term, Term] | None:
        """How much of the monomial can be taken off, with its sine and cosine."""
        multiple = merged(monomial, ((PI.key, -1),))
        if not multiple:
            part = scale if scale.q in (1, 2, 3, 4, 6) else fmpq((2 * scale).floor(), 2)
            turn = to_exponent(part) * PI
            return (part, fn("sin", turn), fn("cos", turn)) if part else None
        if scale.q == 1 and (PI.key, 1) in monomial and self.is_integer(multiple):
            return scale, num(0), MINUS_ONE ** self.term({multiple: scale})
        atom = self.atoms[monomial[0][0]] if len(monomial) == 1 and monomial[0][1] == 1 else ONE
        if atom.op in ("asin", "atan") and 1 <= abs(scale) <= 6:
            u, step = atom.args[0], 1 if scale > 0 else -1
            if atom.op == "asin":
                return fmpq(step), step * u, sqrt(1 - u**2)
            return fmpq(step), step * u / sqrt(1 + u**2), 1 / sqrt(1 + u**2)
        return None


def _plain(term: Term) -> bool:
    """Whether a rational power is one that expands to other atoms, unlike 0^-1 and (-1)^(1/2)."""
    return term.args[0].op != "num"


def _primes(value: Fraction) -> Factors:
    """A positive rational as a product of powers of integers, which are primes unless they are large."""
    return [
        (num(int(prime)), sign * int(times))
        for n, sign in ((value.numerator, 1), (value.denominator, -1))
        for prime, times in (fmpz(n).factor() if n < 2**64 else fmpz(n).factor_smooth(12))
    ]
