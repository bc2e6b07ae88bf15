"""Lemma 33: some basis function in the ball of radius k is hard."""

from .paper import paper

lemma = paper.lemma(
    33,
    "A hard trigonometric function",
    page=31,
    says=r"For every symmetric $\mathcal{D}$ there is a $K \in \mathbb{N}^d$ of norm at most $k$ such that "
    r"$4\epsilon T_K$ has minimum width at least $Q_{k,d}/4$.",
    uses=["fact-17", "lemma-32"],
)
ball_width = lemma.define(
    "ball_width(k, d)", "Q(k, d)/4", given=["k > 0", "d in Z", "d >= 1"], latex="r_{33}(#1, #2)"
)
