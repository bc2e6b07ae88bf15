"""A question that hangs, raises or kills its worker stays open, stops no other, and is not cached."""

import os
import signal
import time

import pytest

from lemmacheck.formula.read import parse_prop
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Status
from lemmacheck.runner import solving
from lemmacheck.runner.jobs import Settings

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="workers must inherit the patched function")

QUESTIONS = [Question((parse_prop(f"x < {n}"),)) for n in range(40)]
FAULTS = {
    "stopped at the time limit of 2 s": lambda: time.sleep(60),
    "killed by signal 9": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "ZeroDivisionError": lambda: 1 / 0,
    "stopped at the memory limit": lambda: bytearray(2**60),
}


def solve(monkeypatch, answer, questions=QUESTIONS, **settings):
    monkeypatch.setattr(solving, "answer", answer)
    with solving.Solver(Settings(workers=2, **settings)) as solver:
        return solver.solve(questions)


def echo(question):
    return Answer(Status.SLIP, str(QUESTIONS.index(question)), used=(1,), witness={"x": "1"})


def differently(question):
    return Answer(Status.FOLLOWS)


@pytest.mark.parametrize("reason", FAULTS)
def test_a_fault_leaves_one_question_open_until_the_next_run(monkeypatch, reason):
    def faulty(question):
        return FAULTS[reason]() if question == QUESTIONS[7] else echo(question)

    expected = list(map(echo, QUESTIONS))
    answers = solve(monkeypatch, faulty, seconds=2)
    assert answers[7].status is Status.OPEN and reason in answers[7].reason
    assert answers[:7] + answers[8:] == expected[:7] + expected[8:]
    assert solve(monkeypatch, differently) == [*expected[:7], Answer(Status.FOLLOWS), *expected[8:]]


def test_without_the_cache_nothing_is_read_or_stored(monkeypatch, cache_folder):
    solve(monkeypatch, differently, cache=False)
    assert list(cache_folder.iterdir()) == []
    solve(monkeypatch, differently)
    assert solve(monkeypatch, echo, cache=False) == list(map(echo, QUESTIONS))


def test_a_slow_batch_loses_no_question_and_a_repeat_is_asked_once(monkeypatch):
    monkeypatch.setattr(solving, "_BATCH_SECONDS", 0)
    monkeypatch.setattr(solving, "answer", echo)
    seen = []
    with solving.Solver(Settings(workers=1), lambda *counts: seen.append(counts)) as solver:
        assert solver.solve(QUESTIONS * 2) == list(map(echo, QUESTIONS * 2))
        assert solver.solve(QUESTIONS[:3]) == list(map(echo, QUESTIONS[:3]))
    assert seen == [(n, 40) for n in range(1, 41)]
