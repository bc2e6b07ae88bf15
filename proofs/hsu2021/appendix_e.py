"""Appendix E: the sketch for the Gaussian measure."""

from .paper import paper

basis = paper.statement(
    "appendix-e1",
    "Appendix E.1",
    "The Hermite basis",
    page=37,
    says=r"The products $H_K$ of normalised Hermite polynomials are an orthonormal basis for the standard "
    "Gaussian measure, and their derivatives are multiples of one another.",
)
upper = paper.statement(
    "appendix-e2",
    "Appendix E.2",
    "Upper bound in Gaussian space (a sketch)",
    page=38,
    says=r"A Lipschitz function is close to a Hermite polynomial of low degree with bounded coefficients. "
    r"Widths of roughly $(dL/\epsilon)^{O(L^2/\epsilon^2)}$ and $(dL/\epsilon)^{O(d)}$ are said to suffice; "
    "the paper omits the exact claims and their proofs.",
    uses=["appendix-e1", "lemma-42"],
)
lower = paper.statement(
    "appendix-e3",
    "Appendix E.3",
    "Lower bound in Gaussian space (a sketch)",
    page=39,
    says=r"For a suitable packing of unit vectors $v$, the normalised functions $\sin(L \langle v, x \rangle)$ "
    "have small coherence, so Theorem 29 gives lower bounds on the width.",
    uses=["definition-28", "theorem-29"],
)
