"""What an expression stands for in an instance: a number, an array of numbers, a set or a function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances.circuit import Scalar, Truth
from lemmacheck.theories.instances.shape import Misfit

ArrayKind = Literal["vector", "row", "matrix"]


@dataclass(frozen=True)
class Array:
    kind: ArrayKind
    rows: tuple[tuple[Scalar, ...], ...]

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @property
    def entries(self) -> tuple[Scalar, ...]:
        return tuple(entry for row in self.rows for entry in row)

    def map(self, change: Callable[[Scalar], Scalar]) -> Array:
        return Array(self.kind, tuple(tuple(map(change, row)) for row in self.rows))


@dataclass(frozen=True)
class Identity:
    """A multiple of the identity, whose size is that of whatever it meets."""

    scale: Scalar


@dataclass(frozen=True)
class Finite:
    """A finite set. Its elements need not be distinct until it is counted or summed over."""

    elements: tuple[Value, ...]


@dataclass(frozen=True)
class Region:
    """Any other set. `like` has the shape of an element, and `box` holds the corners of a closed box."""

    contains: Callable[[Value], Truth]
    like: Value | None = None
    box: tuple[Value, Value] | None = None
    ends: tuple[Scalar, Scalar] | None = None  # of a bounded interval
    convex: bool = False
    everything: bool = False  # whether it is a whole space


class Map:
    """A function."""

    def __call__(self, args: Sequence[Value]) -> Value:
        raise NotImplementedError


@dataclass(frozen=True)
class Formula(Map):
    compute: Callable[[Sequence[Value]], Value]

    def __call__(self, args: Sequence[Value]) -> Value:
        return self.compute(args)


Value: TypeAlias = Scalar | Array | Identity | Finite | Region | Map
Env: TypeAlias = Mapping[str, Value]  # the values of the bound letters


def column(entries: Iterable[Scalar]) -> Array:
    return Array("vector", tuple((entry,) for entry in entries))


def grid(kind: ArrayKind, size: tuple[int, int], entry: Callable[[int, int], Scalar]) -> Array:
    return Array(kind, tuple(tuple(entry(i, j) for j in range(size[1])) for i in range(size[0])))


def scalar(value: Value) -> Scalar:
    """The number, for which an array with one entry may stand."""
    if isinstance(value, Array):
        if value.size != (1, 1):
            raise Misfit
        return value.entries[0]
    if isinstance(value, Identity):
        raise Misfit
    if isinstance(value, Finite | Region | Map):
        raise Unsupported("a set or a function stands where a number is needed")
    return value


def entries(value: Value) -> tuple[Scalar, ...]:
    return value.entries if isinstance(value, Array) else (scalar(value),)


def shaped(like: Value, values: Iterable[Scalar]) -> Value:
    """These entries in the shape of another value."""
    rest = iter(values)
    return like.map(lambda _: next(rest)) if isinstance(like, Array) else next(rest)


def whole_number(value: Value) -> int | None:
    if not isinstance(value, Fraction):
        return None
    if value.denominator != 1:
        raise Misfit
    return value.numerator
