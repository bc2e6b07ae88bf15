"""A formula as Python source, for `fractions` or for `mpmath`. The source is only ever shown, never run."""

from __future__ import annotations

import keyword
import re
from collections.abc import Callable

from lemmacheck.formula import tree
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.tree import Expr, Node

_MPMATH = {
    "chebyshevt": "chebyt",
    **{n: n for n in BUILTINS if n not in ("abs", "max", "min", "mod", "chebyshevt")},
}
_OWN = "mp mpf F pi e inf quad diff fsum fprod nsum nprod almosteq prod left right integral choose"
_PYTHON = "abs max min sum map range int float round print sorted tuple"
_TAKEN = {*_MPMATH.values(), *_OWN.split(), *_PYTHON.split(), *keyword.kwlist}
#: Where mpmath's function has another convention, or fails at a zero, the script has its own.
_BINOMIAL = """def choose(n, k):
    return mpf(0) if k < 0 and k % 1 == 0 else binomial(n, k)"""
_GEGENBAUER = """def gegenbauer(n, a, x):
    before, last = mpf(0), mpf(1)
    for k in range(int(round(n))):
        before, last = last, (2*(k + a)*x*last - (k + 2*a - 1)*before)/(k + 1)
    return last"""
_LEVELS = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 4}
_NEGATION, _ATOM = 3, 5


class Writer:
    """`long_form` writes the integrals, and the sums that are too long to add up; it may decline."""

    def __init__(self, rational: bool, long_form: Callable[[Writer, tree.Big], str | None]) -> None:
        self.rational, self.long_form = rational, long_form
        self.number = "F" if rational else "mpf"
        self.imports: set[str] = set()
        self.definitions: set[str] = set()
        self._names: dict[str, str] = {}

    def name(self, name: str) -> str:
        """An identifier that is no keyword, and hides nothing that the script uses."""
        if name not in self._names:
            safe = re.sub(r"\W", "_", name, flags=re.ASCII)
            while safe in _TAKEN or safe in self._names.values() or not safe.isidentifier():
                safe = safe + "_" if safe.isidentifier() else "v" + safe
            self._names[name] = safe
        return self._names[name]

    def use(self, name: str) -> str:
        self.imports.add(name)
        return name

    def typed(self, node: Expr) -> str:
        """The source of a value that is never a plain Python integer."""
        code = self.code(node)
        return f"{self.use(self.number)}({code})" if _is_literal(node) else code

    def function(self, var: str, body: Expr) -> str:
        return f"lambda {self.name(var)}: {self.typed(body)}"

    def code(self, node: Node, level: int = 0) -> str:
        text, own = self._code(node)
        return f"({text})" if own < level else text

    def _code(self, node: Node) -> tuple[str, int]:
        match node:
            case tree.Num(value) if value.denominator == 1:
                return str(value), _ATOM
            case tree.Num(value):
                return f"{self.use(self.number)}({value.numerator})/{value.denominator}", _LEVELS["/"]
            case tree.Const(name):
                return self.use("inf" if name == "oo" else name), _ATOM
            case tree.Var(name):
                return self.name(name), _ATOM
            case tree.Neg(arg):
                return "-" + self.code(arg, _NEGATION + 1), _NEGATION
            case tree.Binary():
                return self._binary(node), _LEVELS[node.op]
            case tree.Call("mod", (a, b)):
                left = self.typed(a) if _is_literal(a) else self.code(a, _ATOM)
                return f"{left} % {self.code(b, _ATOM)}", _LEVELS["/"]
            case tree.Call(name, args):
                return self._call(name, args), _ATOM
            case tree.Apply(name, 0, arg):
                return f"{self.name(name)}({self.typed(arg)})", _ATOM
            case tree.Apply(name, order, arg):
                return f"{self.use('diff')}({self.name(name)}, {self.code(arg)}, {order})", _ATOM
            case tree.Derivative(body, var, order, at):
                return f"{self.use('diff')}({self.function(var, body)}, {self.code(at)}, {order})", _ATOM
            case tree.Big():
                return self.long_form(self, node) or self.added(
                    node, self._limit(node.lower), self._limit(node.upper)
                ), _ATOM
            case tree.Cases(condition, then, otherwise):
                return f"({self.typed(then)} if {self.code(condition)} else {self.typed(otherwise)})", _ATOM
            case tree.Compare(op, left, right):
                return f"{self.code(left)} {'==' if op == '=' else op} {self.code(right)}", _ATOM
            case tree.Member(arg, "Z"):
                return f"{self.code(arg, _ATOM)} % 1 == 0", _ATOM
            case tree.And(parts) | tree.Or(parts):
                word = " and " if isinstance(node, tree.And) else " or "
                return word.join(self.code(part, 1) for part in parts), 0
            case tree.Not(arg):
                return f"not ({self.code(arg)})", 0
        return "True", _ATOM

    def _binary(self, node: tree.Binary) -> str:
        level = _LEVELS[node.op]
        left = self.code(node.left, level + (node.op == "^"))
        if node.op in "/^" and _is_literal(node.left) and _is_literal(node.right):
            left = self.typed(node.left)
        sign = {"+": " + ", "-": " - ", "^": "**"}.get(node.op, node.op)
        return f"{left}{sign}{self.code(node.right, level + 1)}"

    def _call(self, name: str, args: tuple[Expr, ...]) -> str:
        if name in ("abs", "max", "min") or name not in BUILTINS:
            callee = name if name in BUILTINS else self.name(name)
            return f"{callee}({', '.join(map(self.typed, args))})"
        inside = ", ".join(map(self.code, args))
        if name == "gegenbauer":
            self.use("mpf")
            self.definitions.add(_GEGENBAUER)
            return f"gegenbauer({inside})"
        if name == "binomial" and not isinstance(args[1], tree.Num):
            self.imports |= {"mpf", "binomial"}
            self.definitions.add(_BINOMIAL)
            return f"choose({inside})"
        call = f"{self.use(_MPMATH[name])}({inside})"
        return f"{self.use('F')}({call})" if self.rational else call

    def _limit(self, node: Expr) -> str:
        return self.code(node) if _is_literal(node) else f"int(round({self.code(node)}))"

    def added(self, node: tree.Big, first: str, last: str) -> str:
        """The sum or product of the terms from `first` to `last`."""
        indices = f"map({self.use(self.number)}, range({first}, {last} + 1))"
        terms = f"{self.typed(node.body)} for {self.name(node.var)} in {indices}"
        if not self.rational:
            return f"{self.use('fsum' if node.op == 'sum' else 'fprod')}({terms})"
        return f"F(sum({terms}))" if node.op == "sum" else f"F({self.use('prod')}({terms}))"


def _is_literal(node: Expr) -> bool:
    """Whether Python would compute it as an `int`."""
    match node:
        case tree.Num(value):
            return value.denominator == 1
        case tree.Neg(arg):
            return _is_literal(arg)
        case tree.Binary("+" | "-" | "*", left, right):
            return _is_literal(left) and _is_literal(right)
    return False


def suits_fractions(node: Node, whole: set[str]) -> bool:
    """Whether `fractions` computes it exactly, if the variables in `whole` are integers."""

    def integral(part: Expr) -> bool:
        if isinstance(part, tree.Var):
            return part.name in whole
        if isinstance(part, tree.Neg) or (isinstance(part, tree.Binary) and part.op in "+-*"):
            return all(integral(child) for child in tree.children(part))  # type: ignore[arg-type]
        return _is_literal(part) or (isinstance(part, tree.Call) and part.name in ("floor", "ceil"))

    match node:
        case tree.Const() | tree.Apply() | tree.Derivative() | tree.Big("integral"):
            return False
        case tree.Big(_, body, var, lower, upper):
            return suits_fractions(body, {*whole, var}) and all(
                suits_fractions(end, whole) for end in (lower, upper)
            )
        case tree.Binary("^", _, exponent) if not integral(exponent):
            return False
        case tree.Call(name, _) if name not in ("abs", "max", "min", "mod", "floor", "ceil"):
            return False
    return all(suits_fractions(child, whole) for child in tree.children(node))
