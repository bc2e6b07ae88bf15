"""Displays and inline formulas are cut as a reader would cut them."""

import pytest


def env(opening, body):
    name, brace, columns = opening.partition("{")
    return rf"\begin{{{name}}}{brace}{columns}{body}\end{{{name}}}"


LINKS = [
    (env("align", r"a &= b \\ &\le c \nonumber\\ &\quad + d. \label{x}"), r"a = b; b \le c + d"),
    (env("eqnarray*", r"a &=& b \\ & & - c \\[2pt] &<& d,"), "a = b - c; b - c < d"),
    (env("eqnarray", r"\lefteqn{a+b} \\ &=& c"), "a+b = c"),
    (env("multline", r"a + b \\ - c = d \\ - e \le f"), r"a + b - c = d - e; d - e \le f"),
    (env("multline*", r"a = b \\ (c+d)"), "a = b (c+d)"),
    (env("gather", r"a = b \\ -c = d"), "a = b; -c = d"),
    (env("align", r"a &= b \\ -c &= d"), "a = b; -c = d"),
    (env("align", r"&a = b \\ &c = d"), "a = b; c = d"),
    (env("align", r"a &= b \\ &- c \le d"), r"a = b - c; b - c \le d"),
    (env("align", r"& a + b \\ ={}& c \\ \le{}& d"), r"a + b = c; c \le d"),
    (env("align", r"a &= b = \\ &= c + \\ &+ d"), "a = b; b = c + d"),
    (env("align", r"a &= b & c &= d \\ &= e & &= f"), "a = b; b = e; c = d; d = f"),
    (env("align", r"a &= b, & c &= d, \\ e &= f, & g &= h."), "a = b; c = d; e = f; g = h"),
    (env("alignat{2}", r"a &= b &&\le c \\ d &= e &&\le f"), r"a = b; b \le c; d = e; e \le f"),
    (env("IEEEeqnarray{rCl}", r"a &=& b \\ &\ge& c"), r"a = b; b \ge c"),
    (env("dmath", r"[label={x}] a = b \hiderel{\le} c \condition{for $n>0$}"), r"a = b; b \le c; n > 0"),
    (env("equation", env("split", r"a &= b \\ &= c")), "a = b; b = c"),
    (env("equation", env("array{rcl}", r"a &=& b \\ c &=& d")), "a = b; c = d"),
    (r"\[\left\{" + env("aligned", r"a &= b \\ c &= d") + r"\right.\]", "a = b; c = d"),
    (
        r"\[a = " + env("cases", r"1 & x > 0 \\ 0 & \text{if $x \le 0$}") + r"\]",
        r"a = \begin{cases}1 & x > 0 \\ 0 & \text{if }x \le 0\end{cases}",
    ),
    (r"\[" + env("pmatrix", r"a \\ b") + r" = v\]", r"\begin{pmatrix}a \\ b\end{pmatrix} = v"),
    (
        env("align", r"a &= \left(b \right. \\ &\left. + c\right) \\ &= d"),
        r"a = \left(b + c\right); \left(b + c\right) = d",
    ),
    (env("align", r"a &= (b + c \\ &= d \\ &= e"), "a = (b + c; (b + c = d; d = e"),
    (env("align", r"a &= b \\ &\quad \Big(\sum_{i=1}^n c\Big)"), r"a = b \Big(\sum_{i=1}^n c\Big)"),
    (env("align", r"a &\le b \\ &\vdots \\ &\le c"), r"a \le b; b \le c"),
    (env("align", r"a &= b \\ (\text{by convexity}) &\le c"), r"a = b; b \le c"),
    (env("align", r"a &= b \intertext{and so, as $u=v$,} &= c"), "a = b; u = v; b = c"),
    (env("align", r"a &= b \\ \implies c &= d \\ &= e"), "a = b; c = d; d = e"),
    (r"$$\le c$$", r"\le c"),
    (r"$x, y \in A$, $i = 1, \dots, n, j = 2$", r"x, y \in A; i = 1, \dots, n; j = 2"),
    (r"$1 \le i, j \le n$ and $a < b, c < d$", r"1 \le i, j; i, j \le n; a < b; c < d"),
    (r"$\forall x, f(x) > 0$ and $\forall x>0\; g(x) < 1$", "f(x) > 0; x > 0; g(x) < 1"),
    (r"$x \in ]0,1[, y \in [0,1)$", r"x \in ]0,1[; y \in [0,1)"),
    (r"$<x,y> = 0$", r"\langle x,y\rangle = 0"),
    (r"$\Pr(X > t) \le \sum_{i=1}^n p$", r"\Pr(X > t) \le \sum_{i=1}^n p"),
    (r"$a \coloneqq b \stackrel{\rm def}{=} c \triangleq d =: e$", "a := b; b := c; c := d; d =: e"),
    (r"$X \overset{d}{=} Y \overset{(d)}{=} Z$", r"X \overset{d}{=} Y; Y = Z"),
    (r"$a \not= b$, $a \not\le b$, $a \le_{st} b$", r"a \ne b; a \not\le b; a \le_{st} b"),
    (r"$\text{total cost} \le 2\,\text{OPT}$", r"\text{total cost} \le 2\,\text{OPT}"),
    (
        r"${a \over b} = {n \choose k} + {\rm tr} + {\cal A}$",
        r"\frac{a}{b} = \binom{n}{k} + \mathrm{tr} + \mathcal{A}",
    ),
    (r"\[\boxed{a = b} \quad {\color{red} c = d}\]", "a = b; c = d"),
    (r"\[a \mathrel{\mathop:}= b\]", "a := b"),
    (r"\[a = b \qquad -1 < x\]", "a = b; -1 < x"),
    (r"\[a = \max_{x} \quad f(x)\]", r"a = \max_{x} f(x)"),
    (r"\[a = b \quad s.t. \quad c > 0\]", "a = b; c > 0"),
    (r"\[a > 0 \land b > 0\]", "a > 0; b > 0"),
    (r"\[a > 0 \;\wedge\; b > 0 \]", "a > 0; b > 0"),
    (r"\[x \le a \wedge b \le c\]", r"x \le a \wedge b; a \wedge b \le c"),
    (r"\[x_1 = a \; x_2 = b\]", "x_1 = a; x_2 = b"),
    (r"\[{\sum_{i=1}^n a}^2 = b\]", r"{\sum_{i=1}^n a}^2 = b"),
    (r"\[a ≤ b\]", "a ≤ b"),
]


@pytest.mark.parametrize(("source", "expected"), LINKS)
def test_links(read, source, expected):
    assert "; ".join(link.latex for link in read(source).links) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\[a = b \quad \forall x \in A.\]", r"$a = b$ for all $x \in A$."),
        (r"\[a = b \iff \exists c: a = c\]", "$a = b$ if and only if there exists $c$: $a = c$"),
        (r"\[a = b \text{ for all $n > 0$,}\]", "$a = b$ for all $n > 0$,"),
        (r"\[a = b \qquad (t \ge 0)\]", r"$a = b$ ( $t \ge 0$ )"),
        (r"\[a = b \quad\mathrm{and}\quad c\]", "$a = b$ and $c$"),
    ],
)
def test_words_between_formulas(read, source, expected):
    assert read(source).text == expected


def test_remarks_numbers_and_lines(read):
    paper = read(
        r"""\begin{lemma}\label{l}\end{lemma}\begin{align}
        a &= b && \text{(by Lemma~\ref{l})} \label{one} \\
          &\overset{(i)}{\le} c \nonumber \\
          &\quad + d \label{two} \\
          &\le e \tag{since $d>0$} \\
          &< f. \quad \text{by \eqref{one}}
        \end{align}"""
    )
    assert [paper.show(link.remarks) for link in paper.links] == [
        "(by Lemma 1)",
        "(i)",
        "since $d > 0$",
        "by (1)",
    ]
    assert [link.number for link in paper.links] == ["1", "2", "since $d>0$", "3"]
    assert [link.labels for link in paper.links] == [("one",), ("two",), (), ()]
    assert [(link.place.line, link.place.last_line) for link in paper.links] == [
        (4, 4),
        (5, 6),
        (7, 7),
        (8, 8),
    ]
    assert paper.text.endswith("< f$.")


def test_an_unclosed_formula_costs_one_paragraph(read):
    paper = read("So $a = b and more.\n\n\\begin{lemma}$c = d$\\end{lemma}")
    assert paper.names == ["Lemma 1"]
    assert paper.formulas[-1] == "c = d"
    assert "not closed" in paper.notices[0]
