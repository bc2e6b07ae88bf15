"""Reading LaTeX into the tree of `layout.py`.

latex2mathml does the reading. It passes on whatever it does not understand, so its output is never used as
markup: only the commands and elements listed here are accepted, and any other formula is shown as text.
Each sign gets its role as in TeX (relation, binary, opening...), which decides spacing and line breaks.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.commands import FUNCTIONS
from latex2mathml.converter import convert_to_element
from latex2mathml.symbols_parser import convert_symbol

from lemmacheck.report.brackets import paired
from lemmacheck.report.layout import (
    BARS,
    Accent,
    Atom,
    Fenced,
    Fraction,
    Grid,
    Node,
    Role,
    Root,
    Row,
    Scripts,
    Space,
    nests_within,
)

MAX_LENGTH = 5000
MAX_DEPTH = 60

_COMMANDS = re.compile(
    r"\\([dt]?frac|[dt]?binom|sqrt|left|right|begin|end|text(rm)?|operatorname|[pb]mod|q?quad"
    r"|math(rm|bb|cal|bf|it|sf|scr|frak)|boldsymbol|(wide)?(hat|tilde)|bar|overline|dot|vec|l?dots"
    r"|check|breve|mathring|ddot|acute|underline|overrightarrow|(under|over)(brace|set)|stackrel|substack"
    r"|xrightarrow|hline|text(bf|it|sf|tt)|mathtt|displaystyle|textstyle"
    r"|max|min|sup|inf|lim|det|gcd|Pr|[,;:! \\{}|_%#&])"
)
_ROLES: dict[Role, str] = {
    "relation": "=<>≤≥≠≈≡∼≃≅∈∉∋⊂⊃⊆⊇→←↦⇒⇐⇔⟹⟺⟶≪≫∝≲≳≍⩽⩾⊥∣:≔⪯⪰≺≻",
    "binary": "+−±∓×·⋅∘⊙⊗⊕∪∩∖⧵∧∨÷∗⋆",
    "open": "([{⌊⌈⟨",
    "close": ")]}⌋⌉⟩!",
    "punct": ",;",
    "large": "∑∏∫∬∮⋃⋂⨁⨂⨆⋀⋁",
}
_OVER = {
    **{"^": "hat", "~": "tilde", "¯": "overline", "―": "overline", "˙": "dot", "→": "arrow", "ˇ": "caron"},
    **{"˘": "breve", "˚": "circle", "¨": "diaer", "´": "acute", "⏞": "overbrace"},
}
_UNDER = {"―": "underline", "⏟": "underbrace"}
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
_SIGNS = str.maketrans("-*~", "−∗∼")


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
    return row if row and nests_within(row, MAX_DEPTH) else None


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
    return paired(_flat(elements, depth))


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
            return [_raised(tuple(_flat(base, depth)), _row([above], depth))]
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


def _raised(base: Row, above: Row) -> Scripts:
    """After a subscript, latex2mathml sets all primes but the first a level higher."""
    match base, above:
        case [Scripts(above=[Atom("′")]) as first], [Atom("′" | "″" as more)]:
            return replace(first, above=(Atom("″" if more == "′" else "‴", "upright"),))
    return Scripts(base, above=above)


def _text(element: Element) -> str:
    """latex2mathml writes a symbol as a character reference inside the element's text."""
    text = re.sub(r"&#x([0-9A-Fa-f]{4,5});", lambda code: chr(int(code[1], 16)), element.text or "")
    if "\\" in text or element.text == "&" or not text.replace("\xa0", " ").isprintable():
        raise _Unsupported
    return text


def _bracket(text: str) -> str:
    text = {"<": "⟨", ">": "⟩"}.get(text, text)
    if text not in ("", *BARS, *_ROLES["open"], *_ROLES["close"]):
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
