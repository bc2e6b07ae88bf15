"""`lemmacheck.review`: check the arguments, read the source, and have its steps decided."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from lemmacheck.errors import InputError
from lemmacheck.reviewing.notes import Notes, read_notes
from lemmacheck.reviewing.results import Review
from lemmacheck.reviewing.run import review_outline
from lemmacheck.runner.jobs import FULL_SECONDS, STEP_SECONDS, Settings
from lemmacheck.runner.limits import DEFAULT_MEGABYTES
from lemmacheck.runner.solving import Progress, Solver
from lemmacheck.tex.outline import Place
from lemmacheck.tex.read import read_paper

_LINES = re.compile(r"(.+):\s*(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?")


def review(
    source: str | Path,
    *,
    main: str | None = None,
    notes: str | Path | None = None,
    only: str | Sequence[str] = (),
    jobs: int | None = None,
    time_limit: float = STEP_SECONDS,
    memory_limit: int = DEFAULT_MEGABYTES,
    cache: bool = True,
    progress: Progress | None = None,
) -> Review:
    """Say which steps of a paper follow, which are probably slips, and which are left to read.

    `source` is a .tex file, a folder or an archive, and `main` its root file, if that is not plain. `notes`
    is the path of a notes file. With `only`, such as "main.tex:40-60", just those lines are decided. Each
    step has `time_limit` seconds, on one of `jobs` workers of `memory_limit` megabytes; `progress` is called
    with the number decided and the total. No report is written. Bad input raises `InputError`.
    """
    if not 0 < time_limit <= FULL_SECONDS:
        raise InputError(f"the time limit must be above 0 and at most {FULL_SECONDS} s, not {time_limit!r}")
    if jobs is not None and jobs < 1:
        raise InputError(f"the number of jobs must be at least 1, not {jobs!r}")
    asked = [_place(text) for text in ([only] if isinstance(only, str) else only)]
    known = Notes() if notes is None else read_notes(notes)
    outline = read_paper(Path(source), main)
    places = [replace(place, file=_file(place.file, outline.files)) for place in asked]
    settings = Settings(workers=jobs, seconds=time_limit, megabytes=memory_limit, cache=cache)
    with Solver(settings, progress) as solver:
        result = review_outline(outline, known, places, solver.solve)
    if solver.unfinished:
        notice = f"Steps left open by a limit or a fault, each with its reason: {solver.unfinished:,}."
        result = replace(result, notices=(notice, *result.notices))
    return result


def _place(text: str) -> Place:
    if not (match := _LINES.fullmatch(text.strip())):
        raise InputError(f"--only {text}: write FILE:FIRST-LAST or FILE:LINE, as in main.tex:40-60")
    first, last = int(match[2]), int(match[3] or match[2])
    if not 1 <= first <= last:
        raise InputError(f"--only {text}: lines count from 1, and the last may not come before the first")
    return Place(match[1], first, last)


def _file(typed: str, files: Sequence[str]) -> str:
    """The file of the source that is meant. Its path may be typed from a folder above or below the root."""
    path = PurePosixPath(typed.replace("\\", "/")).as_posix()
    if path in files:
        return path
    if longer := [file for file in files if path.endswith(f"/{file}")]:
        return max(longer, key=len)
    fitting = [file for file in files if f"/{file}".endswith((f"/{path}", f"/{path}.tex"))]
    if len(fitting) == 1:
        return fitting[0]
    close = fitting or difflib.get_close_matches(path, files, 3, cutoff=0)
    problem = "names more than one file" if fitting else "is not a file that the paper reads"
    raise InputError(f"--only: {typed} {problem}; did you mean {' or '.join(close)}?")
