"""Definition 24: the distribution D_k."""

from .paper import paper

definition = paper.definition(24, "The distribution of features", page=24, uses=["definition-4"])
