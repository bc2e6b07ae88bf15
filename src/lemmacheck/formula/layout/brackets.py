"""Match the brackets of a scanned row, and attach each script, prime and factorial sign to
what it follows.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from lemmacheck.formula.layout.bars import settle_bars
from lemmacheck.formula.layout.items import OPERANDS, Gap, Item, Row, find, has, only
from lemmacheck.formula.layout.macros import MacroScanner
from lemmacheck.formula.layout.symbols import KEYWORDS
from lemmacheck.formula.names import FUNCTION_NAMES
from lemmacheck.formula.source import MAX_NESTING, TOO_NESTED, Source

_PAIRS = frozenset(["()", "[]", "(]", "[)", "⦃⦄", "||", "‖‖", "⟨⟩", "⌊⌋", "⌈⌉", "⟦⟧", ".|"])
_SUFFIXES = ("SUB", "SUP", "PRIME", "BANG")


@lru_cache(maxsize=8192)
def lay_out(source: Source, shapes: frozenset[str] = frozenset()) -> Row:
    """The text as a row of items. They are shared between calls, so nothing may change them."""
    return _Arranger(source).row(MacroScanner(source, shapes).row(), 0)


class _Arranger:
    def __init__(self, source: Source) -> None:
        self.source = source

    def row(self, scanned: Row, depth: int) -> Row:
        if depth > MAX_NESTING:
            raise self.source.error(scanned[0].start if scanned else 0, TOO_NESTED)
        items = _outward_brackets(_angles(self.unbraced(scanned)))
        for item in items:
            if item.rows:
                item.rows = tuple(self.row(inner, depth + 1) for inner in item.rows)
        return self.level(self.matched(_loose_bars(items), depth), depth)

    def unbraced(self, row: Row) -> list[Item]:
        """Drop the braces of LaTeX that group nothing which the reader of the page could see."""
        kept: list[Item] = []
        for index, item in enumerate(row):
            if not (item.is_a("GROUP", "{}") and self.source.latex):
                kept.append(item)
                continue
            inside = self.unbraced(item.inside)
            before = kept[-1] if kept else None
            scripted = index + 1 < len(row) and row[index + 1].kind in _SUFFIXES
            if self.groups(inside, before, scripted):
                kept.append(replace(item, rows=(inside,)))
            elif inside:
                kept += [replace(inside[0], gap=item.gap), *inside[1:]]
        return kept

    def groups(self, inside: Row, before: Item | None, scripted: bool) -> bool:
        """Whether braces around these items say something."""
        nuclei = [item for item in inside if item.kind not in _SUFFIXES]
        opened = sum((item.kind == "OPEN") - (item.kind == "CLOSE") for item in inside)
        if has(inside, "INFIX"):
            return True
        if opened or not nuclei or (before and before.is_a("RELATION", "in") and not self.source.lenient):
            return bool(nuclei) and not opened and len(nuclei) > 1
        if len(nuclei) == 1:
            return scripted and has(inside, "SUP") and nuclei[0].kind in OPERANDS and nuclei[0].value != "T"
        if all(item.style == "operator" or item.value in ("min", "max") for item in nuclei):
            return False
        if not self.source.lenient:
            return True
        if nuclei[0].kind in ("OPEN", "BAR") and nuclei[-1].kind in ("CLOSE", "BAR"):
            return scripted and inside[-1].kind == "SUP"
        argument = before is not None and (before.value in FUNCTION_NAMES or before.is_a("TIMES", "/"))
        return scripted or (argument and not has(inside, "RELATION"))

    def matched(self, row: Row, depth: int) -> list[Item]:
        """The row with each pair of brackets as one group."""
        levels: list[list[Item]] = [[]]
        for item in row:
            if item.kind == "OPEN":
                levels.append([item])
                if depth + len(levels) > MAX_NESTING + 1:
                    raise self.source.error(item.start, TOO_NESTED)
            elif item.kind != "CLOSE":
                levels[-1].append(item)
            else:
                while len(levels) > 1 and levels[-1][0].value == "." and item.value != "|":
                    unopened = levels.pop()[1:]
                    levels[-1] += unopened
                if len(levels) == 1:
                    raise self.source.error(item.start, "this bracket closes nothing")
                opening, *inside = levels.pop()
                if opening.value + item.value not in _PAIRS:
                    reason = f"this bracket does not match the one at character {opening.start + 1}"
                    raise self.source.error(item.start, reason)
                levels[-1].append(self.group(opening, inside, item, depth + len(levels)))
        while len(levels) > 1 and levels[-1][0].value == ".":
            unopened = levels.pop()[1:]
            levels[-1] += unopened
        if len(levels) > 1:
            raise self.source.error(levels[-1][0].start, "this bracket is never closed")
        return levels[0]

    def group(self, opening: Item, inside: Row, closing: Item, depth: int) -> Item:
        row, value = self.level(inside, depth), opening.value + closing.value
        inner = only(row, "GROUP", "||")
        if value == "||" and inner and inner.gap == Gap.NONE:
            row, value = inner.inside, "‖‖"
        return Item("GROUP", value, opening.start, closing.end, opening.gap, rows=(row,))

    def level(self, row: Row, depth: int) -> Row:
        """Finish the items within one pair of brackets."""
        if has(row, "BAR"):
            row = self.matched(settle_bars(self.source, row), depth)
        if self.source.lenient and has(row, "WORD"):
            row = _named_in_words(row)
        row = self.attached(_words(row))
        infix = find(row, "INFIX")
        if infix is None:
            return row
        rows = (row[:infix], row[infix + 1 :])
        return [Item("PAIR", row[infix].value, row[0].start, row[-1].stop, row[0].gap, "operator", rows)]

    def attached(self, row: Row) -> Row:
        kept: list[Item] = []
        index = 0
        while index < len(row):
            item = row[index]
            index += 1
            if item.kind not in _SUFFIXES or not kept or (item.kind == "PRIME" and kept[-1].kind == "PRIME"):
                kept.append(item)
                continue
            if item.kind in ("SUB", "SUP") and not item.rows:
                end = self.end_of_script(row, index)
                script = self.attached(row[index:end])
                item = replace(item, rows=(script,), end=script[-1].stop, style="plain")
                index = end
            suffixes = [item]
            if item.kind == "SUP" and item.inside and all(each.kind == "PRIME" for each in item.inside):
                suffixes = list(item.inside)
            elif item.rows and not item.inside and self.source.lenient:
                suffixes = []
            kept[-1] = replace(kept[-1], suffixes=(*kept[-1].suffixes, *suffixes))
        return kept

    def end_of_script(self, row: Row, start: int) -> int:
        """A script of plain text takes signs, and then a number, a name, a call or a bracket."""
        index = start
        while index < len(row) and row[index].kind == "SIGN":
            index += 1
        if index == len(row):
            raise self.source.error(row[-1].end, "the formula ends too early")
        head = row[index]
        if head.kind not in OPERANDS and head.kind != "FUNCTION":
            raise self.source.error(head.start, "put this exponent in brackets")
        after = row[index + 1] if index + 1 < len(row) else head
        if after is head or head.kind not in ("NAME", "FUNCTION"):
            return index + 1
        call = (
            after.is_a("GROUP", "()")
            and head.value != "T"
            and (head.value in FUNCTION_NAMES or after.gap == Gap.NONE)
        )
        subscript = after.kind == "SUB" and after.rows and row[start - 1].kind == "SUP"
        return index + 1 + bool(call or subscript or (after.is_a("GROUP", "[]") and after.gap == Gap.NONE))


def _loose_bars(row: list[Item]) -> list[Item]:
    """Where `\\left|` and `\\right|` do not pair up, as in `\\left. X \\right| Y`, their sides
    say nothing.
    """
    opened: list[int] = []
    for index, item in enumerate(row):
        if item.kind == "OPEN":
            opened.append(index)
        elif item.kind == "CLOSE":
            top = row[opened[-1]] if opened else item
            evaluates = top.value == "." and index + 1 < len(row) and row[index + 1].kind in ("SUB", "SUP")
            if item.value in "|‖" and not (top is not item and (top.value == item.value or evaluates)):
                item.kind = "BAR"
                continue
            while opened and row[opened[-1]].value in "|‖." and item.value not in "|‖":
                if (stray := row[opened.pop()]).value != ".":
                    stray.kind = "BAR"
            del opened[-1:]
    for index in opened:
        if row[index].value in "|‖":
            row[index].kind = "BAR"
    return row


def _outward_brackets(row: list[Item]) -> list[Item]:
    """`]0, 1[` is an open interval."""
    for index, item in enumerate(row):
        before = row[index - 1].kind if index else "RELATION"
        after = row[index + 1].kind if index + 1 < len(row) else "RELATION"
        if (
            item.is_a("CLOSE", "]")
            and before in ("RELATION", "TIMES", "BINARY")
            and has(row[index:], "COMMA")
        ):
            row[index] = replace(item, kind="OPEN", value="(")
        elif (
            item.is_a("OPEN", "[")
            and after in ("RELATION", "SUP", "WORD", "STOP")
            and has(row[:index], "COMMA")
        ):
            row[index] = replace(item, kind="CLOSE", value=")")
    return row


def _angles(row: list[Item]) -> list[Item]:
    """`<x, y>`, with nothing between the signs and what they hold, is an inner product."""
    opening, comma = -1, False
    for index, item in enumerate(row):
        after = row[index + 1] if index + 1 < len(row) else None
        if item.is_a("RELATION", "<") and after:
            leads = index == 0 or row[index - 1].kind in ("RELATION", "SIGN", "TIMES", "OPEN", "BAR")
            opening, comma = (index if leads or after.gap == Gap.NONE else -1), False
        elif item.is_a("RELATION", ">") and opening >= 0 and comma:
            leads = opening == 0 or row[opening - 1].kind in ("RELATION", "SIGN", "TIMES", "OPEN", "BAR")
            ends = after is None or (
                after.kind not in OPERANDS and (after.kind != "SIGN" or after.gap > Gap.NONE)
            )
            if leads or (item.gap == Gap.NONE and ends):
                row[opening] = replace(row[opening], kind="OPEN", value="⟨")
                row[index] = replace(item, kind="CLOSE", value="⟩")
            opening = -1
        elif item.kind in ("RELATION", "WORD"):
            opening = -1
        comma = comma or item.kind == "COMMA"
    return row


def _named_in_words(row: Row) -> Row:
    """Words that stand for a whole term, as in `x + \\text{higher order terms}`, are one symbol."""
    kept: list[Item] = []
    runs = [list(run) for _, run in groupby(row, lambda item: item.kind == "WORD")]
    for before, run, after in zip([None, *runs], runs, [*runs[1:], None], strict=False):
        beside = [*(before or ())[-1:], *(after or ())[:1]]
        alone = beside and all(item.kind in ("RELATION", "SIGN") and item.value != "in" for item in beside)
        if (
            run[0].kind == "WORD"
            and alone
            and not any(item.value in KEYWORDS for item in run)
            and not (before and before[-1].value == "-" and run[0].gap == Gap.NONE)
        ):
            text = " ".join(item.value for item in run)
            run = [replace(run[0], kind="SYMBOL", value=rf"\text{{{text}}}", end=run[-1].end)]
        kept += run
    return kept


def _lacks_comma(before: Row, item: Item, after: Row) -> bool:
    """Whether dots in a list have a comma on one side only."""
    if item.kind == "DOTS":
        return before[-1].kind in (*OPERANDS, "SUB", "SUP") and has(after, "COMMA") and len(before) < 4
    return item.kind in OPERANDS and [each.kind for each in before[-2:]] == ["COMMA", "DOTS"]


def _words(row: Row) -> Row:
    """Join `not in`, `arg min` and `: =`, and tell a hyphen from a minus sign."""
    kept: list[Item] = []
    for index, item in enumerate(row):
        last = kept[-1] if kept else None
        if last and last.is_a("WORD", "not") and item.is_a("RELATION", "in"):
            kept[-1] = replace(item, value="not in", start=last.start)
        elif last and last.is_a("NAME", "arg") and item.is_a("NAME", "min", "max", "inf", "sup"):
            value = "argmin" if item.value in ("min", "inf") else "argmax"
            kept[-1] = replace(last, value=value, end=item.end)
        elif last and last.is_a("NAME", "lim") and item.is_a("NAME", "sup", "inf"):
            kept[-1] = replace(last, value="lim" + item.value, end=item.end)
        elif last and last.kind == "COLON" and item.is_a("RELATION", "="):
            kept[-1] = replace(item, value=":=", start=last.start)
        elif last and _lacks_comma(kept, item, row[index + 1 : index + 2]):
            kept += [replace(item, kind="COMMA", value=",", rows=()), item]
        elif last and last.is_a("SIGN", "-") and item.kind == "WORD":
            kept[-1:] = [replace(last, kind="HYPHEN"), item]
        else:
            kept.append(item)
    return kept
