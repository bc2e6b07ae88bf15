"""The three ways in which an evaluation can end without a value."""

from collections.abc import Iterator
from contextlib import contextmanager

from lemmacheck.formula.tree import Node


class Undefined(Exception):
    """The formula is certainly undefined: at the point, or at every point of a ball."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why
        self.node: Node | None = None  # the innermost subexpression at fault


class Unsettled(Exception):
    """This precision, or this method, shows neither a value nor that there is none."""


class TooCostly(Unsettled):
    """The evaluation would pass its allowance of work or time. More precision would not help."""


@contextmanager
def perhaps_unreached(doubtful: bool = True) -> Iterator[None]:
    """For a part that the whole may not need: if the part is undefined, the whole is only unsettled."""
    try:
        yield
    except Undefined as error:
        if not doubtful:
            raise
        raise Unsettled("a part is undefined, and it is not clear that it is needed") from error
