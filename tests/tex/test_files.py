"""Folders and archives are read, and nothing outside them."""

import gzip
import io
import tarfile
import zipfile

import pytest

from lemmacheck.errors import InputError
from lemmacheck.tex import files


def document(body, kind="{article}"):
    return f"\\documentclass{kind}\\begin{{document}}{body}\\end{{document}}"


PAPER = {
    "top/paper.tex": document(r"\input{parts/one}\input parts/Two "),
    "top/parts/one.tex": "\n$a$",
    "top/parts/two.tex": "% 20°\n$b$".encode("latin-1"),
    "top/figure.tex": document("$no$" * 99, "{standalone}"),
}


def pack(path, members):
    members = {name: data.encode() if isinstance(data, str) else data for name, data in members.items()}
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return path
    with tarfile.open(path, "w" if path.suffix == ".tar" else "w:gz") as archive:
        for name, data in members.items():
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return path


@pytest.mark.parametrize("name", ["", "a.zip", "a.tar.gz", "a.tar", "2101.00001"])
def test_the_root_is_found(tmp_path, written, opened, name):
    paper = opened(pack(tmp_path / name, PAPER) if name else written(PAPER))
    assert (paper.outline.main, paper.notices) == ("top/paper.tex", [])
    assert [str(maths.place) for maths in paper.maths] == ["top/parts/one.tex:2", "top/parts/two.tex:2"]


def test_one_compressed_file(tmp_path, opened):
    (tmp_path / "2101.gz").write_bytes(gzip.compress(document("$a$").encode()))
    assert str(opened(tmp_path / "2101.gz").maths[0].place) == "2101.tex:1"


def test_a_choice_among_roots_is_reported_and_can_be_changed(written, opened):
    folder = written({"article.tex": document("$a$"), "response.tex": document("$b$" * 9)})
    assert opened(folder).formulas == ["a"]
    assert "response.tex" in opened(folder).notices[0]
    assert opened(folder, "response").formulas[0] == "b"


def test_subfiles(written, opened):
    part = "\\documentclass[../main.tex]{subfiles}\\begin{document}$\\a$\\input{near}\\end{document}$dead$"
    main = r"\documentclass{article}\def\a{1}\begin{document}\subfile{s/part}$3$\end{document}$dead$"
    folder = written({"main.tex": main, "s/part.tex": part, "s/near.tex": "$2$"})
    assert opened(folder).formulas == ["1", "2", "3"]
    assert opened(folder, "s/part.tex").formulas == ["1", "2"]


@pytest.mark.parametrize(
    "command",
    [
        r"\input{../secret}",
        r"\input{TOP/secret.tex}",
        r"\input{link}",
        r"\input{linked/secret}",
        r"\import{../}{secret}",
        r"\subfile{../secret}",
        r"\usepackage{../secret}\secret",
        r"\InputIfFileExists{../secret}{}{}",
    ],
)
def test_nothing_outside_is_read(tmp_path, written, opened, command):
    (tmp_path / "secret.tex").write_text("$private$")
    (tmp_path / "secret.sty").write_text(r"\def\secret{$private$}")
    folder = written({"main.tex": document(command.replace("TOP", str(tmp_path)))})
    (folder / "link.tex").symlink_to(tmp_path / "secret.tex")
    (folder / "linked").symlink_to(tmp_path)
    for source in (folder, folder / "main.tex"):
        paper = opened(source)
        assert paper.formulas == []
        assert "--main" in paper.notices[0]


def test_the_parent_folder_widens_it(tmp_path, written, opened):
    written({"main.tex": document(r"\input{../shared}")})
    (tmp_path / "shared.tex").write_text("$a$")
    assert opened(tmp_path, "paper/main.tex").formulas == ["a"]


def test_an_archive_has_no_way_out(tmp_path, opened):
    (tmp_path / "secret.tex").write_text("$private$")
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        data = document(r"\input{link}\input{../secret}").encode()
        main, link = tarfile.TarInfo("main.tex"), tarfile.TarInfo("link.tex")
        main.size, link.type, link.linkname = len(data), tarfile.SYMTYPE, str(tmp_path / "secret.tex")
        archive.addfile(main, io.BytesIO(data))
        archive.addfile(link)
    paper = opened(tmp_path / "a.tar")
    assert (paper.formulas, len(paper.notices)) == ([], 2)


def test_missing_hidden_and_circular_files_are_reported(read):
    paper = read(r"\input{gone}\input{.env}\input{a}", files={".env": "$key$", "a.tex": r"$a$\input{a}"})
    assert paper.formulas == ["a"]
    assert [text.split()[0] for text in paper.notices] == ["gone", ".env", "a.tex"]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])
@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 3), ("MAX_UNPACKED", 500), ("MAX_KEPT", 500)])
def test_an_archive_is_bounded(tmp_path, opened, monkeypatch, name, limit, value):
    monkeypatch.setattr(files, limit, value)
    with pytest.raises(InputError, match="more than the limit"):
        opened(pack(tmp_path / name, PAPER))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.5", "LaTeX source"),
        ("a.gz", gzip.compress(b"%PDF-1.5", mtime=0), "LaTeX source"),
        ("a.zip", b"PK\x03\x04 cut short", "cannot be unpacked"),
        ("a.tar.gz", gzip.compress(b"x" * 999, mtime=0)[:20], "cannot be unpacked"),
        ("a.tex", b"", "prints no text"),
        ("a.zip", b"<html>", "not a zip"),
        ("a.tex", b"\0\1\2\3\0", "not text"),
    ],
)
def test_bad_sources(written, opened, name, content, message):
    with pytest.raises(InputError, match=message):
        opened(written({name: content}) / name)


def test_a_folder_with_only_a_pdf(written, opened):
    with pytest.raises(InputError, match=r"no \.tex file.*LaTeX source"):
        opened(written({"a.pdf": b"%PDF"}))
