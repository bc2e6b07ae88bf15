"""`lemmacheck mutate`: run wrong variants of the checks, and count those that are caught."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated

import typer

from lemmacheck.cli import running
from lemmacheck.cli.output import JsonFlag, print_json
from lemmacheck.report.characters import printable
from lemmacheck.runner.jobs import Settings
from lemmacheck.runner.mutating import DEFAULT_PER_CHECK, never_killed

FATES = ("killed", "still_true", "survived")


def command(
    selectors: running.Selectors = None,
    per_check: Annotated[int, typer.Option(min=1, help="Mutants of each formula.")] = DEFAULT_PER_CHECK,
    no_cache: running.NoCache = False,
    seed: running.Seed = 0,
    jobs: running.Jobs = None,
    time_limit: running.TimeLimit = None,
    verbose: running.Verbose = False,
    as_json: JsonFlag = False,
) -> None:
    """Run wrong variants of every check, to show that it can fail."""
    settings = Settings(seed, workers=jobs, seconds=time_limit, cache=not no_cache)
    papers, problems = running.run(selectors, settings, verbose=verbose, mutants=per_check)
    mutants = [mutant for paper in papers for mutant in paper.mutants or ()]
    everything = _counts([mutant.fate for mutant in mutants])
    of_proved = _counts([mutant.fate for mutant in mutants if mutant.of_proved])
    survivors = [mutant for mutant in mutants if mutant.fate == "survived"]
    unkilled = [id for paper in papers for id in never_killed(paper)]
    if as_json:
        listed = [asdict(mutant) for mutant in survivors]
        print_json({**everything, "of_proved": of_proved, "survivors": listed, "never_killed": unkilled})
    else:
        lines = [f"survived ({m.verdict}): {m.check}, {m.change}\n    {m.formula}" for m in survivors]
        lines += [f"no wrong variant was caught: {id}" for id in unkilled]
        for label, counts in (("all checks", everything), ("proved checks", of_proved)):
            lines.append(f"{label}: " + ", ".join(f"{count} {name}" for name, count in counts.items()))
        print(printable("\n".join(lines)))
    running.finish(papers, problems)


def _counts(fates: list[str]) -> dict[str, int]:
    counter = Counter(fates)
    return {"mutants": len(fates), **{fate: counter[fate] for fate in FATES}}
