"""The two documents: the full report, and the note of errata that a referee sends."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.claims.results import CheckResult, Outcome, PaperResult, ShownDefinition, StatementResult
from lemmacheck.report import overview
from lemmacheck.report.cards import defect_card, is_defect
from lemmacheck.report.document import Block, Bullets, Contents, Document, Paragraph, Section, Strong, Text
from lemmacheck.report.sections import notation, note_text, own_checks, statement_section
from lemmacheck.report.summary import editorial, summary
from lemmacheck.report.wording import Wording, counted, joined, place, status

_SLIPS = ("typo", "condition")  # the kinds of note that an author would act on


def full_report(paper: PaperResult) -> Document:
    words = Wording(paper, paper.statements)
    sections = [statement_section(statement, words) for statement in paper.statements]
    body = [
        overview.key(words),
        *overview.tally(words),
        *overview.partial_evidence(words),
        *overview.unfinished(words),
        Contents(),
        *overview.dependencies(words),
        Section("_statements", "The statements", sections, new_page=len(sections) > 14),
        *overview.mutation(words),
    ]
    return Document(
        paper.id, "Verification report", words.prose(paper.title), words.byline(), summary(words), body
    )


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
        for statement in paper.statements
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
    blocks += notation(statement.id, _definitions_used(statement, defects), words)
    siblings = {check.id: check for check in statement.checks}
    blocks += [defect_card(check, siblings, words, with_proof=False) for check in defects]
    return Section(
        words.anchors[statement.id], words.heading(statement), blocks, status(statement), statement.outcome
    )


def _definitions_used(statement: StatementResult, defects: list[CheckResult]) -> list[ShownDefinition]:
    """The statement's definitions that the defects' formulas name, directly or through one another."""
    claims = [claim for c in defects for claim in (c.formula, c.erratum and c.erratum.formula) if claim]
    pending = [shown.text for claim in claims for shown in (claim.conclusion, *claim.given)]
    unused = {re.split(r"\W", definition.head.text)[0]: definition for definition in statement.definitions}
    while pending:
        for name in re.findall(r"\w+", pending.pop()):
            if (definition := unused.pop(name, None)) and definition.body:
                pending.append(definition.body.text)
    return [definition for definition in statement.definitions if definition not in unused.values()]
