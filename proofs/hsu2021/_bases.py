"""Orthonormal bases of L_2(mu) with rational values, for a measure mu on at most five points.

If the point i has mass w_i^2 and O is an orthogonal matrix, then g_j(i) = O_ij / w_i is such a basis. The
Cayley transform (I - S)(I + S)^-1 of a rational skew-symmetric matrix S is rational and orthogonal.
"""

from typing import NamedTuple

from flint import fmpq, fmpq_mat


class Space(NamedTuple):
    roots: list[int]  # the square roots of the masses
    skew: list[int]  # a square matrix, row by row; S is its difference from its transpose
    f: list[int]
    h: list[int]


def spaces():
    from hypothesis import strategies as st

    def of_size(n):
        def numbers(low, count):
            return st.lists(st.integers(low, 9), min_size=count, max_size=count)

        return st.builds(Space, numbers(1, n), numbers(-9, n * n), numbers(-9, n), numbers(-9, n))

    return st.integers(1, 5).flatmap(of_size)


def _diagonal(entries):
    return fmpq_mat([[entry * (i == j) for j in range(len(entries))] for i, entry in enumerate(entries)])


def _size(matrix):
    return sum(abs(entry) for entry in matrix.entries())


def expansions(space, stretch=1):
    """The coefficients of f and h, found by solving a linear system, beside their inner products."""
    n = len(space.roots)
    one, skew = _diagonal([1] * n), fmpq_mat(n, n, space.skew)
    skew -= skew.transpose()
    basis = _diagonal([fmpq(stretch, w) for w in space.roots]) * (one - skew) * (one + skew).inv()
    mass = _diagonal([w * w for w in space.roots])
    f, h = fmpq_mat(n, 1, space.f), fmpq_mat(n, 1, space.h)
    alpha, beta = basis.solve(f), basis.solve(h)
    return {
        "Delta_G": _size(basis.transpose() * mass * basis - one),
        "r": basis.rank(),
        "n": n,
        "Delta": _size(alpha - basis.transpose() * mass * f),
        "F": (f.transpose() * mass * f)[0, 0],
        "A": (alpha.transpose() * alpha)[0, 0],
        "P": (f.transpose() * mass * h)[0, 0],
        "B": (alpha.transpose() * beta)[0, 0],
    }


def stretched(space):
    return expansions(space, stretch=2)
