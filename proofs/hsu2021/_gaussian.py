"""Gaussian integrals of functions that are one polynomial for x < 0 and another for x > 0.

The integral of x^n over a half-line is rational for even n, and a rational multiple of 1/sqrt(2 pi) for odd
n. So an integral is held as those two rational numbers, and equalities are exact.
"""

from functools import cache
from itertools import combinations, permutations
from math import factorial, prod

from flint import arb, fmpq, fmpq_poly

from ._spans import dot


@cache
def _hermite(n):
    """He_n, which is sqrt(n!) h_n, by Rodrigues' formula: each degree applies x - d/dx."""
    if n == 0:
        return fmpq_poly([1])
    return fmpq_poly([0, 1]) * _hermite(n - 1) - _hermite(n - 1).derivative()


def _mean(left, right):
    parts = [fmpq(0), fmpq(0)]
    for side, polynomial in ((-1, left), (1, right)):
        for n, c in enumerate(polynomial.coeffs()):
            parts[n % 2] += c * side**n * prod(range(n - 1, 0, -2))
    return parts[0] / 2, parts[1]


def _against(f, n):
    return _mean(*(piece * _hermite(n) for piece in f))


def _ball(mean):
    return mean[0] + mean[1] / (2 * arb.pi()).sqrt()


def inner(degrees, norm=factorial):
    """The square of <h_m, h_n>, with its sign."""
    m, n = degrees
    value = _against([_hermite(m)] * 2, n)[0]
    return {"m": m, "n": n, "P": value * abs(value) / (norm(m) * norm(n))}


def inner_without_norms(degrees):
    return inner(degrees, norm=lambda _: 1)


def pieces():
    """The coefficients of two polynomials that agree at 0 in value and slope."""
    from hypothesis import strategies as st

    def numbers(least, most):
        return st.lists(st.integers(-5, 5), min_size=least, max_size=most)

    return st.builds(lambda both, a, b: (both + a, both + b), numbers(2, 2), numbers(0, 4), numbers(0, 4))


def derivative(coefficients):
    """How far <f', He_n> is from <f, He_(n+1)>, which term-by-term differentiation gives, for n <= 8."""
    f = [fmpq_poly(piece) for piece in coefficients]
    slope = [piece.derivative() for piece in f]
    pairs = [pair for n in range(9) for pair in zip(_against(slope, n), _against(f, n + 1), strict=True)]
    return {"Delta": sum(abs(a - b) for a, b in pairs)}


def tail(size):
    """The squared distance of a function with two slopes from the polynomials of degree at most n."""
    f, n = [fmpq_poly([size.get("jump", 0) * j, a]) for j, a in enumerate(size["slopes"])], size["n"]
    alpha = [_ball(_against(f, j)) / arb(factorial(j)).sqrt() for j in range(n + 1)]
    D = _ball(_mean(*(piece**2 for piece in f))) - sum(a * a for a in alpha)
    return {"L": max(map(abs, size["slopes"])), "n": n, "D": D, "beta": max(abs(a).upper() for a in alpha)}


def tail_with_a_jump(size):
    return tail({**size, "jump": 3})


def packing(size, signs=(1,)):
    """The coherence of the normalised sin(L<v, x>), for v along the e_i + e_j and the e_i - e_j."""
    d, L = size["d"], size["L"]
    vectors = [
        [a * ((t == i) + b * (t == j)) for t in range(d)]
        for i, j in combinations(range(d), 2)
        for a in signs
        for b in (1, -1)
    ]
    overlap = {twice: (arb(L * L * twice) / 2).sinh() / arb(L * L).sinh() for twice in range(3)}
    square = sum(overlap[abs(dot(u, v))] ** 2 for u, v in permutations(vectors, 2))
    return {"d": d, "L": L, "N": len(vectors), "kappa": square.sqrt()}


def packing_with_opposites(size):
    return packing(size, signs=(1, -1))
