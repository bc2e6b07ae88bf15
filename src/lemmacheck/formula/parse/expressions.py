"""Read a sum of terms.

Powers bind tightest, then a leading minus sign, then products and quotients from left to right, then
operations on sets, and last + and -. In a paper, a term that has no reading becomes an opaque term, and the
rest is kept.
"""

from collections import deque
from itertools import islice

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import SEPARATORS, Gap, Item, Row, has, split
from lemmacheck.formula.parse.dots import general_term
from lemmacheck.formula.parse.juxtaposition import SIDE_BY_SIDE, check_braces
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.products import misplaced, plain_sign, term
from lemmacheck.formula.parse.reader import Reader, Rest, is_extremum, take, term_length
from lemmacheck.formula.source import LimitError, ParseError


def expression(reader: Reader, row: Row) -> t.Expr:
    if not row:
        raise reader.source.error(
            len(reader.source.text.rstrip()), "an argument or an entry of a list is missing"
        )
    for item in row:
        if item.kind in SEPARATORS or item.kind == "HYPHEN":
            raise misplaced(reader, item)
    if has(row, "UNKNOWN"):
        return opaque(reader, row)
    if has(row, "DOTS") and reader.lenient:
        try:
            return _sum(reader, deque(row))
        except LimitError:
            raise
        except ParseError:
            return opaque(reader, row)
    return _sum(reader, deque(row))


def _sum(reader: Reader, rest: Rest) -> t.Expr:
    terms: list[t.Expr] = []
    signs: list[str] = []
    while rest:
        sign = rest.popleft() if terms else None
        if sign and (sign.kind != "SIGN" or sign.suffixes):
            raise misplaced(reader, sign)
        if sign and sign.gap == Gap.WIDE and sign.value == "-":
            reader.doubt(sign, SIDE_BY_SIDE)
        if not rest:
            raise reader.source.error(sign.end if sign else 0, "the formula ends too early")
        if sign and rest[0].kind == "DOTS" and term_length(rest) == 1:
            _dotted_sum(reader, sign, terms, signs, rest)
            continue
        if sign:
            check_braces(reader, rest[0])
        signs.append(plain_sign(reader, sign) if sign else "+")
        terms.append(_term_or_opaque(reader, rest))
    total = terms[0]
    for op, value in zip(signs[1:], terms[1:], strict=True):
        total = (
            t.Binary("+" if op == "+" else "-", total, value)
            if op in "+-"
            else t.Opaque(f"#1 {op} #2", (total, value))
        )
    return total


def _dotted_sum(reader: Reader, sign: Item, terms: list[t.Expr], signs: list[str], rest: Rest) -> None:
    """Replace the terms round the dots by a sum. All of them must have one sign."""
    dots = rest.popleft()
    count = len(signs) - max((index + 1 for index, op in enumerate(signs) if op != sign.value), default=0)
    after: list[t.Expr] = []
    states = [deque(rest)]
    while (
        len(after) < 2
        and len(states[-1]) > 1
        and states[-1][0].is_a("SIGN", sign.value)
        and states[-1][1].kind != "DOTS"
    ):
        states.append(deque(islice(states[-1], 1, None)))
        after.append(term(reader, states[-1]))
    run, used = general_term(reader, dots, terms[len(terms) - count :] if after or not rest else [], after)
    take(rest, len(rest) - len(states[used]))
    terms[-run.absorbed :] = [t.Big("sum", run.body, run.var, run.lower, run.upper)]
    signs[-run.absorbed :] = [sign.value]


def _term_or_opaque(reader: Reader, rest: Rest) -> t.Expr:
    if not reader.lenient:
        return term(reader, rest)
    row, forks = list(rest), len(reader.forks)
    try:
        value = term(reader, rest)
        if rest and rest[0].kind != "SIGN":
            raise misplaced(reader, rest[0])
        return value
    except LimitError:
        raise
    except ParseError:
        end = term_length(row)
        if (row[end - 1].kind in ("SIGN", "TIMES", "BINARY") and end > 1) or has(row[:1], "TIMES", "BINARY"):
            raise
    if any(item.kind in ("BIG", "INTEGRAL") or (is_extremum(item) and item.suffixes) for item in row[:end]):
        reach = _last_with_bound_letter(row, end)
        if not has(row[:end], "INTEGRAL"):
            end = reach
        elif _ends_later(row, end):
            end = len(row)
    del reader.forks[forks:]
    rest.clear()
    rest.extend(row[end:])
    if row[0].is_a("SIGN", "-") and end == term_length(row) > 1:
        return t.Neg(opaque(reader, row[1:end]))
    return opaque(reader, row[:end])


def _ends_later(row: Row, end: int) -> bool:
    """Whether the differential of an integral in the first term may stand in a later one."""

    def has_differential(items: Row) -> bool:
        return any(item.kind == "D" or (item.is_a("NAME", "d") and not item.script("SUB")) for item in items)

    later = split(row[end:], lambda item: item.kind == "INTEGRAL")[0][0]
    return not has_differential(row[:end]) and has_differential(later)


def _last_with_bound_letter(row: Row, end: int) -> int:
    """An operator that is not read may reach to the end, unless each later term has an
    operator of its own.
    """
    at = end
    while at < len(row):
        following = at + 1 + term_length(row[at + 1 :])
        if not any(item.kind in ("BIG", "INTEGRAL") or is_extremum(item) for item in row[at:following]):
            return len(row)
        at = following
    return end
