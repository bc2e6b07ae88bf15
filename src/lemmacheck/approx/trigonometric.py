"""The trigonometric basis T_K of Hsu et al., equation (3), and polynomials in it.

T_0 = 1. Otherwise T_K(x) is sqrt 2 sin(pi <K, x>) if the first nonzero entry of K is positive, and sqrt 2
cos(pi <K, x>) if it is negative. So T_K(x) = Re(u_K exp(i pi <K, x>)), with u_K = 1, -i sqrt 2 or sqrt 2.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lemmacheck.approx.lattice_ball import LatticeBall
from lemmacheck.approx.targets import Floats

Frequencies = NDArray[np.int64]

_ENTRIES_AT_ONCE = 2**20


def phasors(frequencies: Frequencies) -> NDArray[np.complex128]:
    """u_K, for each row K."""
    leading = frequencies[np.arange(len(frequencies)), np.argmax(frequencies != 0, axis=1)]
    return np.select([leading > 0, leading < 0], [-1j * math.sqrt(2), math.sqrt(2)], 1)


def basis(frequencies: Frequencies, points: Floats) -> Floats:
    """T_K(x), with one row a point x and one column a frequency K."""
    u = phasors(frequencies)
    return np.abs(u) * np.cos(np.pi * points @ frequencies.T + np.angle(u))


def in_batches(points: Floats, columns: int) -> list[Floats]:
    """The points in parts, so that a matrix with that many columns for each part stays small."""
    return np.array_split(points, 1 + len(points) * columns // _ENTRIES_AT_ONCE)


@dataclass(frozen=True, eq=False)
class TrigPolynomial:
    """P(x) = sum of beta_K T_K(rho x). The frequencies are distinct points of `ball`, one a row."""

    ball: LatticeBall
    frequencies: Frequencies
    coefficients: Floats
    rho: float = 1.0

    def __call__(self, points: Floats) -> Floats:
        parts = in_batches(self.rho * np.asarray(points, dtype=float), len(self.frequencies))
        return np.concatenate([basis(self.frequencies, part) @ self.coefficients for part in parts])
