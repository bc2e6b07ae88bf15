"""Score `lemmacheck prove` on steps about sequences, vectors, matrices, chance, functions and O(.).

    python benchmarks/theories.py [CORPUS.jsonl ...] [--only vectors A2 ...] [--timeout 10] [--verbose]

A line of a corpus has `id`, `claim`, `given` and `truth`; the labels are model-labelled. Each claim gets its
own process, as from the command line. The exit status is 1 if any verdict is wrong.
"""

import argparse
import json
import statistics
import sys
from pathlib import Path

from prover import DATA, Score, score, share

CORPORA = [
    DATA / f"{name}.jsonl" for name in ("steps", "errata", "blind_steps", "more_steps", "held_out_steps")
]


def row(name: str, scores: list[Score]) -> str:
    seconds = [s.seconds for s in scores]
    read = sum(s.verdict != "refused" for s in scores)
    cells = [name, f"{read} of {len(scores)}", sum(s.wrong for s in scores), share(scores, False)]
    cells += [share(scores, True), f"{statistics.median(seconds):.2f} s", f"{max(seconds):.1f} s"]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="*", type=Path, default=CORPORA)
    parser.add_argument("--only", nargs="+", default=[""], metavar="ID", help="ids, or their beginnings")
    parser.add_argument("--truth", choices=["true", "false"], help="only the claims with this label")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each claim")
    parser.add_argument("--verbose", action="store_true", help="list every claim, not only the unsettled")
    args = parser.parse_args()
    rows, wrong = [], 0
    for corpus in args.corpora:
        scores = []
        for case in map(json.loads, corpus.read_text("utf-8").splitlines()):
            if case["id"].startswith(tuple(args.only)) and args.truth in (None, str(case["truth"]).lower()):
                scores.append(result := score(case, args.timeout, True))
                if args.verbose or not result.settled:
                    mark = "WRONG " if result.wrong else ""
                    print(
                        f"{mark}{result.id} ({result.truth}): {result.verdict}, {result.seconds:.1f} s",
                        flush=True,
                    )
        rows += [row(corpus.stem, scores)] if scores else []
        wrong += sum(s.wrong for s in scores)
    print("| Corpus | Read | Wrong | False refuted | True proved | Median | Slowest |")
    print("|---|---|---|---|---|---|---|")
    print("\n".join(rows))
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
