"""Facts 30 and 31: the projection theorem, and the inequality of Boas and Bellman."""

from lemmacheck import Control, part

from . import _spans as spans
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
projection.step(
    "one-direction",
    "F - 2*a*p + a^2 = F - p^2 + (a - p)^2",
    says=r"For a unit vector $u$ with $p = \langle f, u \rangle$, this is $\|f - a u\|^2$. It is least at "
    "$a = p$, and (12) follows one orthogonal direction at a time.",
)

bellman = paper.fact(
    31,
    "Boas-Bellman inequality",
    page=29,
    says=r"$\sum_i \langle g, \varphi_i \rangle^2 \le \|g\|^2 (\max_i \|\varphi_i\|^2 + \kappa(\Phi))$.",
    uses=["definition-28"],
)
bellman.cited("general", "Boas (1941) and Bellman (1944).", scope=part("in general"))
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
bellman.claim(
    "two-functions",
    "x^2 + (c*x + s*y)^2 <= (x^2 + y^2)*(1 + sqrt(2*c^2))",
    given=["c^2 + s^2 = 1"],
    scope=part("two unit vectors"),
    label="(13)",
    says=r"In their plane, $\varphi_1 = (1, 0)$, $\varphi_2 = (c, s)$, and $g$ has the component $(x, y)$.",
)
bellman.note(
    r"Definition 28 gives $\kappa$ only for functions of norm 1. Here its formula is read for any norms."
)
