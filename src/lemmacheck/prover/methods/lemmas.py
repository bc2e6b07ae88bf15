"""Choosing, from the kernel's library, the facts about the functions in a problem that a solver is told.

Each is taken at subterms that are defined at the point in question. Exponentials, powers of a positive base
and logarithms are all treated as pairs (G, log G).
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from lemmacheck.kernel.rules.facts import instance
from lemmacheck.kernel.rules.substitution import congruence
from lemmacheck.kernel.terms.core import MINUS_ONE, ZERO, Term, fn, log
from lemmacheck.kernel.terms.logic import all_of, any_of, eq, ge, gt, ne
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import open_angles
from lemmacheck.prover.proof import Use

_MOST_PAIRED = 6
_OWN_BOUNDS = {
    "sin": ("sin below its tangent", "sign of sin"),
    "cos": ("cos near 0",),
    "atan": ("atan below its tangent", "range of atan"),
    "erf": ("erf below its tangent", "range of erf"),
    "asin": ("range of asin",),
    "pow": ("Bernoulli, convex", "Bernoulli, concave"),
}


class Lemma(NamedTuple):
    """A formula, and the fact of which it is an instance. If there is none, the kernel asks for a proof."""

    formula: Term
    fact: str = ""
    values: tuple[Term, ...] = ()
    rule: Use = ()  # with which that proof may start


def _at(fact: str, *values: Term) -> Lemma:
    return Lemma(instance(fact, values)[1], fact, values)


def definitions(node: Term) -> Iterator[Lemma]:
    """What a piecewise polynomial function is."""
    if node.op in ("abs", "max", "min", "sign", "floor", "ceil"):
        yield _at(node.op, *node.args)
    elif node.op == "pow" and node.args[0] == MINUS_ONE:
        yield _at("parity", node.args[1])


def _growth(node: Term, ctx: Context) -> tuple[Term, Term] | None:
    if node.op == "exp":
        return node, node.args[0]
    if node.op == "log":
        return node.args[0], node
    if node.op == "pow" and node.args[1].op != "num" and ctx.sign(node.args[0]) == ">":
        return node, node.args[1] * log(node.args[0])
    return None


def orders(nodes: list[Term], ctx: Context) -> Iterator[Lemma]:
    """Lemmas that say only that functions are monotone."""
    pairs = [pair for node in nodes if (pair := _growth(node, ctx))]
    yield from (_at("exp against 1", g, u) for g, u in pairs if g.free)
    for (g, u), (h, v) in combinations(pairs[:_MOST_PAIRED], 2):
        if g.free or h.free:
            yield _at("exp increases", g, u, h, v)
    powers = [node for node in nodes if node.op == "pow" and node.args[1].op != "num"]
    for node in powers:
        if ctx.sign(node.args[0]) == ">":
            yield _at("log against 0", node.args[0])
            yield _at("power against its base", *node.args)
    for a, b in combinations(powers[:_MOST_PAIRED], 2):
        if a.args[1] == b.args[1] and ctx.holds(all_of(ge(a.args[0]), ge(b.args[0]), gt(a.args[1]))):
            yield _at("powers increase", a.args[0], *b.args)
    for name in ("erf", "atan", "asin"):
        points = [ZERO, *[node.args[0] for node in nodes if node.op == name]][:_MOST_PAIRED]
        yield from (_at(f"{name} increases", u, v) for u, v in combinations(points, 2))
    yield from _congruences(
        [node for node in nodes if node.op in ("apply", "call", "floor", "ceil", "gamma")]
    )
    waves = [node for node in nodes if node.op in ("sin", "cos") and node.free]
    opened = open_angles(waves, ctx)
    yield from (Lemma(eq(wave, form)) for wave, form in opened.items() if form != wave and len(waves) > 1)
    for u in dict.fromkeys(wave.args[0] for wave in waves):
        if fn("sin", u) in waves and fn("cos", u) in waves:
            yield _at("Pythagoras", u)


def _congruences(nodes: list[Term]) -> Iterator[Lemma]:
    for a, b in combinations(nodes[: 2 * _MOST_PAIRED], 2):
        if a.op == b.op and a.value == b.value:
            yield Lemma(
                any_of(eq(a, b), *[ne(u, v) for u, v in zip(a.args, b.args, strict=True)]),
                rule=(congruence, a, b),
            )


def bounds(nodes: list[Term], ctx: Context) -> Iterator[Lemma]:
    """Tangent lines, Lipschitz bounds, and the signs of sines and cosines near 0."""
    pairs = [pair for node in nodes if node.free and (pair := _growth(node, ctx))]
    for g, u in pairs:
        yield _at("exp above its tangent at 0", g, u)
        yield _at("exp above its tangent at 1", g, u)
    for (g, u), (h, v) in combinations(pairs[:3], 2):
        yield _at("exp is convex", g, u, h, v)
    for node in (node for node in nodes if node.free):
        if node.op != "pow" or (node.args[1].op != "num" and ctx.sign(node.args[0]) in (">", ">=")):
            yield from (_at(fact, *node.args) for fact in _OWN_BOUNDS.get(node.op, ()))
    for name in ("sin", "cos", "atan"):
        points = [node.args[0] for node in nodes if node.op == name][:4]
        yield from (_at(f"slope of {name}", u, v) for u, v in combinations(points, 2))
