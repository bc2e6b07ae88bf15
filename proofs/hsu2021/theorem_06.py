"""Theorem 6: the upper bound for Lipschitz functions. Its proof is Section 3.3."""

from lemmacheck import explicit

from .lemma_23 import polynomial_width
from .paper import paper

theorem = paper.theorem(
    6,
    "Upper bound for Lipschitz functions",
    page=8,
    says=r"For $L/\epsilon \ge 2$ there is a symmetric distribution of features under which every "
    r"$L$-Lipschitz function with mean at most $L$ in size has minimum width "
    r"$O(L^6 d^2 Q_{2L/\epsilon,d}^2 \ln(1/\delta)/\epsilon^6)$.",
    uses=["definition-5", "lemma-7", "lemma-9"],
    functions=[polynomial_width],
)

# Lemma 9's width for the polynomial of Lemma 7, each at accuracy eps/2: an upper bound on MinWidth.
CONDITIONS = ["eps > 0", "L/eps >= 2", "d in Z", "d >= 1", "0 < delta <= 1/2"]
lipschitz_width = theorem.define(
    "lipschitz_width(L, d, eps, delta)",
    "polynomial_width(L, 2*L/eps, d, eps/2, delta)",
    given=CONDITIONS,
    latex=r"r_{6}(#1, #2, #3, #4)",
)
theorem.claim(
    "order",
    "lipschitz_width(L, d, eps, delta) <= 1 + 448*360^2 * L^6*d^2/eps^6 * log(1/delta) * Q(2*L/eps, d)^2",
    given=CONDITIONS,
    scope=explicit("order of the proof's width"),
    says=r"The width $r_6$ that the proof gives has the stated order, with constant $448 \cdot 360^2$, apart "
    "from rounding up.",
)

theorem.step(
    "degree",
    "L/(eps/2) = 2*L/eps and 2*L/eps >= 4",
    given=["L/eps >= 2"],
    says=r"At accuracy $\epsilon/2$, Lemma 7 gives the degree $k = 2L/\epsilon$. That is at least 1, as "
    "Lemmas 7 and 9 require.",
)
theorem.step(
    "substitution",
    "beta^2*d^2*k^4/(eps/2)^2 <= 64*d^2*L^6/eps^6",
    given=["eps > 0", "abs(beta) <= L", "k = 2*L/eps"],
    says=r"The first display, without the common factor $Q_{k,d}^2 \ln(1/\delta)$.",
)
theorem.step(
    "triangle",
    "A^2 + 2*c + B^2 <= eps^2",
    given=["0 <= A <= eps/2", "0 <= B <= eps/2", "c <= A*B"],
    says=r"The triangle inequality. With $A = \|f - P\|$, $B = \|P - g\|$ and their inner product $c$, the "
    r"left side is $\|f - g\|^2$.",
)
