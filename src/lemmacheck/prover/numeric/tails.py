"""Enclosures of the tail of a sum or an integral, term by term from an expansion on a half-line.

- A power x^p is integrated exactly, and summed by Hurwitz's zeta function.
- A power times a wave is integrated, or summed, by parts m times. The derivatives and differences of x^p are
  monotone, so the remainder is at most the last term taken.
- Any other decreasing scale times a wave is bounded by one such step (Dirichlet's test).
- Anything else is bounded in absolute value by a power that decays faster than 1/x.
A tail diverges if the function keeps one sign and is at least a constant times 1/x.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from flint import acb, acb_series, arb, fmpq

from lemmacheck.prover.numeric import functions, scalars
from lemmacheck.prover.numeric.asymptotic import Asymptotic, HalfLine, Term
from lemmacheck.prover.numeric.scalars import HALF, ONE, ball, up_to
from lemmacheck.prover.numeric.scales import Scale
from lemmacheck.prover.numeric.signals import TooCostly, Undefined, Unsettled

if TYPE_CHECKING:
    from lemmacheck.prover.numeric.evaluate import Evaluator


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
    return all(s.growth or (s.wave is None and ball(s.p) <= -1.5) for s in scales)


def _diverges(function: Asymptotic) -> bool:
    try:
        function.sign()
        Scale(p=-ONE).times(function.terms[0].scale.calm().to_the(-ONE)).supremum(function.line.start)
    except Unsettled:
        return False
    return True


def _term_tail(term: Term, line: HalfLine) -> arb:
    scale, start, factor = term.scale, line.start, ball(term.factor)
    if term.steady and scale.wave is not None:
        frequency, kind = scale.wave
        if line.integers and kind and scalars.rational(functions.apply("sin", frequency, True)) == 0:
            return arb(0)
        gap = functions.apply("sin", frequency * HALF, True) * 2 if line.integers else frequency
        if line.integers and scalars.rational(gap) == 0:
            return _term_tail(term._replace(scale=scale.calm()), line)
        if abs(ball(gap)) > 0 and scale.elasticity(start) < 0:
            if scale.growth or scale.l != 0:
                return factor * arb(0, (2 * scale.at(start) / abs(ball(gap))).abs_upper())
            value = _by_parts(ball(scale.p), ball(frequency), start, line)
            return factor * (value.imag if kind else value.real)
    if scale.is_plain and scale.l == 0 and ball(scale.p) < -1:
        p = ball(scale.p)
        return factor * ((-p).zeta(start) if line.integers else arb(start) ** (p + 1) / -(p + 1))
    first = scale.at(start)
    if not scale.growth and scalars.rational(scale.p) == -1 and scale.l < -1:
        area = arb(start).log() ** (scale.l + 1) / -(scale.l + 1)
        size = scalars.hull(area, area + first) if line.integers else area
    elif scale.is_plain and not line.integers and ball(scale.p) < -1:
        rate = -ball(scale.p) - 1
        size = (rate * arb(start).log()).gamma_upper(arb(scale.l + 1)) / rate ** (scale.l + 1)
    else:
        decay = -scale.elasticity(start) - 1
        if not decay > 0:
            raise Unsettled("the tail does not decay fast enough to be bounded")
        size = up_to(first * start / decay + (first if line.integers else 0))
    return factor * size if scale.wave is None else arb(0, (factor * size).abs_upper())


def _by_parts(p: arb, frequency: arb, start: int, line: HalfLine) -> acb:
    """The tail of x^p exp(i w x), for p < 0, stopped where its terms are smallest."""
    count, x = 3 * line.length, arb(start)
    if line.integers:
        turn = acb(0, frequency).exp()
        ratio, weight = turn / (1 - turn), 1 / (1 - turn)
        row, changes = [(x + j) ** p for j in range(count)], []
        while row:
            changes.append(row[0])
            row = [b - a for a, b in pairwise(row)]
    else:
        ratio = weight = acb(0, 1 / frequency)
        changes = [x**p]
        for j in range(count - 1):
            changes.append(changes[-1] * (p - j) / x)
    total, error = acb(0), None
    for change in changes:
        term = weight * change
        if error is not None and not term.abs_upper() < error:
            break
        total, error, weight = total + term, term.abs_upper(), weight * ratio
    return acb(0, frequency * x).exp() * total + acb(arb(0, error), arb(0, error))


def _partial_sum(function: Asymptotic, last: int) -> arb:
    """The sum from the start of the half-line to `last`, which need not converge as `last` grows."""
    line, total = function.line, arb(0)
    beyond = HalfLine(last + 1, True, line.length, line.evaluator)
    for term in function.terms:
        scale = term.scale
        if scale.is_plain and scale.l in (0, 1, 2):
            total += ball(term.factor) * _power_sum(scale, line.start, last + 1)
        elif term.steady:
            total += _term_tail(term, line) - _term_tail(term, beyond)
        else:
            total += ball(term.factor) * arb(0, _term_tail(Term(ONE, scale.calm()), line).abs_upper())
    return total


def _power_sum(scale: Scale, start: int, stop: int) -> arb:
    """The sum of k^p log(k)^l for start <= k < stop: a derivative in s of zeta(s, start) - zeta(s, stop)."""
    order = int(scale.l.p)
    s = acb_series([-ball(scale.p), 1], prec=order + 1)
    difference = s.zeta(start, deflate=True) - s.zeta(stop, deflate=True)
    return difference[order].real * fmpq((1, -1, 2)[order])
