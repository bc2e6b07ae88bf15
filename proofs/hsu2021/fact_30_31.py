"""Facts 30 and 31: the projection theorem, and the inequality of Boas and Bellman."""

from lemmacheck import Control, part

from . import _spans as spans
from .definition_27_28 import coherence_of
from .paper import paper

projection = paper.fact(
    30,
    "Hilbert projection theorem",
    page=29,
    says=r"The squared distance from $f$ to a span $W$ is $\|\Pi_W f - f\|^2 = \|f\|^2 - \|\Pi_W f\|^2$, and "
    r"$\Pi_W f$ depends on $f$ only through its inner products with the functions that span $W$.",
)
projection.cited("general", "Rudin (1987).", scope=part("in general"))
projection.instances(
    "eq-12",
    "G >= D and D = F - P and Delta = 0",
    scope=part("finite spaces"),
    label="(12)",
    over=spans.any_family,
    examples=50,
    about="spans of up to three integer vectors, dependent ones included",
    measure=spans.nearest,
    control=Control("the features are used as if orthogonal", measure=spans.nearest_on_the_features),
    says=r"Here $D = \|\Pi_W f - f\|^2$, $F = \|f\|^2$, $P = \|\Pi_W f\|^2$, and $G$ is the squared distance "
    r"to other points of $W$. $\Delta$ is the change in $\Pi_W f$ when $f$ changes but its inner products "
    "with the features do not.",
)

bellman = paper.fact(
    31,
    "Boas-Bellman inequality",
    page=29,
    says=r"$\sum_i \langle g, \varphi_i \rangle^2 \le \|g\|^2 (\max_i \|\varphi_i\|^2 + \kappa(\Phi))$.",
    uses=["definition-28"],
    functions=[coherence_of],
)
squares = bellman.quantity(
    "squares(g, Phi)",
    r"The sum of the $\langle g, \varphi_i \rangle^2$.",
    objects={"g": "function", "Phi": "family"},
    latex="S(#1, #2)",
)
bellman.cited(
    "general",
    "The inequality of Boas (1941) and Bellman (1944), for a family of norm 1.",
    formula="squares(g, Phi) <= size(g)^2*(1 + coherence(Phi))",
    scope=part("in general"),
)
bellman.instances(
    "eq-13",
    "S <= G*(M + kappa)",
    scope=part("finite spaces"),
    label="(13)",
    over=spans.any_family,
    examples=80,
    about="families of two to six integer vectors",
    measure=spans.bessel,
    control=Control("the coherence is left out", measure=spans.bessel_without_coherence),
    says=r"$S$ is the sum on the left, $G = \|g\|^2$, and $M$ is the largest $\|\varphi_i\|^2$.",
)
bellman.note(
    r"Definition 28 gives $\kappa$ only for functions of norm 1. Here its formula is read for any norms."
)
