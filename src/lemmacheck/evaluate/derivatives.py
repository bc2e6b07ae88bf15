"""Derivatives at a point, read off Taylor series.

Where the formula is analytic, the derivative of order n is n! times a coefficient. Where it changes form,
the series from the left and from the right are compared: the derivative exists exactly when they agree with
the value at the point, and with each other up to order n. A series has one variable, so a mixed derivative
is first rewritten by the rules of differentiation.
"""

from __future__ import annotations

from math import factorial
from typing import TYPE_CHECKING

from flint import arb, arb_series

from lemmacheck.evaluate import scalars
from lemmacheck.evaluate.differentiate import differentiate
from lemmacheck.evaluate.expansion import Expansion
from lemmacheck.evaluate.scalars import Scalar
from lemmacheck.evaluate.series import TaylorSeries
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled, perhaps_unreached
from lemmacheck.formula.tree import Expr, free_variables

if TYPE_CHECKING:
    from lemmacheck.evaluate.evaluate import Env, Evaluator, Value

_MAX_ORDER = 200


def derivative(evaluator: Evaluator, body: Expr, var: str, order: int, at: Value, env: Env) -> Value:
    if order == 0:
        return evaluator.value(body, {**env, var: at})
    if order > _MAX_ORDER:
        raise TooCostly("the order of a derivative is too large")
    mixed = any(isinstance(env[name], Expansion) for name in free_variables(body) if name != var)
    if mixed or (isinstance(at, Expansion) and not isinstance(at, TaylorSeries)):
        return _by_rules(evaluator, body, var, order, {**env, var: at})
    if isinstance(at, TaylorSeries):
        with perhaps_unreached(at.one_sided):  # such a series says nothing of the point itself
            poly = expand(
                evaluator, body, var, TaylorSeries.variable(at.head, order + at.poly.prec), env
            ).poly
        for _ in range(order):
            poly = poly.derivative()
        return at.then(poly)
    try:
        series = expand(evaluator, body, var, TaylorSeries.variable(at, order + 1), env)
    except TooCostly:
        raise
    except Unsettled:
        return _from_both_sides(evaluator, body, var, order, at, env)
    if order <= 3 and (evaluator.exact or series.poly[order].rel_one_accuracy_bits() < 16):
        try:
            return _by_rules(evaluator, body, var, order, {**env, var: at}, analytic=True)
        except (Unsettled, Undefined):
            pass  # the rules only offered a sharper form of the value that the series gives
    return series.poly[order] * factorial(order)


def expand(evaluator: Evaluator, body: Expr, var: str, variable: TaylorSeries, env: Env) -> TaylorSeries:
    """The series of a formula, even of one that turns out constant."""
    before = evaluator.work
    value = evaluator.value(body, {**env, var: variable})
    evaluator.spend((evaluator.work - before) * (2 + variable.poly.prec // 8))
    if isinstance(value, TaylorSeries):
        return value
    return TaylorSeries(value, arb_series([scalars.ball(value)], prec=variable.poly.prec), variable.one_sided)


def _by_rules(
    evaluator: Evaluator, body: Expr, var: str, order: int, env: Env, analytic: bool = False
) -> Value:
    evaluator.value(body, env)
    for _ in range(order):
        body = differentiate(body, var, evaluator.functions, leibniz=analytic)
        try:
            value = evaluator.value(body, env)
        except Undefined as error:
            raise Unsettled("the rules of differentiation do not apply here") from error
    return value


def _from_both_sides(evaluator: Evaluator, body: Expr, var: str, order: int, at: Scalar, env: Env) -> arb:
    here = evaluator.value(body, {**env, var: at})
    if type(at) is arb and not at.is_exact():
        raise Unsettled("the formula may have a kink near this point")
    left, right = (
        expand(evaluator, body, var, TaylorSeries.variable(at, order + 4, s), env) for s in (-1, 1)
    )
    gaps = [right.head - here, left.head - here]
    gaps += [right.poly[k] - left.poly[k] * (-1) ** k for k in range(1, order + 1)]
    agree = [scalars.compare("=", gap) for gap in gaps]
    if False in agree:
        raise Undefined("a derivative does not exist at a kink or a jump")
    if None in agree:
        raise Unsettled("the formula may have a kink at this point")
    return right.poly[order] * factorial(order)
