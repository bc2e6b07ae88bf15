"""From the verdicts of a statement's checks to its outcome and evidence. `docs/verdicts.md` has the table."""

from collections.abc import Sequence

from lemmacheck.claims.checks import WHOLE
from lemmacheck.claims.results import CheckResult, Outcome
from lemmacheck.prover.result import Verdict

_WEAKEST_FIRST = (
    Verdict.ERROR,
    Verdict.REFUTED,
    Verdict.FAILED,
    Verdict.UNDECIDED,
    Verdict.ARGUED,
    Verdict.CITED,
    Verdict.TESTED,
    Verdict.CERTIFIED,
    Verdict.DERIVED,
    Verdict.PROVED,
)


def _weakest(checks: Sequence[CheckResult]) -> Verdict:
    return min((check.as_repaired for check in checks), key=_WEAKEST_FIRST.index)


def _is_condition(check: CheckResult) -> bool:
    return check.repaired and check.erratum is not None and check.erratum.condition


def outcome(checks: Sequence[CheckResult], conditional: bool = False) -> Outcome:
    """`conditional` says that a note gives the statement a side condition, which has no finite witness."""
    refuted = [check for check in checks if check.verdict is Verdict.REFUTED]
    if any(check.scope.direct and not _is_condition(check) for check in refuted):
        return Outcome.FALSE_AS_PRINTED
    if not all(check.as_expected for check in checks):
        return Outcome.OPEN
    passes = any(check.scope.direct and check.verdict.passes for check in checks)
    if any(map(_is_condition, refuted)) or (conditional and passes):
        return Outcome.NEEDS_CONDITION
    if refuted:
        return Outcome.PROOF_REPAIRED
    if passes:
        return Outcome.HOLDS
    return Outcome.NOT_CHECKED


def evidence(checks: Sequence[CheckResult]) -> str:
    """The weakest direct verdict if machine checks cover the whole statement. Steps never raise it.

    Beside a derivation of the whole, the checks of parts are only further evidence, and do not lower it.
    """
    direct = [check for check in checks if check.scope.direct]
    if outcome(checks) is Outcome.NOT_CHECKED:
        return "none"
    whole = [check for check in direct if check.scope.kind == "whole"]
    if whole and all(check.kind != "prose" for check in direct):
        return _weakest(whole if any(check.kind == "derivation" for check in whole) else direct).value
    return "partial"


def _shown_of(group: Sequence[CheckResult]) -> str:
    """The verdict on one part. A repair by a check of another scope is listed under that scope."""
    ids = {check.id for check in group}
    repaired = [check.erratum for check in group if check.repaired and check.erratum]
    if any(erratum.repaired_by not in (None, *ids) for erratum in repaired):
        return "refuted as printed"
    return f"{_weakest(group)}{' as repaired' if repaired else ''}"


def coverage(checks: Sequence[CheckResult]) -> str:
    """What partial evidence consists of."""
    if evidence(checks) != "partial":
        return ""
    parts: dict[str, list[CheckResult]] = {}
    for check in checks:
        if check.scope.direct:
            parts.setdefault(check.scope.text or "the statement", []).append(check)
    described = [f"{name} {_shown_of(group)}" for name, group in parts.items()]
    return "; ".join(described) or "only steps of the proof"


def repair_evidence(checks: Sequence[CheckResult]) -> str:
    """The weakest verdict on the repairs of a false statement, "in part" if one has a narrower scope."""
    false = [check for check in checks if check.scope.direct and check.verdict is Verdict.REFUTED]
    scopes = {check.id: check.scope for check in checks}
    others = [(check.scope, check.erratum.repaired_by) for check in false if check.erratum]
    covered = all(scopes.get(id or "", scope) in (scope, WHOLE) for scope, id in others)
    return f"{_weakest(false)}{'' if covered else ' in part'}"


def status(kind: str, checks: Sequence[CheckResult], unread: int = 0, conditional: bool = False) -> str:
    """The outcome as it is shown, with how much is settled if its checks are unfinished."""
    shown = _outcome_shown(kind, checks, conditional)
    progress = "" if outcome(checks) is Outcome.FALSE_AS_PRINTED else _progress(checks, unread)
    return f"{shown}; {progress}" if progress else shown


def _progress(checks: Sequence[CheckResult], unread: int) -> str:
    """Empty unless something is refuted with no repair, is a draft, or was not read."""
    machine = [check for check in checks if check.kind != "prose"]
    drafts = sum(check.draft for check in machine)
    counts = {
        "refuted": sum(check.verdict is Verdict.REFUTED and not check.repaired for check in machine),
        "questioned": sum(bool(check.question) for check in machine),
        "unread": unread,
        "draft" if drafts == 1 else "drafts": drafts,
    }
    if not any(counts.values()):
        return ""
    total = len(machine) + unread
    settled = f"{sum(check.as_expected for check in machine)} of {total} step{'s' * (total != 1)} settled"
    return ", ".join([settled, *(f"{count} {name}" for name, count in counts.items() if count)])


def _outcome_shown(kind: str, checks: Sequence[CheckResult], conditional: bool) -> str:
    """PASS never appears without its evidence."""
    shown = evidence(checks)
    match outcome(checks, conditional):
        case Outcome.FALSE_AS_PRINTED:
            false = [check for check in checks if check.scope.direct and check.verdict is Verdict.REFUTED]
            if not all(check.erratum for check in false):
                return "FAIL (no repair given)"
            leaning = any(check.erratum and check.erratum.leans_on for check in false)
            return f"FAIL{', partly argued' if leaning else ''} (repair {repair_evidence(checks)})"
        case Outcome.OPEN:
            return "OPEN"
        case Outcome.NEEDS_CONDITION:
            return f"PASS, with a condition ({shown})"
        case Outcome.PROOF_REPAIRED:
            return f"PASS, step repaired ({shown})"
        case Outcome.HOLDS:
            return f"PASS ({shown})"
    if kind == "definition":
        return "DEFINITION"
    cited = any(check.scope.direct and check.verdict is Verdict.CITED for check in checks)
    return "CITED" if cited else "NOT CHECKED"
