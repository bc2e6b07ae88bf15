"""What a step of a review may use, each beside a near miss that must not follow."""

import pytest

from lemmacheck.formula.plain import to_text
from lemmacheck.formula.read import parse_claim
from lemmacheck.formula.tree import Var
from lemmacheck.prover.budget import Budget
from lemmacheck.theories.establish import establish

POSITIVE = frozenset(map(Var, ["eta", "beta", "alpha", "delta", "eps", "n", "t", "L"]))
ITERATION = [
    r"f \text{ is convex and differentiable}",
    r"x_t, y_t, z \in \mathbb{R}^d \text{ for all } t",
    r"y_{t+1} = x_t - \eta \nabla f(x_t) \text{ for all } t",
    r"x_{t+1} = \Pi_C(y_{t+1}) \text{ for all } t",
    r"f \text{ is } L\text{-Lipschitz}",
]


def follows(text, given=()):
    return establish(parse_claim(text, given), Budget(1), review=True, positive=POSITIVE)


#: A step with #, what makes it true, what makes it false, and the facts in scope.
STEPS = {
    "beside a recurrence": (r"f(x_s) - f(z) # \nabla f(x_s)^\top (x_s - z)", r"\le", r"\ge", ITERATION),
    "an indexed step size": (r"\eta_s \|\nabla f(x_s)\|^2 \le # \eta_s L^2", "", r"\frac12", ITERATION),
    "a factor that is a sum": (
        r"(1 - \frac{#}{t + 2}) (a - b) \le (1 - \frac{#}{t + 2}) \frac{\beta}{t + 2}",
        "2",
        "3",
        [r"a - b \le \frac{\beta}{t + 2}"],
    ),
    "two tails": (r"\Pr[|X| \ge t] = \Pr[X \ge t] + \Pr[X \le #t]", "-", "", []),
    "an event under exp": (r"\Pr[X \ge t] = \Pr[\exp(\eta X) # \exp(\eta t)]", r"\ge", ">", []),
    "gamma": (r"\frac{\Gamma(t + \delta)}{\Gamma(t + \delta + 1)} = \frac{1}{t + \delta #}", "", "+ 1", []),
    "binomial": (r"\binom{n}{k} = \frac{n!}{k! (n - k)!} #", "", r"\cdot 2", []),
    "a power sum": (r"\sum_{s=1}^t s \cdot a = \frac{t (t # 1)}{2} \cdot a", "+", "-", []),
    "all but one": (r"\sum_{j=1}^n a_j - \sum_{j \in [n], j \ne i} a_j = # a_i", "", "2", [r"i \in [n]"]),
    "a maximum and the sum": (r"\max_{i \in [n]} e^{a_i} \le # \sum_{i=1}^n e^{a_i}", "", r"\frac12", []),
    "an integral over a set": (r"|\int_S g(u) du| # \int_S |g(u)| du", r"\le", r"\ge", []),
    "orders in the facts": (r"a + b \le O(#)", "n", r"\sqrt{n}", [r"a \le O(n)", r"b \le O(n)"]),
    "an order times a term": (r"(1 + 8 \eta \delta) r = (1 + O(\eta #)) r", r"\delta", r"\delta^2", []),
    "a square of an order": (r"(1 - O(\epsilon))^2 - \epsilon = # - O(\epsilon)", "1", "2", []),
    "an order is not multiplied": (r"# a \le O(1)", "2", "n", [r"a \le O(1)"]),
}


@pytest.mark.parametrize("name", STEPS)
def test_a_step_follows_and_its_near_miss_does_not(name):
    text, right, wrong, given = STEPS[name]
    assert follows(text.replace("#", right), given)
    assert not follows(text.replace("#", wrong), given)


def test_a_customary_sign_is_listed():
    found = follows(r"\frac{a}{1 - \delta} \le \frac{b}{1 - \delta}", [r"a \le b"])
    assert list(map(to_text, found.assumed)) == ["1 - delta > 0"]
    assert not follows(r"\frac{a}{\delta - 1} \le \frac{b}{\delta - 1}", [r"a \le b"])


def test_a_fact_is_preferred_to_an_assumption():
    found = follows(r"a - 2 \eta_i \le a - \eta_i", [r"\eta_i = \sqrt{b}"])
    assert found.used == (0,) and not found.assumed


def test_matrices_that_are_ordered_with_a_plain_sign_do_not_commute():
    assert not follows(r"(A + B)(A - B) \le A A - B B", [r"A, B \in \mathbb{R}^{d \times d}"])
