"""Everything that a check's finding depends on, as a cache key.

The key covers the formula trees, the run's settings, lemmacheck's source, Python's version and the version
of every installed library. A check that runs a paper's Python also depends on the file that declares it, on
every file of the paper that this one imports (at any depth, inside functions too), and on all the paper's
definitions. Other files that its code was seen to read are recorded in the cache's entry.
"""

import ast
import hashlib
import os
import platform
import sys
from collections.abc import Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from lemmacheck.claims.checks import Derivation, FormulaCheck
from lemmacheck.claims.origin import Origin
from lemmacheck.claims.paper import Paper
from lemmacheck.formula.claim import Claim, Function
from lemmacheck.runner.jobs import Job


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _function(function: Function) -> tuple[Any, ...]:
    return function.name, function.params, function.domain, function.body, function.takes


def _claim(claim: Claim | None) -> tuple[Any, ...] | None:
    return (claim.conclusion, claim.given, [_function(f) for f in claim.functions]) if claim else None


def runs_python(job: Job) -> bool:
    premises = job.check.premises if isinstance(job.check, Derivation) else ()
    claims = filter(None, [job.check.claim, job.check.repaired, *(premise.claim for premise in premises)])
    functions = [function for claim in claims for function in claim.functions]
    functions += [function for premise in premises for function in premise.functions]
    return any(f.evaluate for f in functions) or not isinstance(job.check, FormulaCheck | Derivation)


class Fingerprints:
    """The digests for one run. Each file is read once."""

    def __init__(self) -> None:
        self.file = cache(self._file)
        self._definitions = cache(self._all_definitions)
        self._imports = cache(self._direct_imports)

    @staticmethod
    def _file(path: Path) -> str:
        try:
            return digest(path.read_bytes()) if path.is_file() else "not a file"
        except OSError:
            return "unreadable"

    @cached_property
    def _environment(self) -> str:
        package = Path(__file__).parents[1]
        source = [
            (str(p.relative_to(package)), self.file(p))
            for p in sorted(package.rglob("*.*"))
            if "__pycache__" not in p.parts
        ]
        libraries = [
            name
            for folder in sys.path
            if os.path.isdir(folder)
            for name in os.listdir(folder)
            if name.endswith((".dist-info", ".egg-info"))
        ]
        return digest(repr((source, sorted(set(libraries)), sys.version, platform.machine())).encode())

    def of_text(self, question: str) -> str:
        """The key of work that its text alone determines."""
        return digest(f"{self._environment} {question}".encode(errors="backslashreplace"))

    def key(self, job: Job, seed: int, full: bool) -> str:
        check = job.check
        parts: list[Any] = [self._environment, seed, _claim(job.variant), type(check).__name__]
        parts += [_claim(check.claim), _claim(check.repaired), check.erratum is None, job.sympy]
        if isinstance(check, FormulaCheck):
            parts += [check.at, check.cases, check.effort, check.draft]
        if isinstance(check, Derivation):
            parts += [check.induction, check.effort, check.taking, *map(_function, check.functions)]
            parts += [(p.id, _claim(p.claim), p.values, p.when) for p in check.premises]
            parts += [_function(function) for premise in check.premises for function in premise.functions]
        if runs_python(job):
            parts += [full, job.paper.source, job.id, check.file, self._definitions(job.paper)]
            parts += [(path, self.file(path)) for path in sorted(self.files(job))]
        return digest(repr(parts).encode())

    def files(self, job: Job) -> set[Path]:
        """The paper's own files that the job's code depends on."""
        origin = job.paper.origin
        if origin is None or not runs_python(job):
            return set()
        pending = [*filter(None, [job.check.file]), *job.paper.context.evaluator_files]
        pending += [file for s in job.paper.statements.values() for file in s.context.evaluator_files]
        found: set[Path] = set()
        while pending:
            if (file := pending.pop()) not in found:
                found.add(file)
                pending += self._imports(file, origin)
        return found

    @staticmethod
    def _all_definitions(paper: Paper) -> str:
        contexts = [paper.context, *(statement.context for statement in paper.statements.values())]
        return digest(repr([_function(function) for c in contexts for function in c.own]).encode())

    @staticmethod
    def _direct_imports(file: Path, origin: Origin) -> list[Path]:
        """The paper's files whose name stands in an import of this one; all of them if that is unclear."""
        try:
            tree = ast.parse(file.read_bytes())
        except (OSError, SyntaxError, ValueError):
            return list(origin.members)
        names = set(_imported_names(tree))
        if "importlib" in names or "__import__" in names:
            return list(origin.members)
        beside = [path for folder in origin.folders for name in names for path in folder.glob(f"{name}.py")]
        return beside + [
            member
            for member in origin.members
            if names & {member.stem, member.parent.name} and member.parent not in origin.folders
        ]


def _imported_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            dotted = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
            yield from (name for path in dotted for name in path.split(".") if name.isidentifier())
        elif isinstance(node, ast.Name) and node.id == "__import__":
            yield node.id
