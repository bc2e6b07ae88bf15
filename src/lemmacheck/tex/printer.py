"""The reader of text: it takes expanded tokens, and builds the parts of the paper.

A part that is opened stays open until TeX's current group ends, so parts nest as the source's braces and
environments do. A command that is not known prints nothing, and its arguments are read as text.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from pylatexenc.latex2text import get_default_latex_context_db

from lemmacheck.tex import registers, theorems
from lemmacheck.tex.conditionals import unknown_conditional
from lemmacheck.tex.expander import STOP, Expander
from lemmacheck.tex.outline import Words
from lemmacheck.tex.parts import GAP, Item, Part, PartKind, plain
from lemmacheck.tex.references import REFERENCES, Labels, Target
from lemmacheck.tex.rows import DISPLAYS, Collector
from lemmacheck.tex.tokens import LITERAL, Token, is_command, tokenize

PROOFS = ("proof", "proof*", "IEEEproof")
_ACCENTS = dict(
    zip(
        ["\\`", "\\'", "\\^", "\\~", "\\=", "\\u", "\\.", '\\"', "\\r", "\\H", "\\v", "\\c", "\\k"],
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
_BLANKS = ("~", "&", "\\\\", "\\ ", "\\,", "\\;", "\\:", "\\quad", "\\qquad")
_EMPHASIS = ("\\bf", "\\it", "\\em", "\\sc", "\\sl", "\\bfseries", "\\itshape", "\\scshape", "\\slshape")
_EMPHASISED = ("\\textbf", "\\textit", "\\emph", "\\textsc", "\\textsl", "\\underline")
_ASIDES: dict[str, PartKind] = {"algorithm": "algorithm", "table": "table", "list": "list"}
_THEOREM_LIKE = ("statement", "proof")
_SQUARES = ("$\\square$", "$\\blacksquare$", "$\\Box$")
_MATHS_CLOSERS = {"\\(": ("", "\\)"), "\\[": ("displaymath", "\\]"), "\\begin{math}": ("", "\\end{math}")}


@cache
def _symbols() -> dict[str, str]:
    specs = get_default_latex_context_db().iter_macro_specs()
    texts = {f"\\{spec.macroname}": spec.simplify_repl for spec in specs}
    single = {name: text for name, text in texts.items() if isinstance(text, str) and len(text) == 1}
    return single | {f"\\{character}": character for character in "%&#_${}"}


class Printer:
    def __init__(self, tex: Expander, labels: Labels) -> None:
        self.tex = tex
        self.labels = labels
        self.paper = Part("text", 0)
        self.open = [self.paper]
        self.characters: list[str] = []
        self.owners: dict[str, Part] = {}  # the statement that a label stands in
        self.statement: Part | None = None
        self.title = self.authors = ""
        self.documents = 0  # a subfile has its own

    def print_paper(self) -> None:
        while self.tex.frames:
            self.run()
        in_preamble, self.tex.in_preamble = self.tex.in_preamble, False
        for part in self.open[1:]:
            part.last = self.tex.at
        self.title = self.text_of("\\@papertitle")
        self.authors = re.sub(r"( ?,)+", ",", self.text_of("\\@paperauthors")).strip(", ")
        if in_preamble:
            self.tex.notice(1, "\\begin{document} was never reached, so no text is read")

    def run(self) -> None:
        """Print up to the end of the document, or of the argument that is being rendered."""
        tex = self.tex
        while (token := tex.next()) is not None and token.text != STOP:
            if token.text == "\\begin{document}" and tex.origin == "paper":
                self._begin_document()
            elif token.text == "\\end{document}" and tex.origin == "paper":
                self._end_document()
            elif tex.in_preamble or tex.origin != "paper":
                _ = registers.assign(tex, token) or unknown_conditional(tex, token)
            elif is_command(token.text):
                self._command(token)
            else:
                self._character(token)
        self._flush()

    def render(self, tokens: Sequence[Token]) -> list[Item]:
        tex = self.tex
        self._flush()
        part = Part("text", tex.at)
        outer, self.open = self.open, [part]
        before = tex.in_maths, tex.in_display, len(tex.groups)
        tex.in_maths = tex.in_display = False
        with tex.nested():
            tex.open_group()
            tex.push([*tokens, Token(STOP, tex.at)])
            self.run()
        tex.in_maths, tex.in_display, depth = before
        while len(tex.groups) > depth:
            tex.close_group()
        self.open = outer
        return part.body

    def text_of(self, latex: str) -> str:
        return plain(self.render(tokenize(latex, self.tex.at)))

    def _begin_document(self) -> None:
        tex = self.tex
        if tex.is_defined("\\@subfile") and len(tex.frames) > 1:  # the root gave a subfile its preamble
            tex.frames[-1].lexer.end = 0
            del tex.meanings["\\@subfile"]
            return
        self.documents += 1
        if not tex.in_document:
            tex.in_preamble, tex.in_document = False, True
            tex.groups.clear()
            self.characters.clear()
            self.paper.body.clear()
            self.open[1:] = []
            tex.push(tex.hooks)

    def _end_document(self) -> None:
        self.documents -= 1
        for frame in self.tex.frames[-1:] if self.documents > 0 else self.tex.frames:
            frame.lexer.end = 0

    def _flush(self) -> None:
        if self.characters:
            text = "".join(self.characters)
            self.characters.clear()
            for typed, printed in _LIGATURES.items():
                text = text.replace(typed, printed)
            self.open[-1].body.append(Words(text))

    def _add(self, item: Item) -> None:
        self._flush()
        self.open[-1].body.append(item)

    def _begin(self, part: Part) -> Part:
        if len(self.open) > 50:
            raise self.tex.error("statements, lists and fonts are nested more than 50 deep")
        self._add(part)
        self.open.append(part)
        self.tex.after_group(lambda: self._end(part))
        return part

    def _end(self, part: Part | None) -> None:
        if part and part in self.open:
            self._flush()
            for closed in self.open[self.open.index(part) :]:
                closed.last = self.tex.at
            del self.open[self.open.index(part) :]

    def _character(self, token: Token) -> None:
        text = token.text
        if text == "$":
            following = self.tex.take(leave_file=False)
            display = following is not None and following.text == "$"
            self.tex.push([following] if following and not display else [])
            self._maths("displaymath" if display else "", "$", token.at)
        elif text not in ("{", "}"):
            self.characters.append(" " if text in _BLANKS else text.removeprefix(LITERAL))
            self.characters.append(self.tex.plain_text())

    def _maths(self, environment: str, closer: str, at: int) -> None:
        self._flush()
        collector = Collector(self.tex, self.labels, self.render, environment, at)
        depth = len(self.tex.groups)
        self.tex.open_group()
        maths = collector.collect(closer)
        while len(self.tex.groups) > depth:
            self.tex.close_group()
        is_square = not environment and len(maths.atoms) < 4 and plain([maths]) in _SQUARES
        self._add(Part("qed", at) if is_square else maths)
        self.open[-1].body += collector.notes
        for row in maths.rows:
            for label in row.labels:
                if self.statement:
                    self.owners.setdefault(label, self.statement)
                if not row.number:
                    self.labels.now.targets.setdefault(label, Target(self.text_of("\\@currentlabel"), ""))

    def _command(self, token: Token) -> None:
        tex, text = self.tex, token.text
        if text in _BLANKS:
            if text == "\\\\":
                tex.flag("*")
                tex.optional()
            self.characters.append(GAP if text.endswith("quad") else " ")
        elif text in _MATHS_CLOSERS:
            self._maths(*_MATHS_CLOSERS[text], token.at)
        elif text.startswith("\\begin{"):
            self._environment(text[7:-1], token.at)
        elif text in REFERENCES:
            self._add(self.labels.reference(tex, text))
        elif text in _EMPHASISED:
            tex.push([Token("{", token.at), Token("\\em", token.at), *tex.argument(), Token("}", tex.at)])
        elif text in _EMPHASIS:
            self._emphasis(token.at)
        elif text in _ACCENTS:
            letter = plain(self.render(tex.argument())).replace("ı", "i")
            self.characters.append(unicodedata.normalize("NFC", letter + _ACCENTS[text]) if letter else "")
        elif not (self._structure(token) or registers.assign(tex, token) or unknown_conditional(tex, token)):
            self.characters.append(_symbols().get(text, ""))

    def _emphasis(self, at: int) -> None:
        groups = self.tex.groups
        if not groups or groups[-1].environment or self.open[-1].kind == "emphasis":
            return
        part = self._begin(Part("emphasis", at))
        outer = next((group for group in reversed(groups) if group.environment), None)
        if outer and self.tex.is_papers_own(outer.environment):
            end = part.end = Part("end", at)
            outer.on_close.append(lambda: self._mark_end(end))

    def _mark_end(self, end: Part) -> None:
        end.last = self.tex.at
        self._add(end)

    def _environment(self, name: str, at: int) -> None:
        if name.removesuffix("*") in DISPLAYS:
            self._maths(name, f"\\end{{{name}}}", at)
        elif name in PROOFS or name.lower().startswith("proof") or name == "pf":
            self._proof(at, names_statement=name not in PROOFS and self.tex.peek() == "{")
        else:
            theorems.guess(self.tex, name, at)

    def _proof(self, at: int, names_statement: bool) -> None:
        title = self.tex.optional() or tokenize("\\proofname", at)
        if names_statement:
            title += [*tokenize(" of ", at), *self.tex.argument()]
        self._begin(Part("proof", at, title=self.render(title)))

    def _structure(self, token: Token) -> bool:
        tex, at = self.tex, token.at
        match token.text:
            case "\\par":
                self._add(Part("paragraph", at))
            case "\\@qed":
                self._add(Part("qed", at))
            case "\\@item":
                self._add(Part("item", at, title=self.render(tex.argument())))
            case "\\@heading":
                level = registers.evaluate(tex, tex.argument())
                number, title = self.render(tex.argument()), self.render(tex.argument())
                self._add(Part("heading", at, title=title, number=number, level=level))
            case "\\chapter":
                tex.run("\\@section{chapter}{0}", at)
            case "\\@aside":
                self._begin(Part(_ASIDES.get(tex.name(), "float"), at))
            case "\\footnote":
                tex.optional()
                self._add(Part("footnote", at, body=self.render(tex.argument())))
            case "\\@statement":
                self._statement(at)
            case "\\@endstatement":
                self._end(next((part for part in self.open[::-1] if part.kind in _THEOREM_LIKE), None))
            case "\\label":
                self._label()
            case _:
                return False
        return True

    def _statement(self, at: int) -> None:
        tex = self.tex
        name, number, title = tex.argument(), tex.argument(), tex.argument()
        part = Part("statement", at, name=self.render(name), number=self.render(number))
        if plain(part.name).lower().startswith("proof"):  # declared with \newtheorem
            self._begin(Part("proof", at, title=[*part.name, Words(" "), *self.render(title)]))
            return
        part.key, part.is_copy = self.text_of("\\@restatable"), tex.is_defined("\\@restating")
        tex.define_text("\\@restatable", "")
        tex.define_text("\\@currentcounter", "statement")
        self._begin(part)
        outer, self.statement = self.statement, part
        tex.after_group(lambda: setattr(self, "statement", outer))
        part.title = self.render(title)

    def _label(self) -> None:
        tex = self.tex
        tex.optional()
        label = tex.expanded_name()
        if tex.is_defined("\\@restating"):
            return
        counter = self.text_of("\\@currentcounter")
        name = self.text_of(f"\\csname name@{counter}\\endcsname") or counter.capitalize()
        if statement := self.statement:
            self.owners.setdefault(label, statement)
            if counter == "statement":
                statement.labels.append(label)
                name = plain(statement.name)
        self.labels.now.targets[label] = Target(self.text_of("\\@currentlabel"), name)
