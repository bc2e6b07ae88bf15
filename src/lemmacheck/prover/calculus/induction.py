"""Induction on an integer n, upwards from a lower bound of the context; other variables are parameters.

Facts about n that are not inherited downwards are dropped, which only strengthens the claim. The goal is
shown to be defined wherever it is assumed. The step from g(n) >= 0 to g(n + s) >= 0 is made with a factor
r >= 0 for which g(n + s) >= r g(n): r = 1 compares differences, and the ratio of a leading term compares
ratios. Failing that, the hypothesis is handed to the engine. For an equation it is solved for a special
term.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from lemmacheck.formula.builtins import POLYNOMIALS
from lemmacheck.kernel.rules.integers import induction
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import (
    ONE,
    Term,
    add,
    as_power,
    factors,
    fn,
    is_whole,
    looks_negative,
    mul,
    subterms,
    summands,
    symbols,
)
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import FALSE, all_of, eq, ge, gt, integer, le, lt, ne, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.calculus import gosper
from lemmacheck.prover.calculus.algebra import at, between, linear, nodes
from lemmacheck.prover.calculus.obligations import (
    check,
    first,
    first_of,
    maybe,
    prove,
    prove_by_cases,
    require,
    require_defined,
    unnested,
)
from lemmacheck.prover.calculus.recurrences import SPECIAL, identity, is_zero, reduced
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor, together
from lemmacheck.prover.plans import by_either, by_parts, by_value, restated
from lemmacheck.prover.proof import Plan, Proof, Use
from lemmacheck.prover.solving import Bound

MAX_WASTED = 20_000  # steps, after which a method that has failed is not tried from a later start
HEAD_STARTS = (0, 1, 2, 4, 8, 16)  # how many small cases may be shown one by one


def _steps_with(node: Term, n: Term) -> bool:
    """Whether a recurrence relates the node at n + 1 to the node at n."""
    if node.op in ("sum", "product"):
        return n in node.free and n not in node.args[1].free
    if node.op == "pow":
        return n in node.args[1].free and n not in node.args[0].free
    return n in node.free and node.op in (*SPECIAL[3:], "sin", "cos")


def _least_integer(bound: Bound) -> Term:
    """The first integer that meets a lower bound, if the bound is a numeral or is itself an integer."""
    if bound.term.op == "num":
        return fn("floor", bound.term) + 1 if bound.strict else fn("ceil", bound.term)
    return bound.term + 1 if bound.strict else bound.term


def _starts(goal: Term, ctx: Context) -> list[tuple[Term, Term]]:
    """Each integer symbol of the goal with an integer lower bound, the tightest first."""
    found = []
    for n in symbols(goal):
        if n.integer:
            bounds = [first for first in map(_least_integer, ctx.bounds(n)[0]) if ctx.holds(integer(first))]
            tightest = [a for a in bounds if all(ctx.holds(ge(a, b)) for b in bounds)]
            found += [(n, bound) for bound in (tightest or bounds)[:1]]
    return sorted(found, key=lambda pair: len(ctx.bounds(pair[0])[1]))


def _instance(goal: Term, n: Term, value: Term, ctx: Context) -> Proof:
    there = ctx.having(at(fact, n, value) for fact in ctx.facts)
    if FALSE in there.facts:
        return Proof("base case", (n, " = ", value, " is outside the domain"))
    return Proof("base case", ("at ", n, " = ", value), (prove(at(goal, n, value), there),))


def _one_by_one(goal: Term, n: Term, values: list[Term], ctx: Context) -> Plan:
    """For a case in which n is one of these consecutive integers, each of which `_instance` has shown."""
    value, *later = values
    if not later:
        return by_value(goal, ctx, n, value)
    return by_either(le(n, value), _one_by_one(goal, n, [value], ctx), _one_by_one(goal, n, later, ctx))


def eventually(method: Callable[[Term, Context], Proof], goal: Term, ctx: Context) -> Proof:
    """Run a method as it is, or else beyond a few small values of an integer, which are shown one by one."""

    before = ctx.budget.spent

    def beyond(option: tuple[Term, Term, int]) -> Proof:
        check(ctx.budget.spent - before < MAX_WASTED)
        n, start, count = option
        proof = method(goal, ctx.assuming(ge(n, start + count)))
        small = [_instance(goal, n, start + i, ctx) for i in range(count)]
        text = ("take ", ge(n, start + count), " apart from the smaller values")
        below = _one_by_one(goal, n, [start + i for i in range(count)], ctx)
        return Proof("case split", text, (proof, *small)).planned(
            by_either(ge(n, start + count), proof.plan, below)
        )

    def later() -> Proof:
        counts = (1, 2, 5, 16) if len(goal.free) == 1 else (1,)
        starts = [(n, start) for n, start in _starts(goal, ctx) if is_whole(start)][:1]
        return first_of([(n, start, count) for n, start in starts for count in counts], beyond)

    return first(lambda: method(goal, ctx), later)


def by_induction(goal: Term, ctx: Context) -> Proof:
    check(goal.op in ("=", ">=", ">"))
    options = [
        (n, start) for n, start in _starts(goal, ctx) if any(_steps_with(t, n) for t in subterms(goal))
    ]

    def on(option: tuple[Term, Term]) -> Proof:
        n, start = option
        with unnested(ctx, "induction", n):
            domain = _closed_downwards(n, start, ctx)
            check(domain.plausible(goal))
            exists = require_defined(goal.args[0], domain)
            strides = (2,) if nodes(goal, *POLYNOMIALS) else (1, 2) if _has_parity(goal, n) else (1,)
            counts = HEAD_STARTS if len(goal.free) == 1 else HEAD_STARTS[:2]
            plans = [(stride, count) for stride in strides for count in counts]
            proof = _induction(goal, n, start, plans, domain)
            return replace(proof, parts=(*proof.parts, *exists), plan=restated(goal, domain, proof.plan))

    return first_of(options, on)


def _has_parity(goal: Term, n: Term) -> bool:
    """Whether the goal may treat even and odd n differently, or has a recurrence only in steps of two."""
    halved = (linear(node.args[0], n) for node in nodes(goal, "gamma", "floor", "ceil"))
    signs = [node for node in subterms(goal, True) if node.op == "pow" and node.args[0] == -ONE]
    return bool(signs) or any(line and not is_whole(line[0]) for line in halved)


def _closed_downwards(n: Term, start: Term, ctx: Context) -> Context:
    """A wider context that holds n - 1 whenever it holds n > start."""
    kept = [ge(n, start), *ctx.facts]
    while True:
        above = ctx.having([*kept, gt(n, start)])
        below = [at(fact, n, n - 1) for fact in kept]
        inherited = [
            fact
            for fact, lower in zip(kept, below, strict=True)
            if n not in fact.free or above.holds(all_of(defined(lower), lower))
        ]
        if inherited == kept:
            check(ge(n, start) in kept)
            return ctx.having(kept)
        kept = inherited


def _induction(goal: Term, n: Term, start: Term, plans: list[tuple[int, int]], domain: Context) -> Proof:
    tried: set[tuple[int, object]] = set()

    def planned(plan: tuple[int, int]) -> Proof:
        stride, count = plan
        shifted = [at(fact, n, n + stride) for fact in domain.facts]
        step = domain.assuming(*shifted, ge(n, start + count))
        proof = _step(goal, n, stride, step, tried)
        bases = [_instance(goal, n, start + i, domain) for i in range(count + stride)]
        text = (goal, ", by induction on ", n, " from ", start + count)
        below = _one_by_one(goal, n, [start + i for i in range(count + stride)], domain)

        def lead(goal: Term, ctx: Context) -> Use:
            _, base, then = induction(goal, ctx, n, start + count, stride)
            base[1].expect(base[0], below)
            then[1].expect(then[0], proof.plan)
            return induction, n, start + count, stride

        onwards = Proof("step", ("from ", n, " to ", n + stride), (proof,))
        return Proof("induction", text, (*bases, onwards)).planned(lead)

    return first_of(plans, planned)


def _step(goal: Term, n: Term, stride: int, ctx: Context, tried: set[tuple[int, object]]) -> Proof:
    """`tried` holds the ways that looked right and failed, which a later start would not mend."""
    (now,) = goal.args
    then = at(now, n, n + stride)

    def once(way: object, subgoal: Term, inner: Context) -> Proof:
        check((stride, way) not in tried and inner.plausible(subgoal))
        tried.add((stride, way))
        return prove(subgoal, inner, 0.8)

    def by_factor(option: tuple[Term, Term]) -> Proof:
        r, leading = option
        check(ctx.plausible(relation(goal.op, r)))
        gap = then - add(*[r * part for part in summands(now)])
        check((stride, r) not in tried and ctx.plausible(ge(gap)))
        proofs = (*require_defined(r, ctx), *require(relation(goal.op, r), ctx))
        change = at(leading, n, n + stride) - r * leading
        if not nodes(leading, "sum") and (exact := maybe(lambda: identity(change, ctx))):
            gap, proofs = gap - change, (*proofs, exact)
        proofs += (once(r, ge(gap), ctx),)
        plan = by_parts([(r, goal, None)], restated(ge(gap), ctx))
        how = "it does not decrease" if r == ONE else "it grows at least by the factor "
        return Proof("monotonicity", (now, ": ", how, *([] if r == ONE else [r])), proofs).planned(plan)

    def by_hypothesis() -> Proof:
        check(stride == 1 and (nodes(now, "sin", "cos", "abs", "max", "min") or not nodes(now, *SPECIAL)))
        target = relation(goal.op, subs(then, _added_angles(now, n)))
        names, circles = _on_circles(target, goal, ctx)
        proof = once("hypothesis", subs(target, names), ctx.assuming(subs(goal, names), *circles))
        text = [part for wave, name in names.items() for part in (", ", name, " = ", wave)]
        plan = restated(target, ctx.assuming(goal))
        return Proof("hypothesis", ("assume ", goal, *text), (proof,)).planned(plan)

    if goal.op == "=":
        check((stride, "=") not in tried)
        tried.add((stride, "="))
        terms = [at(now, n, n + i) for i in range(stride, -1, -1)]
        return prove_by_cases(lambda *args: _eliminate(args[:-1], args[-1]), terms, ctx)
    return first(lambda: first_of(_factors(now, n, stride, ctx), by_factor), by_hypothesis)


def _factors(term: Term, n: Term, stride: int, ctx: Context) -> Iterable[tuple[Term, Term]]:
    """Suggestions for the factor, each with the summand that grows by it."""
    leading = [part for part in summands(term) if any(_steps_with(node, n) for node in subterms(part))]
    leading.sort(key=lambda part: not nodes(part, *SPECIAL))
    found: dict[Term, Term] = {}
    for part in leading[:3]:
        ratio = maybe(partial(gosper.ratio, subs(part, dict.fromkeys(nodes(part, "sum"), ONE)), n, stride))
        if ratio is not None and not nodes(ratio, *SPECIAL, "sin", "cos"):
            found.setdefault(_positive_factors(ratio, ctx) if nodes(part, *SPECIAL) else ratio, part)
    return found.items()


def _positive_factors(ratio: Term, ctx: Context) -> Term:
    """The ratio in lowest terms, with its negative factors turned round."""
    parts = map(as_power, factors(factor(ratio, ctx)))
    turned = [(base, power, -1 if is_whole(power) and ctx.holds(lt(base)) else 1) for base, power in parts]
    return mul(*[piece for base, power, sign in turned for piece in (sign**power, (sign * base) ** power)])


def _added_angles(term: Term, n: Term) -> dict[Term, Term]:
    """Each sine and cosine at n + 1, by the addition formula."""
    values = {}
    for node in nodes(term, "sin", "cos"):
        if line := linear(angle := node.args[0], n):
            sin, cos, s, c = (fn(name, u) for u in (angle, line[0]) for name in ("sin", "cos"))
            values[Term("sin", (at(angle, n, n + 1),))] = sin * c + cos * s
            values[Term("cos", (at(angle, n, n + 1),))] = cos * c - sin * s
    return values


def _on_circles(target: Term, goal: Term, ctx: Context) -> tuple[dict[Term, Term], list[Term]]:
    """A symbol for each sine and cosine, if the angles occur nowhere else, and what is known of them."""
    names: dict[Term, Term] = {}
    circles = []
    for angle in dict.fromkeys(wave.args[0] for wave in nodes(target, "sin", "cos")):
        s, c = (ctx.fresh(name, False, target, goal, *names.values()) for name in "sc")
        names |= {Term("sin", (angle,)): s, Term("cos", (angle,)): c}
        circles += [between(-ONE, s, ONE, True), between(-ONE, c, ONE, True)]
    real = [x for x in symbols(*names) if not x.integer]
    return (
        ({}, [])
        if any(x in t.free for x in real for t in (subs(target, names), *ctx.facts))
        else (names, circles)
    )


def _eliminate(terms: Sequence[Term], ctx: Context) -> Proof:
    """That the first term is zero where the others are."""
    (target, *known), proofs = reduced(terms, ctx)
    w = ctx.fresh("w", False, target, *known)
    parts = []
    for original in terms[1:]:
        equation = known.pop(0)
        for node in sorted(nodes(equation, *SPECIAL), key=lambda node: node.op in ("gamma", "binomial")):
            line, wanted = (linear(subs(term, {node: w}), w) for term in (equation, target))
            if line and ctx.holds(ne(line[0])):
                target, *known = (subs(term, {node: -line[1] / line[0]}) for term in (target, *known))
            elif line and wanted and ctx.holds(defined(multiple := factor(wanted[0] / line[0], ctx))):
                target = expand(target - multiple * equation, ctx)
            else:
                continue
            proofs.append(Proof("hypothesis", (eq(equation), " takes out ", node)))
            if line and wanted:
                parts.append((_turn(terms[0]) * _turn(original) * wanted[0] / line[0], eq(original)))
            break
    check(proofs and proofs[-1].method == "hypothesis")
    if not is_zero(target, ctx):
        proofs.append(prove(eq(together(expand(target, ctx), ctx)[0]), ctx, 0.3))
    proof = Proof("normal form", "with the hypothesis put in, both sides are the same", tuple(proofs))
    return proof.planned(
        lambda goal, inner: by_parts([(factor(w, ctx), fact, None) for w, fact in parts])(goal, inner)
    )


def _turn(term: Term) -> int:
    """The sign with which a term stands in the formula that it is 0."""
    return -1 if looks_negative(term) else 1
