"""Reading users' text files, and writing files so that a reader never sees half of one."""

import codecs
import os
import unicodedata
import uuid
from pathlib import Path

from lemmacheck.errors import InputError

MAX_BYTES = 20_000_000


def read_text(path: Path) -> str:
    """The text of a UTF-8 (or marked UTF-16) file, with no byte-order mark, Unix line ends, and in NFC."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 10**6} MB")
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if marked else "utf-8-sig")
    except UnicodeDecodeError:
        text = _decode_windows(path, data)
    if "\0" in text:
        raise InputError(f"{path}: holds a NUL byte, so it is not text; save it as UTF-8")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode_windows(path: Path, data: bytes) -> str:
    """Read Windows-1252, if all that is not ASCII would be letters and punctuation, which no formula uses."""
    text = data.decode("cp1252", errors="replace")
    mixed = not data.decode("utf-8", errors="ignore").isascii()
    for position, character in enumerate(text):
        harmless = ("À" <= character <= "ž" and character.isalpha()) or character in "‘’“”–—…«»§©\xa0"
        if not character.isascii() and (mixed or not harmless):
            line = text.count("\n", 0, position) + 1
            raise InputError(f"{path}, line {line}: not valid UTF-8; save the file as UTF-8")
    return text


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
