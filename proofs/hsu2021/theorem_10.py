"""Theorem 10: the lower bound for Lipschitz functions. Its proof is on page 32."""

from lemmacheck import Erratum, part

from . import _exact_widths as widths
from .lemma_33 import ball_width, easy_width, orthant
from .paper import paper

theorem = paper.theorem(
    10,
    "Lower bound for Lipschitz functions",
    page=11,
    says=r"For every symmetric $\mathcal{D}$ there is a $K \in \mathbb{N}^d$ of norm at most "
    r"$k = L/(18\epsilon)$ such that $4\epsilon T_K$ is $L$-Lipschitz and has minimum width at least "
    r"$Q_{k,d}/4$.",
    uses=["lemma-33"],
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
        "That form rests on the printed proof; our direct check covers only $k = 1$, in cases where both "
        "forms hold. Theorem 2 is not affected.",
    ),
)
theorem.argued(
    "reduction",
    r"For the counterexample: $\overline{\mathrm{MinWidth}}$ features give the broken line that "
    "interpolates $T_K$, with probability at least $1/2$. The argument and its checked steps are under "
    "Lemma 33.",
)
theorem.instances(
    "integer-index",
    "W >= lipschitz_lower(18, d, 1)",
    scope=part("k = 1, features along the axes"),
    says=r"The bound with $K \in \mathbb{Z}^d$, at $L/\epsilon = 18$. $W$ is a lower bound on the minimum "
    "width for $K = e_1$.",
    **widths.SOME,
)
theorem.claim(
    "lipschitz",
    "N*abs(Derivative(4*eps*T(kappa, t), t)) <= L",
    given=["eps > 0", "0 <= N <= L/(18*eps)"],
    scope=part("Lipschitz constant"),
    says=r"$f$ is $L$-Lipschitz: the left side is the norm of its gradient, with $N = \|K\|_2$ and "
    r"$t = \langle K, x \rangle$.",
)

theorem.step(
    "link-1",
    "abs(T(kappa, t + y) - T(kappa, t)) <= sqrt(2)*pi*y",
    says=r"The first link, with $t = \langle K, x' \rangle$ and $y = \langle K, x - x' \rangle$.",
    erratum=Erratum(
        at={"kappa": 1, "t": 0, "y": "-1/2"},
        repair="abs(T(kappa, t + y) - T(kappa, t)) <= sqrt(2)*pi*abs(y)",
        why="The inner product lacks its absolute value, so the right side can be negative.",
        effect="None: the next link bounds the absolute value too.",
    ),
)
theorem.step(
    "link-2",
    "(y + a*b)^2 <= (A^2 + a^2)*(B^2 + b^2)",
    given=["abs(y) <= A*B"],
    says="The Cauchy-Schwarz inequality, by induction on $d$: vectors of norms $A$ and $B$ and inner product "
    "$y$ gain the coordinates $a$ and $b$.",
)
theorem.step(
    "link-3",
    "sqrt(2)*pi*N*D <= sqrt(2)*pi*k*D",
    given=["N <= k", "D >= 0"],
    says=r"The last link, with $N = \|K\|_2$.",
)
theorem.step(
    "constant-18",
    "4*sqrt(2)*pi*k*eps <= 18*k*eps = L",
    given=["eps > 0", "L >= 0", "k = L/(18*eps)"],
    says="The Lipschitz constant of $f$, for the chosen $k$.",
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
