"""Verdicts, witnesses, grids and repairs."""

import time

import pytest

from lemmacheck.formula.read import parse_claim, parse_expr, parse_function
from lemmacheck.prover.decide import decide
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.refute.proving import Prover
from lemmacheck.prover.refute.search import PointSearch


def run(text, *given, **options):
    return decide(parse_claim(text, given), **options)


def values(*texts):
    return [parse_expr(text) for text in texts]


@pytest.fixture
def no_proofs(monkeypatch):
    monkeypatch.setattr(Prover, "prove", lambda *args: None)


@pytest.mark.parametrize(
    "text, given, witness",
    [
        ("sin(x) > 2*x/pi", ["0 < x <= pi/2"], {"x": "pi/2"}),
        ("exp(x) > 2*x + 2 - 2*log(2)", [], {"x": "log(2)"}),
        ("factorial(n) < e*sqrt(n)*(n/e)^n", ["n in Z", "n >= 1"], {"n": "1"}),
        ("pi^(d/2)/gamma(d/2 + 1) <= 21/4", ["d in Z", "d >= 1"], {"d": "5"}),
        ("x*y*z < 1/27", ["x > 0", "y > 0", "z > 0", "x + y + z = 1"], dict.fromkeys("xyz", "1/3")),
        ("x != 2", ["x + y = 5", "x - y = -1"], {"x": "2", "y": "3"}),
        ("abs(sin(n)) >= 1/10^4", ["n in Z", "1 <= n <= 500"], {"n": "355"}),
        ("exp(pi*sqrt(163)) = 262537412640768744", [], {}),
    ],
)
def test_the_only_witness_is_found(text, given, witness, no_proofs):
    decision = run(text, *given)
    assert (decision.verdict, decision.witness) == ("refuted", witness)


def test_a_huge_witness_is_written_as_a_power():
    assert run("log(n) <= 36*n^(1/100)", "n in Z", "n >= 1").witness["n"].startswith("10^")


def test_an_arbitrary_function_gets_a_concrete_witness():
    assert "f(t)" in run("f(x + h) >= f(x) + h*f'(x)", "f in C^2").witness


def test_a_tie_that_balls_cannot_settle_goes_to_the_engine():
    decision = run("sin(x)^2 + cos(x)^2 < 1", "x >= 1", "x <= 3/2")
    assert decision.verdict == "refuted" and decision.steps
    assert decision.sides.left == decision.sides.right == "1"


def test_a_side_that_cannot_be_evaluated_is_not_given_a_value():
    assert run("9^9^9^9 < 9^9^9").sides.left == "not evaluated"


def test_an_undefined_claim_is_neither_proved_nor_tested():
    decision = run("x/x = 1", effort=0.1)
    assert (decision.verdict, decision.undefined) == ("undecided", True)
    assert decision.reason == "x/x is undefined at x = 0 (division by 0); add the hypothesis x != 0"
    assert run("x/x = 1", "x != 0").verdict == "proved"


def test_a_counterexample_outranks_an_undefined_point():
    assert run("log(x) >= 0").witness == {"x": "1/2"}


def test_an_empty_domain_is_never_proved():
    decision = run("x > 0", "x > 1", "x < 0")
    assert decision.verdict == "error" and "contradict" in decision.reason
    fermat = ["a^3 + b^3 = c^3", *(f"{v} in Z" for v in "abc"), *(f"{v} >= 1" for v in "abc")]
    assert run("a > 0", *fermat, effort=0.05).verdict in ("undecided", "error")


def test_sampling_is_only_tested_and_needs_points(no_proofs):
    decision = run("exp(x) >= 1 + x", effort=0.05, seed=7)
    assert decision.verdict == "tested" and "(seed 7)" in decision.reason
    assert run("x^2 >= x", "x = 1 or x = 2", effort=0.05).verdict == "undecided"
    assert run("Sum(sin(k^2*x)/k, (k, 1, oo)) <= 100", "x > 0", effort=0.05).verdict == "undecided"


def test_a_proof_beside_a_witness_is_an_error(monkeypatch):
    found = PointSearch.run

    def only_after_the_proof(self, *args):
        self.inside = {}
        return found(self, *args) if proofs else None

    proofs = []
    monkeypatch.setattr(PointSearch, "run", only_after_the_proof)
    monkeypatch.setattr(Prover, "prove", lambda *args: proofs.append(1) or Proof("faulty", "trust me"))
    assert run("x >= 0").verdict == "error"


def test_a_given_witness_is_checked_and_not_trusted():
    assert run("x^2 <= x", "x > 0", at={"x": parse_expr("17/3")}).witness == {"x": "17/3"}
    assert run("x^2 <= x", "x > 0", at={"x": parse_expr("-4")}).witness == {"x": "2"}
    assert run("x^2 >= 0", at={"x": parse_expr("1")}).verdict == "proved"
    assert run("f(0) = 0", "f in C^1", at={"f": parse_expr("1 + abs(t)")}).witness != {"f(t)": "1 + abs(t)"}


def test_a_closed_claim_is_evaluated_however_large_its_arguments():
    square = parse_function("S(n)", None, ["n in Z"], evaluate=lambda n: n * n)
    assert decide(parse_claim("S(1000) < 10^6", [], [square])).verdict == "refuted"


def test_a_grid_certifies_or_refutes():
    divisors = parse_function(
        "D(n)", None, ["n in Z", "n >= 1"], evaluate=lambda n: sum(n % k == 0 for k in range(1, n + 1))
    )

    def on_grid(text, *given):
        claim = parse_claim(text, ["n in Z", "n >= 1", *given], [divisors])
        return decide(claim, cases={"n": values("0", "1", "2", "12", "720")}, effort=0.1)

    certified = on_grid("D(n) <= 2*sqrt(n)")
    assert certified.verdict == "certified" and "all 4 cases" in certified.reason
    assert on_grid("D(n) <= 29").witness == {"n": "720"}
    assert on_grid("D(n)*x^2 >= x^2").verdict == "certified"
    assert on_grid("D(n) >= 1", "n > 1000").verdict == "error"
    assert on_grid("D(n)/(n - 720)^2 >= 0").undefined


@pytest.mark.parametrize(
    "text, given, repair",
    [
        ("x^2 + 1 > 2*x", [], "true with >= for >"),
        ("2^n > n^2", ["n in Z", "n >= 0"], "true for n >= 5"),
        ("exp(x) <= 1 + x", [], "true with >= for <="),
        ("(a - b)^2 = a^2 + 2*a*b + b^2", [], "true with a sign flipped: (a - b)^2 = a^2 - 2*a*b + b^2"),
        ("u + 9/u >= 7", ["u > 0"], "true with another constant: u + 9/u >= 6"),
        ("(a + b)^2 <= a^2 + b^2", ["a > 0", "b > 0"], "true with >= for <="),
        ("(a + b)^2 <= 3/2*(a^2 + b^2)", [], "true with another constant: (a + b)^2 <= 2*(a^2 + b^2)"),
        ("(a + b)^2 = a^2 + a*b + b^2", [], "true with another constant: (a + b)^2 = a^2 + 2*(a*b) + b^2"),
        ("(a*b)^2 = a*b^2", [], "true with an exponent changed: (a*b)^2 = a^2*b^2"),
        ("x^3 + 2 >= 3*x", [], "true for x >= 0"),
        (
            "Sum(r^j, (j, 0, m)) = (1 - r^m)/(1 - r)",
            ["0 < r < 1", "m in N"],
            "true with an index shifted: Sum(r^j, (j, 0, m - 1)) = (1 - r^m)/(1 - r)",
        ),
    ],
)
def test_repairs(text, given, repair):
    assert run(text, *given, repairs=True).repairs == (repair,)


def test_a_repair_that_is_far_from_tight_is_not_reported():
    assert run("1 + sin(x)^2 >= 1000", repairs=True).repairs in (
        (),
        ("true with another constant: 1 + sin(x)^2 >= 1",),
    )


@pytest.mark.parametrize(
    "text, rounded", [("log(2) = 0.693", True), ("-0.69 = log(1/2)", True), ("log(2) = 0.694", False)]
)
def test_a_decimal_that_is_right_to_its_last_digit_is_called_rounded(text, rounded):
    decision = run(text)
    assert decision.verdict == "refuted"
    assert any("rounded" in note for note in decision.notes) == rounded


@pytest.mark.parametrize(
    "text, given, witness",
    [
        ("log(x*y) = 1", ["log(x*y^3) = 1", "log(x^2*y) = 1"], {"x": "exp(2/5)", "y": "exp(1/5)"}),
        ("x < y", ["log(x) + log(y) = 7", "log(x) - 2*log(y) = 1"], {"x": "exp(5)", "y": "exp(2)"}),
        ("x < 1", ["exp(x) + 21/exp(x) = 10"], None),
    ],
)
def test_equations_among_the_hypotheses_are_solved(text, given, witness):
    decision = run(text, *given)
    assert decision.verdict == "refuted"
    assert witness in (None, decision.witness)


def test_a_repair_that_is_not_proved_is_not_reported(no_proofs):
    assert run("x^2 + 1 > 2*x", repairs=True).repairs == ()


def test_the_same_call_gives_the_same_decision():
    claim = parse_claim("x*y*(1 - x - y)^2 <= 0.015624", ["x >= 0", "y >= 0", "x + y <= 1"])
    first = decide(claim)
    run("sin(x) <= 1/2")
    assert first.verdict == "refuted" and decide(claim) == first


def test_a_passed_deadline_gives_an_interrupted_decision():
    decision = run("x^2 >= 0", "x > 1", deadline=time.monotonic() - 1)
    assert (decision.verdict, decision.interrupted) == ("undecided", True)
