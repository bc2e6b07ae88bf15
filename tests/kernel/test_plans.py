"""Each method of the search leads the kernel through its step, and the reader is shown the result."""

import json

import mpmath as mp
import pytest
from kernel.alterations import claim_of

from lemmacheck.formula.read import parse_expr
from lemmacheck.kernel.replay import replay, stored
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.core import OO, ZERO, is_infinite, symbol
from lemmacheck.kernel.terms.limits import limit
from lemmacheck.kernel.terms.work import Unsupported
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context
from lemmacheck.prover.decide import decide
from lemmacheck.prover.engine import new_search

#: A rule that the proof needs, and the claim.
CLAIMS = [
    ("elimination", "x*z = exp(y)*z; log(x) = y"),
    ("elimination", "x*y <= 1/4; x + y = 1"),
    ("new_variable", "cos(2*pi*x) = 1; 3*x/3 + 1 in Z"),
    ("bounding", "ceil(x)*exp(y) <= (x + 1)*exp(y) + floor(y) - y + 1"),
    ("rising", "atan(x) > x/(1 + x^2); x > 0"),
    ("subdivision", "sin(x) >= 2*x/pi; 0 <= x <= pi/2"),
    ("subdivision", "erfc(x) <= exp(-x^2); x >= 0"),
    ("induction", "Sum(1/sqrt(k), (k, 1, n)) <= 2*sqrt(n); n in Z; n >= 1"),
    ("induction", "binomial(2*n, n) >= 2^n; n in Z; n >= 0"),
    ("citing", "binomial(n + 1, k + 1) = binomial(n, k) + binomial(n, k + 1); n in Z; k in Z; n >= 0"),
    ("citing", "gamma(x + 1/3) <= x^(1/3)*gamma(x); x > 0"),
    ("citing", "n! >= sqrt(2*pi*n)*(n/e)^n; n in Z; n >= 1"),
    ("citing", "hermite(n + 2, 0) = -2*(n + 1)*hermite(n, 0); n in Z; n >= 0"),
    ("citing", "gamma(5/2) = 3*sqrt(pi)/4"),
    ("convergence", "Integral(t*exp(-t), (t, x, oo)) = (x + 1)*exp(-x)"),
    ("change_of_variable", "Integral(x^p*exp(-2*x), (x, 0, oo)) = gamma(p + 1)/2^(p + 1); p > 0"),
    ("telescoping", "Sum(1/(k*(k + 1)), (k, 1, oo)) = 1"),
]


@pytest.mark.parametrize("rule, text", CLAIMS)
def test_a_proof_is_replayed_from_its_json(rule, text):
    decision = decide(claim_of(text))
    assert decision.verdict == "proved" and decision.trusted == ()
    replayed = replay(claim_of(text), stored(json.loads(json.dumps(decision.certificate["steps"]))))
    assert rule in {line.rule for line in replayed.lines}
    assert not any("$" in step.text or "#" in step.text for step in decision.steps)  # as in a term's key


def test_the_steps_give_the_kernels_reason_and_not_the_searchs():
    """The search has z3's word for this."""
    decision = decide(claim_of("x^2 + y^2 >= 1/2; x + y >= 1"))
    assert decision.replayed and "sum of squares" in decision.method and "z3" not in decision.method


def test_a_trusted_step_says_so_above_the_searchs_account():
    steps = decide(claim_of("zeta(4) = pi^4/90")).steps
    (place,) = [i for i, step in enumerate(steps) if step.method == "trusted"]
    assert (steps[place + 1].method, steps[place + 1].depth) == ("table", steps[place].depth + 1)


@pytest.mark.parametrize(
    "text, printed",
    [
        ("Integral(exp(t), (t, 0, x)) <= exp(x); x > 0", "by the antiderivative exp(t),"),
        ("Integral(exp(t), (t, x, 0)) = 1 - exp(x); x > 0", "by the antiderivative exp(t),"),
        ("3*Sum(2^k, (k, 0, n)) = 6*2^n - 3; n in Z; n >= 0", "by the differences of 2^k - 1 in k"),
        ("zeta(4) = pi^4/90", "zeta(4) = pi^4/90, on the word of `table`"),
    ],
)
def test_a_step_prints_what_belongs_to_the_formula_as_it_was_typed(text, printed):
    assert printed in "\n".join(step.text for step in decide(claim_of(text)).steps)


def test_the_facts_listed_are_those_that_the_certificate_cites():
    assert decide(claim_of("gamma(x + 2) = x*(x + 1)*gamma(x); x > 0")).facts == ("Gamma recurrence",)


def limit_of(text, end):
    claim, x = claim_of("x > 0"), symbol("x")
    term = Translator(claim, Budget()).expr(parse_expr(text), {"x": x}).term
    return limit(term, x, end, 1 if end == ZERO else -1, Context(new_search(claim, Budget(), True)))


@pytest.mark.parametrize(
    "text, end, function",
    [
        ("(2*x^2 + 1)/(x^2 - x)", OO, lambda x: (2 * x**2 + 1) / (x**2 - x)),
        ("x^9*exp(-sqrt(x))", OO, lambda x: x**9 * mp.exp(-mp.sqrt(x))),
        ("sqrt(4*x^2 + 1)/x + sin(x)/x", OO, lambda x: mp.sqrt(4 * x**2 + 1) / x + mp.sin(x) / x),
        ("x*log(1 - 3/x)", OO, lambda x: x * mp.log(1 - 3 / x)),
        ("(1 + 2/x)^x", OO, lambda x: (1 + 2 / x) ** x),
        ("atan(1 - x) + erf(x)", OO, lambda x: mp.atan(1 - x) + mp.erf(x)),
        ("max(1/x, 2/x^2)*x - 3*abs(2 - x)/x", OO, lambda x: max(1, 2 / x) - 3 * abs(2 - x) / x),
        ("sqrt(x)*log(x) + sin(3*x)/x", ZERO, lambda x: mp.sqrt(x) * mp.log(x) + mp.sin(3 * x) / x),
        ("1 - 1/x", ZERO, lambda x: 1 - 1 / x),
    ],
)
def test_a_limit_agrees_with_a_value_far_out(text, end, function):
    found = limit_of(text, end)
    with mp.workdps(80):
        far = function(mp.mpf(10) ** (30 if end == OO else -30))
    if is_infinite(found):
        assert far * (1 if found == OO else -1) > 10**9
    else:
        assert abs(float(enclose(found, {}).lo) - far) < 1e-9


@pytest.mark.parametrize(
    "text",
    ["sin(x)", "x*sin(x)", "x - floor(x)", "(-1)^x", "x*(sqrt(x^2 + 1) - x)", "log(x)", "log(x)/x^(1/10^6)"],
)
def test_a_limit_that_the_leading_power_does_not_give_is_not_guessed(text):
    with pytest.raises(Unsupported):
        limit_of(text, OO)
