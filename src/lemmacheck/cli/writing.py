"""What the commands that write reports share: the folder, and the formats."""

import os
from pathlib import Path
from typing import Annotated

import typer

from lemmacheck.errors import InputError
from lemmacheck.report import FORMATS

Out = Annotated[Path, typer.Option(help="The folder to write to.")]
Formats = Annotated[str, typer.Option("--format", help="Formats, with commas.")]
ALL_FORMATS = ",".join(FORMATS)


def formats(text: str) -> list[str]:
    wanted = list(dict.fromkeys(name.strip().lower() for name in text.split(",")))
    if unknown := [name for name in wanted if name not in FORMATS]:
        raise InputError(f"unknown format {unknown[0]!r}; the formats are {', '.join(FORMATS)}")
    return wanted


def require_writable(out: Path) -> None:
    """Say so before the checks run, not after."""
    nearest = next(path for path in (out, *out.absolute().parents) if os.path.exists(path))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"--out {out}: {nearest} is not a folder that can be written to")
