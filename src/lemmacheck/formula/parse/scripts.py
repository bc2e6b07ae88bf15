"""Read a letter with its marks and indices.

A prime or a star makes another letter. A subscript is an index, or a label that is part of the name; in a
claim about numbers alone, `c_p` is one name unless p is bound. A superscript is an index if it is bracketed,
or is the counter of an iterate; `suffixes.py` reads any other.
"""

import re
from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import RAISED_MARKS, is_calligraphic, key_of, letter_of
from lemmacheck.formula.layout.items import Item, Row, descend, entries, has, is_sum, only, unbraced
from lemmacheck.formula.names import CONSTANTS, COUNTERS, canonical, is_word, marked, stem_of
from lemmacheck.formula.parse.constants import constant_or_variable
from lemmacheck.formula.parse.opaque import opaque
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.signs import ABOVE
from lemmacheck.formula.sorts.sort import ARRAYS

Suffixes = tuple[Item, ...]
_INDEX_LETTERS = frozenset("ijklmnpqrstT")


def variable(reader: Reader, row: Row) -> str:
    """The name of a variable that an operator binds, or of a parameter."""
    row = unbraced(row)
    name = spelled_name(row[0]) if len(row) == 1 else None
    if name is None:
        raise reader.source.error(row[0].start if row else 0, "the name of a variable is needed here")
    constant = name == "oo" or (name in CONSTANTS and not reader.lenient and not reader.notation.rich)
    if constant or name in reader.smooth or (name in reader.functions and not reader.functions[name].params):
        what = "function" if name in reader.smooth else "constant"
        raise reader.error(row[0], f"{name} is a {what}, and cannot be a variable; choose another name")
    return name


def spelled_name(item: Item) -> str | None:
    """The name with its marks and its subscript, if the item is no more than that."""
    if item.kind != "NAME" or has(item.suffixes, "BANG") or len(item.script("SUP") or "*") != 1:
        return None
    name, below = letter_of(item), item.script("SUB")
    if item.script("SUP") and name == letter_of(item.without("SUP")):
        return None
    name += item.value[len(stem_of(item.value)) :]
    if below is None:
        return name
    label = _spelled(below)
    return canonical(f"{name}_{label}") if label else None


def full_name(item: Item) -> str:
    """The name with its subscript, as a claim file would define it."""
    return spelled_name(item.without("SUP", "PRIME", "BANG")) or item.value


def is_family(reader: Reader, letter: str) -> bool:
    kind = reader.notation.kinds.get(letter)
    return letter in reader.notation.families or kind in ARRAYS


def named(reader: Reader, item: Item) -> tuple[t.Expr, Suffixes]:
    """The letter with its marks and indices, and the suffixes that are left."""
    name = stem_of(item.value) if item.value[-1].isdigit() else item.value
    below: Row | None = None
    if name != item.value:
        below = [Item("NUMBER", item.value[len(name) :], item.start, item.end)]
    labels: list[str] = []
    upper: tuple[t.Expr, ...] = ()
    left: list[Item] = []
    for suffix in item.suffixes:
        if suffix.kind == "PRIME" and not left:
            name = marked(name, "prime")
        elif suffix.kind == "SUB" and (not below or below[0].start == item.start) and not has(left, "BANG"):
            below = (
                [*below, replace(suffix, kind="COMMA", rows=()), *suffix.inside] if below else suffix.inside
            )
        elif suffix.kind == "SUP" and not left:
            name, rest = _with_raised_marks(reader, item, name, suffix.inside)
            if rest and (label := raised_label(reader, rest)):
                labels, rest = [ABOVE, label], []
            if rest and (count := _upper_indices(reader, item, rest)):
                indices = rest[0].inside if rest[0].kind == "GROUP" else rest[:count]
                upper, rest = tuple(map(reader.expression, entries(indices))), rest[count:]
            if rest:
                left.append(replace(suffix, rows=(rest,)))
        else:
            left.append(suffix)
    return _subscripted(reader, item, name, below, labels, upper), tuple(left)


def _with_raised_marks(reader: Reader, item: Item, name: str, above: Row) -> tuple[str, Row]:
    while above and above[0].value in RAISED_MARKS and (above[0].kind != "SIGN" or len(above) == 1):
        if above[0].kind == "SIGN" and key_of(item) not in reader.notation.subjects:
            reader.doubt(
                above[0],
                f"this may be another variable or a part of {name}; define it, or write max({name}, 0)",
            )
        name, above = marked(name, RAISED_MARKS[above[0].value]), above[1:]
        if above and above[0].kind == "COMMA":
            above = above[1:]
    return name, above


def raised_label(reader: Reader, above: Row) -> str | None:
    if not (reader.lenient or reader.notation.rich) or above[0].value in reader.notation.subjects:
        return None
    word = only(above, "NAME")
    if word and word.style not in ("", "plain") and len(word.value) > 1 and word.value != "Tsf":
        return word.value
    return word.value if word and word.value in ("max", "min") else None


def _upper_indices(reader: Reader, item: Item, above: Row) -> int:
    """How many items of a superscript are an index."""
    key, notation, group = key_of(item), reader.notation, above[0]
    if not reader.source.latex and only(above, "GROUP", "[]") and not has(group.inside, "GROUP"):
        return int(not is_sum(group.inside) or notation.rich or key not in notation.subjects)
    if item.value in ("e", "pi") and key not in notation.subjects and key[-1] != "_":
        return 0
    if group.is_a("GROUP", "()", "[]") and not group.suffixes:
        alone = len(above) == 1 or above[1].value in (r"\top", "T", "Tsf", "2", "*")
        if not (reader.source.latex and _counts(group.inside) and alone):
            return 0
        # Beside a plain x, the superscript of x^{(n+1)} is a power in needless brackets.
        return int(reader.lenient or not is_sum(group.inside) or key not in notation.plain)
    return len(above) if _is_iterate(reader, item, above) else 0


def _counts(row: Row) -> bool:
    """Whether the row could be an index, such as `t + 1`."""
    return (
        bool(row)
        and row[0].kind != "SIGN"
        and all(each.kind in ("NAME", "NUMBER", "SIGN", "COMMA") for each in row)
    )


def _is_iterate(reader: Reader, item: Item, above: Row) -> bool:
    """Whether the k of `w^k` is an index. A vector has no powers, and nobody writes a power 0 or 1."""
    key, notation = key_of(item), reader.notation
    kind = notation.kinds.get(key)
    if not _counts(above) or only(above, "NAME", "T", "Tsf") or not (reader.lenient or notation.rich):
        return False
    if len(above) == 1 and is_calligraphic(above[0].value):
        return True
    if has(above, "COMMA"):
        return reader.lenient
    if only(above, "NUMBER") and above[0].value not in ("0", "1"):
        return kind == "vector" and key in notation.iterates and above[0].value != "2"
    if key in notation.iterates and (kind == "vector" or only(above, "NUMBER")):
        return True
    if not reader.lenient or not above[0].is_a("NAME", *COUNTERS):
        return False
    local = (notation.here or notation).kinds.get(key)
    others = any(
        key_of(each) in notation.iterates and each.script("SUP")
        for each in descend(reader.row)
        if each.kind == "NAME"
    )
    shown = key in notation.iterates or local == "vector" or (others and (kind in ARRAYS or key[-1] == "_"))
    if not shown and kind not in ARRAYS:
        return False
    text = letter_of(item)
    likely = shown and (local != "scalar" or key[-1] == "_" or kind != "scalar")
    return reader.choose(
        item, "", f"the superscripts of {text} are indices", f"the superscripts of {text} are powers", likely
    )


def _spelled(below: Row) -> str | None:
    """A subscript as part of a name, if it holds only letters, digits and commas."""
    text = ""
    for item in below:
        if item.kind in ("NAME", "NUMBER", "WORD", "D") or item.value == "in":
            text += item.value
        elif item.kind in ("COMMA", "PRIME") or item.value in ("*", r"\star"):
            text += "_" if item.kind == "COMMA" else RAISED_MARKS[item.value]
        else:
            return None
        for suffix in item.suffixes:
            inner = _spelled(suffix.inside) if suffix.kind == "SUB" else None
            if inner is None:
                return None
            text += "_" + inner
    return text if re.fullmatch("[A-Za-z0-9]+(_[A-Za-z0-9]+)*", text) else None


def _is_label(reader: Reader, entry: Row) -> bool:
    """Whether one entry of a subscript is a word or a mark, and so holds no index."""
    if any(item.is_a("NAME", *reader.bound) for item in entry) and len(entry) < 4:
        return False
    if len(entry) == 1:
        item = entry[0]
        upright = item.kind == "NAME" and item.style in ("upright", "text", "operator")
        return upright or item.kind == "WORD" or is_word(item.value) or item.value in ("*", r"\star", "oo")
    letters = [
        item.value for item in entry if item.kind == "NAME" and len(item.value) == 1 and not item.suffixes
    ]
    if len(letters) != len(entry):
        return all(item.kind == "WORD" or is_word(item.value) for item in entry)
    word = "".join(letters)
    return word in ("min", "op", "in", "KL", "TV") or (len(word) > 2 and not set(word) <= _INDEX_LETTERS)


def indices(reader: Reader, below: Row) -> tuple[t.Expr, ...]:
    """`ij` is two indices, and `2k` is one."""
    found: list[t.Expr] = []
    for entry in entries(below):
        if not entry:
            raise reader.error(below[0], "an index is missing here")
        if (
            len(entry) > 1
            and entry[0].kind == "NAME"
            and all(item.kind in ("NAME", "NUMBER") for item in entry)
        ):
            found += [reader.expression([item]) for item in entry]
        elif has(entry, "COLON", "MID", "RELATION", "DOTS", "WORD") or entry[-1].kind in ("SIGN", "TIMES"):
            reader.doubt(entry[0], "this subscript is not read; an index is an expression such as k + 1")
            return (opaque(reader, below),)
        elif reader.source.latex and only(entry, "GROUP", "()") and not has(entry[0].inside, "COMMA", "SIGN"):
            found.append(t.Opaque("(#1)", (reader.expression(entry),)))  # an order statistic, or a block
        else:
            found.append(reader.expression(entry))
    return tuple(found)


def _subscripted(
    reader: Reader, item: Item, name: str, below: Row | None, labels: list[str], upper: tuple[t.Expr, ...]
) -> t.Expr:
    lower: tuple[t.Expr, ...] = ()
    parts: list[str] = []
    if below is not None and only(below, "SIGN") and (reader.lenient or reader.notation.rich):
        name, below = marked(name, RAISED_MARKS.get(below[0].value, "plus")), None
    if below is not None:
        below = _respaced(reader, name, below)
        text = _spelled(below)
        rest = [
            entry for entry in entries(below) if not (entry and _is_label(reader, entry) and _spelled(entry))
        ]
        if text and (
            canonical(f"{name}_{text}") in (*reader.functions, *reader.bound)
            or not _indexes(reader, name, rest)
        ):
            parts = [text]
        else:
            parts = [str(_spelled(entry)) for entry in entries(below) if entry not in rest]
            lower = tuple(index for entry in rest for index in indices(reader, entry))
            reader.families.add(name)
    base = constant_or_variable(
        reader, item, canonical("_".join([name, *parts, *labels])), bool(lower or upper)
    )
    return t.Index(base, lower, upper) if lower or upper else base


def _respaced(reader: Reader, name: str, below: Row) -> Row:
    """`W_{12}` of a matrix has two indices, and the `0-1` of a loss is a label."""
    if [item.value for item in below] == ["0", "-", "1"]:
        return [replace(below[0], kind="NAME", value="zeroone", style="text")]
    number = only(below, "NUMBER")
    table = name in reader.notation.tables or reader.notation.kinds.get(name) == "matrix"
    if not (number and table and is_family(reader, name) and re.fullmatch("[1-9]{2}", number.value)):
        return below
    first, second = (replace(number, value=digit) for digit in number.value)
    return [first, replace(number, kind="COMMA", value=","), second]


def _indexes(reader: Reader, name: str, rest: list[list[Item]]) -> bool:
    """Whether these entries of a subscript are indices. They could also be part of the name."""
    letters = [item.value for entry in rest for item in descend(entry) if item.kind == "NAME"]
    if (
        not rest
        or any(has(entry, "GROUP") for entry in rest)
        or any(letter in reader.bound for letter in letters)
        or is_family(reader, name)
    ):
        return bool(rest)
    return bool(letters) and (reader.lenient or reader.notation.rich)


def is_counter(name: str) -> bool:
    return stem_of(name).removesuffix("prime") in COUNTERS
