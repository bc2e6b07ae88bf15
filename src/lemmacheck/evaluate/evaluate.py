"""The value of a formula at a point, computed on its own tree.

Every subexpression is evaluated, so a value is returned only if the formula as typed is defined: 0*(1/0)
raises `Undefined`. The exception is a piecewise formula, of which only the branch taken counts. A value is
exact, or a ball that holds the true value, or an `Expansion` when a variable is bound to one.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Any, get_args

from flint import arb, ctx, fmpq

from lemmacheck.errors import InputError
from lemmacheck.evaluate import derivatives, functions, quadrature, scalars, sums, symbolic
from lemmacheck.evaluate.scalars import HALF, ONE, Scalar
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled, perhaps_unreached
from lemmacheck.formula import tree
from lemmacheck.formula.claim import Function
from lemmacheck.formula.tree import Expr, Prop

Value = Any  # a Scalar or an Expansion
Env = dict[str, Any]
_DEAR = {"gamma": 1, "factorial": 1, "erf": 1, "erfc": 2, "zeta": 30}  # their cost soars with the precision
_SCALARS = frozenset({fmpq, arb, symbolic.Symbolic})


@dataclass(frozen=True)
class Concrete:
    """A function chosen for an arbitrary one."""

    var: str
    body: Expr


def varies(value: Value) -> bool:
    return type(value) not in _SCALARS


class Evaluator:
    """Evaluates at python-flint's present precision, and counts its work: about one unit for a node.

    `exact` keeps pi, roots and logarithms symbolic, which is slower. `reach` bounds the arguments that a
    paper's own evaluator is called with, as its cost is unknown.
    """

    def __init__(
        self,
        named: Iterable[Function] = (),
        *,
        exact: bool = False,
        allowance: float = 2e6,
        deadline: float | None = None,
        reach: int | None = None,
    ) -> None:
        self.functions = {function.name: function for function in named}
        self.exact, self.allowance, self.deadline, self.reach = exact, allowance, deadline, reach
        self.work = 0
        self.weight = 1 + ctx.prec // 192 + int((ctx.prec // 768) ** 1.5)
        self.tolerance = ctx.prec * 5 // 8  # the bits to which sums and integrals are wanted
        self.unbounded_quotient: Callable[[Expr], bool] | None = None  # see pieces.py
        self.notes: dict[tree.Big, list[quadrature.Plan | sums.Plan]] | None = None  # kept for a script

    def spend(self, units: int = 0) -> None:
        self.work += units
        if self.work > self.allowance:
            raise TooCostly("the evaluation needs too many steps")
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise TooCostly("the evaluation needs too much time")

    def value(self, node: Expr, env: Env) -> Value:
        self.work += self.weight
        try:
            return _RULES[type(node)](self, node, env)
        except Undefined as error:
            error.node = error.node or node
            raise

    def limit(self, node: Expr, env: Env) -> Value | float:
        """The limit of a sum or an integral: a value, or an infinite float."""
        if isinstance(node, tree.Neg):
            return -self.limit(node.arg, env)
        return float("inf") if node == tree.Const("oo") else self.value(node, env)

    def truth(self, prop: Prop, env: Env) -> bool | None:
        """Whether a proposition holds, or None if it is defined and the balls are too wide to tell."""
        if isinstance(prop, tree.Compare):
            gap = self.value(prop.left, env) - self.value(prop.right, env)
            return scalars.compare(prop.op, fmpq(gap.sign()) if varies(gap) else gap)
        if isinstance(prop, tree.Member):
            value = self.value(prop.arg, env)
            return prop.domain == "R" or scalars.integer(self.constant(value)) is not None
        if isinstance(prop, tree.Smooth):
            return True  # whoever chooses a concrete function answers for its smoothness
        if isinstance(prop, tree.Not):
            inner = self.truth(prop.arg, env)
            return None if inner is None else not inner
        if isinstance(prop, tree.TheoryProp):
            raise TypeError(f"not a scalar proposition: {prop!r}")
        return self._in_order(prop, env)

    def _in_order(self, prop: tree.And | tree.Or, env: Env) -> bool | None:
        """A part need be defined only if those before it do not decide."""
        decisive, doubt = isinstance(prop, tree.Or), False
        for part in prop.parts:
            with perhaps_unreached(doubt):
                truth = self.truth(part, env)
            if truth is not None and truth == decisive:
                return decisive
            doubt = doubt or truth is None
        return None if doubt else not decisive

    @staticmethod
    def constant(value: Value) -> Scalar:
        if varies(value):
            raise Unsettled("a value that must be constant varies")
        return value

    @staticmethod
    def tidy(value: Value) -> Value:
        return arb(value) if type(value) is fmpq and value.height_bits() > scalars.exact_bits() else value

    def _const(self, node: tree.Const, env: Env) -> Value:
        if node.name == "oo":
            raise Undefined("oo is not a number")
        if node.name == "pi":
            return symbolic.PI if self.exact else arb.pi()
        return symbolic.E if self.exact else arb.const_e()

    def _binary(self, node: tree.Binary, env: Env) -> Value:
        op = node.op
        if op == "^" and type(node.left) is tree.Const and node.left.name == "e":
            return self.apply("exp", self.value(node.right, env))
        a, b = self.value(node.left, env), self.value(node.right, env)
        if op == "+":
            result = a + b
        elif op == "-":
            result = a - b
        elif op == "*":
            result = a * b
        elif op == "^":
            return self.power(a, b)
        else:
            try:
                result = self.divide(a, b)
            except Unsettled:
                if self.unbounded_quotient is None or not self.unbounded_quotient(node.right):
                    raise
                return scalars.ANYTHING
        if type(result) is fmpq and result.height_bits() > 512:
            self.work += result.height_bits() >> 8
            return self.tidy(result)
        return result

    @staticmethod
    def divide(a: Value, b: Value) -> Value:
        return a * (b.power(-ONE) if varies(b) else scalars.inverse(b))

    def power(self, base: Value, exponent: Value) -> Value:
        self.work += 2 * self.weight
        if not varies(exponent):
            return base.power(exponent) if varies(base) else scalars.power(base, exponent, self.exact)
        side = base.sign() if varies(base) else scalars.sign(base)
        if side > 0:
            return (exponent * self.apply("log", base)).apply("exp")
        if side == 0 and exponent.sign() > 0:
            return scalars.ZERO
        if side == 0 or varies(base):
            raise Unsettled("a power with a varying exponent needs a positive base")
        return exponent.exponent_of(base)

    def apply(self, name: str, x: Value) -> Value:
        self.work += 2 * self.weight
        if name in _DEAR:
            self.spend(_DEAR[name] * self.weight**2)
        if not varies(x):
            value = functions.apply(name, x, self.exact)
            self.work += 30 if type(value) is symbolic.Symbolic else 0
            return value
        if name in ("abs", "sign"):
            return x.absolute() if name == "abs" else fmpq(x.sign())
        if name in ("floor", "ceil"):
            return x.floor() if name == "floor" else -(-x).floor()
        if name == "factorial":
            return (x + 1).apply("gamma")
        return x.power(HALF) if name == "sqrt" else x.apply(name)

    def _larger(self, a: Value, b: Value) -> Value:
        if not varies(a) and not varies(b):
            return functions.larger(a, b)
        try:
            return a if (a - b).sign() > 0 else b
        except Unsettled:
            return (a + b + self.apply("abs", a - b)) * HALF

    def _call(self, node: tree.Call, env: Env) -> Value:
        name, args = node.name, [self.value(arg, env) for arg in node.args]
        if name in self.functions:
            return self._named(self.functions[name], args)
        if len(args) == 1:
            return self.apply(name, args[0])
        if name == "max":
            return reduce(self._larger, args)
        if name == "min":
            return -reduce(self._larger, [-arg for arg in args])
        if name == "mod":
            return args[0] - args[1] * self.apply("floor", self.divide(*args))
        if name == "binomial":
            return self._binomial(*args)
        n = functions.degree(self.constant(args[0]), int(self.allowance))
        self.spend(n * 8 * self.weight)
        return functions.polynomial(name, n, args[1:], self.tidy)

    def _binomial(self, n: Value, k: Value) -> Value:
        self.spend(5 + self.weight**2)
        if not varies(n) and not varies(k):
            value = functions.binomial(n, k, self.exact)
            self.work += value.height_bits() // 200 if type(value) is fmpq else 8 * self.weight
            return value
        whole = None if varies(k) else scalars.integer(k)
        if whole is not None and whole <= 40:
            return functions.falling_binomial(n, int(whole)) if whole >= 0 else scalars.ZERO
        shifted = [n + 1, k + 1, n - k + 1]
        if not all((x.sign() if varies(x) else scalars.sign(x)) > 0 for x in shifted):
            raise Unsettled("a binomial coefficient is not a quotient of gamma functions here")
        top, first, second = (self.apply("gamma", x) for x in shifted)
        return self.divide(top, first * second)

    def _named(self, function: Function, args: list[Value]) -> Value:
        env = dict(zip(function.params, args, strict=True))
        self.spend()
        for condition in function.domain:
            met = self.truth(condition, env)
            if met is None:
                raise Unsettled(f"the arguments of {function.name} are too close to the edge of its domain")
            if not met:
                raise Undefined(f"the arguments are outside the domain of {function.name}")
        if function.evaluate is None:
            assert function.body is not None
            return self.value(function.body, env)
        taken = args if function.takes is None else [self.value(part, env) for part in function.takes]
        known = [scalars.rational(self.constant(value)) for value in taken]
        exact = [value for value in known if value is not None]
        if len(exact) < len(known):
            raise Unsettled(f"{function.name} can be computed only at rational arguments")
        size = max((abs(value) for value in exact), default=0)
        if self.reach is not None and size > self.reach:
            raise TooCostly(f"the arguments of {function.name} are too large")
        self.work += 50 + 5 * int(min(size, 1000))
        try:
            result = function.evaluate(*(int(v.p) if v.q == 1 else scalars.to_fraction(v) for v in exact))
        except InputError as error:
            raise TooCostly(str(error)) from error
        return scalars.from_fraction(result)

    def _cases(self, node: tree.Cases, env: Env) -> Value:
        met = self.truth(node.condition, env)
        if met is not None:
            return self.value(node.then if met else node.otherwise, env)
        with perhaps_unreached():
            branches = [self.constant(self.value(branch, env)) for branch in (node.then, node.otherwise)]
        return scalars.hull(*branches)

    def _big(self, node: tree.Big, env: Env) -> Value:
        return (quadrature.integral if node.op == "integral" else sums.sum_or_product)(self, node, env)

    def _apply(self, node: tree.Apply, env: Env) -> Value:
        chosen = env.get(node.name)
        if not isinstance(chosen, Concrete):
            raise Unsettled(f"no function is given for {node.name}")
        return derivatives.derivative(
            self, chosen.body, chosen.var, node.order, self.value(node.arg, env), {}
        )

    def _derivative(self, node: tree.Derivative, env: Env) -> Value:
        return derivatives.derivative(self, node.body, node.var, node.order, self.value(node.at, env), env)


_RULES: dict[type, Callable[[Evaluator, Any, Env], Value]] = {
    tree.Num: lambda _, node, env: fmpq(node.value.numerator, node.value.denominator),
    tree.Var: lambda _, node, env: env[node.name],
    tree.Neg: lambda self, node, env: -self.value(node.arg, env),
    tree.Const: Evaluator._const,
    tree.Binary: Evaluator._binary,
    tree.Call: Evaluator._call,
    tree.Cases: Evaluator._cases,
    tree.Big: Evaluator._big,
    tree.Apply: Evaluator._apply,
    tree.Derivative: Evaluator._derivative,
}
assert set(_RULES) == set(get_args(tree.ScalarExpr))
