"""The tokens still to be read, unexpanded: open files, and what macros have put in front of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lemmacheck.errors import InputError
from lemmacheck.tex.outline import Notice, Place
from lemmacheck.tex.tokens import LINES, Lexer, Token, printable, spell

MAX_OPEN_FILES = 40
MAX_CHARACTERS = 40_000_000
MAX_NOTICES = 200
BURST = 1_000_000  # tokens that may be put back with no progress in a file
TOKENS_PER_CHARACTER = 30  # and in all, beyond a few bursts


class Runaway(Exception):
    """Macros have made more tokens than any paper needs."""


@dataclass
class Frame:
    """An open file. `waiting` is what comes after it, last token first."""

    name: str
    lexer: Lexer
    waiting: list[Token] = field(default_factory=list)
    on_close: Callable[[], None] | None = None
    last_words: list[Token] = field(default_factory=list)  # to be read at its end


class Stream:
    def __init__(self) -> None:
        self.names: list[str] = []
        self.numbers: dict[str, int] = {}
        self.own_files: list[str] = []
        self.frames: list[Frame] = []
        self.pending: list[Token] = []  # last token first
        self.at_is_letter = False
        self.at = 0  # of the last token taken from a file
        self.notices: dict[Notice, None] = {}
        self.characters = 0
        self.burst = 0
        self.allowance = 4 * BURST

    def place(self, first: int, last: int | None = None) -> Place:
        file, line = divmod(first, LINES)
        if last is None or last // LINES != file:
            last = first
        return Place(self.names[file], line, max(line, last % LINES))

    def notice(self, at: int, text: str) -> None:
        if len(self.notices) < MAX_NOTICES:
            self.notices[Notice(self.place(at), text)] = None

    def error(self, text: str) -> InputError:
        return InputError(f"{self.place(self.at)}: {text}")

    def open(
        self, name: str, text: str, on_close: Callable[[], None] | None = None, own: bool = True
    ) -> None:
        """`own` tells the paper's files from ours."""
        if len(self.frames) >= MAX_OPEN_FILES:
            raise self.error(f"files are nested more than {MAX_OPEN_FILES} deep; does {name} input itself?")
        self.characters += len(text) + 1000
        if self.characters > MAX_CHARACTERS:
            raise self.error(f"the files that are input exceed {MAX_CHARACTERS // 10**6} million characters")
        if name not in self.numbers:
            self.numbers[name] = len(self.names)
            self.names.append(name)
            self.own_files += [name] if own else []
            self.allowance += TOKENS_PER_CHARACTER * len(text)
        lexer = Lexer(printable(text), self.numbers[name] * LINES + 1)
        self.frames.append(Frame(name, lexer, self.pending, on_close))
        self.pending = []

    def take(self, leave_file: bool = True) -> Token | None:
        while not self.pending:
            if not self.frames:
                return None
            token = self.frames[-1].lexer.next(self.at_is_letter)
            if token is not None:
                self.at = token.at
                self.burst = 0
                return token
            if not leave_file:
                return None
            if self.frames[-1].last_words:
                self.pending, self.frames[-1].last_words = self.frames[-1].last_words[::-1], []
            else:
                self.close()
        return self.pending.pop()

    def close(self) -> None:
        frame = self.frames.pop()
        self.pending = frame.waiting
        if frame.on_close:
            frame.on_close()

    def push(self, tokens: Sequence[Token]) -> None:
        self.pending.extend(reversed(tokens))
        self.spend(len(tokens) + 1)

    def spend(self, amount: int) -> None:
        self.burst += amount
        self.allowance -= amount
        if self.burst > self.longest_burst() or self.allowance < 0:
            raise Runaway

    def longest_burst(self) -> int:
        return BURST

    def plain_text(self) -> str:
        if self.pending or not self.frames:
            return ""
        return self.frames[-1].lexer.plain_text()

    def verbatim(self, closer: str, one_line: bool = False) -> str | None:
        """Raw characters up to a pattern. None if the text is already tokens, or the pattern never comes."""
        if self.pending or not self.frames:
            return None
        return self.frames[-1].lexer.verbatim(re.compile(closer), one_line)

    def raw(self, pattern: str) -> str:
        if self.pending or not self.frames:
            return ""
        return self.frames[-1].lexer.raw(re.compile(pattern))

    # Arguments. As in TeX, none runs past the end of a file.

    def take_visible(self) -> Token | None:
        token = self.take(leave_file=False)
        while token is not None and token.text == " ":
            token = self.take(leave_file=False)
        return token

    def peek(self) -> str:
        """The next token but blanks, which stay where they are."""
        blanks = []
        while (token := self.take(leave_file=False)) is not None and token.text == " ":
            blanks.append(token)
        if token is not None:
            self.pending.append(token)
        self.pending.extend(blanks[:1])
        return token.text if token else ""

    def flag(self, text: str) -> bool:
        """Take `text` if it comes next."""
        if self.peek() != text:
            return False
        self.take_visible()
        return True

    def argument(self) -> list[Token]:
        token = self.take_visible()
        if token is None:
            return []
        if token.text == "}":
            self.pending.append(token)
            return []
        if token.text != "{":
            return [token]
        return self.group(token.at)

    def group(self, at: int) -> list[Token]:
        """What follows an opening brace, up to its partner."""
        taken: list[Token] = []
        depth = 1
        while (token := self.take(leave_file=False)) is not None:
            if token.text == "{":
                depth += 1
            elif token.text == "}":
                depth -= 1
                if depth == 0:
                    return taken
            taken.append(token)
        self.notice(at, "a { is never closed; close it, since the text after it may be misread")
        self.give_back(taken)
        return []

    def give_back(self, taken: list[Token]) -> None:
        """Undo a search that failed. It is paid for, so that many of them cannot take quadratic time."""
        self.pending.extend(reversed(taken))
        self.allowance -= len(taken)
        if self.allowance < 0:
            raise self.error("too many braces, brackets or environments are never closed")

    def until(self, closer: Sequence[str], opener: str = "") -> list[Token] | None:
        """The tokens before `closer` outside braces, or None, with nothing taken, if it does not come."""
        taken: list[Token] = []
        depth = nested = 0
        while (token := self.take(leave_file=False)) is not None:
            taken.append(token)
            if depth == 0 and token.text == closer[-1]:
                if nested:
                    nested -= 1
                elif [each.text for each in taken[-len(closer) :]] == list(closer):
                    return taken[: -len(closer)]
            if token.text == "{":
                depth += 1
            elif token.text == "}":
                depth -= 1
                if depth < 0:
                    break
            elif depth == 0 and token.text == opener:
                nested += 1
        self.give_back(taken)
        return None

    def optional(self, opener: str = "[", closer: str = "]", nesting: bool = False) -> list[Token] | None:
        if not self.flag(opener):
            return None
        found = self.until([closer], opener if nesting else "")
        if found is None:
            self.pending.append(Token(opener, self.at))
            return None
        return unbraced(found)

    def name(self) -> str:
        return spell(self.argument())

    def environment_body(self, name: str) -> list[Token]:
        """The tokens before `\\end{name}`, which is left to be read."""
        closer = ["\\end", "{", *name, "}"]
        taken: list[Token] = []
        while (token := self.take(leave_file=False)) is not None:
            taken.append(token)
            if token.text == "}" and [each.text for each in taken[-len(closer) :]] == closer:
                self.push(taken[-len(closer) :])
                return taken[: -len(closer)]
        self.give_back(taken)
        return []


def unbraced(tokens: list[Token]) -> list[Token]:
    """Without the braces around the whole, if there are any."""
    if len(tokens) < 2 or tokens[0].text != "{":
        return tokens
    depth = 0
    for index, token in enumerate(tokens):
        depth += (token.text == "{") - (token.text == "}")
        if depth == 0:
            return tokens[1:-1] if index == len(tokens) - 1 else tokens
    return tokens


def braced(tokens: Sequence[Token], at: int) -> list[Token]:
    return [Token("{", at), *tokens, Token("}", at)]


def split_at_commas(tokens: Sequence[Token]) -> list[list[Token]]:
    """The items that are not empty, without the blanks at their ends."""
    items: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth == 0 and token.text == ",":
            items.append([])
        else:
            items[-1].append(token)
    return [item for item in map(_stripped, items) if item]


def _stripped(tokens: list[Token]) -> list[Token]:
    visible = [index for index, token in enumerate(tokens) if token.text != " "]
    return tokens[visible[0] : visible[-1] + 1] if visible else []


def key_values(tokens: Sequence[Token]) -> dict[str, list[Token]]:
    """Options of the form `key=value, key`."""
    options = {}
    for item in split_at_commas(tokens):
        sign = next((index for index, token in enumerate(item) if token.text == "="), len(item))
        options[spell(item[:sign])] = unbraced(_stripped(item[sign + 1 :]))
    return options
