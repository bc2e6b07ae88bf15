"""Cutting a range of integration at the kinks, jumps and singular points of the integrand.

An integral is the sum of the integrals over the pieces, whatever the cuts, so the zeros found here need only
be suggestions. What is proved is that each cut lies inside the range, and the sign that a switching function
has on a whole piece. If a cut is missed, a kink stays in the integrand and nothing later will verify.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lemmacheck.kernel.rules.simplification import SPECIAL
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import (
    ONE,
    PI,
    ZERO,
    Term,
    as_power,
    coefficient,
    exp,
    factors,
    fn,
    is_infinite,
    is_whole,
    log,
    num,
    sqrt,
    subterms,
)
from lemmacheck.kernel.terms.derivatives import defined
from lemmacheck.kernel.terms.logic import RELATIONS, ge, gt, integer, le, lt, ne, relation
from lemmacheck.prover.calculus.algebra import between, coefficients, linear, monomials, nodes
from lemmacheck.prover.calculus.obligations import (
    check,
    decide,
    first_of,
    maybe,
    nonzero,
    require,
    require_defined,
)
from lemmacheck.prover.calculus.shapes import as_sine, is_sinusoid, with_plain_angles
from lemmacheck.prover.context import Context
from lemmacheck.prover.forms import factor
from lemmacheck.prover.proof import Proof
from lemmacheck.prover.samples import approximate

MAX_LEVELS = 40  # zeros of one periodic function in a range
MAX_PIECES = 64


class Piece(NamedTuple):
    """Between the limits, the integrand is `body`."""

    body: Term
    lower: Term
    upper: Term
    proofs: tuple[Proof, ...]


def pieces(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> list[Piece]:
    """Pieces, in order, of a range with lower <= upper."""
    done: list[Piece] = []
    pending = [Piece(f, lower, upper, ())]
    while pending:
        check(len(done) + len(pending) <= MAX_PIECES)
        piece = _simplified(_by_position(pending.pop(), x, ctx), x, ctx)
        cut = _cut(piece, x, ctx)
        if cut is not None:
            pending += [piece._replace(lower=cut, proofs=()), piece._replace(upper=cut)]
        elif (resolved := _resolved(piece, x, ctx)).body != piece.body:
            pending.append(resolved)
        else:
            done.append(piece)
    return done


def _simplified(piece: Piece, x: Term, ctx: Context) -> Piece:
    """The engine is asked only about what cuts alone will not resolve."""
    plain = all(is_sinusoid(term) or linear(term, x) for term in switches(piece.body, x))
    plain = plain and all(x in node.args[0].free for node in nodes(piece.body, "cases"))
    if plain and not nodes(piece.body, "floor", "ceil", *SPECIAL):
        return piece
    notes: list[Proof] = []
    body = ctx.assuming(between(piece.lower, x, piece.upper)).simplify(piece.body, notes)
    return piece._replace(body=body, proofs=(*piece.proofs, *notes))


def _with_signs(f: Term, signs: dict[Term, int]) -> Term:
    """f where each of these switching terms has the given sign, which is not 0."""
    values = {}
    for node in subterms(f):
        if node.op == "cases":
            for test in comparisons(node.args[0]):
                if test.args[0] in signs:
                    values[test] = relation(test.op, num(signs[test.args[0]]))
        elif node.op in ("abs", "sign", "max", "min"):
            a, b = node.args if len(node.args) == 2 else (node.args[0], ZERO)
            above, below = {"abs": (a, -a), "sign": (ONE, -ONE), "max": (a, b), "min": (b, a)}[node.op]
            if a - b in signs:
                values[node] = above if signs[a - b] > 0 else below
    return subs(f, values)


def _by_position(piece: Piece, x: Term, ctx: Context) -> Piece:
    """A line that is not flat has one sign inside a piece that lies to one side of its zero."""
    f, lower, upper, _ = piece
    signs = {}
    for term in dict.fromkeys(switches(f, x)):
        line = linear(term, x)
        if line and ctx.holds(defined(term)) and (slope := {">": 1, "<": -1}.get(ctx.sign(line[0]) or "")):
            zero = -line[1] / line[0]
            if not is_infinite(lower) and ctx.holds(le(zero, lower)):
                signs[term] = slope
            elif not is_infinite(upper) and ctx.holds(ge(zero, upper)):
                signs[term] = -slope
    body = _with_signs(f, signs)
    return piece if body == f else _by_position(piece._replace(body=body), x, ctx)


def comparisons(formula: Term) -> list[Term]:
    """The relations that a formula is made of."""
    if formula.op in ("and", "or"):
        return [test for part in formula.args for test in comparisons(part)]
    return [formula] if formula.op in RELATIONS else []


def switches(f: Term, x: Term) -> Iterator[Term]:
    """The terms at whose zeros f passes from one formula to another."""
    for node in subterms(f):
        if x not in node.free:
            continue
        if node.op in ("abs", "sign"):
            yield node.args[0]
        elif node.op in ("max", "min"):
            yield node.args[0] - node.args[1]
        elif node.op == "cases":
            yield from (test.args[0] for test in comparisons(node.args[0]))


def decide_branches(f: Term, x: Term, ctx: Context) -> None:
    """Make a case of each condition in f that x does not affect."""
    for node in subterms(f):
        if node.op == "cases" and x in node.free and x not in node.args[0].free:
            decide(node.args[0], ctx)


def _singularities(f: Term, x: Term) -> Iterator[Term]:
    for node in subterms(f):
        plain = node.op == "pow" and integer(node.args[1]).op == "and" and coefficient(node.args[1])[0] > 0
        if node.op in ("pow", "log") and x in node.args[0].free and not plain:
            yield node.args[0]
        elif node.op == "asin" and x in node.free:
            yield 1 - node.args[0] ** 2


def _cut(piece: Piece, x: Term, ctx: Context) -> Term | None:
    f, lower, upper, _ = piece
    decide_branches(f, x, ctx)
    steps = [node.args[0] for node in subterms(f) if node.op in ("floor", "ceil") and x in node.free]
    levels = [step - n for step in steps for n in levels_of(step, x, lower, upper, ctx)]
    for term in dict.fromkeys([*switches(f, x), *levels, *_singularities(f, x)]):
        if x not in term.free:
            decide(gt(term), ctx) or decide(lt(term), ctx)
        elif (
            is_sinusoid(term)
            or _is_tilted(term, x, ctx)
            or not ctx.assuming(between(lower, x, upper)).holds(ne(term))
        ):
            for zero in zeros(term, x, lower, upper, ctx):
                if _is_inside(zero, lower, upper, ctx):
                    return zero
    return None


def _is_tilted(term: Term, x: Term, ctx: Context) -> bool:
    line = linear(term, x)
    return line is not None and ctx.holds(ne(line[0]))


def _is_inside(point: Term, lower: Term, upper: Term, ctx: Context) -> bool:
    if maybe(lambda: require_defined(point, ctx)) is None:
        return False
    sides = [
        lt(a, b) for a, b in ((lower, point), (point, upper)) if not is_infinite(a) and not is_infinite(b)
    ]
    if any(side.op == "or" or (side.args and ctx.holds(le(side.args[0]))) for side in sides):
        return False
    # Where the cut can at worst meet an end, a piece of length zero saves a case.
    return all(not side.args or ctx.holds(ge(side.args[0])) or decide(side, ctx) for side in sides)


def _resolved(piece: Piece, x: Term, ctx: Context) -> Piece:
    """The piece without those kinks whose switching terms can be shown to keep their signs."""
    body, signs, facts, proofs = piece.body, {}, [], list(piece.proofs)
    if any(switches(body, x)):
        inside = ctx.assuming(between(piece.lower, x, piece.upper))
        for term in dict.fromkeys(switches(body, x)):
            if found := maybe(partial(_sign, term, x, piece, ctx, inside)):
                facts.append(found[0])
                proofs += found[1]
                if found[0].op == ">":
                    signs[term] = 1 if found[0] == gt(term) else -1
        body = _with_signs(body, signs)
        if body == piece.body:
            body = inside.assuming(*facts).simplify(body, proofs)
    return piece._replace(body=body, proofs=tuple(proofs))


def _sign(term: Term, x: Term, piece: Piece, ctx: Context, inside: Context) -> tuple[Term, tuple[Proof, ...]]:
    require_defined(term, inside)
    parts = [as_power(part) for part in factors(term)]
    waves = [base for base, power in parts if base.op in ("sin", "cos") and is_whole(power)]
    if len(waves) > 1:  # a number times powers of sinusoids has the sign that it has where each is 1 or -1
        check(len(waves) == len(factors(coefficient(term)[1])))
        signs = [(base, _sign(base, x, piece, ctx, inside)) for base in waves]
        check(all(fact.op == ">" for _, (fact, _) in signs))
        value = subs(term, {base: 1 if fact == gt(base) else -1 for base, (fact, _) in signs})
        return gt(term if value.value > 0 else -term), tuple(p for _, (_, proofs) in signs for p in proofs)
    if sine := as_sine(term, ctx):
        positive, angle, level = sine
        for n in levels_of(angle / PI, x, piece.lower, piece.upper, ctx):
            margin = -level if n % 2 else level
            if inside.holds(arch := between(n * PI + margin, angle, (n + 1) * PI - margin)):
                fact = gt(term if positive == (n % 2 == 0) else -term)
                return fact, (Proof("sign of a sinusoid", (fact, ", since ", arch)),)
    facts = [side(term) for side in (gt, lt, ge, le)]
    return first_of(facts, lambda fact: (fact, require(fact, inside)))


def levels_of(term: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> range:
    """The integers that a monotone term seems to pass, or to come near, as x crosses the range."""
    if is_infinite(lower) or is_infinite(upper):
        return range(0)
    ends = [subs(term, {x: end}) for end in (lower, upper)]
    points = ctx.samples() if any(end.free for end in ends) else [{}]
    values = [approximate(end, point) for end in ends for point in points]
    values = [value for value in values if math.isfinite(value)]
    if not values or max(values) - min(values) > MAX_LEVELS:
        return range(0)
    return range(math.floor(min(values)) - 1, math.ceil(max(values)) + 1)


def zeros(term: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> list[Term]:
    """Suggestions for the zeros of the term in the range."""
    terms = coefficients(term, x)
    if terms and len(terms) == 2:
        return [-terms[0] / nonzero(terms[1], ctx)]
    parts = factors(term if term.op in ("mul", "pow", "sin", "cos") else factor(term, ctx))
    bases = [base for base, _ in map(as_power, parts) if x in base.free]
    if len(bases) != 1 or (term.op != "add" and bases != [term]):
        return [zero for base in bases for zero in zeros(base, x, lower, upper, ctx)]
    if terms and len(terms) == 3:
        c, b, a = terms
        gap = b**2 - 4 * nonzero(a, ctx) * c
        return [(-b + s * sqrt(gap)) / (2 * a) for s in (-1, 1)] if decide(ge(gap), ctx) else []
    equations = _inverted(term, x, lower, upper, ctx)
    return [zero for equation in equations for zero in zeros(equation, x, lower, upper, ctx)]


def _inverted(term: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> list[Term]:
    """Simpler terms that vanish where a * function(inner) + b, or a cos + b sin, does."""
    parts = monomials(term, x)
    constant = parts.pop(ONE, ZERO)
    functions = sorted(parts, key=lambda node: node.op)
    ops = [node.op for node in functions]
    if ops == ["cos", "sin"] and constant == ZERO and functions[0].args == functions[1].args:
        angles, period = [with_plain_angles(fn("atan", -parts[functions[0]] / parts[functions[1]]), ctx)], PI
    elif ops == ["exp", "exp"] and constant == ZERO:
        return [functions[0].args[0] - functions[1].args[0] - log(-parts[functions[1]] / parts[functions[0]])]
    elif len(ops) != 1:
        return []
    else:
        value, inner = -constant / parts[functions[0]], functions[0].args[0]
        if ops == ["pow"] and x not in (power := functions[0].args[1]).free:
            return [inner - value ** (1 / power)]
        if ops[0] not in ("sin", "cos"):
            targets = {"exp": [log(value)], "log": [exp(value)], "abs": [value, -value]}.get(ops[0], [])
            return [inner - target for target in targets]
        arc, shift = with_plain_angles(fn("asin", value), ctx), PI / 2 if ops == ["cos"] else ZERO
        angles, period = [arc - shift, PI - arc - shift], 2 * PI
    inner = functions[0].args[0]
    if not linear(inner, x):
        return []
    turns = levels_of(inner / period, x, lower, upper, ctx)
    return [inner - angle - num(n) * period for n in turns for angle in angles]
