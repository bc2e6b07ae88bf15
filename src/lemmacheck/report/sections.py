"""The section of one statement: what it says, what it depends on, and its checks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lemmacheck.claims.checks import Note, Todo
from lemmacheck.claims.results import CheckResult, Shown, ShownDefinition, StatementResult
from lemmacheck.prover.result import Verdict
from lemmacheck.report.cards import check_blocks, is_defect, verdict_badge
from lemmacheck.report.document import Block, Bullets, Group, Link, Paragraph, Section, Strong, Text, Verbatim
from lemmacheck.report.wording import Wording, counted, display, inline, joined, place, sentence, status

_MAX_REPEATS = 4
_GROUPS = ("Defects", "Not settled", "Checks", "Checks of the statement", "Steps of the proof", "Experiments")
_NOTES = {"note": "Note.", "typo": "Typo.", "condition": "Condition.", "improvement": "Improvement."}


def statement_section(statement: StatementResult, words: Wording) -> Section:
    blocks = list(_blocks(statement, words))
    anchor = words.anchors[statement.id]
    return Section(anchor, words.heading(statement), blocks, status(statement), statement.outcome)


def own_checks(statement: StatementResult, words: Wording) -> list[CheckResult]:
    """The checks that no other section shows."""
    return [check for check in statement.checks if check.shared_from not in words.statements]


def with_own_card(statement: StatementResult, words: Wording) -> list[CheckResult]:
    """Its own checks, less those that a defect's card shows as its repair."""
    checks = own_checks(statement, words)
    repairs = {check.erratum.repaired_by for check in checks if is_defect(check) and check.erratum}
    return [check for check in checks if check.id not in repairs or check.kind == "experiment"]


def cards(
    statement: StatementResult, checks: Iterable[CheckResult], words: Wording, *, in_full: bool
) -> list[Block]:
    siblings = {check.id: check for check in statement.checks}
    return [block for check in checks for block in check_blocks(check, siblings, words, in_full)]


def opening_blocks(statement: StatementResult, words: Wording, counts: Text = "") -> Iterator[Block]:
    """Where it is, what it uses and says, and how much of it was checked."""
    if facts := joined([_facts(statement, words), counts], " "):
        yield Paragraph(facts, "place")
    lines: list[Text] = [words.prose(sentence(statement.says))] if statement.says else []
    if statement.coverage:
        lines.append([Strong("Evidence is partial:"), " ", words.prose(sentence(statement.coverage))])
    if owners := [
        c.shared_from for c in statement.checks if c.shared_from and c.shared_from in words.statements
    ]:
        lines.append(["It shares the checks of ", words.names([*dict.fromkeys(owners)]), "."])
    elif not statement.checks and statement.kind != "definition":
        lines.append("It has no checks.")
    if lines:
        yield Paragraph(joined(lines, " "))


def _blocks(statement: StatementResult, words: Wording) -> Iterator[Block]:
    yield from opening_blocks(statement, words)
    checks = with_own_card(statement, words)
    if defined := notation(words.link(statement), statement.definitions, words) if checks else []:
        yield Group("Notation", "", defined)
    groups: dict[str, list[CheckResult]] = {title: [] for title in _GROUPS}
    for check in checks:
        groups[_group_of(check, statement)].append(check)
    for title, group in groups.items():
        blocks = cards(statement, group, words, in_full=True)
        if group and title in ("Defects", "Not settled", "Experiments"):
            yield from [Paragraph(title, "label"), *blocks]
        elif group:
            verdicts = Counter(check.verdict for check in group)
            yield Group(title, ", ".join(f"{verdicts[v]:,} {v}" for v in Verdict if verdicts[v]), blocks)
    if statement.leaves:
        leaves = [[verdict_badge(leaf.verdict), " ", words.premise(leaf.id)] for leaf in statement.leaves]
        yield Group("Left to trust", counted(len(leaves), "fact"), [Bullets(leaves)])
    if statement.notes:
        yield Paragraph("Notes (no machine verdict)", "label")
        yield Bullets([note_text(note, words) for note in statement.notes])
    if statement.todos:
        yield Paragraph("To do (not checked)", "label")
        yield from todo_blocks(statement.todos)


def _group_of(check: CheckResult, statement: StatementResult) -> str:
    if is_defect(check):
        return "Defects"
    if check.kind == "experiment":
        return "Experiments"
    if not check.as_expected:
        return "Not settled"
    if statement.kind == "definition":
        return "Checks"
    return "Checks of the statement" if check.scope.direct else "Steps of the proof"


def _facts(statement: StatementResult, words: Wording) -> Text:
    where = place(statement)
    defects = "a defect" if len(statement.rests_on) == 1 else "defects"
    parts: list[Text] = [
        where and (f"In the paper: {where}."),
        ["The same statement as ", words.name(statement.restates), "."] if statement.restates else "",
        ["Uses ", words.names(statement.uses), "."] if statement.uses else "",
        [f"Rests on {defects} in ", words.names(statement.rests_on), _repaired(statement, words), "."]
        if statement.rests_on
        else "",
    ]
    return joined(parts, " ")


def _repaired(statement: StatementResult, words: Wording) -> str:
    return ", as repaired" if words.repaired.issuperset(statement.rests_on) else ""


def notation(here: Link, definitions: Iterable[ShownDefinition], words: Wording) -> list[Block]:
    """The functions in a section's formulas. One that many statements use is written out only once.

    `here` leads to the section.
    """
    blocks: list[Block] = []
    coded: dict[tuple[Shown, ...], list[Text]] = {}
    worded: list[Text] = []
    earlier: dict[str, tuple[Link, list[Text]]] = {}
    for definition in definitions:
        head, body, first = definition.head, definition.body, words.defined_in.setdefault(definition, here)
        if definition.means and first == here:
            worded.append([inline(head), ": ", words.prose(sentence(definition.means))])
        elif body is None and not definition.means:
            coded.setdefault(definition.domain, []).append(inline(head))
        elif body is None or (first != here and words.users[definition] > _MAX_REPEATS):
            earlier.setdefault(first.anchor, (first, []))[1].append(inline(head))
        else:
            equation = Shown(f"{head.text} := {body.text}", f"{head.latex} := {body.latex}")
            blocks += display(equation, [*map(inline, definition.domain)])
    remarks = worded + [["For ", joined(heads), " see ", link, "."] for link, heads in earlier.values()]
    for domain, heads in coded.items():
        where: Text = [", for ", joined(map(inline, domain))] if domain else ""
        remarks.append(["The claim file's code computes ", joined(heads, last=" and "), where, "."])
    closing = [Paragraph(joined(remarks, " "), "small")] if remarks else []
    return [*blocks, *closing]


def definitions_used(statement: StatementResult, checks: Sequence[CheckResult]) -> list[ShownDefinition]:
    """The statement's definitions that the checks' formulas name, directly or through one another."""
    claims = [claim for c in checks for claim in (c.formula, c.erratum and c.erratum.formula) if claim]
    pending = [shown.text for claim in claims for shown in (claim.conclusion, *claim.given)]
    unused = {re.split(r"\W", definition.head.text)[0]: definition for definition in statement.definitions}
    while pending:
        for name in re.findall(r"\w+", pending.pop()):
            if (definition := unused.pop(name, None)) and definition.body:
                pending.append(definition.body.text)
    return [definition for definition in statement.definitions if definition not in unused.values()]


def note_text(note: Note, words: Wording) -> Text:
    return [Strong(_NOTES[note.kind]), " ", words.prose(note.text)]


def todo_blocks(todos: Sequence[Todo]) -> Iterator[Block]:
    for todo in todos:
        if about := joined([todo.where, todo.why], ": "):
            yield Paragraph(about, "small")
        yield Verbatim(todo.source)
