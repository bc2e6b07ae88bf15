"""A contradiction among polynomial constraints, as a sum of their products that is 0.

The products that might serve are the columns of a linear program, which is solved exactly.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Exponent, Monomial, Poly, constant, inverse, merged, scaled
from lemmacheck.kernel.terms.core import Term
from lemmacheck.prover.context import Context
from lemmacheck.prover.simplex import Linear, weighted
from lemmacheck.prover.squares.refutation import Summand

Power = tuple[str, Exponent]
UNIT = fmpq(1)
#: 0 combines the constraints themselves, and each later effort more of their multiples and products.
EFFORTS = (0, 1, 2)
_MOST_COLUMNS = {1: 160, 2: 500}


class Constraint(NamedTuple):
    formula: Term
    relation: str
    poly: Poly


@dataclass(frozen=True)
class Column:
    expanded: Poly
    relation: str
    formulas: tuple[Term, ...]
    root: Poly

    @property
    def poly(self) -> Linear:
        return self.expanded.items()


def contradiction(constraints: Sequence[Constraint], ctx: Context, effort: int) -> list[Summand] | None:
    columns = [Column(constant(1), ">", (), {})]
    columns += [Column(poly, relation, (formula,), {}) for formula, relation, poly in constraints]
    if effort:
        more = _products(constraints, ctx, effort)
        columns += [column for column, _ in zip(more, range(_MOST_COLUMNS[effort]), strict=False)]
    found = weighted((), ">", columns, ctx.budget)
    if found is None:
        return None
    return [Summand(weight, column.formulas, column.root) for column, weight in found[1]]


def _products(constraints: Sequence[Constraint], ctx: Context, effort: int) -> Iterator[Column]:
    """The multiples that can cancel a monomial that occurs, then small products of two, and so on in turn."""
    times = ctx.expander.times
    signs = {m[0]: c for c in constraints for m in c.poly if len(c.poly) == len(m) == 1 and c.poly[m] > 0}
    signs = {power: c for power, c in signs.items() if c.relation != "="}
    sources = [Column(c.poly, c.relation, (c.formula,), {}) for c in constraints if c not in signs.values()]
    pending = list(dict.fromkeys(m for constraint in constraints for m in constraint.poly))
    roots = {
        ((key, 1 - e % 1),) for m in pending for key, e in m if e % 1 and ctx.expander.atoms[key].op != "sym"
    }
    seen, made = set(pending), set()
    for turn in range(1 + effort):
        found = []
        for column in [Column(constant(1), ">", (), {}), *sources]:
            quotients = [merged(m, inverse(n)) for m in pending for n in column.expanded]
            for m in dict.fromkeys([*quotients, *sorted(roots)]):
                if m and all(e > 0 for _, e in m) and (column.formulas, m) not in made:
                    made.add((column.formulas, m))
                    found += _multiple(column, m, signs, ctx)
        if turn == 0:
            for a, b in combinations_with_replacement([c for c in sources if c.relation != "="], 2):
                if len(a.expanded) * len(b.expanded) <= 6 * effort**2:
                    relation = ">" if a.relation == b.relation == ">" else ">="
                    found.append(Column(times(a.expanded, b.expanded), relation, a.formulas + b.formulas, {}))
                    sources += found[-1:] if effort > 1 and len(found[-1].expanded) <= 4 else []
        yield from found
        pending = [m for m in dict.fromkeys(m for column in found for m in column.expanded) if m not in seen]
        seen.update(pending)


def _multiple(
    column: Column, monomial: Monomial, signs: dict[Power, Constraint], ctx: Context
) -> list[Column]:
    """The column times a monomial, if that is a square times atoms that are not negative."""
    expanded = ctx.expander.times(column.expanded, {monomial: UNIT})
    if column.relation == "=":
        return [Column(expanded, "=", column.formulas, {monomial: UNIT})]
    factors: list[Constraint] = []
    root = []
    for key, exponent in monomial:
        steps = [e for other, e in signs if other == key and exponent % e == 0]
        if steps:
            factors += [signs[key, max(steps)]] * int(exponent / Fraction(max(steps)))
        elif exponent % 2 == 0:
            root.append((key, exponent // 2))
        else:
            return []
    scale = math.prod((weight for factor in factors for weight in factor.poly.values()), start=UNIT)
    strict = not root and column.relation == ">" and all(factor.relation == ">" for factor in factors)
    formulas = (*column.formulas, *[factor.formula for factor in factors])
    return [
        Column(
            scaled(expanded, scale), ">" if strict else ">=", formulas, {tuple(root): UNIT} if root else {}
        )
    ]
