"""Lemma 8: truncating the expansion of a periodic Lipschitz function. We write n for |K|^2."""

from lemmacheck import STEP, Control, part

from . import _broken_lines as lines
from .paper import paper

lemma = paper.lemma(
    8,
    "Approximating periodic Lipschitz functions",
    page=9,
    says=r"A periodic $L$-Lipschitz function with mean at most $L/2$ in size is within $\epsilon$ of a "
    r"trigonometric polynomial of degree $k = L/(2\epsilon)$, whose coefficients are at most $L/2$. "
    r"Throughout, $T_\kappa[t]$ is the basis function $T_K(x)$ of (3), where $t = \langle K, x \rangle$ and "
    r"$\kappa$ is the first nonzero entry of $K$, or 0.",
    uses=["fact-15", "fact-17", "fact-18", "definition-19", "lemma-20"],
)

EXAMPLES = {
    "over": lines.examples,
    "about": r"products of piecewise linear functions, for $d \le 3$ and $k \le 16$",
    "measure": lines.truncation,
    "control": Control("functions that are not periodic", without="periodic"),
}
lemma.instances(
    "statement",
    "error <= L/(2*k) and beta <= L/2",
    given={"periodic": "gap = 0", "small mean": "abs(mu) <= L/2"},
    scope=part("examples with d ≤ 3"),
    says=r"The proof's polynomial, with its error and its largest coefficient $\beta$. Here $\mu$ is the "
    "mean of $f$, and the gap is the difference between opposite faces.",
    **EXAMPLES,
)

lemma.cited("smoothing", "It is enough to treat differentiable $f$ (Folland, 1999, Proposition 8.17).")
lemma.instances(
    "eq-1-2",
    "L_sq >= G >= pi^2*S",
    given={"periodic": "gap = 0"},
    scope=STEP,
    label="(1), (2)",
    says=r"The ends of the chain: $L_{sq} = L^2$, the mean $G$ of $\|\nabla f\|^2$, and the sum $S$ of "
    r"$\alpha_K^2 \|K\|^2$ over the ball.",
    **EXAMPLES,
)
lemma.step(
    "eq-1-coordinates",
    "Integral(g(x) + h(x)^2, (x, -1, 1)) = Integral(g(x), (x, -1, 1)) + Integral(h(x)^2, (x, -1, 1))",
    given=["g in C^0", "h in C^0"],
    label="(1)",
    says="The mean of the squared gradient splits by coordinates, one partial derivative $h$ at a time.",
)

# The rest of (1) and (2), for d = 1 and an expansion with two terms, f = a T_K + b T_J.
lemma.define("dT(K, x)", "Derivative(T(K, K*x), x)", latex="T'_{#1}(#2)")
lemma.define(
    "inner(K, J)", "1/2*Integral(dT(K, x)*dT(J, x), (x, -1, 1))", latex=r"\langle T'_{#1}, T'_{#2} \rangle"
)
TWO_TERMS = ["K in Z", "J in Z", "K != J"]
EXPANDED = "a^2*inner(K, K) + b^2*inner(J, J) + 2*(a*b*inner(K, J) + b*a*inner(J, K))"
lemma.step(
    "eq-1-terms",
    "Derivative(a*T(K, K*x) + b*T(J, J*x), x) = a*dT(K, x) + b*dT(J, x)",
    label="(1)",
    says="Term-by-term differentiation, here for $d = 1$ and $f = a T_K + b T_J$. Lemma 20 gives it for "
    "infinite sums.",
)
lemma.step(
    "expand",
    f"1/2*Integral((a*dT(K, x) + b*dT(J, x))^2, (x, -1, 1)) = {EXPANDED}",
    given=TWO_TERMS,
    says="The square, expanded as printed, for any two terms.",
)
lemma.note(
    r"In the line before (2), the sum over $K' \ne K$ already counts each pair twice, so the factor 2 is "
    "surplus. These terms are all zero.",
    "typo",
)
lemma.step(
    "eq-2",
    f"{EXPANDED} = pi^2*(a^2*K^2 + b^2*J^2)",
    given=TWO_TERMS,
    label="(2)",
    says="The cross terms vanish and the others are known, by Fact 18.",
)
lemma.step(
    "eq-2-coordinates",
    "pi^2*alpha^2*n + alpha^2*pi^2*K_i^2 = pi^2*alpha^2*(n + K_i^2)",
    label="(2)",
    says=r"Summing over the coordinates, one at a time, builds up $n = \|K\|^2$.",
)

lemma.step(
    "coefficients",
    "abs(alpha) <= L/pi <= L/2",
    given=["L >= 0", "n >= 1", "pi^2*alpha^2*n <= L^2"],
    says=r"Each term of (2) is at most $L^2$, and $n \ge 1$ unless $K = 0$.",
)
lemma.step(
    "parseval",
    "1/2*Integral((a*T(K, K*x) + b*T(J, J*x))^2, (x, -1, 1)) = a^2 + b^2",
    given=TWO_TERMS,
    says="The squared error is the sum of the squared coefficients outside the ball: here for $d = 1$ and "
    "two such terms, and by Fact 15 in general.",
)
lemma.step(
    "tail-term",
    "alpha^2 <= alpha^2*n/k^2",
    given=["k > 0", "n > k^2"],
    says="The first inequality of the last display, for each $K$ outside the ball.",
)
lemma.step(
    "tail-sum",
    "S/k^2 <= 1/k^2*(S + alpha^2*n)",
    given=["k > 0", "n >= 0"],
    says="The second: adding back a term from inside the ball does not lower the sum $S$.",
)
lemma.step(
    "tail-bound",
    "S/k^2 <= L^2/(pi^2*k^2) <= L^2/(2^2*k^2) = eps^2",
    given=["L > 0", "pi^2*S <= L^2", "k = L/(2*eps)"],
    says="The rest, from (2) and the choice of $k$.",
)

lemma.step(
    "better-degree",
    "S/k^2 <= eps^2",
    given=["L > 0", "pi^2*S <= L^2", "k = L/(pi*eps)"],
    says="Not in the paper: a smaller degree gives the same error.",
)
lemma.note(r"The degree $L/(2\epsilon)$ can be $L/(\pi\epsilon)$.", "improvement")
