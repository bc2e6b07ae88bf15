"""`lemmacheck new`: write a starter claim file, or draft one from a paper's LaTeX source."""

import os
import shlex
from importlib import resources
from pathlib import Path
from typing import Annotated, Any

import typer

from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.errors import InputError
from lemmacheck.files import write_atomically

PREFACE = """
A claim file drafted by lemmacheck from the paper's source.

Each formula is a draft, so a counterexample to it is only a question. Compare it with the paper, complete
the hypotheses under `given`, and then delete its line `draft = true`. Delete `part` too where a statement's
claims cover all that it asserts. A [[statement.todo]] holds what could not be read.
"""


def command(
    path: Annotated[Path, typer.Argument(help="The claim file to write, ending in .toml.")],
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="SOURCE", help="Draft it from this .tex file, folder or archive."),
    ] = None,
    as_json: JsonFlag = False,
    main: Annotated[
        str | None, typer.Option("--main", metavar="FILE", help="The root file in the folder or archive.")
    ] = None,
) -> None:
    """Write a small working claim file, or draft one from a paper's source. Never overwrites a file."""
    if path.suffix.lower() != ".toml":
        if path.suffix:
            raise InputError(f"{path}: a new claim file's name ends in .toml")
        path /= "claims.toml"
    if os.path.lexists(path):
        raise InputError(f"{path} already exists, and is left as it is")
    if main is not None and source is None:
        raise InputError("--main goes with --from")
    counts = {}
    if source is None:
        text = resources.files("lemmacheck.claims").joinpath("starter.toml").read_text(encoding="utf-8")
    else:
        from lemmacheck.claims.toml_writer import to_toml
        from lemmacheck.reviewing.drafting import draft

        document = draft(source, main)
        text, counts = to_toml(document, PREFACE), _counts(document)
    write_atomically(path, text, overwrite=False)
    if as_json:
        print_json({"path": str(path), **counts})
    else:
        summary = ", ".join(f"{name}: {count}" for name, count in counts.items())
        print(f"wrote {path}" + (f" ({summary})" if summary else ""))
        print(f"next: lemmacheck check {shlex.quote(str(path))}")


def _counts(document: dict[str, Any]) -> dict[str, int]:
    statements = document["statement"]
    return {
        "statements": len(statements),
        "drafts": sum(len(statement["claim"]) + len(statement["step"]) for statement in statements),
        "todos": sum(len(table["todo"]) for table in [document, *statements]),
    }
