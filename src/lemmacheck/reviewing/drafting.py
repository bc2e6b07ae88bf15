"""A claim file drafted from a paper: a table for each statement, and one for each section's own displays.

The review's walk says which relations are claims and what is assumed at each. A definition, a hypothesis, a
case, a goal, or a property of something that is said to exist never becomes a check.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lemmacheck.errors import InputError
from lemmacheck.formula.plain import to_text
from lemmacheck.reviewing.draft_checks import Checks, Table, slug, unique
from lemmacheck.reviewing.formulas import Formulas
from lemmacheck.reviewing.notes import Notes
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.walk import walk
from lemmacheck.tex.outline import (
    Aside,
    Block,
    Break,
    Formula,
    Maths,
    Piece,
    Place,
    Proof,
    Reference,
    Statement,
    Words,
)
from lemmacheck.tex.read import read_paper


@dataclass
class _Entry:
    """A statement with its proofs, or what a section has outside them."""

    head: Table
    references: list[str] = field(default_factory=list)
    sites: list[Site] = field(default_factory=list)


def draft(source: Path, main: str | None = None) -> Table:
    """The document of a claim file for a .tex file, a folder or an archive."""
    outline = read_paper(source, main)
    paper = walk(outline, Notes()).paper
    contents = _Contents(paper.formulas, outline.statements)
    contents.add(outline.body, None)
    for site in paper.sites:
        contents.place(site)
    checks = Checks(paper)
    tables = {id: entry.head | checks.of(entry.sites) for id, entry in contents.entries.items()}
    statements = {statement.id for statement in outline.statements}
    tables = {id: table for id, table in tables.items() if id in statements or table["step"] or table["todo"]}
    if not tables:
        skipped = "".join(f"; {notice.place}: {notice.text}" for notice in outline.notices[:1])
        raise InputError(f"{source}: has no theorem-like environment and no displayed claim{skipped}")
    _add_uses(tables, contents)
    return {
        "paper": {
            "id": slug(Path(outline.main).stem) or "paper",
            "title": outline.title,
            "authors": outline.authors,
        },
        "todo": [{"source": notice.text, "where": str(notice.place)} for notice in outline.notices],
        "statement": list(tables.values()),
    }


class _Contents:
    def __init__(self, formulas: Formulas, statements: Iterable[Statement]) -> None:
        self.formulas = formulas
        self.entries: dict[str, _Entry] = {}
        self.owners: dict[str, str] = {}  # the entry in which each label stands
        self._statements = {statement.id: statement for statement in statements}
        self._taken = set(self._statements)
        self._sections: dict[tuple[Place, str], str] = {}  # of each link outside the statements
        self._heading = Break("heading", level=1)
        self._section = ""  # made when it is first needed

    def add(self, blocks: Iterable[Block], owner: str | None) -> None:
        for block in blocks:
            if isinstance(block, Break) and block.kind == "heading" and block.level <= 1:
                self._heading, self._section = block, ""
            elif isinstance(block, Statement):
                self.add(block.body, self._statement(block.id) or owner)
            elif isinstance(block, Proof):
                self.add(block.body, self._statement(block.proves) or owner)
            elif isinstance(block, Aside):
                self.add(block.body, owner)
            elif isinstance(block, Maths):
                self._maths(block, owner)
            elif isinstance(block, Reference) and owner:
                self.entries[owner].references += block.labels

    def place(self, site: Site) -> None:
        if site.statement in self.entries:
            self.entries[site.statement].sites.append(site)
        elif site.display and (section := self._sections.get((site.link.place, site.link.right))):
            self.entries[section].sites.append(site)

    def _maths(self, maths: Maths, owner: str | None) -> None:
        id = owner or self._this_section(maths.place)
        self.owners |= dict.fromkeys(maths.labels, id)
        links = [link for piece in maths.pieces if isinstance(piece, Formula) for link in piece.links]
        self._sections |= {(link.place, link.right): id for link in links}
        for piece in (*maths.pieces, *(piece for link in links for piece in link.remarks)):
            self.entries[id].references += piece.labels if isinstance(piece, Reference) else ()

    def _statement(self, id: str) -> str | None:
        if id not in self._statements:
            return None
        if id not in self.entries:
            statement = self._statements[id]
            self.owners |= dict.fromkeys(statement.labels, id)
            where = ", ".join([str(statement.place), *statement.labels[:1]])
            self._enter(id, statement.name, statement.title, where, self._words(statement.body))
        return id

    def _this_section(self, place: Place) -> str:
        if not self._section:
            name = f"{'Section' if self._heading.level else 'Chapter'} {self._heading.number}".strip()
            self._section = unique(slug(name), self._taken)
            title = self._words(self._heading.title)
            self._enter(self._section, name, title, str(place), "Formulas outside any statement.")
        return self._section

    def _enter(self, id: str, name: str, title: str, where: str, says: str) -> None:
        self.entries[id] = _Entry(
            {"id": id, "name": name, "title": title, "where": where, "says": says, "uses": []}
        )

    def _words(self, blocks: Iterable[Block | Piece]) -> str:
        return " ".join("".join(self._texts(blocks)).split())

    def _texts(self, blocks: Iterable[Block | Piece]) -> Iterator[str]:
        """A formula that has one reading is printed as read. Any other stays in LaTeX."""
        for block in blocks:
            if isinstance(block, Words | Reference):
                yield block.text
            elif isinstance(block, Formula):
                readings = self.formulas.read(block.latex).readings
                yield to_text(readings[0].node) if len(readings) == 1 else block.latex
            elif isinstance(block, Maths):
                yield from self._texts(block.pieces)
            elif isinstance(block, Aside) and block.kind == "list":
                yield from self._texts(block.body)
            else:
                yield " "


def _add_uses(tables: dict[str, Table], contents: _Contents) -> None:
    """A reference that would close a circle is only a mention."""
    for id, table in tables.items():
        for target in dict.fromkeys(map(contents.owners.get, contents.entries[id].references)):
            if target in tables and id not in _reached_from(target, tables):
                table["uses"].append(target)


def _reached_from(start: str, tables: dict[str, Table]) -> set[str]:
    seen, pending = {start}, [start]
    while pending:
        new = set(tables[pending.pop()]["uses"]) - seen
        seen |= new
        pending += new
    return seen
