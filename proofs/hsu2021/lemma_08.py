"""Lemma 8: truncating the expansion of a periodic Lipschitz function."""

from lemmacheck import STEP, Control, part, use

from . import _broken_lines as lines
from .lemma_20 import derivative
from .paper import F, paper

lemma = paper.lemma(
    8,
    "Approximating periodic Lipschitz functions",
    page=9,
    says=r"A periodic $L$-Lipschitz function with mean at most $L/2$ in size is within $\epsilon$ of a "
    r"trigonometric polynomial of degree $k = L/(2\epsilon)$, whose coefficients are at most $L/2$. "
    r"Throughout, $T_\kappa[t]$ is the basis function $T_K(x)$ of (3), where $t = \langle K, x \rangle$ and "
    r"$\kappa$ is the first nonzero entry of $K$, or 0.",
    uses=["fact-15", "fact-17", "fact-18", "definition-19", "lemma-20"],
    functions=[derivative],
)
gradient = lemma.quantity(
    "G(f)", r"The mean of $\|\nabla f\|_2^2$.", objects=F, latex=r"\mathbb{E}\|\nabla #1\|^2"
)
energy = lemma.quantity("S(f)", r"The sum of the $\alpha_K^2 \|K\|_2^2$.", objects=F)

ERROR = "L/(2*k)"
lemma.claim(
    "statement",
    f"distance(f, poly(beta, 1)) <= {ERROR} and largest(beta) <= L/2",
    given=["k > 0", "L > 0", "jump(f) = 0", "Lip(f) <= L", "abs(average(f)) <= L/2"],
    some={"beta": "cut(f, k)"},
    such_that=["degree(beta) <= k"],
    says=r"At $k = L/(2\epsilon)$ the error is $\epsilon$.",
    by=["eq-1", "eq-2", "tail", "coefficients"],
)

EXAMPLES = {
    "over": lines.examples,
    "about": r"products of piecewise linear functions, for $d \le 3$ and $k \le 16$",
    "measure": lines.truncation,
    "control": Control("functions that are not periodic", without="periodic"),
}
lemma.instances(
    "examples",
    f"epsilon <= {ERROR} and beta <= L/2",
    given={"periodic": "Delta = 0", "small mean": "abs(mu) <= L/2"},
    scope=part("examples with d ≤ 3"),
    says=r"The proof's polynomial, with its error $\epsilon$ and its largest coefficient $\beta$. "
    r"Here $\mu$ is the "
    r"mean of $f$, and $\Delta$ is the difference between opposite faces.",
    **EXAMPLES,
)

lemma.cited(
    "eq-1",
    "A Lipschitz function has a gradient almost everywhere, no longer than its constant (Rademacher).",
    formula="0 <= G(f) <= Lip(f)^2 and Lip(f) >= 0",
)
lemma.argued(
    "parseval",
    "By Parseval's identity (Facts 15 and 17) both sides are sums over $i$ and $K$, so they agree unless "
    "two of their terms differ.",
    formula="G(f) = c*S(f) or dot(slope(i, f), basis(K))^2 != c*entry(K, i)^2*dot(f, basis(times(-1, K)))^2",
    some=["i", "K"],
)
lemma.step(
    "eq-2",
    "G(f) = pi^2*S(f)",
    given=["jump(f) = 0"],
    label="(2)",
    by=[use("parseval", c="pi^2"), "lemma-20/eq-5-repaired"],
)
lemma.argued(
    "tail",
    r"By Parseval's identity the squared error is the sum of the $\alpha_K^2$ with $\|K\|_2 > k$.",
    formula="k^2*distance(f, poly(cut(f, k), 1))^2 <= S(f) and degree(cut(f, k)) <= k",
    given=["k > 0"],
)
lemma.step(
    "tail-terms",
    "k^2*Sum(alpha[j]^2, (j, 1, n)) <= Sum(alpha[j]^2*N[j]^2, (j, 1, n))",
    given=["k > 0", "N[j] >= k for all j"],
    says="That bound for any $n$ terms outside the ball, whose frequencies have the norms $N_j$.",
)
lemma.argued(
    "coefficients",
    r"The coefficient at 0 is the mean, and every other $K$ has $\|K\|_2 \ge 1$.",
    formula="largest(cut(f, k)) <= abs(average(f)) or largest(cut(f, k))^2 <= S(f)",
)
lemma.instances(
    "eq-1-2",
    "L_2 >= G >= pi^2*S",
    given={"periodic": "Delta = 0"},
    scope=STEP,
    label="(1), (2)",
    says=r"The ends of the chain: $L_2 = L^2$, the mean $G$ of $\|\nabla f\|^2$, and the sum $S$ of "
    r"$\alpha_K^2 \|K\|^2$ over the ball.",
    **EXAMPLES,
)

lemma.note(
    r"In the line before (2), the sum over $K' \ne K$ already counts each pair twice, so the factor 2 is "
    "surplus. These terms are all zero.",
    "typo",
)


lemma.step(
    "better-degree",
    "S/k^2 <= eps^2",
    given=["L > 0", "pi^2*S <= L^2", "k = L/(pi*eps)"],
    says="Not in the paper: a smaller degree gives the same error.",
)
lemma.note(r"The degree $L/(2\epsilon)$ can be $L/(\pi\epsilon)$.", "improvement")
