"""Lemma 38: a Sobolev function is close to a trigonometric polynomial of low degree."""

from .paper import paper

lemma = paper.lemma(
    38,
    "Truncation of Sobolev functions",
    page=34,
    says=r"A function of Sobolev norm at most $\gamma$ is within $\epsilon$ of a trigonometric polynomial "
    r"of degree $k = \sqrt{s}(\gamma/(2\epsilon))^{1/s}$ whose coefficients are at most $\gamma$.",
    uses=["appendix-d", "fact-15", "fact-17", "fact-18", "lemma-20"],
)
truncation_radius = lemma.define(
    "truncation_radius(gamma, s, eps)",
    "sqrt(s)*(gamma/(2*eps))^(1/s)",
    given=["gamma > 0", "s > 0", "eps > 0"],
    latex="k_{38}(#1, #2, #3)",
)
