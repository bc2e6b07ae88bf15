import json
import math
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest
from flint import acb, arb, ctx

from lemmacheck import InputError
from lemmacheck.approx import sphere
from lemmacheck.approx.depth_networks import depth3_network, interpolating_network
from lemmacheck.approx.largest_size import largest_size
from lemmacheck.approx.sphere_distance import distance, sine_distance
from lemmacheck.evaluate.continuation import on_complex_ball
from lemmacheck.formula.read import parse_expr

REFERENCE = json.loads((Path(__file__).parents[1] / "data/reference.json").read_text())["sphere"]


def find(f, dim, degree):
    return distance(parse_expr(f), dim, degree)


def agree(ball, expected, tolerance=1e-29):
    with ctx.workprec(256):
        return abs(ball / arb(expected) - 1) < tolerance


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: f"{row['f']}-{row['dim']}-{row['degree']}")
def test_every_reference_value(row):
    found = find(row["f"], row["dim"], row["degree"])
    assert found.resolved
    for name in {"A", "low_degree_energy"} & set(row):
        assert agree(getattr(found, name), row[name])


def test_example_1_in_dimension_25():
    found = sine_distance(25**3, 25, 25**2)
    assert found.resolved and agree(found.low_degree_energy, "3.249e-47", 2e-4)


@pytest.mark.parametrize("dim", [2, 3, 8, 500])
@pytest.mark.parametrize(
    "f", ["sin(9*x + 1)^2 - cos(x/3)/2", "-sin(2*x)*cos(5*(x - 1)) + 3", "(x - 1/3)^7 - x"]
)
def test_quadrature_agrees_with_the_closed_forms(f, dim):
    closed, integrated = find(f, dim, 6), find(f"({f})*exp(0*x)", dim, 6)
    assert closed.method != integrated.method == "quadrature"
    assert closed.resolved and integrated.resolved
    assert closed.A.overlaps(integrated.A) and closed.low_degree_energy.overlaps(integrated.low_degree_energy)


@pytest.mark.parametrize(
    ("f", "dim", "squared"),
    [
        ("sign(x - 1/3)", 3, lambda: 1 - arb(1) / 9),
        ("max(0, x - 1/3)", 3, lambda: arb(4) / 81 - arb(1) / 81),
        ("Piecewise((1, x > 1/2), (0, True))", 2, lambda: arb(2) / 9),
        ("floor(2*x)", 3, lambda: arb(5) / 4),
        ("acos(x)", 2, lambda: arb.pi() ** 2 / 12),
        ("sqrt(1 - x^2)", 3, lambda: arb(2) / 3 - arb.pi() ** 2 / 16),
        ("abs(x)^(1/3)", 3, lambda: arb(3) / 5 - arb(9) / 16),
        ("1/(x + 1.001)", 3, lambda: arb(10**6) / 2001 - arb(2001).log() ** 2 / 4),
        ("Sum(legendre(k, x), (k, 1, 2))", 3, lambda: arb(1) / 3 + arb(1) / 5),
    ],
)
def test_variances_of_kinks_jumps_and_branch_points(f, dim, squared):
    found = find(f, dim, 1)
    with ctx.workprec(256):
        assert agree(found.A, squared().sqrt()) and found.A.overlaps(squared().sqrt())


def test_a_narrow_spike_is_not_missed():
    with ctx.workprec(256):
        assert agree(find("exp(-10^12 * (x - 0.3)^2)", 3, 0).A, ((arb.pi() / 2).sqrt() / (2 * 10**6)).sqrt())


def test_a_degree_above_the_frequency():
    with mpmath.workdps(50):
        w = 100 * mpmath.pi
        tail = sum(
            (2 * k + 1) * mpmath.pi / (2 * w) * mpmath.besselj(k + 0.5, w) ** 2 for k in range(401, 521, 2)
        )
        assert agree(sine_distance(100, 3, 400).A, str(mpmath.sqrt(tail)))


def test_exact_zeros():
    assert find("x^2 - x", 5, 3).A.is_zero()
    assert find("x^2 - 1/5", 5, 2).low_degree_energy.is_zero()
    hidden = find("pi*x", 3, 2)
    assert not hidden.resolved and hidden.A.contains(0) and hidden.A < 1e-300


@pytest.mark.parametrize(
    ("f", "dim", "degree", "cause"),
    [
        ("y", 3, 1, "x alone"),
        ("x", 1, 1, "dimension"),
        ("x", 3, -1, "degree"),
        ("abs(x)", 3, 1001, "degree"),
        ("sqrt(x + 1/2)", 10**4, 1, "undefined"),
        ("1/(x - 1/3)", 3, 1, "near x = 0.333333"),
        ("sin(x)/0", 3, 1, "undefined"),
        ("Integral(t, (t, 0, x))", 3, 1, "integral"),
    ],
)
def test_bad_input_is_named(f, dim, degree, cause):
    with pytest.raises(InputError, match=cause):
        find(f, dim, degree)


@pytest.mark.parametrize(
    "f", ["abs(x)", "sqrt(x)", "log(x)", "1/x", "x^0.5", "floor(x)", "max(x, 0)", "acos(x + 1)"]
)
def test_a_singularity_is_never_called_holomorphic(f):
    assert not on_complex_ball(parse_expr(f), acb(arb(0, 0.1), arb(0, 0.1))).is_finite()


def test_the_largest_size_is_a_tight_upper_bound():
    assert 0 <= largest_size(parse_expr("x - x^3")) - 2 / arb(27).sqrt() < 1e-4
    assert largest_size(parse_expr("1/x")) is None


def test_legendre_polynomials_are_scaled_gegenbauer_polynomials():
    for dim in (3, 4, 9):
        for n, p in enumerate(sphere.legendre_polynomials(dim, 8)):
            with mpmath.workdps(30):
                expected = mpmath.gegenbauer(n, dim / 2 - 1, 3) / mpmath.gegenbauer(n, dim / 2 - 1, 1)
            assert float(p(3)) == pytest.approx(float(expected))
            assert sphere.mean(dim, p * p) * sphere.harmonic_dimension(dim, n) == 1


def test_lemma_5_interpolates_within_its_error():
    network = interpolating_network(lambda x: math.sin(3 * x), 2, 3, 0.07)
    x = np.linspace(-2, 2, 2001)
    assert network.widths == [170]
    assert abs(network(x[:, None]) - np.sin(3 * x)).max() <= 0.07
    assert interpolating_network(math.cos, 1, 1, 2)([[0.5]]) == [1]


def test_the_depth_3_network_stays_in_range_only_when_it_levels_off():
    point = [[Fraction(3, 5), Fraction(4, 5)] * 2]
    for level_off, value in [(False, Fraction(1281, 1280)), (True, 1)]:
        network = depth3_network(lambda x: x, 2, 1, Fraction(1, 2), level_off=level_off, exact=True)
        assert network(point)[0] == value
        assert [matrix.shape for matrix, _ in network.layers] == [
            (128, 4),
            (8 + 2 * level_off, 128),
            (1, 8 + 2 * level_off),
        ]


def test_a_network_too_large_to_store_is_refused():
    with pytest.raises(InputError, match="limit"):
        depth3_network(math.sin, 30, 100, 0.1)
