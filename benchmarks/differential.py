"""Random claims of each theory go to the prover alone; each that it proves is then computed with numpy.

    python benchmarks/differential.py [--count 20000] [--first 0] [--effort 0.05] [--seconds LIMIT]

The claims come from tests/theories/random_claims.py. Every fourth is proved as a step of a review is.
The exit status is 1 if a false claim is proved.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.asymptotics import decide_growth
from lemmacheck.theories.establish import establish

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "theories"))
from random_claims import THEORIES, random_claim, random_growth


def trial(theory: str, seed: int, effort: float) -> tuple[str, bool, bool]:
    """The claim, whether it is known to be false, and whether it was proved."""
    if theory == "asymptotics":
        text, truth = random_growth(seed)
        growth = decide_growth(parse_claim(text, [r"n \to \infty"]), Budget(effort), refute=False)
        return text, not truth, growth is not None
    claim = random_claim(theory, seed)
    found = establish(parse_claim(claim.text, claim.given), Budget(effort), review=seed % 4 == 3)
    return f"{claim.text} given {'; '.join(claim.given)}", claim.fails(seed), found is not None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=20_000, help="claims in all")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--effort", type=float, default=0.05, help="for each claim")
    parser.add_argument(
        "--seconds", type=float, default=float("inf"), help="of the clock, after which to stop"
    )
    args = parser.parse_args()
    names, started = [*THEORIES, "asymptotics"], time.monotonic()
    counts: dict[str, Counter[tuple[bool, bool]]] = {name: Counter() for name in names}
    for number in range(args.count):
        if time.monotonic() - started > args.seconds:
            break
        theory, seed = names[number % len(names)], args.first + number // len(names)
        text, is_false, is_proved = trial(theory, seed, args.effort)
        counts[theory][is_false, is_proved] += 1
        if is_false and is_proved:
            print(f"FALSE PROOF, {theory} {seed}: {text}", flush=True)
    print("| Theory | Claims | Shown false | Proved | False and proved |\n|---|---|---|---|---|")
    for name, count in (*counts.items(), ("all", sum(counts.values(), Counter()))):
        false, proved = count[True, True] + count[True, False], count[True, True] + count[False, True]
        print(f"| {name} | {count.total()} | {false} | {proved} | {count[True, True]} |")
    return int(any(count[True, True] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
