"""The replay of a certificate against a claim.

The kernel derives every goal itself, and asks a `Source` only by which step to go on. It asks three kinds of
question. A subgoal of a rule is *needed*: if it is not shown, the step fails. A side condition, such as the
sign of a factor, is *optional*: without it a rule does less, and no trusted step may answer it. And while it
simplifies, the kernel asks for the *value* of a term, which then has to be shown equal to it.

A goal is never used in its own proof, since it counts as failed while it is open.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flint import ctx as flint_ctx

from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.certificate import Certificate, Reader, Step, address
from lemmacheck.kernel.claim import PRECISION, hypotheses, obligations
from lemmacheck.kernel.rules import RULES
from lemmacheck.kernel.rules.rule import DEFINED, TERM, TEXT, Rejected, check
from lemmacheck.kernel.rules.simplification import simplified
from lemmacheck.kernel.rules.solver import ENCLOSURES, confirm_enclosures
from lemmacheck.kernel.terms import context
from lemmacheck.kernel.terms.core import Term, subterms
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import FALSE, eq
from lemmacheck.kernel.terms.work import Meter, Unsupported
from lemmacheck.kernel.translate import Translator

MOST_STEPS = 5_000_000


@dataclass
class Question:
    """`goal` is a formula, or a term whose value is asked for. `fault` says why the last step failed."""

    facts: tuple[Term, ...]
    goal: Term
    needed: bool
    depth: int  # how many questions are open around it
    fault: Unsupported | None = None

    @property
    def address(self) -> str:
        return address(self.facts, self.goal, self.needed)


#: The steps to try for a question, in order. The first that checks is taken.
Source = Callable[[Question], Iterable[Step]]


class Unproved(Rejected):
    """A subgoal of a step was not shown."""

    def __init__(self, question: Question) -> None:
        super().__init__(str(question.fault or "a subgoal has no step"))
        self.question = question


class Line(NamedTuple):
    """A goal, or a term with its value, and the rule that was accepted for it: none if it is plain."""

    question: Question
    rule: str = ""
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Replayed:
    """The steps that were accepted, the names of the trusted leaves, and the lines of the proof in order."""

    certificate: Certificate
    trusted: tuple[str, ...]
    lines: list[Line]


@dataclass
class _Answer:
    question: Question
    value: Term | None = None  # the goal itself if it is shown, or the value that was asked for
    trusted: set[str] = field(default_factory=set)


def replay(claim: Claim, source: Source, meter: Meter | None = None) -> Replayed:
    """Raises `Rejected` unless the claim follows, and `Exhausted` if that takes too long."""
    with flint_ctx.workprec(PRECISION):
        return _Replay(claim, source, meter or Meter(MOST_STEPS)).run()


def stored(certificate: Certificate) -> Source:
    return lambda question: [certificate[question.address]] if question.address in certificate else []


class _Context(context.Context):
    def __init__(self, replay: _Replay, facts: tuple[Term, ...]) -> None:
        super().__init__(facts, replay.meter)
        self._replay = replay
        self.answers: dict[tuple[Term, bool], _Answer] = {}

    def exactly(self, facts: tuple[Term, ...]) -> _Context:
        contexts = self._replay.contexts
        if facts not in contexts:
            contexts[facts] = _Context(self._replay, facts)
        return contexts[facts]

    def holds(self, formula: Term) -> bool:
        return self._replay.shows(formula, self, needed=False)

    def simplify(self, term: Term) -> Term:
        if not term.args and term.op != "call":
            return term
        self.budget.spend()
        return simplified(term, self, lambda part, inner: inner.simplify(part), self._value)

    def _value(self, term: Term) -> Term | None:
        return self._replay.answer(term, self, needed=True, value=True).value


class _Replay:
    def __init__(self, claim: Claim, source: Source, meter: Meter) -> None:
        self.claim, self.source, self.meter = claim, source, meter
        self.translator = Translator(claim, meter)
        self.contexts: dict[tuple[Term, ...], _Context] = {}
        self.certificate: Certificate = {}
        self._trusted: set[str] = set()  # by the step that is being checked
        self._lines: list[Line] = []
        self._depth = 0

    def run(self) -> Replayed:
        ctx = hypotheses(
            self.claim,
            self.translator,
            _Context(self, ()),
            lambda _, condition, ctx: self.shows(condition, ctx, needed=True),
            lambda fact, ctx: ctx.simplify(fact),
        )
        for goal, inner, _ in obligations(self.claim, self.translator, ctx):
            self.need(goal, inner, True)
        return Replayed(self.certificate, tuple(sorted(self._trusted)), self._lines)

    def shows(self, goal: Term, ctx: _Context, needed: bool) -> bool:
        if FALSE in ctx.facts or ctx.plainly(goal):
            if needed:
                self._lines.append(Line(Question(ctx.facts, goal, needed, self._depth)))
            return True
        return self.answer(goal, ctx, needed).value is not None

    def need(self, goal: Term, ctx: _Context, needed: bool) -> None:
        if not self.shows(goal, ctx, needed):
            raise Unproved(ctx.answers[goal, needed].question)

    def answer(self, goal: Term, ctx: _Context, needed: bool, value: bool = False) -> _Answer:
        """The answer to a question. The step that asks it inherits its trusted leaves."""
        if (goal, needed) not in ctx.answers:
            self.meter.spend(5)
            question = Question(ctx.facts, goal, needed, self._depth)
            ctx.answers[goal, needed] = answer = _Answer(question)
            outer, depth, length = self._trusted, self._depth, len(self._lines)
            for step in self.source(question):
                self._trusted, self._depth = set(), depth + 1
                try:
                    found = self._value(step, goal, ctx) if value else self._step(step, goal, ctx, needed)
                except Unsupported as fault:
                    question.fault, found = fault, None
                if found is not None and (needed or not self._trusted):
                    answer.value, answer.trusted = found, self._trusted
                    self.certificate[question.address] = step
                    break
                del self._lines[length:]
            self._trusted, self._depth = outer, depth
        self._trusted |= ctx.answers[goal, needed].trusted
        return ctx.answers[goal, needed]

    def _step(self, step: Step, goal: Term, ctx: _Context, needed: bool) -> Term:
        reader, question = Reader(self.translator), Question(ctx.facts, goal, needed, self._depth - 1)
        match step:
            case ["trusted", name, enclosures]:
                self._lines.append(Line(question, "trusted", (name,)))
                confirm_enclosures(ctx, reader.read(ENCLOSURES, enclosures))
                self._trusted.add(reader.read(TEXT, name))
            case [str(name), *data] if name in RULES:
                rule, kinds = RULES[name]
                arguments = reader.read(kinds, data)
                self._lines.append(Line(question, name, arguments))
                self._need_defined(reader.to_define, goal, ctx, needed)
                for subgoal, inner in rule(goal, ctx, *arguments):
                    self.need(subgoal, inner, needed)
            case _:
                raise Rejected("there is no such rule")
        return goal

    def _value(self, step: Step, term: Term, ctx: _Context) -> Term:
        reader = Reader(self.translator)
        check(isinstance(step, list) and step[:1] in (["value"], ["trusted value"]), "a value is expected")
        if step[0] == "trusted value":
            name, value = reader.read((TEXT, TERM), step[1:])
            self._trusted.add(name)
            self._lines.append(
                Line(Question(ctx.facts, term, True, self._depth - 1), "trusted", (name, value))
            )
            return value
        (value,) = reader.read((DEFINED,), step[1:-1])
        self._step(step[-1], eq(term, value), ctx, True)
        self._need_defined([value], eq(term), ctx, True)
        return value

    def _need_defined(self, terms: list[Term], goal: Term, ctx: _Context, needed: bool) -> None:
        if terms:
            known = {part for fact in ctx.facts for part in _evaluated(fact, "and")}
            known.update(_evaluated(goal, "or"))
            for term in terms:
                self.need(defined(term, known), ctx, needed)


def _evaluated(formula: Term, whole: str) -> Iterator[Term]:
    """Terms that are defined where a formula is true (`whole` is "and"), or is false (it is "or")."""
    if formula.op in ("and", "or"):
        for part in formula.args if formula.op == whole else formula.args[:1]:
            yield from _evaluated(part, whole if formula.op == whole else "")
    elif formula.op not in ("proper", "differentiable"):
        yield from subterms(formula.args[0])
