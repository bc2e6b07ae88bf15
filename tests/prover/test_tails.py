"""Expansions on a half-line, and the tails drawn from them, against plain evaluation of random formulas."""

import os
from random import Random

from flint import arb, fmpq

from lemmacheck.evaluate import tails
from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.scalars import ball, precision
from lemmacheck.evaluate.signals import Undefined, Unsettled
from lemmacheck.formula.read import parse_expr
from lemmacheck.formula.tree import Big, number

FORMULAS = int(os.environ.get("LEMMACHECK_CLAIMS", 2000)) // 10
ATOMS = [
    "k",
    "k",
    "(1/k)",
    "(1/k)",
    "sqrt(k)",
    "log(k)",
    "(k/3 - 2)",
    "(k + 7)",
    "2",
    "pi",
    "(-1)^k",
    "(4/5)^k",
]
UNARY = [
    "exp",
    "log",
    "sin",
    "cos",
    "atan",
    "tanh",
    "erf",
    "erfc",
    "sqrt",
    "abs",
    "gamma",
    "cosh",
    "asinh",
    "floor",
]
WEIGHTS = [
    "1/k^2",
    "1/k^3",
    "sin(k)/k",
    "cos(2*k + 1)/sqrt(k)",
    "exp(-k/9)",
    "1/(k*log(k)^2)",
    "log(k)/k^(3/2)",
]


def formula(rng, depth):
    if depth == 0:
        return rng.choice(ATOMS)
    a, b = formula(rng, depth - 1), formula(rng, rng.randrange(depth))
    power = rng.choice(["2", "(-1)", "(1/3)", "(-3/2)", "sqrt(2)", b])
    forms = [f"({a} + {b})", f"({a} - {b})", f"({a}*{b})", f"({a}/{b})", f"({a})^({power})", f"max({a}, {b})"]
    return rng.choice(forms + [f"{name}({a})" for name in rng.sample(UNARY, 5)])


def expansion(node, start, integers):
    evaluator = Evaluator(allowance=40_000)
    return tails.expand(evaluator, lambda k: evaluator.value(node, {"k": k}), start, integers)


def test_an_expansion_holds_at_points_of_its_half_line():
    checked = 0
    with precision(64):
        for index in range(FORMULAS):
            rng = Random(index)
            text, start = formula(rng, rng.randint(1, 3)), rng.choice([4, 8, 32])
            node = parse_expr(text)
            try:
                terms = expansion(node, start, True).terms
            except (Unsettled, Undefined):
                continue
            checked += 1
            for k in (start, start + 1, 3 * start, 1001):
                total = arb(0)
                for factor, scale, _ in terms:
                    wave = (ball(scale.wave[0]) * k).sin_cos()[1 - scale.wave[1]] if scale.wave else 1
                    total += ball(factor) * scale.at(k) * wave
                try:
                    assert total.overlaps(ball(Evaluator().value(node, {"k": fmpq(k)}))), (text, start, k)
                except Unsettled:
                    continue
    assert checked > FORMULAS / 2


def test_two_tails_differ_by_what_lies_between_them():
    checked = 0
    with precision(64):
        for index in range(FORMULAS):
            rng = Random(index)
            text, integers = f"{formula(rng, rng.randint(0, 1))}*{rng.choice(WEIGHTS)}", index % 3 > 0
            node, start, stop = parse_expr(text), rng.choice([5, 8, 16]), 40
            between = Big(
                "sum" if integers else "integral", node, "k", number(start), number(stop - integers)
            )
            try:
                near, far = (tails.tail(expansion(node, end, integers)) for end in (start, stop))
                middle = ball(Evaluator(allowance=40_000).value(between, {}))
            except (Unsettled, Undefined):
                continue
            checked += 1
            assert (near - far).overlaps(middle), (text, start, integers)
    assert checked > FORMULAS / 3
