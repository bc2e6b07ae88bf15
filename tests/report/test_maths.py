"""A formula keeps its meaning on the way from LaTeX to MathML and to Typst."""

import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.read import parse_claim
from lemmacheck.report.dollars import split_dollars
from lemmacheck.report.layout import pieces
from lemmacheck.report.mathml import to_mathml
from lemmacheck.report.maths import read_latex
from lemmacheck.report.typst_maths import to_typst

# Each formula with its structure written out: F for a fraction, B for a binomial, R for a root.
MEANINGS = {
    r"a/b+c": "a/b+c",
    r"1/2x": "1/2x",
    r"\frac{a+b}{c}d": "F{a+b}{c}d",
    r"\frac{(a)}{(b,c)}": "F{(a)}{(b,c)}",
    r"x^{(n)}": "x^{(n)}",
    r"x^23": "x^{2}3",
    r"e^{-x^{2}/2}y": "e^{−x^{2}/2}y",
    r"Q_{k,d}^{2}": "Q_{k,d}^{2}",
    r"\binom{n+1}{k}^{2}": "(B{n+1}{k})^{2}",
    r"\sqrt{a;b}\sqrt[3]{x}": "R{}{a;b}R{3}{x}",
    r"p i \pi": "piπ",
    r"a<-b": "a<−b",
    r"n!=m": "n!=m",
    r"[0,1)": "[0,1)",
    r"T[\frac{n}{2}!] |\frac{a}{b}|^2": "T[F{n}{2}!]|F{a}{b}|^{2}",
    r"\sum_{k=1}^{n} k \le \infty": "∑_{k=1}^{n}k≤∞",
    r"\left\lfloor \frac{m}{2}\right\rfloor \lceil x\rceil": "⌊F{m}{2}⌋⌈x⌉",
    r"\left. f \right|_{x=0}": "f|_{x=0}",
    r"\|x\|_2 |y|": "‖x‖_{2}|y|",
    r"\mathbb Z \mathbb{R} \mathcal{D}": "ℤℝ𝒟",
    r"\epsilon \varepsilon \phi \varphi": "ϵεϕφ",
    r"\mathrm{ReLU}(0.25)": "ReLU(0.25)",
    r'\text{<b>"a"//*}': '<b>"a"//*',
    r"\big\lfloor x \Bigr\rangle \bigcup \bigg| y \big.": "⌊x⟩⋃|y",
    r"\left( a \middle| b \middle\| c \right)": "(a∣b∥c)",
    r"\limsup_n \arg\min_x f \not= g": "limsup_{n}argmin_{x}f≠g",
    r"a \overset{(i)}{\le} \underset{x}{\max} b \stackrel{d}{=} c": "a≤^{(i)}max_{x}b=^{d}c",
    r"\underbrace{a+b}_{c} \underline{d}": "a+b_{c}d",
    r"x \xrightarrow[n]{p} y": "x→_{n}^{p}y",
    r"\sum\limits_{\substack{i<j \\ k}}": "∑_{[i<j][k]}",
    r"\begin{array}{l|c} a & b \\ \hline c & d \end{array}": "[a&b][c&d]",
    r"\begin{cases} a,b & x<1 \\ c & \text{otherwise} \end{cases}": "{[a,b&x<1][c&otherwise]",
}


def from_mathml(element):
    parts = [from_mathml(child) for child in element]
    patterns = {
        "mfrac": "B{%s}{%s}" if element.get("linethickness") else "F{%s}{%s}",
        "msup": "%s^{%s}",
        "msub": "%s_{%s}",
        "msubsup": "%s_{%s}^{%s}",
        "munderover": "%s_{%s}^{%s}",
        "munder": "%s_{%s}",
        "mover": "%s^{%s}",
        "msqrt": "R{}{%s}",
    }
    if element.tag in patterns:
        return patterns[element.tag] % tuple(parts)
    if element.tag == "mroot":
        return f"R{{{parts[1]}}}{{{parts[0]}}}"
    return f"[{'&'.join(parts)}]" if element.tag == "mtr" else (element.text or "") + "".join(parts)


def from_typst(node):
    """The structure that Typst itself read."""

    def field(name, before=""):
        return f"{before}{{{from_typst(node[name])}}}" if node.get(name) else ""

    match node["func"]:
        case "frac":
            return "F" + field("num") + field("denom")
        case "binom":
            return f"(B{field('upper')}{{{';'.join(map(from_typst, node['lower']))}}})"
        case "attach":
            return from_typst(node["base"]) + field("b", "_") + field("t", "^")
        case "root":
            return "R" + (field("index") or "{}") + field("radicand")
        case "mat":
            return "".join(f"[{'&'.join(map(from_typst, row))}]" for row in node["rows"])
        case "sequence":
            return "".join(map(from_typst, node["children"]))
    inner = node.get("text") or node.get("body") or node.get("child") or ""
    return inner if isinstance(inner, str) else from_typst(inner)


def typst_reads(formulas):
    source = "\n\n".join(f"${to_typst(read_latex(latex))}$" for latex in formulas)
    found = json.loads(typst.Compiler(source.encode(), ignore_system_fonts=True).query("math.equation"))
    return [from_typst(equation) for equation in found]


def browser_reads(latex):
    return from_mathml(ElementTree.fromstring(f"<math>{to_mathml(read_latex(latex))}</math>"))


def test_mathml_has_the_structure_of_the_latex():
    assert {latex: browser_reads(latex) for latex in MEANINGS} == MEANINGS


def test_typst_reads_the_structure_of_the_latex():
    assert dict(zip(MEANINGS, typst_reads(MEANINGS), strict=True)) == MEANINGS


def test_every_claim_of_the_corpus_is_typeset_alike_in_both():
    lines = (Path(__file__).parents[2] / "benchmarks/data/claims.jsonl").read_text("utf-8").splitlines()
    claims = [parse_claim(case["claim"], case["given"]) for case in map(json.loads, lines)]
    formulas = [to_latex(prop) for claim in claims for prop in (claim.conclusion, *claim.given)]
    assert [latex for latex in formulas if read_latex(latex) is None] == []
    for latex, read in zip(formulas, typst_reads(formulas), strict=True):
        assert re.sub(r"\s", "", browser_reads(latex)) == re.sub(r"\s", "", read)
        assert sorted(re.findall(r"\d", read)) == sorted(re.findall(r"\d", latex))


@pytest.mark.parametrize(
    "latex",
    [
        *(r"\unknown x", r"\frac{a}", "x^", "{a", "a}", r"\left( a", "a^b^c", "a & b", r"a \\ b", "50% of x"),
        *(r"\href{javascript:x}{y}", r"\def\a{\a}\a", r"\color{red} x", "#import", "`x`", "", "x\0", "x\\"),
        *(r"\begin{aligned} a &= b \end{aligned}", r"\begin{cases} a", "{" * 999 + "x" + "}" * 999),
    ],
    ids=lambda latex: ascii(latex[:20]),
)
def test_what_is_not_understood_is_refused(latex):
    assert read_latex(latex) is None


def test_a_formula_is_cut_only_outside_brackets():
    cut = pieces(read_latex(r"-a + (b - c)! - |d + e| \le -f"))
    texts = [["".join(atom.text for atom in term) for term in piece] for piece in cut]
    assert texts == [["−a", "+(b−c)!", "−|d+e|"], ["≤−f"]]


def test_a_lone_bar_closes_no_bracket():
    _, fenced, *_ = row = read_latex(r"D(\frac{a}{b} \| c) + |d| < P(A | B)")
    assert (fenced.opening, fenced.closing) == ("(", ")")
    assert list(map(len, pieces(row))) == [2, 1]


def test_dollars_that_are_not_maths_stay():
    assert split_dollars("$5 or $6") == [("$5 or $6", False)]
    assert split_dollars(r"\$ $x$.") == [("$", False), (" ", False), ("x", True), (".", False)]


def test_whatever_is_accepted_can_be_typeset():
    alphabet = r"""x 1 2.5 ² ٣ é 中 √ + - = < : ! ' " . , ; & | / * ( ) [ ] ^ _ { } {} {x} {,} ~ @ \\ \{ \|
        \# \& \, \! \frac \binom \sqrt \hat \vec \dot \bar \left( \right) \left. \right| \big( \mathrm \mathbb
        \sum \max \text{} \text{"} \operatorname{"} \bmod \pmod \begin{cases} \end{cases} \le \prime \ldots
        \check \breve \mathring \ddot \acute \underline \underbrace \overbrace \overset \underset \substack
        \xrightarrow \middle| \hline \textbf{a} \begin{array}{c} \end{array} \displaystyle \limits"""
    tokens = alphabet.split()
    choose = random.Random(0)
    soups = [" ".join(choose.choices(tokens, k=choose.randint(1, 7))) for _ in range(3000)]
    accepted = [latex for latex in soups if read_latex(latex)]
    assert len(accepted) > 500
    for latex in accepted:
        browser_reads(latex)
    assert len(typst_reads(accepted)) == len(accepted)


@pytest.mark.parametrize("primes", ["'", "''", "'''"])
def test_primes_after_a_subscript_stand_side_by_side(primes):
    assert read_latex(f"F_t{primes}") == read_latex(f"F{primes}_t")
