"""Sums and products: term by term, and past a few thousand terms with a proved bound on the rest."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING, Any

from flint import arb, fmpq

from lemmacheck.evaluate import scalars, tails
from lemmacheck.evaluate.asymptotic import Asymptotic
from lemmacheck.evaluate.expansion import Expansion
from lemmacheck.evaluate.scalars import ONE, ZERO
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled
from lemmacheck.formula.tree import Big, free_variables, walk

if TYPE_CHECKING:
    from lemmacheck.evaluate.evaluate import Env, Evaluator, Value

_SHORT = 600


@dataclass(frozen=True)
class Plan:
    """How a long sum was computed: the terms from `first` to `last`, and an enclosure of the others."""

    first: int
    last: int
    rest: arb
    count: float  # of all the terms


def sum_or_product(evaluator: Evaluator, node: Big, env: Env) -> Value:
    first, last = (_whole(evaluator, evaluator.limit(end, env)) for end in (node.lower, node.upper))
    if last < first or first == inf or last == -inf:
        return ZERO if node.op == "sum" else ONE
    count = inf if inf in (-first, last) else last - first + 1
    if count == inf or (count > _SHORT and _has_a_tail(evaluator, node, count)):
        try:
            value = _long(evaluator, node, env, first, last, count)
            if count > evaluator.allowance / 20 or scalars.ball(value).rel_accuracy_bits() > 24:
                return value
        except Unsettled:
            if count == inf:
                raise
    if count > (evaluator.allowance - evaluator.work) / (
        2 + evaluator.weight * sum(1 for _ in walk(node.body))
    ):
        raise TooCostly("a sum has too many terms")
    return _directly(evaluator, node, env, range(first, last + 1))


def _has_a_tail(evaluator: Evaluator, node: Big, count: float) -> bool:
    """Whether to try a tail bound on a finite sum. It is of no use if the terms depend on the limits."""
    if set(free_variables(node.body)) & set(free_variables(node.upper)) - {node.var}:
        return False
    return not evaluator.exact or count > evaluator.allowance / 50


def _whole(evaluator: Evaluator, end: Value | float) -> Any:
    if isinstance(end, float):
        return end
    whole = scalars.integer(evaluator.constant(end))
    if whole is None:
        raise Undefined("the limits of a sum or a product must be integers")
    return int(whole)


def _directly(evaluator: Evaluator, node: Big, env: Env, indices: Iterable[int]) -> Value:
    inner, total = dict(env), ZERO if node.op == "sum" else ONE
    for done, index in enumerate(indices):
        inner[node.var] = fmpq(index)
        term = evaluator.value(node.body, inner)
        total = evaluator.tidy(total + term if node.op == "sum" else total * term)
        if done % 16 == 15:
            evaluator.spend(32)
    return total


def _long(evaluator: Evaluator, node: Big, env: Env, first: Any, last: Any, count: float) -> Value:
    if any(isinstance(env[name], Expansion) for name in free_variables(node.body) if name != node.var):
        raise Unsettled("a long sum depends on a variable of integration or differentiation")
    rest = arb(0)
    if first == -inf:
        start, rest = _tail(evaluator, node, env, -1, 0 if last == inf else -last, inf)
        first = 1 - start
    if last > first + _SHORT:
        start, above = _tail(evaluator, node, env, 1, first, last)
        last, rest = start - 1, rest + above
    if last - first > evaluator.allowance / 4:
        raise TooCostly("a sum has too many terms")
    head = _directly(evaluator, node, env, range(first, last + 1))
    rest = rest if node.op == "sum" else rest.exp()
    if evaluator.notes is not None:
        evaluator.notes.setdefault(node, []).append(Plan(first, last, rest, count))
    return head + rest if node.op == "sum" else head * rest


def _tail(
    evaluator: Evaluator, node: Big, env: Env, direction: int, first: int, last: Any
) -> tuple[int, arb]:
    """Where the tail starts, and its sum; for a product, the sum of its logarithms."""

    def term(k: Asymptotic) -> Value:
        value = evaluator.value(node.body, {**env, node.var: k * direction})
        if node.op == "sum":
            return value
        if k.line.lift(value).sign() < 0:
            raise Unsettled("the factors of a long product are negative")
        return evaluator.apply("log", value)

    offsets = [n for n in (32, 128, 512, 4096, 32768) if n <= max(evaluator.allowance / 40, 128)]
    starts = [start for n in offsets if (start := max(first, 0) + n) < last]
    try:
        start, value, _ = tails.best_tail(evaluator, term, starts, True, None if last == inf else last)
    except Undefined as error:
        if node.op == "sum" and (last == inf or error.node is not None):
            raise
        raise Unsettled("the factors of a long product do not approach 1 fast enough") from error
    return start, value
