"""The measures of Definition 5 (the uniform cube, the standard Gaussian), and points that integrate them.

Each scrambled Sobol point is uniform on the unit cube, so a mean over the points is unbiased, and every first
2^j of them are evenly spread. So a set can be doubled without discarding what was summed over it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri
from scipy.stats import qmc

from lemmacheck.approx.targets import Floats
from lemmacheck.errors import InputError

_BITS = 30
_GAUSSIAN_REACH = 9  # the mass beyond nine standard deviations, 1e-19, is lost in rounding


@dataclass(frozen=True)
class Measure:
    """`from_uniform` maps (0,1)^d onto the measure. `reach` gives, for each row w, the largest <w, x>."""

    name: str
    from_uniform: Callable[[Floats], Floats]
    reach: Callable[[Floats], Floats]


def _to_cube(uniform: Floats) -> Floats:
    return 2 * uniform - 1


def _cube_reach(weights: Floats) -> Floats:
    return np.abs(weights).sum(axis=1)


def _gaussian_reach(weights: Floats) -> Floats:
    return _GAUSSIAN_REACH * np.linalg.norm(weights, axis=1)


CUBE = Measure("cube", _to_cube, _cube_reach)
GAUSSIAN = Measure("gaussian", ndtri, _gaussian_reach)


def read_measure(name: str) -> Measure:
    for measure in (CUBE, GAUSSIAN):
        if name == measure.name:
            return measure
    raise InputError(f"unknown measure {name!r}: choose cube or gaussian")


class SobolPoints:
    """One scrambled Sobol sequence for the measure."""

    def __init__(self, measure: Measure, dim: int, rng: np.random.Generator) -> None:
        self._measure = measure
        self._engine = qmc.Sobol(dim, bits=_BITS, rng=rng)

    def take(self, n: int) -> Floats:
        """The next n points, one a row. Each is the centre of its cell, so none is on the boundary."""
        return self._measure.from_uniform(self._engine.random(n) + 0.5 ** (_BITS + 1))


def midpoint_grid(dim: int, side: int) -> Floats:
    """The centres of side^dim equal cells. On them, the T_K with all |K_i| < side/2 are orthonormal."""
    axis = (2 * np.arange(side) + 1) / side - 1
    return np.stack(np.meshgrid(*[axis] * dim, indexing="ij"), axis=-1).reshape(-1, dim)
