"""Putting definitions in, and other rewritings after which a claim may be about numbers alone.

Each rewriting keeps the meaning: a function's definition holds for all arguments, a letter that a hypothesis
equates with a formula has that value, and F is an antiderivative of f where F' = f.
"""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import infer, symbol
from lemmacheck.theories.instances.statement import (
    definition_of_function,
    indices,
    is_captured,
    mentions,
    shifted,
)

_MAX_SIZE = 5000


def replaced(node: t.N, old: t.Node, new: t.Node) -> t.N:
    """With `new` wherever `old` stands, but not under a binder of one of the letters of either."""
    if node == old:
        return new  # type: ignore[return-value]
    bound = getattr(node, "names", None) or [getattr(node, "var", None)]
    if not isinstance(node, t.Limit) and set(bound) & set(t.free_variables(old, new)):
        return node
    return t.map_children(node, lambda child: replaced(child, old, new))


def unfolded(claim: Claim, keep: Collection[str] | None = None, large: Collection[str] = ()) -> Claim:
    """Without the definitions of functions.

    Given `keep`, also without those of all letters but these, and of sequences. `large` letters grow.
    """
    claim = _with_named_heads(claim)
    for _ in claim.hypotheses:
        parts = claim.hypotheses
        for place, part in enumerate(parts):
            rest = replace(claim, given=parts[:place] + parts[place + 1 :])
            shorter = _without_function(part, rest)
            if shorter is None and keep is not None:
                shorter = _without_letter(part, rest, keep) or _without_sequence(part, rest, large)
            if shorter and sum(1 for _ in t.walk(shorter.conclusion)) < _MAX_SIZE:
                claim = shorter
                break
    return claim


def _with_named_heads(claim: Claim) -> Claim:
    """A term such as KL(p || q) that a hypothesis defines for all p and q is a function like any other."""
    names: dict[str, t.Var] = {}
    for part in claim.hypotheses:
        match part:
            case t.Quantified("all", t.Compare("=", t.Opaque(template, args), _), bound):
                if args and sorted(args, key=repr) == sorted(map(t.Var, bound), key=repr):
                    names.setdefault(template, t.Var(f"f{len(names)}_"))

    def renamed(node: Any) -> Any:
        node = t.map_children(node, renamed)
        return t.At(names[node.template], node.args) if getattr(node, "template", None) in names else node

    return replace(claim, conclusion=renamed(claim.conclusion), given=tuple(map(renamed, claim.given)))


def _without_letter(part: t.Prop, rest: Claim, keep: Collection[str]) -> Claim | None:
    if not (isinstance(part, t.Compare) and part.op == "=" and (key := symbol(part.left))):
        return None
    if key.name in keep or key.name in t.free_variables(part.right) or not t.is_scalar(part.right):
        return None
    roots = [replaced(root, part.left, part.right) for root in (rest.conclusion, *rest.given)]
    if key in dict(mentions(*roots)):
        return None
    return replace(rest, conclusion=roots[0], given=(*roots[1:], t.Member(part.right, "R")))


def _without_sequence(part: t.Prop, rest: Claim, large: Collection[str]) -> Claim | None:
    """a_k = ... for all k from some number on, where a is used only there or at a letter that grows."""
    match part:
        case t.Quantified(
            "all", t.Compare("=", t.Index(base, (t.Var(index),), ()), value), (name,), conditions
        ):
            ranges = t.conjuncts(t.And(conditions))
        case _:
            return None
    starts = [_start(condition, name) for condition in ranges]
    if index != name or not t.is_scalar(value) or None in starts:
        return None
    start, outside = max(filter(None, starts), default=0), set(t.free_variables(value)) - {name}

    def put_in(node: Any, allowed: frozenset[str]) -> Any:
        if isinstance(node, t.Index) and node.base == base and len(indices(node)) == 1:
            step = shifted(indices(node)[0])
            if step and step[0] in allowed and (step[0] in large or step[1] >= 0):
                return t.substitute(value, {name: indices(node)[0]})
        if isinstance(node, t.Big):
            is_covered = node.op != "integral" and isinstance(node.lower, t.Num) and node.lower.value >= start
            if node.var in outside or node.var in large or not is_covered:
                return node
            allowed |= {node.var}
        return t.map_children(node, lambda child: put_in(child, allowed))

    roots = [put_in(root, frozenset(large)) for root in (rest.conclusion, *rest.given)]
    if any(isinstance(node, t.Index) and node.base == base for root in roots for node in t.walk(root)):
        return None
    return replace(rest, conclusion=roots[0], given=tuple(roots[1:]))


def _start(condition: t.Prop, name: str) -> Fraction | None:
    match condition:
        case t.Member(t.Var(other), "Z") if other == name:
            return Fraction(0)
        case t.Compare(">=", t.Var(other), t.Num(start)) if other == name:
            return start
    return None


def _without_function(part: t.Prop, rest: Claim) -> Claim | None:
    """f(x) = ..., for all real x."""
    if (
        not isinstance(part, t.Quantified)
        or part.op != "all"
        or not all(map(_is_real, t.conjuncts(t.And(part.conditions))))
    ):
        return None
    body, params = part.body, definition_of_function(part.body)
    if set(params) != set(part.names) or not isinstance(body, t.Compare) or not isinstance(body.left, t.At):
        return None
    name, value = body.left.function, body.right
    if indices(name) or any(isinstance(node, t.Order) for node in t.walk(value)):
        return None  # an order of growth says nothing of a single value
    outside = set(t.free_variables(value)) - set(params)
    sorts = infer([rest.conclusion, *rest.given, part])

    def put_in(node: Any) -> Any:
        if outside & set(getattr(node, "names", None) or [getattr(node, "var", None)]):
            return node
        node = t.map_children(node, put_in)
        match node:
            case t.At(function, args) if function == name and len(args) == len(params):
                arguments = dict(zip(params, args, strict=True))
                return node if is_captured(value, arguments, sorts) else t.substitute(value, arguments)
            case t.At(t.Operator("derivative", (function, t.Num(order))), (at,)) if (
                function == name and len(params) == 1 and not is_captured(value, {params[0]: at}, sorts)
            ):
                return t.Derivative(value, params[0], int(order), at)
        return node

    given = [other for other in rest.given if not _declares(other, name)]
    roots = [put_in(root) for root in (rest.conclusion, *given)]
    if any(name in t.walk(root) for root in roots):
        return None
    return replace(rest, conclusion=roots[0], given=tuple(roots[1:]))


def _is_real(prop: t.Prop) -> bool:
    return isinstance(prop, t.Member) and prop.domain == "R" and isinstance(prop.arg, t.Var)


def _declares(prop: t.Prop, function: t.Expr) -> bool:
    line = t.Operator("reals")
    return prop in (
        t.Has("function", (function,)),
        t.Related("in", function, t.Operator("functions", (line, line))),
    )


def differentiated(claim: Claim) -> Claim:
    """The equation `integral of f = F + C` as F' = f."""
    match claim.conclusion:
        case t.Compare("=", t.Over("integral", body, (name,), ()), primitive) if t.is_scalar(body, primitive):
            return replace(
                claim, conclusion=t.Compare("=", t.Derivative(primitive, name, 1, t.Var(name)), body)
            )
    return claim
