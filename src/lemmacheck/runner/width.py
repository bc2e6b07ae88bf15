"""`lemmacheck.min_width`: check the arguments, and run the trials where the caller asks."""

from collections.abc import Callable

import numpy as np

from lemmacheck.approx.arguments import positive, whole
from lemmacheck.approx.features import Sampler, draw, read_features
from lemmacheck.approx.integrability import require_square_integrable
from lemmacheck.approx.measures import read_measure
from lemmacheck.approx.targets import Function, read_target
from lemmacheck.approx.width_trial import Problem
from lemmacheck.approx.widths import MinWidth, enough_trials, measure_width
from lemmacheck.errors import InputError
from lemmacheck.runner.maps import open_map

MAX_DIM = 2000
MAX_TRIALS = 100_000
MAX_WIDTH = 1_000_000
TRIALS = 101


def min_width(
    target: str | Function,
    *,
    dim: int,
    eps: float,
    delta: float = 0.5,
    features: str | Sampler = "sphere",
    measure: str = "cube",
    trials: int | None = None,
    seed: int = 0,
    max_width: int = 10_000,
    confidence: float = 0.95,
    tolerance: float = 0.05,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> MinWidth:
    """The fewest random ReLU features whose span is within `eps` of `target` with probability 1 - `delta`.

    `target` is a formula in x1..xd, or a function from an (n, dim) array to n values. `features` is "sphere",
    "lattice:K", or a function `(rng, n) -> (weights, biases)` for the features max(<w, x> - b, 0). `measure`
    is "cube" or "gaussian". There are 101 `trials`, or as many as the interval needs. In each, points are
    added until the fitted and held-out widths are within `tolerance` of each other. Trials run on `jobs`
    cores (by default, all) or on the Dask cluster at `scheduler`; `progress` is called with the number done
    and the total.
    """
    dim = whole("the dimension", dim, 1, MAX_DIM)
    delta, confidence = positive("delta", delta, 1), positive("the confidence", confidence, 1)
    if trials is None and (trials := max(TRIALS, enough_trials(delta, confidence))) > MAX_TRIALS:
        raise InputError(f"an interval for this delta needs more than the limit of {MAX_TRIALS:,} trials")
    trials = whole("the number of trials", trials, 1, MAX_TRIALS)
    problem = Problem(
        target=read_target(target, dim),
        dim=dim,
        eps=positive("eps", eps),
        sampler=read_features(features, dim),
        measure=read_measure(measure),
        seed=whole("the seed", seed, 0, 2**128),
        max_width=whole("the largest width", max_width, 1, MAX_WIDTH),
        tolerance=positive("the tolerance", tolerance, 1),
    )
    _rehearse(problem)
    require_square_integrable(problem)
    name = features if isinstance(features, str) else "custom"
    with open_map(jobs, scheduler) as run:
        if progress:
            progress(0, trials)
        return measure_width(
            problem, trials, delta=delta, confidence=confidence, features=name, map=run, progress=progress
        )


def _rehearse(problem: Problem) -> None:
    """Call the user's functions once before any worker starts, on a number of rows that is not `dim`."""
    rng, rows = np.random.default_rng(0), problem.dim + 16
    problem.target(problem.measure.from_uniform(rng.random((rows, problem.dim))))
    draw(problem.sampler, rng, rows, problem.dim)
