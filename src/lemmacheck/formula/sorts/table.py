"""The sort of an expression, from the sorts of its symbols."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import assert_never

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts.sort import (
    ARRAYS,
    EVENT,
    FUNCTION,
    MATRIX,
    SCALAR,
    SET,
    UNKNOWN,
    VECTOR,
    Clash,
    Sort,
    Symbol,
    merged,
    product,
    symbol,
    transposed,
)

_ZERO = t.number(0)

_NOUNS = {
    "scalar": ("a number", "numbers"),
    "vector": ("a vector", "vectors"),
    "row": ("a row vector", "row vectors"),
    "matrix": ("a matrix", "matrices"),
    "event": ("an event", "events"),
    "set": ("a set", "sets"),
    "function": ("a function", "functions"),
    "random scalar": ("a random variable", "random variables"),
    "random vector": ("a random vector", "random vectors"),
    "random matrix": ("a random matrix", "random matrices"),
}


class Sorts:
    """The sorts of the symbols of some formulas. `infer` fills it in.

    `guessed` holds the symbols whose sort rests on custom alone (a capital in a norm is a matrix). `random`
    holds those that may be random, and `surely_random` those that are declared so or cannot be otherwise.
    """

    def __init__(self, nodes: tuple[t.Node, ...]) -> None:
        self.nodes = nodes
        self.symbols: dict[Symbol, Sort] = {}
        self.opaque: dict[t.Opaque, Sort] = {}
        self.guessed: set[Symbol] = set()
        self.random: set[Symbol | t.Opaque] = set()
        self.surely_random: set[Symbol] = set()
        self.settled = False

    def of(self, expr: t.Node) -> Sort:
        """The sort of any expression in these symbols. A proposition is an event."""
        sort = self.known(expr) or SCALAR
        if self.random and self.is_random(expr):
            return replace(sort, random=True)
        return sort

    @property
    def all_scalar(self) -> bool:
        """Whether every symbol is a real number that is not random."""
        return not self.random and all(sort.kind == "scalar" for sort in self.symbols.values())

    def is_random(self, node: t.Node) -> bool:
        if isinstance(node, t.Chance):
            return bool(node.over) or any(self._varies(part) for part in node.given)
        if isinstance(node, t.Opaque) and node in self.random:
            return True
        if symbol(node) in self.random:
            return True
        if isinstance(node, t.Indicator) and not isinstance(node.event, t.Prop):
            return True
        return any(self.is_random(child) for child in t.children(node))

    def _varies(self, condition: t.Node) -> bool:
        """Whether an expectation given this is a random variable. Given an event, it is a number."""
        return (self.known(condition) or SCALAR).kind != "event"

    def described(self) -> tuple[str, ...]:
        """Sentences such as "x, y are vectors", for all symbols but the plain numbers."""
        groups: dict[str, list[str]] = {}
        for key, sort in self.symbols.items():
            noun: str = sort.kind
            if key in self.random and f"random {noun}" in _NOUNS:
                noun = f"random {noun}"
            if noun not in ("scalar", "unknown"):
                groups.setdefault(noun, []).append(_spelled(key))
        return tuple(
            f"{names[0]} is {_NOUNS[noun][0]}"
            if len(names) == 1
            else f"{', '.join(names)} are {_NOUNS[noun][1]}"
            for noun, names in groups.items()
        )

    @cached_property
    def clashes(self) -> tuple[Clash, ...]:
        """Sums and comparisons of things of different sorts. 0 fits any sort."""
        found = []
        for node in (part for root in self.nodes for part in t.walk(root)):
            if isinstance(node, t.Compare):
                verb = "compared with"
            elif isinstance(node, t.Binary) and node.op in "+-":
                verb = "added to"
            else:
                continue
            left, right = self.of(node.left).kind, self.of(node.right).kind
            if _ZERO in (node.left, node.right) or left == right:
                continue
            if {left, right} <= {"scalar", *ARRAYS}:
                found.append(Clash(node, f"{_NOUNS[left][0]} is {verb} {_NOUNS[right][0]}"))
        return tuple(found)

    def known(self, node: t.Node) -> Sort | None:
        """The sort, randomness aside. None for 0, and during inference for what is still open."""
        match node:
            case t.Num():
                return SCALAR if node.value else None
            case t.Var() | t.Index():
                return self._of_symbol(node)
            case t.Neg():
                return self.known(node.arg)
            case t.Binary():
                return self._of_binary(node)
            case t.Big() | t.Derivative() | t.Limit():
                return self.known(node.body)
            case t.Cases():
                return merged(self.known(node.then), self.known(node.otherwise))
            case t.Call(name="exp" | "log" | "sqrt" | "sign" | "max" | "min"):
                inner = self.known(node.args[0])
                return inner if inner and inner.kind in ARRAYS else SCALAR
            case t.At():
                function = self.known(node.function)
                return (function.value if function else None) or self._open()
            case t.Operator():
                return self._of_operator(node)
            case t.Matrix():
                rows = t.number(len(node.entries) // node.columns)
                if node.columns == 1:
                    return Sort("vector", (rows,))
                return Sort("matrix", (rows, t.number(node.columns)))
            case t.Interval():
                return Sort("set", value=SCALAR)
            case t.Chance():
                return self._of_chance(node)
            case t.Over():
                return self._of_over(node)
            case t.Gradient():
                return self.known(node.at)
            case t.Opaque():
                return self.opaque.get(node) or self._open()
            case t.Order():
                return None
            case t.Const() | t.Call() | t.Apply() | t.Norm() | t.Indicator():
                return SCALAR
        if isinstance(node, t.Prop):
            return EVENT
        assert_never(node)

    def _open(self) -> Sort | None:
        return SCALAR if self.settled else None

    def _of_symbol(self, node: t.Var | t.Index) -> Sort | None:
        key = symbol(node)
        if key is None:
            assert isinstance(node, t.Index)
            return entry(self.known(node.base), len(node.lower))
        if key in self.symbols or not self.settled:
            return self.symbols.get(key)
        return self.inherited(key) or SCALAR

    def inherited(self, key: Symbol) -> Sort | None:
        """The sort that a symbol has from the same letter with fewer indices: z_j is a coordinate of z."""
        for lower in reversed(range(key.lower + 1)):
            for upper in reversed(range(key.upper + 1)):
                parent = self.symbols.get(Symbol(key.name, lower, upper))
                if parent and parent.kind in ARRAYS and (lower, upper) != key[1:]:
                    return entry(parent, key.lower - lower)
        return None

    def _of_binary(self, node: t.Binary) -> Sort | None:
        left = self.known(node.left)
        if node.op == "/":
            return left
        if node.op == "^":
            return SCALAR if left and left.kind == "vector" else left
        right = self.known(node.right)
        if node.op != "*":
            if left and right and left.kind in ("scalar", "unknown") and right.kind != "scalar":
                return right
            return merged(left, right)
        return product(left, right) if left and right else None

    def _of_chance(self, node: t.Chance) -> Sort | None:
        if node.op == "probability":
            return SCALAR
        inner = self.known(node.args[0])
        if node.op == "expectation" or inner is None or inner.kind == "scalar":
            return inner
        # The variance of a vector is a matrix for some authors, and its trace for others.
        return MATRIX if node.op == "covariance" else UNKNOWN

    def _of_over(self, node: t.Over) -> Sort | None:
        if node.op in ("argmin", "argmax"):
            return self.known(t.Var(node.names[0])) if len(node.names) == 1 else UNKNOWN
        if node.op == "set":
            return Sort("set", value=self.known(node.body))
        if node.op in ("max", "min", "sup", "inf"):
            return SCALAR
        return self.known(node.body)

    def _of_operator(self, node: t.Operator) -> Sort | None:
        name, args = node.name, node.args
        size = args[0] if args else None
        first = self.known(args[0]) if args else None
        match name:
            case "inner" | "trace" | "det" | "rank" | "lambda_min" | "lambda_max" | "cardinality":
                return SCALAR
            case "transpose":
                return transposed(first) if first else None
            case "identity":
                return Sort("matrix", (size, size))
            case "ones":
                return Sort("vector", (size,))
            case "cross":
                of_sets = first is not None and first.kind == "set"
                return SET if of_sets else Sort("vector", (t.number(3),))
            case "diag":
                return VECTOR if first and first.kind == "matrix" else MATRIX
            case "grad":
                point = first.argument if first else None
                point = point or (VECTOR if self.settled else None)
                return Sort("function", value=point, argument=point)
            case "hessian":
                return Sort("function", value=MATRIX, argument=first.argument if first else None)
            case "derivative":
                return first or FUNCTION
            case "compose":
                inner = self.known(args[-1]) or FUNCTION
                return Sort("function", value=(first or FUNCTION).value, argument=inner.argument)
            case "projection":
                point = (first.value if first else None) or VECTOR
                return Sort("function", value=point, argument=point)
            case "union" | "intersection" | "difference" | "complement":
                return next((sort for arg in args if (sort := self.known(arg))), None)
            case "listed":
                return Sort("set", value=first)
            case "tuple":
                return Sort("vector", (t.number(len(args)),)) if first == SCALAR else UNKNOWN
            case "range" | "integers" | "bernoulli" | "rademacher":
                return Sort("set", value=SCALAR)
            case "reals":
                return Sort("set", value=Sort(("scalar", "vector", "matrix")[min(len(args), 2)], args[:2]))
            case "simplex":
                return Sort("set", value=Sort("vector", (size,)))
            case "functions":
                target = self.known(args[1]) or SET
                return Sort("set", value=Sort("function", value=target.value, argument=(first or SET).value))
            case "normal":
                spread = self.known(args[-1])
                if spread and spread.kind == "matrix":
                    return Sort("set", value=merged(Sort("vector", spread.shape[:1]), first))
                return Sort("set", value=first or spread)
            case "uniform":
                return first or SET
        assert_never(name)


def entry(whole: Sort | None, indices: int) -> Sort | None:
    """The sort of an array's part. One index of a matrix may name a row, a column or another matrix."""
    if whole is None or indices == 0 or whole.kind not in ARRAYS:
        return whole
    return SCALAR if indices == len(whole.shape) else UNKNOWN


def _spelled(key: Symbol) -> str:
    lower = ",".join("ijklmn"[: key.lower])
    text = key.name
    if lower:
        text += f"_{lower}" if key.lower == 1 else f"_{{{lower}}}"
    if key.upper:
        text += f"^({','.join('tsr'[: key.upper])})"
    return text
