"""Theorem 6: the upper bound for Lipschitz functions. Its proof is Section 3.3."""

from lemmacheck import use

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
LIPSCHITZ = [*CONDITIONS, "Lip(f) <= L", "abs(average(f)) <= L"]
MIN_WIDTH = "MinWidth(f, eps, delta, lattice_law(2*L/eps))"
ORDER = "1 + 448*360^2 * L^6*d^2/eps^6 * log(1/delta) * Q(2*L/eps, d)^2"
theorem.claim(
    "width",
    f"{MIN_WIDTH} <= lipschitz_width(L, d, eps, delta) and asymmetry(lattice_law(2*L/eps)) = 0",
    given=LIPSCHITZ,
    says="The width $r_6$ that the proof gives is enough.",
    by=[
        use("lemma-7/statement", eps="eps/2"),
        use("lemma-9/width", rho="1/2", k="2*L/eps", B="L", eps="eps/2"),
        use("definition-5/triangle", g="poly(beta, 1/2)", eta="eps/2", D="lattice_law(2*L/eps)"),
    ],
)
theorem.claim(
    "statement",
    f"{MIN_WIDTH} <= {ORDER}",
    given=LIPSCHITZ,
    says="So the width has the stated order, apart from rounding up.",
    by=["width", "order"],
)

theorem.step(
    "order", f"lipschitz_width(L, d, eps, delta) <= {ORDER}", given=CONDITIONS, says="The order of $r_6$."
)

theorem.step(
    "triangle",
    "norm(f - g) <= eps",
    given=["f, P, g in R^n", "norm(f - P) <= eps/2", "norm(P - g) <= eps/2"],
    says="The triangle inequality, in the span of the three functions.",
)
