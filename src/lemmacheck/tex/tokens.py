"""Cutting a file into TeX's tokens, on demand, since a file can change how the rest of it is cut."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

LINES = 1 << 25  # more than a file has: a position is (number of the file) * LINES + line
LITERAL = "\0"  # begins a token that is a run of text, to be printed as it stands


class Token(NamedTuple):
    """A command, with its backslash, or one character. A `frozen` token is not looked up again."""

    text: str
    at: int
    frozen: bool = False


def is_command(text: str) -> bool:
    return len(text) > 1 and text[0] == "\\"


def spell(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens).strip()


def commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def comma_list(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


_WORD = re.compile(r"[A-Za-z]+")
_WORD_WITH_AT = re.compile(r"[A-Za-z@]+")
_BLANKS = re.compile(r"[ \t]*")
_PLAIN = re.compile(r"[^\\{}$%&~\n\t]+")


_UNPRINTED = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]"
)
_OTHER_BLANKS = re.compile(r"[\xa0\u2000-\u200a\u2028\u2029\u202f\u3000]")


def printable(text: str) -> str:
    """Without the control codes and odd blanks that pasting leaves, which could also steer a terminal."""
    return _OTHER_BLANKS.sub(" ", _UNPRINTED.sub("", text))


class Lexer:
    """One open file. As in TeX, blanks after a command or a line break vanish, and an empty line is \\par."""

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        self.at = at
        self.index = 0
        self.end = len(text)
        self.fresh_line = True
        self.skipping = True

    def next(self, at_is_letter: bool) -> Token | None:
        while self.index < self.end:
            character = self.text[self.index]
            self.index += 1
            if character == "\\":
                return self._command(at_is_letter)
            if character == "%":
                self.index = self._line_end() + 1
                self._start_line()
            elif character == "\n":
                empty, skipping, at = self.fresh_line, self.skipping, self.at
                self._start_line()
                if empty:
                    return Token("\\par", at)
                if not skipping:
                    return Token(" ", at)
            elif character in " \t":
                if not self.skipping:
                    self.skipping = True
                    return Token(" ", self.at)
            else:
                self.fresh_line = self.skipping = False
                return Token(character, self.at)
        return None

    def _command(self, at_is_letter: bool) -> Token:
        self.fresh_line = False
        word = (_WORD_WITH_AT if at_is_letter else _WORD).match(self.text, self.index)
        if word:
            self.index = word.end()
            self.skipping = True
            return Token("\\" + word[0], self.at)
        character = self.text[self.index : self.index + 1]
        self.skipping = not character.strip()
        if character != "\n":
            self.index += 1
        return Token("\\" + (character.strip() or " "), self.at)

    def _start_line(self) -> None:
        self.at += 1
        self.fresh_line = self.skipping = True

    def _line_end(self) -> int:
        found = self.text.find("\n", self.index)
        return len(self.text) if found < 0 else found

    def plain_text(self) -> str:
        """The ordinary characters that follow a character, all at once."""
        run = None if self.skipping else _PLAIN.match(self.text, self.index, self.end)
        if run is None:
            return ""
        self.index = run.end()
        self.skipping = run[0].endswith(" ")
        return run[0]

    def verbatim(self, closer: re.Pattern[str], one_line: bool = False) -> str | None:
        """The characters up to `closer`, which is taken too. None, and nothing taken, if it never comes."""
        found = closer.search(self.text, self.index, self._line_end() if one_line else self.end)
        if found is None:
            return None
        taken = self.text[self.index : found.start()]
        self.at += self.text.count("\n", self.index, found.end())
        self.index = found.end()
        self.fresh_line = self.skipping = False
        return taken

    def raw(self, pattern: re.Pattern[str]) -> str:
        """The characters that come next, if they fit a pattern."""
        found = pattern.match(self.text, self.index, self._line_end())
        if found is None:
            return ""
        self.index = found.end()
        return found[0]

    def stop_after_line(self) -> None:
        self.end = min(self.end, self._line_end() + 1)


def tokenize(text: str, at: int) -> list[Token]:
    """The tokens of a piece of our own TeX."""
    lexer = Lexer(text, at)
    lexer.skipping = False
    return list(iter(lambda: lexer.next(True), None))


def characters(text: str, at: int) -> list[Token]:
    return [Token(character, at) for character in text]
