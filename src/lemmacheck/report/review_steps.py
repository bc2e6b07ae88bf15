"""The steps of a review in the document model: a row for each, and a card for a slip."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from lemmacheck.report.changes import with_changes_marked
from lemmacheck.report.document import (
    Anchored,
    Badge,
    Block,
    Card,
    Code,
    Display,
    Link,
    Maths,
    Paragraph,
    Quiet,
    StepRow,
    Steps,
    Strong,
    Text,
    Verbatim,
)
from lemmacheck.report.tones import STATUSES
from lemmacheck.report.values import assignments, with_symbols
from lemmacheck.report.wording import Names, joined, maths, sentence, with_maths
from lemmacheck.reviewing.results import Review, Status, Step, Use

MAX_LISTED = 6  # differing terms under one step
MAX_USUAL = 12  # assumptions that are written out once

_RELATION = re.compile(r"=:|:?=|[<>]|\\(?:[lg]eq?(?:slant)?|neq?|approx|(?:less|gtr)sim|(?:prec|succ)eq)\b")
_TALL = re.compile(r"\\(?:[dt]?frac|[dt]?binom|sum|prod|int|big|begin)")
_COUNTED = {
    Status.SLIP: ("likely slip", "likely slips"),
    Status.FOLLOWS: ("follows", "follow"),
    Status.OPEN: ("open", "open"),
    Status.UNREAD: ("unread", "unread"),
    Status.GIVEN: ("given", "given"),
}


def counts(steps: Sequence[Step]) -> str:
    """As in "2 likely slips, 10 follow, 3 open, 0 unread, 4 given"."""
    number = Counter(step.status for step in steps)
    return ", ".join(f"{number[s]:,} {names[number[s] != 1]}" for s, names in _COUNTED.items())


def where(step: Step) -> str:
    return f"{step.file}:{step.line}"


def equation_number(step: Step) -> str:
    return f"({step.number})" if step.number else ""


def outcomes_remark(step: Step) -> str:
    several = any(" | " in value for value in (step.witness or {}).values())
    return " (a bar separates random outcomes)" if several else ""


def reason(step: Step) -> str:
    """The reader's message counts characters, and says what to type instead. A referee needs neither."""
    if step.status is not Status.UNREAD:
        return step.reason
    cause = re.sub(r"; (?:write|put) .*", "", step.reason)
    cause = re.sub(r"the one at character \d+", "the one that opens it", cause)
    return re.sub(r"^at character \d+: ", "Not read: ", cause)


def unsized(latex: str) -> str:
    return re.sub(r"\\(?:left|right)(?![a-zA-Z])\.?", "", latex)


def _typeset(latex: str) -> Text:
    return maths(latex, Code(latex))


def _slip_and_mend(step: Step) -> list[Block]:
    """The formula as it is written, since that is what the question is about; and its mend, if it has one."""
    written = step.latex if maths(step.latex, "") or not maths(step.typeset, "") else step.typeset
    # Browsers stretch a bracket even around a subscript, which would make the two look unlike.
    sources = [latex if _TALL.search(latex) else unsized(latex) for latex in (written, step.mend or "")]
    old, new = map(_typeset, sources)
    if isinstance(old, Maths) and isinstance(new, Maths):
        old, new = with_changes_marked(old, new)
    return [
        Display(shown, latex) if isinstance(shown, Maths) else Verbatim(latex)
        for shown, latex in zip((old, new), sources, strict=True)
    ]


def _without_left_side(latex: str, before: str) -> str:
    """The link from its sign on, if the link `before` it ends with its left side. Otherwise all of it."""
    for sign in _RELATION.finditer(latex):
        left = latex[: sign.start()].strip()
        if left and before.endswith(left):
            return latex[sign.start() :]
    return latex


def _formula(step: Step, before: Step | None, as_written: bool = False) -> tuple[Text, bool]:
    """The tree that was decided or, failing that, the source. With it, whether it hangs from `before`."""
    forms = [(step.typeset, before.typeset if before else ""), (step.latex, before.latex if before else "")]
    for latex, earlier in reversed(forms) if as_written else forms:
        rest = _without_left_side(latex, earlier) if step.continues else latex
        if isinstance(shown := maths(rest, ""), Maths):
            return replace(shown, large=step.display), rest != latex
    return Code(step.latex), False


def _few(items: Sequence[Text], separator: str = ", ") -> Text:
    more = f"and {len(items) - MAX_LISTED} more" if len(items) > MAX_LISTED else ""
    return joined([*items[:MAX_LISTED], more], separator)


def _is_wordy(assumption: str) -> bool:
    """One about particular letters is worth its room under each step for longer than a convention is."""
    about_letters = any(isinstance(piece, Maths) for piece in with_symbols(assumption))
    return len(assumption) > (60 if about_letters else 20)


def _shared_row(step: Step) -> tuple[int, str] | None:
    """What is given needs no row of its own: a display's formulas share one, and so do those of the prose."""
    if step.status is not Status.GIVEN:
        return None
    return (step.line, step.number) if step.display else (0, "")


class StepWriter:
    """The addresses of one document's steps and statements, and the blocks that refer to them.

    A note to the authors is not `linked`: it has no rows, and nothing that is meant for the referee.
    """

    def __init__(self, review: Review, *, linked: bool = True) -> None:
        self.statements = {statement.id: statement for statement in review.statements}
        self.names = Names()
        self._linked = linked
        self._anchors = {id(step): self.names.unique("anchor", f"step-{step.id}") for step in review.steps}
        self._by_id = {step.id: step for step in review.steps}
        self._used = {use.step for step in review.steps for use in step.uses}
        assumed = Counter(words for step in review.steps for words in step.assuming if _is_wordy(words))
        usual = [words for words, times in assumed.most_common(MAX_USUAL) if times > 2]
        self._usual = {words: f"A{number}" for number, words in enumerate(usual, 1)} if linked else {}

    def usual_assumptions(self) -> list[Text]:
        """The long ones that many steps share, which a step names by their labels."""
        return [
            [Anchored(Strong(label), f"_{label}"), " ", with_symbols(sentence(words))]
            for words, label in self._usual.items()
        ]

    def anchor(self, step: Step) -> str:
        return self._anchors[id(step)]

    def belongs(self, step: Step) -> str:
        """As in "the proof of Lemma 2"."""
        if statement := self.statements.get(step.statement or ""):
            return f"the proof of {statement.name}" if step.place == "proof" else statement.name
        return "a proof" if step.place == "proof" else "the text"

    def rows(self, steps: Sequence[Step]) -> Steps:
        return Steps(list(self._rows(steps)))

    def _rows(self, steps: Sequence[Step]) -> Iterator[StepRow]:
        before = None
        for shared, group in groupby(steps, _shared_row):
            run = list(group)
            if shared:
                yield self._given_row(run, before)
            else:
                yield from map(self._row, run, [before, *run])
            before = run[-1]

    def _given_row(self, steps: Sequence[Step], above: Step | None) -> StepRow:
        """A formula is shown as it was read if a step rests on it, and otherwise as it is written."""
        shown = []
        for step, before in zip(steps, [above, *steps], strict=False):
            used = step.id in self._used
            alike = before is not None and (before.id in self._used) == used
            shown.append(_formula(step, before if alike else None, as_written=not used))
        formulas: list[Text] = []
        said: set[str] = set()
        for step, after, (formula, hangs) in zip(steps, [*steps[1:], None], shown, strict=True):
            in_chain = step.continues or (after is not None and after.continues)
            if step.latex in said and not in_chain and step.id not in self._used:
                formulas.append(Anchored("", self.anchor(step)))
            else:
                formulas += [" " if hangs else ";\u2002", Anchored(formula, self.anchor(step))]
            said.add(step.latex)
        first = steps[0]
        return StepRow(
            place=str(first.line),
            formula=formulas[1:],
            status=self._badge(first),
            number=equation_number(first),
            id=first.id if first.display and len(steps) == 1 else "",
            plain=" ".join(f"{step.latex} {step.read_as}" for step in steps),
            hangs=shown[0][1],
            quiet=True,
            count=len(steps),
        )

    def _row(self, step: Step, before: Step | None) -> StepRow:
        formula, hangs = _formula(step, before)
        return StepRow(
            place=str(step.line),
            formula=Anchored(formula, self.anchor(step)),
            status=self._badge(step),
            number=equation_number(step),
            id=step.id,
            details=joined(self._details(step), " "),
            plain=f"{step.latex} {step.read_as}",
            hangs=hangs,
        )

    @staticmethod
    def _badge(step: Step) -> Badge:
        return Badge(step.status.value, STATUSES[step.status])

    def _details(self, step: Step) -> Iterator[Text]:
        yield with_maths(sentence(reason(step)))
        if step.mend:
            yield ["Mend: ", _typeset(step.mend), "."]
        # Where the sides share little, the list would only repeat them.
        if 0 < sum(len(term) + 2 for term in step.differs) < 0.6 * len(step.typeset or step.latex):
            yield ["The sides differ in ", _few([_typeset(term) for term in step.differs], ";\u2002"), "."]
        yield from self._grounds(step)
        if step.comment:
            yield ["Your note: ", with_maths(sentence(step.comment))]

    def _grounds(self, step: Step) -> Iterator[Text]:
        if step.uses:
            uses = {(use.name, "" if use.step else use.latex): use for use in step.uses}
            yield ["Uses ", joined(map(self._use, uses.values())), "."]
        if step.assuming:
            own = [with_symbols(words) for words in step.assuming if words not in self._usual]
            usual = [
                Link(label, f"_{label}") for words, label in self._usual.items() if words in step.assuming
            ]
            yield ["Assuming ", joined([*own, joined(usual)], "; "), "."]
        # An open step was tried in every reading, so none bears on its status.
        readings = [words for words in step.readings if words not in step.assuming]
        if readings and step.status is not Status.OPEN:
            yield ["As read, ", joined(map(with_symbols, readings), "; "), "."]

    def _use(self, use: Use) -> Text:
        """A step is a link. Any other fact has no row, so its formula is shown."""
        if self._linked and use.step in self._by_id:
            return Link(use.name, self.anchor(self._by_id[use.step]))
        return [use.name, ": ", _typeset(use.latex)] if use.latex else use.name

    def slip_card(self, step: Step, position: int) -> Card:
        place: Text = Link(where(step), self.anchor(step)) if self._linked else where(step)
        title = f"{position}. In {self.belongs(step)}"
        head = joined([Strong(joined([title, equation_number(step)], ", at ")), place], " · ")
        if self._linked:
            state = Badge("confirmed" if step.confirmed else "to confirm", STATUSES[Status.SLIP])
            head += [" ", state, " ", Quiet(Code(step.id))]
        formula, mend = _slip_and_mend(step)
        blocks = [formula]
        # The authors get the review's own question only where nothing else says what is wrong.
        asked = self._linked or (step.sign and not step.mend and not step.comment)
        remarks = [step.reason if asked else "", step.comment]
        blocks += [Paragraph(with_maths(sentence(words))) for words in remarks if words]
        if step.witness:
            blocks.append(Paragraph(["It fails at ", assignments(step.witness), outcomes_remark(step), "."]))
        if step.mend:
            blocks += [Paragraph("Perhaps it should read:", "lead"), mend]
        if grounds := joined(self._grounds(step), " "):
            blocks.append(Paragraph(grounds, "small"))
        return Card(head, blocks, STATUSES[Status.SLIP], defect=True)
