"""Lemma 12: inequality (16) of Lemma 32 for an orthonormal family on the cube."""

from .definition_27_28 import FAMILIES
from .paper import paper
from .theorem_29 import SOME_MEMBER

lemma = paper.lemma(
    12,
    "Minimum width for an orthonormal family",
    page=12,
    says=r"Among $N$ orthonormal functions on the cube there is a $\varphi_i$ such that $4\epsilon\varphi_i$ "
    r"has minimum width at least $N/4$.",
    uses=["definition-5", "lemma-32"],
    functions=FAMILIES,
)

lemma.claim(
    "bound",
    "MinWidth(scaled(4*eps, member(Phi, i)), eps, 1/2, D) >= count(Phi)/4",
    given=["eps > 0", "coherence(Phi) = 0"],
    **SOME_MEMBER,
    by=["lemma-32/some-member"],
)
lemma.note(
    "The paper proves it as a case of Lemma 32. The symmetric case is not used, so the defect in the last "
    "sentence of Theorem 29 has no effect here."
)
