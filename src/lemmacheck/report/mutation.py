"""The report on mutation. It is a document of its own, so a run without mutants changes no other."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from lemmacheck.claims.results import Mutant, PaperResult
from lemmacheck.prover.result import Verdict
from lemmacheck.report.cards import claim_blocks
from lemmacheck.report.document import (
    Block,
    Card,
    Document,
    Paragraph,
    Quiet,
    Section,
    Strong,
    Table,
    Text,
    Verbatim,
)
from lemmacheck.report.tones import Tone
from lemmacheck.report.wording import Names, Wording, sentence, share

# A mutant is meant to be wrong, so no word here may read as a verdict in its favour.
_WHY_IT_SURVIVED = {
    Verdict.CERTIFIED: "None of the check's cases breaks it.",
    Verdict.TESTED: "The search found no counterexample.",
    Verdict.ERROR: "It could not be run, most often because it is defined nowhere.",
}


def mutation_report(paper: PaperResult) -> Document:
    words, mutants = Wording(paper, []), paper.mutants or ()
    opening: list[Block] = [
        Paragraph(
            "To show that the checks can fail, each was run in wrong variants: a changed sign, constant or "
            "index, a dropped hypothesis, or its control. A mutant is killed if it is refuted or fails, "
            "and still true if it is proved, which shows slack in the paper. Any other survives."
        ),
        Table(
            ("Of", "Mutants", "Killed", "Still true", "Survived", "Share that survived"),
            [_row("proved checks", [m for m in mutants if m.of_proved]), _row("all checks", mutants)],
            numeric=True,
        ),
    ]
    survivors = [mutant for mutant in mutants if mutant.fate == "survived"]
    if survivors:
        opening.append(Paragraph("The survivors follow. None is a claim of the paper, and any may be true."))
    names = Names()
    body = [
        Section(names.unique("anchor", id), words.name(id), [_card(mutant, words) for mutant in group])
        for id, group in groupby(survivors, lambda mutant: mutant.check.rpartition("/")[0])
    ]
    title = words.prose(paper.title)
    return Document(f"{paper.id}-mutation", "Mutation report", title, words.byline(), opening, body, False)


def _row(name: str, group: Sequence[Mutant]) -> list[Text]:
    fates = Counter(mutant.fate for mutant in group)
    counts = (len(group), fates["killed"], fates["still_true"], fates["survived"])
    return [name, *(f"{count:,}" for count in counts), share(fates["survived"], len(group))]


def _card(mutant: Mutant, words: Wording) -> Card:
    why = _WHY_IT_SURVIVED.get(mutant.verdict, "It was not decided.")
    head: Text = [
        Strong(mutant.check.rpartition("/")[2]),
        ": ",
        words.prose(sentence(mutant.change)),
        " ",
        Quiet(why),
    ]
    if mutant.shown:
        return Card(head, claim_blocks(mutant.shown, words), Tone.NEUTRAL)
    return Card(head, [Verbatim(mutant.formula)] if mutant.formula else [], Tone.NEUTRAL)
