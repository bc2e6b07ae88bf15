"""Running each check's mutants, and counting its control, to show that the check can fail."""

from collections.abc import Sequence
from dataclasses import replace

from lemmacheck.claims.assemble import shown_claim
from lemmacheck.claims.checks import Derivation, Experiment
from lemmacheck.claims.mutation import Variant, constants, opposite, variants, where_defined
from lemmacheck.claims.results import CheckResult, Mutant, PaperResult
from lemmacheck.claims.select import Selection
from lemmacheck.formula.claim import Claim
from lemmacheck.prover.result import Decision, Verdict
from lemmacheck.runner.checking import Observer, run_jobs
from lemmacheck.runner.jobs import Job, Settings

DEFAULT_PER_CHECK = 3


def mutate_paper(
    selection: Selection,
    result: PaperResult,
    settings: Settings,
    per_check: int = DEFAULT_PER_CHECK,
    observer: Observer | None = None,
) -> PaperResult:
    """The result with the mutants of each check that passes, in the form in which it passes."""
    checked = {f"{c.shared_from or s.id}/{c.id}": c for s, c in result.checks}
    jobs = [Job(selection.paper, *pair) for pair in selection.checks]
    jobs = [job for job in jobs if checked[job.id].as_repaired.passes]
    mutants = {job: _already_run(job, checked[job.id]) for job in jobs}

    def run(chosen: dict[Job, list[Variant]], first: bool = True) -> None:
        work = {replace(job, variant=claim): (job, change) for job in chosen for change, claim in chosen[job]}
        findings = run_jobs(list(work), settings, observer)
        again: dict[Job, list[Variant]] = {}
        for variant, (job, change) in work.items():
            decision = findings[variant].decision
            if first and decision.undefined and variant.variant:
                again.setdefault(job, []).append(where_defined((change, variant.variant)))
            else:
                mutant = _mutant(job, change, decision, checked[job.id])
                if mutant.fate == "survived" and variant.variant:
                    mutant = replace(mutant, shown=shown_claim(variant.variant, ()))
                mutants[job].append(mutant)
        if again:
            run(again, first=False)

    formulas = {job: claim for job in jobs if (claim := _passing_form(job))}
    run({job: _chosen(job, claim, settings.seed, per_check) for job, claim in formulas.items()})
    run({job: opposite(claim) for job, claim in formulas.items() if not _any_killed(mutants[job])})
    return replace(result, mutants=tuple(mutant for job in jobs for mutant in mutants[job]))


def _chosen(job: Job, claim: Claim, seed: int, count: int) -> list[Variant]:
    """A few mutants; of a theorem or a main result that is derived, also all those of its constants."""
    chosen = variants(claim, job.id, seed)[:count]
    main = job.statement.kind == "theorem" or job.statement.id in job.paper.main_results
    if main and isinstance(job.check, Derivation) and job.check.scope.direct:
        chosen += [variant for variant in constants(claim) if variant not in chosen]
    return chosen


def _passing_form(job: Job) -> Claim | None:
    """An experiment has only its control, and a repair by another check is mutated as that check."""
    if isinstance(job.check, Experiment):
        return None
    return job.check.repaired if job.check.erratum else job.check.claim


def _already_run(job: Job, check: CheckResult) -> list[Mutant]:
    """The wrong variants that every run of the check includes: its control, and its misprinted form."""
    mutants = []
    if check.control and check.control.caught:
        verdict = Verdict.FAILED if check.kind == "experiment" else Verdict.REFUTED
        mutants.append(
            _mutant(job, f"control: {check.control.says}", Decision(verdict, check.read_as), check)
        )
    if check.repaired:
        mutants.append(_mutant(job, "the printed form", check, check))
    return mutants


def _mutant(job: Job, change: str, decision: Decision, original: CheckResult) -> Mutant:
    killed = decision.verdict in (Verdict.REFUTED, Verdict.FAILED)
    if original.kind == "derivation":  # it refutes nothing, and fails by not reaching its formula
        killed = not decision.verdict.passes and not decision.interrupted
    still_true = decision.verdict in (Verdict.PROVED, Verdict.DERIVED)
    return Mutant(
        job.id,
        change,
        decision.read_as,
        "killed" if killed else "still_true" if still_true else "survived",
        decision.verdict,
        of_proved=original.as_repaired is Verdict.PROVED,
    )


def _any_killed(mutants: Sequence[Mutant]) -> bool:
    return any(mutant.fate == "killed" for mutant in mutants)


def never_killed(paper: PaperResult) -> list[str]:
    """The checks that pass, and of which no wrong variant was caught."""
    killed = {mutant.check for mutant in paper.mutants or () if mutant.fate == "killed"}
    ids = [f"{c.shared_from or s.id}/{c.id}" for s, c in paper.checks if c.as_repaired.passes]
    return [id for id in ids if id not in killed]
