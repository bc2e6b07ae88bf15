"""Giving a formula one spelling where TeX has several for the same print, and marking its relation signs.

Nothing here changes what is printed but for sizes, spacing and where rows break.
"""

from __future__ import annotations

import re
from dataclasses import replace

from lemmacheck.tex.outline import Reference, Words
from lemmacheck.tex.parts import Atom, Item, RawMaths, Row, spelled
from lemmacheck.tex.tokens import commands

BELOW = frozenset("<≤⩽") | commands("le leq leqslant leqq lt")
ABOVE = frozenset(">≥⩾") | commands("ge geq geqslant geqq gt")
ARROWS = frozenset("→") | commands(
    "to rightarrow longrightarrow gets leftarrow rightharpoonup uparrow downarrow nearrow searrow leadsto "
    "rightsquigarrow hookrightarrow rightrightarrows xrightarrow"
)
MEMBERSHIPS = frozenset("∈∉⊂⊆") | commands("in notin subset subseteq subsetneq")
RELATIONS = (
    BELOW
    | ABOVE
    | ARROWS
    | MEMBERSHIPS
    | {":=", "=:", *"=≠≈∼≡⊃⊇≲≳⪯⪰≪≫"}
    | commands(
        "ne neq approx approxeq sim simeq cong asymp lesssim gtrsim lessapprox gtrapprox ll gg equiv propto "
        "ni supset supseteq supsetneq prec succ preceq succeq preccurlyeq succcurlyeq precsim succsim nleq "
        "ngeq nless ngtr lneq gneq nsubseteq"
    )
)
OPERATORS = frozenset("+-−*/×·±") | commands(
    "cdot times pm mp cup cap setminus mapsto longmapsto otimes oplus circ odot wedge vee div ast"
)
THIN = frozenset(" ") | commands(", :")
WIDE = frozenset(["~", "\\ "]) | commands("; enspace")
GAPS = commands("quad qquad")
_SIZES = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?)")
_PAIRS = {
    (":", "="): ":=",
    ("\\colon", "="): ":=",
    ("=", ":"): "=:",
    ("<", "="): "\\le",
    (">", "="): "\\ge",
    ("<", "<"): "\\ll",
    (">", ">"): "\\gg",
    ("=", ">"): "\\implies",
    ("\\le", ">"): "\\iff",
    ("\\not", "="): "\\ne",
    ("\\not", "\\in"): "\\notin",
}
_DEFINING = dict.fromkeys(
    commands("coloneqq coloneq triangleq doteq Coloneqq colonequals") | {"≔", "≜"}, ":="
)
_DEFINING |= dict.fromkeys(commands("eqqcolon eqcolon equalscolon"), "=:")
_SWITCHES = {
    "\\rm": "\\mathrm",
    "\\bf": "\\mathbf",
    "\\it": "\\mathit",
    "\\sf": "\\mathsf",
    "\\tt": "\\mathtt",
    "\\cal": "\\mathcal",
    "\\sc": "\\mathrm",
}
_INFIXES = {"\\over": "\\frac", "\\choose": "\\binom"}
_STACKED = commands("overset stackrel underset")
_TAKES_NO_ARGUMENT = re.compile(r"[^\\^_}\]]|\\[^a-zA-Z]|\\q?quad|")
_DEFINITION_NOTE = re.compile(r"\(?(def(n|inition)?|Def|Delta|(var|big)?triangle(up)?)\.?\)?")
_OTHER_SENSE = re.compile(r"[dDLpP?!.]|law|dist\w*\.?|cdot|sim|approx|[+×]|times")


def tidy(atoms: list[Atom]) -> list[Atom]:
    return _mark_relations(_drop_null_delimiters(_join(_regroup(atoms))))


def group_ends(atoms: list[Atom]) -> dict[int, int]:
    """For each brace or \\begin, the index of its partner."""
    ends, waiting = {}, []
    for index, atom in enumerate(atoms):
        if atom.text == "{" or atom.text.startswith("\\begin{"):
            waiting.append(index)
        elif waiting and (atom.text == "}" or atom.text.startswith("\\end{")):
            ends[waiting.pop()] = index
    return ends


def _symbol(text: str, like: Atom) -> Atom:
    return Atom(text, like.at, like.row)


def _regroup(atoms: list[Atom]) -> list[Atom]:
    """Rewrite `{\\rm x}` and `{a \\over b}`, and drop the braces that group nothing."""
    stack: list[list[Atom]] = [[]]
    for index, atom in enumerate(atoms):
        if atom.text == "{":
            stack.append([atom])
        elif atom.text != "}":
            stack[-1].append(atom)
        elif len(stack) > 1:
            opener, *inside = stack.pop()
            inside = _rewrite(inside)
            before = next((each.text for each in reversed(stack[-1]) if each.text != " "), "")
            after = spelled(atoms[index + 1 : index + 3])[:1]
            is_argument = not (before in RELATIONS or _TAKES_NO_ARGUMENT.fullmatch(before))
            keep = is_argument or not _needs_no_braces(inside, has_script=after in ("^", "_", "'"))
            stack[-1] += [opener, *inside, atom] if keep else inside
    return _rewrite(stack[0] + [atom for unclosed in stack[1:] for atom in unclosed[1:]])


def _needs_no_braces(inside: list[Atom], has_script: bool) -> bool:
    """Braces around a sign, or around a whole relation, would hide it."""
    visible = [atom for atom in inside if atom.text != " "]
    if len(visible) <= 1:
        return all(
            atom.text in RELATIONS or atom.text in OPERATORS or atom.kind == "text" for atom in visible
        )
    if visible[0].text in _SWITCHES.values() and group_ends(visible).get(1) == len(visible) - 1:
        return True
    if has_script:
        return False
    ends, index = group_ends(visible), 0
    while index < len(visible) and visible[index].text not in RELATIONS:
        index = ends.get(index, index) + 1
    return index < len(visible) or (visible[0].text in _INFIXES.values() and _is_fraction(visible, ends))


def _is_fraction(visible: list[Atom], ends: dict[int, int]) -> bool:
    return ends.get(ends.get(1, 0) + 1) == len(visible) - 1


def _rewrite(atoms: list[Atom]) -> list[Atom]:
    """The inside of one group, whose inner groups are done."""
    for index, atom in enumerate(atoms):
        if atom.text in _INFIXES:
            above, below = _rewrite(atoms[:index]), _switched(atoms[index + 1 :])
            return [_symbol(_INFIXES[atom.text], atom), *_braced(above, atom), *_braced(below, atom)]
    return _switched(atoms)


def _switched(atoms: list[Atom]) -> list[Atom]:
    """A font switch holds for the letters that follow it."""
    if not any(atom.text in _SWITCHES for atom in atoms):
        return atoms
    result: list[Atom] = []
    font, letters = "", list[Atom]()
    for atom in [*atoms, Atom("", 0)]:
        if font and (atom.text.isalnum() or (letters and atom.text == "." and letters[-1].text.isalpha())):
            letters.append(atom)
            continue
        if letters:
            result += [_symbol(font, letters[0]), *_braced(letters, letters[0])]
            letters = []
        if atom.text in _SWITCHES:
            font = _SWITCHES[atom.text]
        elif font == "\\mathbf" and atom.text[1:].isalpha() and len(atoms) == 2:
            result += [_symbol(font, atom), *_braced([atom], atom)]
        elif atom.text:
            result.append(atom)
    return result or [Atom(" ", atoms[0].at, atoms[0].row, "space")]


def _braced(atoms: list[Atom], like: Atom) -> list[Atom]:
    atoms = atoms[:-1] if atoms and atoms[-1].text == " " else atoms
    return [_symbol("{", like), *atoms, _symbol("}", like)]


def _join(atoms: list[Atom]) -> list[Atom]:
    """Make one atom of a sized delimiter, and of a sign that is typed in two parts."""
    result: list[Atom] = []
    for atom in atoms:
        if atom.text in _DEFINING:
            atom = replace(atom, text=_DEFINING[atom.text])
        back = 2 if result and result[-1].text == " " else 1
        before = result[-back].text if len(result) >= back else ""
        joined = _PAIRS.get((before, atom.text), "")
        if back == 2 and ":" not in joined and before != "\\not":
            joined = ""
        if not joined and before == "\\not" and atom.text in RELATIONS:
            joined = before + atom.text
        if before[:1] == "\\" and atom.text not in (" ", "{") and _SIZES.fullmatch(before):
            joined = before + {"<": "\\langle", ">": "\\rangle"}.get(atom.text, atom.text)
        if joined:
            result[-back:] = [replace(result[-back], text=joined)]
        else:
            result.append(atom)
    return result


def _drop_null_delimiters(atoms: list[Atom]) -> list[Atom]:
    """`\\right. \\\\ \\left.` only lets a bracket run over a row's end."""
    dropped: set[int] = set()
    waiting: list[int] = []
    broken = False
    for index, atom in enumerate(atoms):
        if atom.text == "\\right.":
            waiting, broken = [*waiting[-9:], index], False
        elif atom.text == "\\left." and waiting and broken:
            dropped |= {waiting.pop(), index}
        elif atom.text == "\\\\":
            broken = True
        elif not (atom.text == "&" or any(atom.text in kind for kind in (THIN, WIDE, GAPS, OPERATORS))):
            waiting = []
    return [atom for index, atom in enumerate(atoms) if index not in dropped]


def _argument(atoms: list[Atom], index: int, ends: dict[int, int]) -> tuple[list[Atom], int]:
    while index < len(atoms) and atoms[index].text == " ":
        index += 1
    if index in ends:
        return atoms[index + 1 : ends[index]], ends[index] + 1
    return atoms[index : index + 1], index + 1


def _is_relation(text: str) -> bool:
    return text in RELATIONS or (text.startswith("\\not") and text[4:] in RELATIONS)


def _mark_relations(atoms: list[Atom]) -> list[Atom]:
    ends = group_ends(atoms)
    result: list[Atom] = []
    index = 0
    while index < len(atoms):
        atom, after = atoms[index], index + 1
        if atom.text in _STACKED or atom.text == "\\underbrace":
            atom, after = _stacked(atoms, index, ends)
        elif _is_relation(atom.text) and not (result and result[-1].text in ("^", "_")):
            if atom.text == "\\xrightarrow":
                closer = next(
                    (n for n in range(after, min(after + 99, len(atoms))) if atoms[n].text == "]"), 0
                )
                after = closer + 1 if closer and atoms[after].text == "[" else after
                after = _argument(atoms, after, ends)[1]
            while after < len(atoms) and atoms[after].text in ("_", "^"):
                after = _argument(atoms, after + 1, ends)[1]
            atom = Atom(spelled(atoms[index:after]), atom.at, atom.row, "relation")
        result.append(atom)
        index = after
    return result


def _stacked(atoms: list[Atom], index: int, ends: dict[int, int]) -> tuple[Atom, int]:
    """A sign with a note. Where the note changes its sense, as in equality in law, it stays on the sign."""
    atom = atoms[index]
    note, after = _argument(atoms, index + 1, ends)
    if atom.text == "\\underbrace":
        if after >= len(atoms) or atoms[after].text != "_":
            return atom, index + 1
        base, (note, after) = note, _argument(atoms, after + 1, ends)
    else:
        base, after = _argument(atoms, after, ends)
    visible = [each for each in base if each.text not in ("{", "}", " ")]
    if len(visible) != 1:
        return atom, index + 1
    sign = visible[0].text
    if not _is_relation(sign):
        is_logic = sign in ("\\implies", "\\iff") or re.fullmatch(r"\\(Long|Left|Right)\w*arrow", sign)
        return (visible[0], after) if is_logic else (atom, index + 1)
    bare = re.sub(r"\\(text\w*|math\w+|operatorname)|\\[,;: ]|[\\{} ]", "", spelled(note))
    if sign in ("=", ":=") and _DEFINITION_NOTE.fullmatch(bare):
        return Atom(":=", atom.at, atom.row, "relation"), after
    cites = any(isinstance(item, Reference) for each in note for item in each.said)
    if sign in ARROWS or (_OTHER_SENSE.fullmatch(bare) and not cites):
        return Atom(spelled(atoms[index:after]), atom.at, atom.row, "relation"), after
    said: Item = RawMaths("", atom.at, atom.at, [replace(each, row=0) for each in note], [Row()])
    if not cites and re.fullmatch(r"\(.{1,6}\)|\w{1,3}|i\.i\.d\.?", bare):
        said = Words(bare)
    elif cites and not any(each.text in RELATIONS for each in note):
        items = [item for each in note for item in each.said or [Words(each.text.strip("{}"))]]
        return Atom(sign, atom.at, atom.row, "relation", tuple(items)), after
    return Atom(sign, atom.at, atom.row, "relation", (said,) if note else ()), after
