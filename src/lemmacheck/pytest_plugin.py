"""Claim files as pytest tests: one item for each machine check, named `paper/statement/check`.

Collected are the Python files of a paper's folder, TOML claim files under a `proofs` folder, and any claim
file that is named on the command line. The selected checks run together, in parallel, with no cache. This
module is loaded by every pytest run where lemmacheck is installed, so it imports the rest only when needed.
"""

from __future__ import annotations

import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from lemmacheck.errors import InputError

if TYPE_CHECKING:
    from lemmacheck.claims.checks import Check
    from lemmacheck.claims.paper import Paper
    from lemmacheck.claims.results import CheckResult, Finding
    from lemmacheck.claims.statement import Statement

_PAPERS: pytest.StashKey[dict[Path, Paper]] = pytest.StashKey()
_FINDINGS: pytest.StashKey[dict[Paper, dict[tuple[str, str], Finding]]] = pytest.StashKey()
_RESULTS: pytest.StashKey[dict[str, CheckResult]] = pytest.StashKey()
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
        from lemmacheck.report.terminal import check_text

        if _FINDINGS not in self.config.stash:
            self.config.stash[_FINDINGS] = _run_selected(self.session)
        result = check_result(self.statement, self.check, self.config.stash[_FINDINGS].get(self.paper, {}))
        self.config.stash.setdefault(_RESULTS, {})[self.name] = result
        if not result.as_expected:
            pytest.fail(check_text(result, self.paper.maths_in_text), pytrace=False)


def _run_selected(session: pytest.Session) -> dict[Paper, dict[tuple[str, str], Finding]]:
    """Run the selected checks, with those that are their repairs."""
    from lemmacheck.claims.checks import MachineCheck
    from lemmacheck.runner.checking import run_jobs
    from lemmacheck.runner.jobs import Job, Settings

    jobs = {}
    for item in session.items:
        if isinstance(item, CheckItem) and isinstance(item.check, MachineCheck):
            ids = (item.check.id, item.check.erratum and item.check.erratum.repaired_by)
            for check in item.statement.checks:
                if check.id in ids and isinstance(check, MachineCheck):
                    jobs[check] = Job(item.paper, item.statement, check)
    findings: dict[Paper, dict[tuple[str, str], Finding]] = {}
    for job, finding in run_jobs(list(jobs.values()), Settings(cache=False)).items():
        findings.setdefault(job.paper, {})[job.statement.id, job.check.id] = finding
    return findings


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter, config: pytest.Config) -> None:
    """List the errata, so that a green run is not read as "the paper has no errors"."""
    if not (results := config.stash.get(_RESULTS, None)):
        return
    from lemmacheck.report.terminal import erratum_line, verdict_counts

    errata = [line for name, result in results.items() if (line := erratum_line(name, result))]
    terminalreporter.section("lemmacheck")
    terminalreporter.line(f"checks: {verdict_counts(results.values())}")
    if errata:
        terminalreporter.line(
            f"Errata ({len(errata)}). Each passes because the printed form is false as declared:"
        )
    for line in errata:
        terminalreporter.line(f"  {line}")
