"""Fact 21, which is Fact 3: the number of lattice points in a ball. The statement, and the upper bound."""

from lemmacheck import STEP, Control, Erratum, explicit, use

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
# The facts that count points are argued for all k and d, and certified on this grid.
GRID = {
    "cases": {
        "k": [1, "6/5", "sqrt(2)", "sqrt(3)", "199/100", 2, "5/2", 3, 5, 8],
        "d": [1, 2, 3, 4, 5, 7, 10, 16, 40],
    },
    "effort": 0.1,
}

fact.claim(
    "upper",
    "Q(k, d) <= exp(4*E_Q(k, d))",
    given=DOMAIN,
    says=r"The upper half of the $\Theta$, with the constant 4.",
    by=[
        "counting",
        use("symmetry", n="floor(k^2)", m="2*d"),
        use("first-bound", n="floor(k^2)", x="k^2"),
        use("second-bound", n="floor(k^2)", x="k^2"),
        use("both-bounds", q="Q(k, d)"),
    ],
)
fact.claim(
    "lower",
    "Q(k, d) >= exp(E_Q(k, d)/4)",
    given=DOMAIN,
    says="The lower half, with the constant $1/4$.",
    by=[use("small-radius", when="k^2 < d"), use("large-radius", when="k^2 >= d"), "either-term"],
)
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
COUNTED = "Q(k, d) <= binomial(floor(k^2) + 2*d, 2*d)"
fact.step(
    "eq-9",
    "Q(k, d) <= binomial(ceil(k^2) + 2*d - 1, ceil(k^2))",
    given=DOMAIN,
    label="(9)",
    says="The chain from its start to (9).",
    erratum=Erratum(
        at={"k": 1, "d": 1},
        repair=COUNTED,
        impact="local repair",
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
fact.argued(
    "counting",
    r"The chain to (9), as repaired: the positive and negative parts of the entries of $K$ are $2d$ natural "
    r"numbers that determine it, with sum at most $\|K\|_2^2$. Stars and bars count those.",
    formula=COUNTED,
    given=DOMAIN,
)
fact.step(
    "symmetry",
    "binomial(m + n, n) = binomial(n + m, m)",
    given=["n in Z", "n >= 0", "m in Z", "m >= 0"],
    says=r"The display after (9), which has $n = \lceil k^2 \rceil$ and $m = 2d - 1$. The next steps hold "
    "for all $n$ and $m$, so they serve the printed binomial and the repaired one.",
)
fact.step(
    "binomial-bound",
    "binomial(n + m, m) <= (e*n/m + e)^m",
    given=["n in Z", "n >= 0", "m in Z", "m >= 1"],
    says="The middle link of the first upper bound, and of the second with $n$ and $m$ exchanged.",
)
fact.step(
    "first-order",
    "(e*n/(2*d) + e)^(2*d) <= exp(4*d*log(x/d + 2))",
    given=["d > 0", "0 <= n <= x"],
    says="The last link of the first upper bound, with $x = k^2$ and the constant 4.",
)
fact.step(
    "second-order",
    "(e*(2*d)/n + e)^n <= exp(4*x*log(d/x + 2))",
    given=["d > 0", "0 < n <= x <= 2*n"],
    says="That of the second.",
)
SIZES = ["d in Z", "d >= 1", "n in Z", "n >= 1", "n <= x < n + 1"]
fact.step(
    "first-bound",
    "binomial(n + 2*d, 2*d) <= exp(4*d*log(x/d + 2))",
    given=SIZES,
    by=[use("binomial-bound", m="2*d"), "first-order"],
)
fact.step(
    "second-bound",
    "binomial(2*d + n, n) <= exp(4*x*log(d/x + 2))",
    given=SIZES,
    by=[use("binomial-bound", n="2*d", m="n"), "second-order"],
)
fact.step(
    "both-bounds",
    "q <= exp(4*E_Q(k, d))",
    given=["k > 0", "d > 0", "q <= exp(4*d*log(k^2/d + 2))", "q <= exp(4*k^2*log(d/k^2 + 2))"],
    says="So the smaller of the two holds.",
)

# Not in the paper: what the theorems need of the exponent.
fact.step(
    "rescaling",
    "E_Q(j, d) <= c*E_Q(k, d)",
    given=["d > 0", "0 < k <= j", "j^2 <= c*k^2"],
    says="Not in the paper: multiplying $k^2$ by $c$ multiplies the exponent by at most $c$.",
    by=[
        use("stretch", x="k^2/d", y="j^2/d"),
        use("shrink", x="d/j^2", y="d/k^2"),
        use(
            "least-of-two",
            u="log(k^2/d + 2)",
            v="log(d/k^2 + 2)",
            x="log(j^2/d + 2)",
            y="log(d/j^2 + 2)",
        ),
    ],
)
fact.step("stretch", "log(y + 2) <= c*log(x + 2)", given=["c >= 1", "x >= 0", "0 <= y <= c*x"])
fact.step("shrink", "0 <= log(x + 2) <= log(y + 2)", given=["0 <= x <= y"])
fact.step(
    "least-of-two",
    "min(d*x, j^2*y) <= c*min(d*u, k^2*v)",
    given=["d > 0", "c >= 1", "j^2 <= c*k^2", "x <= c*u", "0 <= y <= v"],
)
fact.step(
    "logarithm",
    "log(a + 1) <= a*log(b/a + 2) and log(b + 2) <= a*log(b/a + 2)",
    given=["a >= 1", "b >= 1"],
    says="Not in the paper: each term of the exponent, with $(a, b) = (d, k^2)$ or $(k^2, d)$.",
)
fact.step(
    "polynomials",
    "log(k^2 + 1) <= E_Q(k, d) and log(d + 1) <= E_Q(k, d) and log(3) <= E_Q(k, d)",
    given=["k >= 1", "d >= 1"],
    says="Not in the paper: so the exponent absorbs constants, and powers of $k$ and $d$.",
    by=[
        use("logarithm", a="d", b="k^2"),
        use("logarithm", a="k^2", b="d"),
        use("shrink", x=1, y="k^2"),
        use("shrink", x=1, y="d"),
    ],
)
fact.step(
    "absorbing",
    "1 + C*A*d^2*q^2*l <= l*exp((c + a + 2 + 2*b)*u)",
    given=[
        *["u >= 0", "a >= 0", "b >= 0", "l >= 1/2", "C >= 0", "C + 2 <= exp(c*u)"],
        *["0 <= A <= exp(a*u)", "0 <= d <= exp(u)", "0 <= q <= exp(b*u)"],
    ],
    says="Not in the paper: the shape of the upper bounds, with each factor bounded by an exponential.",
    by=[
        use("factors", W="exp(c*u)", X="exp(a*u)", Y="exp(u)", V="exp(b*u)"),
        "exponents",
    ],
)
fact.step(
    "factors",
    "1 + C*A*d^2*q^2*l <= l*(W*X*Y^2*V^2)",
    given=["l >= 1/2", "C >= 0", "C + 2 <= W", "0 <= A <= X", "0 <= d <= Y", "0 <= q <= V", "X, Y, V >= 1"],
)
fact.step("exponents", "exp(c*u)*exp(a*u)*exp(u)^2*exp(b*u)^2 = exp((c + a + 2 + 2*b)*u)")
