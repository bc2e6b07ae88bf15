"""Remark 36: Theorem 35 at order 1, beside Theorem 6."""

from lemmacheck import explicit

from .paper import paper
from .theorem_35 import sobolev_width

remark = paper.remark(
    36,
    "Order one",
    page=33,
    says=r"For $s = 1$ the bound is $O(\gamma^6 d^2 Q_{\gamma/\epsilon,d}^2 \ln(1/\delta)/\epsilon^6)$. A "
    r"periodic $L$-Lipschitz function with mean at most $L$ in size has squared Sobolev norm $O(L^2)$.",
    uses=["theorem-35"],
    functions=[sobolev_width],
)

remark.claim(
    "order",
    "sobolev_width(gamma, 1, d, eps, delta)"
    " <= 1 + 28*360^2 * gamma^6*d^2/eps^6 * Q(gamma/eps, d)^2 * log(1/delta)",
    given=["eps > 0", "gamma/eps >= 1", "d in Z", "d >= 1", "0 < delta <= 1/2"],
    scope=explicit("order of the proof's width"),
    says="The width of Theorem 35 at $s = 1$.",
)
remark.claim(
    "norm",
    "m^2 + V + G <= (2 + 1/pi^2)*L^2",
    given=["abs(m) <= L", "V <= G/pi^2", "G <= L^2"],
    scope=explicit("norm from mean and gradient"),
    says=r"The second display, with the constant $2 + 1/\pi^2$. Here $\|f\|^2 = m^2 + V$ for the mean $m$ "
    r"and the variance $V$, and $G$ is the mean of $\|\nabla f\|^2$.",
)
remark.step(
    "gradient",
    "1/2*Integral(g(x), (x, -1, 1)) + 1/2*Integral(f'(x)^2, (x, -1, 1))"
    " = 1/2*Integral(g(x) + f'(x)^2, (x, -1, 1))",
    given=["f in C^1", "g in C^0"],
    says=r"The equality in the second display, one coordinate at a time: the squared norms of the first "
    r"derivatives add up to the mean of $\|\nabla f\|^2$. Here $g$ is the sum of the earlier squares.",
)
remark.step(
    "variance",
    "alpha^2 <= alpha^2*((pi*K)^2 + A)/pi^2",
    given=["K in Z", "K != 0", "A >= 0"],
    says=r"$V \le G/\pi^2$, term by term: a frequency other than 0 has a nonzero entry $K$, and the others "
    "add $A$ to its weight in $G$.",
)
remark.note(
    r"In the second display, the norm with the subscript $\mathbb{T}$ is that of $\mathbb{T}^d$.", "typo"
)
