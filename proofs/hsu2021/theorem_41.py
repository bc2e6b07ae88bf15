"""Theorem 41: the lower bound for an explicit Sobolev function."""

from lemmacheck import use

from .lemma_34 import block, sine_width
from .paper import paper
from .theorem_39 import POSITIVE, hard_radius

theorem = paper.theorem(
    41,
    "Lower bound for an explicit Sobolev function",
    page=36,
    says=r"With $k$ as in Theorem 39, let $\ell = \min(\lceil d/2 \rceil, \lfloor k^2 \rfloor)$. The "
    r"function $4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ has Sobolev norm at most $\gamma$, and "
    r"minimum width at least $\binom{d}{\ell}/4$, which is $\exp(\Omega(\min(u \log(d/u + 2), d)))$ for "
    r"$u = (\gamma/\epsilon)^{2/s}$.",
    uses=["lemma-34", "theorem-13", "theorem-39", "remark-40"],
    functions=[block, sine_width, hard_radius],
)

theorem.define(
    "ell_S(gamma, s, d, eps)",
    "min(ceil(d/2), floor(gamma^(2/s)/(pi^2*16^(1/s)*eps^(2/s)*(s + 1)^(1/s))))",
    given=POSITIVE,
    latex=r"\ell(#1, #2, #3, #4)",
)
# Lemma 34 needs ell >= 1. That is the second condition, which implies the printed one.
CONDITIONS = ["eps > 0", "gamma/eps >= 4*sqrt(s + 1)*pi^s", "s in Z", "s >= 1", "d in Z", "d >= 1"]
theorem.define(
    "sobolev_sine_lower(gamma, s, d, eps)",
    "sine_width(ell_S(gamma, s, d, eps), d)",
    given=CONDITIONS,
    latex="r_{41}(#1, #2, #3, #4)",
)

ELL = "ell_S(gamma, s, d, eps)"
SINE = f"scaled(4*eps, basis(block({ELL})))"
U = "((gamma/eps)^(1/s))^2"
theorem.claim(
    "width",
    f"Sobolev({SINE}, s) <= gamma and MinWidth({SINE}, eps, 1/2, D) >= sobolev_sine_lower(gamma, s, d, eps)",
    given=[*CONDITIONS, "asymmetry(D) = 0"],
    by=[
        "remark-40/hypothesis",
        "radius",
        use("frequency", ell=ELL, k="k_S(gamma, s, eps)"),
        use("lemma-34/bound", ell=ELL),
        use("lemma-34/norm", ell=ELL),
        use("theorem-39/sobolev-norm", K=f"block({ELL})"),
    ],
)
theorem.claim(
    "order",
    f"binomial(d, {ELL}) >= exp(min({U}*log(d/{U} + 2), d)/(128*pi^2))",
    given=[*CONDITIONS, "d >= 2"],
    says="The second inequality, as in Theorem 13.",
    by=[
        "remark-40/hypothesis",
        "remark-40/radius",
        "radius",
        use("theorem-13/binomial", ell=ELL, x="k_S(gamma, s, eps)^2", u=U),
    ],
)

theorem.step(
    "radius",
    f"{ELL} = min(ceil(d/2), floor(k_S(gamma, s, eps)^2))",
    given=POSITIVE,
    says=r"The printed $\ell$, in terms of the radius of Theorem 39.",
)
theorem.step(
    "frequency",
    "ell in Z and 1 <= ell <= d and sqrt(ell) <= k",
    given=["d in Z", "d >= 1", "k >= 1", "ell = min(ceil(d/2), floor(k^2))"],
    says=r"The display: $\|K\|_2 = \sqrt{\ell}$ is at most that radius, "
    "so the chain of Theorem 39 bounds the "
    "norm. The order of $K$ and the distribution in that theorem plays no part here.",
)
theorem.note(
    r"The $\exp(\Omega)$ form needs $\ell \ge 1$, that is, $\gamma/\epsilon \ge 4\pi^s\sqrt{s + 1}$. The "
    r"printed hypothesis allows $\ell = 0$, where $f = 0$ has width 1. The factor $1/4$ is to be read as in "
    "Theorem 13.",
    "condition",
)

theorem.step(
    "empty-sum",
    "ell_S(4*sqrt(s + 1), s, d, 1) = 0",
    given=["s > 0", "d > 0"],
    says=r"Not in the paper: at the least $\gamma/\epsilon$ that the theorem allows, the sum in $f$ is "
    "empty.",
)
