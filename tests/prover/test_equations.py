"""Hypotheses that are equations: using them, and showing that they have a solution."""

import pytest
from kernel.alterations import claim_of

from lemmacheck.prover.budget import Budget
from lemmacheck.prover.decide import decide
from lemmacheck.prover.engine import new_search, prove_by
from lemmacheck.prover.solutions import has_solution


@pytest.mark.parametrize(
    "given",
    [
        "cos(x) = x",
        "x^5 + x + 3 = 0; x < 0",
        "x*exp(x) = y; y*log(y) = 2; x > 0",
        "x^2 + y^2 + z^2 = 1; x^3 + y^3 = z^5; z > 1/2",
        "x^n + x = 3; n in Z; n >= 5",
    ],
)
def test_a_solution_with_no_closed_form_is_shown_to_exist(given):
    assert has_solution(claim_of(f"x = x; {given}"), Budget())


@pytest.mark.parametrize(
    "given",
    [
        "x^2 + 10^(-40) = 0",
        "exp(x) = 0",
        "exp(x) = 1 + x - 10^(-30)",
        "cos(x) = x; x > 0.73908513321516064166",  # the root is 0.739085133215160641655...
        "x^2 = 2; x != sqrt(2); x > 0",
        "(x^2 - 2)^2/(x^2 - 2) = 0",
        "x + y = 1; x + y = 1 + 10^(-30)",
        "floor(x) + x = 1",
        "sign(x) + x = 1/2",
        "n^2 = 2; n in Z; x > 0",
        "x^2 = 2; 2*x in Z",
    ],
)
def test_a_near_solution_is_none(given):
    assert not has_solution(claim_of(f"x = x; {given}"), Budget())


@pytest.mark.parametrize(
    "true, false",
    [
        ("x = 2; 3^x*9^x = 729", "x = 3; 3^x*9^x = 729"),
        ("x*log(3/2) = log(2); 2^(x + 1) = 3^x", "x*log(2/3) = log(2); 2^(x + 1) = 3^x"),
        ("x^7 + 1/x^7 = 843; x + 1/x = 3", "x^7 + 1/x^7 = 844; x + 1/x = 3"),
        ("x^4 + y^4 = 7; x^2 + y^2 = 3; x^2*y^2 = 1", "x*y = 1; x^2 + y^2 = 3; x^2*y^2 = 1"),
    ],
)
def test_an_equation_is_used_in_logarithms_or_by_its_multiples(true, false):
    assert decide(claim_of(true)).replayed
    wrong = claim_of(false)
    assert prove_by(new_search(wrong, Budget(0.1), True), wrong, thorough=True) is None


def test_hypotheses_with_a_solution_are_not_suspected_of_a_contradiction():
    decision = decide(claim_of("x > 2; exp(x) = x + 2; x > 0"), effort=0.2)
    assert decision.verdict == "undecided" and "have a solution" in decision.reason
