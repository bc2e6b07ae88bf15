"""Theorem 41: the lower bound for an explicit Sobolev function."""

from .paper import paper

theorem = paper.theorem(
    41,
    "Lower bound for an explicit Sobolev function",
    page=36,
    says=r"With $k$ as in Theorem 39, let $\ell = \min(\lceil d/2 \rceil, \lfloor k^2 \rfloor)$. The function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ has Sobolev norm at most $\gamma$, and minimum "
    r"width at least $\binom{d}{\ell}/4$, which is $\exp(\Omega(\min(u \log(d/u + 2), d)))$ for "
    r"$u = (\gamma/\epsilon)^{2/s}$.",
    uses=["lemma-34", "theorem-13", "theorem-39"],
)
