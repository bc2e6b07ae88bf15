"""A `Paper` from a TOML claim file. The file is data: nothing in it is run.

A mistake in a check stands in that check's place. A mistake in a paper's or a statement's own keys may have
lost a hypothesis or a definition, so the formulas below it are run as drafts, which cannot be refuted.
"""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from lemmacheck.claims import toml_schema as schema
from lemmacheck.claims import toml_text
from lemmacheck.claims.checks import STEP, WHOLE, Erratum, Scope, Todo, Use, explicit, part
from lemmacheck.claims.context import Context, texts
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.statement import Statement
from lemmacheck.errors import InputError
from lemmacheck.files import read_text
from lemmacheck.formula.read import parse_claim

Complain = Callable[[str], None]


def load_toml(path: Path) -> Paper:
    text = read_text(path)
    mistakes: list[str] = []

    def complain(place: str, cause: str) -> None:
        mistakes.append(f"{path}: {place}: {cause}")

    try:
        document = toml_text.parse(text)
        _require_format(document.get("format"))
        file = _read(document, schema.File, partial(complain, "at the top"))
        assert file
        head = _read(file.paper, schema.PaperTable, partial(complain, "[paper]"))
        assert head
        keys = ("authors", "venue", "summary", "maths_in_text", "main_results")
        options = {key: getattr(head, key) for key in keys}
        paper = Paper(
            head.id or re.sub(r"[\W_]+", "-", path.stem).strip("-") or "paper", head.title, **options
        )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    paper.source, paper.mistakes = path, mistakes
    _fill_context(paper.context, file, texts(head.given), partial(complain, "[paper]"))
    doubtful = bool(mistakes)
    paper.todos += _todos(file.todo, partial(complain, "[[todo]]"))
    for number, table in enumerate(file.statement, 1):
        _add_statement(paper, table, number, doubtful, complain)
    if not file.statement:
        complain("at the top", "there is no [[statement]]")
    return paper


def _require_format(version: object) -> None:
    if version is None:
        raise InputError(f"a claim file begins with the line `format = {schema.FORMAT}`, above any [table]")
    if version == str(schema.FORMAT):
        raise InputError(f"write `format = {schema.FORMAT}` without quotes")
    if type(version) is not int or version != schema.FORMAT:
        raise InputError(f"has format = {version!r}, and this lemmacheck reads format = {schema.FORMAT}")


def _read(table: dict[str, Any], kind: type[schema.T], complain: Complain) -> schema.T | None:
    result, problems = schema.read_table(table, kind)
    for problem in problems:
        complain(problem)
    return result


def _todos(tables: schema.Tables, complain: Complain) -> list[Todo]:
    read = (_read(table, schema.TodoTable, complain) for table in tables)
    return [Todo(todo.source, todo.where, todo.why) for todo in read if todo]


def _fill_context(
    context: Context, tables: schema.File | schema.StatementTable, given: list[str], complain: Complain
) -> None:
    """Add each definition and shared hypothesis that can be read."""
    for number, table in enumerate(tables.define, 1):
        try:
            entry = schema.read_strictly(table, schema.DefineTable)
            context.define(entry.function, entry.body, given=texts(entry.given), latex=entry.latex)
        except InputError as error:
            complain(f"the definition of {table.get('function', f'function {number}')}: {error}")
    for number, table in enumerate(tables.quantity, 1):
        try:
            options = msgspec.structs.asdict(schema.read_strictly(table, schema.QuantityTable))
            context.quantity(options.pop("function"), **options)
        except InputError as error:
            complain(f"the quantity {table.get('function', number)}: {error}")

    def share(hypotheses: list[str]) -> None:
        parse_claim("0 = 0", [*context.shared, *hypotheses], context.functions)
        context.given += hypotheses

    try:
        if given:
            share(given)  # together first, since one may declare what another uses
    except InputError:
        for hypothesis in given:
            try:
                share([hypothesis])
            except InputError as error:
                complain(f"`given`: {error}")


def _add_statement(
    paper: Paper, table: dict[str, Any], number: int, doubtful: bool, report: Callable[[str, str], None]
) -> None:
    complain = partial(report, str(table.get("id", f"statement {number}")))
    before = len(paper.mistakes)
    stand_in = f"statement-{number}"
    entry = _read(table, schema.StatementTable, complain)
    entry = entry or _read({**table, "id": stand_in}, schema.StatementTable, lambda again: None)
    assert entry
    doubtful |= len(paper.mistakes) > before
    kind, _, mark = entry.id.partition("-")
    declare = partial(
        paper.statement,
        name=entry.name or f"{kind.title()} {mark}".strip(),
        kind=entry.kind or kind.lower(),
        **{key: getattr(entry, key) for key in ("title", "page", "where", "says", "uses", "restates")},
    )
    try:
        statement = declare(id=entry.id)
    except InputError as error:
        complain(str(error))
        while stand_in in paper.statements:
            stand_in += "+"
        statement = declare(id=stand_in)
    before = len(paper.mistakes)
    _fill_context(statement.context, entry, texts(entry.given), complain)
    doubtful |= len(paper.mistakes) > before
    for role, scope, checks in (("claim", WHOLE, entry.claim), ("step", STEP, entry.step)):
        for position, check in enumerate(checks, 1):
            try:
                _add_check(
                    statement,
                    schema.read_strictly(check, schema.CheckTable),
                    f"{role}-{position}",
                    scope,
                    doubtful,
                )
            except InputError as error:
                statement.reject(str(check.get("id", f"{role}-{position}")), str(error), scope=scope)
    for note in filter(None, (_read(note, schema.NoteTable, complain) for note in entry.note)):
        statement.note(note.text, note.kind)
    statement.todos += _todos(entry.todo, complain)


def _add_check(statement: Statement, entry: schema.CheckTable, id: str, scope: Scope, doubtful: bool) -> None:
    id = entry.id or id
    prose = [text for text in (entry.argued, entry.cited) if text is not None]
    if len(prose) > 1 or (not prose and entry.formula is None):
        raise InputError("give a `formula`, or exactly one of `argued` and `cited`")
    if entry.part or entry.explicit:
        if not scope.direct or (entry.part and entry.explicit):
            raise InputError("only a [[statement.claim]] takes `part` or `explicit`, and only one of them")
        scope = part(entry.part) if entry.part else explicit(entry.explicit)
    if prose:
        if entry.cases or entry.erratum or entry.by or entry.induction:
            raise InputError("`cases`, `erratum` and `by` go with a `formula` that is not argued or cited")
        if isinstance(entry.some, dict):
            raise InputError("only a derivation gives values in `some`: list the letters alone")
        declare = statement.argued if entry.argued is not None else statement.cited
        declare(
            id,
            " ".join(filter(None, [entry.says, entry.argued, entry.cited])),
            scope=scope,
            **{
                key: getattr(entry, key)
                for key in ("label", "formula", "given", "some", "such_that", "shared")
            },
        )
        return
    assert entry.formula is not None
    erratum = None
    if entry.erratum is not None:
        if doubtful:
            raise InputError("an erratum is not checked while its paper's or statement's keys hold a mistake")
        fields = msgspec.structs.asdict(schema.read_strictly(entry.erratum, schema.ErratumTable))
        erratum = Erratum(**{**fields, "leans_on": texts(fields["leans_on"])})
    statement.step(
        id,
        entry.formula,
        scope=scope,
        erratum=erratum,
        cases={name: _values(values) for name, values in entry.cases.items()},
        draft=entry.draft or doubtful,
        **{key: getattr(entry, key) for key in ("given", "says", "label", "effort", "shared")},
        by=[_use(premise) for premise in entry.by],
        induction=entry.induction,
        some=entry.some,
        such_that=entry.such_that,
        sympy_fault=entry.sympy_fault,
    )


def _use(premise: str | dict[str, Any]) -> Use:
    table = schema.read_strictly({"use": premise} if isinstance(premise, str) else premise, schema.UseTable)
    return Use(table.use, table.values, table.when)


def _values(values: list[Any] | str) -> list[Any] | range:
    if isinstance(values, list):
        return values
    if not (ends := re.fullmatch(r"\s*(-?\d{1,15})\s*\.\.\s*(-?\d{1,15})\s*", values)):
        raise InputError(f'`cases`: write a list of values or a range such as "1..20", not {values!r}')
    return range(int(ends[1]), int(ends[2]) + 1)
