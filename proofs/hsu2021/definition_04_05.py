"""Definitions 4 and 5: symmetric distributions of features, and the minimum width."""

from .paper import paper

symmetric = paper.definition(4, "Symmetric ReLU parameter distributions", page=8)
min_width = paper.definition(5, "Minimum width", page=8, uses=["definition-4"])
