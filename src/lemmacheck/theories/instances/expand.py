"""A claim's expressions and propositions, at one shape, as scalar formulas in the instance's unknowns.

Each expansion is exact: at any point that meets the circuit's requirements, it has the value of what was
written. What cannot be expanded so raises `Unsupported`, or `Misfit` if another shape may do.
"""

from collections.abc import Collection
from fractions import Fraction
from typing import assert_never

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts.sort import member
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, binders, chance, functions, members, sets
from lemmacheck.theories.instances.circuit import ONE, TWO, ZERO, Scalar, Truth, all_of, any_of, expr, negated
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.shape import Misfit, Shape
from lemmacheck.theories.instances.statement import Statement
from lemmacheck.theories.instances.values import (
    Array,
    Env,
    Finite,
    Identity,
    Map,
    Region,
    Value,
    column,
    entries,
    grid,
    scalar,
)

_INFINITY = t.Const("oo")


class Expansion(Model):
    def __init__(self, statement: Statement, shape: Shape, integers: Collection[str]) -> None:
        super().__init__(statement, shape, integers)
        self.members = members.Members(self)

    def value(self, node: t.Node, env: Env) -> Value:
        """An event stands for its indicator."""
        c = self.circuit
        c.spend()
        if isinstance(node, t.Prop):
            return c.cases(self.truth(node, env), ONE, ZERO)
        match node:
            case t.Num(number):
                return number
            case t.Const():
                return c.whole(node)
            case t.Var() | t.Index():
                return self.members.value(node, env)
            case t.Neg(arg):
                return arrays.mapped(c.neg, self.value(arg, env))
            case t.Binary():
                return self._binary(node, env)
            case t.Call():
                return self._call(node, env)
            case t.Cases(condition, then, otherwise):
                test = self.truth(condition, env)
                if isinstance(test, bool):
                    return self.value(then if test else otherwise, env)
                branches = self.value(then, env), self.value(otherwise, env)
                return arrays.entrywise(lambda a, b: c.cases(test, a, b), *branches)
            case t.At() | t.Apply() | t.Derivative() | t.Gradient():
                return functions.value(self, node, env)
            case t.Big():
                return binders.big(self, node, env)
            case t.Over():
                return binders.over(self, node, env)
            case t.Operator():
                return self._operator(node, env)
            case t.Norm():
                return self._norm(node, env)
            case t.Matrix(columns, parts):
                return self._matrix(columns, [scalar(self.value(part, env)) for part in parts])
            case t.Interval():
                return sets.interval(self, node, env)
            case t.Chance():
                return chance.value(self, node, env)
            case t.Indicator(event):
                return c.cases(chance.event(self, event, env), ONE, ZERO)
            case t.Limit() | t.Order() | t.Opaque():
                raise Unsupported("no instance settles a limit, an order of growth or an unknown term")
        assert_never(node)

    @staticmethod
    def _matrix(columns: int, known: list[Scalar]) -> Array:
        size = len(known) // columns, columns
        if 1 in size:
            return grid("vector" if columns == 1 else "row", size, lambda i, j: known[i + j])
        return grid("matrix", size, lambda i, j: known[i * columns + j])

    def _binary(self, node: t.Binary, env: Env) -> Value:
        c = self.circuit
        if node.op == "^" and node.left == t.Const("e"):
            return c.call("exp", scalar(self.value(node.right, env)))
        a, b = self.value(node.left, env), self.value(node.right, env)
        match node.op:
            case "+" | "-":
                return arrays.entrywise(c.add if node.op == "+" else c.sub, a, b)
            case "*":
                return arrays.times(c, a, b)
            case "/":
                return arrays.mapped(lambda entry: c.div(entry, scalar(b)), a)
        if isinstance(a, Array) and a.size != (1, 1):
            return arrays.power(c, a, self.constant(node.right, env))
        return arrays.mapped(lambda entry: c.power(entry, scalar(b)), a)

    def _call(self, node: t.Call, env: Env) -> Value:
        c, args = self.circuit, [self.value(arg, env) for arg in node.args]
        if node.name == "abs" and isinstance(args[0], Finite | Region):
            return sets.cardinality(self, args[0])
        if node.name == "abs" and isinstance(args[0], Array) and args[0].kind != "matrix":
            return c.length(args[0].entries)
        if any(isinstance(arg, Array) for arg in args) and node.name == "abs":
            raise Unsupported("bars around a matrix may mean its determinant or a norm")
        return c.call(node.name, *map(scalar, args))

    def square(self, value: Value) -> Array:
        if isinstance(value, Identity):
            return arrays.diagonal([value.scale] * self.dimension(None))
        return value if isinstance(value, Array) else arrays.diagonal([scalar(value)])

    def _operator(self, node: t.Operator, env: Env) -> Value:
        c, name = self.circuit, node.name
        match name:
            case "grad" | "hessian" | "derivative" | "compose" | "projection":
                return functions.operator(self, node, env)
            case "union" | "intersection" | "difference" | "complement" if self.is_event(node):
                return c.cases(chance.event(self, node, env), ONE, ZERO)
            case (
                "union" | "intersection" | "difference" | "complement" | "cardinality" | "listed" | "range"
                | "reals" | "integers" | "simplex"
            ):  # fmt: skip
                return sets.operator(self, node, env)
            case "functions" | "normal" | "bernoulli" | "rademacher" | "uniform":
                raise Unsupported("a law or a space of functions stands only in a hypothesis")
            case "identity":
                return arrays.diagonal([ONE] * self.dimension(node.args[0])) if node.args else Identity(ONE)
            case "ones":
                return column([ONE] * self.dimension(node.args[0] if node.args else None))
        args = [self.value(arg, env) for arg in node.args]
        match name:
            case "tuple":
                return column(map(scalar, args))
            case "inner":
                if len(args) != 2:
                    raise Unsupported("an inner product has a mark")
                return arrays.inner(c, *args)
            case "cross":
                return arrays.cross(c, *args)
            case "transpose":
                return arrays.transposed(args[0])
            case "diag":
                if isinstance(args[0], Array) and args[0].kind == "matrix":
                    raise Unsupported("the diagonal of a matrix may be a vector or a matrix")
                return arrays.diagonal(entry for arg in args for entry in entries(arg))
            case "trace":
                return c.sum(arrays.diagonal_of(self.square(args[0])))
            case "det":
                return arrays.det(c, self.square(args[0]))
            case "rank":
                return arrays.rank(c, self.square(args[0]))
            case "lambda_min" | "lambda_max":
                c.require(arrays.symmetric(c, matrix := self.square(args[0])))
                return arrays.extreme_eigenvalue(c, matrix, name.removeprefix("lambda_"))
        assert_never(name)

    def _norm(self, node: t.Norm, env: Env) -> Scalar:
        c, arg = self.circuit, self.square(self.value(node.arg, env))
        if node.kind == "other":
            raise Unsupported("nothing is known of a norm but that it is one")
        if node.kind == "frobenius":
            return c.length(arg.entries)
        if node.parameter is None or (node.kind == "p" and node.parameter == t.number(2)):
            return arrays.operator_norm(c, arg)
        if arg.kind == "matrix" and arg.size != (1, 1):
            raise Misfit  # entrywise for some authors, and induced for others
        if node.kind == "weighted":
            weight = self.square(arrays.fitted(self.value(node.parameter, env), _square_like(arg)))
            c.require(all_of([arrays.symmetric(c, weight), arrays.semidefinite(c, weight, False)]))
            vector = column(arg.entries)
            return c.call("sqrt", arrays.inner(c, vector, arrays.times(c, weight, vector)))
        sizes = [c.call("abs", entry) for entry in arg.entries]
        if node.parameter == _INFINITY:
            return c.call("max", *sizes)
        p = scalar(self.value(node.parameter, env))
        if p == ZERO:
            return c.sum(c.call("sign", size) for size in sizes)
        c.require(c.compare(">", p, ZERO) if isinstance(p, Fraction) else c.compare(">=", p, ONE))
        if p == TWO or len(sizes) == 1:
            return c.length(arg.entries)
        return c.power(c.sum(c.power(size, p) for size in sizes), c.div(ONE, p))

    def truth(self, node: t.Prop, env: Env) -> Truth:
        c = self.circuit
        match node:
            case t.Compare():
                return self._compare(node, env)
            case t.Member(arg, domain):
                value = scalar(self.value(arg, env))
                return c.exists(value) if domain == "R" else self.is_integer(value)
            case t.And(parts):
                return all_of(self.truth(part, env) for part in parts)
            case t.Or(parts):
                return any_of(self.truth(part, env) for part in parts)
            case t.Not(inner):
                return negated(self.truth(inner, env))
            case t.Quantified():
                return binders.quantified(self, node, env)
            case t.Related():
                return self._related(node, env)
            case t.Has("symmetric" | "invertible" | "square" | "orthogonal" | "orthonormal"):
                return self._of_arrays(node, env)
            case t.Has("independent") if all(self.is_event(member(part)) for part in node.subjects):
                return chance.independent_events(self, node, env)
            case t.Has() | t.Smooth():
                raise Unsupported("such a property can be built into an instance, but not tested on one")
        assert_never(node)

    def _compare(self, node: t.Compare, env: Env) -> Truth:
        small, large = (node.right, node.left) if ">" in node.op else (node.left, node.right)
        if node.op != "=" and (large == _INFINITY or small == t.Neg(_INFINITY)):
            finite = self.value(small if large == _INFINITY else large, env)
            return all_of(map(self.circuit.exists, entries(finite)))
        a, b = self.value(node.left, env), self.value(node.right, env)
        if self.is_event(node.left) or self.is_event(node.right):
            a, b = (ZERO if side == Finite(()) else side for side in (a, b))
        if isinstance(a, Finite | Region) or isinstance(b, Finite | Region):
            return sets.compare(self, node.op, a, b)
        if isinstance(a, Map) or isinstance(b, Map):
            raise Unsupported("functions are compared")
        far = self.compare_far(node.op, a, b)
        return arrays.compare(self.circuit, node.op, a, b) if far is None else far

    def _related(self, node: t.Related, env: Env) -> Truth:
        c = self.circuit
        match node.op:
            case "in" if isinstance(node.right, t.Over) and node.right.op in ("argmin", "argmax"):
                return binders.attains(self, self.value(node.left, env), node.right, env)
            case "in":
                region = self.value(node.right, env)
                return all_of(sets.contains(self, region, part) for part in self.each(node.left, env))
            case "subset" if self.is_event(node.left):
                return any_of(
                    [negated(chance.event(self, node.left, env)), chance.event(self, node.right, env)]
                )
            case "subset":
                return sets.subset(self, self.value(node.left, env), self.value(node.right, env))
            case "preceq" | "prec":
                sides = self.value(node.left, env), self.value(node.right, env)
                for side in sides:
                    c.require(arrays.symmetric(c, side) if isinstance(side, Array) else True)
                gap = arrays.entrywise(c.sub, sides[1], sides[0])
                return arrays.semidefinite(c, self.square(gap), node.op == "prec")
        raise Unsupported("no instance settles this relation")

    def each(self, subject: t.Expr, env: Env) -> list[Value]:
        """The members of a family such as X_1, ..., X_n. Anything else is its own."""
        if isinstance(subject, t.Over) and subject.op == "set":
            return [self.value(subject.body, inner) for inner in binders.surely(self, subject, env)]
        return [self.value(subject, env)]

    def _of_arrays(self, node: t.Has, env: Env) -> Truth:
        c = self.circuit
        subjects = [self.square(value) for part in node.subjects for value in self.each(part, env)]
        if node.name == "symmetric":
            return all_of(arrays.symmetric(c, a) for a in subjects)
        if node.name == "invertible":
            return all_of(c.compare("!=", arrays.det(c, a), ZERO) for a in subjects)
        if node.name == "square":
            return all(a.size[0] == a.size[1] for a in subjects)
        if all(a.kind == "matrix" for a in subjects):
            grams = [arrays.times(c, arrays.transposed(a), a) for a in subjects]
            return all_of(arrays.compare(c, "=", gram, Identity(ONE)) for gram in grams)
        if len(node.subjects) == 1 and member(node.subjects[0]) is node.subjects[0]:
            raise Unsupported("it is not said which members of a family are orthogonal")
        return all_of(
            c.compare("=", arrays.inner(c, a, b), ONE if i == j else ZERO)
            for i, a in enumerate(subjects)
            for j, b in enumerate(subjects[: i + (node.name == "orthonormal")])
        )

    def is_integer(self, value: Scalar) -> Truth:
        if isinstance(value, Fraction):
            return value.denominator == 1
        if isinstance(value, t.Var) and value.name in self.circuit.unknowns:
            return t.Member(value, "Z")
        return self.offset(value) is not None or t.Member(expr(value), "Z")


def _square_like(vector: Array) -> Array:
    return arrays.diagonal(vector.entries)
