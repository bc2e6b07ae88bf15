"""Checks on the numbers that a caller passes to the width measurement and the construction."""

import math
import numbers

from lemmacheck.errors import InputError


def whole(name: str, value: object, least: int, most: int) -> int:
    """The value, if it is an integer in the range."""
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be an integer from {least:,} to {most:,}, not {value!r}")
    return int(value)


def positive(name: str, value: object, below: float = math.inf) -> float:
    """The value, if it is a real number strictly between 0 and `below`."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not 0 < float(value) < below:
        wanted = "a finite number above 0" if below == math.inf else f"above 0 and below {below:g}"
        raise InputError(f"{name} must be {wanted}, not {value!r}")
    return float(value)
