"""Expectations and probabilities on a product of small spaces.

Variables that are said to be independent each have a space of their own, and all others share one. Every
outcome of a finite space has a positive probability, so "almost surely" is "at every outcome". A random value
is expanded at one outcome at a time: a space whose outcome is not yet fixed raises `Unfixed`, and the nearest
expectation then goes through its outcomes. A Gaussian or uniform variable is integrated out.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from math import prod
from typing import TypeVar

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Sort, symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, customs, laws
from lemmacheck.theories.instances.circuit import ONE, ZERO, Scalar, Truth, all_of, any_of, negated
from lemmacheck.theories.instances.model import Model, Space
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Array, Env, Value, entries, scalar

T = TypeVar("T")
_MAX_OUTCOMES = 300


@dataclass(frozen=True)
class Source:
    """`own` names the variable's own space, if it has one. Variables with one `table` have one law."""

    own: Hashable | None
    table: str
    axis: int | None = None  # in a 2 by 2 space: 0 for the rows, 1 for the columns, 2 if it depends on both


class Unfixed(Exception):
    """`density` is the name of a continuous law, or empty for a finite space."""

    def __init__(self, space: Hashable, density: str = "") -> None:
        self.space, self.density = space, density


def _outcome(model: Model, name: Hashable, weights: Callable[[], list[Scalar]]) -> tuple[Space, int]:
    if name not in model.spaces:
        model.spaces[name] = Space(weights())
    outcome = model.outcome.get(name)
    if not isinstance(outcome, int):
        raise Unfixed(name)
    return model.spaces[name], outcome


def _free_weights(model: Model, name: str, count: int) -> list[Scalar]:
    c = model.circuit
    weights: list[Scalar] = [c.unknown(f"{name}.{i + 1}", "probability") for i in range(count - 1)]
    c.require(all_of(c.compare("<", weight, ONE) for weight in weights))
    weights.append(c.sub(ONE, c.sum(weights)))
    c.require(all_of(c.compare(">", weight, ZERO) for weight in weights))
    return weights


def _free_space(model: Model, source: Source) -> tuple[Space, int]:
    if source.axis is not None:
        rows, columns = (_free_weights(model, name, 2) for name in ("p_row", "p_column"))
        return _outcome(model, None, lambda: [model.circuit.mul(a, b) for a in rows for b in columns])
    count = model.shape.choose("outcomes", (2, 3, 4))
    name = f"p_{source.table}" if source.own else "p"
    return _outcome(model, source.own, lambda: _free_weights(model, name, count))


def free(model: Model, source: Source, label: t.Expr, unknowns: Callable[[str], Value]) -> Value:
    """A random variable of which no law is stated."""
    space, outcome = _free_space(model, source)
    cells = {0: [1, 1, 2, 2], 1: [1, 2, 1, 2]}.get(-1 if source.axis is None else source.axis)
    values = [unknowns(f"{source.table}@{cell}") for cell in cells or range(1, len(space.weights) + 1)]
    space.columns[label] = values
    return values[outcome]


def free_event(model: Model, source: Source, label: t.Expr) -> Value:
    c = model.circuit

    def indicator(name: str) -> Value:
        unknown = c.unknown(name, "event", integer=True)
        c.require(
            all_of([t.Member(unknown, "Z"), c.compare(">=", unknown, ZERO), c.compare("<=", unknown, ONE)])
        )
        return unknown

    return free(model, source, label, indicator)


def drawn(model: Model, law: t.Expr, env: Env, source: Source, label: t.Expr, sort: Sort) -> Value:
    """A variable with this law. Those that have no space of their own are the same draw from their law."""
    c = model.circuit
    if isinstance(law, t.Var):
        name, key = law.name, symbol(law)
        is_variable = model.statement.nodes.count(law) > sum(
            isinstance(node, t.Related) and node.op == "~" and node.right == law
            for node in model.statement.nodes
        )
        if key in model.statement.rules or law.name in env or is_variable:
            raise Unsupported("a law has a name")
        like = model.zero(sort)
        shared = Source(source.own or ("law", name), name)
        return free(model, shared, label, lambda prefix: laws.unknowns(c, prefix, like))
    if not isinstance(law, t.Operator) or law.name not in ("normal", "bernoulli", "rademacher", "uniform"):
        raise Unsupported("a law is not known")
    try:
        with model.at_outcome({}):
            args = [model.value(arg, env) for arg in law.args]
    except Unfixed:
        raise Unsupported("a law has a random parameter") from None
    name_of_space = source.own or (law, *(env.get(name) for name in t.free_variables(law)))
    finite = laws.finite(c, law.name, args)
    if finite is not None:
        if sort.kind in ("vector", "matrix") and not isinstance(finite[0][1], Array):
            raise Unsupported("a vector has the law of a number")
        space, outcome = _outcome(model, name_of_space, lambda: [weight for weight, _ in finite])
        space.columns[label] = [value for _, value in finite]
        return space.columns[label][outcome]

    def standard(coordinate: int) -> Scalar:
        variable = model.outcome.get((name_of_space, coordinate))
        if not isinstance(variable, t.Var):
            raise Unfixed((name_of_space, coordinate), law.name)
        return variable

    return laws.continuous(c, law.name, args, model.zero(sort), standard)


def _outcomes(model: Model, unfixed: Unfixed) -> Iterator[Scalar]:
    """Fix each outcome of a finite space in turn, and give its probability."""
    sizes = [
        len(model.spaces[name].weights) for name in (*model.outcome, unfixed.space) if name in model.spaces
    ]
    if prod(sizes) > _MAX_OUTCOMES:
        raise Misfit
    yield from model.spaces[unfixed.space].weights


def mean(model: Model, compute: Callable[[], Value]) -> Value:
    """The expectation, over all spaces."""
    with model.at_outcome({}, averaging=True):
        return _mean(model, compute)


def _mean(model: Model, compute: Callable[[], Value]) -> Value:
    c = model.circuit
    try:
        return compute()
    except Unfixed as error:
        unfixed = error
    if unfixed.density:
        variable = c.bound_variable()
        with model.at_outcome({**model.outcome, unfixed.space: variable}):
            body = _mean(model, compute)
        return arrays.mapped(lambda entry: laws.integrated(c, unfixed.density, entry, variable), body)
    terms = []
    for outcome, weight in enumerate(_outcomes(model, unfixed)):
        with model.at_outcome({**model.outcome, unfixed.space: outcome}):
            terms.append(arrays.times(c, weight, _mean(model, compute)))
    return arrays.total(c, terms)


def at_each_outcome(model: Model, compute: Callable[[], T]) -> list[T]:
    """What is computed at each outcome on which it depends."""
    try:
        return [compute()]
    except Unfixed as error:
        unfixed = error
    if unfixed.density:
        raise Unsupported("a variable with a density stands outside an expectation")
    found: list[T] = []
    for outcome, _ in enumerate(_outcomes(model, unfixed)):
        with model.at_outcome({**model.outcome, unfixed.space: outcome}):
            found += at_each_outcome(model, compute)
    return found


def event(model: Model, node: t.Node, env: Env) -> Truth:
    """Whether the event happens at the present outcome."""
    match node:
        case t.Operator("union" | "intersection" as name, args):
            return (any_of if name == "union" else all_of)(event(model, arg, env) for arg in args)
        case t.Operator("complement", (inner,)):
            return negated(event(model, inner, env))
        case t.Operator("difference", (first, second)):
            return all_of([event(model, first, env), negated(event(model, second, env))])
    if isinstance(node, t.Prop):
        return model.truth(node, env)
    if not model.is_event(node):
        raise Unsupported("what stands for an event is not one")
    return model.circuit.compare("=", scalar(model.value(node, env)), ONE)


def independent_events(model: Model, node: t.Has, env: Env) -> Truth:
    """The product rule, for two events."""
    c = model.circuit
    if len(node.subjects) != 2 or any(
        isinstance(part, t.Over) and part.op == "set" for part in node.subjects
    ):
        raise Unsupported("the independence of several events is not tested")

    def probability(*events: t.Expr) -> Scalar:
        return scalar(mean(model, lambda: c.cases(all_of(event(model, e, env) for e in events), ONE, ZERO)))

    first, second = node.subjects
    return c.compare("=", probability(first, second), c.mul(probability(first), probability(second)))


def value(model: Model, node: t.Chance, env: Env) -> Value:
    c = model.circuit
    given = [part for part in node.given if not customs.is_filtration(part)]
    _note_mark(model, node, env)
    conditions = [_condition(model, part, env) for part in given]
    draws = [mark for mark in node.over if isinstance(mark, t.Related)]
    key = (node, tuple(env.items()), frozenset(model.outcome.items()) if given or draws else None)
    if key in model.remembered:
        return model.remembered[key]

    def expectation(compute: Callable[[Env], Value]) -> Value:
        if draws:
            if given:
                raise Unsupported("an expectation has both a law and a condition")
            return _over_draws(model, draws, env, compute)
        if not conditions:
            return mean(model, lambda: compute(env))

        def weight() -> Scalar:
            return c.cases(all_of(condition() for condition in conditions), ONE, ZERO)

        top = mean(model, lambda: arrays.times(c, weight(), compute(env)))
        bottom = scalar(mean(model, weight))
        return arrays.mapped(lambda entry: c.div(entry, bottom), top)

    model.remembered[key] = result = _moment(model, node, expectation)
    return result


def _moment(model: Model, node: t.Chance, expectation: Callable[[Callable[[Env], Value]], Value]) -> Value:
    c = model.circuit
    if node.op == "probability":
        return expectation(lambda env: c.cases(all_of(event(model, a, env) for a in node.args), ONE, ZERO))
    first, second = node.args[0], node.args[-1]
    centre = expectation(lambda env: model.value(first, env))
    if node.op == "expectation":
        return centre
    other = expectation(lambda env: model.value(second, env))
    if node.op == "variance" and len(entries(centre)) > 1:
        raise Misfit  # a matrix for some authors, and its trace for others

    def product(a: Value, b: Value) -> Value:
        return arrays.times(c, a, arrays.transposed(b))

    raw = expectation(lambda env: product(model.value(first, env), model.value(second, env)))
    return arrays.entrywise(c.sub, raw, product(centre, other))


def _condition(model: Model, node: t.Node, env: Env) -> Callable[[], Truth]:
    """An event; or that a random variable has the value that it has at the present outcome."""
    if model.is_event(node):
        if isinstance(node, t.Compare) and node.op == "=":
            at_each_outcome(model, lambda: model.truth(node, env))  # a density would give 0/0
        return lambda: event(model, node, env)
    assert not isinstance(node, t.Prop)
    now = model.each(node, env)
    if any(model.circuit.is_open(entry) for value in now for entry in entries(value)):
        raise Unsupported("a condition is a variable with a density")
    return lambda: all_of(
        arrays.compare(model.circuit, "=", a, b) for a, b in zip(now, model.each(node, env), strict=True)
    )


def _note_mark(model: Model, node: t.Chance, env: Env) -> None:
    """E_t is taken as given nothing, which is right only while there is no second mark."""
    if customs.is_marked(node):
        marks = (*node.over, *filter(customs.is_filtration, node.given))
        mark = (marks, tuple(env.get(name) for name in t.free_variables(*marks)))
        if model.remembered.setdefault("mark", mark) != mark:
            raise Misfit


def _over_draws(model: Model, draws: list[t.Related], env: Env, compute: Callable[[Env], Value]) -> Value:
    """E_{x ~ D}: each letter is drawn anew, and nothing else may be random."""
    inner_key = object()

    def body() -> Value:
        inner = dict(env)
        for draw in draws:
            if not isinstance(draw.left, t.Var) or draw.op != "~":
                raise Unsupported("it is not clear what an expectation is over")
            source = Source((inner_key, draw.left.name), draw.left.name)
            sort = model.sorts.of(draw.left)
            inner[draw.left.name] = drawn(model, draw.right, inner, source, draw.left, sort)
        try:
            return compute(inner)
        except Unfixed:
            raise Unsupported("an expectation over one variable holds another") from None

    return mean(model, body)
