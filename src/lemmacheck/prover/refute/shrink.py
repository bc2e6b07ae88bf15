"""Trading a witness for a simpler one, a coordinate at a time. Each trade is confirmed like any witness."""

from collections.abc import Iterator

from flint import fmpq

from lemmacheck.evaluate.evaluate import Concrete, Evaluator
from lemmacheck.evaluate.scalars import precision
from lemmacheck.evaluate.simplest import simplest_between
from lemmacheck.formula.plain import to_text
from lemmacheck.prover.refute.axis import locate, rounded
from lemmacheck.prover.refute.domain import Point, integer_variables
from lemmacheck.prover.refute.exact import closed, formula
from lemmacheck.prover.refute.probe import REACH, Probe

_SMALL = [*map(fmpq, (1, 0, 2, -1, 3, 4, 5, 10, -2)), *(fmpq(1, q) for q in (2, -2, 3, 4, 10)), fmpq(3, 2)]


def _length(value: object) -> tuple[int, fmpq]:
    if isinstance(value, Concrete):
        return 0, fmpq(0)
    if isinstance(value, fmpq):
        return len(to_text(formula(value))), fmpq(max(abs(value.p), value.q, 1))
    return len(to_text(value)) + 1, fmpq(0)  # type: ignore[arg-type]


def _total(point: Point) -> tuple[int, fmpq]:
    lengths = [_length(value) for value in point.values()]
    return sum(length for length, _ in lengths), sum((size for _, size in lengths), fmpq(0))


def _nearby(value: fmpq) -> Iterator[fmpq]:
    yield from _SMALL
    size = abs(value)
    if size == 0:
        return
    decade = (size.p.bit_length() - size.q.bit_length()) * 30103 // 100000
    for power in dict.fromkeys(
        (decade // 8, decade // 4, decade // 2, decade * 3 // 4, decade - 1, decade, decade + 1)
    ):
        yield fmpq(10) ** power * (1 if value > 0 else -1)
    yield from (rounded(value / 2, size / 2), value - 1, value + 1)
    for digits in (*range(12), 15, 20, 30, 50):
        error = size / (2 * 10**digits)
        yield rounded(value, 2 * error)
        yield from (simplest_between(value + a * error, value + b * error) for a, b in ((-1, 0), (0, 1)))


def shrink(probe: Probe, point: Point, units: float) -> Point:
    """A closed point that refutes the claim if the given one does."""
    claim, stop, whole = probe.claim, probe.work + units, integer_variables(probe.claim)
    improved = True
    while improved and probe.work < stop:
        improved = False
        for name in [name for name, value in point.items() if not isinstance(value, Concrete)]:
            current = closed(claim, point)
            if _length(current[name]) <= (1, fmpq(2)):
                continue
            with precision(128):
                value = current[name]
                near = (
                    [value]
                    if isinstance(value, fmpq)
                    else list(locate([value], Evaluator(claim.functions), current))
                )
            options = {v for v in (_nearby(near[0]) if near else _SMALL) if v.q == 1 or name not in whole}
            probe.work += 1500
            for option in sorted(options, key=lambda v: (_length(v), v)):
                if _length(option) >= _length(value) or probe.work >= stop:
                    break
                trial = {**point, name: option}
                if probe.read(trial, units, 3000, REACH).refutes and _total(closed(claim, trial)) < _total(
                    current
                ):
                    point, improved = trial, True
                    break
    return closed(claim, point)
