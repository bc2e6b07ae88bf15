"""The first page: what stands, what is false, and every statement's status.

All of it is computed from the verdicts, except the claim file's own summary. That was written before the
run, so it is shown only when the run went as the claim file expects.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from lemmacheck.claims.outcome import repair_evidence
from lemmacheck.claims.results import CheckResult, Outcome, PaperResult, StatementResult
from lemmacheck.report.cards import is_defect, prediction_badge
from lemmacheck.report.document import (
    Badge,
    Block,
    Bullets,
    Link,
    Paragraph,
    Quiet,
    Scoreboard,
    Section,
    Strong,
    Text,
)
from lemmacheck.report.dollars import split_dollars
from lemmacheck.report.sections import own_checks
from lemmacheck.report.tones import OUTCOMES, statement_tone
from lemmacheck.report.wording import Wording, counted, gravest_first, joined, place, sentence, status

MAX_FALSE = 8  # how many false statements are described one by one
_LONGEST_REASON = 260
_PASSING = (Outcome.HOLDS, Outcome.PROOF_REPAIRED, Outcome.NEEDS_CONDITION)
_EVIDENCE = {
    "proved": "proved in full",
    "derived": "derived",
    "certified": "certified on finitely many cases",
    "tested": "tested",
    "partial": "checked in part",
}


def borne_out(paper: PaperResult) -> bool:
    """Whether the whole paper was run, and every check ended as its claim file expects."""
    expected = (
        check.as_expected
        and (check.repaired or not check.erratum)
        and (not check.control or check.control.caught)
        for _, check in paper.checks
    )
    return paper.complete and not paper.mistakes and all(expected)


def editorial(words: Wording) -> Iterator[Block]:
    paper = words.paper
    if not paper.complete:
        yield Paragraph(Strong("Only a selection of the paper's statements was run."))
    elif paper.summary and borne_out(paper):
        yield Paragraph([words.prose(paper.summary), " ", Quiet("(The claim file's editorial summary.)")])
    elif paper.summary:
        yield Paragraph("The claim file's summary is left out, because not every check ended as it expects.")


def summary(words: Wording) -> list[Block]:
    statements = words.paper.statements
    having = {outcome: [s for s in statements if s.outcome is outcome] for outcome in Outcome}
    blocks: list[Block] = [
        Paragraph("What stands", "label"),
        *editorial(words),
        Paragraph(_standing(statements, words)),
        Paragraph(joined(_outcome_counts(having), " ")),
    ]
    if words.main:
        blocks += [
            Paragraph(words.main_title, "label"),
            Bullets([_main_result(s, words) for s in words.main]),
        ]
    blocks += [Paragraph("What is false", "label"), *_false(having, words)]
    if unsettled := _unsettled(having[Outcome.OPEN], words):
        blocks += [Paragraph("What is unsettled", "label"), Paragraph(unsettled)]
    if statements:
        blocks += [Paragraph("Every statement, with its evidence", "label"), scoreboard(words)]
    return [*blocks, *_main_figure(words)]


def _outcome_counts(having: dict[Outcome, list[StatementResult]]) -> Iterator[Badge]:
    """Named and counted as the filters of the HTML are."""
    for outcome, (tone, name) in OUTCOMES.items():
        if having[outcome]:
            yield Badge(f"{name} ({len(having[outcome]):,})", tone)


def _main_result(statement: StatementResult, words: Wording) -> Text:
    title = [" (", words.prose(statement.title), ")"] if statement.title else ""
    return joined(
        [[Strong(words.name(statement.id)), title], status(statement), words.prose(statement.says)], " "
    )


def _main_figure(words: Wording) -> Iterator[Section]:
    for statement, check in words.paper.checks:
        for figure in check.figures:
            if figure.name == words.paper.main_figure and check.kind == "experiment":
                words.in_summary = figure
                source: Text = [
                    "From the ",
                    Link("experiment", words.anchor_of(check)),
                    " on ",
                    words.name(statement.id),
                ]
                result = Paragraph([source, ": ", prediction_badge(check)], "lead")
                yield Section("_figure", "The main measurement", [result, words.picture(figure)])
                return


def scoreboard(words: Wording) -> Scoreboard:
    return Scoreboard(
        [
            (
                words.link(s),
                words.prose(s.title),
                status(s),
                words.prose(s.coverage),
            )
            for s in words.paper.statements
        ]
    )


def _standing(statements: Sequence[StatementResult], words: Wording) -> str:
    passing = [s for s in statements if s.outcome in _PASSING]
    evidence = Counter(s.evidence for s in passing)
    kinds = ", ".join(f"{evidence[name]:,} {says}" for name, says in _EVIDENCE.items() if evidence[name])
    verb = "passes" if len(passing) == 1 else "pass"
    text = f"Of {counted(len(statements), 'statement')}, " + (
        f"{len(passing):,} {verb}: {kinds}." if passing else "none passes."
    )
    unchecked = Counter(s.status.partition(";")[0] for s in statements if s.outcome is Outcome.NOT_CHECKED)
    others = [
        counted(number, *{"DEFINITION": ["definition"], "CITED": ["cited result"]}.get(name, ["statement"]))
        for name, number in unchecked.items()
    ]
    if others:
        text += f" Not checked directly: {', '.join(others)}."
    if resting := sum(map(words.affected, passing)):
        rest = counted(resting, "rests", "rest")
        text += f" Of those that pass, {rest} on a result that needs a correction."
    return text


def _false(having: dict[Outcome, list[StatementResult]], words: Wording) -> Iterator[Block]:
    false = gravest_first(having[Outcome.FALSE_AS_PRINTED])
    items = [_false_statement(statement, words) for statement in false[:MAX_FALSE]]
    groups = {
        "Also false as printed:": false[MAX_FALSE:],
        "A step of the proof is false, and its repair passes:": having[Outcome.PROOF_REPAIRED],
        "A step of the proof is false, in a statement that is still open:": [
            s for s in having[Outcome.OPEN] if any(map(is_defect, s.checks))
        ],
        "A hypothesis is missing (classed, editorially, as a side condition):": having[
            Outcome.NEEDS_CONDITION
        ],
    }
    for title, group in groups.items():
        if group:
            leaning = [s.id for s in group if any(is_defect(c) and _leans(c) for c in s.checks)]
            caveat: Text = [" (", words.names(leaning), ": by an argued reduction)"] if leaning else ""
            items.append([title, " ", words.names([s.id for s in group]), caveat, "."])
    yield Bullets(items) if items else Paragraph("No check was refuted.")


def _leans(check: CheckResult) -> bool:
    return bool(check.erratum and check.erratum.leans_on)


def _false_statement(statement: StatementResult, words: Wording) -> Text:
    refuted = [check for check in statement.checks if check.scope.direct and is_defect(check)]
    how = "false as printed" + (", by an argued reduction" if any(map(_leans, refuted)) else "")
    opening: Text = [
        Strong(words.name(statement.id)),
        f" ({place(statement)})" if place(statement) else "",
        f" is {how}",
        [" ", Badge(statement.impact, statement_tone(statement))] if statement.impact else "",
    ]
    if not any(check in refuted for check in own_checks(statement, words)) and statement.restates:
        return [opening, ": it is the same statement as ", words.name(statement.restates), "."]
    why = next((check.erratum.why for check in refuted if check.erratum and check.erratum.why), "")
    repair = "No repair passes for all of it." if any(c.erratum for c in refuted) else "No repair is given."
    if all(check.repaired for check in refuted):
        repair = f"The repair is {repair_evidence(statement.checks)}."
    return joined([[opening, "."], words.prose(sentence(_brief(why))), repair], " ")


def _brief(why: str) -> str:
    """As many whole sentences as fit in a few lines."""
    if len(why) <= _LONGEST_REASON:
        return why
    masked = why
    for piece, is_maths in split_dollars(why):
        masked = masked.replace(f"${piece}$", "x" * (len(piece) + 2)) if is_maths else masked
    ends = [end.end() for end in re.finditer(r"\.(?=\s+[A-Z])", masked[:_LONGEST_REASON])]
    return why[: ends[-1]] if ends else ""


def _unsettled(open_: Sequence[StatementResult], words: Wording) -> Text:
    paper = words.paper
    drafts = [check for _, check in paper.checks if check.draft]
    questions = sum(bool(check.question) for check in drafts)
    todos = paper.todo_count
    parts: list[Text] = [
        ["Open: ", words.names([s.id for s in open_]), "."] if open_ else "",
        f"{counted(len(drafts), 'check is a draft', 'checks are drafts')}, with unconfirmed hypotheses."
        if drafts
        else "",
        f"{counted(questions, 'draft raises a question', 'drafts raise questions')}." if questions else "",
        f"{counted(todos, 'to-do is', 'to-dos are')} not checked." if todos else "",
        f"The claim file has {counted(len(paper.mistakes), 'mistake')}." if paper.mistakes else "",
    ]
    return joined(parts, " ")
