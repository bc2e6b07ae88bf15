r"""What stands outside all brackets in a formula, with words told from mathematics.

Text is the name of a quantity where an operand is needed, as in `\text{cost} \le 2 \text{OPT}`, and is words
elsewhere. A bracket that is set off at the end of a row, or before its first sign, may hold a remark.
"""

from __future__ import annotations

import re
from dataclasses import replace

from lemmacheck.tex.layout import (
    LOGIC,
    is_blank,
    is_sign,
    is_spacing,
    mark_angle_brackets,
    neighbour,
    open_up,
    partners,
)
from lemmacheck.tex.outline import Reference, Words
from lemmacheck.tex.parts import Atom, RawMaths, Row, plain, spelled
from lemmacheck.tex.tidying import GAPS, WIDE
from lemmacheck.tex.tokens import commands

_ABBREVIATIONS = r"s\. ?t|a\. ?s|a\. ?e|i\. ?e|e\. ?g|w\.h\.p|w\. ?p|i\.i\.d"
_LINKING = re.compile(
    r"(and|or|if|iff|for|where|with|when|whenever|then|since|because|by|as|is|are|so|thus|hence|otherwise|"
    r"else|such that|subject to|implies|while|but|provided|in|on|at|all|any|some|from|using|that|iid|"
    rf"m(in|ax)imi[sz]e|{_ABBREVIATIONS})(?![\w-])",
    re.I,
)
_TYPED_WORD = re.compile(rf"({_ABBREVIATIONS})\.?|and|for|all|where|with|when|then|since|otherwise")
_UPRIGHT = commands("mathrm mathit operatorname")


def outermost(atoms: list[Atom], environment: str) -> list[Atom]:
    """The atoms, with each bracket and all that it holds as one, and with gaps and words marked."""
    atoms = list(atoms)
    mark_angle_brackets(atoms)
    atoms = open_up(atoms, environment)
    ends = partners(atoms)
    result: list[Atom] = []
    index = 0
    while index < len(atoms):
        atom, end = _next(atoms, index, ends)
        result.append(atom)
        index = end + 1
    return result


def _next(atoms: list[Atom], index: int, ends: dict[int, int]) -> tuple[Atom, int]:
    """The atom that begins here, and the index of its end."""
    atom = atoms[index]
    if index in ends:
        return _bracket(atoms, index, ends)
    if atom.text in LOGIC:
        return _words(LOGIC[atom.text], atom), index
    if atom.text in GAPS or (atom.text in WIDE and _before(atoms, index).text in WIDE):
        return replace(atom, kind="gap"), index
    if atom.kind == "text" and _is_words(atoms, index):
        return replace(atom, kind="words"), index
    if atom.text in _UPRIGHT and index + 1 in ends:
        end = ends[index + 1]
        text = re.sub(r"\\[ ,;:]|~", " ", spelled(atoms[index + 2 : end])).strip()
        is_name = neighbour(atoms, end, 1).text in ("(", "_", "^") or _needs_operand(atoms, index)
        if _LINKING.match(text) and not is_name:
            return _words(f" {text} ", atom), end
    if atom.text.isalpha() and _is_set_off(_before(atoms, index)):
        end = index
        while end + 1 < min(len(atoms), index + 12) and re.fullmatch(r"[a-z.]", atoms[end + 1].text):
            end += 1
        text = spelled(atoms[index : end + 1])
        if _TYPED_WORD.fullmatch(text) and not _needs_operand(atoms, index):
            return _words(f" {text} ", atom), end
    return atom, index


def _bracket(atoms: list[Atom], index: int, ends: dict[int, int]) -> tuple[Atom, int]:
    atom, end = atoms[index], ends[index]
    if _is_remark(atoms, index, ends):
        atoms[end] = _words(") ", atoms[end])
        return _words(" (", atom), index
    if (sign := _sign_after_remark(atoms, index, ends)) is not None:
        inside = [replace(each, row=0) for each in atoms[index + 1 : end]]
        note = (Words("("), RawMaths("", atom.at, atom.at, inside, [Row()]), Words(")"))
        return replace(atoms[sign], said=(*note, *atoms[sign].said)), sign
    return replace(atom, text=spelled(atoms[index : end + 1]), kind="symbol", said=(), last=atoms[end]), end


def _words(text: str, like: Atom) -> Atom:
    return Atom(text, like.at, like.row, "words", (Words(text),))


def _before(atoms: list[Atom], index: int) -> Atom:
    """The atom before, blanks of the source aside."""
    near = (each for each in reversed(atoms[max(0, index - 4) : index]) if each.kind != "space")
    return next(near, Atom("", 0, kind="row"))


def _is_set_off(before: Atom) -> bool:
    return before.kind in ("column", "row") or before.text in GAPS or before.text in WIDE


def _needs_operand(atoms: list[Atom], index: int) -> bool:
    before = neighbour(atoms, index, -1, rows=False)
    return before.text in ("^", "_") or is_sign(before)


def _is_words(atoms: list[Atom], index: int) -> bool:
    atom = atoms[index]
    text = plain(atom.said)
    after = neighbour(atoms, index, 1, rows=False)
    if after.text in ("^", "_") or _needs_operand(atoms, index):
        return False
    if _LINKING.match(text) or text[:1] in ",.;)":
        return True
    if is_sign(after):
        return False
    if any(isinstance(item, Reference) for item in atom.said) or not re.fullmatch(r"[\w-]+", text):
        return True
    before = _before(atoms, index)
    set_off = _is_set_off(before) and before.kind != "row"
    return set_off and (_ends_row(atoms, index) or atom.text.endswith(" }"))


def _ends_row(atoms: list[Atom], index: int) -> bool:
    for atom in atoms[index + 1 : index + 20]:
        if atom.kind in ("row", "column"):
            return True
        if not (is_spacing(atom) or atom.text in (",", ".")):
            return False
    return True


def _contents(atoms: list[Atom], index: int, ends: dict[int, int]) -> list[Atom]:
    """What a bracket holds outside its inner brackets."""
    found = []
    position = index + 1
    while position < ends[index]:
        found += [] if is_blank(atoms[position]) else [atoms[position]]
        position = ends.get(position, position) + 1
    return found


def _is_remark(atoms: list[Atom], index: int, ends: dict[int, int]) -> bool:
    if not atoms[index].text.endswith(("(", "[")) or not _ends_row(atoms, ends[index]):
        return False
    inside = _contents(atoms, index, ends)
    before = _before(atoms, index)
    if inside and inside[0].kind == "text" and _LINKING.match(plain(inside[0].said)):
        return before.text not in ("\\Pr", "P", "}")
    if _needs_operand(atoms, index) or not (_is_set_off(before) or before.text == ","):
        return False
    is_only_text = all(each.kind == "text" for each in inside)
    has_words = any(each.kind == "text" and " " in each.text for each in inside)
    return is_only_text or has_words or any(each.kind == "relation" or each.text in LOGIC for each in inside)


def _sign_after_remark(atoms: list[Atom], index: int, ends: dict[int, int]) -> int | None:
    r"""In `\\ (\text{by convexity}) &\le`, the bracket is not the left side."""
    if not atoms[index].text.endswith("(") or neighbour(atoms, index, -1, rows=False).text:
        return None
    following = range(ends[index] + 1, min(ends[index] + 9, len(atoms)))
    sign = next((position for position in following if not is_spacing(atoms[position])), None)
    if sign is None or atoms[sign].kind != "relation" or not neighbour(atoms, index, -1).text:
        return None
    inside = _contents(atoms, index, ends)
    cites = any(isinstance(item, Reference) for each in inside for item in each.said)
    says = any(each.kind == "relation" or (each.kind == "text" and " " in each.text) for each in inside)
    return sign if cites or says else None
