"""How many standard inequalities the proof engine proves at effort 1, and that it proves no false one.

The engine was developed against this list, so the share proved overstates what it does on new claims.
"""

import statistics
import sys
import time
from pathlib import Path

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.prover.engine import prove_claim


def main() -> int:
    lines = (Path(__file__).parent / "data" / "inequalities.txt").read_text().splitlines()
    results: dict[bool, list[tuple[bool, float]]] = {True: [], False: []}
    for line in (line for line in lines if not line.startswith("#")):
        text, *given = line.removeprefix("!").split(";")
        truth, started = not line.startswith("!"), time.process_time()
        proved = prove_claim(parse_claim(text, given), Budget()) is not None
        results[truth].append((proved, time.process_time() - started))
        if proved != truth:
            print("WRONGLY PROVED:" if proved else "not proved:", line, file=sys.stderr)
    print("| Claims | Count | Proved | Median CPU (s) | Most CPU (s) |\n|---|---|---|---|---|")
    for truth, rows in results.items():
        proofs, seconds = zip(*rows, strict=True)
        times = f"{statistics.median(seconds):.2f} | {max(seconds):.1f}"
        print(f"| {'true' if truth else 'false'} | {len(rows)} | {sum(proofs)} | {times} |")
    return int(any(proved for proved, _ in results[False]))


if __name__ == "__main__":
    sys.exit(main())
