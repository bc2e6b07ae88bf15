"""Running a paper's Python files from a path, and noting every other file that its code reads.

The files form a package of their own, so they can import each other relatively. No bytecode is written:
Python judges it by size and by the second, and would miss a quick edit of one digit.
"""

import contextlib
import importlib
import importlib.machinery
import importlib.util
import inspect
import itertools
import os
import site
import sys
import sysconfig
import time
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

_serial = itertools.count()
_active: list["Origin"] = []


class Origin:
    """The package made of the Python files in `folders`."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(folders)
        self.started = time.time_ns()
        self.reads: set[Path] = set()  # all files opened by this code in this process, but the libraries'
        self.members: set[Path] = set()  # the files of the package that have been imported
        self._name = f"_lemmacheck_paper_{next(_serial)}"
        self._siblings: dict[str, ModuleType] = {}
        spec = importlib.machinery.ModuleSpec(self._name, None, is_package=True)
        spec.submodule_search_locations = [str(folder) for folder in folders]
        self.package = sys.modules[self._name] = importlib.util.module_from_spec(spec)
        importlib.invalidate_caches()

    def execute(self, file: Path) -> ModuleType:
        """Import one file, unless another has imported it already."""
        name = f"{self._name}.{file.stem.replace('.', '_')}"
        try:
            if name not in sys.modules:
                spec = importlib.util.spec_from_file_location(name, file)
                assert spec and spec.loader
                sys.modules[name] = importlib.util.module_from_spec(spec)
                with self.running():
                    spec.loader.exec_module(sys.modules[name])
            return sys.modules[name]
        finally:
            inside = [m for n, m in list(sys.modules.items()) if n.startswith(f"{self._name}.")]
            self.members |= {Path(module.__file__) for module in inside if module.__file__}

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Let the paper's code run: it can import the modules beside it, and prints to standard error.

        Those modules are put away afterwards, since another paper may have a `helpers.py` of its own.
        """
        _watch_files()
        folders = [str(folder) for folder in self.folders]
        before, writes_none = set(sys.modules), sys.dont_write_bytecode
        sys.path += folders
        sys.modules.update(self._siblings)
        sys.dont_write_bytecode = True
        _active.append(self)
        try:
            with contextlib.redirect_stdout(sys.stderr):
                yield
        finally:
            _active.pop()
            sys.dont_write_bytecode = writes_none
            for folder in folders:
                sys.path.remove(folder)
            for name in set(sys.modules) - before:
                file = getattr(sys.modules[name], "__file__", None) or ""
                if not name.startswith(self._name) and file.startswith(tuple(folders)) and not _library(file):
                    self._siblings[name] = sys.modules.pop(name)


def calling_file() -> Path | None:
    """The claim file that is making a declaration: the nearest module whose top level is running."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return Path(frame.f_code.co_filename) if frame else None


@cache
def _library_folders() -> tuple[str, ...]:
    folders = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    folders += [*site.getsitepackages(), site.getusersitepackages(), str(Path(__file__).parents[1])]
    return (*(os.path.join(folder, "") for folder in folders), "/proc/", "/sys/", "/dev/null")


def _library(file: str) -> bool:
    return file.startswith(_library_folders())


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not _active or isinstance(arguments[0], int):
        return
    file = os.path.abspath(os.fsdecode(arguments[0]))
    if _library(file) or arguments[2] & os.O_WRONLY:
        return
    if file.endswith(".pyc") and "__pycache__" in file:
        folder, name = os.path.split(file)
        file = os.path.join(os.path.dirname(folder), name.partition(".")[0] + ".py")
    _active[-1].reads.add(Path(file))


@cache
def _watch_files() -> None:
    _library_folders()
    sys.addaudithook(_note)
