"""Theorem 1: the informal upper bound."""

from .paper import paper

theorem = paper.theorem(
    1, "Informal upper bound for Lipschitz functions", page=2, uses=["theorem-6", "fact-3"]
)
