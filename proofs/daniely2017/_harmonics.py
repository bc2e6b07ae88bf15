"""The exact quantities behind the checks of the definitions, Proposition 2 and Section 2.2."""

from itertools import combinations_with_replacement, product
from math import comb

from flint import fmpq, fmpq_mat, fmpq_poly, fmpz_mat

from lemmacheck.approx import legendre_energy, sphere_mean

from ._spheres import P, Spheres, dot, polynomial, rational, some_unit_vectors

POLYNOMIALS = [(1,), (0, 1), (2, -1, 3), (1, 4, 0, -5), (-1, 2, 3, 1, 2)]


def harmonic_polynomials(case, laplacian=True):
    """The dimension of the Laplacian's kernel on the homogeneous polynomials of degree n, by its rank."""
    d, n = case
    monomials = list(combinations_with_replacement(range(d), n))
    rank = 0
    if n >= 2 and laplacian:
        rows = {m: row for row, m in enumerate(combinations_with_replacement(range(d), n - 2))}
        matrix = fmpz_mat(len(rows), len(monomials))
        for column, m in enumerate(monomials):
            for i in set(m):
                if m.count(i) >= 2:
                    at = m.index(i)
                    matrix[rows[m[:at] + m[at + 2 :]], column] = m.count(i) * (m.count(i) - 1)
        rank = matrix.rank()
    return {"d": d, "n": n, "h": len(monomials) - rank}


def projected_norm_squared(d, n, phi):
    """The squared norm of what is left of phi after its Legendre terms of degree below n."""
    return sphere_mean(d, phi * phi) - legendre_energy(d, [sphere_mean(d, phi * P(d, k)) for k in range(n)])


def least_squares_residual(d, n, phi):
    """phi less its best approximation of degree below n, by the normal equations in powers of x."""
    powers = [fmpq_poly([0] * i + [1]) for i in range(n)]
    gram = fmpq_mat([[sphere_mean(d, p * q) for q in powers] for p in powers])
    return phi - fmpq_poly(gram.solve(fmpq_mat([[sphere_mean(d, phi * p)] for p in powers])).entries())


def distance_and_projection(case, extra_degree=0):
    d, n, coefficients = case
    phi = polynomial(coefficients)
    residual = least_squares_residual(d, n + extra_degree, phi)
    return {"D": sphere_mean(d, residual**2), "P": projected_norm_squared(d, n, phi)}


def legendre_products(case, measure_shift=0):
    d, i, j = case
    return {"d": d, "i": i, "delta": int(i == j), "c": sphere_mean(d + measure_shift, P(d, i) * P(d, j))}


def legendre_size(case, stretch=1):
    """P_n(1), and the sum of |c_j| in P_n(cos t) = sum of c_j exp(ijt), which bounds the sup norm."""
    d, n = case
    p = P(d, n)(fmpq_poly([0, stretch]))
    fourier = [fmpq(0)] * (2 * n + 1)
    for k, c in enumerate(p.coeffs()):
        for j in range(k + 1):
            fourier[n + k - 2 * j] += c * comb(k, j) / 2**k
    return {"v": p(1), "M": sum(map(abs, fourier))}


def zonal_cases():
    pairs = [
        (d, *pair) for d in range(2, 6) for pair in combinations_with_replacement(some_unit_vectors(d), 2)
    ]
    return [(d, i, j, v, w) for d, v, w in pairs for i, j in combinations_with_replacement(range(4), 2)]


def zonal_products(case, polynomial_shift=0):
    d, i, j, v, w = case
    s, e = Spheres(d), d + polynomial_shift
    inner = s.mean(s.of(P(e, i), v, s.x) * s.of(P(e, j), w, s.x))
    return {"d": d, "i": i, "delta": int(i == j), "c": inner, "P": P(e, i)(rational(dot(v, w)))}


def inner_product_norms(case, measure_shift=0):
    d, coefficients = case
    s, phi = Spheres(d), polynomial(coefficients)
    f = s.inner_product_function(phi)
    return {"F": s.norm_squared(f), "G": sphere_mean(d + measure_shift, phi * phi)}


def projection_of_series(case, index_shift=0):
    """The squared distance between the projection of sum a_i P_i and the sum's terms from n on."""
    d, n, a = case
    phi = sum(c * P(d, i) for i, c in enumerate(a))
    tail = sum(c * P(d, i) for i, c in enumerate(a) if i >= n + index_shift)
    s = Spheres(d)
    return {"D": s.norm_squared(s.inner_product_function(least_squares_residual(d, n, phi) - tail))}


def separable_norms(case, measure_shift=0):
    """For psi(s, t) = p(s) + q(t) + p(s) q(t)."""
    d, p, q = case[0], polynomial(case[1]), polynomial(case[2])
    s, (_, v, v_prime) = Spheres(d), some_unit_vectors(d)
    left, right = s.of(p, v, s.x), s.of(q, v_prime, s.x_prime)
    terms, e = [(p, p**0), (q**0, q), (p, q)], d + measure_shift
    square = sum(sphere_mean(e, a * c) * sphere_mean(e, b * f) for (a, b), (c, f) in product(terms, repeat=2))
    return {"F": s.norm_squared(left + right + left * right), "G": square}
