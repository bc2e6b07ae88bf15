"""The bases and the paper's construction, against closed forms and independent quadrature."""

import math

import numpy as np
import pytest
from scipy import special

from lemmacheck import InputError
from lemmacheck.approx import hermite, trigonometric
from lemmacheck.approx.features import directions
from lemmacheck.approx.lattice_ball import LatticeBall
from lemmacheck.approx.measures import midpoint_grid
from lemmacheck.approx.ridgelets import ridgelet_weights, sample_network
from lemmacheck.approx.sampled_network import SampledNetwork
from lemmacheck.approx.truncation import lipschitz_polynomial, sobolev_polynomial, truncate


def terms(polynomial, least=1e-9):
    pairs = zip(polynomial.frequencies.tolist(), polynomial.coefficients, strict=True)
    return {tuple(k): beta for k, beta in pairs if abs(beta) > least}


def distance(f, g, points):
    return math.sqrt(np.mean((f(points) - g(points)) ** 2))


def test_the_trigonometric_basis():
    x, frequencies = np.array([[0.3, 0.1]]), np.array([[0, 0], [0, 2], [0, -2], [1, -3], [-1, 2]])
    waves = [math.sin(0.2 * math.pi), math.cos(0.2 * math.pi), 0, math.cos(0.1 * math.pi)]
    assert trigonometric.basis(frequencies, x)[0] == pytest.approx([1, *np.sqrt(2) * np.array(waves)])
    values = trigonometric.basis(LatticeBall(2, 9).points(), midpoint_grid(2, 8))
    assert values.T @ values / 64 == pytest.approx(np.eye(29))


def test_the_hermite_basis():
    orders, (points, weights) = hermite.indices(2, 5), hermite.quadrature(2, 6)
    values = hermite.basis(orders, points)
    expected = special.eval_hermitenorm(orders, points[:, None]) / np.sqrt(special.factorial(orders))
    assert values == pytest.approx(expected.prod(axis=2))
    assert values.T * weights @ values == pytest.approx(np.eye(math.comb(7, 2)))


@pytest.mark.parametrize(("dim", "error"), [(2, 1e-12), (8, math.sqrt(5 / 2**16))], ids=["grid", "sobol"])
def test_a_polynomial_is_its_own_truncation(dim, error):
    """The grid is exact. With Sobol points, the worst coefficient beats Monte Carlo's standard error."""
    found = truncate("3 + sqrt(2)*(2*sin(pi*(x2 - x1)) + cos(pi*x2))", dim=dim, radius_squared=2)
    rest = (0,) * (dim - 2)
    expected = {(0, 0, *rest): 3, (1, -1, *rest): -2, (0, -1, *rest): 1}
    assert terms(found, error) == pytest.approx(expected, abs=error)


def test_the_reflection_of_x_is_a_triangle_wave():
    found = lipschitz_polynomial("x1", dim=1, lipschitz=1, eps=0.2)
    expected = {(k,): (-1) ** (k // 2) * 8 / (math.pi * k) ** 2 / math.sqrt(2) for k in (1, 3, 5)}
    assert found.rho == 0.5 and terms(found) == pytest.approx(expected)


def test_the_shift_of_lemma_22_keeps_the_values():
    def f(x):
        return np.abs(x[:, 0] - 2 * x[:, 1] - 0.3) + x[:, 1]

    shifted = lipschitz_polynomial(f, dim=2, lipschitz=3.2, eps=0.5)
    periodic = truncate(lambda y: f(2 * np.abs(y) - 1), dim=2, radius_squared=40)
    points = midpoint_grid(2, 30)
    assert shifted(points) == pytest.approx(periodic((points + 1) / 2))
    assert distance(f, shifted, points) < 0.05


def test_the_radii_are_exact():
    assert lipschitz_polynomial("x1", dim=1, lipschitz=0.7, eps=0.1).ball.radius_squared == 49
    assert sobolev_polynomial("cos(pi*x1)", dim=1, norm=250, order=3, eps=1).ball.radius_squared == 75


@pytest.mark.parametrize(("dim", "radius_squared", "rho"), [(1, 9, 1), (2, 8, 0.5), (3, 2, 1), (2, 0, 1)])
def test_the_mixture_of_relus_is_the_polynomial(dim, radius_squared, rho):
    rng, ball, root = np.random.default_rng(0), LatticeBall(dim, radius_squared), math.sqrt(dim)
    frequencies, x = ball.points(), rng.uniform(-1, 1, dim)
    polynomial = trigonometric.TrigPolynomial(ball, frequencies, rng.normal(size=ball.count), rho)
    nodes, weights = np.polynomial.legendre.leggauss(40)
    total = 0
    for k, z in zip(frequencies, directions(frequencies) @ x, strict=True):
        for low, high in [(-2 * root, -1.5 * root), (-1.5 * root, -root), (-root, z)]:
            b = low + (high - low) * (nodes + 1) / 2
            h = ridgelet_weights(polynomial, b, np.tile(k, (40, 1)))
            total += (high - low) / 2 * weights @ (h * (z - b)) / (4 * root * ball.count)
    assert total == pytest.approx(polynomial(x[None])[0], abs=1e-10)


def test_a_sampled_network_approaches_the_function_and_can_be_saved(tmp_path):
    polynomial = lipschitz_polynomial("abs(x1 - 0.2)", dim=1, lipschitz=1, eps=0.25)
    network, points = sample_network(polynomial, width=400_000, seed=1), midpoint_grid(1, 50)
    assert distance(network, lambda x: np.abs(x[:, 0] - 0.2), points) < 0.15
    network.save(tmp_path / "network.npz")
    with np.load(tmp_path / "network.npz") as saved:
        by_hand = np.maximum(points[:3] @ saved["weights"].T - saved["biases"], 0) @ saved["outer"]
    assert SampledNetwork.load(tmp_path / "network.npz")(points[:3]) == pytest.approx(by_hand)


def test_bad_input(tmp_path):
    (tmp_path / "text.npz").write_text("not a network")
    with pytest.raises(InputError, match="cannot be read as a saved network"):
        SampledNetwork.load(tmp_path / "text.npz")
    with pytest.raises(InputError, match="over 10,000 terms"):
        lipschitz_polynomial("x1", dim=10, lipschitz=1, eps=0.1)
    with pytest.raises(InputError, match=r"shape \(n, 1\)"):
        sample_network(truncate("x1", dim=1, radius_squared=1), width=5)(np.zeros(4))
