"""A goal and its constraints as polynomials in the roots of their atoms, with their symmetries and zeros."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import permutations, product
from typing import Any, NamedTuple

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Monomial, Poly, Ring
from lemmacheck.kernel.rules.squares import constraint
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import ge, gt, negate
from lemmacheck.prover.budget import Unsupported
from lemmacheck.prover.context import Context

_MOST_VARIABLES = 8
_COORDINATES = [
    fmpq(*pair) for pair in [(1, 1), (0, 1), (2, 1), (1, 2), (3, 1), (1, 3), (4, 1), (1, 4), (3, 2), (2, 3)]
]


class Condition(NamedTuple):
    formula: Term
    relation: str
    poly: Any


def parts(poly: Any) -> dict[int, Any]:
    """The homogeneous parts, by their degrees."""
    terms: dict[int, dict] = {}
    for exponents, scale in poly.terms():
        terms.setdefault(int(sum(exponents)), {})[exponents] = scale
    return {degree: poly.context().from_dict(found) for degree, found in sorted(terms.items())}


class Problem:
    """The `target` contradicts `against` (the negated goal) if it is >= 0 (or > 0, if that is weak)."""

    def __init__(self, goal: Term, ctx: Context, facts: Sequence[Term], against: Term | None = None) -> None:
        self.goal, self.ctx = goal, ctx
        expander = ctx.expander
        given = {f: constraint(f, ctx) for f in (against or negate(goal), *facts) if f.op in (">", ">=", "=")}
        polys = [poly for _, poly in given.values()]
        keys = {key for poly in polys for monomial in poly for key, _ in monomial}
        bases: dict[Monomial, Poly] = {}
        for key in sorted(keys):
            exponent = {"num": 1, "add": 1, "mul": 1, "abs": 2}.get(expander.atoms[key].op)
            base = expander.poly(expander.raised(key, exponent)) if exponent else None
            if exponent and base and all(e > 0 and k != key for monomial in base for k, e in monomial):
                bases[((key, exponent),)] = base
        self.ring = ring = Ring(*polys, *bases.values())
        if not 1 <= len(ring.roots) <= _MOST_VARIABLES or any(n > 6 for n in ring.roots.values()):
            raise Unsupported("there are too many variables")
        self.against, *conditions = (Condition(f, op, ring.into(poly)) for f, (op, poly) in given.items())
        self.target = -self.against.poly
        self.variables = self.target.context().gens()
        #: What the kernel takes for 0 by itself: the powers of the roots of polynomials and numbers.
        self.roots = [ring.into({power: fmpq(1)}) - ring.into(base) for power, base in bases.items()]
        self.signs: dict[int, Condition] = {}  # of the variables that are not negative
        for place, (key, root) in enumerate(ring.roots.items()):
            term = expander.raised(key, Fraction(1, root))
            if (sign := ctx.sign(term)) in (">", ">="):
                self.signs[place] = Condition((gt if sign == ">" else ge)(term), sign, self.variables[place])
        self.equations = [c for c in conditions if c.relation == "=" and c.poly]
        self.inequalities = [c for c in conditions if c.relation != "=" and not self.is_plain(c.poly)]

    def term(self, poly: Any) -> Term:
        return self.ctx.expander.term(self.ring.back(poly))

    def is_plain(self, poly: Any) -> bool:
        """Whether each term is plainly not negative."""
        odd = (place for exponents in poly.monoms() for place, e in enumerate(exponents) if e % 2)
        return all(scale > 0 for scale in poly.coeffs()) and all(place in self.signs for place in odd)

    @property
    def on_orthant(self) -> bool:
        return len(self.signs) == len(self.variables)

    @property
    def is_homogeneous(self) -> bool:
        polys = [self.target, *self.roots, *[c.poly for c in (*self.equations, *self.inequalities)]]
        return all(len(parts(poly)) <= 1 for poly in polys)

    @cached_property
    def symmetries(self) -> list[tuple[Any, ...]]:
        """The permutations of the variables that leave the problem as it is."""
        if len(self.variables) > 6:
            return [self.variables]
        sets = [
            [self.target],
            self.roots,
            *([c.poly for c in group] for group in (self.equations, self.inequalities, self.signs.values())),
        ]
        self.ctx.budget.spend(len(self.target) * 2 ** len(self.variables) // 8)
        orders = permutations(self.variables)
        return [g for g in orders if all(p.compose(*g) in polys for polys in sets[::-1] for p in polys)]

    @cached_property
    def zeros(self) -> list[tuple[fmpq, ...]]:
        """Simple points of equality, on the boundary too."""
        return [point for point in self._points() if not self.target(*point)]

    def _points(self) -> Iterator[tuple[fmpq, ...]]:
        count = len(self.variables)
        values = _COORDINATES[: {1: 10, 2: 10, 3: 10, 4: 6, 5: 3}.get(count, 2)]
        either = [*values[:5], *[-value for value in values[:5] if value]]
        equations = [*self.roots, *[c.poly for c in self.equations]]
        for point in product(*[values if place in self.signs else either for place in range(count)]):
            self.ctx.budget.spend(1 + len(self.target) // 50)
            if not any(poly(*point) for poly in equations) and all(
                c.poly(*point) >= 0 for c in self.inequalities
            ):
                yield point
