"""Theorem 41: the lower bound for an explicit Sobolev function."""

from lemmacheck import explicit, part

from . import _exact_widths as widths
from .lemma_34 import sine_width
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
    uses=["lemma-34", "theorem-13", "theorem-39"],
    functions=[sine_width, hard_radius],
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

theorem.instances(
    "width",
    "W >= sobolev_sine_lower(18, 1, d, 1)",
    scope=part("ℓ = 1, features along the axes"),
    says=r"The first inequality at $s = 1$ and $\gamma/\epsilon = 18$. $W$ is a lower bound on the minimum "
    "width.",
    **widths.GIVEN,
)
GRID = {"cases": {"t": [18, 25, 70, 300, 10**4], "s": [1, 2, 4], "d": [2, 3, 10, 1000]}, "effort": 0.1}
LARGE = ["s in Z", "s >= 1", "t >= 4*sqrt(s + 1)*pi^s", "d in Z", "d >= 2"]
theorem.claim(
    "norm",
    "16*Sum(pi^(2*m)*binomial(ell_S(t, s, d, 1) + m - 1, m), (m, 0, s)) <= t^2",
    given=LARGE,
    scope=part("Sobolev norm"),
    says=r"The squared Sobolev norm of $f/\epsilon$, with $t = \gamma/\epsilon$. The binomial counts the "
    r"multi-indices of order $m$ on $\ell$ coordinates.",
    **GRID,
)
theorem.claim(
    "order",
    "binomial(d, ell_S(t, s, d, 1)) >= exp(min(t^(2/s)*log(d/t^(2/s) + 2), d)/(128*pi^2))",
    given=LARGE,
    scope=explicit("order of the binomial"),
    says=r"The second inequality, with the constant of Theorem 13. Its steps apply, since $k^2$ is within a "
    r"factor $32\pi^2$ of $t^{2/s}$ (see Remark 40).",
    **GRID,
)

theorem.step(
    "frequency",
    "sqrt(ell_S(gamma, s, d, eps)) <= k_S(gamma, s, eps)",
    given=[*POSITIVE, "d >= 0"],
    says=r"The display: $\|K\|_2 = \sqrt{\ell}$ is at most the radius of Theorem 39, so its chain bounds the "
    "norm. The order of $K$ and the distribution in that theorem plays no part here.",
)
theorem.step(
    "multi-indices",
    "(ell + m)/(m + 1) <= ell",
    given=["ell >= 1", "m >= 0"],
    says="That chain for this $K$, in every dimension: raising the order multiplies the number of "
    r"multi-indices by this ratio, so there are at most $\ell^m$ of order $m$.",
)
theorem.step(
    "comparable",
    "ell <= u <= 64*pi^2*ell",
    given=["ell >= 1", "ell <= k^2 < ell + 1", "k^2 <= u <= 32*pi^2*k^2"],
    says=r"For $\ell = \lfloor k^2 \rfloor$ and $u = (\gamma/\epsilon)^{2/s}$, this is what the last link "
    "in the proof of Theorem 13 needs.",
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
