"""Each field of each built-in function's record, against mpmath."""

import mpmath as mp
import pytest

from lemmacheck.formula.builtins import BUILTINS, builtins_that
from lemmacheck.formula.meanings import tree_of
from lemmacheck.formula.tree import Binary, Call, Const, Neg, Num

POINTS = [mp.mpf(n) / 7 for n in (-3000, -30, -13, -5, -1, 2, 6, 8, 16, 31, 3000)]
OPERATIONS = {"+": mp.fadd, "-": mp.fsub, "*": mp.fmul, "/": mp.fdiv, "^": mp.power}


def function(name):
    return {"abs": abs, "mod": mp.fmod}.get(name) or getattr(mp, name)


def value(node, u=None, v=None):
    match node:
        case Num(number):
            return mp.mpf(number.numerator) / number.denominator
        case Const("pi"):
            return +mp.pi
        case Neg(arg):
            return -value(arg, u, v)
        case Binary(op, left, right):
            return OPERATIONS[op](value(left, u, v), value(right, u, v))
        case Call(name, args):
            return function(name)(*[value(arg, u, v) for arg in args])
    return {"u": u, "v": v}[node.name]


def inside(name):
    return [u for u in POINTS if all((u > bound) == (">" in op) for op, bound in BUILTINS[name].domain)]


@pytest.mark.parametrize("name", builtins_that(lambda f: f.means))
def test_a_function_is_what_it_means(name):
    for u in inside(name)[1:-1]:
        arguments = (u, mp.mpf(3) / 11)[: BUILTINS[name].arity]
        assert mp.almosteq(value(tree_of(BUILTINS[name].means), *arguments), function(name)(*arguments), 1e-9)


@pytest.mark.parametrize("name", builtins_that(lambda f: f.slope))
def test_a_slope_is_the_derivative(name):
    for u in inside(name)[1:-1]:
        assert mp.almosteq(value(tree_of(BUILTINS[name].slope), u), mp.diff(function(name), u), 1e-9)


@pytest.mark.parametrize("name", builtins_that(lambda f: f.arity == 1))
def test_the_domain_parity_direction_and_bound_are_right(name):
    record, f = BUILTINS[name], function(name)
    values = [f(u) for u in inside(name)]
    assert all(mp.im(y) == 0 for y in values)
    assert name == "zeta" or all(mp.im(f(u)) != 0 for u in POINTS if u not in inside(name))
    if record.parity:
        sign = -1 if record.parity == "odd" else 1
        assert all(mp.almosteq(f(-u), sign * f(u)) for u in inside(name))
    if record.direction:
        assert values == sorted(values, reverse=record.direction < 0)
    if record.bound:
        assert 0.6 * value(tree_of(record.bound)) < max(map(abs, values)) <= value(tree_of(record.bound))
