"""MinWidth (Definition 5 of Hsu et al.) from independent trials.

The span only grows as features are drawn, so r features are enough exactly when r >= W, the first width at
which the error is at most eps. MinWidth, the least r that is enough with probability 1 - delta, is therefore
the (1 - delta)-quantile of W. The interval takes its lower end from the trials' lower brackets and its upper
end from their upper ones.
"""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from lemmacheck.approx.quantile import interval, quantile, run_length
from lemmacheck.approx.width_trial import Problem, Trial, run_trial

# The chance of a wrong interval is shared out: to each end, and to stopping early.
_EACH_END, _EARLY_STOP = 0.49, 0.02


@dataclass(frozen=True)
class MinWidth:
    """A measured width. None stands for a width above `max_width`, or an end that the trials do not bound."""

    min_width: int | None
    interval: tuple[int, int | None]
    more_than: int | None  # `max_width`, if the target was not reached
    bracket: tuple[int | None, int | None]  # the quantile by fitted errors, and by held-out errors
    confidence: float
    target: str
    dim: int
    eps: float
    delta: float
    features: str
    measure: str
    trials: int
    seed: int
    max_width: int
    points: int  # the most that a trial fitted on
    runs: Sequence[Trial] = field(repr=False, compare=False)

    def as_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "runs"}


def enough_trials(delta: float, confidence: float) -> int:
    """The fewest trials that bound both ends of the interval."""
    return run_length(max(delta, 1 - max(delta, 1e-12)), _EACH_END * (1 - confidence))


def middle(trial: Trial, max_width: int) -> float:
    """The geometric mean of a trial's two widths, whose biases are opposite and, to first order, equal."""
    return trial.low if trial.low == math.inf else round(math.sqrt(trial.low * min(trial.high, max_width)))


def measure_width(
    problem: Problem,
    trials: int,
    *,
    delta: float = 0.5,
    confidence: float = 0.95,
    features: str = "custom",
    map: Callable[..., Iterable[Trial]] = map,
    progress: Callable[[int, int], None] | None = None,
) -> MinWidth:
    """Run the trials through `map`, which must keep their order. `features` names the sampler in the result.

    If MinWidth is at most `max_width`, a trial misses it with probability at most delta. So when all of the
    first few trials miss, the answer is "more than `max_width`", and the others are not waited for.
    """
    hopeless = run_length(delta, _EARLY_STOP * (1 - confidence))
    runs: list[Trial] = []
    for trial in map(functools.partial(run_trial, problem), range(trials)):
        runs.append(trial)
        if progress:
            progress(len(runs), trials)
        if len(runs) == hopeless and all(run.low == math.inf for run in runs):
            break
    lows, highs = [run.low for run in runs], [run.high for run in runs]
    low, high = interval(lows, highs, delta, _EACH_END * (1 - confidence))
    width = _finite(quantile([middle(run, problem.max_width) for run in runs], delta))
    return MinWidth(
        min_width=width,
        interval=(int(min(max(low, 1), problem.max_width + 1)), _finite(high)),
        more_than=None if width else problem.max_width,
        bracket=(
            _finite(quantile([run.fitted for run in runs], delta)),
            _finite(quantile([run.held_out for run in runs], delta)),
        ),
        confidence=confidence,
        target=problem.target.name,
        dim=problem.dim,
        eps=problem.eps,
        delta=delta,
        features=features,
        measure=problem.measure.name,
        trials=len(runs),
        seed=problem.seed,
        max_width=problem.max_width,
        points=max(run.points for run in runs),
        runs=runs,
    )


def _finite(width: float) -> int | None:
    return int(width) if math.isfinite(width) else None
