"""Files written by a release must open whole in every later one, so those in data/stored never change."""

import json
from pathlib import Path

import pytest

from lemmacheck.claims.stored import read_results, to_document
from lemmacheck.errors import InputError

STORED = Path(__file__).parents[1] / "data" / "stored"


def holds_all_of(new, old):
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def test_a_claim_file_of_format_1(check):
    paper = check(STORED / "format-1.toml").paper
    assert ([s.outcome for s in paper.statements], paper.mistakes) == (["holds", "proof-repaired"], ())


def test_results_of_schema_1():
    old = json.loads((STORED / "schema-1.json").read_text(encoding="utf-8"))
    new = to_document(read_results(STORED / "schema-1.json"))
    assert all(holds_all_of(new[key], old[key]) for key in ("papers", "statements"))


def test_results_of_a_later_schema_are_refused(write):
    with pytest.raises(InputError, match="has schema 2, and this lemmacheck reads schema 1"):
        read_results(write("a.json", '{"schema": 2}'))
