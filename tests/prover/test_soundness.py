"""Claims at the edge of truth or of definedness, on which a careless rule would give a wrong verdict."""

import pytest

from lemmacheck.errors import InputError
from lemmacheck.evaluate.point import Undefined, truth_at
from lemmacheck.formula.read import parse_claim, parse_expr, parse_prop
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context
from lemmacheck.prover.decide import decide
from lemmacheck.prover.engine import prove_claim
from lemmacheck.prover.result import Verdict


def claim(line):
    conclusion, *given = line.split(" ; ")
    return parse_claim(conclusion, given)


@pytest.mark.parametrize(
    "line",
    [
        "x^y > 0 ; x >= 0 ; y >= 0",
        "x^n*x^(-n) = 1 ; n in Z",
        "(x^2)^(1/2) = x ; x > -10^(-20)",
        "y >= 0 ; sqrt(x*y) >= 0 ; x >= 0",
        "(-1)^(2*x) = 1 ; 2*x in Z",
        "gamma(x+1) = x*gamma(x) ; x >= 0",
        "sin(x) > 0 ; 0 < x <= pi",
        "log(log(log(x))) < 100 ; x > 30",
        "x*log(x) > -1/e ; x > 0",
        "exp(x) + 10^(-30)*tan(x) > 0 ; 0 < x < 2 ; x != pi/2",
        "1 - 2*exp(-10^40*(x - 1/3)^2) > 0",
        "Derivative(sqrt(x)^2, x) = 1 ; x >= 0",
        "Derivative(sin(pi*n), n) = 0 ; n in Z",
        "Derivative(phi(x)^2, x) = 0 ; phi in C^1 ; phi(x) = 1",
        "Sum(1, (k, 1, n)) = n ; n in Z ; n >= -1",
        "x > 0 ; Integral(log(x), (t, 0, y)) >= 0 ; x >= 0",
        "x > 0 ; y = 0 or log(x) > 0 ; x >= 0",
        "Integral(0/(t - t), (t, 0, 1)) = 0",
        "x in Z ; x*y in Z ; y in Z",
        "1/x != 0 or x = 0",
    ],
)
def test_no_method_proves_a_false_claim_even_without_sample_points(line, monkeypatch):
    monkeypatch.setattr(Context, "plausible", lambda self, formula: True)
    assert prove_claim(claim(line), Budget(0.04)) is None


@pytest.mark.parametrize(
    "line",
    [
        "x = 0 or 1/x != 0",
        "x <= 0 or log(x) < x",
        "not (x != 0 and 1/x = 0)",
        "Piecewise((1, x > 0 and log(x) > 1), (0, True)) >= 0",
    ],
)
def test_an_earlier_part_guards_a_later_one(line):
    assert decide(claim(line), effort=0.3).verdict is Verdict.PROVED


@pytest.mark.parametrize("text", ["1/x != 0 or x = 0", "0 < x < 1/x"])
def test_neither_a_later_part_nor_a_link_of_the_claim_is_a_guard(text):
    with pytest.raises(Undefined):
        truth_at(parse_prop(text), {"x": 0})


def test_a_guard_that_balls_cannot_settle_leaves_the_whole_unsettled():
    assert truth_at(parse_prop("sin(1)^2 + cos(1)^2 = 1 or 1/x > 0"), {"x": 0}) is None


def test_a_case_that_meets_a_guarded_hypothesis_is_not_skipped():
    cases = {"x": [parse_expr("0"), parse_expr("5")]}
    decision = decide(claim("x > 0 ; x = 0 or log(x) > 0"), effort=0.1, cases=cases)
    assert (decision.verdict, decision.witness) == (Verdict.REFUTED, {"x": "0"})


@pytest.mark.parametrize(
    "text",
    [
        "Subs(Derivative(Integral(sin(t)/t, (t, 0, x)), x), x, 0) = 1",
        "Subs(Derivative(Piecewise((x^4*Derivative(log(x), x), x > 0), (0, True)), x), x, 0) = 0",
        "Integral(log(-1 - t^2), (t, sin(1)^2 + cos(1)^2, 1)) = 0",
        "Integral(Integral(log(x - 2), (t, 0, 0)), (x, 0, 1)) = 0",
    ],
)
def test_a_true_claim_is_not_called_undefined_for_a_part_that_it_does_not_need(text):
    decision = decide(claim(text), effort=0.05)
    assert not decision.undefined
    assert decision.verdict not in (Verdict.REFUTED, Verdict.ERROR)


def test_an_inner_integrand_that_is_needed_is_still_found_undefined():
    assert decide(claim("Integral(Integral(log(x - 2), (t, 0, 1)), (x, 0, 1)) = 0"), effort=0.05).undefined


@pytest.mark.parametrize("text", [r"\varphi = \phi", r"\theta \le \vartheta", "ρ = ϱ"])
def test_two_shapes_of_a_letter_are_two_variables(text):
    assert len(parse_claim(text).variables) == 2


@pytest.mark.parametrize("text", ["sinx <= 1", "logn < 9"])
def test_names_with_two_readings_are_refused(text):
    with pytest.raises(InputError, match="would be one"):
        parse_claim(text)


def test_a_chain_is_not_refuted_where_a_later_link_is_undefined():
    decision = decide(claim("sin(1)^2 + cos(1)^2 < 1 < 1/(sin(1)^2 + cos(1)^2 - 1)"), effort=0.2)
    assert decision.verdict is Verdict.UNDECIDED


def test_sides_are_printed_as_equal_only_if_they_are():
    unequal = decide(claim("Sum(1/2^k, (k, 1, oo)) - 10^(-2000) > 1"), effort=0.2).sides
    assert unequal.right == "1" != unequal.left
    equal = decide(claim("Sum(1/2^k, (k, 1, oo)) > 1"), effort=0.2).sides
    assert equal.right == "1" == equal.left


def test_the_link_that_is_named_is_the_one_that_is_false():
    total = "Sum(1/2^k, (k, 1, oo))"
    sides = decide(claim(f"1 - 10^(-2000) < {total} <= 1 - 10^(-3000)"), effort=0.2).sides
    assert "<=" in sides.relation


def test_a_tie_with_an_infinite_series_is_refuted_within_the_step_budget():
    assert decide(claim("Sum(1/k^2, (k, 1, oo)) < pi^2/6"), effort=0.2).verdict is Verdict.REFUTED


@pytest.mark.parametrize(
    "text",
    [
        "Subs(Derivative(acos(cos(x)), x), x, 0) = 0",
        "Subs(Derivative(asin(1 + x^2), x), x, 0) = 0",
        "Subs(Derivative(acosh(1 + x^2), x), x, 0) = 0",
        "Subs(Derivative(acos(1 - x^4), x, 2), x, 0) = 0",
        "abs(Derivative(acos(cos(x)), x)) = 1",
    ],
)
def test_the_edge_of_a_domain_is_not_smooth_even_where_the_argument_is_flat(text):
    assert decide(claim(text), effort=0.05).verdict in (Verdict.UNDECIDED, Verdict.TESTED)
