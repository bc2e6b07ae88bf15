"""Write a polynomial as a sum of weighted squares, exactly, from Gram matrices that Clarabel finds.

The program asks for the matrices whose least eigenvalue t is greatest. If t is 0, as it is for a tight
inequality, the null spaces are rounded to rational ones and taken out of the bases, and it is solved again.
Once t is positive, the Cholesky factors of the matrices less t/2 are rounded. What that leaves is t/2 times
the identity and a small exact correction, so it is diagonally dominant, and is a sum of squares too.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from lemmacheck.prover.budget import Budget
from lemmacheck.prover.semidefinite import most_definite

Exponents = tuple[int, ...]
Squares = list[tuple[fmpq, Any]]  # weights, and the polynomials that are squared
#: A linear map on polynomials. The sum is to equal the target under it.
Image = Callable[[Any], dict[Hashable, fmpq]]

_ROUNDS = 5
_POSITIVE, _NEGATIVE = 2e-8, -2e-6  # the values of t that count as such


@dataclass
class Block:
    """The weight times the squares of combinations of the basis, whose rows combine the monomials."""

    weight: Any
    monomials: list[Exponents]
    basis: list[list[fmpq]]

    def polynomial(self, row: Sequence[fmpq]) -> Any:
        return self.weight.context().from_dict(dict(zip(self.monomials, row, strict=True)))

    def annihilate(self, conditions: list[list[fmpq]]) -> None:
        """Keep the combinations of the basis on which these linear forms vanish."""
        if not conditions or not self.basis:
            return
        echelon, rank = fmpq_mat(conditions).rref()
        rows = echelon.tolist()[:rank]
        pivots = [next(j for j, entry in enumerate(row) if entry) for row in rows]
        kept = []
        for free in (j for j in range(len(self.basis)) if j not in pivots):
            combination = [fmpq(j == free) for j in range(len(self.basis))]
            for pivot, row in zip(pivots, rows, strict=True):
                combination[pivot] = -row[free]
            kept.append(combination)
        self.basis = (fmpq_mat(kept) * fmpq_mat(self.basis)).tolist() if kept else []


def cost(blocks: Sequence[Block]) -> int:
    """The steps that one program takes."""
    entries = [len(block.basis) * (len(block.basis) + 1) // 2 for block in blocks]
    return 500 + sum(8 * count + count**2 // 20 + count**3 // 20_000 for count in entries)


def decompose(target: Any, blocks: list[Block], image: Image, budget: Budget) -> list[Squares] | None:
    """For each block its squares, or None."""
    budget.spend(cost(blocks) // 4)
    wanted = image(target)
    if not wanted:
        return [[] for _ in blocks]
    rows = {key: place for place, key in enumerate(wanted)}
    cells = [_cells(block, image, rows) for block in blocks]
    scale = max(map(abs, wanted.values()))
    right = np.zeros(len(rows))
    right[: len(wanted)] = [float(value / scale) for value in wanted.values()]
    for _ in range(_ROUNDS):
        live = [place for place, block in enumerate(blocks) if block.basis]
        if not live:
            return None
        budget.spend(cost(blocks))
        matrix = np.hstack([_columns(blocks[place], *cells[place], len(rows)) for place in live])
        left, singular, across = np.linalg.svd(matrix, full_matrices=False)
        rank = int((singular > 1e-10 * singular[0]).sum())
        projected = left[:, :rank].T @ right
        if np.abs(left[:, :rank] @ projected - right).max() > 1e-9:
            return None
        sizes = [len(blocks[place].basis) for place in live]
        least, grams = most_definite(across[:rank], projected / singular[:rank], sizes)
        if least < _NEGATIVE:
            return None
        if least > _POSITIVE:
            found = _rounded(
                target / scale, [blocks[p] for p in live], grams, least, across[:rank], image, budget
            )
            if found is not None:
                squares = dict(zip(live, found, strict=True))
                return [[(w * scale, root) for w, root in squares.get(p, [])] for p in range(len(blocks))]
        if not _restrict([blocks[place] for place in live], grams):
            return None
    return None


def _cells(block: Block, image: Image, rows: dict[Hashable, int]) -> tuple[Any, list[dict[int, float]]]:
    """For each pair of monomials, the number of their product; and the image of each product."""
    monomials = block.monomials if block.basis else []
    numbers: dict[Exponents, int] = {}
    sums = [[tuple(p + q for p, q in zip(a, b, strict=True)) for b in monomials] for a in monomials]
    table = np.array([[numbers.setdefault(product, len(numbers)) for product in line] for line in sums])
    images = (image(block.weight * block.weight.context().from_dict({product: 1})) for product in numbers)
    return table, [
        {rows.setdefault(key, len(rows)): float(c) for key, c in found.items()} for found in images
    ]


def _columns(block: Block, table: Any, images: list[dict[int, float]], height: int) -> Any:
    """A column for each entry on or below the diagonal, scaled as Clarabel wants them."""
    dense = np.zeros((height, len(images)))
    for column, found in enumerate(images):
        dense[list(found), column] = list(found.values())
    basis = np.array([[float(entry) for entry in row] for row in block.basis])
    i, j = np.tril_indices(len(basis))
    return (basis @ dense[:, table] @ basis.T)[:, i, j] * np.where(i == j, 1, 2**0.5)


def _restrict(blocks: list[Block], grams: list[Any]) -> bool:
    """Take out the directions whose eigenvalues lie below the widest gap among the small ones."""
    spectra = [np.linalg.eigh(gram) for gram in grams]
    values = np.sort(np.maximum(np.concatenate([spectrum[0] for spectrum in spectra]), 1e-10))
    gaps = np.where(values[:-1] < 1e-4 * values[-1], values[1:] / values[:-1], 0)
    if not len(gaps) or gaps.max() < 10:
        return False
    below = values[gaps.argmax()]
    for block, (eigenvalues, vectors) in zip(blocks, spectra, strict=True):
        block.annihilate(_rational_rows(vectors[:, eigenvalues <= below].T))
    return True


def _rational_rows(rows: Any) -> list[list[fmpq]]:
    """An echelon form of the rows, rounded at the finest tolerance at which it is too simple to be chance."""
    if not len(rows):
        return []
    echelon = np.linalg.solve(rows[:, _independent(rows)], rows)
    for tolerance in (1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2):
        rounded = [[_simplest(entry, tolerance) for entry in row] for row in echelon]
        if math.lcm(*[int(entry.q) for row in rounded for entry in row]) < 0.05 / tolerance:
            break
    return rounded


def _simplest(value: float, tolerance: float) -> fmpq:
    denominator = 1
    while abs((near := Fraction(value).limit_denominator(denominator)) - value) > tolerance:
        denominator *= 2
    return fmpq(near.numerator, near.denominator)


def _independent(rows: Any) -> list[int]:
    """As many columns as there are rows, each the furthest from the span of those before it."""
    rest, chosen = rows.copy(), []
    for _ in rows:
        chosen.append(int((rest * rest).sum(axis=0).argmax()))
        unit = rest[:, chosen[-1]] / np.linalg.norm(rest[:, chosen[-1]])
        rest -= np.outer(unit, unit @ rest)
    return chosen


def _rounded(
    target: Any,
    blocks: list[Block],
    grams: list[Any],
    least: float,
    matrix: Any,
    image: Image,
    budget: Budget,
) -> list[Squares] | None:
    unit = 2 ** int(np.log2(1e4 / least))
    margin = fmpq(int(least / 2 * unit), unit)
    bases = [[block.polynomial(row) for row in block.basis] for block in blocks]
    squares: list[Squares] = []
    for block, basis, gram in zip(blocks, bases, grams, strict=True):
        try:
            factor = np.linalg.cholesky(gram - float(margin) * np.eye(len(gram))).T
        except np.linalg.LinAlgError:
            return None
        whole = fmpq_mat([[round(entry * unit) for entry in row] for row in factor]) * fmpq_mat(block.basis)
        squares.append([(fmpq(1, unit**2), block.polynomial(row)) for row in whole.tolist()])
        target -= block.weight * sum(w * root**2 for w, root in [*squares[-1], *((margin, b) for b in basis)])
    entries = [(k, i, j) for k, basis in enumerate(bases) for i in range(len(basis)) for j in range(i + 1)]
    chosen = [entries[column] for column in _independent(matrix)]
    budget.spend(len(chosen) ** 3 // 300)
    correction = _solve(
        [image(blocks[k].weight * bases[k][i] * bases[k][j]) for k, i, j in chosen], image(target)
    )
    if correction is None:
        return None
    diagonal = [[margin] * len(basis) for basis in bases]
    for (k, i, j), value in zip(chosen, correction, strict=True):
        if i == j:
            diagonal[k][i] += value
        elif value:
            squares[k].append((abs(value) / 2, bases[k][i] + (1 if value > 0 else -1) * bases[k][j]))
            diagonal[k][i] -= abs(value) / 2
            diagonal[k][j] -= abs(value) / 2
    if any(weight <= 0 for weights in diagonal for weight in weights):
        return None
    return [[*squares[k], *zip(diagonal[k], bases[k], strict=True)] for k in range(len(blocks))]


def _solve(columns: list[dict[Hashable, fmpq]], right: dict[Hashable, fmpq]) -> list[fmpq] | None:
    """The exact weights of independent columns whose sum is `right`."""
    keys = dict.fromkeys(key for column in (*columns, right) for key in column)
    echelon, rank = fmpq_mat([[column.get(key, 0) for column in (*columns, right)] for key in keys]).rref()
    if rank != len(columns) or echelon[rank - 1, rank - 1] != 1:
        return None
    return [echelon[row, rank] for row in range(rank)]
