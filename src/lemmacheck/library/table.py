"""The table of special functions. A proof lists the facts that it uses, and `--no-table` forbids them.

Each is a definition or a classical theorem, and is tested against independent numerics.
"""

from lemmacheck.library.fact import Fact

_DEGREE = ("n in Z", "n >= 0")
_POSITIVE_DEGREE = ("n in Z", "n >= 1")

GAMMA_RECURRENCE = Fact("Gamma recurrence", "x", "gamma(x + 1) = x*gamma(x)", ("x > 0 or not (x in Z)",))
REFLECTION = Fact("Gamma reflection", "x", "gamma(x)*gamma(1 - x) = pi/sin(pi*x)", ("not (x in Z)",))
DUPLICATION = Fact(
    "Gamma duplication", "x", "gamma(x) = 2^(x - 1)*gamma(x/2)*gamma((x + 1)/2)/sqrt(pi)", ("x > 0",)
)
LOG_CONVEXITY = Fact(
    "Gamma log-convexity",
    "xys",
    "log(gamma((1 - s)*x + s*y)) <= (1 - s)*log(gamma(x)) + s*log(gamma(y))",
    ("x > 0", "y > 0", "0 <= s <= 1"),
)
STIRLING = Fact(
    "Stirling's remainder",
    "x",
    "max(0, 1/(12*x) - 1/(360*x^3)) < log(gamma(x)) - (x - 1/2)*log(x) + x - log(2*pi)/2 < 1/(12*x)",
    ("x > 0",),
)
GAMMA_INTEGRAL = Fact("Gamma integral", "s", "Integral(t^(s - 1)*exp(-t), (t, 0, oo)) = gamma(s)", ("s > 0",))
BETA_INTEGRAL = Fact(
    "Beta integral",
    "ab",
    "Integral(t^(a - 1)*(1 - t)^(b - 1), (t, 0, 1)) = gamma(a)*gamma(b)/gamma(a + b)",
    ("a > 0", "b > 0"),
)
GAUSSIAN_INTEGRAL = Fact(
    "Gaussian integral",
    "awp",
    "Integral(exp(-a*t^2)*cos(w*t + p), (t, -oo, oo)) = sqrt(pi/a)*exp(-w^2/(4*a))*cos(p)",
    ("a > 0",),
)
DIRICHLET_INTEGRAL = Fact("Dirichlet integral", "w", "Integral(sin(w*t)/t, (t, 0, oo)) = sign(w)*pi/2")
BINOMIAL_THEOREM = Fact(
    "binomial theorem", "nxy", "Sum(binomial(n, k)*x^k*y^(n - k), (k, 0, n)) = (x + y)^n", _DEGREE
)
VANDERMONDE = Fact(
    "Vandermonde's convolution",
    "abn",
    "Sum(binomial(a, k)*binomial(b, n - k), (k, 0, n)) = binomial(a + b, n)",
    _DEGREE,
)
BINOMIAL_SERIES = Fact(
    "binomial series",
    "ax",
    "Sum(gamma(a + k)*x^k/factorial(k), (k, 0, oo)) = gamma(a)*(1 - x)^(-a)",
    ("a > 0", "-1 < x < 1"),
)
EXPONENTIAL_SERIES = Fact(
    "exponential series",
    "rtp",
    "Sum(r^k*cos(k*t + p)/factorial(k), (k, 0, oo)) = exp(r*cos(t))*cos(r*sin(t) + p)",
)
LOGARITHMIC_SERIES = Fact("logarithmic series", "x", "Sum(x^k/k, (k, 1, oo)) = -log(1 - x)", ("-1 <= x < 1",))
EVEN_ZETA = Fact(
    "zeta at even integers",
    "n",
    "(n + 1/2)*zeta(2*n) = Sum(zeta(2*k)*zeta(2*n - 2*k), (k, 1, n - 1)) and zeta(2) = pi^2/6",
    ("n in Z", "n >= 2"),
)
HERMITE_RECURRENCE = Fact(
    "Hermite recurrence",
    "nx",
    "hermite(n + 1, x) = 2*x*hermite(n, x) - 2*n*hermite(n - 1, x)",
    _POSITIVE_DEGREE,
)
HERMITE_RODRIGUES = Fact(
    "Rodrigues' formula for Hermite",
    "nx",
    "Derivative(hermite(n, x)*exp(-x^2), x) = -hermite(n + 1, x)*exp(-x^2)",
    _DEGREE,
)
GEGENBAUER_RECURRENCE = Fact(
    "Gegenbauer recurrence",
    "nax",
    "(n + 1)*gegenbauer(n + 1, a, x)"
    " = 2*(n + a)*x*gegenbauer(n, a, x) - (n + 2*a - 1)*gegenbauer(n - 1, a, x)",
    _POSITIVE_DEGREE,
)
GEGENBAUER_DERIVATIVE = Fact(
    "Gegenbauer derivative",
    "nax",
    "Derivative(gegenbauer(n, a, x), x) = 2*a*gegenbauer(n - 1, a + 1, x)",
    _POSITIVE_DEGREE,
)
GEGENBAUER_PARAMETER = Fact(
    "Gegenbauer recurrence in the parameter",
    "nax",
    "(n + 2*a)*gegenbauer(n, a, x) = 2*a*(gegenbauer(n, a + 1, x) - x*gegenbauer(n - 1, a + 1, x))",
    _POSITIVE_DEGREE,
)
GEGENBAUER_RODRIGUES = Fact(
    "Rodrigues' formula for Gegenbauer",
    "nax",
    "2*a*Derivative(gegenbauer(n - 1, a + 1, x)*(1 - x^2)^(a + 1/2), x)"
    " = -n*(n + 2*a)*gegenbauer(n, a, x)*(1 - x^2)^(a - 1/2)",
    (*_POSITIVE_DEGREE, "-1 < x < 1"),
)
LEGENDRE = Fact("Legendre as Gegenbauer", "nx", "legendre(n, x) = gegenbauer(n, 1/2, x)", _DEGREE)
CHEBYSHEV_COSINE = Fact("Chebyshev as a cosine", "nt", "chebyshevt(n, cos(t)) = cos(n*t)", _DEGREE)
CHEBYSHEV = Fact(
    "Chebyshev as Gegenbauer",
    "nx",
    "chebyshevt(n, x) = gegenbauer(n, 1, x) - x*gegenbauer(n - 1, 1, x)",
    _POSITIVE_DEGREE,
)

FACTS: tuple[Fact, ...] = tuple(fact for fact in list(globals().values()) if isinstance(fact, Fact))
