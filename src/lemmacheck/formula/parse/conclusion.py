"""Part the text of a claim into its conclusion and the hypotheses that stand before or after it.

`x^2 >= x for x >= 1` and `if x >= 1 then x^2 >= x` are the same claim, since a claim is about all values of
its variables. Whether `for all n >= 1` means an integer is not guessed, unless n is an index.
"""

from dataclasses import replace

from lemmacheck.formula import tree as t
from lemmacheck.formula.layout.items import Item, Row, entries, find, has, split
from lemmacheck.formula.parse.lists import props_of
from lemmacheck.formula.parse.logic import FOR, counting_variables, range_words, tidied
from lemmacheck.formula.parse.phrases import VERBS, described
from lemmacheck.formula.parse.reader import Reader
from lemmacheck.formula.parse.scripts import is_counter

_COUNTERS = frozenset("ijkmn")


def parted(row: Row) -> tuple[Row, Row]:
    """The statement, and the hypotheses after it with their first word."""
    row = tidied(row)
    cut = find(row, "WORD", *FOR, "as")
    pieces = entries(row)
    if not cut and len(pieces) > 1 and has(pieces[0], "RELATION") and find(pieces[-1], "RELATION", "->") == 1:
        cut = len(row) - len(pieces[-1]) - 1  # f(x) = O(x), x -> 0
    if not cut or row[0].is_a("WORD", *FOR, "exists"):
        return row, ()
    if any(item.is_a("WORD", "some", "large") for item in row[cut:]):
        return row, ()
    return row[:cut], row[cut:]


def conclusion_of(reader: Reader, earlier: list[t.Prop]) -> tuple[t.Prop, list[t.Prop]]:
    """The conclusion, and the hypotheses that its text holds."""
    statement, tail = parted(reader.row)
    clauses = [piece for piece in entries(statement) if has(piece, "RELATION")]
    if len(clauses) > 1 and not has(statement, "WORD"):
        comma = next(item for item in statement if item.kind == "COMMA" and item.start > clauses[0][0].start)
        reader.doubt(comma, "what follows may be a hypothesis or a second claim; write `for` or `and`")
    conclusion = reader.proposition(statement)
    props = _trailing(reader, tail, earlier, conclusion) if tail else []
    lifts = statement[0].kind == "WORD" or find(statement, "WORD", "implies")
    while lifts and isinstance(conclusion, t.Quantified) and conclusion.op == "all":
        if set(conclusion.names) & set(t.free_variables(*earlier, *props)):
            break
        props, conclusion = [*props, *conclusion.conditions], conclusion.body
    return conclusion, props


def _trailing(reader: Reader, tail: Row, earlier: list[t.Prop], conclusion: t.Prop) -> list[t.Prop]:
    words, row = range_words(tail[1:])
    if not row:
        raise reader.source.error(tail[-1].end, "the formula ends too early")
    if find(row, "WORD", *VERBS) is None:
        row = [_as_comma(item, ";") if item.is_a("WORD", "with", "st", "where") else item for item in row]
    head = split(row, lambda item: item.is_a("COMMA", ";"))[0][0]
    only_names = not has(head, "RELATION") and all(
        item.kind in ("NAME", "COMMA") or item.value == "and" for item in head
    )
    if only_names:
        head, row = (
            [_as_comma(item, ",") if item.kind == "WORD" else item for item in head],
            row[len(head) + 1 :],
        )
    names = _leading_names(reader, entries(head), words) if words or only_names else []
    sorts = described(reader, names, words) if words else []
    stated = props_of(reader, row) if row else []
    if only_names and not words and not reader.notation.rich:
        sorts = [t.Member(name, "R") for name in names]
    settled = [*earlier, *stated, *(sorts if any(word.value.startswith("integer") for word in words) else ())]
    if words and not words[-1].value.startswith("integer"):
        settled += sorts
    _check_counters(reader, head[0], [*sorts, *stated], settled, conclusion)
    return [
        prop for prop in sorts if not (stated and prop in [t.Member(name, "R") for name in names])
    ] + stated


def _as_comma(item: Item, value: str) -> Item:
    return replace(item, kind="COMMA", value=value)


def _leading_names(reader: Reader, pieces: list[list[Item]], words: Row) -> list[t.Expr]:
    """The variables of which words such as `integers` speak."""
    names: list[Row] = []
    for piece in pieces:
        sides = split(
            split(piece, lambda item: item.kind == "WORD")[0][0], lambda item: item.kind == "RELATION"
        )[0]
        letters = [side for side in sides if len(side) == 1 and side[0].kind == "NAME"]
        if len(sides) > 2:
            integers = any(word.value.startswith("integer") for word in words)
            if integers and not all(is_counter(side[0].value) for side in letters):
                raise reader.error(piece[0], "say which of these are integers, as in `n in Z`")
            names += letters
        elif sides[0] in letters:
            names.append(sides[0])
        if len(piece) > 1:
            break
    if not names:
        raise reader.error(pieces[0][0], "name the integers first, as in `for all integers n >= 1`")
    if words and words[-1].value == "integer" and len(names) > 1 and len(pieces[0]) == 1:
        raise reader.error(
            names[1][0], "this may or may not be an integer too; write `n in Z`, and each range in full"
        )
    return [reader.expression(name) for name in names if name[0].value not in reader.smooth]


def _check_counters(
    reader: Reader, place: Item, props: list[t.Prop], settled: list[t.Prop], conclusion: t.Prop
) -> None:
    typed = {part.arg for prop in settled for part in t.conjuncts(prop) if isinstance(part, t.Member)}
    nodes = (conclusion, *props, *settled)
    counted = set() if t.is_scalar(*nodes) and not has(reader.row, "DOTS") else counting_variables(*nodes)
    for name in t.free_variables(*(part for prop in props for part in t.conjuncts(prop) if _is_range(part))):
        if name in _COUNTERS and t.Var(name) not in typed and name not in counted:
            reader.doubt(place, f"say whether {name} is an integer: add `{name} in Z` or `{name} in R`")


def _is_range(prop: t.Prop) -> bool:
    """Whether it is like `n >= 1` or a bare `n`, which papers write of integers and of reals alike."""
    if isinstance(prop, t.Compare) and prop.op != "=":
        return all(
            isinstance(side, t.Var) or (isinstance(side, t.Num) and side.value.denominator == 1)
            for side in t.children(prop)
        )
    return isinstance(prop, t.Member) and isinstance(prop.arg, t.Var)
