"""Definitions 4 and 5: symmetric distributions of features, and the minimum width."""

from lemmacheck import STEP, Control

from . import _directions as directions
from .paper import paper

symmetric = paper.definition(
    4,
    "Symmetric ReLU parameter distributions",
    page=8,
    says="The bias and the unit weight vector are independent, and permuting the coordinates of the weight "
    "does not change its law.",
)
symmetric.instances(
    "examples",
    "Delta = 0",
    scope=STEP,
    over=[(1, 0), (1, 1, 0), (1, 2, 3), (2, -1, 0, 0)],
    about="integer vectors",
    measure=directions.orbit,
    control=Control("only the cyclic shifts of the vector", measure=directions.rotations),
    says=r"The direction of a random permutation of a vector is symmetric: $\Delta$ is the most that "
    "permuting the coordinates changes a probability.",
)

min_width = paper.definition(
    5,
    "Minimum width",
    page=8,
    says=r"The least $r$ such that, with probability at least $1 - \delta$, the span of $r$ independent "
    r"features $\sigma_{\mathrm{ReLU}}(\langle w, x \rangle - b)$ comes within $\epsilon$ of $f$.",
    uses=["definition-4"],
)
min_width.step(
    "feature-norm",
    "1/2*Integral(relu(x - b)^2, (x, -1, 1)) = (relu(1 - b)^3 - relu(-1 - b)^3)/6",
    says=r"For $d = 1$, a feature's squared norm. It is zero for $b \ge 1$: such a feature adds nothing to "
    "the span, but counts towards the width.",
)

min_width.argued(
    "least",
    "It is the least width that succeeds.",
    formula="MinWidth(f, eps, delta, D) <= r",
    given=["r in Z", "r >= 1", "eps > 0", "chance(f, eps^2, r, D) >= 1 - delta"],
)
min_width.argued(
    "beyond",
    "A span grows with its features, so if a width fails, so do the smaller ones.",
    formula="MinWidth(f, eps, delta, D) >= r + 1",
    given=["r in Z", "r >= 0", "eps > 0", "chance(f, eps^2, r, D) < 1 - delta"],
)
min_width.argued(
    "multiple",
    "A span holds the multiples of its members.",
    formula="chance(scaled(c, f), y, r, D) = chance(f, x, r, D)",
    given=["c > 0", "y = c^2*x"],
)
min_width.argued(
    "triangle",
    "The triangle inequality: a span that is near $g$ is near $f$.",
    formula="MinWidth(f, eps, delta, D) <= MinWidth(g, eta, delta, D)",
    given=["eta > 0", "distance(f, g) + eta <= eps"],
)
