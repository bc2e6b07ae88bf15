"""What the parts of one expansion share: the circuit, the choices, and the outcome that is being looked at.

An infinite sequence has a finite description: beyond the `horizon`, all its free members are one unknown (or
that times a fixed function of the index). The *generic index* K stands for every integer from some point on,
and `first_generic` says from which.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sort, Symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import customs
from lemmacheck.theories.instances.circuit import ZERO, Circuit, Scalar, Truth
from lemmacheck.theories.instances.shape import Misfit, Shape
from lemmacheck.theories.instances.statement import Statement
from lemmacheck.theories.instances.values import Env, Value, grid, whole_number

DIMENSIONS = (1, 2, 3, 4, 6, 9)
_MAX_DIMENSION, _MAX_SIDE = 40, 6


HORIZON = "%horizon"  # among the integers, if a sequence is needed whole before all its members have occurred


class NeedsIntegers(Exception):
    """These letters fix the shape, so they must be chosen and not searched for.

    The expansion starts again.
    """

    def __init__(self, names: Collection[str]) -> None:
        self.names = names


@dataclass(frozen=True)
class Obligation:
    """What must be proved, at a point, for all values of the bound variables that meet `given`."""

    goal: t.Prop
    given: tuple[t.Prop, ...] = ()


@dataclass
class Space:
    """Independent of all others. `columns` has the values of each random variable, outcome by outcome."""

    weights: list[Scalar]
    columns: dict[t.Expr, list[Value]] = field(default_factory=dict)


class Model(ABC):
    def __init__(self, statement: Statement, shape: Shape, integers: Collection[str]) -> None:
        self.statement, self.sorts, self.shape, self.integers = statement, statement.sorts, shape, integers
        self.circuit = Circuit()
        self.obligations: list[Obligation] = []
        self.guides: list[t.Prop] = []  # consequences of the obligations, by which the search steers
        self.hopes: list[t.Prop] = []  # the same, for those that only a counterexample must meet
        self.points: list[Value] = []  # at which functions are evaluated or change their form
        self.shown: dict[t.Expr, Value] = {}
        self.remembered: dict[Hashable, Any] = {}
        self.concluding = False
        self.bounds: dict[str, t.Compare] = {}  # of the extrema in the conclusion that are not computed

        self.spaces: dict[Hashable, Space] = {}
        self.outcome: dict[Hashable, int | t.Var] = {}
        self.averaging = False

        self.horizon: int | None = None
        self.tail = ""  # what a free member beyond the horizon is multiplied by, in words
        self.highest = self.lowest_offset = self.threshold = 0
        self.lowest: dict[Symbol, int] = {}  # the least index of each family that occurs, or 1
        self.generic = self.circuit.bound_variable()
        self.states: list[t.Var] = []  # the values of a recurrence before the generic index

    @abstractmethod
    def value(self, node: t.Node, env: Env) -> Value: ...

    @abstractmethod
    def truth(self, node: t.Prop, env: Env) -> Truth: ...

    @abstractmethod
    def each(self, subject: t.Expr, env: Env) -> list[Value]: ...

    @abstractmethod
    def is_integer(self, value: Scalar) -> Truth: ...

    def is_event(self, node: t.Node) -> bool:
        return self.sorts.of(node).kind == "event"

    def constant(self, node: t.Expr, env: Env) -> Fraction:
        """The value of an expression that fixes the shape."""
        value = self.value(node, env)
        if isinstance(value, Fraction):
            return value
        raise self.not_constant(node, env)

    def not_constant(self, node: t.Expr, env: Env) -> Exception:
        names = [name for name in t.free_variables(node) if name not in env and name not in self.integers]
        if names and t.is_scalar(node) and not any(self.sorts.of(t.Var(name)).random for name in names):
            return NeedsIntegers(names)
        return Unsupported("an index or a length is not a plain integer")

    def integer(self, node: t.Expr, env: Env) -> int:
        return whole_number(self.constant(node, env)) or 0

    def dimension(self, size: t.Expr | None) -> int:
        size = size or customs.of(self.statement).dimension
        if size is None:
            return self.shape.choose("the dimension", DIMENSIONS)
        count = self.integer(size, {})
        if not 1 <= count <= _MAX_DIMENSION:
            raise Misfit
        return count

    def zero(self, sort: Sort | None) -> Value:
        """A value with the shape of the sort."""
        if sort is None or sort.kind not in ("vector", "row", "matrix"):
            return ZERO
        sizes = [self.dimension(size) for size in sort.shape]
        if sort.kind == "matrix":
            if max(sizes) > _MAX_SIDE:
                raise Misfit
            return grid("matrix", (sizes[0], sizes[1]), lambda i, j: ZERO)
        if sort.kind == "row":
            return grid("row", (1, sizes[0]), lambda i, j: ZERO)
        return grid("vector", (sizes[0], 1), lambda i, j: ZERO)

    def offset(self, value: Value) -> int | None:
        """The integer c, if the value is K + c."""
        match value:
            case t.Var() if value == self.generic:
                return 0
            case t.Binary("+", t.Num() as left, right):
                return self.offset(t.Binary("+", right, left))
            case t.Binary("+" | "-" as op, left, right) if (base := self.offset(left)) is not None:
                sign = 1 if op == "+" else -1
                if isinstance(right, t.Neg):
                    sign, right = -sign, right.arg
                if isinstance(right, t.Num) and right.value.denominator == 1:
                    return base + sign * int(right.value)
        return None

    def compare_far(self, op: t.Relation, a: Value, b: Value) -> Truth | None:
        """The truth of K + c against a number, from a point on that is recorded."""
        first, second = self.offset(a), self.offset(b)
        if first is not None and second is not None:
            return self.circuit.compare(op, Fraction(first), Fraction(second))
        for shift, other, sign in ((first, b, 1), (second, a, -1)):
            if shift is not None and isinstance(other, Fraction):
                self.threshold = max(self.threshold, int(other) - shift + 1)
                return self.circuit.compare(op, Fraction(sign), ZERO)
        return None

    def horizon_allows(self, places: Iterable[object]) -> bool:
        """Whether each is a label, or an index that is not beyond the horizon."""
        return all(
            isinstance(place, str)
            or (isinstance(place, int) and (self.horizon is None or place <= self.horizon))
            for place in places
        )

    @property
    def first_generic(self) -> int:
        assert self.horizon is not None
        first = max(self.horizon + 1 - self.lowest_offset, self.threshold)
        if first > 200:
            raise Misfit
        return first

    @contextmanager
    def at_outcome(
        self, outcome: dict[Hashable, int | t.Var], averaging: bool | None = None
    ) -> Iterator[None]:
        saved = self.outcome, self.averaging
        self.outcome, self.averaging = outcome, self.averaging if averaging is None else averaging
        try:
            yield
        finally:
            self.outcome, self.averaging = saved
