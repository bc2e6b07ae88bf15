"""Definitions and elementary facts. They are all that z3 is told about functions.

The tests put each to the search for counterexamples.
"""

from lemmacheck.library.fact import Fact


def _same_sign(a: str, b: str) -> str:
    return " or ".join(f"({a} {relation} 0 and {b} {relation} 0)" for relation in ">=<")


def _slope(f: str) -> Fact:
    gap = f"{f}(u) - {f}(v)"
    return Fact(
        f"slope of {f}", "uv", f"({gap} <= u - v and {gap} >= v - u) or ({gap} >= u - v and {gap} <= v - u)"
    )


def _lipschitz(f: str) -> Fact:
    return Fact(f"{f} is Lipschitz", "cuv", f"abs(c*({f}(u) - {f}(v))) <= abs(c*(u - v))")


def _below_line(f: str, line: str) -> Fact:
    right = f"u >= 0 and {f}(u) <= {line} and {f}(u) >= -{line}"
    return Fact(
        f"{f} below its tangent", "u", f"({right}) or (u <= 0 and {f}(u) >= {line} and {f}(u) <= -{line})"
    )


_ONE, _TWO = ("g = exp(u)",), ("g = exp(u)", "h = exp(v)")
_NATURAL = ("n in Z", "n >= 0", "k in Z", "k >= 0")
_BINOMIAL = ("n > -1", "k in Z or (k > -1 and n - k > -1)")
FACTS = (
    Fact("abs", "u", "abs(u) >= 0 and (abs(u) = u or abs(u) = -u)"),
    Fact("max", "uv", "max(u, v) >= u and max(u, v) >= v and (max(u, v) = u or max(u, v) = v)"),
    Fact("min", "uv", "min(u, v) <= u and min(u, v) <= v and (min(u, v) = u or min(u, v) = v)"),
    Fact("sign", "u", "(u > 0 and sign(u) = 1) or (u = 0 and sign(u) = 0) or (u < 0 and sign(u) = -1)"),
    Fact("floor", "u", "floor(u) <= u and floor(u) + 1 > u"),
    Fact("ceil", "u", "ceil(u) >= u and ceil(u) - 1 < u"),
    Fact("parity", "u", "(-1)^u = 1 or (-1)^u = -1", ("floor(u) = u",)),
    Fact("exp against 1", "gu", _same_sign("g - 1", "u"), _ONE),
    Fact("exp increases", "guhv", _same_sign("g - h", "u - v"), _TWO),
    Fact("exp above its tangent at 0", "gu", "u = 0 or (g > 1 + u and 1 > g*(1 - u))", _ONE),
    Fact("exp above its tangent at 1", "gu", "g >= e*u", _ONE),
    Fact("exp is convex", "guhv", "g >= h*(1 + u - v) and h >= g*(1 + v - u)", _TWO),
    Fact("log against 0", "u", _same_sign("log(u)", "u - 1"), ("u > 0",)),
    Fact("power against its base", "up", _same_sign("u^p - u", "(u - 1)*(p - 1)"), ("u > 0",)),
    Fact("powers increase", "uvp", _same_sign("u^p - v^p", "u - v"), ("u >= 0", "v >= 0", "p > 0")),
    Fact(
        "Bernoulli, convex",
        "up",
        "(p > 0 and p < 1) or u^p >= 1 + p*(u - 1)",
        ("u > 0 or (u = 0 and p >= 0)",),
    ),
    Fact(
        "Bernoulli, concave", "up", "p < 0 or p > 1 or u^p <= 1 + p*(u - 1)", ("u > 0 or (u = 0 and p >= 0)",)
    ),
    Fact("erf increases", "uv", _same_sign("erf(u) - erf(v)", "u - v")),
    Fact("atan increases", "uv", _same_sign("atan(u) - atan(v)", "u - v")),
    Fact("asin increases", "uv", _same_sign("asin(u) - asin(v)", "u - v"), ("-1 <= u <= 1", "-1 <= v <= 1")),
    Fact("Pythagoras", "u", "sin(u)^2 + cos(u)^2 = 1"),
    *map(_slope, ("sin", "cos", "atan")),
    *map(_lipschitz, ("sin", "cos", "atan")),
    _below_line("sin", "u"),
    _below_line("atan", "u"),
    _below_line("erf", "2*u/sqrt(pi)"),
    Fact("sign of sin", "u", "(u <= 0 or u >= pi or sin(u) > 0) and (u >= 0 or u <= -pi or sin(u) < 0)"),
    Fact("cos near 0", "u", "cos(u) >= 1 - u^2/2 and (u <= -pi/2 or u >= pi/2 or cos(u) > 0)"),
    Fact("range of erf", "u", "erf(u) < 1 and erf(u) > -1"),
    Fact("range of atan", "u", "atan(u) < pi/2 and atan(u) > -pi/2"),
    Fact("range of asin", "u", "asin(u) <= pi/2 and asin(u) >= -pi/2", ("-1 <= u <= 1",)),
    Fact(
        "binomial by Gamma",
        "nk",
        "binomial(n, k) = gamma(n + 1)/(gamma(k + 1)*gamma(n - k + 1))",
        ("n > -1", "k > -1", "n - k > -1"),
    ),
    Fact("binomial, both raised", "nk", "binomial(n, k) = (k + 1)/(n + 1)*binomial(n + 1, k + 1)", _BINOMIAL),
    Fact("binomial, top raised", "nk", "binomial(n, k) = (n - k + 1)/(n + 1)*binomial(n + 1, k)", _BINOMIAL),
    Fact("binomial, both lowered", "nk", "binomial(n, k) = n/k*binomial(n - 1, k - 1)", ("k in Z", "k >= 1")),
    Fact("binomial of none", "n", "binomial(n, 0) = 1"),
    Fact("binomial outside", "nk", "binomial(n, k) = 0", ("k in Z", "k < 0 or (n in Z and 0 <= n < k)")),
    Fact("binomial below a power", "nk", "binomial(n, k) <= n^k/k! and binomial(n, k) <= n^k", _NATURAL),
    Fact(
        "binomial as one term",
        "nkt",
        "binomial(n, k) <= (1 + t)^n/t^k",
        ("n in Z", "n >= 0", "k in Z", "t > 0"),
    ),
    Fact("first hermite", "x", "hermite(0, x) = 1 and hermite(1, x) = 2*x"),
    Fact("first chebyshevt", "x", "chebyshevt(0, x) = 1 and chebyshevt(1, x) = x"),
    Fact("first gegenbauer", "ax", "gegenbauer(0, a, x) = 1 and gegenbauer(1, a, x) = 2*a*x"),
)
