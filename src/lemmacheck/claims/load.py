"""Finding papers, and loading them from a TOML file, a Python file, or a folder with a `paper.py`."""

import traceback
from functools import cache
from pathlib import Path

from lemmacheck.claims.origin import Origin
from lemmacheck.claims.paper import Paper
from lemmacheck.claims.premises import link
from lemmacheck.errors import InputError

ROOT_FILE = "paper.py"


def shipped_sources() -> dict[str, Path]:
    """The papers that come with lemmacheck: inside the package in a wheel, beside `src` in a checkout."""
    package = Path(__file__).resolve().parents[1]
    proofs = package / "proofs" if (package / "proofs").is_dir() else package.parents[1] / "proofs"
    return {root.parent.name: root.parent for root in sorted(proofs.glob(f"*/{ROOT_FILE}"))}


@cache
def shipped(id: str) -> Paper:
    return load(shipped_sources()[id])


def source_of(path: Path) -> Path:
    """The folder of the paper that a path lies in, or else the path itself."""
    path = path.resolve()
    folder = path.parent if path.suffix == ".py" and not path.is_dir() else path
    if folder.parent.name == "numerics" and (twin := _twin(folder, "proofs")).joinpath(ROOT_FILE).is_file():
        return twin
    return folder if (folder / ROOT_FILE).is_file() else path


def _twin(folder: Path, name: str) -> Path:
    return folder.parent.parent / name / folder.name


def load(source: Path) -> Paper:
    """Load the paper at a path from `source_of`. A mistake that spares the rest is recorded in it."""
    if source.is_dir():
        paper = _load_folder(source)
    elif source.suffix.lower() == ".toml":
        from lemmacheck.claims.toml_file import load_toml

        paper = load_toml(source)
    elif source.suffix == ".py":
        paper = _load_root(Origin([source.parent]), source)
    elif source.suffix.lower() == ".tex":
        raise InputError(
            f"{source}: draft a claim file first: lemmacheck new claims.toml --from {source.name}"
        )
    else:
        raise InputError(f"{source}: a claim file's name ends in .toml or .py")
    paper.source = source
    link(paper)
    paper.check_references()
    return paper


def _load_folder(folder: Path) -> Paper:
    folders = [folder]
    if folder.parent.name == "proofs" and _twin(folder, "numerics").is_dir():
        folders.append(_twin(folder, "numerics"))
    origin = Origin(folders)
    paper = _load_root(origin, folder / ROOT_FILE)
    seen: dict[str, Path] = {}
    for file in (file for place in folders for file in sorted(place.glob("*.py"))):
        if seen.setdefault(file.name, file) != file:
            paper.mistakes.append(f"{file}: has the same name as {seen[file.name]}; rename one")
        elif not file.name.startswith(("_", ".", "test_")) and file.name != "conftest.py":
            try:
                origin.execute(file)
            except (Exception, SystemExit) as error:
                paper.mistakes.append(describe(error, origin, file))
    return paper


def _load_root(origin: Origin, file: Path) -> Paper:
    """The one `Paper` that the file makes. What was declared before an exception is kept."""
    problem = None
    try:
        names = vars(origin.execute(file))
    except (Exception, SystemExit) as error:
        problem = describe(error, origin, file)
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        names = next((f.f_globals for f in frames if f.f_code.co_filename == str(file)), {})
    papers = {value for value in names.values() if isinstance(value, Paper)}
    if len(papers) != 1:
        raise InputError(problem or f"{file}: must make exactly one Paper, and makes {len(papers)}")
    paper = papers.pop()
    paper.origin = origin
    if problem:
        paper.mistakes.append(problem)
    return paper


def describe(error: BaseException, origin: Origin | None, file: Path) -> str:
    """An exception in a paper's code, with the last line of that code that it passed through."""
    place = str(file)
    for frame, line in traceback.walk_tb(error.__traceback__):
        if origin and Path(frame.f_code.co_filename).parent in origin.folders:
            place = f"{frame.f_code.co_filename}, line {line}"
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{place}: {cause}"
