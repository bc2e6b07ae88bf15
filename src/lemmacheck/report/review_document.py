"""The two documents of a review: all of its steps, and the note to the authors on the confirmed slips."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from lemmacheck.report.document import (
    Badge,
    Block,
    Bullets,
    Code,
    Document,
    Link,
    Paragraph,
    Scoreboard,
    Section,
    Strong,
    Text,
)
from lemmacheck.report.review_steps import StepWriter, counts
from lemmacheck.report.tones import STATUSES, Tone
from lemmacheck.report.wording import counted, joined, with_maths
from lemmacheck.reviewing.results import Review, StatementEntry, Status, Step

MAX_NOTICES = 40

_MEANINGS = {
    Status.FOLLOWS: "is proved from the facts and assumptions under it, which may themselves be open;",
    Status.SLIP: "is probably wrong, and a question until you confirm it;",
    Status.OPEN: "is neither, and is left to you;",
    Status.UNREAD: "could not be read as a formula;",
    Status.GIVEN: "is no claim, but a definition, a hypothesis, a case or a goal.",
}
_PLACES = {"statement": "Statement", "proof": "Proof", "text": "Text"}


@dataclass
class _Part:
    """A statement with its proofs, or a stretch of the text between statements."""

    statement: StatementEntry | None
    anchor: str
    steps: list[Step] = field(default_factory=list)


def review_document(review: Review, name: str, only: Sequence[str] = ()) -> Document:
    writer = StepWriter(review)
    parts = _parts(review, writer)
    opening: list[Block] = (
        [Paragraph(Strong(f"Only these lines were reviewed: {', '.join(only)}."))] if only else []
    )
    opening += [*_summary(review), *_slips(review, writer)]
    if rows := [_score(part) for part in parts if part.statement]:
        opening += [
            Paragraph("The statements", "label"),
            Scoreboard(rows, ("Statement", "About", "Steps", "")),
        ]
    empty = len(review.statements) - len(rows)
    if empty and not only:
        opening.append(
            Paragraph(
                f"{counted(empty, 'further statement has', 'further statements have')} no step.", "small"
            )
        )
    if usual := writer.usual_assumptions():
        opening += [Paragraph("What many steps assume", "label"), Bullets(usual)]
    files = _short_names(review)
    body = [
        Section("_statements", "The steps", [_section(part, writer, files) for part in parts]),
        *_notices(review),
    ]
    return Document(
        name,
        "Review of the proofs",
        with_maths(review.title) or review.main,
        review.authors,
        opening,
        body,
        False,
    )


def only_confirmed(review: Review) -> Review:
    """The review cut down to what the note to the authors shows."""
    steps = tuple(step for step in review.steps if step.status is Status.SLIP and step.confirmed)
    named = {step.statement for step in steps}
    statements = tuple(statement for statement in review.statements if statement.id in named)
    return replace(review, statements=statements, steps=steps, notices=())


def review_errata(review: Review, name: str) -> Document:
    review = only_confirmed(review)
    writer = StepWriter(review, linked=False)
    letter = "We have no correction to suggest."
    if review.steps:
        found = counted(len(review.steps), "formula that seems", "formulas that seem")
        letter = (
            f"In reading the paper we found {found} "
            "to need a correction. We list what we found in the hope that it is useful, and would be glad to "
            "hear of any misreading on our part. Line numbers are those of the LaTeX source."
        )
    cards = [writer.slip_card(step, position) for position, step in enumerate(review.steps, 1)]
    title = with_maths(review.title) or review.main
    return Document(name, "Suggested corrections", title, review.authors, [Paragraph(letter)], cards, False)


def _summary(review: Review) -> Iterator[Block]:
    yield Paragraph("What was found", "label")
    yield Paragraph(Strong(f"{counted(len(review.steps), 'step')}: {counts(review.steps)}."))
    key: list[Text] = [
        [Badge(status.value, STATUSES[status]), " ", meaning] for status, meaning in _MEANINGS.items()
    ]
    yield Paragraph(["A step is one relation of the source. ", joined(key, " ")], "small")
    if review.notices:
        notices = counted(len(review.notices), "notice")
        yield Paragraph(["On what was skipped or guessed, see ", Link(notices, "_notices"), "."], "small")


def _slips(review: Review, writer: StepWriter) -> Iterator[Block]:
    yield Paragraph("Likely slips, the strongest first", "label")
    if not review.slips:
        yield Paragraph("None was found. An open or unread step may still be wrong.")
    for position, step in enumerate(review.slips, 1):
        yield writer.slip_card(step, position)


def _parts(review: Review, writer: StepWriter) -> list[_Part]:
    """In the order of their first steps. A deferred proof joins its statement."""
    parts: list[_Part] = []
    of_statement: dict[str, _Part] = {}
    for step in review.steps:
        statement = writer.statements.get(step.statement or "")
        if statement is None:
            if not parts or parts[-1].statement or parts[-1].steps[-1].file != step.file:
                parts.append(_Part(None, writer.names.unique("anchor", f"text-{len(parts) + 1}")))
            parts[-1].steps.append(step)
            continue
        if statement.id not in of_statement:
            of_statement[statement.id] = _Part(statement, writer.names.unique("anchor", statement.id))
            parts.append(of_statement[statement.id])
        of_statement[statement.id].steps.append(step)
    return parts


def _standing(steps: Sequence[Step]) -> Badge:
    """Green only if every claim follows: the words always say how many do."""
    number = Counter(step.status for step in steps)
    claims = len(steps) - number[Status.GIVEN]
    if not claims:
        return Badge("not checked", Tone.NEUTRAL)
    settled = (
        f"{number[Status.FOLLOWS]:,} of {claims:,} follow{'s' * (1 in (number[Status.FOLLOWS], claims))}"
    )
    if number[Status.SLIP]:
        return Badge(f"{counted(number[Status.SLIP], 'slip')}; {settled}", Tone.BAD)
    return Badge(settled, Tone.GOOD if number[Status.FOLLOWS] == claims else Tone.OPEN)


def _score(part: _Part) -> tuple[Link, Text, Badge, Text]:
    assert part.statement
    return Link(part.statement.name, part.anchor), with_maths(part.statement.title), _standing(part.steps), ""


def _short_names(review: Review) -> dict[str, str]:
    """Each file's path from the root file's folder. A source of one file needs no names."""
    files = {step.file for step in review.steps}
    if files <= {review.main}:
        return {}
    folder = review.main[: review.main.rfind("/") + 1]
    if not all(file.startswith(folder) for file in files):
        folder = ""
    return {file: file.removeprefix(folder) for file in files}


def _section(part: _Part, writer: StepWriter, files: dict[str, str]) -> Section:
    blocks: list[Block] = []
    for (place, file), run in groupby(part.steps, lambda step: (step.place, step.file)):
        if part.statement or place != "text":
            source: Text = [", in ", Code(files[file])] if files and part.statement else ""
            blocks.append(Paragraph([_PLACES[place], source], "place"))
        blocks.append(writer.rows(list(run)))
    first = part.steps[0]
    title: Text = f"{_PLACES[first.place]} from line {first.line}" + (
        f" of {files[first.file]}" if files else ""
    )
    if part.statement:
        title = joined([part.statement.name, with_maths(part.statement.title)], ": ")
    return Section(part.anchor, title, blocks, _standing(part.steps))


def _notices(review: Review) -> Iterator[Block]:
    if review.notices:
        more = len(review.notices) - MAX_NOTICES
        rest = [f"The JSON holds {more:,} more."] if more > 0 else []
        yield Section("_notices", "Skipped or guessed", [Bullets([*review.notices[:MAX_NOTICES], *rest])])
