"""The section of one statement: what it says, what it depends on, and its checks."""

from collections.abc import Iterable, Iterator, Sequence

from lemmacheck.claims.checks import Note, Todo
from lemmacheck.claims.results import CheckResult, Shown, ShownDefinition, StatementResult
from lemmacheck.report.cards import check_blocks
from lemmacheck.report.document import Block, Bullets, Paragraph, Section, Strong, Text, Verbatim
from lemmacheck.report.wording import Wording, display, inline, joined, place, sentence, status

_MAX_REPEATS = 4
_NOTES = {"note": "Note.", "typo": "Typo.", "condition": "Condition.", "improvement": "Improvement."}


def statement_section(statement: StatementResult, words: Wording) -> Section:
    blocks = list(_blocks(statement, words))
    anchor = words.anchors[statement.id]
    return Section(anchor, words.heading(statement), blocks, status(statement), statement.outcome)


def own_checks(statement: StatementResult, words: Wording) -> list[CheckResult]:
    """The checks that no other section shows."""
    return [check for check in statement.checks if check.shared_from not in words.statements]


def _blocks(statement: StatementResult, words: Wording) -> Iterator[Block]:
    if facts := _facts(statement, words):
        yield Paragraph(facts, "place")
    if statement.says:
        yield Paragraph(words.prose(statement.says))
    if statement.coverage:
        yield Paragraph([Strong("Evidence is partial:"), " ", words.prose(sentence(statement.coverage))])
    checks = own_checks(statement, words)
    if len(checks) < len(statement.checks):
        owners = dict.fromkeys(c.shared_from for c in statement.checks if c.shared_from in words.statements)
        yield Paragraph(["It shares the checks of ", words.names([*filter(None, owners)]), "."])
    elif not checks and statement.kind != "definition":
        yield Paragraph("It has no checks.")
    if checks:
        yield from notation(statement.id, statement.definitions, words)
    siblings = {check.id: check for check in checks}
    groups = {
        "Checks of the statement": [c for c in checks if c.scope.direct and c.kind != "experiment"],
        "Steps of the proof": [c for c in checks if not c.scope.direct and c.kind != "experiment"],
        "Experiments": [c for c in checks if c.kind == "experiment"],
    }
    for title, group in groups.items():
        if group:
            yield Paragraph("Checks" if statement.kind == "definition" else title, "label")
        for check in group:
            yield from check_blocks(check, siblings, words)
    if statement.notes:
        yield Paragraph("Notes (no machine verdict)", "label")
        yield Bullets([note_text(note, words) for note in statement.notes])
    if statement.todos:
        yield Paragraph("To do (not checked)", "label")
        yield from todo_blocks(statement.todos)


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


def notation(id: str, definitions: Iterable[ShownDefinition], words: Wording) -> list[Block]:
    """The functions in a section's formulas. One that many statements use is written out only once."""
    blocks: list[Block] = []
    coded: dict[tuple[Shown, ...], list[Text]] = {}
    earlier: dict[str, list[Text]] = {}
    for definition in definitions:
        head, body, first = definition.head, definition.body, words.defined_in.setdefault(definition, id)
        if body is None:
            coded.setdefault(definition.domain, []).append(inline(head))
        elif first != id and words.users[definition] > _MAX_REPEATS:
            earlier.setdefault(first, []).append(inline(head))
        else:
            equation = Shown(f"{head.text} := {body.text}", f"{head.latex} := {body.latex}")
            blocks += display(equation, [*map(inline, definition.domain)])
    remarks: list[Text] = [
        ["For ", joined(heads), " see ", words.name(at), "."] for at, heads in earlier.items()
    ]
    for domain, heads in coded.items():
        where: Text = [", for ", joined(map(inline, domain))] if domain else ""
        remarks.append(["The claim file's code computes ", joined(heads, last=" and "), where, "."])
    closing = [Paragraph(joined(remarks, " "), "small")] if remarks else []
    return [Paragraph("Notation", "label"), *blocks, *closing] if blocks else [*closing]


def note_text(note: Note, words: Wording) -> Text:
    return [Strong(_NOTES[note.kind]), " ", words.prose(note.text)]


def todo_blocks(todos: Sequence[Todo]) -> Iterator[Block]:
    for todo in todos:
        if about := joined([todo.where, todo.why], ": "):
            yield Paragraph(about, "small")
        yield Verbatim(todo.source)
