"""Remark 36: Theorem 35 at order 1, beside Theorem 6."""

from lemmacheck import use

from .lemma_08 import energy, gradient
from .paper import DIMENSION, paper

remark = paper.remark(
    36,
    "Order one",
    page=33,
    says=r"For $s = 1$ the bound is $O(\gamma^6 d^2 Q_{\gamma/\epsilon,d}^2 \ln(1/\delta)/\epsilon^6)$. A "
    r"periodic $L$-Lipschitz function with mean at most $L$ in size has squared Sobolev norm $O(L^2)$.",
    uses=["lemma-8", "theorem-35"],
    functions=[gradient, energy],
)

remark.claim(
    "order",
    "MinWidth(f, eps, delta, lattice_law(gamma/eps)) <= 1 + 28*360^2 * gamma^6*d^2/eps^6 * Q(gamma/eps, "
    "d)^2 * log(1/delta)",
    given=[*DIMENSION, "eps > 0", "gamma/eps >= 1", "0 < delta <= 1/2", "Sobolev(f, 1) <= gamma"],
    by=[use("theorem-35/statement", s=1)],
)
remark.claim(
    "norm",
    "Sobolev(f, 1)^2 <= (2 + 1/pi^2)*L^2",
    given=["jump(f) = 0", "Lip(f) <= L", "abs(average(f)) <= L"],
    says=r"The second display, with the constant $2 + 1/\pi^2$.",
    by=["parseval", "lemma-8/eq-1", "lemma-8/eq-2", use("sum", m="average(f)", l="Lip(f)", x="S(f)")],
)
remark.argued(
    "parseval",
    r"The norm of order 1, and Parseval's identity: every $K$ but 0 has $\|K\|_2 \ge 1$.",
    formula="Sobolev(f, 1)^2 = size(f)^2 + G(f) and size(f)^2 <= average(f)^2 + S(f)",
)
remark.step(
    "sum",
    "m^2 + x + pi^2*x <= (2 + 1/pi^2)*L^2",
    given=["abs(m) <= L", "0 <= l <= L", "pi^2*x <= l^2"],
    says="The three terms, for the mean $m$, the Lipschitz constant $l$ and $x = S(f)$.",
)
remark.note(
    r"In the second display, the norm with the subscript $\mathbb{T}$ is that of $\mathbb{T}^d$.", "typo"
)
