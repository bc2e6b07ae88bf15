"""Real algebra: the Positivstellensatz, in the cases of some disjunctions.

At a counterexample the facts hold, as do the negation of the goal, instances of the library and any lemmas
that have been shown. Each comparison among them gives the sign of a polynomial in atoms. A product of such
polynomials and a square is not negative, and a multiple of one that is 0 is 0. So if a sum of these, one of
which is positive, is the polynomial 0, there is no counterexample.
"""

import math
from collections.abc import Iterator
from fractions import Fraction

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Poly, Ring, constant, to_fmpq, total
from lemmacheck.kernel.rules import facts
from lemmacheck.kernel.rules.rule import CONDITION, DEFINED, RATIONAL, TEXT, WHOLE, C, Goals, check, rule
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import FALSE, conjuncts, gt, lt, negate

Instance = tuple[str, tuple[Term, ...]]
#: A weight, the places of comparisons among what is known, and a combination of the monomials (none is 1).
#: That is squared, unless one of the comparisons is an equation.
Product = tuple[Fraction, tuple[int, ...], tuple[tuple[int, Fraction], ...]]
#: The place of the formula whose cases follow, in order; or -1, and the products whose sum is 0.
Node = tuple[int, tuple[Product, ...]]
_NODE = (WHOLE, [(RATIONAL, [WHOLE], [(WHOLE, RATIONAL)])])


def numerator(term: Term, ctx: Context) -> Poly:
    """A polynomial with the sign of the term."""
    expander = ctx.expander
    top, below = expander.together(expander.poly(term))
    for key, exponent in below:
        atom = expander.atoms[key]
        if exponent % 2 == 1 and -1 in ctx.signs.of(atom):
            either = 1 in ctx.signs.of(atom)
            top = expander.times(top, expander.atom(atom) if either else constant(-1))
    return top


def constraint(comparison: Term, ctx: Context) -> tuple[str, Poly]:
    """A comparison as one of a polynomial with 0. A positive multiple of 1/q is at least 1/q."""
    check(comparison.op in (">", ">=", "="), "that is no comparison")
    top = numerator(comparison.args[0], ctx)
    if comparison.op == ">" and any(top) and all(map(ctx.expander.is_integer, top)):
        return ">=", total(top, {(): fmpq(-1, math.lcm(*[int(scale.q) for scale in top.values()]))})
    return comparison.op, top


def known_at_counterexample(
    goal: Term, ctx: Context, instances: tuple[Instance, ...], lemmas: tuple[Term, ...]
) -> list[Term]:
    formulas = [negate(goal), *ctx.facts, *[facts.instance(*instance)[1] for instance in instances], *lemmas]
    return [part for formula in formulas for part in conjuncts(formula)]


def cases_of(formula: Term) -> tuple[Term, ...]:
    """One of these is defined and true wherever the formula is."""
    if formula.op == "!=":
        return gt(formula.args[0]), lt(formula.args[0])
    check(formula.op == "or", "that has no cases")
    return formula.args


@rule([(TEXT, [DEFINED])], [CONDITION], [DEFINED], [_NODE])
def real_algebra(
    goal: Term,
    ctx: C,
    instances: tuple[Instance, ...],
    lemmas: tuple[Term, ...],
    monomials: tuple[Term, ...],
    nodes: tuple[Node, ...],
) -> Goals[C]:
    known = known_at_counterexample(goal, ctx, instances, lemmas)
    _refute(known, iter(nodes), [ctx.expander.poly(monomial) for monomial in monomials], ctx)
    conditions = [facts.instance(*instance)[0] for instance in instances]
    return [(formula, ctx) for formula in (*conditions, *lemmas)]


def _refute(known: list[Term], nodes: Iterator[Node], monomials: list[Poly], ctx: Context) -> None:
    if FALSE in known:
        return
    place, products = next(nodes, (-1, ()))  # a case that is missing has no positive product
    if place < 0:
        return _contradict(known, products, monomials, ctx)
    check(place < len(known), "there is no such formula")
    for case in cases_of(known[place]):
        _refute([*known, *conjuncts(case)], nodes, monomials, ctx)


def _contradict(
    known: list[Term], products: tuple[Product, ...], monomials: list[Poly], ctx: Context
) -> None:
    used = sorted({place for _, places, _ in products for place in places})
    check(all(0 <= place < len(known) for place in used), "there is no such formula")
    constraints = {place: constraint(known[place], ctx) for place in used}
    polys = [*monomials, *[poly for _, poly in constraints.values()]]
    check(all(e > 0 for poly in polys for monomial in poly for _, e in monomial), "that is no polynomial")
    ring = Ring(*polys)
    factors = {place: ring.into(poly) for place, (_, poly) in constraints.items()}
    basis = [ring.into(monomial) for monomial in monomials]
    one, whole, positive = ring.into(constant(1)), ring.into({}), False
    for weight, places, combination in products:
        check(all(0 <= index < len(basis) for index, _ in combination), "there is no such monomial")
        relations = {constraints[place][0] for place in places}
        check(weight > 0 or "=" in relations, "a weight is not positive")
        positive = positive or (relations <= {">"} and not combination)
        root = sum((basis[index] * to_fmpq(scale) for index, scale in combination), start=0 * one)
        product = root if combination else one
        for factor in [one if "=" in relations else product, *[factors[place] for place in places]]:
            ctx.budget.spend(1 + len(product) * len(factor) // 200)
            product = product * factor
        whole += product * to_fmpq(weight)
    check(positive, "no product is positive")
    reduced = ctx.expander.times(ring.back(whole), constant(1))  # powers of roots are multiplied out
    check(not ctx.expander.together(reduced)[0], "the products do not sum to 0")
