"""Ask Clarabel for a goal as weighted facts plus positive semidefinite Gram matrices, and round its answer.

All of this is floating point, and only suggests. A tight bound has a singular Gram matrix, which no rounding
of its entries keeps semidefinite. So its range is rounded, and the squares that are suggested lie in that
range: the factors of the matrix, and their sums and differences, whose cone holds every matrix nearby.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any

import clarabel
import numpy as np
from scipy import sparse

from lemmacheck.prover.budget import Budget
from lemmacheck.prover.simplex import C, Linear

Shape = tuple[int, Mapping[tuple[int, int], Linear]]
Roots = list[list[int | Fraction]]
#: Each try: the eigenvalue below which a direction counts as absent, and the range's largest denominator.
_ROUNDINGS = ((1e-4, 24), (1e-6, 400))
_LEAST_WEIGHT = 1e-6
_LARGEST_NUMBER = 10**12


def suggestions(
    goal: Linear, facts: Sequence[C], shapes: Sequence[Shape], budget: Budget
) -> Iterator[tuple[list[C], list[Roots]]]:
    """The facts that have a weight, and for each block the combinations of its basis to be squared."""
    columns = [(fact.poly, 1.0) for fact in facts]
    for size, entries in shapes:
        columns += [(entries[i, j], 1.0 if i == j else 2**0.5) for j in range(size) for i in range(j + 1)]
    budget.spend(200 + 6 * len(columns) + sum(size**4 for size, _ in shapes) // 40)
    if any(not -_LARGEST_NUMBER < c < _LARGEST_NUMBER for poly, _ in [*columns, (goal, 1)] for _, c in poly):
        return
    x = _solve(goal, columns, [fact.relation == "=" for fact in facts], [size for size, _ in shapes])
    if x is None:
        return
    support = [
        fact for fact, weight in zip(facts, x, strict=False) if fact.relation == "=" or weight > _LEAST_WEIGHT
    ]
    grams = _grams(x[len(facts) :], [size for size, _ in shapes])
    for least, denominator in _ROUNDINGS:
        yield support, [_roots(gram, least, denominator) for gram in grams]


def _solve(goal: Linear, columns: list[tuple[Linear, float]], free: list[bool], sizes: list[int]) -> Any:
    rows: dict[Hashable, int] = {mono: k for k, (mono, _) in enumerate(goal)}
    cells = [
        (float(c) * scale, rows.setdefault(mono, len(rows)), k)
        for k, (poly, scale) in enumerate(columns)
        for mono, c in poly
    ]
    signed = [k for k in range(len(columns)) if k >= len(free) or not free[k]]
    cells += [(-1.0, len(rows) + n, k) for n, k in enumerate(signed)]
    values, at_row, at_column = zip(*cells, strict=True)
    matrix = sparse.csc_matrix((values, (at_row, at_column)), shape=(len(rows) + len(signed), len(columns)))
    right = np.zeros(matrix.shape[0])
    for mono, c in goal:
        right[rows[mono]] = float(c)
    cones = [clarabel.ZeroConeT(len(rows)), clarabel.NonnegativeConeT(free.count(False))]
    cones += [clarabel.PSDTriangleConeT(size) for size in sizes]
    solution = _run(np.zeros(len(columns)), matrix, right, cones)
    if solution is None:
        return None
    x = np.array(solution.x)
    residual = np.abs((matrix @ x - right)[: len(rows)]).max()
    return x if "Infeasible" not in str(solution.status) and residual < 1e-5 else None


def most_definite(matrix: Any, right: Any, sizes: Sequence[int]) -> tuple[float, list[Any]]:
    """The greatest least eigenvalue of Gram matrices whose entries meet these equations, and the matrices.

    Clarabel is given the dual program, which has only as many variables as there are equations.
    """
    identity = np.concatenate([np.eye(size)[np.tril_indices(size)] for size in sizes])
    rows = sparse.csc_matrix(np.vstack([matrix @ identity, -matrix.T]))
    cones = [clarabel.ZeroConeT(1), *[clarabel.PSDTriangleConeT(size) for size in sizes]]
    solution = _run(right, rows, np.eye(1, rows.shape[0])[0], cones)
    if solution is None or "Infeasible" in str(solution.status) or not np.isfinite(solution.z).all():
        return -np.inf, []
    least = -solution.z[0]
    return least, _grams(np.array(solution.z[1:]) + least * identity, sizes)


def _run(costs: Any, matrix: Any, right: Any, cones: list[Any]) -> Any:
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_iter, settings.max_threads = False, 60, 1
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-11
    nothing = sparse.csc_matrix((len(costs), len(costs)))
    try:
        return clarabel.DefaultSolver(nothing, costs, matrix, right, cones, settings).solve()
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # how a failure inside the solver arrives
            raise
        return None


def _grams(entries: Any, sizes: Sequence[int]) -> list[Any]:
    grams, start = [], 0
    for size in sizes:
        gram = np.zeros((size, size))
        gram[np.tril_indices(size)] = entries[start : start + size * (size + 1) // 2]
        below = np.tril(gram, -1) / 2**0.5
        grams.append(below + below.T + np.diag(np.diag(gram)))
        start += size * (size + 1) // 2
    return grams


def _roots(gram: Any, least: float, denominator: int) -> Roots:
    """Cholesky's method with pivoting finds the range, in which each pivot's coordinate is free."""
    rest, pivots = gram.copy(), list[int]()
    while rest.diagonal().max() > least:
        pivots.append(int(rest.diagonal().argmax()))
        rest -= np.outer(rest[pivots[-1]], rest[pivots[-1]]) / rest[pivots[-1], pivots[-1]]
    if not pivots:
        return []
    core = gram[np.ix_(pivots, pivots)]
    span = [
        [Fraction(v).limit_denominator(denominator) for v in row]
        for row in np.linalg.solve(core, gram[pivots])
    ]
    factor = np.linalg.cholesky(core).T
    unit = 32 / factor.diagonal().min()
    factors: Roots = [
        [
            sum(round(weight * unit) * row[k] for weight, row in zip(weights, span, strict=True))
            for k in range(len(gram))
        ]
        for weights in factor
    ]
    mixed = [
        [p + sign * q for p, q in zip(a, b, strict=True)]
        for a, b in combinations(factors, 2)
        for sign in (1, -1)
    ]
    return factors + mixed
