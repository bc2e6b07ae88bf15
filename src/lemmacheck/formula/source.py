"""The text of a formula, the limits on its size, and the error that points into it.

`MAX_DEPTH` bounds the finished tree, so that a walker that spends four or five stack frames on a level stays
inside Python's limit of 1000. `MAX_NESTING` does the same for the reader, which spends about ten.
"""

from dataclasses import dataclass

from lemmacheck.errors import InputError

MAX_LENGTH = 10_000
MAX_HYPOTHESES = 200
MAX_NESTING = 60
MAX_DEPTH = 150
MAX_NODES = 20_000
MAX_DIGITS = 1000
MAX_ORDER = 100

TOO_NESTED = f"the formula is nested more deeply than the limit of {MAX_NESTING} levels"
STRAY_COMMA = "a comma cannot stand here; a decimal is written with a point"


class ParseError(InputError):
    """A formula that cannot be read, or has two readings. `position` counts characters of the text from 0."""

    def __init__(self, message: str, position: int = 0, reason: str = "") -> None:
        super().__init__(message)
        self.position = position
        self.reason = reason or message


class LimitError(ParseError):
    """A formula beyond a limit, which no other reading can mend."""


@dataclass(frozen=True)
class Source:
    text: str
    latex: bool = False
    lenient: bool = False  # from a paper: take the likeliest reading, where a claim would be refused

    def error(self, position: int, reason: str) -> ParseError:
        """The error to raise: the reason, then the text near the place with a caret under it."""
        first, last = max(0, position - 50), position + 40
        before = ("..." if first else "") + self.text[first:position]
        after = self.text[position:last] + ("..." if last < len(self.text) else "")
        line = "".join(char if char.isprintable() else " " for char in before + after).rstrip()
        message = f"at character {position + 1}: {reason}\n    {line}\n    {' ' * len(before)}^"
        return (LimitError if "the limit of" in reason else ParseError)(message, position, reason)

    def between(self, start: int, end: int) -> str:
        """The text from one position to another, shortened if it is too long to quote."""
        text = " ".join(self.text[start:end].split())
        return text if len(text) <= 40 else f"{text[:18]} ... {text[-17:]}"
