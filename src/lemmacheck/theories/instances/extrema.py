"""An extremum over a continuum.

It is the value at an unknown point, with the obligation to prove that no point does better. In a conclusion
one bound may do: that it is at least the value at some point, or at most a number that no value exceeds.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import partial

from lemmacheck.formula import tree as t
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, functions, laws
from lemmacheck.theories.instances.circuit import ONE, ZERO, Scalar, Truth, all_of, expr, implies, prop
from lemmacheck.theories.instances.families import Parametric
from lemmacheck.theories.instances.model import Model, Obligation
from lemmacheck.theories.instances.ranges import Continuum, guard_of, range_of
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Env, Value, entries, scalar, shaped

_MAX_GUIDES = 12
_NEAR = Fraction(1, 64)


def trial_points(model: Model, like: Value) -> list[Value]:
    """Where a statement about all points is tried before it is proved."""
    size = len(entries(like))
    fixed: list[list[Scalar]] = [[ZERO] * size]
    for value in map(Fraction, (1, -1, 30, -30)):
        fixed += [[value if i == j else ZERO for i in range(size)] for j in range(size)]
    fixed += [[ONE] * size, [Fraction((-1) ** i) for i in range(size)]]
    known = [entries(point) for point in model.points if len(entries(point)) == size]
    known = [point for point in dict.fromkeys(known) if not any(map(model.circuit.is_open, point))]
    return list(dict.fromkeys(shaped(like, point) for point in (*known[:_MAX_GUIDES], *fixed)))


def guide(model: Model, truth: Callable[[], Truth]) -> None:
    """A guide need not be defined."""
    c = model.circuit
    undefined, required = set(c.partial), len(c.required)
    with suppress(Misfit):
        found = truth()
        if not isinstance(found, bool) and not c.is_open(found):
            model.guides += t.conjuncts(found)
    c.partial = undefined
    del c.required[required:]


def over_a_continuum(model: Model, node: t.Over, env: Env) -> Value:
    key = (node, tuple(env.items()), frozenset(model.outcome.items()))
    if key not in model.remembered:
        model.remembered[key] = _Extremum(model, node, env).value()
    found: Value = model.remembered[key]
    return found


class _Extremum:
    def __init__(self, model: Model, node: t.Over, env: Env) -> None:
        self.model, self.circuit, self.node, self.env = model, model.circuit, node, env
        self.name = node.names[0]
        domain = range_of(model, node, self.name, env)
        if len(node.names) != 1 or not isinstance(domain, Continuum):
            raise Unsupported("an extremum is over infinitely many indices, or over several letters")
        self.domain = domain
        self.is_place, self.is_largest = node.op.startswith("arg"), node.op in ("max", "sup", "argmax")
        self.number = model.remembered["extrema"] = model.remembered.get("extrema", 0) + 1

    def _allowed(self, point: Value) -> Truth:
        inside = self.domain.within is None or self.domain.within.contains(point)
        return all_of([inside, guard_of(self.model, self.node, {**self.env, self.name: point})])

    def _body(self, point: Value) -> Scalar:
        return scalar(self.model.value(self.node.body, {**self.env, self.name: point}))

    def _centre(self) -> Value | None:
        """Where the function changes its form, if the body is f(x) for an f with parameters."""
        body = self.node.body
        if (
            not isinstance(body, t.At)
            or body.args != (t.Var(self.name),)
            or self.name in t.free_variables(body.function)
        ):
            return None
        function = self.model.value(body.function, self.env)
        if not isinstance(function, Parametric):
            return None
        function.fit([self.domain.like])
        return (
            shaped(self.domain.like, (piece.centre for piece in function.pieces)) if function.pieces else None
        )

    def value(self) -> Value:
        model, c, centre = self.model, self.circuit, self._centre()
        ways = ["attained", "stationary"]
        if centre is not None:
            ways = ["at the centre", "attained"]
        if model.concluding and not self.is_place:
            ways = ["reached", "capped", *ways]
        way = model.shape.choose(f"extremum {self.number}", ways)
        if centre is not None and way == "at the centre":
            best = centre
        else:
            best = laws.unknowns(c, f"best_{self.name}{self.number}", self.domain.like)
        c.require(self._allowed(best))
        value = self._body(best)
        if c.is_open(value):
            raise Unsupported("an extremum lies under an integral or a quantifier")
        if way == "capped":
            cap = model.shown[t.Var(f"bound{self.number}")] = c.unknown(f"bound{self.number}")
            self._oblige(best, cap)
            return self._bounded("<=" if self.is_largest else ">=", cap)
        if not self.is_place:
            model.shown[t.Index(t.Var(f"{self.name}star"), (t.number(self.number),))] = best
        if way == "reached":
            return self._bounded(">=" if self.is_largest else "<=", value)
        if way == "stationary":
            slopes = entries(functions.gradient(model, self._body, best))
            model.guides += [t.Compare("=", expr(slope), expr(ZERO)) for slope in slopes]
        self._oblige(best, value)
        return best if self.is_place else value

    def _bounded(self, op: t.Relation, bound: Scalar) -> t.Var:
        unknown = self.circuit.bound_variable()
        self.model.bounds[unknown.name] = t.Compare(op, unknown, expr(bound))
        return unknown

    def _oblige(self, best: Value, value: Scalar) -> None:
        """No point does better than the value. An argmin is the only point that does as well."""
        c = self.circuit

        def no_better(point: Value) -> Truth:
            if (inside := self._allowed(point)) is False:
                return True
            worse, better = (self._body(point), value) if self.is_largest else (value, self._body(point))
            if self.is_place:
                inside = all_of([inside, arrays.compare(c, "!=", point, best)])
            return implies(inside, c.compare("<" if self.is_place else "<=", worse, better))

        anywhere = arrays.mapped(lambda _: c.bound_variable(), best)
        self.model.obligations.append(Obligation(prop(no_better(anywhere))))
        here = entries(best)
        near = [
            shaped(best, (*here[:i], c.add(here[i], step), *here[i + 1 :]))
            for i in range(len(here))
            for step in (_NEAR, -_NEAR)
        ]
        for point in (best, *near, *trial_points(self.model, best)):
            guide(self.model, partial(no_better, point))
