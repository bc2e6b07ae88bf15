"""The short report's body: the main results, the defects, the experiments, and a few lines on the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lemmacheck.claims.results import CheckResult, StatementResult
from lemmacheck.prover.result import Verdict
from lemmacheck.report.cards import is_defect
from lemmacheck.report.document import Block, Bullets, Display, Link, Paragraph, Section, Text
from lemmacheck.report.sections import (
    cards,
    definitions_used,
    notation,
    note_text,
    opening_blocks,
    own_checks,
    todo_blocks,
    with_own_card,
)
from lemmacheck.report.trust import Trust
from lemmacheck.report.wording import Wording, counted, gravest_first, joined, status

MAX_TODOS = 3  # under one statement


def _is_experiment(check: CheckResult) -> bool:
    return check.kind == "experiment" and not is_defect(check)


def _is_unsettled(check: CheckResult) -> bool:
    """Drafts and mistakes have sections of their own."""
    elsewhere = check.draft or check.kind == "mistake" or is_defect(check) or _is_experiment(check)
    return not (check.as_expected or elsewhere)


#: The parts that gather checks from all statements: anchor, title, what one is called, and which they are.
_GATHERED = (
    ("_defects", "The defects", "defect", is_defect),
    ("_unsettled", "Checks that are not settled", "unsettled check", _is_unsettled),
    ("_experiments", "The experiments", "experiment", _is_experiment),
)


def brief_parts(words: Wording) -> Iterator[Section]:
    trust = Trust(words, in_full=True)
    if words.main:
        yield Section(
            "_main", words.main_title, [_main_result(result, trust, words) for result in words.main]
        )
    for anchor, title, _, belongs in _GATHERED:
        statements = words.paper.statements
        sections = [
            _gathered(anchor.removeprefix("_"), statement, checks, words)
            for statement in (gravest_first(statements) if belongs is is_defect else statements)
            if (checks := list(filter(belongs, with_own_card(statement, words))))
        ]
        if sections:
            yield Section(anchor, title, sections)
    if others := [s for s in words.paper.statements if s not in words.main]:
        title = "The other statements" if words.main else "The statements"
        yield Section("_statements", title, [_section(s, list(_few_lines(s, words)), words) for s in others])


def _section(statement: StatementResult, blocks: Sequence[Block], words: Wording) -> Section:
    anchor = words.anchors[statement.id]
    return Section(anchor, words.heading(statement), blocks, status(statement), statement.outcome)


def _gathered(
    part: str, statement: StatementResult, checks: Sequence[CheckResult], words: Wording
) -> Section:
    here = words.link(statement, words.unique(f"{part}-{words.anchors[statement.id]}"))
    return Section(
        here.anchor, words.heading(statement), _shown(statement, checks, here, words), status(statement)
    )


def _shown(
    statement: StatementResult, checks: Sequence[CheckResult], here: Link, words: Wording
) -> list[Block]:
    blocks = cards(statement, checks, words, in_full=False)
    defined = notation(here, definitions_used(statement, checks), words)
    if any(isinstance(block, Display) for block in defined):
        blocks.append(Paragraph("In these formulas:", "place"))
    return [*blocks, *defined]


def _main_result(statement: StatementResult, trust: Trust, words: Wording) -> Section:
    claims = [
        check
        for check in with_own_card(statement, words)
        if check.scope.direct and check.verdict.passes and not _is_experiment(check)
    ]
    shown = _shown(statement, claims, words.link(statement), words)
    blocks = [*_few_lines(statement, words), *shown, *trust.blocks(statement)]
    return _section(statement, blocks, words)


def _few_lines(statement: StatementResult, words: Wording) -> Iterator[Block]:
    yield from opening_blocks(statement, words, _counts(statement, words))
    if statement.notes:
        yield Bullets([note_text(note, words) for note in statement.notes])
    if statement.todos:
        more = f"; the first {MAX_TODOS}" if len(statement.todos) > MAX_TODOS else ""
        yield Paragraph(f"{counted(len(statement.todos), 'to-do')}, not checked{more}:", "lead")
        yield from todo_blocks(statement.todos[:MAX_TODOS])


def _counts(statement: StatementResult, words: Wording) -> Text:
    verdicts = Counter(check.verdict for check in own_checks(statement, words))
    if not verdicts:
        return ""
    counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    links: list[Text] = []
    for _, _, noun, belongs in _GATHERED:
        if checks := list(filter(belongs, with_own_card(statement, words))):
            links.append(Link(counted(len(checks), noun), words.anchor_of(checks[0])))
    return [f"Checks: {counts}.", [" See ", joined(links, last=" and "), "."] if links else ""]
