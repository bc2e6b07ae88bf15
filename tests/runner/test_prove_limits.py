import multiprocessing
import os
import time

import pytest

import lemmacheck
from lemmacheck.prover import decide
from lemmacheck.prover.result import Decision, Verdict

forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="the child must inherit the stand-in")


def test_the_result_has_the_json_fields():
    result = lemmacheck.prove("x^2 > 0", given=["x >= 0"])
    assert (result.verdict, result.read_as, result.witness) == ("refuted", "x^2 > 0 for x >= 0", {"x": "0"})


@forks
def test_it_can_be_called_from_a_pool():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert [result.verdict for result in pool.map(lemmacheck.prove, ["1 < 2", "2 < 1"])] == [
            "proved",
            "refuted",
        ]


@forks
def test_a_prover_that_never_returns_is_stopped(monkeypatch):
    monkeypatch.setattr(decide, "decide", lambda *_, **__: time.sleep(600))
    result = lemmacheck.prove("1 < 2", timeout=0.2)
    assert (result.verdict, result.reason) == ("undecided", "stopped at the time limit of 0.2 s")


@forks
def test_what_was_found_before_the_limit_is_kept(monkeypatch):
    def slow_to_repair(claim, report, **options):
        report(Decision(Verdict.REFUTED, "2 < 1", witness={}))
        time.sleep(600)

    monkeypatch.setattr(decide, "decide", slow_to_repair)
    assert lemmacheck.prove("2 < 1", timeout=1).verdict == "refuted"


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf"), "3"])
def test_a_bad_timeout_is_refused(timeout):
    with pytest.raises(lemmacheck.InputError, match="the timeout must be above 0"):
        lemmacheck.prove("1 < 2", timeout=timeout)
