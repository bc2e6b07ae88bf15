"""Theorem 10: the lower bound for Lipschitz functions. Its proof is on page 32."""

from lemmacheck import Erratum, part, use

from .lemma_33 import ball_width, easy_width, orthant
from .paper import paper

theorem = paper.theorem(
    10,
    "Lower bound for Lipschitz functions",
    page=11,
    says=r"For every symmetric $\mathcal{D}$ there is a $K \in \mathbb{N}^d$ of norm at most "
    r"$k = L/(18\epsilon)$ such that $4\epsilon T_K$ is $L$-Lipschitz and has minimum width at least "
    r"$Q_{k,d}/4$.",
    uses=["fact-17", "lemma-33"],
    functions=[ball_width, easy_width, orthant],
)

CONDITIONS = ["L > 0", "eps > 0", "d in Z", "d >= 1"]
lipschitz_lower = theorem.define(
    "lipschitz_lower(L, d, eps)", "ball_width(L/(18*eps), d)", given=CONDITIONS, latex="r_{10}(#1, #2, #3)"
)

theorem.claim(
    "natural-index",
    "easy_width(L/(18*eps), d, orthant(L/(18*eps), d) - 1) >= Q(L/(18*eps), d)/4",
    given=["eps > 0", "L >= 18*eps", "d in Z", "d >= 1"],
    scope=part("the choice of K"),
    says="The printed inequality, where the bar marks an upper bound on the minimum width that holds for "
    r"every $K \in \mathbb{N}^d$, under the distribution given for Lemma 33.",
    erratum=Erratum(
        at={"L": 72, "eps": 1, "d": 23},
        repaired_by="integer-index",
        leans_on=["reduction"],
        why=r"The hard $K$ must be allowed to range over $\mathbb{Z}^d$, as it does in the proof, and not "
        r"only over $\mathbb{N}^d$. For $d = 23$ and $L/\epsilon = 72$ there is a symmetric $\mathcal{D}$ "
        r"under which every admissible $K \in \mathbb{N}^d$ has width below the bound.",
        effect=r"With $\mathbb{Z}^d$ in place of $\mathbb{N}^d$ the theorem stands, with the same bound. "
        "Theorem 2 is not affected.",
        impact="typo",
    ),
)
theorem.argued(
    "reduction",
    r"For the counterexample: $\overline{\mathrm{MinWidth}}$ features give the broken line that "
    "interpolates $T_K$, with probability at least $1/2$. The argument and its checked steps are under "
    "Lemma 33.",
)
theorem.claim(
    "integer-index",
    "Lip(scaled(4*eps, basis(K))) <= L"
    " and MinWidth(scaled(4*eps, basis(K)), eps, 1/2, D) >= lipschitz_lower(L, d, eps)",
    given=CONDITIONS,
    some=["K"],
    such_that=["length(K) <= L/(18*eps)"],
    says=r"The theorem with $K \in \mathbb{Z}^d$.",
    by=[
        use("lemma-33/integer-index", k="L/(18*eps)"),
        use("lipschitz", c="4*eps"),
        use("constant-18", N="length(K)"),
    ],
)
theorem.argued(
    "gradient",
    r"By the chain rule, the gradient of $T_K$ is $K$ times the derivative of its profile, and it is longest "
    "at some point.",
    formula="Lip(scaled(c, basis(K))) <= c*length(K)*abs(Derivative(T(kappa, t), t)) and length(K) >= 0",
    given=["c > 0"],
    some=["kappa", "t"],
)
theorem.step(
    "lipschitz",
    "Lip(scaled(c, basis(K))) <= c*sqrt(2)*pi*length(K)",
    given=["c > 0"],
    by=["gradient", "fact-17/lipschitz"],
)

theorem.step(
    "link-1",
    "abs(T(kappa, t + y) - T(kappa, t)) <= sqrt(2)*pi*y",
    says=r"The first link, with $t = \langle K, x' \rangle$ and $y = \langle K, x - x' \rangle$.",
    erratum=Erratum(
        at={"kappa": 1, "t": 0, "y": "-1/2"},
        repair="abs(T(kappa, t + y) - T(kappa, t)) <= sqrt(2)*pi*abs(y)",
        why="The inner product lacks its absolute value, so the right side can be negative.",
        impact="typo",
        effect="None: the next link bounds the absolute value too.",
    ),
)
theorem.step(
    "link-2",
    "sqrt(2)*pi*abs(inner(K, x - y)) <= sqrt(2)*pi*norm(K)*norm(x - y) <= sqrt(2)*pi*k*norm(x - y)",
    given=["K, x, y in R^d", "norm(K) <= k"],
    says="The other two links.",
)
theorem.step(
    "constant-18",
    "4*eps*sqrt(2)*pi*N <= L",
    given=["eps > 0", "L > 0", "N <= L/(18*eps)"],
    says=r"The Lipschitz constant of $f$, with $N = \|K\|_2$.",
)
theorem.step(
    "better-18",
    "N*abs(Derivative(4*eps*T(kappa, t), t)) <= L",
    given=["eps > 0", "0 <= N <= L/(4*sqrt(2)*pi*eps)"],
    says="Not in the paper: a larger radius keeps the Lipschitz constant.",
)
theorem.note(
    r"The constant 18 can be $4\sqrt{2}\pi \approx 17.77$, and $1/4$ can be $15/32$ (see Lemma 32).",
    "improvement",
)
