"""Lemma 12: inequality (16) of Lemma 32 for an orthonormal family on the cube."""

from .paper import paper

lemma = paper.lemma(
    12,
    "Minimum width for an orthonormal family",
    page=12,
    says=r"Among $N$ orthonormal functions on the cube there is a $\varphi_i$ such that $4\epsilon\varphi_i$ "
    r"has minimum width at least $N/4$.",
    uses=["lemma-32"],
)
