"""One record for each built-in function: what the reader, the printers, the evaluator and the kernel know.

Formulas are in lemmacheck's own syntax, with u and v for the arguments. The tests check each field against
mpmath.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Builtin:
    arity: int | None = 1  # None is two or more
    latex: str = ""  # its command, if it has one
    means: str = ""  # the same function in terms of others, which is how the kernel knows it
    domain: tuple[tuple[Any, int], ...] = ()  # relations `u op bound`
    gaps: bool = False  # whether it is undefined at some further points: see `function_domain`
    slope: str = ""  # if given, the function is analytic inside its domain, and this is its derivative
    parity: Literal["odd", "even", ""] = ""
    direction: int = 0  # 1 if it never falls on its domain, and -1 if it never rises
    bound: str = ""  # the supremum of its size, if that is finite

    @property
    def total(self) -> bool:
        return not self.domain and not self.gaps

    @property
    def smooth(self) -> bool:
        """Whether it is analytic on the whole line."""
        return self.total and bool(self.slope)


_CLOSED_UNIT, _OPEN_UNIT = ((">=", -1), ("<=", 1)), ((">", -1), ("<", 1))
BUILTINS = {
    "sqrt": Builtin(means="u^(1/2)", domain=((">=", 0),), slope="1/(2*sqrt(u))", direction=1),
    "exp": Builtin(latex=r"\exp", slope="exp(u)", direction=1),
    "log": Builtin(latex=r"\log", domain=((">", 0),), slope="1/u", direction=1),
    "abs": Builtin(parity="even"),
    "sign": Builtin(parity="odd", direction=1, bound="1"),
    "floor": Builtin(direction=1),
    "ceil": Builtin(direction=1),
    "sin": Builtin(latex=r"\sin", slope="cos(u)", parity="odd", bound="1"),
    "cos": Builtin(latex=r"\cos", slope="-sin(u)", parity="even", bound="1"),
    "tan": Builtin(latex=r"\tan", means="sin(u)/cos(u)", gaps=True, slope="1 + tan(u)^2", parity="odd"),
    "asin": Builtin(
        latex=r"\arcsin",
        domain=_CLOSED_UNIT,
        slope="1/sqrt(1 - u^2)",
        parity="odd",
        direction=1,
        bound="pi/2",
    ),
    "acos": Builtin(
        latex=r"\arccos",
        means="pi/2 - asin(u)",
        domain=_CLOSED_UNIT,
        slope="-1/sqrt(1 - u^2)",
        direction=-1,
        bound="pi",
    ),
    "atan": Builtin(latex=r"\arctan", slope="1/(1 + u^2)", parity="odd", direction=1, bound="pi/2"),
    "sinh": Builtin(latex=r"\sinh", means="(exp(u) - exp(-u))/2", slope="cosh(u)", parity="odd", direction=1),
    "cosh": Builtin(latex=r"\cosh", means="(exp(u) + exp(-u))/2", slope="sinh(u)", parity="even"),
    "tanh": Builtin(
        latex=r"\tanh",
        means="1 - 2/(exp(2*u) + 1)",
        slope="1 - tanh(u)^2",
        parity="odd",
        direction=1,
        bound="1",
    ),
    "asinh": Builtin(means="log(u + sqrt(u^2 + 1))", slope="1/sqrt(u^2 + 1)", parity="odd", direction=1),
    "acosh": Builtin(
        means="log(u + sqrt(u^2 - 1))", domain=((">=", 1),), slope="1/sqrt(u^2 - 1)", direction=1
    ),
    "atanh": Builtin(
        means="(log(1 + u) - log(1 - u))/2", domain=_OPEN_UNIT, slope="1/(1 - u^2)", parity="odd", direction=1
    ),
    "erf": Builtin(slope="2*exp(-u^2)/sqrt(pi)", parity="odd", direction=1, bound="1"),
    "erfc": Builtin(means="1 - erf(u)", slope="-2*exp(-u^2)/sqrt(pi)", direction=-1, bound="2"),
    "gamma": Builtin(latex=r"\Gamma", gaps=True),
    "factorial": Builtin(means="gamma(u + 1)", gaps=True),
    "zeta": Builtin(latex=r"\zeta", domain=((">", 1),), direction=-1),
    "binomial": Builtin(2, gaps=True),
    "mod": Builtin(2, means="u - v*floor(u/v)", gaps=True),
    "hermite": Builtin(2, gaps=True),
    "legendre": Builtin(2, gaps=True),
    "chebyshevt": Builtin(2, gaps=True),
    "gegenbauer": Builtin(3, gaps=True),
    "max": Builtin(None, latex=r"\max", direction=1),
    "min": Builtin(None, latex=r"\min", direction=1),
}
#: Their first argument is the degree, and their last the variable.
POLYNOMIALS = ("hermite", "legendre", "chebyshevt", "gegenbauer")


def builtins_that(test: Callable[[Builtin], object]) -> tuple[str, ...]:
    return tuple(name for name, record in BUILTINS.items() if test(record))
