"""An equation of a calculation that has the same things on both sides, and yet is no identity.

Such a link rearranges, and cannot be putting one thing for another. So an instance on which it fails, within
all that is known of its letters, is evidence against it.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.sorts import infer
from lemmacheck.formula.tree import At, Binary, Compare, Expr, Index, Neg, Node, Var, free_variables, number
from lemmacheck.reviewing import shapes
from lemmacheck.reviewing.question import Question
from lemmacheck.reviewing.slips.witnesses import witness
from lemmacheck.theories.unfolding import replaced, unfolded

#: What may hide a relation between its parts: a law, weights that add up to 1, a property of a function.
_DEEP = tree.Chance | tree.Over | tree.Big | tree.Limit | tree.Opaque | tree.Indicator | tree.Operator | At


@dataclass(frozen=True)
class Failure:
    """`rest` is what the equation says once the terms and factors that its sides share are struck out."""

    rest: Compare
    witness: dict[str, str]


def with_functions_unfolded(step: Compare, question: Question) -> Compare:
    definitions = tuple(fact for fact in question.facts if isinstance(shapes.defined(shapes.core(fact)), At))
    found = unfolded(Claim(step, definitions)).conclusion if definitions else step
    return found if isinstance(found, Compare) else step


def with_values(step: Compare, question: Question) -> Compare:
    """With the value that this argument gives to a letter which only one side has, such as a step size."""
    one_sided = set(free_variables(step.left)) ^ set(free_variables(step.right))
    for fact in question.values:
        if shapes.letter(fact.left) in one_sided:
            step = replaced(step, fact.left, fact.right)
    return step


def failure(step: Compare, question: Question) -> Failure | None:
    if not (things := set(_things(step.left))) or things != set(_things(step.right)):
        return None
    rest = _struck_out(step)
    if shapes.holds(rest, _DEEP) or not free_variables(rest):
        return None
    if any(sort.kind == "matrix" for sort in infer([step, *question.sorts]).symbols.values()):
        return None  # their factors cannot be struck out
    values = witness(rest, question)
    return Failure(rest, values) if values else None


def _things(node: Node) -> Iterator[Node]:
    """Its letters, each with its indices or arguments."""
    if isinstance(node, Var | Index | At | tree.Opaque):
        yield node
    if not isinstance(node, Index | At):
        for child in tree.children(node):
            yield from _things(child)


def _struck_out(step: Compare) -> Compare:
    left, right = (Counter(_signed_terms(side)) for side in (step.left, step.right))
    sides = [list((left - right).elements()), list((right - left).elements())]
    if len(sides[0]) != 1 or len(sides[1]) != 1:
        return replace(step, left=_joined("+", sides[0], 0), right=_joined("+", sides[1], 0))
    left, right = (Counter(_factors(side[0])) for side in sides)
    products = [_joined("*", list(each.elements()), 1) for each in (left - right, right - left)]
    return replace(step, left=products[0], right=products[1])


def _signed_terms(node: Expr) -> list[Expr]:
    if isinstance(node, Binary) and node.op == "+":
        return [*_signed_terms(node.left), *_signed_terms(node.right)]
    if isinstance(node, Binary) and node.op == "-":
        return [*_signed_terms(node.left), Neg(node.right)]
    return [node]


def _factors(node: Expr) -> list[Expr]:
    if isinstance(node, Binary) and node.op == "*":
        return [*_factors(node.left), *_factors(node.right)]
    return [node]


def _joined(op: Literal["+", "*"], parts: list[Expr], empty: int) -> Expr:
    return reduce(lambda left, right: Binary(op, left, right), parts) if parts else number(empty)
