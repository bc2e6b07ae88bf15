"""What is shown of a relation that breaks at a point."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sides:
    """The relation that breaks at a witness, and the values of its sides, with enough digits to differ."""

    relation: str
    left: str
    right: str
