"""Selectors: a paper (`hsu2021`), an id (`hsu2021/lemma-20`), a path, or `PATH::ID`."""

import difflib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lemmacheck.claims.checks import MachineCheck
from lemmacheck.claims.load import ROOT_FILE, load, shipped_sources, source_of
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.statement import Statement
from lemmacheck.errors import InputError
from lemmacheck.files import read_text


@dataclass
class Selection:
    paper: Paper
    ids: set[str] = field(default_factory=set)

    @property
    def statements(self) -> list[Statement]:
        return [statement for statement in self.paper.in_order() if statement.id in self.ids]

    @property
    def checks(self) -> list[tuple[Statement, MachineCheck]]:
        """The machine checks to run, each once, with those that a restatement shares."""
        owners = dict.fromkeys(o for statement in self.statements for o in self.paper.originals(statement))
        return [(s, check) for s in owners for check in s.checks if isinstance(check, MachineCheck)]


def select(selectors: Sequence[str]) -> tuple[list[Selection], list[str]]:
    """What the selectors name (with none, the shipped papers), and why any file could not be loaded."""
    chosen: dict[Path, Selection] = {}
    problems = []
    for selector in selectors or list(map(str, shipped_sources().values())):
        for path, id in _locate(selector):
            source = source_of(path)
            try:
                selection = chosen.get(source) or Selection(load(source))
                selection.ids |= _wanted(selection.paper, path.resolve(), id)
            except InputError as error:
                problems.append(str(error))
                continue
            chosen[source] = selection
    first: dict[str, Path] = {}
    for source, selection in list(chosen.items()):
        if first.setdefault(id := selection.paper.id, source) != source:
            problems.append(f"{source}: its paper id {id} is also that of {first[id]}")
            del chosen[source]
    if problems and not chosen:
        raise InputError("\n".join(problems))
    return list(chosen.values()), problems


def _locate(selector: str) -> list[tuple[Path, str]]:
    """Each claim file or folder that a selector names, with the statement id that narrows it, if any."""
    name, _, id = selector.partition("::")
    if name and os.path.exists(name):
        path = Path(name)
        if not path.is_dir() or source_of(path).joinpath(ROOT_FILE).is_file():
            return [(path, id)]
        if found := list(_papers_in(path)):
            return [(paper, id) for paper in found]
    sources = shipped_sources()
    paper, _, inner = name.partition("/")
    if paper in sources:
        return [(sources[paper], inner or id)]
    if os.path.isdir(name):
        raise InputError(f"{name}: holds no claim file (a .toml file, or a folder with a {ROOT_FILE})")
    raise InputError(
        f"{selector!r} is not a file, a folder or a shipped paper ({', '.join(sources)}). "
        "Select a statement as hsu2021/lemma-20, or in your own file as PATH::lemma-1"
    )


def _papers_in(folder: Path) -> Iterator[Path]:
    for path in sorted([*folder.iterdir(), *folder.glob("proofs/*")]):
        if is_toml_claims(path) or (path.is_dir() and source_of(path).joinpath(ROOT_FILE).is_file()):
            yield path


def is_toml_claims(path: Path) -> bool:
    """Whether a file that nobody named looks like a claim file, and not like another tool's TOML."""
    if path.suffix.lower() != ".toml" or not path.is_file():
        return False
    try:
        return bool(re.search(r"^\s*\[\s*(paper|\[\s*statement\s*\])\s*\]", read_text(path), re.MULTILINE))
    except InputError:
        return True  # so that loading it names the cause


def _wanted(paper: Paper, path: Path, id: str) -> set[str]:
    if id:
        id = id.removeprefix(f"{paper.id}/")
        if id not in paper.statements:
            close = difflib.get_close_matches(id, paper.statements, 3)
            hint = f"; did you mean {' or '.join(close)}?" if close else ""
            raise InputError("\n".join([f"{paper.id} has no statement {id}{hint}", *paper.mistakes]))
        return {id}
    if path == paper.source or path.name == ROOT_FILE:
        return set(paper.statements)
    wanted = {
        statement.id
        for statement in paper.statements.values()
        for file in {statement.file, *(check.file for check in statement.checks)}
        if file and path in (file, file.parent)
    }
    if not wanted and not paper.mistakes:
        raise InputError(f"{path}: declares no statement or check of {paper.id}")
    return wanted
