"""Sums that are a polynomial times the terms of a series whose value is known.

If G(x) is the sum of c_j x^j, the sum of j(j-1)...(j-m+1) c_j x^j is x^m times the m-th derivative of G, for
a polynomial and inside the radius of convergence of a power series. Newton's formula writes any polynomial
in j with those products. A power b^(s j + t) is b^t (b^s)^j wherever b^s and b^t are defined and j >= 0. A
few terms missing from either end of the range are subtracted.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from flint import fmpq

from lemmacheck.kernel.terms.binders import big
from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    OO,
    PI,
    ZERO,
    E,
    Term,
    add,
    as_power,
    factors,
    fn,
    is_whole,
    log,
    looks_negative,
    mul,
    num,
)
from lemmacheck.kernel.terms.derivatives import defined, diff
from lemmacheck.kernel.terms.logic import TRUE, all_of, cases, ge, gt, integer, le, lt
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus.algebra import at, coefficients, linear, separate
from lemmacheck.prover.calculus.gamma import rising
from lemmacheck.prover.calculus.obligations import Found, check, first_of, given, require, require_defined
from lemmacheck.prover.calculus.shapes import Powers
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.proof import Proof

MAX_MISSING = 12
Summed = tuple[Term, Term, tuple[Fact, ...]]  # the value, the condition for it, and the facts used


@dataclass(frozen=True)
class KnownSeries:
    """The sum over j of rational * the `special` factors * base^exponent for each of the `powers`."""

    j: Term
    rational: Term
    special: tuple[Term, ...]
    powers: tuple[tuple[Term, Term], ...]
    lower: Term
    upper: Term

    def indexed_by(self, index: Term) -> KnownSeries:
        """The same terms, with an integer linear function of j as the index."""
        slope, shift = given(linear(index, self.j))
        check(slope in (ONE, num(2)) or (slope == -ONE and self.upper != OO))
        old = (self.j - shift) / slope
        ends = [OO if end == OO else at(index, self.j, end) for end in (self.lower, self.upper)]
        return KnownSeries(
            self.j,
            at(self.rational, self.j, old),
            tuple(at(part, self.j, old) for part in self.special),
            tuple((base, at(exponent, self.j, old)) for base, exponent in self.powers),
            *(ends if slope != -ONE else ends[::-1]),
        )

    def geometric(self, n: Term | None = None) -> tuple[Term, Term, Term, Term]:
        """c, x and y with c x^j y^(n-j) the product of the powers, and the condition for that."""
        pieces: tuple[list[Term], list[Term], list[Term]] = ([], [], [])
        for base, exponent in self.powers:
            slope, shift = given(linear(exponent, self.j))
            falling = n is not None and looks_negative(slope)
            pieces[0].append(base ** (shift + slope * n if falling and n is not None else shift))
            pieces[1 + falling].append(base ** (-slope if falling else slope))
        condition = all_of(*[defined(part) for side in pieces for part in side])
        return mul(*pieces[0]), mul(*pieces[1]), mul(*pieces[2]), condition

    def newton(self, ctx: Context) -> list[Term]:
        """The coefficients of 1, j, j(j-1), ... in the rational factor, which must be a polynomial."""
        polynomial = expand(factor(self.rational, ctx), ctx)
        values = [at(polynomial, self.j, i) for i in range(len(given(coefficients(polynomial, self.j))))]
        found = []
        for m in range(len(values)):
            found.append(factor(values[0], ctx) / math.factorial(m))
            values = [b - a for a, b in zip(values, values[1:], strict=False)]  # noqa: RUF007
        return found


def total(kernel: Term, cofactor: Term, k: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """For a finite lower limit, and upper >= lower - 1."""
    constant, kernel = separate(kernel, k)
    powers, special = [], []
    for part in factors(kernel) if kernel != ONE else ():
        base, exponent = (E, part.args[0]) if part.op == "exp" else as_power(part)
        if k not in base.free:
            powers.append((base, exponent))
        else:
            special += [base, base] if exponent == num(2) else [part]
    terms = KnownSeries(k, constant * cofactor, tuple(special), tuple(powers), lower, upper)
    infinite = (_geometric, _exponential, _negative_binomial, _logarithmic, _zeta) if upper == OO else ()
    value, condition, facts = first_of((_binomial, _vandermonde, *infinite), lambda rule: rule(terms, ctx))
    proofs = (*require(condition, ctx), *require_defined(value, ctx))
    text = (big("sum", constant * kernel * cofactor, k, lower, upper), " = ", value)
    return Found(value, Proof("standard sum", text, proofs, ctx.cite(*facts)))


def _missing(gap: Term, ctx: Context) -> range:
    """The offsets of the terms by which a range stops short of the series' own."""
    if ctx.holds(le(gap)):
        return range(0)
    check(is_whole(gap) and gap.value <= MAX_MISSING)
    return range(int(gap.value))


def _weighted(weights: list[Term], j: Term) -> Term:
    return add(*[weight * rising(j - m + 1, m) for m, weight in enumerate(weights)])


def _binomial(terms: KnownSeries, ctx: Context) -> Summed:
    terms = _with_binomial(terms, ctx)
    n, index = terms.special[0].args
    check(terms.j not in n.free and ctx.holds(all_of(integer(n), ge(n), integer(index))))
    check(given(linear(index, terms.j))[0] in (ONE, -ONE))
    terms = terms.indexed_by(index)
    j = terms.j
    for _ in range(3):  # binomial(n, j)/(j + 1) = binomial(n + 1, j + 1)/(n + 1)
        if coefficients(expand(factor(terms.rational, ctx), ctx), j) is None and ctx.holds(ge(terms.lower)):
            n += 1
            terms = replace(terms, rational=terms.rational * (j + 1) / n).indexed_by(j + 1)
    weights = terms.newton(ctx)
    c, x, y, condition = terms.geometric(n)
    value = ZERO
    for m, weight in enumerate(weights):
        value += weight * cases(ge(n, m) if m else TRUE, rising(n - m + 1, m) * x**m * (x + y) ** (n - m), 0)
    gaps = [num(i) for i in _missing(terms.lower, ctx)]
    gaps += [n - i for i in (_missing(n - terms.upper, ctx) if terms.upper != OO else ())]
    value -= add(*[_weighted(weights, i) * fn("binomial", n, i) * x**i * y ** (n - i) for i in gaps])
    return c * value, condition, (table.BINOMIAL_THEOREM,)


def _with_binomial(terms: KnownSeries, ctx: Context) -> KnownSeries:
    """The series with 1/(j! (n-j)!) written as a binomial coefficient, its only special factor."""
    below = [base.args[0] for base, e in map(as_power, terms.special) if base.op == "gamma" and e == -ONE]
    if len(below) == len(terms.special) == 2:
        n = add(*below) - 2
        check(ctx.holds(all_of(*map(integer, below), ge(n))))
        special = (Term("binomial", (n, below[0] - 1)),)
        return replace(terms, rational=terms.rational / fn("gamma", n + 1), special=special)
    check([part.op for part in terms.special] == ["binomial"])
    return terms


def _vandermonde(terms: KnownSeries, ctx: Context) -> Summed:
    """j(j-1)...(j-m+1) binomial(a, j) is a(a-1)...(a-m+1) binomial(a-m, j-m)."""
    check([part.op for part in terms.special] == ["binomial"] * 2 and not terms.powers)
    check(given(linear(index := terms.special[0].args[1], terms.j))[0] in (ONE, -ONE))
    check(ctx.holds(integer(index)))
    terms = terms.indexed_by(index)
    j, (a, _), (b, other) = terms.j, *[part.args for part in terms.special]
    check(j not in a.free | b.free)
    natural = [ctx.holds(all_of(integer(top), ge(top))) for top in (a, b)]
    n = other + j if j not in (other + j).free or not natural[1] else b - other + j
    check(j not in n.free and ctx.holds(integer(n)))
    check(ctx.holds(le(terms.lower)) or (natural[1] and ctx.holds(le(terms.lower, n - b))))
    check(
        terms.upper == OO or any(ctx.holds(ge(terms.upper, top)) for top in ([n, a] if natural[0] else [n]))
    )
    parts = [
        w * rising(a - m + 1, m) * fn("binomial", a + b - m, n - m) for m, w in enumerate(terms.newton(ctx))
    ]
    return add(*parts), TRUE, (table.VANDERMONDE,)


def _power_series(
    terms: KnownSeries, function: Callable[[Term], Term], coefficient: Callable[[int], Term], ctx: Context
) -> tuple[Term, Term, Term]:
    """The value for j >= lower, the point x, and a condition; `function` has the given coefficients."""
    weights = terms.newton(ctx)
    c, x, _, condition = terms.geometric()
    w = ctx.fresh("w", False, x, *terms.special, terms.rational)
    derivative, value = function(w), ZERO
    for m, weight in enumerate(weights):
        value += weight * x**m * at(derivative, w, x)
        derivative = diff(derivative, w)
    check(ctx.holds(ge(terms.lower)))
    value -= add(*[_weighted(weights, num(i)) * coefficient(i) * x**i for i in _missing(terms.lower, ctx)])
    return c * value, x, condition


def _geometric(terms: KnownSeries, ctx: Context) -> Summed:
    check(not terms.special and terms.powers)
    terms = terms.indexed_by(terms.j - terms.lower)
    value, x, condition = _power_series(terms, lambda w: 1 / (1 - w), lambda i: ONE, ctx)
    return value, all_of(condition, gt(x, -1), lt(x, 1)), ()


def _exponential(terms: KnownSeries, ctx: Context) -> Summed:
    """1/j! over all j, or over the even or the odd j, where the signs may alternate."""
    check(len(terms.special) == 1)
    base, power = as_power(terms.special[0])
    check(base.op == "gamma" and power == -ONE)
    slope, shift = given(linear(base.args[0] - 1, terms.j))
    check(ctx.holds(integer(shift)))
    name, signs = "exp", [1, 1, 1, 1]
    if slope != ONE:
        check(is_whole(shift))
        odd, turn = int(shift.value) % 2, dict(terms.powers).get(-ONE)
        name, signs = ("cosh", "sinh")[odd], [1 - odd, odd] * 2
        if turn is not None:
            check(is_whole(turn - terms.j))
            sign = (-ONE) ** (turn - terms.j - (shift - odd) / 2)
            powers = tuple(pair for pair in terms.powers if pair[0] != -ONE)
            terms = replace(terms, rational=sign * terms.rational, powers=powers)
            name, signs = ("cos", "sin")[odd], [1 - odd, odd, odd - 1, -odd]
    terms = terms.indexed_by(base.args[0] - 1)
    value, _, condition = _power_series(
        terms, lambda w: fn(name, w), lambda i: num(signs[i % 4]) / math.factorial(i), ctx
    )
    return value, condition, (table.EXPONENTIAL_SERIES,)


def _negative_binomial(terms: KnownSeries, ctx: Context) -> Summed:
    """binomial(j + a - 1, j) is the coefficient of x^j in (1 - x)^-a."""
    check([part.op for part in terms.special] == ["binomial"])
    top, index = terms.special[0].args
    if terms.j not in index.free:
        check(ctx.holds(all_of(integer(top), integer(index), ge(index))))
        index = top - index
    a = top - index + 1
    check(terms.j not in a.free and ctx.holds(all_of(gt(a), integer(index))))
    check(given(linear(index, terms.j))[0] == ONE)
    value, x, condition = _power_series(
        terms.indexed_by(index), lambda w: (1 - w) ** -a, lambda i: rising(a, i) / math.factorial(i), ctx
    )
    return value, all_of(condition, gt(x, -1), lt(x, 1)), (table.BINOMIAL_SERIES,)


def _logarithmic(terms: KnownSeries, ctx: Context) -> Summed:
    check(not terms.special and terms.powers)
    slope, intercept = given(linear(factor(1 / terms.rational, ctx), terms.j))
    check(is_whole(intercept / slope))
    terms = terms.indexed_by(terms.j + intercept / slope)
    check(ctx.holds(ge(terms.lower, 1)))
    c, x, _, condition = terms.geometric()
    head = add(*[x ** (i + 1) / (i + 1) for i in _missing(terms.lower - 1, ctx)])
    return (
        c * (-log(1 - x) - head) / slope,
        all_of(condition, ge(x, -1), lt(x, 1)),
        (table.LOGARITHMIC_SERIES,),
    )


def _zeta(terms: KnownSeries, ctx: Context) -> Summed:
    """The sum of j^-s defines zeta(s). Taking out its even terms gives the odd and the alternating sums."""
    j, turn = terms.j, dict(terms.powers).get(-ONE)
    check(len(terms.powers) == (turn is not None) and (turn is None or is_whole(turn - j)))
    shape = Powers(j, ctx.assuming(ge(j, terms.lower)), True).include(mul(terms.rational, *terms.special))
    check(len(shape.bases) == 1 and shape.exponent == ZERO)
    ((base, power),) = shape.bases.items()
    s, (slope, intercept) = -power, given(linear(base, j))
    shift = intercept / slope
    check(is_whole(shift) or (is_whole(shift - HALF) and turn is None))
    start, sign = ONE if is_whole(shift) else HALF, ONE if turn is None else -ONE
    value = fn("zeta", s) * (
        num(2) ** s - 1 if start == HALF else 1 if turn is None else 1 - num(2) ** (1 - s)
    )
    check(ctx.holds(all_of(gt(slope), gt(terms.lower + shift))))
    value -= add(*[sign**i * (start + i) ** power for i in _missing(terms.lower + shift - start, ctx)])
    first_sign = ONE if turn is None else sign ** at(turn, j, start - shift)
    return shape.constant * slope**power * first_sign * value, gt(s, 1), ()


def even_zeta(node: Term, ctx: Context) -> Found:
    """zeta(2n), which the table's recurrence makes a Bernoulli number times a power of pi."""
    (s,) = node.args
    check(is_whole(s / 2) and 2 <= s.value <= 100)
    bernoulli = fmpq.bernoulli(n := int(s.value))
    value = abs(Fraction(int(bernoulli.p), int(bernoulli.q))) * (2 * PI) ** n / (2 * math.factorial(n))
    return Found(value, Proof("table", (node, " = ", value), (), ctx.cite(table.EVEN_ZETA)))
