"""`lemmacheck verify` checks a file of results without the prover, and believes nothing in it."""

import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from lemmacheck.formula.read import parse_claim
from lemmacheck.theories.decide import decide
from lemmacheck.verifying import read_items, verify

NESBITT = ("a/(b + c) + b/(c + a) + c/(a + b) >= 3/2", "a > 0", "b > 0", "c > 0")
PAPER = """
    from lemmacheck import Erratum, Paper

    paper = Paper("note", title="A note")
    paper.define("g(x)", "x^2 + 1")
    lemma = paper.lemma(1)
    lemma.claim("bound", "g(x) >= 2*x")
    lemma.claim("strict", "g(x) > 2*x", erratum=Erratum(why="Equal at 1.", repair="g(x) + 1 > 2*x"))
    lemma.claim("gauss", "Integral(exp(-t^2), (t, -oo, oo)) = sqrt(pi)")
"""


def result_of(text, *given):
    return asdict(decide(parse_claim(text, given), effort=0.3))


@pytest.fixture
def outcome(tmp_path):
    def run(result):
        (tmp_path / "result.json").write_text(json.dumps(result))
        (item,) = read_items(tmp_path / "result.json")
        return verify(item)

    return run


def test_a_proof_is_replayed_without_the_prover(lemmacheck, write):
    proved = lemmacheck("prove", NESBITT[0], *[f"--given={given}" for given in NESBITT[1:]], "--certificates")
    assert proved.json["replayed"]
    path = write("nesbitt.json", proved.out)
    assert lemmacheck("verify", path).out == "1 replayed, 0 trusted, 0 rejected\n"
    command = [sys.executable, "-X", "importtime", "-m", "lemmacheck", "verify", path]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "lemmacheck.kernel.replay" in imported
    assert not any(
        name in imported for name in ("lemmacheck.prover", "z3", "clarabel", "lemmacheck.theories")
    )


def test_a_paper_is_verified_with_its_definitions_witnesses_and_repairs(lemmacheck, write):
    paper = write("note.py", PAPER)
    document = lemmacheck("check", paper, "--json", "--certificates").json
    done = lemmacheck("verify", write("all.json", json.dumps(document)), "--json")
    assert (done.status, done.json["replayed"], done.json["trusted"], done.json["rejected"]) == (0, 4, 0, 0)

    document["statements"][0]["definitions"][0]["body"]["text"] = "x^2 + 0.5"
    done = lemmacheck("verify", write("changed.json", json.dumps(document)))
    assert done.status == 1 and "rejected  note/lemma-1/bound" in done.out

    done = lemmacheck("verify", write("bare.json", lemmacheck("check", paper, "--json").out))
    assert done.status == 2 and "--certificates" in done.err


@pytest.mark.parametrize("text", ["", "[]", '{"statements": 1}', '{"verdict": "proved"}', "[" * 100_000])
def test_another_file_is_bad_input(text, lemmacheck, write):
    done = lemmacheck("verify", write("other.json", text))
    assert done.status == 2 and "other.json" in done.err


def test_the_claim_replayed_is_the_one_shown(outcome):
    result = result_of("x^2 + 1 >= 2*x")
    assert outcome(result).status == "replayed"
    assert outcome({**result, "read_as": "x^2 + 1 >= 3*x"}) == (
        "rejected",
        "the certificate is for another claim",
    )


def test_a_trusted_leaf_cannot_pass_for_a_replay(outcome):
    result = result_of("x^2 + 1 >= 2*x")
    steps = {address: ["trusted", "z3", []] for address in result["certificate"]["steps"]}
    forged = {**result, "certificate": {**result["certificate"], "steps": steps}}
    assert outcome(forged).status == "rejected"
    assert outcome({**forged, "replayed": False}) == ("trusted", "z3")


@pytest.mark.parametrize(
    "step", [None, 1, [], [[]], ["identity", 1], {"a": 1}, ["orderings", 1.5], ["value"]]
)
def test_a_malformed_step_is_rejected(step, outcome):
    result = result_of("x^2 + 1 >= 2*x")
    result["certificate"]["steps"] = dict.fromkeys(result["certificate"]["steps"], step)
    assert outcome(result).status == "rejected"


@pytest.mark.parametrize(
    "witness, reason",
    [
        ({"x": "3"}, "the claim is true at the witness"),
        ({"x": "-1"}, "the witness does not meet the hypotheses"),
        ({"x": "2"}, "the claim is undefined at the witness"),
        ({"x": "x"}, "the value of x is no number"),
        ({"y": "1"}, "the witness has no value for x"),
    ],
)
def test_a_witness_is_evaluated_again(witness, reason, outcome):
    result = result_of("1/(x - 2) > 0", "x > 0")
    assert outcome(result).status == "replayed"
    assert outcome({**result, "witness": witness}) == ("rejected", reason)


def test_a_proof_by_the_theories_counts_as_trusted(outcome):
    result = result_of("norm(x + y) <= norm(x) + norm(y)", "x, y in R^d")
    assert (result["verdict"], result["replayed"]) == ("proved", False)
    assert outcome(result) == ("trusted", "theories")
