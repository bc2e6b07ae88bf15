"""`lemmacheck bounds`: the widths that the theorems of Hsu et al. give, as their claim files define them.

Each width rises with the count Q. So where Q would take long to count, a bound on it from Fact 21, taken on
the same side, gives a width that is still valid. A minimum width is a whole number, and does not fall when
delta does. So the lower bounds may be rounded up, and hold for every delta up to their stated 1/2.
"""

import math
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.errors import InputError

if TYPE_CHECKING:
    from lemmacheck.claims.context import Definition

Side = Literal["lower", "upper"]

_MAX_ORDER = 1000
_MAX_WORK = 1e9  # about a second
_EXACT_DIGITS, _ROUNDED_DIGITS = 60, 12
_PRECISION = 512


class _Theorem(NamedTuple):
    number: int
    side: Side
    definition: str
    holds_for: str


_SOME = "each symmetric distribution of features has a hard f = 4 eps T_K, with K in Z^d"
_SINE = "f = 4 sqrt(2) eps sin(pi (x1 + ... + xl)) is hard for every symmetric distribution of features"
_LIPSCHITZ = (
    _Theorem(10, "lower", "lipschitz_lower", _SOME),
    _Theorem(13, "lower", "lipschitz_sine_lower", _SINE),
    _Theorem(6, "upper", "lipschitz_width", "every L-Lipschitz f with |mean| <= L, under the features D_k"),
)
_SOBOLEV = (
    _Theorem(39, "lower", "sobolev_lower", _SOME),
    _Theorem(41, "lower", "sobolev_sine_lower", _SINE),
    _Theorem(35, "upper", "sobolev_width", "every periodic f of norm at most gamma, under the features D_k"),
)


def command(
    dim: Annotated[int, typer.Option(help="The dimension d of the cube [-1, 1]^d.")],
    eps: Annotated[str, typer.Option(help="The error allowed, as an L2 norm, exactly: 0.1, 1/3.")],
    lipschitz: Annotated[str | None, typer.Option(help="The Lipschitz constant L.")] = None,
    sobolev: Annotated[str | None, typer.Option(help="Or the bound gamma on the Sobolev norm.")] = None,
    order: Annotated[int | None, typer.Option(help="The order s of the Sobolev norm.")] = None,
    delta: Annotated[str, typer.Option(help="The probability of failure allowed.")] = "1/2",
    as_json: JsonFlag = False,
) -> None:
    """How many random ReLU features a Lipschitz or Sobolev function can need, by Hsu et al.'s theorems."""
    from lemmacheck.approx.lattice import check_dim

    point: dict[str, Any] = {"d": check_dim(dim), "eps": _positive("--eps", eps)}
    point["delta"] = _positive("--delta", delta)
    if not _holds("delta < 1", point):
        raise InputError(f"--delta is a probability of failure, and must be less than 1, not {delta!r}")
    result: dict[str, Any] = {"dim": dim, "eps": eps, "delta": delta}
    if lipschitz is not None and sobolev is None and order is None:
        theorems = _LIPSCHITZ
        point["L"] = _positive("--lipschitz", lipschitz)
        result["lipschitz"] = lipschitz
    elif lipschitz is None and sobolev is not None and order is not None:
        if not 1 <= order <= _MAX_ORDER:
            raise InputError(f"--order must be at least 1, and at most {_MAX_ORDER}")
        theorems = _SOBOLEV
        point |= {"gamma": _positive("--sobolev", sobolev), "s": order}
        result |= {"sobolev": sobolev, "order": order}
    else:
        raise InputError("give either --lipschitz L, or --sobolev GAMMA with --order S")
    rows = [_row(theorem, point) for theorem in theorems]
    lower = [row["width"] for row in rows if row["side"] == "lower" and row["applies"]]
    result |= {"lower": max(lower, key=_size, default="1"), "upper": rows[-1]["width"], "theorems": rows}
    if as_json:
        print_json(result)
    else:
        _print(result)


def _positive(flag: str, text: str) -> Any:
    from lemmacheck.claims.context import exact
    from lemmacheck.evaluate.point import Undefined

    try:
        tree = exact(text)
        if _holds("1e-100 <= x <= 1e100", {"x": tree}):
            return tree
    except (InputError, Undefined) as error:
        raise InputError(f"{flag}: {error}") from None
    raise InputError(f"{flag} must be a positive number, from 1e-100 to 1e100, not {text!r}")


def _holds(condition: str, point: dict[str, Any]) -> bool:
    from lemmacheck.evaluate.point import truth_at
    from lemmacheck.formula.read import parse_prop

    truth = truth_at(parse_prop(condition), point)
    if truth is None:
        raise InputError(f"cannot tell whether {condition}: write the numbers in a simpler form")
    return truth


def _row(theorem: _Theorem, point: dict[str, Any]) -> dict[str, Any]:
    from lemmacheck.claims.load import shipped
    from lemmacheck.evaluate.point import Unsettled
    from lemmacheck.formula.plain import to_text
    from lemmacheck.formula.tree import Member

    definition = shipped("hsu2021")[f"theorem-{theorem.number}"].definitions[theorem.definition]
    conditions = [to_text(part) for part in definition.function.domain if not isinstance(part, Member)]
    conditions += ["delta <= 1/2"] if theorem.side == "lower" else []
    unmet = [condition for condition in conditions if not _holds(condition, point)]
    row = {
        "theorem": f"hsu2021/theorem-{theorem.number}",
        "side": theorem.side,
        "holds_for": theorem.holds_for,
        "conditions": conditions,
        "unmet": unmet,
        "applies": not unmet,
    }
    try:
        return row | ({"width": None, "count": None} if unmet else _width(definition, point, theorem.side))
    except Unsettled:
        raise InputError(
            f"cannot tell on which side of a whole number the squared radius of Theorem {theorem.number} "
            "lies: write the numbers in a simpler form"
        ) from None


def _width(definition: "Definition", point: dict[str, Any], side: Side) -> dict[str, Any]:
    """The width, and the count that went into it. A first pass only learns which ball is counted."""
    from lemmacheck.claims.context import exact
    from lemmacheck.evaluate.point import value_at
    from lemmacheck.formula.tree import Call, Var, number

    def value(**changes: Any) -> Any:
        functions = [replace(f, **changes) if f.name == "Q" else f for f in definition.functions]
        call = Call(definition.function.name, tuple(map(Var, definition.function.params)))
        return value_at(call, point, functions, _PRECISION)

    balls = []

    def probe(radius_squared: int, dim: int) -> int:
        balls.append((dim, radius_squared))
        return 1

    width = value(evaluate=probe)
    if not balls:
        return {"width": _whole(width, side), "count": None}
    Q = _count(*balls[0], side)
    body = number(Q) if isinstance(Q, int) else exact("{} * 2^({})".format(*Q.man_exp()))
    return {
        "width": _whole(value(evaluate=None, takes=None, body=body), side),
        "count": {"radius_squared": str(balls[0][1]), "value": _whole(Q, side), "exact": isinstance(Q, int)},
    }


def _count(dim: int, n: int, side: Side) -> Any:
    """Q as an integer if that is quick, and otherwise its best bound on that side, as a ball of radius 0."""
    from flint import ctx

    from lemmacheck.approx.lattice import count_work, lattice_count
    from lemmacheck.approx.lattice_bounds import fact21_bounds

    if count_work(dim, n) <= _MAX_WORK:
        return lattice_count(dim=dim, radius_squared=n)
    balls = [bound.outer_end() for bound in fact21_bounds(dim, n) if bound.side == side]
    with ctx.workprec(_PRECISION):
        return max(ball.lower() for ball in balls) if side == "lower" else min(ball.upper() for ball in balls)


def _whole(bound: Any, side: Side) -> str:
    """A bound on a whole number, as a whole number; a long one is rounded outwards."""
    from flint import arb, ctx

    from lemmacheck.approx.decimals import rounded

    with ctx.workprec(_PRECISION):
        if isinstance(bound, int | Fraction):
            end = arb(math.ceil(bound) if side == "lower" else math.floor(bound))
        else:
            end = bound.lower().ceil() if side == "lower" else bound.upper().floor()
        return str(end.unique_fmpz()) if end < 10**_EXACT_DIGITS else rounded(end, _ROUNDED_DIGITS, side)


def _size(width: str) -> tuple[int, float | int]:
    """A key that orders the results of `_whole`."""
    digits, _, exponent = width.partition("e+")
    return (int(exponent), float(digits)) if exponent else (0, int(digits))


def _print(result: dict[str, Any]) -> None:
    print(f"lower  {result['lower']}")
    print(f"upper  {result['upper'] or 'none: no theorem applies'}")
    for row in result["theorems"]:
        name = row["theorem"].removeprefix("hsu2021/").replace("-", " ").title()
        if not row["applies"]:
            print(f"\n{name} does not apply: it needs {', '.join(row['unmet'])}")
            continue
        print(f"\n{name}: width {'at least' if row['side'] == 'lower' else 'at most'} {row['width']}")
        print(f"  {row['holds_for']}\n  given {', '.join(row['conditions'])}")
        if count := row["count"]:
            sign = (
                "="
                if count["exact"] and count["value"].isdigit()
                else {"lower": ">=", "upper": "<="}[row["side"]]
            )
            source = "" if count["exact"] else " (by Fact 21: an exact count would be slow)"
            print(f"  Q {sign} {count['value']} at floor(k^2) = {count['radius_squared']}{source}")
