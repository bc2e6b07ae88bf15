"""Theorem 2: the informal lower bound, from Theorem 10 and Fact 3. We write k for L/eps."""

from lemmacheck import explicit

from .fact_21 import exponent
from .paper import paper
from .theorem_10 import lipschitz_lower

theorem = paper.theorem(
    2,
    "Informal lower bound for Lipschitz functions",
    page=3,
    says=r"Some $L$-Lipschitz function needs a width of $\exp(\Omega(E(L/\epsilon, d)))$ to be approximated "
    r"within $\epsilon$ with probability $1/2$, where $E(k, d)$ is the minimum in Fact 3.",
    uses=["theorem-10", "fact-3"],
    functions=[lipschitz_lower, exponent],
)

theorem.claim(
    "order",
    "4*lipschitz_lower(k, d, 1) >= exp(E_Q(k, d)/1296)",
    given=["k >= 18", "d in Z", "d >= 1"],
    scope=explicit("order of Theorem 10's width"),
    cases={"k": [18, 25, 26, 36, 90, 200], "d": [1, 2, 3, 10, 100, 1000]},
    effort=0.1,
    says=r"Apart from its factor $1/4$, the width $r_{10}$ of Theorem 10 has the stated order. The constant "
    r"is Fact 3's $1/4$, divided by $18^2$. Table 1 has the constants seen.",
)
theorem.step(
    "smaller-radius",
    "d*log((k/18)^2/d + 2) >= d*log(k^2/d + 2)/324"
    " and (k/18)^2*log(d/(k/18)^2 + 2) >= k^2*log(d/k^2 + 2)/324",
    given=["k > 0", "d > 0"],
    says="Theorem 10 counts the ball of radius $k/18$. That divides each term of $E$ by at most $18^2$.",
)

theorem.note(
    r"The theorem is stated for all $\epsilon, L > 0$, but Fact 3 needs a radius of at least 1, so the proof "
    r"covers $L/\epsilon \ge 18$. Some such condition is needed: for $L/\epsilon \le \pi/2$ every "
    "$L$-Lipschitz function is within $\\epsilon$ of a constant, which two suitable features span, while the "
    "stated bound grows with $d$. As in Theorem 10, the function may depend on the distribution of the "
    "features.",
    "condition",
)
theorem.cited(
    "poincare",
    r"For that condition, Poincaré's inequality on the cube: the variance $V$ of $f$ is at most $(2/\pi)^2$ "
    r"times the mean $G$ of $\|\nabla f\|^2$.",
)
theorem.step(
    "nearly-constant",
    "V <= eps^2",
    given=["V <= (2/pi)^2*G", "G <= L^2", "0 <= L <= pi/2*eps"],
    says=r"Not in the paper: $f$ is then within $\epsilon$ of its mean.",
)
theorem.step(
    "unbounded",
    "k^2*log(d/k^2 + 2) > M",
    given=["k > 0", "d >= k^2*exp(M/k^2)"],
    says="Not in the paper: for a fixed $k$, this term of the exponent passes any $M$ as $d$ grows. The "
    r"other term is at least $d \ln 2$.",
)
