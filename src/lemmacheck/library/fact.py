"""A fact about real numbers."""

from typing import NamedTuple


class Fact(NamedTuple):
    """A formula in lemmacheck's own syntax, which is defined and true wherever its hypotheses are.

    An instance gives values to the `letters`, in that order.
    """

    name: str
    letters: str
    formula: str
    given: tuple[str, ...] = ()
