"""`lemmacheck count`: the lattice points in a ball, exactly, or a labelled estimate beyond the limit."""

from typing import Annotated, Any

import typer

from lemmacheck.cli.output import JsonFlag, print_json

_DIGITS = 12


def command(
    dim: Annotated[int, typer.Option(help="The dimension d.")],
    radius: Annotated[str | None, typer.Option(help="The radius k, exactly: 2.5, sqrt(2), 18/0.25.")] = None,
    radius_squared: Annotated[str | None, typer.Option(help="The square of the radius instead.")] = None,
    method: Annotated[str, typer.Option(help="auto, or mpmath for a slower, independent count.")] = "auto",
    bounds: Annotated[bool, typer.Option("--bounds", help="Add the binomial and volume bounds.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Count the integer points in a closed ball."""
    from flint import fmpz

    from lemmacheck.approx.lattice import CountTooLarge, lattice_count, squared_radius

    n = squared_radius(radius_squared, radius)
    result: dict[str, Any] = {"dim": dim, "radius_squared": str(n), "method": method, "exact": True}
    try:
        # Python refuses to print an int of more than 4300 digits; FLINT does not.
        result["count"] = str(fmpz(lattice_count(dim=dim, radius_squared=n, method=method)))
    except CountTooLarge as error:
        if method != "auto":
            raise
        result |= {"method": "saddle-point", "exact": False, "count": None, "reason": str(error)}
        result["estimate"] = _estimate(dim, n)
    if bounds or not result["exact"]:
        result["bounds"] = _bounds(dim, n)
    if as_json:
        print_json(result)
    else:
        _print(result)


def _estimate(dim: int, n: int) -> str:
    from mpmath import nstr

    from lemmacheck.approx.lattice_saddle import estimate

    return nstr(estimate(dim, n), 6, strip_zeros=False)


def _bounds(dim: int, n: int) -> list[dict[str, str]]:
    """Each bound, rounded outwards, so that the printed number is a bound too."""
    from lemmacheck.approx.decimals import rounded
    from lemmacheck.approx.lattice_bounds import fact21_bounds

    return [
        {"side": bound.side, "name": bound.name, "value": rounded(bound.outer_end(), _DIGITS, bound.side)}
        for bound in fact21_bounds(dim, n)
    ]


def _print(result: dict[str, Any]) -> None:
    if result["exact"]:
        print(result["count"])
    else:
        print(f"about {result['estimate']} (a saddle-point estimate, not a count)")
        print(f"Not counted: {result['reason']}.")
    if "bounds" in result:
        print(f"Bounds, with n = k^2 = {result['radius_squared']}:")
        for row in result["bounds"]:
            print(
                f"  {'at least' if row['side'] == 'lower' else 'at most':8}  {row['value']:22}  {row['name']}"
            )
