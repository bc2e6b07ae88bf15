"""A false change to a shipped claim file fails the statement that it changes."""

import shutil

import pytest

from lemmacheck.claims.checks import Derivation, Run
from lemmacheck.claims.load import load, shipped, shipped_sources
from lemmacheck.claims.run import run_check

#: The paper, the file, a text of it and its false variant, and the direct check that must then fail.
CHANGES = [
    (
        "hsu2021",
        "theorem_10.py",
        "ball_width(L/(18*eps), d)",
        "ball_width((L/(18*eps))^2, d)",
        "integer-index",
    ),
    ("hsu2021", "lemma_23.py", "k^4 * Q(k, d)^2 / eps^2", "k^4 / eps^2", "width"),
    ("hsu2021", "lemma_08.py", '"L/(2*k)"', '"L/(4*k)"', "statement"),
    ("hsu2021", "lemma_08.py", '"L/(2*k)"', '"L/(4*k)"', "examples"),
    ("daniely2017", "theorem_1.py", '2*B)/sqrt(N(d, n)))"', '2*B)/N(d, n))"', "squared"),
    # A derived repair must not also give the printed form.
    (
        "hsu2021",
        "theorem_29.py",
        ', "0 <= alpha <= 1", "unmatched(Phi, D) = 0"]',
        ', "0 <= alpha <= 1"]',
        "first-member",
    ),
    ("hsu2021", "lemma_33.py", '["length(K) <= k"]', '["length(K) <= k", "lead(K) >= 0"]', "integer-index"),
]


def verdict(paper, file, id):
    kind, _, number = file.removesuffix(".py").partition("_")
    (check,) = [check for check in paper[f"{kind}-{int(number)}"].checks if check.id == id]
    assert check.scope.direct
    return run_check(check, Run()).decision.verdict


@pytest.mark.parametrize(("name", "file", "right", "wrong", "id"), CHANGES)
def test_a_false_change_fails_its_statement(tmp_path, name, file, right, wrong, id):
    folder = shutil.copytree(shipped_sources()[name], tmp_path / "proofs" / name)
    text = (folder / file).read_text(encoding="utf-8")
    assert right in text
    (folder / file).write_text(text.replace(right, wrong, 1), encoding="utf-8")
    assert verdict(shipped(name), file, id).passes
    assert verdict(load(folder), file, id) in ("undecided", "refuted")


@pytest.mark.parametrize("name", ["hsu2021", "daniely2017"])
def test_the_main_results_are_derivations_of_their_whole(name):
    paper = shipped(name)
    for id in paper.main_results:
        whole = [check for check in paper[id].checks if check.scope.kind == "whole"]
        assert whole
        assert all(isinstance(check, Derivation) for check in whole)
