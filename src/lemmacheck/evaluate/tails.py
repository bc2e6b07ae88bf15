"""Enclosures of the tail of a sum or an integral, term by term from an expansion on a half-line.

- A constant times x^p log(x)^l is integrated in closed form, and summed by Hurwitz's zeta function or by the
  Euler-Maclaurin formula with its remainder.
- The same times a wave is integrated, or summed, by parts m times, and what is left is bounded through the
  m-th derivative. Any other decreasing scale times a wave is bounded by one such step (Dirichlet's test).
- Anything else is bounded in absolute value by a power that decays faster than 1/x.
A tail diverges if the function keeps one sign and is at least a constant times 1/x.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from flint import acb, acb_series, arb, fmpq, fmpz

from lemmacheck.evaluate import functions, scalars
from lemmacheck.evaluate.asymptotic import Asymptotic, HalfLine, Term
from lemmacheck.evaluate.scalars import HALF, ONE, ball, up_to
from lemmacheck.evaluate.scales import Scale
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled

if TYPE_CHECKING:
    from lemmacheck.evaluate.evaluate import Evaluator


def expand(
    evaluator: Evaluator, function: Callable[[Asymptotic], Any], start: int, integers: bool
) -> Asymptotic:
    """The expansion of a function from `start` on. Its constants are kept exact, so that they can cancel."""
    line = HalfLine(start, integers, min(max(evaluator.tolerance // 8, 5), 16), evaluator)
    saved, evaluator.exact = evaluator.exact, True
    try:
        return line.lift(function(line.variable()))
    finally:
        evaluator.exact = saved


def best_tail(
    evaluator: Evaluator,
    function: Callable[[Asymptotic], Any],
    starts: list[int],
    integers: bool,
    last: Any = None,
) -> tuple[int, arb, Asymptotic]:
    """The first start from which the tail (up to `last`) is known to the tolerance, or else the last."""
    best, reason = None, Unsettled("no bound on the tail was found")
    for start in starts:
        try:
            expansion = expand(evaluator, function, start, integers)
            value = tail(expansion) if last is None else _partial_sum(expansion, last)
        except TooCostly:
            if best is None:
                raise
            break
        except Unsettled as error:
            reason = error
            continue
        if not value.is_finite():
            continue
        if best is not None and start > 600 and best[1].rad() < min(value.rad() * 1000, arb(1) / 1000):
            break  # the work before the tail would grow faster than the error falls
        best = start, value, expansion
        if value.rad() <= value.abs_lower().max(1) * arb(2) ** -evaluator.tolerance:
            break
    if best is None:
        raise reason
    return best


def tail(function: Asymptotic) -> arb:
    if _diverges(function):
        raise Undefined("it diverges")
    return sum((_term_tail(term, function.line) for term in function.terms), arb(0))


def is_tame(function: Asymptotic) -> bool:
    """Whether the function decays fast, or at least like x^(-3/2) without oscillating."""
    scales = [term.scale for term in function.terms]
    exactly = all(term.steady for term in function.terms[:1] if term.scale.growth)
    return exactly and all(s.growth or (s.wave is None and 2 * ball(s.p) <= -3) for s in scales)


def _diverges(function: Asymptotic) -> bool:
    try:
        function.sign()
        Scale(p=-ONE).times(function.terms[0].scale.calm().to_the(-ONE)).supremum(function.line.start)
    except Unsettled:
        return False
    return True


def _term_tail(term: Term, line: HalfLine) -> arb:
    scale, factor = term.scale, ball(term.factor)
    if scale.wave is None:
        return factor * _calm_tail(scale, line)
    frequency, kind = scale.wave
    gap = functions.apply("sin", frequency * HALF, True) * 2 if line.integers else frequency
    if line.integers and kind and scalars.rational(functions.apply("sin", frequency, True)) == 0:
        return arb(0)
    if line.integers and scalars.rational(gap) == 0:
        return factor * _calm_tail(scale.calm(), line)
    if not (term.steady and abs(ball(gap)) > 0 and scale.elasticity(line.start) <= 0 and scale.vanishes):
        return arb(0, (factor * _majorant(scale, line)).abs_upper())
    if scale.growth:
        return factor * arb(0, (2 * scale.at(line.start) / abs(ball(gap))).abs_upper())
    value = _by_parts(scale.calm(), ball(frequency), abs(ball(gap)), line)
    return factor * (value.imag if kind else value.real)


def _majorant(scale: Scale, line: HalfLine) -> arb:
    decay = -scale.elasticity(line.start) - 1
    if not decay > 0:
        raise Unsettled("the tail does not decay fast enough to be bounded")
    return scale.at(line.start) * (line.start / decay + (1 if line.integers else 0))


def _calm_tail(scale: Scale, line: HalfLine) -> arb:
    p = ball(scale.p)
    if scale.growth or not (p < -1 or (p == -1 and scale.l < -1)):
        return up_to(_majorant(scale, line))
    if line.integers or scale.l != 0:
        _pay_for_special_function(line)
    if not line.integers:
        return _area(scale, line.start)
    return (-p).zeta(line.start) if scale.l == 0 else _area(scale, line.start) + _correction(scale, line)


def _pay_for_special_function(line: HalfLine) -> None:
    """Arb's zeta and incomplete gamma functions cannot be interrupted, and are dear at a high precision."""
    line.evaluator.spend(10 * line.evaluator.weight**2)


def _area(scale: Scale, start: int) -> arb:
    """Minus an antiderivative of x^p log(x)^l, for p <= -1: one that vanishes at infinity, if any does."""
    rate, logarithm, l = -ball(scale.p) - 1, arb(start).log(), scale.l
    if rate == 0:
        return -logarithm.log() if l == -1 else -(logarithm ** (l + 1)) / (l + 1)
    if l == 0:
        return arb(start) ** -rate / rate
    return (rate * logarithm).gamma_upper(arb(l + 1)) / rate ** (l + 1)


def _derivatives(scale: Scale, count: int, line: HalfLine) -> tuple[list[arb], arb]:
    """The first `count` derivatives of x^p log(x)^l at the start, and a bound on the tail of the next."""
    p, x, values = ball(scale.p), arb(line.start), []
    weights = [arb(1)]  # of x^(p - m) log(x)^(l - j), for each j
    for m in range(count):
        values.append(x ** (p - m) * sum(w * x.log() ** (scale.l - j) for j, w in enumerate(weights)))
        padded = [arb(0), *weights, arb(0)]
        weights = [padded[j + 1] * (p - m) + padded[j] * (scale.l - j + 1) for j in range(len(weights) + 1)]
        weights = weights[:-1] if weights[-1] == 0 else weights
    line.evaluator.spend(10 * count * len(weights))
    rest = (abs(w) * _majorant(Scale(p - count, scale.l - j), line) for j, w in enumerate(weights))
    return values, sum(rest, arb(0))


def _correction(scale: Scale, line: HalfLine) -> arb:
    """The sum less the integral, from the start on, by Euler and Maclaurin; for p <= -1."""
    values, rest = _derivatives(scale, 2 * line.length, line)
    weights = [fmpq.bernoulli(2 * j) / fmpz.fac_ui(2 * j) for j in range(1, line.length + 1)]
    total = values[0] / 2 - sum(w * values[2 * j + 1] for j, w in enumerate(weights))
    return total + arb(0, (weights[-1] * rest).abs_upper())


def _by_parts(scale: Scale, frequency: arb, gap: arb, line: HalfLine) -> acb:
    """The tail of s(x) exp(i w x). An m-th difference of s is its m-th derivative somewhere further on."""
    count = 2
    while count < 2 * line.length and gap * line.start > count - ball(scale.p):
        count += 1
    changes, rest = _derivatives(scale, count, line)
    ratio = weight = acb(0, 1 / frequency)
    if line.integers:
        turn = acb(0, frequency).exp()
        ratio, weight = turn / (1 - turn), 1 / (1 - turn)
        row, changes = [scale.at(line.start + j) for j in range(count)], []
        while row:
            changes.append(row[0])
            row = [b - a for a, b in pairwise(row)]
    total = sum(weight * ratio**j * change for j, change in enumerate(changes))
    error = arb(0, (rest / gap**count).abs_upper())
    return acb(0, frequency * line.start).exp() * total + acb(error, error)


def _partial_sum(function: Asymptotic, last: int) -> arb:
    """The sum from the start of the half-line to `last`, which need not converge as `last` grows."""
    line, total = function.line, arb(0)
    beyond = HalfLine(last + 1, True, line.length, line.evaluator)
    for term in function.terms:
        scale = term.scale
        if scale.is_plain and scale.l in (0, 1, 2):
            _pay_for_special_function(line)
            total += ball(term.factor) * _power_sum(scale, line.start, last + 1)
        elif scale.is_plain and ball(scale.p) == -1:
            ends = [_area(scale, side.start) + _correction(scale, side) for side in (line, beyond)]
            total += ball(term.factor) * (ends[0] - ends[1])
        elif term.steady:
            total += _term_tail(term, line) - _term_tail(term, beyond)
        else:
            total += ball(term.factor) * arb(0, _calm_tail(scale.calm(), line).abs_upper())
    return total


def _power_sum(scale: Scale, start: int, stop: int) -> arb:
    """The sum of k^p log(k)^l for start <= k < stop: a derivative in s of zeta(s, start) - zeta(s, stop)."""
    order = int(scale.l.p)
    s = acb_series([-ball(scale.p), 1], prec=order + 1)
    difference = s.zeta(start, deflate=True) - s.zeta(stop, deflate=True)
    return difference[order].real * fmpq((1, -1, 2)[order])
