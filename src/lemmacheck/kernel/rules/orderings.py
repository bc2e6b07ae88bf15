"""A polynomial in non-negative variables is non-negative if its coefficients are, in each of their orders.

Where x1 >= x2 >= ... >= xn >= 0, the numbers yk = k (xk - x(k+1)) are non-negative, and xk is the sum of
yj / j for j >= k. So the polynomial is non-negative there if it is so as one in the y, which may be ordered
in their turn.
"""

import math
from itertools import permutations
from typing import Any

from lemmacheck.arithmetic.polynomials import Ring
from lemmacheck.kernel.rules.rule import WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.rules.squares import numerator
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import ge
from lemmacheck.kernel.terms.work import Meter

MOST_VARIABLES = 5


@rule(WHOLE)
def orderings(goal: Term, ctx: C, depth: int) -> Goals[C]:
    top = numerator(compared(goal, ">="), ctx)
    ring = Ring(top)
    check(1 <= len(ring.roots) <= MOST_VARIABLES, "there are too many variables")
    check(_is_nonnegative(ring.into(top), depth, set(), ctx.budget), "a coefficient is negative")
    return [(ge(ctx.expander.atoms[key]), ctx) for key in ring.roots]


def _is_nonnegative(poly: Any, depth: int, shown: set[str], budget: Meter) -> bool:
    if all(scale >= 0 for scale in poly.coeffs()) or str(poly) in shown:
        return True
    if depth <= 0:
        return False
    y = poly.context().gens()
    ordered = [sum(y[j] / (j + 1) for j in range(k, len(y))) for k in range(len(y))]
    for order in permutations(ordered):
        budget.spend(10 + len(poly) * math.comb(int(poly.total_degree()) + len(y) - 1, len(y) - 1) // 100)
        if not _is_nonnegative(poly.compose(*order), depth - 1, shown, budget):
            return False
    shown.add(str(poly))
    return True
