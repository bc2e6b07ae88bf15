"""The exact instances of Lemma 5 and Corollary 6: networks for piecewise linear functions, in rationals."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ._spheres import dot, unit_vectors


class Polygon(NamedTuple):
    """The function on [-R, R] that joins these values at equally spaced points."""

    R: Fraction
    values: tuple

    def __str__(self):
        return f"the broken line through {', '.join(map(str, self.values))} on [-{self.R}, {self.R}]"

    @property
    def corners(self):
        return [self.R * (Fraction(2 * i, len(self.values) - 1) - 1) for i in range(len(self.values))]

    @property
    def L(self):
        return max(abs(b - a) for a, b in pairwise(self.values)) * Fraction(len(self.values) - 1, 2) / self.R

    def at(self, x):
        place = (Fraction(x) / self.R + 1) * (len(self.values) - 1) / 2
        i = min(int(place), len(self.values) - 2)
        return self.values[i] + (place - i) * (self.values[i + 1] - self.values[i])


def _polygons(radii, most_corners):
    from hypothesis import strategies as st

    heights = st.integers(-4, 4).map(lambda k: Fraction(k, 4))
    values = st.lists(heights, min_size=2, max_size=most_corners).map(tuple)
    return st.builds(Polygon, st.sampled_from(radii), values).filter(lambda f: f.L > 0)


def lipschitz_functions():
    from hypothesis import strategies as st

    errors = st.integers(1, 20).map(lambda k: Fraction(k, 10))
    return st.tuples(_polygons([Fraction(1, 2), 1, Fraction(7, 3)], 6), errors)


def lemma_5(case, understate=1):
    """Both g and f are piecewise linear, so their corners give the largest error and slope."""
    from lemmacheck.approx import interpolating_network

    f, eps = case
    g = interpolating_network(f.at, f.R, f.L / understate, eps, exact=True)
    (gamma, minus_beta), (alpha, constant) = g.layers
    corners = sorted({*f.corners, *(-gamma[:, 0] * minus_beta)})
    line = [-f.R - 1, *corners, f.R + 1]
    graph = list(zip(line, g([[x] for x in line]), strict=True))
    return {
        "R": f.R,
        "L": f.L,
        "eps": eps,
        "delta": max(abs(y - f.at(x)) for x, y in graph[1:-1]),
        "m": g.widths[0],
        "beta": abs(minus_beta).max(initial=0),
        "alpha": abs(alpha).max(initial=0),
        "Delta": abs(constant[0] - f.at(0)) + sum(abs(weight) != 1 for weight in gamma[:, 0]),
        "s": max(abs((y1 - y0) / (x1 - x0)) for (x0, y0), (x1, y1) in pairwise(graph)),
    }


class Pair(NamedTuple):
    f: Polygon
    eps: Fraction
    x: tuple
    x_prime: tuple

    def __str__(self):
        x, x_prime = (", ".join(map(str, point)) for point in (self.x, self.x_prime))
        return f"f = {self.f}, ε = {self.eps}, x = ({x}), x' = ({x_prime})"


def pairs():
    """A function, an error and two unit vectors, which are often equal: there <x, x'> is at the edge."""
    from hypothesis import strategies as st

    @st.composite
    def build(draw):
        d = draw(st.integers(2, 3))
        x = draw(unit_vectors(d))
        eps = draw(st.sampled_from([Fraction(1, 3), Fraction(1, 2), Fraction(9, 10), Fraction(3)]))
        return Pair(draw(_polygons([1], 3)), eps, x, draw(st.just(x) | unit_vectors(d)))

    return build()


def layer_weights(case, stretch=1):
    """The largest weights of N_inner and N_f, layer by layer. N_f is built for `stretch` times f."""
    from lemmacheck.approx import Network, inner_product_network, interpolating_network

    f, eps, x, _ = case
    inner = inner_product_network(len(x), eps / (2 * f.L), exact=True)
    outer = interpolating_network(lambda t: stretch * f.at(t), 1, f.L, eps / 2, exact=True)
    u1, u2, v1 = (Network((layer,)).largest_weight for layer in (*inner.layers, outer.layers[0]))
    return {"L": f.L, "u1": u1, "u2": u2, "v1": v1, "v2": abs(outer.layers[1][0]).max(initial=0)}


def corollary_6(case, level_off=True, flip=1):
    """With `flip=-1` the network is given -x' for x'."""
    from lemmacheck.approx import depth3_network, inner_product_network, interpolating_network

    f, eps, x, x_prime = case
    d = len(x)
    network = depth3_network(f.at, d, f.L, eps, level_off=level_off, exact=True)
    inner = inner_product_network(d, eps / (2 * f.L), exact=True)([[*x, *x_prime]])[0]
    outer = interpolating_network(f.at, 1, f.L, eps / 2, level_off=level_off, exact=True)
    return {
        "d": d,
        "L": f.L,
        "eps": eps,
        "F": f.at(dot(x, x_prime)),
        "G": network([[*x, *(flip * c for c in x_prime)]])[0],
        "H": outer([[inner]])[0],
        "r": max(network.widths),
        "B": network.largest_weight,
    }
