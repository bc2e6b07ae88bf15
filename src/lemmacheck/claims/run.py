"""Running one check in this process, with its repair and its control."""

import math
from dataclasses import replace
from fractions import Fraction

from lemmacheck.claims.checks import Derivation, Experiment, FormulaCheck, InstanceCheck, MachineCheck, Run
from lemmacheck.claims.derive import derive
from lemmacheck.claims.draft import question
from lemmacheck.claims.exhibits import Measurement
from lemmacheck.claims.instances import decide_instances, run_control, tabulate
from lemmacheck.claims.results import Finding
from lemmacheck.errors import InputError
from lemmacheck.evaluate.point import truth_at
from lemmacheck.formula.claim import Claim
from lemmacheck.formula.plain import claim_text
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.theories.decide import decide


def run_check(check: MachineCheck, run: Run) -> Finding:
    """An exception from the paper's own code is left to the caller."""
    if isinstance(check, Experiment):
        return _require_caught(_experiment(check, run))
    if isinstance(check, Derivation):
        return Finding(derive(check, check.claim))
    assert isinstance(check, FormulaCheck | InstanceCheck)
    finding = _formula(check, run) if isinstance(check, FormulaCheck) else _instances(check, run)
    if check.erratum and finding.decision.verdict.passes:
        reason = f"an erratum is declared, but the printed form is {finding.decision.verdict}"
        return replace(finding, decision=Decision(Verdict.ERROR, finding.decision.read_as, reason=reason))
    return _require_caught(finding)


def run_variant(check: MachineCheck, claim: Claim, run: Run) -> Decision:
    """Decide another claim by the check's own method: its repair, or a mutant."""
    if isinstance(check, InstanceCheck):
        return decide_instances(check, claim, run.seed)
    if isinstance(check, Derivation):
        return derive(check, claim)
    assert isinstance(check, FormulaCheck)
    cases = {name: values for name, values in (check.cases or {}).items() if name in claim.variables}
    return decide(claim, effort=check.effort, cases=cases or None, seed=run.seed)


def _require_caught(finding: Finding) -> Finding:
    """A pass counts only if the control was caught."""
    if finding.caught is not False:
        return finding
    reason = f"the control was not caught, so this check may be unable to fail ({finding.control})"
    broken = Decision(Verdict.ERROR, finding.decision.read_as, reason=reason)
    if finding.decision.verdict.passes:
        return replace(finding, decision=broken)
    return replace(finding, repair=broken) if finding.repair and finding.repair.verdict.passes else finding


def _formula(check: FormulaCheck, run: Run) -> Finding:
    suggest = check.erratum is None
    decision = decide(
        check.claim, effort=check.effort, at=check.at, cases=check.cases, repairs=suggest, seed=run.seed
    )
    if check.draft and decision.verdict is Verdict.REFUTED:
        asked = question(check.claim, decision, run.seed)
        reason = "a draft: its hypotheses are not confirmed"
        return Finding(replace(decision, verdict=Verdict.UNDECIDED, reason=reason, script=""), question=asked)
    return Finding(decision, run_variant(check, check.repaired, run) if check.repaired else None)


def _instances(check: InstanceCheck, run: Run) -> Finding:
    decision = decide_instances(check, check.claim, run.seed)
    repair = run_variant(check, check.repaired, run) if check.repaired else None
    caught, detail = run_control(check, run.seed)
    return Finding(decision, repair, caught, detail, tables=tabulate(check, run.seed))


def _experiment(check: Experiment, run: Run) -> Finding:
    assert check.control.measure
    measurement = check.measure(run)
    met, values = _meets(check.claim, measurement)
    control_met, control_values = _meets(check.claim, check.control.measure(run))
    decision = Decision(
        Verdict.TESTED if met else Verdict.FAILED,
        claim_text(check.claim),
        method="experiment",
        reason=f"measured {values}; {measurement.size}; seed {run.seed}",
    )
    return Finding(
        decision,
        caught=not control_met,
        control=f"measured {control_values}",
        values=tuple((name, float(v)) for name, v in measurement.values.items() if math.isfinite(v)),
        figures=tuple(measurement.figures),
        tables=tuple(measurement.tables),
    )


def _meets(prediction: Claim, measurement: Measurement) -> tuple[bool, str]:
    """Whether the measured values meet the prediction, and those values as text."""
    if not isinstance(measurement, Measurement):
        raise InputError(f"`measure` must return a Measurement, not {type(measurement).__name__}")
    values = {}
    for name in prediction.variables:
        if name not in measurement.values:
            raise InputError(f"the prediction uses {name}, which was not measured")
        values[name] = float(measurement.values[name])
        if not math.isfinite(values[name]):
            raise InputError(f"{name} was measured as {values[name]}")
    point = {name: Fraction(value) for name, value in values.items()}
    met = truth_at(prediction.conclusion, point, prediction.functions)
    text = ", ".join(f"{name} = {value:.4g}" for name, value in values.items())
    if met is None:
        raise InputError(f"the prediction could not be evaluated at {text}")
    return met, text
