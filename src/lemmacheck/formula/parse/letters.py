"""Read a letter and the bracket after it, if any: a call, an index of plain text, or the first of two
factors.
"""

from dataclasses import replace
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import is_power, key_of, letter_of, like_arguments
from lemmacheck.formula.layout.items import Gap, Item, entries, has, is_statement, is_sum, only, split
from lemmacheck.formula.names import is_word, split_marks
from lemmacheck.formula.parse.called import CUSTOMARY, has_exponent, is_called, is_inverse, undeclared
from lemmacheck.formula.parse.opaque import opaque, operation, wrapped
from lemmacheck.formula.parse.reader import ONE, TWO, Reader, Rest, next_is
from lemmacheck.formula.parse.scripts import Suffixes, named
from lemmacheck.formula.parse.suffixes import suffixed


def letter(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    if next_is(rest, "[]") and _is_indexed(reader, item, rest[0]):
        reader.families.add(letter_of(item))
        base = t.Var(item.value) if item.value in ("e", "pi") else named(reader, item)[0]
        return indexed(reader, base, rest)
    if next_is(rest, "()", "[]") and rest[0].gap < Gap.LINE and is_called(reader, item, rest[0]):
        return _call(reader, item, rest)
    if (
        item.style in ("operator", "text", "upright")
        and rest
        and rest[0].kind in ("NAME", "GROUP", "NABLA")
        and _takes_an_operand(reader, item)
    ):
        if not reader.lenient:
            raise undeclared(reader, item)
        return operation(reader, [item], [reader.term(rest)], [])
    if reader.in_paper and _is_increment(reader, item, rest):
        changed, left = named(reader, rest.popleft())
        return suffixed(reader, t.Opaque(r"\Delta #1", (changed,)), left, rest)
    if (
        reader.in_event
        and item.value[1:] == "bar"
        and item.value[0].isupper()
        and key_of(item) not in reader.notation.subjects
    ):
        return t.Operator("complement", (letter(reader, replace(item, value=item.value[0]), rest),))
    base, left = named(reader, item)
    return suffixed(reader, base, left, rest)


def _takes_an_operand(reader: Reader, item: Item) -> bool:
    """`\\operatorname{sinc} x` does. A quantity such as `\\operatorname{Wealth}_t` is only a name."""
    if item.style != "operator" and not (reader.lenient and is_word(item.value) and item.value.islower()):
        return False
    quantity = reader.lenient and (item.script("SUB") is not None or key_of(item) in reader.notation.subjects)
    return not quantity and item.value not in (*reader.functions, "e", "pi", "Id")


def _is_increment(reader: Reader, item: Item, rest: Rest) -> bool:
    """Whether `\\Delta x` is one quantity."""
    if (
        item.value != "Delta"
        or item.suffixes
        or not rest
        or rest[0].kind != "NAME"
        or rest[0].gap > Gap.SPACE
    ):
        return False
    if is_word(rest[0].value) or rest[0].value in ("e", "pi"):
        return False
    likely = "Delta" not in reader.notation.subjects or split_marks(rest[0].value)[0] in (
        "x",
        "y",
        "w",
        "t",
        "theta",
    )
    return reader.choose(
        item, "", "Δ before a letter is its increment", "Δ before a letter is a factor", likely
    )


def _is_indexed(reader: Reader, item: Item, group: Item) -> bool:
    """Whether it is `x[k]`. In `x[1 - x]` and `a[(b + c)d]` the brackets only group."""
    if (
        group.gap > (Gap.SPACE if reader.source.latex else Gap.NONE)
        or not group.inside
        or has_exponent(reader, item)
        or only(group.script("SUB"), "SIGN")  # a positive part
    ):
        return False
    if reader.source.latex:
        simple = like_arguments(group.inside) and not has(group.inside, "RELATION", "MID", "GROUP")
        operator = is_word(item.value) or {"cal", "bb"} & set(split_marks(item.value)[1])
        return simple and not operator and (reader.lenient or reader.notation.rich)
    groups = is_sum(group.inside) or has(group.inside, "GROUP")
    if item.value in ("e", "pi"):
        return not groups or reader.notation.rich
    number = key_of(item) in reader.notation.bare and not reader.notation.rich
    return not (groups and number) or letter_of(item) in reader.notation.families


def indexed(reader: Reader, base: t.Expr, rest: Rest) -> t.Expr:
    """`base[i, j]`, with what follows it."""
    group = rest.popleft()
    node = t.Index(base, tuple(map(reader.expression, entries(group.inside))))
    return applied(reader, node, group.suffixes, rest)


def applied(reader: Reader, node: t.Expr, suffixes: Suffixes, rest: Rest) -> t.Expr:
    """An expression with its suffixes. In plain text, an index or arguments may follow directly."""
    node = suffixed(reader, node, suffixes, rest)
    if reader.source.latex or not rest or rest[0].gap > Gap.NONE or isinstance(node, t.Binary):
        return node
    if next_is(rest, "[]"):
        return indexed(reader, node, rest)
    if next_is(rest, "()"):
        group = rest.popleft()
        return applied(
            reader, t.At(node, tuple(map(reader.expression, entries(group.inside)))), group.suffixes, rest
        )
    return node


def _call(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    group = rest.popleft()
    if has(group.inside, "MID", "COLON", "DOTS") or is_statement(group.inside) or _has_placeholder(group):
        return suffixed(reader, unknown_call(reader, item, group), group.suffixes, rest)
    function, left = _function(reader, item)
    if left and is_inverse(left[0].inside if left[0].rows else None):
        reader.doubt(
            left[0], "this may be the inverse function or a reciprocal; name the inverse, or write 1/f(x)"
        )
        function, left = wrapped(reader, function, left[0]), left[1:]
    with reader.event(False):
        args = tuple(map(reader.expression, entries(group.inside)))
    value: t.Expr = t.At(function, args)
    if left and not (left[0].rows and only(left[0].inside, "NUMBER")) and reader.lenient:
        value = t.At(wrapped(reader, function, left[0]), args)
        left = left[1:]
    value = suffixed(reader, value, left)
    if reader.in_paper and not group.suffixes and next_is(rest, "()") and is_point(rest[0]):
        group = rest.popleft()  # the value of an operator at a function, at a point
        value = t.At(value, tuple(map(reader.expression, entries(group.inside))))
    if not reader.source.latex and next_is(rest, "[]"):
        return applied(reader, value, group.suffixes, rest)
    return suffixed(reader, value, group.suffixes, rest)


def is_point(group: Item) -> bool:
    """Whether the second bracket of `(f + g)(x)` holds a point, and not a factor."""
    pieces = entries(group.inside)
    return bool(pieces) and all(
        len(piece) == 1 and piece[0].kind == "NAME" and not is_power(piece[0]) for piece in pieces
    )


def _has_placeholder(group: Item) -> bool:
    return not group.inside or any(not entry or only(entry, "TIMES") for entry in entries(group.inside))


def unknown_call(reader: Reader, item: Item, group: Item) -> t.Expr:
    """A call whose arguments are not a plain list, as in `KL(p || q)`."""
    pieces, between = split(group.inside, lambda each: each.kind in ("COMMA", "MID"))
    if is_statement(group.inside) or has(group.inside, "COLON", "DOTS") or _has_placeholder(group):
        if not reader.notation.rich:
            reader.doubt(item, f"the arguments of {item.value} are not read")
        return opaque(reader, [item, group.bare])
    signs = [{"|": r"\mid", "‖": r"\|"}.get(each.value, ",") for each in between]
    args = [reader.expression(piece) for piece in pieces]
    name = item.value + "".join(each.value for each in item.script("SUB") or ())
    if name in ("KL", "DKL", "D") and len(args) == 2 and (divergence := _of_normal_laws(reader, *args)):
        return divergence
    return operation(reader, [item], list(args), signs)


def _of_normal_laws(reader: Reader, first: t.Expr, second: t.Expr) -> t.Expr | None:
    """The Kullback-Leibler divergence of N(m, v) from N(a, w) on the line: (v/w + (m-a)^2/w - 1 -
    log(v/w))/2.
    """
    match first, second:
        case t.Operator("normal", (m, v)), t.Operator("normal", (a, w)):
            if any(reader.notation.kind(part) != "scalar" for part in (m, v, a, w)):
                return None
            ratio = t.Binary("/", v, w)
            shift = t.Binary("/", t.Binary("^", t.Binary("-", m, a), TWO), w)
            twice = t.Binary("-", t.Binary("-", t.Binary("+", ratio, shift), ONE), t.Call("log", (ratio,)))
            return t.Binary("/", twice, TWO)
    return None


def _function(reader: Reader, item: Item) -> tuple[t.Expr, Suffixes]:
    """The function that a letter names. A prime is a derivative, unless the primed letter is
    declared itself.
    """
    order = sum(suffix.kind == "PRIME" for suffix in item.suffixes)
    if order and _is_derivative(reader, item, order):
        function, left = named(reader, item.without("PRIME"))
        return t.Operator("derivative", (function, t.Num(Fraction(order)))), left
    above = only(item.script("SUP"), "GROUP", "()")
    if above and not reader.lenient and item.value in CUSTOMARY and only(above.inside, "NUMBER"):
        raise reader.error(item, f"this may be a derivative or an index; write primes, or {item.value}_k")
    if item.value in ("e", "pi", "E") and not item.suffixes:
        return t.Var(item.value), ()
    return named(reader, item)


def _is_derivative(reader: Reader, item: Item, order: int) -> bool:
    notation, key = reader.notation, key_of(item)
    if not reader.in_paper:
        return key not in notation.subjects
    usual = split_marks(item.value)[0] in CUSTOMARY or item.value[0].islower()
    if order > 1 or (usual and key not in notation.bare and key not in notation.subjects):
        return True
    likely = usual and key not in (notation.here or notation).bare and key not in notation.subjects
    return reader.choose(
        item, "", f"{item.value}' is a derivative", f"{item.value}' is another function", likely
    )
