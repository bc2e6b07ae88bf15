"""Making users' text safe to show, whatever characters it holds."""

import re


def printable(text: str) -> str:
    """The text with a replacement sign for each character that steers a terminal, or that XML forbids."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def one_line(text: str) -> str:
    return printable(re.sub(r"[ \t\n\r\f\v\x85\u2028\u2029]+", " ", text))
