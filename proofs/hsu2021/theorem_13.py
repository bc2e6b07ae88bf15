"""Theorem 13: the lower bound for an explicit Lipschitz function. Its proof is on page 32."""

from lemmacheck import Control, explicit, part

from . import _exact_widths as widths
from . import _rates as rates
from .lemma_34 import sine_width
from .paper import paper

theorem = paper.theorem(
    13,
    "Lower bound for an explicit Lipschitz function",
    page=12,
    says=r"Let $\ell = \min(\lceil d/2 \rceil, \lfloor L^2/(32\pi^2\epsilon^2) \rfloor)$. The function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ is $L$-Lipschitz, and has minimum width at least "
    r"$\binom{d}{\ell}/4$, which is $\exp(\Omega(\min(k^2 \log(d/k^2 + 2), d)))$ for $k = L/\epsilon$.",
    uses=["lemma-34"],
    functions=[sine_width],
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

theorem.instances(
    "width",
    "W >= lipschitz_sine_lower(18, d, 1)",
    scope=part("ℓ = 1, features along the axes"),
    says=r"The first inequality at $L/\epsilon = 18$. $W$ is a lower bound on the minimum width.",
    **widths.GIVEN,
)
theorem.claim(
    "lipschitz",
    "4*pi*eps*sqrt(2*ell_L(L, d, eps)) <= L",
    given=["L >= 0", "eps > 0", "d >= 0"],
    scope=part("Lipschitz constant"),
    says="The Lipschitz constant of $f$ is at most $L$.",
)
theorem.claim(
    "order",
    "binomial(d, ell_L(k, d, 1)) >= exp(min(k^2*log(d/k^2 + 2), d)/(128*pi^2))",
    given=["k >= 4*sqrt(2)*pi", "d in Z", "d >= 2"],
    scope=explicit("order of the binomial"),
    cases={"k": [18, 25, 26, 40, 100, 1000], "d": [2, 3, 4, 5, 10, 101, 1000, 10**6]},
    effort=0.1,
    says=r"The second inequality, with $k = L/\epsilon$ and the constant $1/(128\pi^2)$ that the steps give.",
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
    "binomial",
    "binomial(d, ell) >= (d/ell)^ell",
    given=["ell in Z", "d in Z", "1 <= ell <= d"],
    cases={"ell": range(1, 13), "d": range(1, 25)},
    says="The first link of both displays.",
)
theorem.step(
    "half-base",
    "d/ceil(d/2) >= 3/2",
    given=["d in Z", "d >= 2"],
    says="The base in the first display.",
)
theorem.step(
    "half",
    "b^ceil(d/2) >= (3/2)^(d/2) >= exp(d/5)",
    given=["b >= 3/2", "d >= 0"],
    says=r"The rest of that display, for the base $b$. The constant in its $\Theta$ can be $1/5$.",
)
theorem.step(
    "otherwise",
    "ell < d/2",
    given=["ell in Z", "ell < ceil(d/2)"],
    says=r"The other case.",
)
theorem.step(
    "small",
    "(d/ell)^ell >= exp(ell*log(d/ell + 2)/2)",
    given=["0 < ell <= d/2"],
    says="The middle link of the second display, with the constant $1/2$.",
)
theorem.step(
    "floor",
    "floor(u) <= u <= 2*floor(u)",
    given=["u >= 1"],
    says=r"With $u = k^2/(32\pi^2)$, this gives $\ell \le k^2 \le 64\pi^2\ell$, provided that $\ell \ge 1$.",
)
theorem.step(
    "small-order",
    "ell*log(d/ell + 2) >= k^2*log(d/k^2 + 2)/(64*pi^2)",
    given=["d > 0", "0 < ell <= k^2 <= 64*pi^2*ell"],
    says="The last link of the second display, in the direction that is needed.",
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
