"""The examples in the README and docs/ are run.

In a `console` block each `$` line is a command, and what follows is its output, with `...` for any text. A
`pycon` block is a doctest. A block whose first line is `# NAME.toml` or `# NAME.py` is saved under that
name. A page's blocks run in order, in a folder that holds a copy of `examples/`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
import typer

from lemmacheck.cli import COMMANDS
from lemmacheck.kernel.rules import RULES
from lemmacheck.kernel.rules.facts import FACTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def run_console(text):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        output = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        ).stdout
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"$ {command}\n{output}"


@pytest.mark.parametrize(
    "page", [p for p in PAGES if {"console", "pycon"} & {kind for kind, _ in blocks(p)}], ids=lambda p: p.name
)
def test_the_examples_give_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for kind, text in blocks(page):
        if kind == "console":
            run_console(text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
            names = test.globs
        elif saved := re.match(r"# ([\w-]+\.(?:toml|py))\n", text):
            Path(saved[1]).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_has_every_command_and_flag(command):
    pages = ["commands.md", "widths.md"] if command == "width" else ["commands.md"]
    text = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    app = typer.Typer(add_completion=False)
    app.command(command)(import_module(f"lemmacheck.cli.{command}").command)
    flags = {(option.secondary_opts or option.opts)[0] for option in typer.main.get_command(app).params}
    assert f"| `{command} " in text
    assert {flag for flag in flags if flag.startswith("--")} <= set(re.findall(r"--[a-z-]+", text))


def test_the_manual_lists_every_fact_and_rule():
    for page, names in (("library.md", FACTS), ("kernel.md", RULES)):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        assert [name for name in names if f"`{name}`" not in text] == []
