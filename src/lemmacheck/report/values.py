"""Typesetting the names and values that results hold in plain syntax: witnesses, measurements, sorts."""

import re
from collections.abc import Mapping

from lemmacheck.errors import InputError
from lemmacheck.formula.latex import name_latex, to_latex
from lemmacheck.formula.names import LETTER_NAMES, split_marks
from lemmacheck.formula.read import parse_expr
from lemmacheck.report.document import Text
from lemmacheck.report.wording import joined, maths, with_maths

_NAME = r"[A-Za-z][A-Za-z0-9_]*"
_SCRIPTS = r"(?:(?<=_)\{[a-z,]+\})?(?:\^\([a-z]\))?"  # as in g_{i,j} and Z_i^(t)
# A name that stands alone in a sentence, and not as a part of a formula.
_WORD = re.compile(rf"(?<!\S)({_NAME}{_SCRIPTS})(?=(?:\(\.\.\.\))?[,;.]?(?:\s|$))")
_ENGLISH = ("a", "A", "that", "what")  # which also spell letters, two of them with a hat


def assignments(values: Mapping[str, str]) -> Text:
    return joined(
        [_name(key), "\xa0≈\xa0" if text[:1] == "≈" else "\xa0=\xa0", value(text.removeprefix("≈"))]
        for key, text in values.items()
    )


def _name(text: str) -> Text:
    if re.fullmatch(_NAME, text):
        return maths(name_latex(text), text)
    if member := re.fullmatch(r"([A-Za-z]+)\[later\]", text):
        return ["each later ", _name(member[1])]
    if member := re.fullmatch(r"([A-Za-z]+)\[((?:[\d, +-]|\b[A-Za-z]\b)+)\]", text):
        return maths(f"{{{name_latex(member[1])}}}_{{{member[2]}}}", text)
    return text


def value(text: str) -> Text:
    """A number as it stands, and an exact expression typeset."""
    if re.fullmatch(r"[-\d./…]+(e[-+]?\d+)?", text):
        return text.replace("-", "−")
    if not (re.fullmatch(r"[\w ()*/^+-]{1,200}", text) and re.search(r"\bpi\b|[(^*]", text)):
        return text
    try:
        return maths(to_latex(parse_expr(text)), text)
    except InputError:
        return text


def with_symbols(text: str) -> list[Text]:
    """A phrase such as "eta, x_i are not random", with its letters typeset."""
    if "$" in text:
        return [with_maths(text)]
    return [_symbol(piece) if position % 2 else piece for position, piece in enumerate(_WORD.split(text))]


def _symbol(word: str) -> Text:
    """Typeset if it is a letter, perhaps marked, or has a subscript."""
    name, _, above = word.partition("^")
    stem, _, below = name.partition("_")
    letter = split_marks(stem)[0]
    if not (below or letter in LETTER_NAMES or len(letter) == 1) or word in _ENGLISH:
        return word
    if not (above or below.startswith("{")):
        return _name(word)
    scripts = f"_{{{below}}}" * bool(below) + f"^{{{above}}}" * bool(above)
    return maths(f"{{{name_latex(stem)}}}{scripts}", word)
