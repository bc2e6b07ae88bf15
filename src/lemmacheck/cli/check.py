"""`lemmacheck check`: run a selection of checks, and print each statement's outcome."""

from lemmacheck.claims.stored import to_document
from lemmacheck.cli import running
from lemmacheck.cli.output import CertificatesFlag, JsonFlag, print_json
from lemmacheck.report.terminal import paper_text
from lemmacheck.runner.jobs import Settings
from lemmacheck.runner.limits import DEFAULT_MEGABYTES


def command(
    selectors: running.Selectors = None,
    strict: running.Strict = False,
    no_cache: running.NoCache = False,
    seed: running.Seed = 0,
    full: running.Full = False,
    scheduler: running.Scheduler = None,
    jobs: running.Jobs = None,
    time_limit: running.TimeLimit = None,
    memory_limit: running.MemoryLimit = DEFAULT_MEGABYTES,
    verbose: running.Verbose = False,
    as_json: JsonFlag = False,
    certificates: CertificatesFlag = False,
) -> None:
    """Check a paper's claims, and print each statement's outcome."""
    settings = Settings(seed, full, scheduler, jobs, time_limit, memory_limit, not no_cache)
    papers, problems = running.run(selectors, settings, verbose=verbose)
    if as_json or certificates:
        print_json(to_document(papers, certificates))
    else:
        print("\n\n".join(map(paper_text, papers)))
    running.finish(papers, problems, strict=strict)
