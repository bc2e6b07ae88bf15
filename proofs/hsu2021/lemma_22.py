"""Lemma 22, which is Lemma 7: trigonometric approximation of Lipschitz functions."""

from .paper import paper

paper.lemma(7, "Approximating Lipschitz functions", page=9, restates="lemma-22")
lemma = paper.lemma(22, "Approximating Lipschitz functions", page=21, uses=["lemma-8"])
