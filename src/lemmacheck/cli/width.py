"""`lemmacheck width`: measure how many random ReLU features a function needs."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lemmacheck.cli.output import JsonFlag, print_json, progress_bar
from lemmacheck.errors import InputError
from lemmacheck.report.replacing import require_replaceable, write_all

if TYPE_CHECKING:
    from lemmacheck.approx.widths import MinWidth
    from lemmacheck.claims.exhibits import Figure

_FORMATS = ("png", "svg", "pdf")
_TRIALS_DRAWN = 12


def command(
    target: Annotated[str, typer.Argument(help='A formula in x1..xd, such as "sin(pi*(x1+x2))".')],
    dim: Annotated[int, typer.Option(help="The dimension d.")],
    eps: Annotated[str, typer.Option(metavar="NUMBER", help="The L2 error allowed (not its square).")],
    delta: Annotated[str, typer.Option(metavar="NUMBER", help="The chance of missing it.")] = "0.5",
    features: Annotated[str, typer.Option(help="sphere, or lattice:K for D_k.")] = "sphere",
    measure: Annotated[str, typer.Option(help="cube or gaussian.")] = "cube",
    trials: Annotated[int | None, typer.Option(help="By default 101, or more if delta needs it.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same answer.")] = 0,
    max_width: Annotated[int, typer.Option(help='Beyond this, answer "more than".')] = 10_000,
    confidence: Annotated[float, typer.Option(help="The level of the interval.")] = 0.95,
    tolerance: Annotated[float, typer.Option(help="How closely fitted and held-out widths agree.")] = 0.05,
    plot: Annotated[Path | None, typer.Option(help="Draw error against width: .png, .svg or .pdf.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Worker processes; by default, one a core.")] = None,
    scheduler: Annotated[str | None, typer.Option(help="The address of a Dask scheduler.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Measure how many random ReLU features a function needs."""
    format: Any = plot and plot.suffix[1:].lower()
    if plot and format not in _FORMATS:
        raise InputError(f"{plot}: the plot's name must end in .png, .svg or .pdf")
    if plot:
        require_replaceable([plot], "give --plot another name")
    from lemmacheck.runner.width import min_width

    with progress_bar("Trials") as progress:
        result = min_width(
            target,
            dim=dim,
            eps=_number("eps", eps),
            delta=_number("delta", delta),
            features=features,
            measure=measure,
            trials=trials,
            seed=seed,
            max_width=max_width,
            confidence=confidence,
            tolerance=tolerance,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    if as_json:
        print_json(result.as_json())
    else:
        _print(result)
    if plot:
        from lemmacheck.report.figures import draw

        write_all(plot.parent, {plot.name: draw(_figure(result), format)})


def _number(name: str, text: str) -> float:
    try:
        return float(Fraction(text) if "/" in text else text)
    except (ValueError, ArithmeticError):
        raise InputError(f"{name} must be a number such as 0.25 or 1/4, not {text!r}") from None


def _width(width: int | None, result: "MinWidth") -> str:
    return str(width) if width else f"more than {result.max_width}"


def _print(result: "MinWidth") -> None:
    from lemmacheck.approx.widths import enough_trials

    low, high = result.interval
    fitted, held_out = (_width(width, result) for width in result.bracket)
    needed = enough_trials(result.delta, result.confidence)
    ends = f"{low} to {high}" if high else f"at least {low}"
    if result.min_width and result.trials < needed:
        ends += f" (bounding both ends takes {needed} trials)"
    print(f"MinWidth: {_width(result.min_width, result)}")
    print(f"{100 * result.confidence:g}% interval: {ends}")
    print(f"By fitted error: {fitted}; by held-out error: {held_out} (up to {result.points} points each)")
    print(f"Target: {result.target}, d = {result.dim}, eps = {result.eps:g}, delta = {result.delta:g}")
    print(f"Features: {result.features}, on the {result.measure}; {result.trials} trials, seed {result.seed}")


def _figure(result: "MinWidth") -> "Figure":
    """A trial stops soon after it reaches eps, so the quantile is known only down to eps."""
    import numpy as np

    from lemmacheck.approx.quantile import quantile
    from lemmacheck.claims.exhibits import Figure, Panel, Series

    curves = [run.curve for run in result.runs]
    widths = np.unique(np.geomspace(1, result.bracket[0] or result.max_width, 150).round())
    errors = np.array([y[np.searchsorted(x, widths, side="right") - 1] for x, y in curves])
    last = max(widths[-1], result.interval[1] or 1, *(x[-1] for x, _ in curves[:_TRIALS_DRAWN]))
    level = [quantile(column, result.delta) for column in errors.T]
    series = [
        Series("" if i else "single trials", x[1:].tolist(), y[1:].tolist(), style="dotted", colour=5)
        for i, (x, y) in enumerate(curves[:_TRIALS_DRAWN])
    ]
    series += [
        Series(
            f"{1 - result.delta:g}-quantile of the trials", widths.tolist(), level, style="line", colour=0
        ),
        Series(f"eps = {result.eps:g}", [1, last], [result.eps] * 2, style="dashed", colour=6),
    ]
    if result.min_width:
        marks = [width for width in (result.interval[0], result.min_width, result.interval[1]) if width]
        series.append(Series("MinWidth and its interval", marks, [result.eps] * len(marks), colour=1))
    title = f"{result.target}, d = {result.dim}: MinWidth {_width(result.min_width, result)}"
    return Figure("width", title, [Panel("width", "L2 error", series, title, x_log=True, y_log=True)])
