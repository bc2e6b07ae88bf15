"""Sums of squares and orderings prove tight inequalities, in full, and nothing just beyond them."""

import pytest

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.certify import certify
from lemmacheck.prover.context import Context
from lemmacheck.prover.engine import given_hypotheses, new_search, prove_by
from lemmacheck.prover.squares.method import by_squares

POSITIVE = ["a > 0", "b > 0", "c > 0"]
#: The method, a claim with a place for a constant, its best value, one beyond it, and the hypotheses.
TIGHT = [
    ("orderings", "a/(b + c) + b/(c + a) + c/(a + b) >= {}", "3/2", "1.5001", POSITIVE),
    ("homogenization", "a^2 + b^2 + c^2 >= {}*(a + b + c)", "1", "1.0001", [*POSITIVE, "a*b*c = 1"]),
    ("homogenization", "a*b + b*c + c*a - 2*a*b*c <= {}", "7/27", "0.2592", [*POSITIVE, "a + b + c = 1"]),
    ("sum of squares", "x^4 + y^4 + z^4 + 1 >= {}*x*y*z", "4", "4.0001", []),
    ("sum of squares", "x^4*y^2 + x^2*y^4 + 1 >= {}*x^2*y^2", "3", "3.0001", []),  # Motzkin's: no plain sum
    ("sum of squares", "(a^2 + b^2 + c^2)^2 >= {}*(a^3*b + b^3*c + c^3*a)", "3", "3.0001", []),  # Vasc's
    ("sum of squares", "x + y + z <= {}", "3", "2.9999", ["x^2 + y^2 + z^2 <= 3"]),
    ("sum of squares", "x^2 + y^2 + {} > x*y + x + y", "1.01", "1", []),
    (
        "radicals",
        "sqrt(3*a + b) + sqrt(3*b + c) + sqrt(3*c + a) <= {}",
        "6",
        "5.999",
        [*POSITIVE, "a + b + c = 3"],
    ),
]


@pytest.mark.parametrize("method, text, best, _, given", TIGHT)
def test_the_best_constant_is_proved_and_replayed(method, text, best, _, given):
    claim = parse_claim(text.format(best), given)
    search = new_search(claim, Budget(), True)
    assert method in prove_by(search, claim, thorough=True).methods
    assert certify(claim, search, None).trusted == ()


@pytest.mark.parametrize("_, text, __, beyond, given", TIGHT)
def test_a_constant_beyond_it_is_not(_, text, __, beyond, given, monkeypatch):
    monkeypatch.setattr(Context, "plausible", lambda *_: True)  # so that no sample stops it first
    claim = parse_claim(text.format(beyond), given)

    def work(translator, ctx):
        return by_squares(translator.prop(claim.conclusion, translator.scope).term, ctx)

    assert given_hypotheses(claim, Budget(0.15), True, work, []) is None
