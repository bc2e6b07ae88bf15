"""Fact 16: integrals of sinusoids over the cube, by induction on the dimension."""

from .paper import paper

fact = paper.fact(
    16,
    "Integrals of multivariate sinusoids",
    page=16,
    says=r"For an integer vector $K$, the integral of $\cos(\pi \langle K, x \rangle)$ over $[-1,1]^d$ is "
    r"$2^d$ if $K = 0$ and zero otherwise. That of $\sin(\pi \langle K, x \rangle)$ is always zero.",
)

fact.claim(
    "base-case",
    "Integral(cos(pi*K*x), (x, -1, 1)) = 2*indicator(K, 0) and Integral(sin(pi*K*x), (x, -1, 1)) = 0",
    given=["K in Z"],
    says="Both integrals for $d = 1$.",
)
fact.claim(
    "induction-cos",
    "Integral(cos(pi*(K1*x1 + t)), (x1, -1, 1)) = 2*indicator(K1, 0)*cos(pi*t)",
    given=["K1 in Z"],
    says=r"The induction step. With $t = \langle K_{-1}, x_{-1} \rangle$, integrating over $x_1$ leaves the "
    "integrand of dimension $d - 1$, times 2 if $K_1 = 0$ and times 0 otherwise.",
)
fact.claim(
    "induction-sin",
    "Integral(sin(pi*(K1*x1 + t)), (x1, -1, 1)) = 2*indicator(K1, 0)*sin(pi*t)",
    given=["K1 in Z"],
    says="The same step for the sine, which the paper leaves to the reader.",
)

fact.step(
    "addition",
    "cos(pi*(K1*x1 + t)) = cos(pi*K1*x1)*cos(pi*t) - sin(pi*K1*x1)*sin(pi*t)",
    says="The first line of the display: the addition formula.",
)
fact.step(
    "factorise",
    "Integral(cos(pi*K1*x1)*C - sin(pi*K1*x1)*S, (x1, -1, 1))"
    " = Integral(cos(pi*K1*x1), (x1, -1, 1))*C - Integral(sin(pi*K1*x1), (x1, -1, 1))*S",
    says="The second line: the factors $C$ and $S$ that depend on $x_{-1}$ alone leave the integral.",
)
fact.step(
    "first-coordinate",
    "Integral(cos(pi*K1*x1), (x1, -1, 1))*C - Integral(sin(pi*K1*x1), (x1, -1, 1))*S = 2*indicator(K1, 0)*C",
    given=["K1 in Z"],
    says="The third line, where $C$ and $S$ are now the integrals over $x_{-1}$.",
)
fact.step(
    "hypothesis",
    "2*indicator(K1, 0) * 2^(d - 1)*indicator(n, 0) = 2^d*indicator(K1^2 + n, 0)",
    given=["n >= 0"],
    says=r"The last equality, from the induction hypothesis, with $n = \|K_{-1}\|^2$.",
)
