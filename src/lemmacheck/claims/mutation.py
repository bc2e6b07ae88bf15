"""Wrong variants of a claim, by five fixed operators: a sign, a constant, an index, strictness, a hypothesis.

A check that cannot tell its formula from these is weak. The choice among them depends only on the seed and
the check's id.
"""

import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal

from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    OPPOSITE,
    And,
    Big,
    Binary,
    Call,
    Compare,
    Const,
    Has,
    Member,
    Neg,
    Node,
    Not,
    Num,
    Operator,
    Order,
    Prop,
    Quantified,
    Related,
    Relation,
    Smooth,
    Var,
    children,
    conjuncts,
    map_children,
    number,
    substitute,
)
from lemmacheck.theories.instances.statement import index_names, is_declaration

Variant = tuple[str, Claim]
Mutator = Callable[[Node], Iterator[Node]]

_ONE = number(1)
_SORTS = ("scalar", "vector", "matrix", "square", "function", "set", "event", "random")
_STRICT: dict[Relation, Relation] = {"<=": "<", ">=": ">"}
_STRICT_ORDERS: dict[str, Literal["o", "omega"]] = {"O": "o", "Theta": "o", "Omega": "omega"}


def _sign(node: Node) -> Iterator[Node]:
    if isinstance(node, Binary) and node.op in "+-":
        yield replace(node, op="-" if node.op == "+" else "+")
    elif isinstance(node, Neg) and node.arg != Const("oo"):
        yield node.arg


def _constant(node: Node) -> Iterator[Node]:
    if isinstance(node, Num):
        yield Num(node.value + 1)
        if node.value >= 2:
            yield Num(node.value - Fraction(1))


def _exponent(node: Node) -> Iterator[Node]:
    if isinstance(node, Call) and node.name == "sqrt":
        yield node.args[0]


def _index(integers: set[str]) -> Mutator:
    def shift(node: Node) -> Iterator[Node]:
        if isinstance(node, Var) and node.name in integers:
            yield Binary("+", node, _ONE)
        elif isinstance(node, Big) and node.op != "integral":
            if node.lower != Neg(Const("oo")):
                yield replace(node, lower=Binary("+", node.lower, _ONE))
            if node.upper != Const("oo"):
                yield replace(node, upper=Binary("-", node.upper, _ONE))

    return shift


def _strictness(node: Node) -> Iterator[Node]:
    if isinstance(node, Compare) and node.op in _STRICT:
        yield replace(node, op=_STRICT[node.op])
    elif isinstance(node, Related) and node.op == "preceq":
        yield replace(node, op="prec")
    elif isinstance(node, Order) and node.kind in _STRICT_ORDERS:
        yield replace(node, kind=_STRICT_ORDERS[node.kind])


def _opposite(node: Node) -> Iterator[Node]:
    if isinstance(node, Compare):
        yield replace(node, op=OPPOSITE[node.op])
    elif isinstance(node, Related) and node.op in ("preceq", "prec"):
        yield Not(node)
    elif isinstance(node, Member):
        yield replace(node, arg=Binary("+", node.arg, number(Fraction(1, 2))))


def _rewrites(node: Node, operator: Mutator) -> Iterator[tuple[Node, Node, Node]]:
    """Each way to apply the operator at one place: the old part, the new part, and the new tree."""
    for new in operator(node):
        yield node, new, new
    for position, child in enumerate(children(node)):
        for old, new, changed in _rewrites(child, operator):
            parts = [*children(node)]
            parts[position] = changed
            yield old, new, map_children(node, lambda _, parts=parts: parts.pop(0))  # type: ignore[misc]


def _in_conclusion(claim: Claim, name: str, operator: Mutator) -> list[Variant]:
    return [
        (f"{name}: {_change(old, new)}", replace(claim, conclusion=tree))  # type: ignore[arg-type]
        for old, new, tree in _rewrites(claim.conclusion, operator)
    ]


def _change(old: Node, new: Node) -> str:
    if isinstance(old, Compare | Binary | Related) and isinstance(new, Compare | Binary | Related):
        return f"{old.op} to {new.op}"
    if isinstance(old, Neg):
        return "a minus dropped"
    return "a limit moved by one" if isinstance(old, Big) else f"{to_text(old)} to {to_text(new)}"


def _without_a_hypothesis(claim: Claim) -> list[Variant]:
    parts = claim.hypotheses
    return [
        (f"hypothesis: without {to_text(part)}", replace(claim, given=parts[:index] + parts[index + 1 :]))
        for index, part in enumerate(parts)
        if not _declares(part)  # without its declarations, a formula cannot be read, or is another
    ]


def _declares(part: Prop) -> bool:
    if isinstance(part, Quantified):
        return all(_declares(inner) or is_declaration(inner) for inner in conjuncts(part.body))
    if isinstance(part, Related):
        is_space = isinstance(part.right, Operator) and part.right.name in ("reals", "functions")
        return is_space or part.op.startswith("->")
    return isinstance(part, Smooth) or (isinstance(part, Has) and part.name in _SORTS)


def variants(claim: Claim, name: str, seed: int) -> list[Variant]:
    """All the mutants, in a seeded order that takes the operators in turn."""
    members = [part for part in claim.hypotheses if isinstance(part, Member) and part.domain == "Z"]
    integers = {part.arg.name for part in members if isinstance(part.arg, Var)}
    integers |= index_names(claim.conclusion)
    operators = {"sign": _sign, "constant": _constant, "index": _index(integers), "strictness": _strictness}
    groups = [_in_conclusion(claim, label, operator) for label, operator in operators.items()]
    groups.append(_without_a_hypothesis(claim))
    generator = random.Random(f"{seed} {name}")
    for group in groups:
        generator.shuffle(group)
    generator.shuffle(groups)
    return [variant for turn in itertools.zip_longest(*groups) for variant in turn if variant]


def constants(claim: Claim) -> list[Variant]:
    """Every constant and exponent moved up and down, in the conclusion and where `given` sets a letter.

    A bound that has a name is written out first, so that its own constants move too.
    """
    claim = replace(claim, conclusion=_bounds_unfolded(claim.conclusion, claim.functions))
    found = []
    for name, operator in (("constant", _constant), ("exponent", _exponent)):
        found += _in_conclusion(claim, name, operator)
        for place, setting in enumerate(claim.given):
            if isinstance(setting, Compare) and setting.op == "=" and isinstance(setting.left, Var):
                for old, new, changed in _rewrites(setting, operator):
                    given = (*claim.given[:place], changed, *claim.given[place + 1 :])
                    change = f"{name}: {_change(old, new)} in {setting.left.name}"
                    found.append((change, replace(claim, given=given)))  # type: ignore[arg-type]
    return found


def _bounds_unfolded(node: Any, functions: Sequence[Function]) -> Any:
    """With the body of each definition that is a whole side of a relation."""
    if isinstance(node, Call):
        for function in functions:
            if function.name == node.name and function.body is not None:
                body = substitute(function.body, dict(zip(function.params, node.args, strict=True)))
                return _bounds_unfolded(body, functions)
    if isinstance(node, And | Compare | Quantified):
        return map_children(node, lambda child: _bounds_unfolded(child, functions))
    return node


def opposite(claim: Claim) -> list[Variant]:
    """The claim with a relation negated: the last resort for a formula so slack that no slip breaks it."""
    return _in_conclusion(claim, "relation", _opposite)[:1]


def where_defined(variant: Variant) -> Variant:
    """The mutant on the points where its sides exist: a hypothesis holds only where it is defined."""
    change, claim = variant
    sides = [
        side
        for part in conjuncts(claim.conclusion)
        if isinstance(part, Compare | Member)
        for side in children(part)
    ]
    exist = [Member(side, "R") for side in dict.fromkeys(sides) if not isinstance(side, Num | Var)]  # type: ignore[arg-type]
    return f"{change}, where defined", replace(claim, given=(*claim.given, *exist))
