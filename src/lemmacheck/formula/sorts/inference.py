"""Sorts from declarations and from use.

Signs are taken in order of strength, and each is followed through sums, equations and products before a
weaker one is heard. A symbol keeps the first sort that it gets; what disagrees with that is a clash.
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts.randomness import find_random
from lemmacheck.formula.sorts.sort import (
    ARRAYS,
    EVENT,
    FUNCTION,
    MATRIX,
    SCALAR,
    SET,
    UNKNOWN,
    VECTOR,
    Sort,
    Symbol,
    member,
    merged,
    operands,
    symbol,
    transposed,
)
from lemmacheck.formula.sorts.table import Sorts


class Sign(IntEnum):
    DECLARED = 0
    FORCED = 1  # under a trace, in an inner product, added to a vector
    SHOWN = 2  # bold, in a norm, transposed
    NUMERIC = 3  # ordered, under a logarithm, a coordinate
    CUSTOM = 4  # a factor of a product that is not a number


_DECLARED = {
    **{"scalar": SCALAR, "vector": VECTOR, "function": FUNCTION, "set": SET, "event": EVENT},
    **dict.fromkeys(["matrix", "square", "symmetric", "invertible"], MATRIX),
    **dict.fromkeys(["smooth", "strongly convex", "lipschitz", "differentiable", "concave"], FUNCTION),
    **dict.fromkeys(["closed", "nonempty"], SET),
}
_OF_MATRICES = ("trace", "det", "rank", "lambda_min", "lambda_max")
_OF_SETS = ("union", "intersection", "difference", "complement")


def infer(nodes: Iterable[t.Node]) -> Sorts:
    """The sorts of all symbols in the formulas, which are read together."""
    sorts = Sorts(tuple(nodes))
    parts = [part for node in sorts.nodes for part in _parts(node)]
    symbols = list(dict.fromkeys(key for part in parts if (key := symbol(part))))
    plain = not any(isinstance(part, t.TheoryNode) for part in parts)
    if not plain or any("bold" in key.name for key in symbols):
        _Inference(sorts).run(parts, symbols)
    sorts.symbols = {key: sorts.symbols.get(key, SCALAR) for key in symbols}
    sorts.settled = True
    if not plain:
        find_random(sorts, parts)
    return sorts


def _parts(node: t.Node) -> list[t.Node]:
    """All nodes, children first, but for the letter under an index, which is no symbol by itself."""
    return [part for child in operands(node) for part in _parts(child)] + [node]


def _factors(node: t.Expr) -> list[t.Expr]:
    if isinstance(node, t.Binary) and node.op == "*":
        return _factors(node.left) + _factors(node.right)
    return [node]


def _is_capital(node: t.Node) -> bool:
    """Whether the letter that leads the expression is a capital."""
    return next((key.capital for part in t.walk(node) if (key := symbol(part))), False)


class _Inference:
    def __init__(self, sorts: Sorts) -> None:
        self.sorts = sorts
        self.known = sorts.known
        self.sign = Sign.DECLARED
        self.changed = False

    def run(self, parts: list[t.Node], symbols: list[Symbol]) -> None:
        inner = [part for part in parts if not isinstance(part, t.Var | t.Num | t.Const | t.Neg)]
        for sign in Sign:
            self.sign = sign
            if sign == Sign.SHOWN:
                for key in symbols:
                    if "bold" in key.name and key not in self.sorts.symbols:
                        self._give(key, self._by_case(key), guess=key.capital)
            if sign >= Sign.NUMERIC:
                self._inherit(symbols)
            self._spread(inner)
        self._inherit(symbols)
        for part in inner:
            if isinstance(part, t.Related) and part.op == "in":
                self.expect(part.left, UNKNOWN)

    def _spread(self, parts: Sequence[t.Node]) -> None:
        self.changed = True
        while self.changed:
            self.changed = False
            for part in parts:
                self._declaration(part)
                if self.sign >= Sign.FORCED:
                    self._use(part)

    def _by_case(self, key: Symbol) -> Sort:
        if key.capital and self.sorts.inherited(key) == SCALAR:
            return SCALAR
        return MATRIX if key.capital else VECTOR

    def _inherit(self, symbols: list[Symbol]) -> None:
        for key in symbols:
            if key not in self.sorts.symbols and (sort := self.sorts.inherited(key)):
                self._give(key, sort)

    def _give(self, key: Symbol, sort: Sort, guess: bool = False) -> None:
        old = self.sorts.symbols.get(key)
        new = merged(old, sort)
        if new and new != old and _depth(new) <= 3:
            self.sorts.symbols[key] = new
            self.changed = True
            if old is None and (guess or self.sign == Sign.CUSTOM):
                self.sorts.guessed.add(key)

    def _declaration(self, node: t.Node) -> None:
        match node:
            case t.Member():
                self.expect(node.arg, SCALAR)
            case t.Related(op="in" | "~"):
                self.expect(node.left, (self.known(node.right) or SET).value)
                if node.op == "in":
                    self.expect(node.right, Sort("set", value=self.known(node.left)))
            case t.Related(op="preceq" | "prec"):
                self.expect(node.left, MATRIX)
                self.expect(node.right, MATRIX)
                self._alike(node.left, node.right)
            case t.Related(op="subset"):
                self._alike(node.left, node.right)
            case t.Has():
                for subject in node.subjects:
                    self._property(node.name, member(subject))
                if node.parameter:
                    self.expect(node.parameter, SCALAR)

    def _property(self, name: str, subject: t.Expr) -> None:
        if name in ("closed", "nonempty") and self.sign < Sign.SHOWN:
            return
        self.expect(subject, _DECLARED.get(name))
        if name == "orthonormal" and self.sign >= Sign.SHOWN:
            self.expect(subject, VECTOR)
        if name == "orthogonal" and self.sign >= Sign.SHOWN:
            self._array(subject)
        if name in ("convex", "concave", "strongly convex") and self.sign >= Sign.SHOWN:
            self.expect(subject, Sort("function", value=SCALAR))

    def _use(self, node: t.Node) -> None:
        match node:
            case t.Binary(op="+" | "-"):
                self._alike(node.left, node.right)
            case t.Binary(op="/" | "^"):
                self.expect(node.right, SCALAR)
            case t.Binary(op="*") if self.sign == Sign.CUSTOM:
                self._beside_arrays(_factors(node))
            case t.Compare():
                self._alike(node.left, node.right)
                if node.op not in ("=", "!=") and self.sign >= Sign.NUMERIC:
                    self.expect(node.left, SCALAR)
                    self.expect(node.right, SCALAR)
            case t.Call() | t.Apply() | t.Interval() if self.sign >= Sign.NUMERIC:
                for child in t.children(node):
                    self.expect(child, SCALAR)
            case t.Big():
                self.expect(node.lower, SCALAR)
                self.expect(node.upper, SCALAR)
            case t.At():
                argument = self.known(node.args[0]) if len(node.args) == 1 else None
                self.expect(node.function, Sort("function", argument=argument))
                if len(node.args) == 1:
                    self.expect(node.args[0], (self.known(node.function) or FUNCTION).argument)
                    if self.sign >= Sign.SHOWN and getattr(node.function, "name", "") in ("grad", "hessian"):
                        self.expect(node.args[0], VECTOR)
            case t.Operator():
                self._operator(node)
            case t.Norm():
                self._norm(node)
            case t.Gradient() if self.sign >= Sign.SHOWN:
                self._array(node.at)
            case t.Chance(op="probability"):
                self.expect(node.args[0], EVENT)
            case t.Indicator():
                self.expect(node.event, EVENT)

    def _operator(self, node: t.Operator) -> None:
        if node.name in _OF_MATRICES:
            self.expect(node.args[0], MATRIX)
        elif node.name == "cross" and (self.known(node.args[0]) or VECTOR).kind == "set":
            for side in node.args:
                self.expect(side, SET)
        elif node.name in ("inner", "cross"):
            self._alike(*node.args[:2])
            if self.sign >= Sign.SHOWN:
                self._array(node.args[0])
                self._array(node.args[1])
        elif node.name == "transpose" and self.sign >= Sign.SHOWN:
            self._array(node.args[0])
        elif node.name in ("grad", "hessian"):
            self.expect(node.args[0], Sort("function", value=SCALAR))
        elif node.name in ("projection", "cardinality"):
            self.expect(node.args[0], SET)
        elif node.name in _OF_SETS:
            self.expect(node, self.known(node) or (SET if self.sign == Sign.CUSTOM else None))
        elif node.name in ("reals", "range", "identity", "ones", "simplex"):
            for size in node.args:
                self.expect(size, SCALAR)
        elif node.name == "functions":
            for side in node.args:
                self.expect(side, SET)

    def _norm(self, node: t.Norm) -> None:
        if node.kind in ("frobenius", "operator"):
            self.expect(node.arg, MATRIX)
        elif self.sign >= Sign.SHOWN:
            self._array(node.arg)
        if node.kind == "weighted" and node.parameter:
            self.expect(node.parameter, MATRIX)

    def _array(self, node: t.Expr) -> None:
        """It is a vector or a matrix. A matrix is the wider reading, and is taken for a capital."""
        if self.known(node) is not None:
            return
        if not _is_capital(_factors(node)[-1]):
            self.expect(node, VECTOR)
            return
        before = set(self.sorts.symbols)
        self.expect(node, MATRIX)
        self.sorts.guessed |= set(self.sorts.symbols) - before

    def _alike(self, left: t.Expr, right: t.Expr) -> None:
        self.expect(left, self.known(right))
        self.expect(right, self.known(left))

    def expect(self, node: t.Node, sort: Sort | None) -> None:
        """Pass a sort down to the symbols that it settles."""
        if sort is None:
            return
        match node:
            case t.Var() | t.Index() if key := symbol(node):
                self._give(key, sort)
            case t.Opaque() if node not in self.sorts.opaque:
                self.sorts.opaque[node] = sort
                self.changed = True
            case t.Neg():
                self.expect(node.arg, sort)
            case t.Binary(op="+" | "-"):
                self.expect(node.left, sort)
                self.expect(node.right, sort)
            case t.Binary(op="/"):
                self.expect(node.left, sort)
            case t.Binary(op="^") if sort.kind == "matrix" or self.sign >= Sign.NUMERIC:
                self.expect(node.left, sort)
            case t.Binary(op="*"):
                self._product(_factors(node), sort)
            case t.Big() | t.Limit() | t.Over(op="sum" | "integral" | "union" | "intersection"):
                self.expect(node.body, sort)
            case t.Over(op="argmin" | "argmax") if len(node.names) == 1:
                self.expect(t.Var(node.names[0]), sort)
            case t.Over(op="max" | "min" | "sup" | "inf") if self.sign >= Sign.NUMERIC:
                self.expect(node.body, SCALAR)
            case t.Chance(op="expectation"):
                self.expect(node.args[0], sort)
            case t.At():
                self.expect(node.function, Sort("function", value=sort))
            case t.Operator(name="transpose") if sort.kind in ARRAYS:
                self.expect(node.args[0], transposed(sort))
            case t.Operator(name="cross") if sort.kind == "set":
                self.expect(node.args[0], SET)
            case t.Operator(name="grad"):
                self.expect(node.args[0], Sort("function", argument=sort.argument or sort.value))
            case t.Operator() if node.name in _OF_SETS:
                for arg in node.args:
                    self.expect(arg, sort)

    def _product(self, factors: list[t.Expr], sort: Sort) -> None:
        sorts = [self.known(factor) for factor in factors]
        opened = [factor for factor, known in zip(factors, sorts, strict=True) if known is None]
        kinds = [known.kind for known in sorts if known and known.kind != "scalar"]
        if not opened or sort.kind not in ("scalar", *ARRAYS):
            return
        if not kinds and len(opened) == 1:
            self.expect(opened[0], sort)
        elif sort.kind == "scalar" and not kinds:
            if self.sign >= Sign.NUMERIC:
                for factor in opened:
                    self.expect(factor, SCALAR)
        elif sort.kind == "scalar":
            if kinds in (["vector"], ["row"], ["row", "matrix"]) and self.sign >= Sign.SHOWN:
                self.expect(opened[-1], VECTOR)
        elif sort.kind == "vector" and set(kinds) == {"matrix"} and sorts[-1] is None:
            self.expect(factors[-1], VECTOR)
        elif not kinds and self.sign == Sign.CUSTOM:
            self.expect(opened[-1], Sort(sort.kind, (None,) * len(sort.shape)))

    def _beside_arrays(self, factors: list[t.Expr]) -> None:
        """An open factor that stands directly before an array may be a number or a matrix."""
        for factor, after in pairwise(factors):
            following = self.known(after)
            if self.known(factor) is None and following and following.kind in ("vector", "matrix", "unknown"):
                self.expect(factor, MATRIX if _is_capital(factor) else UNKNOWN)
            before = self.known(factor)
            if following is None and before and before.kind == "matrix" and after is factors[-1]:
                self.expect(after, MATRIX if _is_capital(after) else VECTOR)


def _depth(sort: Sort | None) -> int:
    """How deeply sorts are nested. `x in x` would nest them for ever."""
    return 0 if sort is None else 1 + max(_depth(sort.value), _depth(sort.argument))
