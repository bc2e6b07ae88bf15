"""Theorem 35: the upper bound for Sobolev functions. Its proof is on page 35."""

from lemmacheck import explicit

from .lemma_23 import polynomial_width
from .lemma_38 import truncation_radius
from .paper import paper

theorem = paper.theorem(
    35,
    "Upper bound for Sobolev functions",
    page=33,
    says=r"Let $k = \sqrt{s}(\gamma/\epsilon)^{1/s}$. Under some distribution of features, every $f$ of "
    r"Sobolev norm at most $\gamma$ has minimum width "
    r"$O(s^2 d^2 (\gamma/\epsilon)^{2 + 4/s} Q_{k,d}^2 \ln(1/\delta))$.",
    uses=["definition-5", "lemma-9", "lemma-38"],
    functions=[polynomial_width, truncation_radius],
)

# Lemma 9's width for the polynomial of Lemma 38, each at accuracy eps/2: an upper bound on MinWidth.
CONDITIONS = ["eps > 0", "gamma/eps >= 1", "s in Z", "s >= 1", "d in Z", "d >= 1", "0 < delta <= 1/2"]
sobolev_width = theorem.define(
    "sobolev_width(gamma, s, d, eps, delta)",
    "polynomial_width(gamma, sqrt(s)*(gamma/eps)^(1/s), d, eps/2, delta)",
    given=CONDITIONS,
    latex="r_{35}(#1, #2, #3, #4, #5)",
)
theorem.claim(
    "order",
    "sobolev_width(t, s, d, 1, delta)"
    " <= 1 + 28*360^2 * s^2*t^(2 + 4/s)*d^2 * Q(sqrt(s)*t^(1/s), d)^2 * log(1/delta)",
    given=["t >= 1", "s in Z", "s >= 1", "d in Z", "d >= 1", "0 < delta <= 1/2"],
    scope=explicit("order of the proof's width"),
    effort=2,
    says=r"The width $r_{35}$ that the proof gives depends on $\gamma$ and $\epsilon$ only through "
    r"$t = \gamma/\epsilon$. It has the stated order, with constant $28 \cdot 360^2$, apart from rounding "
    "up.",
)

theorem.step(
    "degree",
    "truncation_radius(gamma, s, eps/2) = sqrt(s)*gamma^(1/s)/eps^(1/s)",
    given=["gamma > 0", "eps > 0", "s > 0"],
    says=r"At accuracy $\epsilon/2$, Lemma 38 gives the degree $k$ of the statement.",
)
theorem.step(
    "degree-at-least-one",
    "sqrt(s)*(gamma/eps)^(1/s) >= 1",
    given=["gamma/eps >= 1", "s >= 1", "eps > 0"],
    says=r"Lemma 9 needs $k \ge 1$.",
)
theorem.step(
    "substitution",
    "gamma^2*d^2*k^4/(eps/2)^2 = 4*s^2*gamma^(2 + 4/s)*d^2/eps^(2 + 4/s)",
    given=["gamma > 0", "eps > 0", "s > 0", "k = sqrt(s)*gamma^(1/s)/eps^(1/s)"],
    says=r"The bound of Lemma 9 for coefficients up to $\gamma$, without the factor "
    r"$Q_{k,d}^2 \ln(1/\delta)$. The triangle inequality is checked under Theorem 6.",
)
theorem.note(
    r"A width is at least 1, while the stated bound tends to 0 with $\gamma/\epsilon$, and Lemma 9 needs "
    r"$k \ge 1$. Both are met if $\gamma \ge \epsilon$. Otherwise the zero network is within $\epsilon$ of "
    "$f$, so nothing is lost.",
    "condition",
)
