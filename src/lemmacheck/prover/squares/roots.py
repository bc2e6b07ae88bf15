"""Ways to remove the roots and absolute values of an inequality, each as a rule of the kernel."""

import math
from collections.abc import Iterator
from fractions import Fraction

from lemmacheck.kernel.rules import logic
from lemmacheck.kernel.rules.algebra import core, powers
from lemmacheck.kernel.rules.bounds import root_bounds
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import (
    HALF,
    ONE,
    Term,
    add,
    factors,
    is_whole,
    mul,
    sqrt,
    subterms,
    summands,
    symbols,
)
from lemmacheck.kernel.terms.derivatives import diff
from lemmacheck.kernel.terms.logic import ge
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Use


def _is_root(part: Term) -> bool:
    return part.op == "abs" or (part.op == "pow" and not is_whole(part.args[1]))


def removals(goal: Term, ctx: Context) -> Iterator[tuple[str, Use]]:
    if not any(map(_is_root, subterms(goal))):
        return
    groups: dict[Term, list[Term]] = {}
    for monomial in summands(expand(core(goal.args[0], ctx), ctx)):
        groups.setdefault(mul(*filter(_is_root, factors(monomial))), []).append(monomial)
    rooted = [root for root in groups if root.op != "num"]
    if len(rooted) == 1 or (rooted and len(groups) == 2):
        exponents = [
            part.args[1].value if part.op == "pow" else HALF.value
            for root in rooted
            for part in factors(root)
        ]
        degree = math.lcm(*[exponent.denominator for exponent in exponents])
        part = add(*groups[rooted[0]])
        yield f", raised to the power {degree}", (powers, part, degree, 1 if ctx.plausible(ge(part)) else -1)
    for node in [node for node in subterms(goal) if node.op == "abs"][:1]:
        yield ", by the sign inside its absolute value", (logic.pieces, node)
    for guesses in _guesses(goal, ctx):
        yield ", with each root bounded by a mean", (root_bounds, guesses)


def _guesses(goal: Term, ctx: Context) -> Iterator[list[tuple[Term, Term, int]]]:
    """Rational functions that equal the roots where all the symbols are equal, and follow them nearby."""
    (term,) = goal.args
    signs = {}
    for part in summands(term):
        for node in (node for node in factors(part) if node.op == "pow" and _is_root(node) and node.free):
            if any(inner.op == "add" for inner in subterms(node)):
                signs[node] = 1 if ctx.plausible(ge(part)) else -1
    names = symbols(goal)
    points = [
        dict.fromkeys(names, value) for value in (ONE, ONE / len(names), sqrt(ONE / len(names)), 2 * ONE)
    ]
    free = ctx.having(())
    points = [p for p in points if signs and all(free.plausible(subs(fact, p)) for fact in ctx.facts)]
    tight = [point for point in points if free.is_zero(subs(term, point))]
    for point in (tight or points)[:1]:
        size = add(*names) / add(*point.values())
        options = []
        for node, sign in signs.items():
            root = node.args[0] ** Fraction(1, node.args[1].value.denominator)
            value = subs(root, point)
            slopes = {x: expand(subs(diff(root, x), point), free) for x in names}
            degree = expand(add(*[slopes[x] * point[x] for x in names]) / value, free)
            tangent = expand(value + add(*[slopes[x] * (x - point[x]) for x in names]), free)
            scaled = value * size**degree if is_whole(degree) else value
            options.append([(node, guess, sign) for guess in (scaled, tangent, value)])
        yield from map(list, dict.fromkeys(zip(*options, strict=True)))
