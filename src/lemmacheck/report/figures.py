"""Drawing a figure. The same figure gives the same bytes, whatever the user's matplotlib settings.

Series differ in marker as well as in colour, and the colours (after Okabe and Ito) stay apart for
colour-blind readers. Legends have rows of their own in the grid, so they cover no data.
"""

import io
import math
import re
import warnings
from collections.abc import Sequence
from typing import Any, Literal

import matplotlib
import matplotlib.figure
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.lines import Line2D
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from lemmacheck.claims.exhibits import Figure, Panel, Series
from lemmacheck.report.dollars import split_dollars

_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#444444", "#8C6D31")
_MARKERS = "os^DvPX"
_LINES = {"points": "none", "joined": "-", "line": "-", "dashed": "--", "dotted": ":"}
_STYLE = {
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.fontsize": 8,
    "svg.hashsalt": "lemmacheck",
    "pdf.fonttype": 42,
}
_NO_DATES: dict[str, dict[str, None]] = {
    "png": {"Software": None},
    "svg": dict.fromkeys(("Date", "Creator", "Format", "Type")),
    "pdf": dict.fromkeys(("CreationDate", "Creator", "Producer")),
}
_SPELLINGS = {"le": "leq", "ge": "geq", "tfrac": "frac", "lVert": "Vert", "rVert": "Vert"}
_LINE_HEIGHT, _LETTERS_PER_INCH = 0.17, 14  # of a legend's text; the height is in inches

#: A legend: each entry's text, with the look of its line.
_Legend = dict[str, dict[str, Any]]


def draw(figure: Figure, format: Literal["png", "svg", "pdf"], maths: bool = False) -> bytes:
    """The figure as a file, without its caption. With `maths`, `$...$` in its labels is typeset."""
    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    settings: Any = defaults | _STYLE
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        # A missing glyph, or a logarithmic axis with nothing on it, still leaves a usable picture.
        warnings.simplefilter("ignore")
        stream = io.BytesIO()
        _lay_out(figure.panels, maths).savefig(stream, format=format, dpi=170, metadata=_NO_DATES[format])
    return stream.getvalue()


def _lay_out(panels: Sequence[Panel], maths: bool) -> matplotlib.figure.Figure:
    if not panels:
        return matplotlib.figure.Figure(figsize=(1, 0.2))
    columns = 1 if len(panels) == 1 else 3 if len(panels) == 3 else 2
    width, height = {1: (5.4, 3.2), 2: (3.55, 2.7), 3: (2.45, 2.5)}[columns]
    looks = _looks(panels)
    legends = [
        {series.label: look for series, look in zip(panel.series, own, strict=True) if series.label}
        for panel, own in zip(panels, looks, strict=True)
    ]
    merged = {label: look for legend in legends for label, look in legend.items()}
    shared = all(legend == merged for legend in legends)
    rows = math.ceil(len(panels) / columns)
    # Each row of panels has a row of legends under it; a legend common to all panels stands once, last.
    places: list[tuple[int, Any, _Legend]] = (
        [(rows - 1, slice(None), merged)]
        if shared
        else [(i // columns, i % columns, legend) for i, legend in enumerate(legends)]
    )
    letters = int(width * (columns if shared else 1) * _LETTERS_PER_INCH)
    heights = [height, 0.01] * rows
    for row, _, legend in places:
        lines = sum(_label(label, maths, letters - 6).count("\n") + 1 for label in legend)
        needed = math.ceil(lines / _legend_columns(legend, letters)) * _LINE_HEIGHT
        heights[2 * row + 1] = max(heights[2 * row + 1], needed)
    canvas = matplotlib.figure.Figure(figsize=(width * columns, sum(heights)), layout="constrained")
    ratios = [h - 0.6 if h is height else h for h in heights]  # labels take 0.6 inch of a panel's height
    grid = canvas.add_gridspec(2 * rows, columns, height_ratios=ratios)
    for i, (panel, own) in enumerate(zip(panels, looks, strict=True)):
        axes = canvas.add_subplot(grid[2 * (i // columns), i % columns])
        _draw_panel(axes, panel, own, maths, int((width - 0.5) * _LETTERS_PER_INCH))
    for row, column, legend in places:
        if legend:
            _draw_legend(canvas.add_subplot(grid[2 * row + 1, column]), legend, maths, letters)
    return canvas


def _looks(panels: Sequence[Panel]) -> list[list[dict[str, Any]]]:
    """Each series' line. One with no colour takes its label's colour in an earlier panel, or a free one."""
    by_label: dict[str, int] = {}
    looks = []
    for panel in panels:
        used = {by_label.get(s.label) if s.colour is None else s.colour for s in panel.series}
        own = []
        for series in panel.series:
            index = by_label.get(series.label) if series.colour is None else series.colour
            if index is None:
                index = next(i for i in range(len(used) + 1) if i not in used)
                used.add(index)
                if series.label:
                    by_label[series.label] = index
            marked = series.style in ("points", "joined")
            own.append(
                {
                    "color": _COLOURS[index % len(_COLOURS)],
                    "marker": _MARKERS[index % len(_MARKERS)] if marked else "",
                    "markersize": 4 if len(series.x) <= 40 else 2,
                    "linestyle": _LINES[series.style],
                    "linewidth": 1.3,
                }
            )
        looks.append(own)
    return looks


def _draw_panel(axes: Axes, panel: Panel, looks: list[dict[str, Any]], maths: bool, letters: int) -> None:
    for series, look in zip(panel.series, looks, strict=True):
        _draw_series(axes, series, look, panel)
    axes.set(xscale="log" if panel.x_log else "linear", yscale="log" if panel.y_log else "linear")
    _choose_ticks(axes.xaxis, [x for series in panel.series for x in series.x])
    _choose_ticks(axes.yaxis, [y for series in panel.series for y in series.y])
    axes.set_xlabel(_label(panel.x_label, maths, letters))
    axes.set_ylabel(_label(panel.y_label, maths, 36))
    axes.set_title(_label(panel.title, maths, letters), loc="left")


def _draw_series(axes: Axes, series: Series, look: dict[str, Any], panel: Panel) -> None:
    x, y = _drawable(series.x, panel.x_log), _drawable(series.y, panel.y_log)
    axes.plot(x, y, **look)
    if series.low:
        low, high = _drawable(series.low, False), _drawable(series.high, False)
        if series.style in ("points", "joined") and len(x) <= 60:
            axes.vlines(x, low, high, color=look["color"], linewidth=0.9)
            for ends in (series.low, series.high):
                axes.plot(x, _drawable(ends, panel.y_log), "_", color=look["color"], markersize=4)
        else:
            axes.fill_between(x, low, high, color=look["color"], alpha=0.18, linewidth=0)


def _drawable(values: Sequence[float | None], log: bool) -> np.ndarray:
    """The values, with a gap for each that the axis cannot show."""
    array = np.array(values, dtype=float)
    return np.where((np.abs(array) < 1e250) & (array > (1e-250 if log else -np.inf)), array, np.nan)


def _choose_ticks(axis: Axis, values: Sequence[float | None]) -> None:
    """Whole numbers for whole-numbered data, and plain numbers on a short logarithmic axis."""
    known = [value for value in values if value is not None]
    low, high = axis.get_view_interval()
    if axis.get_scale() == "linear":
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=all(v % 1 == 0 for v in known)))
    elif 0 < high <= 300 * low:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high > 8 * low else (1, 1.5, 2, 3, 4, 6, 8)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_formatter(NullFormatter())


def _legend_columns(legend: _Legend, letters: int) -> int:
    longest = max(map(_length, legend), default=0)
    return max(1, min(len(legend), letters // (longest + 7)))


def _draw_legend(axes: Axes, legend: _Legend, maths: bool, letters: int) -> None:
    axes.set_axis_off()
    axes.legend(
        [Line2D([], [], **look) for look in legend.values()],
        [_label(label, maths, letters - 6) for label in legend],
        loc="upper center",
        ncols=_legend_columns(legend, letters),
        borderaxespad=0,
        borderpad=0,
        labelspacing=0.3,
        columnspacing=1.4,
    ).set_in_layout(False)


def _length(text: str) -> int:
    """About how many letters wide the text is when typeset."""
    return len(re.sub(r"[${}_^]", "", re.sub(r"\\[a-zA-Z]+", "x", text)))


def _label(text: str, maths: bool, letters: int) -> str:
    """The text in lines of about `letters` letters, with every dollar sign escaped that is not maths."""
    lines, word = [""], ""
    for piece, is_maths in [*(split_dollars(text) if maths else [(text, False)]), (" ", False)]:
        if is_maths and (typeset := _mathtext(piece)):
            word += typeset
            continue
        literal = (f"${piece}$" if is_maths else piece).replace("$", r"\$")
        *ended, rest = re.split(r"[\s\x00-\x1f]+", literal)
        for ending in ended:
            word += ending
            if lines[-1] and _length(lines[-1] + word) >= letters:
                lines.append("")
            lines[-1], word = f"{lines[-1]} {word}".strip(), ""
        word += rest
    return "\n".join(lines)


def _mathtext(latex: str) -> str:
    """The formula in matplotlib's spelling, or nothing if matplotlib cannot typeset it."""
    spelt = re.sub(r"\\([a-zA-Z]+)", lambda m: "\\" + _SPELLINGS.get(m[1], m[1]), " ".join(latex.split()))
    spelt = re.sub(r"\\sqrt ?(\w)", r"\\sqrt{\1}", spelt)
    try:
        MathTextParser("path").parse(f"${spelt}$")
    except (ValueError, RecursionError):
        return ""
    return f"${spelt}$"
