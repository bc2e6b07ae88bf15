"""From a trigonometric polynomial to a mixture of ReLUs, and a network sampled from it (Lemmas 23 and 25).

Lemma 25 writes a ridge function phi(<w, x>) as E_b[psi(b) relu(<w, x> - b)]. Each T_K(rho x) is a ridge
function along the direction w that D_k gives to K. So P = E[h(b, w) relu(<w, x> - b)] under D_k, where
h(b, w) is the sum of beta_K psi_K(b) over the K with direction w, divided by the probability of w. K = 0 has
the direction of (1, ..., 1), and shares it with the positive multiples of that point.
"""

import math

import numpy as np
from numpy.typing import NDArray

from lemmacheck.approx.arguments import whole
from lemmacheck.approx.features import directions, draw_biases
from lemmacheck.approx.sampled_network import SampledNetwork
from lemmacheck.approx.targets import Floats
from lemmacheck.approx.trigonometric import Frequencies, TrigPolynomial, phasors

MAX_COORDINATES = 10**8


def psi(frequencies: Frequencies, rho: float, biases: Floats) -> Floats:
    """Lemma 25's psi for T_K(rho x), with one row a bias and one column a frequency K."""
    root, b = math.sqrt(frequencies.shape[1]), biases[:, None]
    u, rate = phasors(frequencies), 1j * np.pi * rho * np.linalg.norm(frequencies, axis=1)

    def phi(order: int, z: float | Floats) -> Floats:
        return (u * rate**order * np.exp(rate * z)).real

    value, slope = phi(0, -root), phi(1, -root)
    return np.select(
        [b < -1.5 * root, b < -root, b <= root],
        [16 / root * value - 4 * slope, -16 / root * value + 12 * slope, 4 * root * phi(2, b)],
    )


def ridgelet_weights(polynomial: TrigPolynomial, biases: Floats, drawn: Frequencies) -> Floats:
    """h(b, w) for each bias, where w is the direction of the same row of `drawn`, a point of the ball."""
    ball, weights = polynomial.ball, np.zeros(len(biases))
    terms = _by_ray(polynomial.frequencies)
    for ray, rows in _by_ray(drawn).items():
        if ray in terms:
            on_ray = math.isqrt(ball.radius_squared // sum(x * x for x in ray)) + (set(ray) == {1})
            mixture = psi(polynomial.frequencies[terms[ray]], polynomial.rho, biases[rows])
            weights[rows] = ball.count / on_ray * mixture @ polynomial.coefficients[terms[ray]]
    return weights


def sample_network(polynomial: TrigPolynomial, *, width: int, seed: int = 0) -> SampledNetwork:
    """The mean of `width` independent copies of h(b, w) relu(<w, x> - b). Its expectation is P."""
    ball = polynomial.ball
    whole("the width", width, 1, MAX_COORDINATES // ball.dim)
    rng = np.random.default_rng(whole("the seed", seed, 0, 2**128))
    drawn, biases = ball.sample(rng, width), draw_biases(rng, width, ball.dim)
    return SampledNetwork(directions(drawn), biases, ridgelet_weights(polynomial, biases, drawn) / width)


def _by_ray(frequencies: Frequencies) -> dict[tuple[int, ...], NDArray[np.intp]]:
    """The rows, grouped by the shortest lattice point that has their direction."""
    divisors = np.gcd.reduce(np.abs(frequencies), axis=1, keepdims=True)
    rays = np.where(divisors > 0, frequencies // np.maximum(divisors, 1), 1)
    order = np.lexsort(rays.T)
    starts = np.flatnonzero(np.diff(rays[order], axis=0).any(axis=1)) + 1
    return {tuple(rays[rows[0]].tolist()): rows for rows in np.split(order, starts) if len(rows)}
