"""Read one term: signs, products and quotients from left to right, and then operations on sets."""

from itertools import islice

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import is_calligraphic, key_of
from lemmacheck.formula.layout.items import STARTS_OPERAND, Gap, Item, Row, has, only
from lemmacheck.formula.parse.arguments import is_operator
from lemmacheck.formula.parse.dots import general_term
from lemmacheck.formula.parse.juxtaposition import check_braces, check_neighbours, check_operator
from lemmacheck.formula.parse.reader import Reader, Rest, term_length
from lemmacheck.formula.parse.sets import SET_OPERATIONS
from lemmacheck.formula.source import STRAY_COMMA, ParseError

_LATTICE = {r"\wedge": "min", r"\land": "min", r"\vee": "max", r"\lor": "max"}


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


def plain_sign(reader: Reader, sign: Item) -> str:
    if sign.value not in "+-":
        reader.doubt(sign, f"`{reader.quote(sign)}` stands for two formulas; write each by itself")
    return sign.value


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
        if operator and operator.value == "*" and reader.in_paper and _is_function(reader, left[-1]):
            raise reader.error(operator, "a convolution is not read")
        factor = _signed(reader, rest)
        divided = operator is not None and operator.value in ("/", "%")
        factors = [] if divided else [*factors, factor]
        result = _combined(reader, result, operator, factor)
    return result


def _is_function(reader: Reader, item: Item) -> bool:
    return item.kind == "NAME" and reader.notation.is_function(key_of(item))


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
        if plain_sign(reader, sign) != "+":
            value = t.Neg(value) if sign.value == "-" else t.Opaque(f"{sign.value} #1", (value,))
    return value
