"""Fact 17: the T_K are an orthonormal basis."""

from .paper import paper

fact = paper.fact(17, "The trigonometric basis is orthonormal", page=17, uses=["definition-14", "fact-16"])
