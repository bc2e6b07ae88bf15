r"""A paper's source made flat: `\input` files in place, and the paper's macros expanded.

Only `.tex` and `.sty` files are read, and nothing in them is run.
"""

import bisect
import itertools
import os
from pathlib import Path

from lemmacheck.claims.checks import Todo
from lemmacheck.claims.tex.counters import Counters
from lemmacheck.claims.tex.macros import Macros
from lemmacheck.claims.tex.tokens import Stream, Token, joined, spelled, tokenize
from lemmacheck.errors import InputError
from lemmacheck.files import read_text

MAX_TOKENS = 3_000_000
_END_OF_FILE = "\0"
_NOT_CONDITIONALS = ("\\iff", "\\ifthenelse")


class Source:
    """`text` is the document's body; `where` gives the file and line of a position in it."""

    def __init__(self, path: Path) -> None:
        self.macros = Macros()
        self.counters = Counters(self.macros.body)
        self.front = {"\\title": "", "\\author": ""}
        self.todos: list[Todo] = []
        self._folder = path.parent
        self._open: list[Path] = []
        self._stream = Stream()
        self._budget = MAX_TOKENS
        self._enter(path, path.name)
        tokens = self._body(self._expanded(self._stream))
        self.text = "".join(map(spelled, tokens))
        self._tokens = tokens or [Token(" ", path.name)]
        self._starts = list(itertools.accumulate((len(spelled(token)) for token in tokens), initial=0))

    def where(self, position: int) -> str:
        return self._tokens[min(bisect.bisect_right(self._starts, position), len(self._tokens)) - 1].where

    def between(self, start: int, end: int) -> list[Token]:
        return self._tokens[bisect.bisect_left(self._starts, start) : bisect.bisect_left(self._starts, end)]

    def _enter(self, path: Path, name: str) -> None:
        text = read_text(path)
        self._spend(len(text), name)
        self._open.append(path.resolve())
        # TeX ends the last line too, and that ends the name in a final `\input name`.
        lines = text if text.endswith("\n") else f"{text}\n"
        self._stream.push([*tokenize(lines, name), Token(_END_OF_FILE, name)])

    def _spend(self, count: int, where: str) -> None:
        self._budget -= count
        if self._budget < 0:
            raise InputError(
                f"{where}: with its macros expanded, the paper has over {MAX_TOKENS:,} characters"
            )

    def _expanded(self, stream: Stream) -> list[Token]:
        result = []
        while stream:
            token = stream.take()
            if token.text == _END_OF_FILE:
                self._open.pop()
            elif token.text[0] != "\\":
                result.append(token)
            elif not self._obey(token, stream):
                result += self._expand(token, stream)
        return result

    def _expand(self, token: Token, stream: Stream) -> list[Token]:
        """Put a macro's result back in the stream; return any other command as it is."""
        name, tokens = token.text, [token]
        if name in ("\\begin", "\\end"):
            name = f"{name}{{{joined(self._expanded(Stream(stream.argument())))}}}"
            tokens = [Token(name, token.where)]
        expansion = self.macros.expand(name, token, stream)
        if expansion is None:
            return tokens
        self._spend(len(expansion) + 1, token.where)
        stream.push(expansion)
        return []

    def _obey(self, token: Token, stream: Stream) -> bool:
        """Carry out a command that prints nothing itself."""
        if token.text in ("\\input", "\\include", "\\subfile"):
            name = joined(stream.until("}") if stream.accept("{") else stream.until(" "))
            self._include(name, token)
        elif token.text in ("\\usepackage", "\\RequirePackage"):
            stream.optional()
            for name in (f"{package.strip()}.sty" for package in stream.word().split(",")):
                if self._find(name):
                    self._include(name, token)
        elif token.text in self.front:
            stream.optional()
            self.front[token.text] = joined(self._expanded(Stream(stream.argument())))
        elif token.text == "\\iffalse":
            _skip_branch(stream)
        else:
            return self.macros.define(token.text, stream) or self.counters.declare(token.text, stream)
        return True

    def _find(self, name: str) -> Path | None:
        candidates = (self._folder / f"{name}{suffix}" for suffix in (".tex", ""))
        return next((p for p in candidates if p.suffix in (".tex", ".sty") and os.path.isfile(p)), None)

    def _include(self, name: str, token: Token) -> None:
        try:
            if not (path := self._find(name)):
                raise InputError("no such .tex file")
            if path.resolve() in self._open:
                raise InputError("the file includes itself")
            self._enter(path, name if name.endswith(path.suffix) else f"{name}{path.suffix}")
        except InputError as error:
            if self._budget < 0:
                raise
            cause = str(error).removeprefix(f"{path}").lstrip(",: ")
            self.todos.append(Todo(f"{token.text}{{{name}}}", token.where, f"not read: {cause}"))

    def _body(self, tokens: list[Token]) -> list[Token]:
        r"""What follows `\begin{document}`, if there is one. Counters that the preamble sets are kept."""
        texts = [token.text for token in tokens]
        start = texts.index("\\begin{document}") if "\\begin{document}" in texts else -1
        for position in range(start):
            if texts[position] == "\\setcounter":
                self.counters.set("\\setcounter", *_two_words(tokens[position + 1 : position + 60]))
        ends = [position for position, text in enumerate(texts) if text == "\\end{document}"]
        inner = texts.count("\\begin{document}")  # each subfile has a pair of its own
        end = ends[inner - 1] if 0 < inner <= len(ends) else len(tokens)
        return [token for token in tokens[start + 1 : end] if not token.text.endswith("{document}")]


def _two_words(tokens: list[Token]) -> tuple[str, str]:
    stream = Stream(tokens)
    return stream.word(), stream.word()


def _skip_branch(stream: Stream) -> None:
    depth = 1
    while stream and depth and stream.peek() != _END_OF_FILE:
        text = stream.take().text
        if text.startswith("\\if") and text not in _NOT_CONDITIONALS:
            depth += 1
        elif text == "\\fi" or (text == "\\else" and depth == 1):
            depth -= 1
