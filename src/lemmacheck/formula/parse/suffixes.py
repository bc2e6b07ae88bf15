"""Read the suffixes of any expression: exponents, transposes, complements, coordinates and factorial signs.

A raised T is a transpose on a vector or a matrix, and a power on a number. Where the sort is unknown, a claim
is refused unless its shape settles the matter, as in `x^T A x`.
"""

from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import symbol_key
from lemmacheck.formula.layout.items import Item, Row, entries, has, only
from lemmacheck.formula.names import FUNCTION_NAMES
from lemmacheck.formula.parse.opaque import wrapped
from lemmacheck.formula.parse.reader import ONE, ZERO, Reader, Rest
from lemmacheck.formula.parse.scripts import Suffixes, indices, raised_label
from lemmacheck.formula.sorts import symbol
from lemmacheck.formula.sorts.sort import ARRAYS


def suffixed(reader: Reader, base: t.Expr, suffixes: Suffixes, rest: Rest | None = None) -> t.Expr:
    """The base with its factorial sign, indices and exponents. `rest` is what follows it."""
    powers = [suffix for suffix in suffixes if suffix.kind == "SUP"]
    for position, suffix in enumerate(suffixes):
        if suffix.kind == "BANG":
            if position:
                reader.doubt(suffix, "this factorial has two readings; put what it applies to in brackets")
                raise reader.error(suffix, "a double factorial is not read")
            base = t.Call("factorial", (base,))
        elif suffix.kind == "PRIME":
            if reader.notation.kind(base) not in ARRAYS:
                reader.doubt(
                    suffix, "a prime needs a declared function (f in C^1); otherwise write Derivative(..., x)"
                )
            base = wrapped(reader, base, suffix)
        elif suffix.kind == "SUB":
            base = _lowered(reader, base, suffix)
    if len(powers) > 1 and powers[0].style == "plain" and not only(powers[0].inside, "GROUP", "[]"):
        return t.Binary("^", base, _tower(reader, powers))
    for position, suffix in enumerate(powers):
        if position and reader.source.latex:
            reader.doubt(suffix, "a double exponent has two readings; write a^{b^c} or (a^b)^c")
        with reader.nested(suffix):
            base = _raised(reader, base, suffix, rest)
    return base


def _tower(reader: Reader, powers: list[Item]) -> t.Expr:
    """The exponent of `a^b^c` in plain text."""
    first, *others = powers
    signs = [item for item in first.inside if item.kind == "SIGN"]
    if others and signs and first.value == "^":
        raise reader.error(
            signs[0], "this exponent has two readings; put all of it in brackets, as in e^(-x^2)"
        )
    if others and reader.source.latex:
        raise reader.error(others[0], "a double exponent has two readings; write a^{b^c} or (a^b)^c")
    with reader.nested(first):
        value = _exponent(reader, first, first.inside[len(signs) :])
        if others:
            value = t.Binary("^", value, _tower(reader, others))
    for sign in signs:
        value = t.Neg(value) if sign.value == "-" else value
    return value


def _lowered(reader: Reader, base: t.Expr, suffix: Item) -> t.Expr:
    if only(suffix.inside, "SIGN", "+"):
        return t.Call("max", (base, ZERO))
    plain = all(item.kind in ("NAME", "NUMBER", "COMMA") for item in suffix.inside)
    if (
        plain
        and suffix.inside
        and not isinstance(base, t.Call | t.Opaque | t.Num)
        and (reader.lenient or reader.notation.kind(base) in ARRAYS)
    ):
        return t.Index(base, indices(reader, suffix.inside))
    reader.doubt(suffix, "a subscript stands only on a name, a vector or a matrix, and before its exponent")
    return wrapped(reader, base, suffix)


def _raised(reader: Reader, base: t.Expr, suffix: Item, rest: Rest | None) -> t.Expr:
    above = suffix.inside
    if not above:
        raise reader.error(suffix, "this exponent is empty")
    if (group := only(above, "GROUP", "[]")) and not reader.source.latex:
        upper = tuple(map(reader.expression, entries(group.inside)))
        return (
            replace(base, upper=upper)
            if isinstance(base, t.Index) and not base.upper
            else t.Index(base, (), upper)
        )
    if len(above) <= 2 and not above[-1].suffixes and _transposes(reader, base, above[-1], rest):
        if len(above) == 1:
            return t.Operator("transpose", (base,))
        if above[0].is_a("SIGN", "-") and reader.notation.kind(base) == "matrix":
            return t.Operator("transpose", (t.Binary("^", base, t.Neg(ONE)),))
    if _complements(reader, base, above):
        return t.Operator("complement", (base,))
    if only(above, "SIGN", "+") and reader.notation.kind(base) == "scalar":
        return t.Call("max", (base, ZERO))
    marks = above[-1].kind in ("SIGN", "TIMES", "SYMBOL", "RELATION", "PRIME") or has(above, "COMMA", "COLON")
    if marks or above[0].kind == "TIMES" or raised_label(reader, above):
        reader.doubt(suffix, "this superscript is not read; give the quantity a name, and define it")
        return wrapped(reader, base, suffix)
    with reader.event(False):
        return t.Binary("^", base, _exponent(reader, suffix, above))


def _exponent(reader: Reader, suffix: Item, row: Row) -> t.Expr:
    """In plain text an exponent takes a call, but not the bracket of `x^n(1 - x)`."""
    value = reader.expression(row)
    if suffix.style == "plain" and len(row) > 1 and row[-2].kind == "NAME":
        product = value.arg if isinstance(value, t.Neg) else value
        if isinstance(product, t.Binary) and product.op == "*" and row[-2].value not in FUNCTION_NAMES:
            power, factor = reader.quote(row[-2]), reader.quote(row[-1])
            reason = (
                f"this factor may be part of the exponent; write ^({power}*{factor}) or ^{power}*{factor}"
            )
            raise reader.error(row[-1], reason)
    return value


def _complements(reader: Reader, base: t.Expr, above: Row) -> bool:
    mark = only(above, "NAME", "c", "C", "csf", "Csf") or only(above, "SYMBOL", r"\complement")
    if mark is None:
        return False
    if mark.value not in ("c", "C") or mark.style in ("upright", "text"):
        return True
    found = symbol(base)
    customary = reader.lenient and found is not None and found.capital and "c" not in reader.notation.bare
    return (
        reader.in_event
        or customary
        or reader.notation.kind(base) in ("set", "event")
        or (found is not None and "cal" in found.name)
    )


def _transposes(reader: Reader, base: t.Expr, mark: Item, rest: Rest | None) -> bool:
    """Whether a raised T is a transpose. Where T is a variable and the base a number, it is a power."""
    if mark.value in (r"\top", "Tsf") or (mark.is_a("NAME", "T") and mark.style in ("upright", "text")):
        return True
    if not mark.is_a("NAME", "T"):
        return False
    notation = reader.notation
    kind, counted = notation.kind(base), "T" in notation.bare or "T" in reader.bound
    if kind in ("vector", "row") or (kind == "matrix" and not counted):
        return True
    reason = r"^T may be a transpose or a power; write ^\top or transpose(...), or give a hypothesis on T"
    words = "^T is a transpose", "^T is a power"
    if kind == "matrix":
        return (not reader.lenient and "T" not in notation.subjects) or reader.choose(mark, reason, *words)
    letters = [found for node in t.walk(base) if (found := symbol(node))]
    terms = [base.left, base.right] if isinstance(base, t.Binary) and base.op in "+-/" else [base]
    if not letters or any(isinstance(term, t.Num | t.Const | t.Call) for term in terms):
        return False
    numbers = all(notation.kinds.get(symbol_key(found)) == "scalar" for found in letters)
    followed = bool(rest) and rest is not None and rest[0].kind in ("NAME", "GROUP", "NABLA")
    if counted and (not reader.lenient or not followed or numbers):
        return False
    if (
        not counted
        and not numbers
        and (followed or all(found.capital for found in letters) or reader.lenient)
    ):
        return True
    return reader.choose(mark, reason, *words, likely=followed)
