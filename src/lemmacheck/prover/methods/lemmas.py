"""True statements about the functions in a problem, for a solver that knows only polynomials.

Each lemma is built from subterms that are defined at the point in question, by operations that keep it
defined.

Exponentials, powers of a positive base and logarithms are all treated as pairs (G, log G). As exp is
increasing and convex, G - H has the sign of log G - log H, and G >= H (1 + log G - log H), strictly unless
G = H.
"""

from collections.abc import Iterator
from itertools import combinations

from lemmacheck.kernel.terms.core import MINUS_ONE, ONE, PI, ZERO, E, Term, fn, log, sqrt
from lemmacheck.kernel.terms.logic import all_of, any_of, eq, ge, gt, le, lt, ne
from lemmacheck.kernel.terms.normal import open_angles
from lemmacheck.prover.context import Context

_MOST_PAIRED = 6


def definitions(node: Term) -> Iterator[Term]:
    """What a piecewise polynomial function is."""
    op, args = node.op, node.args
    if op == "abs":
        yield all_of(ge(node), any_of(eq(node, args[0]), eq(node, -args[0])))
    elif op in ("max", "min"):
        yield all_of(
            *[(ge if op == "max" else le)(node, a) for a in args], any_of(*[eq(node, a) for a in args])
        )
    elif op == "sign":
        yield any_of(
            *[all_of(test(args[0]), eq(node, value)) for test, value in ((gt, 1), (eq, 0), (lt, -1))]
        )
    elif op == "floor":
        yield all_of(le(node, args[0]), gt(node + 1, args[0]))
    elif op == "ceil":
        yield all_of(ge(node, args[0]), lt(node - 1, args[0]))
    elif op == "pow" and args[0] == MINUS_ONE:
        yield any_of(eq(node, 1), eq(node, -1))


def _same_sign(a: Term, b: Term) -> Term:
    return any_of(*[all_of(test(a), test(b)) for test in (gt, eq, lt)])


def _growth(node: Term, ctx: Context) -> tuple[Term, Term] | None:
    if node.op == "exp":
        return node, node.args[0]
    if node.op == "log":
        return node.args[0], node
    if node.op == "pow" and node.args[1].op != "num" and ctx.sign(node.args[0]) == ">":
        return node, node.args[1] * log(node.args[0])
    return None


def orders(nodes: list[Term], ctx: Context) -> Iterator[Term]:
    """Lemmas that say only that functions are monotone."""
    pairs = [pair for node in nodes if (pair := _growth(node, ctx))]
    for value, logarithm in pairs:
        if value.free:
            yield _same_sign(value - 1, logarithm)
    for (g, u), (h, v) in combinations(pairs[:_MOST_PAIRED], 2):
        if g.free or h.free:
            yield _same_sign(g - h, u - v)
    for node in nodes:
        if node.op == "pow" and node.args[1].op != "num" and ctx.sign(node.args[0]) == ">":
            base, exponent = node.args
            yield _same_sign(log(base), base - 1)
            yield _same_sign(node - base, (base - 1) * (exponent - 1))
    powers = [node for node in nodes if node.op == "pow" and node.args[1].op != "num"]
    for a, b in combinations(powers[:_MOST_PAIRED], 2):
        if a.args[1] == b.args[1] and ctx.holds(all_of(ge(a.args[0]), ge(b.args[0]), gt(a.args[1]))):
            yield _same_sign(a - b, a.args[0] - b.args[0])
    for name in ("erf", "atan", "asin"):
        points = [ZERO, *[node.args[0] for node in nodes if node.op == name]][:_MOST_PAIRED]
        yield from (_same_sign(fn(name, u) - fn(name, v), u - v) for u, v in combinations(points, 2))
    yield from _congruences(
        [node for node in nodes if node.op in ("apply", "call", "floor", "ceil", "gamma")]
    )
    waves = [node for node in nodes if node.op in ("sin", "cos") and node.free]
    opened = open_angles(waves, ctx)
    yield from (eq(wave, form) for wave, form in opened.items() if form != wave and len(waves) > 1)
    for u in dict.fromkeys(wave.args[0] for wave in waves):
        if fn("sin", u) in waves and fn("cos", u) in waves:
            yield eq(fn("sin", u) ** 2 + fn("cos", u) ** 2, 1)


def _congruences(nodes: list[Term]) -> Iterator[Term]:
    for a, b in combinations(nodes[: 2 * _MOST_PAIRED], 2):
        if a.op == b.op and a.value == b.value:
            yield any_of(eq(a, b), *[ne(u, v) for u, v in zip(a.args, b.args, strict=True)])


def bounds(nodes: list[Term], ctx: Context) -> Iterator[Term]:
    """Tangent lines, Lipschitz bounds, and the signs of sines and cosines near 0."""
    pairs = [pair for node in nodes if node.free and (pair := _growth(node, ctx))]
    for g, u in pairs:
        yield any_of(eq(u), all_of(gt(g, 1 + u), gt(1, g * (1 - u))))
        yield ge(g, E * u)
    for (g, u), (h, v) in combinations(pairs[:3], 2):
        yield all_of(ge(g, h * (1 + u - v)), ge(h, g * (1 + v - u)))
    for node in (node for node in nodes if node.free):
        yield from _own_bounds(node, ctx)
    for name in ("sin", "cos", "atan"):
        alike = [node for node in nodes if node.op == name][:4]
        for a, b in combinations(alike, 2):
            gap, step = a - b, a.args[0] - b.args[0]
            yield any_of(all_of(le(gap, step), ge(gap, -step)), all_of(ge(gap, step), le(gap, -step)))


def _own_bounds(node: Term, ctx: Context) -> Iterator[Term]:
    op, u = node.op, node.args[0] if node.args else ONE
    if op in ("sin", "atan", "erf"):
        line = 2 * u / sqrt(PI) if op == "erf" else u
        yield any_of(
            all_of(ge(u), le(node, line), ge(node, -line)), all_of(le(u), ge(node, line), le(node, -line))
        )
    if op == "sin":
        yield all_of(any_of(le(u), ge(u, PI), gt(node)), any_of(ge(u), le(u, -PI), lt(node)))
    elif op == "cos":
        yield all_of(ge(node, 1 - u**2 / 2), any_of(le(u, -PI / 2), ge(u, PI / 2), gt(node)))
    elif op in ("erf", "atan"):
        top = ONE if op == "erf" else PI / 2
        yield all_of(lt(node, top), gt(node, -top))
    elif op == "asin":
        yield all_of(le(node, PI / 2), ge(node, -PI / 2))
    elif op == "pow" and node.args[1].op != "num" and ctx.sign(u) in (">", ">="):
        exponent = node.args[1]
        line = 1 + exponent * (u - 1)  # Bernoulli's inequality
        yield any_of(all_of(gt(exponent), lt(exponent, 1)), ge(node, line))
        yield any_of(lt(exponent), gt(exponent, 1), le(node, line))
