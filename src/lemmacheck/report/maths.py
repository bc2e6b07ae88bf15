"""Reading LaTeX into a small layout tree, from which both MathML and Typst are written.

latex2mathml does the reading. It passes on whatever it does not understand, so its output is never used as
markup: only the commands and elements listed here are accepted, and any other formula is shown as text.
Each sign gets its role as in TeX (relation, binary, opening...), which decides spacing and line breaks.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias
from xml.etree.ElementTree import Element

from latex2mathml.commands import FUNCTIONS
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

MAX_LENGTH = 5000
MAX_DEPTH = 60

Role: TypeAlias = Literal[
    "letter", "upright", "number", "text", "function", "large", "binary", "relation", "open", "close", "punct"
]


@dataclass(frozen=True)
class Atom:
    text: str
    role: Role


@dataclass(frozen=True)
class Fraction:
    top: "Row"
    bottom: "Row"
    bar: bool = True


@dataclass(frozen=True)
class Scripts:
    base: "Row"
    below: "Row" = ()
    above: "Row" = ()
    stacked: bool = False  # whether they stand under and over the base, and not beside it


@dataclass(frozen=True)
class Root:
    body: "Row"
    index: "Row" = ()


@dataclass(frozen=True)
class Accent:
    body: "Row"
    name: str  # a value of _OVER or _UNDER


@dataclass(frozen=True)
class Fenced:
    """Brackets that grow with what they hold. Either may be missing."""

    opening: str
    body: "Row"
    closing: str


@dataclass(frozen=True)
class Grid:
    rows: tuple[tuple["Row", ...], ...]


@dataclass(frozen=True)
class Space:
    ems: float


Node: TypeAlias = Atom | Fraction | Scripts | Root | Accent | Fenced | Grid | Space
Row: TypeAlias = tuple[Node, ...]

_COMMANDS = re.compile(
    r"\\([dt]?frac|[dt]?binom|sqrt|left|right|begin|end|text(rm)?|operatorname|[pb]mod|q?quad"
    r"|math(rm|bb|cal|bf|it|sf|scr|frak)|boldsymbol|(wide)?(hat|tilde)|bar|overline|dot|vec|l?dots"
    r"|check|breve|mathring|ddot|acute|underline|overrightarrow|(under|over)(brace|set)|stackrel|substack"
    r"|xrightarrow|hline|text(bf|it|sf|tt)|mathtt|displaystyle|textstyle"
    r"|max|min|sup|inf|lim|det|gcd|Pr|[,;:! \\{}|_%#&])"
)
_ROLES: dict[Role, str] = {
    "relation": "=<>≤≥≠≈≡∼≃≅∈∉∋⊂⊃⊆⊇→←↦⇒⇐⇔⟹⟺⟶≪≫∝≲≳≍⩽⩾⊥∣:≔⪯⪰≺≻",
    "binary": "+−±∓×·⋅∘⊙⊗⊕∪∩∖⧵∧∨÷∗",
    "open": "([{⌊⌈⟨",
    "close": ")]}⌋⌉⟩!",
    "punct": ",;",
    "large": "∑∏∫∬∮⋃⋂",
}
_OVER = {
    **{"^": "hat", "~": "tilde", "¯": "overline", "―": "overline", "˙": "dot", "→": "arrow", "ˇ": "caron"},
    **{"˘": "breve", "˚": "circle", "¨": "diaer", "´": "acute", "⏞": "overbrace"},
}
_UNDER = {"―": "underline", "⏟": "underbrace"}
#: The functions whose scripts stand under and over them in a display.
WITH_LIMITS = ("max", "min", "sup", "inf", "lim", "limsup", "liminf", "argmax", "argmin")
# What latex2mathml misreads or does not know, in a spelling that shows the same.
_RESPELT = {
    r"\\(?:middle|[bB]igg?m)\s*(?:\||\\vert\b)": r"\\mid ",
    r"\\(?:middle|[bB]igg?m)\s*\\(?:\||Vert\b)": r"\\parallel ",
    r"\\[bB]igg?[lr]?\s*\.|\\(?:middle|[bB]igg?[lrm]?)(?![a-zA-Z])|\\(?:no)?limits(?![a-zA-Z])": " ",
    r"\\arg\s*\\(m(?:in|ax))(?![a-zA-Z])": r"\\operatorname{arg\1}",
    r"\\(arg|limsup|liminf)(?![a-zA-Z])": r"\\operatorname{\1}",
    r"\\enspace(?![a-zA-Z])": r"\\;",
    r"\\not\s*=": r"\\ne ",
}
_BEFORE_AN_OPERAND = (None, "binary", "relation", "open", "punct", "large", "text")
_SIGNS = str.maketrans("-*~", "−∗∼")
_BARS = ("|", "‖")


class _Unsupported(Exception):
    pass


@lru_cache(maxsize=4096)
def read_latex(latex: str) -> Row | None:
    """The layout of a formula, or None if it is malformed or uses something that is not supported."""
    if len(latex) > MAX_LENGTH:
        return None
    for pattern, spelling in _RESPELT.items():
        latex = re.sub(rf"(?<!\\)(?:{pattern})", spelling, latex)
    if not _well_formed(latex):
        return None
    try:
        element = convert_to_element(latex)
    except Exception:  # latex2mathml's errors have no common base, and bad input also gives built-in ones
        return None
    try:
        row = _row(element, 0)
    except _Unsupported:
        return None
    return row if row and _nests_within(row, MAX_DEPTH) else None


def _nests_within(row: Row, levels: int) -> bool:
    """Typst gives up on a formula that is nested too deeply, and plain brackets may have added levels."""
    return levels >= 0 and all(_nests_within(inner, levels - 1) for node in row for inner in _rows_of(node))


def _rows_of(node: Node) -> Sequence[Row]:
    match node:
        case Atom() | Space():
            return ()
        case Fraction(top, bottom):
            return top, bottom
        case Scripts(base, below, above):
            return base, below, above
        case Root(body, index):
            return body, index
        case Accent(body) | Fenced(_, body):
            return (body,)
        case Grid(rows):
            return [cell for cells in rows for cell in cells]


def role(node: Node | None) -> Role | None:
    """How the node behaves towards its neighbours."""
    if isinstance(node, Scripts) and node.base:
        return role(node.base[-1])
    return node.role if isinstance(node, Atom) else None if node is None else "letter"


def pieces(row: Row) -> list[list[Row]]:
    """The formula cut before each outermost relation, and each piece cut before each outermost + and −."""
    cut: list[list[list[Node]]] = [[[]]]
    depth = 0
    for node in row:
        if depth == 0 and cut[-1][-1]:
            if role(node) in ("relation", "text") and role(cut[-1][-1][-1]) != "relation":
                cut.append([[]])
            elif node in (Atom("+", "binary"), Atom("−", "binary")):
                cut[-1].append([])
        if node != Atom("!", "close"):
            depth = max(0, depth + (role(node) == "open") - (role(node) == "close"))
        cut[-1][-1].append(node)
    return [[tuple(term) for term in piece] for piece in cut]


def breadth(row: Row) -> int:
    """About how many signs stand side by side."""
    return sum(map(_breadth, row))


def _breadth(node: Node) -> int:
    match node:
        case Atom(text):
            return len(text)
        case Space(ems):
            return round(2 * abs(ems))
        case Fraction(top, bottom):
            return max(breadth(top), breadth(bottom))
        case Scripts(base, below, above):
            return breadth(base) + max(breadth(below), breadth(above))
        case Root(body) | Accent(body) | Fenced(_, body):
            return breadth(body) + 2
        case Grid(rows):
            return max(sum(breadth(cell) + 2 for cell in cells) for cells in rows)


def _well_formed(latex: str) -> bool:
    depth = 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.?|[{}%#$`]", latex, re.DOTALL):
        depth += (token == "{") - (token == "}")
        known = token[0] == "\\" and (
            _COMMANDS.fullmatch(token) or token in FUNCTIONS or convert_symbol(token)
        )
        if not 0 <= depth <= MAX_DEPTH or not (known or token in ("{", "}")):
            return False
    environments = re.findall(r"\\(begin|end)\b\s*(\{(?:cases|array|[pb]?matrix)\})?", latex)
    paired = sorted(name for end, name in environments if end == "begin") == sorted(
        name for end, name in environments if end == "end"
    )
    return depth == 0 and paired and all(name for _, name in environments)


def _row(elements: Iterable[Element], depth: int) -> Row:
    return _with_tall_brackets(_with_lone_bars(_with_roles(_flat(elements, depth))))


def _flat(elements: Iterable[Element], depth: int) -> list[Node]:
    if depth > MAX_DEPTH:
        raise _Unsupported
    nodes: list[Node] = []
    for element in elements:
        for node in _nodes(element, depth + 1):
            nodes.append(node)
            match nodes[-3:]:
                case [*_, Atom(":"), Atom("=")]:
                    nodes[-2:] = [Atom("≔", "relation")]
                # A binomial coefficient or a matrix, with its brackets.
                case [Atom(opening, "open"), Fraction(bar=False) | Grid() as body, Atom(closing, "close")]:
                    nodes[-3:] = [Fenced(opening, (body,), closing)]
    return nodes


def _nodes(element: Element, depth: int) -> Sequence[Node]:
    children = list(element)
    match element.tag, children:
        case "mi" | "mo" | "mn" | "mtext", []:
            return _atoms(element)
        case "mspace", [] if width := re.fullmatch(r"(-?\d(?:\.\d+)?)em", element.get("width", "")):
            return [Space(float(width[1]))]
        case "mspace", [] if element.get("width", "").startswith("negative"):
            return []
        case "mrow", [first, *rest] if first.get("form") == "prefix":
            closing = _text(rest.pop()) if rest and rest[-1].get("form") == "postfix" else ""
            return [Fenced(_bracket(_text(first)), _row(rest, depth), _bracket(closing))]
        case "mrow", [_, _, *_] if all(c.tag == "mi" and c.get("mathvariant") == "normal" for c in children):
            return [Atom("".join(map(_text, children)), "function")]
        case "mrow" | "mstyle", _:
            return _flat(children, depth)
        case "mfrac", [top, bottom]:
            return [Fraction(_row([top], depth), _row([bottom], depth), element.get("linethickness") != "0")]
        case "msub", [*base, below]:
            return [Scripts(tuple(_flat(base, depth)), below=_row([below], depth))]
        case "msup", [*base, above]:
            return [Scripts(tuple(_flat(base, depth)), above=_row([above], depth))]
        case "msubsup" | "munderover", [*base, below, above]:
            scripts = _row([below], depth), _row([above], depth)
            return [
                Scripts(tuple(_flat(base, depth)), *scripts, stacked=any(b.tag == "mstyle" for b in base))
            ]
        case "msqrt", [_, *_]:
            return [Root(_row(children, depth))]
        case "mroot", [body, index]:
            return [Root(_row([body], depth), _row([index], depth))]
        case "mover", [body, mark] if mark.tag == "mo" and _text(mark) in _OVER:
            return [Accent(_row([body], depth), _OVER[_text(mark)])]
        case "munder", [body, mark] if mark.tag == "mo" and _text(mark) in _UNDER:
            return [Accent(_row([body], depth), _UNDER[_text(mark)])]
        case "mover", [base, above]:
            return [Scripts(tuple(_flat([base], depth)), above=_row([above], depth), stacked=True)]
        case "munder", [base, below]:
            return [Scripts(tuple(_flat([base], depth)), below=_row([below], depth), stacked=True)]
        case "mpadded", [label, _] if element.get("lspace"):  # of an arrow
            return _flat([label], depth)
        case "mtable", [_, *_]:
            return [Grid(tuple(tuple(_row(cell, depth) for cell in row) for row in children))]
    raise _Unsupported


def _text(element: Element) -> str:
    """latex2mathml writes a symbol as a character reference inside the element's text."""
    text = re.sub(r"&#x([0-9A-Fa-f]{4,5});", lambda code: chr(int(code[1], 16)), element.text or "")
    if "\\" in text or element.text == "&" or not text.replace("\xa0", " ").isprintable():
        raise _Unsupported
    return text


def _bracket(text: str) -> str:
    text = {"<": "⟨", ">": "⟩"}.get(text, text)
    if text not in ("", *_BARS, *_ROLES["open"], *_ROLES["close"]):
        raise _Unsupported
    return text


def _atoms(element: Element) -> list[Atom]:
    text, variant = _text(element), element.get("mathvariant", "")
    if element.tag == "mtext" and text.strip() in ("and", "or"):  # they join whole relations
        return [Atom(f"\u2002{text.strip()}\u2002", "text")]
    if element.tag == "mtext" and variant == "bold":
        return [Atom("".join(_styled(character, variant) for character in text), "text")]
    if element.tag == "mtext":
        return [Atom(text, "text")]
    if variant not in ("", "normal", "italic"):
        return [Atom(_styled(character, variant), "letter") for character in text]
    if element.tag == "mn":
        return [Atom(text, "number")]
    if len(text) > 1 and text.isalpha():
        return [Atom(text, "function")]
    # A Latin letter written as a character reference comes from \mathrm.
    upright = variant == "normal" or (text.isascii() and text != element.text)
    return [_atom(character, upright) for character in text.translate(_SIGNS)]


def _atom(character: str, upright: bool) -> Atom:
    for name, signs in _ROLES.items():
        if character in signs:
            return Atom(character, name)
    slanted = character.isalpha() and not upright and not "Α" <= character <= "Ω"
    return Atom(character, "letter" if slanted else "upright")


def _styled(character: str, variant: str) -> str:
    """The character in another alphabet, such as ℤ for a double-struck Z."""
    style = variant.upper().replace("BOLD-", "BOLD ")
    name = re.sub(r"LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    for full in (f"MATHEMATICAL {style} {name}", f"{style} {name}"):
        try:
            return unicodedata.lookup(full)
        except KeyError:
            continue
    return character


def _with_roles(nodes: Iterable[Node]) -> Row:
    """Settle the roles that depend on what comes before: a sign with no left operand, and each bar."""
    row: list[Node] = []
    open_bars: list[str] = []
    before: Role | None = None
    for node in nodes:
        atom = node.base[0] if isinstance(node, Scripts) and len(node.base) == 1 else node
        if isinstance(atom, Atom):
            named = row[-1].text if row and isinstance(row[-1], Atom) else ""  # "log", but not "error"
            operand_next = before in _BEFORE_AN_OPERAND or f"\\{named}" in FUNCTIONS
            if atom.role == "binary" and operand_next:
                atom = replace(atom, role="upright")
            elif atom.text in _BARS and open_bars[-1:] == [atom.text] and not operand_next:
                atom = Atom(open_bars.pop(), "close")
            elif atom.text in _BARS:
                open_bars.append(atom.text)
                atom = Atom(atom.text, "open")
            node = replace(node, base=(atom,)) if isinstance(node, Scripts) else atom
        row.append(node)
        if not isinstance(node, Space):
            before = role(node)
    return tuple(row)


def _with_lone_bars(nodes: Row) -> Row:
    """A bar that is still open when a bracket closes, as in KL(p ‖ q), only separates."""
    row = list(nodes)
    opened: list[int] = []
    for position, node in enumerate(nodes):
        if role(node) == "open":
            opened.append(position)
        elif role(node) == "close" and (sign := _sign_of(node)) != "!":
            while opened and sign not in _BARS and (bar := _sign_of(row[opened[-1]])) in _BARS:
                if isinstance(row[at := opened.pop()], Atom):
                    row[at] = Atom(bar, "relation")
            del opened[-1:]
    return tuple(row)


def _sign_of(node: Node) -> str:
    if isinstance(node, Scripts) and node.base:
        return _sign_of(node.base[-1])
    return node.text if isinstance(node, Atom) else ""


def _with_tall_brackets(nodes: Row) -> Row:
    """Let plain brackets grow around a fraction: a function's template cannot know what it will hold."""
    row: list[Node] = []
    opened: list[tuple[int, str]] = []
    for node in nodes:
        row.append(node)
        if isinstance(node, Atom) and node.role == "open":
            opened.append((len(row) - 1, node.text))
        elif opened and role(node) == "close" and Atom("!", "close") not in getattr(node, "base", (node,)):
            start, opening = opened.pop()
            if isinstance(node, Atom) and any(isinstance(inner, Fraction) for inner in row[start:]):
                row[start:] = [Fenced(opening, tuple(row[start + 1 : -1]), node.text)]
    return tuple(row)
