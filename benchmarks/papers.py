"""Review real papers: how many proof steps are read, follow and are flagged, and how many slips are found.

    uv run python benchmarks/papers.py FOLDER [--papers KEY ...] [--slips] [--planted 200] [--keep FOLDER]

FOLDER holds each source of data/papers.tsv and data/slips.jsonl as OWNER+REPOSITORY/COMMIT/. Each review
runs cold, in one process of its own, so its time is processor time and its memory is that process's peak.
"""

import argparse
import csv
import difflib
import json
import random
import re
import resource
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, fields, is_dataclass, replace
from pathlib import Path

from lemmacheck.reviewing.results import Review, Status, Step
from lemmacheck.reviewing.run import review_outline
from lemmacheck.tex.outline import Link, Outline, Place
from lemmacheck.tex.read import read_paper

DATA = Path(__file__).parent / "data"
#: One-token changes of a formula's text: a sign, a digit, a dropped square.
CHANGES = [
    (r"(?<=[\w})\]|] )\+|(?<=[\w})\]|])\+", lambda found: "-"),
    (r"(?<=[\w})\]|] )-|(?<=[\w})\]|])-", lambda found: "+"),
    (r"(?<![\d.a-zA-Z])[1-8](?![\d.])", lambda found: str(int(found[0]) + 1)),
    (r"\^(?:2|\{2\})", lambda found: ""),
]


def outline_of(folder: Path, repository: str, commit: str, main: str) -> Outline:
    return read_paper(folder / repository.replace("/", "+") / commit, main)


def is_link(step: Step) -> bool:
    return step.place == "proof" and step.display


def measured(folder: Path, row: dict[str, str]) -> tuple[Review, float, float]:
    start = time.process_time()
    review = review_outline(outline_of(folder, row["repo"], row["commit"], row["path"]))
    return review, time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def papers(
    folder: Path, rows: list[dict[str, str]], pool: ProcessPoolExecutor, keep: Path | None
) -> dict[str, Review]:
    columns = ["links", "read", "given", "follow", "flagged", "steps", "all flags"]
    print(f"{'paper':10}" + "".join(f"{name:>10}" for name in [*columns, "seconds", "MB"]))
    total: Counter[str] = Counter()
    reviews = {}
    for row, (review, seconds, memory) in zip(
        rows, pool.map(measured, [folder] * len(rows), rows), strict=True
    ):
        links = Counter(step.status for step in review.steps if is_link(step))
        counts = [links.total(), links.total() - links[Status.UNREAD], links[Status.GIVEN]]
        counts += [links[Status.FOLLOWS], links[Status.SLIP], len(review.steps), len(review.slips)]
        total.update(dict(zip(columns, counts, strict=True)))
        print(f"{row['key']:10}" + "".join(f"{n:10.0f}" for n in [*counts, seconds, memory]), flush=True)
        reviews[row["key"]] = review
        if keep:
            keep.mkdir(parents=True, exist_ok=True)
            lines = [json.dumps(asdict(step)) + "\n" for step in review.steps]
            (keep / f"{row['key']}.jsonl").write_text("".join(lines))
    print(f"{'all':10}" + "".join(f"{total[name]:10}" for name in columns))
    print(f"{'%':10}" + "".join(f"{100 * total[name] / total['links']:10.1f}" for name in columns[:5]))
    return reviews


def real_slip(folder: Path, slip: dict) -> tuple[list[Step], bool]:
    """The steps on the slip's lines, and whether a flag among them is still there after the authors' mend."""
    lines = Place(slip["file"], slip["first_line"], slip["last_line"])
    before = review_outline(outline_of(folder, slip["repo"], slip["commit"], slip["main"]), only=[lines])
    if not before.slips:
        return list(before.steps), False
    old, new = (
        (folder / slip["repo"].replace("/", "+") / slip[commit] / slip["file"]).read_bytes().splitlines()
        for commit in ("commit", "fixed_in")
    )
    blocks = difflib.SequenceMatcher(None, old, new).get_opcodes()
    line = next(lines.line + moved - start for _, start, end, moved, _ in blocks if start < lines.line <= end)
    near = Place(slip["file"], line, line + lines.last_line - lines.line)
    after = review_outline(outline_of(folder, slip["repo"], slip["fixed_in"], slip["main"]), only=[near])
    return list(before.steps), bool(after.slips)


def real_slips(folder: Path, pool: ProcessPoolExecutor) -> None:
    slips = [json.loads(line) for line in (DATA / "slips.jsonl").read_text().splitlines()]
    flagged = mended = passed = 0
    for number, (steps, stays) in enumerate(pool.map(real_slip, [folder] * len(slips), slips)):
        statuses = [step.status for step in steps]
        flagged += Status.SLIP in statuses
        mended += Status.SLIP in statuses and not stays
        passed += Status.FOLLOWS in statuses and set(statuses) <= {Status.FOLLOWS, Status.GIVEN}
        print(
            f"{number:3} {slips[number]['slip'][:56]:56} {' '.join(statuses)}{' (stays)' * stays}", flush=True
        )
    print(f"{len(slips)} real slips: {flagged} flagged, {mended} of them not after the mend; {passed} follow")


def with_link(part: object, place: Place, old: str, right: str) -> object:
    """A part of an outline, in which one link has another right side."""
    if isinstance(part, Link):
        return replace(part, right=right) if part.place == place and old.endswith(part.latex) else part
    if isinstance(part, tuple):
        return tuple(with_link(item, place, old, right) for item in part)
    if is_dataclass(part) and not isinstance(part, Place | type):
        return replace(
            part, **{f.name: with_link(getattr(part, f.name), place, old, right) for f in fields(part)}
        )
    return part


def links_in(part: object) -> Iterator[Link]:
    if isinstance(part, Link):
        yield part
    elif isinstance(part, tuple):
        for item in part:
            yield from links_in(item)
    elif is_dataclass(part):
        yield from links_in(tuple(getattr(part, field.name) for field in fields(part)))


def plant(folder: Path, row: dict[str, str], steps: list[tuple[Step, int]]) -> list[Step]:
    """Each step with one token of its right side changed. Equations only: a changed bound may be true."""
    outline = outline_of(folder, row["repo"], row["commit"], row["path"])
    found = []
    for step, seed in steps:
        place = Place(step.file, step.line, step.last_line)
        link = next(
            each for each in links_in(outline.body) if each.place == place and step.latex.endswith(each.latex)
        )
        match, change = random.Random(seed).choice(_changes(link.right))
        right = link.right[: match.start()] + change(match) + link.right[match.end() :]
        changed = replace(outline, body=with_link(outline.body, place, step.latex, right))
        review = review_outline(changed, only=[place])
        found += [each for each in review.steps if each.latex == step.latex.removesuffix(link.right) + right][
            :1
        ]
    return found


def _changes(latex: str) -> list:
    return [(match, change) for pattern, change in CHANGES for match in re.finditer(pattern, latex)]


def planted(folder: Path, rows: list[dict[str, str]], reviews: dict[str, Review], count: int, pool) -> None:
    following = [
        (row["key"], step)
        for row in rows
        for step in reviews[row["key"]].steps
        if is_link(step) and step.status is Status.FOLLOWS and _changes(step.latex.rpartition("=")[2])
        if " = " in step.latex and not re.search(r" (?:\\[lg]eq?|<|>) ", step.latex)
    ]
    chooser = random.Random(0)
    chosen = [(*chooser.choice(following), seed) for seed in range(count)]
    work = [[(step, seed) for key, step, seed in chosen if key == row["key"]] for row in rows]
    steps = [step for found in pool.map(plant, [folder] * len(rows), rows, work) for step in found]
    statuses = Counter(step.status for step in steps)
    flagged, follow = statuses[Status.SLIP], statuses[Status.FOLLOWS]
    print(f"{len(steps)} planted slips: {flagged} flagged, {follow} still follow")
    for step in steps:
        if step.status is Status.FOLLOWS:
            print(f"  {step.file}:{step.line}  {step.latex}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--papers", nargs="*", help="the keys of the papers to review (default: all)")
    parser.add_argument("--slips", action="store_true", help="also look for the real slips")
    parser.add_argument("--planted", type=int, default=0, help="also plant this many slips")
    parser.add_argument("--keep", type=Path, help="write each review's steps to this folder, as JSON lines")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    with (DATA / "papers.tsv").open() as file:
        rows = [
            r
            for r in csv.DictReader(file, delimiter="\t")
            if options.papers is None or r["key"] in options.papers
        ]
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        reviews = papers(options.folder, rows, pool, options.keep) if rows else {}
        if options.slips:
            real_slips(options.folder, pool)
        if options.planted:
            planted(options.folder, rows, reviews, options.planted, pool)


if __name__ == "__main__":
    main()
