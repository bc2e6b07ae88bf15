"""Read integrals, derivatives and gradients, where `d` is also the usual name of a dimension.

An upright d is always a differential. An italic one is a differential only in `\\frac{d}{dx}`, or where it
stands before a name, an integral is waiting for its end, and there are too few upright ones to end all the
integrals.
"""

from collections import deque
from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of, like_arguments
from lemmacheck.formula.layout.items import STARTS_OPERAND, Item, Row, entries, has, only, split, unbraced
from lemmacheck.formula.parse.binders import mentions
from lemmacheck.formula.parse.calls import order_of
from lemmacheck.formula.parse.letters import applied
from lemmacheck.formula.parse.membership import membership
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import INFINITY, Reader, Rest, next_is, take, term_length
from lemmacheck.formula.parse.scripts import named, variable
from lemmacheck.formula.parse.suffixes import suffixed

#: The letters that are variables of integration even where the integrand does not have them.
_DUMMIES = frozenset("r s t u v w x y z tau theta xi".split())
_NO_DIFFERENTIAL = r"an integral must end with its differential, as in \int_0^1 x \, dx"


def _is_d(item: Item) -> bool:
    return item.kind == "D" or item.is_a("NAME", "d")


def _is_differential(row: Row, index: int, upright: bool) -> bool:
    if index + 1 >= len(row) or row[index].suffixes or row[index + 1].kind != "NAME":
        return False
    is_d = row[index].is_a("D", "d") or (row[index].is_a("NAME", "d") and not upright)
    return is_d and not only(row[index + 1].script("SUP"), "NUMBER")


def _end_of_integral(row: Row) -> tuple[int, bool] | None:
    """Where the differential of the integral before this row stands, and whether in the top of a fraction."""
    integrals = 1 + sum(item.kind == "INTEGRAL" for item in row)
    upright = (
        any(item.is_a("D", "d") for item in row)
        and sum(item.kind == "D" for item in row) >= min(integrals, 2) - 1
    )
    waiting = 1
    for index, item in enumerate(row):
        top = item.rows[0] if item.is_a("PAIR", "frac") else ()
        in_top = len(top) > 1 and _is_differential(top, len(top) - 2, upright) and not has(top, "INTEGRAL")
        in_top = in_top and not (item.rows[1] and _is_d(item.rows[1][0]) and len(item.rows[1]) == 2)
        waiting += (item.kind == "INTEGRAL") - (in_top or _is_differential(row, index, upright))
        if not waiting:
            return index, in_top
    return None


def integral(reader: Reader, sign: Item, rest: Rest) -> t.Expr:
    row = list(rest)
    found = _end_of_integral(row)
    if found is None:
        raise reader.error(sign, _NO_DIFFERENTIAL)
    at, in_top = found
    one = Item("NUMBER", "1", sign.start, sign.end)
    if in_top:
        fraction = row[at]
        name, end = fraction.rows[0][-1], at + 1
        body = [*row[:at], replace(fraction, rows=(fraction.rows[0][:-2] or [one], fraction.rows[1]))]
    else:
        name, end, body = row[at + 1], at + 2, row[:at] or [one]
    after = row[end] if end < len(row) else None
    measure = after is not None and after.is_a("GROUP", "()") and like_arguments(after.inside)
    is_absent = not mentions(body, (name.value,))
    may_be_a_measure = is_absent and name.value not in _DUMMIES
    if may_be_a_measure and not reader.lenient and not sign.script("SUP"):
        raise reader.error(name, "an integral against a measure is not read; write it as an expectation")
    if reader.lenient and (
        measure
        or may_be_a_measure
        or name.suffixes
        or (key_of(name) in reader.notation.functions and is_absent)
    ):
        return opaque(reader, [sign, *take(rest, end + measure)])
    if (
        after
        and (in_top or not at)
        and after.kind in (*STARTS_OPERAND, "TIMES")
        and not _is_differential(row, end, False)
    ):
        raise reader.error(name, "write the differential after the whole integrand")
    if after and _is_differential(row, end, False) and not reader.nesting > 1:
        raise reader.error(
            after, r"there are more differentials than integrals; write \mathrm{d}x for the differential"
        )
    var = variable(reader, [name])
    take(rest, end)
    with reader.binding(var):
        value = reader.expression(body[:-1] if body[-1].is_a("TIMES", r"\cdot", "*") else body)
    return _integral_over(reader, sign, value, var)


def _integral_over(reader: Reader, sign: Item, body: t.Expr, var: str) -> t.Expr:
    below, above = sign.script("SUB"), sign.script("SUP")
    if below and above:
        if len(below) > 2 and below[0].value == var and below[1].value == "=":
            below = below[2:]
        return t.Big("integral", body, var, reader.expression(below), reader.expression(above))
    if above or len(sign.suffixes) > 1:
        raise reader.error(sign, r"this integral needs both limits, as in \int_{-\infty}^{\infty}")
    if not below:
        return t.Over("integral", body, (var,))
    if only(below, "NAME", "Rbb"):
        return t.Big("integral", body, var, t.Neg(INFINITY), INFINITY)
    if only(below, "NUMBER"):
        raise reader.error(sign, r"this integral needs both limits, as in \int_{-\infty}^{\infty}")
    with reader.binding(var):
        condition = (
            reader.proposition(below) if has(below, "RELATION") else membership(reader, t.Var(var), below)
        )
    return t.Over("integral", body, (var,), t.conjuncts(condition))


def is_leibniz(item: Item) -> bool:
    """Whether a fraction is like `\\frac{d}{dx}` or `\\frac{\\partial f}{\\partial x}`."""
    top, bottom = item.rows
    if item.value != "frac" or not top or len(bottom) < 2 or not (_is_d(top[0]) and _is_d(bottom[0])):
        return False
    if bottom[1].kind != "NAME" or has(bottom, "SIGN") or bottom[0].suffixes or top[0].script("SUB"):
        return False
    return len(top) == 1 or top[1].kind not in ("SIGN", "TIMES")


def leibniz(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    """`\\frac{d}{dx}`, which acts on the one factor after it."""
    top, bottom = item.rows
    if item.style == "operator":
        reader.doubt(top[0], r"write a derivative as \frac{d}{dx}(...), not with \over")
    powers = [[each.value for each in part.script("SUP") or ()] for part in (top[0], bottom[1])]
    if len(top) > 1 or len(bottom) > 2 or powers[0] != powers[1]:
        reader.doubt(
            top[0],
            r"write a derivative as \frac{d}{dx}(...) or \frac{d^2}{dx^2}(...), and a product as d \cdot x",
        )
        return opaque(reader, [item, *take(rest, term_length(rest) if len(top) == 1 else 0)])
    order = order_of(reader, top[0].script("SUP") or ()) if powers[0] else 1
    letter = bottom[1].without("SUP")
    var = variable(reader, [letter])
    if item.suffixes or not rest or rest[0].kind in ("TIMES", "SIGN"):
        raise reader.error(item, "what is differentiated must follow, in brackets")
    with reader.binding(var):
        body = reader.factor(rest)
        if rest and rest[0].kind != "SIGN":
            reason = (
                "this may be inside or outside the derivative; put brackets round the derivative or all "
                "that it acts on"
            )
            words = "the derivative is of the whole term", "the derivative is of the first factor"
            tail = list(rest)[: term_length(rest)]
            if (
                reader.choose(
                    rest[0], reason, *words, likely=mentions(tail, (var,)) or not t.free_variables(body)
                )
                and rest[0].kind != "TIMES"
            ):
                body = t.Binary("*", body, reader.term(rest))
    if reader.lenient and var not in t.free_variables(body):  # it depends on the variable in a way not shown
        return t.Opaque(rf"\frac{{d^{order}}}{{d #1^{order}}} #2", (t.Var(var), body))
    return t.Derivative(body, var, order, reader.expression([letter]))


def evaluated(reader: Reader, group: Item) -> t.Expr:
    """`\\left. \\frac{d}{dx} f \\right|_{x=a}`."""
    sides, signs = split(group.script("SUB") or (), lambda item: item.kind == "RELATION")
    if len(group.suffixes) != 1 or [sign.value for sign in signs] != ["="] or not all(sides):
        raise reader.error(
            group, r"a bar of evaluation is read only in \left. \frac{d}{dx}(...) \right|_{x=a}"
        )
    return at_point(reader, group.inside, sides[0], sides[1])


def at_point(reader: Reader, derivative: Row, letter: Row, point: Row) -> t.Expr:
    var = variable(reader, letter)
    with reader.binding(var):
        value = reader.expression(derivative)
    if not isinstance(value, t.Derivative) or value.var != var or value.at != t.Var(var):
        raise reader.error(
            derivative[0], f"only a derivative in {var} can be taken at a point; otherwise write the value in"
        )
    return replace(value, at=reader.expression(point))


def gradient(reader: Reader, sign: Item, rest: Rest) -> t.Expr:
    """`\\nabla f(x)`, `\\nabla^2 f(x)`, or `\\nabla_x` of an expression."""
    below, above = sign.script("SUB"), sign.script("SUP")
    if not rest or rest[0].kind not in STARTS_OPERAND or sign.value != r"\nabla":
        if reader.lenient and (not rest or rest[0].kind not in STARTS_OPERAND):
            return opaque(reader, [sign])
        raise reader.error(sign, r"a gradient is written \nabla f(x), or \nabla_x (...)")
    if above is not None and not only(above, "NUMBER", "2"):
        raise reader.error(sign, r"this superscript of \nabla is not read")
    head = rest[0]
    group = rest[1] if len(rest) > 1 and rest[1].is_a("GROUP", "()") else None
    is_letter = (
        head.kind == "NAME" and head.value not in ("log", "ln", "exp", "Ebb") and head.style != "operator"
    )
    one_argument = group is not None and not has(group.inside, "COMMA", "MID")
    if is_letter and (below is None or (one_argument and group and _is_about(below, group.inside))):
        function, left = named(reader, rest.popleft())
        value: t.Expr = t.Operator("grad" if above is None else "hessian", (function,))
        if group is None:
            return suffixed(reader, value, left, rest)
        if left or has(group.inside, "MID"):
            raise reader.error(head, r"a gradient is written \nabla f(x)")
        value = t.At(value, tuple(map(reader.expression, entries(rest.popleft().inside))))
        return (
            suffixed(reader, value, group.suffixes, rest)
            if reader.source.latex
            else applied(reader, value, group.suffixes, rest)
        )
    if below is None or above is not None:
        raise reader.error(sign, r"name the variable of this gradient, as in \nabla_x (...)")
    var = variable(reader, unbraced(below))
    outside = head.suffixes if next_is(rest, "()") and only(head.script("SUP"), "SYMBOL") else ()
    with reader.binding(var):
        body = reader.factor(deque([rest.popleft().bare]) if outside else rest)
        if (
            head.is_a("GROUP", "‖‖")
            or head.kind in ("PAIR", "NUMBER")
            or (head.kind == "NAME" and group is None)
        ):
            while rest and rest[0].kind in STARTS_OPERAND:
                body = t.Binary("*", body, reader.factor(rest))
    iterate = any(
        isinstance(part, t.Index) and part.base == t.Var(var) and _is_iterate(part) for part in t.walk(body)
    )
    if iterate or var not in t.free_variables(body):
        reader.doubt(sign, f"what follows this gradient does not depend on {var}")
        return t.Opaque(r"\nabla_{#1} #2", (t.Var(var), body))
    return suffixed(reader, t.Gradient(body, var, t.Var(var)), outside, rest)


def _is_iterate(member: t.Index) -> bool:
    """Whether `w_t` is another point, and not a coordinate of w."""
    return bool(member.upper) or any(index in (t.number(0), t.Var("t"), t.Var("k")) for index in member.lower)


def _is_about(below: Row, argument: Row) -> bool:
    """Whether the subscript of `\\nabla_w f(w_t)` only repeats the letter of the argument."""
    letter = only(below, "NAME")
    return letter is not None and len(argument) == 1 and argument[0].value.startswith(letter.value)
