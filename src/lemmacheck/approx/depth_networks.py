"""The ReLU networks of Daniely's Lemma 5 and Corollary 6, as weight matrices.

Lemma 5 is linear interpolation on K = floor(RL/eps) equal pieces each side of 0. A piece is shorter than
2 eps/L, so the error is at most eps; each knot takes one neuron, whose weight is the change of slope there.
Corollary 6 writes <x, x'> as the sum of (x_i + x'_i)^2/2, less 1, and applies Lemma 5 to the square and to f.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lemmacheck.errors import InputError

Number = int | float | Fraction
MAX_WEIGHTS = 10**8
MAX_KNOTS = 10**6


@dataclass(frozen=True)
class Network:
    """Affine layers (matrix, bias) with a ReLU after each but the last, which has one output.

    The entries are floats, or Fractions in an exact network.
    """

    layers: tuple[tuple[NDArray[Any], NDArray[Any]], ...]

    def __call__(self, inputs: Any) -> NDArray[Any]:
        """The output at each row of `inputs`."""
        values = np.asarray(inputs)
        for matrix, bias in self.layers[:-1]:
            values = np.maximum(values @ matrix.T + bias, 0)
        matrix, bias = self.layers[-1]
        return (values @ matrix.T + bias)[:, 0]

    @property
    def widths(self) -> list[int]:
        return [len(bias) for _, bias in self.layers[:-1]]

    @property
    def largest_weight(self) -> Any:
        return max(max(part.max(initial=0), -part.min(initial=0)) for layer in self.layers for part in layer)


def interpolating_network(
    f: Callable[[Fraction], Number],
    radius: Number,
    lipschitz: Number,
    eps: Number,
    *,
    level_off: bool = False,
    exact: bool = False,
) -> Network:
    """Lemma 5: a depth-2 network within eps of an L-Lipschitz f on [-radius, radius].

    With `level_off`, two more neurons make it constant beyond the interval. An `exact` network needs an f
    with rational values.
    """
    if not (0 < radius < math.inf and 0 < eps < math.inf and 0 <= lipschitz < math.inf):
        raise InputError("the radius and eps must be positive, and the Lipschitz constant not negative")
    pieces = math.floor(Fraction(radius) * Fraction(lipschitz) / Fraction(eps))
    if pieces > MAX_KNOTS:
        raise InputError(f"the network would pass the limit of {MAX_KNOTS:,} knots on each side")
    step = Fraction(radius) / max(pieces, 1)
    neurons = []
    for gamma in (1, -1) if pieces else ():
        values = [f(gamma * j * step) for j in range(pieces + 1)]
        slopes = [0, *((b - a) / step for a, b in pairwise(values)), *([0] if level_off else [])]
        neurons += [(after - before, gamma, j * step) for j, (before, after) in enumerate(pairwise(slopes))]
    dtype = object if exact else float
    alpha, gammas, beta = np.array(neurons, dtype=dtype).reshape(-1, 3).T
    return Network(((gammas[:, None], -beta), (alpha[None, :], np.array([f(Fraction(0))], dtype=dtype))))


def inner_product_network(dim: int, eps: Number, *, exact: bool = False) -> Network:
    """A depth-2 network of (x, x') that is within eps of <x, x'> for unit vectors."""
    _require_room(2 * dim * (8 * dim * dim / eps))
    square = interpolating_network(lambda t: t * t / 2, 2, 2, Fraction(eps) / dim, exact=exact)
    (gamma, minus_beta), (alpha, _) = square.layers
    add = np.hstack([np.eye(dim, dtype=int)] * 2).astype(gamma.dtype)
    hidden = (np.repeat(add, len(gamma), axis=0) * np.tile(gamma, (dim, 1)), np.tile(minus_beta, dim))
    return Network((hidden, (np.tile(alpha, dim), np.array([-1], dtype=gamma.dtype))))


def depth3_network(
    f: Callable[[Fraction], Number],
    dim: int,
    lipschitz: Number,
    eps: Number,
    *,
    level_off: bool = True,
    exact: bool = False,
) -> Network:
    """Corollary 6: a depth-3 network of (x, x') within eps of f(<x, x'>), for an L-Lipschitz f.

    `level_off=False` gives the network as printed, whose values can leave the range of f.
    """
    if not (dim >= 1 and lipschitz > 0 and eps > 0):
        raise InputError("the dimension, the Lipschitz constant and eps must be positive")
    _require_room((4 * lipschitz / eps + 2) * (16 * dim * dim * lipschitz / eps))
    outer = interpolating_network(f, 1, lipschitz, eps / 2, level_off=level_off, exact=exact)
    inner = inner_product_network(dim, Fraction(eps) / (2 * Fraction(lipschitz)), exact=exact)
    (first, (alpha, shift)), ((gamma, minus_beta), last) = inner.layers, outer.layers
    return Network((first, (gamma * alpha, gamma @ shift + minus_beta), last))


def _require_room(weights: Number) -> None:
    if weights > MAX_WEIGHTS:
        raise InputError(f"a layer would pass the limit of {MAX_WEIGHTS:,} weights")
