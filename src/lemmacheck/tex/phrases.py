r"""Where a formula might end: at words, gaps and rows, and at punctuation that is not part of a list.

`x, y \in A` and `i = 1, \dots, n` are each one phrase, and so is `1 \le i, j \le n`. `a = 1, b = 2` is two.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from lemmacheck.tex.layout import is_blank, is_sign
from lemmacheck.tex.outline import Words
from lemmacheck.tex.parts import Atom, spelled
from lemmacheck.tex.tidying import ABOVE, ARROWS, BELOW, MEMBERSHIPS, WIDE

_BREAKS = ("words", "intertext", "gap", "column", "row")
_PUNCTUATION = (",", ".", ";", ":")
_DOTS = re.compile(r"\\[lc]?dots[cb]?|\.\.+")
_NUMERAL = re.compile(r"-?[\d.]+")
_SYMBOL = re.compile(r"(\\[a-zA-Z]+ ?)?(\{[^{}]*\}|[a-zA-Z])?'*([_^](\{[^{}]*\}|\\?\w+|\*))*'*")
_CONNECTIVES = {"\\land": " and ", "\\lor": " or ", "\\&": " and "}
_SPOKEN = {**_CONNECTIVES, "\\wedge": " and ", "\\vee": " or "}


def phrases(atoms: list[Atom]) -> Iterator[list[Atom] | Atom]:
    """Runs of mathematics, and the atoms that stand between them."""
    quantified = new_row = False
    for is_break, group in itertools.groupby(atoms, lambda atom: atom.kind in _BREAKS):
        run = list(group)
        if is_break:
            yield from run
            words = [atom.text for atom in run if atom.kind == "words"]
            quantified = bool(words) and words[-1] in (" for all ", " there exists ")
            new_row |= any(atom.kind == "row" for atom in run)
            continue
        for phrase in _split(run, quantified):
            if isinstance(phrase, list):
                phrase[0] = replace(phrase[0], starts_row=new_row)
                new_row = False
            yield phrase


def _split(atoms: list[Atom], quantified: bool) -> Iterator[list[Atom] | Atom]:
    cuts = [-1, *sorted(set(_cuts(atoms, quantified))), len(atoms)]
    for before, after in itertools.pairwise(cuts):
        if before >= 0:
            yield _as_words(atoms[before])
        yield from _without_punctuation(atoms[before + 1 : after])


def _as_words(atom: Atom) -> Atom:
    text = atom.text if atom.text in _PUNCTUATION else _SPOKEN.get(atom.text, " , ")
    return Atom(text, atom.at, atom.row, "words", (Words(text),))


def _without_punctuation(atoms: list[Atom]) -> Iterator[list[Atom] | Atom]:
    start, end = 0, len(atoms)
    while start < end and (is_blank(atoms[start]) or atoms[start].text in (",", ";", ":")):
        start += 1
    while start < end and (is_blank(atoms[end - 1]) or atoms[end - 1].text in _PUNCTUATION):
        if spelled(atoms[max(start, end - 3) : end]) == "..." or (
            end > 1 and atoms[end - 2].text in ("^", "_")
        ):
            break
        end -= 1
    yield from (_as_words(atom) for atom in atoms[:start] if not is_blank(atom))
    if start < end:
        yield atoms[start:end]
    yield from (_as_words(atom) for atom in atoms[end:] if not is_blank(atom))


def _cuts(atoms: list[Atom], quantified: bool) -> Iterator[int]:
    signs = [index for index, atom in enumerate(atoms) if atom.kind == "relation"]
    if quantified and (end := _end_of_binder(atoms, signs)):
        yield end
    for count, (first, second) in enumerate(itertools.pairwise(signs)):
        inside = range(first + 1, second)
        stops = [index for index in inside if _is_stop(atoms, index, atoms[second])]
        commas = [index for index in inside if atoms[index].text == ","]
        if stops:
            yield stops[0]
        elif not commas and (space := _space_between_alike(atoms, signs[count - 1] if count else -1, inside)):
            yield space
        elif commas:
            items = [spelled(atoms[a + 1 : b]) for a, b in itertools.pairwise([first, *commas, second])]
            bound = spelled(atoms[signs[count - 1] + 1 if count else 0 : first]).rpartition(",")[2].strip()
            if not _is_shared(bound, atoms[first].text, items, atoms[second].text):
                yield commas[_end_of_list(items)]


def _is_stop(atoms: list[Atom], index: int, following: Atom) -> bool:
    text = atoms[index].text
    if text == ".":
        return is_blank(atoms[index + 1]) and atoms[index - 1].text != "."
    if text in (":", "\\colon"):
        return following.text not in ARROWS
    if text in ("\\wedge", "\\vee"):  # else a minimum or a maximum
        return any(atom.text in WIDE for atom in atoms[index - 2 : index])
    return text == ";" or text in _CONNECTIVES


def _space_between_alike(atoms: list[Atom], earlier_sign: int, inside: range) -> int:
    r"""In `x_1 = a \; x_2 = b`, the space before the second subject."""
    space = next((index for index in reversed(inside) if atoms[index].text in WIDE), 0)
    if not space or atoms[inside.start - 1].text != atoms[inside.stop].text:
        return 0
    subject, other = (
        spelled(atoms[space + 1 : inside.stop]),
        spelled(atoms[earlier_sign + 1 : inside.start - 1]),
    )
    value = [atom for atom in atoms[inside.start : space] if not is_blank(atom)]
    alike = "_" in subject and subject.partition("_")[0] == other.partition("_")[0]
    return space if alike and _SYMBOL.fullmatch(subject) and value and not is_sign(value[-1]) else 0


def _is_shared(bound: str, first: str, items: list[str], second: str) -> bool:
    """Whether both signs hold for each item, as in `0 < x, y < 1`."""
    one_way = {first, second} <= BELOW or {first, second} <= ABOVE
    are_symbols = all(_SYMBOL.fullmatch(item.strip()) for item in items)
    return one_way and are_symbols and bool(_NUMERAL.fullmatch(bound))


def _end_of_list(items: list[str]) -> int:
    """Of the items between two signs, the last that belongs to the first sign."""
    items = [re.sub(r"\\[ ,;:]|[ ~]", "", item) for item in items]
    end = 0
    while end + 2 < len(items) and _NUMERAL.fullmatch(items[end + 1]):
        end += 1
    if end + 2 < len(items) and _DOTS.match(items[end + 1]):
        end += 2 if _DOTS.fullmatch(items[end + 1]) and end + 3 < len(items) else 1
    return end


def _end_of_binder(atoms: list[Atom], signs: list[int]) -> int:
    r"""In `\forall x, f(x) > 0` or `\forall x > 0 \; f(x) > 0`, what stands before the formula."""
    head = atoms[: min(signs[0], 200)] if signs else []
    colon = next((index for index, atom in enumerate(head) if atom.text == ":"), 0)
    if colon and atoms[signs[0]].text not in ARROWS:
        return colon
    for index, atom in enumerate(atoms[: min(signs[-1], 200) if signs else 0]):
        before = [each for each in atoms[:index] if not is_blank(each)]
        if not before or is_sign(before[-1]) or before[-1].text == ",":
            continue
        sign = next(each for each in signs if each > index)
        subjects = re.sub(r"\\[ ,;:]|~", "", spelled(atoms[index + 1 : sign])).split(",")
        if atom.text == "," and index < signs[0]:
            are_symbols = all(_SYMBOL.fullmatch(each.strip()) for each in subjects)
            if not are_symbols and atoms[sign].text not in MEMBERSHIPS:
                return index
        elif is_blank(atom) and atom.text != " " and subjects[0].strip():
            return index
    return 0
