"""Refuse factors that stand side by side, where a reader might not take them for a product.

A product needs no sign unless it could be grouped another way: after a divisor (`1/2x`), after an exponent
with no bracket (`e^2x`), or between a name and a bracket (`f(x)`), which `Reader.suspects` holds until all
the variables of the claim are known.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from lemmacheck.formula import calls
from lemmacheck.formula.grammar import Syntax, bracket, first, items, kind, parts, unbraced
from lemmacheck.formula.names import CONSTANTS, is_word
from lemmacheck.formula.source import Gap, Token

if TYPE_CHECKING:
    from lemmacheck.formula.expressions import Reader


def check_braces(reader: Reader, node: Syntax) -> None:
    """Refuse `2{a+b}`, which prints as 2a+b."""
    inner = unbraced(node)
    if (
        reader.source.latex
        and inner is not node
        and any(kind(part) == "SIGN" for part in parts(inner, "sum")[1:])
    ):
        raise reader.error(
            node, "braces are not printed, so this sum has two readings; put it in round brackets"
        )


def check_neighbours(reader: Reader, left: Syntax, right: Syntax, divisor: Syntax) -> None:
    """Refuse two factors side by side, if they might not be meant as their product."""
    head, *suffixes = parts(left, "factor")
    next_head = parts(right, "factor")[0]
    touching = first(right).gap == Gap.NONE
    if divisor:
        below, beside = reader.quote(*divisor), reader.quote(right)
        raise reader.error(
            right,
            f"this factor may be above or below the line; write .../({below}*{beside}) or "
            f"(.../{below})*{beside}",
        )
    for node in (head, next_head):
        if (
            kind(node) == "NAME"
            and node.word
            and is_word(node.value)
            and not touching
            and bracket(next_head) != "("
        ):
            raise reader.error(
                node, f"`{node.value}` looks like prose, which is not read; for a product write *"
            )
    if (
        kind(head) == "NAME"
        and reader.quote(head).startswith(r"\operatorname")
        and not _is_constant(reader, head)
    ):
        raise calls.undeclared(reader, head)
    if kind(next_head) == "NUMBER" and (
        kind(left) == "NUMBER" or (kind(left) == "NAME" and right is next_head)
    ):
        raise reader.error(right, "an operator is missing before this number; write * for a product")
    if (kind(left) == "NUMBER" and kind(right) == "pair" and first(right).value == "frac") and (
        all(kind(unbraced(side)) == "NUMBER" for side in right.children[1:])
    ):
        raise reader.error(right, "this may be a mixed number; write + or * before the fraction")
    if bracket(right) == "(" and not touching and [kind(item) for item in items(right)] == ["NUMBER"]:
        raise reader.error(right, "this may be the number of an equation; remove it, or write * before it")
    if suffixes and kind(suffixes[-1]) == "script" and touching:
        _check_after_exponent(reader, head, suffixes[-1].children[-1], right)
    if kind(head) == "NAME" and bracket(next_head) in ("(", "["):
        _check_before_bracket(reader, head, suffixes, next_head)
    calls.check_after_call(reader, left, right)


def _check_after_exponent(reader: Reader, base: Syntax, exponent: Syntax, right: Syntax) -> None:
    if kind(exponent) not in ("NUMBER", "NAME"):
        return
    constant_base = kind(base) == "NUMBER" or first(base).value in ("e", "E")
    if kind(exponent) == "NUMBER" and first(right).type in ("OPEN", "CALL", "FUNCTION") and not constant_base:
        return  # x^2(1 - x)
    power, factor = reader.quote(exponent), reader.quote(right)
    raise reader.error(
        right, f"this factor may be part of the exponent; write ^({power}*{factor}) or ^{power}*{factor}"
    )


def _check_before_bracket(reader: Reader, name: Token, suffixes: list[Syntax], group: Syntax) -> None:
    if any(kind(suffix) == "BANG" for suffix in suffixes):
        return
    inner = items(group)
    like_a_call = len(inner) > 1 or kind(inner[0]) in ("NAME", "NUMBER")
    if like_a_call or (name.value == "E" and bracket(group) == "["):
        raise calls.undeclared(reader, name)
    if not _is_constant(reader, name) and (
        not suffixes or is_word(name.value) or _marks_a_function(reader, suffixes[-1])
    ):
        reader.suspects.append(name)


def _is_constant(reader: Reader, name: Token) -> bool:
    return name.value in CONSTANTS or (
        name.value in reader.functions and not reader.functions[name.value].params
    )


def _marks_a_function(reader: Reader, suffix: Syntax) -> bool:
    """Whether it is the exponent of an inverse, as in `f^{-1}`, or of a derivative, as in `f^{(2)}`."""
    return bool(re.fullmatch(r"⁻¹|\^[{(]?[-−]1[})]?|\^\{\(.*\)\}", "".join(reader.quote(suffix).split())))
