"""Hypotheses restated in the form in which they are used. Each restatement follows from its original."""

from collections.abc import Iterable, Iterator

from lemmacheck.formula import tree as t
from lemmacheck.formula.sorts import symbol

_ZERO = t.number(0)


def confined(props: Iterable[t.Prop]) -> set[t.Expr]:
    """The functions whose stated domain is not a whole space, so that a minimiser may lie on its edge."""
    found = set()
    for node in (node for prop in props for node in t.walk(prop)):
        match node:
            case t.Related("in", function, t.Operator("functions", (domain, _))):
                if not (isinstance(domain, t.Operator) and domain.name == "reals"):
                    found.add(function)
    return found


def restated(prop: t.Prop, edged: set[t.Expr]) -> Iterator[t.Prop]:
    """`edged` are the functions that `confined` finds."""
    for part in t.conjuncts(prop):
        yield from _restated(part, edged)


def _restated(prop: t.Prop, edged: set[t.Expr]) -> Iterator[t.Prop]:
    match prop:
        case t.Compare("=", left, t.Operator("transpose", (right,))) if left == right:
            yield t.Has("symmetric", (left,))
        case t.Compare("=", t.Operator("transpose", (left,)), right) if left == right:
            yield t.Has("symmetric", (left,))
        case t.Compare("=", point, t.Over("argmin" | "argmax" as op, body, (name,), conditions)) | t.Related(
            "in", point, t.Over("argmin" | "argmax" as op, body, (name,), conditions)
        ):
            yield prop
            parts = [part for node in (body, *conditions) for part in t.walk(node)]
            if not any(isinstance(part, t.Index) and part.base == t.Var(name) for part in parts):
                yield from _optimal(point, t.Over(op, body, (name,), conditions), edged)
        case t.Quantified("all", t.Compare("<=" | ">=" as op, left, right), (name,), conditions):
            yield prop
            sides = (left, right) if op == "<=" else (right, left)
            if all(_is_whole(condition, name) for condition in conditions):
                yield from _stationary(*sides, name, edged)
            elif len(conditions) == 1:
                yield from _constrained(*sides, name, conditions[0])
        case t.Related("in", t.Operator("ones", ()) as ones, t.Operator("reals", (size,))):
            yield t.Compare("=", t.Operator("inner", (ones, ones)), size)
        case t.Quantified(
            "all", t.Compare("=", t.At(function, (t.Var(own),)), body), (name,), conditions
        ) if own == name:
            yield prop
            if all(_is_whole(condition, name) for condition in conditions) and name not in t.free_variables(
                function
            ):
                slope = t.At(t.Operator("grad", (function,)), (t.Var(name),))
                yield t.Quantified("all", t.Compare("=", slope, t.Gradient(body, name, t.Var(name))), (name,))
        case t.Quantified("all", body, names, conditions) if names:
            for part in restated(body, edged):
                yield t.Quantified("all", part, names, conditions)
        case _:
            yield prop


def _optimal(point: t.Expr, best: t.Over, edged: set[t.Expr]) -> Iterator[t.Prop]:
    (name,) = best.names
    for condition in best.conditions:
        yield t.substitute(condition, {name: point})
    placeholder = t.Compare("<=" if best.op == "argmin" else ">=", t.Var("#"), best.body)
    statement = t.Quantified("all", placeholder, (name,), best.conditions)
    yield from _restated(t.substitute(statement, {"#": t.substitute(best.body, {name: point})}), edged)


def _is_whole(condition: t.Prop, name: str) -> bool:
    match condition:
        case t.Related("in", t.Var(own), t.Operator("reals")) | t.Member(t.Var(own), "R"):
            return own == name
    return False


def _stationary(least: t.Expr, any_: t.Expr, name: str, edged: set[t.Expr]) -> Iterator[t.Prop]:
    """Where a function is least on the whole space, 0 is its gradient, or a subgradient if it has none."""
    match least, any_:
        case t.At(function, (point,)), t.At(other, (t.Var(own),)) if function == other and own == name:
            if name not in t.free_variables(least) and symbol(function) not in map(symbol, edged):
                yield t.Compare("=", t.At(t.Operator("grad", (function,)), (point,)), _ZERO)


def _constrained(least: t.Expr, any_: t.Expr, name: str, condition: t.Prop) -> Iterator[t.Prop]:
    """Where a function is least on a convex set, its gradient is at an acute angle to each way in."""
    match least, any_, condition:
        case t.At(f, (point,)), t.At(g, (t.Var(own),)), t.Related("in", t.Var(member), region):
            if f == g and own == member == name and name not in t.free_variables(least, region):
                slope = t.At(t.Operator("grad", (f,)), (point,))
                angle = t.Operator("inner", (slope, t.Binary("-", t.Var(name), point)))
                conditions = (condition, t.Has("convex", (region,)), t.Related("in", point, region))
                yield t.Quantified("all", t.Compare(">=", angle, _ZERO), (name,), conditions)
