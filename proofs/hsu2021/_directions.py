"""Finite distributions of directions, held exactly: a direction is its shortest integer vector."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import gcd, isqrt


def law(vectors, at_zero=None):
    """The law of the direction of a uniform one of the vectors. By default 0 counts as (1, ..., 1)."""
    counts = Counter(tuple(n // gcd(*K) for n in K) if any(K) else at_zero or (1,) * len(K) for K in vectors)
    return {w: Fraction(count, len(vectors)) for w, count in counts.items()}


def asymmetry(chances):
    """The most that a permutation of the coordinates changes the probability of a direction."""
    return max(abs(p - chances.get(moved, 0)) for w, p in chances.items() for moved in set(permutations(w)))


def orbit(K):
    return {"Delta": asymmetry(law(list(permutations(K))))}


def rotations(K):
    return {"Delta": asymmetry(law([K[i:] + K[:i] for i in range(len(K))]))}


def weights(size, at_zero=None):
    """D_{weights,k}, beside the sizes of the sets K_{k,d,w}, which are counted along each ray."""
    from lemmacheck.approx import LatticeBall

    d, n = size["d"], size["k^2"]
    chances = law(LatticeBall(d, n).points().tolist(), at_zero)
    rays = {w: isqrt(n // sum(i * i for i in w)) + (w == (1,) * d) for w in chances}
    total = sum(rays.values())
    return {
        "d": d,
        "k": f"sqrt({n})",
        "Delta": asymmetry(chances),
        "Sigma": total,
        "Delta_p": max(abs(p - Fraction(rays[w], total)) for w, p in chances.items()),
        "p_min": min(chances.values()),
        "p_max": max(chances.values()),
    }


def weights_with_zero_on_an_axis(size):
    return weights(size, at_zero=(1,) + (0,) * (size["d"] - 1))
