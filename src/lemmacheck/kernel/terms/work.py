"""The count of work, and the two ways in which work on terms stops without an answer."""


class Exhausted(Exception):
    """The work allowed is spent, or its deadline has passed."""


class Unsupported(Exception):
    """A term is too large, or is of a form that the method at hand does not treat."""


class Meter:
    """A limit on steps. A step is about ten microseconds: building one term, or one operation on balls."""

    def __init__(self, limit: int) -> None:
        self.spent, self._limit = 0, limit

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent > self._limit:
            raise Exhausted
