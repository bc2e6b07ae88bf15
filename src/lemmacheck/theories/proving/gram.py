"""Weights for some facts, at which what is left of a goal is a positive semidefinite Gram matrix.

Clarabel finds them in floating point. A tight bound leaves a singular matrix, which no rounding keeps
semidefinite, so its null vectors are rounded first, and the weights are then mended by exact elimination to
keep them. All of this only suggests: the caller checks the identity.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import clarabel
import numpy as np
from flint import fmpq, fmpq_mat
from scipy import sparse

from lemmacheck.prover.simplex import Linear

#: For each monomial of the Gram matrix, its row and its column, the row being no later.
Places = Mapping[Hashable, tuple[int, int]]
Square = tuple[Fraction, list[Fraction]]
_ROUNDINGS = ((1e-5, 100), (1e-7, 2000))  # the least eigenvalue that counts, and the largest denominator
_LEAST_WEIGHT = 1e-6
_GRID = 2**20


def certificates(
    goal: Linear, facts: Sequence[Linear], places: Places, size: int
) -> Iterator[tuple[list[Fraction], list[Square]]]:
    """The facts' weights, and the squares that are left, each as a weight and a combination."""
    parts = [_Split(poly, places, size) for poly in (goal, *facts)]
    weights = _solved(parts, size)
    if weights is None:
        return
    rest = parts[0].floats - sum(
        weight * part.floats for weight, part in zip(weights, parts[1:], strict=True)
    )
    support = [k for k, weight in enumerate(weights) if weight > _LEAST_WEIGHT]
    for least, denominator in _ROUNDINGS:
        null = _null_vectors(rest, least, denominator)
        exact = _mended(parts[0], [parts[k + 1] for k in support], [weights[k] for k in support], null)
        if exact is None or any(weight < 0 for weight in exact):
            continue
        matrix = parts[0].matrix
        for k, weight in zip(support, exact, strict=True):
            matrix = matrix - parts[k + 1].matrix * weight
        if (squares := _factored(matrix, size)) is not None:
            found = dict(zip(support, map(_fraction, exact), strict=True))
            yield [found.get(k, Fraction(0)) for k in range(len(facts))], squares


class _Split:
    """A polynomial as a symmetric matrix and its other terms."""

    def __init__(self, poly: Linear, places: Places, size: int) -> None:
        self.matrix, self.floats = fmpq_mat(size, size), np.zeros((size, size))
        self.others: dict[Hashable, fmpq] = {}
        for mono, c in poly:
            value = fmpq(c.numerator, c.denominator)
            if mono not in places:
                self.others[mono] = value
                continue
            i, j = places[mono]
            value /= 1 if i == j else 2
            self.matrix[i, j] = self.matrix[j, i] = value
            self.floats[i, j] = self.floats[j, i] = float(value)


def _solved(parts: list[_Split], size: int) -> Any:
    names = list({mono: None for part in parts for mono in part.others})
    lower = np.tril_indices(size)
    scale = np.where(lower[0] == lower[1], 1, 2**0.5)
    columns = np.array(
        [
            [*(float(part.others.get(mono, 0)) for mono in names), *(part.floats[lower] * scale)]
            for part in parts
        ]
    ).T
    count = len(parts) - 1
    cones = [
        clarabel.ZeroConeT(len(names)),
        clarabel.PSDTriangleConeT(size),
        clarabel.NonnegativeConeT(count),
    ]
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, 60, 1
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
    matrix = sparse.csc_matrix(np.vstack([columns[:, 1:], -np.eye(count)]))
    right = np.concatenate([columns[:, 0], np.zeros(count)])
    nothing = sparse.csc_matrix((count, count))
    try:
        solution = clarabel.DefaultSolver(nothing, np.zeros(count), matrix, right, cones, settings).solve()
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # how a failure inside the solver arrives
            raise
        return None
    weights = np.array(solution.x)
    return weights if "Infeasible" not in str(solution.status) and np.isfinite(weights).all() else None


def _null_vectors(matrix: Any, least: float, denominator: int) -> fmpq_mat:
    """As columns, in echelon form, where their entries are most likely to be simple."""
    values, vectors = np.linalg.eigh(matrix)
    rows = vectors[:, values < least].T.copy()
    for k in range(len(rows)):
        pivot = np.abs(rows[k]).argmax()
        rows[k] /= rows[k, pivot]
        others = np.arange(len(rows)) != k
        rows[others] -= np.outer(rows[others, pivot], rows[k])
    entries = [Fraction(value).limit_denominator(denominator) for value in rows.T.flat]
    return fmpq_mat(len(matrix), len(rows), [fmpq(value.numerator, value.denominator) for value in entries])


def _mended(goal: _Split, facts: list[_Split], guesses: list[Any], null: fmpq_mat) -> list[fmpq] | None:
    """Weights near the guesses that cancel the other terms and leave a matrix with these null vectors."""
    names = list({mono: None for part in (goal, *facts) for mono in part.others})

    def conditions(part: _Split) -> list[fmpq]:
        return [*(part.others.get(mono, fmpq(0)) for mono in names), *(part.matrix * null).entries()]

    if not facts:
        return []
    # Elimination changes the first weights that it can, so the largest go first.
    order = sorted(range(len(facts)), key=lambda k: -guesses[k])
    weights = [fmpq(round(guess * _GRID), _GRID) for guess in guesses]
    columns = fmpq_mat([conditions(facts[k]) for k in order])
    missing = fmpq_mat([conditions(goal)]) - fmpq_mat([[weights[k] for k in order]]) * columns
    reduced, rank = fmpq_mat([*columns.tolist(), *missing.tolist()]).transpose().rref()
    for row in reduced.tolist()[:rank]:
        place = next(k for k, value in enumerate(row) if value)
        if place == len(facts):
            return None
        weights[order[place]] += row[-1]
    return weights


def _factored(matrix: fmpq_mat, size: int) -> list[Square] | None:
    """L D L^T. None if a pivot is negative. Any other indefinite matrix fails the caller's check."""
    squares = []
    for k in range(size):
        pivot = matrix[k, k]
        if pivot < 0:
            return None
        if pivot > 0:
            row = fmpq_mat([[matrix[k, j] / pivot for j in range(size)]])
            matrix = matrix - row.transpose() * row * pivot
            squares.append((_fraction(pivot), [_fraction(value) for value in row.entries()]))
    return squares


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))
