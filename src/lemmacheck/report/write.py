"""Writing a paper's report. The same results give the same bytes: no date, timing or path goes in.

Everything is made before anything is written, so that a failure leaves no mixture of two runs.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lemmacheck.claims.results import PaperResult
from lemmacheck.claims.statement import require_id
from lemmacheck.claims.stored import to_document
from lemmacheck.errors import InputError
from lemmacheck.report.compose import errata_note, only_defects, report
from lemmacheck.report.document import Document, Drawings
from lemmacheck.report.html import to_html
from lemmacheck.report.markdown import to_markdown
from lemmacheck.report.mutation import mutation_report
from lemmacheck.report.pdf import to_pdf
from lemmacheck.report.replacing import write_all
from lemmacheck.report.review_document import only_confirmed, review_document, review_errata
from lemmacheck.reviewing.results import Review
from lemmacheck.reviewing.stored import to_document as review_to_document


def write_report(
    paper: PaperResult, out: Path, formats: Sequence[str], errata: bool = False, detail: bool = False
) -> list[Path]:
    """Write the report, or the note of errata, in each format. The paths include Markdown's pictures.

    The HTML always has the `detail`. Mutants, if there are any, get files of their own.
    """
    require_id(paper.id)
    if len({statement.id for statement in paper.statements}) < len(paper.statements):
        raise InputError(f"the results of {paper.id} hold the same statement twice")
    paper = replace(paper, mistakes=tuple(map(_without_folders, paper.mistakes)))
    stored = _json(to_document([only_defects(paper) if errata else paper]), "statements")
    made: dict[str, bytes] = {}
    drawings: Drawings = {}
    for format in formats:
        in_full = detail or format == "html"
        document = errata_note(paper) if errata else report(paper, detail=in_full, drawings=drawings)
        made |= _files(document, format, stored)
    if paper.mutants is not None and not errata:
        for format in formats:
            made |= _files(mutation_report(paper), format, b"") if format != "json" else {}
    return write_all(out, made)


def review_name(source: Path, *, partial: bool, errata: bool) -> str:
    """The name of a review's files. It is never the source's, and a review of some lines has its own."""
    stem = re.sub(r"(\.tex|\.zip|\.tar|\.tgz|\.gz)+$", "", source.resolve().name, flags=re.IGNORECASE)
    return f"{stem[:50] or 'paper'}-review{'-lines' * partial}{'-errata' * errata}"


def write_review(
    review: Review,
    name: str,
    out: Path,
    formats: Sequence[str],
    errata: bool = False,
    only: Sequence[str] = (),
) -> list[Path]:
    """Write the review, or the note to the authors, in each format."""
    document = review_errata(review, name) if errata else review_document(review, name, only)
    stored = _json(review_to_document(only_confirmed(review) if errata else review), "steps")
    made: dict[str, bytes] = {}
    for format in formats:
        made |= _files(document, format, stored)
    return write_all(out, made)


def _files(document: Document, format: str, stored: bytes) -> dict[str, bytes]:
    if format == "md":
        return to_markdown(document)
    writers = {"pdf": to_pdf, "html": to_html, "json": lambda _: stored}
    return {f"{document.name}.{format}": writers[format](document)}


def _without_folders(mistake: str) -> str:
    """A mistake begins with its file's path, of which a reader of the report needs only the name."""
    return re.sub(r"^(?:[A-Za-z]:)?[/\\][^:]*[/\\](?=[^:/\\]+\.(?:py|toml)\b)", "", mistake)


def _json(document: dict[str, Any], listed: str) -> bytes:
    """Each entry under the key `listed` has a line: compact, and still fit to compare between runs."""

    def dumped(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    entries = ",\n".join(map(dumped, document.pop(listed)))
    return f'{dumped(document)[:-1]},"{listed}":[\n{entries}\n]}}\n'.encode(errors="replace")
