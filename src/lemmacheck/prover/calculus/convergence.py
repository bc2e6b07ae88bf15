"""Convergence of series and improper integrals that have no closed form, by comparison.

A function that is continuous inside a piece is integrable at a finite end if it is O(distance^-p) there for
a p < 1, and at an infinite end if it is O(x^-p) for a p > 1; a power of the logarithm may be the margin, and
the same test serves series. Sines, cosines and signs are bounded by 1. A series also converges if the ratio
of its terms tends to less than 1 in size. A sinusoid times a g that tends to 0, and whose derivative passes
the test, is integrable by parts (Dirichlet).
"""

from __future__ import annotations

from fractions import Fraction

from lemmacheck.kernel.terms.core import (
    ONE,
    OO,
    ZERO,
    Term,
    as_power,
    factors,
    is_infinite,
    is_whole,
    log,
    mul,
    num,
    subterms,
)
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff, regular
from lemmacheck.kernel.terms.logic import all_of, ge, gt, lt, ne
from lemmacheck.prover.calculus import gosper
from lemmacheck.prover.calculus.algebra import at, between, linear, monomials, nodes
from lemmacheck.prover.calculus.obligations import check, first, first_of, given, require, require_defined
from lemmacheck.prover.calculus.recurrences import identity
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.methods.limits import limit
from lemmacheck.prover.proof import Proof

_MARGINS = (ONE, num(Fraction(1, 2)), num(Fraction(1, 1000)))


def _finite_limit(term: Term, x: Term, end: Term, side: int, ctx: Context) -> Term:
    value = given(limit(term, x, end, side, ctx))
    check(not is_infinite(value))
    require_defined(value, ctx)
    return value


def _without_bounded(monomial: Term) -> Term:
    """The product without those of its factors that are at most 1 in size."""

    def bounded(part: Term) -> bool:
        base, power = as_power(part)
        base = base.args[0] if base.op == "abs" else base
        return base == -ONE or (base.op in ("sin", "cos", "sign") and power.op == "num" and power.value > 0)

    return mul(*[part for part in factors(monomial) if not bounded(part)])


def _decays(f: Term, x: Term, end: Term, side: int, ctx: Context) -> Proof:
    """That f is absolutely integrable at the end, from which the range lies on the given side."""
    distance = -side * x if is_infinite(end) else side * (x - end)
    margins = list(_MARGINS)
    for node in subterms(f):  # with a symbolic power, the margin is symbolic too
        if node.op == "pow" and node.args[1].free and x not in node.args[1].free:
            margins += [m for m in (node.args[1] + 1, -node.args[1] - 1, node.args[1]) if ctx.holds(gt(m))]

    large = distance if is_infinite(end) else 1 / distance
    margins = [margin for margin in margins if ctx.holds(defined(margin))]
    models = [large**-margin / distance for margin in margins]
    models += [log(large) ** (-1 - margin) / distance for margin in margins if nodes(f, "log")]

    def compared(g: Term, model: Term) -> Proof:
        _finite_limit(g / model, x, end, side, ctx)
        return Proof("comparison", (g, " is O(", model, ") as ", x, " tends to ", end))

    def small(g: Term) -> Proof:
        return first_of(models, lambda model: compared(g, model))

    def termwise() -> Proof:
        parts = [_without_bounded(part) for part in monomials(f, x)]
        check(parts != [f])
        return Proof("comparison", (f, " is bounded term by term"), tuple(map(small, dict.fromkeys(parts))))

    return first(lambda: small(f), termwise)


def integrable(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> tuple[Proof, ...]:
    """That f, which has one formula on the piece, has a convergent integral over it."""
    inside = ctx.assuming(between(lower, x, upper))
    proofs = list(require(continuous(f, x), inside))
    for end, side in ((lower, 1), (upper, -1)):
        if is_infinite(end) or not ctx.holds(at(continuous(f, x), x, end)):
            tests = [_decays, _oscillates] if is_infinite(end) else [_decays]
            proofs.append(first_of(tests, lambda test: test(f, x, end, side, ctx)))  # noqa: B023
    return tuple(proofs)


def _oscillates(f: Term, x: Term, end: Term, side: int, ctx: Context) -> Proof:
    waves = [part for part in factors(f) if part.op in ("sin", "cos") and x in part.free]
    check(len(waves) == 1 and ctx.holds(ne(given(linear(waves[0].args[0], x))[0])))
    return _fades(mul(*[part for part in factors(f) if part != waves[0]]), x, end, side, ctx)


def _fades(g: Term, x: Term, end: Term, side: int, ctx: Context) -> Proof:
    proofs = require(regular(g, x), ctx.assuming(gt(-side * x, 10)))
    check(ctx.is_zero(_finite_limit(g, x, end, side, ctx)))
    text = (g, " tends to 0 and has bounded variation, and its factor oscillates")
    return Proof("Dirichlet's test", text, (*proofs, _decays(diff(g, x), x, end, side, ctx)))


def shrinking(f: Term, k: Term, lower: Term, ctx: Context) -> Proof:
    """That f, defined from `lower` on, is O(q^k) for some q < 1."""

    def by_ratio(g: Term) -> Proof:
        late = ctx.assuming(ge(k, lower), ge(k, 10))
        ratio, x = factor(gosper.ratio(g, k), late), ctx.fresh("x", False, g)
        value = _finite_limit(at(ratio, k, x), x, OO, -1, ctx)
        proofs = (*require(all_of(gt(value, -1), lt(value, 1)), ctx), *require_defined(ratio, late))
        text = ("the ratio of successive values of ", g, " tends to ", value)
        return Proof("ratio test", text, (identity(at(g, k, k + 1) - ratio * g, late), *proofs))

    parts = [by_ratio(_without_bounded(part)) for part in monomials(f, k)]
    return parts[0] if len(parts) == 1 else Proof("comparison", (f, " shrinks term by term"), tuple(parts))


def summable(f: Term, k: Term, lower: Term, ctx: Context) -> Proof:
    """That the series from `lower` to infinity converges."""
    x = ctx.fresh("x", False, f)

    def alternating() -> Proof:
        signs = [part for part in factors(f) if as_power(part)[0] == -ONE and k in part.free]
        check(len(signs) == 1 and is_whole(signs[0].args[1] - k))
        return _fades(at(mul(*[part for part in factors(f) if part != signs[0]]), k, x), x, OO, -1, ctx)

    check(f != ZERO)
    return first(
        lambda: _decays(at(f, k, x), x, OO, -1, ctx), lambda: shrinking(f, k, lower, ctx), alternating
    )
