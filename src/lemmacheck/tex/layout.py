"""Pairing a formula's brackets, and finding the rows and columns that lie outside them.

Environments that only lay rows out are opened up. Matrices and cases stay whole. A bracket with no partner
encloses nothing, so a missing one spoils a single link and not the rest of its chain.
"""

from __future__ import annotations

import re
from dataclasses import replace

from lemmacheck.tex.parts import Atom
from lemmacheck.tex.tidying import GAPS, OPERATORS, THIN, WIDE, group_ends
from lemmacheck.tex.tokens import commands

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


def is_blank(atom: Atom) -> bool:
    return atom.text in THIN or atom.text in WIDE


def is_sign(atom: Atom) -> bool:
    return atom.kind == "relation" or atom.text in OPERATORS


def is_spacing(atom: Atom) -> bool:
    return is_blank(atom) or atom.text in GAPS or atom.text == "&"


def neighbour(atoms: list[Atom], index: int, step: int, rows: bool = True) -> Atom:
    """The nearest atom that prints, on other `rows` too or on this one alone."""
    for _ in range(40):
        index += step
        if not 0 <= index < len(atoms) or (atoms[index].kind == "row" and not rows):
            break
        if not is_spacing(atoms[index]):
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
            opens = text in _OPENERS or bool(_LEFT.match(text))
            closes = text in _CLOSERS or bool(_RIGHT.match(text))
            if text == "]" and not waiting[-1] and is_sign(neighbour(atoms, index, -1)):
                opens, closes = True, False  # ]0, 1[
            elif text == "[" and waiting[-1] and _ends_interval(atoms, index):
                opens, closes = False, True
            if opens:
                waiting[-1].append(index)
            elif closes and waiting[-1]:
                ends[waiting[-1].pop()] = index
    return ends


def _ends_interval(atoms: list[Atom], index: int) -> bool:
    following = neighbour(atoms, index, 1)
    return following.text in ("", ",", ".", "\\\\", "\\times", "\\cup") or following.kind == "relation"


def _environment(atom: Atom) -> str:
    return atom.text[7:].partition("}")[0].removesuffix("*") if atom.text.startswith("\\begin{") else ""


def open_up(atoms: list[Atom], environment: str) -> list[Atom]:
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
            name, before = _environment(atom), neighbour(atoms, index, -1).text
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
            if aligned and not is_spacing(atom):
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
            is_gap = marks > 2 if in_threes else marks % 2 == 0
            if around in ("array", "cases"):
                left, right = neighbour(atoms, index, -1), neighbour(atoms, index, 1)
                is_gap = not (is_sign(left) or right.kind == "relation")
            result.append(Atom(" ", atom.at, atom.row, "column" if is_gap else "space"))
            aligned = True
    return result


def _lays_out(atoms: list[Atom], index: int, end: int, outside: bool) -> bool:
    name, before = _environment(atoms[index]), neighbour(atoms, index, -1)
    if name in _LAYOUT:
        return outside or not before.text.endswith(("\\{", "\\lbrace"))
    starts = before.text in ("", "\\\\", "\\left\\{", ":") or before.text in LOGIC
    holds_relation = any(atom.kind == "relation" for atom in atoms[index:end])
    return outside and starts and holds_relation and name in ("array", "cases")


def _is_system(atoms: list[Atom], index: int, end: int) -> bool:
    """A brace to the left of several formulas, with nothing that it could be the value of."""
    before = neighbour(atoms, index, -1).text
    name = _environment(neighbour(atoms, index, 1))
    starts = before in ("", ":") or before in LOGIC or (before.startswith("\\text{") and " " in before)
    return starts and atoms[end].text == "\\right." and name in (*_LAYOUT, "array")


def mark_angle_brackets(atoms: list[Atom]) -> None:
    """`<x, y>` is an inner product where one of its ends cannot be a relation."""
    opener, commas = -1, 0
    for index, atom in enumerate(atoms):
        if atom.text == ">" and opener >= 0:
            before, after = neighbour(atoms, opener, -1), neighbour(atoms, index, 1)
            no_left = before.text in ("", "(", "|", "{") or is_sign(before)
            no_right = after.text in ("", ")", "|", "}", "+", ",", ".") or after.kind == "relation"
            if commas == 1 and (no_left or no_right):
                atoms[opener] = replace(atoms[opener], text="\\langle", kind="symbol")
                atoms[index] = replace(atom, text="\\rangle", kind="symbol")
        if atom.kind == "relation":
            opener, commas = (index if atom.text == "<" else -1), 0
        commas += atom.text == ","
