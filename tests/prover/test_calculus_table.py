"""Each fact of the table against mpmath, which shares no code with the prover; and that each use is cited."""

import itertools
import operator
from fractions import Fraction

import mpmath as mp
import pytest

from lemmacheck.formula import tree
from lemmacheck.formula.read import parse_claim
from lemmacheck.library import table
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.engine import prove_claim

FUNCTIONS = {"abs": abs, "max": max, "chebyshevt": mp.chebyt}
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
GRID = {"n": (2, 5), "a": ("3/4", "2"), "b": ("3/2",), "s": ("3/5",), "w": ("-3/2", "1/2"), "p": ("1/3",)}
GRID |= {"x": ("-2/5", "1/7", "7/10", "9/2"), "y": ("5/3",), "t": ("4/5",), "r": ("-6/5",)}


def rational(value):
    value = Fraction(value)
    return mp.mpf(value.numerator) / value.denominator


def integral(node, point):
    def f(t):
        return value(node.body, point | {node.var: t})

    lower, upper = value(node.lower, point), value(node.upper, point)
    if "w" in point and "exp" not in repr(node):  # it oscillates and decays slowly
        return mp.quadosc(f, [lower, upper], omega=abs(point["w"]))
    return mp.quad(f, [lower, 0.5, upper])


def value(node, point):
    match node:
        case tree.Num(number):
            return rational(number)
        case tree.Const(name):
            return {"pi": mp.pi, "e": mp.e, "oo": mp.inf}[name]
        case tree.Var(name):
            return point[name]
        case tree.Neg(arg):
            return -value(arg, point)
        case tree.Binary(op, left, right):
            return OPERATORS[op](value(left, point), value(right, point))
        case tree.Call(name, args):
            return (FUNCTIONS.get(name) or getattr(mp, name))(*[value(arg, point) for arg in args])
        case tree.Derivative(body, var, order, at):
            return mp.diff(lambda x: value(body, point | {var: x}), value(at, point), order)
        case tree.Big("sum", body, var, lower, upper):
            indices = range(int(value(lower, point)), int(min(value(upper, point), 150)) + 1)
            return mp.fsum(value(body, point | {var: mp.mpf(k)}) for k in indices)
    return integral(node, point)


def truth(node, point):
    match node:
        case tree.And(parts) | tree.Or(parts):
            return (all if isinstance(node, tree.And) else any)(truth(part, point) for part in parts)
        case tree.Not(arg):
            return not truth(arg, point)
        case tree.Member(arg, _):
            return mp.isint(value(arg, point))
    left, right = value(node.left, point), value(node.right, point)
    return mp.almosteq(left, right, 1e-9, 1e-12) if node.op == "=" else ORDERS[node.op](left, right)


def test_the_table_is_small():
    assert len({fact.name for fact in table.FACTS}) == len(table.FACTS) <= 25


@pytest.mark.parametrize("fact", table.FACTS, ids=lambda fact: fact.name)
def test_each_fact_agrees_with_mpmath(fact):
    claim = parse_claim(fact.formula, fact.given)
    with mp.workdps(15):
        grid = itertools.product(*[map(rational, GRID[name]) for name in claim.variables])
        points = [dict(zip(claim.variables, values, strict=True)) for values in grid]
        points = [point for point in points if all(truth(given, point) for given in claim.given)]
        assert points
        assert [point for point in points if not truth(claim.conclusion, point)] == []


@pytest.mark.parametrize(
    ("fact", "text", "given"),
    [
        (table.GAMMA_RECURRENCE, "(n + 2)! = (n + 2)*(n + 1)*n!", ["n in Z", "n >= 0"]),
        (table.REFLECTION, "gamma(1/2)^2 = pi", []),
        (table.STIRLING, "n! >= sqrt(2*pi*n)*(n/e)^n", ["n in Z", "n >= 1"]),
        (table.LOG_CONVEXITY, "gamma(x + 1/3) <= x^(1/3)*gamma(x)", ["x > 0"]),
        (table.GAMMA_INTEGRAL, "Integral(x^p*exp(-2*x), (x, 0, oo)) = gamma(p + 1)/2^(p + 1)", ["p > 0"]),
        (table.GAUSSIAN_INTEGRAL, "Integral(cos(2*x)*exp(-x^2), (x, -oo, oo)) = sqrt(pi)/e", []),
        (table.DIRICHLET_INTEGRAL, "Integral(sin(x)^2/x^2, (x, 0, oo)) = pi/2", []),
        (table.BINOMIAL_THEOREM, "Sum(binomial(n, k)*2^k, (k, 0, n)) = 3^n", ["n in Z", "n >= 0"]),
        (table.EXPONENTIAL_SERIES, "Sum(k/k!, (k, 0, oo)) = e", []),
        (table.EVEN_ZETA, "zeta(4) = pi^4/90", []),
        (table.HERMITE_RECURRENCE, "hermite(n + 2, 0) = -2*(n + 1)*hermite(n, 0)", ["n in Z", "n >= 0"]),
    ],
)
def test_a_fact_is_cited_and_can_be_switched_off(fact, text, given):
    claim = parse_claim(text, given)
    assert fact.name in prove_claim(claim, Budget()).facts
    assert prove_claim(claim, Budget(0.05), table=False) is None
