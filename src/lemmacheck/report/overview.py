"""The parts about the whole paper: the key, the tally, what is left to do, the graph, the experiments."""

from collections import Counter
from collections.abc import Iterator

from lemmacheck.claims.results import CheckResult, Outcome
from lemmacheck.prover.result import Verdict
from lemmacheck.report.cards import prediction_badge, verdict_badge
from lemmacheck.report.characters import one_line
from lemmacheck.report.document import (
    Badge,
    Block,
    Bullets,
    InPrint,
    Link,
    Paragraph,
    Section,
    Strong,
    Table,
    Text,
    plain,
)
from lemmacheck.report.graph import lay_out
from lemmacheck.report.sections import todo_blocks
from lemmacheck.report.tones import OUTCOMES, Tone
from lemmacheck.report.wording import Wording, counted, joined, sentence, share

_MEANINGS = {
    Verdict.PROVED: "True on the whole stated domain, by sound steps.",
    Verdict.CERTIFIED: "True, in exact or ball arithmetic, on each of finitely many stated cases.",
    Verdict.TESTED: "Survived a search or an experiment of the stated size. This is not a proof.",
    Verdict.REFUTED: "A witness meets the hypotheses and breaks the claim, in exact or ball arithmetic.",
    Verdict.ARGUED: "A step of prose. No machine checked it.",
    Verdict.CITED: "An outside theorem. No machine checked it.",
    Verdict.DERIVED: "Proved from its premises. The argued and cited facts among them are left to trust.",
    Verdict.FAILED: "An experiment missed its prediction.",
    Verdict.UNDECIDED: "Neither shown true nor refuted. The reason is given.",
    Verdict.ERROR: "The check itself is broken. This says nothing about the paper.",
}
_PROVED_REPAIR = "refuted, with a proved repair"
_TALLY = (
    *("proved", _PROVED_REPAIR, "refuted, with a certified repair", "refuted, with a tested repair"),
    *("derived", "refuted, with a derived repair"),
    *("refuted, with no repair that passes", "certified", "tested", "argued", "cited"),
    *("failed", "undecided", "a draft with a question", "error"),
)


def key(words: Wording, detail: bool) -> Section:
    paper = words.paper
    occurring = {verdict for _, check in paper.checks for verdict in (check.verdict, check.as_repaired)}
    rows = [
        (verdict_badge(verdict), meaning)
        for position, (verdict, meaning) in enumerate(_MEANINGS.items())
        if position < 6 or verdict in occurring
    ]
    size = "at full size" if paper.full else "at their default size"
    experiments = any(check.kind == "experiment" for _, check in paper.checks)
    blocks: list[Block] = [
        Paragraph(
            "The paper's claims were transcribed into a claim file, and each formula below is printed from "
            "the one that was checked. A verdict is about that formula: compare it with the paper before "
            "quoting it."
        ),
        Table(("Verdict", "Meaning"), rows),
        Paragraph(
            "A statement's evidence, in brackets after PASS, is the weakest verdict among the checks of "
            "the statement itself, as repaired. It is “partial” if they do not cover all of it. Proved "
            "steps count only through a derivation, which proves the statement's own formula. "
            "FAIL means false as printed, and OPEN that some check is "
            "unsettled. "
            f"The seed is {paper.seed}" + (f", and the experiments ran {size}." if experiments else ".")
        ),
    ]
    if detail:
        proofs = Paragraph("A proof is shown here by its methods. The HTML report lists its steps.")
        blocks.append(InPrint([proofs]))
    else:
        blocks.append(
            Paragraph("This is the short report. The HTML, or one made with --detail, has every check.")
        )
    return Section("_key", "How to read this report", blocks)


def _tallied_as(check: CheckResult) -> str:
    if check.question:
        return "a draft with a question"
    if check.verdict is not Verdict.REFUTED:
        return check.verdict.value
    return (
        f"refuted, with a {check.as_repaired} repair"
        if check.repaired
        else "refuted, with no repair that passes"
    )


def tally(words: Wording) -> Iterator[Section]:
    checks = [check for _, check in words.paper.checks]
    if not checks:
        return
    steps = Counter(_tallied_as(check) for check in checks if not check.scope.direct)
    total = Counter(map(_tallied_as, checks))

    def row(name: Text, of_steps: int, in_all: int) -> list[Text]:
        return [name, f"{of_steps:,}", f"{in_all - of_steps:,}", f"{in_all:,}", share(in_all, len(checks))]

    rows = [
        row(name, steps[name], total[name]) for name in _TALLY if total[name] or name in ("proved", "argued")
    ]
    rows.append([Strong(cell) for cell in row("all", steps.total(), total.total())])
    machine = sum(check.kind not in ("prose", "mistake") for check in checks)
    proved = total["proved"] + total[_PROVED_REPAIR]
    text = (
        f"The claim file lists {counted(len(checks), 'link')}, {machine:,} with a machine check. Proved, or "
        f"refuted with a proved repair: {proved:,}, which is {share(proved, machine)} of the machine "
        f"checks and {share(proved, len(checks))} of all links. A restatement's checks count once."
    )
    if answers := Counter(check.sympy for check in checks if check.sympy):
        text += (
            f" SymPy derived {answers['agrees']:,} of the "
            f"{counted(answers.total(), 'identity', 'identities')} "
            f"again, gave no answer on {answers['no answer']:,}, and disagreed on {answers['disagrees']:,}."
        )
    columns = ("Verdict", "Steps of proofs", "Checks of statements", "All", "Share")
    yield Section("_tally", "The tally", [Paragraph(text, "lead"), Table(columns, rows, numeric=True)])


def unfinished(words: Wording) -> Iterator[Section]:
    paper = words.paper
    if paper.mistakes:
        text = Paragraph("These are faults of the claim file, not of the paper.")
        yield Section("_mistakes", "Mistakes in the claim file", [text, Bullets(paper.mistakes)])
    blocks: list[Block] = []
    if drafts := [(statement, check) for statement, check in paper.checks if check.draft]:
        blocks.append(
            Paragraph(
                f"{counted(len(drafts), 'check is a draft', 'checks are drafts')}. Until a draft's "
                "hypotheses are confirmed, a counterexample to it is a question, not an error of the paper."
            )
        )
    if questions := [
        [words.name(s.id), f", {c.id}: {sentence(c.question)}"] for s, c in drafts if c.question
    ]:
        blocks.append(Bullets(questions))
    if waiting := [statement for statement in paper.statements if statement.todos]:
        count = counted(sum(len(statement.todos) for statement in waiting), "to-do is", "to-dos are")
        blocks.append(Paragraph([f"{count} listed under ", words.names([s.id for s in waiting]), "."]))
    if paper.todos:
        blocks.append(
            Paragraph(f"{counted(len(paper.todos), 'to-do belongs', 'to-dos belong')} to no statement:")
        )
        blocks += todo_blocks(paper.todos)
    if blocks:
        yield Section("_drafts", "Drafts and to-dos", blocks)


def dependencies(words: Wording) -> Iterator[Section]:
    statements = words.paper.statements
    names = {s.id: one_line(plain(words.prose(s.name or s.id))) for s in statements}
    affected = {s.id for s in statements if words.affected(s)}
    if not (graph := lay_out(statements, words.anchors, names, words.harmful, affected)):
        return
    tones = {box.tone for box in graph.boxes}
    meanings = dict(OUTCOMES.values())
    if any(s.impact for s in statements if s.outcome is Outcome.FALSE_AS_PRINTED):
        meanings |= {Tone.REPAIRED: "a step, a typo or a local repair", Tone.SLIGHT: "changed constant"}
    legend = joined((Badge(name, tone) for tone, name in meanings.items() if tone in tones), " ")
    text = (
        "An arrow leads from a result to a statement that uses or restates it. Orange arrows lead on from a "
        "statement that needs a correction, and a dashed box rests on one. A repaired step is not carried "
        "forward, nor is a repaired claim that the claim file calls a typo or of no effect. An arrow that a "
        "longer path implies is left out, and so is a statement with no arrow."
    )
    if graph.left_out:
        text += (
            " The whole graph is too large to draw, so this part omits "
            f"{counted(graph.left_out, 'statement')} and some arrows. Each statement's section lists what "
            "it uses."
        )
    yield Section("_graph", "What rests on what", [Paragraph(text, "lead"), Paragraph(legend, "lead"), graph])


def experiments(words: Wording) -> Iterator[Section]:
    """An index of them, where each stands in its statement's section."""
    rows = [
        [words.name(statement.id), Link(check.id, words.anchor_of(check)), prediction_badge(check)]
        for statement, check in words.paper.checks
        if check.kind == "experiment"
    ]
    if rows:
        yield Section("_experiments", "The experiments", [Table(("Statement", "Experiment", "Result"), rows)])
