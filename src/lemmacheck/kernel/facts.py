"""The library of facts about functions that the kernel may instantiate.

Each is a claim in the product's own syntax, which is true for all real values of its letters that meet its
hypotheses. The tests put each to the search for counterexamples.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lemmacheck.formula.read import parse_claim
from lemmacheck.kernel.terms.binders import subs
from lemmacheck.kernel.terms.core import Term, symbol
from lemmacheck.kernel.terms.logic import all_of
from lemmacheck.kernel.terms.work import Meter
from lemmacheck.kernel.translate import Translator


class Fact(NamedTuple):
    letters: str
    formula: str
    given: tuple[str, ...] = ()


def _same_sign(a: str, b: str) -> str:
    return " or ".join(f"({a} {relation} 0 and {b} {relation} 0)" for relation in ">=<")


def _slope(f: str) -> Fact:
    gap = f"{f}(u) - {f}(v)"
    return Fact("uv", f"({gap} <= u - v and {gap} >= v - u) or ({gap} >= u - v and {gap} <= v - u)")


def _below_line(f: str, line: str) -> Fact:
    right = f"u >= 0 and {f}(u) <= {line} and {f}(u) >= -{line}"
    return Fact("u", f"({right}) or (u <= 0 and {f}(u) >= {line} and {f}(u) <= -{line})")


_ONE, _TWO = ("g = exp(u)",), ("g = exp(u)", "h = exp(v)")
FACTS = {
    "abs": Fact("u", "abs(u) >= 0 and (abs(u) = u or abs(u) = -u)"),
    "max": Fact("uv", "max(u, v) >= u and max(u, v) >= v and (max(u, v) = u or max(u, v) = v)"),
    "min": Fact("uv", "min(u, v) <= u and min(u, v) <= v and (min(u, v) = u or min(u, v) = v)"),
    "sign": Fact("u", "(u > 0 and sign(u) = 1) or (u = 0 and sign(u) = 0) or (u < 0 and sign(u) = -1)"),
    "floor": Fact("u", "floor(u) <= u and floor(u) + 1 > u"),
    "ceil": Fact("u", "ceil(u) >= u and ceil(u) - 1 < u"),
    "parity": Fact("u", "(-1)^u = 1 or (-1)^u = -1", ("floor(u) = u",)),
    "exp against 1": Fact("gu", _same_sign("g - 1", "u"), _ONE),
    "exp increases": Fact("guhv", _same_sign("g - h", "u - v"), _TWO),
    "exp above its tangent at 0": Fact("gu", "u = 0 or (g > 1 + u and 1 > g*(1 - u))", _ONE),
    "exp above its tangent at 1": Fact("gu", "g >= e*u", _ONE),
    "exp is convex": Fact("guhv", "g >= h*(1 + u - v) and h >= g*(1 + v - u)", _TWO),
    "log against 0": Fact("u", _same_sign("log(u)", "u - 1"), ("u > 0",)),
    "power against its base": Fact("up", _same_sign("u^p - u", "(u - 1)*(p - 1)"), ("u > 0",)),
    "powers increase": Fact("uvp", _same_sign("u^p - v^p", "u - v"), ("u >= 0", "v >= 0", "p > 0")),
    "Bernoulli, convex": Fact(
        "up", "(p > 0 and p < 1) or u^p >= 1 + p*(u - 1)", ("u > 0 or (u = 0 and p >= 0)",)
    ),
    "Bernoulli, concave": Fact(
        "up", "p < 0 or p > 1 or u^p <= 1 + p*(u - 1)", ("u > 0 or (u = 0 and p >= 0)",)
    ),
    "erf increases": Fact("uv", _same_sign("erf(u) - erf(v)", "u - v")),
    "atan increases": Fact("uv", _same_sign("atan(u) - atan(v)", "u - v")),
    "asin increases": Fact("uv", _same_sign("asin(u) - asin(v)", "u - v"), ("-1 <= u <= 1", "-1 <= v <= 1")),
    "Pythagoras": Fact("u", "sin(u)^2 + cos(u)^2 = 1"),
    "slope of sin": _slope("sin"),
    "slope of cos": _slope("cos"),
    "slope of atan": _slope("atan"),
    "sin below its tangent": _below_line("sin", "u"),
    "atan below its tangent": _below_line("atan", "u"),
    "erf below its tangent": _below_line("erf", "2*u/sqrt(pi)"),
    "sign of sin": Fact("u", "(u <= 0 or u >= pi or sin(u) > 0) and (u >= 0 or u <= -pi or sin(u) < 0)"),
    "cos near 0": Fact("u", "cos(u) >= 1 - u^2/2 and (u <= -pi/2 or u >= pi/2 or cos(u) > 0)"),
    "range of erf": Fact("u", "erf(u) < 1 and erf(u) > -1"),
    "range of atan": Fact("u", "atan(u) < pi/2 and atan(u) > -pi/2"),
    "range of asin": Fact("u", "asin(u) <= pi/2 and asin(u) >= -pi/2", ("-1 <= u <= 1",)),
}


@cache
def _translated(name: str) -> tuple[Term, Term]:
    claim = parse_claim(FACTS[name].formula, FACTS[name].given)
    translator = Translator(claim, Meter(10_000))
    return all_of(*map(translator.met, claim.given)), translator.prop(claim.conclusion, translator.scope).term


def instance(name: str, values: Sequence[Term]) -> Term:
    """A fact at values that are defined. It is defined and true wherever its `condition` holds."""
    return subs(_translated(name)[1], dict(zip(map(symbol, FACTS[name].letters), values, strict=True)))


def condition(name: str, values: Sequence[Term]) -> Term:
    return subs(_translated(name)[0], dict(zip(map(symbol, FACTS[name].letters), values, strict=True)))
