"""Remark 36: Theorem 35 at order 1, beside Theorem 6."""

from .paper import paper

remark = paper.remark(
    36,
    "Order one",
    page=33,
    says=r"For $s = 1$ the bound is $O(\gamma^6 d^2 Q_{\gamma/\epsilon,d}^2 \ln(1/\delta)/\epsilon^6)$. A "
    r"periodic $L$-Lipschitz function with mean at most $L$ in size has squared Sobolev norm $O(L^2)$.",
    uses=["theorem-35"],
)
