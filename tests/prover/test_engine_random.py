"""Random claims: whatever the engine proves must be defined and true on a grid, by mpmath.

Sample points would hide an unsound method by never offering it a false goal, so they are switched off here.
"""

import itertools
import random

import mpmath
import pytest

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context
from lemmacheck.prover.engine import prove_claim

GRID = [mpmath.mpf(k) / 4 for k in (-40, -12, -8, -5, -4, -2, -1, 0, 1, 2, 3, 4, 5, 8, 12, 40)]
DOMAINS = {
    "{} > 0": lambda v: v > 0,
    "{} >= 0": lambda v: v >= 0,
    "{} >= 1": lambda v: v >= 1,
    "{} < 0": lambda v: v < 0,
    "{} != 0": lambda v: v != 0,
    "0 <= {} <= 1": lambda v: 0 <= v <= 1,
    "abs({}) < 1": lambda v: abs(v) < 1,
    "{} in Z": lambda v: v == int(v),
    "{0} in Z and {0} >= 0": lambda v: v == int(v) and v >= 0,
    "{} in R": lambda v: True,
}
UNARY = {
    **{name: getattr(mpmath, name) for name in ("sqrt", "exp", "log", "sin", "cos", "atan", "asin", "erf")},
    **{name: getattr(mpmath, name) for name in ("floor", "ceil", "sign", "tanh")},
    "abs": abs,
}
BINARY = {
    "({} + {})": lambda a, b: a + b,
    "({} - {})": lambda a, b: a - b,
    "({}*{})": lambda a, b: a * b,
    "({}/{})": lambda a, b: a / b,
    "({}^{})": lambda a, b: a**b,
    "max({}, {})": max,
    "min({}, {})": min,
}


class TooLarge(Exception):
    pass


def real(value):
    if not isinstance(value, mpmath.mpf) or not mpmath.isfinite(value):
        raise ZeroDivisionError
    if abs(value) > 1e4 or 0 < abs(value - mpmath.nint(value)) < 1e-30:
        raise TooLarge  # or so near an integer that rounding may decide a floor, a sign or a domain
    return value


def expression(rng, names, depth):
    """A formula as text, and as a function of a point."""
    if depth == 0 or rng.random() < 0.15:
        if rng.random() < 0.65:
            name = rng.choice(names)
            return name, lambda point: point[name]
        number = rng.choice([0, 1, 1, 2, 2, 3, -1, 0.5])
        return f"({number})", lambda point: mpmath.mpf(number)
    left, f = expression(rng, names, depth - 1)
    if rng.random() < 0.4:
        name = rng.choice(list(UNARY))
        return f"{name}({left})", lambda point: real(UNARY[name](f(point)))
    right, g = expression(rng, names, depth - 1)
    form = rng.choice(list(BINARY))
    return form.format(left, right), lambda point: real(BINARY[form](f(point), g(point)))


def counterexample(op, f, g, points):
    for point in points:
        try:
            gap = f(point) - g(point)
        except TooLarge:
            continue
        except ZeroDivisionError:
            return point
        if gap < -1e-25 if op == ">=" else abs(gap) > 1e-25 if op == "=" else gap < -1e-25 or gap == 0:
            return point
    return None


def wrongly_proved(seed, count, effort=0.03):
    """The claims that were proved and fail on the grid, and how many were proved in all."""
    rng, wrong, proved = random.Random(seed), [], 0
    for _ in range(count):
        names = rng.choice([["x"], ["x", "y"]])
        domains = {name: rng.choice(list(DOMAINS)) for name in names}
        (left, f), (right, g) = expression(rng, names, rng.choice([2, 3])), expression(rng, names, 2)
        op = rng.choice([">=", ">=", ">=", ">", "="])
        text, given = f"{left} {op} {right}", [form.format(name) for name, form in domains.items()]
        if prove_claim(parse_claim(text, given), Budget(effort)) is not None:
            proved += 1
            axes = [filter(DOMAINS[domains[name]], GRID) for name in names]
            with mpmath.workdps(60):
                points = (dict(zip(names, row, strict=True)) for row in itertools.product(*axes))
                if (point := counterexample(op, f, g, points)) is not None:
                    wrong.append((text, given, point))
    return wrong, proved


@pytest.mark.parametrize("seed", [0, 1])
def test_what_is_proved_is_true(seed, monkeypatch):
    monkeypatch.setattr(Context, "plausible", lambda ctx, formula: True)
    wrong, proved = wrongly_proved(seed, 50)
    assert wrong == []
    assert proved >= 3
