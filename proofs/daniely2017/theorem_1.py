"""Theorem 1, and the paragraph of Section 2.2 that derives it from Theorem 3."""

from lemmacheck import Control, Erratum, part

from . import _separable
from .paper import paper

theorem = paper.theorem(
    1,
    "Depth 2 cannot approximate high degrees",
    page=2,
    uses=["networks", "distance", "theorem-3"],
    says=r"A depth-2 network of width $r$ with weights at most $B$ is far in $L^2$ from "
    r"$f(\langle x, x' \rangle)$, unless $A_{n,d}(f)$ is small or $rBM$ is comparable with $\sqrt{N_{d,n}}$. "
    r"Here $M$ is the largest $|\sigma(x)|$ for $|x| \le \sqrt{4d} B + B$.",
)

theorem.instances(
    "bound",
    "error >= A * (A - (2*r*B*M + 2*B)/sqrt(N(d, n)))",
    given={"bounded weights": "weights <= B"},
    scope=part("polynomial networks, d ≤ 4"),
    says="The error is the $L^2$ distance from the network to $F$, and $A$ is $A_{n,d}(f)$.",
    over=_separable.networks,
    about="linear, quadratic and cubic networks against polynomials $f$, for $d = 2, 3, 4$ and $n = 1, 2, 3$",
    measure=_separable.theorem_1,
    control=Control("the weights may exceed $B$", without="bounded weights"),
    erratum=Erratum(
        at=_separable.zero_network(d=3, n=1, f=(0, 15)),
        repair="error^2 >= A * (A - (2*r*B*M + 2*B)/sqrt(N(d, n)))",
        why="Theorem 3 bounds the squared error, and the square is missing here. The witness is the zero "
        r"network against $f(x) = 15x$, with $\sigma$ the identity or the ReLU.",
        effect=r"None on the separation. The printed form follows from the repaired one whenever "
        r"$A_{n,d}(f) \le 1$, so for every $f$ with values in $[-1, 1]$, as in Example 1.",
    ),
)

theorem.step(
    "cauchy-schwarz",
    "(s + w*x)^2 <= (W + w^2) * (X + x^2)",
    given=["s^2 <= W*X", "W >= 0", "X >= 0"],
    says=r"The induction step on the coordinates for $\langle w, x \rangle^2 \le \|w\|^2 \|x\|^2$. For a "
    "row of $W_1$ and a unit vector, the right side is at most $d B^2$.",
)
theorem.step(
    "neuron-input",
    "abs(s + t + b) <= sqrt(4*d)*B + B",
    given=["abs(s) <= sqrt(d)*B", "abs(t) <= sqrt(d)*B", "abs(b) <= B"],
    says="A neuron's input is a row of $W_1$ times $x$, a row of $W'_1$ times $x'$, and a bias.",
)
theorem.step(
    "neuron-norm",
    "abs(w*sigma) <= B*M",
    given=["abs(w) <= B", "abs(sigma) <= M"],
    says="So each weighted neuron is at most $BM$ at every point, and in norm.",
)
theorem.argued(
    "separable",
    "A neuron depends on $x$ and on $x'$ through one direction each, so it is separable; so is the bias.",
)
theorem.step(
    "from-theorem-3",
    "A * (A - 2*G/S) >= A * (A - (2*r*B*M + 2*B)/S)",
    given=["G <= r*B*M + B", "A >= 0", "S > 0"],
    says=r"Theorem 3 for the $r$ neurons and the bias, whose norms sum to $G$. Here $S = \sqrt{N_{d,n}}$.",
)
theorem.step(
    "printed-form",
    "error >= A * (A - t)",
    given=["error^2 >= A * (A - t)", "error >= 0", "0 <= A <= 1", "t >= 0"],
    says=r"The printed form follows from the repaired one when $A \le 1$. Here $t$ is the fraction.",
)

# The repaired theorem for the ReLU, where M = sqrt(4d) B + B: the least squared error at width r, and the
# least width at error eps. The command `separation` evaluates the second.
squared_error_bound = theorem.define(
    "depth2_error(A, r, B, d, S)",
    "A * (A - (2*r*B*(sqrt(4*d)*B + B) + 2*B)/S)",
    given=["d >= 0", "S > 0"],
    latex=r"\mathrm{bound}(#1, #2, #3, #4, #5)",
)
width_bound = theorem.define(
    "depth2_width(A, eps, B, d, S)",
    "(S*(A - eps^2/A) - 2*B) / (2*B*(sqrt(4*d)*B + B))",
    given=["A > 0", "B > 0", "d >= 0"],
    latex=r"\mathrm{width}(#1, #2, #3, #4, #5)",
)
theorem.step(
    "solved-for-width",
    "r >= depth2_width(A, eps, B, d, S)",
    given=["eps^2 >= depth2_error(A, r, B, d, S)", "A > 0", "B > 0"],
    says=r"The repaired bound for the ReLU, solved for the width of a network with error at most $\epsilon$.",
)
