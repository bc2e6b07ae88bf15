"""What is left to trust under a main result: all that no machine proved, through every level of its proof."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lemmacheck.claims.results import CheckResult, Leaf, StatementResult
from lemmacheck.prover.result import Verdict
from lemmacheck.report.cards import verdict_badge
from lemmacheck.report.document import Block, Bullets, Link, Paragraph, Text
from lemmacheck.report.sections import own_checks
from lemmacheck.report.wording import Wording, counted, joined, sentence

_AS_REPAIRED = {
    Verdict.PROVED: "proved",
    Verdict.DERIVED: "derived",
    Verdict.CERTIFIED: "certified on finitely many cases",
    Verdict.TESTED: "only tested",
}


class Trust:
    """A link of prose that several results rest on is listed under the first of them."""

    def __init__(self, words: Wording, *, in_full: bool) -> None:
        self._words = words
        self._in_full = in_full  # whether the links' words stand here, as no section gives them
        self._listed_under: dict[str, str] = {}

    def blocks(self, result: StatementResult) -> Iterator[Block]:
        words = self._words
        under = _with_all_it_uses(result, words)
        checks = [(s, check) for s in under for check in own_checks(s, words)]
        yield Paragraph("What is left to trust", "label")
        if result.evidence == "derived":
            yield from self._leaves(result)
            return
        yield Paragraph(joined(self._sentences(under, [check for _, check in checks]), " "))
        items: list[Text] = []
        earlier: list[str] = []
        for statement, check in checks:
            if check.kind == "prose":
                first = self._listed_under.setdefault(statement.id, result.id)
                if first == result.id:
                    items.append(self._link(statement, check))
                elif statement.id not in earlier:
                    earlier.append(statement.id)
        if earlier:
            items.append(["The links of ", words.names(earlier), ", listed above."])
        if items:
            yield Paragraph("No machine checked these links:", "lead")
            yield Bullets(items)

    def _leaves(self, result: StatementResult) -> Iterator[Block]:
        """A derivation rests on exactly these, whatever else its statements hold."""
        if not result.leaves:
            yield Paragraph("Nothing: every premise of its derivation, at every level, is proved.")
            return
        facts = counted(len(result.leaves), "fact")
        yield Paragraph(f"Its formulas are proved from {facts}, which no machine proved:", "lead")
        own = [
            leaf for leaf in result.leaves if self._listed_under.setdefault(leaf.id, result.id) == result.id
        ]
        items = [self._leaf(leaf) for leaf in own]
        if earlier := [leaf.id.rpartition("/")[0] for leaf in result.leaves if leaf not in own]:
            owners = self._words.names(list(dict.fromkeys(earlier)))
            items.append([f"{counted(len(earlier), 'fact')} of ", owners, ", listed above."])
        yield Bullets(items)

    def _leaf(self, leaf: Leaf) -> Text:
        words = self._words
        name = words.name(leaf.id.rpartition("/")[0]) if self._in_full else words.premise(leaf.id)
        return [verdict_badge(leaf.verdict), " ", name, ": ", words.prose(sentence(leaf.says))]

    def _sentences(self, under: Sequence[StatementResult], checks: Sequence[CheckResult]) -> Iterator[Text]:
        words = self._words
        machine = Counter(_AS_REPAIRED.get(c.as_repaired, "not passing") for c in checks if c.kind != "prose")
        kinds = [
            f"{machine[kind]:,} {kind}" for kind in [*_AS_REPAIRED.values(), "not passing"] if machine[kind]
        ]
        subject = f"With the {counted(len(under) - 1, 'statement')} under it, it" if under[1:] else "It"
        yield f"{subject} has {counted(machine.total(), 'machine check')}" + (
            f"; as repaired, {', '.join(kinds)}." if kinds else "."
        )
        if absent := {id for s in under for id in s.uses if id not in words.statements}:
            yield ["It also uses ", words.names(sorted(absent)), ", which this run left out."]
        if unproved := [
            s.id for s in under if s.evidence not in ("proved", "derived") and s.kind != "definition"
        ]:
            yield [
                "The passage from the checks to the whole statement is prose in ",
                words.names(unproved),
                ".",
            ]

    def _link(self, statement: StatementResult, check: CheckResult) -> Text:
        words = self._words
        says = words.prose(sentence(check.says)) if self._in_full else Link(check.id, words.anchor_of(check))
        return [verdict_badge(check.verdict), " ", words.name(statement.id), ": ", says]


def _with_all_it_uses(result: StatementResult, words: Wording) -> list[StatementResult]:
    """The result, then the others in the paper's order."""
    reached, pending = {result.id}, [result]
    while pending:
        statement = pending.pop()
        for id in (*statement.uses, statement.restates):
            if id and id in words.statements and id not in reached:
                reached.add(id)
                pending.append(words.statements[id])
    return [result, *(s for s in words.paper.statements if s.id in reached and s is not result)]
