"""Fact 16: integrals of sinusoids over the cube, by induction on the dimension."""

from lemmacheck import use

from .paper import DIMENSION, INDEX, paper

fact = paper.fact(
    16,
    "Integrals of multivariate sinusoids",
    page=16,
    says=r"For an integer vector $K$, the integral of $\cos(\pi \langle K, x \rangle)$ over $[-1,1]^d$ is "
    r"$2^d$ if $K = 0$ and zero otherwise. That of $\sin(\pi \langle K, x \rangle)$ is always zero.",
)

FIRST = "Over the first $n$ coordinates, "
cosine_integral = fact.quantity(
    "I_cos(K, n)",
    FIRST + r"the integral of $\cos(\pi \sum_j K_j x_j)$.",
    objects=INDEX,
    latex=r"I^{\cos}_{#2}(#1)",
)
sine_integral = fact.quantity(
    "I_sin(K, n)", "The same with the sine.", objects=INDEX, latex=r"I^{\sin}_{#2}(#1)"
)
fact.quantity("S(K, n)", FIRST + "the sum of the $K_j^2$.", objects=INDEX, fixed=["d"], latex="S_{#2}(#1)")

fact.claim(
    "statement",
    "I_cos(K, d) = 2^d*indicator(length(K), 0) and I_sin(K, d) = 0",
    given=DIMENSION,
    by=[use("induction", n="d"), "norm"],
)

fact.step(
    "base-case",
    "Integral(cos(pi*K*x), (x, -1, 1)) = 2*indicator(K, 0) and Integral(sin(pi*K*x), (x, -1, 1)) = 0",
    given=["K in Z"],
    says="Both integrals for $d = 1$.",
)
fact.step(
    "addition",
    "cos(pi*(K1*x1 + t)) = cos(pi*K1*x1)*cos(pi*t) - sin(pi*K1*x1)*sin(pi*t)"
    " and sin(pi*(K1*x1 + t)) = sin(pi*K1*x1)*cos(pi*t) + cos(pi*K1*x1)*sin(pi*t)",
    says=r"The first line of the display, where $t$ is the rest of $\langle K, x \rangle$.",
)
fact.argued(
    "fubini",
    "By the addition formulas and Fubini's theorem, the last coordinate is integrated on its own.",
    formula="I_cos(K, n) = c*I_cos(K, n - 1) - s*I_sin(K, n - 1)"
    " and I_sin(K, n) = s*I_cos(K, n - 1) + c*I_sin(K, n - 1) and S(K, n) = S(K, n - 1) + j^2"
    " and S(K, n - 1) >= 0",
    given=["n in Z", "1 <= n <= d"],
    some=["j", "c", "s"],
    such_that=[
        "j = entry(K, n)",
        "j in Z",
        "c = Integral(cos(pi*j*x), (x, -1, 1))",
        "s = Integral(sin(pi*j*x), (x, -1, 1))",
    ],
)
fact.argued(
    "empty",
    "With no coordinate, the sum is 0 and the integral is the value there.",
    formula="I_cos(K, n) = cos(0) and I_sin(K, n) = sin(0) and S(K, n) = 0",
    given=["n = 0"],
)
fact.argued("norm", "The Euclidean norm.", formula="S(K, d) = length(K)^2")
fact.step(
    "hypothesis",
    "2*indicator(j, 0) * 2^(n - 1)*indicator(x, 0) = 2^n*indicator(y, 0)",
    given=["x >= 0", "y = x + j^2"],
    says="The last equality of the display, where $x$ and $y$ are the sums of squares before and after $j$.",
)
fact.step(
    "induction",
    "I_cos(K, n) = 2^n*indicator(S(K, n), 0) and I_sin(K, n) = 0",
    given=["n in Z", "0 <= n <= d"],
    says="The induction on the dimension.",
    induction="n",
    by=[
        use("empty", when="n = 0"),
        use("fubini", when="n >= 1"),
        use("base-case", K="j", when="n >= 1"),
        use("induction", n="n - 1", when="n >= 1"),
        use("hypothesis", x="S(K, n - 1)", y="S(K, n)", when="n >= 1"),
    ],
)
