"""The two documents: the report, and the note of errata that a referee sends."""

from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.claims.results import Outcome, PaperResult, StatementResult
from lemmacheck.report import overview
from lemmacheck.report.brief import brief_parts
from lemmacheck.report.cards import defect_card, is_defect
from lemmacheck.report.document import (
    Block,
    Bullets,
    Contents,
    Document,
    Drawings,
    Link,
    Paragraph,
    Section,
    Strong,
    Text,
)
from lemmacheck.report.sections import definitions_used, notation, note_text, own_checks, statement_section
from lemmacheck.report.summary import editorial, summary
from lemmacheck.report.trust import Trust
from lemmacheck.report.wording import Wording, counted, gravest_first, joined, place, status

_SLIPS = ("typo", "condition")  # the kinds of note that an author would act on


def report(paper: PaperResult, *, detail: bool, drawings: Drawings | None = None) -> Document:
    """With `detail` it has every check, in its statement's section."""
    words = Wording(paper, paper.statements, drawings)
    opening = summary(words)
    body: list[Block] = [
        *([] if detail else [Contents(statements=False)]),
        overview.key(words, detail),
        *overview.tally(words),
        *overview.unfinished(words),
        *([Contents(statements=True)] if detail else []),
        *overview.dependencies(words),
        *(_detailed_parts(words) if detail else brief_parts(words)),
    ]
    return Document(paper.id, "Verification report", words.prose(paper.title), words.byline(), opening, body)


def _detailed_parts(words: Wording) -> Iterator[Section]:
    trust = Trust(words, in_full=False)
    blocks: list[Block] = []
    for result in words.main:
        heading = Strong(Link(words.heading(result), words.anchors[result.id]))
        blocks += [Paragraph([heading, " ", status(result)], "lead"), *trust.blocks(result)]
    if blocks:
        yield Section("_main", words.main_title, blocks)
    yield from overview.experiments(words)
    sections = [statement_section(statement, words) for statement in words.paper.statements]
    yield Section("_statements", "The statements", sections, new_page=len(sections) > 14)


def only_defects(paper: PaperResult) -> PaperResult:
    """The results cut down to what the note of errata shows."""
    statements = (
        replace(
            statement,
            checks=tuple(filter(is_defect, statement.checks)),
            notes=tuple(note for note in statement.notes if note.kind in _SLIPS),
            todos=(),
        )
        for statement in paper.statements
    )
    kept = tuple(statement for statement in statements if statement.checks or statement.notes)
    return replace(paper, statements=kept, complete=False, todos=(), mistakes=(), mutants=None)


def errata_note(paper: PaperResult) -> Document:
    present = {statement.id for statement in paper.statements}
    faulty = [
        statement
        for statement in gravest_first(paper.statements)
        if any(is_defect(check) and check.shared_from not in present for check in statement.checks)
    ]
    words = Wording(paper, faulty)
    parts = {
        ("_false", "Statements that need a correction"): [s for s in faulty if _of_statement(s)],
        ("_steps", "Steps of proofs that need a correction"): [s for s in faulty if not _of_statement(s)],
    }
    body: list[Block] = [
        Section(anchor, title, [_defects(statement, words) for statement in group])
        for (anchor, title), group in parts.items()
        if group
    ]
    slips: list[Text] = [
        [joined([Strong(words.name(s.id)), place(s)]), ". ", note_text(note, words)]
        for s in paper.statements
        for note in s.notes
        if note.kind in _SLIPS
    ]
    if slips:
        remark = Paragraph("These come from reading, and have no machine verdict.", "lead")
        body.append(Section("_slips", "Smaller points", [remark, Bullets(slips)]))
    opening = list(_letter(words, len(slips)))
    title = words.prose(paper.title)
    return Document(
        f"{paper.id}-errata", "Suggested corrections", title, words.byline(), opening, body, False
    )


def _of_statement(statement: StatementResult) -> bool:
    return any(check.scope.direct and is_defect(check) for check in statement.checks)


def _letter(words: Wording, slips: int) -> Iterator[Block]:
    paper = words.paper
    defects = [check for _, check in paper.checks if is_defect(check)]
    yield from editorial(words)
    if defects:
        repaired = sum(check.repaired for check in defects)
        repairs = "Each has" if repaired == len(defects) else f"{counted(repaired, 'has', 'have')}"
        yield Paragraph(
            "In checking the paper by machine we found a counterexample to "
            f"{counted(len(defects), 'formula')}, as we transcribed "
            f"{'it' if len(defects) == 1 else 'them'}. "
            + (f"{repairs} a repair that passes its check. " if repaired else "")
            + "We list them in the hope that they are useful, and would be glad to hear of any misreading "
            "on our part."
        )
        yield Paragraph(
            "Witnesses were confirmed in exact or ball arithmetic. A repair is “proved” on its whole domain, "
            "“certified” on finitely many cases, or only “tested”.",
            "small",
        )
    else:
        yield Paragraph("No check was refuted" + (". A few smaller points follow." if slips else "."))
    if unsettled := sum(statement.outcome is Outcome.OPEN for statement in paper.statements):
        count = counted(unsettled, "statement is", "statements are")
        yield Paragraph(f"{count} still open, so this list may not be complete.", "small")


def _defects(statement: StatementResult, words: Wording) -> Section:
    defects = list(filter(is_defect, own_checks(statement, words)))
    restated = words.restated_by.get(statement.id, [])
    facts: list[Text] = [
        place(statement) and f"In the paper: {place(statement)}.",
        ["Also stated as ", words.names(restated), "."] if restated else "",
    ]
    blocks: list[Block] = [Paragraph(joined(facts, " "), "place")] if any(facts) else []
    blocks += notation(words.link(statement), definitions_used(statement, defects), words)
    siblings = {check.id: check for check in statement.checks}
    blocks += [defect_card(check, siblings, words, with_proof=False) for check in defects]
    return Section(
        words.anchors[statement.id], words.heading(statement), blocks, status(statement), statement.outcome
    )
