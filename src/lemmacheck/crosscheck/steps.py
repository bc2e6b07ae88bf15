"""The steps by which SymPy reduces a difference to 0. Each keeps the value of its argument.

A script holds the source of the steps that were taken, so it repeats exactly what was done. A step therefore
uses nothing but SymPy's exported names, and no other step.
"""

from typing import Any

from sympy import (
    Add,
    Derivative,
    Function,
    I,
    Integral,
    Piecewise,
    Rel,
    Subs,
    Sum,
    Symbol,
    cos,
    exp,
    expand,
    expand_func,
    expand_log,
    expand_trig,
    factor,
    factor_terms,
    gamma,
    gammasimp,
    integrate,
    powsimp,
    simplify,
    sin,
    solve,
)


def signs(e: Any) -> Any:
    """Decide conditions by factoring."""
    return e.replace(lambda r: isinstance(r, Rel), lambda r: r.func(factor(r.lhs - r.rhs), 0))


def derivatives(e: Any) -> Any:
    """Work out the derivatives."""
    return e.replace(lambda d: isinstance(d, Derivative | Subs), lambda d: d.doit(integrals=False))


def pieces(e: Any) -> Any:
    """Cut each integral where its integrand changes formula, if the order of those points is known."""
    for whole in e.atoms(Integral):
        body, (x, a, b) = whole.function.rewrite(Piecewise), whole.limits[-1]
        tests = [r for r in body.atoms(Rel) if r.has(x)]
        if len(whole.limits) > 1 or not tests or any((r.lhs - r.rhs).diff(x).has(x) for r in tests):
            continue
        cuts = {factor(c) for c in [a, b, *(c for r in tests for c in solve(r.lhs - r.rhs, x))]}
        below = {c: [factor(other - c).is_nonpositive for other in cuts] for c in cuts}
        if any(None in row for row in below.values()) or not factor(b - a).is_positive:
            continue
        ends = sorted(cuts, key=lambda c: sum(below[c]))
        ends, total = ends[ends.index(factor(a)) : ends.index(factor(b)) + 1], 0
        for p, q in zip(ends, ends[1:], strict=False):  # noqa: RUF007
            middle = {r: r.func(factor((r.lhs - r.rhs).subs(x, (p + q) / 2)), 0) for r in tests}
            total += Integral(body.xreplace(middle), (x, p, q))
        e = e.xreplace({whole: total})
    return e


def by_parts(e: Any) -> Any:
    """Integrate by parts until no integrand holds a derivative of an arbitrary function."""
    for whole in e.atoms(Integral):
        (x, a, b), body = whole.limits[-1], whole.function
        for d in body.atoms(Derivative):
            if len(whole.limits) == 1 and set(d.variables) == {x} and not (rest := body.diff(d)).has(d.expr):
                lower = d.expr.diff(x, d.derivative_count - 1)
                ends = (lower * rest).subs(x, b) - (lower * rest).subs(x, a)
                inside = body.xreplace({d: 0}) - lower * rest.diff(x)
                return by_parts(e.xreplace({whole: ends + Integral(inside, (x, a, b))}))
    return e


def primitives(e: Any) -> Any:
    """Name an antiderivative of each term that holds an arbitrary function, in that function's argument."""
    unknown, u = type(Function("f")), Symbol("_u", real=True)
    for whole in e.atoms(Integral):
        (x, a, b), total = whole.limits[-1], 0
        if len(whole.limits) > 1 or not any(isinstance(f.func, unknown) for f in whole.atoms(Function)):
            continue
        for term in Add.make_args(expand(expand_trig(expand(whole.function)))):
            inner = [f.args[0] for f in term.atoms(Function) if isinstance(f.func, unknown) and f.has(x)]
            if not inner:
                total += Integral(term, (x, a, b))
                continue
            y = min(inner, key=str)
            y = y if y.diff(x).is_nonzero and not y.diff(x).has(x) else x
            changed = term.subs(x, (u - y.subs(x, 0)) / y.diff(x)) / y.diff(x)
            for part in Add.make_args(expand(changed)):
                constant, rest = part.as_independent(u, as_Add=False)
                primitive = Function(f"primitive of {rest}")
                others = sorted(rest.free_symbols - {u}, key=str)
                total += constant * (primitive(y.subs(x, b), *others) - primitive(y.subs(x, a), *others))
        e = e.xreplace({whole: total})
    return e.replace(lambda f: isinstance(f.func, unknown), lambda f: f.func(*map(factor, f.args)))


def waves(e: Any) -> Any:
    """Integrate sines and cosines over finite ranges as exponentials, term by term."""
    for whole in e.atoms(Integral):
        (x, a, b), total = whole.limits[-1], 0
        if len(whole.limits) == 1 and whole.function.has(sin, cos) and a.is_finite and b.is_finite:
            for term in Add.make_args(expand(whole.function.rewrite([sin, cos], exp))):
                constant, rest = term.as_independent(x, as_Add=False)
                rate, w = expand(rest.diff(x) / rest / I), Symbol("_w", real=True, nonzero=True)
                if rate.has(x) or not rate.is_nonzero:
                    total += constant * integrate(powsimp(rest), (x, a, b))
                else:
                    wave = Integral(exp(I * w * x), x).doit().subs(w, rate)
                    total += constant * rest.subs(x, 0) * (wave.subs(x, b) - wave.subs(x, a))
            e = e.xreplace({whole: total})
    return e


def termwise(e: Any) -> Any:
    """Split each finite sum into its terms, and take out constant factors."""
    for whole in e.atoms(Sum):
        (k, a, b), index = whole.limits[-1], Symbol("_k", integer=True)
        if len(whole.limits) == 1 and a.is_finite and b.is_finite and not whole.function.has(index):
            terms = Add.make_args(expand(whole.function.subs(k, index)))
            e = e.xreplace({whole: Add(*(factor_terms(Sum(term, (index, a, b))) for term in terms))})
    return e


def evaluated(e: Any) -> Any:
    """Work out sums, products and integrals."""
    return e.doit()


def expanded(e: Any) -> Any:
    """Multiply out."""
    return expand(e)


def exponentials(e: Any) -> Any:
    """Write sines and cosines as exponentials, and multiply out."""
    return expand(expand(e).rewrite([sin, cos], exp))


def factored(e: Any) -> Any:
    """Bring to one denominator, after taking logarithms apart."""
    return factor(expand_log(e))


def gammas(e: Any) -> Any:
    """Write factorials and binomials by the Gamma function."""
    return factor(expand_func(gammasimp(e.rewrite(gamma))))


def simplified(e: Any) -> Any:
    """SymPy's general simplification."""
    return simplify(e)
