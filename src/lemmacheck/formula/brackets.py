"""Match brackets, and decide which bars open an absolute value and which close one.

A bar can open only before an operand and close only after one. That usually leaves one reading. Where it
leaves several, spacing decides (`|x| y |z|`), and then the habit of not starting an absolute value with a
sign in the middle of a product (`|x|-2|y|`, `|2|x|-1|`). A tie, as in `|a|b|c|`, is refused.
"""

from lemmacheck.formula.source import (
    ENDS_OPERAND,
    MAX_NESTING,
    STARTS_OPERAND,
    TOO_NESTED,
    Gap,
    Source,
    Token,
)
from lemmacheck.formula.symbols import CLOSERS

_SEPARATORS = frozenset(["RELATION", "COMMA", "AND", "OR", "IN", "FOR", "AMPERSAND", "ROW"])
_MAX_BAR_DEPTH = 10


def match_brackets(source: Source, tokens: list[Token]) -> dict[int, int]:
    """For the index of each opening bracket, that of its partner. `[0, 1)` is a pair."""
    partner: dict[int, int] = {}
    stack: list[int] = []
    for index, token in enumerate(tokens):
        if token.type == "OPEN":
            stack.append(index)
            if len(stack) > MAX_NESTING:
                raise source.error(token, TOO_NESTED)
        elif token.type == "CLOSE":
            if not stack:
                raise source.error(token, "this bracket closes nothing")
            opening = tokens[stack[-1]]
            if token.value != CLOSERS[opening.value] and opening.value + token.value not in ("(]", "[)"):
                raise source.error(
                    token, f"this bracket does not match the one at character {opening.start + 1}"
                )
            partner[stack.pop()] = index
    if stack:
        raise source.error(tokens[stack[-1]], "this bracket is never closed")
    return partner


def pair_bars(source: Source, tokens: list[Token]) -> None:
    """Turn each bar into an opening or a closing bracket. The other brackets must match already."""
    levels: list[list[int]] = [[]]
    for index, token in enumerate(tokens):
        if token.type == "BAR":
            levels[-1].append(index)
        elif token.type == "OPEN":
            levels.append([])
        elif token.type == "CLOSE":
            _settle(source, tokens, levels.pop())
        elif token.type in _SEPARATORS:
            _settle(source, tokens, levels[-1])
            levels[-1] = []
    _settle(source, tokens, levels[0])


def _settle(source: Source, tokens: list[Token], bars: list[int]) -> None:
    """Find the cheapest reading of the bars of one expression, by dynamic programming over their depth."""
    if not bars:
        return
    # (depth, whether the last bar closed) -> (cost, whether there is a tie, `(` or `)` for each bar so far)
    readings = {(0, False): (0, False, "")}
    for index in bars:
        extended: dict[tuple[int, bool], tuple[int, bool, str]] = {}
        for (depth, closed), (cost, tie, marks) in readings.items():
            for closes, extra in _choices(tokens, index, closed):
                state = (depth - 1 if closes else depth + 1, closes)
                best = extended.get(state)
                if 0 <= state[0] <= _MAX_BAR_DEPTH and (best is None or cost + extra <= best[0]):
                    level = best is not None and cost + extra == best[0]
                    extended[state] = (cost + extra, tie or level, marks + "()"[closes])
        readings = extended
    if (0, True) not in readings:
        raise source.error(
            tokens[bars[0]], "these bars do not pair up; write abs(x), and mod(n, d) = 0 for `d divides n`"
        )
    _, tie, marks = readings[0, True]
    if tie:
        raise source.error(
            tokens[bars[0]], "these bars pair up in two ways; write abs(...), or * between the factors"
        )
    for index, mark in zip(bars, marks, strict=True):
        tokens[index].type = "OPEN" if mark == "(" else "CLOSE"


def _choices(tokens: list[Token], index: int, last_closed: bool) -> list[tuple[bool, int]]:
    """Whether the bar closes, with the cost of that choice."""
    before = tokens[index - 1].type if index else ""
    after = tokens[index + 1] if index + 1 < len(tokens) else None
    follows_operand = last_closed if before == "BAR" else before in ENDS_OPERAND
    # 1 if the bar is spaced only on its left, -1 if only on its right
    lean = (tokens[index].gap > Gap.NONE) - (after is None or after.gap > Gap.NONE)
    choices = [(True, 2 * (lean > 0))] if follows_operand else []
    if after and (after.type in STARTS_OPERAND or after.type in ("BAR", "SIGN")):
        choices.append((False, 2 * (lean < 0) + (follows_operand and after.type == "SIGN")))
    return choices
