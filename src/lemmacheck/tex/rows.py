"""Collecting a formula's tokens, and numbering its rows as amsmath does.

A row of `align` gets the next number unless it says otherwise, even if it is empty. A label on a row with no
number waits for the next number. Text inside a formula is printed by the reader of text, and comes back as
atoms between those of the formulas that it holds.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from lemmacheck.tex.conditionals import unknown_conditional
from lemmacheck.tex.expander import STOP, Expander
from lemmacheck.tex.outline import Reference, Words
from lemmacheck.tex.parts import GAP, Atom, Item, RawMaths, Row, flat, plain
from lemmacheck.tex.references import REFERENCES, Labels, Target
from lemmacheck.tex.stream import key_values
from lemmacheck.tex.tokens import LITERAL, Token, commands, spell, tokenize

ONE_NUMBER = ("equation", "multline", "dmath", "dseries")
NUMBER_A_ROW = ("align", "gather", "eqnarray", "flalign", "alignat", "xalignat", "IEEEeqnarray")
DISPLAYS = (*ONE_NUMBER, *NUMBER_A_ROW, "displaymath")
_WITH_COLUMNS = ("array", "subarray", "alignedat", "IEEEeqnarraybox", "tabular")
_FONTS = {"\\textbf": "\\mathbf", "\\textsf": "\\mathsf", "\\texttt": "\\mathtt"}
_TEXT = commands("text textrm textnormal textup textit textsl textsc textmd emph mbox hbox") | set(_FONTS)
_ENDS_OF_TEXT = ("\\par", STOP, "\\end{document}", "\\@endstatement", "\\end{proof}")
_ESCAPES = str.maketrans(
    {"\\": "", "{": "(", "}": ")", "$": "", "%": "\\%", "&": "\\&", "#": "\\#", "_": "\\_"}
)

Render = Callable[[Sequence[Token]], list[Item]]


class Collector:
    def __init__(self, tex: Expander, labels: Labels, render: Render, environment: str, at: int) -> None:
        self.tex = tex
        self.labels = labels
        self.render = render
        self.name = environment.removesuffix("*")
        self.numbers_rows = environment in (*ONE_NUMBER, *NUMBER_A_ROW)
        self.maths = RawMaths(self.name, at, at, rows=[Row()])
        self.numbered = self.numbers_rows
        self.has_tag = False
        self.lettered = self.letters_rows = False  # IEEEeqnarray's (2a), (2b)
        self.waiting: list[str] = []  # labels
        self.depth = 0
        self.notes: list[Item] = []  # footnotes

    def collect(self, closer: str) -> RawMaths:
        tex = self.tex
        before = tex.in_maths, tex.in_display
        tex.in_maths, tex.in_display = True, bool(self.name)
        self._options()
        while (token := tex.next()) is not None:
            if token.text == closer or (token.text in ("\\)", "\\]", "$") and closer in ("\\)", "\\]", "$")):
                if token.text == "$" and self.name:
                    tex.flag("$")
                self.maths.last = token.at
                break
            if token.text in _ENDS_OF_TEXT and not (token.text == "\\par" and closer.startswith("\\end")):
                tex.notice(self.maths.first, "a formula is not closed before its paragraph ends")
                tex.push([token])
                break
            self.maths.last = token.at
            self._take(token)
        tex.in_maths, tex.in_display = before
        self._end_row()
        self.maths.rows[-1].labels += self.waiting
        return self.maths

    def _options(self) -> None:
        if self.name in ("dmath", "dseries"):
            options = key_values(self.tex.optional() or [])
            self.waiting += [spell(options["label"])] if "label" in options else []
            if "number" in options:
                self._tag(options["number"])
        elif self.name in ("alignat", "xalignat", "IEEEeqnarray"):
            self.tex.optional()
            self.tex.argument()

    def _add(self, text: str, at: int) -> None:
        self.maths.atoms.append(
            Atom(text, at, len(self.maths.rows) - 1, "space" if text == " " else "symbol")
        )

    def _take(self, token: Token) -> None:
        tex, text = self.tex, token.text
        if len(text) == 1 and text != LITERAL:
            self.depth += (text == "{") - (text == "}")
            self._add(text, token.at)
        elif text == "\\\\":
            self._new_line(token)
        elif text in _TEXT:
            self._text(token, self.render(tex.argument()))
        elif text in REFERENCES:
            self._text(token, [self.labels.reference(tex, text)])
        elif text.startswith(LITERAL):
            self._text(token, [Words(text[1:])])
        elif text.startswith(("\\begin{", "\\end{")):
            self._environment(token)
        elif not (
            self._numbering(token) or unknown_conditional(tex, token) or "@" in text or text == "\\relax"
        ):
            self._add(" " if text == "\\par" else text, token.at)

    def _numbering(self, token: Token) -> bool:
        tex = self.tex
        match token.text:
            case "\\label":
                tex.optional()
                self.waiting.append(tex.expanded_name())
            case "\\nonumber" | "\\notag" | "\\IEEEnonumber":
                self.numbered = False
            case "\\IEEEyesnumber":
                self.numbered = True
                self.tex.counters["IEEEsubequation"] = 0
                self.numbers_rows |= tex.flag("*")
            case "\\IEEEyessubnumber" | "\\IEEEsubnumber" | "\\IEEEnosubnumber":
                self.lettered = "no" not in token.text
                self.numbered |= self.lettered
                self.letters_rows = self.lettered if tex.flag("*") else self.letters_rows
            case "\\qedhere":
                self.numbered &= self.name not in ("align", "gather", "alignat", "flalign")
            case "\\tag":
                tex.flag("*")
                self._tag(tex.argument())
            case "\\eqno" | "\\leqno":
                tokens: list[Token] = []
                while tex.peek() not in ("$", "\\]", "\\end", "\\par", ""):
                    tokens += filter(None, [tex.take()])
                self._tag(tokens)
                self.maths.rows[-1].number = self.maths.rows[-1].number.strip("()")
            case "\\intertext" | "\\shortintertext" | "\\noalign":
                self._intertext(token)
            case "\\footnote":
                tex.optional()
                self.notes += self.render([token, Token("{", token.at), *tex.argument(), Token("}", tex.at)])
            case _:
                return False
        return True

    def _intertext(self, token: Token) -> None:
        said = self.render(self.tex.argument())
        last = next((atom for atom in reversed(self.maths.atoms) if atom.text != " "), None)
        if last and last.text != "\\\\" and last.kind != "intertext":
            self._next_row(token)
        if plain(said):
            self.maths.atoms.append(Atom("", token.at, len(self.maths.rows) - 1, "intertext", tuple(said)))

    def _tag(self, tokens: list[Token]) -> None:
        row = self.maths.rows[-1]
        row.tag = tuple(self.render(tokens))
        row.number = plain(row.tag)
        self.has_tag = True

    def _new_line(self, token: Token) -> None:
        tex = self.tex
        following = tex.take(leave_file=False)  # a blank before a bracket shows that it holds no length
        tex.push([following] if following else [])
        if following and following.text in ("*", "["):
            tex.flag("*")
            tex.optional()
        self._next_row(token)

    def _next_row(self, token: Token) -> None:
        self._add("\\\\", token.at)
        if self.depth == 0 and self.name in NUMBER_A_ROW:
            self._end_row()
            self.maths.rows.append(Row())
            self.numbered, self.lettered, self.has_tag = self.numbers_rows, self.letters_rows, False

    def _end_row(self) -> None:
        row = self.maths.rows[-1]
        if self.tex.is_defined("\\@numberonlyused") and self.labels.earlier.used.isdisjoint(self.waiting):
            self.numbered = False
            if not self.has_tag:
                row.labels, self.waiting = self.waiting, []
        if self.numbered and not self.has_tag:
            row.number = self._next_number()
        if row.number:
            row.labels, self.waiting = self.waiting, []
            if not self.tex.is_defined("\\@restating"):
                self.labels.now.targets |= dict.fromkeys(row.labels, Target(row.number, "Equation"))

    def _next_number(self) -> str:
        counters = self.tex.counters
        if not (self.lettered and counters["IEEEsubequation"]):
            counters.step("equation")
        counters["IEEEsubequation"] = counters["IEEEsubequation"] + 1 if self.lettered else 0
        return plain(self.render(tokenize("\\theequation\\alph{IEEEsubequation}", self.maths.last)))

    def _environment(self, token: Token) -> None:
        opens = token.text.startswith("\\begin")
        name = token.text.partition("{")[2][:-1].removesuffix("*")
        self.depth += 1 if opens else -1
        text = token.text
        if opens and (name in _WITH_COLUMNS or name in ("aligned", "gathered", "multlined")):
            position = self.tex.optional()
            if position is not None and spell(position) not in ("t", "b", "c") and name not in _WITH_COLUMNS:
                self.tex.push([Token("[", token.at), *position, Token("]", token.at)])
        if opens and name in _WITH_COLUMNS:
            columns = "".join(letter for letter in spell(self.tex.argument()) if letter in "lcr|")
            text += f"{{{columns or 'c'}}}" if name.endswith("array") else ""
        self._add(text, token.at)

    def _text(self, token: Token, items: list[Item]) -> None:
        row = len(self.maths.rows) - 1
        atoms: list[Atom] = []
        run: list[Words | Reference] = []
        for item in [*flat(items), None]:
            if isinstance(item, Words | Reference):
                run.append(item)
                continue
            if run:
                atoms += _text_atoms(token, run, row)
                run = []
            if item is not None:
                atoms += [Atom(each.text, each.at, row, each.kind, each.said) for each in item.atoms]
        last = next((atom.text for atom in reversed(self.maths.atoms) if atom.text != " "), "")
        if last in ("^", "_") and len(atoms) != 1:
            atoms = [Atom("{", token.at, row), *atoms, Atom("}", token.at, row)]
        self.maths.atoms += atoms


def _text_atoms(token: Token, run: list[Words | Reference], row: int) -> list[Atom]:
    text = "".join(item.text for item in run)
    core = text.strip()
    if not core:
        return [Atom("\\quad" if GAP in text else "\\ ", token.at, row)]
    if core in (",", ".", ";", ":") or core.isdecimal():
        is_number = core.isdecimal() and any(isinstance(item, Reference) for item in run)
        if not is_number:
            return [Atom(character, token.at, row) for character in core]
    command = _FONTS.get(token.text, "\\text") if core.isalnum() and core == text else "\\text"
    text = re.sub(r"\s+", " ", text)
    return [Atom(f"{command}{{{text.translate(_ESCAPES)}}}", token.at, row, "text", tuple(run))]
