"""Compare the numbers of statements and equations with pdflatex's.

    python benchmarks/numbering.py papers.tsv FOLDER [--answers DIR]
    python benchmarks/numbering.py --fixtures tests/data/numbering

FOLDER holds each paper of the table at OWNER+REPO/COMMIT/. Each is compiled in a copy, with draft graphics
and no shell escape. A picture's file, and a package that is not installed, are replaced by empty ones. Every
label in the .aux files is compared, and those that lemmacheck did not find are counted too.
"""

import argparse
import csv
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from lemmacheck.tex.outline import Aside, Block, Maths, Proof, Statement
from lemmacheck.tex.read import read_paper

LABEL = re.compile(r"\\newlabel\{([^{}]*)\}\{\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")
MISSING = re.compile(r"File `([^'/]+\.(?:sty|tex))' not found")
INTERNAL = re.compile(r".*@cref|(sub@|thmt@@|tocindent|acro:|LastPage|TotPages|jmlr|RF\d).*")


def pdflatex_numbers(folder: Path, main: str) -> dict[str, str]:
    """What each label prints."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "paper"), ignore=shutil.ignore_patterns("*.aux")))
        for path in copy.rglob("*.tex"):
            if path.is_file() and path.read_bytes().lstrip().startswith(rb"\begin{tikzpicture}"):
                path.write_text("")
        root = copy / main
        start = rf"\PassOptionsToPackage{{draft}}{{graphicx}}\input{{{root.name}}}"
        command = [
            "pdflatex",
            "-interaction=nonstopmode",
            "-no-shell-escape",
            "-draftmode",
            "-jobname=oracle",
        ]
        for _ in range(20):
            run = subprocess.run(
                [*command, start], cwd=root.parent, capture_output=True, timeout=600, input=b""
            )
            log = run.stdout.decode("latin-1")
            missing = MISSING.findall(log)
            if "Emergency stop" not in log or not missing:
                if "Fatal error" in log:
                    print(f"{main}: pdflatex stopped early, so only the labels up to there are compared")
                break
            (root.parent / missing[-1]).touch()
        subprocess.run([*command, start], cwd=root.parent, capture_output=True, timeout=600, input=b"")
        text = "".join(path.read_text("latin-1") for path in sorted(copy.rglob("*.aux")))
    numbers = {label: re.sub(r"\\[a-zA-Z@]+ *|[{}$]", "", number) for label, number in LABEL.findall(text)}
    return {label: number.strip() for label, number in numbers.items() if not INTERNAL.fullmatch(label)}


def numbered(blocks: Iterable[Block]) -> Iterator[tuple[str, str]]:
    for block in blocks:
        if isinstance(block, Maths):
            yield from ((label, "equations") for label in block.labels if block.numbers)
        if isinstance(block, Statement) and block.number:
            yield from ((label, "statements") for label in block.labels)
        if isinstance(block, Statement | Proof | Aside):
            yield from numbered(block.body)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, nargs="?")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--answers", type=Path, help="Keep pdflatex's answers here, for the next run.")
    parser.add_argument("--fixtures", action="store_true", help="Write the answers for each file of FOLDER.")
    options = parser.parse_args()
    if options.fixtures:
        for path in sorted(options.folder.glob("*.tex")):
            answers = pdflatex_numbers(options.folder, path.name)
            path.with_suffix(".json").write_text(json.dumps(answers, indent=1) + "\n")
        return
    right, total = Counter(), Counter()
    for row in csv.DictReader(options.table.read_text().splitlines(), delimiter="\t"):
        folder = options.folder / row["repo"].replace("/", "+") / row["commit"]
        kept = options.answers and options.answers / f"{row['key']}.json"
        expected = json.loads(kept.read_text()) if kept and kept.exists() else None
        expected = pdflatex_numbers(folder, row["path"]) if expected is None else expected
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(expected))
        outline = read_paper(folder, row["path"])
        kinds = dict(numbered(outline.body))
        wrong = []
        for label, number in expected.items():
            found = outline.numbers.get(label.strip())
            kind = kinds.get(label.strip(), "labels not found" if found is None else "other labels")
            total[kind] += 1
            if found is not None and re.sub(r"\\[a-zA-Z]+ *|[{}$]", "", found) == number:
                right[kind] += 1
            else:
                wrong.append(f"    {kind}: {label} is {number}, not {found}")
        print(f"{row['key']}: {len(expected) - len(wrong)} of {len(expected)} labels", *wrong[:8], sep="\n")
    for kind, count in sorted(total.items()):
        print(f"{kind}: {right[kind]} of {count} agree")


if __name__ == "__main__":
    main()
