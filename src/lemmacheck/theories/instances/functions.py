"""Calls, gradients and derivatives. That of a formula is left to the evaluator, which refuses at a kink."""

from collections.abc import Callable, Sequence

from lemmacheck.evaluate.differentiate import differentiate
from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, customs, sets
from lemmacheck.theories.instances.circuit import ZERO, Scalar, expr
from lemmacheck.theories.instances.families import Parametric
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Array, Env, Formula, Map, Value, entries, scalar, shaped


def function(model: Model, node: t.Expr, env: Env) -> Map:
    found = model.value(node, env)
    if not isinstance(found, Map):
        raise Unsupported("what stands for a function is not one")
    return found


def value(model: Model, node: t.At | t.Apply | t.Derivative | t.Gradient, env: Env) -> Value:
    if isinstance(node, t.Apply):
        raise Unsupported("a function of class C^k stands beside objects that are not numbers")
    if isinstance(node, t.At):
        args = [model.value(arg, env) for arg in node.args]
        sort = model.sorts.of(node.function).argument
        args = [arrays.fitted(arg, model.zero(sort)) if arg == ZERO else arg for arg in args]
        _require_in_domain(model, node.function, args)
        return function(model, node.function, env)(args)

    def body(point: Value) -> Value:
        return model.value(node.body, {**env, node.var: point})

    at = model.value(node.at, env)
    if isinstance(node, t.Gradient):
        return gradient(model, body, at, symbol(node.at) not in customs.of(model.statement).symmetric)
    return _derivative(model, body, scalar(at), node.order)


def _require_in_domain(model: Model, called: t.Expr, args: list[Value]) -> None:
    while isinstance(called, t.Operator) and called.name in ("grad", "hessian", "derivative"):
        called = called.args[0]
    key = symbol(called)
    spaces = customs.of(model.statement).domains.get(key) if key else None
    for domain, arg in zip(sets.factors(spaces[0], len(args)) if spaces else (), args, strict=False):
        if not any(map(model.circuit.is_open, entries(arg))):
            model.circuit.require(sets.contains(model, model.value(domain, {}), arg))


def _derivative(model: Model, body: Callable[[Value], Value], at: Scalar, order: int) -> Value:
    c = model.circuit
    variable = c.bound_variable()

    def of(entry: Scalar) -> Scalar:
        """A rational function by the rules, which is exact; anything else by the evaluator's series."""
        slope = expr(entry)
        if not all(map(_is_arithmetic, t.walk(slope))) or order > 2:
            return c.whole(t.Derivative(slope, variable.name, order, expr(at)))
        for _ in range(order):
            slope = differentiate(slope, variable.name, {})
        if c.exists(entry) is not True:  # the rules may drop a part that is undefined
            slope = t.Binary("+", slope, t.Binary("*", t.number(0), expr(entry)))
        return c.whole(t.substitute(slope, {variable.name: expr(at)}))

    return arrays.mapped(of, body(variable))


def _is_arithmetic(node: t.Node) -> bool:
    if isinstance(node, t.Binary) and node.op == "^":
        return isinstance(node.right, t.Num) and node.right.value.denominator == 1 and node.right.value > 0
    return isinstance(node, t.Num | t.Var | t.Neg | t.Binary)


def gradient(model: Model, body: Callable[[Value], Value], at: Value, is_free: bool = False) -> Value:
    """It has the shape of the point. `is_free` says that a matrix is not bound to be symmetric."""
    point = entries(at)
    if isinstance(at, Array) and at.kind == "matrix" and len(point) > 1 and not is_free:
        raise Misfit  # authors differ on whether symmetry counts

    def partial(i: int) -> Scalar:
        def along(x: Value) -> Value:
            return body(shaped(at, (*point[:i], scalar(x), *point[i + 1 :])))

        return scalar(_derivative(model, along, point[i], 1))

    return shaped(at, map(partial, range(len(point))))


def operator(model: Model, node: t.Operator, env: Env) -> Map:
    if node.name == "projection":
        nearest = sets.projection(model, model.value(node.args[0], env))
        return Formula(lambda args: nearest(_only(args)))
    if node.name == "compose":
        *outer, first = (function(model, arg, env) for arg in node.args)

        def composed(args: Sequence[Value]) -> Value:
            result = first(args)
            for step in reversed(outer):
                result = step([result])
            return result

        return Formula(composed)
    inner = function(model, node.args[0], env)
    order = model.integer(node.args[1], env) if len(node.args) > 1 else 1 + (node.name == "hessian")

    def differentiated(args: Sequence[Value]) -> Value:
        at = _only(args)
        if isinstance(inner, Parametric) and (node.name != "derivative" or len(entries(at)) == 1):
            found = inner.derivatives(at, order)
            return arrays.diagonal(found) if node.name == "hessian" else shaped(at, found)
        if node.name == "grad":
            return gradient(model, lambda point: inner([point]), at)
        return _derivative(model, lambda point: inner([shaped(at, [scalar(point)])]), scalar(at), order)

    return Formula(differentiated)


def _only(args: Sequence[Value]) -> Value:
    if len(args) != 1:
        raise Unsupported("it is not said in which argument a derivative is taken")
    return args[0]
