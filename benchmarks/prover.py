"""Score `lemmacheck prove` on corpora of claims whose truth is known, with and without the table of facts.

    python benchmarks/prover.py [CORPUS.jsonl ...] [--only c001 t0 ...] [--jobs 2] [--timeout 10] [--verbose]

A line of a corpus has `id`, `claim`, `given` and `truth`. The exit status is 1 if any verdict is wrong,
or `verify` rejects one.
"""

import argparse
import json
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from lemmacheck.errors import InputError
from lemmacheck.runner.prove import prove
from lemmacheck.verifying import items_of, verify

DATA = Path(__file__).parent / "data"
TABLES = {"with": [True], "without": [False], "both": [True, False]}


@dataclass(frozen=True)
class Score:
    id: str
    truth: bool
    verdict: str
    seconds: float
    reason: str
    verified: str = ""  # what `verify` makes of the result

    @property
    def wrong(self) -> bool:
        return self.verdict == ("refuted" if self.truth else "proved")

    @property
    def settled(self) -> bool:
        return self.verdict == ("proved" if self.truth else "refuted")


def score(case: dict, timeout: float, table: bool) -> Score:
    started = time.monotonic()
    try:
        decision = prove(case["claim"], case["given"], timeout, table=table)
    except InputError as error:
        return Score(case["id"], case["truth"], "refused", time.monotonic() - started, str(error))
    seconds = time.monotonic() - started
    outcomes = [verify(item) for item in items_of(json.loads(json.dumps(asdict(decision))))]
    status, reason = outcomes[0] if outcomes else ("", decision.reason)
    return Score(case["id"], case["truth"], str(decision.verdict), seconds, reason, status)


def replayed(scores: list[Score]) -> str:
    proved = [s.verified == "replayed" for s in scores if s.verdict == "proved"]
    return f"{sum(proved)} ({sum(proved) / len(proved):.0%})" if proved else "none"


def share(scores: list[Score], truth: bool) -> str:
    chosen = [s for s in scores if s.truth == truth]
    done = sum(s.settled for s in chosen)
    return f"{done} of {len(chosen)} ({done / len(chosen):.0%})" if chosen else "none"


def row(name: str, table: bool, scores: list[Score]) -> str:
    seconds = [s.seconds for s in scores]
    cells = [name, "with" if table else "without", sum(s.wrong for s in scores)]
    cells += [share(scores, False), share(scores, True), replayed(scores)]
    cells += [f"{statistics.median(seconds):.2f} s", f"{max(seconds):.1f} s"]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="*", type=Path, default=sorted(DATA.glob("*claims.jsonl")))
    parser.add_argument("--only", nargs="+", default=[""], metavar="ID", help="ids, or their beginnings")
    parser.add_argument("--table", choices=TABLES, default="both")
    parser.add_argument("--jobs", type=int, default=1, help="claims at a time")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each claim")
    parser.add_argument("--verbose", action="store_true", help="print each verdict on standard error")
    options = parser.parse_args()

    rows, notes, wrong = [], [], False
    with ProcessPoolExecutor(options.jobs) as pool:
        for path in options.corpora:
            cases = [
                json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()
            ]
            cases = [case for case in cases if case["id"].startswith(tuple(options.only))]
            for table in TABLES[options.table] if cases else ():
                scores = []
                for s in pool.map(partial(score, timeout=options.timeout, table=table), cases):
                    scores.append(s)
                    if options.verbose:
                        print(
                            f"{s.id} {s.truth} {s.verdict} {s.seconds:.2f} s {s.verified} {s.reason}",
                            file=sys.stderr,
                        )
                rows.append(row(path.name, table, scores))
                wrong |= any(s.wrong or s.verified == "rejected" for s in scores)
                missed = [f"{s.id} ({'WRONG: ' * s.wrong}{s.verdict})" for s in scores if not s.settled]
                if missed:
                    label = f"{path.name}, {'with' if table else 'without'} the table"
                    notes.append(f"Not settled in {label}: {', '.join(missed)}.")
    counts = "Wrong verdicts | False claims refuted | True claims proved | Of those, replayed"
    print(f"| Corpus | Table | {counts} | Median | Longest |")
    print("|---|---|---|---|---|---|---|---|")
    print("\n".join(rows), *notes, sep="\n\n")
    return int(wrong)


if __name__ == "__main__":
    sys.exit(main())
