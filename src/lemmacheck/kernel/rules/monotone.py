"""The mean value theorem, in one symbol x, the other symbols being held fixed."""

from lemmacheck.kernel.rules.rule import END, SYMBOL, WHOLE, C, Goals, check, compared, rule
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import OO, Term, is_infinite, symbols
from lemmacheck.kernel.terms.derivatives import continuous, diff, regular
from lemmacheck.kernel.terms.limits import limit
from lemmacheck.kernel.terms.logic import TRUE, beyond, ge, gt, relation

#: An end of a range, and whether a function is taken there or only as a limit.
End = tuple[Term, int]
AN_END = (END, WHOLE)


def value_at(f: Term, t: Term, end: End, side: int, ctx: Context) -> Term:
    point, reached = end
    check(t not in point.free and not (reached and is_infinite(point)), "that is no end")
    return subs(f, {t: point}) if reached else limit(f, t, point, side, ctx)


def variable(t: Term, integer: bool, ctx: Context, *terms: Term) -> None:
    check(t.integer == integer and t not in symbols(*terms, *ctx.facts), "the variable is in use")


@rule(SYMBOL, SYMBOL, AN_END, WHOLE, WHOLE)
def rising(goal: Term, ctx: C, x: Term, t: Term, anchor: End, side: int, steep: int) -> Goals[C]:
    """f is continuous from the anchor to x, which lies on the given side, and C^1 between them.

    If it does not fall on the way, f(x) is at least its value or limit at the anchor, and more if `steep`.
    """
    variable(t, False, ctx, goal, x)
    check(side in (1, -1), "that is no side")
    f, (point, reached) = subs(compared(goal), {x: t}), anchor
    start = value_at(f, t, anchor, side, ctx)
    check(start != -OO, "the function has no lower bound")
    closed = ctx.assuming(beyond(t, point, side, bool(reached)), beyond(x, t, side, True))
    inside = ctx.assuming(beyond(t, point, side), beyond(x, t, side))
    return [
        (beyond(x, point, side, bool(reached and not steep)), ctx),
        (continuous(f, t), closed),
        (regular(f, t), inside),
        (TRUE if start == OO else relation(">=" if steep else goal.op, start), ctx),
        ((gt if steep else ge)(side * diff(f, t)), inside),
    ]
