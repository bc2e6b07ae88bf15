"""`lemmacheck show`: one statement in full, with its checks, counterexamples and repairs."""

from typing import Annotated

import typer

from lemmacheck.claims.stored import to_document
from lemmacheck.cli import running
from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.report.terminal import statement_text
from lemmacheck.runner.jobs import Settings


def command(
    id: Annotated[str, typer.Argument(help="An id such as hsu2021/lemma-20, a path, or PATH::ID.")],
    proofs: Annotated[bool, typer.Option("--proofs", help="Print each proof's steps too.")] = False,
    no_cache: running.NoCache = False,
    seed: running.Seed = 0,
    as_json: JsonFlag = False,
) -> None:
    """Show a statement with each of its checks, counterexamples and repairs."""
    papers, problems = running.run([id], Settings(seed, cache=not no_cache))
    if as_json:
        document = to_document(papers)
        only = document["statements"][0] if len(document["statements"]) == 1 else {}
        print_json({**only, **document})
    else:
        shown = [statement_text(s, paper.maths_in_text, proofs) for paper in papers for s in paper.statements]
        print("\n\n\n".join(shown))
    running.finish(papers, problems)
