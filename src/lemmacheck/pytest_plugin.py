"""Claim files as pytest tests: one item for each machine check, named `paper/statement/check`.

Collected are the Python files of a paper's folder, TOML claim files under a `proofs` folder, and any claim
file that is named on the command line. The selected checks run together, in parallel, with no cache; under
pytest-xdist, each worker runs those of one file at a time. This module is loaded by every pytest run where
lemmacheck is installed, so it imports the rest only when needed.
"""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from lemmacheck.errors import InputError

if TYPE_CHECKING:
    from lemmacheck.claims.checks import Check
    from lemmacheck.claims.paper import Paper
    from lemmacheck.claims.results import Finding
    from lemmacheck.claims.statement import Statement
    from lemmacheck.runner.jobs import Job

_PAPERS: pytest.StashKey[dict[Path, Paper]] = pytest.StashKey()
_FINDINGS: pytest.StashKey[dict[Paper, dict[tuple[str, str], Finding]]] = pytest.StashKey()
_MAKES_A_PAPER = re.compile(rb"(?ms)\blemmacheck\b.*^\w+ *= *(\w+\.)?Paper\(")


def _makes_a_paper(path: Path) -> bool:
    return path.is_file() and bool(_MAKES_A_PAPER.search(path.read_bytes()))


def _is_claim_file(path: Path, named: bool) -> bool:
    if path.suffix.lower() == ".toml" and (named or "proofs" in path.parts):
        from lemmacheck.claims.select import is_toml_claims

        return is_toml_claims(path)
    if path.suffix != ".py" or path.name.startswith(("test_", "_", "conftest")):
        return False
    folder = path.parent
    if folder.parent.name == "numerics":
        folder = folder.parent.parent / "proofs" / folder.name
    return _makes_a_paper(folder / "paper.py") or (named and _makes_a_paper(path))


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    """A claim file is ours alone: pytest would also import a named one as a test module."""
    others = yield
    if _is_claim_file(file_path, parent.session.isinitpath(file_path)):
        return [ClaimFile.from_parent(parent, path=file_path)]
    return others


class ClaimFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from lemmacheck.claims.checks import Prose
        from lemmacheck.claims.load import load, source_of

        papers, source = self.config.stash.setdefault(_PAPERS, {}), source_of(self.path)
        if source not in papers:
            try:
                papers[source] = load(source)
            except InputError as error:
                raise self.CollectError(str(error)) from None
        paper, here = papers[source], self.path.resolve()
        if paper.mistakes:
            yield Mistakes.from_parent(self, name=f"{paper.id}/mistakes", paper=paper)
        sharing: dict[str, list[str]] = {}
        for statement in paper.statements.values():
            for original in paper.originals(statement):
                sharing.setdefault(original.id, []).append(f"{paper.id}/{statement.id}")
        for statement in paper.in_order():
            for check in statement.checks:
                if check.file == here and not isinstance(check, Prose):
                    name = f"{paper.id}/{statement.id}/{check.id}"
                    item = CheckItem.from_parent(
                        self, name=name, paper=paper, statement=statement, check=check
                    )
                    item.extra_keyword_matches.update(sharing[statement.id])
                    yield item


class _PaperItem(pytest.Item):
    def __init__(self, *, paper: Paper, **options: Any) -> None:
        super().__init__(**options)
        self.paper = paper

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"check {self.name}"  # in a bare name, pytest would print "." as "::"


class Mistakes(_PaperItem):
    def runtest(self) -> None:
        pytest.fail("\n".join(self.paper.mistakes), pytrace=False)


class CheckItem(_PaperItem):
    """Passes if the check passes or, for an erratum, if the printed form is refuted and the repair passes."""

    def __init__(self, *, statement: Statement, check: Check, **options: Any) -> None:
        super().__init__(**options)
        self.statement, self.check = statement, check

    def runtest(self) -> None:
        from lemmacheck.claims.assemble import check_result
        from lemmacheck.report.terminal import check_text, erratum_line

        findings = self.config.stash.setdefault(_FINDINGS, {}).setdefault(self.paper, {})
        if any((job.statement.id, job.check.id) not in findings for job in _jobs([self])):
            self._run_with_others()
        result = check_result(self.statement, self.check, findings)
        # A report's properties reach the closing summary from another process too.
        self.user_properties.append(("lemmacheck_verdict", result.verdict.value))
        if not result.as_expected:
            pytest.fail(check_text(result, self.paper.maths_in_text), pytrace=False)
        if line := erratum_line(self.name, result):
            self.user_properties.append(("lemmacheck_erratum", line))

    def _run_with_others(self) -> None:
        from lemmacheck.runner.checking import run_jobs
        from lemmacheck.runner.jobs import Settings

        items = [item for item in self.session.items if isinstance(item, CheckItem)]
        in_a_worker = hasattr(self.config, "workerinput")
        if in_a_worker:
            items = [item for item in items if item.path == self.path]
        findings = self.config.stash[_FINDINGS]
        jobs = [j for j in _jobs(items) if (j.statement.id, j.check.id) not in findings.get(j.paper, {})]
        settings = Settings(cache=False, workers=1 if in_a_worker else None)
        for job, finding in run_jobs(jobs, settings).items():
            findings.setdefault(job.paper, {})[job.statement.id, job.check.id] = finding


def _jobs(items: Iterable[CheckItem]) -> list[Job]:
    """The items' checks, with those that are their repairs or their premises."""
    from lemmacheck.claims.checks import MachineCheck
    from lemmacheck.runner.jobs import Job, with_premises

    jobs = {}
    for item in items:
        if isinstance(item.check, MachineCheck):
            ids = (item.check.id, item.check.erratum and item.check.erratum.repaired_by)
            for check in item.statement.checks:
                if check.id in ids and isinstance(check, MachineCheck):
                    jobs[check] = Job(item.paper, item.statement, check)
    return with_premises(list(jobs.values()))


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """List the errata, so that a green run is not read as "the paper has no errors"."""
    reports = [*terminalreporter.getreports("passed"), *terminalreporter.getreports("failed")]
    properties = [pair for report in reports for pair in getattr(report, "user_properties", ())]
    verdicts = [value for name, value in properties if name == "lemmacheck_verdict"]
    if not verdicts:
        return
    from lemmacheck.report.terminal import verdict_counts

    errata = sorted(value for name, value in properties if name == "lemmacheck_erratum")
    terminalreporter.section("lemmacheck")
    terminalreporter.line(f"checks: {verdict_counts(verdicts)}")
    if errata:
        terminalreporter.line(
            f"Errata ({len(errata)}). Each passes because the printed form is false as declared:"
        )
    for line in errata:
        terminalreporter.line(f"  {line}")
