"""Read sums, products, extrema and limits.

The body is the rest of the term: it ends at the next + or - outside brackets. If a later term mentions the
bound variable, a sum in a claim is refused; otherwise the body runs on to that term.
"""

from collections import deque
from typing import Any

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of, like_arguments
from lemmacheck.formula.layout.items import Item, Row, descend, entries, find, has, only, split
from lemmacheck.formula.names import stem_of
from lemmacheck.formula.parse.binders import Binder, binder, mentions, ranges
from lemmacheck.formula.parse.dots import listed
from lemmacheck.formula.parse.reader import INFINITY, Reader, Rest, is_extremum, next_is, take, term_length
from lemmacheck.formula.parse.scripts import is_counter, variable
from lemmacheck.formula.parse.sets import braces
from lemmacheck.formula.parse.suffixes import suffixed


def over(reader: Reader, sign: Item, op: Any, body: t.Expr, bound: Binder) -> t.Expr:
    """The node of an operator. A sum over ranges is a `Big` for each index."""
    limits = ranges(bound) if op in ("sum", "product") else None
    if limits is None:
        return t.Over(op, body, bound.names, bound.conditions)
    for name, lower, upper in reversed(limits):
        body = big(reader, sign, op, body, name, lower, upper)
    return body


def big(reader: Reader, sign: Item, op: Any, body: t.Expr, var: str, lower: t.Expr, upper: t.Expr) -> t.Expr:
    if op != "integral" and (lower == INFINITY or upper == t.Neg(INFINITY)):
        raise reader.error(sign, f"a {op} runs upwards, so it cannot begin at oo or end at -oo")
    return t.Big(op, body, var, lower, upper)


def series(reader: Reader, sign: Item, rest: Rest) -> t.Expr:
    """`\\sum`, `\\prod`, `\\bigcup` or `\\bigcap`."""
    below, above = sign.script("SUB"), sign.script("SUP")
    if sign.value.startswith("\\") or len(sign.suffixes) > (below is not None) + (above is not None):
        raise reader.error(sign, f"`{reader.quote(sign)}` is not read")
    if not below:
        reader.doubt(sign, f"this {sign.value} needs its index and both limits, as in _{{k=1}}^{{n}}")
        bound = Binder((_only_index(reader, sign, rest),), ())
    else:
        if above is None and find(below, "RELATION", "=") == 1 and not has(below, "COMMA", "DOTS"):
            raise reader.error(
                sign, f"this {sign.value} needs its index and both limits, as in _{{k=1}}^{{n}}"
            )
        bound = binder(reader, below, above, counts=True)
    return over(reader, sign, sign.value, body_of(reader, sign, bound.names, rest), bound)


def _only_index(reader: Reader, sign: Item, rest: Rest) -> str:
    """The index of a sum that names none."""
    row = list(rest)[: term_length(rest)]
    scripts = [
        item.script("SUB") or (only(item.script("SUP"), "GROUP", "()") and item.script("SUP"))
        for item in descend(row)
    ]
    found = {each.value for script in scripts for each in descend(script or ()) if is_counter(each.value)}
    if len(found - {*reader.bound}) != 1:
        raise reader.error(sign, f"this {sign.value} names no index")
    return (found - {*reader.bound}).pop()


def body_of(reader: Reader, sign: Item, names: tuple[str, ...], rest: Rest) -> t.Expr:
    what = sign.value
    if (
        not rest
        or rest[0].kind in ("TIMES", "BINARY", "DOTS")
        or (rest[0].kind == "SIGN" and what == "sum" and not reader.lenient)
    ):
        raise reader.error(sign, f"this {what} has no body; put a body that begins with a sign in brackets")
    row = list(rest)
    end = term_length(row)
    reach = _reach(row, end, names)
    if what in ("argmin", "argmax") and (reach > end or not row[end - 1].is_a("GROUP", "⦃⦄", "[]")):
        end = len(row) if reach > end else end
    elif reach > end and _runs_on(reader, sign, names, row, end):
        end = reach
    elif what != "sum":
        end = _before_unrelated(reader, sign, names, row[:end])
    with reader.binding(*names), reader.event(reader.in_event and what in ("union", "intersection")):
        body = reader.expression(take(rest, end))
    stems = {stem_of(name) for name in names if stem_of(name) != name}
    if any(isinstance(part, t.Index) and stems & set(t.free_variables(part.base)) for part in t.walk(body)):
        raise reader.error(sign, "a member of a family cannot be a bound variable; choose a plain letter")
    return body


def _reach(row: Row, end: int, names: tuple[str, ...]) -> int:
    """Where the last term ends that mentions one of the names."""
    reach = at = end
    while at < len(row):
        following = at + 1 + term_length(row[at + 1 :])
        if mentions(row[at:following], names):
            reach = following
        at = following
    return reach


def _runs_on(reader: Reader, sign: Item, names: tuple[str, ...], row: Row, end: int) -> bool:
    stray = next(item for item in row[end:] if mentions([item], names))
    index = next(name for name in names if mentions([stray], (name,)))
    if sign.kind != "BIG" and not reader.lenient:
        reader.stretched.append((index, stray))
        return True
    reason = (
        f"this {index} is outside the sum or product, which ends at + or -; put its whole body in brackets"
    )
    free = index in reader.bound or any(use.name == index and index not in use.bound for use in reader.uses)
    if reader.lenient and not free and sign.kind != "BIG":
        return True
    words = (
        f"the {sign.value} over {index} includes the later terms with {index}",
        f"the {sign.value} over {index} ends at the next + or -",
    )
    return reader.choose(stray, reason, *words, likely=not free)


def _before_unrelated(reader: Reader, sign: Item, names: tuple[str, ...], row: Row) -> int:
    """Where the body of a product or an extremum ends, if its last factors do not depend on the variable."""
    mentioning = [index for index, item in enumerate(row) if mentions([item], names)]
    for index in range(mentioning[0] + 1, len(row)) if mentioning else ():
        item, before = row[index], row[index - 1]
        begins = item.kind in ("BIG", "BINARY") or is_extremum(item)
        if begins and not (mentions(row[index:], names) or before.kind == "BIG" or is_extremum(before)):
            return index - (before.kind == "TIMES")
    if sign.value != "product":
        return len(row)
    end = mentioning[-1] + 1 if mentioning else 0
    if end == len(row) or any(
        item.kind in ("BIG", "INTEGRAL") or item.style == "operator" for item in row[:end]
    ):
        return len(row)
    called = (
        end
        and row[end - 1].kind == "NAME"
        and row[end].is_a("GROUP", "()")
        and like_arguments(row[end].inside)
    )
    if called or (not end and _is_one_factor(reader, row)):
        return len(row)
    reason = "the last factor may be inside or outside this product; put the body in brackets"
    words = "the last factor is outside the product", "the last factor is inside the product"
    return end if reader.choose(sign, reason, *words, likely=end > 0) and end else len(row)


def _is_one_factor(reader: Reader, row: Row) -> bool:
    rest = deque(row)
    if rest[0].kind != "SIGN":
        reader.factor(rest)
    return not rest


def extremum(reader: Reader, sign: Item, rest: Rest) -> t.Expr:
    """`\\max`, `\\arg\\min`, `\\lim` and so on, with a subscript, a list or a set."""
    op: Any = sign.value
    below = sign.script("SUB")
    if op.startswith("lim"):
        var, to, side = tends(reader, sign, below)
        return t.Limit(op, body_of(reader, sign, (var,), rest), var, to, side)
    if below:
        bound = binder(reader, below, sign.script("SUP"))
        return t.Over(op, body_of(reader, sign, bound.names, rest), bound.names, bound.conditions)
    whole = (
        rest[0].inside if next_is(rest, "()") and not rest[0].suffixes else list(rest)[: term_length(rest)]
    )
    if (
        not sign.suffixes
        and len(whole) == 1
        and whole[0].kind == "NAME"
        and (found := _of_whole(reader, op, whole[0]))
    ):
        rest.popleft()
        return found
    if sign.suffixes or not next_is(rest, "()", "⦃⦄", "[]", "{}"):
        raise reader.error(sign, f"{op} needs its variable, as in \\{op}_{{x \\in A}}, or a list in brackets")
    group = rest.popleft()
    inside = group.inside
    if inner := only(inside, "GROUP", "⦃⦄", "()") if group.value == "{}" else None:
        inside = inner.inside
    values = (
        [braces(reader, group, inside)] if has(inside, "COLON", "MID") else listed(reader, entries(inside))
    )
    return suffixed(reader, _extreme_of(reader, sign, values), group.suffixes, rest)


def _of_whole(reader: Reader, op: Any, item: Item) -> t.Expr | None:
    """`\\inf f` of a function, or `\\max S` of a set."""
    key, point = key_of(item), t.Var("y" if item.value == "x" else "x")
    if reader.notation.kinds.get(key) == "set" and not op.startswith("arg"):
        return t.Over(op, point, (point.name,), (t.Related("in", point, reader.expression([item])),))
    if reader.notation.is_function(key) and not reader.in_paper:
        return t.Over(op, t.At(reader.expression([item]), (point,)), (point.name,))
    return None


def _extreme_of(reader: Reader, sign: Item, values: list[t.Expr]) -> t.Expr:
    op: Any = sign.value
    values = [
        t.Over(op, value.body, value.names, value.conditions)
        if isinstance(value, t.Over) and value.op == "set"
        else value
        for value in values
    ]
    if len(values) == 1 and isinstance(values[0], t.Over) and values[0].op == op and not op.startswith("arg"):
        return values[0]
    if len(values) < 2 or op.startswith("arg"):
        raise reader.error(sign, f"{op} takes two or more arguments, not {len(values)}")
    return t.Call("max" if op in ("max", "sup") else "min", tuple(values))


def tends(reader: Reader, sign: Item, below: Row | None) -> tuple[str, t.Expr, Any]:
    """The variable, the point and the side in `x \\to 0^+`."""
    sides, arrows = split(below or (), lambda item: item.kind == "RELATION")
    if len(sides) == 1 and (letter := only(sides[0], "NAME")) and is_counter(letter.value):
        return letter.value, INFINITY, ""
    if len(arrows) != 1 or not arrows[0].value.startswith("->") or not all(sides):
        raise reader.error(sign, r"a limit needs its variable and its point, as in \lim_{n \to \infty}")
    point, side = one_sided(sides[1])
    return variable(reader, sides[0]), reader.expression(point), side or arrows[0].value[2:]


def one_sided(row: Row) -> tuple[Row, str]:
    """`0^+` as the point and the side."""
    last = row[-1]
    if last.kind == "SIGN" and len(row) > 1:
        return row[:-1], last.value
    if (
        last.suffixes
        and last.suffixes[-1].rows
        and (side := only(last.suffixes[-1].inside, "SIGN", "+", "-"))
    ):
        return [*row[:-1], last.without(last.suffixes[-1].kind)], side.value
    return row, ""
