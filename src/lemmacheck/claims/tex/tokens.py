"""LaTeX source as TeX's tokens, each with its file and line, and reading a command's arguments from them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_UNREAD = r"verbatim\*?|Verbatim|lstlisting|minted|comment|filecontents\*?"
_TOKEN = re.compile(
    rf"""(?P<skipped> %[^\n]*\n?[ \t]* | \\begin\{{(?P<name>{_UNREAD})\}}.*?\\end\{{(?P=name)\}}
        | \\verb\*?(?P<quote>[^A-Za-z*])[^\n]*?(?P=quote) | \\url\{{[^}}]*\}} )
      | (?P<word>\\[A-Za-z]+)[ \t]* | \\. | \#+[1-9] | \s+ | .""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    text: str
    where: str  # "paper.tex:31"; for the result of a macro, the place where it was used
    depth: int = 0  # how many macros were expanded to give it


def tokenize(source: str, name: str) -> Iterator[Token]:
    """Comments and verbatim text are left out."""
    line, where = 1, f"{name}:1"
    for match in _TOKEN.finditer(source):
        if not match["skipped"]:
            yield Token(match["word"] or (" " if match[0].isspace() else match[0]), where)
        if "\n" in match[0]:
            line += match[0].count("\n")
            where = f"{name}:{line}"


def spelled(token: Token) -> str:
    """The token as source that cannot run into the next."""
    return f"{token.text} " if token.text[0] == "\\" and token.text[1:].isalpha() else token.text


def joined(tokens: Iterable[Token]) -> str:
    return "".join(map(spelled, tokens)).strip()


class Stream:
    """Tokens still to be read. More can be put in front."""

    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self._reversed = list(tokens)[::-1]

    def __bool__(self) -> bool:
        return bool(self._reversed)

    def push(self, tokens: Iterable[Token]) -> None:
        self._reversed += list(tokens)[::-1]

    def take(self) -> Token:
        return self._reversed.pop()

    def peek(self) -> str:
        return self._reversed[-1].text if self else ""

    def accept(self, text: str) -> bool:
        """Take `text`, and the spaces before it, if it comes next."""
        spaces = []
        while self.peek() == " ":
            spaces.append(self.take())
        if self.peek() != text:
            self.push(spaces)
            return False
        self.take()
        return True

    def until(self, *ends: str) -> list[Token]:
        """Take tokens up to one of `ends` that stands outside braces, and drop that one."""
        taken, depth = [], 0
        while self:
            token = self.take()
            if depth == 0 and token.text in ends:
                break
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        if self.accept("{"):
            return self.until("}")
        while self.peek() == " ":
            self.take()
        return [self.take()] if self else []

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.accept("[") else None

    def rest(self) -> str:
        return joined(self.until())

    def word(self) -> str:
        return joined(self.argument())

    def optional_word(self) -> str:
        return joined(self.optional() or [])
