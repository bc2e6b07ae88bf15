"""The values over which a bound letter ranges: finitely many, all integers from some on, or a continuum."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import Symbol, symbol
from lemmacheck.prover.budget import Unsupported
from lemmacheck.theories.instances import customs, sets
from lemmacheck.theories.instances.circuit import Truth, all_of
from lemmacheck.theories.instances.model import Model
from lemmacheck.theories.instances.shape import Misfit
from lemmacheck.theories.instances.statement import index_names, indices, length_names, mentions, shifted
from lemmacheck.theories.instances.values import Env, Finite, Region, Value
from lemmacheck.theories.terms.letters import declared_real

_MAX_COUNT = 200
Binder = t.Over | t.Quantified


@dataclass(frozen=True)
class Endless:
    """The integers from `start` on. None if that is not said."""

    start: int | None


@dataclass(frozen=True)
class Continuum:
    like: Value
    within: Region | None = None  # the domain of a function of which the letter is the argument


def conditions_of(node: Binder) -> list[t.Prop]:
    return [part for condition in node.conditions for part in t.conjuncts(condition)]


def guard_of(model: Model, node: Binder, env: Env) -> Truth:
    """The conditions. Those after one that fails need have no meaning."""
    guard: Truth = True
    for condition in conditions_of(node):
        guard = guard and all_of([guard, model.truth(condition, env)])
    return guard


def range_of(model: Model, node: Binder, name: str, env: Env) -> Sequence[Value] | Endless | Continuum:
    """It holds every value that meets the conditions.

    `env` has no value for the letters still to be bound.
    """
    conditions, letter = conditions_of(node), t.Var(name)
    waiting = {other for other in node.names if other not in env}
    regions = [
        model.value(part.right, env)
        for part in conditions
        if isinstance(part, t.Related) and part.op == "in" and part.left == letter
        if not waiting & set(t.free_variables(part.right))
    ]
    for region in regions:
        if isinstance(region, Finite):
            return sets.distinct(model, region)
    is_real = name in declared_real(*model.statement.hypotheses)
    is_index = (name in index_names(node.body) and not is_real) or name in length_names(node.body)
    if model.sorts.of(letter).kind == "scalar":
        declared = (
            t.Member(letter, "Z") in conditions
            or t.Related("in", letter, t.Operator("integers")) in conditions
        )
        if (
            declared
            or (is_index and not regions)
            or (conditions and node.op in ("sum", "product") and not regions)
        ):
            return _integers(model, node, name, env)
    domain = _domain(model, node, letter)
    if isinstance(domain, Finite) and not regions:
        return sets.distinct(model, domain)
    is_said = regions or domain is not None or any(isinstance(part, t.Member) for part in conditions)
    if isinstance(node, t.Over) and name in ("i", "j", "k", "l", "m", "n") and not is_said:
        raise Unsupported(f"it is not said whether {name} is an integer")
    like = next((r.like for r in (*regions, domain) if isinstance(r, Region) and r.like is not None), None)
    like = model.zero(model.sorts.of(letter)) if like is None else like
    if model.sorts.of(letter).kind in ("function", "set", "event") or model.sorts.of(letter).random:
        raise Unsupported("a hypothesis or an extremum ranges over functions, sets or random variables")
    return Continuum(like, domain if isinstance(domain, Region) else None)


def _domain(model: Model, node: Binder, letter: t.Var) -> Value | None:
    domains = customs.of(model.statement).domains
    for call in t.walk(node.body):
        key = symbol(call.function) if isinstance(call, t.At) and letter in call.args else None
        if isinstance(call, t.At) and key is not None and key in domains:
            parts = sets.factors(domains[key][0], len(call.args))
            return model.value(parts[call.args.index(letter)], {}) if parts else None
    return None


def _integers(model: Model, node: Binder, name: str, env: Env) -> Sequence[Value] | Endless:
    low, high = (_bound(model, node, name, env, upper, set()) for upper in (False, True))
    natural = _coordinates(model, node, name)
    is_universal = isinstance(node, t.Quantified) and node.op == "all"
    if natural is None and not is_universal and (low is None or high is None):
        natural = _declared(model, node, name, env)
    if natural is not None:
        low, high = natural[0] if low is None else low, natural[1] if high is None else high
    if high is None:
        return Endless(low)
    if low is None:
        if isinstance(node, t.Over):
            raise Unsupported(f"it is not said where {name} starts")
        low = lowest_start(model.lowest, node, name)
    if high - low > _MAX_COUNT:
        raise Misfit
    return [Fraction(value) for value in range(low, high + 1)]


def lowest_start(lowest: Mapping[Symbol, int], node: Binder, name: str) -> int:
    """Where "for all k" starts, if that is not said: early enough for every member that occurs."""
    starts = [1]
    for key in dict(mentions(node.body)):
        steps = [
            shifted(index)
            for other, mention in mentions(node.body)
            if other == key
            for index in indices(mention)
        ]
        offsets = [step[1] for step in steps if step and step[0] == name]
        starts += [lowest.get(key, 1) - min(offsets)] if offsets else []
    return min(starts)


def _bound(model: Model, node: Binder, name: str, env: Env, upper: bool, seen: set[str]) -> int | None:
    """From the comparisons, directly or through the other bound letters, as in 1 <= i < j <= n."""
    found, waiting = [], {other for other in node.names if other not in env}
    for part in conditions_of(node):
        if not isinstance(part, t.Compare) or part.op == "!=":
            continue
        small, large = (part.right, part.left) if ">" in part.op else (part.left, part.right)
        own, other = (small, large) if upper else (large, small)
        if part.op == "=" and other == t.Var(name):
            own, other = other, own
        if own != t.Var(name) or t.Const("oo") in t.walk(other):
            continue
        if not waiting & set(t.free_variables(other)):
            if model.offset(model.value(other, env)) is not None:
                raise Unsupported("a range depends on an index that has no end")
            found.append((math.floor if upper else math.ceil)(model.constant(other, env)))
        elif isinstance(other, t.Var) and other.name not in seen:
            through = _bound(model, node, other.name, env, upper, {*seen, name})
            found += [] if through is None else [through]
    return (min if upper else max)(found, default=None)


def _coordinates(model: Model, node: Binder, name: str) -> tuple[int, int] | None:
    habits = customs.of(model.statement)
    for key, mention in mentions(node.body):
        if (parent := habits.parents.get(key)) is not None:
            sizes = habits.sort(parent).shape
            for index, size in zip(indices(mention)[parent.lower : key.lower], sizes, strict=False):
                if index == t.Var(name):
                    return 1, model.dimension(size)
    return None


def _declared(model: Model, node: Binder, name: str, env: Env) -> tuple[int, int] | None:
    """The range over which the claim elsewhere runs through a family that the letter indexes."""
    habits = customs.of(model.statement)
    uses = {
        (key, position)
        for key, mention in mentions(node.body)
        for position, index in enumerate(indices(mention))
        if index == t.Var(name)
    }
    limits = {
        (lower, upper)
        for key, position in uses
        for place, lower, upper in habits.ranges.get(key, [])
        if place == position
    } or {
        (big.lower, big.upper)
        for big in model.statement.nodes
        if isinstance(big, t.Big) and big.op != "integral"
        for key, mention in mentions(big.body)
        for position, index in enumerate(indices(mention))
        if index == t.Var(big.var) and (key, position) in uses
    }
    if len(limits) > 1:
        raise Unsupported(f"it is not said over what {name} ranges")
    for lower, upper in limits:
        return None if upper == t.Const("oo") else (model.integer(lower, env), model.integer(upper, env))
    if uses and not any(isinstance(part, t.Compare) and part.op != "!=" for part in conditions_of(node)):
        return 1, model.shape.choose("the length", (1, 2, 3, 4, 5, 6))
    return None
