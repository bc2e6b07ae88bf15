"""Writing reports and plots over no file but lemmacheck's own, which is known by its content.

Each pattern matches what every release has written in that format, so a pattern may grow but never shrink.
"""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from lemmacheck.errors import InputError
from lemmacheck.files import write_atomically

_LOOKED_AT = 1_000_000  # bytes at either end of a file

_BEGINNINGS = {
    ".md": rb"# [^\n]*\n\n(?:[^\n]+\n\n)?[A-Za-z ]+, made by lemmacheck\.\n",
    ".html": rb'<!DOCTYPE html>\n<html lang="en">\n.*?\n'
    rb'<header><p class="label">[A-Za-z ]+ \xc2\xb7 lemmacheck<',
    ".json": rb'\{\s*"schema":\s*\d+,\s*"version":\s*"[^"]*",\s*"(?:papers|main)":',
    # The dependency graph, or the plot of `width`.
    ".svg": rb'<svg xmlns="http://www\.w3\.org/2000/svg" viewBox="0 0 [^<>]* font-size="10\.5" '
    rb'text-anchor="middle" font-family="Libertinus Serif, Times New Roman, serif"><rect '
    rb'|<\?xml [^<>]*>\n<!DOCTYPE [^<>]*>\n<svg [^<>]* width="388\.8pt" [^<>]*>\n <defs>'
    rb".*<!-- single trials -->",
    # Eight-bit colour with transparency, at 170 dots an inch, and with no word of the program that drew it.
    ".png": rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{8}\x08\x06\0\0\0.{4}\0\0\0\tpHYs\0\0\x1a%\0\0\x1a%\x01.{8}IDAT",
}
_PDF_MARK = re.compile(
    rb"<pdf:Keywords>made by lemmacheck<"
    rb"|<dc:title><rdf:Alt><rdf:li [^<>]*>(?:Verification report|Suggested corrections):"
)
# The plot of `width`: one page of this width, and no word of the program that drew it.
_PDF_PLOT = re.compile(
    rb"/MediaBox \[ 0 0 388\.8 .*/Count 1 >>\nendobj\n\d+ 0 obj\n<< +>>\nendobj\nxref", re.DOTALL
)


def require_replaceable(paths: Iterable[Path], advice: str = "name another folder with --out") -> None:
    for path in paths:
        if os.path.lexists(path) and not _is_ours(path):
            raise InputError(
                f"{path} is not a file that lemmacheck wrote, so nothing was written; move it, or {advice}"
            )


def write_all(out: Path, made: Mapping[str, bytes]) -> list[Path]:
    """Every file is looked at before any is written."""
    paths = [out / name for name in made]
    require_replaceable(paths)
    for path, content in zip(paths, made.values(), strict=True):
        write_atomically(path, content)
    return paths


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    suffix = path.suffix.lower()
    try:
        with path.open("rb") as stream:
            if suffix == ".pdf":
                stream.seek(max(0, path.stat().st_size - _LOOKED_AT))
            data = stream.read(_LOOKED_AT)
    except OSError:
        return False
    if suffix == ".pdf":
        return _is_our_pdf(data)
    if suffix != ".png":
        data = data.replace(b"\r\n", b"\n")  # as Git leaves it on Windows
    return bool(re.match(_BEGINNINGS[suffix], data, re.DOTALL))


def _is_our_pdf(end: bytes) -> bool:
    """A viewer that saves a reader's annotations adds a second ending, or a date. We write neither."""
    untouched = end.count(b"startxref") == 1 and b"/ModDate" not in end
    report = b"<xmp:CreatorTool>Typst" in end and _PDF_MARK.search(end)
    return untouched and bool(report or _PDF_PLOT.search(end))
