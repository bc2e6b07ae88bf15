"""Facts 30 and 31: the projection theorem, and the inequality of Boas and Bellman."""

from .paper import paper

projection = paper.fact(
    30,
    "Hilbert projection theorem",
    page=29,
    says=r"The squared distance from $f$ to a span $W$ is $\|\Pi_W f - f\|^2 = \|f\|^2 - \|\Pi_W f\|^2$, and "
    r"$\Pi_W f$ depends on $f$ only through its inner products with the functions that span $W$.",
)
bellman = paper.fact(
    31,
    "Boas-Bellman inequality",
    page=29,
    says=r"$\sum_i \langle g, \varphi_i \rangle^2 \le \|g\|^2 (\max_i \|\varphi_i\|^2 + \kappa(\Phi))$.",
    uses=["definition-28"],
)
