"""Finding the maths in prose, for a paper that sets `maths_in_text`.

Maths stands between two dollar signs, with no space just inside either, so that "$5 or $6" is text.
A dollar sign after a backslash is a dollar sign.
"""

import re

_SPAN = re.compile(r"\\\$|\$(?!\s)((?:[^$\\]|\\.)+)(?<!\s)\$(?!\d)", re.DOTALL)


def split_dollars(text: str) -> list[tuple[str, bool]]:
    """The pieces of `text` in order, each with whether it is LaTeX."""
    pieces, start = [], 0
    for span in _SPAN.finditer(text):
        pieces += [(text[start : span.start()], False), (span[1] or "$", bool(span[1]))]
        start = span.end()
    return [piece for piece in (*pieces, (text[start:], False)) if piece[0]]
