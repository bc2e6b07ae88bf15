"""Lemma 34: the sine of a sum of ell coordinates is hard."""

from lemmacheck import STEP, Control, part

from . import _exact_widths as widths
from .lemma_32 import family_width
from .paper import paper

lemma = paper.lemma(
    34,
    "An explicit hard function",
    page=32,
    says=r"For $1 \le \ell \le d$ and every symmetric $\mathcal{D}$, the function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ has minimum width at least $\binom{d}{\ell}/4$.",
    uses=["fact-17", "lemma-32"],
    functions=[family_width],
)
sine_width = lemma.define(
    "sine_width(ell, d)",
    "binomial(d, ell)/4",
    given=["ell in Z", "d in Z", "1 <= ell <= d"],
    latex="r_{34}(#1, #2)",
)

lemma.instances(
    "bound",
    "W >= sine_width(1, d)",
    scope=part("ℓ = 1, features along the axes"),
    tabulate={"d": "$d$", "n": "knots", "W": "width at least"},
    says="$W$ is a lower bound on the minimum width, from the exact probability of drawing enough knots in "
    "the direction $e_1$.",
    **widths.GIVEN,
)
lemma.step(
    "member",
    "4*sqrt(2)*eps*sin(pi*t)/(4*eps) = T(1, t)",
    given=["eps > 0"],
    says=r"$f/(4\epsilon)$ is $T_K$ for the indicator vector $K$ of $[\ell]$, whose first nonzero entry is "
    r"1. The same holds for each $\varphi_S$, so Fact 17 makes them orthonormal.",
)
lemma.instances(
    "family",
    "N = binomial(d, ell) = n",
    scope=STEP,
    over=[{"d": d, "l": ell} for d in range(1, 7) for ell in range(1, d + 1)],
    about=r"pairs with $\ell \le d \le 6$",
    measure=widths.subset_family,
    control=Control(r"sets of size $\ell - 1$ are included", measure=widths.subset_family_with_smaller_sets),
    says=r"$N$ is the size of $\Phi_\ell$, and $n$ counts the images of $\varphi_1$ under permutations of "
    "the variables. They agree, so the symmetric case of Lemma 32 applies.",
)
lemma.step(
    "width",
    "family_width(binomial(d, ell), 0) = sine_width(ell, d)",
    given=["ell in Z", "d in Z", "1 <= ell <= d"],
    says="The bound of Lemma 32 for this family.",
)
lemma.note("On page 13 this lemma is once called Theorem 34.", "typo")
