"""Definitions 27 and 28: symmetry of a random function, and the coherence of a family."""

from lemmacheck import STEP, Control

from . import _spans as spans
from .paper import paper

symmetry = paper.definition(
    27,
    "Symmetry of random functions",
    page=28,
    says=r"A random $g$ is symmetric with respect to $\Phi$ if $\langle g, \varphi_i \rangle$ has the same "
    "law for every $i$.",
)
symmetry.instances(
    "examples",
    "Delta = 0",
    scope=STEP,
    over=spans.cyclic_family,
    examples=20,
    about="families of the cyclic shifts of a vector, with $g$ a random shift of another",
    measure=lambda draws: {"Delta": spans.asymmetry(draws)},
    control=Control("the vectors are arbitrary", over=spans.any_family),
    says=r"Invariance gives symmetry: $\Delta$ counts the $i$ whose law differs from the first.",
)
symmetry.note(
    "The definition fixes the law of each inner product alone. That is too weak for the last sentence of "
    r"Theorem 29, which depends on its joint law with $\|g\|$ and the other features."
)

coherence = paper.definition(
    28,
    "Average coherence",
    page=28,
    says=r"For functions of norm 1, $\kappa(\Phi)^2$ is the sum of $\langle \varphi_i, \varphi_j \rangle^2$ "
    r"over the pairs with $i \ne j$, in both orders.",
)
FAMILY = {"Phi": "family"}
count = coherence.quantity(
    "count(Phi)", "The number of functions in a family. Each has norm 1.", objects=FAMILY, latex="|#1|"
)
member = coherence.quantity(
    "member(Phi, i)", "Its function of number $i$.", objects=FAMILY, kind="function", latex="#1_{#2}"
)
coherence_of = coherence.quantity("coherence(Phi)", "Its coherence.", objects=FAMILY, latex=r"\kappa(#1)")
FAMILIES = [count, member, coherence_of]
coherence.argued(
    "signs",
    "A family has members, and its coherence is a square root.",
    formula="count(Phi) >= 1 and coherence(Phi) >= 0",
)
coherence.argued(
    "unit",
    "The members have norm 1.",
    formula="size(member(Phi, i)) = 1",
    given=["i in Z", "1 <= i <= count(Phi)"],
)
coherence.instances(
    "orthogonal",
    "kappa = 0",
    scope=STEP,
    over=spans.orthogonal_family,
    examples=20,
    about="orthogonal families of integer vectors",
    measure=lambda draws: {"kappa": f"sqrt({spans.coherence_squared(draws.family)})"},
    control=Control("the vectors are arbitrary", over=spans.any_family),
    says="An orthogonal family has coherence 0.",
)
coherence.step(
    "equal-angles",
    "sqrt(Sum(Sum(c^2, (j, 1, N)) - c^2, (i, 1, N))) = abs(c)*sqrt(N*(N - 1))",
    given=["N in Z", "N >= 1"],
    says="If all inner products equal $c$, the coherence is about $N|c|$: it is a total, and is not divided "
    "by the number of pairs.",
)
