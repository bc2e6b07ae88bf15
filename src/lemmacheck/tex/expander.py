"""TeX's expansion: what each command means now, within groups, and the loop that replaces macros.

A command with no meaning here passes through, for the reader of text or of mathematics. The commands that
give a paper its structure are `locked`: a style file redefines them only to change their look.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from lemmacheck.errors import InputError
from lemmacheck.tex.counters import Counters
from lemmacheck.tex.files import Files
from lemmacheck.tex.macros import Macro, Origin
from lemmacheck.tex.stream import BURST, MAX_CHARACTERS, Runaway, Stream
from lemmacheck.tex.tokens import Token, commands, is_command, spell, tokenize

MAX_GROUPS = 255  # as in TeX
MAX_NESTING = 60
STOP = "\\end of argument"
#: LaTeX's own, but authors also take these names for symbols: `\def\tt{\mathbf{t}}`.
GUARDED = commands("bf it em rm sf tt sc cal part list table kern penalty or lower raise path import number")
_WORKINGS = re.compile(r"@|series|shape|family|font|secdef")


@dataclass(frozen=True)
class Primitive:
    """A command carried out in Python. One that is not `expandable` waits inside \\edef."""

    run: Callable[[Expander, Token], None]
    expandable: bool = False
    conditional: bool = False


@dataclass(frozen=True)
class Alias:
    """What \\let makes of a character, or of a command that passes through."""

    text: str


Meaning = Macro | Primitive | Alias


@dataclass
class Group:
    environment: str = ""
    at: int = 0
    saved: dict[str, Meaning | None] = field(default_factory=dict)
    on_close: list[Callable[[], None]] = field(default_factory=list)


class Table(dict[str, Meaning]):
    """The primitives of one module."""

    def add(
        self, names: str, expandable: bool = False, conditional: bool = False
    ) -> Callable[[Callable[[Expander, Token], None]], Callable[[Expander, Token], None]]:
        def register(run: Callable[[Expander, Token], None]) -> Callable[[Expander, Token], None]:
            for name in names.split():
                self["\\" + name] = Primitive(_under_name(run, "\\" + name), expandable, conditional)
            return run

        return register


def _under_name(run: Callable[[Expander, Token], None], name: str) -> Callable[[Expander, Token], None]:
    """A primitive sees its own name, whatever \\let has called it."""
    return lambda tex, token: run(tex, Token(name, token.at))


class Expander(Stream):
    def __init__(self, files: Files, folder: str, reads_styles: bool) -> None:
        super().__init__()
        self.files = files
        self.folders = [folder]  # the root's, then those of \import
        self.reads_styles = reads_styles
        self.loaded: set[str] = set()
        self.class_options: list[str] = []
        self.options: list[str] = []  # given to the style file that is being read
        self.declared: dict[str, list[Token]] = {}  # the code of its options
        self.hooks: list[Token] = []  # for the start of the document
        self.theorems: set[str] = set()  # that the paper's files have declared
        self.in_preamble = False
        self.in_document = False
        self.meanings: dict[str, Meaning] = {}
        self.locked: set[str] = set()
        self.groups: list[Group] = []
        self.counters = Counters()
        self.origin: Origin = "built-in"
        self.in_maths = False
        self.in_display = False
        self.globally = False
        self.nesting = 0
        self.last_macro = ""

    def define(self, name: str, meaning: Meaning | None, globally: bool = False) -> None:
        globally, self.globally = globally or self.globally, False
        if not is_command(name) or self._is_protected(name, meaning):
            return
        if globally:
            for group in self.groups:
                group.saved.pop(name, None)
        elif self.groups:
            self.groups[-1].saved.setdefault(name, self.meanings.get(name))
        self._set(name, meaning)

    def _is_protected(self, name: str, meaning: Meaning | None) -> bool:
        """Besides what is locked, a style file cannot replace a macro of ours by LaTeX's own workings."""
        if self.origin == "built-in":
            return False
        if name in GUARDED:
            return isinstance(meaning, Macro) and any(_WORKINGS.search(str(part)) for part in meaning.body)
        if name in self.locked or (name == "\\chapter" and self.origin == "style"):
            return True
        old = self.meanings.get(name)
        if not (isinstance(old, Macro) and old.origin == "built-in") or name.startswith(("\\the", "\\@")):
            return False
        if self.origin == "style" and isinstance(meaning, Macro) and meaning.origin != "built-in":
            return any("@" in str(part) for part in meaning.body)
        return False

    def _set(self, name: str, meaning: Meaning | None) -> None:
        if meaning is None:
            self.meanings.pop(name, None)
        else:
            self.meanings[name] = meaning

    def define_text(self, name: str, text: str, globally: bool = False) -> None:
        body = tuple(token.text for token in tokenize(text, 0))
        self.define(name, Macro((), body, "built-in"), globally)

    def is_defined(self, name: str) -> bool:
        if name in self.meanings:
            return self.meanings[name] != Alias("\\relax")
        return name in self.locked and name != "\\relax"

    def is_papers_own(self, environment: str) -> bool:
        meaning = self.meanings.get("\\" + environment)
        return isinstance(meaning, Macro) and meaning.origin != "built-in"

    def open_group(self, environment: str = "") -> None:
        if len(self.groups) >= MAX_GROUPS:
            raise self.error(f"braces and environments are nested more than {MAX_GROUPS} deep")
        self.groups.append(Group(environment, self.at))

    def close_group(self) -> None:
        if self.groups:
            group = self.groups.pop()
            for name, meaning in group.saved.items():
                self._set(name, meaning)
            for action in reversed(group.on_close):
                action()

    def after_group(self, action: Callable[[], None]) -> None:
        if self.groups:
            self.groups[-1].on_close.append(action)

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.nesting >= MAX_NESTING:
            raise self.error(f"commands and braces are nested more than {MAX_NESTING} deep")
        self.nesting += 1
        try:
            yield
        finally:
            self.nesting -= 1

    def expand(self, token: Token) -> bool:
        """Replace a token by its expansion, if it has one."""
        meaning = None if token.frozen else self.meanings.get(token.text)
        if isinstance(meaning, Macro):
            if meaning.origin != "built-in":
                self.last_macro = token.text
            self.push(meaning.expansion(self, token.at))
            return True
        if isinstance(meaning, Primitive) and meaning.expandable:
            with self.nested():
                meaning.run(self, token)
            return True
        return False

    def expanded(self) -> Token | None:
        """The next token that cannot be expanded."""
        while (token := self.take()) is not None and self.expand(token):
            pass
        return token

    def next(self) -> Token | None:
        """The next token to be printed. Definitions and the like are carried out on the way."""
        while (token := self.take()) is not None:
            try:
                if printed := self._carry_out(token):
                    return printed
            except Runaway:
                self._stop_runaway()
            except InputError:
                if self.origin != "style" or self.allowance < 0 or self.characters > MAX_CHARACTERS:
                    raise
                self.notice(self.at, "the rest of this style file could not be followed")
                self.close()
        return None

    def _carry_out(self, token: Token) -> Token | None:
        meaning = None if token.frozen else self.meanings.get(token.text)
        if isinstance(meaning, Alias):
            token = Token(meaning.text, token.at, True)
        elif meaning is not None:
            if not self.expand(token) and isinstance(meaning, Primitive):
                meaning.run(self, token)
            return None
        if token.text == "{":
            self.open_group()
        elif token.text == "}" and self.groups and not self.groups[-1].environment:
            self.close_group()
        return token

    def longest_burst(self) -> int:
        """A paper may be one argument of a macro. A style file is not, and its loops should end soon."""
        return BURST if self.origin == "paper" else BURST // 20

    def runaway_error(self) -> InputError:
        name = self.last_macro or "a macro"
        return self.error(f"{name} expands without end, or to more text than a paper holds")

    def _stop_runaway(self) -> None:
        """A style file may loop on what is not followed here, such as the size of a box. A paper may not."""
        name = self.last_macro or "a macro"
        culprit = self.meanings.get(name)
        is_styles = isinstance(culprit, Macro) and culprit.origin == "style"
        if self.allowance < 0 or not (is_styles or self.origin == "style"):
            raise self.runaway_error() from None
        self.notice(self.at, f"{name}, from a style file, could not be followed and is left as its name")
        if is_styles:
            del self.meanings[name]
        self.pending = [token for token in self.pending if token.text == STOP]
        self.burst = 0

    def expand_fully(self, tokens: Sequence[Token]) -> list[Token]:
        """As \\edef does."""
        self.push([*tokens, Token(STOP, self.at)])
        result = []
        while (token := self.expanded()) is not None and token.text != STOP:
            if token.text == "\\unexpanded":
                result += self.argument()
            else:
                result.append(Token(token.text, token.at))
        return result

    def expanded_name(self) -> str:
        return spell(self.expand_fully(self.argument()))

    def run(self, text: str, at: int) -> None:
        """Put a piece of our own TeX in front."""
        self.push(tokenize(text, at))
