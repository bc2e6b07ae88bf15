"""Turning a paper's prose, formulas and ids into the document model's text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from lemmacheck.claims.checks import IMPACTS
from lemmacheck.claims.exhibits import Figure
from lemmacheck.claims.results import (
    CheckResult,
    Outcome,
    PaperResult,
    Shown,
    ShownDefinition,
    StatementResult,
)
from lemmacheck.prover.result import Decision
from lemmacheck.report.document import (
    Badge,
    Block,
    Code,
    Display,
    Drawings,
    Link,
    Maths,
    Paragraph,
    Picture,
    Text,
    Verbatim,
)
from lemmacheck.report.dollars import in_unicode, split_dollars
from lemmacheck.report.maths import read_latex
from lemmacheck.report.tones import statement_tone

MAX_NAMES = 12  # in one list of statements
MAX_THEOREMS = 6  # that stand for the main results, if the claim file names none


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


def share(part: int, whole: int) -> str:
    """A percentage to one decimal place, which reads 0 or 100 only if it is so."""
    percent = 100 * part / whole if whole else 0
    return f"{min(max(percent, 0.1), 99.9) if 0 < part < whole else percent:.1f}%".replace(".0%", "%")


def sentence(text: str) -> str:
    """The text with a full stop, if it has no closing mark."""
    text = text.strip()
    return text if not text or text.rstrip("\"'’”").endswith(tuple(".?!:…")) else text + "."


def qualifications(decision: Decision) -> list[str]:
    """What the verdict takes for granted, and what happened on the way to it."""
    listed = {
        "Inequalities used": decision.inequalities,
        "Sorts": decision.sorts,
        "Conventions": decision.conventions,
        "Note": decision.notes,
    }
    return [f"{name}: {sentence('; '.join(items))}" for name, items in listed.items() if items]


def second_opinion(check: CheckResult) -> str:
    answer = "SymPy: no answer" if check.sympy == "no answer" else f"SymPy {check.sympy}"
    return "; ".join(filter(None, [answer, check.sympy_reason, check.sympy_fault]))


def maths(latex: str, otherwise: Text) -> Text:
    layout = read_latex(latex)
    return Maths(latex, layout) if layout else otherwise


def with_maths(text: str) -> Text:
    """The text, with what stands between dollar signs typeset."""
    return [maths(piece, f"${piece}$") if is_maths else piece for piece, is_maths in split_dollars(text)]


def inline(shown: Shown) -> Text:
    return maths(shown.latex, Code(shown.text))


def display(shown: Shown, given: Sequence[Text]) -> list[Block]:
    """A formula under its hypotheses."""
    hypotheses: Text = ["for ", joined(given, ",\u2002")] if given else ""
    if isinstance(typeset := inline(shown), Maths):
        return [Display(typeset, shown.text, hypotheses)]
    return [Verbatim(shown.text), *([Paragraph(hypotheses)] if given else [])]


def status(statement: StatementResult) -> Badge:
    false = statement.outcome is Outcome.FALSE_AS_PRINTED
    impact = f": {statement.impact}" if false and statement.impact else ""
    return Badge(statement.status + impact, statement_tone(statement))


def gravest_first(statements: Iterable[StatementResult]) -> list[StatementResult]:
    """By impact, and otherwise in their order. An unknown impact counts as the greatest."""
    return sorted(statements, key=lambda s: -IMPACTS.index(s.impact) if s.impact else -len(IMPACTS))


def safe_name(name: str) -> str:
    """A name that is safe in an address and as a file's name. It never begins with an underscore."""
    return re.sub(r"[^A-Za-z0-9._-]|^[._]", lambda match: f"u{ord(match[0]):x}", name)[:100] or "unnamed"


def _all_repaired(statement: StatementResult) -> bool:
    return all(check.repaired for check in statement.checks if check.verdict == "refuted")


def _is_harmful(check: CheckResult) -> bool:
    """A repaired step leaves its statement as printed. Of a repaired claim, the claim file may say so."""
    if check.verdict != "refuted" or check.draft:
        return False
    erratum = check.erratum
    no_effect = erratum is not None and (
        erratum.impact == "typo" or re.match(r"None(\.|:|$)", erratum.effect)
    )
    return not (check.repaired and (no_effect or not check.scope.direct))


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

    def __init__(
        self, paper: PaperResult, shown: Sequence[StatementResult], drawings: Drawings | None = None
    ) -> None:
        self.paper = paper
        self._drawings = {} if drawings is None else drawings
        self.statements = {statement.id: statement for statement in paper.statements}
        self.repaired = {s.id for s in paper.statements if _all_repaired(s)}
        self.harmful = {s.id for s in paper.statements if any(map(_is_harmful, s.checks))}
        self.restated_by: dict[str | None, list[str]] = {}
        for statement in paper.statements:
            self.restated_by.setdefault(statement.restates, []).append(statement.id)
        self.users = Counter(d for s in paper.statements if not s.restates for d in s.definitions)
        self.defined_in: dict[ShownDefinition, Link] = {}
        self._names = Names()
        self.anchors = {s.id: self._names.unique("anchor", s.id.partition("/")[2]) for s in shown}
        self._check_anchors = {
            id(check): self.unique(f"{self.anchors[s.id]}--{check.id}") for s in shown for check in s.checks
        }
        self.repairs_shown: set[int] = set()  # the identities of the checks that a defect's card has shown
        self.in_summary: Figure | None = None
        theorems = [s for s in paper.statements if s.kind == "theorem" and not s.restates][:MAX_THEOREMS]
        named = [self.statements[id] for id in dict.fromkeys(paper.main_results) if id in self.statements]
        self.main = named if paper.main_results else theorems
        self.main_title = "The main results" if paper.main_results else "The first theorems"

    def unique(self, anchor: str) -> str:
        return self._names.unique("anchor", anchor)

    def anchor_of(self, check: CheckResult) -> str:
        return self._check_anchors[id(check)]

    def premise(self, id: str) -> Text:
        """A check's full id as its statement's name and its own id, with a link if it is shown."""
        owner, _, name = id.rpartition("/")
        checks = self.statements[owner].checks if owner in self.anchors else ()
        label: Text = [
            self.prose(self.statements[owner].name) if checks else owner.partition("/")[2],
            f", {name}",
        ]
        return next((Link(label, self.anchor_of(check)) for check in checks if check.id == name), label)

    def affected(self, statement: StatementResult) -> bool:
        """Whether it rests on a defect that can reach it."""
        return any(id not in self.statements or id in self.harmful for id in statement.rests_on)

    def prose(self, text: str) -> Text:
        """The claim file's words: literal, but for `$...$` in a paper that sets `maths_in_text`."""
        return with_maths(text) if self.paper.maths_in_text else text

    def name(self, id: str) -> Text:
        """A statement's name, as a link if it has a section."""
        if id not in self.statements:
            return Code(id.partition("/")[2])
        name = self.prose(self.statements[id].name or id)
        return Link(name, self.anchors[id]) if id in self.anchors else name

    def link(self, statement: StatementResult, anchor: str = "") -> Link:
        """Its name, leading to its section or to another place."""
        return Link(self.prose(statement.name or statement.id), anchor or self.anchors[statement.id])

    def names(self, ids: Sequence[str]) -> Text:
        more = f"{len(ids) - MAX_NAMES:,} more" if len(ids) > MAX_NAMES else ""
        return joined([*map(self.name, ids[:MAX_NAMES]), more], last=" and ")

    def heading(self, statement: StatementResult) -> Text:
        return joined([self.prose(statement.name or statement.id), self.prose(statement.title)], ": ")

    def byline(self) -> Text:
        return joined([self.prose(self.paper.authors), self.prose(self.paper.venue)], " · ")

    def picture(self, figure: Figure) -> Picture:
        name = self._names.unique("figure", figure.name)
        plots = (f"plot of {panel.y_label} against {panel.x_label}" for panel in figure.panels)
        panels = [
            ": ".join(filter(None, [p.title, plot])) for p, plot in zip(figure.panels, plots, strict=True)
        ]
        description = "; ".join(panels) or figure.caption
        if self.paper.maths_in_text:
            description = in_unicode(description)
        return Picture(
            name, figure, self.prose(figure.caption), self.paper.maths_in_text, description, self._drawings
        )


def place(statement: StatementResult) -> str:
    return statement.where if statement.page is None else f"page {statement.page}"
