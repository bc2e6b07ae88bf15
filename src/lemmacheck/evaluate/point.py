"""Truth and values at one point, at a precision that rises until the answer is certain.

A point gives each variable an integer, a fraction, a ball or a formula. A formula may use the variables
listed before it. An arbitrary function is given by a formula in one variable of its own.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from flint import arb, ctx, fmpq

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.evaluate import Concrete, Env, Evaluator
from lemmacheck.evaluate.scalars import Scalar, precision
from lemmacheck.evaluate.sides import Sides
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled
from lemmacheck.formula.claim import Function
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import (
    And,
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

__all__ = ["Undefined", "Unsettled", "bind", "settle", "sides_at", "truth_at", "value_at"]

Point = Mapping[str, Any]
T = TypeVar("T")

#: The attempts, in order: the precision in bits, and whether pi, roots and logarithms are kept symbolic.
LADDER = (
    (64, False),
    (128, True),
    (256, False),
    (1024, True),
    (4096, False),
    (16384, True),
    (200_000, False),
)
_MAX_EXACT_DIGITS, _MAX_DIGITS = 16, 100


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
    most_bits: float = float("inf"),
) -> T | None:
    """The first answer other than None that the question gets as the precision rises."""
    for bits, exact in (rung for rung in ladder if rung[0] <= most_bits):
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

    def attempt(evaluator: Evaluator) -> bool | None:
        env = bind(evaluator, point, arbitrary)
        truths = [evaluator.truth(link, env) for link in conjuncts(prop)]  # each link must be defined
        return False if False in truths else None if None in truths else True

    return settle(attempt, tuple(functions))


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


def broken_link(
    prop: Prop, point: Point, functions: Iterable[Function] = (), **limits: Any
) -> tuple[Prop, bool]:
    """The first link that is false at the point, or else not settled; and whether its sides seem equal."""
    arbitrary, functions, links = arbitrary_functions(prop), tuple(functions), conjuncts(prop)

    def truth(link: Prop, ladder: Iterable[tuple[int, bool]] = LADDER) -> bool | None:
        return settle(lambda ev: ev.truth(link, bind(ev, point, arbitrary)), functions, ladder, **limits)

    candidates = list(links)
    for ladder in (LADDER[:1], LADDER) if len(links) > 1 else ():
        truths = [truth(link, ladder) for link in candidates]
        wanted = False if False in truths else None
        candidates = [link for link, t in zip(candidates, truths, strict=True) if t is wanted] or candidates
        if wanted is False or len(candidates) == 1:
            break
    else:  # a tie breaks only a strict relation
        candidates.sort(key=lambda link: isinstance(link, Compare) and link.op in ("=", "<=", ">="))
    link = candidates[0]
    if not isinstance(link, Compare) or truth(replace(link, op="=")) is False:
        return link, False

    def close(evaluator: Evaluator) -> bool:
        env = bind(evaluator, point, arbitrary)
        left, right = (scalars.ball(evaluator.value(side, env)) for side in (link.left, link.right))
        return bool(abs(left - right) < (abs(left) + 1) * 1e-9)

    return link, bool(settle(close, functions, LADDER[1:2], **limits))


def sides_at(
    prop: Prop, point: Point, functions: Iterable[Function] = (), tied: bool = False, **limits: Any
) -> Sides:
    """The link that breaks at the point, and the values of its sides. `tied` says that they are equal."""
    arbitrary, functions = arbitrary_functions(prop), tuple(functions)
    link = broken_link(prop, point, functions, **limits)[0] if isinstance(prop, And) else prop
    if not isinstance(link, Compare | Member):
        return Sides(to_text(link), "false", "")
    parts = (link.left, link.right) if isinstance(link, Compare) else (link.arg,)
    shown = ["not evaluated"] * 2

    def attempt(evaluator: Evaluator) -> bool | None:
        evaluator.tolerance = min(evaluator.tolerance, 48) if ctx.prec == 128 else evaluator.tolerance
        env = bind(evaluator, point, arbitrary)
        values = [evaluator.value(part, env) for part in parts]
        if tied:
            values = [min(values, key=lambda value: type(value) is arb and value.rad())] * 2
        shown[:], distinct, sharp = _written(values, tied or len(parts) == 1)
        return (distinct and (sharp or evaluator.work > 50_000)) or None

    settle(attempt, functions, [(128, True), *LADDER[2:]], **limits)
    return Sides(to_text(link), shown[0], shown[1] if len(parts) == 2 else "")


def _written(values: list[Scalar], equal: bool) -> tuple[list[str], bool, bool]:
    """The values with enough digits to differ; whether they can be told apart; whether they are sharp."""
    same = equal or scalars.compare("=", values[0] - values[1])
    digits, balls = 10, [scalars.ball(value) for value in values]
    size = max(value.abs_upper() for value in balls)
    if same is False:
        ratio = size / scalars.ball(values[0] - values[1]).abs_lower()
        digits = max(digits, int(float(ratio.log().upper()) / 2.3) + 4) if ratio.is_finite() else digits
    sharp = all(value.rad() * 10**6 <= size for value in balls)
    if digits > _MAX_DIGITS:
        gap = decimal(scalars.ball(values[0] - values[1]), 6)
        return [f"the right side + ({gap})", *_texts(values[1:], 10)], True, True
    return list(_texts(values, digits)), same is not None, sharp or size < 1e-30


def _texts(values: list[Scalar], digits: int) -> Iterator[str]:
    for value in values:
        known = scalars.rational(value)
        if known is not None and known.height_bits() <= 3.3 * _MAX_EXACT_DIGITS * (3 if known.q == 1 else 1):
            short = known.q == 1 or all(type(other) is fmpq and other.height_bits() < 10 for other in values)
            yield str(known) if short else f"{known} ({decimal(arb(known), digits)})"
        else:
            yield decimal(scalars.ball(value), digits)


def decimal(value: arb, digits: int) -> str:
    """Only correct digits, the last of them to within 1; or a bound, if even the sign is unknown."""
    if not value.is_finite():
        return "not evaluated"
    if value > 0 or value < 0:
        return value.str(digits, radius=value.rel_accuracy_bits() < 8)
    return f"0 +/- {value.abs_upper().str(2, radius=False)}"
