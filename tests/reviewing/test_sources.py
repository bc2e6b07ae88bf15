"""The steps that `data/sources.jsonl` names get the status that it expects."""

import json
from pathlib import Path

import pytest

from lemmacheck.reviewing.run import review_outline
from lemmacheck.tex.read import read_paper

ROWS = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/sources.jsonl").read_text().splitlines()
]
EXPECTATIONS = ("follows", "slip", "not_follows", "not_slip")


@pytest.mark.parametrize("row", [r for r in ROWS if any(map(r.get, EXPECTATIONS))], ids=lambda row: row["id"])
def test_statuses(row, tmp_path):
    for name, text in row["files"].items():
        (tmp_path / name).write_text(text)
    steps = review_outline(read_paper(tmp_path)).steps
    for expectation in EXPECTATIONS:
        for piece in row.get(expectation, ()):
            statuses = [step.status for step in steps if piece in "".join(step.latex.split())]
            assert statuses
            assert (expectation.removeprefix("not_") in statuses) != expectation.startswith("not_")
