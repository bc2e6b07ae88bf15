"""Formulas and callables as targets: values against mpmath, and the errors that a user can meet."""

import mpmath as mp
import numpy as np
import pytest

from lemmacheck import InputError
from lemmacheck.approx.targets import _FUNCTIONS, read_target
from lemmacheck.formula.builtins import BUILTINS

POINTS = np.array([[0.3, -0.7], [-0.45, 0.2], [0.9, 0.6]])


def test_every_built_in_function_has_an_evaluator():
    assert set(_FUNCTIONS) == set(BUILTINS)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sqrt(2)*sin(pi*(x1+x2))", lambda x, y: mp.sqrt(2) * mp.sin(mp.pi * (x + y))),
        ("3", lambda x, y: 3),
        ("-x1^3 + e^x2/2", lambda x, y: -(x**3) + mp.exp(y) / 2),
        ("max(x1, x2, 0) - min(x1, abs(x2))", lambda x, y: max(x, y, 0) - min(x, abs(y))),
        ("gamma(x1) + factorial(x2) + zeta(2 + x1)", lambda x, y: mp.gamma(x) + mp.fac(y) + mp.zeta(2 + x)),
        ("hermite(3, x1)*legendre(4, x2)", lambda x, y: mp.hermite(3, x) * mp.legendre(4, y)),
        ("gegenbauer(3, 2, x1) + chebyshevt(5, x2)", lambda x, y: mp.gegenbauer(3, 2, x) + mp.chebyt(5, y)),
        ("binomial(x1, 3) + binomial(-2, 3) + binomial(2, -1)", lambda x, y: x * (x - 1) * (x - 2) / 6 - 4),
        ("mod(x1, 1/4) + atanh(x2)", lambda x, y: x - mp.floor(4 * x) / 4 + mp.atanh(y)),
        ("Sum(x1^k/k, (k, 1, 3)) + Product(k, (k, 3, 1))", lambda x, y: x + x**2 / 2 + x**3 / 3 + 1),
        ("Piecewise((sqrt(x1), x1 > 0), (x2, True))", lambda x, y: mp.sqrt(x) if x > 0 else y),
        ("1/(1 + exp(2000*x1))", lambda x, y: 1 / (1 + mp.exp(2000 * x))),
    ],
)
def test_values(formula, expected):
    wanted = [float(expected(*map(mp.mpf, point))) for point in POINTS]
    assert read_target(formula, 2)(POINTS) == pytest.approx(wanted, rel=1e-12, abs=1e-14)


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("sqrt(x1)", r"undefined \(NaN\) at x = \(-0.45, 0.2\)"),
        ("sqrt(x1)^0", "undefined"),
        ("1/(1/(x1 - x1))", "undefined"),
        ("max(log(x1), 0)", "undefined"),
        ("Piecewise((1, sqrt(x1) > 0), (0, True))", "undefined"),
        ("exp(10000*x1)", "infinite"),
        ("9^9^9^9", "infinite"),
        ("x3", "holds x3, but in dimension 2 the variables are x1 to x2"),
        ("y", "holds y"),
        ("Integral(t, (t, 0, x1))", "cannot hold an integral"),
        ("Sum(Sum(x1, (j, 1, 1000)), (k, 1, 1000))", "limited to 10,000 terms"),
        ("legendre(10^9, x1)", "degree must be an integer"),
        (lambda x: x, r"returned shape \(3, 2\)"),
        (lambda x: x[0], r"returned shape \(2,\)"),
        (lambda x: 1j * x[:, 0], "real numbers"),
        (lambda x: x[:, 5], "raised IndexError"),
        (7, "a formula or a callable"),
    ],
)
def test_a_bad_target_is_named(target, message):
    with pytest.raises(InputError, match=message):
        read_target(target, 2)(POINTS)


def test_a_callable_cannot_spoil_the_points():
    points = POINTS.copy()
    read_target(lambda x: np.square(x, out=x)[:, 0], 2)(points)
    assert np.array_equal(points, POINTS)
