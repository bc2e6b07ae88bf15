"""An extremum over infinitely many values.

Over a continuum it is the value at an unknown point, with the obligation to prove that no point does better.
In a conclusion one bound may do: that it is at least the value at some point, or at most a number that no
value exceeds.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from lemmacheck.formula import tree as t
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, functions, laws
from lemmacheck.theories.instances.circuit import ONE, ZERO, Scalar, Truth, all_of, expr, implies, prop
from lemmacheck.theories.instances.families import Parametric
from lemmacheck.theories.instances.model import HORIZON, Model, NeedsIntegers, Obligation
from lemmacheck.theories.instances.ranges import Continuum, Endless, guard_of, range_of
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Env, Value, column, entries, scalar, shaped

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


def over_infinitely_many(model: Model, node: t.Over, env: Env) -> Value:
    key = (node, tuple(env.items()), frozenset(model.outcome.items()))
    if key not in model.remembered:
        domains = [range_of(model, node, name, env) for name in node.names]
        if len(domains) == 1 and isinstance(domains[0], Endless):
            model.remembered[key] = _over_a_sequence(model, node, env, domains[0])
        else:
            model.remembered[key] = _Extremum(model, node, env, domains).value()
    found: Value = model.remembered[key]
    return found


def _over_a_sequence(model: Model, node: t.Over, env: Env, indices: Endless) -> Scalar:
    """Exact, if the terms are the same from some index on."""
    if indices.start is None or node.op.startswith("arg") or model.statement.recursive:
        raise Unsupported("an extremum is over infinitely many indices")
    if model.horizon is None:
        raise NeedsIntegers([HORIZON])
    c, name, highest = model.circuit, node.names[0], model.highest

    def term(index: Value) -> Scalar:
        if guard_of(model, node, {**env, name: index}) is not True:
            raise Unsupported("an extremum leaves out some of infinitely many indices")
        return scalar(model.value(node.body, {**env, name: index}))

    later = term(model.generic)
    terms = [term(Fraction(k)) for k in range(indices.start, max(model.first_generic, indices.start) + 1)]
    model.highest = highest
    is_largest = node.op in ("max", "sup")
    best = c.call("max" if is_largest else "min", *terms)
    if c.is_open(later):  # then no later term may do better
        given = (t.Member(model.generic, "Z"), t.Compare(">=", model.generic, t.number(model.first_generic)))
        model.obligations.append(
            Obligation(prop(c.compare("<=" if is_largest else ">=", later, best)), given)
        )
    return best


class _Extremum:
    """Several letters are the coordinates of one point."""

    def __init__(self, model: Model, node: t.Over, env: Env, domains: Sequence[object]) -> None:
        self.model, self.circuit, self.node, self.env = model, model.circuit, node, env
        self.name = "".join(node.names)
        self.domains = [domain for domain in domains if isinstance(domain, Continuum)]
        if len(self.domains) < len(domains):
            raise Unsupported("an extremum is over both indices and points")
        likes = [domain.like for domain in self.domains]
        self.like = column(entry for like in likes for entry in entries(like)) if likes[1:] else likes[0]
        self.is_place, self.is_largest = node.op.startswith("arg"), node.op in ("max", "sup", "argmax")
        self.number = model.remembered["extrema"] = model.remembered.get("extrema", 0) + 1

    def _at(self, point: Value) -> dict[str, Value]:
        rest = iter(entries(point))
        values = [shaped(domain.like, rest) for domain in self.domains]
        return {**self.env, **dict(zip(self.node.names, values, strict=True))}

    def _allowed(self, point: Value) -> Truth:
        env, named = self._at(point), zip(self.node.names, self.domains, strict=True)
        inside = [domain.within.contains(env[name]) for name, domain in named if domain.within]
        return all_of([*inside, guard_of(self.model, self.node, env)])

    def _body(self, point: Value) -> Scalar:
        return scalar(self.model.value(self.node.body, self._at(point)))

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
        function.fit([self.like])
        return shaped(self.like, (piece.centre for piece in function.pieces)) if function.pieces else None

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
            best = laws.unknowns(c, f"best_{self.name}{self.number}", self.like)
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
