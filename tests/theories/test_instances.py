"""Counterexamples beyond numbers: found where there are some, and never against an author's meaning."""

import json
import subprocess
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import lemmacheck
from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.decide import is_about_numbers
from lemmacheck.report.maths import read_latex
from lemmacheck.theories.asymptotics import is_asymptotic
from lemmacheck.theories.instances import Hunt, counterexample
from lemmacheck.theories.unfolding import unfolded

DATA = Path(__file__).parents[2] / "benchmarks" / "data"
STEPS = [json.loads(line) for line in (DATA / "steps.jsonl").read_text("utf-8").splitlines()]
IN_SPACE = r"x, y \in \mathbb{R}^d"


def found(text, *given, effort=0.3):
    return counterexample(parse_claim(text, given), Budget(effort))


def theory_steps(truth):
    claims = [(row["id"], parse_claim(row["claim"], row["given"])) for row in STEPS if row["truth"] == truth]
    return [
        (name, claim) for name, claim in claims if not is_about_numbers(claim) and not is_asymptotic(claim)
    ]


@pytest.fixture(scope="module")
def instances():
    return {name: counterexample(claim, Budget(0.3)) for name, claim in theory_steps(False)}


def test_the_false_steps_are_refuted(instances):
    assert len(instances) > 40
    assert [name for name, instance in instances.items() if instance is None] == []


def test_each_script_shows_the_failure_without_lemmacheck(instances):
    scripts = [instance.script for instance in instances.values()]
    assert not any("lemmacheck" in script for script in scripts)
    run = subprocess.run(
        [sys.executable, "-I"], input="\n".join(scripts), capture_output=True, text=True, check=True
    )
    assert run.stdout.splitlines()[1::2] == ["False"] * len(scripts)


def test_each_witness_can_be_typeset(instances):
    assert all(read_latex(latex) for instance in instances.values() for latex in instance.typeset)


def test_no_true_step_is_refuted():
    assert [name for name, claim in theory_steps(True) if counterexample(claim, Budget(0.005))] == []


def test_no_entry_of_the_library_is_refuted():
    library = tomllib.loads(
        (Path(lemmacheck.__file__).parent / "library/inequalities.toml").read_text("utf-8")
    )
    claims = [
        unfolded(parse_claim(entry["claim"], entry.get("given", [])))
        for group in library.values()
        for entry in group
    ]
    hunts = [Hunt(claim) for claim in claims]
    assert [claim_text(hunt.claim) for hunt in hunts if hunt.run(Budget(0.006))] == []
    assert sum(hunt.inside for hunt in hunts) > 0.9 * len(hunts)


def test_a_witness_is_small_and_exact():
    shown = found(r"|x^\top y| \le \|x\|_2 \|y\|_\infty", IN_SPACE).shown
    x, y = ([Fraction(word) for word in shown[name].strip("()").split(",")] for name in "xy")
    assert shown["d"] == "2"
    assert (x[0] * y[0] + x[1] * y[1]) ** 2 > (x[0] ** 2 + x[1] ** 2) * max(map(abs, y)) ** 2


def test_a_table_of_outcomes_meets_the_hypotheses():
    shown = found(r"\mathbb{E}[XY] = 0", r"X, Y \text{ are random variables}", r"\mathbb{E}[X] = 0").shown
    p, x, y = ([Fraction(word) for word in shown[name].split("|")] for name in ("probabilities", "X", "Y"))
    assert min(p) > 0 and sum(p) == 1
    assert sum(a * b for a, b in zip(p, x, strict=True)) == 0
    assert sum(a * b * c for a, b, c in zip(p, x, y, strict=True)) != 0


@pytest.mark.parametrize(
    "text, given",
    [
        # A hypothesis for all k or all x fails only far away.
        (
            "x_0 \\le 0",
            [r"x_{j+1} = 2 x_j \text{ for all } j \ge 0", r"x_j \le 10^9 \text{ for all } j \ge 0"],
        ),
        (
            r"c \le 0",
            [r"x_{j+1} \ge x_j + c \text{ for all } j \ge 0", r"x_j \le 10^9 \text{ for all } j \ge 0"],
        ),
        (r"c \le 0", [r"c \le 10^9/k \text{ for all integers } k \ge 1"]),
        (r"c \ge 0", [r"c z^2 + 10^9 \ge 0 \text{ for all } z \in \mathbb{R}"]),
        (r"\sup_{x > 0} \frac{x}{10^9 + x} = 1", []),
        (r"W_{12} = W_{21}", [r"W_{ij} = W_{ji} \text{ for all } i, j"]),
        # The author means more than is said.
        (r"\sum_{t=1}^T a_t \ge 0", [r"a_t \ge 0"]),
        ("x_{t+2} = x_t/4", ["x_{t+1} = x_t/2"]),
        (r"a_{t-1} \ge 0", [r"a_k \ge 0 \text{ for all } k \ge 1"]),
        (r"a_i \le \sum_{j=1}^n a_j", [r"a_1, \dots, a_n \ge 0"]),
        (
            r"\mathbb{E}[X_1 X_2] = \mathbb{E}[X_1]^2",
            [r"X_1, \dots, X_n \text{ are i.i.d. random variables}"],
        ),
        (r"\|\mathbf{x}\|^2 = \sum_{i=1}^d x_i^2", [r"\mathbf{x} \in \mathbb{R}^d"]),
        (r"e_i^\top x = x_i", [IN_SPACE]),
        (r"\mathbb{E}_t[\langle g_t, x_t \rangle] = 0", [r"\mathbb{E}_t[g_t] = 0"]),
        (r"\mathbb{E}_X[XY] = Y\mathbb{E}[X]", [r"X, Y \text{ are independent random variables}"]),
        (r"\operatorname{Var}(X + C) = \operatorname{Var}(X)", [r"C \in \mathbb{R}"]),
        (r"\sum_{i=1}^n (x_i - \bar x) = 0", [r"x_1, \dots, x_n \in \mathbb{R}"]),
        (r"X^\top X = \sum_{i=1}^n x_i x_i^\top", [r"X \in \mathbb{R}^{n \times d}"]),
        (r"S_n - S_{n-1} = a_n", [r"S_n = \sum_{k=1}^n a_k", r"n \ge 1"]),
        (r"\|x\|_1 \le \sqrt{d} \|x\|_2", []),
        (r"\mathbb{E}[X] = \mathbb{E}[Y]", [r"X \sim Y"]),
        # A definition, a law and independence are kept to.
        (
            r"B_f(x, x) = 0",
            [IN_SPACE, r"f \text{ is convex}", r"B_f(u, v) = f(u) - f(v) \text{ for all } u, v"],
        ),
        (r"\operatorname{Var}(U) = 1/12", [r"U \sim \mathrm{Unif}[0,1]"]),
        (
            r"\mathbb{P}(X + 2Y \ge t) = \mathbb{P}(\sqrt{5} X \ge t)",
            [r"X, Y \sim \mathcal{N}(0,1)", r"X, Y \text{ are independent}"],
        ),
        (r"\mathbb{E}[XY] = 0", [r"X, Y \sim \mathcal{N}(0,1)", r"X, Y \text{ are independent}"]),
    ],
)
def test_what_is_true_as_meant_is_not_refuted(text, given):
    assert found(text, *given, effort=0.02) is None


@pytest.mark.parametrize(
    "text, given",
    [
        (r"a_1 \le 1/(8c)", [r"0 < a_{t+1} \le a_t - c a_t^2 \text{ for all } t \ge 0", "c > 0"]),
        (r"x_3 \le 3/2", ["x_0 = 0", r"x_{k+1} = \sqrt{2 + x_k} \text{ for all } k \ge 0"]),
        (r"\sum_{t=0}^\infty q^t r_t \le 20", [r"0 \le r_t \le 1 \text{ for all } t \ge 0", "0 < q < 1"]),
        (r"\sup_{x > 0} \frac{x}{1 + x} = 2", []),
        (r"\max_{x, y \in [0,1]} xy(1 - x) \le 1/8", []),
        (r"\mathbb{E}|X| = 1", [r"X \sim \mathcal{N}(0, 1)"]),
        (
            r"\mathbb{E}[XYZ] = \mathbb{E}[X]\mathbb{E}[YZ]",
            [r"X, Y \text{ are independent}", r"Z \text{ is a random variable}"],
        ),
    ],
)
def test_what_needs_more_than_a_few_numbers_is_refuted(text, given):
    assert found(text, *given) is not None


@pytest.mark.parametrize("text", [r"\|x\|_* \le \|x\|_2", r"\mathrm{Regret}(x) \le \|x\|"])
def test_nothing_is_refuted_through_what_has_no_known_meaning(text):
    hunt = Hunt(parse_claim(text, [IN_SPACE]))
    assert hunt.run(Budget(0.05)) is None
    assert hunt.obstacle and not hunt.inside
