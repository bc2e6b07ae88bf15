"""Remark 37: the rate of Theorem 35, by Fact 3. We write t for gamma/eps."""

from .paper import paper

remark = paper.remark(
    37,
    "Rate of the Sobolev upper bound",
    page=34,
    says=r"The minimum width is at most $\ln(1/\delta) \exp(O(E(k, d)))$, where "
    r"$k = \sqrt{s}(\gamma/\epsilon)^{1/s}$ and $E$ is the minimum in Fact 3.",
    uses=["theorem-35", "fact-3"],
)
