"""Find the argument of a function that has no bracket.

It is one factor or a run of numbers and letters (`\\sin 2\\pi x`), and it ends at a sign, a multiplication
dot or the next function. Anything else after it could be inside or outside.
"""

from collections import deque

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import key_of, like_arguments
from lemmacheck.formula.layout.items import Gap, Item, has
from lemmacheck.formula.names import FUNCTION_NAMES, VARIABLE_UNLESS_CALLED, is_word
from lemmacheck.formula.parse.reader import Reader, Rest, is_extremum, next_is, take


def is_operator(reader: Reader, item: Item) -> bool:
    """Whether the item begins a factor that nobody would take for part of a bare argument."""
    if item.kind != "NAME":
        return item.kind in ("BIG", "INTEGRAL", "FUNCTION", "D", "NABLA")
    builtin = item.value in FUNCTION_NAMES and item.value not in VARIABLE_UNLESS_CALLED
    return (
        builtin
        or is_extremum(item)
        or item.style == "operator"
        or item.value in ("Ebb", "Pbb", "onebb", *reader.smooth)
    )


def bare_argument(reader: Reader, item: Item, rest: Rest) -> t.Expr:
    """The argument of a function that has no bracket."""
    name, radical = item.value, item.kind == "FUNCTION"
    reason = f"this may be inside or outside {name}; put the argument in brackets: {name}(...)"
    if rest[0].suffixes and ((radical and has(rest[0].suffixes, "SUP", "BANG")) or next_is(rest, "{}")):
        reader.doubt(rest[0].suffixes[0], reason)
    if rest[0].kind == "SIGN":
        sign = rest.popleft()
        value = bare_argument(reader, item, rest) if rest else reader.expression([sign])
        return t.Neg(value) if sign.value == "-" else value
    if rest[0].kind in ("NAME", "NUMBER") and not _is_call(reader, rest, 0):
        run = take(rest, 1 if radical else _run_length(reader, rest))
        if sum(each.kind == "NAME" for each in run) > 1 and reader.lenient:
            text = reader.quote(item, run[-1])
            if not reader.choose(
                item, reason, f"all of {text} is one argument", f"the argument in {text} is one letter"
            ):
                first = next(index for index, each in enumerate(run) if each.kind == "NAME")
                rest.extendleft(reversed(run[first + 1 :]))
                del run[first + 1 :]
        value = reader.term(deque(run))
    else:
        value = reader.factor(rest)
    if reader.lenient and rest and rest[0].kind == "BIG" and not radical:
        words = (
            f"the {rest[0].value} after {name} is inside it",
            f"the {rest[0].value} after {name} is outside it",
        )
        if reader.choose(rest[0], reason, *words, likely=rest[0].value == "product"):
            return t.Binary("*", value, reader.factor(rest))
    if not rest or _ends_argument(reader, rest, radical):
        return value
    if (
        rest[0].is_a("TIMES", "/")
        and len(rest) > 1
        and rest[1].kind in ("NAME", "NUMBER")
        and not is_operator(reader, rest[1])
    ):
        words = f"the quotient after {name} is inside it", f"the value of {name} is divided"
        if reader.choose(rest[0], reason, *words, likely=isinstance(value, t.Num)):
            rest.popleft()
            return t.Binary("/", value, reader.factor(rest))
    reader.doubt(rest[0], reason)
    return value


def _is_call(reader: Reader, rest: Rest, index: int) -> bool:
    item = rest[index]
    if is_operator(reader, item):
        return True
    if item.kind != "NAME" or index + 1 == len(rest) or not rest[index + 1].is_a("GROUP", "()", "[]", "⦃⦄"):
        return False
    group = rest[index + 1]
    if item.value in ("E", "Ebold", "Esf", "Pbold", "Psf", "onebold") or has(group.inside, "RELATION"):
        return True
    known = item.value in FUNCTION_NAMES and (item.value != "gamma" or bool(item.style))
    if known or item.value in reader.functions or key_of(item) in reader.notation.functions:
        return True
    if not reader.source.latex and group.value == "[]":
        return group.gap == Gap.NONE
    called = (
        like_arguments(group.inside)
        or is_word(item.value)
        or (key_of(item) in reader.notation.calls and key_of(item) not in reader.notation.bare)
    )
    return called and (reader.lenient or reader.notation.rich)


def _run_length(reader: Reader, rest: Rest) -> int:
    spacing = Gap.SPACE if reader.source.latex else Gap.NONE
    count = 1
    while count < len(rest) and rest[count].kind in ("NAME", "NUMBER") and rest[count].gap <= spacing:
        if (rest[count].value == "e" and (rest[count].suffixes or not reader.lenient)) or _is_call(
            reader, rest, count
        ):
            break
        count += 1
    return count


def _ends_argument(reader: Reader, rest: Rest, radical: bool) -> bool:
    item = rest[0]
    if item.kind == "TIMES":
        return radical or item.value not in ("/", "%")
    if (
        item.kind in ("SIGN", "BINARY", "DOTS")
        or item.gap == Gap.THIN
        or (radical and (item.gap > Gap.NONE or item.kind == "ROOT"))
    ):
        return True
    return _is_call(reader, rest, 0) and (radical or item.value != "sqrt")
