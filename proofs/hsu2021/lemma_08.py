"""Lemma 8: truncating the expansion of a periodic Lipschitz function."""

from .paper import paper

lemma = paper.lemma(
    8,
    "Approximating periodic Lipschitz functions",
    page=9,
    uses=["fact-15", "fact-17", "fact-18", "definition-19", "lemma-20"],
)
