"""Definition 24: the distribution D_k, and the remarks around it."""

from lemmacheck import STEP, Control

from . import _directions as directions
from .paper import paper

definition = paper.definition(
    24,
    "The distribution of features",
    page=24,
    says=r"Under $\mathcal{D}_k$ the bias is uniform on $[-2\sqrt{d}, 2\sqrt{d}]$, and the weight is the "
    "direction of a uniform lattice point of the ball of radius $k$. The origin counts as the diagonal.",
    uses=["definition-4"],
)

SMALL_BALLS = {
    "scope": STEP,
    "over": [{"d": d, "k^2": n} for d in (1, 2, 3, 4) for n in (1, 2, 3, 4, 5, 9)],
    "about": r"balls with $d \le 4$ and $k \le 3$",
    "measure": directions.weights,
    "control": Control(
        "the origin is sent to the first axis", measure=directions.weights_with_zero_on_an_axis
    ),
}
definition.instances(
    "symmetric",
    "Delta = 0",
    says=r"$\mathcal{D}_k$ meets Definition 4: $\Delta$ is the most that permuting the coordinates changes "
    "the probability of a direction.",
    **SMALL_BALLS,
)
definition.instances(
    "probabilities",
    "Sigma = Q(k, d) and Delta_p = 0 and 1/Q(k, d) <= p_min and p_max <= (k + 1)/Q(k, d)",
    says=r"The sizes of the sets $\mathcal{K}_{k,d,w}$ total $\Sigma$, each direction has probability "
    r"$|\mathcal{K}_{k,d,w}|/Q_{k,d}$ ($\Delta_p$ is the largest difference), and the printed bounds hold.",
    **SMALL_BALLS,
)
definition.step(
    "ray",
    "floor(k/N) + 1 <= k + 1",
    given=["k >= 0", "N >= 1"],
    says="In any dimension, a ray whose first lattice point has norm $N$ holds at most $k + 1$ points of the "
    "ball, the origin included.",
)
definition.argued(
    "invariant",
    "Permuting the coordinates keeps the ball and the diagonal.",
    formula="asymmetry(lattice_law(k)) = 0",
    given=["k >= 0"],
)
