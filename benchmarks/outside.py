"""Score `lemmacheck prove` on problems from other projects, with triples beside it on the inequalities.

    python benchmarks/outside.py FOLDER [--only MO-INT] [--timeout 10] [--no-triples] [--verbose]

FOLDER holds problems of NeqLIPS, miniF2F and Fungrim (MIT) and of Polya (Apache-2.0), in the format that
`prover.py` reads. triples is under the GPL and is no dependency: it is run only if it is installed. The exit
status is 1 if any verdict is wrong, or `verify` rejects one.
"""

import argparse
import json
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pebble
from prover import Score, replayed, score, share

from lemmacheck.crosscheck.translate import Names, Translation
from lemmacheck.formula.read import parse_claim
from lemmacheck.formula.tree import conjuncts

#: Each set's file, and the beginnings of its ids.
SETS = {
    "MO-INT": ("neqlips", "moint"),
    "NeqLIPS, the others": ("neqlips", ("chen", "567")),
    "miniF2F": ("minif2f", ""),
    "Polya": ("polya", ""),
    "Fungrim": ("fungrim", ""),
}


def by_triples(case: dict, timeout: float) -> bool:
    """Whether it finds a sum of squares. It takes each inequality as a weak one."""
    claim = parse_claim(case["claim"], case["given"])
    translation = Translation(claim, Names(set()))
    plain = {symbol: type(symbol)(symbol.name) for symbol in translation.symbols.values()}

    def difference(prop):
        gap = (translation.of(prop.left) - translation.of(prop.right)).xreplace(plain)
        return -gap if "<" in prop.op else gap

    inequalities = [difference(prop) for prop in claim.hypotheses if prop.op not in ("=", "!=")]
    equations = [difference(prop) for prop in claim.hypotheses if prop.op == "="]
    solve = import_module("triples").sum_of_squares
    goals = map(difference, conjuncts(claim.conclusion))
    return all(solve(goal, inequalities, equations, time_limit=timeout) is not None for goal in goals)


def triples_proves(case: dict, timeout: float) -> bool:
    with pebble.ProcessPool(1) as pool:
        try:
            return pool.schedule(by_triples, [case, timeout], timeout=timeout).result()
        except Exception:  # it is out of time, or does not take the problem
            return False


def row(name: str, scores: list[Score], beside: str) -> str:
    cells = [name, sum(s.wrong for s in scores), share(scores, False), share(scores, True), replayed(scores)]
    return "| " + " | ".join(map(str, [*cells, beside])) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", default=[""], metavar="SET", help="names, or their beginnings")
    parser.add_argument("--timeout", type=float, default=10, help="seconds for each problem and each prover")
    parser.add_argument("--no-triples", action="store_true")
    parser.add_argument("--verbose", action="store_true", help="print each verdict on standard error")
    options = parser.parse_args()
    beside = not options.no_triples and find_spec("triples") and import_module("triples")

    print(
        "| Set | Wrong verdicts | False claims refuted | True claims proved | Of those, replayed | triples |"
    )
    print("|---|---|---|---|---|---|")
    failed = False
    for name, (file, prefix) in SETS.items():
        if not name.lower().startswith(tuple(map(str.lower, options.only))):
            continue
        lines = (options.folder / f"{file}.jsonl").read_text(encoding="utf-8").splitlines()
        scores, theirs = [], []
        for case in (case for case in map(json.loads, lines) if case["id"].startswith(prefix)):
            scores.append(score(case, options.timeout, table=True))
            if beside and file == "neqlips" and case["truth"]:
                theirs.append(triples_proves(case, options.timeout))
            if options.verbose:
                print(scores[-1], *theirs[-1:], file=sys.stderr, flush=True)
        print(row(name, scores, f"{sum(theirs)} of {len(theirs)}" if theirs else "not run"), flush=True)
        failed |= any(s.wrong or s.verified == "rejected" for s in scores)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
