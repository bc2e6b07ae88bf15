"""That some point meets hypotheses which have equations, though it may have no closed form.

Newton's method, in floating point, suggests a point c and a matrix Y. As many variables as there are
equations f = 0 then range over a small box X around c. If c - Y f(c) + (I - Y f'(X)) (X - c) lies inside X,
then Y is regular and x - Y f(x) has a fixed point in X (Krawczyk's test). The other hypotheses must hold on
all of X.
"""

from typing import Any

import numpy as np
from flint import arb, arb_mat, fmpq
from flint import ctx as flint_ctx
from scipy import linalg

from lemmacheck.arithmetic.intervals import Interval, plus
from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.claim import PRECISION
from lemmacheck.kernel.rules.algebra import settles
from lemmacheck.kernel.rules.subdivision import Box
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.core import ZERO, Term, log, sides, summands, symbols
from lemmacheck.kernel.terms.derivatives import diff, regular
from lemmacheck.kernel.terms.logic import RELATIONS, all_of, conjuncts, eq, gt
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.methods.logarithms import is_power
from lemmacheck.prover.samples import approximate
from lemmacheck.prover.sampling import sample

_ITERATIONS, _HALVINGS = 40, 4
_RADIUS = fmpq(1, 2**28)  # of the box, relative to its centre


def has_solution(claim: Claim, budget: Budget) -> bool:
    """True only if a point meets the hypotheses. False says nothing."""
    with flint_ctx.workprec(PRECISION), np.errstate(all="ignore"):
        return bool(budget.attempt(lambda: _search(claim, budget)))


def _search(claim: Claim, budget: Budget) -> bool:
    translator = Translator(claim, budget)
    facts = conjuncts(all_of(*map(translator.met, claim.hypotheses)))
    facts = tuple(part for fact in facts for part in _flattened(fact))
    equations = [fact.args[0] for fact in facts if fact.op == "="]
    others, names = tuple(fact for fact in facts if fact.op != "="), symbols(*facts)
    real = [x for x in names if not x.integer]
    if translator.derivatives or not 0 < len(equations) <= len(real):
        return False
    system = _System(equations, real, budget)
    for start in sample(others, budget):
        point = system.solved({x: float(start.of(x)) for x in names})
        box = point and system.box_around(point)
        if box and all(_holds(fact, box) for fact in (*others, *system.smoothness)):
            return True
    return False


def _flattened(fact: Term) -> tuple[Term, ...]:
    """An equation between two powers follows from one between their logarithms, which is nearer linear."""
    if fact.op != "=" or len(summands(fact.args[0])) != 2:
        return (fact,)
    left, right = sides(fact.args[0])
    if ZERO in (left, right) or not (is_power(left) or is_power(right)):
        return (fact,)
    return gt(left), gt(right), eq(log(left), log(right))


def _holds(formula: Term, box: Box) -> bool:
    if formula.op in ("and", "or"):
        return (all if formula.op == "and" else any)(_holds(part, box) for part in formula.args)
    return formula.op in RELATIONS and settles(formula.op, enclose(formula.args[0], box))


class _System:
    def __init__(self, equations: list[Term], names: list[Term], budget: Budget) -> None:
        self.equations, self.names, self.budget = equations, names, budget
        self.slopes = [[diff(f, x) for x in names] for f in equations]
        self.smoothness = [regular(f, x) for f in equations for x in names]

    def _values(self, terms: list[Term], point: dict[Term, float]) -> Any:
        self.budget.spend(sum(1 + len(term.key) // 20 for term in terms))
        return np.array([approximate(term, point) for term in terms])

    def _jacobian(self, point: dict[Term, float]) -> Any:
        return np.array([self._values(row, point) for row in self.slopes])

    def solved(self, point: dict[Term, float]) -> dict[Term, float] | None:
        """Each step is halved until it brings the equations closer."""
        for _ in range(_ITERATIONS):
            gaps, slopes = self._values(self.equations, point), self._jacobian(point)
            if not (np.isfinite(gaps).all() and np.isfinite(slopes).all()):
                return None
            inverse = np.linalg.pinv(slopes)
            step = inverse @ gaps
            if all(
                abs(move) <= 1e-11 * abs(point[x]) + 1e-30 for x, move in zip(self.names, step, strict=True)
            ):
                return point
            for halving in range(_HALVINGS):
                moved = point | {
                    x: point[x] - move / 2**halving for x, move in zip(self.names, step, strict=True)
                }
                if np.linalg.norm(inverse @ self._values(self.equations, moved)) < np.linalg.norm(step):
                    break
            else:  # a local minimum, which a whole step may leave
                moved = point | {x: point[x] - move for x, move in zip(self.names, step, strict=True)}
            point = moved
        return None

    def box_around(self, point: dict[Term, float]) -> Box | None:
        """A box that passes the test."""
        slopes, count = self._jacobian(point), len(self.equations)
        chosen = linalg.qr(slopes, pivoting=True)[2][:count]
        y = arb_mat(np.linalg.pinv(slopes[:, chosen]).tolist())
        centre = {x: Interval(arb(value), arb(value)) for x, value in point.items()}
        radii = [((abs(centre[self.names[j]].lo) + _RADIUS) * _RADIUS).mid() for j in chosen]
        box = centre | {
            self.names[j]: plus(centre[self.names[j]], Interval(-r, r))
            for j, r in zip(chosen, radii, strict=True)
        }
        values = arb_mat([[enclose(f, centre).ball()] for f in self.equations])
        rates = arb_mat([[enclose(row[j], box).ball() for j in chosen] for row in self.slopes])
        identity = arb_mat([[int(i == j) for j in range(count)] for i in range(count)])
        image = (identity - y * rates) * arb_mat([[arb(0, r)] for r in radii]) - y * values
        return box if all(abs(image[i, 0]) < r for i, r in enumerate(radii)) else None
