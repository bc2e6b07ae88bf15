"""Writing a paper's report. The same results give the same bytes: no date, timing or path goes in."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lemmacheck.claims.results import PaperResult
from lemmacheck.claims.statement import require_id
from lemmacheck.claims.stored import to_document
from lemmacheck.errors import InputError
from lemmacheck.files import write_atomically
from lemmacheck.report.compose import errata_note, full_report, only_defects
from lemmacheck.report.html import to_html
from lemmacheck.report.markdown import to_markdown
from lemmacheck.report.pdf import to_pdf


def write_report(paper: PaperResult, out: Path, formats: Sequence[str], errata: bool = False) -> list[Path]:
    """Write the report, or the note of errata, in each format. The paths include Markdown's pictures."""
    require_id(paper.id)
    if len({statement.id for statement in paper.statements}) < len(paper.statements):
        raise InputError(f"the results of {paper.id} hold the same statement twice")
    paper = replace(paper, mistakes=tuple(map(_without_folders, paper.mistakes)))
    document = errata_note(paper) if errata else full_report(paper)
    writers = {
        "md": lambda: to_markdown(document),
        "pdf": lambda: {f"{document.name}.pdf": to_pdf(document)},
        "html": lambda: {f"{document.name}.html": to_html(document)},
        "json": lambda: {f"{document.name}.json": _json(only_defects(paper) if errata else paper)},
    }
    # Everything is made before anything is written, so that a failure leaves no mixture of two runs.
    made = {name: content for format in dict.fromkeys(formats) for name, content in writers[format]().items()}
    for name, content in made.items():
        write_atomically(out / name, content)
    return [out / name for name in made]


def _without_folders(mistake: str) -> str:
    """A mistake begins with its file's path, of which a reader of the report needs only the name."""
    return re.sub(r"^(?:[A-Za-z]:)?[/\\][^:]*[/\\](?=[^:/\\]+\.(?:py|toml)\b)", "", mistake)


def _json(paper: PaperResult) -> bytes:
    """The results with one statement on each line: compact, and still fit to compare between runs."""

    def dumped(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    document = to_document([paper])
    statements = ",\n".join(map(dumped, document.pop("statements")))
    return f'{dumped(document)[:-1]},"statements":[\n{statements}\n]}}\n'.encode(errors="replace")
