"""`lemmacheck review`, as typed, and `lemmacheck.review`."""

import json
import zipfile

import pytest

import lemmacheck as package

MAIN = r"""\documentclass{article}
\newtheorem{lemma}{Lemma}
\begin{document}
\begin{lemma} Let $a > 0$ and $b > 0$. Then $(a+b)^2 \ge 4ab$. \end{lemma}
\input{parts/proof}
\end{document}
"""
PROOF = r"""\begin{proof} We have
\begin{align}
(a+b)^2 - 4ab &= a^2 - 2ab + b^2 \\
&= (a + b)^2 .
\end{align}
\end{proof}
"""
FIELDS = "id statement file line last_line place display latex status uses assuming reason witness mend"


@pytest.fixture
def source(write):
    write("paper/parts/proof.tex", PROOF)
    return write("paper/main.tex", MAIN)


def statuses(steps):
    return {f"{step['file']}:{step['line']}": step["status"] for step in steps if step["display"]}


def test_a_review_names_the_slip_and_then_writes_the_note(source, lemmacheck, tmp_path, write):
    ran = lemmacheck("review", "paper/main.tex")
    assert (ran.status, ran.err) == (1, "")
    assert ran.out.startswith("parts/proof.tex:4: likely slip in the proof of Lemma 1")
    assert ran.out.endswith("given\nwrote review/main-review.md, .pdf, .html, .json\n")
    stored = json.loads((tmp_path / "review/main-review.json").read_bytes())
    assert (stored["schema"], [s["name"] for s in stored["statements"]]) == (1, ["Lemma 1"])
    assert all(set(FIELDS.split()) <= set(step) for step in stored["steps"])
    assert statuses(stored["steps"]) == {"parts/proof.tex:3": "follows", "parts/proof.tex:4": "slip"}

    advice = ran.out[ran.out.index("[[slip]]") : ran.out.index('"dismissed"\n')]
    notes = write("notes.toml", advice)
    write("paper/parts/proof.tex", f"% revised\n{PROOF}")
    ran = lemmacheck("review", "paper", "--notes", notes, "--errata", "--format", "md")
    assert (ran.status, ran.err, notes.read_text()) == (1, "", advice)
    assert "parts/proof.tex:5" in (tmp_path / "review/paper-review-errata.md").read_text("utf-8")

    write("notes.toml", advice.replace("confirmed", "dismissed"))
    ran = lemmacheck("review", "paper", "--notes", notes, "--errata", "--format", "md")
    assert ran.status == 0 and "The note lists no slip" in ran.err


def test_some_lines_of_an_archive_as_json(lemmacheck, tmp_path):
    with zipfile.ZipFile(tmp_path / "upload.zip", "w") as archive:
        archive.writestr("main.tex", MAIN)
        archive.writestr("parts/proof.tex", PROOF)
    flags = [
        "--only",
        "proof.tex:1-3",
        "--json",
        "--format",
        "html",
        "--out",
        "here",
        "--jobs",
        1,
        "--no-cache",
    ]
    ran = lemmacheck("review", "upload.zip", *flags)
    assert (ran.status, statuses(ran.json["steps"])) == (0, {"parts/proof.tex:3": "follows"})
    assert ran.json["files"] == ["here/upload-review-lines.html"]


@pytest.mark.parametrize("typed", ["parts/proof.tex:4", "./paper/parts/proof.tex:4-9", r"parts\proof: 4 – 4"])
def test_lines_may_be_named_as_people_type_them(source, typed):
    assert [step.line for step in package.review(source, only=typed).steps] == [4]


def test_a_second_run_decides_nothing(source):
    first, second = [], []
    before = package.review(source, progress=lambda *counts: first.append(counts))
    assert package.review(source, progress=lambda *counts: second.append(counts)) == before
    assert first and not second


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "main.tex"}, "write FILE:FIRST-LAST"),
        ({"only": ["main.tex:9-2"]}, "the last may not come before the first"),
        ({"only": "prof.tex:1"}, "did you mean parts/proof.tex"),
        ({"notes": "absent.toml"}, "absent.toml: cannot be read"),
        ({"time_limit": float("nan")}, "the time limit"),
        ({"jobs": 0}, "the number of jobs"),
    ],
)
def test_bad_arguments_are_named(source, options, message):
    with pytest.raises(package.InputError, match=message):
        package.review(source, **options)


def test_bad_input_writes_nothing(source, lemmacheck, write, tmp_path):
    assert lemmacheck("review", "absent.zip").status == 2
    mine = write("review/main-review.md", "My own review")
    ran = lemmacheck("review", source)
    assert (ran.status, ran.out) == (2, "") and "is not a file that lemmacheck wrote" in ran.err
    assert (list(mine.parent.iterdir()), mine.read_text()) == ([mine], "My own review")
