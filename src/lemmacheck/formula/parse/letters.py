"""Read a letter and the bracket after it, if any: a call, an index of plain text, or the first of two factors.

In a claim, `a(b + c)` is a product only if `a` is a variable elsewhere, and `f(x)` a call only if something says that
`f` is a function. In a paper the uses of the letter in all formulas are weighed.
"""

from dataclasses import replace
from fractions import Fraction

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import is_raised_power, key_of, letter_of, like_arguments
from lemmacheck.formula.layout.items import (
    Gap,
    Item,
    Row,
    entries,
    has,
    is_statement,
    is_sum,
    only,
    split,
)
from lemmacheck.formula.names import FUNCTION_NAMES, is_word, split_marks, stem_of
from lemmacheck.formula.parse.opaque import opaque, operation, wrapped
from lemmacheck.formula.parse.reader import ONE, TWO, Reader, Rest, next_is
from lemmacheck.formula.parse.scripts import Suffixes, named, suffixed
from lemmacheck.formula.source import ParseError

#: Letters that are functions more often than numbers.
_CUSTOMARY = frozenset(["f", "g", "h", "F", "G", "phi", "psi", "Phi", "Psi", "ell", "Gamma"])


def undeclared(reader: Reader, item: Item) -> ParseError:
    text = item.value
    if text.lower() in FUNCTION_NAMES and text not in FUNCTION_NAMES:
        return reader.error(item, f"{text} is not a known function; write {text.lower()}")
    declaration = f"{text} is a function" if reader.notation.rich else f"{text} in C^0"
    return reader.error(
        item,
        f"{text} is not a known function; write {text}*(...) for a product, or declare it with the "
        f"hypothesis `{declaration}`",
    )


def letter(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    if next_is(rest, "[]") and _is_indexed(reader, item, rest[0]):
        reader.families.add(letter_of(item))
        base = t.Var(item.value) if item.value in ("e", "pi") else named(reader, item)[0]
        return indexed(reader, base, rest)
    if next_is(rest, "()", "[]") and rest[0].gap < Gap.LINE and _is_called(reader, item, rest[0]):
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
    if group.gap > Gap.NONE or not group.inside or _has_exponent(reader, item):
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


def _is_called(reader: Reader, item: Item, group: Item) -> bool:
    notation, key = reader.notation, key_of(item)
    if has(item.suffixes, "BANG") or (item.value in reader.functions and not item.suffixes):
        return False
    plain_key = key_of(item.without("PRIME"))
    function = key in notation.functions or (plain_key in notation.functions and key not in notation.bare)
    simple = like_arguments(group.inside)
    if item.value in ("e", "pi") and key[-1] != "_" and not simple:
        return False
    if not reader.lenient:
        return _is_called_in_a_claim(reader, item, group, function, simple)
    if group.value == "[]" and not has(group.inside, "RELATION", "MID", "COMMA"):
        return key not in notation.bare and (
            is_word(item.value) or bool({"cal", "bb"} & set(split_marks(item.value)[1]))
        )
    if group.value == "()" and has(group.inside, "COMMA"):
        return True
    if _has_exponent(reader, item):
        inverse = _is_inverse(item.script("SUP"))
        return (function or key in notation.calls) and (simple or inverse) and _calls_outweigh(reader, key)
    if simple and not is_raised_power(group):
        return True
    return _weighed(reader, item, group, function)


def _is_called_in_a_claim(reader: Reader, item: Item, group: Item, function: bool, simple: bool) -> bool:
    notation, key = reader.notation, key_of(item)
    number = key in notation.bare or item.value in ("e", "E", "pi", *reader.bound)
    if function and group.value == "()" and not (number and _has_exponent(reader, item)):
        if number and not simple and not has(item.suffixes, "PRIME") and notation.kinds.get(key) == "scalar":
            raise reader.error(item, f"{item.value} is a function and a variable here; rename one of them")
        return True
    if group.value == "[]" and not simple:
        return False
    exponent = _has_exponent(reader, item)
    array = notation.kinds.get(key) in ("vector", "matrix") or (
        exponent and only(item.script("SUP"), "NAME", "T")
    )
    if array and notation.rich and not has(group.inside, "COMMA"):
        return False
    customary = split_marks(stem_of(item.value))[0] in _CUSTOMARY or is_word(item.value)
    if (
        notation.rich
        and (key in notation.calls or customary)
        and (not number or (item.value in reader.bound and simple))
    ):
        return True
    if notation.rich and (has(group.inside, "COMMA", "MID") or (customary and key in notation.calls)):
        return True
    if only(group.inside, "NAME") or only(group.inside, "NUMBER") or has(group.inside, "COMMA"):
        if group.gap < Gap.THIN or not number:
            raise undeclared(reader, item)
    marks_a_function = (
        is_word(item.value) or _is_inverse(item.script("SUP")) or only(item.script("SUP"), "GROUP", "()")
    )
    if not number and (not exponent or (marks_a_function and notation.bare.get(key, 0) < 2)):
        raise undeclared(reader, item)
    if exponent and marks_a_function and notation.bare.get(key, 0) < 2:
        raise undeclared(reader, item)
    return False


def _weighed(reader: Reader, item: Item, group: Item, function: bool) -> bool:
    """A letter before a bracket that could hold a factor. The formula in hand counts most."""
    notation, key, inside = reader.notation, key_of(item), group.inside
    here = notation.here or notation
    if has(item.suffixes, "PRIME") and key not in notation.bare:
        return True
    calls, bare = notation.calls.get(key, 0) + 2 * function, notation.bare.get(key, 0)
    if (
        any(each.kind == "NAME" and key_of(each) == key for each in inside)
        and not like_arguments(inside)
        and key in here.operands
    ):
        return False
    if calls and (not bare or (key in here.calls and key not in here.operands)):
        return True
    letter = split_marks(item.value)[0]
    customary = letter in _CUSTOMARY or is_word(item.value) or "cal" in item.value
    # Brackets round one term are needless in a product.
    needless = not (is_sum(inside) or group.suffixes or has(inside, "SIGN", "BIG", "TIMES", "INTEGRAL"))
    if (
        bare
        and not calls
        and not needless
        and (key in here.operands or letter not in ("f", "F", "phi", "Phi", "Psi", "sigma"))
    ):
        return False
    if key in here.operands:
        likely = key in here.calls and customary or (function and customary and key not in notation.kinds)
    elif notation.kinds.get(key) == "matrix" and not calls:
        likely = False
    elif needless:
        likely = calls > 0 or customary or not bare or not has(inside, "PAIR")
    elif any((key, each.value) in notation.arguments for each in inside if each.kind == "NAME"):
        likely = calls * 8 >= bare or customary
    elif only(inside[:1], "NUMBER", "1"):
        likely = calls > bare or (customary and not bare)
    else:
        likely = (
            2 * calls > bare
            or (customary and bare < 3)
            or (not bare and letter[0].isupper() and key[-1] == "_")
        )
    text = letter_of(item)
    return reader.choose(item, "", f"{text}(...) is a function's value", f"{text}(...) is a product", likely)


def _calls_outweigh(reader: Reader, key: str) -> bool:
    notation = reader.notation
    return 2 * notation.calls.get(key, 0) + 3 * (key in notation.functions) >= notation.bare.get(key, 0)


def _has_exponent(reader: Reader, item: Item) -> bool:
    """Whether a superscript is left once the marks and indices are taken."""
    return item.script("SUP") is not None and has(named(reader, item)[1], "SUP")


def _is_inverse(above: Row | None) -> bool:
    if group := only(above, "GROUP", "()"):
        above = group.inside
    return above is not None and [item.value for item in above] == ["-", "1"]


def _call(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    group = rest.popleft()
    if has(group.inside, "MID", "COLON", "DOTS") or is_statement(group.inside) or _has_placeholder(group):
        return suffixed(reader, unknown_call(reader, item, group), group.suffixes, rest)
    function, left = _function(reader, item)
    if left and _is_inverse(left[0].inside if left[0].rows else None):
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
    if not reader.source.latex and next_is(rest, "[]"):
        return applied(reader, value, group.suffixes, rest)
    return suffixed(reader, value, group.suffixes, rest)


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
    """The Kullback-Leibler divergence of N(m, v) from N(a, w) on the line: (v/w + (m-a)^2/w - 1 - log(v/w))/2."""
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
    """The function that a letter names. A prime is a derivative, unless the primed letter is declared itself."""
    order = sum(suffix.kind == "PRIME" for suffix in item.suffixes)
    if order and _is_derivative(reader, item, order):
        function, left = named(reader, item.without("PRIME"))
        return t.Operator("derivative", (function, t.Num(Fraction(order)))), left
    above = only(item.script("SUP"), "GROUP", "()")
    if above and not reader.lenient and item.value in _CUSTOMARY and only(above.inside, "NUMBER"):
        raise reader.error(item, f"this may be a derivative or an index; write primes, or {item.value}_k")
    if item.value in ("e", "pi", "E") and not item.suffixes:
        return t.Var(item.value), ()
    return named(reader, item)


def _is_derivative(reader: Reader, item: Item, order: int) -> bool:
    notation, key = reader.notation, key_of(item)
    if not reader.in_paper:
        return key not in notation.subjects
    usual = split_marks(item.value)[0] in _CUSTOMARY or item.value[0].islower()
    if order > 1 or (usual and key not in notation.bare and key not in notation.subjects):
        return True
    likely = usual and key not in (notation.here or notation).bare and key not in notation.subjects
    return reader.choose(
        item, "", f"{item.value}' is a derivative", f"{item.value}' is another function", likely
    )
