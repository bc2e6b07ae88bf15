"""Answering one question: the step follows, is probably a slip, or stays open."""

from dataclasses import replace

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import Compare, Prop
from lemmacheck.reviewing import following
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.reviewing.slips.edits import by_one_edit
from lemmacheck.reviewing.slips.witnesses import absorbs, by_counterexample
from lemmacheck.theories.normal import unshared


def answer(question: Question) -> Answer:
    """It follows if one reading does. It is a slip only if none does and the likeliest shows a sign."""
    for position, reading in enumerate(question.readings):
        effort = following.BRIEF if position else following.FULL
        if found := following.derived(reading, question, effort):
            return replace(found, reading=position)
    step = question.readings[0]
    if found := following.derived_from_less(step, question):
        return found
    if (
        question.literal
        and not absorbs(step)
        and (found := by_counterexample(question) or by_one_edit(question))
    ):
        return _another_reading(question) or found
    return Answer(Status.OPEN, differs=_differences(step, question))


def _another_reading(question: Question) -> Answer | None:
    """Before a step is flagged, its less likely readings get the full effort too."""
    for position, reading in enumerate(question.readings):
        if position and (found := following.derived(reading, question, following.FULL)):
            return replace(found, reading=position)
    return None


def _differences(step: Prop, question: Question) -> tuple[str, ...]:
    if not isinstance(step, Compare):
        return ()
    left, right = unshared(step.left, step.right, infer([step, *question.sorts]))
    return tuple(map(to_latex, (*left, *right)))
