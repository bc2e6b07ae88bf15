"""Lemma 25: a ridge function is a mixture of ReLUs."""

from .paper import paper

lemma = paper.lemma(25, "Ridge functions as mixtures of ReLUs", page=25, uses=["definition-24"])
