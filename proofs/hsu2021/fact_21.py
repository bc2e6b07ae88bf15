"""Fact 21, which is Fact 3: the number of lattice points in a ball."""

from .paper import paper

paper.fact(3, "Lattice points in a ball", page=7, restates="fact-21")
fact = paper.fact(21, "Lattice points in a ball", page=19)
