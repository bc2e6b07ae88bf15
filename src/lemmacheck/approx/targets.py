"""The function to approximate: a formula in x1..xd or a Python callable, evaluated on many points at once.

A formula is evaluated in floats, straight from its tree. NaN stands for "undefined" and reaches the result
from any part that is needed, so `sqrt(x1)^0` is refused on the cube just as `sqrt(x1)` is.
"""

import functools
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from lemmacheck.errors import InputError
from lemmacheck.formula import tree
from lemmacheck.formula.tree import Expr, Node, free_variables

Floats = NDArray[np.float64]
#: Takes an array of shape (n, d), one point a row, and returns the n values.
Function = Callable[[Floats], Any]

MAX_TERMS = 10_000
MAX_DEGREE = 10_000
MAX_VALUE = 1e100


@dataclass(frozen=True)
class Target:
    """A function whose values are checked: real, finite, and one for each point."""

    function: Function
    name: str

    def __call__(self, points: Floats) -> Floats:
        values = self._raw(points)
        if values.shape != (len(points),):
            raise InputError(
                f"the target returned shape {values.shape} for points of shape {points.shape}; it must "
                f"return one value a row, shape ({len(points)},), as `lambda x: np.sin(x[:, 0])` does"
            )
        if values.dtype.kind not in "biuf":
            raise InputError(f"the target must return real numbers, not {values.dtype}")
        values = values.astype(float, copy=False)
        for row in np.flatnonzero(~(np.abs(values) < MAX_VALUE))[:1]:
            what = "undefined (NaN)" if np.isnan(values[row]) else f"infinite, or over {MAX_VALUE:g} in size,"
            place = ", ".join(f"{x:.4g}" for x in points[row, :8]) + ", ..." * (points.shape[1] > 8)
            raise InputError(f"the target is {what} at x = ({place})")
        return values

    def _raw(self, points: Floats) -> NDArray[Any]:
        try:
            with np.errstate(all="ignore"):
                return np.asarray(self.function(points.copy()))
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"the target raised {type(error).__name__}: {error} (it is called with an array of shape "
                f"{points.shape}, one point a row)"
            ) from error


def read_target(target: str | Function, dim: int) -> Target:
    """The target of a formula in x1..x<dim>, or of a callable."""
    if isinstance(target, Target):
        return target
    if callable(target):
        return Target(target, getattr(target, "__name__", type(target).__name__))
    if not isinstance(target, str):
        raise InputError(f"the target must be a formula or a callable, not {type(target).__name__}")
    from lemmacheck.formula.plain import to_text
    from lemmacheck.formula.read import parse_expr

    formula = parse_expr(target)
    for name in free_variables(formula):
        if not re.fullmatch(r"x[1-9][0-9]{0,8}", name) or int(name[1:]) > dim:
            known = "only variable is x1" if dim == 1 else f"variables are x1 to x{dim}"
            raise InputError(f"the target holds {name}, but in dimension {dim} the {known}")
    return Target(functools.partial(_on_points, formula), to_text(formula))


def _on_points(formula: Expr, points: Floats) -> Floats:
    columns = {f"x{i + 1}": column for i, column in enumerate(points.T)}
    return np.full(len(points), _value(formula, columns, MAX_TERMS))


def _value(node: Node, variables: Mapping[str, Any], terms: int) -> Any:
    """A float or an array; a proposition is 1, 0 or NaN. Sums below `node` may have `terms` terms."""

    def of(*nodes: Node) -> list[Any]:
        return [_value(child, variables, terms) for child in nodes]

    match node:
        case tree.Num(value):
            return np.float64(value if value < 1e308 else np.inf)
        case tree.Const("pi" | "e" as name):
            return np.float64(getattr(np, name))
        case tree.Var(name):
            return variables[name]
        case tree.Neg(arg):
            return -of(arg)[0]
        case tree.Binary(op, left, right):
            return _OPERATORS[op](*of(left, right))
        case tree.Call(name, args) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*of(*args))
        case tree.Big("sum" | "product"):
            return _big(node, variables, terms)
        case tree.Cases(condition, then, otherwise):
            truth, yes, no = of(condition, then, otherwise)
            return _where_defined(np.where(truth == 1, yes, no), truth)
        case tree.Compare(op, left, right):
            sides = of(left, right)
            return _where_defined(_RELATIONS[op](*sides), *sides)
        case tree.And(parts):
            return _FUNCTIONS["min"](*of(*parts))
        case tree.Or(parts):
            return _FUNCTIONS["max"](*of(*parts))
        case tree.Not(arg):
            return 1 - of(arg)[0]
    raise InputError(
        "a target formula cannot hold an integral, a derivative, an infinite sum or a test of membership; "
        "from Python, pass a callable instead"
    )


def _big(node: tree.Big, variables: Mapping[str, Any], terms: int) -> Any:
    limits = [_value(limit, variables, terms) for limit in (node.lower, node.upper)]
    if any(np.ndim(limit) or limit % 1 != 0 for limit in limits):
        raise InputError("in a target, the limits of a sum or product must be integers that are free of x")
    lower, upper = map(int, limits)
    if upper - lower >= terms:
        raise InputError(
            f"in a target, a sum or product is limited to {MAX_TERMS:,} terms, nested ones in all"
        )
    combine, total = (operator.add, np.float64(0)) if node.op == "sum" else (operator.mul, np.float64(1))
    for index in range(lower, upper + 1):
        inner = {**variables, node.var: np.float64(index)}
        total = combine(total, _value(node.body, inner, terms // (upper - lower + 1)))
    return total


def _only_if(condition: Any, value: Any) -> Any:
    return np.where(condition, value, np.nan)[()]


def _where_defined(value: Any, *arguments: Any) -> Any:
    return _only_if(~functools.reduce(operator.or_, map(np.isnan, arguments)), value)


def _power(base: Any, exponent: Any) -> Any:
    return _where_defined(_only_if((base != 0) | (exponent >= 0), base**exponent), base, exponent)


def _gamma(x: Any) -> Any:
    return _only_if((x > 0) | (x % 1 != 0), special.gamma(x))


def _degree(n: Any) -> Any:
    if not np.all((n % 1 == 0) & (n >= 0) & (n <= MAX_DEGREE)):
        raise InputError(f"in a target, a polynomial's degree must be an integer from 0 to {MAX_DEGREE:,}")
    return np.asarray(n).astype(int)


def _binomial(n: Any, k: Any) -> Any:
    """For an integer k and a negative n, C(n, k) = (-1)^k C(k - n - 1, k)."""
    integral = np.where(n < 0, (1 - 2 * (k % 2)) * special.binom(k - n - 1, k), special.binom(n, k))
    fractional = _only_if((n > -1) & (k > -1) & (n - k > -1), special.binom(n, k))
    return _where_defined(np.where(k % 1 == 0, np.where(k < 0, 0, integral), fractional), n, k)


def _polynomial(evaluate: Callable[..., Any]) -> Callable[..., Any]:
    return lambda n, *rest: _where_defined(evaluate(_degree(n), *rest), *rest)


_OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: _only_if(b != 0, a / b),
    "^": _power,
}
_RELATIONS: dict[str, Callable[..., Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in ("sqrt", "exp", "abs", "sign", "floor", "ceil", "mod")},
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
    **{name: getattr(np, name) for name in ("sinh", "cosh", "tanh", "asinh", "acosh")},
    "log": lambda x: _only_if(x > 0, np.log(x)),
    "atanh": lambda x: _only_if(abs(x) < 1, np.atanh(x)),
    "erf": special.erf,
    "erfc": special.erfc,
    "gamma": _gamma,
    "factorial": lambda x: _gamma(x + 1),
    "zeta": lambda s: _only_if(s > 1, special.zeta(s)),
    "binomial": _binomial,
    "hermite": _polynomial(special.eval_hermite),
    "legendre": _polynomial(special.eval_legendre),
    "chebyshevt": _polynomial(special.eval_chebyt),
    "gegenbauer": _polynomial(special.eval_gegenbauer),
    "max": lambda *args: functools.reduce(np.maximum, args),
    "min": lambda *args: functools.reduce(np.minimum, args),
}
