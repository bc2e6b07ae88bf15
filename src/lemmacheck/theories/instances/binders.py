"""Sums, products, extrema and quantifiers.

Over finitely many values they are written out. An infinite sum is its first terms and a series in the generic
index, which the evaluator bounds.
"""

from collections.abc import Iterator
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import arrays, chance, extrema, sets
from lemmacheck.theories.instances.circuit import (
    ONE,
    ZERO,
    Scalar,
    Truth,
    all_of,
    any_of,
    expr,
    implies,
)  # fmt: skip
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.ranges import Binder, Continuum, Endless, guard_of, range_of
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.values import Env, Finite, Region, Value, entries, scalar

_INFINITY = t.Const("oo")
_MAX_TERMS = 200


class Unbounded(Unsupported):
    """A quantifier has infinitely many values."""


def outer(node: Binder, env: Env) -> dict[str, Value]:
    return {name: value for name, value in env.items() if name not in node.names}


def assignments(model: Model, node: Binder, env: Env) -> Iterator[tuple[Env, Truth]]:
    """The values of the bound letters, each with the condition under which it counts."""

    def extended(inner: Env, names: tuple[str, ...]) -> Iterator[Env]:
        if not names:
            yield inner
            return
        values = range_of(model, node, names[0], inner)
        if isinstance(values, Endless | Continuum):
            raise Unbounded("a quantifier or a sum has infinitely many values")
        for value in values:
            yield from extended({**inner, names[0]: value}, names[1:])

    for inner in extended(outer(node, env), node.names):
        if (guard := guard_of(model, node, inner)) is not False:
            yield inner, guard


def surely(model: Model, node: Binder, env: Env) -> Iterator[Env]:
    for inner, guard in assignments(model, node, env):
        if guard is not True:
            raise Unsupported("a range depends on the values of the unknowns")
        yield inner


def quantified(model: Model, node: t.Quantified, env: Env) -> Truth:
    cases = [(guard, model.truth(node.body, inner)) for inner, guard in assignments(model, node, env)]
    if node.op == "all":
        return all_of(implies(*case) for case in cases)
    return any_of(map(all_of, cases))


def _combined(model: Model, op: str, terms: list[Value]) -> Value:
    if op == "sum":
        return arrays.total(model.circuit, terms)
    if len(terms) > 1 and any(len(entries(term)) > 1 for term in terms):
        raise Misfit  # authors differ on the order of a product of matrices
    product: Value = ONE
    for term in terms:
        product = arrays.times(model.circuit, product, term)
    return product


def big(model: Model, node: t.Big, env: Env) -> Value:
    c = model.circuit
    infinite = node.lower == t.Neg(_INFINITY) or node.upper == _INFINITY
    if node.op == "integral" or (infinite and t.is_scalar(node.body)):
        return _left_to_the_evaluator(model, node, env)
    if node.lower == t.Neg(_INFINITY):
        raise Unsupported("a sequence is infinite in both directions")
    first = model.integer(node.lower, env)

    def written_out(last: int) -> Value:
        if last - first > _MAX_TERMS:
            raise Misfit
        terms = [model.value(node.body, {**env, node.var: Fraction(k)}) for k in range(first, last + 1)]
        return _combined(model, node.op, terms)

    if not infinite and model.offset(model.value(node.upper, env)) is None:
        return written_out(model.integer(node.upper, env))
    if model.horizon is None:
        raise Unsupported("a series stands where none was expected")
    states, highest = len(model.states), model.highest
    term = model.value(node.body, {**env, node.var: model.generic})
    if infinite and (len(model.states) > states or model.statement.recursive):
        raise Unsupported("a series has terms that a recurrence defines")
    start = max(model.first_generic, first)
    head = written_out(start - 1)
    model.highest = highest
    if node.op == "product":
        return _combined(model, "product", [head, _rest(model, node, scalar(term), start, env)])
    return arrays.entrywise(
        c.add, head, arrays.mapped(lambda part: _rest(model, node, part, start, env), term)
    )


def _rest(model: Model, node: t.Big, term: Scalar, start: int, env: Env) -> Scalar:
    """The terms from `start` on, to infinity or to the generic index."""
    c = model.circuit
    if term == (ZERO if node.op == "sum" else ONE):
        return term
    ratio = _ratio(model, term) if node.op == "sum" and node.upper == _INFINITY else None
    if ratio is not None:
        c.require(c.compare("<", c.call("abs", ratio), ONE))
        first = c.whole(t.substitute(expr(term), {model.generic.name: t.number(start)}))
        return c.div(first, c.sub(ONE, ratio))
    if node.upper == _INFINITY:
        return c.whole(t.Big(node.op, expr(term), model.generic.name, t.number(start), _INFINITY))
    last = scalar(model.value(node.upper, env))
    model.threshold = max(model.threshold, start - 1 - (model.offset(last) or 0))
    if c.is_open(term):
        if c.exists(term) is not True:
            raise Unsupported("a sum up to an index that has no end may be undefined")
        model.states.append(c.bound_variable())  # nothing is known of it
        return model.states[-1]
    count = c.sub(last, Fraction(start - 1))
    return c.mul(count, term) if node.op == "sum" else c.power(term, count)


def _ratio(model: Model, term: Scalar) -> Scalar | None:
    """The q for which the term is a constant times q^K."""
    is_open = model.circuit.is_open

    def fixed(node: t.Expr) -> bool:
        return not any(map(is_open, (t.Var(name) for name in t.free_variables(node))))

    match term:
        case t.Binary("^", base, exponent) if fixed(base) and model.offset(exponent) is not None:
            return base
        case t.Binary("*" | "/", inner, factor) if fixed(factor):
            return _ratio(model, inner)
        case t.Binary("*", factor, inner) if fixed(factor):
            return _ratio(model, inner)
    return None


def _left_to_the_evaluator(model: Model, node: t.Big, env: Env) -> Value:
    c = model.circuit
    variable = c.bound_variable()
    lower, upper = (
        end if end in (_INFINITY, t.Neg(_INFINITY)) else expr(scalar(model.value(end, env)))
        for end in (node.lower, node.upper)
    )
    body = model.value(node.body, {**env, node.var: variable})
    return arrays.mapped(
        lambda entry: c.whole(t.Big(node.op, expr(entry), variable.name, lower, upper)), body
    )


def over(model: Model, node: t.Over, env: Env) -> Value:
    c, op = model.circuit, node.op
    if op == "integral":
        raise Unsupported("an integral has no limits")
    try:
        cases = [(guard, inner) for inner, guard in assignments(model, node, env)]
    except Unbounded:
        if op == "set" and len(node.names) == 1 and node.body == t.Var(node.names[0]):
            return Region(lambda point: guard_of(model, node, {**env, node.names[0]: point}))
        if op in ("max", "min", "sup", "inf", "argmax", "argmin"):
            return extrema.over_infinitely_many(model, node, outer(node, env))
        raise Unsupported("a sum or a set has infinitely many terms") from None
    if op in ("sum", "product"):
        neutral = ZERO if op == "sum" else ONE
        terms = [
            arrays.mapped(lambda entry: c.cases(guard, entry, neutral), model.value(node.body, inner))  # noqa: B023
            for guard, inner in cases
        ]
        return _combined(model, op, terms)
    if op in ("union", "intersection") and model.is_event(node.body):
        happens = [(guard, chance.event(model, node.body, inner)) for guard, inner in cases]
        truth = any_of(map(all_of, happens)) if op == "union" else all_of(implies(*case) for case in happens)
        return c.cases(truth, ONE, ZERO)
    c.require(all_of(guard for guard, _ in cases))
    values = [model.value(node.body, inner) for _, inner in cases]
    if op == "set":
        return Finite(tuple(values))
    if not values:
        raise Misfit
    if op in ("union", "intersection"):
        return sets.combined(model, op, values)
    if op in ("argmax", "argmin"):
        return _best_of(model, node, [inner for _, inner in cases], [scalar(value) for value in values])
    return c.call("max" if op in ("max", "sup") else "min", *map(scalar, values))


def _best_of(model: Model, node: t.Over, cases: list[Env], values: list[Scalar]) -> Value:
    """Which one it is, is part of the shape. It is the only best one."""
    if len(node.names) != 1 or model.outcome:
        raise Unsupported("a best point is random, or has several letters")
    key = (node, tuple(values))
    name = model.remembered.setdefault(key, f"the best point {len(model.remembered)}")
    best = model.shape.choose(name, range(len(cases)))
    op: t.Relation = ">" if node.op == "argmax" else "<"
    others = values[:best] + values[best + 1 :]
    model.circuit.require(all_of(model.circuit.compare(op, values[best], other) for other in others))
    return cases[best][node.names[0]]


def attains(model: Model, point: Value, node: t.Over, env: Env) -> Truth:
    """That the point is in the argmin or argmax, which in an instance has only one element."""
    if model.concluding:
        raise Unsupported("a conclusion says where an extremum lies")
    return arrays.compare(model.circuit, "=", point, over(model, node, env))
