"""The closed forms of seeded random integrals, sums and products, against SciPy and plain addition."""

import math
import random
from fractions import Fraction
from itertools import pairwise

import pytest
from scipy.integrate import quad

from lemmacheck.kernel.terms.binders import big, subs
from lemmacheck.kernel.terms.core import OO, PI, fn, num, symbol
from lemmacheck.kernel.terms.logic import ge, le
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.calculus import hooks
from lemmacheck.prover.context import Context, ProofSearch
from lemmacheck.prover.samples import approximate
from lemmacheck.prover.search import TOOLS

A, N = symbol("a"), symbol("n", True)
POINTS = [(0, 0), (1, 1), (Fraction(-3, 2), 2), (Fraction(1, 3), 3), (-1, 0), (2, 5)]
FLOATS = {
    "abs": abs,
    "max": max,
    "min": min,
    "sign": lambda x: (x > 0) - (x < 0),
    "binomial": lambda n, k: math.comb(n, k) if k >= 0 else 0,
}


def in_floats(name, *args):
    return (FLOATS.get(name) or getattr(math, name))(*args)


# Each is written once, and is read with `f` as the prover's constructor or as the function of that name.
LINES = [
    lambda x, a, n: x,
    lambda x, a, n: 2 * x - 1,
    lambda x, a, n: a * x,
    lambda x, a, n: x - a,
    lambda x, a, n: n * x,
]
INTEGRANDS = [
    lambda f, x, u, n: x**2,
    lambda f, x, u, n: f("sin", u),
    lambda f, x, u, n: f("cos", u),
    lambda f, x, u, n: f("exp", -u),
    lambda f, x, u, n: f("abs", u),
    lambda f, x, u, n: f("max", 0, u),
    lambda f, x, u, n: f("sign", u),
    lambda f, x, u, n: f("abs", f("cos", u)),
    lambda f, x, u, n: f("max", f("sin", x), f("cos", x)),
    lambda f, x, u, n: f("abs", 2 * f("sin", u) + 1),
    lambda f, x, u, n: f("sign", f("sin", x) * f("cos", 2 * x)),
    lambda f, x, u, n: f("max", 0, 1 - 3 * f("cos", x)),
    lambda f, x, u, n: f("abs", f("cos", x) - 2 * f("sin", x)),
    lambda f, x, u, n: f("min", x**2, 1),
    lambda f, x, u, n: f("floor", x),
    lambda f, x, u, n: f("atan", u),
    lambda f, x, u, n: f("log", 1 + x**2),
    lambda f, x, u, n: f("sqrt", f("abs", u)),
    lambda f, x, u, n: f("sqrt", 1 + f("cos", x)),
    lambda f, x, u, n: f("asin", f("cos", x)),
    lambda f, x, u, n: 1 / (1 + x**2),
    lambda f, x, u, n: 1 / (2 + f("cos", u)),
    lambda f, x, u, n: f("abs", x) ** n,
    lambda f, x, u, n: f("sin", x) ** n,
]
SUMMANDS = [
    lambda f, k, a, n: k**2,
    lambda f, k, a, n: k - n,
    lambda f, k, a, n: a**k,
    lambda f, k, a, n: (-1) ** k,
    lambda f, k, a, n: 1 / 2**k,
    lambda f, k, a, n: 1 / (k + 1),
    lambda f, k, a, n: 1 / ((k + 1) * (k + 2)),
    lambda f, k, a, n: f("binomial", n, k),
    lambda f, k, a, n: f("binomial", n + 1, k - 1),
    lambda f, k, a, n: f("binomial", n + k, k),
    lambda f, k, a, n: f("binomial", 3, k),
    lambda f, k, a, n: 1 / f("factorial", k),
    lambda f, k, a, n: 1 / f("factorial", 2 * k + 1),
    lambda f, k, a, n: f("cos", a * k),
    lambda f, k, a, n: f("abs", 2 * k - n),
    lambda f, k, a, n: f("min", k, 2),
]


def at(term, a, n):
    return math.inf if term == OO else -math.inf if term == -OO else approximate(subs(term, {A: a, N: n}), {})


def random_integral(rng):
    parts = [(rng.choice(INTEGRANDS), rng.choice(LINES)) for _ in range(rng.choice([1, 2]))]
    lower, upper = rng.sample([num(0), num(-1), num(3), PI, -PI, 2 * PI, A], 2)
    if rng.random() < 0.2:
        parts.append((lambda f, x, u, n: f("exp", -(x**2)), LINES[0]))
        lower, upper = rng.choice([lower, -OO]), OO

    def body(f, x, a, n):
        return math.prod(part(f, x, line(x, a, n), n) for part, line in parts)

    def expected(a, n):
        start, stop = (max(-9, min(9, at(end, a, n))) for end in (lower, upper))
        cuts = [start + (stop - start) * i / 23 for i in range(24)]
        return sum(quad(lambda x: body(in_floats, x, float(a), n), *ends)[0] for ends in pairwise(cuts))

    x = symbol("x")
    return big("integral", body(fn, x, A, N), x, lower, upper), expected


def random_sum(rng):
    parts = rng.choices(SUMMANDS, k=rng.choice([1, 2, 2, 3]))
    op = "product" if rng.random() < 0.15 else "sum"
    lower, upper = rng.choice([num(0), num(1), num(2), N]), rng.choice([N, N - 1, N + 1, 2 * N, OO])
    if upper == OO:
        op, parts = "sum", [*parts[:2], lambda f, k, a, n: 1 / 9**k]

    def body(f, k, a, n):
        return math.prod(part(f, k, a, n) for part in parts)

    def expected(a, n):
        indices = range(int(at(lower, a, n)), int(min(at(upper, a, n), 80)) + 1)
        return (sum if op == "sum" else math.prod)(body(in_floats, k, float(a), n) for k in indices)

    k = symbol("k", True)
    return big(op, body(fn, k, A, N), k, lower, upper), expected


def is_evaluated(make, seed):
    """Whether a closed form is found. If one is, it must be right at each point."""
    term, expected = make(random.Random(seed))
    ctx = Context(ProofSearch(Budget(0.04), TOOLS)).assuming(ge(N), ge(A, -2), le(A, 2))
    found = hooks.evaluate(term, ctx)
    for a, n in POINTS if found else ():
        assert at(found.value, a, n) == pytest.approx(expected(a, n), rel=1e-4, abs=1e-4), (seed, term, a, n)
    return found is not None


@pytest.mark.filterwarnings("ignore::scipy.integrate.IntegrationWarning")
@pytest.mark.parametrize("make", [random_integral, random_sum])
def test_closed_forms_are_right(make):
    assert sum(is_evaluated(make, seed) for seed in range(40)) >= 10
