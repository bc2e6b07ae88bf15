"""Truth and values at one point, at a precision that rises until the answer is certain.

A point gives each variable an integer, a fraction, a ball or a formula. A formula may use the variables
listed before it. An arbitrary function is given by a formula in one variable of its own.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from flint import arb, fmpq

from lemmacheck.formula.claim import Function
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    Apply,
    Compare,
    Expr,
    Member,
    Node,
    Prop,
    conjuncts,
    free_variables,
    walk,
)
from lemmacheck.prover.numeric import scalars
from lemmacheck.prover.numeric.evaluate import Concrete, Env, Evaluator
from lemmacheck.prover.numeric.scalars import Scalar, precision
from lemmacheck.prover.numeric.signals import TooCostly, Undefined, Unsettled
from lemmacheck.prover.result import Sides

__all__ = ["Undefined", "Unsettled", "bind", "settle", "sides_at", "truth_at", "value_at"]

Point = Mapping[str, Any]
T = TypeVar("T")

#: The attempts, in order: the precision in bits, and whether pi, roots and logarithms are kept symbolic.
LADDER = ((64, False), (128, True), (256, False), (1024, True), (4096, False), (16384, True))
_MAX_EXACT_DIGITS = 40


def bind(evaluator: Evaluator, point: Point, arbitrary: Iterable[str] = ()) -> Env:
    """The values of a point's variables at the present precision."""
    env: Env = {}
    for name, value in point.items():
        if type(value) in (fmpq, arb, Concrete):
            env[name] = value
        elif isinstance(value, int | Fraction):
            env[name] = scalars.from_fraction(value)
        elif name in arbitrary:
            env[name] = Concrete((*free_variables(value), "t")[0], value)
        else:
            env[name] = evaluator.value(value, env)
    return env


def arbitrary_functions(*nodes: Node) -> tuple[str, ...]:
    return tuple(dict.fromkeys(n.name for node in nodes for n in walk(node) if isinstance(n, Apply)))


def settle(
    question: Callable[[Evaluator], T | None],
    functions: Iterable[Function] = (),
    ladder: Iterable[tuple[int, bool]] = LADDER,
    allowance: float = 2e6,
    deadline: float | None = None,
) -> T | None:
    """The first answer other than None that the question gets as the precision rises."""
    for bits, exact in ladder:
        with precision(bits):
            evaluator = Evaluator(functions, exact=exact, allowance=allowance, deadline=deadline)
            try:
                answer = question(evaluator)
            except TooCostly:
                return None
            except Unsettled:
                answer = None
        allowance -= evaluator.work
        if answer is not None or allowance < 3 * evaluator.work:
            return answer
    return None


def truth_at(prop: Prop, point: Point, functions: Iterable[Function] = ()) -> bool | None:
    """Whether the proposition holds at the point, or None if that is not settled. Raises `Undefined`."""
    arbitrary = arbitrary_functions(prop)
    return settle(lambda ev: ev.truth(prop, bind(ev, point, arbitrary)), tuple(functions))


def value_at(expr: Expr, point: Point, functions: Iterable[Function] = (), prec: int = 128) -> Fraction | arb:
    """The exact value if it is found to be rational, or else a ball. Raises `Undefined` or `Unsettled`."""
    arbitrary, functions = arbitrary_functions(expr), tuple(functions)

    def attempt(evaluator: Evaluator) -> Fraction | arb | None:
        value = evaluator.value(expr, bind(evaluator, point, arbitrary))
        known = scalars.rational(value)
        if known is not None:
            return scalars.to_fraction(known)
        return scalars.ball(value) if scalars.ball(value).is_finite() else None

    value = settle(attempt, functions, [(prec << k, True) for k in (0, 2, 4)], 2e7)
    if value is None:
        raise Unsettled(f"{to_text(expr)} could not be evaluated")
    return value


def sides_at(prop: Prop, point: Point, functions: Iterable[Function] = (), **limits: Any) -> Sides:
    """The first link that is false at the point (or else not settled), with the values of its sides."""
    arbitrary, functions = arbitrary_functions(prop), tuple(functions)
    links = conjuncts(prop)
    link = links[0]
    if len(links) > 1:
        truths = [
            settle(lambda ev, p=p: ev.truth(p, bind(ev, point, arbitrary)), functions, **limits)
            for p in links
        ]  # type: ignore[misc]
        link = links[truths.index(False) if False in truths else truths.index(None) if None in truths else 0]
    if not isinstance(link, Compare | Member):
        return Sides(to_text(link), "false", "")
    parts = (link.left, link.right) if isinstance(link, Compare) else (link.arg,)
    shown = ["not evaluated"] * 2

    def attempt(evaluator: Evaluator) -> bool | None:
        env = bind(evaluator, point, arbitrary)
        values = [evaluator.value(part, env) for part in parts]
        shown[:], enough = _written(values)
        return enough or None

    settle(attempt, functions, [(128, True), *LADDER[2:]], **limits)
    return Sides(to_text(link), shown[0], shown[1] if len(parts) == 2 else "")


def _written(values: list[Scalar]) -> tuple[list[str], bool]:
    """The values with enough digits to differ, and whether more precision would add nothing."""
    same = scalars.compare("=", values[0] - values[-1]) if len(values) == 2 else True
    digits = 10
    if same is False:
        size = scalars.ball(values[0]).abs_upper().max(scalars.ball(values[1]).abs_upper())
        ratio = size / scalars.ball(values[0] - values[1]).abs_lower()
        digits = max(digits, int(float(ratio.log().upper()) / 2.3) + 4) if ratio.is_finite() else digits
    accuracy = min(scalars.ball(value).rel_accuracy_bits() for value in values)
    return list(_texts(values, digits)), same is not None and accuracy >= 3.33 * min(digits, 6)


def _texts(values: list[Scalar], digits: int) -> Iterator[str]:
    for value in values:
        known = scalars.rational(value)
        if known is not None and known.height_bits() <= 3.3 * _MAX_EXACT_DIGITS:
            short = known.q == 1 or all(type(other) is fmpq and other.height_bits() < 10 for other in values)
            yield str(known) if short else f"{known} = {decimal(arb(known), digits)}"
        else:
            yield decimal(scalars.ball(value), digits)


def decimal(value: arb, digits: int) -> str:
    """Only correct digits, the last of them to within 1; or a ball, if even the sign is unknown."""
    if not value.is_finite():
        return "not evaluated"
    return value.str(digits, radius=value.rel_accuracy_bits() < 8)
