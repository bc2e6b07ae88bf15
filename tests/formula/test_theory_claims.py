"""Claims that go beyond numbers: what each is read as, that it reads back, and what is refused."""

import json
from pathlib import Path

import pytest

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.plain import claim_text, to_text
from lemmacheck.formula.read import ParseError, parse_claim
from lemmacheck.report.maths import read_latex

DATA = Path(__file__).parents[1] / "data"


def rows(name):
    return [json.loads(line) for line in (DATA / f"{name}.jsonl").read_text().splitlines()]


def read(text):
    conclusion, *given = text.split(" ;; ")
    return parse_claim(conclusion, given)


@pytest.mark.parametrize("name", ["steps", "errata"])
def test_every_row_is_read_reads_back_and_is_typeset(name):
    for row in rows(name):
        claim = parse_claim(row["claim"], row["given"])
        again = parse_claim(claim_text(claim))
        assert (again.conclusion, again.hypotheses) == (claim.conclusion, claim.hypotheses), row["id"]
        assert all(read_latex(to_latex(prop)) for prop in (claim.conclusion, *claim.given)), row["id"]


#: The author's meaning of each row of misreads.jsonl that is read. The others are refused.
MEANT = {
    "M05": "Sum(w[i, ell], (ell, 1, L))^2 >= L*Sum(w[i, ell]^2, (ell, 1, L)) for L in Z, L >= 1, i in Z",
    "M08": "w^[2] >= 0",
    "M11": "transpose(x)*x >= 0",
    "M13": "T - t >= 1 for T in Z, t in Z, T > t >= 0",
    "M16": "Integral(f(x), (x, 0, 1)) >= 0 for f in C^0, (f(x) >= 0 for all x)",
    "M22": "E[X^2] >= 2*X^2",
    "M29": "epsvar >= eps for 0 < epsvar <= eps",
    "B29": "transpose(P + Q) = transpose(P) + transpose(Q)",
    "B43": "w^[t + 1] >= 0 for w^[t + 1] = (1/2)*w^[t], t in Z, t >= 0",
}


@pytest.mark.parametrize(
    "row", [row for row in rows("misreads") if row["id"][0] in "MB"], ids=lambda row: row["id"]
)
def test_a_known_trap_is_read_as_meant_or_refused(row):
    if row["id"] in MEANT:
        assert claim_text(parse_claim(row["claim"], row["given"])) == MEANT[row["id"]]
    else:
        with pytest.raises(ParseError, match=r"may|here too"):
            parse_claim(row["claim"], row["given"])


@pytest.mark.parametrize(
    ("text", "conclusion"),
    [
        ("||x + y||^2 <= 2||x||^2 + 2<x, y>", "norm(x + y)^2 <= 2*norm(x)^2 + 2*inner(x, y)"),
        (r"u \cdot v \le |u| \cdot |v| ;; u, v \in \mathbb{R}^n", "inner(u, v) <= norm(u)*norm(v)"),
        (r"x^T \ge 0 ;; T \ge 0 ;; x > 0", "x^T >= 0"),
        (r"x^{(n+1)} = x \cdot x^n ;; x > 0", "x^(n + 1) = x*x^n"),
        (r"W_{12} = x_{12} ;; W_{ij} = x_i \text{ for all } i, j", "W[1, 2] = x[12]"),
        (r"a_{(1)} \le a_1", 'a[Opaque("(#1)", 1)] <= a[1]'),
        (r"c_p + x_1 > 0", "c_p + x1 > 0"),
        (r"x_1^2 \le \|x\|^2", "x[1]^2 <= norm(x)^2"),
        (r"\|x^{k+1}\| \le \|x^k\|", "norm(x^[k + 1]) <= norm(x^[k])"),
        (r"\sum_{t=1}^T x_t^T y = 0 ;; x_t, y \in \mathbb{R}^d", "Sum(transpose(x[t])*y, (t, 1, T)) = 0"),
        (r"\|v\|_{A^{-1}} \le \|A\|_F ;; A \succ 0", "wnorm(v, A^(-1)) <= norm(A, fro)"),
        (r"\mathbb E(X-m)^2 \ge \mathbb{E}[X]^2", "E[(X - m)^2] >= E[X]^2"),
        (
            r"P(\bar A \mid |X| > 1) \le P(A^c \cup B)",
            "Pr[complement(A) | abs(X) > 1] <= Pr[union(complement(A), B)]",
        ),
        (r"1 + x + x^2 + \cdots + x^n > 0", "Sum(x^i, (i, 0, n)) > 0"),
        (r"1 + 3 + \dots + (2n-1) = n^2", "Sum(2*i - 1, (i, 1, n)) = n^2"),
        (
            r"c + a_1 + \dots + a_n \le a_1 a_2 \cdots a_n",
            "c + Sum(a[i], (i, 1, n)) <= Product(a[i], (i, 1, n))",
        ),
        (r"\min_{x \in \mathbb{R}} x^2 - 2x = -1", "min(x^2 - 2*x for x: x in R) = -1"),
        (r"\max_i a_i \max_i b_i \ge 0", "max(a[i] for i)*max(b[i] for i) >= 0"),
        (r"\sum_{1 \le i < j \le n} c_i c_j \ge 0", "Sum(c[i]*c[j] for i, j: 1 <= i; i < j; j <= n) >= 0"),
        (r"\lim_{x \to 0^+} x \log x = 0", "lim(x*log(x) for x -> 0^+) = 0"),
        (r"n^2 + n \in O(n^2) \text{ as } n \to \infty", "n^2 + n = O(n^2)"),
        (r"H(X) \ge \mathbb{E}[f(X)]", 'Opaque("#1(#2)", H, X) >= E[f(X)]'),
    ],
)
def test_conclusions(text, conclusion):
    assert to_text(read(text).conclusion) == conclusion


@pytest.mark.parametrize(
    ("text", "given"),
    [
        (
            r"\text{For all square matrices } P \text{ and } Q, PQ = QP",
            "(P, Q are square), (P, Q are matrices)",
        ),
        (r"g(2) = 4 ;; g(x) = x^2", "(g(x) = x^2 for all x)"),
        (r"\sigma(u) < 1 ;; \sigma(u) := 1/(1+e^{-u})", "(sigma(u) = 1/(1 + e^(-u)) for all u)"),
        (r"T(T(x)) = x ;; T(x) = x ;; T \text{ is continuous}", "T(x) = x, (T is continuous)"),
        (r"\sum_{t=1}^T a_t \le T ;; a_t \le 1", "(a[t] <= 1 for all t), T in Z, T >= 1"),
        (r"\sum_{t=1}^5 a_t \le 5 ;; a_t \le 1,\ t = 1,\dots,5", "(a[t] <= 1 for all t in range(1, 5))"),
        (r"\sum_{t=1}^5 a_t \le 5 ;; a_t \le 1, t \ge 1", "(a[t] <= 1 for all t: t in Z; t >= 1)"),
        (r"\sum_{t=1}^5 a_t \le 5 ;; \forall t \in [5]: a_t \le 1", "(a[t] <= 1 for all t in range(1, 5))"),
        (r"a_3 \le a_1 ;; a_1 \ge \dots \ge a_5", "(a[i] >= a[i + 1] for all i in range(1, 4))"),
        ("f(0) <= f(1) ;; f convex and L-smooth with L > 0", "(f is convex), (f is L-smooth), L > 0"),
        (r"f(x) \ge f(z) ;; z \text{ minimizes } f", "(f(z) <= f(y) for all y)"),
        ("x^T A x >= 0 ;; A is positive semi-definite", "(A is symmetric), 0 preceq A"),
        (
            r"\mathbb{E}[XY] = 0 ;; X, Y \text{ are independent and zero-mean}",
            "(X, Y are independent), E[X] = 0, E[Y] = 0",
        ),
        (r"\mathbb{E}[X] > 0 ;; X \text{ is uniformly distributed on } [0,1]", "X ~ uniform(interval[0, 1])"),
        ("k^2 >= k ;; k is a positive integer", "k > 0, k in Z"),
        (r"\|x\| \le 2 ;; x \in [0,1]^4", "x in R^4, (0 <= x[i] <= 1 for all i in range(1, 4))"),
        (
            "f(z) - f(x) < 2 ;; f in C^0 ;; f(y) - f(x) < 1 ;; f(z) - f(y) < 1",
            "f in C^0, f(y) - f(x) < 1, f(z) - f(y) < 1",
        ),
    ],
)
def test_hypotheses(text, given):
    claim = read(text)
    assert claim_text(claim) == f"{to_text(claim.conclusion)} for {given}"


@pytest.mark.parametrize(
    ("text", "reason", "advised"),
    [
        (
            r"(PQ)^{T} > 0 ;; P > 0 ;; Q > 0",
            "a transpose or a power",
            r"(PQ)^{T} > 0 ;; P > 0 ;; Q > 0 ;; T > 0",
        ),
        (r"\sum_{i=1}^n a_i + b_i = 0", "outside the sum", r"\sum_{i=1}^n (a_i + b_i) = 0"),
        (r"\max_i a_i - a_i \ge a_i", "inside or outside", r"\max_j a_j - a_i \ge a_i"),
        (r"\mathbb{E}[X - m]^2 > 0", "inside or outside the expectation", r"\mathbb{E}[(X - m)^2] > 0"),
        (r"1 + 4 + \dots + n = 0", "terms to guess", r"Sum(k, (k, 1, n)) = 0"),
        (r"a_1 - a_2 + \dots + a_n = 0", "terms to guess", r"Sum((-1)^k*a_k, (k, 1, n)) = 0"),
        (r"\|x\| \le c(x+y)", "`c is a function`", r"\|x\| \le c(x+y) ;; c is a function"),
        (r"f(x) \ge f^* ;; f \text{ is convex}", "define it", r"f(x) \ge f^* ;; f^* = \inf_x f(x)"),
        (
            "f(x+1) >= f(x) ;; f in C^1 ;; f'(x) >= 0",
            "for all x or for one",
            "f(x+1) >= f(x) ;; f in C^1 ;; f'(x) >= 0 for all x",
        ),
        ("f(0) > 0 ;; f is quasiconvex", "not a property that is read", "f(0) > 0 ;; f is convex"),
        (r"|A| > 0 ;; A \succ 0", "a determinant or a norm", "det(A) > 0 ;; A succ 0"),
        (r"e^{ix} > 0", "imaginary unit", r"e^{ix} > 0 ;; i in R"),
    ],
)
def test_a_refusal_names_the_readings_and_its_advice_works(text, reason, advised):
    with pytest.raises(ParseError, match=reason):
        read(text)
    assert read(advised).conclusion
