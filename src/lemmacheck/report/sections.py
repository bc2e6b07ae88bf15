"""The section of one statement: what it says, what it depends on, and its checks."""

from collections.abc import Iterable, Iterator, Sequence

from lemmacheck.claims.checks import Note, Todo
from lemmacheck.claims.results import CheckResult, Shown, ShownDefinition, StatementResult
from lemmacheck.report.cards import check_blocks
from lemmacheck.report.document import Block, Bullets, Paragraph, Section, Strong, Text, Verbatim
from lemmacheck.report.wording import Wording, display, inline, joined, place, sentence, status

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
        yield Paragraph(facts, "small")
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
    groups = {
        "Checks of the statement": [c for c in checks if c.scope.direct and c.kind != "experiment"],
        "Steps of the proof": [c for c in checks if not c.scope.direct and c.kind != "experiment"],
        "Experiments": [c for c in checks if c.kind == "experiment"],
    }
    for title, group in groups.items():
        if group:
            yield Paragraph("Checks" if statement.kind == "definition" else title, "label")
        for check in group:
            yield from check_blocks(check, words)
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
        ["Restates ", words.name(statement.restates), "."] if statement.restates else "",
        ["Uses ", words.names(statement.uses), "."] if statement.uses else "",
        [f"Rests on {defects} in ", words.names(statement.rests_on), _repaired(statement, words), "."]
        if statement.rests_on
        else "",
    ]
    return joined(parts, " ")


def _repaired(statement: StatementResult, words: Wording) -> str:
    return ", as repaired" if words.repaired.issuperset(statement.rests_on) else ""


def notation(id: str, definitions: Iterable[ShownDefinition], words: Wording) -> Iterator[Block]:
    """A function is defined where it is first used; later sections point there."""
    earlier: dict[str, list[Text]] = {}
    for definition in definitions:
        if (first := words.defined_in.setdefault(definition, id)) != id:
            earlier.setdefault(first, []).append(inline(definition.head))
        else:
            yield from _definition(definition)
    if earlier:
        pointers = ([joined(heads), " as under ", words.name(first)] for first, heads in earlier.items())
        yield Paragraph(["Notation: ", joined(pointers, "; "), "."], "small")


def _definition(definition: ShownDefinition) -> Iterator[Block]:
    head, body = definition.head, definition.body
    domain = joined(map(inline, definition.domain), ",\u2002")
    if body is None:
        where: Text = [" for ", domain] if domain else ""
        yield Paragraph([inline(head), " is computed by the claim file's code", where, "."], "small")
        return
    yield display(Shown(f"{head.text} := {body.text}", f"{head.latex} := {body.latex}"))
    if domain:
        yield Paragraph(["for ", domain], "given")


def note_text(note: Note, words: Wording) -> Text:
    return [Strong(_NOTES[note.kind]), " ", words.prose(note.text)]


def todo_blocks(todos: Sequence[Todo]) -> Iterator[Block]:
    for todo in todos:
        if about := joined([todo.where, todo.why], ": "):
            yield Paragraph(about, "small")
        yield Verbatim(todo.source)
