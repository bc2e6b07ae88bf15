"""Lemma 26: concentration in a Hilbert space."""

from .paper import paper

lemma = paper.lemma(26, "Concentration in Hilbert spaces", page=25)
