"""Results as plain text, for the command line and for pytest."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lemmacheck.claims.results import CheckResult, Outcome, PaperResult, ShownClaim, StatementResult
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.report.characters import printable
from lemmacheck.report.dollars import in_unicode
from lemmacheck.report.wording import qualifications, second_opinion

WIDTH = 110


def _prose(text: str, maths: bool, indent: str) -> str:
    if maths:
        text = in_unicode(text)
    return textwrap.fill(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_long_words=False)


def _claim(claim: ShownClaim) -> str:
    given = ", ".join(hypothesis.text for hypothesis in claim.given)
    return claim.conclusion.text + (f"  for {given}" if given else "")


def _verdict(decision: Decision) -> str:
    details = "; ".join(filter(None, [decision.method, decision.reason]))
    return f"{decision.verdict}" + (f" ({details})" if details else "")


def _counterexample(decision: Decision, heading: str) -> Iterator[str]:
    if decision.witness:
        yield f"{heading}: " + ", ".join(f"{name} = {value}" for name, value in decision.witness.items())
    if sides := decision.sides:
        yield f"breaks: {sides.relation}"
        yield f"left side:  {sides.left}"
        yield from [f"right side: {sides.right}"] if sides.right else []


def check_text(check: CheckResult, maths: bool = False, proof: bool = False) -> str:
    """One check: its formula, its verdict, and any counterexample and repair."""
    lines = [_prose(check.says, maths, "")] if check.says else []
    if check.formula:
        lines.append(f"{'printed' if check.erratum else 'formula'}: {_claim(check.formula)}")
    lines.append(f"verdict: {_verdict(check)}")
    if check.question:
        lines.append(f"question: {check.question}")
    lines += _counterexample(check, "at" if check.draft else "counterexample")
    lines += [f"suggestion: {repair}" for repair in check.repairs]
    if proof:
        lines += [f"  {'  ' * step.depth}[{step.method}] {step.text}" for step in check.steps]
    if check.sympy:
        lines.append(second_opinion(check))
        lines += [textwrap.indent(check.sympy_script.rstrip(), "  ")] if proof and check.sympy_script else []
    if check.premises:
        lines.append(_prose("from: " + ", ".join(id.partition("/")[2] for id in check.premises), False, ""))
    if check.kernel:
        lines.append(f"kernel: {check.kernel}")
    if check.facts:
        lines.append(f"cites: {', '.join(check.facts)}")
    lines += [_prose(line[0].lower() + line[1:], False, "") for line in qualifications(check)]
    if check.control:
        fate = "caught" if check.control.caught else "NOT caught"
        lines.append(_prose(f"control, {fate}: {check.control.says}", maths, ""))
    if erratum := check.erratum:
        if erratum.formula and erratum.repair:
            lines += [f"repair: {_claim(erratum.formula)}", f"repair's verdict: {_verdict(erratum.repair)}"]
            lines += _counterexample(erratum.repair, "counterexample to the repair")
        remarks = [("why", erratum.why), ("effect", erratum.effect), ("impact", erratum.impact or "")]
        remarks += [("leans on a link that no machine checked", link) for link in erratum.leans_on]
        lines += [_prose(f"{heading}: {text}", maths, "") for heading, text in remarks if text]
    return printable("\n".join(lines))


def _check_block(heading: str, check: CheckResult, maths: bool, proof: bool = False) -> str:
    return f"{heading}\n{textwrap.indent(check_text(check, maths, proof), '    ')}"


def statement_text(statement: StatementResult, maths: bool, proof: bool) -> str:
    place = f"page {statement.page}" if statement.page else statement.where
    heading = statement.name + (f": {statement.title}" if statement.title else "")
    lines = [_prose(heading, maths, "") + f"  [{', '.join(filter(None, [statement.id, place]))}]"]
    lines.append(_prose(": ".join(filter(None, [statement.status, statement.coverage])), maths, ""))
    lines += [_prose(statement.says, maths, "")] if statement.says else []
    links = {
        "same as": [statement.restates],
        "uses": statement.uses,
        "rests on a defect in": statement.rests_on,
    }
    lines += [f"{name}: {', '.join(map(str, ids))}" for name, ids in links.items() if any(ids)]
    lines += [f"where {d.head.text} = {d.body.text}" for d in statement.definitions if d.body]
    lines += [_prose(f"where {d.head.text}: {d.means}", maths, "") for d in statement.definitions if d.means]
    for check in statement.checks:
        role = ": ".join(filter(None, [check.scope.kind, check.scope.text]))
        lines.append(
            _check_block(f"\n{' '.join(filter(None, [check.id, check.label]))} [{role}]", check, maths, proof)
        )
    lines += ["\nleft to trust:"] if statement.leaves else []
    for leaf in statement.leaves:
        lines += [f"  {leaf.id.partition('/')[2]} ({leaf.verdict})", f"    {_claim(leaf.formula)}"]
    lines += [f"\n{_prose(f'{note.kind}: {note.text}', maths, '')}" for note in statement.notes]
    lines += [f"\nto do ({todo.where}): {todo.why}\n    {todo.source}" for todo in statement.todos]
    return printable("\n".join(lines))


def erratum_line(name: str, check: CheckResult) -> str:
    """A line on the check's declared erratum, if this run established one."""
    if not check.erratum or check.verdict is not Verdict.REFUTED:
        return ""
    defect = "needs a condition" if check.erratum.condition else "refuted as printed"
    leaning = ", by an argued reduction" if check.erratum.leans_on else ""
    impact = f" ({check.erratum.impact})" if check.erratum.impact else ""
    return f"{name}: {defect}{leaning}; repair {check.as_repaired}{impact}"


def _counts(counter: Counter[str], order: Sequence[str]) -> str:
    return ", ".join(f"{counter[name]} {name}" for name in order if counter[name]) or "none"


def verdict_counts(verdicts: Iterable[str]) -> str:
    return _counts(Counter(verdicts), list(Verdict))


def totals_text(paper: PaperResult) -> str:
    checks = [check for _, check in paper.checks]
    lines = [
        f"{paper.id}: statements: {_counts(Counter(s.outcome for s in paper.statements), list(Outcome))}",
        f"{paper.id}: checks: {verdict_counts(check.verdict for check in checks)}",
    ]
    todos = paper.todo_count
    drafts = sum(check.draft for check in checks)
    if todos or drafts:
        lines.append(f"{paper.id}: drafts to confirm: {drafts}; to-dos: {todos}")
    return "\n".join(lines)


def paper_text(paper: PaperResult) -> str:
    """The table of statements, the errata, and in full whatever was not expected."""
    width = max((len(statement.id) for statement in paper.statements), default=0)
    lines = [f"{statement.id:<{width}}  {statement.status}" for statement in paper.statements]
    if errata := [line for s, check in paper.checks if (line := erratum_line(f"{s.id}/{check.id}", check))]:
        lines += ["", "Errata, as declared:", *(f"  {line}" for line in errata)]
    for statement, check in paper.checks:
        if not check.as_expected and check.kind != "mistake":
            lines.append(_check_block(f"\n{statement.id}/{check.id}", check, paper.maths_in_text))
    return printable("\n".join([*lines, "", totals_text(paper)]))
