"""What the commands that run checks share: their options, the run itself, and the exit status."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer

from lemmacheck.claims.results import PaperResult
from lemmacheck.claims.select import select
from lemmacheck.cli.output import progress_bar
from lemmacheck.prover.result import Verdict
from lemmacheck.report.characters import printable
from lemmacheck.runner.checking import Observer, check_papers
from lemmacheck.runner.jobs import DEFAULT_SECONDS, FULL_SECONDS, Settings
from lemmacheck.runner.mutating import mutate_paper
from lemmacheck.runner.pool import Done

Selectors = Annotated[
    list[str] | None,
    typer.Argument(
        help="A paper, an id such as hsu2021/lemma-20, a path, or PATH::ID. Default: both papers."
    ),
]
Strict = Annotated[bool, typer.Option("--strict", help="Exit with 1 on any refutation, even a declared one.")]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="The seed of searches and experiments.")]
Full = Annotated[bool, typer.Option("--full", help="Run the experiments' larger sweeps.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the experiments' trials on this Dask cluster.")
]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Worker processes. Default: one a core.")]
TimeLimit = Annotated[
    float | None,
    typer.Option(min=0.1, max=FULL_SECONDS, help=f"Seconds for each check. Default: {DEFAULT_SECONDS}."),
]
MemoryLimit = Annotated[int, typer.Option(min=64, max=2**24, help="Megabytes for each worker.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="List each check as it ends, with its time.")]


@contextmanager
def _watching(label: str, verbose: bool) -> Iterator[Observer]:
    with progress_bar(label) as advance:

        def observe(done: Done, count: int, total: int) -> None:
            advance(count, total)
            if verbose:
                seconds = "stopped" if done.seconds is None else f"{done.seconds:5.1f} s"
                print(f"{seconds}  {done.finding.decision.verdict:<9}  {done.job.id}", file=sys.stderr)

        yield observe


def run(
    selectors: Sequence[str] | None, settings: Settings, *, verbose: bool = False, mutants: int = 0
) -> tuple[list[PaperResult], list[str]]:
    """The results, with `mutants` for each check, and the reasons why any claim file could not be loaded."""
    selections, problems = select(selectors or [])
    with _watching("Checking", verbose) as observer:
        papers = check_papers(selections, settings, observer)
    if mutants:
        with _watching("Mutating", verbose) as observer:
            pairs = zip(selections, papers, strict=True)
            papers = [mutate_paper(*pair, settings, mutants, observer) for pair in pairs]
    return papers, problems


def finish(papers: Sequence[PaperResult], problems: Sequence[str], *, strict: bool = False) -> NoReturn:
    """Name the mistakes in the input, and exit: 2 if there are any, 1 if a result is unexpected, else 0."""
    mistakes = [*problems, *(mistake for paper in papers for mistake in paper.mistakes)]
    sys.stdout.flush()
    for mistake in mistakes:
        print(f"error: {printable(mistake)}", file=sys.stderr)
    checks = [check for paper in papers for _, check in paper.checks]
    bad = any(not check.as_expected or (strict and check.verdict is Verdict.REFUTED) for check in checks)
    raise typer.Exit(2 if mistakes else int(bad))
