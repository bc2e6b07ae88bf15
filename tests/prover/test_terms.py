"""Normal forms, enclosures, derivatives and limits, against values worked out by mpmath or by hand."""

import mpmath
import pytest
from flint import arb

from lemmacheck.arithmetic.intervals import INF, Interval
from lemmacheck.kernel.terms import normal
from lemmacheck.kernel.terms.balls import enclose
from lemmacheck.kernel.terms.binders import big, subs
from lemmacheck.kernel.terms.core import ONE, OO, PI, ZERO, E, exp, fn, log, sqrt, symbol
from lemmacheck.kernel.terms.derivatives import diff
from lemmacheck.kernel.terms.logic import gt
from lemmacheck.prover import forms
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.context import Context, ProofSearch
from lemmacheck.prover.methods.limits import limit
from lemmacheck.prover.samples import approximate
from lemmacheck.prover.search import TOOLS

x, a = symbol("x"), symbol("a")
FUNCTIONS = [
    (sqrt(8 * x**2 - 8 * x + 2), lambda t: mpmath.sqrt(8 * t**2 - 8 * t + 2)),
    ((2 * x) ** (x / (x + 1)), lambda t: (2 * t) ** (t / (t + 1))),
    (log(6 * x**3 / (1 + x) ** 2), lambda t: mpmath.log(6 * t**3 / (1 + t) ** 2)),
    (
        fn("sin", PI / 3 - x) ** 3 * fn("cos", 2 * x),
        lambda t: mpmath.sin(mpmath.pi / 3 - t) ** 3 * mpmath.cos(2 * t),
    ),
    (fn("cos", 2 * fn("atan", x)) / fn("abs", x - 1), lambda t: mpmath.cos(2 * mpmath.atan(t)) / abs(t - 1)),
    (fn("tanh", x) * fn("erfc", x), lambda t: mpmath.tanh(t) * mpmath.erfc(t)),
]


@pytest.fixture
def ctx():
    return Context(ProofSearch(Budget(), TOOLS))


@pytest.mark.parametrize(("term", "function"), FUNCTIONS)
@pytest.mark.parametrize("point", [0.25, 2.5])
def test_values_are_kept(term, function, point, ctx):
    for form in (normal.expand, forms.factor, forms.linearize):
        assert approximate(form(term, ctx.assuming(gt(x))), {x: point}) == pytest.approx(function(point))
    assert approximate(diff(term, x), {x: point}) == pytest.approx(mpmath.diff(function, point))
    for top in (arb(point + 0.5), INF):
        lo, hi = enclose(term, {x: Interval(arb(point - 0.125), top)})
        assert all(lo <= float(function(point + step)) <= hi for step in (-0.1, 0, 0.2, 0.45))


@pytest.mark.parametrize(
    ("term", "point", "side", "value"),
    [
        (x * log(x), ZERO, 1, ZERO),
        ((1 + 1 / x) ** x, OO, -1, E),
        (sqrt(x**2 + x) - x, OO, -1, ONE / 2),
        (x * exp(x**2) * fn("erfc", x), OO, -1, 1 / sqrt(PI)),
        ((x - fn("sin", x)) / x**3, ZERO, -1, ONE / 6),
        (fn("acos", x) / sqrt(1 - x), ONE, -1, sqrt(2)),
        (exp(1 / x), ZERO, 1, OO),
        (exp(1 / x), ZERO, -1, ZERO),
        (fn("sin", x), OO, -1, None),
        (x**a, OO, -1, None),
    ],
)
def test_limits(term, point, side, value, ctx):
    found = limit(term, x, point, side, ctx)
    assert found == value or (None not in (found, value) and ctx.is_zero(found - value))


def test_substitution_does_not_capture():
    j, k = symbol("j", True), symbol("k", True)
    assert big("sum", j * x, j, 1, 3) == big("sum", k * x, k, 1, 3)
    assert approximate(subs(big("sum", j * x, j, 1, 3), {x: j}), {j: 10}) == 60
