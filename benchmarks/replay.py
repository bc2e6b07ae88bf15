"""How much of the shipped papers the kernel replays, at what cost; and that altered certificates all fail.

    python benchmarks/replay.py [--alterations 10000]

Each formula of the papers is decided once, in this process. The exit status is 1 if an altered certificate is
accepted.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from lemmacheck.claims.checks import FormulaCheck
from lemmacheck.claims.select import select
from lemmacheck.prover import certify
from lemmacheck.theories.decide import decide

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from kernel.alterations import outcomes


def papers() -> None:
    replaying, untimed = 0.0, certify.certify

    def timed(*arguments):
        nonlocal replaying
        started = time.process_time()
        try:
            return untimed(*arguments)
        finally:
            replaying += time.process_time() - started

    certify.certify = timed
    checks = [c for chosen in select([])[0] for _, c in chosen.checks if isinstance(c, FormulaCheck)]
    started = time.process_time()
    decisions = [decide(c.claim, effort=c.effort, at=c.at, cases=c.cases) for c in checks]
    decisions += [decide(c.repaired, effort=c.effort) for c in checks if c.repaired and not c.cases]
    seconds = time.process_time() - started
    proved = [decision for decision in decisions if decision.verdict == "proved"]
    scalar = [decision for decision in proved if not {"theories", "unfolding"} & set(decision.trusted)]
    print("| Proved checks and repairs | Count | Replayed in full |\n|---|---|---|")
    for name, chosen in (("All", proved), ("About real numbers alone", scalar)):
        count = sum(decision.replayed for decision in chosen)
        print(f"| {name} | {len(chosen)} | {count} ({count / len(chosen):.0%}) |")
    print("\nTrusted leaves:", dict(Counter(name for d in proved for name in d.trusted).most_common()))
    print(f"Processor time: {replaying:.0f} s to certify and replay, of {seconds:.0f} s for the formulas")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--alterations", type=int, default=10_000)
    parser.add_argument("--no-papers", action="store_true")
    options = parser.parse_args()
    if not options.no_papers:
        papers()
    counts = Counter(outcomes(options.alterations))
    print("Altered certificates of false claims:", dict(counts))
    return int(counts["ACCEPTED"] > 0)


if __name__ == "__main__":
    sys.exit(main())
