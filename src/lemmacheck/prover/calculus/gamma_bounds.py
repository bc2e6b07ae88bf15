"""Inequalities for Gamma functions, from log-convexity and from Stirling's remainder.

A goal P >= Q, with P and Q positive, is log P - log Q >= 0. There each log Gamma, or each difference of two,
is replaced by a bound on the side that its coefficient's sign asks for, and the engine shows what is left.
For 0 <= s <= 1, log-convexity and the recurrence give x (x + s)^(s - 1) <= Gamma(x + s)/Gamma(x) <= x^s.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from lemmacheck.kernel.rules.logarithms import exponentials, logarithms
from lemmacheck.kernel.terms.core import HALF, ONE, PI, ZERO, Term, add, coefficient, fn, log, mul, summands
from lemmacheck.kernel.terms.logic import all_of, ge, gt, le, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.library import table
from lemmacheck.library.fact import Fact
from lemmacheck.prover.calculus import gamma
from lemmacheck.prover.calculus.algebra import nodes
from lemmacheck.prover.calculus.obligations import check, first, first_of, prove, prove_by_cases
from lemmacheck.prover.calculus.recurrences import reduced
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor, polynomial
from lemmacheck.prover.plans import by, by_fact, by_parts, restated
from lemmacheck.prover.proof import Plan, Proof

Logs = dict[Term, Term]  # the coefficient of log Gamma(z), by z
Part = tuple[Term, Term, Plan]  # a weight, an inequality, and the fact that gives it


class Estimate(NamedTuple):
    """A lower bound on the logarithms. The parts are the inequalities by whose sum they exceed it."""

    bound: Term
    strict: bool
    facts: tuple[Fact, ...]
    parts: tuple[Part, ...] = ()


def by_gamma_bounds(goal: Term, ctx: Context) -> Proof:
    check(ctx.table and goal.op in (">", ">=") and nodes(goal, "gamma", "binomial"))

    def attempt(term: Term, ctx: Context) -> Proof:
        (term,), steps = reduced([term], ctx, always=True)

        def in_logarithms(option: tuple[Term, Context, Term, Term]) -> Proof:
            form, inner, larger, smaller = option
            proof = _bounded(goal.op, form, inner)
            plan = restated(relation(goal.op, form), inner, proof.plan)
            if smaller != ZERO:
                plan = restated(
                    relation(goal.op, larger - smaller), ctx, by(logarithms, smaller, False, (), then=plan)
                )
            return Proof("logarithms", (goal, ", taking logarithms"), (*steps, proof)).planned(plan)

        return first_of(_logarithms(term, ctx), in_logarithms)

    return prove_by_cases(attempt, goal.args, ctx)


def _logarithms(term: Term, ctx: Context) -> Iterator[tuple[Term, Context, Term, Term]]:
    """Terms with the sign of this one, on a context outside which it is positive; and its two sides."""
    if any(nodes(node.args[0], "gamma") for node in nodes(term, "log")):
        yield expand(term, ctx), ctx, term, ZERO
        return
    parts = summands(expand(term, ctx))
    special = add(*[part for part in parts if nodes(part, "gamma")])
    for left in dict.fromkeys(
        [special, add(*parts) - special, add(*[p for p in parts if coefficient(p)[0] > 0])]
    ):
        larger, smaller = factor(left, ctx), factor(left - add(*parts), ctx)
        if smaller != ZERO and ctx.holds(gt(larger)):
            inner = ctx if ctx.holds(gt(smaller)) else ctx.assuming(gt(smaller))
            yield expand(log(larger) - log(smaller), inner), inner, larger, smaller


def _bounded(op: str, term: Term, ctx: Context) -> Proof:
    logs: Logs = {}
    for node in nodes(term, "log"):
        if node.args[0].op == "gamma":
            line = polynomial(term, node, ctx) or []
            check(len(line) == 2 and ctx.holds(gt(node.args[0].args[0])))
            term, logs[node.args[0].args[0]] = line[0], factor(line[1], ctx)
    check(logs and not nodes(add(term, *logs.values()), "gamma", "binomial"))

    def through(estimate: Estimate, ctx: Context) -> Proof:
        bound, strict, facts, parts = estimate
        total, scale = expand(term + bound, ctx), ONE
        if len(logs) == 1 and (weight := next(iter(logs.values()))).free and ctx.holds(gt(weight**2)):
            scale = weight if _is_positive(weight, ctx) else -weight
            total = expand(total / scale, ctx)
        left = relation(">=" if strict else op, total)
        subgoal = relation(">=" if strict else op, _exponentiated(total))
        plan = by_parts([*parts, (scale, left, by(exponentials) if subgoal != left else None)])
        text = ("the Gamma functions contribute ", "more than " if strict else "at least ", bound)
        proof = Proof("Gamma bounds", text, (prove(subgoal, ctx, 0.6),), ctx.cite(*facts))
        return proof.planned(plan if parts else None)

    def near_and_far() -> Proof:
        """Stirling's bounds are never exact, so they cannot serve near a point of equality."""
        check(len(logs) == 1 and not any(x.integer for x in term.free))
        ((z, weight),) = logs.items()
        check(ctx.holds(ge(z, 1)))
        near, far = ctx.assuming(le(z, 2)), ctx.assuming(gt(z, 2))
        bound = -weight * log(z) if _is_positive(weight, ctx) else ZERO  # 1/z <= Gamma(z) <= 1 on [1, 2]
        first_part = through(Estimate(bound, False, (table.LOG_CONVEXITY, table.GAMMA_RECURRENCE)), near)
        second_part = first_of(_estimates(logs, far), lambda estimate: through(estimate, far))
        return Proof("case split", ("split on whether ", le(z, 2)), (first_part, second_part))

    check(all(ctx.sign(weight) in (">", "<") for weight in logs.values()))
    return first(
        lambda: first_of(_estimates(logs, ctx), lambda estimate: through(estimate, ctx)), near_and_far
    )


def _is_positive(weight: Term, ctx: Context) -> bool:
    """False only if the weight is shown to be negative."""
    check((sign := ctx.sign(weight)) in (">", "<"))
    return sign == ">"


def _exponentiated(total: Term) -> Term:
    """A term of the same sign: with only rational multiples of logarithms, a difference of two products."""
    pairs = [coefficient(part) for part in summands(total)]
    if not all(rest.op == "log" for _, rest in pairs):
        return total
    left = mul(*[rest.args[0] ** scale for scale, rest in pairs if scale > 0])
    return left - mul(*[rest.args[0] ** -scale for scale, rest in pairs if scale < 0])


def _estimates(logs: Logs, ctx: Context) -> Iterator[Estimate]:
    signs = {z: ctx.sign(weight) for z, weight in logs.items()}
    check(all(sign in (">", "<") for sign in signs.values()))
    yield from _by_convexity(logs, ctx)
    for sharp in (False, True):
        for lowered in (True, False):
            total, parts = ZERO, []
            for z, weight in logs.items():
                side = -1 if signs[z] == "<" else 1
                lower = lowered and gamma.offset(z, ctx)[1] >= 1 and ctx.holds(gt(z, 1))
                x = z - 1 if lower else z  # by Gamma(z) = (z - 1) Gamma(z - 1)
                bound = _stirling(x, side < 0, sharp)
                total += weight * (log(x) + bound if lower else bound)
                parts.append((side * weight, gt(side * (_log_gamma(x) - bound)), by_fact(table.STIRLING, x)))
            yield Estimate(total, True, (table.STIRLING, table.GAMMA_RECURRENCE), tuple(parts))


def _log_gamma(z: Term) -> Term:
    return log(fn("gamma", z))


def _stirling(z: Term, above: bool, sharp: bool) -> Term:
    """A strict bound on log Gamma(z)."""
    remainder = 1 / (12 * z) - 1 / (360 * z**3) if sharp else ZERO
    return (z - HALF) * log(z) - z + log(2 * PI) / 2 + (1 / (12 * z) if above else remainder)


def _convexity(weight: Term, x: Term, s: Term) -> Part:
    """Log-convexity between x and x + 1."""
    chord = (1 - s) * _log_gamma(x) + s * _log_gamma(x + 1)
    return weight, ge(chord, _log_gamma((1 - s) * x + s * (x + 1))), by_fact(table.LOG_CONVEXITY, x, x + 1, s)


def _by_convexity(logs: Logs, ctx: Context) -> Iterator[Estimate]:
    facts = (table.LOG_CONVEXITY, table.GAMMA_RECURRENCE)
    if len(logs) != 2:
        return
    for (x, below), (y, weight) in (list(logs.items()), list(logs.items())[::-1]):
        gap = expand(y - x, ctx)
        if ctx.is_zero(weight + below):
            for whole in (0, 1, 2):
                s, start = gap - whole, x + whole
                if ctx.holds(all_of(ge(s), le(s, 1))):
                    if _is_positive(weight, ctx):
                        quotient, part = (
                            log(start) + (s - 1) * log(start + s),
                            _convexity(weight, start + s, 1 - s),
                        )
                    else:
                        quotient, part = s * log(start), _convexity(-weight, start, s)
                    steps = add(*[log(x + i) for i in range(whole)])
                    yield Estimate(weight * (quotient + steps), False, facts, (part,))
                    break
        elif expand(2 * x - y, ctx) in (ZERO, ONE) and ctx.is_zero(2 * weight + below):
            # By duplication, Gamma(2x)/Gamma(x)^2 is such a quotient.
            constant = (y - 1) * log(2) - log(PI) / 2
            halves = {x: -weight, expand(y - x + HALF, ctx): weight}
            for bound, strict, used, parts in _by_convexity(halves, ctx):
                yield Estimate(bound + weight * constant, strict, (*used, table.DUPLICATION), parts)
