"""Decide which bars open an absolute value or a norm, which close one, and which stand between two parts.

A bar can open only before an operand and close only after one. That usually leaves one reading. Where it
leaves several, spacing decides (`|x| y |z|`), and then the habit of not starting an absolute value with a
sign in the middle of a product (`|x|-2|y|`, `|2|x|-1|`). In a claim a tie, as in `|a|b|c|`, is refused.
"""

from dataclasses import replace
from typing import NamedTuple

from lemmacheck.formula.layout.items import OPERANDS, STARTS_OPERAND, Gap, Item, Row, has
from lemmacheck.formula.source import Source

_MAX_DEPTH = 6
_BETWEEN = 5  # the cost of a bar that is no bracket
_ENDS_OPERAND = OPERANDS | {"SUB", "SUP", "PRIME", "BANG", "DOTS", "UNKNOWN"}


class _Reading(NamedTuple):
    cost: int
    tie: bool
    marks: str  # for each bar so far: `(`, `)`, or `|` for one between two parts


def settle_bars(source: Source, row: Row) -> list[Item]:
    """The row, with each bar as an opening or closing bracket, or as MID. Other brackets are
    groups already.
    """
    row = _doubled(row)
    readings = {("", False): _Reading(0, False, "")}  # by the open bars, and whether the last bar closed
    for index, item in enumerate(row):
        if item.kind == "BAR":
            readings = _extended(readings, row, index)
        elif item.kind in ("RELATION", "WORD") or item.is_a("COMMA", ",", ";"):
            readings = {state: reading for state, reading in readings.items() if not state[0]}
    bars = [item for item in row if item.kind == "BAR"]
    best = min((reading for state, reading in readings.items() if not state[0]), default=None)
    if best is None:
        raise source.error(
            bars[0].start, "these bars do not pair up; write abs(x), and mod(n, d) = 0 for `d divides n`"
        )
    if best.tie and not source.lenient:
        raise source.error(
            bars[0].start, "these bars pair up in two ways; write abs(...), or * between the factors"
        )
    marks = iter(best.marks)
    settled = []
    for index, item in enumerate(row):
        mark = next(marks) if item.kind == "BAR" else ""
        if mark == "|":  # before a subscript it restricts or evaluates, which has no meaning here
            restricts = source.lenient and (has(row[index + 1 : index + 2], "SUB") or index + 1 == len(row))
            item = replace(item, kind="UNKNOWN" if restricts else "MID")
        elif mark:
            item = replace(item, kind="OPEN" if mark == "(" else "CLOSE")
        settled.append(item)
    return settled


def _doubled(row: Row) -> Row:
    """If all single bars touch in pairs, as in `||x|| ||y||`, each pair is the bar of a norm."""
    merged: list[Item] = []
    for item in row:
        if item.is_a("BAR", "|") and item.gap == Gap.NONE and merged and merged[-1].is_a("BAR", "|"):
            merged[-1] = replace(merged[-1], value="‖", end=item.end)
        else:
            merged.append(item)
    return row if any(item.is_a("BAR", "|") for item in merged) else merged


def _extended(
    readings: dict[tuple[str, bool], _Reading], row: Row, index: int
) -> dict[tuple[str, bool], _Reading]:
    """One step of dynamic programming: the cheapest readings that include this bar."""
    extended: dict[tuple[str, bool], _Reading] = {}
    bar = row[index].value
    for (opened, closed), reading in readings.items():
        for mark, extra in _choices(row, index, closed):
            if mark == "(" and len(opened) < _MAX_DEPTH:
                state = (opened + bar, False)
                extra += bar == "‖" and opened.endswith("‖")
            elif mark == ")" and opened.endswith(bar):
                state = (opened[:-1], True)
            elif mark == "|" and not opened:
                state = ("", False)
            else:
                continue
            cost, best = reading.cost + extra, extended.get(state)
            if best is None or cost < best.cost:
                extended[state] = _Reading(cost, reading.tie, reading.marks + mark)
            elif cost == best.cost:  # the one that closes sooner
                extended[state] = _Reading(cost, True, max(best.marks, reading.marks + mark))
    return extended


def _choices(row: Row, index: int, last_closed: bool) -> list[tuple[str, int]]:
    """What the bar can be, each with its cost."""
    before = row[index - 1] if index else None
    after = row[index + 1] if index + 1 < len(row) else None
    follows_operand = before is not None and (
        last_closed if before.kind == "BAR" else before.kind in _ENDS_OPERAND
    )
    if (
        before
        and before.is_a("TIMES", r"\cdot")
        and index > 1
        and row[index - 2].kind == "BAR"
        and not last_closed
    ):
        return [(")", 0)]
    # 1 if the bar is spaced only on its left, -1 if only on its right
    lean = (row[index].gap > Gap.NONE) - (after is None or after.gap > Gap.NONE)
    choices = [(")", 2 * (lean > 0))] if follows_operand else []
    closes_next = (
        has(row[index + 2 : index + 3], "BAR")
        and row[index].value == "‖"
        and before is not None
        and before.kind in ("PAIR", "NUMBER")
    )
    placeholder = after is not None and after.is_a("TIMES", r"\cdot") and (not follows_operand or closes_next)
    if after and (after.kind in STARTS_OPERAND or after.kind in ("BAR", "SIGN") or placeholder):
        choices.append(("(", 2 * (lean < 0) + (follows_operand and after.kind == "SIGN")))
    if before and after:
        choices.append(("|", _BETWEEN))
    elif row[index].value == "‖" or not (before or after):  # in a script, or as a mark
        choices.append(("|", 3 * _BETWEEN))
    return choices
