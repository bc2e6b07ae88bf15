"""Lemma 22, which is Lemma 7: trigonometric approximation of Lipschitz functions, by reflection.

Steps 1 to 5 act on each coordinate separately, so they are checked along one coordinate. In the tables,
u = <nu*K, x> and n = <nu*K, 1>, and nu is the sign at K's first nonzero entry kappa, so that the first
nonzero entry of nu*K is nu*kappa.
"""

from lemmacheck import Control, Erratum, part, use

from . import _broken_lines as lines
from .paper import F, paper

TITLE = "Approximating Lipschitz functions"
SAYS = (
    r"An $L$-Lipschitz function with mean at most $L$ in size is within $\epsilon$ of a polynomial "
    r"$\sum \beta_K T_K(x/2)$ of degree $k = L/\epsilon$, whose coefficients are at most $L$."
)
paper.lemma(7, TITLE, page=9, says=SAYS, restates="lemma-22")
lemma = paper.lemma(22, TITLE, page=21, says=SAYS, uses=["lemma-8"])

lemma.quantity(
    "reflected(f)",
    r"The function $f(2|x_1| - 1, \dots, 2|x_d| - 1)$ of steps 1 and 2.",
    objects=F,
    kind="function",
    latex=r"\tilde{#1}",
)

lemma.claim(
    "statement",
    "distance(f, poly(beta, 1/2)) <= eps and largest(beta) <= L",
    given=["eps > 0", "L > 0", "Lip(f) <= L", "abs(average(f)) <= L"],
    some=["beta"],
    such_that=["degree(beta) <= L/eps"],
    by=[
        "reflection",
        use("lemma-8/statement", f="reflected(f)", L="2*L", k="L/eps", beta="alpha"),
        "back",
    ],
)
lemma.argued(
    "reflection",
    "Steps 1 and 2: the change of variable doubles distances at most, keeps the uniform measure, "
    "and is even.",
    formula="Lip(reflected(f)) <= 2*Lip(f) and average(reflected(f)) = average(f) and jump(reflected(f)) = 0",
)
lemma.argued(
    "back",
    "Steps 4 and 5: on some orthant the error is at most its mean. Moving back from it permutes the terms "
    "and changes their signs, by the repaired tables.",
    formula="distance(f, poly(beta, 1/2)) <= distance(reflected(f), poly(alpha, 1))",
    some=["beta"],
    such_that=["degree(beta) <= degree(alpha)", "largest(beta) <= largest(alpha)"],
)
lemma.instances(
    "examples",
    "eps <= L/k and beta <= L",
    given={"small mean": "abs(mu) <= L"},
    scope=part("examples with d ≤ 3"),
    over=lines.examples,
    about=r"products of piecewise linear functions, periodic or not, for $d \le 3$ and $k \le 16$",
    measure=lines.halved_truncation,
    control=Control("the expansion of $f$ itself, with no reflection", measure=lines.truncation),
    says=r"The proof's polynomial, with its error $\epsilon$ and its largest coefficient $\beta$; $\mu$ is "
    "the mean of "
    "$f$.",
)

lemma.step(
    "step-1-lipschitz",
    "abs(f(2*x - 1) - f(2*y - 1)) <= 2*L*abs(x - y)",
    given=["f : R -> R", "f is L-Lipschitz"],
    says="Rescaling to the unit cube doubles the Lipschitz constant. Steps 1 to 5 treat each coordinate "
    "alike, and are checked along one.",
)
lemma.step(
    "step-1-mean",
    "Integral(f(2*y - 1), (y, 0, 1)) = 1/2*Integral(f(x), (x, -1, 1))",
    given=["f in C^0"],
    says="It keeps the mean.",
)
lemma.step(
    "step-2-lipschitz",
    "abs(sign(x)*x - sign(y)*y) <= abs(x - y)",
    says="Reflection increases no distance, so it keeps the Lipschitz constant.",
)
lemma.step(
    "step-2-mean",
    "1/2*Integral(g(sign(x)*x), (x, -1, 1)) = Integral(g(y), (y, 0, 1))",
    given=["g in C^0"],
    says="It has the same mean.",
)
lemma.step(
    "step-4-orthants",
    "1/2*Integral(h(x), (x, -1, 1)) = (Integral(h(y), (y, 0, 1)) + Integral(h(-y), (y, 0, 1)))/2",
    given=["h in C^0"],
    says="The mean of the squared error $h$ is the average of its means over the two halves.",
)
lemma.step(
    "step-5",
    "1/2*Integral((p(nu*(x + 1)/2) - f(x))^2, (x, -1, 1)) = Integral((p(nu*y) - f(2*y - 1))^2, (y, 0, 1))",
    given=["f in C^0", "p in C^0"],
    says=r"Moving back to the whole cube keeps the error; $p$ is $\tilde{P}$.",
)


def table(*rows: str) -> str:
    """The four rows of a display, for n = 0, 1, 2, 3 (mod 4)."""
    return "Piecewise(({}, mod(n, 4) = 0), ({}, mod(n, 4) = 1), ({}, mod(n, 4) = 2), ({}, True))".format(
        *rows
    )


SINE_INDEX = ["kappa > 0", "n in Z"]
lemma.step(
    "shift",
    "T(kappa, (u + n)/2) = sqrt(2)*sin(pi/2*u + pi/2*n) = "
    + table("sqrt(2)*sin(pi/2*u)", "sqrt(2)*cos(pi/2*u)", "-sqrt(2)*sin(pi/2*u)", "-sqrt(2)*cos(pi/2*u)"),
    given=SINE_INDEX,
    says=r"The first display on page 23, for a sine index $K$ in any dimension, with "
    r"$u = \langle \nu \odot K, x \rangle$ and $n = \langle \nu \odot K, 1 \rangle$.",
)

PLUS, MINUS = "T(nu*kappa, u/2)", "T(-nu*kappa, -u/2)"  # T_{nu*K}(x/2) and T_{-nu*K}(x/2)
SINE, COSINE = "nu*T(kappa, nu*u/2)", "T(-kappa, -nu*u/2)"  # the repair: equal to those when nu = 1
NOTATION = (
    r"Here $u = \langle \nu \odot K, x \rangle$ and $n = \langle \nu \odot K, 1 \rangle$; $\kappa$ is the "
    r"first nonzero entry of $K$, and the scalar $\nu$ is the sign applied to that entry."
)
WITNESS = {"kappa": 1, "nu": -1, "n": -1, "u": 0}
EFFECT = (
    r"None. Each term is still plus or minus one $T_J(x/2)$ with $\|J\| = \|K\|$, and distinct terms stay "
    "distinct, so Lemma 7 and Theorem 6 hold as stated."
)
lemma.step(
    "table-sine",
    f"T(kappa, (u + n)/2) = {table(PLUS, MINUS, f'-{PLUS}', f'-{MINUS}')}",
    given=[*SINE_INDEX, "nu = 1 or nu = -1"],
    effort=2,
    says=f"The table for $T_K$ on page 23. {NOTATION}",
    erratum=Erratum(
        at=WITNESS,
        repair=f"T(kappa, (u + n)/2) = {table(SINE, COSINE, f'-{SINE}', f'-{COSINE}')}",
        why=r"The table takes $\nu \odot K$ to be a sine index because $K$ is one, but the signs can make it "
        r"a cosine index. The two indices $\pm \nu \odot K$ then trade places, and the sine changes sign. "
        r"The witness is $d = 1$, $K = 1$, $\nu = -1$, $x = 0$.",
        effect=EFFECT,
        impact="local repair",
    ),
)
lemma.step(
    "table-cosine",
    f"T(-kappa, -(u + n)/2) = {table(MINUS, f'-{PLUS}', f'-{MINUS}', PLUS)}",
    given=[*SINE_INDEX, "nu = 1 or nu = -1"],
    effort=2,
    says=f"The table for $T_{{-K}}$ on page 24. {NOTATION}",
    erratum=Erratum(
        at=WITNESS,
        repair=f"T(-kappa, -(u + n)/2) = {table(COSINE, f'-{SINE}', f'-{COSINE}', SINE)}",
        why=r"The same assumption, which also enters the rule for $\beta_K$ after this table. Both tables "
        r"hold as printed if every sign is $+1$, and that choice is always open, because $\tilde{f}$ and its "
        "truncation are even in each coordinate.",
        effect=EFFECT,
        impact="local repair",
    ),
)

lemma.define("b_sin(a, b, n)", "a*cos(pi/2*n) - b*sin(pi/2*n)", latex=r"\beta_{\sin}(#1, #2, #3)")
lemma.define("b_cos(a, b, n)", "a*sin(pi/2*n) + b*cos(pi/2*n)", latex=r"\beta_{\cos}(#1, #2, #3)")
lemma.step(
    "regroup",
    f"a*T(kappa, (u + n)/2) + b*T(-kappa, -(u + n)/2) = b_sin(a, b, n)*{SINE} + b_cos(a, b, n)*{COSINE}",
    given=["kappa > 0", "nu = 1 or nu = -1"],
    says=r"The last display, for the two terms $\pm K$ with coefficients $a$ and $b$.",
)
lemma.step(
    "coefficients",
    "abs(b_sin(a, b, n)) <= L and abs(b_cos(a, b, n)) <= L",
    given=["n in Z", "abs(a) <= L", "abs(b) <= L"],
    says="The new coefficients keep the bound $L$.",
)
