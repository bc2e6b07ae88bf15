"""Read a letter with its marks and indices, and the suffixes of any expression.

A prime or a star makes another letter. A subscript is an index, or a label that is part of the name; in a claim
about numbers alone, `c_p` is one name unless p is bound. A superscript is a power unless it is a bracketed
index, a transpose, a complement, or the counter of an iterate.
"""

import re
from dataclasses import replace
from itertools import pairwise

from lemmacheck.formula import tree as t
from lemmacheck.formula.evidence import RAISED_MARKS, is_calligraphic, key_of, letter_of, symbol_key
from lemmacheck.formula.layout.items import Item, Row, descend, entries, has, is_sum, only, unbraced
from lemmacheck.formula.names import CONSTANTS, COUNTERS, FUNCTION_NAMES, canonical, is_word, marked, stem_of
from lemmacheck.formula.parse.opaque import opaque, wrapped
from lemmacheck.formula.parse.reader import INFINITY, ONE, ZERO, Reader, Rest, Use
from lemmacheck.formula.signs import ABOVE
from lemmacheck.formula.sorts import symbol

Suffixes = tuple[Item, ...]
_INDEX_LETTERS = frozenset("ijklmnpqrstT")
_ARRAYS = ("vector", "row", "matrix")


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
    return letter in reader.notation.families or kind in _ARRAYS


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
        elif (
            suffix.kind == "SUB" and (below is None or below[0].start == item.start) and not has(left, "BANG")
        ):
            below = (
                [*below, replace(suffix, kind="COMMA", rows=()), *suffix.inside] if below else suffix.inside
            )
        elif suffix.kind == "SUP" and not left:
            name, rest = _with_raised_marks(reader, item, name, suffix.inside)
            if rest and (label := _label(reader, rest)):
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


def _label(reader: Reader, above: Row) -> str | None:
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
    if (
        key not in notation.iterates
        and local != "vector"
        and not (others and (kind in _ARRAYS or key[-1] == "_"))
    ):
        return False
    text = letter_of(item)
    likely = local != "scalar" or key[-1] == "_" or kind != "scalar"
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
    base = _constant_or_variable(
        reader, item, canonical("_".join([name, *parts, *labels])), bool(lower or upper)
    )
    return t.Index(base, lower, upper) if lower or upper else base


def _indexes(reader: Reader, name: str, rest: list[list[Item]]) -> bool:
    """Whether these entries of a subscript are indices. They could also be part of the name."""
    letters = [item.value for entry in rest for item in descend(entry) if item.kind == "NAME"]
    if not rest or any(letter in reader.bound for letter in letters) or is_family(reader, name):
        return bool(rest)
    return bool(letters) and (reader.lenient or reader.notation.rich)


def _constant_or_variable(reader: Reader, item: Item, name: str, indexed: bool) -> t.Expr:
    if name == "oo":
        return INFINITY
    if name in CONSTANTS and not indexed and name not in reader.bound and _is_constant(reader, item, name):
        return t.Const("pi" if name == "pi" else "e")
    if name in reader.smooth:
        raise reader.error(item, f"{name} is declared a function, so it needs an argument: {name}(x)")
    if name in reader.functions and not reader.functions[name].params and not indexed:
        return t.Call(reader.functions[name].name, ())
    if name == "i" and reader.in_paper and not indexed and _is_imaginary(reader, item):
        return t.Opaque(r"\mathrm{i}")
    reader.uses.append(Use(name, item, reader.bound))
    return t.Var(name)


def _is_constant(reader: Reader, item: Item, name: str) -> bool:
    """Whether e or pi is the number. A text may declare either as a letter of its own."""
    notation = reader.notation
    if name == "E" and reader.source.latex:
        if not (reader.lenient or notation.rich):
            raise reader.error(
                item, "E is Euler's number in plain text; write e for that, or another name for a variable"
            )
        return False
    above = item.script("SUP")
    if name not in notation.subjects or not (reader.lenient or notation.rich):
        return True
    if name == "e" and above is not None:
        return not (above[0].value in (r"\top", "T") and len(above) == 1)
    if not reader.in_paper:
        return False
    items = list(descend(reader.row))
    shown = name in (notation.here or notation).subjects or any(
        (each.value == name and each.script("SUB"))
        or any(below.value == name for below in each.script("SUB") or ())
        for each in items
    )
    before = items[items.index(item) - 1].value if item in items[1:] else ""
    if before in ("2", "4", "log", "ln", "/") and not shown:
        return True
    analytic = any(each.value in ("sin", "cos", "tan", "log", "ln", "exp", "sqrt", "frac") for each in items)
    return reader.choose(item, "", f"{name} is the constant", f"{name} is a variable", analytic and not shown)


def _is_imaginary(reader: Reader, item: Item) -> bool:
    """An upright i, or one that is no index, in a formula that has a power of e with an i."""
    if "i" in reader.bound:
        return False
    items = list(descend(reader.row))
    if any(each.value == "i" for other in items for each in descend(other.script("SUB") or ())):
        return item.style == "upright"
    exponents = [each.script("SUP") or () for each in items if each.value == "e"]
    exponents += [
        after.inside for each, after in pairwise(items) if each.value == "exp" and after.kind == "GROUP"
    ]
    return item.style == "upright" or any(each.value == "i" for row in exponents for each in row)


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
            if reader.notation.kind(base) not in _ARRAYS:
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
        and (reader.lenient or reader.notation.kind(base) in _ARRAYS)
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
    if marks or above[0].kind == "TIMES" or _label(reader, above):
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


def is_counter(name: str) -> bool:
    return stem_of(name).removesuffix("prime") in COUNTERS
