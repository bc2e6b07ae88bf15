"""Definition 19 and Lemma 20: term-by-term differentiation."""

from .paper import paper

definition = paper.definition(19, "Periodic boundary conditions", page=18)
lemma = paper.lemma(20, "Term-by-term differentiation", page=18, uses=["fact-15", "fact-17", "definition-19"])
