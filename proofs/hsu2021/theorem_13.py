"""Theorem 13: the lower bound for an explicit Lipschitz function. Its proof is on page 32."""

from .paper import paper

theorem = paper.theorem(
    13,
    "Lower bound for an explicit Lipschitz function",
    page=12,
    says=r"Let $\ell = \min(\lceil d/2 \rceil, \lfloor L^2/(32\pi^2\epsilon^2) \rfloor)$. The function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ is $L$-Lipschitz, and has minimum width at least "
    r"$\binom{d}{\ell}/4$, which is $\exp(\Omega(\min(k^2 \log(d/k^2 + 2), d)))$ for $k = L/\epsilon$.",
    uses=["lemma-34"],
)
