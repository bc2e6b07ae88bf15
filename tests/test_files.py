import random

import pytest

from lemmacheck.errors import InputError
from lemmacheck.files import decode, read_text, write_atomically
from lemmacheck.formula.read import parse_claim

TEXT = "Erdős\nthéorème\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        "Erdo\u030bs\nthe\u0301ore\u0300me\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    assert read_text(tmp_path / "a") == TEXT


PIECES = [
    "a",
    "\\le",
    "Hölder",
    "é",
    "“q”",
    "°",
    "–",
    "% 90°\n",
    "x²",
    "×",
    "µ",
    "«é»",
    "\xa0",
    "§§§",
    "\x0c",
    "…",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts_come_back_as_they_were_typed(encoding):
    chance = random.Random(0)
    pieces = (
        PIECES if encoding == "cp1252" else [*PIECES, "Erdős", "≤", "∑∫√", "中文", "𝔼", "# coding: latin-1"]
    )
    for _ in range(600):
        text = " ".join(chance.choices(pieces, k=chance.choice([0, 1, 1, 2, 3, 5, 40])))
        assert decode(text.encode(encoding), "a") == text


def test_a_stray_byte_refuses_no_file_and_changes_no_formula():
    text = decode("“Hölder”\n$a \\le b$\n".encode() + b"% 90\xb0\n", "a")
    assert text.split("\n")[1:] == ["$a \\le b$", "% 90°", ""]


@pytest.mark.parametrize(
    "formula", ["x² >= 0", "α + 1 > 0", "x ≤ 2", "2×x > 0", "x − 1 < x", "π > 3", "2·x > 0"]
)
def test_a_symbol_garbled_by_a_stray_byte_is_never_read_as_another(formula):
    garbled = decode(formula.encode() + b"\n\xb0", "a").split("\n")[0]
    with pytest.raises(InputError):
        parse_claim(garbled)


def test_what_is_not_text_is_refused():
    with pytest.raises(InputError, match="png: holds a NUL byte"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0", "a.png")


def test_a_refused_write_leaves_the_file_and_nothing_else(tmp_path):
    write_atomically(tmp_path / "a", "first")
    with pytest.raises(InputError, match="already exists"):
        write_atomically(tmp_path / "a", "second", overwrite=False)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "first")]
