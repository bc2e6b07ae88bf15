"""Answer the kernel's questions from what the search has recorded.

The search leaves a rule, or a plan, for each goal that it has shown. If the kernel finds that such a rule
does not apply, or that one of its subgoals is false, the proof is refused. A step through which the kernel
cannot be led becomes a trusted leaf with the name of its method.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.certificate import Certificate, Step
from lemmacheck.kernel.replay import MOST_STEPS, Question, Unproved, replay, stored
from lemmacheck.kernel.rules import algebra, integers, logic
from lemmacheck.kernel.rules.rule import Rejected
from lemmacheck.kernel.terms.core import Term
from lemmacheck.kernel.terms.logic import RELATIONS, eq, gt, lt
from lemmacheck.kernel.terms.work import Exhausted, Unsupported
from lemmacheck.prover.budget import STEPS, Budget
from lemmacheck.prover.calculus import certifying, rewriting
from lemmacheck.prover.calculus.obligations import Split
from lemmacheck.prover.context import Context, ProofSearch
from lemmacheck.prover.explaining import explained
from lemmacheck.prover.methods import boxes, quick, smt
from lemmacheck.prover.methods.encoding import Encoding
from lemmacheck.prover.printing import text
from lemmacheck.prover.proof import Plan, Proof, Use
from lemmacheck.prover.search import without_z3
from lemmacheck.prover.squares import cases
from lemmacheck.prover.writing import step_of, written

T = TypeVar("T")
_FORMULAS = (*RELATIONS, "and", "or", "int", "notint", "proper", "differentiable")
_ALL_STEPS = 400_000  # of further search, for one certificate
_GOAL_STEPS, _TACTIC_STEPS, _SIDE_STEPS = 20_000, 40_000, 8_000
_MOST_RETRIES = 12  # nested in one another


class Refused(Exception):
    """The kernel has found a fault in a proof."""


@dataclass(frozen=True)
class Certified:
    certificate: Certificate | None  # None if the kernel could not follow the proof at all
    trusted: tuple[str, ...]
    proof: Proof | None = None  # the certificate, as the reader is shown it


def certify(claim: Claim, search: ProofSearch, deadline: float | None) -> Certified:
    """Replay the proof that the search has found. Raises `Refused`."""
    search.budget.renew(_ALL_STEPS, deadline)
    search.slopes, search.detours = 3, 1
    meter = Budget(MOST_STEPS / STEPS, deadline)
    try:
        accepted = replay(claim, Steps(search), meter).certificate
        meter.renew(MOST_STEPS, deadline)
        replayed = replay(claim, stored(accepted), meter)  # as `verify` will, with none of the false starts
    except (Exhausted, Unsupported, RecursionError):
        search.budget.interrupted |= meter.interrupted
        return Certified(None, ("search",))
    return Certified(replayed.certificate, replayed.trusted, explained(replayed.lines, search))


class Steps:
    def __init__(self, search: ProofSearch) -> None:
        self._root, self._budget = Context(search), search.budget
        self._withheld = ""  # why the kernel knows less than the search did, if it does
        self._retries: list[int] = []  # the depths of the open goals that are being shown without z3
        self._subgoals: set[tuple[Term, Context]] = set()  # of the steps that were given for side conditions

    def __call__(self, question: Question) -> Iterator[Step]:
        goal, ctx = question.goal, self._root.exactly(question.facts)
        self._retries = self._retries_around(question)
        if goal.op not in _FORMULAS:
            yield from self._values(goal, ctx)
        elif question.needed or (goal, ctx) in self._subgoals:
            yield from self._subgoal(question, ctx)
        else:
            yield from self._side_condition(question, ctx)

    def _within(self, work: Callable[[], T | None], most: int = _GOAL_STEPS) -> T | None:
        return self._budget.attempt(work, most=most)

    def _offered(self, question: Question, ctx: Context, use: Use | None) -> Iterator[Step]:
        if use:
            if not question.needed:
                self._subgoals.update(self._within(lambda: use[0](question.goal, ctx, *use[1:])) or ())
            yield step_of(use)

    def _planned(self, plan: Plan, goal: Term, ctx: Context) -> Use | None:
        try:
            return self._within(lambda: plan(goal, ctx), _TACTIC_STEPS)
        except Split:
            return None

    def _values(self, term: Term, ctx: Context) -> Iterator[Step]:
        if term in ctx.values:
            value, proof = ctx.values[term]
            for use in [proof.rule] if proof.rule else self._by_shape(eq(term, value), ctx):
                if use:
                    yield ["value", written(value), step_of(use)]
            if not self._retries:
                yield ["trusted value", proof.method, written(value)]

    def _by_shape(self, goal: Term, ctx: Context) -> Iterator[Use | None]:
        """The rules for identities, integrals and sums, which need no proof from the search."""
        if self._within(lambda: rewriting.applies(goal, ctx)):
            yield self._planned(rewriting.next_rule, goal, ctx)
        elif proof := self._within(lambda: quick.by_normal_form(goal, ctx)):
            yield proof.rule
        if certifying.totals(goal):
            yield self._planned(certifying.next_rule, goal, ctx)

    def _subgoal(self, question: Question, ctx: Context) -> Iterator[Step]:
        goal = question.goal
        plans = list(ctx.plans.get(goal, ()))
        for plan in plans:
            yield from self._offered(question, ctx, self._planned(plan, goal, ctx))
        if not ctx.hints.get(goal):
            for use in self._by_shape(goal, ctx):
                yield from self._offered(question, ctx, use)
        if goal not in ctx.hints and not certifying.totals(goal):
            if not self._within(lambda: ctx.show(goal)):
                yield from self._side_condition(question, ctx)
                return
            for plan in [plan for plan in ctx.plans.get(goal, ()) if plan not in plans]:
                yield from self._offered(question, ctx, self._planned(plan, goal, ctx))
        yield from self._recorded(question, ctx)

    def _recorded(self, question: Question, ctx: Context) -> Iterator[Step]:
        use, proof = ctx.hints.get(question.goal, ()), ctx.shown.get(question.goal)
        if use and use[0] == smt.SOLVED:
            yield from self._without_z3(question, ctx, use[1])
        elif use:
            yield from self._offered(question, ctx, use)
            if proof:
                self._excuse(question, proof)
        if proof and not self._retries_around(question):
            yield ["trusted", (use and self._withheld) or proof.method, []]

    def _retries_around(self, question: Question) -> list[int]:
        return [depth for depth in self._retries if depth < question.depth]

    def _excuse(self, question: Question, proof: Proof) -> None:
        """Refuse a step that has failed, unless that may be for want of knowledge or of work."""
        fault = question.fault
        tired = not self._budget.left or self._budget.interrupted
        if self._withheld or tired or not isinstance(fault, Rejected):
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
            yield step_of(ctx.hints[goal])
        if not self._within(lambda: ctx.holds(goal)):
            return
        if use := self._within(lambda: _quick_rule(goal, ctx)):
            yield step_of(use)
        elif encoding := self._within(lambda: _told(goal, ctx)):
            yield from self._without_z3(question, ctx, encoding)
        if not question.needed:
            self._withheld = "z3"

    def _without_z3(self, question: Question, ctx: Context, encoding: Encoding) -> Iterator[Step]:
        """Real algebra, another method, or else z3's word, for which the kernel checks what it was told."""
        goal, most = question.goal, _TACTIC_STEPS if question.needed else _SIDE_STEPS
        found = self._within(lambda: cases.refutation(goal, ctx, encoding, question.needed), most)
        if use := found or self._within(lambda: _in_parts(goal, ctx)):
            yield step_of(use)
        outer = self._retries_around(question)
        for attempt in without_z3(goal, ctx) if len(outer) < _MOST_RETRIES and self._budget.left else ():
            if proof := self._within(attempt):
                self._retries = [*outer, question.depth]
                use = proof.rule or (proof.plan and self._planned(proof.plan, goal, ctx))
                yield from self._offered(question, ctx, use)
        if not outer:
            question.fault = None
            yield ["trusted", "z3", written(list(encoding.enclosures))]
            if isinstance(question.fault, Rejected):
                raise Refused(f"the step `z3` for {text(goal)}: {question.fault}")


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
