"""Definitions 27 and 28: symmetry of a random function, and the coherence of a family."""

from .paper import paper

symmetry = paper.definition(
    27,
    "Symmetry of random functions",
    page=28,
    says=r"A random $g$ is symmetric with respect to $\Phi$ if $\langle g, \varphi_i \rangle$ has the same "
    "law for every $i$.",
)
coherence = paper.definition(
    28,
    "Average coherence",
    page=28,
    says=r"For functions of norm 1, $\kappa(\Phi)^2$ is the sum of $\langle \varphi_i, \varphi_j \rangle^2$ "
    r"over the ordered pairs with $i \ne j$.",
)
