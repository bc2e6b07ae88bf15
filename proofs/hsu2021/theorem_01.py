"""Theorem 1: the informal upper bound, from Theorem 6 and Fact 3. We write k for L/eps."""

from lemmacheck import explicit

from .fact_21 import exponent
from .paper import paper
from .theorem_06 import lipschitz_width

theorem = paper.theorem(
    1,
    "Informal upper bound for Lipschitz functions",
    page=2,
    says=r"For $k = L/\epsilon \ge 2$, a width of $\exp(O(E(k, d)))$ approximates any $L$-Lipschitz function "
    r"within $\epsilon$ with probability 0.9, where $E(k, d)$ is the minimum in Fact 3.",
    uses=["theorem-6", "fact-3"],
    functions=[lipschitz_width, exponent],
)

theorem.claim(
    "order",
    "log(lipschitz_width(k, d, 1, 1/10)) <= 15*E_Q(k, d)",
    given=["k >= 2", "d in Z", "d >= 1"],
    scope=explicit("order of the proof's width"),
    cases={"k": [2, "5/2", 3, 5, 10], "d": [1, 2, 3, 5, 10, 30, 100, 1000]},
    effort=0.1,
    says=r"The width $r_6$ of Theorem 6, at $\delta = 1/10$, has the stated order. The largest constant seen "
    "is just under 15, at $k = 2$ and $d = 1$.",
)

theorem.step(
    "double-radius",
    "d*log((2*k)^2/d + 2) <= 4*d*log(k^2/d + 2) and (2*k)^2*log(d/(2*k)^2 + 2) <= 4*k^2*log(d/k^2 + 2)",
    given=["k > 0", "d > 0"],
    says="Theorem 6 counts the ball of radius $2k$. That multiplies each term of $E$ by at most 4.",
)
theorem.step(
    "polynomial-factors",
    "log(a + 1) <= a*log(b/a + 2) and log(b + 2) <= a*log(b/a + 2)",
    given=["a >= 1", "b >= 1"],
    says="The factors $k^6 d^2$ and the constant are absorbed: $(a, b)$ is $(d, k^2)$ or $(k^2, d)$.",
)

theorem.note(
    "Theorem 1 leaves out Theorem 6's condition that the mean of $f$ be at most $L$ in size, so it does not "
    r"follow from Theorem 6 alone. It is true without that condition: under $\mathcal{D}_k$, $O(Q_{k,d})$ "
    "more features span the constants, as the last two steps show, and the mean can then be subtracted.",
    "condition",
)
theorem.step(
    "constant-function",
    "relu(z - b1) - relu(z - b2) = b2 - b1",
    given=["z >= -sqrt(d)", "b1 <= -sqrt(d)", "b2 <= -sqrt(d)"],
    says=r"Not in the paper: two features with one direction and biases below $-\sqrt{d}$ differ by a "
    "constant on the cube.",
)
theorem.step(
    "constant-features",
    "2*(1 - 1/(8*q))^r <= 1/20",
    given=["q >= 1", "r >= 30*q"],
    says=r"A feature has a given direction, and its bias in a given half of $[-2\sqrt{d}, -\sqrt{d}]$, with "
    r"probability at least $1/(8q)$, where $q = Q_{k,d}$. So $30q$ draws hold such a pair with "
    "probability 0.95.",
)
