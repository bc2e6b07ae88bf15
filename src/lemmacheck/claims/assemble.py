"""Joining a paper's declarations with what running its checks found, into the result that reports show."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from lemmacheck.claims import outcome
from lemmacheck.claims.checks import (
    IMPACTS,
    Broken,
    Check,
    Derivation,
    Experiment,
    FormulaCheck,
    Impact,
    InstanceCheck,
    MachineCheck,
    Premise,
    Prose,
    Run,
)
from lemmacheck.claims.named import Quantity
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.premises import below
from lemmacheck.claims.results import (
    CheckResult,
    ControlResult,
    ErratumResult,
    Finding,
    Leaf,
    PaperResult,
    Shown,
    ShownClaim,
    ShownDefinition,
    StatementResult,
)
from lemmacheck.claims.statement import Statement
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.plain import claim_text, to_text
from lemmacheck.formula.tree import Call, Node, Var
from lemmacheck.prover.result import Decision, Verdict

#: What was found for each machine check of one paper, by statement id and check id.
Findings = Mapping[tuple[str, str], Finding]


def paper_result(paper: Paper, selected: Sequence[Statement], findings: Findings, run: Run) -> PaperResult:
    faulty = {
        statement.id
        for statement in paper.statements.values()
        if any(_has_defect(statement, check, findings) for check in statement.checks)
    }
    rank = {statement.id: position for position, statement in enumerate(paper.in_order())}
    statements = tuple(
        _statement_result(paper, s, findings, sorted(_ancestors(paper, s) & faulty, key=rank.__getitem__))
        for s in selected
    )
    broken = [
        f"{check.file}: {statement.id}/{check.id}: {check.reason}"
        for statement in selected
        for check in statement.checks
        if isinstance(check, Broken)
    ]
    return PaperResult(
        id=paper.id,
        title=paper.title,
        authors=paper.authors,
        venue=paper.venue,
        summary=paper.summary,
        maths_in_text=paper.maths_in_text,
        main_results=tuple(f"{paper.id}/{id}" for id in paper.main_results),
        main_figure=paper.main_figure,
        complete=len(selected) == len(paper.statements),
        seed=run.seed,
        full=run.full,
        statements=statements,
        todos=tuple(paper.todos),
        mistakes=(*paper.mistakes, *broken),
    )


def _has_defect(statement: Statement, check: Check, findings: Findings) -> bool:
    """Whether the check is refuted; one that was not selected for this run goes by its declaration."""
    if finding := findings.get((statement.id, check.id)):
        return finding.decision.verdict is Verdict.REFUTED
    return isinstance(check, MachineCheck) and check.erratum is not None


def _ancestors(paper: Paper, statement: Statement) -> set[str]:
    return paper.ancestors(statement) - {original.id for original in paper.originals(statement)}


def _statement_result(
    paper: Paper, statement: Statement, findings: Findings, rests_on: Sequence[str]
) -> StatementResult:
    owners = paper.originals(statement)[::-1]
    checks = [
        replace(check_result(owner, check, findings), shared_from=f"{paper.id}/{owner.id}")
        if owner is not statement
        else check_result(owner, check, findings)
        for owner in owners
        for check in owner.checks
    ]
    definitions = {
        _definition(function, claim): None
        for owner in owners
        for check in owner.checks
        for claim in filter(None, (getattr(check, "claim", None), getattr(check, "repaired", None)))
        for function in claim.functions
    }
    direct = [check for owner in owners for check in owner.checks if check.scope.direct]
    leaves = {leaf.id: leaf for check in direct for leaf in _leaves(check, findings)}
    conditional = any(note.kind == "condition" for owner in owners for note in owner.notes)
    unread = sum(len(owner.todos) for owner in owners)
    return StatementResult(
        id=f"{paper.id}/{statement.id}",
        outcome=outcome.outcome(checks, conditional),
        evidence=outcome.evidence(checks),
        status=outcome.status(statement.kind, checks, unread, conditional),
        coverage=outcome.coverage(checks),
        name=statement.name,
        title=statement.title,
        kind=statement.kind,
        page=statement.page,
        where=statement.where,
        says=statement.says,
        uses=tuple(f"{paper.id}/{id}" for id in statement.uses if id in paper.statements),
        restates=f"{paper.id}/{statement.restates}" if len(owners) > 1 else None,
        rests_on=tuple(f"{paper.id}/{id}" for id in rests_on),
        definitions=tuple(definitions),
        checks=tuple(checks),
        leaves=tuple(leaves.values()),
        impact=_impact(checks),
        notes=tuple(statement.notes),
        todos=tuple(statement.todos),
    )


def _impact(checks: Sequence[CheckResult]) -> Impact | None:
    """The greatest. It is known only if every defect has one, and a repair that passes."""
    defects = [check for check in checks if check.verdict is Verdict.REFUTED]
    impacts = [c.erratum.impact for c in defects if c.repaired and c.erratum and c.erratum.impact]
    return max(impacts, key=IMPACTS.index, default=None) if len(impacts) == len(defects) else None


def check_result(statement: Statement, check: Check, findings: Findings) -> CheckResult:
    common: dict[str, Any] = {"id": check.id, "scope": check.scope, "says": check.says, "label": check.label}
    if isinstance(check, Prose):
        if check.claim is None:
            return CheckResult(check.verdict, "", kind="prose", **common)
        formula = shown_claim(check.claim, ())
        return CheckResult(check.verdict, claim_text(check.claim), kind="prose", formula=formula, **common)
    if isinstance(check, Broken):
        return CheckResult(Verdict.ERROR, "", reason=check.reason, kind="mistake", **common)
    assert isinstance(check, MachineCheck)
    finding = findings[statement.id, check.id]
    if isinstance(check, FormulaCheck):
        common |= {"kind": "formula", "draft": check.draft, "question": finding.question}
        common |= _second_opinion(check, finding)
    elif isinstance(check, Derivation):
        premises = tuple(dict.fromkeys(premise.id for premise in check.premises if premise.check))
        leaves = tuple(premise.id for premise in below(check) if _is_leaf(premise, findings))
        common |= {"kind": "derivation", "premises": premises, "leaves": leaves}
    elif isinstance(check, InstanceCheck):
        common |= {"kind": "instance", "about": check.about}
    elif isinstance(check, Experiment):
        common |= {"kind": "experiment", "false_alarm": check.false_alarm, "values": finding.values}
    if isinstance(check, InstanceCheck | Experiment) and finding.caught is not None:
        common["control"] = ControlResult(check.control.says, finding.caught, finding.control)
    decision = _decision(statement, check, findings)
    return CheckResult(
        **{field.name: getattr(decision, field.name) for field in fields(Decision)},
        **common,
        formula=shown_claim(check.claim, check.names),
        erratum=_erratum(statement, check, findings),
        figures=finding.figures,
        tables=finding.tables,
    )


def _second_opinion(check: FormulaCheck, finding: Finding) -> dict[str, Any]:
    if (opinion := finding.opinion) is None:
        return {}
    reason = opinion.reason
    if opinion.answer == "disagrees":
        shown = "shows" if opinion.disproved else "does not show"
        reason += f"; ball arithmetic {shown} that SymPy is wrong there"
    fault = check.sympy_fault if opinion.disproved else ""
    return {
        "sympy": opinion.answer,
        "sympy_reason": reason,
        "sympy_script": opinion.script,
        "sympy_fault": fault,
    }


def _decision(statement: Statement, check: MachineCheck, findings: Findings) -> Decision:
    """A derivation stands only if every premise below it does."""
    decision = findings[statement.id, check.id].decision
    for premise in below(check) if decision.verdict is Verdict.DERIVED else ():
        verdict = _verdict(premise, findings)
        if not verdict.passes and not isinstance(premise.check, Prose):
            reason = f"it rests on {premise.name}, which is {verdict}"
            return Decision(Verdict.UNDECIDED, decision.read_as, reason=reason)
    return decision


def _verdict(premise: Premise, findings: Findings) -> Verdict:
    """On the premise alone, in the form in which it is used."""
    assert premise.check
    if isinstance(premise.check, Prose):
        return premise.check.verdict
    finding = findings[premise.statement, premise.check.id]
    return (finding.repair or finding.decision).verdict


def _is_leaf(premise: Premise, findings: Findings) -> bool:
    return _verdict(premise, findings) in (Verdict.ARGUED, Verdict.CITED, Verdict.CERTIFIED, Verdict.TESTED)


def _leaves(check: Check, findings: Findings) -> list[Leaf]:
    return [
        Leaf(premise.id, _verdict(premise, findings), premise.check.says, shown_claim(premise.claim, ()))
        for premise in below(check)
        if premise.check and premise.claim and _is_leaf(premise, findings)
    ]


def _erratum(statement: Statement, check: MachineCheck, findings: Findings) -> ErratumResult | None:
    if (erratum := check.erratum) is None:
        return None
    siblings = {other.id: other for other in statement.checks}
    formula = shown_claim(check.repaired, check.names) if check.repaired else None
    repair = findings[statement.id, check.id].repair
    if isinstance(other := siblings.get(erratum.repaired_by or ""), MachineCheck) and not other.erratum:
        formula, repair = shown_claim(other.claim, other.names), _decision(statement, other, findings)
    links = tuple(siblings[link].says for link in erratum.leans_on if link in siblings)
    return ErratumResult(
        erratum.why,
        erratum.effect,
        erratum.condition,
        links,
        formula,
        repair,
        erratum.repaired_by,
        erratum.impact,
    )


def _shown(node: Node, claim: Claim, name: str = "") -> Shown:
    return Shown(to_text(node), to_latex(node, claim.functions), name)


def shown_claim(claim: Claim, names: Sequence[str]) -> ShownClaim:
    labels = [*names, *[""] * len(claim.given)]
    given = tuple(_shown(prop, claim, name) for prop, name in zip(claim.given, labels, strict=False))
    return ShownClaim(_shown(claim.conclusion, claim), given)


def _definition(function: Function, claim: Claim) -> ShownDefinition:
    head = _shown(Call(function.name, tuple(map(Var, function.params))), claim)
    body = _shown(function.body, claim) if function.body else None
    means = function.means if isinstance(function, Quantity) else ""
    return ShownDefinition(head, body, tuple(_shown(prop, claim) for prop in function.domain), means)
