"""`lemmacheck prove` as a user runs it."""

import json
import subprocess
import sys

import pytest


def prove(*arguments):
    command = [sys.executable, "-m", "lemmacheck", "prove", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_a_refutation_in_full():
    done = prove("2^n > n^2", "--given", "n in Z", "--given", "n >= 0", "--timeout", "60")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:8] == [
        "Read as: 2^n > n^2 for n in Z, n >= 0",
        "REFUTED",
        "  at     n = 2",
        "  fails  2^n > n^2",
        "  left   4",
        "  right  4",
        "Repair (proved): true for n >= 5",
        "To see it without lemmacheck:",
    ]


def test_json_and_a_leading_minus_sign():
    done = prove("-x^2 <= 0", "--json", "--timeout", "60")
    document = json.loads(done.stdout)
    assert (done.returncode, document["verdict"], document["read_as"]) == (0, "proved", "-x^2 <= 0")
    assert document["witness"] is None and document["steps"]


def test_neither_exits_with_3():
    done = prove("x > 0", "--given", "x > 1", "--given", "x < 0", "--timeout", "60")
    assert done.returncode == 3 and "the hypotheses contradict each other" in done.stdout


@pytest.mark.parametrize("arguments", [["1/2x > 0"], ["x > 0", "--timeout", "0"], ["--gvien"]])
def test_bad_input_exits_with_2(arguments):
    done = prove(*arguments)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.startswith("error: ")
