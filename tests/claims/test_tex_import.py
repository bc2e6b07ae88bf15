import tomllib
from pathlib import Path

import pytest

from lemmacheck.claims.load import load
from lemmacheck.claims.tex.drafting import draft
from lemmacheck.claims.tex.source import Source
from lemmacheck.claims.toml_writer import to_toml
from lemmacheck.errors import InputError
from lemmacheck.formula.plain import claim_text

EXAMPLE = Path(__file__).parents[2] / "examples" / "submission.tex"


@pytest.fixture
def imported(write):
    """The paper that results from drafting a source, saving the draft and loading it."""

    def imported(body, preamble=r"\newtheorem{lemma}{Lemma}"):
        source = write("a.tex", f"{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}")
        paper = load(write("a.toml", to_toml(draft(source), "Draft.")))
        assert paper.mistakes == []
        return paper

    return imported


def formulas(paper):
    return [claim_text(check.claim) for statement in paper.statements.values() for check in statement.checks]


def todos(paper):
    return [*paper.todos, *(todo for statement in paper.statements.values() for todo in statement.todos)]


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (r"\begin{align} a &= b \\ &\le c \\ &\quad + d. \end{align}", ["a = b", "b <= c + d"]),
        (r"\begin{align*} a &= b \\[2pt] c &= d \end{align*}", ["a = b", "c = d"]),
        (r"\begin{align} a &= b & c &= d \end{align}", ["a = b", "c = d"]),
        (r"\begin{align} a &= b && \text{by (1)} \\ &\overset{(i)}{<} c \end{align}", ["a = b", "b < c"]),
        (r"\[ a \overset{\eqref{def:b}}{\le} b \]", ["a <= b"]),
        (r"\begin{align} &a + b \\ &\quad = c \\ &\quad - d \end{align}", ["a + b = c - d"]),
        (r"\begin{eqnarray} a &=& b \\ &<& c \end{eqnarray}", ["a = b", "b < c"]),
        (r"\begin{multline} a + \\ b = c \end{multline}", ["a + b = c"]),
        (r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}", ["a = b", "b = c"]),
        (r"$$ x^2 \ge x, \qquad \text{for all } x \ge 1. $$", ["x^2 >= x for x >= 1"]),
        (r"\[ x \le 1 % \le 0" + "\n" + r"\] \iffalse \[ 1 < 0 \] \fi", ["x <= 1"]),
        (r"\[ \sum_{k=1}^n k \le n^2 \]", ["Sum(k, (k, 1, n)) <= n^2"]),
        (r"Let $g(x) = x^2$. Then \[ g(y) \ge 0 \]", ["g(y) >= 0"]),
    ],
)
def test_each_link_of_a_display_is_a_draft(imported, display, expected):
    paper = imported(display)
    assert (formulas(paper), todos(paper)) == (expected, [])
    assert all(check.draft for statement in paper.statements.values() for check in statement.checks)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        (r"For all $x \ge 0$, $\sin x \le x$.", "sin(x) <= x for x >= 0"),
        (r"Let $a, b > 0$. Then $ab > 0$.", "a*b > 0 for a > 0, b > 0"),
        (r"If $|x| \le 1$, then $x^2 \le 1$.", "x^2 <= 1 for abs(x) <= 1"),
        (r"We have $2^n > n$ for every integer $n \ge 1$.", "2^n > n for n >= 1, n in Z"),
    ],
)
def test_hypotheses_are_guessed_from_the_sentence(imported, statement, expected):
    assert formulas(imported(rf"\begin{{lemma}}{statement}\end{{lemma}}")) == [expected]


def test_macros(imported, write):
    write("mine.sty", r"\def\sq#1{#1^2} \newcommand{\be}{\begin{equation}} \def\ee{\end{equation}}")
    preamble = r"""\usepackage{amsmath,mine} \newcommand*{\plus}[2][1]{#1 + #2} \let\below\le
        \newenvironment{eq}{\[}{\]} \DeclarePairedDelimiter\floor{\lfloor}{\rfloor}"""
    paper = imported(r"\be \sq{x} \below \plus{y} \ee \begin{eq} \floor*{x} < \plus[2]x \end{eq}", preamble)
    assert formulas(paper) == ["x^2 <= 1 + y", "floor(x) < 2 + x"]


def test_printed_numbers_and_dependencies(imported, write):
    write(
        "parts/proofs.tex",
        r"\begin{proof}[Proof of Theorem~\ref{t}] By \cref{l} and \eqref{e}. \[1<2\]\end{proof}",
    )
    preamble = r"""\newtheorem{thm}{Theorem}[section] \newtheorem{lem}[thm]{Lemma}
        \newtheorem*{rem}{Remark} \numberwithin{equation}{section}"""
    body = r"""\section{One} \begin{thm}\label{t} A. \end{thm} \begin{rem} B. \end{rem} \section*{Aside}
        \begin{lem}\label{l} Needed for \ref{t}. \end{lem} \section{Two}
        \begin{lem} \begin{align} 1 &< 2 \nonumber \\ &< 3 \label{e} \\ &< 4 \tag{A} \end{align} \end{lem}
        \appendix \section{More} \begin{lem} C. \end{lem} \input{parts/proofs}"""
    paper = imported(body, preamble)
    assert list(paper.statements) == ["theorem-1.1", "remark", "lemma-1.2", "lemma-2.1", "lemma-a.1"]
    assert [check.label for check in paper["lemma-2.1"].checks] == ["", "(2.1)", "(A)"]
    assert (paper["theorem-1.1"].uses, len(paper["theorem-1.1"].checks)) == (("lemma-1.2", "lemma-2.1"), 1)


def test_what_cannot_be_read_is_a_todo_with_its_line(imported, write):
    write("loop.tex", r"\input{loop}")
    paper = imported(
        "\\input{absent}\\input{loop}\n\\[ 1 < 2 \\approx \\|v\\| \\]\n\\def\\a{\\a}\\[ \\a = 1 \\]"
    )
    assert formulas(paper) == ["1 < 2"]
    assert [(todo.source, todo.where) for todo in todos(paper)] == [
        (r"\input{absent}", "a.tex:3"),
        (r"\input{loop}", "loop.tex:1"),
        (r"2 \approx \|v\|", "a.tex:4"),
        (r"\a = 1", "a.tex:5"),
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (r"\def\a{\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a} \a", "with its macros expanded"),
        ("{" * 5000 + "}" * 5000, "nested too deeply"),
        ("Only words.", "no theorem-like environment"),
    ],
    ids=["expansion", "nesting", "empty"],
)
def test_a_source_that_cannot_be_drafted(imported, monkeypatch, body, message):
    monkeypatch.setattr("lemmacheck.claims.tex.source.MAX_TOKENS", 20_000)
    with pytest.raises(InputError, match=message):
        imported(body)


def test_a_source_saved_on_windows_gives_the_same_draft(write):
    path = write(
        "a.tex", '\\newtheorem{t}{Théorème}\n\\begin{t}[Erd\\H{o}s\'s "lemma"]\n\\[ 1 < 2 \\]\n\\end{t}\n'
    )
    clean = to_toml(draft(path), "")
    assert tomllib.loads(clean)["statement"][0]["name"] == "Théorème 1"
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert to_toml(draft(path), "") == clean


def test_the_example_gives_three_questions_and_no_refutation(lemmacheck):
    assert lemmacheck("new", "a.toml", "--from", EXAMPLE).status == 0
    checks = [c for s in lemmacheck("check", "a.toml", "--json").json["statements"] for c in s["checks"]]
    assert [check["id"] for check in checks if check["question"]] == ["eq-6", "eq-7", "eq-8"]
    assert "refuted" not in {check["verdict"] for check in checks}


def test_new_writes_a_working_example_and_never_overwrites(lemmacheck, tmp_path):
    assert lemmacheck("new", "a.toml").status == lemmacheck("check", "a.toml").status == 0
    (tmp_path / "a.toml").write_text("mine")
    assert (lemmacheck("new", "a.toml").status, (tmp_path / "a.toml").read_text()) == (2, "mine")


def test_an_input_without_braces_may_end_a_file(tmp_path):
    (tmp_path / "main.tex").write_text(r"one \input part")
    (tmp_path / "part.tex").write_text("two")
    source = Source(tmp_path / "main.tex")
    assert (source.text.split(), source.todos) == (["one", "two"], [])
