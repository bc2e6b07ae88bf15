"""Fact 21, which is Fact 3: the number of lattice points in a ball. The statement, and the upper bound."""

from lemmacheck import STEP, Control, Erratum, explicit

from . import _counts as counts
from .paper import paper

TITLE = "Lattice points in a ball"
SAYS = (
    r"For $k \ge 1$, the number $Q_{k,d}$ of integer points in the $d$-dimensional ball of radius $k$ is "
    r"$\exp(\Theta(\min(d \log(k^2/d + 2), k^2 \log(d/k^2 + 2))))$."
)
paper.fact(3, TITLE, page=7, says=SAYS, restates="fact-21")
fact = paper.fact(21, TITLE, page=19, says=SAYS)

exponent = fact.define(
    "E_Q(k, d)", "min(d*log(k^2/d + 2), k^2*log(d/k^2 + 2))", given=["k > 0", "d > 0"], latex="E(#1, #2)"
)

DOMAIN = ["k >= 1", "d in Z", "d >= 1"]
# Steps on Q itself are certified on this grid, since the prover knows Q only by its values.
GRID = {
    "cases": {
        "k": [1, "6/5", "sqrt(2)", "sqrt(3)", "199/100", 2, "5/2", 3, 5, 8],
        "d": [1, 2, 3, 4, 5, 7, 10, 16, 40],
    },
    "effort": 0.1,
}

fact.instances(
    "constants",
    "0.61 <= c_min and c_max <= 1.64",
    scope=explicit("constants for k ≤ 20, sampled d"),
    over=[1, 2, 3, 4, 6, 10, 20, 50, 100, 200, 400, 1000],
    about=r"dimensions, each with every real $k$ from 1 to 20",
    measure=counts.ratios,
    control=Control(
        "only the points with entries $-1$, 0 and 1 are counted", measure=counts.ratios_for_signs
    ),
    tabulate={"d": "$d$", "c_min": "least ratio", "c_max": "greatest ratio"},
    says=r"The constants seen: bounds on the ratio of $\ln Q_{k,d}$ to the minimum in the statement.",
)
fact.note(
    r"As repaired, the proof gives the constants $1/4$ and 4 for the $\Theta$. The ratio seen lies between "
    r"0.61 and 1.64 for $k \le 20$ and the sampled $d \le 1000$. The lower figure is not uniform: just below "
    r"$k^2 = 2$ the count is $2d + 1$, and the ratio tends to $1/2$ as $d$ grows.",
    "improvement",
)

TABLE = {
    "scope": STEP,
    "measure": counts.bounds,
    "control": Control("the points on the sphere are left out", measure=counts.bounds_on_open_ball),
}
COUNT = {"d": "$d$", "n": "$n = k^2$", "Q_mp": "$Q_{k,d}$"}
UPPER = {"B": "$B$", "U1": "$U_1$", "U2": "$U_2$"}
fact.instances(
    "table-small-radius",
    "Q_mp = Q_int and max(P2, C, S) <= Q_mp <= min(B, U1, U2)",
    over=[{"d": d, "k^2": n} for d in (2, 5, 10, 100) for n in (1, 2, 4, 9, 16) if n < d],
    about="balls with $k^2 < d$",
    tabulate={**COUNT, "P2": "$P_2$", "C": "$C$", "S": "$S$", **UPPER},
    says=r"The exact count by mpmath, against the count in integers and each bound as an mpmath interval. "
    r"Below: $P_2 = 2^n$, $C = \binom{d}{n}$ and the sum $S$ of the binomials up to it. Above, as repaired: "
    r"$B = \binom{n + 2d}{2d}$, $U_1 = (en/(2d) + e)^{2d}$ and $U_2 = (2ed/n + e)^n$.",
    **TABLE,
)
fact.instances(
    "table-large-radius",
    "Q_mp = Q_int and max(V1, V2, V3, P3) <= Q_mp <= min(B, U1, U2)",
    over=[{"d": d, "k^2": n} for d in (1, 2, 3, 5, 10) for n in (d, 4 * d, 100)],
    about=r"balls with $k^2 \ge d$",
    tabulate={**COUNT, "V3": "$V_3$", "V2": "$V_2$", "V1": "$V_1$", "P3": "$P_3$", **UPPER},
    says=r"The same, with the volume bounds below: $V_1$ and $V_2$ for the radii $k - \sqrt{d}/2$ and $k/2$, "
    r"$V_3 = (\pi k^2/(2d + 4))^{d/2}$, and our $P_3 = 3^d$.",
    **TABLE,
)

# The upper bound, page 20.
SET = {"given": ["k >= 0", "d in Z", "d >= 1"], "takes": ["floor(k^2)", "d"]}
fact.define("Z1(k, d)", evaluate=counts.cross_polytope, latex=r"Z_{#1,#2}", **SET)
fact.define("N1(k, d)", evaluate=counts.simplex, latex=r"N_{#1,#2}", **SET)

fact.step(
    "norms",
    "abs(n) <= n^2",
    given=["n in Z"],
    says=r"Entry by entry, $\|K\|_1 \le \|K\|_2^2$.",
)
fact.step(
    "split",
    "n = max(n, 0) - max(-n, 0) and abs(n) = max(n, 0) + max(-n, 0)",
    label="(8)",
    says="An integer is determined by two natural numbers whose sum is its size.",
)
fact.step(
    "eq-8",
    "Q(k, d) <= Z1(k, d) <= N1(k, 2*d)",
    given=DOMAIN,
    label="(8)",
    says=r"The counts themselves: $Z_{k,d}$ and $N_{k,d}$ count the $K$ with $\|K\|_1 \le k^2$ in "
    r"$\mathbb{Z}^d$ and in $\mathbb{N}^d$.",
    **GRID,
)
fact.step(
    "eq-9",
    "Q(k, d) <= binomial(ceil(k^2) + 2*d - 1, ceil(k^2))",
    given=DOMAIN,
    label="(9)",
    says="The chain from its start to (9).",
    erratum=Erratum(
        at={"k": 1, "d": 1},
        repair="Q(k, d) <= binomial(floor(k^2) + 2*d, 2*d)",
        why=r"The binomial counts the vectors whose sum equals $\lceil k^2 \rceil$, where those with sum at "
        "most $k^2$ are wanted. At $k = 1$ it gives $2d$, and the ball has $2d + 1$ points.",
        effect="None on Fact 3 or on the theorems. The repaired binomial has the same order.",
    ),
    **GRID,
)
fact.step(
    "stars-and-bars",
    "Sum(binomial(j + m - 1, j), (j, 0, n)) = binomial(n + m, n)",
    given=["n in Z", "n >= 0", "m in Z", "m >= 1"],
    label="(9)",
    says=r"The repair in every dimension: the printed count for each sum $j$, added up to "
    r"$n = \lfloor k^2 \rfloor$, with $m = 2d$.",
)
fact.step(
    "symmetry",
    "binomial(n + m, n) = binomial(n + m, m)",
    given=["n in Z", "n >= 0", "m in Z", "m >= 0"],
    says=r"The display after (9), which has $n = \lceil k^2 \rceil$ and $m = 2d - 1$. The next steps hold "
    "for all $n$ and $m$, so they serve the printed binomial and the repaired one.",
)
fact.step(
    "binomial-bound",
    "binomial(n + m, m) <= (e*n/m + e)^m",
    given=["n in Z", "n >= 0", "m in Z", "m >= 1"],
    cases={"n": range(16), "m": range(1, 16)},
    says="The middle link of the first upper bound, and of the second with $n$ and $m$ exchanged.",
)
fact.step(
    "monotone",
    "Derivative(m*log(e*n/m + e), m) > 0 and Derivative(m*log(e*n/m + e), n) > 0",
    given=["n >= 0", "m > 0"],
    says=r"Its logarithm grows with both numbers. So $2d - 1$ may be raised to $2d$, as in the second upper "
    r"bound, and $\lceil k^2 \rceil$ to $2k^2$.",
)
fact.step(
    "upper-order",
    "(e*(2*b)/(2*a) + e)^(2*a) <= exp(4*a*log(b/a + 2))",
    given=["a > 0", "b >= 0"],
    says="The last link of each upper bound, with the constant 4: $(a, b)$ is $(d, k^2)$ in the first and "
    "$(k^2, d)$ in the second.",
)
