"""Random claims: each `proved` and `refuted` is checked by an evaluator that shares no code with the prover.

LEMMACHECK_CLAIMS sets the number of claims, LEMMACHECK_EFFORT the effort and LEMMACHECK_SEED the seed.
"""

import operator
import os
from collections import Counter
from fractions import Fraction
from random import Random

import mpmath
import pytest
from mpmath import mpf

from lemmacheck.formula import tree
from lemmacheck.formula.read import parse_claim, parse_expr
from lemmacheck.prover.decide import decide

CLAIMS = int(os.environ.get("LEMMACHECK_CLAIMS", 2000))
EFFORT = float(os.environ.get("LEMMACHECK_EFFORT", 0.012))
SEED = int(os.environ.get("LEMMACHECK_SEED", 0))
DIGITS = 80
NOISE = mpf(10) ** -55


class NoValue(Exception):
    """The formula is undefined here."""


class Unclear(Exception):
    """Rounding hides the answer: the value is at a jump, or is beyond this precision."""


def power(base, exponent):
    if 0 < abs(base) < NOISE:
        raise Unclear
    if (base == 0 and exponent < 0) or (base < 0 and not mpmath.isint(exponent)):
        raise NoValue
    if abs(exponent) > 10**6:
        raise Unclear
    return base**exponent


def call(name, args):
    x = args[0]
    if name in ("max", "min"):
        return {"max": max, "min": min}[name](args)
    if name in ("floor", "ceil", "sign") and 0 < abs(x - mpmath.nint(x)) < NOISE * (1 + abs(x)):
        raise Unclear
    if name in ("sqrt", "log") and 0 < abs(x) < NOISE:
        raise Unclear
    if (name == "sqrt" and x < 0) or (name == "log" and x <= 0):
        raise NoValue
    if name in ("exp", "sinh", "cosh", "sin", "cos", "factorial", "erf") and abs(x) > 10**15:
        raise Unclear
    return abs(x) if name == "abs" else getattr(mpmath, name)(*args)


def evaluate(node, env):
    match node:
        case tree.Num(value):
            return mpf(value.numerator) / value.denominator
        case tree.Const(name):
            return +getattr(mpmath, name)
        case tree.Var(name):
            return env[name]
        case tree.Neg(arg):
            return -evaluate(arg, env)
        case tree.Call(name, args):
            return call(name, [evaluate(arg, env) for arg in args])
        case tree.Big("sum", body, var, lower, upper):
            first, last = int(evaluate(lower, env)), int(evaluate(upper, env))
            if last - first > 3000:
                raise Unclear
            return mpmath.fsum(evaluate(body, {**env, var: mpf(k)}) for k in range(first, last + 1))
        case tree.Big("integral", body, var, lower, upper):
            ends = [evaluate(lower, env), evaluate(upper, env)]
            return mpmath.quad(lambda t: evaluate(body, {**env, var: t}), ends, method="gauss-legendre")
    a, b = evaluate(node.left, env), evaluate(node.right, env)
    if node.op == "/" and abs(b) < NOISE:
        raise NoValue if b == 0 else Unclear
    operations = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": power}
    return operations[node.op](a, b)


def holds(prop, env):
    """None if the sides agree to 55 digits."""
    if isinstance(prop, tree.Member):
        return mpmath.isint(evaluate(prop.arg, env))
    if isinstance(prop, tree.And):
        parts = [holds(part, env) for part in prop.parts]
        return False if False in parts else None if None in parts else True
    left, right = evaluate(prop.left, env), evaluate(prop.right, env)
    gap = left - right
    if abs(gap) <= NOISE * (1 + abs(left)):
        return None
    return {"<": gap < 0, "<=": gap < 0, "=": False, "!=": True, ">=": gap > 0, ">": gap > 0}[prop.op]


def constant(rng):
    return rng.choice(["1", "2", "3", "(1/2)", "(1/3)", "(3/2)", "5", "(7/10)", "pi"])


def formula(rng, names, depth, smooth=False):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(names) if rng.random() < 0.75 else constant(rng)
    a, b = (formula(rng, names, depth - 1, smooth) for _ in range(2))
    forms = [f"({a} + {b})", f"({a} - {b})", f"({a}*{b})", f"({a})^2", f"({a}/(1 + ({b})^2))"] * 2
    forms += [f"{name}({a})" for name in ("exp", "sin", "cos", "atan", "tanh")]
    if not smooth:
        forms += [f"abs({a})", f"max({a}, {b})", f"min({a}, {b})", f"floor({a})", f"({a}/{b})", f"({a})^3"]
        forms += [
            f"sqrt({a})",
            f"log({a})",
            f"sqrt(abs({a}))",
            f"log(1 + ({a})^2)",
            f"sign({a})",
            f"erf({a})",
        ]
    return rng.choice(forms)


def interval(rng, name="x"):
    low = Fraction(rng.randint(-8, 6), rng.choice([1, 2, 4]))
    high = low + Fraction(rng.randint(1, 8), rng.choice([1, 2]))
    given = [
        f"{name} {rng.choice(['>=', '>=', '>'])} {low}",
        f"{name} {rng.choice(['<=', '<=', '<'])} {high}",
    ]
    return given, low, high


def number(value):
    return mpf(value.numerator) / value.denominator


def nudged(rng, value):
    """A decimal within a hair of the value, on either side."""
    digits = rng.choice([2, 4, 8, 14, 20])
    return f"({int(mpmath.floor(value * 10**digits)) + rng.randint(0, 1)}/10^{digits})"


def relation(rng):
    return rng.choice(["<", "<=", "<=", ">=", ">=", ">"])


def plain(rng):
    given = rng.choice([interval(rng)[0], [], ["x > 0"], ["x >= 0"]])
    return f"{formula(rng, ['x'], 2)} {relation(rng)} {formula(rng, ['x'], rng.randint(0, 2))}", given, []


def two_variables(rng):
    given = rng.choice(
        [["x > 0", "y > 0"], ["0 <= x", "x <= y"], ["x + y = 1"], interval(rng)[0] + interval(rng, "y")[0]]
    )
    sides = [formula(rng, ["x", "y"], depth) for depth in (2, 1)]
    return f"{sides[0]} {relation(rng)} {sides[1]}", given, []


def near_tie(rng):
    """The bound is the least value on a grid, moved by a hair."""
    text, (given, low, high) = formula(rng, ["x"], 2, smooth=rng.random() < 0.7), interval(rng)
    node, grid = parse_expr(text), [number(low + (high - low) * Fraction(k, 12)) for k in range(13)]
    least, at = min((evaluate(node, {"x": x}), x) for x in grid)
    return f"{text} {rng.choice(['>=', '>'])} {nudged(rng, least)}", given, [{"x": at}]


def narrow_window(rng):
    """True but for a dip, which may or may not reach below 0."""
    given, low, high = interval(rng)
    centre = low + (high - low) * Fraction(rng.randint(1, 9999), 10_000)
    u = f"(10^{rng.randint(2, 12)}*(x - ({centre})))"
    dip = rng.choice([f"max(0, 1 - abs({u}))", f"exp(-{u}^2)", f"1/(1 + {u}^2)"])
    base = rng.choice(["1", "(1 + sin(x)^2)", "(1 + abs(x))", "exp(x^2)", "(1 + x^2)"])
    depth = evaluate(parse_expr(base), {"x": number(centre)})
    return (
        f"{base} >= {rng.choice([nudged(rng, depth), '(1/2)', '100'])}*{dip}",
        given,
        [{"x": number(centre)}],
    )


def tangent(rng):
    """A function against a Taylor polynomial, whose last coefficient may be slightly off."""
    function, start, last = rng.choice(
        [
            ("exp(x)", "1 + x", "x^2/2"),
            ("exp(-x)", "1 - x + x^2/2", "(-x^3/6)"),
            ("cos(x)", "1", "(-x^2/2)"),
            ("sin(x)", "x", "(-x^3/6)"),
            ("log(1 + x)", "x", "(-x^2/2)"),
            ("sqrt(1 + x)", "1 + x/2", "(-x^2/8)"),
            ("atan(x)", "x", "(-x^3/3)"),
            ("cosh(x)", "1", "x^2/2"),
        ]
    )
    factor = rng.choice(["0", "1", "1", "(1 + 1/10^9)", "(1 - 1/10^9)", "(99/100)", "2"])
    given = rng.choice([["x >= 0"], ["x > 0"], ["x > -1"], ["0 <= x", "x <= 1"], ["-1/2 <= x", "x <= 0"], []])
    near = [{"x": side * mpf(10) ** -k} for k in (3, 11) for side in (1, -1)]
    return f"{function} {relation(rng)} {start} + {factor}*{last}", given, near


def integers(rng):
    terms = ["n", "n^2", "2^n", "factorial(n)", "sqrt(n)", "log(n + 1)", "(-1)^n", "floor(n/2)", "1/(n + 1)"]
    terms += [f"Sum({body}, (k, 1, n))" for body in ("k", "1/2^k", "1/(k*(k + 1))", "1/k^2", "(-1)^k")]
    a, b = rng.sample(terms, 2)
    claim = f"{a} {relation(rng)} {constant(rng)}*{b} + {rng.randint(-2, 3)}"
    return claim, ["n in Z", f"n >= {rng.randint(0, 5)}"], []


def identity(rng):
    a, b = formula(rng, ["x"], 1), formula(rng, ["x", "y"], 1)
    claim = rng.choice(
        [
            f"({a} + {b})^2 = ({a})^2 + 2*{a}*{b} + ({b})^2",
            f"sqrt(({a})^2) = {rng.choice([a, f'abs({a})'])}",
            f"log({a}*{b}) = log({a}) + log({b})",
            f"exp(log({a})) = {a}",
            f"{a}*{b}/({b}) = {a}",
            f"max({a}, {b}) + min({a}, {b}) = {a} + {b}",
            f"sin({a} + {b}) = sin({a})*cos({b}) {rng.choice('+-')} cos({a})*sin({b})",
            f"floor({a} + {constant(rng)}) = floor({a}) + 1",
        ]
    )
    slip = rng.choice(["", "", "", " + 1/10^30"])
    return claim + slip, rng.choice([[], ["x > 0", "y > 0"], ["x >= 1", "y >= x"]]), []


def integral(rng):
    body = rng.choice(["t^2", "exp(t)", "sin(t)", "cos(2*t)", "exp(-t^2)", "1/(9 + t^2)"])
    text = f"Integral({body}*{rng.choice(['1', 't', 'cos(t)'])}, (t, {rng.randint(-1, 1)}, {constant(rng)}))"
    return f"{text} {relation(rng)} {nudged(rng, evaluate(parse_expr(text), {}))}", [], []


KINDS = [plain] * 5 + [two_variables, near_tie, narrow_window, tangent, integers, identity] * 3 + [integral]
SAMPLES = [*map(Fraction, (0, 1, -1, 2, 3, -3, 5, 7, 12, 40)), *(Fraction(1, q) for q in (2, -2, 999, -999))]


def check_refuted(claim, witness):
    """A long witness gets more digits, so that it is not rounded onto the edge of the domain."""
    with mpmath.workdps(DIGITS + sum(map(len, witness.values()))):
        check_witness(claim, witness)


def check_witness(claim, witness):
    env = {name: evaluate(parse_expr(text), {}) for name, text in witness.items()}
    assert all(holds(hypothesis, env) is not False for hypothesis in claim.given)
    for hypothesis in claim.given:
        assert (
            holds(hypothesis, env) or hypothesis.op in ("<=", ">=", "=") or near_but_not_at(hypothesis, env)
        )
    assert holds(claim.conclusion, env) is not True
    if holds(claim.conclusion, env) is None and claim.conclusion.op in ("<=", ">=", "="):
        raise Unclear


def near_but_not_at(link, env):
    if evaluate(link.left, env) == evaluate(link.right, env):
        return False
    raise Unclear


def check_proved(claim, planted, rng):
    bounds = [
        evaluate(h.right, {})
        for h in claim.given
        if isinstance(h, tree.Compare) and not tree.free_variables(h.right)
    ]
    pool = [*map(number, SAMPLES), *bounds, *(mpf(rng.uniform(-8, 12)) for _ in range(12))]
    pool += [(a + b) / 2 for a in bounds for b in bounds]
    points = [dict.fromkeys(claim.variables, value) for value in pool]
    points += [
        {name: rng.choice(pool) for name in claim.variables} for _ in range(40 * (len(claim.variables) > 1))
    ]
    points += [{"x": x, "y": 1 - x} for x in pool if len(claim.variables) > 1]
    for env in planted + (points if claim.variables else [{}]):
        try:
            truths = [(h, holds(h, env)) for h in claim.given]
            if all(truth or (truth is None and h.op in ("<=", ">=", "=")) for h, truth in truths):
                assert holds(claim.conclusion, env) is not False, env
                if claim.conclusion.op in ("<", ">") and all(abs(v) <= 3 for v in env.values()):
                    sides = [evaluate(side, env) for side in (claim.conclusion.left, claim.conclusion.right)]
                    assert sides[0] != sides[1] or not mpmath.isint(sides[0] * 8) or planted, env
        except Unclear:
            continue


@pytest.mark.parametrize("part", range(4))
def test_no_verdict_on_a_random_claim_is_wrong(part):
    tally, wrong = Counter(), []
    with mpmath.workdps(DIGITS):
        for index in range(part, CLAIMS, 4):
            rng = Random(f"{SEED} {index}")
            try:
                text, given, planted = rng.choice(KINDS)(rng)
            except (NoValue, Unclear):
                text, given, planted = plain(rng)
            claim = parse_claim(text, given)
            decision = decide(claim, effort=EFFORT)
            try:
                assert decision.verdict != "error", decision.reason
                if decision.verdict == "refuted":
                    check_refuted(claim, decision.witness)
                elif decision.verdict == "proved":
                    check_proved(claim, planted, rng)
                tally[str(decision.verdict)] += 1
            except Unclear:
                tally["not checked"] += 1
            except (AssertionError, NoValue) as error:
                wrong.append(f"{decision.verdict} {decision.witness}: {decision.read_as} ({error!r:.200})")
    print(dict(tally))
    assert not wrong, "\n".join(wrong)
    total = sum(tally.values())
    assert (
        tally["refuted"] > 0.4 * total
        and tally["proved"] > 0.1 * total
        and tally["not checked"] < 0.02 * total
    )


def test_the_checks_catch_wrong_verdicts():
    with mpmath.workdps(DIGITS):
        with pytest.raises(AssertionError):
            check_proved(parse_claim("exp(x) > 1 + x"), [], Random(0))
        with pytest.raises(NoValue):
            check_proved(parse_claim("x/x = 1"), [], Random(0))
        with pytest.raises(AssertionError):
            check_refuted(parse_claim("x^2 >= x", ["x > 1"]), {"x": "1/2"})
        with pytest.raises(AssertionError):
            check_refuted(parse_claim("x^2 >= x"), {"x": "2"})
