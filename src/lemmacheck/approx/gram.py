"""The normal equations for ReLU features, kept as sums so that features and points can be added.

With A the features' values at the points (one row a feature) and Y the targets' values, the sums are A A^T,
A Y and the squares of Y. A is formed a few points at a time and never stored. Only the lower triangle of
A A^T is kept, in panels of rows, so that new features move nothing that is already there.
"""

from collections.abc import Iterator

import numpy as np

from lemmacheck.approx.features import relu
from lemmacheck.approx.targets import Floats

PANEL = 256
_POINTS_AT_ONCE = 512


def in_blocks(features: Floats, points: Floats, values: Floats) -> Iterator[tuple[Floats, Floats]]:
    """A and Y, a few points at a time."""
    for start in range(0, len(points), _POINTS_AT_ONCE):
        block = slice(start, start + _POINTS_AT_ONCE)
        yield relu(features, points[block]), values[block]


class Gram:
    """`values` has one row a point and one column a target. Panel i holds the rows from i * PANEL on."""

    def __init__(self, points: Floats, values: Floats) -> None:
        self.points, self.values = points, values
        self.features = np.empty((0, points.shape[1] + 1))
        self.panels: list[Floats] = []
        self.moments = np.empty((0, values.shape[1]))
        self.energy = np.square(values).sum(axis=0)

    def add_features(self, features: Floats) -> None:
        old, size = len(self.features), len(self.features) + len(features)
        self.features = np.concatenate([self.features, features])
        self.moments = np.concatenate([self.moments, np.zeros((len(features), self.moments.shape[1]))])
        unfinished = self.panels.pop() if old % PANEL else None
        for start in range(len(self.panels) * PANEL, size, PANEL):
            end = min(start + PANEL, size)
            self.panels.append(np.zeros((end - start, end)))
        if unfinished is not None:
            self.panels[old // PANEL][: len(unfinished), :old] = unfinished
        self._accumulate(self.points, self.values, old)

    def add_points(self, points: Floats, values: Floats) -> None:
        self.points = np.concatenate([self.points, points])
        self.values = np.concatenate([self.values, values])
        self.energy += np.square(values).sum(axis=0)
        self._accumulate(points, values, 0)

    def diagonal(self) -> Floats:
        """The sum of squares of each feature."""
        return np.concatenate([[], *(panel.diagonal(PANEL * i) for i, panel in enumerate(self.panels))])

    def _accumulate(self, points: Floats, values: Floats, first: int) -> None:
        """Add the points' terms to the rows from `first` on."""
        for a, y in in_blocks(self.features, points, values):
            self.moments[first:] += a[first:] @ y
            for panel in self.panels[first // PANEL :]:
                end = panel.shape[1]
                start = max(first, end - len(panel))
                rows, sums = a[start:end], panel[len(panel) - (end - start) :]
                sums[:, :start] += rows @ a[:start].T
                sums[:, start:] += rows @ rows.T
