"""Words that limit a claim, end a case or change a notation. Each step here is false as it stands."""

import pytest

RANDOM = r"Let $X$ be a random variable. "
NOT_FOLLOWING = [
    RANDOM + r"With probability at least $1 - \delta$, $|X| \le t$. Hence \[ \mathbb{E}[X^2] \le t^2. \]",
    RANDOM + r"On the event $A$, we have $X \le 1$. So $2X \le 2$. Therefore \[ \mathbb{E}[X] \le 1. \]",
    RANDOM + r"Case 1: $X \le 0$. Then \[ \Pr(X > 0) = 0. \]",
    r"For $n$ large enough, $b_n \le 1$. Hence \[ b_1 \le 1. \]",
    r"We have $c_k \le 1$ for infinitely many $k$. Hence \[ c_{k+1} + c_k \le 2. \]",
    r"We have $f(x) = 0$ for almost every $x$. Hence \[ f(0) = 0. \]",
    r"For even $n$, we have $a_n = 1$. For odd $n$ we have \[ 2 a_n = 2. \]",
    r"Let $n = 1$. Then $n^2 = 1$. For the inductive step, \[ (n + 1)^2 \le 2^{n+1}. \]",
    r"The claim is clear for $n = 1$. We continue with \[ (n + 1)^2 \le 4. \]",
    r"For $n = 1$ we have $n^2 = n$. Suppose that the claim is known. We get \[ (n + 1)^2 \le 4. \]",
    r"To stop, the following two events must occur: \[ u + c < 0 \] \[ u - c > 0. \] We have \[ 2c < 0. \]",
    r"Let $u, v \in \mathbb{R}^2$. Then \[ w = u + v \in \mathbb{R}^3. \]",
    r"If the search succeeds, then $u \le v$. If it fails, we have \[ 2u \le 2v. \]",
    r"Let \[ m = \min_u u^2 \quad \text{s.t.} \quad u \ge 1. \] Then \[ 2m \le 0. \]",
    r"Consider $h(x) = x - b$, $x \ge b$. We have \[ 2x \ge 2b \quad \forall x \le b. \]",
    r"Define $p(g) = x + g$. For all $x \ge 0$, we have $p(1) = x + 1$. Hence \[ p(1) = 3. \]",
    r"For every $u > 0$ there is a $v$ with $u \le v$. Hence \[ v + 1 \ge 6. \]",
    r"For any $u \in [0, 9]$, we have $u = 9 v$ for some $v \in [0, 1]$. Hence \[ 18 v = 2. \]",
    r"If $x \ge 0$, then $|x| = x$. Otherwise, $|x| = -x$. In both cases \[ |x| + x = 0. \]",
    r"Assume $u \ge 1$. Then $2u \ge 2$. For the converse, we have \[ 3u \ge 3. \]",
    r"($\Rightarrow$) Let $u \ge 1$. Done. ($\Leftarrow$) Let $h(u) \ge 0$. Then \[ 3u \ge 3. \]",
    r"Assume for the moment that $u \ge 0$. We now remove this assumption. We have \[ u^3 \ge 0. \]",
    r"Assume $u > 1$. Then $u^2 > 1$, violating minimality. Hence \[ u^3 > 1. \]",
    r"One might hope that $u \le v$. Hence \[ 2u \le 2v. \]",
    r"We have $u \le v$ up to logarithmic factors. So \[ 2u \le 2v. \]",
    r"We have $u \le 1$ or else $v \le 1$. So \[ 2v \le 2. \]",
    r"Let $A, B$ be positive definite. Then \[ |A + B| \le |A| + |B|. \]",
    r"Let $A, B$ be finite sets of integers. Then \[ |A + B| \le |A| + |B|. \]",
    r"Let $\rho, \sigma$ be density matrices. Then \[ \rho \sigma = \sigma \rho. \]",
    r"Let $S$ be the covariance and $H$ the Hessian. Then \[ S H = H S. \]",
    r"Let $G$ be a group and $a, b \in G$. Then \[ a b = b a. \]",
    r"Let $\omega = e^{2 \pi i / 3}$. Then \[ \omega^2 + 1 \ge 1. \]",
    r"Let $u, v$ be vectors. Then \[ u \times v = v \times u. \]",
    r"Let $\|\cdot\|$ be an arbitrary norm. Then \[ \|u + v\|^2 + \|u - v\|^2 = 2\|u\|^2 + 2\|v\|^2. \]",
    r"Let $\lambda$ be an eigenvalue of $A$, and $u \le v$. Then \[ \lambda u \le \lambda v. \]",
    r"Let $\eta \sim \mathcal{N}(0, 1)$ and $u \le v$. Then \[ \eta u \le \eta v. \]",
    r"Here $u$ depends on $t$. Then \[ \int_0^1 u \, dt = u. \]",
    r"Let $e$ be the error. Then \[ e \ge 2. \]",
    r"We start the iteration. Then \[ \theta^0 \le 1. \]",
    r"Write $[x]$ for the integer part of $x$. Then \[ [x + y] = x + y. \]",
    r"The star is a convolution. Then \[ (f * g)^2 = f^2 * g^2. \]",
]
NO_ALARMS = [
    r"By orthogonality, \[ w = \|a + b\|^2 = \|a - b\|^2. \]",
    r"Because $z$ is a bit, \[ (1 - z)^2 = 1 - z. \]",
    r"The procedure puts \[ x = x + 1. \]",
    r"Integrating, \[ F = (x + 1)^2 + C = x^2 + 2x + C. \]",
    r"So \[ w = \operatorname*{argmin}_x 2 f(x) = \operatorname*{argmin}_x f(x). \]",
    r"So \[ \operatorname{Var}\left(\sum_{i=1}^n X_i\right) = n \operatorname{Var}(X_i). \]",
    r"Taking $y = x$ we get \[ f(x) + \|x - x\|^2 = f(x). \]",
    r"So \[ 9 = 1 \ (\text{mod } 4). \]",
    r"So \[ 10 \log 100 = 20. \]",
    r"So \[ 1e-3 = 1/1000. \]",
    r"So \[ 1\frac12 + 1 = 2\frac12. \]",
    r"Some authors erroneously state that \[ (x + y)^2 = x^2 + xy + y^2. \]",
]


@pytest.mark.parametrize("body", NOT_FOLLOWING)
def test_the_last_step_does_not_follow(proof, body):
    assert proof(body).review.steps[-1].status != "follows"


@pytest.mark.parametrize("body", NO_ALARMS)
def test_no_alarm(proof, body):
    assert not proof(body).review.slips


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (r"With high probability, $u \le 1$. So \[ 2u \le 2. \]", "with high probability"),
        (r"For every bad arm $i$, we have $u_i \le 1$. So \[ 2 u_j \le 2. \]", "for every bad arm"),
    ],
)
def test_a_step_says_which_words_it_takes_to_hold(proof, body, words):
    step = proof(body).review.steps[-1]
    assert step.status == "follows"
    assert any(words in assumed for assumed in step.assuming)


def test_a_count_is_refuted_only_at_an_integer(proof):
    assert not proof("Clear.", r"For all $m \ge 0$, $2^m \ge m + 1$.").review.slips
    assert proof("Clear.", r"For all $n \ge 1$, $n^2 \le 2^n$.").review.slips[0].witness == {"n": "3"}


def test_a_bound_on_a_list_holds_for_each_member(proof):
    step = proof(r"Let $0 < u, v < 1$. Then \[ u v < v. \]")["uv"]
    assert (step.status, [a for a in step.assuming if "> 0" in a]) == ("follows", [])


def test_a_range_after_a_display_is_its_condition(proof):
    review = proof(r"We have \[ x^2 \le x, \qquad 0 \le x \le 1. \]")
    assert [step.status for step in review.review.steps] == ["follows", "given", "given"]


def test_a_convention_lasts_into_later_sections(reviewed):
    review = reviewed(r"Throughout, $u > 2$. \section{Next} We have \[ u + 3 > 5. \]")
    assert review["u+3"].status == "follows"


def test_a_wrong_constant_after_a_choice_of_step_size(proof):
    step = proof(r"Put $\eta = D/G$. Then \[ R \le \frac{D^2}{2\eta} + \frac{\eta G^2}{2} = 2 D G. \]")["2DG"]
    assert step.status == "slip"


def test_a_positive_part_is_no_index(proof):
    assert proof(r"So \[ p_i [w_i]_+ \le 1. \]")["w_i"].read_as == "p[i]*max(w[i], 0) <= 1"


@pytest.mark.parametrize("subject", ["defined by the rule satisfies", "with $b = 2p$ guarantees"])
def test_the_main_verb_of_a_conclusion_makes_a_claim(proof, subject):
    assert proof("Clear.", rf"Then the method {subject} \[ h(u) \le h(v). \]")["h(u)"].status == "open"


def test_a_condition_in_words_is_named_among_the_assumptions(proof):
    step = proof(r"If the search succeeds, then $u \le v$. The cost is \[ 2u \le 2v. \]").review.steps[-1]
    assert step.status == "follows"
    assert any('"if the search succeeds"' in each for each in step.assuming)
