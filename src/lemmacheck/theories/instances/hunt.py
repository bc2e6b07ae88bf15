"""The search over shapes and points, which can be paused and resumed.

New shapes, the cheapest first, take turns with further work on the old ones. Once there is a counterexample,
the smaller shapes get a little more work, in case one of them has one too.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from lemmacheck.evaluate.scalars import precision
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.latex import to_latex
from lemmacheck.prover.budget import Budget, Exhausted, Unsupported
from lemmacheck.prover.refute.probe import Status
from lemmacheck.prover.refute.search import PointSearch
from lemmacheck.prover.refute.shrink import shrink
from lemmacheck.theories.instances import customs
from lemmacheck.theories.instances.problem import Problem, build
from lemmacheck.theories.instances.shape import Misfit, Shapes
from lemmacheck.theories.instances.statement import Statement
from lemmacheck.theories.instances.walk import Values, Walk
from lemmacheck.theories.instances.witness import Point

_UNITS_PER_STEP = 6  # of the evaluator's work
_TURN = 3000  # units
_SCALAR_TURN = 6  # after every so many turns, the scalar search has one
_MAX_SHAPES = 3000


@dataclass(eq=False)
class _Attempt:
    problem: Problem
    walk: Walk
    suspects: Iterator[Values | None]
    cost: int  # of its shape
    spent: int = 0
    rejected: int = 0  # suspects that were not confirmed
    confirmed_inside: bool = False
    turns: int = 0
    search: PointSearch | None = None

    @property
    def turn(self) -> int:
        """The attempt with the least comes next."""
        hopeless = 3 if self.walk.inside is None else 1
        return (self.spent + _TURN) * (4 + self.cost) * hopeless


class Hunt:
    def __init__(self, claim: Claim, seed: int = 0, hasty: bool = False) -> None:
        """A `hasty` one takes the first counterexample as it is."""
        self.claim, self.seed, self.hasty = claim, seed, hasty
        self.witness: Point | None = None
        self.obstacle = ""  # why no instance can be built
        self._shapes, self._tried = Shapes(), 0
        self._attempts: list[_Attempt] = []
        self._finished: list[_Attempt] = []
        self._integers: set[str] = set()
        self._on_new = self._on_old = 0
        self._statement: Statement | None = None
        try:
            for node in t.walk(t.And((claim.conclusion, *claim.given))):
                if isinstance(node, t.Opaque):
                    raise Unsupported(f"{to_latex(node)} has no known meaning: define it in a hypothesis")
            customs.of(statement := Statement(claim))
            self._statement = statement
        except Unsupported as error:
            self.obstacle = str(error)

    @property
    def settled(self) -> int:
        """The number of points that met the hypotheses and did not break the conclusion."""
        attempts = [a for a in (*self._attempts, *self._finished) if a.confirmed_inside]
        return sum(1 if a.problem.model.obligations else len(a.walk.settled) for a in attempts)

    @property
    def inside(self) -> bool:
        """Whether some instance certainly meets the hypotheses."""
        return any(attempt.confirmed_inside for attempt in (*self._attempts, *self._finished))

    def run(self, budget: Budget) -> Point | None:
        """Go on until the budget is spent or a counterexample is confirmed."""
        with precision(64), suppress(Exhausted):
            while self.witness is None and self._statement is not None:
                more = bool(self._shapes) and self._tried < _MAX_SHAPES
                if more and (self._on_new <= self._on_old or not self._attempts):
                    self._new(self._statement, budget)
                elif self._attempts:
                    before = budget.spent
                    self._work(min(self._attempts, key=lambda attempt: attempt.turn), budget)
                    self._on_old += budget.spent - before
                else:
                    break
            if not self.hasty:
                self._look_at_smaller_shapes(budget)
        return self.witness

    def _look_at_smaller_shapes(self, budget: Budget) -> None:
        found = self.witness
        cost = next((a.cost for a in self._attempts if found and a.problem is found.problem), 0)
        smaller = sorted((a for a in self._attempts if a.cost < cost and a.walk.inside), key=lambda a: a.cost)
        try:
            for attempt in (attempt for attempt in smaller[:6] for _ in range(4)):
                self.witness = None
                self._work(attempt, budget)
                if self.witness is not None:
                    return
        finally:
            self.witness = self.witness or found

    def _new(self, statement: Statement, budget: Budget) -> None:
        shape, before = self._shapes.pop(), budget.spent
        self._tried += 1
        try:
            problem = build(statement, shape, self._integers, budget)
            walk = Walk(problem, self.seed + self._tried)
        except (Misfit, RecursionError):
            budget.spend(len(statement.nodes))
        except Unsupported as error:
            self.obstacle = self.obstacle or ("" if self._attempts or self._finished else str(error))
            self._tried += 100  # another shape seldom helps
            budget.spend(len(statement.nodes))
        else:
            self.obstacle = ""
            self._attempts.append(attempt := _Attempt(problem, walk, walk.suspects(), shape.cost))
            budget.spend(2 * len(problem.model.circuit.steps))
            self._work(attempt, budget)
        finally:
            self._shapes.add_neighbours(shape)
            self._on_new += budget.spent - before

    def _work(self, attempt: _Attempt, budget: Budget) -> None:
        walk, start = attempt.walk, budget.spent
        stop = start + _TURN // _UNITS_PER_STEP
        try:
            while budget.spent < stop and self.witness is None and attempt in self._attempts:
                before = walk.work
                suspect = next(attempt.suspects, _DONE)
                if suspect is _DONE:
                    self._attempts.remove(attempt)
                    self._finished.append(attempt)
                    break
                if suspect is not None:
                    self._confirm(attempt, suspect, budget)
                budget.spend(1 + (walk.work - before) // _UNITS_PER_STEP)
            attempt.turns += 1
            if attempt.turns % _SCALAR_TURN == 0 and self.witness is None:
                self._by_scalar_search(attempt, budget)
            if walk.inside is not None and not attempt.confirmed_inside and self.witness is None:
                self._confirm_inside(attempt, budget)
        finally:
            attempt.spent += (budget.spent - start) * _UNITS_PER_STEP

    def _by_scalar_search(self, attempt: _Attempt, budget: Budget) -> None:
        """It knows edges, irrational points and extreme sizes, but is slow with many unknowns."""
        if attempt.turns == _SCALAR_TURN and (claim := attempt.problem.written_out()):
            attempt.search = PointSearch(claim, self.seed, budget.deadline)
            budget.spend(500)
        if (search := attempt.search) is None:
            return
        before = search.work
        search.run(3 * _TURN, budget.deadline)
        if search.witness is not None:
            attempt.search = None
            point = Point(attempt.problem, shrink(search.probe, search.witness, 20_000))
            self.witness = point if point.read(budget).refutes else None
        budget.spend((search.work - before) // _UNITS_PER_STEP)

    def _confirm_inside(self, attempt: _Attempt, budget: Budget) -> None:
        obligations, values = attempt.problem.model.obligations, attempt.walk.inside
        attempt.walk.inside = None if attempt.rejected < 3 else values
        if values is not None and attempt.rejected < 3 and not (obligations and self.inside):
            point = Point(attempt.problem, values)
            reading = point.read(budget)
            defined = reading.inside and reading.status in (Status.HOLDS, Status.AGREES)
            attempt.confirmed_inside = defined and point.meets(obligations, budget)
            attempt.rejected += not attempt.confirmed_inside
        if attempt.confirmed_inside or (obligations and self.inside):
            attempt.walk.inside = values

    def _confirm(self, attempt: _Attempt, values: Values, budget: Budget) -> None:
        problem = attempt.problem
        obligations = [*problem.breaking, *problem.model.obligations]

        def is_confirmed(point: Point) -> bool:
            return point.read(budget).refutes and point.meets(obligations, budget)

        point = Point(problem, values)
        if is_confirmed(point):
            self.witness = point
            simpler = point if self.hasty else Point(problem, attempt.walk.simplified(values))
            if simpler.unknowns != point.unknowns and is_confirmed(simpler):
                self.witness = simpler
        for obligation, case in point.lessons:
            attempt.walk.learn(case, only_to_refute=obligation in problem.breaking)


_DONE: Values = {}
