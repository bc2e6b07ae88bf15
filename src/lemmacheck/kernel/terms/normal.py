"""Normal forms. Each result equals the term at every point of the context at which the term is defined.

The zero test clears denominators, which are not zero there, and turns products of sines and cosines into
sums. If nothing is left, the term is zero. If something is left, the test says nothing.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Poly, scaled, total
from lemmacheck.kernel.terms.core import Term, fn, mul

if TYPE_CHECKING:
    from lemmacheck.kernel.terms.context import Context


def expand(term: Term, ctx: Context) -> Term:
    """A sum of monomials."""
    return ctx.expander.term(ctx.expander.poly(term))


def factor_list(term: Term, ctx: Context) -> list[Term]:
    """A number, then powers of atoms and of irreducible polynomials, whose product is the term."""
    scale, pairs = ctx.expander.factored(term)
    ctx.expander.atoms.update({atom.key: atom for atom, _ in pairs})
    return [mul(scale), *[ctx.expander.raised(atom.key, exponent) for atom, exponent in pairs]]


def linearized(poly: Poly, ctx: Context) -> Poly:
    """With products of sines and cosines turned into sums."""
    expander = ctx.expander
    done: Poly = {}
    while poly:
        pending = []
        for monomial, scale in poly.items():
            waves = [
                expander.atoms[key]
                for key, e in monomial
                if expander.atoms[key].op in ("sin", "cos") and e >= 1 and e.denominator == 1
                for _ in range(min(int(e), 2))
            ]
            if len(waves) < 2:
                done[monomial] = done.get(monomial, 0) + scale
                continue
            a, b = waves[:2]
            rest = expander.times({monomial: scale}, expander.atom(a, -1), expander.atom(b, -1))
            pending.append(expander.times(rest, scaled(expander.poly(_product_to_sum(a, b)), fmpq(1, 2))))
        poly = total(*pending)
    return total(done)


def _product_to_sum(a: Term, b: Term) -> Term:
    """Twice the product of two sines or cosines."""
    a, b = (b, a) if a.op == "cos" else (a, b)
    u, v = a.args[0], b.args[0]
    if a.op != b.op:
        return fn("sin", u + v) + fn("sin", u - v)
    return fn("cos", u - v) + (1 if a.op == "cos" else -1) * fn("cos", u + v)


def is_zero(term: Term, ctx: Context) -> bool:
    top, _ = ctx.expander.together(ctx.expander.poly(term))
    return not linearized(top, ctx)
