"""Definition 19 and Lemma 20: term-by-term differentiation.

Along the coordinate x = x_1, with the others held, f is a function of one variable and <K, x> is K1*x + t.
"""

from lemmacheck import Erratum, part, use

from .paper import F, paper

definition = paper.definition(
    19,
    "Periodic boundary conditions",
    page=18,
    says="A function on the cube is periodic if it agrees on each pair of opposite faces.",
)
definition.step(
    "basis-is-periodic",
    "T(kappa, -K_i + t) = T(kappa, K_i + t)",
    given=["K_i in Z"],
    says=r"Every $T_K$ takes the same value at $x_i = -1$ and $x_i = 1$; $t$ is the rest of "
    r"$\langle K, x \rangle$.",
)
definition.step(
    "footnote-4",
    "1/2*Integral(x*T(K, K*x), (x, -1, 1)) = -sqrt(2)*(-1)^K/(pi*K)",
    given=["K in Z", "K >= 1"],
    says="The condition is needed: no sine coefficient of $f(x) = x$ is zero, yet $f'$ is constant.",
)

lemma = paper.lemma(
    20,
    "Term-by-term differentiation",
    page=18,
    says=r"If $f$ is periodic and has a square-integrable derivative in $x_i$, then the coefficients "
    r"$\beta_K$ of that derivative are given by (5) from the coefficients $\alpha_K$ of $f$, and the "
    "expansion of $f$ can be differentiated term by term.",
    uses=["fact-15", "fact-17", "definition-19"],
)
derivative = lemma.quantity(
    "slope(i, f)",
    "The derivative in $x_i$, which is taken to exist in $L_2$.",
    objects=F,
    kind="function",
    latex=r"\partial_{#1} #2",
)
PERIODIC = ["f in C^1", "f(-1) = f(1)"]

# The coefficients of f = T_J and of its derivative, for d = 1.
lemma.define("alpha(K, J)", "1/2*Integral(T(J, J*x)*T(K, K*x), (x, -1, 1))", latex=r"\alpha_{#1}(T_{#2})")
lemma.define(
    "beta(K, J)", "1/2*Integral(Derivative(T(J, J*x), x)*T(K, K*x), (x, -1, 1))", latex=r"\beta_{#1}(T_{#2})"
)

lemma.claim(
    "eq-5",
    "beta(K, J) = Piecewise((pi*K*alpha(-K, J), K < 0), (-pi*K*alpha(-K, J), K > 0), (0, True))",
    given=["K in Z", "J in Z"],
    scope=part("d = 1"),
    label="(5)",
    says="The formula for $d = 1$ and $f = T_J$.",
    erratum=Erratum(
        at={"K": -1, "J": 1},
        repaired_by="eq-5-repaired",
        why="In (5), the row for cosine indices has the wrong sign. It should read "
        r"$\beta_K = -\pi K_i \alpha_{-K}$, like the next row. The derivative of "
        r"$T_1 = \sqrt{2} \sin(\pi x)$ is $\pi T_{-1}$, where (5) gives $-\pi T_{-1}$.",
        impact="typo",
        effect="None. The lemma's last display, term-by-term differentiation, is right, and it is all that "
        "Lemmas 8 and 38 use.",
    ),
)
lemma.claim(
    "eq-5-repaired",
    "dot(slope(i, f), basis(K)) = -pi*entry(K, i)*dot(f, basis(times(-1, K)))",
    given=["jump(f) = 0"],
    label="(5)",
    says=r"The repaired formula, for every $d$, every $K \in \mathbb{Z}^d$ and every periodic $f$.",
    by=[use("fubini", c="-pi*entry(K, i)"), "on-a-line"],
)
lemma.argued(
    "fubini",
    "Smooth periodic functions are dense, and by Fubini's theorem a mean over the cube is the mean along "
    "some line in the direction $x_i$. There a smooth function is $g$, and the other coordinates add $t$.",
    formula="dot(slope(i, f), basis(K)) - c*dot(f, basis(times(-1, K)))"
    " = (Integral(g'(x)*T(kappa, j*x + t), (x, -1, 1))"
    " - c*Integral(g(x)*T(-kappa, -j*x - t), (x, -1, 1)))/2",
    given=["jump(f) = 0"],
    some=["g", "kappa", "j", "t"],
    such_that=["g in C^1", "g(-1) = g(1)", "j = entry(K, i)", "j in Z", "kappa != 0 or j = 0"],
)
lemma.step(
    "on-a-line",
    "Integral(g'(x)*T(kappa, j*x + t), (x, -1, 1)) = -pi*j*Integral(g(x)*T(-kappa, -j*x - t), (x, -1, 1))",
    given=["g in C^1", "g(-1) = g(1)", "j in Z", "kappa != 0 or j = 0"],
    label="(5)",
    says="The repaired formula on such a line.",
)
lemma.claim(
    "term-by-term",
    "-pi*(-K1)*a*T(-kappa, -K1*x - t) = a*Derivative(T(kappa, K1*x + t), x)",
    given=["kappa != 0 or K1 = 0"],
    says=r"The last display: by the repaired (5), the term $\beta_{-K} T_{-K}$ is the derivative of the term "
    r"$a T_K$, where $a = \alpha_K$.",
)

lemma.step(
    "derivative",
    "Derivative(T(kappa, K1*x + t), x) = -sqrt(2)*pi*K1*sin(pi*(K1*x + t))",
    given=["kappa < 0"],
    says="The proof fixes a cosine index, and differentiates $T_K$.",
)
lemma.step(
    "inner-product",
    "1/2*Integral(f'(x)*T(kappa, K1*x + t), (x, -1, 1))"
    " = sqrt(2)/2*Integral(f'(x)*cos(pi*(K1*x + t)), (x, -1, 1))",
    given=["f in C^1", "kappa < 0"],
    says="The first line of the display, on one line through the cube.",
)
BY_PARTS = (
    "f(1)*cos(pi*(K1 + t)) - f(-1)*cos(pi*(-K1 + t)) + Integral(f(x)*pi*K1*sin(pi*(K1*x + t)), (x, -1, 1))"
)
lemma.step(
    "eq-6",
    f"Integral(f'(x)*cos(pi*(K1*x + t)), (x, -1, 1)) = {BY_PARTS}",
    given=["f in C^1"],
    label="(6)",
    says="Integration by parts.",
)
lemma.step(
    "eq-7-boundary",
    "f(1)*cos(pi*(K1 + t)) - f(-1)*cos(pi*(-K1 + t)) = 0",
    given=[*PERIODIC, "K1 in Z"],
    label="(7)",
    says="The first equality of (7): the boundary terms cancel.",
)
lemma.step(
    "eq-7",
    "sqrt(2)/2*Integral(T(J, J*x)*pi*K*sin(pi*K*x), (x, -1, 1)) = pi*K*alpha(-K, J)",
    given=["K in Z", "K < 0", "J in Z"],
    label="(7)",
    says="The rest of (7), for $d = 1$ and $f = T_J$.",
    erratum=Erratum(
        at={"K": -1, "J": 1},
        repair="sqrt(2)/2*Integral(T(J, J*x)*pi*K*sin(pi*K*x), (x, -1, 1)) = -pi*K*alpha(-K, J)",
        why=r"For a cosine index, $\sqrt{2} \sin(\pi \langle K, x \rangle)$ is $-T_{-K}(x)$, not "
        "$T_{-K}(x)$. This is where the sign in (5) comes from.",
        impact="typo",
        effect="None beyond the sign in (5).",
    ),
)
