"""Fitting a one-hidden-layer ReLU network with bounded weights to a function of two unit vectors.

All weights are trained by Adam on fresh points, and clipped to the bound after each step. The output layer is
then solved for by least squares within the same bound.
"""

import numpy as np
from scipy.optimize import lsq_linear


def unit_pairs(rng, count, d):
    """Rows (x, x'), and <x, x'> for each."""
    points = rng.standard_normal((count, 2, d))
    points /= np.linalg.norm(points, axis=2, keepdims=True)
    return points.reshape(count, 2 * d), np.einsum("ij,ij->i", points[:, 0], points[:, 1])


def fit(draw, width, bound, rng, steps):
    """A `Network` fitted to the batches (inputs, targets) that `draw(count)` returns."""
    from lemmacheck.approx import Network

    inputs, _ = draw(width)
    W = rng.choice([-bound, bound], size=(width, inputs.shape[1])) / inputs.shape[1] ** 0.25
    weights = [W, np.clip(-np.einsum("ij,ij->i", W, inputs), -bound, bound), np.zeros(width), np.zeros(1)]
    means, squares = [0 * w for w in weights], [0 * w for w in weights]
    for step in range(1, steps + 1):
        rate = 0.03 * bound * (1 - step / steps)
        for w, mean, square, gradient in zip(
            weights, means, squares, _gradients(weights, *draw(256)), strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            w -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.99**step)) + 1e-12)
            np.clip(w, -bound, bound, out=w)
    W, b, _, _ = weights
    inputs, targets = draw(8192)
    hidden = np.column_stack([np.maximum(inputs @ W.T + b, 0), np.ones(len(inputs))])
    triangle = np.linalg.qr(np.column_stack([hidden, targets]), mode="r")
    output = lsq_linear(triangle[:, :-1], triangle[:, -1], bounds=(-bound, bound), method="bvls").x
    output = np.clip(output, -bound, bound)
    return Network(((W, b), (output[None, :-1], output[-1:])))


def _gradients(weights, inputs, targets):
    W, b, output, bias = weights
    hidden = np.maximum(inputs @ W.T + b, 0)
    residual = hidden @ output + bias - targets
    back = (hidden > 0) * np.outer(residual, output)
    return back.T @ inputs, back.sum(axis=0), hidden.T @ residual, residual.sum(keepdims=True)
