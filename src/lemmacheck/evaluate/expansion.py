"""What the evaluator needs of a value that is a function of one variable, and not a number.

An expansion describes the function on a region: near a point, on a ball, or on a half-line. Each operation
raises `Unsettled` unless its result is defined, and described, on the whole region. So a kink, a jump or
a pole inside the region never passes unnoticed.
"""

from abc import ABC, abstractmethod
from typing import Any

from lemmacheck.evaluate.scalars import Scalar


class Expansion(ABC):
    __slots__ = ()

    @abstractmethod
    def __add__(self, other: Any) -> Any: ...

    @abstractmethod
    def __mul__(self, other: Any) -> Any: ...

    @abstractmethod
    def power(self, exponent: Scalar) -> Any: ...

    @abstractmethod
    def apply(self, name: str) -> Any:
        """A smooth built-in function of this one."""

    @abstractmethod
    def sign(self) -> int:
        """The one sign that the function has on the whole region."""

    @abstractmethod
    def floor(self) -> Any: ...

    @abstractmethod
    def exponent_of(self, negative_base: Scalar) -> Any:
        """The power of a negative number that has this function as its exponent."""

    def absolute(self) -> Any:
        return self * self.sign()

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + (-other)

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __radd__(self, other: Any) -> Any:
        return self + other

    def __rmul__(self, other: Any) -> Any:
        return self * other
