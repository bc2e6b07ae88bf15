"""Remark 40: the rate of Theorem 39, by Fact 3."""

from lemmacheck import use

from .fact_21 import exponent
from .paper import paper
from .theorem_39 import sobolev_lower

remark = paper.remark(
    40,
    "Rate of the Sobolev lower bound",
    page=36,
    says=r"The minimum width in Theorem 39 is $\exp(\Omega(E((\gamma/\epsilon)^{1/s}, d)))$, where $E$ is "
    "the minimum in Fact 3.",
    uses=["theorem-2", "theorem-39", "fact-3"],
    functions=[sobolev_lower, exponent],
)

LARGE = ["eps > 0", "s in Z", "s >= 1", "gamma/eps >= 4*sqrt(s + 1)*pi^s"]
remark.claim(
    "statement",
    "4*MinWidth(f, eps, 1/2, D) >= exp(E_Q((gamma/eps)^(1/s), d)/(4*(32*pi^2)))",
    given=[*LARGE, "d in Z", "d >= 1"],
    some={"f": "scaled(4*eps, basis(K))"},
    such_that=["Sobolev(f, s) <= gamma"],
    says=r"The constant is Fact 3's $1/4$, divided by $32\pi^2$.",
    by=[
        "hypothesis",
        "radius",
        "theorem-39/index-for-each",
        use("theorem-2/count", j="(gamma/eps)^(1/s)", k="k_S(gamma, s, eps)", c="32*pi^2"),
    ],
)
remark.claim(
    "dropped-factor",
    "1 < (s + 1)^(1/s) <= 2",
    given=["s >= 1"],
    says="The factor that the remark drops from the exponent.",
)
remark.step(
    "hypothesis",
    "gamma > 0 and gamma^2/eps^2 >= 16*(s + 1) and k_S(gamma, s, eps) >= 1",
    given=LARGE,
    says="Theorem 39 and Fact 3 apply.",
)
remark.step(
    "radius",
    "k_S(gamma, s, eps) <= (gamma/eps)^(1/s) and ((gamma/eps)^(1/s))^2 <= 32*pi^2*k_S(gamma, s, eps)^2",
    given=["gamma > 0", "eps > 0", "s >= 1"],
    says=r"So $k^2$ is within a factor $32\pi^2$ of $(\gamma/\epsilon)^{2/s}$, for every $s$.",
)
remark.note(
    r"Fact 3 needs $k \ge 1$, that is, $\gamma/\epsilon \ge 4\pi^s\sqrt{s + 1}$, while the hypothesis of "
    r"Theorem 39 gives only $k \ge 1/\pi$. For $k < 1$ the function is a constant, which two suitable "
    "features span in every dimension.",
    "condition",
)
remark.step(
    "radius-one",
    "k_S(4*sqrt(s + 1)*pi^s, s, 1) = 1 and k_S(4*sqrt(s + 1), s, 1) = 1/pi",
    given=["s > 0"],
    says="Not in the paper: the radius at these two values of $\\gamma/\\epsilon$.",
)
