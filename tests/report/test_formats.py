"""The files themselves: literal text, the same bytes every time, and the layout of the PDF."""

import io
import re
from dataclasses import replace

import pytest
import typst
from pypdf import PdfReader
from report.readers import page, pdf_pages, seen, squeezed
from report.samples import chain, check, figure, paper, refuted, saying, statement, varied

from lemmacheck.claims.checks import WHOLE
from lemmacheck.claims.exhibits import Figure, Panel, Series
from lemmacheck.claims.results import Shown, ShownClaim
from lemmacheck.claims.stored import read_results
from lemmacheck.errors import InputError
from lemmacheck.prover.result import ProofStep
from lemmacheck.report import FORMATS, figures, pdf
from lemmacheck.report.compose import report
from lemmacheck.report.write import write_report

MARKUP = [
    "<script>a</script> &amp; #import",
    '- $x$ | *b* _c_ @x // "q" \\ \\$.',
    "1. ```\n# `a`\n\n[l](u) ~~s~~ ]) <!--.",
]


@pytest.fixture(autouse=True)
def blank_figures(monkeypatch, request):
    """Drawing is slow, and only the tests that name figures look at them."""
    if "figure" not in request.node.name:
        blank = {format: figures.draw(Figure("", "", []), format) for format in ("png", "svg")}
        monkeypatch.setattr(figures, "draw", lambda figure, format, maths: blank[format])


@pytest.mark.parametrize(("errata", "detail"), [(False, False), (False, True), (True, False)])
@pytest.mark.parametrize("format", ["md", "html", "pdf"])
def test_users_text_stays_text(tmp_path, format, errata, detail):
    """Wherever a plain word appears, text full of markup appears literally in its place."""

    def written(text):
        return write_report(saying(text), tmp_path, [format], errata, detail=detail)[0]

    for text in MARKUP:
        word = "Zq" + "o" * (len(text) - 3) + "."
        expected = seen(written(word)).count(word)
        tags = format != "pdf" and set(page(written(word)).tags) | {"span"}
        path = written(text)
        assert seen(path).count(squeezed(text)) >= expected > 20
        assert format == "pdf" or set(page(path).tags) <= tags


def test_the_graph_shows_a_name_literally(tmp_path):
    svg = write_report(saying("<b>$x$&"), tmp_path, ["md"])[1]
    assert svg.suffix == ".svg"
    assert "<b>$x$&" in page(svg).text


def test_names_cannot_lead_out_of_the_folder(tmp_path):
    paths = write_report(saying("../../x\0\ud800"), tmp_path, FORMATS)
    assert {path.parent for path in paths} == {tmp_path, tmp_path / "figures"}
    with pytest.raises(InputError, match="the id"):
        write_report(paper(id="../x"), tmp_path, ["md"])


@pytest.mark.parametrize("format", ["md", "html", "pdf"])
def test_bad_latex_in_prose_is_shown_as_typed(tmp_path, format):
    bad = r"$\frac{a}$ and $\href{x}{y}$ and ${#x$"
    result = paper(statement(1, says=rf"{bad}, but $\alpha$"), maths_in_text=True)
    text = seen(write_report(result, tmp_path, [format])[0])
    assert squeezed(bad) in text
    assert (r"$\alpha$" in text) is (format == "md")


def test_markdown_maths_is_safe_in_a_table(tmp_path):
    result = paper(statement(1, check("a", "abs(x) < 1"), title=r"$|x| < \|y\|$"), maths_in_text=True)
    text = write_report(result, tmp_path, ["md"], detail=True)[0].read_text("utf-8")
    assert r"| $`\vert x\vert  \lt  \Vert y\Vert`$ |" in text
    assert "```math\n\\vert x\\vert  \\lt  1\n```" in text


def test_markdown_cuts_a_long_proof_and_says_so(tmp_path):
    steps = tuple(ProofStep("z3", f"step {n} of many " + "x" * 80) for n in range(100))
    long = paper(statement(1, replace(check("long"), steps=steps)))
    text = write_report(long, tmp_path, ["md"], detail=True)[0].read_text(encoding="utf-8")
    assert "step 0 of many" in text and "step 99 of many" not in text
    assert "(the rest is in the HTML and the JSON)" in text


def test_the_same_results_give_the_same_bytes_with_figures(tmp_path):
    drawn = statement(9, check("plot", figures=(figure("a/b"),)))
    result = paper(
        *varied().statements, drawn, mistakes=("/home/someone/p/claims.toml: lemma-1: unknown key",)
    )
    first = write_report(result, tmp_path / "a", FORMATS, detail=True)
    second = write_report(read_results(tmp_path / "a/demo.json")[0], tmp_path / "b", FORMATS, detail=True)
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in second]
    assert (tmp_path / "a/figures/demo-au2fb.png").read_bytes().startswith(b"\x89PNG")
    assert not any(b"someone" in path.read_bytes() for path in first)
    assert "claims.toml:lemma-1:unknownkey" in seen(tmp_path / "a/demo.pdf")
    assert not [key for key in PdfReader(tmp_path / "a/demo.pdf").metadata if "Date" in key]


def test_a_paper_with_nothing_in_it_has_a_report(tmp_path):
    for errata in (False, True):
        assert "Nocheckwasrefuted" in seen(write_report(paper(), tmp_path, ["pdf"], errata)[0])


def test_fifty_statements_fit_on_the_first_page_and_have_bookmarks(tmp_path):
    why = "The constant is off by a factor of two, since the cross term was dropped in the expansion. " * 2
    defect = refuted("whole", WHOLE, leans_on=("A reduction",))
    defect = replace(defect, erratum=replace(defect.erratum, why=why))
    false = [
        statement(n, defect, title="A title that is far too long for its row " * 2) for n in range(45, 51)
    ]
    result = paper(*chain(44).statements, *false, summary="The main results stand, with small repairs. " * 12)
    [path] = write_report(result, tmp_path, ["pdf"], detail=True)
    pages = pdf_pages(path)
    assert pages[0].count("PASS") == 44
    assert pages[0].count("FAIL,partlyargued(repairproved)") == 6
    assert pages[0].count(squeezed(false[0].title)) == 6
    assert pages[1].startswith("Howtoreadthisreport")
    reader = PdfReader(path)
    marks = next(entry for entry in reader.outline if isinstance(entry, list))
    assert len(marks) == 50
    assert "Lemma44" in pages[reader.get_destination_page_number(marks[43])]
    assert any(text.startswith("Contents") for text in pages)


def test_nothing_runs_off_the_page():
    from matplotlib.image import imread

    terms = [f"x^{n}" for n in range(2, 62)]
    formulas = [
        f"{'+'.join(terms)} <= {'-'.join(terms)}",
        *(f"1/({'+'.join(terms[:n])}) > 0" for n in (22, 60)),
    ]
    checks = [check(f"long-{n}", formula) for n, formula in enumerate(formulas)]
    given = ShownClaim(Shown("x", "x"), tuple(c.formula.conclusion for c in checks))
    checks += [refuted("digits", witness={"x": "9" * 300}), check("given", formula="x > 0")]
    checks[-1] = replace(checks[-1], formula=given)
    sources = pdf.to_sources(report(paper(statement(1, *checks, says="w" * 300)), detail=True))
    for picture in typst.compile(sources, format="png", ppi=40, ignore_system_fonts=True):
        pixels = imread(io.BytesIO(picture))[..., :3]
        margin = round(pixels.shape[1] * 17 / 210)
        assert pixels[:, -margin:].min() == pixels[:, :margin].min() == 1 > pixels.min()


def figure_text(figure, maths):
    return re.sub(
        r"\s", "", PdfReader(io.BytesIO(figures.draw(figure, "pdf", maths))).pages[0].extract_text()
    )


def test_a_figure_typesets_maths_only_when_asked_and_able():
    label = r"_<b> $\Delta$ $\bad$"
    assert figure_text(figure(label), maths=False).count(r"_<b>$\Delta$$\bad$") == 4
    typeset = figure_text(figure(label), maths=True)
    assert (typeset.count("Delta"), typeset.count(r"$\bad$")) == (0, 4)


def test_a_figure_of_awkward_data_is_still_drawn():
    awkward = Series("gaps", [0, 1, 2, 3], [None, -1, 1e308, float("nan")], [0] * 4, [1] * 4)
    panels = [Panel("x", "y", [awkward], x_log=True, y_log=True), Panel("x", "empty", [], y_log=True)]
    assert "gaps" in figure_text(Figure("f", "", panels), maths=False)
