"""`lemmacheck separation`: A_{n,d}(f), and the widths at depth 2 and 3 that Daniely's paper derives from it.

The widths are the paper's repaired formulas, as they are defined in its claim files.
"""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.errors import InputError

if TYPE_CHECKING:
    from lemmacheck.formula.tree import Expr

_WIDTH_DIGITS = 12


def command(
    f: Annotated[str, typer.Argument(metavar="F", help="A formula in x, on [-1, 1]: 'sin(27*pi*x)'.")],
    dim: Annotated[int, typer.Option(help="The dimension d: the inputs are two unit vectors of R^d.")],
    degree: Annotated[int, typer.Option(help="n: the distance is to polynomials of degree at most n-1.")],
    eps: Annotated[str, typer.Option(help="The error allowed, as an L2 norm.")] = "0.1",
    weight_bound: Annotated[
        str | None, typer.Option(help="The bound B on the weights at depth 2; by default 2^d.")
    ] = None,
    lipschitz: Annotated[
        str | None,
        typer.Option(help="A Lipschitz constant of F, taken on trust; by default one is computed."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """How far F is from low degrees, and how wide a ReLU network of depth 2 or 3 is for F(<x, x'>)."""
    from lemmacheck.approx.sphere_distance import distance
    from lemmacheck.formula.plain import to_text
    from lemmacheck.formula.read import parse_expr

    tree = parse_expr(f)
    for flag, text in (("--eps", eps), ("--weight-bound", weight_bound), ("--lipschitz", lipschitz)):
        if text is not None:
            _require_positive(flag, text)
    found = distance(tree, dim, degree)
    result = {
        "read_as": to_text(tree),
        "dim": dim,
        "degree": degree,
        "method": found.method,
        **_enclosed("A", found.A),
        **_enclosed("low_degree_energy", found.low_degree_energy),
        "eps": eps,
        "weight_bound": (weight_bound := weight_bound or f"2^{dim}"),
        "depth2_width": _depth2(found.A, eps, weight_bound, dim, degree),
        **_depth3(tree, lipschitz or _lipschitz(tree), dim, eps),
    }
    if as_json:
        print_json(result)
    else:
        _print(result)


def _require_positive(flag: str, text: str) -> None:
    from flint import arb, ctx

    from lemmacheck.claims.context import exact
    from lemmacheck.evaluate.continuation import on_real_ball

    try:
        with ctx.workprec(128):
            value = on_real_ball(exact(text), arb(0))
    except InputError as error:
        raise InputError(f"{flag}: {error}") from None
    if not (value > arb(2) ** -(10**9) and value < arb(2) ** 10**9):
        raise InputError(f"{flag} must be a positive number, between 2^(-10^9) and 2^(10^9), not {text!r}")


def _enclosed(name: str, ball: Any) -> dict[str, Any]:
    """Only digits that the enclosure fixes are printed; a ball around 0 gives "0"."""
    from lemmacheck.approx.decimals import rounded
    from lemmacheck.approx.sphere_distance import DIGITS, is_resolved

    resolved = is_resolved(ball)
    digits = DIGITS if resolved else min(DIGITS, int((ball.rel_accuracy_bits() - 2) * 0.3))
    return {
        name: rounded(ball, digits) if digits >= 2 else "0",
        f"{name}_resolved": resolved,
        f"{name}_enclosure": [rounded(ball, DIGITS + 2, "lower"), rounded(ball, DIGITS + 2, "upper")],
    }


def _evaluate(statement: str, name: str, *arguments: int | str) -> Any:
    from flint import arb, ctx, fmpq

    from lemmacheck.claims.load import shipped

    value = shipped("daniely2017")[statement].definitions[name](*arguments, precision=256)
    if isinstance(value, Fraction):
        with ctx.workprec(256):
            return arb(fmpq(value.numerator, value.denominator))
    return value


def _as_formula(ball: Any, side: str) -> str:
    """An end of a positive ball, moved outwards to 128 bits, as exact text."""
    from flint import ctx

    with ctx.workprec(128):
        mantissa, exponent = getattr(ball, side)().man_exp()
    return f"{mantissa} * 2^({exponent})"


def _count(ball: Any, side: Any) -> str:
    """The whole numbers of neurons that a real bound allows: at least its ceiling, or at most its floor."""
    from flint import ctx

    from lemmacheck.approx.decimals import rounded

    with ctx.workprec(256):
        return rounded(ball.lower().ceil() if side == "lower" else ball.upper().floor(), _WIDTH_DIGITS, side)


def _depth2(A: Any, eps: str, weight_bound: str, dim: int, degree: int) -> str:
    """The bound rises with A and with N, so their lower ends give a valid one."""
    from flint import arb, ctx

    from lemmacheck.approx.sphere import harmonic_dimension

    if not A > 0:
        return "0"
    with ctx.workprec(256):
        root = _as_formula(arb(harmonic_dimension(dim, degree)).sqrt(), "lower")
    width = _evaluate("theorem-1", "depth2_width", _as_formula(A, "lower"), eps, weight_bound, dim, root)
    return _count(width, "lower")


def _lipschitz(f: "Expr") -> str | None:
    """An upper bound on |f'|, if f is built from continuous functions and the bound is finite."""
    from flint import ctx

    from lemmacheck.approx.decimals import rounded
    from lemmacheck.approx.largest_size import largest_size
    from lemmacheck.evaluate.differentiate import differentiate
    from lemmacheck.evaluate.signals import Unsettled

    try:
        slope = _with_signs(differentiate(f, "x", {}))
    except Unsettled:
        return None
    with ctx.workprec(128):
        bound = largest_size(slope)
        return None if bound is None or not bound < 2**4000 else rounded(bound, 8, "upper")


def _with_signs(slope: Any) -> Any:
    """The slope with sign(u) for u/|u|, which is bounded across a kink."""
    from lemmacheck.formula.tree import Binary, Call, map_children

    if isinstance(slope, Binary) and slope.op == "/" and slope.right == Call("abs", (slope.left,)):
        return Call("sign", (_with_signs(slope.left),))
    return map_children(slope, _with_signs)


def _depth3(f: "Expr", lipschitz: str | None, dim: int, eps: str) -> dict[str, str | None]:
    """Corollary 6 takes |f| <= 1 only to bound the last bias, which is f(0)."""
    from flint import arb, ctx

    from lemmacheck.approx.decimals import rounded
    from lemmacheck.evaluate.continuation import on_real_ball

    if lipschitz is None:
        return dict.fromkeys(["lipschitz", "depth3_width", "depth3_weight_bound"])
    with ctx.workprec(128):
        weights = _evaluate("corollary-6", "depth3_weights", lipschitz).max(abs(on_real_ball(f, arb(0))))
    return {
        "lipschitz": lipschitz,
        "depth3_width": _count(_evaluate("corollary-6", "depth3_width", lipschitz, dim, eps), "upper"),
        "depth3_weight_bound": rounded(weights, 8, "upper"),
    }


def _print(result: dict[str, Any]) -> None:
    print(f"f(x) = {result['read_as']}, d = {result['dim']}, n = {result['degree']}")
    for label, name in (("A", "A"), ("low-degree energy", "low_degree_energy")):
        low, high = result[f"{name}_enclosure"]
        doubt = "" if result[f"{name}_resolved"] else f"  (known only to lie in [{low}, {high}])"
        print(f"{label:17}  {result[name]}{doubt}")
    print(f"A ReLU network within {result['eps']} of f(<x, x'>):")
    condition = f"with weights at most {result['weight_bound']} (Theorem 1, with its square)"
    if result["depth2_width"] == "0":
        print(f"  depth 2  no lower bound on the width, {condition}")
    else:
        print(f"  depth 2  needs width {result['depth2_width']} or more, {condition}")
    if result["lipschitz"] is None:
        print("  depth 3  no Lipschitz constant was found; if f has one, give it with --lipschitz")
    else:
        print(
            f"  depth 3  width {result['depth3_width']} is enough, with weights at most "
            f"{result['depth3_weight_bound']} (Corollary 6, L = {result['lipschitz']})"
        )
