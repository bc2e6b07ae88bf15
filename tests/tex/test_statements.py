"""Statements get their printed names, and proofs their statements."""

import json
from pathlib import Path

import pytest

NUMBERING = Path(__file__).parents[1] / "data/numbering"
TWO = r"\begin{theorem}\label{t}$a$\end{theorem}\begin{lemma}\label{l}$b$\end{lemma}"


@pytest.mark.parametrize("source", sorted(NUMBERING.glob("*.tex")), ids=lambda path: path.stem)
def test_numbers_are_those_of_pdflatex(opened, source):
    """The answers are written by `benchmarks/numbering.py --fixtures`."""
    assert opened(source).outline.numbers == json.loads(source.with_suffix(".json").read_text())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"\begin{proof}x\end{proof}", ["lemma-2"]),
        (r"\begin{remark}y\end{remark}\begin{proof}x\end{proof}", ["lemma-2"]),
        (r"\begin{proof}[Proof of Theorem~\ref{t}]x\end{proof}", ["theorem-1"]),
        (r"\begin{proof}[of \cref{t}, by \cref{l}]x\end{proof}", ["theorem-1"]),
        (r"\begin{proof}[Proof of Thm.~1]x\end{proof}", ["theorem-1"]),
        (r"\begin{proof}\textbf{of Theorem \ref{t}.} x\end{proof}", ["theorem-1"]),
        (r"\begin{proof}(Theorem 1) x\end{proof}", ["theorem-1"]),
        (r"\begin{proof}Theorem \ref{t} gives it.\end{proof}", ["lemma-2"]),
        (r"\begin{proof}[Using Theorem \ref{t}]x\end{proof}", ["lemma-2"]),
        (r"\begin{proof}[Proof of Theorem~\ref{gone}]x\end{proof}", [""]),
        (r"\begin{proof}[Proof of Theorem 9]x\end{proof}", [""]),
        (
            r"\begin{proof}x\end{proof}We now prove Theorem~\ref{t}.\begin{proof}y\end{proof}",
            ["lemma-2", "theorem-1"],
        ),
        (r"To prove Theorem~\ref{t}, we need this.\begin{proof}y\end{proof}", ["lemma-2"]),
        (r"\begin{proof}x\end{proof}Something else holds.\begin{proof}y\end{proof}", ["lemma-2", ""]),
        (r"\section{More}\begin{proof}x\end{proof}", [""]),
        (r"\section{Proof of Theorem~\ref{t}}\begin{proof}x\end{proof}", ["theorem-1"]),
        (r"\section{Proof of Theorem~\ref{t}}$x$\section{Other}$y$", ["theorem-1"]),
        (
            r"\section{Proof of \cref{t}}\begin{lemma}c\end{lemma}"
            r"\begin{proof}x\end{proof}\begin{proof}y\end{proof}",
            ["lemma-3", "theorem-1"],
        ),
        (
            r"\begin{proof}\begin{lemma}c\end{lemma}\begin{proof}x\end{proof}\end{proof}",
            ["lemma-2", "lemma-3"],
        ),
        (r"\begin{proofof}{Theorem~\ref{t}}x\end{proofof}", ["theorem-1"]),
        (r"\begin{pf}{\ref{t}}x\end{pf}", ["theorem-1"]),
        (r"\noindent\emph{Proof of Theorem 1.} x \qed", ["theorem-1"]),
        (r"\newtheorem*{why}{Proof}\begin{why}[of \cref{t}]x\end{why}", ["theorem-1"]),
        (r"\paragraph{Proof.} x", ["lemma-2"]),
        (r"\proof{Proof of Theorem \ref{t}.} x \endproof", ["theorem-1"]),
    ],
)
def test_what_a_proof_proves(read, body, expected):
    preamble = r"\newtheorem{remark}{Remark}\newenvironment{pf}[1]{\par{\bf Proof of Theorem #1.}}{}"
    assert [proof.proves for proof in read(TWO + body, preamble).proofs] == expected


@pytest.mark.parametrize(
    ("preamble", "again"),
    [
        (r"\newtheorem*{again}{Theorem~\ref{t}}", r"\begin{again}$a$\end{again}"),
        (r"\newtheorem*{again}{Theorem}", r"\begin{again}[\ref{t}, restated]$a$\end{again}"),
        (
            r"\newtheorem{in}{Theorem}\newenvironment{again}[1]{\renewcommand\thein{#1}\in}{\endin}",
            r"\begin{again}{\ref{t}}$a$\end{again}",
        ),
        (
            r"\newtheorem*{inner}{\innername}"
            r"\newenvironment{again}[1]{\def\innername{Theorem \ref{#1}}\begin{inner}}{\end{inner}}",
            r"\begin{again}{t}$a$\end{again}",
        ),
        ("", r"\setcounter{theorem}{0}\begin{theorem}$a$\end{theorem}"),
        ("", r"\par{\bf Theorem \ref{t}.} $a$\par"),
    ],
)
def test_a_restatement_is_no_new_statement(read, preamble, again):
    paper = read(TWO + again + r"\begin{proof}x\end{proof}", preamble)
    assert paper.names == ["Theorem 1", "Lemma 2"]
    assert (paper.printings[-1].id, paper.printings[-1].restated) == ("theorem-1", True)
    assert paper.proofs[0].proves == "theorem-1"


def test_two_statements_with_one_number_stay_two(read):
    paper = read(TWO + r"\setcounter{theorem}{0}\begin{theorem}Something else.\end{theorem}")
    assert len({statement.id for statement in paper.outline.statements}) == 3


def test_hand_made_headings(read):
    paper = read(
        "\\noindent\\textbf{Lemma 4} (Tails). {\\it If $x>0$ then}\n\n\\[x^2>0.\\]\n\n"
        "By {\\bf Lemma 4} we go on.\n\n"
        "{\\bf Lemma 4} is sharp.\n\n{\\sc Proof.} $u$\n\n$v$ \\hfill$\\square$\n\n$w$"
    )
    assert paper.names == ["Lemma 4"]
    assert [block.place.line for block in paper.printings[0].body if hasattr(block, "place")] == [3, 5]
    assert [block.pieces[0].latex for block in paper.proofs[0].body if hasattr(block, "place")] == ["u", "v"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        (r"\documentclass{colt2024}", ["Theorem 1", "Lemma 2"]),
        (r"\documentclass{llncs}", ["Theorem 1", "Lemma 1"]),
        (r"\documentclass[envcountsame]{llncs}", ["Theorem 1", "Lemma 2"]),
        (r"\documentclass{siamart220329}", ["Theorem 1.1", "Lemma 1.2"]),
        (r"\documentclass{acmart}", ["Theorem 1.1", "Lemma 1.2"]),
        (r"\documentclass{article}\usepackage{jmlr2e}", ["Theorem 1", "Lemma 2"]),
    ],
)
def test_classes_that_are_not_in_the_folder(read, start, expected):
    paper = read(r"\section{A}" + TWO, start=start)
    assert (paper.names, paper.notices) == (expected, [])


def test_an_unknown_class_is_guessed_with_a_notice(read):
    paper = read(TWO, start=r"\documentclass{journal}")
    assert paper.names == ["Theorem 1", "Lemma 2"]
    assert "compare" in paper.notices[0]
