"""Refuse factors of a claim that stand side by side, where a reader might not take them for a product.

A product needs no sign unless it could be grouped another way: after a divisor (`1/2x`), or after an exponent
with no bracket (`e^2x`). `letters.py` decides between a call and a product.
"""

import re

from lemmacheck.formula.layout.items import Gap, Item, Row, has, is_sum, only, unbraced
from lemmacheck.formula.names import FUNCTION_NAMES, is_word
from lemmacheck.formula.parse.arguments import is_operator
from lemmacheck.formula.parse.reader import Reader, Rest

SIDE_BY_SIDE = "two formulas stand side by side; put `for`, `and` or * between them"


def check_braces(reader: Reader, item: Item) -> None:
    """Refuse `2{a+b}`, which prints as 2a+b."""
    if reader.source.latex and item.is_a("GROUP", "{}") and is_sum(unbraced(item.inside)):
        reader.doubt(item, "braces are not printed, so this sum has two readings; put it in round brackets")


def check_neighbours(reader: Reader, left: Row, rest: Rest) -> None:
    """`left` holds the items of the last factor."""
    head, last, right = left[0], left[-1], rest[0]
    alone = len(left) == 1
    touching = right.gap == Gap.NONE
    if right.gap >= Gap.LINE:
        raise reader.error(right, SIDE_BY_SIDE)
    called = len(rest) > 1 and rest[1].kind == "GROUP"
    for item in [*left[:alone], *[right] * (not called)]:
        prose = (
            item.kind == "NAME"
            and item.style in ("plain", "text")
            and is_word(item.value)
            and not item.suffixes
        )
        if prose and item.value not in FUNCTION_NAMES and not touching and not right.is_a("GROUP", "()"):
            raise reader.error(
                item, f"`{item.value}` looks like prose, which is not read; for a product write *"
            )
    simple = alone and not has(head.suffixes, "SUP", "BANG")
    if (
        right.kind == "NUMBER"
        and simple
        and (head.kind == "NUMBER" or (head.kind == "NAME" and not right.suffixes))
    ):
        raise reader.error(right, "an operator is missing before this number; write * for a product")
    fraction = only([right], "PAIR", "frac") and all(only(unbraced(side), "NUMBER") for side in right.rows)
    if simple and head.kind == "NUMBER" and fraction:
        raise reader.error(right, "this may be a mixed number; write + or * before the fraction")
    if only([right], "GROUP", "()") and not touching and only(right.inside, "NUMBER"):
        raise reader.error(right, "this may be the number of an equation; remove it, or write * before it")
    if last.suffixes and last.suffixes[-1].kind == "SUP" and last.suffixes[-1].style == "plain" and touching:
        _check_after_exponent(reader, head, last.suffixes[-1].inside[-1], right)


def _check_after_exponent(reader: Reader, base: Item, exponent: Item, right: Item) -> None:
    if exponent.kind not in ("NUMBER", "NAME") or (
        exponent.value == "T" and right.kind == "GROUP" and reader.notation.rich
    ):
        return
    constant_base = base.kind == "NUMBER" or base.value in ("e", "E")
    if (
        exponent.kind == "NUMBER"
        and (right.kind == "GROUP" or is_operator(reader, right))
        and not constant_base
    ):
        return  # x^2(1 - x)
    power, factor = reader.quote(exponent), reader.quote(right)
    raise reader.error(
        right, f"this factor may be part of the exponent; write ^({power}*{factor}) or ^{power}*{factor}"
    )


def check_operator(reader: Reader, left: Row, operator: Item, rest: Rest) -> None:
    """Refuse `x^1/2`, `dy/dx`, `f* - f`, and a LaTeX comment that would pass for a remainder,
    in plain text.
    """
    last, right = left[-1], rest[0]
    top = last.value if only(left, "NAME") else ""
    bottom = right.value if right.kind == "NAME" and not right.suffixes else ""
    if operator.value == "%" and is_word(bottom) and bottom not in FUNCTION_NAMES:
        raise reader.error(right, "this may be a comment; remove it, or write the remainder as mod(a, b)")
    exponent = last.suffixes[-1] if last.suffixes else None
    if (
        operator.value == "/"
        and exponent
        and exponent.is_a("SUP", "^")
        and exponent.style == "plain"
        and exponent.inside[-1].value == "1"
    ):
        raise reader.error(left[0], "the exponent ends before the slash; write a root as x^(1/2)")
    if operator.value == "/" and re.fullmatch("d[A-Za-z]?/d[A-Za-z]", f"{top}/{bottom}"):
        raise reader.error(
            left[0], "this may be a derivative; write Derivative(y, x), or rename the variables"
        )
    if (
        operator.value == "*"
        and operator.gap == Gap.NONE
        and right.kind == "SIGN"
        and right.gap > Gap.NONE
        and top
    ):
        raise reader.error(
            operator, f"this star may be part of the name; write {top}^*, or a product as {top}*(-...)"
        )
