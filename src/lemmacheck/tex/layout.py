"""Finding what stands outside all brackets in a formula: its signs, gaps, rows and words.

Environments that only lay rows out are opened up. Matrices and cases stay whole. A bracket with no partner
encloses nothing, so a missing one spoils a single link and not the rest of its chain.
"""

from __future__ import annotations

import re
from dataclasses import replace

from lemmacheck.tex.outline import Reference, Words
from lemmacheck.tex.parts import Atom, plain, spelled
from lemmacheck.tex.tidying import GAPS, OPERATORS, THIN, WIDE, commands, group_ends

_LAYOUT = ("split", "aligned", "alignedat", "gathered", "multlined", "lgathered", "IEEEeqnarraybox")
_SIZE = re.compile(r"^\\(?:[bB]igg?[lrm]?|middle)(?![a-z])")
_OPENERS = frozenset("([⟨") | commands("{ langle lbrace lbrack lfloor lceil lvert lVert llbracket")
_CLOSERS = frozenset(")]⟩") | commands("} rangle rbrace rbrack rfloor rceil rvert rVert rrbracket")
_LEFT, _RIGHT = re.compile(r"\\left(?![a-z])"), re.compile(r"\\right(?![a-z])")
LOGIC = {
    **dict.fromkeys(commands("forall") | {"∀"}, " for all "),
    **dict.fromkeys(commands("exists") | {"∃"}, " there exists "),
    **dict.fromkeys(commands("nexists"), " there is no "),
    **dict.fromkeys(commands("implies Rightarrow Longrightarrow") | {"⇒", "⟹"}, " implies "),
    **dict.fromkeys(commands("impliedby Leftarrow Longleftarrow"), " if "),
    **dict.fromkeys(commands("iff Leftrightarrow Longleftrightarrow") | {"⇔", "⟺"}, " if and only if "),
    "\\therefore": " therefore ",
    "\\because": " because ",
}
_LINKING = re.compile(
    r"(and|or|if|iff|for|where|with|when|whenever|then|since|because|by|as|is|are|so|thus|hence|otherwise|else|"
    r"such that|subject to|implies|while|but|provided|in|on|at|all|any|some|from|using|that|"
    r"s\. ?t|a\. ?s|a\. ?e|i\. ?e|e\. ?g|w\. ?p|w\.h\.p|i\.i\.d)(?![\w-])",
    re.I,
)
_UPRIGHT = commands("mathrm mathit operatorname")


def is_blank(atom: Atom) -> bool:
    return atom.text in THIN or atom.text in WIDE


def is_sign(atom: Atom) -> bool:
    return atom.kind == "relation" or atom.text in OPERATORS


def _is_spacing(atom: Atom) -> bool:
    return is_blank(atom) or atom.text in GAPS or atom.text == "&"


def _neighbour(atoms: list[Atom], index: int, step: int) -> Atom:
    """The nearest atom that prints."""
    for _ in range(40):
        index += step
        if not 0 <= index < len(atoms):
            break
        if not _is_spacing(atoms[index]):
            return atoms[index]
    return Atom("", 0)


def partners(atoms: list[Atom]) -> dict[int, int]:
    """For each bracket, brace or environment that is closed, the index of its end."""
    ends = group_ends(atoms)
    closers = set(ends.values())
    waiting: list[list[int]] = [[]]  # for each open group
    for index, atom in enumerate(atoms):
        if index in ends and (atom.text == "{" or atom.text.startswith("\\begin")):
            waiting.append([])
        elif index in closers:
            waiting.pop()
        elif len(atom.text) > 1 or atom.text in "()[]⟨⟩":
            text = _SIZE.sub("", atom.text)
            opens = text in _OPENERS or _LEFT.match(text)
            closes = text in _CLOSERS or _RIGHT.match(text)
            if text == "]" and not waiting[-1] and is_sign(_neighbour(atoms, index, -1)):
                opens, closes = True, False  # ]0, 1[
            elif text == "[" and waiting[-1] and _ends_interval(atoms, index):
                opens, closes = False, True
            if opens:
                waiting[-1].append(index)
            elif closes and waiting[-1]:
                ends[waiting[-1].pop()] = index
    return ends


def _ends_interval(atoms: list[Atom], index: int) -> bool:
    following = _neighbour(atoms, index, 1)
    return following.text in ("", ",", ".", "\\\\", "\\times", "\\cup") or following.kind == "relation"


def _environment(atom: Atom) -> str:
    return atom.text[7:].partition("}")[0].removesuffix("*") if atom.text.startswith("\\begin{") else ""


def _open_up(atoms: list[Atom], environment: str) -> list[Atom]:
    """Mark the rows and columns that lie outside brackets, and drop those inside that only lay out."""
    ends = partners(atoms)
    dropped: set[int] = set()
    result: list[Atom] = []
    scopes = [(len(atoms), environment, True)]  # its end, its environment, and whether it is outside brackets
    marks, aligned = 0, False
    for index, atom in enumerate(atoms):
        while index >= scopes[-1][0]:
            scopes.pop()
        _, around, outside = scopes[-1]
        if index in ends and index not in dropped:
            name, before = _environment(atom), _neighbour(atoms, index, -1).text
            if name and _lays_out(atoms, index, ends[index], outside):
                dropped |= {index, ends[index]}
                scopes.append((ends[index], name, outside))
                marks = 0
            elif outside and atom.text == "\\left\\{" and _is_system(atoms, index, ends[index]):
                dropped |= {index, ends[index]}
            else:
                whole = name or before == "\\substack"
                scopes.append((ends[index], "whole" if whole else around, False))
        if index in dropped:
            continue
        if around == "whole" or atom.text not in ("&", "\\\\"):
            if aligned and not _is_spacing(atom):
                atom, aligned = replace(atom, aligned=True), False
            result.append(atom)
        elif not outside:
            result.append(Atom(" ", atom.at, atom.row, "space"))
        elif atom.text == "\\\\":
            marks, aligned = 0, around in ("multline", "multlined")
            result.append(Atom(" ", atom.at, atom.row, "row"))
        else:
            marks += 1
            in_threes = around in ("eqnarray", "IEEEeqnarray")
            is_gap = around in ("array", "cases") or (marks > 2 if in_threes else marks % 2 == 0)
            result.append(Atom(" ", atom.at, atom.row, "column" if is_gap else "space"))
            aligned = True
    return result


def _lays_out(atoms: list[Atom], index: int, end: int, outside: bool) -> bool:
    name, before = _environment(atoms[index]), _neighbour(atoms, index, -1)
    if name in _LAYOUT:
        return outside or not before.text.endswith(("\\{", "\\lbrace"))
    starts = before.text in ("", "\\\\", "\\left\\{", ":") or before.text in LOGIC
    holds_relation = any(atom.kind == "relation" for atom in atoms[index:end])
    return outside and starts and holds_relation and name in ("array", "cases")


def _is_system(atoms: list[Atom], index: int, end: int) -> bool:
    """A brace to the left of several formulas, with nothing that it could be the value of."""
    before = _neighbour(atoms, index, -1).text
    name = _environment(_neighbour(atoms, index, 1))
    starts = before in ("", ":") or before in LOGIC
    return starts and atoms[end].text == "\\right." and name in (*_LAYOUT, "array")


def _angle_brackets(atoms: list[Atom]) -> None:
    """`<x, y>` is an inner product where one of its ends cannot be a relation."""
    opener, commas = -1, 0
    for index, atom in enumerate(atoms):
        if atom.text == ">" and opener >= 0:
            before, after = _neighbour(atoms, opener, -1), _neighbour(atoms, index, 1)
            no_left = before.text in ("", "(", "|", "{") or is_sign(before)
            no_right = after.text in ("", ")", "|", "}", "+", ",", ".") or after.kind == "relation"
            if commas == 1 and (no_left or no_right):
                atoms[opener] = replace(atoms[opener], text="\\langle", kind="symbol")
                atoms[index] = replace(atom, text="\\rangle", kind="symbol")
        if atom.kind == "relation":
            opener, commas = (index if atom.text == "<" else -1), 0
        commas += atom.text == ","


def _words(text: str, like: Atom) -> Atom:
    return Atom(text, like.at, like.row, "words", (Words(text),))


def _is_words(atoms: list[Atom], index: int) -> bool:
    """Whether text stands between formulas, and is not the name of a quantity in one."""
    atom = atoms[index]
    text = plain(atom.said)
    before, after = _neighbour(atoms, index, -1), _neighbour(atoms, index, 1)
    near = [each for each in atoms[max(0, index - 4) : index] if each.text != " " or each.kind != "space"]
    set_off = bool(near) and (near[-1].kind == "column" or near[-1].text in GAPS or near[-1].text in WIDE)
    if before.text in ("^", "_") or after.text in ("^", "_"):
        return False
    if is_sign(before) and before.row == atom.row:
        return False
    if _LINKING.match(text) or text[:1] in ",.;)":
        return True
    if after.row == atom.row and is_sign(after) and not _ends_row(atoms, index):
        return False
    if any(isinstance(item, Reference) for item in atom.said) or not re.fullmatch(r"[\w-]+", text):
        return True
    return set_off and (_ends_row(atoms, index) or atom.text.endswith(" }"))


def _ends_row(atoms: list[Atom], index: int) -> bool:
    for atom in atoms[index + 1 : index + 20]:
        if atom.kind in ("row", "column"):
            return True
        if not (_is_spacing(atom) or atom.text in (",", ".")):
            return False
    return True


def _is_remark(atoms: list[Atom], index: int, end: int) -> bool:
    """A bracket at a row's end, set off from the formula, around words or a relation."""
    if not atoms[index].text.endswith(("(", "[")) or not _ends_row(atoms, end):
        return False
    near = [each for each in atoms[max(0, index - 4) : index] if each.text != " " or each.kind != "space"]
    set_off = bool(near) and (near[-1].kind == "column" or _is_spacing(near[-1]) or near[-1].text == ",")
    before = _neighbour(atoms, index, -1)
    inside = atoms[index + 1 : end]
    opens_with_words = bool(inside) and inside[0].kind == "text" and _LINKING.match(plain(inside[0].said))
    if not (set_off or opens_with_words) or (is_sign(before) and not opens_with_words):
        return False
    is_wide = bool(near) and near[-1].text not in ("\\,", "\\:")
    has_words = any(each.kind in ("text", "relation") or each.text in LOGIC for each in inside)
    return bool(opens_with_words) or (is_wide and has_words)


def outermost(atoms: list[Atom], environment: str) -> list[Atom]:
    """The atoms, with each bracket and all that it holds as one, and with gaps and words marked."""
    atoms = list(atoms)
    _angle_brackets(atoms)
    atoms = _open_up(atoms, environment)
    ends = partners(atoms)
    result: list[Atom] = []
    index = 0
    while index < len(atoms):
        atom, end = atoms[index], ends.get(index, index)
        if end > index and _is_remark(atoms, index, end):
            atoms[end] = _words(") ", atoms[end])
            atom, end = _words(" (", atom), index
        elif end > index:
            atom = replace(atom, text=spelled(atoms[index : end + 1]), kind="symbol", said=())
            atom.last = atoms[end]
        elif atom.text in LOGIC:
            atom = _words(LOGIC[atom.text], atom)
        elif atom.text in GAPS or (atom.text in WIDE and _follows_wide(result)):
            atom = replace(atom, kind="gap")
        elif atom.kind == "text" and _is_words(atoms, index):
            atom = replace(atom, kind="words")
        elif atom.text in _UPRIGHT and index + 1 in ends:
            text = re.sub(r"\\[ ,;:]|~", " ", spelled(atoms[index + 2 : ends[index + 1]])).strip()
            if _LINKING.match(text) and _neighbour(atoms, ends[index + 1], 1).text not in ("(", "_", "^"):
                if not (result and (result[-1].text in ("_", "^") or is_sign(result[-1]))):
                    atom, end = _words(f" {text} ", atom), ends[index + 1]
        result.append(atom)
        index = end + 1
    return result


def _follows_wide(atoms: list[Atom]) -> bool:
    return any(atom.text in WIDE for atom in atoms[-2:] if all(map(is_blank, atoms[-1:])))
