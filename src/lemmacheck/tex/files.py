"""The files of a submission. It is untrusted, so this is the only way to them, and it has no way out.

A name is reduced to one relative to the top before it is used, and a link is followed only if it stays
inside. An archive is read into memory within fixed bounds, and nothing is written.
"""

from __future__ import annotations

import gzip
import io
import lzma
import os
import posixpath
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Protocol

from lemmacheck.errors import InputError
from lemmacheck.files import MAX_BYTES, decode, read_text

MAX_FILES = 10_000
MAX_UNPACKED = 500_000_000
MAX_KEPT = 100_000_000
ROOT_SUFFIXES = (".tex", ".ltx", ".latex")
_NOT_TEXT = re.compile(r"\.(pdf|png|jpe?g|gif|e?ps|svg|tiff?|mp4|zip|gz|dvi|otf|ttf|mat|npy|pkl)$", re.I)
_DAMAGED = (OSError, EOFError, RuntimeError, UnicodeError, zlib.error, lzma.LZMAError)
_PDF_ADVICE = (
    "formulas cannot be read reliably from a PDF. Ask the authors for the LaTeX source; "
    'for a paper on arXiv, it is the download called "TeX Source"'
)


class Outside(Exception):
    """A name leads out of the folder or archive."""


class Files(Protocol):
    def find(self, name: str) -> str | None:
        """The file's name as it is stored, whatever the case of its letters."""

    def read(self, name: str) -> str: ...

    def names(self) -> Iterator[str]: ...


def _inside(name: str) -> str:
    name = posixpath.normpath(name.replace("\\", "/"))
    if name.split("/")[0] in ("", "..", "~") or re.match(r"[A-Za-z]:", name):
        raise Outside
    return name


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) for part in name.split("/"))


class Folder:
    def __init__(self, top: Path) -> None:
        self.top = top.resolve()
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, name: str) -> str | None:
        name = _inside(name)
        path = self.top
        for part in name.split("/"):
            if not os.path.lexists(path / part):
                part = self._listing(path).get(part.lower(), "")
            if not part:
                return None
            path /= part
            if not Path(os.path.realpath(path)).is_relative_to(self.top):
                raise Outside
        return path.relative_to(self.top).as_posix() if os.path.isfile(path) else None

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {name.lower(): name for name in sorted(os.listdir(folder))}
            except OSError:
                self._listings[folder] = {}
        return self._listings[folder]

    def read(self, name: str) -> str:
        return read_text(self.top / name)

    def names(self) -> Iterator[str]:
        count = 0
        for folder, folders, names in os.walk(self.top):
            folders[:] = sorted(name for name in folders if not _is_hidden(name))
            count += len(names) + 1
            if count > MAX_FILES:
                raise InputError(f"{self.top}: holds over {MAX_FILES:,} files; name the root with --main")
            for path in sorted(Path(folder, name) for name in names if not _is_hidden(name)):
                if os.path.isfile(path) and Path(os.path.realpath(path)).is_relative_to(self.top):
                    yield path.relative_to(self.top).as_posix()


class Archive:
    def __init__(self, path: Path, magic: bytes) -> None:
        self.path = path
        self.members: dict[str, bytes] = {}
        self._count = self._kept = 0
        try:
            if magic.startswith(b"PK"):
                self._unzip()
            elif magic.startswith(b"\x1f\x8b"):
                with gzip.open(path) as stream:
                    self._untar(stream)
            else:
                with path.open("rb") as plain:
                    self._untar(plain)
        except (*_DAMAGED, zipfile.BadZipFile, tarfile.TarError) as error:
            cause = "it has a password" if "encrypted" in str(error) else str(error)
            raise InputError(f"{path}: the archive cannot be unpacked: {cause}") from None
        self._lowered = {name.lower(): name for name in self.members}

    def _unzip(self) -> None:
        with zipfile.ZipFile(self.path) as archive:
            self._check(sum(member.file_size for member in archive.infolist()))
            for member in archive.infolist():
                self._count += 1
                self._check(0)
                if not (member.is_dir() or stat.S_ISLNK(member.external_attr >> 16)):
                    with archive.open(member) as stream:
                        self._keep(member.filename, stream)

    def _untar(self, stream: io.BufferedIOBase) -> None:
        start = stream.read(512)
        stream.seek(0)
        if start[257:262] != b"ustar" and not re.fullmatch(rb"[0-7 ]{6,7}[\0 ]{1,2}", start[148:156]):
            if start.startswith(b"%PDF"):
                raise InputError(f"{self.path}: {_PDF_ADVICE}")
            name = self.path.name.removesuffix(".gz").removesuffix(".tex")
            self._keep(f"{name}.tex", stream)
            return
        with tarfile.open(fileobj=_Bounded(stream, self), mode="r|") as archive:  # type: ignore[call-overload]
            for member in archive:
                self._count += 1
                self._check(member.offset_data + member.size)
                if member.isfile():
                    self._keep(member.name, archive.extractfile(member))

    def _check(self, unpacked: int) -> None:
        if self._count > MAX_FILES:
            raise InputError(f"{self.path}: holds more than the limit of {MAX_FILES:,} files")
        if unpacked > MAX_UNPACKED or self._kept > MAX_KEPT:
            raise InputError(
                f"{self.path}: unpacks to more than the limit of {MAX_UNPACKED // 10**6} MB, "
                f"or {MAX_KEPT // 10**6} MB without pictures; unpack it yourself and give the folder"
            )

    def _keep(self, name: str, stream: IO[bytes] | io.BufferedIOBase) -> None:
        try:
            name = _inside(name)
        except Outside:
            return
        self.members[name] = b"" if _NOT_TEXT.search(name) else stream.read(MAX_BYTES + 1)
        self._kept += len(self.members[name])
        self._check(0)

    def find(self, name: str) -> str | None:
        name = _inside(name)
        return name if name in self.members else self._lowered.get(name.lower())

    def read(self, name: str) -> str:
        if len(self.members[name]) > MAX_BYTES:
            raise InputError(f"{name}: larger than the limit of {MAX_BYTES // 10**6} MB")
        return decode(self.members[name], name)

    def names(self) -> Iterator[str]:
        return (name for name in sorted(self.members) if not _is_hidden(name))


class _Bounded:
    """Counts what tarfile unpacks, the headers included."""

    def __init__(self, stream: io.BufferedIOBase, archive: Archive) -> None:
        self.stream = stream
        self.archive = archive

    def read(self, size: int) -> bytes:
        self.archive._check(self.stream.tell())
        return self.stream.read(size)


def open_source(source: Path, main: str | None) -> tuple[Files, str, list[str]]:
    """The files, the root among them, and the other files that could have been the root."""
    files: Files
    if os.path.isdir(source):
        files = Folder(source)
    else:
        magic = _magic(source)
        if magic.startswith(b"%PDF") or source.suffix.lower() == ".pdf":
            raise InputError(f"{source}: {_PDF_ADVICE}")
        if magic.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")) or magic[257:262] == b"ustar":
            files = Archive(source, magic)
        elif source.suffix.lower() in (".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".bz2", ".xz"):
            raise InputError(f"{source}: not a zip, tar or gzip archive; unpack it and give the folder")
        elif main is not None and main != source.name:
            raise InputError(f"{source}: --main goes with a folder or an archive, and this is a file")
        else:
            named = Path(os.path.realpath(source))
            return Folder(named.parent), named.name, []
    if main is not None:
        return files, _named_root(files, source, main), []
    root, *others = _roots(files, source)
    return files, root, others


def _magic(path: Path) -> bytes:
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"{path}: not a file or a folder")
    try:
        with path.open("rb") as stream:
            return stream.read(512)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def _named_root(files: Files, source: Path, main: str) -> str:
    try:
        found = files.find(main) or files.find(f"{main}.tex")
    except Outside:
        raise InputError(f"--main {main}: name a file inside {source}, relative to it") from None
    if found:
        return found
    matches = [name for name in files.names() if name.endswith((f"/{main}", f"/{main}.tex"))]
    if len(matches) != 1:
        raise InputError(f"--main {main}: {source} has no such file")
    return matches[0]


_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\]]{0,999}\]\s*)?\{([^{}]{0,99})\}")
_INPUT = re.compile(r"\\(?:input|include|subfile|(?:sub)?import\{[^{}]{0,999}\})\s*\{?\s*([^{}\s\\]+)")
_NOT_PAPERS = ("standalone", "subfiles", "beamer", "letter", "moderncv", "a0poster", "tikzposter")
_SIDE_FILE = re.compile(r"supp|appendi|respon|rebut|reply|cover|letter|template|poster|slides|diff|old", re.I)


def _roots(files: Files, source: Path) -> list[str]:
    """Whole documents that no file inputs, likeliest first: by class, by name, then by how much they hold."""
    names = list(files.names())
    texts = {}
    for name in names:
        if name.lower().endswith(ROOT_SUFFIXES):
            try:
                texts[name] = _COMMENT.sub("", files.read(name))
            except InputError:
                texts[name] = ""
    if not texts:
        has_pdf = any(name.lower().endswith(".pdf") for name in names)
        raise InputError(f"{source}: holds no .tex file" + (f", and {_PDF_ADVICE}" if has_pdf else ""))
    inputs = {name: _inputs(name, texts) for name in texts}
    used = {child for name, children in inputs.items() for child in children if child != name}
    whole = {name for name, text in texts.items() if "\\begin{document}" in text or _CLASS.search(text)}
    roots = [name for name in texts if name not in used and whole & {name, *inputs[name]}]
    roots = roots or sorted(whole) or [name for name in texts if name not in used]
    if not whole and len(roots) != 1:
        raise InputError(f"{source}: no file has a \\documentclass; name the root file with --main")

    def is_paper(name: str) -> bool:
        found = _CLASS.search(texts[name])
        return not (found and found[1].strip() in _NOT_PAPERS)

    def rank(name: str) -> tuple[bool, bool, int]:
        stem = posixpath.splitext(posixpath.basename(name))[0].lower()
        size = sum(len(texts[each]) for each in {name, *inputs[name]})
        return bool(_SIDE_FILE.search(name)), stem not in ("main", "ms", "paper"), -size

    return sorted([name for name in roots if is_paper(name)] or roots, key=rank)


def _inputs(name: str, texts: dict[str, str]) -> set[str]:
    paths = (posixpath.join(posixpath.dirname(name), each) for each in _INPUT.findall(texts[name]))
    candidates = (posixpath.normpath(path + suffix) for path in paths for suffix in ("", ".tex"))
    return {candidate for candidate in candidates if candidate in texts}
