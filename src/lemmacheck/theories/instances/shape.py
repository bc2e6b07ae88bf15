"""The discrete choices that fix the shape of an instance: lengths, dimensions, kinds of function.

Expanding a claim asks for each choice when it first needs it. Shapes are visited by their total cost, so
the first counterexample that is found is among the smallest.
"""

import heapq
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

#: The cost of each option of a choice. It flattens, so that one long length comes before many middling ones.
_COSTS = (0, 3, 5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)


class Misfit(Exception):
    """The claim has no instance of this shape. Another shape may do."""


class Shape:
    def __init__(self, picks: tuple[tuple[str, int], ...] = ()) -> None:
        self.picks = dict(picks)
        self.asked: dict[str, int] = {}  # the number of options of each choice that was needed

    @property
    def cost(self) -> int:
        return sum(_COSTS[min(pick, len(_COSTS) - 1)] for pick in self.picks.values())

    def choose(self, name: str, options: Sequence[T]) -> T:
        self.asked[name] = len(options)
        pick = self.picks.get(name, 0)
        if pick >= len(options):
            raise Misfit
        return options[pick]


class Shapes:
    """The shapes that are still to be tried."""

    def __init__(self) -> None:
        self._waiting: list[tuple[int, int, Shape]] = [(0, 0, Shape())]
        self._seen: set[tuple[tuple[str, int], ...]] = {()}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def pop(self) -> Shape:
        return heapq.heappop(self._waiting)[2]

    def add_neighbours(self, shape: Shape) -> None:
        """Queue each shape that takes the next option of one choice that this one needed."""
        for name, count in shape.asked.items():
            pick = shape.picks.get(name, 0) + 1
            picks = tuple(sorted({**shape.picks, name: pick}.items()))
            if pick < count and picks not in self._seen:
                self._seen.add(picks)
                neighbour = Shape(picks)
                heapq.heappush(self._waiting, (neighbour.cost, len(self._seen), neighbour))
