"""Answer the kernel's questions from what the search has recorded.

The search leaves a rule for each goal that it has shown. If the kernel finds that such a rule does not apply,
or that one of its subgoals is false, the proof is refused. A step for which there is no rule, or whose
subgoals cannot all be shown, becomes a trusted leaf with the name of its method.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.certificate import Certificate, Step, written
from lemmacheck.kernel.replay import MOST_STEPS, Question, Unproved, replay
from lemmacheck.kernel.rules import algebra, integers, logic
from lemmacheck.kernel.rules.rule import Rejected
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import RELATIONS, eq, gt, lt
from lemmacheck.kernel.terms.work import Exhausted, Unsupported
from lemmacheck.prover.budget import STEPS, Budget
from lemmacheck.prover.calculus import certifying
from lemmacheck.prover.context import Context, ProofSearch
from lemmacheck.prover.methods import boxes, quick, smt
from lemmacheck.prover.methods.encoding import Encoding
from lemmacheck.prover.printing import text
from lemmacheck.prover.proof import Proof, Use
from lemmacheck.prover.squares import cases

T = TypeVar("T")
_FORMULAS = (*RELATIONS, "and", "or", "int", "notint", "proper", "differentiable")
_ALL_STEPS = 400_000  # of further search, for one certificate
_GOAL_STEPS, _TACTIC_STEPS, _SIDE_STEPS = 20_000, 40_000, 8_000


class Refused(Exception):
    """The kernel has found a fault in a proof."""


@dataclass(frozen=True)
class Certified:
    certificate: Certificate | None  # None if the kernel could not follow the proof at all
    trusted: tuple[str, ...]


def certify(claim: Claim, search: ProofSearch, deadline: float | None) -> Certified:
    """Replay the proof that the search has found. Raises `Refused`."""
    search.budget.renew(_ALL_STEPS, deadline)
    search.slopes, search.detours = 3, 1
    meter = Budget(MOST_STEPS / STEPS, deadline)
    try:
        replayed = replay(claim, Steps(search), meter)
    except (Exhausted, Unsupported, RecursionError):
        search.budget.interrupted |= meter.interrupted
        return Certified(None, ("search",))
    return Certified(replayed.certificate, replayed.trusted)


class Steps:
    def __init__(self, search: ProofSearch) -> None:
        self._root, self._budget = Context(search), search.budget
        self._withheld = ""  # why the kernel knows less than the search did, if it does

    def __call__(self, question: Question) -> Iterator[Step]:
        goal, ctx = question.goal, self._root.exactly(question.facts)
        if goal.op not in _FORMULAS:
            yield from self._values(goal, ctx)
        elif not question.needed:
            yield from self._side_condition(question, ctx)
        elif goal in ctx.hints or certifying.totals(goal) or self._shows(goal, ctx):
            yield from self._recorded(question, ctx)
        else:
            yield from self._side_condition(question, ctx)

    def _within(self, work: Callable[[], T | None], most: int = _GOAL_STEPS) -> T | None:
        return self._budget.attempt(work, most=most)

    def _shows(self, goal: Term, ctx: Context) -> bool:
        return self._within(lambda: ctx.show(goal)) is not None

    def _values(self, term: Term, ctx: Context) -> Iterator[Step]:
        if term in ctx.values:
            value, proof = ctx.values[term]
            if use := proof.rule or self._calculus(eq(term, value), ctx):
                yield ["value", written(value), _step(use)]
            yield ["trusted value", proof.method, written(value)]

    def _calculus(self, goal: Term, ctx: Context) -> Use | None:
        if not certifying.totals(goal):
            return None
        return self._within(lambda: certifying.next_rule(goal, ctx), _TACTIC_STEPS)

    def _recorded(self, question: Question, ctx: Context) -> Iterator[Step]:
        goal = question.goal
        use, proof = ctx.hints.get(goal, ()), ctx.shown.get(goal)
        if use and use[0] == smt.SOLVED:
            yield from self._without_z3(question, ctx, use[1])
        elif use:
            yield _step(use)
            if proof:
                self._excuse(question, proof)
        elif found := self._calculus(goal, ctx):
            yield _step(found)
        if proof:
            yield ["trusted", (use and self._withheld) or proof.method, []]

    def _excuse(self, question: Question, proof: Proof) -> None:
        """Refuse a step that has failed, unless that may be for want of knowledge or of work."""
        fault = question.fault
        if (
            self._withheld
            or not isinstance(fault, Rejected)
            or not self._budget.left
            or self._budget.interrupted
        ):
            return
        if isinstance(fault, Unproved):
            there = self._root.exactly(fault.question.facts)
            if self._budget.attempt(lambda: there.plausible(fault.question.goal)) is not False:
                return
        raise Refused(f"the step `{proof.method}` for {text(question.goal)}: {fault}")

    def _side_condition(self, question: Question, ctx: Context) -> Iterator[Step]:
        """The checks of `quick.quickly`, in its order."""
        goal = question.goal
        if goal in ctx.hints and goal not in ctx.shown:
            yield _step(ctx.hints[goal])
        if not self._within(lambda: ctx.holds(goal)):
            return
        if use := self._within(lambda: _quick_rule(goal, ctx)):
            yield _step(use)
        elif encoding := self._within(lambda: _told(goal, ctx)):
            yield from self._without_z3(question, ctx, encoding)
        if not question.needed:
            self._withheld = "z3"

    def _without_z3(self, question: Question, ctx: Context, encoding: Encoding) -> Iterator[Step]:
        """A certificate of real algebra, or else z3's word, for which the kernel checks what z3 was told."""
        most = _TACTIC_STEPS if question.needed else _SIDE_STEPS
        found = self._within(lambda: cases.refutation(question.goal, ctx, encoding, question.needed), most)
        if use := found or self._within(lambda: _in_parts(question.goal, ctx)):
            yield _step(use)
        question.fault = None
        yield ["trusted", "z3", written(list(encoding.enclosures))]
        if isinstance(question.fault, Rejected):
            raise Refused(f"the step `z3` for {text(question.goal)}: {question.fault}")


def _step(use: Use) -> Step:
    return [use[0].__name__, *written(use[1:])]


def _in_parts(goal: Term, ctx: Context) -> Use | None:
    """A rule whose subgoals are inequalities, for which squares can be sought."""
    if goal.op == "or":
        return logic.exclusion, 0
    if goal.op == "=" or (goal.op == "!=" and ctx.plausible(gt(goal.args[0]))):
        return logic.order, 1
    return (logic.order, -1) if goal.op == "!=" and ctx.plausible(lt(goal.args[0])) else None


def _told(goal: Term, ctx: Context) -> Encoding:
    encoding = smt.brief_problem(goal, ctx)
    encoding.text(False)  # which records the bounds on its atoms
    return encoding


def _quick_rule(goal: Term, ctx: Context) -> Use | None:
    if goal.op == "and":
        return (logic.conjunction,)
    if goal.op == "or":
        return next(((logic.disjunct, i) for i, part in enumerate(goal.args) if ctx.holds(part)), None)
    if goal.op == "int":
        return (integers.closure,)
    if proof := quick.by_normal_form(goal, ctx) or (not goal.free and boxes.by_value(goal, ctx)):
        return proof.rule
    return (algebra.plain_sign,) if algebra.plainly_signed(goal, ctx) else None
