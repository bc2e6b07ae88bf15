"""Limits, from the leading power of a term in a symbol y that tends to infinity.

`leading` gives c and p, both defined and free of y, for which term / y^p tends to c, which may be 0. If p is
None, the term is smaller than every power of y. It holds along any values at which the term is defined.
"""

from fractions import Fraction

from lemmacheck.formula.builtins import BUILTINS
from lemmacheck.kernel.terms.binders import rebuild, subs
from lemmacheck.kernel.terms.context import Context
from lemmacheck.kernel.terms.core import ONE, OO, ZERO, Term, add, built, fn, is_infinite, log, mul, num
from lemmacheck.kernel.terms.derivatives import regular
from lemmacheck.kernel.terms.logic import gt, lt, ne
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.terms.work import Unsupported

Leading = tuple[Term, Term | None]
_SLOW: Leading = ZERO, num(Fraction(1, 1000))  # a logarithm, or anything bounded


def limit(term: Term, x: Term, end: Term, side: int, ctx: Context) -> Term:
    """The limit, which may be infinite, as x tends to an end from above (side 1) or below (side -1)."""
    c, p = near(term, x, end, side, ctx)
    if p is None or ctx.holds(lt(p)):
        return ZERO
    if p == ZERO:
        return c
    _need(ctx.holds(gt(p)) and ctx.sign(c) in (">", "<"))
    return OO if ctx.sign(c) == ">" else -OO


def near(term: Term, x: Term, end: Term, side: int, ctx: Context) -> Leading:
    """The leading power, where y is |x| at an infinite end, and else 1 over the distance from the end."""
    y = ctx.fresh("y", False, term, end)
    _need(side in (1, -1) and end != side * OO)
    point = -side * y if is_infinite(end) else end + side / y
    return leading(subs(term, {x: point}), y, ctx.assuming(gt(y, 2)))


def _need(condition: object) -> None:
    if not condition:
        raise Unsupported("the limit is not known")


def leading(term: Term, y: Term, ctx: Context) -> Leading:
    if term.op in ("add", "mul") and "log(" not in term.key:
        term = expand(term, ctx)  # so that like powers cancel; but log(1 + 1/y) is better left whole
    op, args = term.op, term.args
    if y not in term.free or term == y:
        return (ONE, ONE) if term == y else (term, ZERO)
    if op == "pow" and y in args[1].free:
        _need(ctx.holds(gt(leading(args[0], y, ctx)[0])))
        return leading(Term("exp", (args[1] * log(args[0]),)), y, ctx)
    if op not in ("add", "mul", "pow", "abs", "max", "min"):
        _need(op in BUILTINS and BUILTINS[op].slope)
        return _of_function(op, args[0], y, ctx)
    parts = [leading(arg, y, ctx) for arg in args]
    powers = [p for _, p in parts if p is not None]
    if op == "mul":
        return (mul(*[c for c, _ in parts]), add(*powers)) if len(powers) == len(parts) else (ZERO, None)
    if op == "pow":  # u^e is continuous on its domain, which holds c if e > 0 or c is not 0
        c, p = parts[0]
        _need(ctx.holds(gt(args[1])) or ctx.holds(ne(c)))
        return c ** args[1], None if p is None else p * args[1]
    tops = [p for p in powers if all(q == p or ctx.holds(gt(p, q)) for q in powers)]
    _need(tops or not powers)
    top = tops[0] if tops else None  # what is left commutes with a division by y^top
    return rebuild(term, [c if p == top else ZERO for c, p in parts]), top


def _of_function(name: str, u: Term, y: Term, ctx: Context) -> Leading:
    record, (c, p) = BUILTINS[name], leading(u, y, ctx)
    if name == "log" and p != ZERO:
        _need(ctx.holds(gt(c)))
        return _SLOW
    if p is None or p == ZERO or ctx.holds(lt(p)):
        point = c if p == ZERO else ZERO
        _need(ctx.holds(subs(regular(Term(name, (y,)), y), {y: point})))
        if fn(name, point) != ZERO:
            return fn(name, point), ZERO
        c, p = leading(u - point, y, ctx)  # f(u) / (u - point) tends to the slope
        return c * built(record.slope, point), p
    sign = ctx.sign(c) if ctx.holds(gt(p)) else None
    if name == "exp" and sign == "<":
        return ZERO, None
    if name in ("erf", "atan") and sign in (">", "<"):
        return built(record.bound) * (1 if sign == ">" else -1), ZERO
    _need(record.bound)
    return _SLOW
