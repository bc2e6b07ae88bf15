"""A quantile of independent trials, with a confidence interval that assumes nothing about their law.

Let q be the least r with P(W <= r) >= p. The number of trials at most q is at least Binomial(n, p) in law,
and the number below q is at most that. So the l-th smallest trial exceeds q with probability at most
P(Bin < l), and the u-th smallest is below q with probability at most P(Bin >= u), ties or not.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from scipy.special import bdtr, bdtrc


def quantile(values: Sequence[float], delta: float) -> float:
    """The least value that a share of at least 1 - delta of the values does not exceed."""
    share = 1 - Fraction(delta).limit_denominator(10**9)
    return sorted(values)[max(1, math.ceil(share * len(values))) - 1]


def interval(lows: Sequence[float], highs: Sequence[float], delta: float, tail: float) -> tuple[float, float]:
    """Bounds on the (1 - delta)-quantile, each wrong with probability at most `tail`.

    Trial i lies between lows[i] and highs[i]. With too few trials an end is infinite.
    """
    n = len(lows)
    counts = np.arange(n)
    lower = int(np.sum(bdtr(counts, n, 1 - delta) <= tail))
    upper = int(np.sum(bdtrc(counts, n, 1 - delta) > tail))
    return [-math.inf, *sorted(lows)][lower], [*sorted(highs), math.inf][upper]


def run_length(chance: float, tail: float) -> int:
    """The least n with chance^n <= tail."""
    return math.ceil(math.log(tail) / math.log(chance))
