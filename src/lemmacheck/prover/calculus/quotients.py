"""Suggesting antiderivatives of quotients, by undetermined coefficients. Nothing here is trusted.

The antiderivative of a rational function, of a polynomial times a power of the root of a quadratic, or of a
trigonometric polynomial over a power of a + b cos + c sin, is a combination of a few known functions.
"""

from collections.abc import Sequence

from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    ZERO,
    Term,
    add,
    as_power,
    factors,
    fn,
    is_whole,
    log,
    sqrt,
    subterms,
)
from lemmacheck.kernel.terms.derivatives import diff
from lemmacheck.kernel.terms.logic import gt, lt
from lemmacheck.prover.calculus.algebra import coefficients, combination, linear, monomials, nodes
from lemmacheck.prover.calculus.obligations import check, first, given, nonzero
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor, linearize, together

MAX_CANDIDATES = 24


def antiderivative(f: Term, x: Term, ctx: Context, inside: Context) -> Term:
    kinds = {node.op for node in subterms(f) if x in node.free} - {"sym", "add", "mul", "pow"}
    roots = [p for p in nodes(f, "pow") if x in p.free and not is_whole(p.args[1])]
    check(kinds <= {"sin", "cos"} and not (kinds and roots))
    if roots:
        return _combined(f, _algebraic(f, roots, x, ctx, inside), x, ctx, inside)
    return _combined(f, (_trigonometric if kinds else _rational)(f, x, ctx, inside), x, ctx, inside)


def among(f: Term, candidates: Sequence[Term], x: Term, ctx: Context, inside: Context) -> Term:
    """A combination of the candidates whose derivative is f."""
    return _combined(f, [(c, diff(c, x)) for c in candidates], x, ctx, inside)


def _combined(f: Term, pairs: Sequence[tuple[Term, Term]], x: Term, ctx: Context, inside: Context) -> Term:
    check(len(pairs) <= MAX_CANDIDATES)
    weights = given(combination(f, [slope for _, slope in pairs], x, inside))
    for weight in weights:
        nonzero(together(weight, ctx)[1], ctx)
    return add(*[weight * function for weight, (function, _) in zip(weights, pairs, strict=True)])


def log_of_size(term: Term, inside: Context) -> Term:
    """log |term|."""
    if inside.holds(gt(term)):
        return log(term)
    return log(-term) if inside.holds(lt(term)) else log(fn("abs", term))


def _rational(f: Term, x: Term, ctx: Context, inside: Context) -> list[tuple[Term, Term]]:
    top, bottom = (given(coefficients(side, x)) for side in together(f, ctx))
    plain = [x**n for n in range(1, len(top) - len(bottom) + 2)]
    special = []
    for base, exponent in map(as_power, factors(factor(f, ctx))):
        if x not in base.free or exponent.value > 0:
            continue
        terms = given(coefficients(base, x))
        check(len(terms) <= 3)
        nonzero(terms[-1], ctx)
        plain += [x**i / base**n for n in range(1, int(-exponent.value)) for i in range(len(terms) - 1)]
        special.append((log_of_size(base, inside), diff(base, x) / base))
        if len(terms) == 3:
            special.append((_over_quadratic(terms, x, ctx, inside), 1 / base))
    return [(function, diff(function, x)) for function in plain] + special


def _over_quadratic(terms: Sequence[Term], x: Term, ctx: Context, inside: Context) -> Term:
    c, b, a = terms
    gap, slope = nonzero(4 * a * c - b**2, ctx), 2 * a * x + b
    if ctx.holds(gt(gap)):
        root = ctx.simplify(sqrt(gap), None)
        return 2 * fn("atan", slope / root) / root
    root = sqrt(-gap)
    return (log_of_size(slope - root, inside) - log_of_size(slope + root, inside)) / root


def _algebraic(f: Term, roots: list[Term], x: Term, ctx: Context, inside: Context) -> list[tuple[Term, Term]]:
    check(len(roots) == 1 and is_whole(2 * roots[0].args[1]))
    base, exponent = roots[0].args
    terms = given(coefficients(base, x))
    check(len(terms) == 3)
    c, b, a = terms
    lowest = min(exponent.value + 1, HALF.value)
    degree = len(given(coefficients(f / roots[0], x))) + int(2 * (exponent.value - lowest))
    plain = [x**n * base**lowest for n in range(degree + 1)]
    if ctx.holds(lt(a)):
        arc = fn("asin", (-2 * a * x - b) / ctx.simplify(sqrt(b**2 - 4 * a * c), None)) / sqrt(-a)
    else:
        arc = log(2 * a * x + b + 2 * sqrt(a) * sqrt(base)) / sqrt(a)
    return [(function, diff(function, x)) for function in plain] + [(arc, 1 / sqrt(base))]


def _trigonometric(f: Term, x: Term, ctx: Context, inside: Context) -> list[tuple[Term, Term]]:
    """The arctangent here has no jump, unlike the one that the half-angle substitution gives."""
    below = [p for p in map(as_power, factors(f)) if is_whole(p[1]) and p[1].value < 0]
    check(len(below) == 1)
    base, order = below[0][0], int(-below[0][1].value)
    parts = monomials(linearize(base, ctx), x)
    angles = list(dict.fromkeys(part.args[0] for part in parts if part.op in ("sin", "cos")))
    check(len(angles) == 1)
    frequency = nonzero(given(linear(angles[0], x))[0], ctx)
    cos, sin = fn("cos", angles[0]), fn("sin", angles[0])
    a, b, c = (parts.pop(part, ZERO) for part in (ONE, cos, sin))
    check(not parts)
    plain = [x, cos, sin, *[top / base**n for n in range(1, max(2, order)) for top in (ONE, cos, sin)]]
    pairs = [(function, diff(function, x)) for function in plain]
    pairs.append((log_of_size(base, inside), diff(base, x) / base))

    def without_zero() -> list[tuple[Term, Term]]:
        check(a != ZERO and (gap := factor(a**2 - b**2 - c**2, ctx)) != ZERO and ctx.plausible(gt(gap)))
        root = inside.simplify(sqrt(gap), None) * (-1 if ctx.holds(lt(a)) else 1)
        turn = fn("atan", (b * sin - c * cos) / (a + root + b * cos + c * sin))
        return [((x - 2 * turn / frequency) / root, 1 / base)]

    return first(lambda: without_zero() + pairs, lambda: pairs)
