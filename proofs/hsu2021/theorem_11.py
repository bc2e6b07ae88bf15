"""Theorem 11: inequality (10) of Theorem 29 for an orthonormal family."""

from lemmacheck import Control, part

from . import _spans as spans
from .definition_27_28 import FAMILIES
from .paper import paper
from .theorem_29 import SOME_MEMBER, WIDTH, mean_error

theorem = paper.theorem(
    11,
    "Lower bound for an orthonormal family",
    page=11,
    says=r"Among $N$ orthonormal functions, one has expected squared distance at least $1 - r/N$ from the "
    "span of $r$ independent random features.",
    uses=["theorem-29"],
    functions=[*FAMILIES, mean_error],
)

theorem.claim(
    "statement",
    "mean_error(member(Phi, i), r, D) >= 1 - r/count(Phi)",
    given=[*WIDTH, "coherence(Phi) = 0"],
    **SOME_MEMBER,
    by=["definition-28/signs", "theorem-29/eq-10"],
)
theorem.instances(
    "bound",
    "X >= 1 - r/N",
    scope=part("finite spaces"),
    over=spans.orthogonal_family,
    examples=50,
    about="orthogonal families of integer vectors, with $g$ uniform on a few others",
    measure=spans.errors,
    control=Control("the family is not orthogonal", over=[spans.Draws([(5, 1), (5, -1)], [(1, 0)], 1)]),
    says=r"$X$ is the expected squared distance of the hardest $\varphi_i$, summed exactly over all draws.",
)
theorem.note(
    "Its proof is that of inequality (10), whose steps are checked under Theorem 29. The defect in the "
    "last sentence of that theorem has no effect here."
)
