"""Fact 21, continued: the lower bound, pages 20 and 21. We write n for floor(k^2)."""

from lemmacheck import use

from . import _counts as counts
from .fact_21 import DOMAIN, GRID, SET, fact

fact.step(
    "either-term",
    "exp(E_Q(k, d)/4) <= exp(k^2/4*log(d/k^2 + 2)) and exp(E_Q(k, d)/4) <= exp(d/3*log(k^2/d + 2))",
    given=["k > 0", "d > 0"],
    says="It is enough to reach either term of the minimum.",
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
fact.argued(
    "subsets",
    "The ball holds each vector of zeros and ones that has $n$ ones, or has its ones among the first $n$ "
    "places.",
    formula="Q(k, d) >= binomial(d, n) and Q(k, d) >= 2^n",
    given=[*DOMAIN, "n in Z", "0 <= n <= k^2", "n <= d"],
)
fact.step(
    "last-binomial",
    "binomial(d, n) >= (d/n)^n",
    given=["n in Z", "d in Z", "1 <= n <= d"],
    says=r"The first link of the bound for $n = \lfloor k^2 \rfloor \le d/2$.",
)
fact.step(
    "small-n",
    "(d/n)^n >= exp(n/2*log(d/n + 2))",
    given=["0 < n <= d/2"],
    says="Its second link.",
)
fact.step(
    "large-n",
    "2^n >= exp(n/2*log(d/n + 2))",
    given=["0 < d/2 < n"],
    says=r"The display for $n > d/2$, where $\ln 2/\ln 4 = 1/2$.",
)
fact.step(
    "lower-order",
    "exp(n/2*log(d/n + 2)) >= exp(x/4*log(d/x + 2))",
    given=["0 < n <= x <= 2*n", "d > 0"],
    says="Both displays end in the same exponent. With $x = k^2$, it has the stated order, with the constant "
    "$1/4$.",
)
fact.step(
    "small-radius",
    "Q(k, d) >= exp(k^2/4*log(d/k^2 + 2))",
    given=[*DOMAIN, "k^2 < d"],
    by=[
        use("subsets", n="floor(k^2)"),
        use("last-binomial", n="floor(k^2)"),
        use("lower-order", n="floor(k^2)", x="k^2"),
        use("small-n", n="floor(k^2)", when="floor(k^2) <= d/2"),
        use("large-n", n="floor(k^2)", when="floor(k^2) > d/2"),
    ],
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
    "Sum((x[i] - floor(x[i] + 1/2))^2, (i, 1, d)) <= d/4",
    says=r"The nearest lattice point $y$ has $\|x - y\|^2 \le d/4$.",
)
fact.step(
    "nearest-point",
    "norm(y) <= k",
    given=["x, y in R^d", "norm(x) <= k - sqrt(d)/2", "norm(x - y) <= sqrt(d)/2"],
    says="So $y$ is in the ball.",
)
LARGE = [*DOMAIN, "k^2 >= d"]
COVERED = "Q(k, d) >= vol(k - sqrt(d)/2, d)"
fact.argued(
    "covering",
    "The unit cubes around the lattice points of the ball cover a ball that is smaller by half their "
    "diagonal.",
    formula=COVERED,
    given=LARGE,
)
fact.step("covering-seen", COVERED, given=LARGE, says="That bound, against the counts.", **GRID)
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
fact.argued(
    "cube-of-signs",
    "Not in the paper: the ball holds every vector with entries $-1$, 0 and 1.",
    formula="Q(k, d) >= 3^d",
    given=LARGE,
)
fact.step(
    "signs-order",
    "3^d >= exp(d/3*log(k^2/d + 2))",
    given=["d >= 1", "k^2 <= 25*d"],
    says=r"Not in the paper: that serves up to $k^2 = 25d$, with the constant $1/3$.",
)
fact.step(
    "volume-base",
    "y^3 >= (x + 2)^2",
    given=["x > 25", "y >= x/2"],
    says="Not in the paper: the volume bound serves beyond. Both sides are raised to the power $6/d$, with "
    "$x = k^2/d$.",
)
fact.step("volume-power", "x^(d/2) >= exp(d/3*log(y))", given=["d > 0", "y > 0", "x > 0", "x^3 >= y^2"])
fact.step(
    "large-radius",
    "Q(k, d) >= exp(d/3*log(k^2/d + 2))",
    given=LARGE,
    by=[
        "cube-of-signs",
        "covering",
        "half-radius",
        "gamma-bound",
        use("signs-order", when="k^2 <= 25*d"),
        use("volume-base", x="k^2/d", y="pi*k^2/(2*d + 4)", when="k^2 > 25*d"),
        use("volume-power", x="pi*k^2/(2*d + 4)", y="k^2/d + 2", when="k^2 > 25*d"),
    ],
)
