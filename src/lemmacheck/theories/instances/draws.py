"""The values that the search tries for one unknown: simple ones within its bounds, and roots."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from flint import arb, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.scalars import Scalar
from lemmacheck.formula import tree as t
from lemmacheck.prover.refute.axis import approximate, rounded
from lemmacheck.theories.instances.customs import numeral


def _numbers(text: str) -> list[fmpq]:
    return [fmpq(word) for word in text.split()]


PALETTES = (
    _numbers("1 1 0 -1 2 1/2"),
    _numbers("1 0 -1 2 -2 3 1/2 -1/2 1/4 3/4 3/2"),
    _numbers("1 0 2 1/2 3 1/4 4 1/10"),
    _numbers("1 -1 0 3/5 4/5 -3/5 1/3 2/3 5 -3 9/10"),
    _numbers("1 -1 0 10 -10 1/10 -1/10 100 1/100 99/100 1000 1/1000"),
)
SIMPLEST = _numbers("0 1 -1 2 1/2 -2 3 -1/2 1/3 1/4 4 3/4 2/3 3/2 5 10 1/10")
FACTORS = _numbers("2 1/2 3/2 2/3 9/8 7/8 33/32 31/32 10 1/10 -1")


@dataclass
class Range:
    low: fmpq | None = None
    high: fmpq | None = None
    excluded: tuple[fmpq, ...] = ()
    integer: bool = False

    def holds(self, value: Scalar) -> bool:
        near = approximate(value)
        if near is None or near in self.excluded or (self.integer and near.q != 1):
            return False
        return (self.low is None or near >= self.low) and (self.high is None or near <= self.high)

    def draw(self, rng: Random, palette: Sequence[fmpq]) -> fmpq:
        for attempt in range(30):
            value = rng.choice(palette if attempt < 8 else rng.choice(PALETTES))
            if attempt > 3 and self.low is not None and self.high is not None:
                value = self.low + (self.high - self.low) * min(abs(value), 1 / (abs(value) or fmpq(1)))
            elif attempt > 3 and (self.low is not None or self.high is not None):
                value = self.high - abs(value) if self.low is None else self.low + abs(value)
            if self.holds(value := fmpq(value.round()) if self.integer else value):
                break
        return value

    def beside(self, rng: Random, root: fmpq) -> list[fmpq]:
        """Short numbers at an edge, and on both its sides."""
        if self.integer:
            return [fmpq(root.ceil()), fmpq(root.floor()), fmpq(root.ceil() + 1), fmpq(root.floor() - 1)]
        gap = (abs(root) or fmpq(1)) / rng.choice((1, 2, 2, 8, 100))
        near = [rounded(root + side * gap, gap / 2) for side in (1, -1)]
        return [root, *near] if root.height_bits() < 40 and rng.randrange(3) else near


def absorbs(ranges: dict[str, Range], part: t.Prop) -> bool:
    """Whether it is a numerical bound on one unknown, which is then kept in its range."""
    if isinstance(part, t.Member) and isinstance(part.arg, t.Var) and part.arg.name in ranges:
        ranges[part.arg.name].integer |= part.domain == "Z"
        return True
    if not isinstance(part, t.Compare):
        return False
    for unknown, other, sign in ((part.left, part.right, "<"), (part.right, part.left, ">")):
        if isinstance(unknown, t.Var) and unknown.name in ranges and (number := numeral(other)) is not None:
            known, bound = ranges[unknown.name], scalars.from_fraction(number)
            if part.op == "=" or sign in part.op:
                known.high = bound if known.high is None else min(known.high, bound)
            if part.op != "!=" and sign not in part.op:
                known.low = bound if known.low is None else max(known.low, bound)
            known.excluded += (bound,) * (part.op in ("<", ">", "!="))
            return True
    return False


def shorter(value: Scalar) -> list[fmpq]:
    near = approximate(value)
    return [rounded(near, abs(near) / 10**digits) for digits in range(4)] if near else []


def roots(gaps: list[Scalar], exactly: bool) -> list[Scalar]:
    """The roots of the parabola with these values at 0, 1 and 2; or of the line, if it has none."""
    first, second, third = (
        value if exactly and type(value) is fmpq else approximate(value) or fmpq(0) for value in gaps
    )
    a, c = (first - 2 * second + third) / 2, first
    b = second - first - a
    discriminant = b * b - 4 * a * c
    if a == 0 or discriminant < 0 or (abs(a) * 10**12 < abs(b)):
        return [] if first == second else [first / (first - second)]
    root = scalars.power(discriminant, scalars.HALF, exactly and discriminant.height_bits() < 24)
    if type(root) is arb:
        if exactly:
            return []
        root = approximate(root)
    return [(root * side - b) * (1 / (2 * a)) for side in (1, -1)]
