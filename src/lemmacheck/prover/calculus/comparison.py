"""Comparing sums, or integrals, term by term.

A goal that is linear in them is rewritten with one body over each of a few ranges: sums of nearly equal
lengths are shifted or reversed onto one range, and integrals are cut at one another's limits, or moved onto
one range by an affine substitution. Each original converges, so the combination does. It is then evaluated,
or its body is shown to have a sign.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, product

from lemmacheck.kernel.terms.binders import big, opened, subs
from lemmacheck.kernel.terms.core import OO, ZERO, Term, add, is_infinite
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import all_of, ge, gt, le, lt, ne, relation
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.calculus.algebra import at, between, linear, nodes
from lemmacheck.prover.calculus.integrals import in_order
from lemmacheck.prover.calculus.obligations import (
    capped,
    check,
    decide,
    first,
    first_of,
    given,
    maybe,
    nonzero,
    prove,
    prove_by_cases,
)
from lemmacheck.prover.calculus.pieces import pieces
from lemmacheck.prover.calculus.recurrences import peeled, steps_apart
from lemmacheck.prover.context import Context
from lemmacheck.prover.proof import Proof

Part = tuple[Term, Term, Term]  # a body, and limits that are in order


def linear_in(term: Term, op: str, ctx: Context) -> tuple[dict[Term, Term], Term]:
    """The coefficient of each sum, or of each integral, and the rest of the term."""
    weights = {}
    w = ctx.fresh("w", False, term)
    for node in nodes(term, op):
        weights[node], term = given(linear(subs(term, {node: w}), w))
        check(not nodes(weights[node], op))
    check(weights)
    return weights, term


def termwise(goal: Term, ctx: Context) -> Proof:
    check(goal.op in ("=", ">=", ">"))

    def attempt(term: Term, ctx: Context) -> Proof:
        op = "integral" if nodes(term, "integral") else "sum"
        weights, rest = linear_in(term, op, ctx)
        x = ctx.fresh("k" if op == "sum" else "t", op == "sum", term)
        layouts = (_on_one_range if op == "sum" else _arranged)(weights, x, ctx)
        return first_of(
            layouts,
            lambda layout: _conclude(goal.op, op, layout[0], rest + layout[1], len(weights) > 1, x, ctx),
        )

    return prove_by_cases(attempt, goal.args, ctx)


def _on_one_range(weights: dict[Term, Term], k: Term, ctx: Context) -> Iterator[tuple[list[Part], Term]]:
    """Ways to write the sums as one, with the terms that are left over."""
    _, lower, upper = opened(next(iter(weights)), k)
    if all(node.args[2:] == (lower, upper) for node in weights):
        yield [(add(*[weight * opened(node, k)[0] for node, weight in weights.items()]), lower, upper)], ZERO
    if len(weights) != 2 or any(is_infinite(node.args[2]) for node in weights):
        return
    short, long = weights
    lengths = [OO if node.args[3] == OO else node.args[3] - node.args[2] for node in weights]
    excess = steps_apart(lengths[1], lengths[0])
    if excess is None:
        yield from maybe(lambda: [(_cut(_oriented(weights, k, ctx), k, ctx), ZERO)]) or ()
        return
    short, long, excess = (short, long, excess) if excess >= 0 else (long, short, -excess)
    f, lower, upper = opened(short, k)
    for head in range(excess + 1):
        middle = big("sum", opened(long, k)[0], k, long.args[2] + head, long.args[3] - (excess - head))
        apart = weights[long] * (peeled(long, head, excess - head, ctx) - middle if excess else ZERO)
        start, stop = middle.args[2:] if upper != OO else (long.args[2], OO)
        for index in [k - lower + start] + ([stop + lower - k] if upper != OO else []):
            yield [(weights[short] * f + weights[long] * opened(long, index)[0], lower, upper)], apart


def _oriented(weights: dict[Term, Term], x: Term, ctx: Context) -> list[Part]:
    parts = []
    for node, weight in weights.items():
        f, a, b = opened(node, x)
        if node.op == "sum":  # as an integral would have it, from a to b + 1
            check(b == OO or decide(ge(b + 1, a), ctx))
            b = b if b == OO else b + 1
        parts.append((weight * f, a, b) if in_order(a, b, ctx) else (-weight * f, b, a))
    return parts


def _cut(parts: list[Part], x: Term, ctx: Context) -> list[Part]:
    """One body between each two neighbouring limits."""
    points: list[Term] = []
    for point in dict.fromkeys(end for _, a, b in parts for end in (a, b)):
        place = next((i for i, other in enumerate(points) if in_order(point, other, ctx)), len(points))
        points.insert(place, point)
    found = []
    for i, (a, b) in enumerate(pairwise(points)):
        spans = [(f, points.index(start), points.index(stop)) for f, start, stop in parts]
        body = add(
            *[f if start <= i else -f for f, start, stop in spans if min(start, stop) <= i < max(start, stop)]
        )
        found.append((body, a, b - 1 if x.integer and b != OO else b))
    return [part for part in found if part[0] != ZERO]


def _arranged(weights: dict[Term, Term], x: Term, ctx: Context) -> Iterator[tuple[list[Part], Term]]:
    """Ways to write the integrals with common ranges."""
    whole = _oriented(weights, x, ctx)
    yield _cut(whole, x, ctx), ZERO
    cut = maybe(lambda: [piece for f, a, b in whole for piece in pieces(f, x, a, b, ctx)]) or []
    plain = [] if any(piece.proofs for piece in cut) else [(f, a, b) for f, a, b, _ in cut]
    straight = [_straightened(*part, x, ctx) for part in plain]
    if straight != whole and plain:
        yield _cut(straight, x, ctx), ZERO
    for parts in [whole, plain] if plain != whole else [whole]:
        for flips in product((False, True), repeat=len(parts) - 1) if 1 < len(parts) <= 4 else ():
            if moved := maybe(lambda: _moved(parts, (False, *flips), x, ctx)):  # noqa: B023
                yield [moved], ZERO


def _straightened(f: Term, a: Term, b: Term, x: Term, ctx: Context) -> Part:
    """The same integral, with the argument of its arbitrary function as the variable."""
    points = [node.args[0] for node in nodes(f, "apply") if x in node.free]
    line = linear(points[0], x) if points and not is_infinite(a) and not is_infinite(b) else None
    if line is None or not ctx.holds(all_of(defined(points[0]), ne(line[0]))):
        return f, a, b
    g = expand(at(f, x, (x - line[1]) / line[0]) / line[0], ctx)
    start, stop = at(points[0], x, a), at(points[0], x, b)
    return (g, start, stop) if in_order(start, stop, ctx) else (-g, stop, start)


def _moved(parts: list[Part], flips: tuple[bool, ...], x: Term, ctx: Context) -> Part:
    """All on the first one's range, each turned round or not."""
    _, lower, upper = parts[0]
    bodies = []
    for (f, a, b), flip in zip(parts, flips, strict=True):
        if any(map(is_infinite, (a, b, lower, upper))):
            near, far, g = (-b, -a, at(f, x, -x)) if flip else (a, b, f)
            check((is_infinite(near), is_infinite(far)) == (is_infinite(lower), is_infinite(upper)))
            shift = (
                far - upper if not is_infinite(upper) else near - lower if not is_infinite(lower) else ZERO
            )
            bodies.append(at(g, x, x + shift))
        else:
            scale = (b - a) / nonzero(upper - lower, ctx)
            nonzero(b - a, ctx)
            bodies.append(scale * at(f, x, b - scale * (x - lower) if flip else a + scale * (x - lower)))
    return add(*bodies), lower, upper


def _conclude(
    sign: str, op: str, parts: list[Part], rest: Term, merging: bool, x: Term, ctx: Context
) -> Proof:
    """That the parts and the rest add up to something that stands in the relation `sign` to 0."""
    merged = add(rest, *[big(op, f, x, a, b) for f, a, b in parts])

    def signed(relation_: str, f: Term, a: Term, b: Term) -> Proof:
        inside = ctx.assuming(between(a, x, b, op == "sum"))
        return Proof(
            "termwise",
            ("where ", between(a, x, b, op == "sum")),
            (prove(relation(relation_, f), inside, 0.1 if sign == "=" else 0.7),),
        )

    def by_sign() -> tuple[Proof, ...]:
        weak = "=" if sign == "=" else ">="
        if sign == ">" and not ctx.holds(gt(rest)):
            f, a, b = parts[0] if parts else given(None)
            check(is_infinite(a) or is_infinite(b) or ctx.holds((le if op == "sum" else lt)(a, b)))
            return (prove(ge(rest), ctx), signed(">", f, a, b), *[signed(weak, *part) for part in parts[1:]])
        check(ctx.plausible(relation(weak, rest)))
        return (*[signed(weak, *part) for part in parts], prove(relation(weak, rest), ctx))

    def by_value() -> tuple[Proof, ...]:
        check(merging)
        notes: list[Proof] = []
        value = ctx.simplify(merged, notes)
        check(not nodes(value, op))
        return (*notes, prove(relation(sign, value), ctx))

    def by_sharing() -> tuple[Proof, ...]:
        """The rest is spread evenly over the range."""
        check(len(parts) == 1 and parts[0][0] != ZERO and sign == ">=" and rest != ZERO)
        f, a, b = parts[0]
        length = b - a + (1 if op == "sum" else 0)
        check(not is_infinite(a) and not is_infinite(b) and ctx.holds(gt(length)))
        return (capped(lambda: signed(sign, f + rest / length, a, b), ctx, 0.2, 8000),)

    ways = (by_sign, by_value)
    return Proof(
        "comparison",
        ("taken together, the terms are ", merged),
        first(*(ways[::-1] if sign == "=" else ways), by_sharing),
    )
