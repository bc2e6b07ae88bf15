"""The network x -> sum of outer_i max(<weights_i, x> - biases_i, 0), and its file."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lemmacheck.approx.features import relu
from lemmacheck.approx.targets import Floats
from lemmacheck.approx.trigonometric import in_batches
from lemmacheck.errors import InputError
from lemmacheck.files import write_atomically


@dataclass(frozen=True, eq=False)
class SampledNetwork:
    weights: Floats  # (width, d)
    biases: Floats  # (width,)
    outer: Floats  # (width,)

    def __call__(self, points: Floats) -> Floats:
        """The values at the points, one a row."""
        points, dim = np.asarray(points, dtype=float), self.weights.shape[1]
        if points.ndim != 2 or points.shape[1] != dim:
            raise InputError(f"the points must have shape (n, {dim}), not {points.shape}")
        used = self.outer != 0
        features, outer = np.column_stack([self.weights, self.biases])[used], self.outer[used]
        return np.concatenate([outer @ relu(features, part) for part in in_batches(points, len(outer))])

    def save(self, path: str | Path) -> None:
        """Write an .npz file with the arrays `weights`, `biases` and `outer`."""
        content = io.BytesIO()
        np.savez(content, weights=self.weights, biases=self.biases, outer=self.outer)
        write_atomically(Path(path), content.getvalue())

    @classmethod
    def load(cls, path: str | Path) -> "SampledNetwork":
        """Read what `save` wrote. Nothing is unpickled."""
        try:
            with open(path, "rb") as stream, np.lib.npyio.NpzFile(stream) as arrays:
                weights, biases, outer = (
                    arrays[name].astype(float) for name in ("weights", "biases", "outer")
                )
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path}: cannot be read as a saved network: {error}") from None
        if weights.ndim != 2 or not biases.shape == outer.shape == (len(weights),):
            raise InputError(f"{path}: the shapes of weights, biases and outer do not fit together")
        return cls(weights, biases, outer)
