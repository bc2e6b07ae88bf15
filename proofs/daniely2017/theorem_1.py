"""Theorem 1, and the paragraph of Section 2.2 that derives it from Theorem 3."""

from lemmacheck import Control, Erratum, part, use

from . import _separable
from .paper import NETWORK, paper
from .theorem_3 import DEGREE, miss, norms

theorem = paper.theorem(
    1,
    "Depth 2 cannot approximate high degrees",
    page=2,
    uses=["networks", "distance", "theorem-3"],
    functions=[miss, norms],
    says=r"A depth-2 network of width $r$ with weights at most $B$ is far in $L^2$ from "
    r"$f(\langle x, x' \rangle)$, unless $A_{n,d}(f)$ is small or $rBM$ is comparable with $\sqrt{N_{d,n}}$. "
    r"Here $M$ is the largest $|\sigma(x)|$ for $|x| \le \sqrt{4d} B + B$.",
)

theorem.quantity(
    "terms(G)",
    "The weighted neurons and the bias of a depth-2 network.",
    objects=NETWORK,
    kind="separable functions",
    latex="g(#1)",
)
theorem.quantity("value(f, z)", "A value.", objects={"f": "profile"}, latex="#1(#2)")

# The right side, for both forms.
BOUND = "{A} * ({A} - (2*r*B*M + 2*B)/sqrt(N(d, n)))"
EXAMPLES = {
    "given": {"bounded weights": "w <= B"},
    "scope": part("polynomial networks, d ≤ 4"),
    "over": _separable.networks,
    "about": "linear, quadratic and cubic networks against polynomials $f$, "
    "for $d = 2, 3, 4$ and $n = 1, 2, 3$",
    "measure": _separable.theorem_1,
    "control": Control("the weights may exceed $B$", without="bounded weights"),
}
theorem.instances(
    "bound",
    f"epsilon >= {BOUND.format(A='A')}",
    says=r"Here $\epsilon$ is the $L^2$ distance from the network to $F$, $A = A_{n,d}(f)$, and $w$ is the "
    "largest weight.",
    **EXAMPLES,
    erratum=Erratum(
        at=_separable.zero_network(d=3, n=1, f=(0, 15)),
        repaired_by="squared",
        impact="typo",
        why="Theorem 3 bounds the squared error, and the square is missing here. The witness is the zero "
        r"network against $f(x) = 15x$, with $\sigma$ the identity or the ReLU.",
        effect=r"None on the separation. The printed form follows from the repaired one whenever "
        r"$A_{n,d}(f) \le 1$, so for every $f$ with values in $[-1, 1]$, as in Example 1.",
    ),
)
SHALLOW = ["depth(G) = 2", "r = neurons(G)", "weight(G) <= B", "M = peak(activation(G), sqrt(4*d)*B + B)"]
theorem.claim(
    "squared",
    f"error(G, f)^2 >= {BOUND.format(A='A_d(n, f)')}",
    given=[*DEGREE, *SHALLOW],
    says="The theorem with its square, for every activation.",
    by=[
        "separable",
        "norms",
        "theorem-3/positive",
        use("theorem-3/statement", g="terms(G)"),
        use("from-theorem-3", A="A_d(n, f)", x="norms(terms(G))", S="sqrt(N(d, n))"),
    ],
)
theorem.instances(
    "squared-examples",
    f"epsilon^2 >= {BOUND.format(A='A')}",
    **EXAMPLES | {"given": {**EXAMPLES["given"], "not vacuous": f"{BOUND.format(A='A')} > 0"}},
    says="The same, on those of the networks for which the right side is positive.",
)

theorem.step(
    "row",
    "Sum(w[i]*x[i], (i, 1, d))^2 <= d*B^2",
    given=["w[i]^2 <= B^2 for all i", "Sum(x[i]^2, (i, 1, d)) = 1"],
    says="A row of $W_1$ times a unit vector, by the Cauchy-Schwarz inequality.",
)
theorem.step(
    "neuron-input",
    "abs(s + t + b) <= sqrt(4*d)*B + B",
    given=["s^2 <= d*B^2", "t^2 <= d*B^2", "abs(b) <= B", "d >= 0"],
    says="A neuron's input is a row of $W_1$ times $x$, a row of $W'_1$ times $x'$, and a bias.",
)
theorem.argued(
    "neuron",
    "A norm is at most the largest value. So the sum is bounded by one neuron at one point, "
    "where the two rows "
    "give $s$ and $t$, and by the bias.",
    formula="norms(terms(G)) <= neurons(G)*B*abs(value(activation(G), s + t + b)) + B and neurons(G) >= 0",
    given=["depth(G) = 2", "weight(G) <= B", "d >= 2"],
    some=["s", "t", "b"],
    such_that=["s^2 <= d*B^2", "t^2 <= d*B^2", "abs(b) <= B"],
)
theorem.argued(
    "peak", "A value is at most the largest.", formula="abs(value(f, z)) <= peak(f, R)", given=["abs(z) <= R"]
)
theorem.step(
    "norms",
    "norms(terms(G)) <= r*B*M + B",
    given=["d >= 2", *SHALLOW],
    says="The paragraph before Theorem 3.",
    by=["neuron", "neuron-input", use("peak", f="activation(G)", z="s + t + b", R="sqrt(4*d)*B + B")],
)
theorem.argued(
    "separable",
    "A neuron depends on $x$ and on $x'$ through one direction each, so it is separable; so is the bias.",
    formula="error(G, f) = miss(f, terms(G)) and A_d(n, f) >= 0",
    given=["depth(G) = 2"],
)
theorem.step(
    "from-theorem-3",
    "A * (A - 2*x/S) >= A * (A - (2*r*B*M + 2*B)/S)",
    given=["x <= r*B*M + B", "A >= 0", "S > 0"],
    says=r"Theorem 3 for the $r$ neurons and the bias, whose norms sum to $x$. Here $S = \sqrt{N_{d,n}}$.",
)
theorem.step(
    "printed-form",
    "eps >= A * (A - t)",
    given=["eps^2 >= A * (A - t)", "eps >= 0", "0 <= A <= 1", "t >= 0"],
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
