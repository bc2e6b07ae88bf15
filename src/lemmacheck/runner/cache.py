"""Findings kept on disk, one file for each key.

An entry is written atomically as soon as its check ends, so an interrupted run resumes and two runs can
share the folder. It carries a checksum, and the digests of the files that the check read. An entry that is
damaged, or whose files have changed, is a miss. A cache that cannot be written only costs time.
"""

import contextlib
import os
import time
from collections.abc import Iterable
from pathlib import Path

import msgspec

from lemmacheck.claims.results import Finding
from lemmacheck.errors import InputError
from lemmacheck.files import write_atomically
from lemmacheck.prover.result import Verdict
from lemmacheck.runner.fingerprint import Fingerprints, digest

KEPT_DAYS = 30
_SUFFIX = ".finding"


class _Entry(msgspec.Struct):
    key: str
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

    def get(self, key: str) -> Finding | None:
        try:
            checksum, _, body = (self._folder / f"{key}{_SUFFIX}").read_bytes().partition(b"\n")
            if checksum != digest(body).encode():
                return None
            entry = msgspec.json.decode(body, type=_Entry)
        except (OSError, ValueError, msgspec.DecodeError):
            return None
        unchanged = all(self.fingerprints.file(Path(name)) == known for name, known in entry.reads.items())
        return entry.finding if unchanged and entry.key == key else None

    def put(self, key: str, finding: Finding, reads: Iterable[Path], loaded: int) -> None:
        """Store a finding, unless chance had a part in it, or a file changed after the time `loaded`."""
        decisions = filter(None, [finding.decision, finding.repair])
        if finding.interrupted or any(decision.verdict is Verdict.ERROR for decision in decisions):
            return
        digests = {str(path): self.fingerprints.file(path) for path in reads}
        if any(_modified(Path(name)) > loaded for name in digests):
            return
        body = msgspec.json.encode(_Entry(key, finding, digests))
        with contextlib.suppress(InputError):
            write_atomically(self._folder / f"{key}{_SUFFIX}", digest(body).encode() + b"\n" + body)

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
