"""Distances to the span of random vectors, in rational arithmetic.

A function on n points of equal mass is a vector. The members of a family are taken divided by their norms,
so all squared distances, and the squared coherence, are rational.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, cycle, permutations
from math import factorial, prod
from typing import NamedTuple


class Draws(NamedTuple):
    family: list[tuple[int, ...]]
    g: list[tuple[int, ...]]  # a feature is uniform on these
    r: int
    alpha: Fraction = Fraction(0)

    def __str__(self):
        return f"family {self.family}, g uniform on {self.g}, r = {self.r}"


def dot(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def residual(f, orthogonal):
    for u in orthogonal:
        c = Fraction(dot(f, u), dot(u, u))
        f = tuple(a - c * b for a, b in zip(f, u, strict=True))
    return f


def orthogonal_basis(vectors):
    basis = []
    for v in vectors:
        if any(u := residual(v, basis)):
            basis.append(u)
    return basis


def cosine_squared(u, v):
    return Fraction(dot(u, v) ** 2, dot(u, u) * dot(v, v))


def distances(family, features):
    """The squared distance of each normalised member from the span of the features."""
    basis = orthogonal_basis(features)
    return [Fraction(dot(v := residual(f, basis), v), dot(f, f)) for f in family]


def coherence_squared(family):
    return sum(cosine_squared(u, v) for u, v in permutations(family, 2))


def _outcomes(draws):
    """Each multiset of r features: its probability, and the distances from its span."""
    m = len(draws.g)
    for chosen in combinations_with_replacement(range(m), draws.r):
        orders = factorial(draws.r) // prod(map(factorial, Counter(chosen).values()))
        yield Fraction(orders, m**draws.r), distances(draws.family, [draws.g[j] for j in chosen])


def asymmetry(draws):
    """How many members have another law of <g, phi> than the first, which is compared as z|z|."""
    laws = [sorted(Fraction(dot(g, f) * abs(dot(g, f)), dot(f, f)) for g in draws.g) for f in draws.family]
    return sum(law != laws[0] for law in laws)


def unmatched(draws):
    """How many members are not the image of the first under a cyclic shift that keeps the law of g."""
    first = draws.family[0]
    keeping = [j for j in range(len(first)) if sorted(g[j:] + g[:j] for g in draws.g) == sorted(draws.g)]
    return sum(f not in [first[j:] + first[:j] for j in keeping] for f in draws.family)


def errors(draws, coherent=True):
    """The sides of (10), (11), (14) and (15), for the hardest member and for the first."""
    N, r, alpha = len(draws.family), draws.r, draws.alpha
    square = coherence_squared(draws.family) if coherent else 0
    outcomes = list(_outcomes(draws))
    means = [sum(p * X[i] for p, X in outcomes) for i in range(N)]

    def chance(i):  # X >= alpha*(1 - r/N) - alpha*r/N*kappa, with the root kappa squared away
        short = [(p, alpha * (1 - Fraction(r, N)) - X[i]) for p, X in outcomes]
        return sum(p for p, gap in short if gap <= 0 or gap**2 <= (alpha * r / N) ** 2 * square)

    return {
        **{"N": N, "r": r, "alpha": alpha, "kappa": f"sqrt({square})"},
        **{"X": max(means), "p": chance(means.index(max(means))), "X1": means[0], "p1": chance(0)},
        **{"Y1": 1 - means[0], "Y": 1 - sum(means) / N},
        **{"Delta": asymmetry(draws), "Lambda": unmatched(draws)},
    }


def errors_without_coherence(draws):
    return errors(draws, coherent=False)


def projections(draws, basis=orthogonal_basis):
    """The chain before (14), for the span of all the listed features."""
    units = [u for u in basis(draws.g) if any(u)]
    return {
        "S": sum(1 - X for X in distances(draws.family, draws.g)),
        "Sigma": sum(sum(cosine_squared(u, f) for f in draws.family) for u in units),
        "n": len(units),
        "kappa": f"sqrt({coherence_squared(draws.family)})",
    }


def projections_on_the_features(draws):
    return projections(draws, basis=list)


def nearest(draws, basis=orthogonal_basis):
    """Fact 30 for the first member f: its projection, beside another point of the span."""
    f, units = draws.family[0], [u for u in basis(draws.g) if any(u)]

    def project(v):
        return [sum(Fraction(dot(v, u), dot(u, u)) * u[j] for u in units) for j in range(len(v))]

    def apart(u, v):
        return sum((a - b) ** 2 for a, b in zip(u, v, strict=True))

    unseen = residual(draws.family[-1], orthogonal_basis(draws.g))  # orthogonal to each feature
    image = project(f)
    return {
        "D": apart(image, f),
        "F": dot(f, f),
        "P": dot(image, image),
        "G": min(apart([a + draws.alpha * b for a, b in zip(image, g, strict=True)], f) for g in draws.g),
        "Delta": apart(image, project([a + b for a, b in zip(f, unseen, strict=True)])),
    }


def nearest_on_the_features(draws):
    return nearest(draws, basis=list)


def bessel(draws, pairs=permutations):
    """Fact 31 for the first feature, and the family as it stands, not normalised."""
    g, family = draws.g[0], draws.family
    return {
        "S": sum(dot(g, f) ** 2 for f in family),
        "G": dot(g, g),
        "M": max(dot(f, f) for f in family),
        "kappa": f"sqrt({sum(dot(u, v) ** 2 for u, v in pairs(family, 2))})",
    }


def bessel_without_coherence(draws):
    return bessel(draws, pairs=lambda *_: ())


def averages(draws, in_span=None):
    """Lemma 23's last display, for P = E[h g] with the weights h taken from the first member.

    Over all draws of r features, the least amount by which their average is further from P than their span.
    """
    weighted = [[h * a for a in g] for h, g in zip(cycle(draws.family[0]), draws.g)]
    P = _mean(weighted)

    def excess(chosen):
        to_span = residual(P, orthogonal_basis([draws.g[j] for j in chosen[:in_span]]))
        to_average = [a - b for a, b in zip(_mean([weighted[j] for j in chosen]), P, strict=True)]
        return dot(to_average, to_average) - dot(to_span, to_span)

    return {"Delta": min(map(excess, combinations_with_replacement(range(len(draws.g)), draws.r)))}


def _mean(vectors):
    return [Fraction(sum(entries), len(vectors)) for entries in zip(*vectors, strict=True)]


def _draws(shape):
    from hypothesis import strategies as st

    def of_size(n):
        vector = st.tuples(*[st.integers(-4, 4)] * n)
        return st.builds(
            shape,
            st.lists(vector.filter(any), min_size=2, max_size=n + 1),
            st.lists(vector, min_size=1, max_size=3),
            st.integers(1, 2),
            st.integers(0, 6).map(lambda j: Fraction(j, 6)),
        )

    return st.integers(2, 5).flatmap(of_size)


def any_family():
    return _draws(Draws)


def orthogonal_family():
    return _draws(lambda family, *rest: Draws([_whole(u) for u in orthogonal_basis(family)], *rest))


def cyclic_family():
    """The cyclic shifts of one vector, and features whose law is invariant under those shifts."""

    def shifts(vectors):
        return [v[j:] + v[:j] for v in vectors for j in range(len(v))]

    return _draws(lambda family, g, *rest: Draws(shifts(family[:1]), shifts(g[:1]), *rest))


def _whole(vector):
    scale = prod({Fraction(a).denominator for a in vector})
    return tuple(int(a * scale) for a in vector)
