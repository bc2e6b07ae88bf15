"""Other forms of a term. Each equals it at every point of the context at which it is defined."""

import math
from fractions import Fraction

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Poly, constant, scaled, total
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import (
    ONE,
    ZERO,
    Term,
    add,
    as_power,
    coefficient,
    factors,
    fn,
    is_whole,
    mul,
    subterms,
    summands,
)
from lemmacheck.kernel.terms.normal import expand, factor_list, linearized


def together(term: Term, ctx: Context) -> tuple[Term, Term]:
    """An expanded numerator and a denominator, which is not zero."""
    top, below = ctx.expander.together(ctx.expander.poly(term))
    return ctx.expander.term(top), ctx.expander.term({below: fmpq(1)})


def factor(term: Term, ctx: Context) -> Term:
    """The term in lowest terms, as a product."""
    return mul(*factor_list(term, ctx))


def polynomial(term: Term, x: Term, ctx: Context) -> list[Term] | None:
    """The coefficients of 1, x, x^2, ... if the term expands to a polynomial in the symbol or atom x."""
    expander = ctx.expander
    rows: dict[int, Poly] = {}
    for monomial, scale in expander.poly(term).items():
        degree = dict(monomial).get(x.key, 0)
        rest = tuple(pair for pair in monomial if pair[0] != x.key)
        if not (0 <= degree <= 1000 and degree.denominator == 1) or any(
            x.key in key and _has(expander.atoms[key], x) for key, _ in rest
        ):
            return None
        rows.setdefault(int(degree), {})[rest] = scale
    return [expander.term(rows.get(degree, {})) for degree in range(max(rows, default=0) + 1)]


def _has(term: Term, part: Term) -> bool:
    return part in term.free if part.op == "sym" else part in subterms(term, True)


def linearize(term: Term, ctx: Context) -> Term:
    """The expansion, with products of sines and cosines turned into sums."""
    return ctx.expander.term(linearized(ctx.expander.poly(term), ctx))


def open_angles(waves: list[Term], ctx: Context) -> dict[Term, Term]:
    """Each sine and cosine as a polynomial in the sines and cosines of as few, simple angles as will do."""
    angles = {wave: [coefficient(part) for part in summands(expand(wave.args[0], ctx))] for wave in waves}
    units: dict[Term, Fraction] = {}
    for scale, rest in (pair for pairs in angles.values() for pair in pairs):
        known = units.get(rest, abs(scale))
        top, bottom = (
            math.gcd(known.numerator, scale.numerator),
            math.lcm(known.denominator, scale.denominator),
        )
        units[rest] = Fraction(top, bottom)
    opened = {}
    for wave, pairs in angles.items():
        if any(not scale for scale, _ in pairs) or sum(abs(scale / units[rest]) for scale, rest in pairs) > 8:
            continue
        sin, cos = constant(0), constant(1)
        times = ctx.expander.times
        for scale, rest in pairs:
            unit = rest * (units[rest] if scale > 0 else -units[rest])
            s, c = ctx.expander.poly(fn("sin", unit)), ctx.expander.poly(fn("cos", unit))
            for _ in range(int(abs(scale) / units[rest])):
                sin, cos = (
                    total(times(sin, c), times(cos, s)),
                    total(times(cos, c), scaled(times(sin, s), -1)),
                )
        opened[wave] = ctx.expander.term(sin if wave.op == "sin" else cos)
    return opened


def without_squared_sines(term: Term, ctx: Context) -> Term:
    """The expansion, with sin^2 written as 1 - cos^2."""

    def lowered(part: Term) -> Term:
        base, exponent = as_power(part)
        if base.op != "sin" or not is_whole(exponent) or exponent.value < 2:
            return part
        return (ONE - fn("cos", base.args[0]) ** 2) ** (exponent.value // 2) * base ** (exponent.value % 2)

    parts = summands(expand(term, ctx))
    return expand(add(ZERO, *[mul(*map(lowered, factors(part))) for part in parts]), ctx)
