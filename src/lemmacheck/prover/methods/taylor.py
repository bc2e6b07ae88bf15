"""Enclosures of the Taylor coefficients of a term in one symbol, by Arb's power series.

If x is a ball, the k-th coefficient contains f^(k)(c)/k! for every c in it. Each function is applied only
where it is analytic on the whole ball, so a result also shows that the term is smooth there.
"""

import operator
from functools import reduce

from flint import arb, arb_series
from flint import ctx as flint_ctx

from lemmacheck.arithmetic.intervals import Interval, rational
from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.core import Term, is_whole, subterms
from lemmacheck.prover.budget import Budget


def _value(series: arb_series) -> arb:
    return series[0]


def _node(node: Term, args: list[arb_series]) -> arb_series | None:
    op, first = node.op, _value(args[0])
    if op in ("add", "mul"):
        return reduce(operator.add if op == "add" else operator.mul, args)
    if op == "pow" and is_whole(node.args[1]) and abs(node.args[1].value) <= 64:
        times = int(node.args[1].value)
        if times < 0 and first.contains(0):
            return None
        return reduce(operator.mul, [args[0] if times > 0 else args[0].inv()] * abs(times))
    if op in ("pow", "log", "gamma"):
        if not first > 0 or (op == "gamma" and not first < 2**30):
            return None
        return _exp(args[1] * args[0].log()) if op == "pow" else getattr(args[0], op)()
    if op == "abs":
        return args[0] if first > 0 else -args[0] if first < 0 else None
    if op == "exp":
        return _exp(args[0])
    if (op in BUILTINS and BUILTINS[op].smooth) or (op == "asin" and abs(first) < 1):
        return getattr(args[0], op)()
    return None


def _exp(series: arb_series) -> arb_series | None:
    return series.exp() if abs(_value(series)) < 2**40 else None


def coefficients(term: Term, x: Term, ball: arb, length: int, budget: Budget) -> list[arb] | None:
    """The first `length` coefficients, or None if the term is not plainly analytic on the ball."""
    done: dict[Term, arb_series] = {x: arb_series([ball, 1], prec=length)}
    cap, flint_ctx.cap = flint_ctx.cap, length
    try:
        for node in subterms(term):
            if node in done:
                continue
            budget.spend(1 + length // 4)
            if node.op == "num":
                series = arb_series([rational(node.value)], prec=length)
            elif not node.free:
                span: Interval = enclose(node, {})
                series = arb_series([span.ball()], prec=length) if span.finite else None
            else:
                series = (
                    _node(node, [done[arg] for arg in node.args])
                    if node.args and all(arg in done for arg in node.args)
                    else None
                )
            if series is None or series.prec < length or not all(c.is_finite() for c in series.coeffs()):
                return None
            done[node] = series
        return [done[term][k] for k in range(length)]
    except (ValueError, ZeroDivisionError):
        return None
    finally:
        flint_ctx.cap = cap
