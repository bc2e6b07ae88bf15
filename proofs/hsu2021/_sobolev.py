"""Sums over multi-indices, and Sobolev norms of trigonometric polynomials, term by term."""

from itertools import product
from math import factorial, prod

from flint import arb, fmpq


def _indices(d, m):
    return [M for M in product(range(m + 1), repeat=d) if sum(M) == m]


def _power(K, M):
    return prod(entry ** (2 * order) for entry, order in zip(K, M, strict=True))


def frequencies():
    """Frequencies in up to four dimensions, each with the orders 1 to 4."""
    vectors = [(0,), (1,), (3,), (1, 1), (2, -1), (0, 5), (1, 1, 1), (-3, 2, 1), (1, 1, 1, 1), (2, 0, -1, 4)]
    return [{"K": K, "order": m} for K in vectors for m in range(1, 5)]


def sums(size, weight=factorial):
    """Over |M| = m: the sum A of the K^(2M), and the sum B with the weights m!/M!."""
    K, m = size["K"], size["order"]
    indices = _indices(len(K), m)
    return {
        "m": m,
        "n": sum(entry**2 for entry in K),
        "A": sum(_power(K, M) for M in indices),
        "B": sum(fmpq(factorial(m), prod(map(weight, M))) * _power(K, M) for M in indices),
    }


def sums_without_factorials(size):
    return sums(size, weight=lambda _: 1)


def weight(K, s):
    """c_{K,s}, which is the squared Sobolev norm of T_K."""
    return sum(arb.pi() ** (2 * m) * _power(K, M) for m in range(s + 1) for M in _indices(len(K), m))


def norms(size, stretch=1):
    """The squared norm of 4 T_K, and a gamma for which the radius in Theorem 39 just passes that of K."""
    K, s = size["K"], size["order"]
    n = max(1, sum(entry**2 for entry in K))
    gamma = (4 * arb(s + 1).sqrt() * (arb.pi() ** 2 * n) ** fmpq(s, 2)).ceil().unique_fmpz()
    return {"s": s, "n": n, "gamma": gamma, "F": 16 * weight([stretch * entry for entry in K], s)}


def norms_of_double(size):
    return norms(size, stretch=2)


def polynomials():
    """An order s, the coefficients of a trigonometric polynomial by frequency, and eps."""
    from hypothesis import strategies as st

    def in_dimension(d):
        frequency = st.tuples(*[st.integers(-4, 4)] * d)
        return st.dictionaries(frequency, st.integers(-9, 9).filter(bool), min_size=1, max_size=5)

    return st.tuples(st.integers(1, 3), st.integers(1, 3).flatmap(in_dimension), st.integers(1, 9))


def truncated(instance, radius, shrink=1):
    """The error of keeping the frequencies within the radius, with gamma the norm rounded up."""
    s, alpha, eps = instance
    gamma = int(
        (sum(a * a * weight(K, s) for K, a in alpha.items()).sqrt() + 1).upper().floor().unique_fmpz()
    )
    k = radius(gamma, s, eps)
    k = (k if isinstance(k, arb) else arb(fmpq(k.numerator, k.denominator))) / shrink
    kept = [a for K, a in alpha.items() if sum(entry**2 for entry in K) <= k * k]
    F = sum(a * a for a in alpha.values())
    beta = max(map(abs, kept), default=0)
    return {"gamma": gamma, "eps": eps, "F": F, "D": F - sum(a * a for a in kept), "beta": beta}
