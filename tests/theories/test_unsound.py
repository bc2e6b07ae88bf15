"""Rules that hold only with a side condition: each beside a claim that breaks that condition."""

import pytest

from lemmacheck.errors import InputError
from lemmacheck.formula.read import parse_claim
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.decide import decide
from lemmacheck.theories.establish import establish
from lemmacheck.theories.unfolding import unfolded

RISK = r"L(w) = \mathbb{E}[(w - Z)^2]"
MINIMISER = r"z \in \arg\min_y f(y) ;; f \text{ is differentiable}"
COVARIANCES = r"\mathrm{Cov}[X_i] = I \text{ for all } i \in [n] ;; X_1, \dots, X_n \in \mathbb{R}^d"
#: A true claim and a false one, each followed by its hypotheses.
PAIRS = [
    (
        r"F(t) \le 1 ;; F(t) = \Pr(X \le t) ;; X \sim \mathrm{Unif}[0,1]",
        r"\mathbb{E}[F(X)] = 1 ;; F(t) = \Pr(X \le t) ;; X \sim \mathrm{Unif}[0,1]",
    ),
    (
        r"L(v) \ge 0 ;; L(w) = \mathbb{E}_{z \sim D}[(w - z)^2]",
        r"L(z) = 0 ;; L(w) = \mathbb{E}_{z \sim D}[(w - z)^2]",
    ),
    (
        rf"\mathrm{{Cov}}[X_j] = I ;; j \in [n] ;; {COVARIANCES}",
        rf"\mathrm{{Cov}}[X_N] = I ;; N = \arg\max_{{i \in [n]}} \|X_i\| ;; {COVARIANCES}",
    ),
    (
        rf"\nabla f(z) = 0 ;; f : \mathbb{{R}}^d \to \mathbb{{R}} ;; {MINIMISER}",
        rf"\nabla f(z) = 0 ;; f : [0,1]^d \to \mathbb{{R}} ;; {MINIMISER}",
    ),
    (
        r"\|z_t\|^2 \le t \|x\|^2 + (1-t) \|y\|^2 ;; z_t = t x + (1-t) y ;; t \in [0,1]",
        r"\|z_t\|^2 = t \|x\|^2 + (1-t) \|y\|^2 ;; z_t = t x + (1-t) y ;; t \in [0,1]",
    ),
    (
        r"\max_{0 \le t \le 1} a_t \le 1 ;; a_t = t(1-t) \text{ for all } t \in \mathbb{R}",
        r"\max_{0 \le t \le 1} a_t \le 0 ;; a_t = t(1-t) \text{ for all } t \in \mathbb{R}",
    ),
    (
        r"\mathbb{E}[f(X)] \ge f(\mathbb{E}[X]) ;; f \text{ is convex}",
        r"\mathbb{E}[f(X)] \ge f(\mathbb{E}[X]) ;; f(x) = (x - X)^2 ;; f \text{ is convex}",
    ),
    (
        r"\langle x, z \rangle = 0 ;; x, y \text{ are orthogonal to } z",
        r"\langle x, y \rangle = 0 ;; x, y \text{ are orthogonal to } z",
    ),
    (
        r"\|x + z\|^2 = \|x\|^2 + \|z\|^2 ;; x \perp z ;; x, z \in \mathbb{R}^d",
        r"\|x + z\| = \|x\| + \|z\| ;; x \perp z ;; x, z \in \mathbb{R}^d",
    ),
]


def claim(line):
    text, *given = line.split(";;")
    return parse_claim(text, given)


@pytest.mark.parametrize("true, false", PAIRS)
def test_the_true_claim_is_proved_and_the_false_one_is_not(true, false):
    assert establish(unfolded(claim(true)), Budget(0.2))
    assert not establish(unfolded(claim(false)), Budget(0.1))


@pytest.mark.parametrize(
    "line",
    [
        rf"\mathbb{{E}}[L(W)] \ge \mathrm{{Var}}[Z] ;; {RISK} ;; W, Z \text{{ are random variables}}",
        r"\max_{0 \le t \le 1} a_t = 1/4 ;; a_t = t(1-t) \text{ for all } t \in \mathbb{R}",
    ],
)
def test_a_true_claim_is_not_refuted(line):
    assert decide(claim(line), effort=0.1).verdict in ("proved", "tested", "undecided")


@pytest.mark.parametrize(
    "words", ["X and Y are independent of Z", r"X_1, \dots, X_n \text{ are independent of } Y"]
)
def test_independence_of_a_group_is_not_taken_for_that_of_its_members(words):
    with pytest.raises(InputError, match="a group"):
        parse_claim("E[Y] = 0", [words])
