"""Theorem 1: the informal upper bound, from Theorem 6 and Fact 3. We write k for L/eps."""

from lemmacheck import explicit, use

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
    "statement",
    "MinWidth(f, eps, 1/10, lattice_law(2*L/eps)) <= exp(50*E_Q(L/eps, d))",
    given=["eps > 0", "L/eps >= 2", "d in Z", "d >= 1", "Lip(f) <= L", "abs(average(f)) <= L"],
    says="The constant 50 is what the proof gives, with no attempt to lower it.",
    by=[use("theorem-6/statement", delta="1/10"), use("absorbed", k="L/eps", j="2*L/eps", A="L^6/eps^6")],
)
theorem.claim(
    "order",
    "log(lipschitz_width(k, d, 1, 1/10)) <= 15*E_Q(k, d)",
    given=["k >= 2", "d in Z", "d >= 1"],
    scope=explicit("order of the proof's width"),
    cases={"k": [2, "5/2", 3, 5, 10], "d": [1, 2, 3, 5, 10, 30, 100, 1000]},
    effort=0.1,
    says=r"The width $r_6$ of Theorem 6, at $\delta = 1/10$, on a grid. The largest constant seen "
    "is just under 15, at $k = 2$ and $d = 1$.",
)


theorem.step(
    "factors",
    "448*360^2 + 2 <= exp(12*u) and k^6 <= exp(3*u) and d <= exp(u) and log(10) <= exp(u)",
    given=["k >= 2", "d >= 1", "log(k^2 + 1) <= u", "log(d + 1) <= u"],
    says="The exponent $u$ absorbs each factor of Theorem 6's width.",
)
theorem.step(
    "double-radius",
    "0 <= Q(j, d) <= exp(16*E_Q(k, d))",
    given=["k >= 1", "j = 2*k", "d in Z", "d >= 1"],
    says="Fact 3, for the ball of radius $2k$ that Theorem 6 counts.",
    by=[use("fact-3/lower", k="j"), use("fact-3/upper", k="j"), use("fact-3/rescaling", c=4)],
)
theorem.step(
    "absorbed",
    "1 + 448*360^2*A*d^2*Q(j, d)^2*log(10) <= exp(50*E_Q(k, d))",
    given=["k >= 2", "j = 2*k", "A = k^6", "d in Z", "d >= 1"],
    by=[
        "double-radius",
        "fact-3/polynomials",
        use("factors", u="E_Q(k, d)"),
        use("fact-3/absorbing", C="448*360^2", q="Q(j, d)", l="log(10)", u="E_Q(k, d)", c=12, a=3, b=16),
        use("last-factor", u="E_Q(k, d)"),
    ],
)
theorem.step("last-factor", "log(10)*exp((12 + 3 + 2 + 2*16)*u) <= exp(50*u)", given=["log(10) <= exp(u)"])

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
