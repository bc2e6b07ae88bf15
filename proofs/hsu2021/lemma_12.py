"""Lemma 12: inequality (16) of Lemma 32 for an orthonormal family on the cube."""

from lemmacheck import part

from . import _exact_widths as widths
from .lemma_32 import family_width
from .paper import paper

lemma = paper.lemma(
    12,
    "Minimum width for an orthonormal family",
    page=12,
    says=r"Among $N$ orthonormal functions on the cube there is a $\varphi_i$ such that $4\epsilon\varphi_i$ "
    r"has minimum width at least $N/4$.",
    uses=["definition-5", "theorem-11"],
    functions=[family_width],
)

lemma.instances(
    "bound",
    "W >= d/4",
    scope=part("one family, features along the axes"),
    says=r"For the $N = d$ functions $\sqrt{2}\sin(\pi x_i)$. $W$ is a lower bound on the minimum width of "
    r"$4\epsilon$ times the first, from the exact probability of drawing enough knots.",
    **widths.SOME,
)
lemma.step(
    "no-coherence", "family_width(N, 0) = N/4", label="(16)", says=r"The bound of Lemma 32 at $\kappa = 0$."
)
lemma.step(
    "markov",
    "(1 - X)/(1 - (1/4)^2) < 1/2",
    given=["N > 0", "r <= N/4", "X >= 1 - r/N"],
    says="From Theorem 11, where $X$ is the expected squared distance: by Markov's inequality, the left "
    "side bounds the probability of a distance of at most $1/4$.",
)
lemma.note(
    "The paper proves it as a case of Lemma 32. The symmetric case is not used, so the defect in the last "
    "sentence of Theorem 29 has no effect here."
)
