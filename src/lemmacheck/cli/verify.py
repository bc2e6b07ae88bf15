"""`lemmacheck verify`: check stored certificates and witnesses again, without the prover."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from pebble import ProcessExpired, ProcessPool

from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.report.characters import printable
from lemmacheck.runner.limits import DEFAULT_MEGABYTES, confine, process_context
from lemmacheck.verifying import Item, Outcome, read_items, verify

SECONDS = 60  # for one certificate or witness


def command(
    results: Annotated[
        Path, typer.Argument(help="The output of `check` or `prove` with --json --certificates.")
    ],
    as_json: JsonFlag = False,
) -> None:
    """Replay the proofs and evaluate the witnesses in a file of results. Exits with 1 if one is rejected."""
    items = read_items(results)
    outcomes = list(zip(items, _outcomes(items), strict=True))
    counted = Counter(outcome.status for _, outcome in outcomes)
    counts = {status: counted[status] for status in ("replayed", "trusted", "rejected")}
    if as_json:
        listed = [{"id": item.id, "verdict": item.result.verdict, **o._asdict()} for item, o in outcomes]
        print_json({**counts, "results": listed})
    else:
        for item, outcome in outcomes:
            if outcome.status != "replayed":
                print(printable(f"{outcome.status:9} {item.id}: {outcome.reason}"))
        print(", ".join(f"{count} {status}" for status, count in counts.items()))
    raise typer.Exit(1 if counts["rejected"] else 0)


def _outcomes(items: list[Item]) -> Iterator[Outcome]:
    """In a child process, so that the limits on time and memory hold whatever the file."""
    context: Any = process_context()
    limits = [os.getpid(), DEFAULT_MEGABYTES]
    with ProcessPool(1, initializer=confine, initargs=limits, context=context) as pool:
        futures = [pool.schedule(verify, [item], timeout=SECONDS) for item in items]
        try:
            for future in futures:
                try:
                    yield future.result()
                except (TimeoutError, ProcessExpired, RecursionError):
                    yield Outcome("rejected", f"it takes more than {SECONDS} s, or too much memory")
        finally:
            pool.stop()
