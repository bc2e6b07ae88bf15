"""The target as a sum of squares times products of constraints, modulo the equations.

The sum is taken over the symmetries, so that one product stands for all its images. A square can hold only
monomials that the target's Newton polytope allows, and must vanish at each zero where its product does not.
"""

from collections.abc import Hashable, Iterator
from itertools import combinations, combinations_with_replacement, product
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx
from numpy.linalg import LinAlgError

from lemmacheck.kernel.terms.core import Term
from lemmacheck.prover.squares import gram
from lemmacheck.prover.squares.gram import Block, Exponents
from lemmacheck.prover.squares.problem import Condition, Problem
from lemmacheck.prover.squares.refutation import Summand

_MOST_MONOMIALS, _MOST_BLOCKS = 130, 60


def as_squares(problem: Problem, target: Any, extra: int = 0) -> list[Summand] | None:
    """Summands whose sum is the target. Their degrees may exceed its degree by `extra`."""
    ideal = _Ideal(problem)
    degree = int(target.total_degree()) + extra
    symmetries = problem.symmetries
    weights = []
    blocks: list[Block] = []
    for factors, weight in _weights(problem, degree):
        monomials = _monomials(problem, target, weight, degree, ideal)
        if len(monomials) > _MOST_MONOMIALS or len(blocks) > _MOST_BLOCKS:
            return None
        if monomials:
            weights.append(factors)
            blocks.append(_block(problem, weight, monomials))
    if not blocks or 2 * gram.cost(blocks) > problem.ctx.budget.left:
        return None

    def image(poly: Any) -> dict[Hashable, fmpq]:
        return dict(ideal.divide(sum(poly.compose(*g) for g in symmetries))[1].terms())

    try:
        found = gram.decompose(target / len(symmetries), blocks, image, problem.ctx.budget)
    except (LinAlgError, OverflowError):
        return None
    if found is None:
        return None
    summands, rest = [], target
    for g, (factors, block, squares) in product(symmetries, zip(weights, blocks, found, strict=True)):
        formulas = tuple(_moved(problem, factor, g) for factor in factors)
        for weight, root in squares:
            summands.append(Summand(weight, formulas, problem.ring.back(root.compose(*g))))
        rest -= (block.weight * sum(weight * root**2 for weight, root in squares)).compose(*g)
    quotients, remainder = ideal.divide(rest)
    for equation, quotient in zip(problem.equations, quotients, strict=False):
        summands += [Summand(fmpq(1), (equation.formula,), problem.ring.back(quotient))] if quotient else []
    return None if remainder else summands


class _Ideal:
    """Division by the equations and the roots, in an order of monomials that never raises the degree."""

    def __init__(self, problem: Problem) -> None:
        self._ring = problem.target.context()
        self._graded = fmpq_mpoly_ctx.get(self._ring.names(), "deglex")
        generators = [*[c.poly for c in problem.equations], *problem.roots]
        self._generators = [self._graded.from_dict(poly.to_dict()) for poly in generators]
        self.leading = [poly.monoms()[0] for poly in self._generators]

    def divide(self, poly: Any) -> tuple[list[Any], Any]:
        if not self._generators:
            return [], poly
        rest, before = self._graded.from_dict(poly.to_dict()), None
        quotients = [0 * rest for _ in self._generators]
        while rest != before:
            before = rest
            for place, generator in enumerate(self._generators):
                quotient, rest = divmod(rest, generator)
                quotients[place] += quotient
        back = [self._ring.from_dict(found.to_dict()) for found in (*quotients, rest)]
        return back[:-1], back[-1]


def _weights(problem: Problem, degree: int) -> Iterator[tuple[tuple[Condition, ...], Any]]:
    """Products of different constraints, one for each orbit."""
    conditions = [*problem.signs.values(), *problem.inequalities]
    seen: list[Any] = []
    for count in range(5 if len(conditions) <= 6 else 3):
        for factors in combinations(conditions, count):
            weight = problem.target.context().constant(1)
            for factor in factors:
                weight *= factor.poly
            if weight.total_degree() <= degree and weight not in seen:
                seen += [weight.compose(*g) for g in problem.symmetries]
                yield factors, weight


def _monomials(problem: Problem, target: Any, weight: Any, degree: int, ideal: _Ideal) -> list[Exponents]:
    count = len(problem.variables)
    half, odd = divmod(degree - int(weight.total_degree()), 2)
    if problem.is_homogeneous and odd:
        return []
    found = []
    for size in [half] if problem.is_homogeneous else range(half + 1):
        for places in combinations_with_replacement(range(count), size):
            problem.ctx.budget.spend()
            found.append(tuple(places.count(place) for place in range(count)))
    found = [m for m in found if not any(all(map(int.__ge__, m, map(int, lead))) for lead in ideal.leading)]
    if ideal.leading or problem.inequalities:
        return found
    # No terms cancel at a face of the Newton polytope, so the squares lie inside it.
    (shift,) = weight.monoms()
    terms = target.monoms()
    for direction in product((-1, 0, 1) if count > 3 else (-2, -1, 0, 1, 2), repeat=min(count, 5)):
        problem.ctx.budget.spend(1 + len(terms) // 10)
        most = max(_dot(direction, term) for term in terms) - _dot(direction, shift)
        found = [m for m in found if 2 * _dot(direction, m) <= most]
    return found


def _dot(a: Exponents, b: Exponents) -> int:
    return sum(p * int(q) for p, q in zip(a, b, strict=False))


def _block(problem: Problem, weight: Any, monomials: list[Exponents]) -> Block:
    size = len(monomials)
    block = Block(weight, monomials, [[fmpq(i == j) for j in range(size)] for i in range(size)])
    terms = [weight.context().from_dict({monomial: 1}) for monomial in monomials]
    zeros = [point for point in problem.zeros if weight(*point)]
    problem.ctx.budget.spend(len(zeros) * size // 3)
    block.annihilate([[term(*point) for term in terms] for point in zeros])
    return block


def _moved(problem: Problem, condition: Condition, g: tuple[Any, ...]) -> Term:
    moved = condition.poly.compose(*g)
    return next(c.formula for c in (*problem.signs.values(), *problem.inequalities) if c.poly == moved)
