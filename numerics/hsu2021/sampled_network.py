"""The network that the proof of Lemma 9 samples: its error against its width, and against least squares.

It is a mean of r independent copies whose expectation is P, so its mean squared error is exactly a constant
over r. That holds for any measure on the cube, and so does Lemma 26; the errors here are taken on a grid.
"""

from functools import partial

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_23 import polynomial_width
from .paper import paper

TARGET, DIM, RADIUS = "abs(x1 - x2)", 2, 2
NETWORKS, FITS, LARGEST_FIT = 100, 11, 1024


def measure(run, weighted=True):
    import numpy as np

    from lemmacheck.approx import Cholesky, Gram, midpoint_grid, sample_network, truncate

    P = truncate(TARGET, dim=DIM, radius_squared=RADIUS**2, reflect=True)
    rng, grid, fine = np.random.default_rng(run.seed), midpoint_grid(DIM, 12), midpoint_grid(DIM, 64)
    widths = 4 ** np.arange(3, 10 if run.full else 8)
    scale = 1 if weighted else 1 / P.ball.count

    def error(network, points):
        return np.sqrt(np.mean((scale * network(points) - P(points)) ** 2))

    def least_squares(network):
        gram = Gram(fine, P(fine)[:, None])
        gram.add_features(np.column_stack([network.weights, network.biases]))
        return Cholesky(gram).errors()[-1, 0]

    errors, fits, gains = [], [], []
    for r in widths:
        seeds = rng.integers(2**62, size=NETWORKS if weighted else FITS)
        errors.append([error(sample_network(P, width=r, seed=seed), grid) for seed in seeds])
        if r <= LARGEST_FIT:
            networks = [sample_network(P, width=r, seed=seed) for seed in seeds[:FITS]]
            fits.append([least_squares(network) for network in networks])
            gains += [error(network, fine) / fit for network, fit in zip(networks, fits[-1], strict=True)]

    squares = np.square(errors)
    typical = np.sqrt(squares.mean(axis=1))
    # The standard error of log(typical).
    spread = squares.std(axis=1, ddof=1) / squares.mean(axis=1) / (2 * np.sqrt(squares.shape[1]))
    lever = np.linalg.pinv(np.vander(np.log(widths), 2))[0]
    slope, slope_error = lever @ np.log(typical), np.linalg.norm(lever * spread)
    # The lemma's width for eps = 1 is the square of the constant in its bound on the error.
    beta = f"{np.abs(P.coefficients).max():.6f}"
    bound = np.sqrt(float(polynomial_width(beta, RADIUS, DIM, 1, "1/2")) / widths)
    low, median, high = np.quantile(fits, [0, 0.5, 1], axis=1)
    series = [
        Series(r"Lemma 26's bound, $\delta = 1/2$", widths, bound, style="dashed", colour=6),
        Series(
            "the sampled network", widths, typical, typical * (1 - 2 * spread), typical * (1 + 2 * spread)
        ),
        Series("least squares, same features", widths[: len(fits)], median, low, high),
    ]
    figure = Figure(
        "sampled-network",
        f"Lemma 22's polynomial for $|x_1 - x_2|$ with $k = {RADIUS}$, approximated by $r$ features. "
        "The sampled network's root-mean-square error has bars of two standard errors. Least squares shows "
        f"the median and the range of {FITS} draws.",
        [Panel("width $r$", "$L_2$ error", series, x_log=True, y_log=True)],
    )
    return Measurement(
        {"slope": slope, "slack": np.min(bound / np.median(errors, axis=1)), "gain": min(gains)},
        f"{NETWORKS} networks at each of {len(widths)} widths",
        [figure],
        [Table("The rate", ["slope", "standard error"], [[slope, slope_error]])],
    )


paper["lemma-23"].experiment(
    "sampled-network",
    "abs(slope + 1/2) <= 1/10 and slack >= 1 and gain > 1",
    scope=part("the sampled network, d = 2"),
    says="The error falls like $r^{-1/2}$. Its median is within Lemma 26's bound (the slack is the least "
    "ratio). On each draw, least squares on the same features does better (the gain is the least ratio).",
    measure=measure,
    control=Control("the weights $h(b, w)$ lose their factor $Q$", partial(measure, weighted=False)),
    false_alarm="Below $10^{-8}$, by the normal approximation. The mean squared error is exactly "
    "proportional to $1/r$, and the slope's standard error is near 0.015, so each limit is over 6 of them "
    "away. The gain exceeds 1 on every draw, since the sampled network lies in the span, and the slack is "
    "over 1000.",
)
