"""From a paper's outline to the tables of a claim file."""

import re
from dataclasses import asdict
from pathlib import Path

from pylatexenc.latex2text import LatexNodes2Text

from lemmacheck.claims.context import Context
from lemmacheck.claims.tex.filling import Filling, Table, define, slug, unique
from lemmacheck.claims.tex.outline import REFERENCE, Item, Outline
from lemmacheck.claims.tex.source import Source
from lemmacheck.errors import InputError
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.read import parse_expr, parse_prop

_MATHS = re.compile(
    r"(?<!\\)\$\$(.*?)\$\$|(?<!\\)\$(.*?)(?<!\\)\$|\\\[(.*?)\\\]|\\\((.*?)\\\)"
    r"|\\begin\{(?:equation|align|gather|multline|eqnarray)\*?\}(.*?)"
    r"\\end\{(?:equation|align|gather|multline|eqnarray)\*?\}",
    re.DOTALL,
)


def draft(path: Path) -> Table:
    """The document of a claim file for the paper at `path`."""
    try:
        source = Source(path)
        return _Drafter(Outline(source)).document(source, path)
    except RecursionError:
        raise InputError(f"{path}: its groups or environments are nested too deeply") from None


class _Drafter:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._context = Context()
        self._definitions: list[Table] = []
        taken: set[str] = set()
        self._ids = {
            i: unique(slug(f"{self._words(i.kind)} {i.number}") or "item", taken) for i in outline.items
        }
        self._uses: dict[Item, list[Item]] = {}

    def document(self, source: Source, path: Path) -> Table:
        statements = [table for item in self._outline.items if (table := self._statement(item))]
        if not statements:
            raise InputError(f"{path}: has no theorem-like environment and no displayed formula")
        front = {key[1:]: re.sub(r"\\thanks\s*\{[^{}]*\}", "", text) for key, text in source.front.items()}
        authors = (
            self._words(name.partition("\\\\")[0]) for name in re.split(r"\\[aA]nd\b", front["author"])
        )
        head = {
            "id": slug(path.stem) or "paper",
            "title": self._words(front["title"]),
            "authors": ", ".join(authors),
        }
        todos = [asdict(todo) for todo in self._outline.todos]
        return {"paper": head, "define": self._definitions, "todo": todos, "statement": statements}

    def _statement(self, item: Item) -> Table | None:
        is_section = item.kind in ("Section", "Chapter")
        is_definition = item.kind == "Definition"
        table: Table = {
            "id": self._ids[item],
            "name": f"{self._words(item.kind)} {item.number}".strip(),
            "title": self._words(item.title),
            "where": item.where + "".join(f", {label}" for label in item.labels[:1]),
            "says": "Formulas outside any statement." if is_section else self._words(item.text),
            "uses": self._dependencies(item),
            "given": [],
            **{key: [] for key in ("define", "claim", "step", "todo")},
        }
        filling = Filling(table, Context(parent=self._context))
        for maths in item.maths:
            if is_section or is_definition:
                defined = define(maths, self._context, self._definitions, cued=is_definition)
            else:
                defined = define(maths, filling.context, table["define"], cued=False)
            if not defined and (maths.displayed or not is_section):
                filling.add(maths)
        return None if is_section and not any(maths.displayed for maths in item.maths) else table

    def _dependencies(self, item: Item) -> list[str]:
        """A reference that would close a circle is only a mention."""
        uses = self._uses[item] = []
        for label in item.references:
            target = self._outline.targets.get(label, (None, ""))[0]
            if target in self._ids and target not in uses and not self._reaches(target, item):
                uses.append(target)
        return [self._ids[target] for target in uses]

    def _reaches(self, start: Item, goal: Item) -> bool:
        seen, pending = {start}, [start]
        while pending:
            new = set(self._uses.get(pending.pop(), ())) - seen
            seen |= new
            pending += new
        return goal in seen

    def _words(self, latex: str) -> str:
        """Plain text. A formula that can be read is printed as read; any other stays in LaTeX."""
        latex = REFERENCE.sub(self._reference, re.sub(r"\\label\s*\{[^{}]*\}", "", latex))
        formulas = [self._formula("".join(filter(None, match.groups()))) for match in _MATHS.finditer(latex)]
        try:
            text = LatexNodes2Text().latex_to_text(_MATHS.sub("\ufffc", latex))
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):  # a macro short of arguments
            text = _MATHS.sub("\ufffc", latex)
        return " ".join(re.sub("\ufffc", lambda _: formulas.pop(0) if formulas else "", text).split())

    def _reference(self, match: re.Match[str]) -> str:
        item, number = self._outline.targets.get(match[2].strip(), (None, "??"))
        if match[1] == "eq":
            return f"({number})"
        return f"{item.kind} {number}" if match[1] and item and item.number == number else number

    def _formula(self, latex: str) -> str:
        ending = latex.strip()[-1:] if latex.strip().endswith((".", ",")) else ""
        for parse in (parse_prop, parse_expr):
            try:
                return to_text(parse(f"${latex}$", self._context.functions)) + ending
            except InputError:
                continue
        return latex.strip()
