import pytest

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.decide import decide
from lemmacheck.prover.exhaustion import by_exhaustion

MOMENT = "Integral(x^n*exp(cos(x)), (x, 0, 1))"  # 2.34157 at n = 0 and 1.08243 at n = 1, by Simpson's rule


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        ("2.3415 < Integral(exp(cos(x)), (x, 0, 1)) < 2.3416", []),
        ("Sum(1/(k^2 + sqrt(k)), (k, 1, oo)) < 1.2", []),
        (f"{MOMENT} < 1.1", ["n in Z", "0 < n <= 4"]),
    ],
)
def test_a_finite_domain_is_proved_point_by_point(claim, given):
    assert decide(parse_claim(claim, given)).verdict == "proved"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (f"{MOMENT} < 1.1", ["n in Z", "0 <= n <= 4"]),
        ("sin(pi*n)^2 < 1/2", ["1 <= n <= 4"]),
        ("n < 100", ["n in Z", "n >= 1", "n <= 3 or n = 200"]),
        ("n^2 < 16", ["n in Z", "-4 <= n <= 3"]),
        ("1/n < 2", ["n in Z", "-1 <= n <= 1"]),
        ("f(0) < 1", ["f in C^0"]),
        ("Sum(exp(-k^2/5), (k, -oo, oo)) = sqrt(5*pi)", []),
    ],
)
def test_nothing_false_or_undefined_is(claim, given):
    assert by_exhaustion(parse_claim(claim, given), 1, None) is None
