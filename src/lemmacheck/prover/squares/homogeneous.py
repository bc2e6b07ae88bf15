"""Make the target homogeneous, by a constraint between two homogeneous polynomials H and L.

If the degrees in the target differ by multiples of deg H - deg L, then each part is multiplied by the power
of H / L that gives it the top degree. If they do not, and the constraint says that a monomial is 1, a root of
that monomial serves. Where the constraint is an inequality, what this changes must plainly be a loss.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from flint import fmpq

from lemmacheck.arithmetic.polynomials import Poly, total
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import eq, gt, relation
from lemmacheck.prover.squares.problem import Condition, Problem, parts
from lemmacheck.prover.squares.refutation import Summand


def homogenized(problem: Problem) -> Iterator[tuple[Term, list[Summand]]]:
    """Homogeneous inequalities, each with summands that make it contradict the negated goal."""
    target = parts(problem.target)
    if len(target) < 2 or problem.roots:
        return
    for condition in [*problem.equations, *problem.inequalities]:
        sides = parts(condition.poly)
        if len(sides) != 2:
            continue
        (low, lower), (high, higher) = sides.items()
        sign = 1 if higher.coeffs()[0] > 0 else -1
        if not problem.is_plain(-sign * lower):
            continue
        if any((max(target) - degree) % (high - low) for degree in target):
            yield from _by_root(problem, condition, sign * higher, -sign * lower)
            continue
        steps = {degree: (max(target) - degree) // (high - low) for degree in target}
        most = max(steps.values())
        form = sum(target[d] * (sign * higher) ** k * (-sign * lower) ** (most - k) for d, k in steps.items())
        factor = (-sign * lower) ** most
        change = (factor * problem.target - form) / condition.poly
        if condition.relation != "=" and not problem.is_plain(change):
            continue
        lemma = relation(problem.goal.op, problem.term(form))
        summands = [multiple(problem, factor, problem.against.formula), Summand(fmpq(1), (lemma,), {})]
        if condition.relation == "=":
            yield lemma, [*summands, Summand(fmpq(1), (condition.formula,), problem.ring.back(change))]
        else:
            yield lemma, [*summands, multiple(problem, change, condition.formula)]


def multiple(problem: Problem, factor: Any, formula: Term) -> Summand:
    """A constraint times a polynomial that is to be shown positive."""
    if factor.is_constant():
        return Summand(factor.coeffs()[0], (formula,), {})
    return Summand(fmpq(1), (gt(problem.term(factor)), formula), {})


def _by_root(
    problem: Problem, condition: Condition, higher: Any, lower: Any
) -> Iterator[tuple[Term, list[Summand]]]:
    if condition.relation != "=" or len(higher) != 1 or not problem.on_orthant or lower != higher.coeffs()[0]:
        return
    expander, target = problem.ctx.expander, parts(problem.target)
    ((monomial, _),) = problem.ring.back(higher).items()
    unit: Poly = {tuple((key, e / Fraction(int(higher.total_degree()))) for key, e in monomial): fmpq(1)}
    root = expander.term(unit)
    form, change = [], []
    for degree, part in target.items():
        poly = problem.ring.back(part)
        for _ in range(max(target) - degree):
            change.append(poly)
            poly = expander.times(poly, unit)
        form.append(poly)
    lemma = relation(problem.goal.op, expander.term(total(*form)))
    summands = [Summand(fmpq(1), (formula,), {}) for formula in (problem.against.formula, lemma)]
    yield lemma, [*summands, Summand(fmpq(-1), (eq(root, 1),), total(*change))]
