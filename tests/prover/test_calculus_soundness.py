"""Claims that are false, divergent or undefined somewhere, put to the prover without the refuter.

Hypotheses follow `;`, and n and m are integers.
"""

import re

import pytest

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.signals import TooCostly
from lemmacheck.formula.read import parse_claim, parse_expr
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context
from lemmacheck.prover.engine import prove_claim

FALSE = [
    # The first factor changes sign a hundred times, so the sines alone do not decide.
    "Integral(sign((-1)^floor(101*sin(x))*sin(x)*sin(2*x)), (x, 0, pi/2)) = -pi/2",
    "Integral(1/x, (x, -1, 1)) = 0",
    "Integral(x/(1 + x^2), (x, -oo, oo)) = 0",
    "Sum(1/k, (k, 1, oo)) - Sum(1/(k + 1), (k, 1, oo)) = 1",
    "0*Sum((-1)^k/(sqrt(k) + (-1)^k), (k, 2, oo)) = 0",
    "0*Integral(sin(x)^2/x, (x, 1, oo)) = 0",
    "0*Integral(1/sqrt(x*(x + a)), (x, 0, 1)) = 0; a >= 0",
    "Integral(a*exp(-a*x), (x, 0, oo)) = 1; a >= 0",
    "Sum(x*(1 - x)^k, (k, 0, oo)) = 1; 0 <= x <= 1",
    "Sum(1, (k, m, n)) = n - m + 1",
    "Sum((-1)^k*k*binomial(n, k), (k, 0, n)) = 0; n >= 0",
    "binomial(n, m) = binomial(n, n - m)",
    "Sum(n, (n, 1, n)) = n^2; n >= 1",
    "2^n >= n^2; n >= 0; n != 2",
    "Derivative(Integral(sign(x - t), (t, 0, 1)), x) = 0",
    "Integral(f'(x)/f(x)^2, (x, 0, 1)) = 1/f(0) - 1/f(1); f in C^1; f(0) > 0; f(1) > 0",
]


def read(line):
    text, *given = line.split("; ")
    return parse_claim(text, [f"{v} in Z" for v in "nm" if re.search(rf"\b{v}\b", line)] + given)


@pytest.mark.parametrize("line", FALSE)
def test_no_proof_even_if_sampling_sees_nothing(line, monkeypatch):
    monkeypatch.setattr(Context, "plausible", lambda self, formula: True)
    assert prove_claim(read(line), Budget(0.12)) is None


def test_a_product_of_sinusoids_still_has_a_sign():
    assert prove_claim(read("Integral(sign(-3*sin(x)*sin(2*x)), (x, 0, pi/2)) = -pi/2"), Budget(0.3))


def test_a_fact_that_is_used_only_in_one_case_is_cited():
    """The case n = 0 needs zeta(2), and it is split off for the sake of the polynomials."""
    line = (
        "n*(n + 2)*gegenbauer(n, 1, x) + 0^n*zeta(2 + n) = 0^n*pi^2/6"
        " + 2*n*(gegenbauer(n, 2, x) - x*gegenbauer(max(n - 1, 0), 2, x)); n >= 0"
    )
    assert "zeta at even integers" in prove_claim(read(line), Budget()).facts


@pytest.mark.parametrize("text", ["Sum(1/k^2, (k, 1, oo))", "Sum(1/k^2, (k, 1, 10^9))"])
def test_a_tail_at_a_great_precision_is_refused_before_it_is_computed(text):
    """Arb's zeta function would take minutes, and cannot be interrupted."""
    with scalars.precision(30_000), pytest.raises(TooCostly):
        Evaluator(allowance=250_000).value(parse_expr(text), {})
