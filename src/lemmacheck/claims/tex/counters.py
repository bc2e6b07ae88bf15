"""LaTeX's counters, so that theorems and equations get the numbers that the paper prints."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from lemmacheck.claims.tex.tokens import Stream

_SHARING_CLASSES = re.compile(r"jmlr|colt|alt\d|l4dc|midl")  # one counter for all but examples
_SHARING_KINDS = ("theorem", "lemma", "proposition", "corollary", "definition", "remark", "conjecture")
_USUAL = "theorem lemma proposition corollary definition remark example claim fact conjecture assumption"
_ROMAN = {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


@dataclass(frozen=True)
class TheoremKind:
    title: str
    counter: str | None
    guessed: bool = False  # the document's class declares it, so its numbering is not in the source


class Counters:
    def __init__(self, redefinition: Callable[[str], str | None]) -> None:
        self.kinds = {name: TheoremKind(name.title(), name, guessed=True) for name in _USUAL.split()}
        self.values: dict[str, int] = defaultdict(int)
        self._within = {"subsection": "section", "subsubsection": "subsection"}
        self._formats: dict[str, str] = {}
        self._redefinition = redefinition

    def declare(self, command: str, stream: Stream) -> bool:
        """If `command` declares a kind of theorem or how a counter runs, read it."""
        match command[1:]:
            case "newtheorem" | "spnewtheorem":
                starred, name, shared = stream.accept("*"), stream.word(), stream.optional_word()
                title, within = stream.word(), stream.optional_word()
                self._add(name, title, None if starred else shared or name, within)
            case "declaretheorem":
                before, name, after = stream.optional_word(), stream.word(), stream.optional_word()
                options = dict(re.findall(r"(\w+)\s*=\s*\{?([^,{}]*[^,{}\s])", f"{before},{after}"))

                def option(*keys: str) -> str:
                    return next((options[key] for key in keys if key in options), "")

                counter = option("sibling", "numberlike", "sharenumber") or name
                within = option("numberwithin", "parent", "within")
                title = option("name", "title") or name.title()
                self._add(name, title, None if option("numbered") == "no" else counter, within)
            case "numberwithin" | "counterwithin":
                counter, parent = stream.word(), stream.word()
                self._within[counter] = parent
            case "documentclass":
                stream.optional()
                self._use_class(stream.word())
            case _:
                return False
        return True

    def _add(self, name: str, title: str, counter: str | None, within: str) -> None:
        shared = self.kinds.get(counter or "") if counter != name else None
        self.kinds[name] = TheoremKind(title, shared.counter if shared else counter)
        if within:
            self._within[name] = within

    def _use_class(self, name: str) -> None:
        if name in ("book", "report", "memoir", "scrbook", "scrreprt"):
            self._within |= {"section": "chapter", "equation": "chapter"}
        elif _SHARING_CLASSES.match(name):
            for kind in _SHARING_KINDS:
                self.kinds[kind] = TheoremKind(kind.title(), "theorem")

    def set(self, command: str, counter: str, value: str) -> None:
        r"""Carry out `\setcounter` or `\addtocounter`."""
        if re.fullmatch(r"-?\d{1,6}", value):
            self.values[counter] = int(value) + (self.values[counter] if command == "\\addtocounter" else 0)

    def start_appendix(self) -> None:
        top = self._within.get("section", "section")
        self.values[top] = 0
        self._formats[top] = f"\\Alph{{{top}}}"

    def step(self, counter: str) -> str:
        """Advance the counter, reset those within it, and give its printed form."""
        self.values[counter] += 1
        reset = {counter}
        while inner := {name for name, parent in self._within.items() if parent in reset} - reset:
            self.values.update(dict.fromkeys(inner, 0))
            reset |= inner
        return self.printed(counter)

    def printed(self, counter: str, depth: int = 5) -> str:
        prefix = f"\\the{self._within[counter]}." if counter in self._within else ""
        usual = f"{prefix}\\arabic{{{counter}}}"
        template = self._formats.get(counter) or self._redefinition(f"\\the{counter}") or usual

        def fill(match: re.Match[str]) -> str:
            if match[3]:
                return self.printed(match[3], depth - 1) if depth else ""
            return styled(match[1], self.values[match[2]])

        return re.sub(r"\\(arabic|[aA]lph|[rR]oman) ?\{(\w+)\}|\\the([A-Za-z]+) ?", fill, template)


def styled(style: str, value: int) -> str:
    text = str(value)
    if style.lower() == "alph" and 1 <= value <= 26:
        text = chr(ord("a") + value - 1)
    elif style.lower() == "roman" and 1 <= value < 40:
        text = ""
        for letters, worth in _ROMAN.items():
            times, value = divmod(value, worth)
            text += letters * times
    return text.upper() if style[0].isupper() else text
