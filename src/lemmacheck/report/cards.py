"""One check, as a report shows it: the formula, the verdict, the evidence, and for a defect the repair."""

import re
from collections.abc import Iterator, Mapping

from lemmacheck.claims.results import CheckResult, Shown, ShownClaim
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.report.document import (
    Anchored,
    Badge,
    Block,
    Bullets,
    Card,
    Code,
    Folded,
    Link,
    Paragraph,
    Quiet,
    Strong,
    Table,
    Text,
)
from lemmacheck.report.tones import IMPACT_TONES, VERDICTS, Tone
from lemmacheck.report.values import assignments, value
from lemmacheck.report.wording import (
    Wording,
    counted,
    display,
    inline,
    joined,
    maths,
    qualifications,
    second_opinion,
    sentence,
)

MAX_STEPS, MAX_STEP_LETTERS = 200, 2000  # of one proof on a screen; the JSON holds them all
MAX_SHORT_ROWS = 8  # of a table in the short report
_LINE = 130  # letters

#: The checks of one statement, by id. An erratum may name one of them as its repair.
Siblings = Mapping[str, CheckResult]


def verdict_badge(verdict: Verdict) -> Badge:
    return Badge(verdict.value, VERDICTS[verdict])


def is_defect(check: CheckResult) -> bool:
    return check.verdict is Verdict.REFUTED and not check.draft


def prediction_badge(check: CheckResult) -> Badge:
    names = {Verdict.TESTED: "prediction met", Verdict.FAILED: "prediction missed"}
    return Badge(names.get(check.verdict, check.verdict.value), VERDICTS[check.verdict])


def check_blocks(check: CheckResult, siblings: Siblings, words: Wording, in_full: bool) -> Iterator[Block]:
    """The check's card, then its figures and tables. Only `in_full` has the steps of its proof."""
    exhibiting = [check]
    if is_defect(check):
        other = siblings.get(check.erratum.repaired_by or "") if check.erratum else None
        if other and other.kind != "experiment" and id(other) not in words.repairs_shown:
            exhibiting.append(other)
        yield defect_card(check, siblings, words, with_proof=in_full)
    else:
        badge = Badge("question", Tone.OPEN) if check.question else verdict_badge(check.verdict)
        details = list(_details(check, words, in_full))
        yield Card(_head(check, badge, words), details, badge.tone, anchor=words.anchor_of(check))
    for shown in exhibiting:
        yield from _exhibits(shown, words, in_full)


def _exhibits(check: CheckResult, words: Wording, in_full: bool) -> Iterator[Block]:
    for figure in check.figures:
        if figure is words.in_summary:
            yield Paragraph(["The summary has ", Link("its main figure", "_figure"), "."], "small")
        else:
            yield words.picture(figure)
    for table in check.tables:
        if not in_full and len(table.rows) > MAX_SHORT_ROWS:
            title: Text = [" “", words.prose(table.title), "”"] if table.title else ""
            yield Paragraph(["The table", title, " is in the HTML and the detailed report."], "small")
            continue
        rows = [[words.prose(cell) for cell in row] for row in table.rows]
        yield Table([*map(words.prose, table.columns)], rows, words.prose(table.title), numeric=True)


def defect_card(check: CheckResult, siblings: Siblings, words: Wording, with_proof: bool) -> Card:
    blocks = [*_refutation(check, words, with_proof), *_repair(check, siblings, words, with_proof)]
    impact = check.erratum.impact if check.erratum and check.repaired else None
    badge = Badge(check.verdict.value + (f": {impact}" if impact else ""), IMPACT_TONES[impact])
    return Card(_head(check, badge, words), blocks, badge.tone, defect=True, anchor=words.anchor_of(check))


def _head(check: CheckResult, badge: Badge, words: Wording) -> Text:
    kind, text = check.scope.kind, words.prose(check.scope.text)
    scopes: dict[str, Text] = {"part": ["part: ", text], "explicit": ["explicit form: ", text]}
    described = check.label or check.says
    marks = joined([check.id if described else "", scopes.get(kind, ""), "draft" * check.draft], "; ")
    name = Strong(words.prose(check.label or check.id)) if check.label or not described else ""
    says = words.prose(sentence(check.says))
    colon = ":" if check.says and check.label[-1:].isalnum() else ""
    met = prediction_badge(check) if check.kind == "experiment" else badge
    return joined(
        [
            badge,
            met if met != badge and not check.question else "",
            [name, colon] if name else "",
            says,
            Quiet(["[", marks, "]"]) if marks else "",
        ],
        " ",
    )


def _field(name: str, *text: Text) -> Paragraph:
    return Paragraph([Strong(name), " ", *text])


def claim_blocks(claim: ShownClaim, words: Wording) -> list[Block]:
    def hypothesis(shown: Shown) -> Text:
        text = ["(", inline(shown), ")"] if " or " in shown.text and len(claim.given) > 1 else inline(shown)
        return [text, Quiet([" (", words.prose(shown.name), ")"]) if shown.name else ""]

    return display(claim.conclusion, [*map(hypothesis, claim.given)])


def _details(check: CheckResult, words: Wording, in_full: bool) -> Iterator[Block]:
    if check.formula:
        yield from claim_blocks(check.formula, words)
    if check.question:
        yield _field("Question:", sentence(check.question), " ", Quiet(_DRAFT))
        return
    if check.erratum:
        yield _field("Not confirmed.", "The claim file declares an erratum that this run did not establish.")
    if check.about:
        yield _field("Objects:", words.prose(sentence(check.about)))
    if check.values:
        yield _field("Measured:", assignments({name: f"{number:.4g}" for name, number in check.values}), ".")
    yield from _evidence(check, check, words, with_proof=in_full)


_DRAFT = "The hypotheses of this draft are unconfirmed, so this is not a finding about the paper."


def _evidence(decision: Decision, check: CheckResult, words: Wording, with_proof: bool) -> Iterator[Block]:
    # The size of an experiment is in the claim file's words; the prover's reasons are not.
    quoted = check.kind in ("experiment", "instance") and decision.verdict is not Verdict.ERROR
    reason = re.sub(r"^measured [^;]*; ", "", decision.reason) if check.values else decision.reason
    reason = _capitalised(sentence(reason))
    length = f" ({len(decision.steps):,} steps)" if len(decision.steps) > 1 else ""
    parts: list[Text] = [
        f"Method: {sentence(decision.method + length)}" if decision.method else "",
        words.prose(reason) if quoted else reason,
        f"Kernel: {sentence(decision.kernel)}" if decision.kernel else "",
        f"Facts cited: {sentence('; '.join(decision.facts))}" if decision.facts else "",
        *qualifications(decision),
        ["False-alarm rate: ", words.prose(sentence(check.false_alarm))] if check.false_alarm else "",
    ]
    if any(parts):
        yield Paragraph(joined(parts, " "), "small")
    if (control := check.control) and (with_proof or check.kind == "experiment"):
        fate = "Caught" if control.caught else Strong("Not caught")
        detail = f": {sentence(_cut(control.detail, _LINE))}" if control.detail else "."
        yield Paragraph(
            ["Control, which must fail: ", words.prose(sentence(control.says)), " ", fate, detail], "small"
        )
    if check.premises and with_proof:
        yield Paragraph(["From: ", joined(map(words.premise, check.premises), "; "), "."], "small")
    if decision.steps and with_proof:
        yield _proof(decision)
    if check.sympy:
        yield Paragraph(sentence(second_opinion(check)), "small")
    if check.sympy_script and with_proof:
        yield Folded("The SymPy script", check.sympy_script.splitlines())


def _capitalised(text: str) -> str:
    """With a capital, unless the first word may be a variable, as in "eps in 1..4"."""
    safe = re.match(r"((an?|no|not|the|all|on|at|its?|true|false|each|every) |[a-z]{6,} (?!in ))[\w$]", text)
    return text[0].upper() + text[1:] if safe else text


def _proof(decision: Decision) -> Folded:
    steps = decision.steps
    lines = [
        "  " * min(step.depth, 12) + _cut(f"{step.method}: {step.text}", MAX_STEP_LETTERS)
        for step in steps[:MAX_STEPS]
    ]
    if len(lines) < len(steps):
        lines.append(f"and {counted(len(steps) - len(lines), 'more step')}, in the JSON")
    return Folded(f"Proof, in {counted(len(steps), 'step')}", lines)


def _cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _printed(check: CheckResult) -> str:
    """The heading of a refuted formula, which need not stand in the paper letter for letter."""
    if check.erratum and check.erratum.leans_on:
        return "What the printed form implies"
    return "As printed" if check.scope.direct or check.label else "As the proof has it"


def _refutation(check: CheckResult, words: Wording, with_proof: bool) -> Iterator[Block]:
    erratum = check.erratum
    if check.formula:
        yield Paragraph(Strong(_printed(check)), "lead")
        yield from claim_blocks(check.formula, words)
    if check.about:
        yield _field("Objects:", words.prose(sentence(check.about)))
    yield _field("Witness.", _witness(check))
    if erratum and erratum.leans_on:
        yield _field("By an argued reduction.", "The refutation needs these links, which no machine checked:")
        yield Bullets([words.prose(link) for link in erratum.leans_on])
    method = f"Method: {sentence(check.method)}" if check.method and with_proof else ""
    if remarks := joined([method, *qualifications(check)], " "):
        yield Paragraph(remarks, "small")
    if check.script:
        yield Folded("Python that shows this without lemmacheck", check.script.splitlines())


def _repair(check: CheckResult, siblings: Siblings, words: Wording, with_proof: bool) -> Iterator[Block]:
    if not (erratum := check.erratum):
        found = f" Found by trying the usual ones: {sentence('; '.join(check.repairs))}"
        yield _field("Repair.", "The claim file gives none.", found if check.repairs else "")
        yield _field("Effect.", "Not assessed.")
        return
    if erratum.why:
        yield _field("Why.", words.prose(sentence(erratum.why)))
    repair = erratum.repair
    badge = verdict_badge(repair.verdict) if repair else Badge("not checked", Tone.OPEN)
    other = siblings.get(erratum.repaired_by or "")
    says = words.prose(sentence(other.says)) if other else ""
    scope = ["; only for: ", words.prose(other.scope.text)] if other and other.scope.text else ""
    source = Quiet(["[", erratum.repaired_by, scope, "]"]) if erratum.repaired_by else ""
    if other and id(other) in words.repairs_shown:
        yield Paragraph(joined([Strong("Repair"), badge, "See", Link(other.id, words.anchor_of(other))], " "))
    else:
        only_here = other is not None and other.kind != "experiment"
        if only_here:
            words.repairs_shown.add(id(other))
        head: Text = joined([Strong("Repair"), badge, says, source], " ")
        yield Paragraph(Anchored(head, words.anchor_of(other)) if other and only_here else head, "lead")
        yield from _repaired_form(check, other, words, with_proof)
    if erratum.condition:
        yield Paragraph("The repair only adds a hypothesis. To class that as a side condition is editorial.")
    if erratum.effect:
        yield _field("Effect.", words.prose(sentence(erratum.effect)))


def _repaired_form(
    check: CheckResult, other: CheckResult | None, words: Wording, with_proof: bool
) -> Iterator[Block]:
    assert check.erratum
    if check.erratum.formula:
        yield from claim_blocks(check.erratum.formula, words)
    if other and other.about:
        yield _field("Objects:", words.prose(sentence(other.about)))
    if (repair := check.erratum.repair) and repair.verdict is Verdict.REFUTED:
        yield _field("The repair fails too.", _witness(repair))
    elif repair:
        yield from _evidence(repair, other or check, words, with_proof)


def _witness(decision: Decision) -> Text:
    values = dict(decision.witness or {})
    instance = Code(values.pop("instance")) if "instance" in values else ""
    point = joined([instance, assignments(values)], ", with ")
    objects = [maths(latex, "") for latex in decision.typeset]
    if objects and all(objects):
        point = joined(objects, ",\u2002")
    if not (sides := decision.sides):
        return [point, "."] if point else "The formula has no variables, and is false."
    whole = decision.formula.conclusion.text if isinstance(decision, CheckResult) and decision.formula else ""
    link: Text = "" if sides.relation == whole else [" of ", Code(sides.relation)]
    opening = ["At ", point, ", the"] if point else "The"
    if not sides.right:
        return [opening, " value in ", Code(sides.relation), " is ", value(sides.left), "."]
    return [
        opening,
        " left side",
        link,
        " is ",
        value(sides.left),
        " and the right side is ",
        value(sides.right),
        ".",
    ]
