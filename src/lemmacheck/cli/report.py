"""`lemmacheck report`: run the checks, or read stored results, and write each paper's report."""

from pathlib import Path
from typing import Annotated

import typer

from lemmacheck.claims.stored import read_results, to_document
from lemmacheck.cli import running, writing
from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.errors import InputError
from lemmacheck.report.terminal import totals_text
from lemmacheck.runner.jobs import Settings
from lemmacheck.runner.limits import DEFAULT_MEGABYTES
from lemmacheck.runner.mutating import DEFAULT_PER_CHECK


def command(
    selectors: running.Selectors = None,
    out: writing.Out = Path("reports"),
    formats: writing.Formats = writing.ALL_FORMATS,
    errata: Annotated[bool, typer.Option("--errata", help="Write only the short note of defects.")] = False,
    detail: Annotated[bool, typer.Option("--detail", help="Give every check, as the HTML does.")] = False,
    mutate: Annotated[bool, typer.Option("--mutate", help="Run the mutants too, and report them.")] = False,
    strict: running.Strict = False,
    no_cache: running.NoCache = False,
    seed: running.Seed = 0,
    full: running.Full = False,
    scheduler: running.Scheduler = None,
    jobs: running.Jobs = None,
    time_limit: running.TimeLimit = None,
    memory_limit: running.MemoryLimit = DEFAULT_MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Check the claims and write each paper's report. A .json file of results is reported as it stands."""
    wanted = writing.formats(formats)
    writing.require_writable(out)
    stored = [name for name in selectors or [] if name.lower().endswith(".json")]
    papers = [paper for name in stored for paper in read_results(Path(name))]
    problems: list[str] = []
    if (rest := [name for name in selectors or [] if name not in stored]) or not stored:
        settings = Settings(seed, full, scheduler, jobs, time_limit, memory_limit, not no_cache)
        fresh, problems = running.run(rest, settings, mutants=DEFAULT_PER_CHECK if mutate else 0)
        papers += fresh
    if len({paper.id for paper in papers}) < len(papers):
        raise InputError("two of these papers have the same id, so one report would replace the other")

    from lemmacheck.report.write import write_report

    files = [str(path) for paper in papers for path in write_report(paper, out, wanted, errata, detail)]
    if as_json:
        print_json({**to_document(papers), "files": files})
    else:
        documents = [name for name in files if Path(name).parent == out]
        print(*map(totals_text, papers), *(f"wrote {name}" for name in documents), sep="\n")
    running.finish(papers, problems, strict=strict)
