"""Fact 21, continued: the lower bound, pages 20 and 21. We write n for floor(k^2)."""

from . import _counts as counts
from .fact_21 import DOMAIN, GRID, SET, fact

fact.step(
    "minimum",
    "log(x + 2) <= x*log(1/x + 2)",
    given=["x >= 1"],
    says="The display for the minimum. Divide both terms by the smaller of $d$ and $k^2$; $x$ is the larger "
    "over the smaller.",
)

# The case k^2 < d.
fact.define("B1(k, d)", evaluate=counts.bit_vectors, latex=r"B_{#1,#2}", **SET)
fact.step(
    "zeros-and-ones",
    "Q(k, d) >= B1(k, d) = Sum(binomial(d, j), (j, 0, floor(k^2)))",
    given=[*DOMAIN, "k^2 < d"],
    says="$B_{k,d}$ counts the points of the ball whose entries are 0 and 1.",
    **GRID,
)
PAIRS = {"n": range(1, 16), "d": range(1, 31)}
fact.step(
    "last-binomial",
    "binomial(d, n) >= exp(n*log(d/n))",
    given=["n in Z", "d in Z", "1 <= n <= d"],
    cases=PAIRS,
    effort=0.1,
    says=r"The first link of the bound for $n = \lfloor k^2 \rfloor \le d/2$.",
)
fact.step(
    "last-binomial-factors",
    "(d - j)/(n - j) >= d/n",
    given=["0 <= j < n <= d"],
    says="The same link for all $n$ and $d$: the binomial is the product of these $n$ factors.",
)
fact.step(
    "small-n",
    "exp(n*log(d/n)) >= exp(n/2*log(d/n + 2))",
    given=["0 < n <= d/2"],
    says="Its second link.",
)
fact.step(
    "sum-of-binomials",
    "Sum(binomial(d, j), (j, 0, n)) >= 2^n",
    given=["n in Z", "d in Z", "0 <= n <= d"],
    cases=PAIRS,
    effort=0.1,
    says="The start of the bound for $n > d/2$.",
)
fact.step(
    "sum-of-binomials-terms",
    "binomial(d, j) >= binomial(n, j) and Sum(binomial(n, i), (i, 0, n)) = 2^n",
    given=["j in Z", "n in Z", "d in Z", "0 <= j <= n <= d"],
    says="The same for all $n$ and $d$, term by term.",
)
fact.step(
    "large-n",
    "2^n = exp(log(2)*n) >= exp(log(2)/log(4)*n*log(d/n + 2))",
    given=["0 < d/2 < n"],
    says="Its display.",
)
fact.step(
    "lower-order",
    "floor(x)/2*log(d/floor(x) + 2) >= x/4*log(d/x + 2)",
    given=["x >= 1", "d > 0"],
    says="Both displays end in the same exponent. With $x = k^2$, it has the stated order, with the constant "
    "$1/4$.",
)

# The case k^2 >= d.
fact.define("vol(r, d)", "pi^(d/2)*r^d/gamma(d/2 + 1)", given=["r > 0", "d > 0"], latex=r"V_{#2}(#1)")
fact.step(
    "ball-volume",
    "vol(r, 1) = 2*r and vol(r, d + 1) = Integral(vol(r, d)*(1 - (x/r)^2)^(d/2), (x, -r, r))",
    given=["r > 0", "d in Z", "d >= 1"],
    says=r"$V_d(r)$ is the volume of the Euclidean ball, by induction on $d$: the slice at height $x$ is a "
    r"ball of one dimension less, shrunk by the factor $\sqrt{1 - x^2/r^2}$.",
)
fact.step(
    "rounding",
    "s + (x - floor(x + 1/2))^2 <= (d + 1)/4",
    given=["s <= d/4"],
    says=r"The nearest lattice point $y$ has $\|x - y\|^2 \le d/4$: the induction step on $d$.",
)
fact.step(
    "triangle",
    "sqrt((A + B)^2 + (a + b)^2) <= sqrt(A^2 + a^2) + sqrt(B^2 + b^2)",
    says="The triangle inequality, by its induction step: vectors of norms $A$ and $B$ gain the entries $a$ "
    "and $b$.",
)
fact.step(
    "nearest-point",
    "A + B <= (k - sqrt(d)/2) + sqrt(d)/2 = k",
    given=["A <= k - sqrt(d)/2", "B^2 <= d/4"],
    says=r"So $y$ is in the ball, with $A = \|x\|$ and $B = \|x - y\|$.",
)
fact.step(
    "covering",
    "Q(k, d) >= vol(k - sqrt(d)/2, d)",
    given=[*DOMAIN, "k^2 >= d"],
    says="The unit cubes around the lattice points cover the smaller ball.",
    **GRID,
)
fact.step(
    "half-radius",
    "vol(k - sqrt(d)/2, d) >= vol(k/2, d)",
    given=["k > 0", "d > 0", "k^2 >= d"],
    says="The second link of the last display.",
)
fact.step(
    "gamma-bound",
    "vol(k/2, d) >= (pi*k^2/(2*d + 4))^(d/2)",
    given=["k > 0", "d in Z", "d >= 1"],
    cases={"k": [1, 2, 10], "d": range(1, 41)},
    says=r"The next, which is $\Gamma(d/2 + 1) \le (d/2 + 1)^{d/2}$.",
)
fact.step(
    "volume-order",
    "sqrt(pi*k^2/(2*d + 4)) >= (k^2/d + 2)^(1/50)",
    given=["d >= 4", "k^2 >= d"],
    says=r"The last link for $d \ge 4$, with both sides raised to the power $1/d$. The constant in its "
    r"$\Theta$ can be $1/50$.",
)
fact.step(
    "volume-small",
    "(pi*k^2/(2*d + 4))^(d/2) < 1",
    given=["1 <= d <= 3", "k^2 = d"],
    says="Not in the paper: in the lowest dimensions the volume bound starts below 1.",
)
fact.note(
    r"For $k^2 = d \le 3$ the volume bound is below 1, so its last link has no positive constant there. Only "
    r"small $k$ and $d$ are concerned, which the $\Theta$ may be read to ignore, and $Q_{k,d} \ge 3^d$ "
    "covers them."
)
fact.step(
    "volume-or-signs",
    "max(3^d, (pi*k^2/(2*d + 4))^(d/2)) >= exp(d/3*log(k^2/d + 2))",
    given=[*DOMAIN, "k^2 >= d"],
    says="Not in the paper: with $3^d$ beside the volume bound, the constant $1/3$ serves throughout.",
    **GRID,
)
fact.step(
    "volume-order-root",
    "max(3, sqrt(pi*k^2/(2*d + 4)))^3 >= k^2/d + 2",
    given=["d >= 1", "k^2 >= d"],
    says="That bound for all $k$ and $d$, with both sides raised to the power $3/d$.",
)
fact.step(
    "cube-of-signs",
    "Q(k, d) >= 3^d",
    given=[*DOMAIN, "k^2 >= d"],
    says="Not in the paper: the ball holds every vector with entries $-1$, 0 and 1.",
    **GRID,
)
