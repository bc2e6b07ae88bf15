"""Theorem 35: the upper bound for Sobolev functions. Its proof is on page 35."""

from .paper import paper

theorem = paper.theorem(
    35,
    "Upper bound for Sobolev functions",
    page=33,
    says=r"Let $k = \sqrt{s}(\gamma/\epsilon)^{1/s}$. Under some distribution of features, every $f$ of "
    r"Sobolev norm at most $\gamma$ has minimum width "
    r"$O(s^2 d^2 (\gamma/\epsilon)^{2 + 4/s} Q_{k,d}^2 \ln(1/\delta))$.",
    uses=["definition-5", "lemma-9", "lemma-38"],
)
