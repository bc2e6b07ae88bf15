"""Fail unless two folders of reports hold the same documents, formulas, verdicts and outcomes."""

import sys
from pathlib import Path

from lemmacheck.claims.stored import read_results


def verdicts(folder: Path) -> dict[str, object]:
    documents = [path.name for path in folder.iterdir() if not path.stem.endswith("-mutation")]
    found: dict[str, object] = dict.fromkeys(documents, "present")
    for paper in (paper for path in folder.glob("*.json") for paper in read_results(path)):
        for statement in paper.statements:
            found[statement.id] = (statement.outcome.value, statement.evidence)
            for check in statement.checks:
                found[f"{statement.id}/{check.id}"] = (check.verdict, check.as_repaired, check.read_as)
    return found


def main(committed: Path, fresh: Path) -> int:
    old, new = verdicts(committed), verdicts(fresh)
    differences = [key for key in sorted(old.keys() | new.keys()) if old.get(key) != new.get(key)]
    for key in differences:
        print(f"{key}: committed {old.get(key)}, fresh {new.get(key)}")
    if differences:
        print("reports/ is out of date: run `lemmacheck report --mutate`, then `lemmacheck report`")
    else:
        print(f"reports/ agrees with a fresh run on all {len(new)} entries")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
