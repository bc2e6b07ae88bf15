"""Each method proves a true claim, and nothing proves its false or undefined neighbour."""

from fractions import Fraction

import pytest

from lemmacheck.formula.read import parse_claim, parse_function
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context
from lemmacheck.prover.engine import prove_claim, prove_contradiction


def prove(line, effort=1.0, functions=()):
    text, *given = line.split(";")
    return prove_claim(parse_claim(text, given, functions), Budget(effort))


#: The method, a claim that it takes part in proving, and a claim that is false or undefined somewhere.
PAIRS = [
    (
        "radicals",
        "sqrt((a + b)^2 + (c + d)^2) <= sqrt(a^2 + c^2) + sqrt(b^2 + d^2)",
        "sqrt(a^2) <= a",
    ),
    ("normal form", "(x^2 - 1)/(x - 1) = x + 1; x > 1", "(x^2 - 1)/(x - 1) = x + 1; x >= 1"),
    ("normal form", "sin(3*x) = 3*sin(x) - 4*sin(x)^3", "sin(3*x) = 3*sin(x) + 4*sin(x)^3"),
    ("normal form", "(x^a)^b = x^(a*b); x > 0", "(x^2)^(1/2) = x"),
    ("normal form", "sqrt(x*y) = sqrt(x)*sqrt(y); x >= 0; y >= 0", "sqrt(x*y) = sqrt(x)*sqrt(y); x*y >= 0"),
    ("normal form", "log(x^2) = 2*log(-x); x < 0", "log(x^2) = 2*log(x); x != 0"),
    ("normal form", "cos(pi*n) = (-1)^n; n in Z", "cos(pi*n) = (-1)^n"),
    ("definedness", "Derivative(abs(x)^3, x) = 3*x^2; x > 0", "Derivative(abs(x), x) = sign(x)"),
    ("normal form", "Derivative(f(x^2), x) = 2*x*f'(x^2); f in C^1", "f'(x) = f'(-x); f in C^1"),
    (
        "substitution",
        "a = b; a = b or x^2 != pi^2*y^2*z^2; x = -pi*y*z",
        "a = b; a = b or x^2 != pi*y^2*z^2; x = -pi*y*z",
    ),
    ("signs", "x^a > 0; x > 0", "x^a > 0; x >= 0; a >= 0"),
    ("z3", "a*b <= t*a^2 + b^2/(4*t) + (a - b)^4; t > 0", "a*b <= t*a^2 + b^2/(4.001*t); t > 0"),
    ("bounding", "abs(cos(x + b) - cos(b)) <= abs(x)", "abs(cos(x + b) - cos(b)) < abs(x)"),
    (
        "definedness",
        "m*ceil(n/m) + 1 <= n + m; n in Z; m in Z; m > 0",
        "m*ceil(n/m) <= n + m - 1; m in Z; m > 0",
    ),
    ("case split", "mod(n^2, 4) <= 1; n in Z", "mod(n^2, 5) <= 1; n in Z"),
    ("case split", "(1 - x/n)^n <= exp(-x); n > 0; 0 <= x <= n", "(1 - x/n)^n < exp(-x); n > 0; 0 <= x <= n"),
    ("integers", "2^n in Z; n in Z; n >= 0", "2^n in Z; n in Z; n >= -1"),
    ("ball arithmetic", "e^(pi*sqrt(163)) < 640320^3 + 744", "e^(pi*sqrt(163)) >= 640320^3 + 744"),
    ("monotonicity", "log(1 + x) >= 2*x/(2 + x); x >= 0", "log(1 + x) >= 2*x/(2 + x); x >= -1/1000"),
    (
        "monotonicity",
        "erfc(x) < exp(-x^2)/(x*sqrt(pi)); x > 0",
        "erfc(x) < 0.999*exp(-x^2)/(x*sqrt(pi)); x > 0",
    ),
    ("monotonicity", "x - 1/x >= 2*log(x); x >= 1", "x - 1/x >= 0; x >= -1; x != 0"),
    ("Taylor remainder", "sin(x) >= 2*x/pi; 0 <= x <= pi/2", "sin(x) > 2*x/pi; 0 < x <= pi/2"),
    ("monotonicity", "x/(1 + exp(-x)) >= -0.2785", "x/(1 + exp(-x)) >= -0.2784"),
    ("branch and bound", "log(n) <= 37*n^(1/100); n >= 1", "log(n) <= 36*n^(1/100); n >= 1"),
    (
        "logarithms",
        "(1 - t)^m <= d; 0 < t < 1; 0 < d < 1; m >= -log(d)/t",
        "(1 - t)^m <= d; 0 < t < 1; m*t > d > 0",
    ),
    (
        "substitution",
        "2 - 2*cos(x)*cos(y) - 2*sin(x)*sin(y) <= (x - y)^2",
        "2 - 2*cos(x - y) <= 0.99*(x - y)^2",
    ),
    ("substitution", "x^2 >= abs(x)/2; 2*x in Z", "x^2 >= abs(x)/2; 3*x in Z"),
    ("definedness", "x = 0 or x/x = 1", "x/x = 1 or x = 1"),
    ("definedness", "Piecewise((1/x, x > 0), (1, True)) > 0", "Piecewise((1/x, x >= 0), (1, True)) > 0"),
    ("definedness", "Sum(1/k, (k, 1, 3)) = 11/6", "Sum(0/k, (k, 0, 3)) = 0"),
    ("definedness", "sqrt(x)^2 = x; log(x) < 5", "sqrt(x)^2 = x; x < 5"),
    ("definedness", "x^(1/3) >= 0; x >= 0", "(x^3)^(1/3) = x"),
]


@pytest.mark.parametrize(("method", "true", "_"), PAIRS)
def test_proves(method, true, _):
    proof = prove(true)
    assert proof is not None
    assert method in proof.methods


@pytest.mark.parametrize("false", [pair[2] for pair in PAIRS])
def test_does_not_prove_even_unguided(false, monkeypatch):
    """Without sample points, which would turn most of these away before any method saw them."""
    monkeypatch.setattr(Context, "plausible", lambda ctx, formula: True)
    assert prove(false, 0.04) is None


def test_a_function_is_unfolded_only_on_its_domain():
    half = parse_function("H(x)", "x/2", given=["x >= 0"])
    assert prove("H(x^2) <= x^2", functions=[half])
    assert prove("2*H(x) = x", functions=[half]) is None


def test_an_opaque_function_is_known_only_by_its_values():
    square = parse_function("S(k)", None, evaluate=lambda n: Fraction(n), takes=["k^2"])
    assert prove("S(sqrt(2)) = 2", functions=[square])
    assert prove("S(x) = S(y); x = y", functions=[square])
    assert prove("S(x) >= 0", 0.05, functions=[square]) is None


def test_smoothness_bounds_the_order_of_a_derivative():
    assert prove("Derivative(f(x), (x, 2))^2 >= 0; f in C^2")
    assert prove("Derivative(f'(x), x)^2 >= 0; f in C^1", 0.05) is None


def test_contradiction():
    assert prove_contradiction(parse_claim("x > 0", ["x^2 < 1", "exp(x) > 3"]), Budget())
    assert prove_contradiction(parse_claim("x > 0", ["x^2 < 1", "exp(x) > 2"]), Budget(0.05)) is None


@pytest.mark.parametrize("line", ["9^9^9^9 < 9^9^9", "(x + y + z + 1)^100000 < 0", "(10^9)! < 10^9"])
def test_huge_terms_stop_on_the_budget(line):
    budget = Budget(0.05)
    assert prove_claim(parse_claim(line), budget) is None
    assert not budget.interrupted


def test_a_past_deadline_interrupts():
    budget = Budget(deadline=0.0)
    assert prove_claim(parse_claim("exp(x) >= 1 + x"), budget) is None
    assert budget.interrupted


def test_the_search_repeats_exactly():
    claim, budgets = parse_claim("cosh(x) <= exp(x^2/2)"), [Budget(), Budget()]
    first, second = (prove_claim(claim, budget) for budget in budgets)
    assert first.steps == second.steps
    assert budgets[0].spent == budgets[1].spent
