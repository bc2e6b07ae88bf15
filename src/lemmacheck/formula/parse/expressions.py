"""Read sums of terms and products of factors.

Powers bind tightest, then a leading minus sign, then products and quotients from left to right, then operations on
sets, and last + and -. In a paper, a term that has no reading becomes an opaque term, and the rest is kept.
"""

from collections import deque
from itertools import islice

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import is_calligraphic
from lemmacheck.formula.layout.items import SEPARATORS, STARTS_OPERAND, Gap, Item, Row, has, only
from lemmacheck.formula.parse.calls import is_operator
from lemmacheck.formula.parse.dots import general_term
from lemmacheck.formula.parse.juxtaposition import (
    SIDE_BY_SIDE,
    check_braces,
    check_neighbours,
    check_operator,
)
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import Reader, Rest, is_extremum, take, term_length
from lemmacheck.formula.parse.sets import SET_OPERATIONS
from lemmacheck.formula.source import STRAY_COMMA, LimitError, ParseError

_LATTICE = {r"\wedge": "min", r"\land": "min", r"\vee": "max", r"\lor": "max"}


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


def misplaced(reader: Reader, item: Item) -> ParseError:
    if item.kind == "COMMA":
        return reader.error(item, STRAY_COMMA)
    if item.kind == "RELATION":
        return reader.error(item, "a condition stands where a number is needed")
    if item.kind == "MID":
        return reader.error(
            item, "these bars do not pair up; write abs(x), and mod(n, d) = 0 for `d divides n`"
        )
    if item.kind in ("WORD", "HYPHEN"):
        return reader.error(
            item, f"`{item.value}` is prose that is not read here; write the condition as a formula"
        )
    if item.kind == "D":
        return reader.error(item, r"a differential stands only at the end of an integral, or in \frac{d}{dx}")
    missing = "; a number, a name or a bracket is missing before it" * (
        item.kind in ("TIMES", "SUP", "BANG", "BINARY")
    )
    return reader.error(item, f"`{reader.quote(item.bare)}` cannot stand here{missing}")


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
        signs.append(_plain_sign(reader, sign) if sign else "+")
        terms.append(_term_or_opaque(reader, rest))
    total = terms[0]
    for op, value in zip(signs[1:], terms[1:], strict=True):
        total = (
            t.Binary("+" if op == "+" else "-", total, value)
            if op in "+-"
            else t.Opaque(f"#1 {op} #2", (total, value))
        )
    return total


def _plain_sign(reader: Reader, sign: Item) -> str:
    if sign.value not in "+-":
        reader.doubt(sign, f"`{reader.quote(sign)}` stands for two formulas; write each by itself")
    return sign.value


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
        end = len(row) if has(row[:end], "INTEGRAL") else reach
    del reader.forks[forks:]
    rest.clear()
    rest.extend(row[end:])
    if row[0].is_a("SIGN", "-") and end == term_length(row) > 1:
        return t.Neg(opaque(reader, row[1:end]))
    return opaque(reader, row[:end])


def _last_with_bound_letter(row: Row, end: int) -> int:
    """An operator that is not read may reach to the end, unless each later term has an operator of its own."""
    at = end
    while at < len(row):
        following = at + 1 + term_length(row[at + 1 :])
        if not any(item.kind in ("BIG", "INTEGRAL") or is_extremum(item) for item in row[at:following]):
            return len(row)
        at = following
    return end


def term(reader: Reader, rest: Rest) -> t.Expr:
    """Products joined by operations on sets, or by the signs of a minimum or a maximum."""
    if not has(islice(rest, term_length(rest)), "BINARY"):
        return _product(reader, rest)
    start = rest[0]
    value = _operand(reader, rest)
    previous = None
    while rest and rest[0].kind == "BINARY":
        sign = rest.popleft()
        if not rest or sign.suffixes or (previous and previous.value != sign.value):
            raise reader.error(sign, "these operations can be grouped in two ways; add brackets")
        operands = (value, _operand(reader, rest, sign))
        if sign.value in SET_OPERATIONS:
            value = t.Operator(SET_OPERATIONS[sign.value], operands)
        elif sign.value in _LATTICE:
            value = t.Call(_LATTICE[sign.value], operands)
        else:
            reader.doubt(sign, f"`{reader.quote(sign)}` is not read")
            value = t.Opaque(f"#1 {sign.value} #2", operands)
        previous = sign
    in_sum = bool(rest) or reader.source.text[: start.start].rstrip().endswith(("+", "-"))
    if previous and previous.value in _LATTICE and in_sum:
        raise reader.error(
            previous, "this may bind more or less tightly than + and -; write min(a, b) or max(a, b)"
        )
    return value


def _operand(reader: Reader, rest: Rest, before: Item | None = None) -> t.Expr:
    beside = before or (rest[1] if len(rest) > 1 else None)
    alone = len(rest) == 1 or rest[1].kind in ("BINARY", "SIGN")
    if (
        beside
        and beside.value in SET_OPERATIONS
        and alone
        and not (reader.in_event and rest[0].kind == "GROUP")
    ):
        return reader.collection([rest.popleft()])
    return _product(reader, rest)


def _product(reader: Reader, rest: Rest) -> t.Expr:
    row = list(rest)
    if len(row) > 1:
        check_braces(reader, row[0])
    factors = [_signed(reader, rest)]
    result, start, divided = factors[0], 0, False
    while rest and (rest[0].kind in STARTS_OPERAND or rest[0].kind in ("TIMES", "DOTS")):
        left = row[start : len(row) - len(rest)]
        operator = rest.popleft() if rest[0].kind == "TIMES" else None
        if not rest:
            raise reader.source.error(row[-1].stop, "the formula ends too early")
        if rest[0].kind == "DOTS":
            result, factors = _dotted_product(reader, result, factors, rest), []
            continue
        start = len(row) - len(rest)
        check_braces(reader, rest[0])
        if operator is None and divided:
            if _is_below(reader, result, left, rest) and isinstance(result, t.Binary):
                result = t.Binary("/", result.left, t.Binary("*", result.right, reader.factor(rest)))
                continue
        elif not reader.lenient and operator is None:
            check_neighbours(reader, left, rest)
        elif operator and not reader.source.latex:
            check_operator(reader, left, operator, rest)
        if operator and operator.value == r"\cdot" and reader.kind(result) == "vector":
            result, divided = _dot(reader, result, rest), False
            continue
        factor = _signed(reader, rest)
        divided = operator is not None and operator.value in ("/", "%")
        factors = [] if divided else [*factors, factor]
        result = _combined(reader, result, operator, factor)
    return result


def _dot(reader: Reader, left: t.Expr, rest: Rest) -> t.Expr:
    """A dot after a vector is an inner product, if a vector follows."""
    right = _signed(reader, rest)
    while reader.kind(right) != "vector" and rest and rest[0].kind in STARTS_OPERAND:
        right = t.Binary("*", right, reader.factor(rest))
    if reader.kind(right) == "vector":
        return t.Operator("inner", (left, right))
    return t.Binary("*", left, right)


def _combined(reader: Reader, left: t.Expr, operator: Item | None, right: t.Expr) -> t.Expr:
    sign = operator.value if operator else "*"
    if operator and operator.suffixes:
        raise misplaced(reader, operator.suffixes[0])
    if sign == "%":
        return t.Call("mod", (left, right))
    if sign == r"\times":
        kinds = {reader.kind(left), reader.kind(right)}
        if kinds == {"vector"}:
            return t.Operator("cross", (left, right))
        if "set" in kinds or any(
            is_calligraphic(name) for name in t.free_variables(right)[:1] if isinstance(right, t.Var)
        ):
            return t.Operator("cross", (left, right))
    if sign in ("*", r"\cdot", r"\times", "/"):
        return t.Binary("/" if sign == "/" else "*", left, right)
    if sign == r"\circ" and isinstance(left, t.Var | t.Index | t.Operator):
        if isinstance(right, t.At):
            return t.At(left, (right,)) if isinstance(left, t.Var | t.Index) else _composed(left, right)
        if isinstance(right, t.Var | t.Index):
            earlier = left.args if isinstance(left, t.Operator) and left.name == "compose" else (left,)
            return t.Operator("compose", (*earlier, right))
    assert operator
    raise reader.error(operator, f"`{reader.quote(operator)}` is not read")


def _composed(functions: t.Operator, value: t.Expr) -> t.Expr:
    for function in reversed(functions.args if functions.name == "compose" else (functions,)):
        value = t.At(function, (value,))
    return value


def _is_below(reader: Reader, quotient: t.Expr, divisor: Row, rest: Rest) -> bool:
    """Whether the c of `a/bc` is below the line."""
    item = rest[0]
    below, beside = reader.quote(divisor[0], divisor[-1]), reader.quote(item)
    reason = (
        f"this factor may be above or below the line; write .../({below}*{beside}) or (.../{below})*{beside}"
    )
    reader.doubt(item, reason)
    if (
        divisor[-1].kind == "GROUP"
        and len(divisor) == 1
        and (item.gap > Gap.NONE or is_operator(reader, item))
    ):
        return False
    closed = divisor[-1].kind == "GROUP" and len(divisor) > 1
    numbers = (
        isinstance(quotient, t.Binary) and isinstance(quotient.left, t.Num) and bool(only(divisor, "NUMBER"))
    )
    small = item.kind in ("NAME", "NUMBER", "ROOT") and not is_operator(reader, item)
    likely = (small and not (numbers and item.gap > Gap.NONE)) or (
        not numbers and not closed and item.gap == Gap.NONE
    )
    return reader.choose(
        item,
        reason,
        "the factor after a/b is below the line",
        "the factor after a/b is above the line",
        likely,
    )


def _dotted_product(reader: Reader, result: t.Expr, factors: list[t.Expr], rest: Rest) -> t.Expr:
    dots = rest.popleft()
    if rest and rest[0].kind == "TIMES" and rest[0].value != "/":
        rest.popleft()
    after = [reader.factor(rest)] if rest and rest[0].kind in STARTS_OPERAND else []
    run, _ = general_term(reader, dots, factors if after else [], after)
    if any(reader.kind(factor) != "scalar" for factor in factors):
        raise reader.error(dots, "a product of matrices with dots is not read")
    product = t.Big("product", run.body, run.var, run.lower, run.upper)
    for _ in range(run.absorbed):
        if not (isinstance(result, t.Binary) and result.op == "*") or len(factors) == 1:
            return product
        result, factors = result.left, factors[:-1]
    return t.Binary("*", result, product)


def _signed(reader: Reader, rest: Rest) -> t.Expr:
    """The next factor with its signs."""
    signs = []
    while rest and rest[0].kind == "SIGN":
        signs.append(rest.popleft())
    if not rest:
        raise reader.source.error(
            signs[-1].end if signs else len(reader.source.text), "the formula ends too early"
        )
    if signs:
        check_braces(reader, rest[0])
    value = reader.factor(rest)
    for sign in signs:
        if _plain_sign(reader, sign) != "+":
            value = t.Neg(value) if sign.value == "-" else t.Opaque(f"{sign.value} #1", (value,))
    return value
