"""For each rule: a goal that it proves, and a false one, close by, on which the same step is tried.

A claim is its conclusion and its hypotheses, with semicolons between. In a step, `t("...")` is a term and
`f("...")` a formula.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class t:
    text: str


@dataclass(frozen=True)
class f:
    text: str


X, Y, N, K, S = map(t, "xynks")
SQUARE = t("Integral(s^2, (s, 0, x))")
ODD = t("Sum(2*k - 1, (k, 1, n))")
TAIL = t("Integral(exp(-s), (s, x, oo))")
CHOSEN = "binomial(n, x) <= n^x; n > 0; x >= 0"
CUBIC = "x^3 + y^3 + z^3 >= {}*x*y*z; x >= 0; y >= 0; z >= {}"
# (-x^2 - y^2 + 2xy) + (x - y)^2 = 0
DIFFERENCE = [[], [], [X, Y], [(-1, [("1", [0], []), ("1", [], [(0, "1"), (1, "-1")])])]]
# Known: x - |x| > 0, |x| >= 0, and that |x| is x or -x, whose cases are taken.
BY_CASES = [
    [("abs", [X])],
    [],
    [],
    [
        (2, []),
        (-1, [("1", [0], []), ("-1", [3], [])]),
        (-1, [("1", [0], []), ("2", [1], []), ("-1", [3], [])]),
    ],
]

#: The rule, its arguments, the true claim (if the step is right for any), and false ones.
NEAR_MISSES = [
    ("conjunction", [], "not (x^2 + 1 < 2*x or x^2 + 1 < x)", "not (x^2 + 1 < 2*x or x^2 < x)"),
    ("disjunct", [0], "x^2 + 1 >= 2*x or x > 5", "x^2 + 1 > 2*x or x > 5", "x^2 + 1 >= 2*x and x > 5"),
    ("exclusion", [0], "x <= 0 or x^3 > 0", "x < 0 or x^3 > 0"),
    ("order", [-1], "x^2 + 2 != 2*x", "x^2 + 1 != 2*x", "x^2 + 1 = 2*x"),
    ("either", [f("1/x > 0")], "x*abs(x) <= x^2; x != 0", "x*abs(x) < x^2; x != 0", "x^2 > 0"),
    ("sign_cases", [X, [">", "<"]], "x*(exp(x) - 1) > 0; x != 0", "x*(exp(x) - 1) > 0"),
    ("pieces", [t("sign(x)")], "x*sign(x) >= 0", "x*sign(x) > 0"),
    ("pieces", [t("x^y")], "x^y <= 1 + x; x = 0; y >= 0", "x^y < 1; 0 <= x <= 0; y >= 0"),
    ("extremes", [0], "max(x, -x) >= 0", "min(x, -x) >= 0", "max(x, -x) <= 0"),
    (
        "congruence",
        [t("floor(x)"), t("floor(y)")],
        "floor(x) = floor(y) or x != y",
        "floor(x) != floor(y) or x = y",
    ),
    (
        "identity",
        [],
        "(x + y)^2 = x^2 + 2*x*y + y^2",
        "(x + y)^2 = x^2 + x*y + y^2",
        "(x + 1)^2 > x^2 + 2*x + 1",
    ),
    ("identity", [], "sqrt(x^2) = x; x >= 0", "sqrt(x^2) = x; x >= -1"),
    ("plain_sign", [], "x^2 + 1 >= 2*x", "x^2 + 1 > 2*x"),
    (
        "enclosure",
        [256],
        "pi > 3.14159265358979323846264338327950288",
        "pi > 3.14159265358979323846264338327950289",
    ),
    ("product_signs", [X, t("exp(x) - 1"), 0], "x*(exp(x) - 1) >= 0", "x*(exp(x) - 1) > 0", "x*exp(x) >= 0"),
    ("powers", [t("sqrt(x^2 + 1)"), 2, 1], "sqrt(x^2 + 1) > x", "sqrt(x^2 + 1) > 2*x"),
    (
        "powers",
        [t("-sqrt(x^2 + 1)"), 2, -1],
        "sqrt(x^2 + 1) <= x + 1; x >= 0",
        "sqrt(x^2 + 1) <= -x - 1; x >= 0",
    ),
    ("exponentials", [], "log(x^2 + 1) >= log(2*x); x > 0", "log(x^2 + 1) > log(2*x); x > 0"),
    ("one_summand", [], "exp(x) + exp(-x) >= 1 + y; y <= 0", "exp(x) + x >= 1 + y; y <= 0"),
    (
        "root_bounds",
        [[(t("sqrt(x)"), t("1"), -1)]],
        "sqrt(x) <= (x + 1)/2; x > 0",
        "sqrt(x) >= (x + 1)/2; x > 0",
    ),
    ("closure", [], "2^n*n in Z; n in Z; n >= 0", "2^n*n in Z; n in Z; n >= -5"),
    (
        "enumeration",
        [N],
        "2^n <= n^2; n in Z; 2 <= n <= 4",
        "2^n <= n^2; n in Z; 2 <= n <= 5",
        "sin(pi*n) = 0; 2 <= n <= 4",
    ),
    (
        "residues",
        [N, 2],
        "floor(n/2) + ceil(n/2) = n; n in Z",
        "2*floor(n/2) = n; n in Z",
        "floor(n/2) + ceil(n/2) = n",
    ),
    ("rounding", [t("floor(x)")], "floor(x) > x - 1", "floor(x) < x"),
    ("simplification", [], "abs(x) + max(x, 0) = 2*x; x >= 0", "abs(x) + max(x, 0) = 2*x; x >= -1"),
    ("rounded", [t("floor(x)"), 1], "floor(x) = 1; 1 <= x < 2", "floor(x) = 1; 1 <= x <= 2"),
    (
        "existence",
        [],
        "Sum(1/k, (k, 1, n)) in R; n in Z",
        "Sum(1/k, (k, 0, n)) in R; n in Z",
        "Integral(1/s, (s, 0, 1)) in R",
    ),
    ("real_algebra", DIFFERENCE, "x^2 + y^2 >= 2*x*y", "x^2 + y^2 > 2*x*y", "x^2 + y^2 >= 3*x*y"),
    ("real_algebra", BY_CASES, "abs(x) >= x", "abs(x) > x"),
    ("orderings", [1], CUBIC.format(3, 0), CUBIC.format(3.001, 0), CUBIC.format(3, -9)),
    ("cutting", [SQUARE, t("1")], f"{SQUARE.text} >= 1/3; x >= 1", f"{SQUARE.text} >= 1/3; x >= 0"),
    (
        "telescoping",
        [[(t("-1"), ODD, 0)], K, t("-(k - 1)^2")],
        f"{ODD.text} <= n^2; n in Z; n >= 0",
        f"{ODD.text} <= n; n in Z; n >= 0",
    ),
    (
        "telescoping",
        [[(t("1"), ODD, 0)], K, t("(k - 1)^2")],
        f"{ODD.text} >= n^2; n in Z; n >= 0",
        f"{ODD.text} >= n^2; n in Z; n >= -1",
    ),
    ("lemmas", [[f("x^2 + 1 >= 2*x")]], "x^2 + 2 > 2*x", "x^2 + 1 > 2*x"),
    ("lemmas", [[f("x^3 > 0")]], "x^5 + x^3 > x^4; x > 0", "x^5 + x^3 > x^4; x >= 0"),
    (
        "citing",
        ["Gamma recurrence", [X]],
        "gamma(x + 1) = x*gamma(x); x > 0",
        "gamma(x + 1) = gamma(x); x > 0",
    ),
    ("citing", ["binomial of none", [X]], "binomial(x, 0) = 1", "binomial(x, 1) = 1"),
    ("citing", ["binomial below a power", [N, X]], f"{CHOSEN}; n in Z; x in Z", f"{CHOSEN}; x in Z"),
    ("fact_cases", [0], "x^2 > 1; x > 1 or x < -1", "x^2 > 1", "x^3 > 1; x > 1 or x < -1"),
    (
        "cancelling",
        [0],
        "y*(x^2 + 1) >= 2*x*y; y >= 0",
        "y*(x^2 + 2) > 2*x*y; y >= 0",
        "y*(x^2 + 1) >= 2*x*y",
    ),
    ("cancelling", [1], "y*(x^2 + 2) > 2*x*y; y > 0", "y*(x^2 + 2) > 2*x*y; y >= 0"),
    (
        "subtracting",
        [[(Y, f("x > 1"))]],
        "x*y > y; x > 1; y > 0",
        "x*y > y; x > 1; y >= 0",
        "x*y >= y; x > 1",
        "x*y = y; x > 1; y > 0",
        "x*y > y; x >= 1; y > 0",
    ),
    ("logarithms", [t("2^x"), 0, []], "3^x >= 2^x; x >= 0", "3^x >= 2^x; x >= -1", "-3^x >= 2^x; x >= 0"),
    ("logarithms", [t("2^x"), 0, [f("3^x >= 2^x")]], "3^x >= 2^x; x >= 0", "3^x >= 2^x"),
    (
        "bounding",
        [[1, 2], t("x + 1")],
        "y*(x + 1) >= ceil(x)*y; y > 0",
        "y*(x + 1) >= ceil(x)*y",
        "y*(x + 1) <= ceil(x)*y; y > 0",
    ),
    ("replacing", [t("x^2 - 2*x + 1"), t("(x - 1)^2")], "exp(x^2 - 2*x + 1) >= 1", "exp(x^2 - 2*x + 1) > 1"),
    ("replacing", [t("sqrt(x^2)"), X], "sqrt(x^2) + x >= 2*sqrt(x^2); x >= 0", "x >= sqrt(x^2)"),
    (
        "elimination",
        [X, t("1 - y")],
        "x*y <= 1/4; x + y = 1",
        "x*y <= 1/4; x + y >= 1",
        "x*y < 1/4; x + y = 1",
    ),
    (
        "new_variable",
        [S, t("x*y"), [f("s > 0")], X, t("s/y")],
        "exp(x*y) > 1 + x*y; x > 0; y > 0",
        "exp(x*y) > 1 + x*y; x >= 0; y > 0",
        "exp(x*y) > 1 + x*y; x > 0; y >= 0",
    ),
    ("new_variable", [K, X, [], X, K], "cos(2*pi*x) = 1; x + 1 in Z", "cos(2*pi*x) = 1"),
    ("weakening", [[f("x > 0")], [f("x > 0")], X, S], "x^3 + x > x^2; x > 1", "x^3 + x > x^2; x > -1"),
    ("weakening", [[f("x > 0")], [], X, X], "x^3 + x > x^2; x > 0; y > 0", "x^3 + x > x^2"),
    ("weakening", [[], [], X, Y], "x^2 + 1 >= 2*x; y > 0", "x^2 + y^2 <= 2*x*y"),
    (
        "induction",
        [N, t("1"), 1],
        f"{ODD.text} = n^2; n in Z; n >= 1",
        f"{ODD.text} = n^2 + 1; n in Z; n >= 1",
        f"{ODD.text} = n^2; n in Z; n >= -1",
    ),
    ("induction", [N, t("0"), 1], "2^n > n; n in Z; n >= 0", "2^n > n + 1; n in Z; n >= 0"),
    ("induction", [N, t("0"), 1], "n^2 + 1 > n; n in Z; n >= 0", "n <= 1; n in Z; n >= 0; n != 2"),
    (
        "subdivision",
        [1, [(0, "1"), (0, "3/2"), (-1, "0"), (-1, "0"), (-1, "0")]],
        "exp(x) > 2*x; 1/2 <= x <= 2",
        "exp(x) > 2.72*x; 1/2 <= x <= 2",
        "1/(x - 1.1) + 1/(1.1 - x)^3 < 10^9 + 1/x; 1/2 <= x <= 2; x != 1.1",
    ),
    ("subdivision", [0, [(0, "1"), (-1, "0")]], None, "x^3 > 0; -1 <= x <= 2"),
    (
        "subdivision",
        [0, [(0, "0"), (-1, "0"), (-1, "0")]],
        "n^2 + 1/5 > n; n in Z; 0 <= n <= 1",
        "(n - 1/2)^2 > 0; 0 <= n <= 1",
    ),
    (
        "rising",
        [X, S, (t("0"), 1), 1, 0],
        "exp(x) >= 1 + x; x >= 0",
        "exp(x) > 1 + x; x >= 0",
        "exp(x) >= 1; x >= -1",
    ),
    (
        "rising",
        [X, S, (t("0"), 1), 1, 1],
        "exp(x) > 1 + x; x > 0",
        "exp(x) > 1 + x; x >= 0",
        "x > floor(x); x > 0",
    ),
    (
        "rising",
        [X, S, ("oo", 0), -1, 1],
        "1/x > log(1 + 1/x); x > 0",
        "1/x > log(1 + 1/x) + 1/10^9; x > 0",
        "1/x > 0; x != 0",
        "1/x > log(x); x > 0",
    ),
    (
        "antiderivative",
        [[(t("1"), SQUARE, 0)], (t("0"), 1), (X, 1), S, t("s^3/3")],
        f"{SQUARE.text} >= x^3/3; x >= 0",
        f"{SQUARE.text} >= x^3/2; x >= 0",
        f"{SQUARE.text} > x^3/3; x >= 0",
    ),
    (
        "antiderivative",
        [[(t("1"), SQUARE, 0)], (t("0"), 1), (X, 1), S, t("0")],
        f"{SQUARE.text} >= 0; x >= 0",
        f"{SQUARE.text} >= 0",
        f"{SQUARE.text} = 0; x >= 0",
    ),
    (
        "antiderivative",
        [[(t("1"), TAIL, 0)], (X, 1), ("oo", 0), S, t("-exp(-s)")],
        f"{TAIL.text} >= exp(-x)",
        f"{TAIL.text} >= exp(-x) + 1/10^6",
    ),
    (
        "change_of_variable",
        [TAIL, (t("0"), 1), ("oo", 0), S, t("s + x"), 1],
        f"{TAIL.text} >= exp(-x)",
        f"{TAIL.text} >= 1",
    ),
    ("change_of_variable", [TAIL, (t("0"), 1), ("oo", 0), S, S, 1], None, f"{TAIL.text} >= 1"),
    ("change_of_variable", [TAIL, (X, 1), ("oo", 0), S, S, -1], None, f"{TAIL.text} <= 0"),
    ("peeling", [ODD, 0], f"{ODD.text} = 0; n in Z; n <= 0", f"{ODD.text} = 0; n in Z; n <= 1"),
    (
        "peeling",
        [ODD, -1],
        f"{ODD.text} = Sum(2*k - 1, (k, 1, n - 1)) + 2*n - 1; n in Z; n >= 1",
        f"{ODD.text} = Sum(2*k - 1, (k, 1, n - 1)) + 2*n - 1; n in Z; n >= 0",
    ),
    (
        "convergence",
        [],
        "Integral(exp(-s)/s^(9/10), (s, 0, oo)) in R",
        "Integral(exp(-s)/s, (s, 0, oo)) in R",
        "Integral(1/s, (s, 1, oo)) in R",
        "Integral(exp(-s)/(s - 1)^2, (s, 0, oo)) in R",
    ),
    (
        "convergence",
        [],
        "Sum(1/k^2, (k, 1, oo)) in R",
        "Sum(1/k, (k, 1, oo)) in R",
        "Sum(1/k^2, (k, 0, oo)) in R",
    ),
]
