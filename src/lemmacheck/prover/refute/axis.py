"""Where one variable may go, once the variables before it have values.

The hypotheses, solved for the variable, give edges that cut the line into cells, and one trial in each cell
tells which cells are allowed. All of this only guides the search: each point is checked against the
hypotheses as typed before anything is concluded from it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise
from random import Random
from typing import TypeAlias

from flint import fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Env, Evaluator
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.evaluate.simplest import simplest_between
from lemmacheck.formula.tree import Expr, Prop

#: A formula may use the variables before this one, and then moves with them.
Coordinate: TypeAlias = fmpq | Expr
Cell = tuple[fmpq | None, fmpq | None]  # None for an infinite end

_TEN = fmpq(10)
_PLAIN_VALUES = "1 0 2 1/2 -1 3 1/10 -1/2 10 -2 1/4 3/2 9/10 5 100 1/100 -10 3/4 1/3"
_SIMPLE = [fmpq(text) for text in _PLAIN_VALUES.split()]


@dataclass
class Axis:
    name: str
    integer: bool
    conditions: list[Prop] = field(default_factory=list)  # the hypotheses that this variable completes
    solved: list[Prop] = field(default_factory=list)  # those of them whose edges are all known
    edges: list[Expr] = field(default_factory=list)
    landmarks: list[Expr] = field(default_factory=list)
    fixed: Layout | None = None  # the layout, if it depends on no other variable
    independent: bool = False

    def allows(self, evaluator: Evaluator, env: Env, conditions: list[Prop] | None = None) -> bool:
        """False only if a hypothesis certainly fails."""
        for condition in self.conditions if conditions is None else conditions:
            try:
                if evaluator.truth(condition, env) is False:
                    return False
            except Undefined:
                return False
            except Unsettled:
                continue
        return True

    def layout(self, evaluator: Evaluator, env: Env) -> Layout:
        if self.fixed is not None:
            return self.fixed
        edges = locate(self.edges, evaluator, env)
        ends: list[fmpq | None] = [None, *sorted(edges), None]
        cells = [
            cell
            for cell in pairwise(ends)
            if self.allows(evaluator, {**env, self.name: inside(cell)}, self.solved)
        ]
        evaluator.work += 20 * len(ends)
        layout = Layout(edges, cells)
        if self.independent:
            self.fixed = layout
        return layout

    def ranked(self, evaluator: Evaluator, env: Env) -> Iterator[Coordinate]:
        """Values to try in turn, the simplest and the most telling first. For an integer there is no end."""
        layout = self.layout(evaluator, env)
        seen: set[fmpq] = set()
        for value, coordinate in self._ranked(layout, locate(self.landmarks, evaluator, env)):
            evaluator.work += 5
            if self.integer:
                value = coordinate = fmpq(value.round())
            if value not in seen and (value in layout.edges or layout.holds(value)):
                seen.add(value)
                yield coordinate

    def _ranked(self, layout: Layout, marks: dict[fmpq, Expr]) -> Iterator[tuple[fmpq, Coordinate]]:
        def plain(values: list[fmpq]) -> list[tuple[fmpq, Coordinate]]:
            return [(value, value) for value in values]

        simple = [value for value in _SIMPLE if value.q == 1 or not self.integer]
        yield from plain(simple[:1])
        yield from layout.edges.items()
        if self.integer:
            yield from plain([edge + step for step in (1, -1) for edge in layout.edges])
        yield from plain(simple[1:5])
        yield from plain([inside(cell) for cell in layout.cells])
        yield from list(marks.items())[:4]
        yield from plain(simple[5:9])
        cuts = sorted({*layout.edges, *marks})
        yield from plain([inside(cell) for cell in pairwise([None, *cuts, None])])
        yield from marks.items()
        yield from plain(simple[9:])
        for digits in (1, 3, 6, 12):
            step = fmpq(digits) if self.integer else _TEN**-digits
            yield from plain([rounded(cut + side * step, step / 10) for cut in cuts for side in (1, -1)])
            yield from plain([_TEN ** (digits + 2), -(_TEN ** (digits + 2))])
        if self.integer and layout.cells:
            starts = [(low, 1) for low, _ in layout.cells if low is not None]
            starts += [(high, -1) for low, high in layout.cells if low is None and high is not None]
            for step in count(1):
                values = [start + side * step for start, side in starts or [(fmpq(0), 1), (fmpq(0), -1)]]
                if not any(layout.holds(value) for value in values):
                    return
                yield from plain(values)

    def draw(self, evaluator: Evaluator, env: Env, rng: Random, decades: float) -> Coordinate:
        """A random value, between 10^-decades and 10^decades away from an edge or a landmark."""
        layout, choice = self.layout(evaluator, env), rng.random()
        evaluator.work += 40
        if layout.edges and (choice < 0.12 or (not layout.cells and choice < 0.9)):
            value, edge = rng.choice(list(layout.edges.items()))
            return fmpq(value.round()) if self.integer else edge
        cell: Cell = rng.choice(layout.cells) if layout.cells and choice < 0.98 else (None, None)
        if choice < 0.45 and self.landmarks:
            marks = locate(rng.sample(self.landmarks, min(3, len(self.landmarks))), evaluator, env)
            cuts = sorted(value for value in marks if _within(cell, value))
            if cuts and choice < 0.2 and not self.integer:
                return marks[rng.choice(cuts)]
            cell = rng.choice(list(pairwise([cell[0], *cuts, cell[1]])))
        elif _within(cell, fmpq(0)) and choice < 0.7:
            cell = rng.choice([(cell[0], fmpq(0)), (fmpq(0), cell[1])])
        value = _random_in(cell, rng, decades, self.integer)
        return fmpq(value.round()) if self.integer else value


@dataclass(frozen=True)
class Layout:
    edges: dict[fmpq, Expr]  # each edge's value, rounded if it is irrational
    cells: list[Cell]

    def holds(self, value: fmpq) -> bool:
        return any(_within(cell, value) for cell in self.cells)


def _within(cell: Cell, value: fmpq) -> bool:
    return (cell[0] is None or cell[0] < value) and (cell[1] is None or value < cell[1])


def approximate(value: scalars.Scalar) -> fmpq | None:
    return value if type(value) is fmpq else scalars.rational(scalars.ball(value).mid())


def locate(formulas: list[Expr], evaluator: Evaluator, env: Env) -> dict[fmpq, Expr]:
    found: dict[fmpq, Expr] = {}
    for formula in formulas:
        try:
            value = evaluator.value(formula, env)
        except (Undefined, Unsettled):
            continue
        near = approximate(value) if scalars.ball(value).is_finite() else None
        evaluator.work += 10
        if near is not None:
            found.setdefault(near, formula)
    return found


def inside(cell: Cell) -> fmpq:
    """A simple value well inside the cell."""
    low, high = cell
    if low is None or high is None:
        return fmpq(low.floor() + 2) if low is not None else fmpq(0 if high is None else high.ceil() - 2)
    return simplest_between((2 * low + high) / 3, (low + 2 * high) / 3)


def rounded(value: fmpq, step: fmpq) -> fmpq:
    """The value rounded to a power of ten that is about `step` or less."""
    unit = _TEN ** ((step.p.bit_length() - step.q.bit_length() - 1) * 30103 // 100000)
    return (value / unit).round() * unit


def _random_in(cell: Cell, rng: Random, decades: float, integer: bool) -> fmpq:
    low, high = cell
    power = rng.uniform(-decades, decades) if rng.random() < 0.6 else rng.gauss(0, 0.8)
    if integer:
        power = abs(power)
    size = fmpq(int(1000 * 10 ** (power % 1)), 1000) * _TEN ** int(power // 1)
    if low is None or high is None:
        start, side = (
            (low, 1) if low is not None else (high, -1) if high is not None else (0, rng.choice((1, -1)))
        )
        if abs(start) > 100 and rng.random() < 0.5:
            size *= abs(start)
        return rounded(start + side * size, size / 1000)
    width = high - low
    if rng.random() < 0.5:
        return rounded(low + width * fmpq(rng.randrange(1, 10**6), 10**6), width / 10**5)
    if not size < width or rng.random() < 0.5:
        size = width * min(size, 1 / size) / 2
    return rounded(low + size if rng.random() < 0.5 else high - size, size / 1000)
