"""The search for a counterexample: several strategies that take turns, and can be paused and resumed.

Each strategy proposes points, and the one that has had the least of its share of the work goes next. A point
counts only by its reading (probe.py), so no strategy needs to be right about anything.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from flint import arb, fmpq

from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.scalars import precision
from lemmacheck.formula.claim import Claim
from lemmacheck.prover.refute.descent import descend
from lemmacheck.prover.refute.domain import Domain, Point
from lemmacheck.prover.refute.probe import REACH, Probe, Reading, Status

#: A unit of work is about a microsecond. These are the most that one point may take, at first and at most.
_FIRST_ALLOWANCE, _MAX_ALLOWANCE = 250_000, 3_000_000
_DECADES = (1, 2, 1, 4, 2, 7, 3, 14, 5, 60, 1, 25, 2, 6, 10, 400)
_PATIENCE = 2500  # the work after which the precision at a point normally stops rising
_POOL = 400
_WAIT, _DONE = "nothing to do yet", "done"


def _far_values(direction: int) -> Iterator[fmpq]:
    for power in (*range(1, 10), 12, 16, 20, 30, 45, 70, 100, 150, 300):
        yield from (fmpq(factor * 10**power) ** direction for factor in ((1, 3) if power < 7 else (1,)))


@dataclass
class _Strategy:
    steps: Iterator[str | None]
    share: float
    used: float = 0  # its work so far, over its share; a strategy that should start late starts above 0


class PointSearch:
    def __init__(self, claim: Claim, seed: int = 0, deadline: float | None = None) -> None:
        self.claim, self.rng = claim, Random(seed)
        self.probe = Probe(claim, deadline)
        self.guide = Evaluator(claim.functions, allowance=0, reach=REACH)  # does the axes' arithmetic
        self.witness: Point | None = None
        self.undefined: tuple[Point, Reading] | None = None
        self.inside: Point | None = None  # a point that certainly meets the hypotheses
        self.suspects: list[tuple[Point, Reading]] = []  # simple points that balls could not settle
        self.agreements: list[tuple[Point, Reading]] = []  # the first points at which the sides only agree
        self.settled = self.unsettled = 0
        self.interrupted = False
        self._seen: dict[tuple[object, ...], tuple[Reading, float]] = {}  # with the allowance it had
        self._pool: list[tuple[Domain, Point, tuple[arb, arb]]] = []
        self._opaque = any(function.body is None for function in claim.functions)
        self._reach = REACH if claim.variables else None  # with no variable, the author chose the arguments
        self._simple: list[Point] = []
        self._domains = [Domain(claim)]
        self._allowance, self._typical = _FIRST_ALLOWANCE, 0.0
        self._strategies = [_Strategy(self._simplest(), 3)]
        if claim.variables or self.probe.arbitrary:
            self._strategies += [
                _Strategy(self._random(), 4, 600),
                _Strategy(self._descents(), 3, 1500),
                _Strategy(self._extremes(), 3, 1500),
            ]

    @property
    def work(self) -> int:
        return self.probe.work + self.guide.work

    def run(self, units: float, until: float | None = None) -> None:
        """Go on for about this much work, or until a time, or until a witness is found."""
        stop, hard = self.work + units, self.probe.deadline
        self._allowance = int(min(max(_FIRST_ALLOWANCE, units / 2), _MAX_ALLOWANCE))
        self.probe.deadline = self.guide.deadline = until if until is not None else hard
        with precision(64):
            while self.witness is None and self.work < stop and self._strategies:
                if self.probe.deadline is not None and time.monotonic() > self.probe.deadline:
                    self.interrupted = True
                    break
                entry = min(self._strategies, key=lambda entry: entry.used)
                before = self.work
                self.guide.work += 10
                self.guide.allowance = self.guide.work + 100_000
                signal = next(entry.steps, _DONE)
                if signal == _DONE:
                    self._strategies.remove(entry)
                elif signal == _WAIT:
                    entry.used = entry.used * 1.25 + 300
                entry.used += (self.work - before) / entry.share
        self.probe.deadline = hard

    def visit(
        self, point: Point, simple: bool = False, dear: bool = False, patience: float = _PATIENCE
    ) -> Reading:
        """Read the claim at a point, and remember what that showed. A `dear` point may take more work."""
        key = tuple((v.p, v.q) if hasattr(v, "q") else v for v in point.values()) + tuple(point)
        known, had = self._seen.get(key, (None, 0))
        self.guide.work += 15
        allowance = max(self._allowance, patience * 3)
        if self.settled > 5 and not simple:  # a point far dearer than the others is seldom worth its price
            allowance = min(allowance, max(self._typical * 8, self.work / (1 if dear else 8), 10_000))
        if (
            known is not None
            and patience <= _PATIENCE
            and (known.status is not Status.UNKNOWN or allowance < 2 * had)
        ):
            return known
        before = self.probe.work
        reading = self.probe.read(point, allowance, patience, self._reach)
        if len(self._seen) < 100_000:
            self._seen[key] = reading, allowance
        self._record(point, reading, simple, known is None)
        if reading.status is not Status.OUTSIDE and self.settled <= 5:
            self._typical = max(self._typical, self.probe.work - before)
        return reading

    def _record(self, point: Point, reading: Reading, simple: bool, new: bool) -> None:
        if reading.inside and self.inside is None:
            self.inside = point
        if reading.refutes:
            self.witness = point
        elif reading.inside and reading.status is Status.UNDEFINED:
            self.undefined = self.undefined or (point, reading)
        elif reading.status is not Status.OUTSIDE and new:
            passed = reading.status in (Status.HOLDS, Status.AGREES)
            self.settled += passed and reading.inside
            if reading.status is Status.AGREES and reading.inside and len(self.agreements) < 2:
                self.agreements.append((point, reading))
            self.unsettled += not (passed and reading.inside)
            out_of_reach = self._opaque and reading.status is Status.UNKNOWN
            if (
                simple
                and (not passed or self.inside is None)
                and not out_of_reach
                and len(self.suspects) < 50
            ):
                self.suspects.append((point, reading))

    def _keep(self, domain: Domain, point: Point, reading: Reading) -> None:
        if reading.slack is not None and reading.status is Status.HOLDS and reading.slack[1] > 0:
            if len(self._pool) >= _POOL:
                self._pool.pop(self.rng.randrange(_POOL))
            self._pool.append((domain, point, reading.slack))

    def _simplest(self) -> Iterator[str | None]:
        domain = self._domains[0]
        points: list[tuple[Point, Reading]] = []
        for point in domain.simplest_first(self.guide):
            if point is not None:
                reading = self.visit(point, simple=len(points) < 300)
                self._keep(domain, point, reading)
                if reading.status is not Status.OUTSIDE:
                    points.append((point, reading))
                    self._simple += [point] * (len(self._simple) < 40)
                    if len(points) == 1:
                        self._strategies.append(_Strategy(self._sharpen(points), 2, self.work / 2 + 2000))
            yield None

    def _sharpen(self, points: list[tuple[Point, Reading]]) -> Iterator[str | None]:
        """Return to simple points that were left open, with ever more precision: some gaps are tiny."""
        for turn in range(1, 13):
            undecided = [p for p, r in points if r.status in (Status.AGREES, Status.TIED, Status.UNKNOWN)]
            for point in undecided[:1] + self.rng.sample(undecided[1:20], min(2, len(undecided[1:20]))):
                self.visit(point, simple=True, patience=min(4000 * 3**turn, self._allowance / 2))
                yield None
            yield _WAIT

    def _extremes(self) -> Iterator[str | None]:
        """From a simple point, send one variable towards infinity or 0, for as long as the price allows."""
        for turn in range(24):
            for axis in self._domains[0].axes if self._simple else ():
                start = self._simple[turn // 3 % len(self._simple)]
                for direction in (1,) if axis.integer else (1, -1):
                    for value in _far_values(direction):
                        point = {**start, axis.name: value}
                        if self.visit(point, dear=True).status is Status.UNKNOWN:
                            break
                        yield None
            for _ in range(4):
                yield _WAIT

    def _domain(self) -> Domain:
        """One of a few orders of the variables, each built when it is first drawn."""
        orders = min(len(self.claim.variables), 4) if self.work > 12_000 else 1
        turn = self.rng.randrange(max(orders, 1))
        if turn >= len(self._domains):
            turn = len(self._domains)
            self._domains.append(Domain(self.claim, turn))
            self.guide.work += 2000
        return self._domains[turn]

    def _random(self) -> Iterator[str | None]:
        for turn in count():
            domain, near = self._domain(), None
            if turn % 3 == 2 and self._pool and len(domain.axes) > 1:
                contestants = self.rng.sample(self._pool, min(8, len(self._pool)))
                domain, near, _ = min(contestants, key=lambda entry: entry[2][0])
            point = domain.random(self.guide, self.rng, _DECADES[turn % len(_DECADES)], near)
            if point is not None:
                self._keep(domain, point, self.visit(point))
            yield None

    def _descents(self) -> Iterator[str | None]:
        """Minimise the slack: from tight points, from any point, and on a line through a simple point."""
        strict = len(self.claim.variables) > 1 and any(
            getattr(p, "op", "") in ("<", ">", "!=") for p in self.probe.links
        )
        for turn in count():
            if not self._pool:
                if self.settled > 200:
                    return
                yield _WAIT
                continue
            measure, kind = turn % 2, (turn // 2 % 3 if not strict or turn % 3 == 0 else 2)
            size = len(self._pool) if turn < 2 else (30, 3, 1)[kind]
            contestants = self.rng.sample(range(len(self._pool)), min(size, len(self._pool)))
            domain, point, _ = self._pool.pop(min(contestants, key=lambda i: self._pool[i][2][measure]))
            axes = domain.axes
            if kind == 2 and len(axes) > 1 and self._simple:
                domain, point = self._domains[0], self.rng.choice(self._simple[: 3 + turn])
                axes = [self.rng.choice([axis for axis in domain.axes if not axis.integer] or domain.axes)]
            yield from descend(self, axes, point, measure)
