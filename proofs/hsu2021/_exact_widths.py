"""Minimum widths for finite distributions of features, and the exact counts behind Lemmas 32 to 34.

If each of n features is drawn with probability p, then r draws stay within t given ones (and the features
that do not matter) with probability (1 - (n - t)p)^r. Inclusion and exclusion turn that into the probability
of drawing a set that succeeds.
"""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache, partial
from itertools import combinations, permutations, product
from math import comb

from lemmacheck import Control, lattice_count

from . import _spans as spans


def _least_width(sizes, n, p):
    """The least r that succeeds with probability 1/2, when `sizes[s]` sets of s features succeed."""
    weights = [sum(sizes[s] * comb(s, t) * (-1) ** (s - t) for s in range(t, n + 1)) for t in range(n + 1)]

    def enough(r):
        return 2 * sum(weight * (1 - (n - t) * p) ** r for t, weight in enumerate(weights)) >= 1

    return 1 + bisect_left(range(1, int(8 / p)), True, key=enough)


def _subsets(items):
    return (chosen for size in range(len(items) + 1) for chosen in combinations(items, size))


@cache
def _sine_sizes(n):
    """The sets of the knots -1 + 2j/n that may, with a constant, bring 4*sqrt(2)*sin(pi x) within 1."""
    from flint import arb, arb_mat, fmpq

    def covariance(a, b):  # of relu(x - a) and relu(x - b), for x uniform on [-1, 1]
        low, high = 1 - max(a, b), 1 - min(a, b)
        return low**2 * (3 * high - low) / 12 - (low * high) ** 2 / 16

    def captured(knots):
        if not knots:
            return 0
        pi = arb.pi()
        inner = arb_mat([[((1 - b) / pi - arb(b).sin_pi() / pi**2) / arb(2).sqrt()] for b in knots])
        gram = arb_mat([[covariance(a, b) for a in knots] for b in knots])
        return (inner.transpose() * gram.solve(inner))[0, 0]

    subsets = _subsets([fmpq(2 * j, n) - 1 for j in range(n)])
    return Counter(len(knots) for knots in subsets if not captured(knots) < 1 - fmpq(1, 16))


def along_axes(size, symmetric=True):
    """A lower bound W on the minimum width of 4 eps sqrt(2) sin(pi x_1) on the cube.

    The direction is uniform on e_1, ..., e_d, and the bias on n knots. To a function of x_1, the features of
    the other directions can add at most a constant, which is granted.
    """
    d, n = size["d"], size["knots"]
    chance = Fraction(1, n * d if symmetric else n)
    return {"d": d, "n": n, "W": _least_width(_sine_sizes(n), n, chance)}


def by_support(size, informed=False):
    """A lower bound W on the minimum width of 4 eps T_K under D_k, where K has ell >= 2 ones and k^2 = ell.

    T_K has mean 0 in each of its ell coordinates. So it is orthogonal to a feature that ignores one of them,
    or is affine on the cube, and some other feature must be drawn. The direction of such a feature comes from
    one of the 2^ell points with K's support, or from the origin, and its bias is less than ||w||_1 in size.
    """
    from flint import arb

    d, ell = size["d"], size["ℓ"]
    points = 2**ell if informed else lattice_count(dim=d, radius_squared=ell)
    useful = (2**ell * (arb(ell) / d).sqrt() + 1) / (2 * points)
    width = arb(2).log() / -(1 - useful).log()
    return {"d": d, "ell": ell, "W": int(width.lower().ceil().unique_fmpz())}


#: The options of an instance check on `by_support`.
UNDER_D_K = {
    "over": [
        {"d": d, "ℓ": ell}
        for ell, dims in ((2, (4, 10, 100)), (3, (12, 30, 100)), (4, (60, 200)))
        for d in dims
    ],
    "about": r"targets $4 \epsilon T_K$ with $\ell$ = 2, 3 or 4 ones in $K$, "
    r"under $\mathcal{D}_k$ with $k^2 = \ell$",
    "measure": by_support,
    "control": Control("every direction has the support of $K$", measure=partial(by_support, informed=True)),
}


def on_points(size, symmetric=True):
    """The minimum width of 4 eps phi_1, where mu is uniform on the points e_1, ..., e_N.

    The features are relu(x_i + t), and the family is the same N functions, normalised.
    """
    N, t = size["N"], Fraction(size["t"])
    family = [tuple(t.numerator + t.denominator * (i == j) for j in range(N)) for i in range(N)]
    # Sets of one size that lack the first feature are alike, and those that hold it succeed.
    sizes = Counter({s: comb(N - 1, s - 1) for s in range(1, N + 1)})
    for s in range(N):
        if spans.distances(family[:1], family[1 : s + 1])[0] <= Fraction(1, 16):
            sizes[s] += comb(N - 1, s)
    width = _least_width(sizes, N, Fraction(1, N)) if symmetric else _least_width({0: 0, 1: 1}, 1, 1)
    return {"N": N, "t": t, "kappa": f"sqrt({spans.coherence_squared(family)})", "W": width}


def on_points_with_one_feature(size):
    return on_points(size, symmetric=False)


def permuted(w, orders=permutations):
    """The lines of the display on page 31, as laws of vectors indexed by the family.

    Here mu is uniform on {-1, 0, 2}^3, phi_i(x) = x_i^2 + x_i, and a feature has a random order of w and the
    bias 0 or 1/2. Each gap counts the permutations of the variables at which two lines differ.
    """
    points = list(product((-1, 0, 2), repeat=3))
    features = [(v, b) for v in orders(tuple(map(Fraction, w))) for b in (0, Fraction(1, 2))]
    values = [{x: max(spans.dot(v, x) - b, 0) for x in points} for v, b in features]

    def law(inside, outside, members):
        def inner(g, i):
            return sum(g[inside(x)] * (outside(x)[i] ** 2 + outside(x)[i]) for x in points)

        return sorted([inner(g, i) for i in members] for g in values)

    gaps = Counter()
    for order in permutations(range(3)):
        images = [order.index(i) for i in range(3)]
        move = {x: tuple(x[j] for j in order) for x in points}.get
        lines = [
            (tuple, tuple, range(3)),
            (tuple, move, images),
            (move, move, images),
            (tuple, tuple, images),
        ]
        laws = [law(*line) for line in lines]
        gaps.update({f"Delta{j}": laws[j - 1] != laws[j] for j in (1, 2, 3)})
    return {name: int(count) for name, count in gaps.items()}


def unpermuted(w):
    return permuted(w, orders=lambda v: [v])


def subset_family(size, first=0):
    """The indicator vectors of the sets of ell coordinates, and the orbit of the first of them."""
    d, ell = size["d"], size["ℓ"]
    family = {K for K in product((0, 1), repeat=d) if first <= sum(K) - ell <= 0}
    return {"d": d, "ell": ell, "N": len(family), "n": len(set(permutations(max(family))))}


def subset_family_with_smaller_sets(size):
    return subset_family(size, first=-1)


def orthant(n, d):
    """The K in N^d with squared norm at most n."""
    from flint import fmpz_poly

    squares = {i * i for i in range(int(n) + 1)}
    one = fmpz_poly([int(m in squares) for m in range(int(n) + 1)])
    return int(sum(one.pow_trunc(int(d), int(n) + 1).coeffs()))
