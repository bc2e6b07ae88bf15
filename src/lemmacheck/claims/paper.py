"""A paper: its statements, the functions that they share, and the mistakes found in its claim files."""

import graphlib
import re
from collections.abc import Sequence
from functools import partialmethod
from pathlib import Path
from typing import Any

from lemmacheck.claims.checks import MachineCheck, Prose, Todo
from lemmacheck.claims.context import Context, Definition, texts
from lemmacheck.claims.origin import Origin, calling_file
from lemmacheck.claims.statement import Statement, require_id
from lemmacheck.errors import InputError


class Paper:
    """The root of a claim file.

    All prose is plain text. With `maths_in_text=True`, what stands between dollar signs in this paper's prose
    is LaTeX, and is typeset. `given` lists hypotheses that every statement shares. `summary` opens the
    report, in the words of whoever wrote the claim file. It goes on to the statements whose ids are in
    `main_results`, and to the figure that is named by `main_figure`.
    """

    def __init__(
        self,
        id: str,
        title: str = "",
        *,
        authors: str = "",
        venue: str = "",
        summary: str = "",
        given: Sequence[str] = (),
        maths_in_text: bool = False,
        main_results: Sequence[str] = (),
        main_figure: str = "",
    ) -> None:
        require_id(id)
        self.id = id
        self.title = title or id
        self.authors = authors
        self.venue = venue
        self.summary = summary
        self.maths_in_text = maths_in_text
        self.main_results = texts(main_results)
        self.main_figure = main_figure
        self.context = Context(texts(given))
        self.statements: dict[str, Statement] = {}
        self.todos: list[Todo] = []  # those that belong to no statement
        self.mistakes: list[str] = []  # those that belong to no check
        self.source: Path | None = None  # the file or folder that it was loaded from
        self.origin: Origin | None = None  # the Python code that declared it, if any did

    def __getitem__(self, id: str) -> Statement:
        """The statement of that id, such as "lemma-9", so that another file can add checks to it."""
        if id not in self.statements:
            raise InputError(f"{self.id} has no statement {id}")
        return self.statements[id]

    def define(self, signature: str, body: str | None = None, **options: Any) -> Definition:
        """Name a function or a constant for all that follows. See `Context.define` for the options."""
        return self.context.define(signature, body, **options)

    def quantity(self, signature: str, means: str, **options: Any) -> Definition:
        """Name a quantity that only words define. See `Context.quantity` for the options."""
        return self.context.quantity(signature, means, **options)

    def statement(
        self,
        id: str,
        name: str,
        title: str = "",
        *,
        kind: str = "statement",
        page: int | None = None,
        says: str = "",
        uses: Sequence[str] = (),
        restates: str | None = None,
        given: Sequence[str] = (),
        functions: Sequence[Definition] = (),
        where: str = "",
    ) -> Statement:
        """Add any item of the paper; `name` is what the paper calls it.

        `uses` lists the ids of the results that its proof needs. One that `restates` another shares that
        one's checks. `given` is shared by its formulas, and `functions` borrows others' definitions.
        """
        require_id(id)
        if id in self.statements:
            raise InputError(f"the statement id {id} is used twice")
        context = Context(texts(given), self.context)
        for definition in functions:
            context.adopt(definition)
        file = self.source if self.source and self.source.suffix == ".toml" else calling_file()
        statement = Statement(
            id, name, title, kind, page, says, tuple(texts(uses)), restates, context, file, where
        )
        self.statements[id] = statement
        return statement

    def _numbered(self, kind: str, number: int | str, title: str = "", **options: Any) -> Statement:
        return self.statement(f"{kind}-{number}", f"{kind.title()} {number}", title, kind=kind, **options)

    theorem = partialmethod(_numbered, "theorem")
    lemma = partialmethod(_numbered, "lemma")
    proposition = partialmethod(_numbered, "proposition")
    corollary = partialmethod(_numbered, "corollary")
    fact = partialmethod(_numbered, "fact")
    definition = partialmethod(_numbered, "definition")
    remark = partialmethod(_numbered, "remark")
    example = partialmethod(_numbered, "example")

    def in_order(self) -> list[Statement]:
        """By page and number if every statement has a page, otherwise as declared."""
        statements = list(self.statements.values())
        if all(statement.page is not None for statement in statements):
            statements.sort(key=lambda s: (s.page, [int(n) for n in re.findall(r"\d{1,9}", s.name)]))
        return statements

    def needs(self, statement: Statement) -> list[str]:
        """The ids of the statements that this one uses or restates."""
        ids = [*statement.uses, *filter(None, [statement.restates])]
        return [id for id in dict.fromkeys(ids) if id in self.statements]

    def ancestors(self, statement: Statement) -> set[str]:
        """The ids of the statements that this one needs, directly or not."""
        seen: set[str] = set()
        pending = [statement.id]
        while pending:
            new = set(self.needs(self.statements[pending.pop()])) - seen
            seen |= new
            pending += new
        return seen

    def originals(self, statement: Statement) -> list[Statement]:
        """The statement, then the one that it restates, and so on."""
        chain = [statement]
        while (original := self.statements.get(chain[-1].restates or "")) and original not in chain:
            chain.append(original)
        return chain

    def check_references(self) -> None:
        """Record as mistakes the references that lead nowhere, or in a circle."""
        for statement in self.statements.values():
            for problem in self._dangling(statement):
                self.mistakes.append(f"{statement.file}: {statement.id}: {problem}")
        self.mistakes += [
            f"{self.source}: main_results: {id} is not a statement of this paper"
            for id in self.main_results
            if id not in self.statements
        ]
        graph = {id: self.needs(statement) for id, statement in self.statements.items()}
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            where = self.statements[cycle[0]].file
            self.mistakes.append(f"{where}: {cycle[0]}: cyclic dependency: {' uses '.join(cycle)}")

    def _dangling(self, statement: Statement) -> list[str]:
        problems = [
            f"depends on {id}, which is not a statement of this paper"
            for id in [*statement.uses, *filter(None, [statement.restates])]
            if id not in self.statements
        ]
        checks = {check.id: check for check in statement.checks}
        for check in statement.checks:
            if isinstance(check, MachineCheck) and (erratum := check.erratum):
                repair = checks.get(erratum.repaired_by or "")
                if erratum.repaired_by and (not isinstance(repair, MachineCheck) or repair.erratum):
                    problems.append(
                        f"{check.id} is repaired by {erratum.repaired_by}, "
                        "which must be a machine check of this statement with no erratum of its own"
                    )
                problems += [
                    f"{check.id} leans on {link}, which is not an argued or cited link of this statement"
                    for link in erratum.leans_on
                    if not isinstance(checks.get(link), Prose)
                ]
        return problems
