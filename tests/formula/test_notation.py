"""The formulas of a paper: what the other formulas settle, what has two readings, and what stays opaque."""

import random
import re

import pytest

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.notation import Notation, ParseError, glean, readings
from lemmacheck.formula.plain import to_text
from lemmacheck.formula.tree import Big, Has, Opaque, Var, free_variables

CASES = [
    # Call or product.
    (r"f(a+b)", ["f(x) = 1"], "f(a + b)"),
    (r"\eta(a+b)", [r"\eta > 0"], "eta*(a + b)"),
    (r"p(1-p)", ["p(x) > 0"], "p*(1 - p)"),
    (r"w(t+h) - w(t)", ["w > 0", r"\|w\| = 1"], "w(t + h) - w(t)"),
    (r"\beta^r(n, m)", [], 'Opaque("#1^{#2}", beta, r)(n, m)'),
    (r"\ln\mathbf{E}[X] + \log p(x)", [], "log(E[X]) + log(p(x))"),
    # Power or index.
    (r"x^{(t+1)} - x_i^{(t)}", [], "x^[t + 1] - x[i]^[t]"),
    (r"w^{k+1} - w^k", [r"\|w^0 - w^k\| \le 1"], "w^[k + 1] - w^[k]"),
    (r"(1-q)^T + \gamma^T", [r"T \ge 1", r"0 < \gamma < 1"], "(1 - q)^T + gamma^T"),
    (r"g^T(x - y)", [r"T \ge 1", r"\|g\| \le 1"], "transpose(g)*(x - y)"),
    (r"[u]_+ + (u - v)^+ + x^+", [], "max(u, 0) + max(u - v, 0) + xplus"),
    (r"f^{-1}(y)", ["f(x) = y"], 'Opaque("#1^{- 1}", f)(y)'),
    # Letters.
    (r"\hat{\mathbf{x}}_t^* - \mathbf{\hat x}^\star_t", [], "xboldhatstar[t] - xboldhatstar[t]"),
    (r"\epsilon + \varepsilon", [], "eps + eps"),
    (r"\epsilon", [r"\varepsilon > \epsilon"], "epsvar"),
    (r"x_{\max} + C_1 + W_{ij} + a_{2k}", [], "x_max + C1 + W[i, j] + a[2*k]"),
    (r"x_1", [r"x_{t+1} = x_t"], "x[1]"),
    (r"\sqrt{2\pi} + \log e", [r"\pi \in \Delta_n", r"e \in E"], "sqrt(2*pi) + log(e)"),
    (r"e^{i\theta}", [], r'e^(Opaque("\mathrm{i}")*theta)'),
    (r"\langle x, \Delta x \rangle", [], r'inner(x, Opaque("\Delta #1", x))'),
    # The reach of operators.
    (r"\sum_{i=1}^n a_i + b", [], "Sum(a[i], (i, 1, n)) + b"),
    (r"\sum_{i=1}^n a_i + b_i", [], "Sum(a[i] + b[i], (i, 1, n))"),
    (
        r"\sum_i v_i - \sum_{(i,j) \in E} v_i",
        [],
        'Sum(v[i] for i) - Sum(v[i] for i, j: tuple(i, j) in Symbol("E"))',
    ),
    (r"\min_w f(w) + f(w_t)", [], "min(f(w) for w) + f(w[t])"),
    (r"\mathbb{E} X \mathbb{E} Y", [], "E[X]*E[Y]"),
    (r"x^2/2\sigma^2 + \log 1/\delta", [], "x^2/(2*sigma^2) + log(1/delta)"),
    (r"\int_a^b f - c", [], r'Opaque("\int_{#1}^{#2} #3", a, b, f) - c'),
    (r"\sup_c \frac{1}{n} \sum_i a_i", [], "sup((1/n)*Sum(a[i] for i) for c)"),
    (r"B(f)(x) + \mathbf{Id}", [], "B(f)(x) + identity()"),
    # Bars, brackets and decoration.
    (r"|S| + |x|", [r"x \in S"], "cardinality(S) + abs(x)"),
    (r"\Pr\big(|X| > t \,\big|\, Y\big)", [], "Pr[abs(X) > t | Y]"),
    (r"\left(a + b \right. \left. + c\right)^2", [], "(a + b + c)^2"),
    (r"\underbrace{a - b}_\text{the gap} + c", [], "a - b + c"),
    (r"2 . \frac{a}{b}", [], "2*(a/b)"),
    (r"\mathbb{1}\{x > 0\}", [], "Indicator(x > 0)"),
    (
        r"\left\{\begin{array}{ll} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{array}\right.",
        [],
        "Piecewise((1, x > 0), (0, True))",
    ),
    # Statements.
    (r"a, b > 0", [], "a > 0 and b > 0"),
    (r"i = 1, \dots n", [], "i in range(1, n)"),
    (r"f: X \times Y \to \mathbb{R}", [], "f : cross(X, Y) -> R"),
    (r"\rho \in ]0, 1[", [], "0 < rho < 1"),
    (r"a \lesssim b \pm c", [], r'Vague("\lesssim", a, Opaque("#1 \pm #2", b, c))'),
]


@pytest.mark.parametrize(("latex", "elsewhere", "expected"), CASES)
def test_the_likeliest_reading(latex, elsewhere, expected):
    assert to_text(readings(latex, glean(elsewhere))[0].node) == expected


def test_both_readings_are_given_with_their_words():
    first, second = readings(r"\log(x)^2", Notation())
    assert (to_text(first.node), first.choices) == ("log(x)^2", ("the power after log(...) is outside it",))
    assert (to_text(second.node), second.choices) == ("log(x^2)", ("the power after log(...) is inside it",))
    assert len(readings(r"\log(x)^2", Notation(), most=1)) == 1


def test_a_letter_is_read_in_one_way_throughout_a_formula():
    found = {to_text(reading.node) for reading in readings("c(a+b) = c(b+a)", Notation())}
    assert found == {"c*(a + b) = c*(b + a)", "c(a + b) = c(b + a)"}


def test_a_declaration_prevails():
    notation = glean(["2c > 0"], [Has("function", (Var("c"),))])
    assert [to_text(reading.node) for reading in readings("c(a+b)", notation)] == ["c(a + b)"]


def test_the_base_of_log_leaves_ln_alone():
    assert to_text(readings(r"\log x + \ln x", Notation(log_base=2))[0].node) == "log(x)/log(2) + log(x)"


def test_an_opaque_term_depends_on_the_index_and_ignores_spacing():
    (reading,) = readings(r"\sum_{i=1}^n u_i \otimes v", Notation())
    assert isinstance(reading.node, Big) and isinstance(reading.node.body, Opaque)
    assert free_variables(reading.node.body) == ("u", "i", "v")
    assert readings(r"\sum_{i=1}^n {u}_{i}\,\otimes v", Notation())[0].node == reading.node


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        ("(a + b = c", "never closed"),
        ("a = b +", "ends too early"),
        ("", "empty"),
        ("(" * 999, "limit"),
        ("x+" * 999 + "x", "limit"),
    ],
)
def test_no_tree(latex, reason):
    with pytest.raises(ParseError, match=reason):
        readings(latex, glean([latex]))


def test_any_damaged_formula_gives_trees_or_a_parse_error():
    rng = random.Random(4)
    formulas = [re.findall(r"\\?[A-Za-z]+|\\.|.", latex) for latex, _, _ in CASES]
    pieces = [piece for formula in formulas for piece in formula]
    notation = glean(latex for latex, _, _ in CASES)
    accepted = 0
    for _ in range(1500):
        damaged = list(rng.choice(formulas))
        at = rng.randrange(len(damaged))
        damaged[at : at + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(0, 2))
        try:
            found = readings("".join(damaged), notation)
        except ParseError:
            continue
        accepted += all(to_text(reading.node) and to_latex(reading.node) for reading in found)
    assert accepted > 500
