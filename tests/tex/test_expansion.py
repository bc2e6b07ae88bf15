"""Macros, conditionals and packages give what TeX prints."""

import json
from pathlib import Path

import pytest

from lemmacheck.errors import InputError

CASES = [
    json.loads(line) for line in (Path(__file__).parents[1] / "data/sources.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_small_sources(written, opened, case):
    paper = opened(written(case["files"]))
    text = paper.text.replace(" ", "")
    assert paper.names == case["statements"]
    assert [dead for dead in case.get("absent", []) if dead in text] == []
    steps = [step for key in ("follows", "slip", "not_follows", "not_slip") for step in case.get(key, [])]
    assert [step for step in steps if step not in text] == []


PRINTED = [
    (r"\def\tt{\vec t}\renewcommand{\part}[1]{\partial#1}", r"$\tt\part{f}$", r"$\vec t\partial f$"),
    (r"\def\bf{\normalfont\bfseries}", r"${\bf x}$", r"$\mathbf{x}$"),
    ("", "\\begin{proof}\n\\comment{why?}$a$\\end{proof}", "$a$"),
    (
        r"\foreach \x in {A,...,C}{\expandafter\xdef\csname c\x\endcsname{\noexpand\mathcal{\x}}}",
        r"$\cB$",
        r"$\mathcal{B}$",
    ),
    (r"\def\go#1{\ifx\go#1\else\csdef{b#1}{\bar{#1}}\expandafter\go\fi}\go ab\go", r"$\bb$", r"$\bar{b}$"),
    (r"\def\do#1{\csdef{v#1}{\vec{#1}}}\docsvlist{x, y}", r"$\vy$", r"$\vec{y}$"),
    (r"\newcounter{n}\forloop{n}{1}{\value{n}<4}{\csedef{s\Alph{n}}{\alph{n}}}", r"\sC", "c"),
    (
        r"\newcount\n\n=0 \loop\advance\n by 1 \csedef{s\romannumeral\n}{\the\n}\ifnum\n<3 \repeat",
        r"\siii",
        "3",
    ),
    (r"\newcommandx{\f}[3][1=a, 3=c]{#1#2#3}", r"\f{b}\f[x]{y}[z]", "abcxyz"),
    (r"\usepackage{changes}", r"\replaced{a}{$b$}\deleted{$c$}\sout{$d$}", "a"),
    ("", "\x1b[31m$a\u00a0+\u200bb$", "$a +b$"),
    (r"\def\a{1}", r"{\def\a{2}\a}\a{\gdef\a{3}}\a", "213"),
    (r"\def\a{1}\let\b\a\def\a{2}\edef\c{\a\b}\def\a{3}", r"\c", "21"),
    (r"\def\p(#1,#2){#2#1}", r"\p(a,{b,c})", "b,ca"),
    (r"\newcommand{\f}[2][x]{#1#2}\providecommand{\f}{no}", r"\f{a}\f[y]b", "xayb"),
    (r"\NewDocumentCommand\f{s o m}{\IfBooleanT{#1}{S}\IfValueTF{#2}{#2}{-}#3}", r"\f*a\f[b]c", "S-abc"),
    (r"\expandafter\def\csname a1\endcsname{x}", r"\csname a1\endcsname", "x"),
    (r"\newif\ifa\newif\ifb\btrue", r"\ifa 1\ifb 2\fi\else 3\ifb 4\else 5\fi\fi", "34"),
    (
        r"\def\v{2}",
        r"\ifnum\v>1 a\fi\ifcase\v b\or c\or d\else e\fi\ifdefined\w f\fi\ifx\w\undefined g\fi",
        "adg",
    ),
    (r"\newboolean{a}\setboolean{a}{true}", r"\ifthenelse{\boolean{a}\and\not\equal{x}{y}}{1}{2}", "1"),
    (r"\newtoggle{a}\newbool{b}\booltrue{b}", r"\iftoggle{a}{1}{2}\ifbool{b}{3}{4}\ifblank{ }{5}{6}", "235"),
    ("", r"a\iffalse $x \iff y$ \ifx ab\else\fi\fi b", "ab"),
    ("", "a\\begin{comment}\n$ { \\begin{lemma}\n\\end{comment}\nb", "a b"),
    (r"\newenvironment{hide}{\comment}{\endcomment}", "a\\begin{hide}\n$ {\n\\end{hide}\nb", "a b"),
    (
        r"\NewEnviron{hide}{}\NewEnviron{twice}{\BODY\BODY}",
        r"\begin{hide}a\end{hide}\begin{twice}b\end{twice}",
        "bb",
    ),
    ("", r"\verb|$%| \lstinline{$a} \url{a%b} $x$", "$% $a a%b $x$"),
    ("", r"does \mbox{not} \textsf{a} \texttt{b} \textup{c} \emph{d}", "does not a b c d"),
    ("", r"H\"older, Erd\H{o}s, \ss{} -- 5\%", "Hölder, Erdős, ß – 5%"),
    (r"\newcommand{\a}{Alg\xspace}", r"\a runs, \a.", "Alg runs, Alg."),
    (r"\newcommand{\R}{\ensuremath{\mathbb R}}", r"\R, $\R^2$", r"$\mathbb R$, $\mathbb R^2$"),
    (r"\let\old\vec\renewcommand{\vec}[1]{\old{#1}'}", r"$\vec x$", r"$\vec{x}'$"),
    (
        r"\DeclareMathOperator*{\E}{E}",
        r"$\E\limits_x\!\dfrac{\bm u}{\mathds 1}$",
        r"$\operatorname{E}_x\frac{\boldsymbol u}{\mathbb 1}$",
    ),
    (
        r"\DeclarePairedDelimiter{\n}{\lVert}{\rVert}",
        r"$\n*{x}\n[\big]y$",
        r"$\left\lVert x\right\rVert\left\lVert y\right\rVert$",
    ),
    (
        r"\usepackage{physics}",
        r"$\abs{x}\qty(y)\dv{f}{t}$",
        r"$\left|x\right|\left(y\right)\frac{\mathrm{d} f}{\mathrm{d} t}$",
    ),
    ("", r"$\abs{x}\nicefrac12$", r"$\abs{x}\frac 12$"),
    (r"\def\be{\begin{equation}}\def\ee{\end{equation}}", r"\be a=b\label{x}\ee \eqref{x}", "$a = b$(1)"),
    (r"\newenvironment{eq}{\equation}{\endequation}", r"\begin{eq}a\label{x}\end{eq}\ref{x}", "$a$1"),
    (
        r"\renewcommand{\eqref}[1]{[\ref{eq:#1}]}",
        r"\eqref{x}\begin{equation}a\label{eq:x}\end{equation}",
        "[1]$a$",
    ),
    (r"\renewcommand{\[}{\left[}\renewcommand{\]}{\right]}", r"$\[a\]$", r"$\left[a\right]$"),
    (r"\AtBeginDocument{\def\a{1}}\def\a{2}", r"\a\vskip 2pt plus 1pt\hspace{1em}b\parindent=0pt c", "1 b c"),
    (r"\makeatletter\def\a{\@ifstar{S}{\@ifnextchar[{B}{N}}}\makeatother", r"\a*\a[\a", "SB[N"),
    ("", r"\begin{tabular}{>{$}c<{$}}a\end{tabular} $b$", "a $b$"),
    ("", r"\cite[Lemma 2]{a,b}", "[a, b] (Lemma 2)"),
    (
        "",
        r"\cref{a,b}; \Cref{a,c}\begin{lemma}\label{a}\end{lemma}\begin{lemma}\label{b}\end{lemma}"
        r"\section{}\label{c}",
        "Lemmas 1 and 2; Lemma 1 and Section 1",
    ),
]


@pytest.mark.parametrize(("preamble", "body", "expected"), PRINTED)
def test_what_is_printed(read, preamble, body, expected):
    paper = read(body, preamble)
    assert (paper.text, paper.notices) == (expected, [])


def test_a_macro_is_placed_at_its_use_and_its_argument_where_it_stands(read):
    paper = read("\\fact\n\\show{a =\n b\n \\le c}", r"\def\fact{$u=v$}\def\show#1{\[#1\]}")
    assert [(link.place.line, link.place.last_line) for link in paper.links] == [(3, 3), (4, 5), (6, 6)]


def test_a_style_file_cannot_hide_the_structure(read):
    style = r"""\DeclareOption{long}{\def\size{L}}\DeclareOption{short}{\def\size{S}}\ProcessOptions\relax
        \renewcommand\section{\@ifstar\a@b\c@d}\renewenvironment{align}{\my@start}{\my@end}
        \def\[{\my@open}\long\def\@makecaption#1#2{\hbox{$}}\begingroup"""
    paper = read(
        r"\section{A}\begin{align}a&=\size\end{align}\[c\]", r"\usepackage[long]{own}", {"own.sty": style}
    )
    assert paper.formulas == ["a = L", "c"]
    assert paper.outline.files == ("main.tex", "own.sty")


def test_an_unknown_switch_is_off_and_reported(read):
    paper = read(r"\ifarxiv a\else b\fi")
    assert paper.text == "b"
    assert "ifarxiv" in paper.notices[0]


@pytest.mark.parametrize(
    ("preamble", "body", "message"),
    [
        (r"\def\a{\a}", r"\a", "expands without end"),
        (r"\def\a{x\a\a}", r"$\a$", "expands without end"),
        (r"\def\a#1{\a{#1#1}}", r"\a x", "expands without end"),
        (r"\def\a{\footnote{\a}}", r"\a", "nested more than"),
        (r"\def\a{\ifnum\a}", r"\a", "nested more than"),
        ("", "{" * 1000, "nested more than"),
        ("", r"\begin{itemize}" * 200, "nested more than"),
    ],
    ids=range(7),
)
def test_limits(read, preamble, body, message):
    with pytest.raises(InputError, match=rf"main.tex:3: .*{message}"):
        read(body, preamble)


@pytest.mark.parametrize(
    "style",
    [
        r"\AtBeginDocument{\ifx\a\b\def\gobble#1\never{}}\AtBeginDocument{\gobble}",
        r"\def\a{\a}\edef\b{\a}\def\c{{\c}}\c",
        r"\begin{document}\end{document}\def\maketitle{\if@never}",
        r"\def\first{\iffalse}",
        r"\let\realbb\mathbb\def\mathbb{\mathds}",
    ],
)
def test_a_style_that_cannot_be_followed_hides_nothing(read, style):
    paper = read(
        r"\maketitle\first\begin{lemma}$\mathbb R$\end{lemma}", r"\usepackage{own}", {"own.sty": style}
    )
    assert (paper.names, paper.formulas) == (["Lemma 1"], [r"\mathbb R"])


def test_a_style_that_swallows_the_paper_is_left_out(read):
    paper = read(r"\first $a$ \last", r"\usepackage{own}", {"own.sty": r"\def\first#1\last{}"})
    assert paper.formulas == ["a"]
    assert "read without them" in paper.notices[0]
