"""Lemma 32: Theorem 29 as a lower bound on the minimum width."""

from .paper import paper

lemma = paper.lemma(
    32,
    "Minimum width for a nearly orthonormal family",
    page=30,
    says=r"Among $N$ functions of norm 1 there is a $\varphi_i$ such that $4\epsilon\varphi_i$ has minimum "
    r"width at least $N/(4 + 4\kappa)$. If permuting the variables keeps $\mu$ and takes each function to "
    "each other, this holds for $i = 1$.",
    uses=["definition-4", "definition-5", "theorem-29"],
)
family_width = lemma.define(
    "family_width(N, kappa)", "N/(4 + 4*kappa)", given=["kappa >= 0"], latex="r_{32}(#1, #2)"
)
