"""The scalar formulas of an instance, with each operation named once, so that a recurrence stays small.

A number is a `Fraction`, an unknown, or the name of a step: one operation on such numbers. Every step that
may be undefined is evaluated at every point, so folding 0*x to 0 hides no undefined x. A formula in a bound
variable (of an integral, or of a hypothesis for all x) cannot be a step: it is *open*, and stays a tree.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne
from typing import Literal, TypeAlias

from lemmacheck.formula import tree as t
from lemmacheck.formula.builtins import builtins_that
from lemmacheck.theories.instances.shape import Misfit

Scalar: TypeAlias = Fraction | t.Expr
Truth: TypeAlias = bool | t.Prop
ZERO, ONE, TWO, HALF = Fraction(0), Fraction(1), Fraction(2), Fraction(1, 2)

_MAX_WORK, _MAX_STEPS, _MAX_OPEN_SIZE, _MAX_BITS = 30_000, 6000, 3000, 2000
_TESTS = {"<": lt, "<=": le, "=": eq, "!=": ne, ">=": ge, ">": gt}
_TOTAL = builtins_that(lambda f: f.total)
_EXACT = {"abs": abs, "max": max, "min": min, "floor": math.floor, "ceil": math.ceil}


@dataclass(frozen=True)
class Unknown:
    """`family` joins the entries of one vector or sequence, which the search may set alike."""

    family: str
    integer: bool = False


def expr(value: Scalar) -> t.Expr:
    return t.number(value) if isinstance(value, Fraction) else value


def prop(truth: Truth) -> t.Prop:
    if isinstance(truth, bool):
        return t.Compare("=" if truth else "!=", t.number(0), t.number(0))
    return truth


def all_of(parts: Iterable[Truth]) -> Truth:
    return _joined(t.And, parts)


def any_of(parts: Iterable[Truth]) -> Truth:
    return _joined(t.Or, parts)


def _joined(kind: type[t.And] | type[t.Or], parts: Iterable[Truth]) -> Truth:
    decisive = kind is t.Or
    kept: list[t.Prop] = []
    for part in list(parts):
        if part is decisive:
            return decisive
        if not isinstance(part, bool):
            kept += part.parts if isinstance(part, kind) else [part]
    kept = list(dict.fromkeys(kept))
    if len(kept) > 1:
        return kind(tuple(kept))
    return kept[0] if kept else not decisive


def negated(truth: Truth) -> Truth:
    match truth:
        case bool():
            return not truth
        case t.Compare(op, left, right):
            return t.Compare(t.OPPOSITE[op], left, right)
        case t.And(parts):
            return any_of(map(negated, parts))
        case t.Or(parts):
            return all_of(map(negated, parts))
        case t.Not(inner):
            return inner
    return t.Not(truth)


def implies(condition: Truth, then: Truth) -> Truth:
    return any_of([negated(condition), then])


def is_partial(node: t.Node) -> bool:
    """Whether this one operation may be undefined."""
    match node:
        case t.Binary("/", _, t.Num(value)):
            return value == 0
        case t.Binary("^", _, t.Num(value)):
            return value.denominator != 1
        case t.Binary(op):
            return op in "/^"
        case t.Call(name):
            return name not in _TOTAL
    return isinstance(node, t.Big | t.Derivative)


class Circuit:
    def __init__(self) -> None:
        self.unknowns: dict[str, Unknown] = {}
        self.steps: dict[str, t.Expr] = {}  # in order of evaluation
        self.partial: set[str] = set()  # the steps that may be undefined
        self.bound: set[str] = set()
        self.required: list[t.Prop] = []
        self.work = 0
        self._names: dict[t.Expr, t.Var] = {}
        self._open: dict[int, tuple[t.Expr, int]] = {}  # each open formula, by identity, with its size

    def spend(self) -> None:
        self.work += 1
        if self.work > _MAX_WORK:
            raise Misfit

    def unknown(self, name: str, family: str = "", integer: bool = False) -> t.Var:
        self.unknowns.setdefault(name, Unknown(family or name, integer))
        return t.Var(name)

    def bound_variable(self) -> t.Var:
        self.bound.add(name := f"u{len(self.bound)}_")
        return t.Var(name)

    def require(self, truth: Truth) -> None:
        """Narrow the instance to the points at which this holds."""
        if truth is False or self.is_open(truth):
            raise Misfit
        if truth is not True:
            self.required += t.conjuncts(truth)

    def is_open(self, value: Scalar | Truth) -> bool:
        if isinstance(value, Fraction | bool):
            return False
        if isinstance(value, t.Var):
            return value.name in self.bound
        if isinstance(value, t.Prop):
            return any(self.is_open(child) for child in t.children(value))
        return id(value) in self._open

    def _size(self, value: Scalar | t.Prop) -> int:
        if isinstance(value, t.Prop):
            return 1 + sum(self._size(child) for child in t.children(value))
        return self._open.get(id(value), (value, 1))[1]

    def _made(self, node: t.Expr, parts: Sequence[Scalar | t.Prop], total: bool = False) -> t.Expr:
        self.spend()
        if any(self.is_open(part) for part in parts):
            return self._opened(node, 1 + sum(map(self._size, parts)))
        if node not in self._names:
            if len(self.steps) > _MAX_STEPS:
                raise Misfit
            name = f"t{len(self.steps)}_"
            self._names[node], self.steps[name] = t.Var(name), node
        if is_partial(node) and not total:
            self.partial.add(self._names[node].name)
        return self._names[node]

    def _opened(self, node: t.Expr, size: int) -> t.Expr:
        if size > _MAX_OPEN_SIZE:
            raise Misfit
        self._open[id(node)] = node, size
        return node

    def whole(self, node: t.Expr) -> t.Expr:
        """The number for a formula that was not built here: a constant, an integral, a derivative."""
        if self.bound.intersection(t.free_variables(node)):
            return self._opened(node, sum(1 for _ in t.walk(node)))
        if isinstance(node, t.Var):
            return node
        step = self._made(node, ())
        if isinstance(step, t.Var) and any(map(is_partial, t.walk(node))):
            self.partial.add(step.name)
        return step

    def _binary(self, op: Literal["+", "-", "*", "/", "^"], a: Scalar, b: Scalar) -> t.Expr:
        return self._made(t.Binary(op, expr(a), expr(b)), (a, b))

    def add(self, a: Scalar, b: Scalar) -> Scalar:
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return a + b
        if a == ZERO or b == ZERO:
            return b if a == ZERO else a
        return self._binary("+", a, b)

    def sub(self, a: Scalar, b: Scalar) -> Scalar:
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return a - b
        if a == ZERO:
            return self.neg(b)
        if isinstance(a, t.Var) and a == b:
            return ZERO
        return a if b == ZERO else self._binary("-", a, b)

    def neg(self, a: Scalar) -> Scalar:
        return -a if isinstance(a, Fraction) else self._made(t.Neg(a), (a,))

    def mul(self, a: Scalar, b: Scalar) -> Scalar:
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return self._short(a * b)
        if a == ONE or b == ONE:
            return b if a == ONE else a
        if ZERO in (a, b) and id(a) not in self._open and id(b) not in self._open:
            return ZERO
        return self._binary("^", a, TWO) if a == b else self._binary("*", a, b)

    def div(self, a: Scalar, b: Scalar) -> Scalar:
        if b == ZERO:
            raise Misfit
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return a / b
        return a if b == ONE else self._binary("/", a, b)

    def power(self, a: Scalar, b: Scalar) -> Scalar:
        if isinstance(b, Fraction) and b.denominator == 1:
            if isinstance(a, Fraction) and abs(b) <= 100 and (a != 0 or b >= 0):
                return self._short(a**b.numerator)
            match self.steps.get(a.name) if isinstance(a, t.Var) else a:
                case t.Call("sqrt", (inner,)) if b % 2 == 0 and self._is_norm(a):
                    return self.power(inner, b / 2)
                case t.Call("abs", (inner,)) if b % 2 == 0:
                    return self.power(inner, b)
        return a if b == ONE else self._binary("^", a, b)

    def _is_norm(self, value: Scalar) -> bool:
        """Whether the root may be dropped: it is of a sum of squares, or a step that is evaluated anyway."""
        if isinstance(value, t.Var):
            return True
        return isinstance(value, t.Call) and _is_sum_of_squares(value.args[0])

    @staticmethod
    def _short(value: Fraction) -> Fraction:
        if value.numerator.bit_length() + value.denominator.bit_length() > _MAX_BITS:
            raise Misfit
        return value

    def call(self, name: str, *args: Scalar) -> Scalar:
        known = [arg for arg in args if isinstance(arg, Fraction)]
        if name in ("max", "min") and len(set(args)) == 1:
            return args[0]
        if name in _EXACT and len(known) == len(args):
            return Fraction(_EXACT[name](*known))  # type: ignore[operator]
        return self._made(t.Call(name, tuple(map(expr, args))), args)

    def length(self, entries: Sequence[Scalar]) -> Scalar:
        """The Euclidean norm."""
        entries = [entry for entry in entries if entry != ZERO] or [ZERO]
        if len(entries) == 1:
            return self.call("abs", entries[0])
        squares = self.sum(self.power(entry, TWO) for entry in entries)
        return self._made(t.Call("sqrt", (expr(squares),)), (squares,), total=True)

    def sum(self, terms: Iterable[Scalar]) -> Scalar:
        total: Scalar = ZERO
        for term in terms:
            total = self.add(total, term)
        return total

    def dot(self, first: Iterable[Scalar], second: Iterable[Scalar]) -> Scalar:
        return self.sum(self.mul(a, b) for a, b in zip(first, second, strict=True))

    def cases(self, test: Truth, then: Scalar, otherwise: Scalar) -> Scalar:
        if isinstance(test, bool):
            return then if test else otherwise
        return self._made(t.Cases(test, expr(then), expr(otherwise)), (test, then, otherwise))

    def compare(self, op: t.Relation, a: Scalar, b: Scalar) -> Truth:
        self.spend()
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return bool(_TESTS[op](a, b))
        if a == b and op in ("=", "<=", ">="):
            return self.exists(a)
        if a == b and isinstance(a, t.Var):
            return False
        squares = self._square(a), self._square(b)
        if squares[0] is not None and squares[1] is not None:
            return self.compare(op, squares[0], squares[1])
        return t.Compare(op, expr(a), expr(b))

    def _square(self, value: Scalar) -> Scalar | None:
        """That of a norm or of a number that is not negative, which compare as their squares do."""
        if isinstance(value, Fraction):
            return value * value if value >= 0 else None
        node = self.steps.get(value.name) if isinstance(value, t.Var) else value
        is_root = isinstance(node, t.Call) and node.name == "sqrt" and self._is_norm(value)
        return self.power(value, TWO) if is_root else None

    def exists(self, value: Scalar) -> Truth:
        """That the value is defined. Of a step, every point is asked that."""
        if not isinstance(value, Fraction) and self.is_open(value) and any(map(is_partial, t.walk(value))):
            return t.Member(value, "R")
        return True


def _is_sum_of_squares(node: t.Expr) -> bool:
    if isinstance(node, t.Binary) and node.op == "+":
        return _is_sum_of_squares(node.left) and _is_sum_of_squares(node.right)
    return isinstance(node, t.Binary) and node.op == "^" and node.right == t.number(2)
