"""Steps that a reader who ignored the words round them would judge wrongly."""

import pytest

from lemmacheck.errors import InputError
from lemmacheck.formula.read import parse_claim

FALSE = [
    (r"Let $\mu, \nu$ be measures.", r"\int f \, d\mu = \int f \, d\nu"),
    ("", r"\int_X f \, dP - \int_X f \, dQ = 0"),
    ("", r"\int_0^1 f \, d\mu = f"),
    (r"For $i \in S$ we have $w_i \ge c$. For $i \notin S$ we get", r"2 w_i \ge 2 c"),
    (r"For the best arm $i$ we have $a_i \ge 1$. So", r"\sum_{i=1}^n a_i \ge n"),
    ("", r"|e^{itx} - 1|^2 = (e^{itx} - 1)^2"),
    ("Let $z = a + ib$. Then", "|z|^2 = z^2"),
    (r"Let $z \in \mathbb{D}$. Then", "|z|^2 = z^2"),
    ("Let $H$ and $G$ be the Hessians of $f$ and $g$. Then", "HG = GH"),
    ("Let $P$ and $Q$ be orthogonal projections. Then", "PQ = QP"),
    ("Let $P, Q$ be Markov kernels. Then", "PQ = QP"),
    (r"Let $\alpha^k$ be the step size at iteration $k$. Then", r"\alpha^{k+1} \alpha^{k-1} = (\alpha^k)^2"),
    ("Write $f^n$ for its $n$-th iterate. Then", r"f^2(x) \ge 0"),
    ("Let $A, B$ be finite sets of integers. Then", "(A + B) - B = A"),
    (r"Let $\eta_t = 1/\|g_t\|$. Then", r"\mathbb{E}[\eta_t g_t] = \eta_t \mathbb{E}[g_t]"),
]
SQUARE = r"\[ (X - p)^2 = X - 2pX + p^2. \]"


@pytest.mark.parametrize(("words", "step"), FALSE)
def test_a_step_that_is_false_as_meant_does_not_follow(proof, words, step):
    assert proof(rf"{words} \[ {step}. \]").review.steps[-1].status in ("open", "unread")


@pytest.mark.parametrize(
    "words",
    [
        "Let $X$ be a Bernoulli random variable.",
        "Let $X$ be the indicator of the event $A$.",
        "Consider a binary variable $X$.",
        "Let $X$ be an orthogonal projection.",
    ],
)
def test_a_letter_with_an_identity_of_its_own_raises_no_alarm(proof, words):
    assert proof(f"Expanding, {SQUARE}", words)["(X-p)"].status == "open"


def test_a_letter_is_ordinary_again_once_it_is_declared_anew(proof):
    review = proof(f"Let $X$ be a real number. Expanding, {SQUARE}", "Let $X$ be a random sign.")
    assert review["(X-p)"].status == "slip"


def test_a_word_further_on_does_not_describe_the_letter(proof):
    assert (
        proof(f"Expanding, {SQUARE}", "Let $X$ be the length of a binary string.")["(X-p)"].status == "slip"
    )


def test_a_constant_is_still_integrated(proof):
    assert proof(r"We have \[ \int_0^1 c \, dt = c. \]")["int"].status == "follows"


def test_a_claim_with_an_integral_against_a_measure_is_refused():
    with pytest.raises(InputError, match="against a measure"):
        parse_claim(r"\int f \, d\mu = \int f \, d\nu", [])
