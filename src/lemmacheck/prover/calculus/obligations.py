"""How the methods of this package discharge side conditions, try alternatives and split into cases.

A method either returns what it has proved or raises `Unsupported`. Where it cannot go on without knowing a
condition on the parameters, it raises `Split`, and `by_cases` runs it again under the condition and under its
negation. The condition is first shown to be defined, so the two cases cover the whole context.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from lemmacheck.kernel.rules.logic import lemmas
from lemmacheck.kernel.rules.substitution import replacing
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import ZERO, Term, as_power, factors, symbols
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import FALSE, TRUE, cases, conjuncts, eq, ne, negate
from lemmacheck.prover.budget import Budget, Unsupported
from lemmacheck.prover.calculus.algebra import linear
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.plans import by, by_either, solved_from
from lemmacheck.prover.proof import Proof

T = TypeVar("T")

MAX_SPLITS = 8  # nested in one another
SIDE_SHARE = 0.2  # of the budget, for one side condition

_ACTIVE: WeakKeyDictionary[Budget, set[tuple[object, ...]]] = WeakKeyDictionary()


class Found(NamedTuple):
    """A term that is defined throughout the context, and the proof that it equals what was asked for."""

    value: Term
    proof: Proof


class Rewrite(NamedTuple):
    """Subterms, and what each equals wherever it is defined."""

    values: dict[Term, Term]
    proof: Proof

    @staticmethod
    def of(values: dict[Term, Term], method: str, cites: tuple[str, ...] = ()) -> Rewrite:
        """The rewrite of those subterms that change; the method gives up if none does."""
        changed = {old: new for old, new in values.items() if old != new}
        check(changed)
        text = [part for old, new in changed.items() for part in (", ", old, " = ", new)]
        return Rewrite(changed, Proof(method, tuple(text[1:]), (), cites))


class Split(Exception):
    def __init__(self, condition: Term) -> None:
        self.condition = condition


def check(condition: object) -> None:
    """Give up on the method at hand unless it applies."""
    if not condition:
        raise Unsupported("the method does not apply")


def given(value: T | None) -> T:
    """The value; the method at hand gives up if there is none."""
    if value is None:
        raise Unsupported("the method does not apply")
    return value


def prove(formula: Term, ctx: Context, share: float = 0.5) -> Proof:
    """A proof of the formula by any method of the engine."""
    check(formula != FALSE and ctx.plausible(formula))
    return given(ctx.show(formula, share))


def require(formula: Term, ctx: Context) -> tuple[Proof, ...]:
    """Show a side condition, part by part. Only the parts that are not plain leave a proof."""
    hard = (part for part in conjuncts(formula) if not ctx.holds(part))
    return tuple(prove(part, ctx, SIDE_SHARE) for part in hard)


def require_defined(term: Term, ctx: Context) -> tuple[Proof, ...]:
    return require(defined(term), ctx)


def defined_without(term: Term, x: Term, ctx: Context) -> bool:
    """Whether the parts of a body that are free of x are defined even if the range of x is empty."""
    return all(ctx.holds(part) for part in conjuncts(defined(term)) if x not in part.free)


def capped(method: Callable[[], T], ctx: Context, share: float, most: int | None = None) -> T:
    """The result of the method, which gives up when it has used this much of the budget."""
    return given(ctx.budget.attempt(method, share, most))


def first(*methods: Callable[[], T]) -> T:
    """The result of the first method that does not give up."""
    return first_of(methods, lambda method: method())


def first_of(options: Iterable, method: Callable[..., T]) -> T:
    """The result of the method on the first option for which it does not give up."""
    for option in options:
        try:
            return method(option)
        except Unsupported:
            continue
    raise Unsupported("no method applies")


def maybe(method: Callable[[], T]) -> T | None:
    try:
        return method()
    except Unsupported:
        return None


def decide(condition: Term, ctx: Context) -> bool:
    """The truth of a condition on the parameters, which becomes a case if the context leaves it open."""
    if condition == TRUE or (condition != FALSE and ctx.holds(condition)):
        return True
    if condition == FALSE or ctx.holds(negate(condition)):
        return False
    raise Split(condition)


def nonzero(term: Term, ctx: Context) -> Term:
    """The term, for use as a denominator. Where it may vanish, that becomes a case."""
    check(term != ZERO)
    if not ctx.holds(ne(term)):
        for part in factors(factor(term, ctx)):
            if not ctx.holds(ne(base := as_power(part)[0])):
                raise Split(eq(base))
    return term


def _solution(equation: Term, ctx: Context) -> dict[Term, Term]:
    """A value for one symbol that follows from the equation, if it is linear in one."""
    for unknown in symbols(equation) if equation.op == "=" else ():
        line = linear(equation.args[0], unknown)
        if line and ctx.holds(ne(line[0])):
            return {unknown: -line[1] / line[0]}
    return {}


def by_cases(
    method: Callable[..., Found],
    terms: Sequence[Term],
    ctx: Context,
    bound: Term | None = None,
    depth: int = 0,
) -> Found:
    """Run `method(*terms, ctx)` in as many cases as it asks for. In the case of an equation, it is used.

    A case may depend on the parameters only, never on the `bound` variable or on one that the method made up.
    """
    try:
        return method(*terms, ctx)
    except Split as split:
        condition = split.condition
    check(depth < MAX_SPLITS and condition not in (TRUE, FALSE))
    check(condition.free <= set(symbols(*terms, *ctx.facts)) - {bound})
    exists = require_defined(condition, ctx)

    def under(case: Term) -> Found:
        solution = _solution(case, ctx)
        check(solution or case not in ctx.facts)
        value, proof = by_cases(
            method, [subs(t, solution) for t in terms], ctx.assuming(case), bound, depth + 1
        )
        plan = proof.plan
        for x, known in solution.items():
            plan = by(replacing, x, known, first=solved_from(case, x), then=plan)
        return Found(value, Proof("case split", ("where ", case), (proof, *exists)).planned(plan))

    if ctx.holds(condition):
        value, proof = under(condition)
        return Found(value, proof.planned(by(lemmas, [condition], then=proof.plan)))
    then, otherwise = under(condition), under(negate(condition))
    proof = Proof("case split", ("split on whether ", condition), (then.proof, otherwise.proof))
    proof = proof.planned(by_either(condition, then.proof.plan, otherwise.proof.plan))
    return Found(cases(condition, then.value, otherwise.value), proof)


def over(method: Callable[..., Found], f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """`by_cases` for a method that takes a body, its variable and its limits."""
    return by_cases(lambda f, a, b, ctx: method(f, x, a, b, ctx), (f, lower, upper), ctx, x)


def stated(method: str, how: tuple[object, ...], whole: Term, value: Term, *parts: Proof) -> Found:
    """A value, with the step "whole = value" and how it was found."""
    return Found(value, Proof(method, (whole, " = ", value, *how), parts))


def prove_by_cases(
    method: Callable[..., Proof], terms: Sequence[Term], ctx: Context, bound: Term | None = None
) -> Proof:
    """`by_cases` for a method that returns a proof."""
    return by_cases(lambda *args: Found(ZERO, method(*args)), terms, ctx, bound).proof


@contextmanager
def unnested(ctx: Context, *task: object) -> Iterator[None]:
    """Give up if the same task is already under way further up in this proof."""
    active = _ACTIVE.setdefault(ctx.budget, set())
    check(task not in active)
    active.add(task)
    try:
        yield
    finally:
        active.remove(task)
