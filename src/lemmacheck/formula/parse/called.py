"""Decide whether a letter before a bracket is a function or a factor.

In a claim, `a(b + c)` is a product only if `a` is a variable elsewhere, and `f(x)` a call only if something
says that `f` is a function. In a paper the uses of the letter in all formulas are weighed.
"""

from lemmacheck.formula.evidence import is_raised_power, key_of, letter_of, like_arguments
from lemmacheck.formula.layout.items import Gap, Item, Row, has, is_sum, only
from lemmacheck.formula.names import FUNCTION_NAMES, is_word, split_marks, stem_of
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.scripts import named
from lemmacheck.formula.source import ParseError

#: Letters that are functions more often than numbers.
CUSTOMARY = frozenset(["f", "g", "h", "F", "G", "phi", "psi", "Phi", "Psi", "ell", "Gamma"])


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


def is_called(reader: Reader, item: Item, group: Item) -> bool:
    notation, key = reader.notation, key_of(item)
    if has(item.suffixes, "BANG") or (item.value in reader.functions and not item.suffixes):
        return False
    if group.value == "[]" and only(group.script("SUB"), "SIGN"):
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
    if has_exponent(reader, item):
        above = item.script("SUP") or ()
        inverse = is_inverse(above)
        if simple and not is_raised_power(group) and above[-1].value not in (r"\top", "T", "Tsf"):
            return True
        return (function or key in notation.calls) and (simple or inverse) and _calls_outweigh(reader, key)
    arguments = only(group.inside[1:], "GROUP", "()") if group.script("SUP") else None  # as in a (f(x))^2
    if simple and not is_raised_power(group) and not arguments:
        return True
    if arguments and any(each.kind == "NAME" and key_of(each) == key for each in arguments.inside):
        return False
    return _weighed(reader, item, group, function)


def _is_called_in_a_claim(reader: Reader, item: Item, group: Item, function: bool, simple: bool) -> bool:
    notation, key = reader.notation, key_of(item)
    number = key in notation.bare or item.value in ("e", "E", "pi", *reader.bound)
    if function and group.value == "()" and not (number and has_exponent(reader, item)):
        if number and not simple and not has(item.suffixes, "PRIME") and notation.kinds.get(key) == "scalar":
            raise reader.error(item, f"{item.value} is a function and a variable here; rename one of them")
        return True
    if group.value == "[]" and not simple:
        return False
    exponent = has_exponent(reader, item)
    array = notation.kinds.get(key) in ("vector", "matrix") or (
        exponent and only(item.script("SUP"), "NAME", "T")
    )
    if array and notation.rich and number and not has(group.inside, "COMMA"):
        return False
    customary = split_marks(stem_of(item.value))[0] in CUSTOMARY or is_word(item.value)
    if (
        notation.rich
        and (key in notation.calls or customary)
        and (not number or (item.value in reader.bound and simple))
    ):
        return True
    if notation.rich and (has(group.inside, "COMMA", "MID") or (customary and key in notation.calls)):
        return True
    like_a_call = only(group.inside, "NAME") or only(group.inside, "NUMBER") or has(group.inside, "COMMA")
    if like_a_call and (group.gap < Gap.THIN or not number):
        raise undeclared(reader, item)
    marks_a_function = (
        is_word(item.value) or is_inverse(item.script("SUP")) or only(item.script("SUP"), "GROUP", "()")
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
    unprimed = key_of(item.without("PRIME"))
    if unprimed != key and (
        key not in notation.bare or (unprimed in notation.calls and key not in here.operands)
    ):
        return True
    calls, bare = notation.calls.get(key, 0) + 2 * function, notation.bare.get(key, 0)
    if calls:  # a function is bare too where it is an argument, or is declared
        bare = notation.operands.get(key, 0)
    if (
        any(each.kind == "NAME" and key_of(each) == key for each in inside)
        and not like_arguments(inside)
        and key in here.operands
    ):
        return False
    if calls and (not bare or (key in here.calls and key not in here.operands)):
        return True
    letter = split_marks(item.value)[0]
    customary = letter in CUSTOMARY or is_word(item.value) or "cal" in item.value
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
        likely = (key in here.calls and customary) or (function and customary and key not in notation.kinds)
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


def has_exponent(reader: Reader, item: Item) -> bool:
    """Whether a superscript is left once the marks and indices are taken."""
    return item.script("SUP") is not None and has(named(reader, item)[1], "SUP")


def is_inverse(above: Row | None) -> bool:
    if group := only(above, "GROUP", "()"):
        above = group.inside
    return above is not None and [item.value for item in above] == ["-", "1"]
