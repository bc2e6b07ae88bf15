"""MinWidth as users call it: reference values, laws that are known exactly, and bad input."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from lemmacheck import InputError, min_width
from lemmacheck.approx.features import read_features
from lemmacheck.approx.quantile import interval, quantile

REFERENCE = json.loads((Path(__file__).parents[1] / "data" / "reference.json").read_text())["width"]


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['dim']}-{row['features']}")
def test_reference_widths(row):
    options = {key: row[key] for key in ("dim", "eps", "features")}
    result = min_width(
        row["target"], **options, trials=401 if row["dim"] == 1 else 121, confidence=0.999, jobs=1
    )
    low, high = result.interval
    assert low <= row["interval"][1] and row["interval"][0] <= high < 1.7 * low
    low, high = interval([r.low for r in result.runs], [r.high for r in result.runs], 0.1, 0.0005)
    assert low <= row["q90"] <= high


def one_in_ten(rng, n):
    """relu(x1) with probability 1/10, otherwise a feature that vanishes."""
    return np.ones((n, 1)), np.where(rng.random(n) < 0.1, 0.0, 3.0)


@pytest.mark.parametrize("delta", [0.5, 0.1])
def test_a_geometric_law(delta):
    result = min_width("max(x1, 0)", dim=1, eps=0.01, delta=delta, features=one_in_ten, trials=201, jobs=1)
    assert (
        result.interval[0] <= math.ceil(math.log(delta, 0.9)) <= result.interval[1] <= 2 * result.interval[0]
    )


def test_there_is_no_free_intercept():
    def ramp(rng, n):
        return np.ones((n, 1)), np.zeros(n)

    result = min_width("1", dim=1, eps=0.5, features=ramp, max_width=50, jobs=1)
    assert (result.min_width, result.more_than, result.interval) == (None, 50, (51, None))
    assert result.trials == 10  # ten misses have probability under 0.001 if the median is within reach


def test_a_target_that_is_already_small_has_width_one():
    assert min_width("x1/100", dim=2, eps=0.5, trials=7, jobs=1).interval == (1, 1)


def test_the_largest_width_does_not_change_a_width_below_it():
    first, second = (
        min_width("abs(x1)", dim=2, eps=0.1, trials=21, max_width=r, jobs=1) for r in (200, 9000)
    )
    assert (first.min_width, first.interval) == (second.min_width, second.interval)


def test_d_k_sends_zero_to_the_diagonal():
    weights, biases = read_features("lattice:1", 4)(np.random.default_rng(0), 9000)
    rays, counts = np.unique(weights, axis=0, return_counts=True)
    assert {tuple(ray) for ray in rays} == {*map(tuple, [*np.eye(4), *-np.eye(4)]), (0.5,) * 4}
    assert stats.chisquare(counts).pvalue > 1e-4
    assert stats.kstest(biases, stats.uniform(-4, 8).cdf).pvalue > 1e-4


def test_d_k_in_a_thousand_dimensions():
    result = min_width("x1", dim=1000, eps=0.1, features="lattice:2", trials=1, max_width=100, jobs=1)
    assert result.more_than == 100


@pytest.mark.parametrize(("n", "delta"), [(6, 0.5), (61, 0.5), (101, 0.1), (40, 0.8)])
def test_the_interval_is_the_shortest_that_the_binomial_law_allows(n, delta):
    ranks = list(range(1, n + 1))
    low, high = interval(ranks, ranks, delta, 0.025)
    law = stats.binom(n, 1 - delta)
    assert law.cdf(low - 1) <= 0.025 < law.cdf(low)
    assert law.sf(high - 1) <= 0.025 < law.sf(high - 2)


def test_too_few_trials_leave_the_interval_open():
    assert interval([3, 4, 5], [3, 4, 5], 0.5, 0.025) == (-math.inf, math.inf)
    assert [quantile(range(1, 11), delta) for delta in (0.5, 0.3, 0.7, 0.01)] == [5, 7, 3, 10]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dim": 0}, "dimension must be an integer from 1"),
        ({"eps": math.nan}, "eps must be"),
        ({"eps": 1e-12}, "double precision"),
        ({"delta": 1}, "delta must be above 0 and below 1"),
        ({"delta": 1e-300}, "needs more than the limit"),
        ({"trials": 0}, "number of trials"),
        ({"seed": -1}, "seed"),
        ({"jobs": 0}, "number of jobs"),
        ({"measure": "ball"}, "unknown measure"),
        ({"features": "lattice"}, "unknown features"),
        ({"features": "lattice:-1"}, "must not be negative"),
        ({"features": lambda rng, n: (np.ones(n), np.ones(n))}, "weights of shape"),
        ({"features": lambda rng: None}, r"called as sampler\(rng, n\)"),
        ({"features": lambda rng, n: (np.ones((n, 2)), np.full(n, np.nan))}, "NaN"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(InputError, match=message):
        min_width("x1*x2", **{"dim": 2, "eps": 0.1, "jobs": 1} | options)
