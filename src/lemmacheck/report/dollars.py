"""Finding the maths in prose, for a paper that sets `maths_in_text`.

Maths stands between two dollar signs, with no space just inside either, so that "$5 or $6" is text.
A dollar sign after a backslash is a dollar sign.
"""

import re

_SPAN = re.compile(r"\\\$|\$(?!\s)((?:[^$\\]|\\.)+)(?<!\s)\$(?!\d)", re.DOTALL)
_GROUPING = re.compile(r"frac|overline|\^\{[^}]{2}|_\{[^}]*[-+]")


def split_dollars(text: str) -> list[tuple[str, bool]]:
    """The pieces of `text` in order, each with whether it is LaTeX."""
    pieces, start = [], 0
    for span in _SPAN.finditer(text):
        pieces += [(text[start : span.start()], False), (span[1] or "$", bool(span[1]))]
        start = span.end()
    return [piece for piece in (*pieces, (text[start:], False)) if piece[0]]


def in_unicode(text: str) -> str:
    """The text with its maths in Unicode, for where nothing is typeset."""
    return re.sub(r"\$[^$]+\$", lambda formula: _unicode(formula[0]), text)


def _unicode(latex: str) -> str:
    """It stays LaTeX where pylatexenc would drop a macro or a grouping."""
    from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db

    spelt = re.sub(r"\\ne\b", r"\\neq", latex.replace(r"\|", "‖"))
    known = get_default_latex_context_db().get_macro_spec
    macros = set(re.findall(r"\\([A-Za-z]+)", spelt)) - {"left", "right"}
    faithful = all(map(known, macros)) and not _GROUPING.search(spelt)
    return LatexNodes2Text().latex_to_text(spelt) if faithful else latex
