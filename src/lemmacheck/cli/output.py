"""What every command shares: the `--json` flag, and a progress bar that appears only on a terminal."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

CertificatesFlag = Annotated[
    bool, typer.Option("--certificates", help="Print JSON, with the certificates that `verify` checks.")
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document and nothing else.")]


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=2, allow_nan=False))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function to call with the amount done and the total."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: a process that forks workers must not hold the console's lock in another thread.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as progress:
        task = progress.add_task(label, total=None)
        drawn = 0.0

        def advance(done: int, total: int) -> None:
            nonlocal drawn
            progress.update(task, completed=done, total=total)
            if done == total or time.monotonic() > drawn + 0.1:
                progress.refresh()
                drawn = time.monotonic()

        yield advance
