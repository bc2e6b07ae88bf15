"""Fact 18: derivatives of the T_K."""

from .paper import paper

fact = paper.fact(18, "Orthogonality of derivatives", page=18, uses=["fact-17"])
