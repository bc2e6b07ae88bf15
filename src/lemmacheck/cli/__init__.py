"""The command line. Each command is the function `command` of the module of its name."""

import contextlib
import errno
import os
import sys
from importlib import import_module
from typing import NoReturn

import typer

from lemmacheck import __version__
from lemmacheck.errors import InputError
from lemmacheck.report.characters import printable

COMMANDS = (
    "review",
    "check",
    "report",
    "show",
    "prove",
    "verify",
    "new",
    "mutate",
    "count",
    "width",
    "bounds",
    "separation",
)

# A formula may start with a minus sign, and must then not be taken for an option.
_TAKE_A_FORMULA = ("prove", "width", "separation")


def _root(
    version: bool = typer.Option(False, "--version", help="Print the version and stop."),
) -> None:
    """Check a paper's lemmas: what is proved, what is only tested, and what is false."""
    if version:
        print(f"lemmacheck {__version__}")
        raise typer.Exit


def main() -> None:
    """Run the command that the arguments name, importing no other."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_root)
    for name in [name for name in sys.argv[1:2] if name in COMMANDS] or COMMANDS:
        settings = {"ignore_unknown_options": name in _TAKE_A_FORMULA}
        app.command(name, context_settings=settings)(import_module(f"lemmacheck.cli.{name}").command)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="lemmacheck")
        finally:
            sys.stdout.flush()
    except InputError as error:
        _stop(str(error))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE):
            raise
        # Python would try once more, at exit, to write what is left in the buffer.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:
            sys.exit(1)
        _stop(f"the output cannot be written: {error.strerror}")


def _stop(message: str) -> NoReturn:
    with contextlib.suppress(OSError):
        print(f"error: {printable(message)}", file=sys.stderr)
    sys.exit(2)
