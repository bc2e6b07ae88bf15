import tomllib
from pathlib import Path

import pytest

from lemmacheck.claims.load import load
from lemmacheck.claims.toml_writer import to_toml
from lemmacheck.errors import InputError
from lemmacheck.formula.plain import claim_text
from lemmacheck.formula.read import parse_claim
from lemmacheck.reviewing.drafting import draft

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
    paper = imported(f"Consider $a$ and $c$. {display}")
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
    paper = imported("\\input{absent}\\input{loop}\n\\[ 1 < 2 \\approx \\|v\\| \\]\n\\[ 1 + / = 1 \\]")
    assert formulas(paper) == ["1 < 2"]
    assert [(todo.source[:15], todo.where) for todo in todos(paper)] == [
        ("absent is not a", "a.tex:3"),
        ("loop.tex inputs", "loop.tex:1"),
        (r"2 \approx \|v\|", "a.tex:4"),
        ("1 + / = 1", "a.tex:5"),
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (r"\def\a{\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a\a} \a", "expands without end"),
        ("{" * 5000 + "}" * 5000, "nested more than"),
        ("Only words.", "no theorem-like environment"),
    ],
    ids=["expansion", "nesting", "empty"],
)
def test_a_source_that_cannot_be_drafted(imported, body, message):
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


@pytest.mark.parametrize(
    "text",
    [
        r"There is $c > 0$ that works.",
        r"There exists a constant $c > 0$.",
        r"Let $c > 0$, and put $d := 2c$.",
        r"We want to show that \[c > 0.\]",
        r"Suppose, for a contradiction, that \[c < 0.\]",
    ],
)
def test_what_is_not_claimed_is_no_check(imported, text):
    assert formulas(imported(rf"\begin{{lemma}}{text}\end{{lemma}}\begin{{proof}}{text}\end{{proof}}")) == []


def test_a_case_is_a_hypothesis_of_its_own_steps_only(imported):
    paper = imported(
        r"""\begin{lemma}Let $y > 0$.\end{lemma}\begin{proof}
        Suppose that $x \ge 1$. Then \[xy \ge y.\]
        Otherwise, suppose that $x < 1$. Then \[xy < y.\]\end{proof}"""
    )
    assert formulas(paper) == ["x*y >= y for y > 0, x >= 1", "x*y < y for y > 0, x < 1"]


def test_sorts_and_the_base_of_log_carry_over(imported):
    paper = imported(
        r"""All logarithms are to base 2.
        \begin{lemma}For all square matrices $P$ and $Q$, \[(P+Q)^2=P^2+2PQ+Q^2.\]\end{lemma}
        \begin{lemma}Let $m>0$. Then \[2^{\log m}=m.\]\end{lemma}"""
    )
    matrices, logarithm = formulas(paper)
    assert "matri" in matrices
    assert logarithm == claim_text(parse_claim(r"$2^{\log_2 m} = m$", ["m > 0"]))


def test_a_status_says_how_much_is_settled(lemmacheck, write):
    write(
        "paper/root.tex",
        r"""\newtheorem{lemma}{Lemma}\begin{lemma}We have \[x^2 \ge 0.\]\end{lemma}
        \begin{proof}We have \[x^2 + 1 \ge 2x \approx y.\]\end{proof}""",
    )
    assert lemmacheck("new", "a.toml", "--from", "paper", "--main", "root.tex").status == 0
    (statement,) = lemmacheck("check", "a.toml", "--json").json["statements"]
    assert statement["status"] == "PASS (partial); 2 of 3 steps settled, 1 unread, 2 drafts"
