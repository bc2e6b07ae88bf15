"""Results as a JSON document, and back. Every later release must read each `schema` ever written."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from lemmacheck import __version__
from lemmacheck.claims.results import PaperResult, StatementResult
from lemmacheck.errors import InputError
from lemmacheck.files import read_text

SCHEMA = 1


class _Header(msgspec.Struct):
    schema: int
    main: str | None = None  # only a review has a root file


class _Document(msgspec.Struct):
    papers: list[PaperResult]
    statements: list[StatementResult]


def to_document(papers: Sequence[PaperResult], certificates: bool = False) -> dict[str, Any]:
    """The statements of all the papers stand in one list; each id begins with its paper's."""
    headers = msgspec.to_builtins([replace(paper, statements=()) for paper in papers])
    statements = msgspec.to_builtins([statement for paper in papers for statement in paper.statements])
    for check in (check for statement in statements for check in statement["checks"] if not certificates):
        for decision in filter(None, [check, check["erratum"] and check["erratum"]["repair"]]):
            decision["certificate"] = None
    return {
        "schema": SCHEMA,
        "version": __version__,
        "papers": [{key: value for key, value in h.items() if key != "statements"} for h in headers],
        "statements": statements,
    }


def read_results(path: Path) -> list[PaperResult]:
    text = read_text(path)
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.main is not None:
            raise InputError(f"{path}: holds a review; for other formats, run `lemmacheck review` again")
        if header.schema != SCHEMA:
            raise InputError(f"{path}: has schema {header.schema}, and this lemmacheck reads schema {SCHEMA}")
        document = msgspec.json.decode(text, type=_Document)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{path}: not a file of lemmacheck's results: {error}") from None
    papers = [
        replace(paper, statements=tuple(s for s in document.statements if s.id.startswith(f"{paper.id}/")))
        for paper in document.papers
    ]
    if sum(len(paper.statements) for paper in papers) != len(document.statements):
        raise InputError(f"{path}: its statements do not belong to exactly one of its papers each")
    return papers
