"""From an outline to a review: ask a question for each claim, and put the answers in order."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Prop
from lemmacheck.reviewing.asking import Asker
from lemmacheck.reviewing.decide import answer
from lemmacheck.reviewing.notes import Notes, SlipNote
from lemmacheck.reviewing.question import Answer, Question
from lemmacheck.reviewing.results import Review, StatementEntry, Status, Step, Use
from lemmacheck.reviewing.scope import Fact
from lemmacheck.reviewing.sites import Site
from lemmacheck.reviewing.slips.strays import Strays
from lemmacheck.reviewing.walk import walk
from lemmacheck.tex.outline import Outline, Place

Solve = Callable[[Sequence[Question]], list[Answer]]
#: How often steps are asked again because a fact that they used has turned out to be a slip.
_ROUNDS = 4


def serial(questions: Sequence[Question]) -> list[Answer]:
    return [answer(question) for question in questions]


def review_outline(
    outline: Outline, notes: Notes | None = None, only: Sequence[Place] = (), solve: Solve = serial
) -> Review:
    """With `only`, the review holds just the steps on those lines, each decided in its full scope."""
    notes = notes or Notes()
    walked = walk(outline, notes)
    sites = [site for site in walked.paper.sites if not only or _within(site.link.place, only)]
    run = _Run(Asker(walked), Strays(walked), {note.id: note for note in notes.slips}, solve)
    run.look_at_given([site for site in sites if site.read.prop and not site.is_claim])
    run.decide([site for site in sites if site.is_claim])
    notices = [f"{notice.place}: {notice.text}" for notice in outline.notices]
    ids = {site.id for site in walked.paper.sites}
    notices += walked.notices
    notices += [
        f"The notes speak of step {n.id}, which this source does not have."
        for n in notes.slips
        if n.id not in ids
    ]
    statements = [
        StatementEntry(s.id, s.name, s.title, s.place.file, s.place.line) for s in outline.statements
    ]
    steps = tuple(map(run.step, sites))
    return Review(outline.main, outline.title, outline.authors, tuple(statements), steps, tuple(notices))


def _within(place: Place, ranges: Sequence[Place]) -> bool:
    return any(
        r.file == place.file and place.line <= r.last_line and r.line <= place.last_line for r in ranges
    )


class _Run:
    def __init__(self, asker: Asker, strays: Strays, notes: dict[str, SlipNote], solve: Solve) -> None:
        self.asker, self.strays, self.notes, self.solve = asker, strays, notes, solve
        self.answers: dict[str, Answer] = {}
        self.used: dict[str, list[Fact]] = {}
        self.meant: dict[str, tuple[Prop, ...]] = {}  # the readings as they were put to the prover
        self.slips = {note.id for note in notes.values() if note.verdict == "confirmed"}

    def look_at_given(self, sites: list[Site]) -> None:
        """A goal or a definition is not checked, but it can have a stray symbol."""
        for site in sites:
            self.answers[site.id] = Answer(Status.GIVEN, f"It is {site.role.value}.")
            self._judge(site)

    def decide(self, sites: list[Site]) -> None:
        """Earlier steps are facts whether or not they follow, so all can be asked at once. Those that turn
        out to have used a slip are asked again without it."""
        self.ask(sites)
        self.ask_for_sources(sites)
        for _ in range(_ROUNDS):
            self.ask(self._resting_on_slips(sites))
        for site in self._resting_on_slips(sites):
            self.answers[site.id] = Answer(
                Status.OPEN, "It was derived only from a step that is a likely slip."
            )
            self.used[site.id] = []

    def ask(self, sites: list[Site]) -> None:
        asked = []
        for site in sites:
            if site.foreign:
                letters = ", ".join(site.foreign)
                self.answers[site.id] = Answer(Status.OPEN, f"It is about more than real numbers: {letters}.")
            else:
                asked.append((site, *self.asker.question(site, self.slips)))
        answers = self.solve([question for _, question, _ in asked]) if asked else []
        for (site, question, facts), found in zip(asked, answers, strict=True):
            self.meant[site.id] = question.readings
            self.used[site.id] = [facts[position] for position in found.used]
            self.answers[site.id] = found
        for site in sites:
            self._judge(site)

    def ask_for_sources(self, sites: list[Site]) -> None:
        """Of a part of the paper: the steps outside it that it rests on could be slips too."""
        wanted = {step for site in sites for fact in self.used.get(site.id, ()) for step in fact.claims}
        self.ask([self.asker.sites[step] for step in sorted(wanted - self.answers.keys())])

    def _judge(self, site: Site) -> None:
        found, note = self.answers[site.id], self.notes.get(site.id)
        if found.repeats and self._is_unsettled(source := self.used[site.id][0], site):
            found = Answer(Status.OPEN, f"It repeats {source.use.name}, which is open.")
            self.used[site.id] = []
        if found.status is not Status.SLIP:
            found = self.strays.sign(site, found.status is Status.FOLLOWS) or found
        if found.status is Status.SLIP and self._is_flagged_already(site, found):
            self.slips.add(site.id)
            found = Answer(
                Status.OPEN if site.is_claim else Status.GIVEN, "It has the slip of the link before."
            )
        if note and note.verdict == "confirmed" and found.status is not Status.SLIP:
            found = Answer(Status.SLIP, "The notes mark it as a slip.")
        if note and note.verdict == "dismissed" and found.status is Status.SLIP:
            found = Answer(Status.OPEN if site.is_claim else Status.GIVEN, "The notes dismiss it as a slip.")
        if found.status is Status.SLIP:
            self.slips.add(site.id)
        if found.status is Status.OPEN:
            self.used[site.id] = []
        self.answers[site.id] = found

    def _is_flagged_already(self, site: Site, found: Answer) -> bool:
        """A slip in the middle of a chain breaks two links, and is reported at the first."""
        before = self.answers.get(site.earlier_links[-1]) if site.earlier_links else None
        if before is None or before.status is not Status.SLIP:
            return False
        return before.reason == found.reason

    def _is_unsettled(self, fact: Fact, site: Site) -> bool:
        """Saying a thing twice does not prove it. Quoting another statement's result is a step, though."""
        sources = [self.asker.sites[step] for step in fact.claims]
        if any(source.where == "statement" and source.statement != site.statement for source in sources):
            return site.where != "proof"
        answers = [self.answers.get(step) for step in fact.claims]
        proved = all(found and found.status is Status.FOLLOWS for found in answers)
        return not fact.assumed and not (answers and proved)

    def _resting_on_slips(self, sites: list[Site]) -> list[Site]:
        return [
            s for s in sites if any(self.slips.intersection(fact.claims) for fact in self.used.get(s.id, ()))
        ]

    def step(self, site: Site) -> Step:
        link = site.link
        step = Step(
            site.id,
            site.statement,
            link.place.file,
            link.place.line,
            link.place.last_line,
            site.where,
            site.display,
            link.latex,
            Status.UNREAD,
            number=link.number,
            continues=site.continues,
        )
        if site.read.prop is None:
            return replace(step, reason=site.read.problem or "It is not a relation.")
        found = self.answers[site.id]
        reading = site.read.readings[found.reading]
        node = self.meant[site.id][found.reading] if site.id in self.meant else reading.node
        step = replace(step, read_as=to_text(node), typeset=to_latex(node), readings=reading.choices)
        return self._answered(step, found)

    def _answered(self, step: Step, found: Answer) -> Step:
        used = self.used.get(step.id, [])
        note = self.notes.get(step.id)
        chosen = step.readings if found.status is Status.FOLLOWS else ()
        return replace(
            step,
            status=found.status,
            uses=tuple(dict.fromkeys([*(fact.use for fact in used), *map(Use, found.inequalities)])),
            assuming=tuple(dict.fromkeys([*found.assuming, *(f.caveat for f in used if f.caveat), *chosen])),
            reason=found.reason,
            witness=found.witness,
            mend=(note and note.mend) or found.mend,
            differs=found.differs,
            sign=found.sign,
            confirmed=bool(note and note.verdict == "confirmed"),
            comment=note.comment if note else "",
        )
