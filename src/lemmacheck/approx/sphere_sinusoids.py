"""The Legendre coefficients of a sum of sinusoids, through Bessel functions.

By Gegenbauer's formula, E[exp(iwx) P_k(x)] = (iw/2)^k F_k / (d/2)_k under mu_d, where
F_k = 0F1(d/2 + k; -w^2/4) is J_(k + d/2 - 1)(w) divided by its leading term. Two values of F come from Arb,
and the rest from the recurrence F_(k-1) = F_k - w^2 F_(k+1) / (4 (d/2 + k - 1)(d/2 + k)), which is stable
downwards. Nothing is integrated, so the frequency costs nothing.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flint import acb, arb, ctx, fmpq

from lemmacheck.approx.sphere import energy
from lemmacheck.formula.tree import Binary, Call, Expr, Neg, Num, Var, free_variables, number

MAX_WAVES = 32
_ONE = number(1)


class Wave(NamedTuple):
    """The function a cos(wx) + b sin(wx)."""

    w: arb
    a: arb
    b: arb


def norm_and_energy(waves: Sequence[Wave], dim: int, degree: int) -> tuple[arb, arb]:
    """The squared norms of the sum of the waves, and of its part below `degree`."""
    half = arb(fmpq(dim, 2))
    norm = sum((wave.a * _bessel(half, wave.w) for wave in _product(waves, waves)), arb(0))
    columns = zip(*(_coefficients(wave, half, degree) for wave in waves), strict=True)
    return norm, arb(energy(dim, [sum(column[1:], column[0]) for column in columns]))


def _coefficients(wave: Wave, half: arb, count: int) -> list[arb]:
    quarter = wave.w * wave.w / 4
    values = [_bessel(half + count, wave.w), _bessel(half + count - 1, wave.w)] if count else []
    for k in range(count - 1, 0, -1):
        order = half + k
        values.append(values[-1] - quarter * values[-2] / (order * (order - 1)))
    phases, factor, coefficients = (wave.a, wave.b, -wave.a, -wave.b), arb(1), []
    for k in range(count):
        coefficients.append(phases[k % 4] * factor * values[count - k])
        factor *= wave.w / (2 * (half + k))
    return coefficients


def _bessel(order: arb, w: arb) -> arb:
    """0F1(order; -w^2/4). Arb is given the guard bits that its series or its asymptotic series cancels."""
    size = abs(w).mid()
    cancelled = (order * order / size).min(2 * size) if size > 1 else arb(0)
    with ctx.workprec(ctx.prec + min(int(float(cancelled)), 8 * ctx.prec)):
        value = (-w * w / 4).hypgeom_0f1(order)
    if value.rad() < arb(2) ** -(ctx.prec // 2) or size > 4 * ctx.prec:
        return value
    # The power series has magnified the radius of w. This F is a mean of cos(wx), so its slope is at most 1.
    with ctx.workprec(ctx.prec + int(2 * float(size))):
        return (-size * size / 4).hypgeom_0f1(order) + arb(0, abs(size - abs(w)).upper())


def as_waves(tree: Expr, constant: Callable[[Expr], arb]) -> list[Wave] | None:
    """The formula as a short sum of waves, if it is built from sines and cosines of affine functions."""
    if not free_variables(tree):
        return [Wave(arb(0), constant(tree), arb(0))]
    match tree:
        case Call("sin" | "cos" as name, (arg,)) if (line := _affine(arg, constant)) is not None:
            sine, cosine = line.real.sin_cos()
            return [Wave(line.imag, sine, cosine) if name == "sin" else Wave(line.imag, cosine, -sine)]
        case Neg(arg):
            return as_waves(Binary("*", arg, Neg(_ONE)), constant)
        case Binary("-", left, right):
            return as_waves(Binary("+", left, Neg(right)), constant)
        case Binary("/", left, right) if not free_variables(right):
            return as_waves(Binary("*", left, Binary("/", _ONE, right)), constant)
        case Binary("^", base, Num(power)) if power in (2, 3, 4, 5) and (first := as_waves(base, constant)):
            waves = first
            for _ in range(int(power) - 1):
                if len(waves := _product(waves, first)) > MAX_WAVES:
                    return None
            return waves
        case Binary("+" | "*" as op, left, right):
            if (first := as_waves(left, constant)) and (second := as_waves(right, constant)):
                waves = first + second if op == "+" else _product(first, second)
                return waves if len(waves) <= MAX_WAVES else None
    return None


def _product(left: Sequence[Wave], right: Sequence[Wave]) -> list[Wave]:
    waves = []
    for u, a, b in left:
        for v, c, d in right:
            if u.is_zero() or v.is_zero():
                waves.append(Wave(v, a * c, a * d) if u.is_zero() else Wave(u, a * c, b * c))
            else:
                waves.append(Wave(u + v, (a * c - b * d) / 2, (b * c + a * d) / 2))
                waves.append(Wave(u - v, (a * c + b * d) / 2, (b * c - a * d) / 2))
    return waves


def _affine(tree: Expr, constant: Callable[[Expr], arb]) -> acb | None:
    """p + qx as the complex number p + qi, which adds and scales in the same way."""
    if not free_variables(tree):
        return acb(constant(tree))
    match tree:
        case Var():
            return acb(0, 1)
        case Neg(arg) if (line := _affine(arg, constant)) is not None:
            return -line
        case Binary("+" | "-" | "*" | "/" as op, left, right):
            p, q = _affine(left, constant), _affine(right, constant)
            if p is None or q is None:
                return None
            if op in "+-":
                return p + q if op == "+" else p - q
            if q.imag.is_zero() or (op == "*" and p.imag.is_zero()):
                return p * q if op == "*" else p / q
    return None
