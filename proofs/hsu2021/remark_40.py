"""Remark 40: the rate of Theorem 39, by Fact 3. We write t for gamma/eps."""

from .paper import paper

remark = paper.remark(
    40,
    "Rate of the Sobolev lower bound",
    page=36,
    says=r"The minimum width in Theorem 39 is $\exp(\Omega(E((\gamma/\epsilon)^{1/s}, d)))$, where $E$ is "
    "the minimum in Fact 3.",
    uses=["theorem-39", "fact-3"],
)
