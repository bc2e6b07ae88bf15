"""Verdicts on claims beyond numbers, through `decide`, the command, claim files and mutants."""

import json
from pathlib import Path

import pytest

import lemmacheck
from lemmacheck.claims.mutation import variants
from lemmacheck.cli import main
from lemmacheck.errors import InputError
from lemmacheck.formula.read import parse_claim
from lemmacheck.prover import decide as scalar
from lemmacheck.prover.budget import Budget
from lemmacheck.theories import decide as module
from lemmacheck.theories.decide import decide
from lemmacheck.theories.establish import establish

MISREADS = Path(__file__).parents[1] / "data" / "misreads.jsonl"
IN_SPACE = r"x, y \in \mathbb{R}^d"


def run(text, *given, **options):
    return decide(parse_claim(text, given), **{"effort": 0.3, **options})


@pytest.mark.parametrize(
    "row", [*map(json.loads, MISREADS.read_text("utf-8").splitlines())], ids=lambda row: row["id"]
)
def test_what_is_easily_misread_gets_no_wrong_verdict(row):
    try:
        verdict = run(row["claim"], *row["given"], effort=0.1).verdict
    except InputError:
        verdict = "refused"
    assert verdict not in ("refuted" if row["truth"] else "proved", "error")


@pytest.mark.parametrize("text", ["x^2 + 1 > 2*x", "exp(x) >= 1 + x", "x/x = 1"])
def test_a_claim_about_numbers_is_decided_as_by_the_scalar_prover(text):
    claim = parse_claim(text)
    assert decide(claim, repairs=True) == scalar.decide(claim, repairs=True)


@pytest.mark.parametrize("text", [r"\|x\| \ge 0", r"\mathbf{A}\mathbf{B} = \mathbf{B}\mathbf{A}"])
def test_the_scalar_prover_refuses_anything_else(text):
    assert scalar.decide(parse_claim(text)).verdict == "error"


def test_a_proof_shows_its_sorts_conventions_and_inequalities():
    decision = run(r"\langle x, y \rangle \le \|x\| \|y\|", IN_SPACE)
    assert decision.verdict == "proved"
    assert decision.sorts == ("x, y are vectors",)
    assert any("2-norm" in text for text in decision.conventions)
    assert any("Cauchy" in name for name in decision.inequalities)


def test_a_definition_is_a_hypothesis():
    sigmoid = r"\sigma(u) := \frac{1}{1 + e^{-u}}"
    assert run(r"\sigma(-z) = 1 - \sigma(z)", sigmoid).verdict == "proved"
    wrong = run(r"\sigma(-z) = \sigma(z)", sigmoid)
    assert wrong.verdict == "refuted" and "sigma" in wrong.read_as


def test_an_antiderivative_is_judged_by_its_derivative():
    assert run(r"\int x e^x dx = (x - 1) e^x + C").verdict == "proved"
    assert run(r"\int x e^x dx = (x + 1) e^x + C").verdict == "refuted"


def test_hypotheses_that_contradict_each_other_prove_nothing():
    assert run(r"\|y\| \le 1", IN_SPACE, r"\|x\| \le 1", r"\|x\| \ge 2").verdict == "error"


def test_a_proof_beside_a_counterexample_is_an_error(monkeypatch):
    proof = establish(parse_claim(r"\|x\| \ge 0"), Budget(0.1))
    monkeypatch.setattr(module, "establish", lambda *args, **options: proof)
    monkeypatch.setattr(module, "_QUICK", 0)
    assert run(r"\|x\| \le \|y\|", IN_SPACE).verdict == "error"


def test_a_repair_is_proved_and_tight():
    decision = run(r"\|x + y\|^2 \le \frac32 (\|x\|^2 + \|y\|^2)", IN_SPACE, repairs=True, effort=1)
    assert decision.repairs == ("true with another constant: norm(x + y)^2 <= 2*(norm(x)^2 + norm(y)^2)",)


def test_python_and_the_command(capsys, monkeypatch):
    assert lemmacheck.prove(r"\mathbb{E}[W]^2 \le \mathbb{E}[W^2]").verdict == "proved"
    monkeypatch.setattr(
        "sys.argv", ["lemmacheck", "prove", "AB = BA", "--given", r"A, B \in \mathbb{R}^{n \times n}"]
    )
    with pytest.raises(SystemExit) as stop:
        main()
    output = capsys.readouterr().out
    assert stop.value.code == 1
    assert "A, B are matrices" in output and "n = 2" in output and "A = [[" in output


def test_mutants_keep_their_sorts_and_are_caught():
    given = [r"x_k, g_k \in \mathbb{R}^d", "x_{k+1} = x_k - g_k"]
    claim = parse_claim(r"\|x_{k+1}\|^2 = \|x_k\|^2 - 2\langle x_k, g_k \rangle + \|g_k\|^2", given)
    mutants = variants(claim, "step", 0)
    assert {change.partition(":")[0] for change, _ in mutants} == {"sign", "constant", "index", "hypothesis"}
    assert not any("R^d" in change for change, _ in mutants)
    wrong = [mutant for change, mutant in mutants if not change.startswith("hypothesis")]
    assert {decide(mutant, effort=0.1).verdict for mutant in wrong[:5]} == {"refuted"}


def test_the_minimiser_of_a_random_objective_is_random():
    claim = parse_claim(r"\mathbb{E}[w X] = w \mathbb{E}[X]", [r"w \in \arg\min_z (z - X)^2"])
    assert establish(claim, Budget(0.05)) is None


def test_coordinates_are_summed_up_to_the_dimension_unless_another_is_stated():
    decision = run(r"\sum_{i=1}^n x_i^2 = \|x\|^2")
    assert decision.verdict == "proved" and "x has n coordinates" in decision.conventions
    assert run(r"\sum_{i=1}^n x_i^2 = \|x\|^2", r"x \in \mathbb{R}^d").verdict == "refuted"


def test_a_gradient_is_proved_only_where_it_exists():
    assert run(r"\nabla_x (\frac{c}{2} \|x\|^2) = c x", IN_SPACE, "c > 0").verdict == "proved"
    assert establish(parse_claim(r"\|x\| \nabla_x \|x\| = x", [IN_SPACE]), Budget(0.05)) is None


@pytest.mark.parametrize("steps", [1, 2, 4])
def test_gradient_descent_has_the_rate_of_drori_and_teboulle_and_no_better(steps):
    given = [r"f \text{ is convex and } L\text{-smooth}", "L > 0", r"x_0, z \in \mathbb{R}^d"]
    given += [r"z \in \arg\min_x f(x)", r"x_{k+1} = x_k - \frac{1}{L} \nabla f(x_k) \text{ for all } k \ge 0"]

    def proof(denominator):
        claim = parse_claim(rf"f(x_{steps}) - f(z) \le \frac{{L}}{{{denominator}}} \|x_0 - z\|^2", given)
        return establish(claim, Budget(0.05))

    assert proof(4 * steps + 2).inequalities == ("interpolation of smooth convex functions",)
    assert proof(f"{4 * steps + 2}.000001") is None


@pytest.mark.parametrize(
    "text, law",
    [
        (r"\mathbb{E}[# X_i] = 0", r"X_i \sim \mathcal{N}(0, 1) \text{ for all } i"),
        (r"\mathbb{E}[# X_i] = 0", r"X_1, \dots, X_n \text{ are Rademacher}"),
        (r"\mathbb{E}[# X_i] \le 0", r"\mathbb{E}[X_i] \le 0 \text{ for all } i"),
    ],
)
def test_the_largest_member_of_a_family_has_not_the_law_of_each(text, law):
    def proof(operator):
        return establish(parse_claim(text.replace("#", operator), [law, r"n \ge 2"]), Budget(0.1))

    assert proof(r"\sum_{i=1}^n")
    assert not proof(r"\max_{i \in [n]}")


@pytest.mark.parametrize("size, proved", [("3", True), ("2", False), ("n", False)])
def test_a_claimed_dimension_must_be_that_of_the_hypotheses(size, proved):
    given = [r"A \in \mathbb{R}^{3 \times 2}", r"x \in \mathbb{R}^2"]
    assert (run(rf"A x \in \mathbb{{R}}^{size}", *given).verdict == "proved") is proved
