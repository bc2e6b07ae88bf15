"""A real formula in x, continued to complex balls, for the error bounds of Gaussian quadrature.

Abs, max, floor and a piecewise formula continue as the branch that the real part selects. So the continuation
is holomorphic on a ball that meets no change of branch, no branch cut and no pole; with `analytic`, any other
ball gives a non-finite result. Without it the ball must be real, and the result holds the formula's values at
the points of the ball where it is defined.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from flint import acb, arb

from lemmacheck.errors import InputError
from lemmacheck.evaluate import functions, scalars
from lemmacheck.evaluate.evaluate import Env, Evaluator, Value
from lemmacheck.evaluate.expansion import Expansion
from lemmacheck.evaluate.scalars import Scalar
from lemmacheck.evaluate.signals import TooCostly, Undefined, Unsettled
from lemmacheck.formula import tree
from lemmacheck.formula.tree import Binary, Call, Expr, Prop

_UNKNOWN = acb("nan", "nan")
_MAX_TERMS = 1000
_POLYNOMIALS = {
    "legendre": "legendre_p",
    "hermite": "hermite_h",
    "chebyshevt": "chebyshev_t",
    "gegenbauer": "gegenbauer_c",
}
#: For each function with a branch cut, a region that avoids the cut and meets the real line in its domain.
_REGIONS: dict[str, Callable[[acb], bool]] = {
    "log": lambda z: z.real > 0,
    **dict.fromkeys(["asin", "acos", "atanh"], lambda z: abs(z.real) < 1),
    **dict.fromkeys(["atan", "asinh"], lambda z: abs(z.imag) < 1 or not z.real.contains(0)),
    "acosh": lambda z: z.real > 1,
}


class Continued(Expansion):
    """The values of a function of x on a ball. They are finite, or else `Unsettled` is raised."""

    __slots__ = ("analytic", "z")

    def __init__(self, z: acb, analytic: bool) -> None:
        if not z.is_finite():
            raise Unsettled("the ball may meet a singularity")
        self.z, self.analytic = z, analytic

    def _like(self, z: acb) -> Continued:
        return Continued(z, self.analytic)

    def __add__(self, other: Any) -> Continued:
        return self._like(self.z + _complex(other))

    def __mul__(self, other: Any) -> Continued:
        return self._like(self.z * _complex(other))

    def power(self, exponent: Value) -> Continued:
        base, exponent = self.z, _complex(exponent)
        whole = exponent.is_exact() and exponent.imag.is_zero() and exponent.real.is_integer()
        if exponent.is_finite() and (whole or base.real > 0):
            return self._like(base**exponent)
        if self.analytic or base.real < 0 or not exponent.real > 0:
            raise Unsettled("the ball may meet the branch cut of a power")
        return self._like(acb(arb(0).union(base.abs_upper() ** exponent.real)))

    def apply(self, name: str) -> Continued:
        if name == "zeta":
            raise InputError(f"f may not use {name}")
        if name not in _REGIONS or _REGIONS[name](self.z):  # the others have poles at worst
            return self._like(getattr(self.z, name)())
        value = _UNKNOWN if self.analytic else getattr(self.z, name)()
        return self._like(acb(value.real) if value.is_finite() and value.imag.contains(0) else _UNKNOWN)

    def sign(self) -> int:
        if self.z.is_zero() or not self.z.real.contains(0):
            return scalars.sign(self.z.real)
        raise Unsettled("the ball meets a change of branch")

    def absolute(self) -> Continued:
        return self._like(self.z.real_abs(self.analytic))

    def floor(self) -> Continued:
        return self._like(self.z.real_floor(self.analytic))

    def exponent_of(self, negative_base: Scalar) -> Continued:
        return self._like(_complex(negative_base)).power(self)


def _complex(value: Value) -> acb:
    return value.z if isinstance(value, Continued) else acb(scalars.ball(value))


class _Continuing(Evaluator):
    """Where a real ball meets a jump, both branches are taken. The polynomials are left to Arb."""

    def __init__(self, analytic: bool) -> None:
        super().__init__()
        self.analytic, self.visits, self.terms = analytic, 0, 0

    def value(self, node: Expr, env: Env) -> Value:
        self.visits += 1
        match node:
            case tree.Big(lower=lower, upper=upper):
                self.terms += (
                    max(scalars.plain(self.constant(self.value(Binary("-", upper, lower), env))), 0) + 1
                )
                if not self.terms <= _MAX_TERMS:
                    raise TooCostly("a sum has too many terms")
            case Call("sign", (arg,)):
                return Continued(_complex(self.value(arg, env)).real_sgn(self.analytic), self.analytic)
            case Call(name, (degree, *rest)) if name in _POLYNOMIALS:
                *parameters, z = (_complex(self.value(arg, env)) for arg in rest)
                n = functions.degree(self.value(degree, env), _MAX_TERMS)
                return Continued(getattr(z, _POLYNOMIALS[name])(n, *parameters), self.analytic)
            case tree.Cases(condition, then, otherwise) if (
                not self.analytic and self.truth(condition, env) is None
            ):
                first, second = (_complex(self.value(branch, env)) for branch in (then, otherwise))
                return Continued(first.union(second), self.analytic)
        return super().value(node, env)

    def truth(self, prop: Prop, env: Env) -> bool | None:
        try:
            return super().truth(prop, env)
        except Unsettled:
            if self.analytic:
                raise
            return None

    def power(self, base: Value, exponent: Value) -> Value:
        return base.power(exponent) if isinstance(base, Continued) else super().power(base, exponent)

    def on(self, formula: Expr, z: acb) -> acb:
        try:
            return _complex(self.value(formula, {"x": Continued(z, self.analytic)}))
        except TooCostly:
            raise InputError(f"f may have at most {_MAX_TERMS:,} terms in its sums, or as a degree") from None
        except (Undefined, Unsettled):
            return _UNKNOWN


def on_real_ball(formula: Expr, x: arb) -> arb:
    value = _Continuing(analytic=False).on(formula, acb(x))
    return value.real if value.is_finite() else arb("nan")


def on_complex_ball(formula: Expr, z: acb) -> acb:
    return _Continuing(analytic=True).on(formula, z)


def size(formula: Expr) -> int:
    """About how many nodes one evaluation visits. It refuses a formula that cannot be continued."""
    for node in tree.walk(formula):
        fixed: tuple[Expr, ...] = ()
        match node:
            case tree.Big("integral") | tree.Derivative() | tree.Const("oo"):
                raise InputError("f may not hold an integral, a derivative or an infinite sum")
            case tree.Member():
                raise InputError("the conditions in f must be comparisons")
            case tree.Big(lower=lower, upper=upper):
                fixed = lower, upper
            case Call(name, (degree, *_)) if name in _POLYNOMIALS:
                fixed = (degree,)
        if "x" in tree.free_variables(*fixed):
            raise InputError(
                "the limits of a sum in f, and the degree of a polynomial, must be fixed integers"
            )
    evaluator = _Continuing(analytic=False)
    evaluator.on(formula, acb(arb(0, 1)))
    return evaluator.visits
