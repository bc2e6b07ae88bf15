"""The structure of a paper: its theorem-like environments, their proofs, displays and references."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pylatexenc import latexwalker, macrospec

from lemmacheck.claims.checks import Todo
from lemmacheck.claims.tex.counters import styled
from lemmacheck.claims.tex.displays import Link, Row, links, split_rows
from lemmacheck.claims.tex.source import Source
from lemmacheck.claims.tex.tokens import Stream, joined

REFERENCE = re.compile(r"\\(eq|c|C|auto|v)?ref\s*\*?\s*\{([^{}]*)\}")
_ONE_NUMBER = ("equation", "multline", "displaymath")
_NUMBER_A_ROW = ("align", "gather", "eqnarray", "flalign", "alignat")
_HEADINGS = ("chapter", "section", "subsection", "subsubsection")
_PICTURES = ("figure", "tikzpicture", "thebibliography")


@dataclass
class Maths:
    """A display, or a formula in the running text of a statement."""

    links: list[Link]
    source: str
    before: str  # the words of its sentence that lead up to it
    displayed: bool
    asserted: bool  # in the statement, not in its proof


@dataclass(eq=False)
class Item:
    """A theorem-like environment with its proof, or the part of a section that lies outside all of them."""

    kind: str
    number: str
    where: str
    title: str = ""
    text: str = ""
    labels: list[str] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    maths: list[Maths] = field(default_factory=list)


@dataclass
class Proof:
    """Kept apart until all labels are known, since it may come before its statement."""

    heading: str
    follows: Item | None
    content: Item


class Outline:
    def __init__(self, source: Source) -> None:
        self.items: list[Item] = []
        self.todos = list(source.todos)
        self.targets: dict[str, tuple[Item | None, str]] = {}  # a label's owner and printed number
        self._source, self._counters = source, source.counters
        self._proofs: list[Proof] = []
        self._section = Item("Section", "", source.where(0))
        self._last: Item | None = None
        self._printed = ""  # what a `\label` here would stand for
        self._letters: tuple[str, int] | None = None  # inside `subequations`
        self._sentence = ""
        self._walk(self._parse(), None, asserted=False)
        self._attach_proofs()

    def _parse(self) -> list[Any]:
        """No command is given arguments, so each is followed by its groups as siblings."""
        context = macrospec.LatexContextDb()
        context.set_unknown_macro_spec(macrospec.MacroSpec(""))
        context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))

        def parse(tolerant: bool) -> list[Any]:
            walker = latexwalker.LatexWalker(self._source.text, context, tolerant_parsing=tolerant)
            return walker.get_latex_nodes()[0]

        try:
            return parse(tolerant=False)
        except latexwalker.LatexWalkerParseError as error:
            position = error.pos or 0
            why = f"the LaTeX is not balanced ({error.msg}), so what follows may be misplaced"
            self.todos.append(
                Todo(self._source.text[position : position + 60], self._source.where(position), why)
            )
            return parse(tolerant=True)

    def _stream(self, nodes: Sequence[Any]) -> Stream:
        nodes = [node for node in nodes if node is not None]
        return Stream(self._source.between(nodes[0].pos, nodes[-1].pos + nodes[-1].len) if nodes else [])

    def _walk(self, nodes: Sequence[Any], item: Item | None, asserted: bool) -> None:
        for position, node in enumerate(nodes):
            if isinstance(node, latexwalker.LatexCharsNode):
                self._sentence = re.split(r"[.;](?:\s|$)", self._sentence[-200:] + node.chars)[-1]
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._command(node, nodes[position + 1 : position + 5], item)
            elif isinstance(node, latexwalker.LatexMathNode):
                self._maths(node, "displaymath" if node.displaytype == "display" else "", item, asserted)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._environment(node, item, asserted)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self._walk(node.nodelist, item, asserted)

    def _command(self, node: Any, following: Sequence[Any], item: Item | None) -> None:
        name = node.macroname
        if name == "appendix":
            self._counters.start_appendix()
        if name not in (*_HEADINGS, "label", "setcounter", "addtocounter", "stepcounter"):
            return
        stream = self._stream(following)
        if name == "label":
            self.targets.setdefault(label := stream.word(), (item, self._printed))
            if item and not item.maths:
                item.labels.append(label)
        elif name == "stepcounter":
            self._counters.step(stream.word())
        elif name not in _HEADINGS:
            self._counters.set(f"\\{name}", stream.word(), stream.word())
        elif not stream.accept("*"):
            stream.optional()
            self._printed = self._counters.step(name)
            if name in ("chapter", "section"):
                self._section = Item(name.title(), self._printed, self._source.where(node.pos), stream.word())

    def _environment(self, node: Any, item: Item | None, asserted: bool) -> None:
        name, where = node.environmentname, self._source.where(node.pos)
        if name.rstrip("*") in (*_ONE_NUMBER, *_NUMBER_A_ROW):
            self._maths(node, name, item, asserted)
        elif name in self._counters.kinds or name == "restatable":
            self._theorem(node, where)
        elif name.startswith("proof"):
            stream = self._stream(node.nodelist)
            heading = stream.word() if name == "proofof" else stream.optional_word()
            proof = Proof(
                heading, self._last, Item("Proof", "", where, references=_references(stream.rest()))
            )
            self._proofs.append(proof)
            self._walk(node.nodelist, proof.content, asserted=False)
            self._last = proof.follows
        elif name == "subequations":
            self._printed = self._counters.step("equation")
            self._letters = (self._printed, 0)
            self._walk(node.nodelist, item, asserted)
            self._letters = None
        elif name.rstrip("*") not in _PICTURES:
            self._walk(node.nodelist, item, asserted)

    def _theorem(self, node: Any, where: str) -> None:
        stream = self._stream(node.nodelist)
        name, title = node.environmentname, stream.optional_word()
        if name == "restatable":
            name, _ = stream.word(), stream.word()
        kind = self._counters.kinds.get(name) or self._counters.kinds["theorem"]
        if kind.guessed and not any(todo.why.startswith("the numbering") for todo in self.todos):
            why = "the numbering of theorems is set by the document's class: compare it with the PDF"
            self.todos.append(Todo(f"\\begin{{{name}}}", where, why))
        self._printed = self._counters.step(kind.counter) if kind.counter else ""
        text = stream.rest()
        self._last = item = Item(kind.title, self._printed, where, title, text, references=_references(text))
        self.items.append(item)
        self._sentence = ""
        self._walk(node.nodelist, item, asserted=True)

    def _maths(self, node: Any, environment: str, item: Item | None, asserted: bool) -> None:
        stream, name = self._stream(node.nodelist), environment.rstrip("*")
        if name == "alignat":
            stream.argument()
        tokens = stream.until()
        rows = split_rows(tokens, columns=name != "eqnarray")
        if item is None:
            item = self._section
        for row, number in zip(rows, self._numbers(rows, environment), strict=True):
            row.number = number
            self.targets |= dict.fromkeys(row.labels, (item, number))
        if environment or asserted or item is self._section:
            found = Maths(links(rows), joined(tokens), self._sentence, bool(environment), asserted)
            item.maths.append(found)
            if item is self._section and item not in self.items:
                self.items.append(item)
        self._sentence = "" if joined(tokens).endswith(".") else f"{self._sentence}$"

    def _numbers(self, rows: list[Row], environment: str) -> Iterator[str]:
        whole = ""
        if environment.rstrip("*") not in _NUMBER_A_ROW:
            whole = next((row.tag for row in rows if row.tag), "")
            if not whole and environment in ("equation", "multline") and all(row.numbered for row in rows):
                whole = self._next_equation()
        for row in rows:
            counted = environment in _NUMBER_A_ROW and row.numbered and not row.ends_proof
            yield row.tag or (self._next_equation() if counted else whole)

    def _next_equation(self) -> str:
        if self._letters is None:
            return self._counters.step("equation")
        self._letters = (self._letters[0], self._letters[1] + 1)
        return self._letters[0] + styled("alph", self._letters[1])

    def _attach_proofs(self) -> None:
        owners: dict[Item | None, Item] = {}
        for proof in self._proofs:
            owner = self._named_in(proof.heading) or proof.follows
            owner = owners.get(owner, owner)
            if owner is None or owner.kind == "Proof":
                self.items.append(proof.content)
                continue
            owner.maths += proof.content.maths
            owner.references += proof.content.references
            owners[proof.content] = owner
        self.targets = {
            label: (owners.get(item, item), number) for label, (item, number) in self.targets.items()
        }

    def _named_in(self, heading: str) -> Item | None:
        """The statement that a heading such as "Proof of Lemma 3" names, by a label or by its number."""
        for label in _references(heading):
            if item := self.targets.get(label, (None, ""))[0]:
                return item
        names = re.findall(r"(\w+)[~ ]+(\w+(?:\.\w+)*)", heading.partition(" of ")[2])
        return (
            next((item for item in self.items if (item.kind, item.number) in names), None) if names else None
        )


def _references(latex: str) -> list[str]:
    return [label.strip() for match in REFERENCE.finditer(latex) for label in match[2].split(",")]
