"""Confirming a point: the exact evaluator judges the expanded claim, and the prover meets each obligation."""

from collections.abc import Iterable, Mapping
from typing import Any

from flint import arb, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.prover.engine import prove_claim
from lemmacheck.prover.refute.exact import closed, formula
from lemmacheck.prover.refute.probe import Probe, Reading
from lemmacheck.prover.refute.search import PointSearch
from lemmacheck.theories.instances.circuit import all_of, implies, prop
from lemmacheck.theories.instances.model import Obligation
from lemmacheck.theories.instances.problem import Problem, build
from lemmacheck.theories.instances.shape import Misfit, Shape
from lemmacheck.theories.instances.statement import Statement

_MAX_SIZE = 3000
_PROOF_STEPS = 60_000


class Point:
    """Values of a problem's unknowns: rationals, or closed formulas."""

    def __init__(self, problem: Problem, values: Mapping[str, Any]) -> None:
        self.problem, self.circuit = problem, problem.model.circuit
        self.functions = problem.model.statement.claim.functions
        self.unknowns: dict[str, Any] = {
            name: values[name] if isinstance(values[name], fmpq | t.Expr) else formula(values[name])
            for name in self.circuit.unknowns
        }
        self.lessons: list[tuple[Obligation, t.Prop]] = []
        self._closed: dict[str, t.Expr] = {}

    def with_steps(self, nodes: Iterable[t.Node], partial: bool = False) -> dict[str, Any]:
        """The point, with the steps that the nodes need, and if asked with all that may be undefined."""
        needed = {*t.free_variables(*nodes), *(self.circuit.partial if partial else ())}
        for name, step in reversed(self.circuit.steps.items()):
            if name in needed:
                needed.update(t.free_variables(step))
        return {name: value for name, value in (self.unknowns | self.circuit.steps).items() if name in needed}

    def read(self, budget: Budget) -> Reading:
        claim = Claim(self.problem.conclusion, tuple(self.circuit.required), self.functions)
        probe = Probe(claim, budget.deadline)
        reading = probe.read(self.with_steps([claim.conclusion, *claim.given], True), 1_000_000, 30_000)
        budget.spent += probe.work // 5
        return reading

    def seems_to_break(self, claim: Claim, budget: Budget) -> bool:
        """Whether the same values break a like claim with the same hypotheses.

        It only serves to skip that.
        """
        model = self.problem.model
        try:
            problem = build(
                Statement(claim), Shape(tuple(model.shape.picks.items())), set(model.integers), budget
            )
        except (Misfit, Unsupported):
            return False
        values = dict.fromkeys(problem.model.circuit.unknowns, fmpq(1)) | self.unknowns
        return Point(problem, values).read(budget).refutes

    def closed(self, node: t.N) -> t.N:
        """The formula with no unknown and no step in it. Raises `Misfit` if it is too long."""
        point = self.with_steps([node])
        with scalars.precision(256):
            evaluator = Evaluator(self.functions, exact=True, allowance=100_000)
            for name, value in point.items():
                if name not in self._closed:
                    self._closed[name] = self._shortest(evaluator, value)
        return t.substitute(node, self._closed)

    def _shortest(self, evaluator: Evaluator, value: Any) -> t.Expr:
        if isinstance(value, fmpq):
            return formula(value)
        long: t.Expr = t.substitute(value, self._closed)
        if sum(1 for _ in t.walk(long)) > _MAX_SIZE:
            raise Misfit
        try:
            known = evaluator.value(long, {})
        except (Undefined, Unsettled):
            return long
        return long if type(known) is arb else formula(known)

    def meets(self, obligations: Iterable[Obligation], budget: Budget) -> bool:
        """A short search comes first, since it rules out most points sooner than a proof fails."""
        try:
            claims = {self._claim(obligation): obligation for obligation in dict.fromkeys(obligations)}
        except Misfit:
            return False
        for claim, obligation in claims.items():
            search = PointSearch(claim, 0, budget.deadline)
            search.run(2500)
            budget.spend(search.work // 5 + 300)
            if search.witness is not None:
                self._learn(obligation, closed(claim, search.witness))
            if search.witness is not None or search.undefined is not None:
                return False
        return all(
            budget.attempt(lambda: prove_claim(claim, budget), most=_PROOF_STEPS)  # noqa: B023
            for claim in claims
        )

    def _learn(self, obligation: Obligation, where: dict[str, Any]) -> None:
        """Note the case of the obligation that fails here, so that the search can keep to it."""
        values = {name: formula(value) if isinstance(value, fmpq) else value for name, value in where.items()}
        case = t.substitute(prop(implies(all_of(obligation.given), obligation.goal)), values)
        if not self.circuit.bound.intersection(t.free_variables(case)):
            self.lessons.append((obligation, case))

    def _claim(self, obligation: Obligation) -> Claim:
        return Claim(self.closed(obligation.goal), tuple(map(self.closed, obligation.given)), self.functions)
