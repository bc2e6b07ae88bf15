"""Definition 14 and Fact 15: orthonormal bases."""

from .paper import paper

definition = paper.definition(14, "Orthonormal basis", page=15)
fact = paper.fact(15, "Facts about orthonormal bases", page=16, uses=["definition-14"])
