"""Solving a relation for a symbol, by undoing one strictly monotone operation after another."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from lemmacheck.kernel.terms.core import ZERO, Term, add, exp, is_whole, log, mul, summands
from lemmacheck.kernel.terms.logic import ge, gt
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.forms import factor, polynomial, together

if TYPE_CHECKING:
    from lemmacheck.prover.context import Context

_DIRECTION = {">": 1, "<": -1}


class Bound(NamedTuple):
    term: Term
    strict: bool


def solve(term: Term, x: Term, ctx: Context, target: Term = ZERO) -> tuple[Term, int] | None:
    """A root r, defined and free of x, and a direction d: term - target has the sign of d (x - r).

    That holds at each point of the context at which the term and the target are defined.
    """
    direction, left, right = 1, term, target
    while left != x:
        ctx.budget.spend(5)
        step = _undo(left, right, x, ctx) if x in left.free else None
        if step is None:
            return None
        left, right, turn = step
        direction *= turn
    return min(right, factor(right, ctx), key=lambda form: len(form.key)), direction


def _undo(left: Term, right: Term, x: Term, ctx: Context) -> tuple[Term, Term, int] | None:
    op, args = left.op, left.args
    varying, fixed = [a for a in args if x in a.free], [a for a in args if x not in a.free]
    if len(varying) > 1:
        return _collected(left, right, x, ctx)
    if op == "add":
        return varying[0], right - add(*fixed), 1
    if op == "mul":
        turn = _DIRECTION.get(ctx.sign(mul(*fixed)) or "")
        return None if turn is None else (varying[0], right / mul(*fixed), turn)
    if op == "log":
        return args[0], exp(right), 1
    if op == "exp" and ctx.holds(gt(right)):
        return args[0], log(right), 1
    if op != "pow":
        return None
    base, exponent = args
    if x in exponent.free:
        turn = _DIRECTION.get(ctx.sign(base - 1) or "")
        if turn and ctx.holds(gt(base)) and ctx.holds(gt(right)):
            return exponent, log(right) / log(base), turn
        return None
    turn = _DIRECTION.get(ctx.sign(exponent) or "")
    rooted = exponent.op == "num" and not is_whole(exponent)
    if turn and (rooted or ctx.holds(ge(base))) and ctx.holds((ge if turn > 0 else gt)(right)):
        return base, right ** (1 / exponent), turn
    return None


def _collected(left: Term, right: Term, x: Term, ctx: Context) -> tuple[Term, Term, int] | None:
    """Bring the occurrences of x together, by expanding or by clearing a denominator of known sign."""
    if left.op not in ("add", "mul"):
        return None
    for top, below in ((expand(left - right, ctx), None), together(left - right, ctx)):
        row = polynomial(top, x, ctx)
        single = sum(x in part.free for part in summands(top)) == 1 and top.op == "add" and left.op == "add"
        if (row and len(row) == 2) or (single and below is None):
            turn = 1 if below is None else _DIRECTION.get(ctx.sign(below) or "")
            if turn and row and len(row) == 2:
                return row[1] * x, -row[0], turn
            if turn:
                return top, ZERO, turn
    return None


def bounds_from(ctx: Context, x: Term) -> tuple[list[Bound], list[Bound]]:
    """See `Context.bounds`. Bounds that plainly follow from others are left out."""
    sides: dict[int, list[Bound]] = {1: [], -1: []}
    for fact in ctx.facts:
        if x not in fact.free or fact.op not in (">", ">=", "="):
            continue
        solved = solve(fact.args[0], x, ctx)
        if solved is not None:
            for side in (1, -1) if fact.op == "=" else (solved[1],):
                sides[side].append(Bound(solved[0], fact.op == ">"))
        elif (radius := _radius(fact.args[0], x, ctx)) is not None:
            sides[1].append(Bound(-radius, fact.op == ">"))
            sides[-1].append(Bound(radius, fact.op == ">"))
    others = ctx.having(fact for fact in ctx.facts if x not in fact.free)
    return _tightest(sides[1], 1, others), _tightest(sides[-1], -1, others)


def _radius(term: Term, x: Term, ctx: Context) -> Term | None:
    """The r for which c - a x^2 >= 0, with a > 0, says |x| <= r."""
    row = polynomial(term, x, ctx)
    if row and len(row) == 3 and row[1] == ZERO and ctx.holds(gt(-row[2])):
        return (-row[0] / row[2]) ** (mul(1) / 2)
    return None


def _tightest(bounds: list[Bound], side: int, ctx: Context) -> list[Bound]:
    def implies(a: Bound, b: Bound) -> bool:
        return ctx.plainly((gt if b.strict and not a.strict else ge)(side * (a.term - b.term)))

    kept: list[Bound] = []
    for bound in bounds:
        if not any(implies(other, bound) for other in kept):
            kept = [*(other for other in kept if not implies(bound, other)), bound]
    return kept
