"""The suite against the papers' own numbering, as printed in the PDFs."""

import ast
from importlib import import_module

import pytest

from lemmacheck.claims.checks import MachineCheck, Prose
from lemmacheck.claims.load import shipped

PUBLIC = ["lemmacheck", "lemmacheck.approx"]
NUMBERING = {
    "hsu2021": {
        "theorem": [1, 2, 6, 10, 11, 13, 29, 35, 39, 41],
        "lemma": [7, 8, 9, 12, 20, 22, 23, 25, 26, 32, 33, 34, 38, 42],
        "fact": [3, 15, 16, 17, 18, 21, 30, 31],
        "definition": [4, 5, 14, 19, 24, 27, 28],
        "remark": [36, 37, 40],
    },
    "daniely2017": {"theorem": [1, 3], "proposition": [2], "lemma": [4, 5], "corollary": [6], "example": [1]},
}


def test_the_list_for_hsu2021_has_each_number_once():
    assert sorted(n for numbers in NUMBERING["hsu2021"].values() for n in numbers) == list(range(1, 43))


@pytest.mark.parametrize("id", NUMBERING)
def test_no_statement_is_missing(id):
    paper = shipped(id)
    expected = {f"{kind}-{n}" for kind, numbers in NUMBERING[id].items() for n in numbers}
    assert expected - paper.statements.keys() == set()
    assert paper.mistakes == []
    assert all(statement.page and statement.says for statement in paper.statements.values())


@pytest.mark.parametrize("id", NUMBERING)
def test_only_definitions_and_cited_results_lack_a_direct_check(id):
    paper = shipped(id)

    def covered(statement):
        direct = [c for original in paper.originals(statement) for c in original.checks if c.scope.direct]
        cited = any(isinstance(check, Prose) and check.verdict == "cited" for check in direct)
        return statement.kind == "definition" or cited or any(isinstance(c, MachineCheck) for c in direct)

    assert [statement.id for statement in paper.statements.values() if not covered(statement)] == []


@pytest.mark.parametrize("id", NUMBERING)
def test_a_shipped_paper_imports_only_what_any_paper_may(id):
    used = set()
    for file in shipped(id).origin.members:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and not node.level:
                used |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Import):
                used |= {alias.name for alias in node.names}
    public = {f"{home}.{name}" for home in PUBLIC for name in import_module(home).__all__}
    assert "lemmacheck.Paper" in used
    assert {name for name in used if name.startswith("lemmacheck")} - public == set()


@pytest.mark.parametrize("home", PUBLIC)
def test_every_public_name_exists(home):
    module = import_module(home)
    assert [name for name in module.__all__ if not hasattr(module, name)] == []
