"""One width trial: against `lstsq` and against one Gram product near r = 1000, and its memory near 10,000.

Both sides get the same features and the same fitting points, on one BLAS thread. Ours also draws them, finds
how many points are needed and makes the held-out check; the baseline is handed the final points.
"""

import resource
import sys
import time

import numpy as np
from threadpoolctl import threadpool_limits

from lemmacheck.approx.features import SphereFeatures, relu
from lemmacheck.approx.targets import read_target
from lemmacheck.approx.width_trial import Problem, random_parts, run_trial

DIM = 4
TARGET = read_target("sqrt(2)*sin(pi*(x1+x2))", DIM)


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def bisect_with_lstsq(features, points, eps):
    values = TARGET(points)

    def enough(width):
        matrix = relu(features[:width], points).T
        return np.sqrt(np.mean((matrix @ np.linalg.lstsq(matrix, values)[0] - values) ** 2)) <= eps

    low, high = 0, 1
    while not enough(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def gram_product(features, points):
    """The least that the normal equations need: the features' values, and their inner products, once."""
    total = np.zeros((len(features), len(features)))
    for start in range(0, len(points), 2048):
        values = relu(features, points[start : start + 2048])
        total += values @ values.T
    return total


def gram_seconds(problem, trial):
    """On the trial's final points, and the features within its width that neither vanish nor are affine."""
    stream, fitted, _ = random_parts(problem, 0)
    features = stream.first(stream.count_within(trial.high))
    return timed(gram_product, features, fitted.take(trial.points))[1]


def against_gram(problem, trial, ours):
    gram = gram_seconds(problem, trial)
    row(
        trial,
        f"{ours:.2f} s",
        f"{gram:.2f} s for one Gram product",
        f"{ours / gram:.1f} times as long",
        "2 times",
    )


def all_draws(problem, width):
    """The first features of trial 0, with those that vanish."""
    batches = []

    def recording(rng, n):
        batches.append(problem.sampler(rng, n))
        return batches[-1]

    random_parts(Problem(TARGET, DIM, problem.eps, recording), 0)[0].count_within(width)
    return np.vstack([np.column_stack(batch) for batch in batches])


def row(trial, *cells):
    size = f"r = {trial.fitted} fitted, {trial.held_out} held out, {trial.points} points"
    print(f"| One width trial, d = {DIM} ({size})", *cells, sep=" | ", end=" |\n", flush=True)


def main():
    print("| Work | lemmacheck | Baseline | Result | Target |\n|---|---|---|---|---|")
    problem = Problem(TARGET, DIM, 0.3, SphereFeatures(DIM))
    trial, ours = timed(run_trial, problem, 0)
    points = random_parts(problem, 0)[1].take(trial.points)
    width, theirs = timed(bisect_with_lstsq, all_draws(problem, 2 * trial.high), points, problem.eps)
    baseline = f"{theirs:.1f} s with `lstsq` (r = {width})"
    row(trial, f"{ours:.2f} s", baseline, f"{theirs / ours:.0f} times faster", "25 times")
    against_gram(problem, trial, ours)
    problem = Problem(TARGET, DIM, 0.04, SphereFeatures(DIM), max_width=20_000)
    trial, ours = timed(run_trial, problem, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    baseline = f"not run: its matrix alone takes {8 * trial.fitted * trial.points / 1e9:.1f} GB"
    row(trial, f"{ours:.0f} s", baseline, f"{peak / 1e9:.2f} GB at the peak", "under 2 GB")
    against_gram(problem, trial, ours)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
