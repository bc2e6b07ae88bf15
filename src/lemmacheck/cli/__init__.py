"""The command line. Each command is the function `command` of the module of its name."""

import sys
from importlib import import_module

import typer

from lemmacheck import __version__
from lemmacheck.errors import InputError

COMMANDS = ("check", "report", "show", "prove", "new", "mutate", "count", "width", "bounds", "separation")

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
        app(prog_name="lemmacheck")
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
