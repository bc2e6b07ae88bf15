import json
import math
from decimal import Decimal
from fractions import Fraction
from itertools import product

import mpmath
import pytest

from lemmacheck import InputError
from lemmacheck.cli import bounds


@pytest.fixture
def run(capsys):
    def run(**options):
        bounds.command(**options, as_json=True)
        result = json.loads(capsys.readouterr().out)
        return result | {int(row["theorem"].rpartition("-")[2]): row for row in result["theorems"]}

    return run


def listed(dim, radius_squared):
    reach = math.isqrt(radius_squared)
    return sum(sum(i * i for i in K) <= radius_squared for K in product(range(-reach, reach + 1), repeat=dim))


def lemma_9(beta, radius_squared, dim, eps, delta):
    """The width on page 27 of the paper, at accuracy eps/2."""
    with mpmath.workdps(80):
        root = 360 * dim * beta * radius_squared * listed(dim, radius_squared) / (mpmath.mpf(eps) / 2)
        return int(mpmath.ceil((root * (1 + mpmath.sqrt(2 * mpmath.log(1 / mpmath.mpf(delta))))) ** 2))


def test_lipschitz_widths_match_the_printed_formulas(run):
    result = run(dim=2, eps="0.1", lipschitz="5.4", delta="0.125")
    assert result[10]["width"] == result["lower"] == str(math.ceil(listed(2, 9) / 4))
    assert result[13]["width"] == "1"
    assert result[6]["width"] == result["upper"] == str(lemma_9(54, 108**2, 2, 1, 0.125))


def test_sobolev_widths_match_the_printed_formulas(run):
    result = run(dim=3, eps="1/2", sobolev="100", order=2)
    assert math.floor(200 / (4 * math.sqrt(3) * math.pi**2)) == 2
    assert result[39]["width"] == result["lower"] == str(math.ceil(listed(3, 2) / 4))
    assert result[41]["width"] == str(math.ceil(math.comb(3, 2) / 4))
    assert result["upper"] == str(lemma_9(200, 400, 3, 1, 0.5))


def test_the_explicit_function_can_give_the_larger_bound(run):
    result = run(dim=100, eps="1", lipschitz="17.9")
    assert (result[10]["width"], result[13]["width"], result["lower"]) == ("1", "25", "25")


@pytest.mark.parametrize(("lipschitz", "n"), [("1.8*sqrt(2)", "2"), ("1.8*sqrt(2) - 1e-40", "1")])
def test_inputs_are_exact(run, lipschitz, n):
    assert run(dim=3, eps="0.1", lipschitz=lipschitz)[10]["count"]["radius_squared"] == n


@pytest.mark.parametrize(
    ("options", "applying"),
    [
        ({"lipschitz": "2"}, {6, 10}),
        ({"lipschitz": "1.999"}, {10}),
        ({"lipschitz": "4*sqrt(2)*pi"}, {6, 10, 13}),
        ({"lipschitz": "20", "delta": "0.51"}, set()),
        ({"sobolev": "0.9", "order": 3}, set()),
        ({"sobolev": "7.99", "order": 3}, {35}),
        ({"sobolev": "8", "order": 3}, {35, 39}),
        ({"sobolev": "8*pi^3", "order": 3}, {35, 39, 41}),
    ],
)
def test_a_theorem_applies_only_under_its_conditions(run, options, applying):
    result = run(dim=2, eps="1", **options)
    for number in {6, 10, 13, 35, 39, 41} & result.keys():
        row = result[number]
        assert row["applies"] == (number in applying) == (row["width"] is not None) == (not row["unmet"])
    assert (result["upper"] is None) == (not applying & {6, 35})
    assert int(result["lower"]) >= 1


@pytest.mark.parametrize(("dim", "lipschitz"), [(3, "90"), (40, "36"), (500, "54")])
def test_a_bound_on_the_count_keeps_each_width_valid(run, monkeypatch, dim, lipschitz):
    exact = run(dim=dim, eps="1", lipschitz=lipschitz)
    monkeypatch.setattr(bounds, "_MAX_WORK", -1)
    bounded = run(dim=dim, eps="1", lipschitz=lipschitz)
    assert exact[10]["count"]["exact"] and not bounded[10]["count"]["exact"]
    assert 1 < Decimal(bounded[10]["width"]) < Decimal(exact[10]["width"])
    assert Decimal(bounded["upper"]) > Decimal(exact["upper"])


def test_long_widths_are_rounded_outwards(run):
    result = run(dim=1, eps="1", lipschitz="18e70")
    assert result["lower"] == "5.00000000000e+69"
    assert 0 <= Fraction(2 * 10**70 + 1, 4) - Fraction(result["lower"]) < 10**59
    with mpmath.workdps(50):
        k = mpmath.mpf(36 * 10**70)
        width = (720 * k / 2 * k**2 * (2 * k + 1) * (1 + mpmath.sqrt(2 * mpmath.log(2)))) ** 2
        assert 1 <= mpmath.mpf(result["upper"]) / width < 1 + 1e-11


def test_a_count_far_out_of_reach_is_bounded(run):
    result = run(dim=10**12, eps="1e-6", lipschitz="1000")
    assert not result[6]["count"]["exact"]
    assert 10**12 < int(result["lower"].partition("e+")[2]) < int(result["upper"].partition("e+")[2])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either"),
        ({"sobolev": "9"}, "either"),
        ({"lipschitz": "9", "order": 1}, "either"),
        ({"lipschitz": "9", "sobolev": "9", "order": 1}, "either"),
        ({"sobolev": "9", "order": 0}, "--order"),
        ({"lipschitz": "-1"}, "--lipschitz must be a positive"),
        ({"lipschitz": "x"}, "--lipschitz: .* variable"),
        ({"lipschitz": "1/0"}, "--lipschitz"),
        ({"lipschitz": "9^9^9^9"}, "--lipschitz"),
        ({"lipschitz": "9", "eps": "0"}, "--eps"),
        ({"lipschitz": "9", "delta": "1"}, "--delta"),
        ({"lipschitz": "9", "dim": 0}, "dimension"),
        ({"lipschitz": "18*(sin(1)^2 + cos(1)^2 + erf(1) + erfc(1))"}, "cannot tell"),
    ],
)
def test_bad_input_names_its_cause(run, options, cause):
    with pytest.raises(InputError, match=cause):
        run(**{"dim": 2, "eps": "1", **options})


def test_the_command_says_which_theorem_does_not_apply(lemmacheck):
    ran = lemmacheck("bounds", "--dim", 4, "--eps", "0.5", "--lipschitz", "0.5")
    assert ran.status == 0 and "Theorem 6 does not apply: it needs L/eps >= 2" in ran.out
