"""From a function to a trigonometric polynomial: Lemmas 8, 22 and 38 of Hsu et al.

With c_K = E[f(x) exp(i pi <K, x>)], the coefficient of T_K is Re(u_K c_K). Lemmas 8 and 38 keep those in a
ball. Lemma 22 first reflects: g(y) = f(2|y| - 1) is periodic, and f(x) = g((x + 1)/2). As g is even in each
coordinate, so is its truncation, and every orthant has the same error: the sign vector of the proof can be
(1, ..., 1). The shift y = (x + 1)/2 halves the frequencies and turns c_K by (-i)^(K_1 + ... + K_d), which
replaces the proof's tables.

The c_K come from quadrature: a fast Fourier transform on a grid while one fits, otherwise Sobol points.
"""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from lemmacheck.approx.arguments import positive, whole
from lemmacheck.approx.lattice_ball import LatticeBall
from lemmacheck.approx.measures import CUBE, SobolPoints, midpoint_grid
from lemmacheck.approx.targets import Floats, Function, read_target
from lemmacheck.approx.trigonometric import Frequencies, TrigPolynomial, in_batches, phasors
from lemmacheck.errors import InputError

MAX_DIM = 1000
MAX_GRID = 2**22
MAX_SOBOL_TERMS = 10_000
_NODES = 2**18
_SOBOL_POINTS = 2**16
_NODES_PER_WAVE = 4  # at least, along each axis


def lipschitz_polynomial(f: str | Function, *, dim: int, lipschitz: float, eps: float) -> TrigPolynomial:
    """Lemma 22: within eps of any f with that Lipschitz constant. The radius is k = L/eps, and rho = 1/2."""
    radius = _exact("the Lipschitz constant", lipschitz) / _exact("eps", eps)
    return truncate(f, dim=dim, radius_squared=math.floor(radius**2), reflect=True)


def sobolev_polynomial(f: str | Function, *, dim: int, norm: float, order: int, eps: float) -> TrigPolynomial:
    """Lemma 38: within eps of any periodic f with that H^s norm. k = sqrt(s) (norm / 2 eps)^(1/s)."""
    from flint import fmpz

    s = whole("the order", order, 1, 1000)
    power = s**s * (_exact("the Sobolev norm", norm) / (2 * _exact("eps", eps))) ** 2  # k^(2s)
    return truncate(f, dim=dim, radius_squared=int(fmpz(math.floor(power)).root(s)))


def truncate(f: str | Function, *, dim: int, radius_squared: int, reflect: bool = False) -> TrigPolynomial:
    """The terms of f, or with `reflect` of its reflection, whose frequencies lie in the ball."""
    target = read_target(f, whole("the dimension", dim, 1, MAX_DIM))
    ball = LatticeBall(dim, radius_squared)
    frequencies, moments = _moments((lambda y: target(2 * np.abs(y) - 1)) if reflect else target, ball)
    if reflect:
        moments = moments.real * np.array([1, -1j, -1, 1j])[frequencies.sum(axis=1) % 4]
    return TrigPolynomial(ball, frequencies, (phasors(frequencies) * moments).real, 0.5 if reflect else 1.0)


def _exact(name: str, value: float) -> Fraction:
    """The decimal that was typed, so that 1/0.1 is 10."""
    positive(name, value)
    return Fraction(str(value))


def _moments(f: Function, ball: LatticeBall) -> tuple[Frequencies, NDArray[np.complex128]]:
    """The points K of the ball, and c_K for each."""
    side = max(
        _NODES_PER_WAVE * (math.isqrt(ball.radius_squared) + 1), 2 * round(_NODES ** (1 / ball.dim) / 2)
    )
    if side**ball.dim <= MAX_GRID:
        frequencies = ball.points()
        values = np.concatenate([f(part) for part in in_batches(midpoint_grid(ball.dim, side), ball.dim)])
        transform = fft.ifftn(values.reshape([side] * ball.dim))
        first_node = np.exp(1j * np.pi * (1 / side - 1) * frequencies.sum(axis=1))
        return frequencies, transform[tuple(frequencies.T)] * first_node
    if ball.count > MAX_SOBOL_TERMS:
        raise InputError(
            f"the polynomial would have over {MAX_SOBOL_TERMS:,} terms, the limit where a grid of "
            f"{MAX_GRID:,} nodes cannot resolve it; ask for a larger eps or a smaller radius"
        )
    frequencies = ball.points()
    points: Floats = SobolPoints(CUBE, ball.dim, np.random.default_rng(0)).take(_SOBOL_POINTS)
    values = f(points)
    batches = zip(in_batches(values - values.mean(), ball.count), in_batches(points, ball.count), strict=True)
    moments = sum(y @ np.exp(1j * np.pi * (x @ frequencies.T)) for y, x in batches) / len(points)
    return frequencies, np.where(frequencies.any(axis=1), moments, values.mean())  # the mean adds no noise
