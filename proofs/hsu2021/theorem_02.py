"""Theorem 2: the informal lower bound, from Theorem 10 and Fact 3. We write k for L/eps."""

from lemmacheck import use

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
    "statement",
    "4*MinWidth(f, eps, 1/2, D) >= exp(E_Q(L/eps, d)/1296)",
    given=["eps > 0", "L >= 18*eps", "d in Z", "d >= 1"],
    some={"f": "scaled(4*eps, basis(K))"},
    such_that=["Lip(f) <= L"],
    says=r"The constant is Fact 3's $1/4$, divided by $18^2$. Table 1 has the constants seen.",
    by=["theorem-10/integer-index", use("count", j="L/eps", k="L/(18*eps)", c=324)],
)
theorem.step(
    "count",
    "Q(k, d) >= exp(E_Q(j, d)/(4*c))",
    given=["d in Z", "d >= 1", "1 <= k <= j", "j^2 <= c*k^2"],
    says="Fact 3, for a ball that is smaller than the one in the exponent.",
    by=["fact-3/lower", "fact-3/rescaling", use("exponent", u="E_Q(k, d)", v="E_Q(j, d)")],
)
theorem.step("exponent", "exp(u/4) >= exp(v/(4*c))", given=["c > 0", "v <= c*u"])

theorem.note(
    r"The theorem is stated for all $\epsilon, L > 0$, but Fact 3 needs a radius of at least 1, so the proof "
    r"covers $L/\epsilon \ge 18$. Some such condition is needed: for $L/\epsilon \le \pi/2$ every "
    r"$L$-Lipschitz function is within $\epsilon$ of a constant (Poincaré's inequality), which two suitable "
    "features span, while the stated bound grows with $d$. As in Theorem 10, the function may depend on the "
    "distribution of the features.",
    "condition",
)
theorem.step(
    "unbounded",
    "k^2*log(d/k^2 + 2) > M",
    given=["k > 0", "d >= k^2*exp(M/k^2)"],
    says="Not in the paper: for a fixed $k$, this term of the exponent passes any $M$ as $d$ grows. The "
    r"other term is at least $d \ln 2$.",
)
