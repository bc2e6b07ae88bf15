"""The value of an integral, with the proof that it converges.

The range is cut into pieces on which the integrand has one formula. On a piece, a suggested antiderivative F
is accepted only if it is C^1 inside the piece and F' is the integrand. The integral is then the difference
of F's one-sided limits at the ends, which are its values there if F is continuous up to them. A sum is
integrated term by term only if every term converges. The caller vouches that the integrand is defined at all
but finitely many points.
"""

from __future__ import annotations

from lemmacheck.kernel.terms.binders import big, subs
from lemmacheck.kernel.terms.core import ONE, OO, PI, ZERO, Term, add, fn, is_infinite, is_whole
from lemmacheck.kernel.terms.derivatives import continuous, defined, diff, regular
from lemmacheck.kernel.terms.logic import all_of, eq, integer, le, lt
from lemmacheck.kernel.terms.normal import expand
from lemmacheck.prover.calculus import standard_integrals
from lemmacheck.prover.calculus.algebra import at, between, has_symbolic_power, linear, monomials, nodes
from lemmacheck.prover.calculus.antiderivatives import Integrator
from lemmacheck.prover.calculus.obligations import (
    Found,
    capped,
    check,
    decide,
    defined_without,
    first_of,
    given,
    maybe,
    nonzero,
    over,
    prove,
    require,
    require_defined,
    stated,
)
from lemmacheck.prover.calculus.pieces import pieces, switches
from lemmacheck.prover.calculus.shapes import has_no_denominator, linearized, with_plain_angles
from lemmacheck.prover.context import Context
from lemmacheck.prover.methods.limits import limit
from lemmacheck.prover.proof import Proof

MAX_SEARCH = 40_000  # steps in search of one antiderivative


def integral(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """The integral of f over x, a symbol of which the context says nothing."""
    return over(_oriented, f, x, lower, upper, ctx)


def in_order(lower: Term, upper: Term, ctx: Context) -> bool:
    if is_infinite(lower) or is_infinite(upper):
        check(lower != upper)
        return lower == -OO or upper == OO
    return ctx.holds(le(lower, upper)) or (not ctx.holds(le(upper, lower)) and decide(le(lower, upper), ctx))


def _oriented(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    if lower == upper and not is_infinite(lower):
        return Found(ZERO, Proof("integration", "the range has length zero"))
    if not in_order(lower, upper, ctx):
        value, proof = _oriented(f, x, upper, lower, ctx)
        return Found(-value, proof)
    _guard_empty(f, x, lower, upper, ctx)
    f = _with_half_angles(_with_sawteeth(f, x), x)
    return first_of((_periodic, _by_cosine, _piecewise), lambda rule: rule(f, x, lower, upper, ctx))


def _guard_empty(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> None:
    """Over a range of length zero the integrand need not be defined at all, so that becomes a case."""
    if not is_infinite(lower) and not is_infinite(upper) and not defined_without(f, x, ctx):
        nonzero(upper - lower, ctx)


def _with_sawteeth(f: Term, x: Term) -> Term:
    """With m the integer nearest u/pi, asin(sin u) is (-1)^m (u - m pi) and atan(tan u) is u - m pi."""
    values = {}
    for node in nodes(f, "asin", "atan"):
        for wave in nodes(node, "sin", "cos") if x in node.free else ():
            u = wave.args[0] + (PI / 2 if wave.op == "cos" else ZERO)
            m = fn("floor", u / PI + ONE / 2)
            if node.op == "asin" and node.args[0] == wave:
                values[node] = (-ONE) ** m * (u - m * PI)
            elif node == fn("atan", fn("tan", u)):
                values[node] = u - m * PI
    return subs(f, values)


def _with_half_angles(f: Term, x: Term) -> Term:
    """Under a root: 1 - cos u = 2 |sin(u/2)|^2, 1 + cos u = 2 |cos(u/2)|^2 and 1 - cos(u)^2 = |sin u|^2."""
    values = {}
    for node in nodes(f, "pow"):
        base, power = node.args
        if x in base.free and power.op == "num" and not is_whole(power):
            scale = monomials(base, x).get(ONE, ONE)
            for wave in nodes(base, "sin", "cos") if scale.op == "num" and scale.value > 0 else ():
                angle = wave.args[0] - (PI / 2 if wave.op == "sin" else ZERO)
                for form, size, root in (
                    (1 - wave, 2, fn("sin", angle / 2)),
                    (1 + wave, 2, fn("cos", angle / 2)),
                    (1 - wave**2, 1, fn("sin", angle)),
                    (wave**2, 1, wave),
                ):
                    if base == scale * form:
                        values[node] = (scale * size) ** power * fn("abs", root) ** (2 * power)
    return subs(f, values)


def _by_cosine(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """x = cos t, for Chebyshev polynomials."""
    check(nodes(f, "chebyshevt") and (lower, upper) == (-ONE, ONE))
    g = _with_half_angles(at(f, x, fn("cos", x)) * fn("sin", x), x)
    value, proof = integral(g, x, ZERO, PI, ctx)
    return stated(
        "substitution", (", putting a cosine for ", x), big("integral", f, x, lower, upper), value, proof
    )


def _periodic(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """Over a whole number of periods, an integral is the length times the mean over any one period."""
    check(not is_infinite(lower) and not is_infinite(upper))
    waves = [node for node in nodes(f, "sin", "cos", "floor", "ceil") if x in node.free]
    check(waves and (waves[0].op in ("floor", "ceil") or any(switches(f, x)) or has_symbolic_power(f, x)))
    slope, intercept = given(linear(waves[0].args[0], x))
    check(any(term.free for term in (slope, intercept, lower, upper)))
    u = ctx.fresh("u", False, f, x, lower, upper)
    g = expand(at(f, x, (u - intercept) / nonzero(slope, ctx)), ctx)

    def with_period(period: Term) -> Found:
        check(ctx.holds(integer(expand(slope * (upper - lower) / period, ctx))))
        check(ctx.is_zero(at(g, u, u + period) - g))
        check((slope, intercept, lower, upper) != (ONE, ZERO, ZERO, period))
        one = over(_piecewise, g, u, ZERO, period, ctx)
        how = (": the range is a whole number of periods of length ", period, " in ", waves[0].args[0])
        value = (upper - lower) * one.value / period
        return stated("periodicity", how, big("integral", f, x, lower, upper), value, one.proof)

    require_defined(intercept / slope, ctx)
    return first_of([PI, 2 * PI] if waves[0].op in ("sin", "cos") else [ONE], with_period)


def _piecewise(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    values, proofs = [], []
    cut = pieces(f, x, lower, upper, ctx)
    for body, a, b, notes in cut:
        value, proof = over(_one_piece, body, x, a, b, ctx)
        values.append(value)
        proofs += [*notes, proof]
    if len(proofs) == 1:
        return Found(values[0], proofs[0])
    points = [text for piece in cut[1:] for text in (", ", piece.lower)]
    how = (", cutting the range at ", *points[1:]) if points else ()
    return stated("integration", how, big("integral", f, x, lower, upper), add(*values), *proofs)


def _one_piece(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    if lower == upper or f == ZERO:
        return stated("integration", (), big("integral", f, x, lower, upper), ZERO)
    _guard_empty(f, x, lower, upper, ctx)
    rules = [_by_antiderivative, standard_integrals.integral]
    if is_infinite(lower) or is_infinite(upper) or has_symbolic_power(f, x):
        rules.reverse()
    parts = monomials(linearized(f, x, ctx), x)
    if list(parts) != [f] and not nodes(f, "apply"):
        rules.insert(0 if all(map(has_no_denominator, parts)) else 2, _termwise)
    return first_of(rules, lambda rule: rule(f, x, lower, upper, ctx))


def _termwise(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    """Each term splits into its own cases, so that their number does not multiply."""
    values = []
    proofs: list[Proof] = []
    for monomial, scale in monomials(linearized(f, x, ctx), x).items():
        proofs += require_defined(scale, ctx)
        value, proof = over(_one_piece, monomial, x, lower, upper, ctx)
        values.append(scale * value)
        proofs.append(proof)
    return stated("linearity", (), big("integral", f, x, lower, upper), add(*values), *proofs)


def _by_antiderivative(f: Term, x: Term, lower: Term, upper: Term, ctx: Context) -> Found:
    inside = ctx.assuming(between(lower, x, upper))
    primitive = capped(lambda: Integrator(x, ctx, inside).antiderivative(f), ctx, 0.6, MAX_SEARCH)
    proofs = [*require_defined(primitive, inside), *require(regular(primitive, x), inside)]
    if not inside.is_zero(gap := diff(primitive, x) - f):
        proofs.append(prove(eq(gap), inside, 0.3))
    ends = [end_value(primitive, x, end, side, lower, upper, ctx) for end, side in ((upper, -1), (lower, 1))]
    how = (", by the antiderivative ", primitive, ", checked by differentiation")
    proofs += [proof for _, notes in ends for proof in notes]
    return stated(
        "antiderivative",
        how,
        big("integral", f, x, lower, upper),
        with_plain_angles(ends[0][0] - ends[1][0], ctx),
        *proofs,
    )


def end_value(
    f: Term, x: Term, end: Term, side: int, lower: Term, upper: Term, ctx: Context
) -> tuple[Term, tuple[Proof, ...]]:
    """The finite limit at one end of a function that is regular between `lower` and `upper`."""
    if not is_infinite(end):
        value = at(f, x, end)
        proofs = maybe(lambda: require(at(all_of(defined(f), continuous(f, x)), x, end), ctx))
        if proofs is not None:
            return value, proofs
    if not is_infinite(lower) and not is_infinite(upper):
        nonzero(upper - lower, ctx)
        check(ctx.holds(lt(lower, upper)))
    value = given(limit(f, x, end, side, ctx))
    check(not is_infinite(value))
    return value, (Proof("limit", (f, " tends to ", value, " at ", end), require_defined(value, ctx)),)
