"""No float lies on a path to `proved` or `refuted`: each one is a share of the work, or is listed here."""

import ast
from pathlib import Path

import pytest
from flint import arb, ctx, fmpq

import lemmacheck
from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.decide import decide
from lemmacheck.prover.methods.encoding import _rounded

PACKAGE = Path(lemmacheck.__file__).parent
#: Calls whose float arguments are shares of the budget.
SHARES = {"show", "attempt", "prove", "capped", "_attempt", "Budget"}
EXACT_MATH = {"lcm", "gcd", "prod", "floor", "ceil", "comb", "factorial", "isqrt", "perm", "inf"}
#: Files, or names within them, whose floats cannot decide a verdict; by reason.
ALLOWED = {
    "suggests squares, which an exact combination then uses or not": [
        "theories/proving/gram.py",
        "prover/semidefinite.py",
        "prover/squares/sums.py",
        "prover/squares/gram.py",
    ],
    "shares of the work, and the clock": [
        "prover/budget.py",
        "prover/decide.py",
        "theories/decide.py",
        "prover/search.py",
        "prover/methods/solver.py:_serve",
        "prover/engine.py:_ROUNDS",
        "prover/calculus/obligations.py:SIDE_SHARE",
        "prover/calculus/obligations.py:prove",
        "prover/context.py:show",
        "evaluate/evaluate.py:__init__",
        "evaluate/point.py:settle",
        "evaluate/point.py:value_at",
        "prover/refute/exact.py:closed",
        "prover/refute/grid.py",
        "prover/refute/witness.py",
    ],
    "suggestions, which are then proved or judged exactly": [
        "prover/sampling.py",
        "prover/solutions.py",
        "prover/context.py:samples",
        "prover/samples.py:approximate",
        "prover/calculus/pieces.py:levels_of",
        "prover/calculus/shapes.py:with_plain_angles",
        "prover/methods/boxes.py:_width",
        "prover/methods/boxes.py:_widest",
        "prover/methods/isolation.py",
        "prover/refute/axis.py",
        "prover/refute/descent.py",
        "prover/refute/search.py",
    ],
    "an infinite limit, which is only compared": ["evaluate/evaluate.py:limit"],
    "what is shown once the verdict stands": [
        "evaluate/point.py:broken_link",
        "evaluate/point.py:_written",
        "evaluate/point.py:_texts",
        "prover/refute/script.py",
    ],
}


def is_float(node):
    if isinstance(node, ast.Constant):
        return isinstance(node.value, float)
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", "") == "float"
    if isinstance(node, ast.Attribute):
        return getattr(node.value, "id", "") == "math" and node.attr not in EXACT_MATH
    if isinstance(node, ast.ImportFrom):
        inexact = node.module == "math" and any(name.name not in EXACT_MATH for name in node.names)
        return inexact or (node.module or "").startswith(("numpy", "scipy"))
    if isinstance(node, ast.Import):
        return any(name.name.startswith(("numpy", "scipy")) for name in node.names)
    if isinstance(node, ast.BinOp) and isinstance(node.left, ast.Constant):
        negative_power = isinstance(node.op, ast.Pow) and isinstance(node.right, ast.UnaryOp)
        return negative_power or (isinstance(node.op, ast.Div) and isinstance(node.right, ast.Constant))
    return False


def floats(node, owner=""):
    """The name of the outermost function or constant around each float that is no share of the budget."""
    if is_float(node):
        yield owner
    if isinstance(node, ast.FunctionDef):
        owner = owner or node.name
    elif isinstance(node, ast.Assign) and not owner:
        owner = getattr(node.targets[0], "id", "")
    called = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
    for child in ast.iter_child_nodes(node):
        if not (called in SHARES and isinstance(child, ast.Constant | ast.IfExp | ast.keyword)):
            yield from floats(child, owner)


def test_every_float_is_accounted_for():
    allowed = {entry for entries in ALLOWED.values() for entry in entries}
    found = {
        (path.relative_to(PACKAGE).as_posix(), owner)
        for folder in ("arithmetic", "evaluate", "kernel", "prover", "theories")
        for path in (PACKAGE / folder).rglob("*.py")
        for owner in floats(ast.parse(path.read_bytes()))
    }
    places = {f"{file}:{owner}" for file, owner in found if file not in allowed}
    assert sorted(places - allowed) == []


@pytest.mark.parametrize("text", ["x < 1e-30", "float(x)", "math.sqrt(x)", "x < 1 / 3", "x < 10**-30"])
def test_a_float_is_noticed(text):
    assert list(floats(ast.parse(f"def f(x): return {text}"))) == ["f"]


@pytest.mark.parametrize("excess", [-1, 0, 1])
def test_a_tiny_bound_is_rounded_outwards(excess):
    value = fmpq(10**17 + excess, 10**47)
    with ctx.workprec(200):
        above, below = _rounded(arb(value).upper(), True, 4), _rounded(arb(-value).lower(), False, 4)
    assert fmpq(above.numerator, above.denominator) >= value
    assert fmpq(below.numerator, below.denominator) <= -value


@pytest.mark.parametrize(
    "text, given",
    [
        ("sin(1.00000000000000005e-30*sin(x)) <= 1e-30", "x > 1000"),
        ("10^30*sin((1+10^(-17))*sin(n)/10^30) <= 1", "n in Z"),
    ],
)
def test_what_lies_between_a_float_and_its_rational_is_not_proved(text, given):
    assert decide(parse_claim(text, [given]), effort=0.2).verdict != "proved"


def test_the_kernel_has_no_float_at_all():
    for path in (PACKAGE / "kernel").rglob("*.py"):
        assert not any(map(is_float, ast.walk(ast.parse(path.read_bytes())))), path
