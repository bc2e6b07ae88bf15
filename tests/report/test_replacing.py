"""A command replaces the files that lemmacheck wrote, and no other."""

import shutil
from pathlib import Path

import pytest
import typst
from pypdf import PdfWriter
from report.samples import check, figure, paper, statement

from lemmacheck.errors import InputError
from lemmacheck.report import FORMATS
from lemmacheck.report.replacing import require_replaceable
from lemmacheck.report.write import write_report

RELEASED = Path(__file__).parents[1] / "data" / "released"
RESULT = paper(statement(1, check("a", kind="experiment", figures=(figure(),))), statement(2, uses=[1]))
WIDTH = ("width", "x1", "--dim", 1, "--eps", 0.2, "--trials", 3, "--jobs", 1, "--plot")


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ours")
    write_report(RESULT, folder, FORMATS)
    write_report(RESULT, folder, FORMATS, errata=True)
    return folder


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_all_that_a_report_writes_may_be_replaced(written):
    assert {path.suffix for path in files(written)} == {".md", ".pdf", ".html", ".json", ".png", ".svg"}
    require_replaceable(files(written))


def test_all_that_the_first_release_wrote_may_be_replaced():
    found = list(files(RELEASED / "written"))
    assert {path.suffix for path in found} == {".md", ".pdf", ".html", ".json", ".png", ".svg"}
    require_replaceable(found)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("demo.pdf", typst.compile(b"Our paper, made by lemmacheck.", ignore_system_fonts=True)),
        ("demo.md", b"# My notes\n\nAsk about the report, made by lemmacheck, of last week.\n"),
        ("demo.html", b'<!DOCTYPE html>\n<html lang="en">\n<p>lemmacheck</p>'),
        ("demo.json", b'{"schema": 1}'),
        ("demo.json", b""),
        ("figures/demo-width.png", b"\x89PNG\r\n\x1a\n"),
        ("figures/demo-dependencies.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_file_stops_all_writing(tmp_path, name, content):
    (tmp_path / "figures").mkdir()
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match="is not a file that lemmacheck wrote"):
        write_report(RESULT, tmp_path, ["md", Path(name).suffix[1:]] if "/" not in name else ["md"])
    assert files(tmp_path) == {tmp_path / name: content}


def test_a_link_and_an_annotated_report_are_kept(written, tmp_path):
    (tmp_path / "demo.md").symlink_to(written / "demo.md")
    annotated = PdfWriter(written / "demo.pdf", incremental=True)
    annotated.add_metadata({"/Subject": "Read again"})
    annotated.write(tmp_path / "demo.pdf")
    for name in ("demo.md", "demo.pdf"):
        with pytest.raises(InputError, match=name):
            require_replaceable([tmp_path / name])


def test_the_authors_pdf_is_kept(lemmacheck, tmp_path):
    shutil.copy(RELEASED / "written" / "first.json", tmp_path / "results.json")
    (tmp_path / "first.pdf").write_bytes(b"%PDF-1.5 the submission")
    ran = lemmacheck("report", "results.json", "--out", ".")
    assert (ran.status, (tmp_path / "first.pdf").read_bytes()) == (2, b"%PDF-1.5 the submission")
    assert "first.pdf is not a file that lemmacheck wrote" in ran.err


def test_a_plot_replaces_only_a_plot(lemmacheck, tmp_path):
    (tmp_path / "mine.svg").write_text("<svg/>")
    assert lemmacheck(*WIDTH, "mine.svg").status == 2
    assert (tmp_path / "mine.svg").read_text() == "<svg/>"
    for name in ("w.SVG", "w.pdf"):
        assert lemmacheck(*WIDTH, name).status == 0
        require_replaceable([tmp_path / name])
