"""A_{n,d}(f), the distance in L^2(mu_d) from f to the polynomials of degree below n, as a rigorous enclosure.

A^2 is |f|^2 less the low-degree energy, which is the squared norm of the projection. Both are exact for a
polynomial with rational coefficients, come from Bessel functions for a sum of sinusoids, and otherwise from
quadrature. The precision rises until both are known to the digits asked for. No precision separates an exact
0 from a tiny number, so a value that stays within its error of 0 is returned as such.
"""

from collections.abc import Callable
from dataclasses import dataclass

from flint import arb, ctx, fmpq, fmpq_poly

from lemmacheck.approx import sphere, sphere_quadrature, sphere_sinusoids
from lemmacheck.approx.sphere_quadrature import Integrand, OutOfWork
from lemmacheck.errors import InputError
from lemmacheck.evaluate.continuation import on_real_ball, size
from lemmacheck.formula.read import parse_expr
from lemmacheck.formula.tree import Binary, Expr, Neg, Num, Var, free_variables

DIGITS = 30
MAX_DIM = 10**6
MAX_DEGREE = 1000
MAX_SINUSOID_DEGREE = 10**5
MAX_WORK = 500_000  # evaluations of a small formula
_GOAL_BITS = 112  # 30 digits, and over 3 more so that they round correctly


@dataclass(frozen=True)
class Distance:
    A: arb
    low_degree_energy: arb
    method: str

    @property
    def resolved(self) -> bool:
        return is_resolved(self.A) and is_resolved(self.low_degree_energy)


def is_resolved(value: arb) -> bool:
    """Whether the ball fixes 30 significant digits, or is exactly 0."""
    return bool(value.is_finite() and value.rel_accuracy_bits() >= _GOAL_BITS)


def sine_distance(half_waves: int | fmpq | arb, dim: int, degree: int) -> Distance:
    """A_{n,d} for f(x) = sin(pi * half_waves * x).

    >>> print(sine_distance(27, 3, 9).A.str(12, radius=False))
    0.703744813027
    """
    _check(dim, degree, MAX_SINUSOID_DEGREE)
    return _by_bessel(lambda: [sphere_sinusoids.Wave(arb.pi() * half_waves, arb(0), arb(1))], dim, degree)


def formula_distance(formula: str, dim: int, degree: int) -> Distance:
    """As `distance`, for a formula as text."""
    return distance(parse_expr(formula), dim, degree)


def distance(f: Expr, dim: int, degree: int) -> Distance:
    """A_{n,d}(f) for a formula in x that is bounded on [-1, 1]."""
    if others := [name for name in free_variables(f) if name != "x"]:
        raise InputError(f"f must be a formula in x alone, but it holds {others[0]}")
    _check(dim, degree, MAX_SINUSOID_DEGREE)
    if (polynomial := _as_polynomial(f)) is not None:
        return _exactly(polynomial, dim, degree)

    work = MAX_WORK / (1 + size(f) / 20)

    def constant(tree: Expr) -> arb:
        if not (value := on_real_ball(tree, arb(0))).is_finite():
            raise InputError("f holds a constant that is undefined, or too large")
        return value

    with ctx.workprec(256):
        if sphere_sinusoids.as_waves(f, constant):
            return _by_bessel(lambda: sphere_sinusoids.as_waves(f, constant) or [], dim, degree)
    _check(dim, degree, MAX_DEGREE)
    with ctx.workprec(256):
        for x in (arb(j) / 50.001 for j in range(-50, 51)):
            if not on_real_ball(f, x + 1e-9).is_finite():
                raise InputError(f"f is undefined, or too large, near x = {float(x):.2f}")
    return _by_quadrature(Integrand(f, work), dim, degree)


def _exactly(f: fmpq_poly, dim: int, degree: int) -> Distance:
    count = min(degree, f.length())
    moments, terms = sphere.moments(dim, f.length() + count), list(enumerate(f.coeffs()))
    powers = fmpq_poly([sum((c * moments[i + j] for i, c in terms if c), fmpq(0)) for j in range(count)])
    low = sphere.energy(dim, list(sphere.legendre_moments(dim, powers, count)))
    with ctx.workprec(2 * _GOAL_BITS):
        return Distance(arb(sphere.mean(dim, f * f) - low).sqrt(), arb(low), "exact")


def _by_bessel(waves: Callable[[], list[sphere_sinusoids.Wave]], dim: int, degree: int) -> Distance:
    for bits in (256 << i for i in range(8)):
        with ctx.workprec(bits):
            terms = waves()
            result = _distance(*sphere_sinusoids.norm_and_energy(terms, dim, degree), "Bessel functions")
        if result.resolved or bits**1.5 * (degree + 100) * len(terms) > 3e9:
            break
    if not _informative(result):
        raise InputError(
            "the Bessel functions pass the limit on precision; lower the degree or the frequency"
        )
    return result


def _by_quadrature(f: Integrand, dim: int, degree: int) -> Distance:
    result = None
    for bits in (144 << i for i in range(5)):
        before = f.work
        try:
            result = _distance(*sphere_quadrature.norm_and_energy(f, dim, degree, bits), "quadrature")
        except OutOfWork:
            break
        if result.resolved or 8 * (before - f.work) > f.work:
            break
    if result is None or not _informative(result):
        raise InputError(
            "f cannot be integrated within the limit on work: it oscillates too fast, has too many kinks, or "
            "is unbounded (sums and products of sines and cosines have no limit on their frequency)"
        )
    return result


def _distance(norm: arb, low: arb, method: str) -> Distance:
    with ctx.workprec(max(norm.bits(), 2 * _GOAL_BITS)):
        return Distance((norm - low).nonnegative_part().sqrt(), low, method)


def _informative(result: Distance) -> bool:
    """Whether each value is resolved, or at least is known to lie far below the other or below 1."""
    unit = result.low_degree_energy.sqrt() if is_resolved(result.low_degree_energy) else result.A
    noise = (unit.max(1) if is_resolved(unit) else arb(1)) * 1e-20
    return all(is_resolved(value) or value.rad() < noise for value in (result.A, result.low_degree_energy))


def _as_polynomial(tree: Expr) -> fmpq_poly | None:
    """The formula as a polynomial with rational coefficients, if it is one of modest size."""
    result = None
    match tree:
        case Num(value):
            result = fmpq_poly([fmpq(value.numerator, value.denominator)])
        case Var():
            result = fmpq_poly([0, 1])
        case Neg(arg) if (p := _as_polynomial(arg)) is not None:
            result = -p
        case Binary("^", base, Num(power)) if (
            power.denominator == 1 and (p := _as_polynomial(base)) is not None
        ):
            result = p ** int(power) if _size(p) * power <= 10**4 else None
        case Binary("+" | "-" | "*" | "/" as op, left, right):
            p, q = _as_polynomial(left), _as_polynomial(right)
            if p is not None and q is not None and (op != "/" or q.degree() == 0):
                result = p + q if op == "+" else p - q if op == "-" else p * q if op == "*" else p / q[0]
    return result if result is not None and _size(result) <= 10**4 else None


def _size(p: fmpq_poly) -> int:
    return int(max(20 * p.degree(), p.numer().height_bits(), p.denom().bit_length()))


def _check(dim: int, degree: int, most: int) -> None:
    if not 2 <= dim <= MAX_DIM:
        raise InputError("the dimension must be at least 2, and at most 10^6")
    if not 0 <= degree <= most:
        raise InputError(
            f"the degree must be at least 0, and at most {MAX_DEGREE:,} "
            f"({MAX_SINUSOID_DEGREE:,} for sinusoids and polynomials)"
        )
