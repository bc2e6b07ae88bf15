"""What version 0.1.0 offered still works. All of `data/released/` was written by, or for, commit 5c35d32.

`interface.json` lists its flags, its Python parameters (keyword-only ones with a star) and the fields that
its commands printed. Never regenerate these files.
"""

import inspect
import json
import shutil
from importlib import import_module
from pathlib import Path

import pytest
import typer

import lemmacheck as package
from lemmacheck.claims.statement import Statement
from lemmacheck.claims.stored import read_results, to_document
from lemmacheck.report import FORMATS
from lemmacheck.report.write import write_report

RELEASED = Path(__file__).parent / "data" / "released"
INTERFACE = json.loads((RELEASED / "interface.json").read_bytes())
RESULTS = [*sorted((RELEASED / "results").iterdir()), RELEASED / "written" / "first.json"]


def lost(old, new, path=""):
    """The places at which `new` lacks or changes something of `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [p for key in old for p in lost(old[key], new.get(key, ...), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list | tuple) and len(old) == len(new):
        return [p for n, pair in enumerate(zip(old, new, strict=True)) for p in lost(*pair, f"{path}/{n}")]
    return [] if old == new else [path]


@pytest.mark.parametrize("path", RESULTS, ids=lambda path: path.name)
def test_stored_results_open_whole_and_give_a_report(path, tmp_path):
    (paper,) = read_results(path)
    assert set(lost(json.loads(path.read_bytes()), to_document([paper]))) <= {"/version"}
    assert len(write_report(paper, tmp_path, FORMATS)) >= len(FORMATS)


@pytest.mark.parametrize("name", ["dice.py", "drafted.toml", "starter.toml", "submission.toml", "sums.toml"])
def test_a_claim_file_opens_whole_and_loses_no_verdict(name, check):
    def checks(paper):
        return {(statement.id, c.id): c for statement, c in paper.checks}

    (then,) = read_results(RELEASED / "results" / f"{Path(name).stem}.json")
    now = check(RELEASED / "claims" / name).paper
    assert (now.mistakes, now.todo_count, checks(now).keys()) == ((), then.todo_count, checks(then).keys())
    settled = {key: (c.verdict, c.as_repaired) for key, c in checks(then).items() if c.verdict != "undecided"}
    assert {key: (checks(now)[key].verdict, checks(now)[key].as_repaired) for key in settled} == settled


@pytest.mark.parametrize("command", INTERFACE["flags"])
def test_every_flag_is_still_taken(command):
    app = typer.Typer()
    app.command(command)(import_module(f"lemmacheck.cli.{command}").command)
    flags = {flag for option in typer.main.get_command(app).params for flag in option.opts}
    assert set(INTERFACE["flags"][command]) <= flags


@pytest.mark.parametrize("command", INTERFACE["runs"])
def test_every_command_prints_its_fields(command, lemmacheck, tmp_path):
    shutil.copy(RELEASED / "claims" / "sums.toml", tmp_path)
    then = INTERFACE["runs"][command]
    ran = lemmacheck(command, *then["arguments"], "--json")
    assert ran.status == then["status"]
    assert set(then["fields"]) <= set(ran.json)


@pytest.mark.parametrize("name", INTERFACE["names"])
def test_every_python_name_takes_its_arguments(name):
    owner, _, method = name.partition(".")
    assert owner == "Statement" or owner in package.__all__
    found = Statement if owner == "Statement" else getattr(package, owner)
    if parameters := INTERFACE["names"][name]:
        signature = inspect.signature(getattr(found, method) if method else found)
        by_position = [p for p in parameters if not p.startswith("*")]
        assert list(signature.parameters)[: len(by_position)] == by_position
        signature.bind(*by_position, **{p[1:]: p for p in parameters if p.startswith("*")})
