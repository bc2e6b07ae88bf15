"""Limits and orders of growth."""

import json
from pathlib import Path

import pytest
from theories.random_claims import random_growth

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.asymptotics import decide_growth, is_asymptotic

DATA = Path(__file__).parents[2] / "benchmarks" / "data"
LARGE = r"n \to \infty"


def answer(text, *given):
    growth = decide_growth(parse_claim(text, given), Budget(0.1))
    return growth and growth.holds


def test_the_corpora():
    lines = [
        line
        for name in ("steps", "more_steps")
        for line in (DATA / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]
    rows = [row for row in map(json.loads, lines) if r"\to" in "".join([row["claim"], *row["given"]])]
    rows = [row for row in rows if is_asymptotic(parse_claim(row["claim"], row["given"]))]
    answers = [(row, answer(row["claim"], *row["given"])) for row in rows]
    assert [row["id"] for row, holds in answers if holds not in (row["truth"], None)] == []
    assert sum(holds is None for _, holds in answers) <= 3 < len(rows) / 20


def test_random_orders_agree_with_their_exponents():
    cases = [random_growth(seed) for seed in range(60)]
    assert [answer(text, LARGE) for text, _ in cases] == [truth for _, truth in cases]


@pytest.mark.parametrize(
    "text, given, wrong",
    [
        (r"10^{100} \log n = O(\sqrt{n})", [LARGE], False),  # samples would refute it
        (r"n^{10^{-9}} = O(\log n)", [LARGE], True),  # and would pass this
        (r"o(1) = O(1/\log\log n)", [LARGE], True),
        (r"o(1) = O(1/\log n)", [LARGE], True),
        (r"O(1) - O(1) = o(1)", [LARGE], True),
        (r"\Omega(n) = O(n)", [LARGE], True),
        (r"\lim_{n \to \infty} a_n = 0", [r"a_n = O(1)", LARGE], True),
        (r"\sin n = \Theta(1)", [LARGE], True),
        (r"n \sin(\pi n) = O(1)", [LARGE, r"n \in \mathbb{N}"], False),
        (r"\sqrt{1 - n} = O(n)", [LARGE], True),
        (r"\sum_{k=1}^n \frac{1}{k - 3} = O(\log n)", [LARGE], True),
        (r"n/c = O(n)", [LARGE], True),
        (r"n = O(1)", [LARGE, "c > 1", "c < 0"], True),
        (r"n = O(1)", [LARGE, "n < 5"], True),
        (r"c n = O(1)", [LARGE, r"0 \le c \le 1/n"], False),
        (r"\lim_{x \to 0} \frac{|x|}{x} = 1", ["x > 0"], False),
        (r"\lim_{x \to 0} e^{-1/x} = 0", [], True),
        (r"\lim_{n \to \infty} (-1)^n = 1", [r"n \in \mathbb{N}"], True),
        (r"e^t = 1 + t + O(t^2)", [], False),
        (r"m = \Omega(1)", ["m = O(n)", r"m \to \infty", LARGE], False),
        (
            r"\lim_{n \to \infty} (\sum_{k=1}^n \frac1k - \ln n)"
            r" = \lim_{n \to \infty} (\sum_{k=2}^n \frac1k - \ln n)",
            [],
            True,
        ),
        (r"f(1/n) = O(1/n)", ["f(n) = O(n)", LARGE], True),
        (r"f(-n) = O(n)", ["f(n) = O(n)", LARGE], True),
        (r"f(0) = O(1/n)", ["f(n) = O(n)", LARGE], True),
        (r"f(x + 1) = O((x + 1)^2)", ["f(x) = O(x^2)", r"x \to 0"], True),
        (r"-n = \Theta(n)", [LARGE], False),
        (r"-n = \Omega(n)", [LARGE], True),
    ],
)
def test_traps(text, given, wrong):
    assert answer(text, *given) is not wrong


def test_an_order_of_a_function_serves_where_its_argument_grows():
    assert answer("f(2n) + f(n + 1) = O(n)", "f(n) = O(n)", LARGE)
    assert answer("x f(x) = O(x^3)", "f(x) = O(x^2)", r"x \to 0")
    assert answer("f(n) = O(1)", "f(n) = O(n)", LARGE) is False


def test_a_refutation_names_the_constants():
    growth = decide_growth(parse_claim(r"n^k = O(n^2)", [r"k \in \mathbb{N}", LARGE]), Budget(0.2))
    assert not growth.holds and int(growth.witness["k"]) > 2
