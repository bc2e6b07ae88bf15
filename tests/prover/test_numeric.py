"""Enclosures against closed forms that mpmath evaluates, and what is undefined or must stay unsettled."""

from fractions import Fraction

import mpmath as mp
import pytest
from flint import arb, ctx

from lemmacheck.evaluate.evaluate import Evaluator
from lemmacheck.evaluate.point import Undefined, Unsettled, sides_at, truth_at, value_at
from lemmacheck.evaluate.scalars import ball, precision
from lemmacheck.formula.read import parse_expr, parse_function, parse_prop


def enclosure(text, bits=64):
    with precision(bits):
        return ball(Evaluator().value(parse_expr(text), {}))


@pytest.mark.parametrize(
    "text, value",
    [
        ("0^0 + Sum(k, (k, 3, 1)) + Product(k, (k, 3, 1))", 2),
        ("binomial(3, 5) + binomial(3, -1) + binomial(-2, 3) + binomial(1/2, 2)", Fraction(-33, 8)),
        ("mod(-7, 3) + (-2)^(-3) + (8/27)^(2/3)", 2 - Fraction(1, 8) + Fraction(4, 9)),
        ("sqrt(2)^2 + sin(pi) + exp(log(3)) + gamma(1/2)^2/pi + floor(3*pi/pi)", 9),
        ("atan(1)/pi + acos(-1/2)/pi + zeta(2)/pi^2 + log(8)/log(2)", Fraction(49, 12)),
        ("hermite(3, 2) + legendre(2, 3) + chebyshevt(3, 2) + gegenbauer(2, 3, 1)", 40 + 13 + 26 + 21),
        ("Piecewise((1/0, 1 > 2), (5, True))", 5),
        ("Subs(Derivative(x*abs(x), x), x, 0)", 0),
    ],
)
def test_exact_values(text, value):
    assert value_at(parse_expr(text), {}) == value


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Integral(abs(x), (x, -1, 2))", lambda: 2.5),
        ("Integral(max(0, cos(x)), (x, pi, -pi))", lambda: -2),
        ("Integral(floor(x^2), (x, 0, 2))", lambda: 5 - mp.sqrt(2) - mp.sqrt(3)),
        ("Integral(atan(2*x/(1 - x^2)), (x, 0, sqrt(3)))", lambda: mp.pi * (1 - 1 / mp.sqrt(3)) - mp.log(4)),
        ("Integral(1/sqrt(1 - x^2), (x, -1, 1))", lambda: +mp.pi),
        ("Integral(log(sin(x)), (x, 0, pi))", lambda: -mp.pi * mp.log(2)),
        ("Integral(1/sqrt(abs(x - 1/4)), (x, 0, 1))", lambda: 1 + mp.sqrt(3)),
        ("Integral(sqrt(1 - cos(x)), (x, 0, 4*pi))", lambda: 8 * mp.sqrt(2)),
        ("Integral(acos(cos(x)), (x, 0, 2*pi))", lambda: mp.pi**2),
        ("Integral(asin(x), (x, -1, 0))", lambda: 1 - mp.pi / 2),
        ("Integral(x^(-99/100), (x, 0, 1))", lambda: 100),
        ("Integral(sin(x)/x, (x, -oo, oo))", lambda: +mp.pi),
        ("Integral(sin(x)^2/x^2, (x, 0, oo))", lambda: mp.pi / 2),
        ("Integral(log(x)*sin(x)/x, (x, 0, oo))", lambda: -mp.euler * mp.pi / 2),
        ("Integral(sin(x^2), (x, 0, oo))", lambda: mp.sqrt(mp.pi / 8)),
        ("Integral(cos(2*x + 1)/(1 + x^2), (x, -oo, oo))", lambda: mp.pi * mp.cos(1) / mp.e**2),
        ("Integral(exp(-(x - 300)^2/2), (x, -oo, oo))", lambda: mp.sqrt(2 * mp.pi)),
        ("Integral(exp(-10^6*(x - 0.37)^2), (x, 0, 100))", lambda: mp.sqrt(mp.pi) / 1000),
        ("Integral(x/(exp(x) - 1), (x, 0, oo))", lambda: mp.zeta(2)),
        ("Integral(erfc(x), (x, 0, oo))", lambda: 1 / mp.sqrt(mp.pi)),
        ("Integral((pi/2 - atan(x))^2, (x, 0, oo))", lambda: mp.pi * mp.log(2)),
        ("Integral(exp(x - exp(x)), (x, -oo, oo))", lambda: 1),
        ("Integral(1/(x*log(x)^2), (x, 2, oo))", lambda: 1 / mp.log(2)),
        ("Integral(Integral(exp(x + y), (y, 0, x)), (x, 0, 1))", lambda: (mp.e - 1) ** 2 / 2),
        ("Sum(k^(-11/10), (k, 1, oo))", lambda: mp.zeta(mp.mpf(11) / 10)),
        ("Sum(log(k)/k^2, (k, 1, oo))", lambda: -mp.zeta(2, derivative=1)),
        ("Sum((-1)^k*log(k)/k, (k, 1, oo))", lambda: mp.log(2) * (mp.euler - mp.log(2) / 2)),
        ("Sum(sin(k)/k, (k, 1, oo))", lambda: (mp.pi - 1) / 2),
        ("Sum(1/(1 + k^2), (k, -oo, oo))", lambda: mp.pi * mp.coth(mp.pi)),
        ("Sum(2^k, (k, -oo, 3))", lambda: 16),
        ("Sum(100^k/factorial(k), (k, 0, oo))", lambda: mp.exp(100)),
        ("Sum(binomial(2*k, k)/(4^k*(k + 1)), (k, 0, oo))", lambda: 2),
        ("Sum(1/k, (k, 1, 10^30))", lambda: mp.harmonic(10**30)),
        ("Sum(log(k), (k, 1, 10^9))", lambda: mp.loggamma(10**9 + 1)),
        ("Product(1 + 1/k^2, (k, 1, oo))", lambda: mp.sinh(mp.pi) / mp.pi),
        (
            "Subs(Derivative(tanh(x)*asinh(x), x, 3), x, 1)",
            lambda: mp.diff(lambda x: mp.tanh(x) * mp.asinh(x), 1, 3),
        ),
        ("Subs(Derivative(Subs(Derivative(sin(x*y), x), x, 2), y), y, 1)", lambda: mp.cos(2) - 2 * mp.sin(2)),
        ("Subs(Derivative(Integral(exp(t*x), (x, 0, t)), t), t, 1)", lambda: mp.e + 1),
    ],
)
def test_an_enclosure_is_narrow_and_holds_the_value(text, expected):
    value = enclosure(text)
    with mp.workdps(40), precision(200):
        true = arb(mp.nstr(mp.mpf(expected()), 35))
        assert value.overlaps(true * arb(1, 1e-30))
        assert value.rad() < abs(true) * 1e-4


@pytest.mark.parametrize(
    "text",
    [
        "0*(1/0)",
        "0^(-1)",
        "(-8)^(1/3)",
        "tan(pi/2)",
        "gamma(-2)",
        "log(sin(pi))",
        "zeta(1)",
        "hermite(1/2, 0)",
        "Sum(k, (k, 0, 1/2))",
        "Sum(1/k, (k, 1, oo))",
        "Sum(1/(k - 5000)^2, (k, 1, 6000))",
        "Integral(1/x, (x, -1, 1))",
        "Integral(x/(1 + x^2), (x, -oo, oo))",
        "Integral(sqrt(x), (x, -1, 1))",
        "Subs(Derivative(abs(x), x), x, 0)",
        "Subs(Derivative(x^(3/2), x), x, 0)",
        "Subs(Derivative(floor(x), x), x, 1)",
    ],
)
def test_undefined(text):
    with pytest.raises(Undefined):
        value_at(parse_expr(text), {})


@pytest.mark.parametrize(
    "text",
    [
        "9^9^9^9",
        "Sum((-1)^k, (k, 0, oo))",
        "Integral(sin(x), (x, 0, oo))",
        "Integral(1/(x - sin(1))^2, (x, 0, 1))",
        "Integral(1/(x - x), (x, 0, 1))",
        "Sum(1/(k - 10^9)^2, (k, 1, oo))",
    ],
)
def test_no_value_is_given_for_what_diverges_or_is_too_large(text):
    with precision(64), pytest.raises((Unsettled, Undefined)):
        assert not ball(Evaluator(allowance=1e5).value(parse_expr(text), {})).is_finite()
        raise Unsettled


def test_truth_has_three_values():
    assert truth_at(parse_prop("log(1 + exp(x)) > x"), {"x": 1000}) is True
    assert truth_at(parse_prop("sin(x) > 2*x/pi"), {"x": parse_expr("pi/2")}) is False
    assert truth_at(parse_prop("factorial(10^9) > 10^(10^9)"), {}) is True
    assert truth_at(parse_prop("sin(1)^2 + cos(1)^2 = 1"), {}) is None
    assert truth_at(parse_prop("x > 0"), {"x": arb(0, 1)}) is None


def test_a_named_function_keeps_its_domain_and_gets_exact_arguments():
    square = parse_function("S(k)", None, ["k >= 1"], evaluate=lambda n: n + 1, takes=["k^2"])
    call = parse_expr("S(x)", [square])
    assert value_at(call, {"x": parse_expr("sqrt(2)")}, [square]) == 3
    with pytest.raises(Undefined):
        value_at(call, {"x": 0}, [square])


def test_sides_name_the_broken_link_with_enough_digits():
    sides = sides_at(parse_prop("0 <= log(1 + exp(x)) <= x"), {"x": 40})
    assert (sides.relation, sides.right) == ("log(1 + exp(x)) <= x", "40")
    assert sides.left.startswith("40.0000000000000000042")


def test_global_precision_is_restored():
    before = ctx.prec, ctx.cap
    with pytest.raises(Undefined):
        value_at(parse_expr("Integral(1/x, (x, 0, 1))"), {}, prec=200)
    assert (ctx.prec, ctx.cap) == before
