"""Walking downhill in the slack of an inequality, to find a narrow window or a point of equality.

Each coordinate has its own step, doubled on success, and halved and reversed on failure; after each sweep the
whole move is repeated, which follows a valley. A coordinate that is a formula stays on its edge while the
others move. A minimum of slack 0 breaks only a strict inequality, and only exactly there, so the end of the
walk is rounded to nearby exact numbers.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from lemmacheck.evaluate.point import bind
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.evaluate.simplest import guesses
from lemmacheck.prover.refute.axis import Axis, approximate, rounded
from lemmacheck.prover.refute.domain import Point
from lemmacheck.prover.refute.exact import formula
from lemmacheck.prover.refute.probe import Status

if TYPE_CHECKING:
    from lemmacheck.prover.refute.search import PointSearch

_SWEEPS = 70
_RESOLUTION = fmpq(1, 10**8)


def descend(search: PointSearch, axes: list[Axis], point: Point, measure: int) -> Iterator[None]:
    """`measure` is 0 for the relative slack and 1 for the absolute one."""

    def slack(trial: Point) -> arb | None:
        reading = search.visit(trial, patience=600)
        usable = reading.slack is not None and reading.status is not Status.UNKNOWN
        return reading.slack[measure] if usable and reading.slack else None

    def position(name: str) -> fmpq:
        with suppress(Undefined, Unsettled):
            value = point[name] if type(point[name]) is fmpq else bind(search.guide, point)[name]
            return approximate(value) or fmpq(0)
        return fmpq(0)

    first = best = slack(point)
    sizes = {axis.name: abs(position(axis.name)) or fmpq(1) for axis in axes}
    steps = {name: rounded(size / 8, size / 8) for name, size in sizes.items()}
    moving = list(axes)
    earlier = best
    for sweep in range(1, _SWEEPS):
        yield
        if sweep % 7 == 0 and best is not None and earlier is not None:
            if best > earlier * 0.999 and search.rng.random() < 0.8:
                break  # it has levelled off above 0
            earlier = best
        if best is None or best == 0 or not moving:
            break
        start = point
        for axis in list(moving):
            here, step = position(axis.name), steps[axis.name]
            if axis.integer:
                step = fmpq(step.ceil() if step > 0 else step.floor())
            for side in (1, -1):
                trial = {**point, axis.name: here + side * step}
                value = slack(trial)
                yield
                if value is not None and value < best:
                    point, best, steps[axis.name] = trial, value, 2 * side * step
                    break
            else:
                steps[axis.name] = step / 4
                if abs(step) <= 1 if axis.integer else abs(step) < abs(here) * _RESOLUTION:
                    moving.remove(axis)
        changed = [name for name in steps if type(start[name]) is fmpq and point[name] != start[name]]
        if changed and len(axes) > 1:
            moving = list(axes)
        while len(changed) > 1:
            trial = {**point, **{name: 2 * point[name] - start[name] for name in changed}}
            value = slack(trial)
            yield
            if value is None or not value < best or max(trial[n].height_bits() for n in changed) > 2000:
                break
            point, best = trial, value
    if first is not None and best is not None and best * 10**5 < first:
        yield from _snap(search, axes, point)


def _snap(search: PointSearch, axes: list[Axis], point: Point) -> Iterator[None]:
    for digits in (6, 3):
        options: list[list[Any]] = []
        for axis in axes:
            value = point[axis.name]
            close = []
            if type(value) is fmpq and not axis.integer:
                near = arb(value) + arb(0, 1) * (abs(value) + fmpq(1, 100)) / 10**digits
                close = [guess if type(guess) is fmpq else formula(guess) for guess in guesses(near)[:3]]
            options.append(close or [value])
        search.guide.work += 150 * len(axes)
        for values in islice(product(*options), 6):
            search.visit({**point, **{a.name: v for a, v in zip(axes, values, strict=True)}}, simple=True)
            yield
