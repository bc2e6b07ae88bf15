"""`lemmacheck review`: read a paper's source, decide its steps, and write the review."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from lemmacheck.cli import running, writing
from lemmacheck.cli.output import JsonFlag, print_json, progress_bar
from lemmacheck.report.characters import printable
from lemmacheck.report.replacing import require_replaceable
from lemmacheck.report.review_terminal import review_text
from lemmacheck.report.write import review_name, write_review
from lemmacheck.reviewing.stored import to_document
from lemmacheck.runner.jobs import FULL_SECONDS, STEP_SECONDS
from lemmacheck.runner.limits import DEFAULT_MEGABYTES


def command(
    source: Annotated[Path, typer.Argument(help="A .tex file, a folder, or a .zip, .tar.gz or .gz archive.")],
    main: Annotated[
        str | None, typer.Option(metavar="FILE", help="The root file, if it is not plain.")
    ] = None,
    notes: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your notes on symbols, facts and slips, in TOML.")
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE:FIRST-LAST", help="Decide just these lines. May be repeated."),
    ] = None,
    out: writing.Out = Path("review"),
    formats: writing.Formats = writing.ALL_FORMATS,
    errata: Annotated[
        bool, typer.Option("--errata", help="Write only the note to the authors, on the confirmed slips.")
    ] = False,
    no_cache: running.NoCache = False,
    jobs: running.Jobs = None,
    time_limit: Annotated[
        float, typer.Option(min=0.1, max=FULL_SECONDS, help="Seconds for each step.")
    ] = STEP_SECONDS,
    memory_limit: running.MemoryLimit = DEFAULT_MEGABYTES,
    as_json: JsonFlag = False,
) -> None:
    """Review a paper from its LaTeX source: which steps follow, and which are probably slips."""
    only = only or []
    wanted = writing.formats(formats)
    name = review_name(source, partial=bool(only), errata=errata)
    writing.require_writable(out)
    require_replaceable(out / f"{name}.{format}" for format in wanted)

    from lemmacheck.runner.review import review

    with progress_bar("Reviewing") as progress:
        result = review(
            source,
            main=main,
            notes=notes,
            only=only,
            jobs=jobs,
            time_limit=time_limit,
            memory_limit=memory_limit,
            cache=not no_cache,
            progress=progress,
        )
    if not as_json:
        print(review_text(result, every_step=bool(only)), flush=True)
    files = [str(path) for path in write_review(result, name, out, wanted, errata, only)]
    if as_json:
        print_json({**to_document(result), "files": files})
    else:
        print(printable(f"wrote {', .'.join([files[0], *wanted[1:]])}"), flush=True)
    if errata and not any(step.confirmed for step in result.slips):
        print("The note lists no slip: confirm some in a file, and pass it with --notes.", file=sys.stderr)
    raise typer.Exit(1 if result.slips else 0)
