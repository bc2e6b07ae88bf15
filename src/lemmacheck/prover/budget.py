"""A limit on work that counts steps, not seconds, so that a verdict is the same on every machine."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeVar

from lemmacheck.kernel.terms.work import Exhausted, Meter, Unsupported

T = TypeVar("T")

#: The steps of effort 1.
STEPS = 400_000


class Budget(Meter):
    """Steps left to spend, and perhaps a `time.monotonic()` value at which to stop anyway."""

    def __init__(self, effort: float = 1.0, deadline: float | None = None) -> None:
        super().__init__(int(effort * STEPS))
        self.effort = effort
        self.deadline = deadline
        self.interrupted = False  # stopped by the clock, so another run may get further
        self.mishaps: list[str] = []  # the crashes and timeouts of single methods

    @property
    def left(self) -> int:
        return max(0, self._limit - self.spent)

    def spend(self, steps: int = 1) -> None:
        """Record work, and raise `Exhausted` if it was too much."""
        self.spent += steps
        if self.spent > self._limit:
            raise Exhausted
        if self.deadline is not None and time.monotonic() > self.deadline:
            self.interrupted = True
            raise Exhausted

    def renew(self, steps: int, deadline: float | None) -> None:
        """Start on another task, with this many steps."""
        self._limit, self.deadline, self.interrupted = self.spent + steps, deadline, False

    def beside(self, work: Callable[[], T | None]) -> T | None:
        """Run `work` on as many steps as are left, and leave as many."""
        before = self.spent
        try:
            return self.attempt(work)
        finally:
            self.spent = before

    def mishap(self, what: str) -> None:
        """Record that a method gave no answer for a cause that another run may not meet."""
        self.interrupted = True
        if what not in self.mishaps:
            self.mishaps.append(what)

    def attempt(self, work: Callable[[], T | None], share: float = 1.0, most: int | None = None) -> T | None:
        """Run `work` on a share of what is left, and at most `most` steps; None if it gives up."""
        outer = self._limit
        allowed = int(self.left * share)
        self._limit = min(outer, self.spent + (allowed if most is None else min(allowed, most)))
        try:
            return work()
        except (Exhausted, Unsupported):
            return None
        finally:
            self._limit = outer
