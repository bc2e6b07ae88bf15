"""Reading users' text files, and writing files so that a reader never sees half of one."""

import os
import unicodedata
import uuid
from pathlib import Path

import charset_normalizer

from lemmacheck.errors import InputError

MAX_BYTES = 20_000_000


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB")
    return decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """UTF-8, marked UTF-16 or Western text, with no byte-order mark, Unix line ends, and in NFC."""
    # Formulas do not look like prose, so an encoding is chosen by whether it fits, with no sample to score.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252", "latin_1"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    text = str(match)
    if match is None or "\0" in text:
        raise InputError(f"{name}: holds a NUL byte, so it is not text; save it as UTF-8")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def write_atomically(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Write the whole file or nothing. With `overwrite=False`, an existing file is an error."""
    data = content.encode() if isinstance(content, str) else content
    temporary = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            temporary.write_bytes(data)
            if not overwrite:
                path.touch(exist_ok=False)
            os.replace(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        if isinstance(error, FileExistsError) and path.exists():
            raise InputError(f"{path} already exists, and is left as it is") from None
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
