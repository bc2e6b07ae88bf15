"""Lattice counts. The reference values are from the On-Line Encyclopedia of Integer Sequences (OEIS)."""

import itertools
import json
import math
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from flint import arb
from scipy.stats import chisquare

from lemmacheck import InputError, lattice_count
from lemmacheck.approx import lattice_ball, lattice_series, lattice_sums
from lemmacheck.approx.decimals import rounded
from lemmacheck.approx.lattice import CountTooLarge
from lemmacheck.approx.lattice_ball import LatticeBall
from lemmacheck.approx.lattice_bounds import fact21_bounds
from lemmacheck.approx.lattice_saddle import estimate
from lemmacheck.approx.radius import floor_of_square

REFERENCE = json.loads((Path(__file__).parents[1] / "data/reference.json").read_text())["lattice"]


def listed(dim, n):
    side = range(-math.isqrt(n), math.isqrt(n) + 1)
    return [list(x) for x in itertools.product(side, repeat=dim) if sum(a * a for a in x) <= n]


@pytest.mark.parametrize("method", ["auto", "mpmath"])
def test_every_reference_count(method):
    rows = [row for row in REFERENCE if method == "auto" or int(row["radius_squared"]) < 10**5]
    assert len(rows) > 100
    for row in rows:
        count = lattice_count(dim=row["dim"], radius_squared=row["radius_squared"], method=method)
        assert count == int(row["count"]), row


@pytest.mark.parametrize("dim", [*range(1, 20), 33, 81, 1000, 10**30])
def test_the_algorithms_agree(dim):
    for n in [*range(1, 30), 64, 150]:
        expected = lattice_series.by_mpmath(dim, n)
        assert lattice_count(dim=dim, radius_squared=n) == lattice_series.by_recurrence(dim, n) == expected
        if dim <= 1000:
            assert lattice_series.by_power(dim, n) == expected


@pytest.mark.parametrize("dim", range(2, 17))
def test_sums_in_64_bits_do_not_overflow(dim):
    assert lattice_count(dim=dim, radius_squared=40_001) == lattice_series.by_power(dim, 40_001)


def test_jacobis_sum_beyond_64_bits():
    n = 10**10 + 3

    def sigma_sum(n):
        root = math.isqrt(n)
        return sum(a * (n // a) + math.comb(n // a + 1, 2) for a in range(1, root + 1)) - root * math.comb(
            root + 1, 2
        )

    assert lattice_sums.ball4(n) == 1 + 8 * sigma_sum(n) - 32 * sigma_sum(n // 4) > 2**64


def test_roots_are_exact_where_floats_are_not():
    n = (2**29 + 12345) ** 2
    assert lattice_sums._sum_of_roots(n, np.array([0, 1, 4])) == sum(math.isqrt(n - s) for s in (0, 1, 4))


@pytest.mark.parametrize(
    ("radius", "square"),
    [
        ("sqrt(2)", 2),
        ("2^(1/2)", 2),
        ("2.5", 6),
        ("18/0.25", 5184),
        ("3*pi", 88),
        ("sqrt(2) + sqrt(8)", 18),
        ("3*pi/(pi*0.1)", 900),
        ("1.4142135623730950488016887242096980785696", 1),
        ("sqrt(2) - exp(-300)", 1),
        ("exp(log(2))", 4),
        ("3*sqrt(10^50 + 1)/sqrt(9)", 10**50 + 1),
        ("(10^50 + 1)^(1/2)", 10**50 + 1),
        (Fraction(7, 2), 12),
        (np.int64(3), 9),
    ],
)
def test_radii_are_exact(radius, square):
    assert floor_of_square(radius) == square


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"radius": 2**0.5}, "must be exact"),
        ({"radius_squared": True}, "must be exact"),
        ({"radius": "-2"}, "negative"),
        ({"radius_squared": Fraction(-1, 2)}, "negative"),
        ({"radius": "1/0"}, "undefined"),
        ({"radius": "9^9^9^9"}, "too large"),
        ({"radius": "L/eps"}, "variable L"),
        ({"radius": "sin(1)^2 + cos(1)^2"}, "which side"),
        ({}, "give the radius"),
        ({"radius": 1, "radius_squared": 1}, "not both"),
        ({"radius": 1, "dim": 0}, "at least 1"),
        ({"radius": 1, "dim": 2.0}, "integer"),
        ({"radius": 1, "method": "fast"}, "unknown method"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause):
        lattice_count(**{"dim": 2, **arguments})


@pytest.mark.parametrize(("dim", "radius"), [(2, 10**12), (3, 10**7), (1000, 10**4), (10**100, 10**500)])
def test_a_count_beyond_the_limit_is_refused(dim, radius):
    with pytest.raises(CountTooLarge):
        lattice_count(dim=dim, radius=radius)


@pytest.mark.parametrize("dim", [1, 2, 3, 7, 40, 1000])
def test_the_bounds_hold(dim):
    for square in [0, 1, 2, Fraction(13, 2), 40, 300]:
        count = lattice_count(dim=dim, radius_squared=square)
        for name, side, value in fact21_bounds(dim, square):
            assert value.a <= count if side == "lower" else count <= value.b, (name, square)


@pytest.mark.parametrize(("dim", "n"), [(2, 10**12), (5, 10**4), (100, 1000), (1000, 251), (10**9, 100)])
def test_the_estimate_is_within_a_thousandth(dim, n):
    assert abs(estimate(dim, n) / lattice_count(dim=dim, radius_squared=n) - 1) < 1e-3


def test_decimals_round_outwards():
    third = arb(1) / 3
    assert [rounded(third, 3, side) for side in ("lower", "nearest", "upper")] == ["0.333", "0.333", "0.334"]
    assert rounded(arb("9.9996"), 4, "upper") == "10"
    assert [rounded(arb(1000), 4, side) for side in ("lower", "upper")] == ["1000", "1000"]
    assert rounded(third / 10**9, 2, "upper") == "3.4e-10"


@pytest.mark.parametrize(("dim", "n"), [(1, 10), (2, 0), (3, 6), (5, 3)])
def test_the_points_are_listed(dim, n):
    assert LatticeBall(dim, n).points().tolist() == listed(dim, n)


@pytest.mark.parametrize(("dim", "n"), [(1, 10), (2, 26), (4, 3), (6, 2)])
def test_samples_are_uniform(dim, n):
    ball = LatticeBall(dim, n)
    points, counts = np.unique(ball.sample(np.random.default_rng(0), 30_000), axis=0, return_counts=True)
    assert points.tolist() == listed(dim, n)
    assert chisquare(counts).pvalue > 1e-6


def test_each_point_has_exactly_the_same_chance():
    ball = LatticeBall(3, 11)
    proposal = ball._proposal
    chances = [proposal.exact_chance(point) for point in ball.points()]
    weights = [math.prod(map(int, proposal.weights[point + proposal.reach])) for point in ball.points()]
    assert max(chances) <= 1
    assert len({chance * weight for chance, weight in zip(chances, weights, strict=True)}) == 1


def test_the_sample_does_not_depend_on_the_last_bit_of_exp(monkeypatch):
    def sample():
        return LatticeBall(2, 10).sample(np.random.default_rng(0), 3000).tolist()

    usual, exp = sample(), np.exp
    monkeypatch.setattr(np, "exp", lambda x: np.nextafter(exp(x), 2))
    assert sample() == usual


def test_close_comparisons_are_made_exactly(monkeypatch):
    monkeypatch.setattr(lattice_ball, "_CLOSE", 0.9)
    points = LatticeBall(2, 5).sample(np.random.default_rng(0), 3000)
    assert chisquare(np.unique(points, axis=0, return_counts=True)[1]).pvalue > 1e-6


def test_samples_in_dimension_1000_have_the_right_shells():
    norms = (LatticeBall(1000, 40).sample(np.random.default_rng(0), 1500) ** 2).sum(axis=1)
    inside = lattice_count(dim=1000, radius_squared=39) / lattice_count(dim=1000, radius_squared=40)
    assert norms.max() == 40
    assert abs((norms < 40).mean() - inside) < 5 * math.sqrt(inside / 1500)
