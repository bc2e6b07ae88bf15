"""From the tree to SymPy, by calling constructors. No text is ever given to SymPy to parse.

Sums, integrals and derivatives stay unevaluated. Each bound variable gets a symbol of its own, so unfolding a
definition captures nothing. Every name is made a Python identifier that hides none of SymPy's.
"""

import keyword
import re
from collections.abc import Mapping
from functools import reduce
from typing import Any, assert_never

import sympy

from lemmacheck.formula import tree as t
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.formula.claim import Claim

RELATIONS = {"<": sympy.Lt, "<=": sympy.Le, "=": sympy.Eq, "!=": sympy.Ne, ">=": sympy.Ge, ">": sympy.Gt}
CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "oo": sympy.oo}
_RENAMED = {"abs": "Abs", "ceil": "ceiling", "mod": "Mod", "max": "Max", "min": "Min"}
FUNCTIONS = {name: getattr(sympy, _RENAMED.get(name, name)) for name in BUILTINS}
_SIGNS = {">": "positive", ">=": "nonnegative", "<": "negative", "<=": "nonpositive"}
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


class Untranslatable(Exception):
    pass


class Names:
    """Hands out identifiers, none of them twice."""

    def __init__(self, reserved: set[str]) -> None:
        self._taken = {*reserved, *sympy.__all__, *keyword.kwlist}

    def fresh(self, wish: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9_]", "_", wish)
        stem = stem if stem[:1].isalpha() else f"v{stem}"
        name, count = stem, 0
        while name in self._taken:
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name)
        return name


def _assumptions(name: str, claim: Claim) -> dict[str, bool]:
    """What the hypotheses say outright of one variable: that it is an integer, and its sign."""
    variable, zero = t.Var(name), t.number(0)
    found = {"integer" if t.Member(variable, "Z") in claim.hypotheses else "real": True}
    if t.Compare(">=", variable, t.number(1)) in claim.hypotheses:
        return found | {"positive": True}
    for op, sign in _SIGNS.items():
        spellings = [(op, variable, zero), (_MIRRORED[op], zero, variable)]
        if any(isinstance(h, t.Compare) and (h.op, h.left, h.right) in spellings for h in claim.hypotheses):
            return found | {sign: True}
    return found


class Translation:
    def __init__(self, claim: Claim, names: Names) -> None:
        self._names = names
        self._defined = {function.name: function for function in claim.functions}
        self._unknown: dict[str, Any] = {}
        self.symbols = {
            name: sympy.Symbol(names.fresh(name), **_assumptions(name, claim)) for name in claim.variables
        }

    def of(self, node: t.Node) -> Any:
        return self._node(node, self.symbols)

    def _node(self, node: t.Node, values: Mapping[str, Any]) -> Any:
        def of(child: t.Node) -> Any:
            return self._node(child, values)

        if isinstance(node, t.TheoryNode):
            raise Untranslatable("only formulas about numbers are translated")
        match node:
            case t.Num(value):
                return sympy.Rational(value.numerator, value.denominator)
            case t.Const(name):
                return CONSTANTS[name]
            case t.Var(name):
                return values[name]
            case t.Neg(arg):
                return -of(arg)
            case t.Binary(op, left, right):
                return _binary(op, of(left), of(right))
            case t.Call(name, args):
                return self._call(name, [of(arg) for arg in args])
            case t.Apply(name, order, arg):
                function = self._function(name)
                if not order:
                    return function(of(arg))
                point = sympy.Symbol(self._names.fresh("u"), real=True)
                return function(point).diff(point, order).subs(point, of(arg))
            case t.Big():
                return self._big(node, values)
            case t.Derivative(body, var, order, at):
                point = sympy.Symbol(self._names.fresh(var), real=True)
                inner = self._node(body, {**values, var: point})
                return sympy.Subs(sympy.Derivative(inner, (point, order)), point, of(at))
            case t.Cases(condition, then, otherwise):
                return sympy.Piecewise((of(then), of(condition)), (of(otherwise), True))
            case t.Compare(op, left, right):
                return RELATIONS[op](of(left), of(right))
            case t.Member(arg, domain):
                return sympy.Eq(sympy.floor(of(arg)), of(arg)) if domain == "Z" else sympy.true
            case t.Smooth():
                return sympy.true
            case t.And(parts):
                return sympy.And(*map(of, parts))
            case t.Or(parts):
                return sympy.Or(*map(of, parts))
            case t.Not(arg):
                return sympy.Not(of(arg))
            case _:
                assert_never(node)

    def _function(self, name: str) -> Any:
        if name not in self._unknown:
            self._unknown[name] = sympy.Function(self._names.fresh(name), real=True)
        return self._unknown[name]

    def _call(self, name: str, args: list[Any]) -> Any:
        if function := self._defined.get(name):
            if function.body is None:
                return self._function(name)(*args)
            return self._node(function.body, dict(zip(function.params, args, strict=True)))
        if name == "max":
            return reduce(lambda a, b: sympy.Piecewise((a, a >= b), (b, True)), args)
        return FUNCTIONS[name](*args)

    def _big(self, node: t.Big, values: Mapping[str, Any]) -> Any:
        kind = "real" if node.op == "integral" else "integer"
        index = sympy.Symbol(self._names.fresh(node.var), **{kind: True})
        body = self._node(node.body, {**values, node.var: index})
        lower, upper = self._node(node.lower, values), self._node(node.upper, values)
        if node.op == "integral":
            return sympy.Integral(body, (index, lower, upper))
        # SymPy gives a sum from 5 to 1 the value of minus that from 2 to 4. Ours is empty.
        operation, empty = (sympy.Sum, 0) if node.op == "sum" else (sympy.Product, 1)
        return sympy.Piecewise((operation(body, (index, lower, upper)), upper >= lower - 1), (empty, True))


def _binary(op: str, left: Any, right: Any) -> Any:
    match op:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "/":
            return left / right
    return left**right
