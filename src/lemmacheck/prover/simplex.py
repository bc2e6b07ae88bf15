"""Write a goal as a combination of facts, by the simplex method in exact arithmetic, with Bland's rule.

A polynomial is here only a list of monomials with coefficients, and a monomial only a name. The weights are
not negative on the inequalities. They are a suggestion, which the caller or the kernel checks.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from flint import fmpq

from lemmacheck.prover.budget import Budget

Linear = Iterable[tuple[Hashable, Any]]  # the coefficients are rational
Row = dict[int, fmpq]
_GOAL = -1
_CELLS_PER_STEP = 12


class Column(Protocol):
    """The fact `poly relation 0`, where the relation is >, >= or =."""

    @property
    def poly(self) -> Linear: ...

    @property
    def relation(self) -> str: ...


C = TypeVar("C", bound=Column)


def weighted(
    goal: Linear, relation: str, facts: Sequence[C], budget: Budget
) -> tuple[Fraction, list[tuple[C, Fraction]]] | None:
    """A positive multiple of the goal, and the facts, with weights, whose sum it is.

    A strict goal needs a strict fact, and an equation takes only equations.
    """
    usable = useful(goal, [fact for fact in facts if relation != "=" or fact.relation == "="], budget)
    if usable is None:
        return None
    rows: dict[Hashable, Row] = {}
    for column, poly in ((_GOAL, goal), *enumerate(fact.poly for fact in usable)):
        for mono, c in poly:
            rows.setdefault(mono, {})[column] = fmpq(c.numerator, c.denominator)
    scale = len(usable)
    if relation == ">":
        # The goal may be taken more than once, so that the strict facts can weigh at least 1.
        for mono, _ in goal:
            rows[mono][scale] = -rows[mono][_GOAL]
        rows["strict"] = {k: fmpq(1) for k, fact in enumerate(usable) if fact.relation == ">"}
        rows["strict"].update({scale + 1: fmpq(-1), _GOAL: fmpq(1)})
    free = {k for k, fact in enumerate(usable) if fact.relation == "="}
    solution = _solve(list(rows.values()), free, budget)
    if solution is None:
        return None
    weights = {k: Fraction(int(value.p), int(value.q)) for k, value in sorted(solution.items()) if value}
    times = 1 + weights.get(scale, Fraction(0))
    terms = [(usable[k], weight) for k, weight in weights.items() if k < scale]
    return times, terms


def useful(
    goal: Linear, facts: list[C], budget: Budget, open_: frozenset[Hashable] = frozenset()
) -> list[C] | None:
    """Without the facts that bring in a monomial which nothing cancels. None if the goal has such a one.

    The monomials of `open_` can be cancelled by other means.
    """
    columns = [
        [
            (mono, sign)
            for mono, c in fact.poly
            for sign in ((1, -1) if fact.relation == "=" else (1 if c > 0 else -1,))
        ]
        for fact in facts
    ]
    budget.spend(sum(map(len, columns)) // 6)
    supply = Counter(key for column in columns for key in column)
    wanted = [(mono, 1 if c > 0 else -1) for mono, c in goal if mono not in open_]
    supply.update((mono, -sign) for mono, sign in wanted)
    alive, changed = list(range(len(facts))), True
    while changed:
        if not all(supply[key] for key in wanted):
            return None
        kept = []
        for k in alive:
            if facts[k].relation == "=":
                stuck = any(supply[m, 1] + supply[m, -1] <= 2 and m not in open_ for m, _ in columns[k])
            else:
                stuck = any(not supply[m, -sign] and m not in open_ for m, sign in columns[k])
            if stuck:
                supply.subtract(columns[k])
            else:
                kept.append(k)
        alive, changed = kept, len(kept) < len(alive)
    return [facts[k] for k in alive]


def _solve(rows: list[Row], free: set[int], budget: Budget) -> dict[int, fmpq] | None:
    """A solution in which only the free columns may be negative. Each row's right side is at `_GOAL`."""
    solved: list[tuple[int, Row]] = []
    for column in sorted(free):
        holding = [row for row in rows if column in row]
        if holding:
            pivot = min(holding, key=len)
            _eliminate(pivot, column, holding, budget)
            rows = [row for row in rows if row is not pivot]
            solved.append((column, pivot))
    counts = Counter(column for row in rows for column in row)
    basis: dict[int, Row] = {}
    for row in sorted(rows, key=len):
        columns = [column for column in row if column != _GOAL]
        if columns:
            column = min(columns, key=lambda k: (counts[k], k))
            _eliminate(row, column, rows, budget)
            basis[column] = row
        elif row:
            return None
    while (
        leaving := min((k for k, row in basis.items() if row.get(_GOAL, 0) < 0), default=None)
    ) is not None:
        row = basis.pop(leaving)
        entering = min((k for k, value in row.items() if value < 0 and k != _GOAL), default=None)
        if entering is None:
            return None
        _eliminate(row, entering, rows, budget)
        basis[entering] = row
    values = {column: row[_GOAL] for column, row in basis.items() if _GOAL in row}
    for column, row in reversed(solved):
        values[column] = row.get(_GOAL, fmpq(0)) - sum(c * values[k] for k, c in row.items() if k in values)
    return values


def _eliminate(pivot: Row, column: int, rows: list[Row], budget: Budget) -> None:
    scale = pivot[column]
    for k in pivot:
        pivot[k] /= scale
    cells = len(rows) // 8
    for row in rows:
        if row is not pivot and column in row:
            factor = row[column]
            cells += len(pivot)
            for k, value in pivot.items():
                if changed := row.get(k, 0) - factor * value:
                    row[k] = changed
                else:
                    del row[k]
    budget.spend(1 + cells // _CELLS_PER_STEP)
