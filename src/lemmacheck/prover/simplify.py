"""Simplify a term by the kernel's rule, with the values that the prover finds for its parts.

A paper's function is evaluated at rational points, and sums, integrals and special functions are offered to
`calculus`.
"""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from lemmacheck.formula import tree
from lemmacheck.formula.claim import Claim
from lemmacheck.kernel.rules.simplification import SPECIAL, rounded, simplified
from lemmacheck.kernel.terms.balls import exact
from lemmacheck.kernel.terms.core import Term, is_whole, num
from lemmacheck.kernel.terms.logic import rounds_to
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.kernel.translate import Translator
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof


def simplify(term: Term, ctx: Context) -> tuple[Term, tuple[Proof, ...]]:
    """The simpler term, and the proofs of the evaluations in it."""
    if not term.args and term.op != "call":
        return term, ()
    if term not in ctx.simplified:
        ctx.budget.spend()
        notes: list[Proof] = []
        value = partial(_value, ctx=ctx, notes=notes)
        ctx.simplified[term] = term, ()  # while it is being worked on
        try:
            result = simplified(term, ctx, lambda part, inner: inner.simplify(part, notes), value)
        finally:
            del ctx.simplified[term]
        ctx.simplified[term] = result, tuple(notes)
    return ctx.simplified[term]


def _value(term: Term, ctx: Context, notes: list[Proof]) -> Term | None:
    if term.op in SPECIAL:
        found = ctx.budget.attempt(lambda: ctx.search.tools.evaluate(term, ctx), 0.7)
    else:
        found = _called(term, ctx, notes) if term.op == "call" else _rounded(term, ctx)
    if found is None:
        return None
    ctx.values[term] = found
    if term.op not in ("floor", "ceil"):
        notes.append(found[1])
    return found[0]


def _rounded(term: Term, ctx: Context) -> tuple[Term, Proof] | None:
    if not ctx.points or not abs(value := ctx.points[0].of(term.args[0])) < 2**80:
        return None
    nearest = int(exact((2 * value.mid() + 1).mid().floor())) // 2
    for k in (nearest, nearest - 1 if term.op == "floor" else nearest + 1):
        if ctx.holds(rounds_to(term, k)):
            return num(k), Proof("evaluation", (term, " = ", k)).by(rounded, term, k)
    return None


def _called(term: Term, ctx: Context, notes: list[Proof]) -> tuple[Term, Proof] | None:
    """The value of an opaque function, if what its evaluator takes is rational."""
    function, inputs = term.value, list(term.args)
    if function.evaluate is None:
        return None
    if function.takes is not None:
        translator = Translator(Claim(tree.And(()), functions=ctx.functions), ctx.budget)
        taken = [
            translator.expr(expr, dict(zip(function.params, inputs, strict=True))) for expr in function.takes
        ]
        if not all(ctx.holds(part.domain) for part in taken):
            return None
        inputs = [ctx.simplify(part.term, notes) for part in taken]
    inputs = [expand(arg, ctx) for arg in inputs]
    if any(arg.op != "num" for arg in inputs):
        return None
    ctx.budget.spend(100)
    try:
        value = function.evaluate(*[int(arg.value) if is_whole(arg) else arg.value for arg in inputs])
    except Exception:  # a branch that is never taken may lie outside the function's domain
        return None
    if not isinstance(value, int | Fraction):
        return None
    return num(value), Proof("evaluation", (term, " = ", num(value)))
