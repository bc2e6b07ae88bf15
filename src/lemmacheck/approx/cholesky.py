"""One Cholesky factorisation gives the least-squares error at every width.

If A A^T = L L^T, the rows of L^-1 A are the features made orthonormal in the order drawn, and c = L^-1 A y
holds the target's coordinates along them. So the squared error of the first j features is
|y|^2 - c_1^2 - ... - c_j^2. A row of L depends only on the rows above it, so new features extend the factor.
A pivot is the distance from a feature to the span of the earlier ones; where that is lost in rounding, the
feature is skipped, with c_j = 0.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack

from lemmacheck.approx.gram import PANEL, Gram
from lemmacheck.approx.targets import Floats

#: A feature is dependent if its squared distance to the span is below this share of its squared norm.
DEPENDENT = 1e-13


@dataclass(frozen=True)
class _Panel:
    """Some rows of L. A skipped feature has 1 on the diagonal, and zeros below it."""

    rows: slice
    left: Floats
    triangle: Floats
    kept: NDArray[np.bool_]

    def forward(self, right: Floats, solved: Floats) -> Floats:
        """These rows of L^-1 B, from the same rows of B and the earlier rows of the solution."""
        rest = right - self.left @ solved[: self.rows.start]
        return blas.dtrsm(1.0, self.triangle, rest, lower=True) * self.kept[:, None]


class Cholesky:
    """The factor of A A^T + ridge I. It is valid until points are added to `gram`."""

    def __init__(self, gram: Gram, ridge: float = 0.0) -> None:
        self._gram, self._ridge = gram, ridge
        self._panels: list[_Panel] = []
        self._coordinates = gram.moments[:0]
        self.extend()

    def extend(self) -> None:
        """Take in the features that were added to `gram`."""
        done = len(self._coordinates) // PANEL
        del self._panels[done:]
        self._coordinates = np.concatenate(
            [self._coordinates[: done * PANEL], self._gram.moments[done * PANEL :]]
        )
        for sums in self._gram.panels[done:]:
            panel = self._factor(sums)
            self._coordinates[panel.rows] = panel.forward(self._coordinates[panel.rows], self._coordinates)
            self._panels.append(panel)

    def errors(self) -> Floats:
        """Entry (j, t) is the root-mean-square error, on the points, of the first j features for target t."""
        explained = np.cumsum(np.square(self._coordinates), axis=0)
        left = np.vstack([self._gram.energy, self._gram.energy - explained])
        return np.sqrt(np.maximum(left, 0) / len(self._gram.points))

    def coefficients(self, counts: NDArray[np.int64]) -> Floats:
        """Column i holds the outer weights that fit the first target with the first counts[i] features."""
        weights = self._coordinates[:, :1] * (np.arange(len(self._coordinates))[:, None] < counts)
        for panel in reversed(self._panels):
            weights[panel.rows] = blas.dtrsm(
                1.0, panel.triangle, weights[panel.rows], lower=True, trans_a=True
            )
            weights[: panel.rows.start] -= panel.left.T @ weights[panel.rows]
        return weights

    def _factor(self, sums: Floats) -> _Panel:
        start = sums.shape[1] - len(sums)
        solved = np.empty((start, len(sums)))
        for earlier in self._panels:
            solved[earlier.rows] = earlier.forward(sums[:, earlier.rows].T, solved)
        floor = DEPENDENT * sums[:, start:].diagonal()
        # Half the floor outweighs rounding, so the matrix stays positive definite and no pivot is mere noise.
        schur = sums[:, start:] - solved.T @ solved + np.diag(self._ridge + floor / 2)
        triangle, kept = _factor_skipping(schur, floor)
        return _Panel(slice(start, sums.shape[1]), solved.T, triangle, kept)


def _factor_skipping(matrix: Floats, floor: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The factor of a matrix given by its lower triangle, skipping each squared pivot not above its floor."""
    kept = matrix.diagonal() > floor
    matrix = np.where(kept & kept[:, None], matrix, np.eye(len(matrix)))
    triangle, failed = lapack.dpotrf(matrix, lower=True)
    if not failed and np.all((triangle.diagonal() ** 2 > floor)[kept]):
        return triangle, kept
    triangle = np.eye(len(matrix), order="F")
    for j in np.flatnonzero(kept):
        column = matrix[j:, j] - triangle[j:, :j] @ triangle[j, :j]
        kept[j] = column[0] > floor[j]
        if kept[j]:
            triangle[j:, j] = column / np.sqrt(column[0])
    return triangle, kept
