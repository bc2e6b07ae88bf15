"""Theorem 13: the lower bound for an explicit Lipschitz function. Its proof is on page 32."""

from lemmacheck import Control, explicit, use

from . import _rates as rates
from .lemma_34 import block, sine_width
from .paper import paper

theorem = paper.theorem(
    13,
    "Lower bound for an explicit Lipschitz function",
    page=12,
    says=r"Let $\ell = \min(\lceil d/2 \rceil, \lfloor L^2/(32\pi^2\epsilon^2) \rfloor)$. The function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ is $L$-Lipschitz, and has minimum width at least "
    r"$\binom{d}{\ell}/4$, which is $\exp(\Omega(\min(k^2 \log(d/k^2 + 2), d)))$ for $k = L/\epsilon$.",
    uses=["fact-21", "theorem-10", "lemma-34"],
    functions=[sine_width, block],
)

ell = theorem.define(
    "ell_L(L, d, eps)",
    "min(ceil(d/2), floor(L^2/(32*pi^2*eps^2)))",
    given=["eps > 0"],
    latex=r"\ell(#1, #2, #3)",
)
# Lemma 34 needs ell >= 1, which is the second condition.
CONDITIONS = ["eps > 0", "L/eps >= 4*sqrt(2)*pi", "d in Z", "d >= 1"]
theorem.define(
    "lipschitz_sine_lower(L, d, eps)",
    "sine_width(ell_L(L, d, eps), d)",
    given=CONDITIONS,
    latex="r_{13}(#1, #2, #3)",
)

ELL = "ell_L(L, d, eps)"
SINE = f"scaled(4*eps, basis(block({ELL})))"
theorem.claim(
    "width",
    f"Lip({SINE}) <= L and MinWidth({SINE}, eps, 1/2, D) >= lipschitz_sine_lower(L, d, eps)",
    given=[*CONDITIONS, "asymmetry(D) = 0"],
    by=[
        "sizes",
        use("lemma-34/bound", ell=ELL),
        use("lemma-34/norm", ell=ELL),
        use("theorem-10/lipschitz", c="4*eps", K=f"block({ELL})"),
    ],
)
theorem.claim(
    "order",
    f"binomial(d, {ELL}) >= exp(min((L/eps)^2*log(d/(L/eps)^2 + 2), d)/(128*pi^2))",
    given=[*CONDITIONS, "d >= 2"],
    says="The second inequality. Footnote 6 sets $d = 1$ aside.",
    by=[use("binomial", ell=ELL, x="L^2/(32*pi^2*eps^2)", u="(L/eps)^2")],
)
theorem.instances(
    "constants",
    "c >= 1/(128*pi^2)",
    scope=explicit("order of the binomial"),
    over=[{"k": k, "d": d} for k in (18, 25, 100) for d in (2, 10, 1000, 10**6)],
    about=r"sizes, with $k = L/\epsilon$",
    measure=lambda size: rates.sine_constant(size, ell),
    control=Control(r"$k = 17$, so that $\ell = 0$", over=[{"k": 17, "d": 10}]),
    tabulate={"k": "$k$", "d": "$d$", "ell": r"$\ell$", "c": "ratio"},
    says=r"The constants seen: $\ln \binom{d}{\ell}$ divided by the minimum in the statement.",
)

theorem.step(
    "gradient",
    "sqrt(ell*Derivative(4*sqrt(2)*eps*sin(pi*t), t)^2) = 4*pi*eps*sqrt(2*ell)*abs(cos(pi*t))",
    given=["ell >= 0", "eps >= 0"],
    says=r"The norm of the gradient, where $t = x_1 + \dots + x_\ell$. Its largest value is "
    r"$4\pi\epsilon\sqrt{2\ell}$.",
)
theorem.step(
    "sizes",
    f"{ELL} in Z and 1 <= {ELL} <= d and 4*eps*sqrt(2)*pi*sqrt({ELL}) <= L",
    given=CONDITIONS,
    says="Lemma 34 applies, and the Lipschitz constant of $f$ is at most $L$.",
)
theorem.step(
    "half",
    "(d/ell)^ell >= exp(d/5)",
    given=["d/2 <= ell <= 2*d/3", "d > 0"],
    says=r"The first display, where $\ell = \lceil d/2 \rceil$. The constant in its $\Theta$ can be $1/5$.",
)
theorem.step(
    "small-order",
    "exp(ell/2*log(d/ell + 2)) >= exp(u*log(d/u + 2)/(128*pi^2))",
    given=["d > 0", "0 < ell <= u <= 64*pi^2*ell"],
    says="The last link of the second display, in the direction that is needed. Fact 21 has the others.",
)
RANGE = ["d in Z", "d >= 2", "x >= 1", "x <= u <= 32*pi^2*x", "ell = min(ceil(d/2), floor(x))"]
theorem.step(
    "two-cases",
    "ell in Z and 1 <= ell <= 2*d/3 and ell <= u and (ell >= d/2 or u <= 64*pi^2*ell)",
    given=RANGE,
    says=r"The two cases, for $\ell = \min(\lceil d/2 \rceil, \lfloor x \rfloor)$ and a $u$ comparable with "
    "$x$.",
)
theorem.step(
    "either-term",
    "exp(min(y, d)/(128*pi^2)) <= exp(y/(128*pi^2)) and exp(min(y, d)/(128*pi^2)) <= exp(d/5)",
    given=["d > 0"],
    says="It is enough to reach either term of the minimum.",
)
theorem.step(
    "binomial",
    "binomial(d, ell) >= exp(min(u*log(d/u + 2), d)/(128*pi^2))",
    given=RANGE,
    by=[
        "two-cases",
        use("fact-21/last-binomial", n="ell"),
        use("either-term", y="u*log(d/u + 2)"),
        use("half", when="ell >= d/2"),
        use("fact-21/small-n", n="ell", when="ell < d/2"),
        use("small-order", when="ell < d/2"),
    ],
)

theorem.note(
    r"The $\exp(\Omega)$ form needs $\ell \ge 1$, that is, $L/\epsilon \ge 4\sqrt{2}\pi$. Below that, "
    "$f = 0$ has width 1, while the exponent grows with $d$. We read the factor $1/4$ as outside the "
    r"exponential, since $\binom{d}{\ell}/4$ is less than 1 for $d \le 3$; footnote 6 likewise counts it as "
    "a constant.",
    "condition",
)
theorem.step(
    "empty-sum",
    "ell_L(L, d, eps) = 0",
    given=["eps > 0", "0 <= L < 4*sqrt(2)*pi*eps", "d > 0"],
    says=r"Not in the paper: where the sum in $f$ is empty.",
)
