"""A review as plain text: its likely slips, and one line of counts. The reports hold the rest."""

import textwrap
from collections.abc import Iterator

from lemmacheck.report.characters import one_line
from lemmacheck.report.review_steps import (
    StepWriter,
    counts,
    equation_number,
    outcomes_remark,
    reason,
    unsized,
    where,
)
from lemmacheck.report.terminal import WIDTH
from lemmacheck.report.wording import counted
from lemmacheck.reviewing.results import Review, Status, Step

MAX_SLIPS = 20
MAX_NOTICES = 3
MAX_STEPS = 30  # listed one by one, when only some lines were asked for
_MAX_LINES = 5  # of one formula or reason


def review_text(review: Review, *, every_step: bool = False) -> str:
    writer = StepWriter(review)
    paragraphs = [_slip(step, writer) for step in review.slips[:MAX_SLIPS]]
    if len(review.slips) > MAX_SLIPS:
        paragraphs.append(f"... and {counted(len(review.slips) - MAX_SLIPS, 'weaker one')}, in the report.")
    if unconfirmed := [step for step in review.slips if not step.confirmed]:
        paragraphs.append(
            "To confirm a slip, or to dismiss it, put this in a file and pass that with --notes:\n"
            f'  [[slip]]\n  id = "{unconfirmed[0].id}"\n  verdict = "confirmed"  # or "dismissed"'
        )
    if every_step:
        paragraphs.append("\n".join(_other_steps(review)))
    paragraphs.append(
        "\n".join([*_notices(review), f"{counted(len(review.steps), 'step')}: {counts(review.steps)}"])
    )
    return "\n\n".join(filter(None, paragraphs))


def _wrapped(label: str, text: str) -> str:
    return textwrap.fill(
        one_line(text),
        WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
        max_lines=_MAX_LINES,
    )


def _fields(step: Step) -> list[str]:
    follows = step.status is Status.FOLLOWS
    witness = ", ".join(f"{name} = {value}" for name, value in (step.witness or {}).items())
    fields = {
        "formula": unsized(step.latex),
        "reason": unsized(reason(step)),
        "fails at": witness + outcomes_remark(step),
        "mend": unsized(step.mend or ""),
        "uses": ", ".join(use.name for use in step.uses) if follows else "",
        "assuming": "; ".join(step.assuming) if follows else "",
        "note": step.comment,
    }
    return [_wrapped(f"  {name:<10}", text) for name, text in fields.items() if text]


def _slip(step: Step, writer: StepWriter) -> str:
    kind = "confirmed slip" if step.confirmed else "likely slip"
    place = ", at ".join(filter(None, [writer.belongs(step), equation_number(step)]))
    return "\n".join([one_line(f"{where(step)}: {kind} in {place} [{step.id}]"), *_fields(step)])


def _other_steps(review: Review) -> Iterator[str]:
    steps = [step for step in review.steps if step.status is not Status.SLIP]
    if len(steps) > MAX_STEPS:
        steps = [step for step in steps if step.display or step.status is not Status.GIVEN]
    for step in steps[:MAX_STEPS]:
        yield one_line(f"{where(step)}: {step.status} [{step.id}]")
        yield from _fields(step)
    if len(steps) > MAX_STEPS:
        yield f"... and {counted(len(steps) - MAX_STEPS, 'more step')}, in the report."


def _notices(review: Review) -> Iterator[str]:
    for notice in review.notices[:MAX_NOTICES]:
        yield _wrapped("notice: ", notice)
    if len(review.notices) > MAX_NOTICES:
        yield f"... and {counted(len(review.notices) - MAX_NOTICES, 'more notice')}, in the report."
