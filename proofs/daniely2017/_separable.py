"""The exact instances of Theorems 1 and 3: polynomial targets, separable functions and networks."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from flint import fmpq, fmpq_poly

from lemmacheck.approx import harmonic_dimension as N

from ._harmonics import projected_norm_squared
from ._spheres import P, Spheres, dot, polynomial, rational, some_unit_vectors, unit_vectors


class Separable(NamedTuple):
    """The sum of b[k][l] P_k(<v, x>) P_l(<v', x'>)."""

    v: tuple
    v_prime: tuple
    b: tuple


class Sum(NamedTuple):
    """f = sum of a[i] P_i(<x, x'>), and the separable functions g."""

    d: int
    n: int
    a: tuple
    g: tuple

    def __str__(self):
        return f"d = {self.d}, n = {self.n}, f with Legendre coefficients {self.a}, r = {len(self.g)}"


def sums():
    """A hypothesis strategy. Half of the g_j lean towards f, which is where the bound is nearest to tight."""
    from hypothesis import strategies as st

    @st.composite
    def build(draw):
        d, size = draw(st.integers(2, 4)), draw(st.integers(2, 4))
        a = draw(st.tuples(*[st.integers(-9, 9)] * size))
        g = []
        for _ in range(draw(st.integers(1, 3))):
            v, share = draw(unit_vectors(d)), Fraction(1, draw(st.integers(1, 8)))
            if draw(st.booleans()):
                g.append(Separable(v, v, _diagonal([share * c for c in a])))
            else:
                b = draw(st.tuples(*[st.tuples(*[st.integers(-3, 3)] * size)] * size))
                g.append(
                    Separable(v, draw(unit_vectors(d)), tuple(tuple(share * c for c in row) for row in b))
                )
        return Sum(d, draw(st.integers(0, size - 1)), a, tuple(g))

    return build()


def _diagonal(entries):
    return tuple(tuple(c if k == l else 0 for l in range(len(entries))) for k, c in enumerate(entries))


def _function(s, g, keep=lambda k, l: True):
    terms = [(k, l, c) for k, row in enumerate(g.b) for l, c in enumerate(row) if c and keep(k, l)]
    return sum((rational(c) * s.tensor(k, g.v, l, g.v_prime) for k, l, c in terms), s.zero)


def _target(case):
    return sum(c * P(case.d, i) for i, c in enumerate(case.a))


def theorem_3(case, separable=True):
    """With `separable=False` the one g is f itself."""
    s, phi = Spheres(case.d), _target(case)
    f = s.inner_product_function(phi)
    g = [_function(s, g_j) for g_j in case.g] if separable else [f]
    return {
        "d": case.d,
        "n": case.n,
        "eps": f"sqrt({s.norm_squared(f - sum(g))})",
        "A": f"sqrt({projected_norm_squared(case.d, case.n, phi)})",
        "S": " + ".join(f"sqrt({s.norm_squared(g_j)})" for g_j in g),
    }


def diagonal_part(case, keep=lambda k, l: k == l):
    """The error, and the largest growth of a squared norm, when each g_j is cut to the terms kept."""
    s = Spheres(case.d)
    f = s.inner_product_function(_target(case))
    whole, cut = [_function(s, g) for g in case.g], [_function(s, g, keep) for g in case.g]
    return {
        "D0": s.norm_squared(f - sum(whole)),
        "D1": s.norm_squared(f - sum(cut)),
        "Delta": max(s.norm_squared(c) - s.norm_squared(w) for c, w in zip(cut, whole, strict=True)),
    }


def last_chain(case, index_shift=0):
    """The left side and lines 1, 3 and 4, with alpha_i = a_i/sqrt(N_i) and beta_i = b_ii/N_i."""
    d, n, a, gs = case
    s, degrees = Spheres(d), range(len(a))
    f = [a[i] * s.inner_product_function(P(d + index_shift, i)) for i in degrees]
    g = [sum(rational(g.b[i][i]) * s.tensor(i, g.v, i, g.v_prime) for g in gs) for i in degrees]
    terms = [s.norm_squared(f[i] - g[i]) for i in degrees]
    cross = sum(
        rational(g.b[i][i]) * a[i] * P(d, i)(rational(dot(g.v, g.v_prime))) / N(d, i) ** 2
        for i in degrees[n:]
        for g in gs
    )
    return {
        "D": s.norm_squared(sum(f) - sum(g)),
        "I1": sum(terms),
        "I3": sum(fmpq(a[i] ** 2, N(d, i)) - 2 * s.mean(f[i] * g[i]) for i in degrees[n:]),
        "I4": projected_norm_squared(d, n, _target(case)) - 2 * cross,
    }


def triples():
    return [(d, *indices) for d in (2, 3, 4) for indices in product(range(4), repeat=3)]


@cache
def equation_2(case, same_point=False):
    """The left side of (2) and its lines 2, 3 and 5, each divided by sqrt(N_n N_i N_j).

    With `same_point`, the left side has x' = x, and line 3 has the P_n of dimension d + 1.
    """
    d, n, i, j = case
    s, (_, v, v_prime) = Spheres(d), some_unit_vectors(d)
    other = s.x if same_point else s.x_prime
    h, first, second = s.of(P(d, n), s.x, other), s.of(P(d, i), v, s.x), s.of(P(d, j), v_prime, other)
    return {
        "I0": s.mean(h * first * second),
        "I2": s.mean(first * s.mean_over_x_prime(s.inner_product_function(P(d, n)) * second)),
        "I3": (n == j) * s.mean(first * s.of(P(d + same_point, n), s.x, v_prime)) / N(d, n),
        "I5": (n == j == i) * P(d, n)(rational(dot(v, v_prime))) / N(d, n) ** 2,
    }


class Network(NamedTuple):
    """A network with sigma(t) = t^power, as rows (w2, W1, W1', b1) and a bias, and f by its coefficients."""

    d: int
    n: int
    f: tuple
    B: Fraction
    power: int
    neurons: tuple
    bias: Fraction

    def __str__(self):
        zero = not (self.bias or any(w2 for w2, *_ in self.neurons))
        network = "the zero network" if zero else f"a network with σ(t) = t^{self.power}"
        return f"{network}, against f(x) = {polynomial(self.f)}"


def zero_network(d, n, f):
    return Network(d, n, f, 1, 1, ((0, (0,) * d, (0,) * d, 0),), 0)


def networks():
    """The zero network, one that computes <x, x'>, and a cubic one, against small and large targets."""
    cases = []
    for d, n, scale in product((2, 3, 4), (1, 2, 3), (1, 15, 2000)):
        axes = [tuple(int(i == j) for j in range(d)) for i in range(d)]
        squares = tuple((Fraction(1, 2), axis, axis, 0) for axis in axes)
        _, v, w = some_unit_vectors(d)
        cubes = ((1, v, w, Fraction(1, 3)), (Fraction(-1, 2), w, w, -1))
        for f in [(0, scale), (1, 0, -scale, scale)]:
            cases.append(zero_network(d, n, f))
            cases += [Network(d, n, f, B, 2, squares, -1) for B in (1, Fraction(1, 100))]
            cases.append(Network(d, n, f, 1, 3, cubes, Fraction(1, 2)))
    return cases


def theorem_1(case):
    d, n, f, B, power, neurons, bias = case
    s, phi, t = Spheres(d), polynomial(f), fmpq_poly([0, 1])
    network = rational(bias) + sum(
        rational(w2) * (s.of(t, w, s.x) + s.of(t, w_prime, s.x_prime) + rational(b)) ** power
        for w2, w, w_prime, b in neurons
    )
    return {
        "d": d,
        "n": n,
        "r": len(neurons),
        "B": B,
        "M": f"sqrt({4 * d}) + 1" if B == power == 1 else f"((sqrt({4 * d}) + 1) * {B})^{power}",
        "w": max(abs(c) for w2, w, w_prime, b in neurons for c in (w2, *w, *w_prime, b, bias)),
        "eps": f"sqrt({s.norm_squared(network - s.inner_product_function(phi))})",
        "A": f"sqrt({projected_norm_squared(d, n, phi)})",
    }
