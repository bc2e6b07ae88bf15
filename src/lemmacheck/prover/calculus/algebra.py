"""Reading a term as a function of one variable: linear forms, monomials, and undetermined coefficients.

Only the distributive law is used, so each result equals the term wherever the term is defined. Parts that
are free of the variable are left as they were written.
"""

from __future__ import annotations

from collections.abc import Sequence

from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import (
    ONE,
    ZERO,
    Term,
    add,
    as_power,
    factors,
    is_infinite,
    is_whole,
    mul,
    subterms,
    summands,
    symbol,
)
from lemmacheck.kernel.terms.logic import all_of, le, lt
from lemmacheck.prover.budget import Unsupported
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor, linearize, together

MAX_MONOMIALS = 300
MAX_DEGREE = 40


def between(lower: Term, x: Term, upper: Term, closed: bool = False) -> Term:
    """The formula lower < x < upper, or with <= if `closed`. An infinite limit is no condition."""
    below = le if closed else lt
    return all_of(
        *[below(a, b) for a, b in ((lower, x), (x, upper)) if not is_infinite(a) and not is_infinite(b)]
    )


def at(term: Term, x: Term, value: Term | int) -> Term:
    return subs(term, {x: value})


def nodes(term: Term, *ops: str) -> list[Term]:
    """The subterms with one of these operators, outside binders and cases, innermost first."""
    return [node for node in subterms(term) if node.op in ops]


def separate(product: Term, x: Term) -> tuple[Term, Term]:
    """The factors that are free of x, and the others."""
    parts = factors(product)
    return mul(*[p for p in parts if x not in p.free]), mul(*[p for p in parts if x in p.free])


def monomials(term: Term, x: Term) -> dict[Term, Term]:
    """The term as a sum of coefficient * monomial, with products of sums in x multiplied out."""
    if x not in term.free:
        return {} if term == ZERO else {ONE: term}
    base, exponent = as_power(term)
    if term.op == "add":
        return _collected([pair for part in term.args for pair in monomials(part, x).items()], x)
    if term.op == "mul":
        parts = [monomials(part, x) for part in term.args]
    elif base.op == "add" and is_whole(exponent) and 1 < exponent.value <= MAX_DEGREE:
        parts = [monomials(base, x)] * int(exponent.value)
    else:
        return {term: ONE}
    total = parts[0]
    for part in parts[1:]:
        if len(total) * len(part) > MAX_MONOMIALS:
            raise Unsupported("too many terms")
        total = _collected([(m * n, c * d) for m, c in total.items() for n, d in part.items()], x)
    return total


def _collected(pairs: Sequence[tuple[Term, Term]], x: Term) -> dict[Term, Term]:
    found: dict[Term, Term] = {}
    for product, scale in pairs:
        for part in summands(product):
            constant, monomial = separate(part, x)
            found[monomial] = found.get(monomial, ZERO) + constant * scale
    return {monomial: scale for monomial, scale in found.items() if scale != ZERO}


def multiplied_out(term: Term, x: Term) -> Term:
    return add(*[monomial * scale for monomial, scale in monomials(term, x).items()])


def degree_of(monomial: Term, x: Term) -> int | None:
    """n, if the monomial is x^n for a natural number n."""
    base, exponent = as_power(monomial)
    if base == x and is_whole(exponent) and 0 < exponent.value <= MAX_DEGREE:
        return int(exponent.value)
    return 0 if monomial == ONE else None


def coefficients(term: Term, x: Term) -> list[Term] | None:
    """The coefficients of 1, x, x^2, ..., if the term is a polynomial in x as it stands."""
    found = {}
    for monomial, scale in monomials(term, x).items():
        if (degree := degree_of(monomial, x)) is None:
            return None
        found[degree] = scale
    return [found.get(i, ZERO) for i in range(max(found, default=0) + 1)]


def linear(term: Term, x: Term) -> tuple[Term, Term] | None:
    """The slope and the intercept, if the term is of degree 1 in x."""
    found = coefficients(term, x)
    return (found[1], found[0]) if found and len(found) == 2 else None


def combination(target: Term, images: Sequence[Term], x: Term, ctx: Context) -> list[Term] | None:
    """Suggest coefficients, free of x, with target = sum of c_i * images[i]. Parameters count as generic."""
    unknowns = [symbol(f"%c{i}") for i in range(len(images))]
    top = together(add(target, *[-c * image for c, image in zip(unknowns, images, strict=True)]), ctx)[0]
    top = linearize(top, ctx) if nodes(top, "sin", "cos") else top
    solved: dict[Term, Term] = {}
    for equation in monomials(top, x).values():
        ctx.budget.spend(20 * len(unknowns))
        equation = together(subs(equation, solved), ctx)[0]
        unknown = next((c for c in reversed(unknowns) if c in equation.free), None)
        if unknown is None:
            if equation != ZERO:
                return None
            continue
        if (line := linear(equation, unknown)) is None:
            return None
        value = -line[1] / line[0]
        solved = {c: at(old, unknown, value) for c, old in solved.items()} | {unknown: value}
    spare = dict.fromkeys(unknowns, ZERO)
    return [factor(subs(solved.get(c, ZERO), spare), ctx) for c in unknowns]


def has_symbolic_power(f: Term, x: Term) -> bool:
    return any(x in node.args[0].free and node.args[1].free for node in nodes(f, "pow"))
