"""Fact 16: integrals of sinusoids over the cube."""

from .paper import paper

fact = paper.fact(16, "Integrals of multivariate sinusoids", page=16)
