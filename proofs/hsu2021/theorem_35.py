"""Theorem 35: the upper bound for Sobolev functions. Its proof is on page 35."""

from lemmacheck import use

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
RADIUS = "sqrt(s)*(gamma/eps)^(1/s)"
MIN_WIDTH = f"MinWidth(f, eps, delta, lattice_law({RADIUS}))"
SMOOTH = [*CONDITIONS, "Sobolev(f, s) <= gamma"]
ORDER = f"1 + 28*360^2 * s^2*(gamma/eps)^(2 + 4/s)*d^2 * Q({RADIUS}, d)^2 * log(1/delta)"
theorem.claim(
    "width",
    f"{MIN_WIDTH} <= sobolev_width(gamma, s, d, eps, delta)",
    given=SMOOTH,
    says="The width $r_{35}$ that the proof gives is enough.",
    by=[
        "degree",
        use("lemma-38/statement", eps="eps/2"),
        use("lemma-9/width", rho=1, k=RADIUS, B="gamma", eps="eps/2"),
        use("definition-5/triangle", g="poly(beta, 1)", eta="eps/2", D=f"lattice_law({RADIUS})"),
    ],
)
theorem.claim(
    "statement",
    f"{MIN_WIDTH} <= {ORDER}",
    given=SMOOTH,
    says="So the width has the stated order, apart from rounding up.",
    by=["width", "order"],
)

theorem.step(
    "order",
    f"sobolev_width(gamma, s, d, eps, delta) <= {ORDER}",
    given=CONDITIONS,
    says="The order of $r_{35}$.",
    by=["degree", use("lemma-9/order", beta="gamma", k=RADIUS, eps="eps/2"), "substitution"],
)
theorem.step(
    "substitution",
    f"gamma^2*({RADIUS})^4/(eps/2)^2 = 4*s^2*(gamma/eps)^(2 + 4/s)",
    given=["gamma > 0", "eps > 0", "s > 0"],
    says=r"The factors of Lemma 9's bound that depend on $\gamma$ and $\epsilon$.",
)

theorem.step(
    "degree",
    f"truncation_radius(gamma, s, eps/2) = {RADIUS} and {RADIUS} >= 1",
    given=["gamma/eps >= 1", "eps > 0", "s >= 1"],
    says=r"At accuracy $\epsilon/2$, Lemma 38 gives the degree $k$ of the statement. "
    r"Lemma 9 needs $k \ge 1$.",
)
theorem.note(
    r"A width is at least 1, while the stated bound tends to 0 with $\gamma/\epsilon$, and Lemma 9 needs "
    r"$k \ge 1$. Both are met if $\gamma \ge \epsilon$. Otherwise the zero network is within $\epsilon$ of "
    "$f$, so nothing is lost.",
    "condition",
)
