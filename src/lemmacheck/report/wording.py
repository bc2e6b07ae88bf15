"""Turning a paper's prose, formulas and ids into the document model's text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from lemmacheck.claims.exhibits import Figure
from lemmacheck.claims.results import PaperResult, Shown, ShownDefinition, StatementResult
from lemmacheck.report.document import (
    Badge,
    Block,
    Code,
    Display,
    Link,
    Maths,
    Paragraph,
    Picture,
    Text,
    Verbatim,
)
from lemmacheck.report.dollars import split_dollars
from lemmacheck.report.maths import read_latex
from lemmacheck.report.tones import OUTCOMES

MAX_NAMES = 12  # in one list of statements


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(items: Iterable[Text], separator: str = ", ", last: str | None = None) -> list[Text]:
    """The items that are not empty, with separators between them."""
    parts: list[Text] = []
    for item in filter(None, items):
        parts += [separator, item]
    if last and len(parts) > 2:
        parts[-2] = last
    return parts[1:]


def sentence(text: str) -> str:
    """The text with a full stop, if it has no closing mark."""
    text = text.strip()
    return text if not text or text.rstrip("\"'’”").endswith(tuple(".?!:…")) else text + "."


def maths(latex: str, otherwise: Text) -> Text:
    layout = read_latex(latex)
    return Maths(latex, layout) if layout else otherwise


def inline(shown: Shown) -> Text:
    return maths(shown.latex, Code(shown.text))


def display(shown: Shown, given: Sequence[Text]) -> list[Block]:
    """A formula under its hypotheses."""
    hypotheses: Text = ["for ", joined(given, ",\u2002")] if given else ""
    if isinstance(typeset := inline(shown), Maths):
        return [Display(typeset, shown.text, hypotheses)]
    return [Verbatim(shown.text), *([Paragraph(hypotheses)] if given else [])]


def status(statement: StatementResult) -> Badge:
    return Badge(statement.status, OUTCOMES[statement.outcome][0])


def safe_name(name: str) -> str:
    """A name that is safe in an address and as a file's name. It never begins with an underscore."""
    return re.sub(r"[^A-Za-z0-9._-]|^[._]", lambda match: f"u{ord(match[0]):x}", name)[:100] or "unnamed"


def _all_repaired(statement: StatementResult) -> bool:
    return all(check.repaired for check in statement.checks if check.verdict == "refuted")


class Names:
    """Anchors and figures' names, each different from all before it of its kind."""

    def __init__(self) -> None:
        self._taken: Counter[tuple[str, str]] = Counter()

    def unique(self, kind: str, name: str) -> str:
        slug = safe_name(name)
        self._taken[kind, slug.lower()] += 1
        count = self._taken[kind, slug.lower()]
        return slug if count == 1 else self.unique(kind, f"{slug[:90]}-{count}")


class Wording:
    """The state of one document: which statements can be linked to, and what has been shown already."""

    def __init__(self, paper: PaperResult, shown: Sequence[StatementResult]) -> None:
        self.paper = paper
        self.statements = {statement.id: statement for statement in paper.statements}
        self.repaired = {s.id for s in paper.statements if _all_repaired(s)}
        self.restated_by: dict[str | None, list[str]] = {}
        for statement in paper.statements:
            self.restated_by.setdefault(statement.restates, []).append(statement.id)
        self.users = Counter(d for s in paper.statements if not s.restates for d in s.definitions)
        self.defined_in: dict[ShownDefinition, str] = {}
        self._names = Names()
        self.anchors = {s.id: self._names.unique("anchor", s.id.partition("/")[2]) for s in shown}

    def prose(self, text: str) -> Text:
        """The claim file's words: literal, but for `$...$` in a paper that sets `maths_in_text`."""
        if not self.paper.maths_in_text:
            return text
        return [maths(piece, f"${piece}$") if is_maths else piece for piece, is_maths in split_dollars(text)]

    def name(self, id: str) -> Text:
        """A statement's name, as a link if it has a section."""
        if id not in self.statements:
            return Code(id.partition("/")[2])
        name = self.prose(self.statements[id].name or id)
        return Link(name, self.anchors[id]) if id in self.anchors else name

    def names(self, ids: Sequence[str]) -> Text:
        more = f"{len(ids) - MAX_NAMES:,} more" if len(ids) > MAX_NAMES else ""
        return joined([*map(self.name, ids[:MAX_NAMES]), more], last=" and ")

    def heading(self, statement: StatementResult) -> Text:
        return joined([self.prose(statement.name or statement.id), self.prose(statement.title)], ": ")

    def byline(self) -> Text:
        return joined([self.prose(self.paper.authors), self.prose(self.paper.venue)], " · ")

    def picture(self, figure: Figure) -> Picture:
        name = self._names.unique("figure", figure.name)
        return Picture(name, figure, self.prose(figure.caption), self.paper.maths_in_text)


def place(statement: StatementResult) -> str:
    return statement.where if statement.page is None else f"page {statement.page}"
