"""The kernel stands between the search and the verdict, and takes nothing in a certificate on trust."""

from collections import Counter
from fractions import Fraction

import pytest
from kernel.alterations import claim_of, outcomes

from lemmacheck.kernel.certificate import Reader
from lemmacheck.kernel.replay import replay, stored
from lemmacheck.kernel.rules import algebra
from lemmacheck.kernel.rules.rule import DEFINED, Rejected
from lemmacheck.kernel.terms.work import Meter
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.certify import Refused, certify
from lemmacheck.prover.decide import decide
from lemmacheck.prover.engine import new_search, prove_by
from lemmacheck.prover.methods import encoding, quick
from lemmacheck.prover.proof import Proof

#: Between them, these use most of the prover's methods.
VARIED = [
    "t/floor(t) <= 2; t >= 1",
    "abs(a*b) <= (a^2 + b^2)/2",
    "x^2 - x + 1 != 0",
    "sqrt(a + b) <= sqrt(a) + sqrt(b); a >= 0; b >= 0",
    "exp(x) >= 1 + x + x^2/2 + x^3/6",
    "sin(x) < x; x > 0",
    "cos(x) <= 1 - x^2/5; abs(x) <= 3",
    "x^x >= 0.69; 0.1 <= x <= 2",
    "log(1 + x) <= x/sqrt(1 + x); x >= 0",
    "(1 + 1/x)^x < e; x > 0",
    "2^n > n; n in Z; n >= 0",
    "Sum(1/k^2, (k, 1, n)) <= 2 - 1/n; n in Z; n >= 1",
    "Sum(k^2, (k, 1, n)) = n*(n + 1)*(2*n + 1)/6; n in Z; n >= 0",
    "Sum(x^k, (k, 0, oo)) = 1/(1 - x); abs(x) < 1",
    "Integral(t*exp(t), (t, 0, x)) = (x - 1)*exp(x) + 1",
    "Integral(cos(pi*k*t), (t, -1, 1)) = 0; k in Z; k != 0",
    "gamma(x + 2) = x*(x + 1)*gamma(x); x > 0",
    "binomial(n + 1, k + 1) = binomial(n, k) + binomial(n, k + 1); n in Z; k in Z; 0 <= k < n",
]
#: Lower this when a rule frees more proofs. Never raise it.
MOST_TRUSTED_LEAVES = 2


def certified(text, effort=0.2):
    claim = claim_of(text)
    search = new_search(claim, Budget(effort), True)
    return prove_by(search, claim) and certify(claim, search, None)


def test_no_altered_certificate_proves_a_false_claim():
    counts = Counter(outcomes(420))
    assert counts["ACCEPTED"] == 0
    assert counts["rejected"] > 300


def test_a_bound_that_a_float_has_rounded_is_stopped(monkeypatch):
    """The float 1e-30 is above the rational 10^-30, so an end between them was rounded inwards."""
    exact = encoding._rounded

    def faulty(end, up, digits):
        if abs(end) < 1e-30 and not (end <= 0 if up else end >= 0):
            return Fraction(1 if up else -1, 10**30)
        return exact(end, up, digits)

    monkeypatch.setattr(encoding, "_rounded", faulty)
    text = "sin(1.00000000000000005e-30*sin(x)) <= 1e-30; x > 1000"
    with pytest.raises(Refused, match="a bound given to z3"):
        certified(text)
    assert decide(claim_of(text), effort=0.2).verdict in ("error", "refuted")


def test_a_faulty_method_gives_an_error_and_no_proof(monkeypatch):
    def careless(goal, ctx):
        return Proof("normal form", "it looks like 0").by(algebra.identity)

    monkeypatch.setattr(quick, "by_normal_form", careless)
    decision = decide(claim_of("exp(x) >= 1 + x"), effort=0.2)
    assert decision.verdict == "error"
    assert "the kernel rejects the step `normal form`" in decision.reason


def test_a_method_with_no_rule_is_named():
    decision = decide(claim_of("Integral(sin(t)/t, (t, 0, oo)) = pi/2"), effort=0.2)
    assert decision.verdict == "proved" and not decision.replayed
    assert "convergence" in decision.trusted


def test_a_side_condition_cannot_rest_on_trust():
    """Without the sign of x, the root does not expand; and no trusted step may give that sign."""
    with pytest.raises(Rejected):
        replay(
            claim_of("sqrt(x^2) = x"), lambda asked: [["identity"] if asked.needed else ["trusted", "z3", []]]
        )


def test_a_goal_is_no_premise_of_itself():
    with pytest.raises(Rejected):
        replay(claim_of("x >= 1"), lambda _: [["simplification"], ["cancelling", 1], ["lemmas", []]])


def test_an_undefined_term_cannot_be_brought_in():
    """All is true of 1/0 wherever it is defined, which is nowhere."""
    undefined = ["pow", "0", "-1"]
    with pytest.raises(Rejected):
        replay(claim_of("x > 0"), lambda _: [["sign_cases", undefined, []], ["plain_sign"]])


def test_a_certificate_serves_only_its_claim():
    steps = decide(claim_of("x^2 + 1 >= 2*x")).certificate["steps"]
    assert replay(claim_of("x^2 + 1 >= 2*x"), stored(steps)).trusted == ()
    with pytest.raises(Rejected):
        replay(claim_of("x^2 + 1 >= 3*x"), stored(steps))


@pytest.mark.parametrize(
    "data",
    [
        0.5, "1e9", "1/0", "oo", None, [], ["oo"], ["real", "x,pi"], ["real", "%1"], ["real", "x:Z"], ["sin"],
        ["sin", [">", "1"]], [">", ["real", "x"]], ["call", "f", "1"], ["apply", "f", 0, "1"], ["eval", "1"],
    ],
)  # fmt: skip
def test_what_is_no_term_is_not_read_as_one(data):
    with pytest.raises(Rejected):
        Reader(Translator(claim_of("x > 0"), Meter(1000))).read(DEFINED, data)


def test_the_count_of_trusted_leaves_only_falls():
    assert sum(len(certified(text).trusted) for text in VARIED) <= MOST_TRUSTED_LEAVES
