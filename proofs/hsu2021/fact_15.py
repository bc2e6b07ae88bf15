"""Definition 14 and Fact 15: orthonormal bases."""

from lemmacheck import STEP, Control, part

from . import _bases as bases
from .paper import paper

FINITE_SPACES = {
    "over": bases.spaces,
    "about": "measures on at most five points, each with a rational basis and two functions",
    "measure": bases.expansions,
    "control": Control("a basis that is orthogonal but not normalised", measure=bases.stretched),
    "examples": 60,
}

definition = paper.definition(
    14,
    "Orthonormal basis",
    page=15,
    says=r"A countable set of orthogonal unit vectors that spans $L_2(\mu)$.",
)
definition.instances(
    "examples",
    "Delta_G = 0 and r = n",
    scope=STEP,
    says=r"The bases on which Fact 15 is tried meet the definition. $\Delta_G$ is the distance of their Gram "
    "matrix from the identity, $r$ is their rank, and $n$ is the dimension of the space.",
    **FINITE_SPACES,
)
definition.note("The span is the closed span: finite combinations are only dense.", "typo")

fact = paper.fact(
    15,
    "Facts about orthonormal bases",
    page=16,
    says="In an orthonormal basis, the coefficients of a function are its inner products with the basis, and "
    "the identities of Parseval and Plancherel hold.",
    uses=["definition-14"],
)
FINITE = part("finite spaces")
fact.instances(
    "coefficients",
    "Delta = 0",
    scope=FINITE,
    says=r"The coefficients $\alpha_g$, found by solving $f = \sum \alpha_g g$, differ by $\Delta$ from the "
    r"$\langle f, g \rangle$.",
    **FINITE_SPACES,
)
fact.instances(
    "parseval", "F = A", scope=FINITE, says=r"$F = \|f\|^2$ and $A = \sum \alpha_g^2$.", **FINITE_SPACES
)
fact.instances(
    "plancherel",
    "P = B",
    scope=FINITE,
    says=r"$P = \langle f, \tilde{f} \rangle$ and $B = \sum \alpha_g \beta_g$.",
    **FINITE_SPACES,
)
fact.cited("hilbert", "These are standard facts on Hilbert spaces.", scope=part("infinite dimension"))
