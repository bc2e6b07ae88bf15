"""Findings, and the answers of a review, kept on disk, one file for each key.

An entry is written atomically as soon as its check ends, so an interrupted run resumes and two runs can
share the folder. It carries a checksum, and the digests of the files that the check read. An entry that is
damaged, or whose files have changed, is a miss. A cache that cannot be written only costs time.
"""

import contextlib
import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from lemmacheck.claims.results import Finding
from lemmacheck.errors import InputError
from lemmacheck.files import write_atomically
from lemmacheck.prover.result import Verdict
from lemmacheck.runner.fingerprint import Fingerprints, digest

KEPT_DAYS = 30
_SUFFIX = ".finding"
T = TypeVar("T")


class _Entry(msgspec.Struct):
    finding: Finding
    reads: dict[str, str]


def default_folder() -> Path:
    if folder := os.environ.get("LEMMACHECK_CACHE"):
        return Path(folder)
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")) / "lemmacheck"


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.fingerprints = Fingerprints()

    def load(self, key: str, kind: type[T]) -> T | None:
        try:
            checksum, _, body = (self._folder / f"{key}{_SUFFIX}").read_bytes().partition(b"\n")
            intact = checksum == digest(key.encode() + body).encode()
            return msgspec.json.decode(body, type=kind) if intact else None
        except (OSError, ValueError, msgspec.DecodeError):
            return None

    def store(self, key: str, value: object) -> None:
        body = msgspec.json.encode(value)
        with contextlib.suppress(InputError):
            checksum = digest(key.encode() + body).encode()
            write_atomically(self._folder / f"{key}{_SUFFIX}", checksum + b"\n" + body)

    def get(self, key: str) -> Finding | None:
        if not (entry := self.load(key, _Entry)):
            return None
        unchanged = all(self.fingerprints.file(Path(name)) == known for name, known in entry.reads.items())
        return entry.finding if unchanged else None

    def put(self, key: str, finding: Finding, reads: Iterable[Path], loaded: int) -> None:
        """Store a finding, unless chance had a part in it, or a file changed after the time `loaded`."""
        decisions = filter(None, [finding.decision, finding.repair])
        if finding.interrupted or any(decision.verdict is Verdict.ERROR for decision in decisions):
            return
        digests = {str(path): self.fingerprints.file(path) for path in reads}
        if any(_modified(Path(name)) > loaded for name in digests):
            return
        self.store(key, _Entry(finding, digests))

    def prune(self) -> None:
        oldest = time.time_ns() - KEPT_DAYS * 86_400 * 10**9
        with contextlib.suppress(OSError):
            for entry in self._folder.glob(f"*{_SUFFIX}"):
                if _modified(entry) < oldest:
                    entry.unlink(missing_ok=True)


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns if path.is_file() else 0
    except OSError:
        return 0
