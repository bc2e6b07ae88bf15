"""What a check can show in a report: tables and figures, as plain data that can be stored as JSON."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal


def _cell(value: Any) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def _coordinates(values: Iterable[Any]) -> tuple[float | None, ...]:
    return tuple(float(v) if v is not None and math.isfinite(v) else None for v in values)


@dataclass(frozen=True)
class Table:
    """Cells are stored as text; floats keep four significant digits."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", tuple(self.columns))
        object.__setattr__(self, "rows", tuple(tuple(map(_cell, row)) for row in self.rows))
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError(f"table {self.title!r}: each row needs {len(self.columns)} cells")


@dataclass(frozen=True)
class Series:
    """One curve. `low` and `high` are the ends of the error bars; a value that is not finite is a gap.

    Series with the same `colour` (an index into the palette) match; one with no label is left off the legend.
    """

    label: str
    x: Sequence[float | None]
    y: Sequence[float | None]
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()
    style: Literal["points", "joined", "line", "dashed", "dotted"] = "joined"
    colour: int | None = None

    def __post_init__(self) -> None:
        for name in ("x", "y", "low", "high"):
            object.__setattr__(self, name, _coordinates(getattr(self, name)))
        bars = {len(self.low), len(self.high)}
        if len(self.x) != len(self.y) or bars not in ({0}, {len(self.x)}):
            raise ValueError(f"series {self.label!r}: x, y and the error bars differ in length")


@dataclass(frozen=True)
class Panel:
    x_label: str
    y_label: str
    series: Sequence[Series]
    title: str = ""
    x_log: bool = False
    y_log: bool = False


@dataclass(frozen=True)
class Figure:
    """`name` becomes part of the picture's file name."""

    name: str
    caption: str
    panels: Sequence[Panel]


@dataclass(frozen=True)
class Measurement:
    """What an experiment returns: the values that its prediction names, and its size in words."""

    values: Mapping[str, float]
    size: str
    figures: Sequence[Figure] = ()
    tables: Sequence[Table] = ()
