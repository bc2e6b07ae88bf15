"""The normalised Hermite polynomials H_K, an orthonormal basis for the standard Gaussian.

In one variable, sqrt(n + 1) h_{n+1}(x) = x h_n(x) - sqrt(n) h_{n-1}(x), and H_K(x) is the product of the
h_{K_j}(x_j). Gauss-Hermite quadrature with m nodes an axis is exact to degree 2m - 1 in each variable.
"""

import functools
import itertools
import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import roots_hermitenorm

from lemmacheck.approx.targets import Floats


def indices(dim: int, degree: int) -> NDArray[np.int64]:
    """The K in N^d with K_1 + ... + K_d <= degree, one a row, by rising degree."""
    choices = (itertools.combinations_with_replacement(range(dim), total) for total in range(degree + 1))
    return np.array(
        [np.bincount(np.array(axes, dtype=int), minlength=dim) for axes in itertools.chain(*choices)]
    )


def basis(orders: NDArray[np.int64], points: Floats) -> Floats:
    """H_K(x), with one row a point x and one column an index K."""
    h = [np.ones_like(points), points]
    for n in range(1, orders.max()):
        h.append((points * h[n] - math.sqrt(n) * h[n - 1]) / math.sqrt(n + 1))
    table = np.stack(h, axis=-1)
    return functools.reduce(np.multiply, (table[:, axis, column] for axis, column in enumerate(orders.T)))


def quadrature(dim: int, nodes: int) -> tuple[Floats, Floats]:
    """The points and weights of the product rule. The weights sum to 1."""
    axis, weights = roots_hermitenorm(nodes)
    choice = np.indices([nodes] * dim).reshape(dim, -1).T
    return axis[choice], (weights / weights.sum())[choice].prod(axis=1)
