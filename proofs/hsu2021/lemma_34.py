"""Lemma 34: the sine of a sum of ell coordinates is hard."""

from lemmacheck import STEP, Control, part, use

from . import _exact_widths as widths
from .definition_27_28 import FAMILIES
from .lemma_32 import family_width, unpermuted
from .lemma_33 import foreign
from .paper import paper

lemma = paper.lemma(
    34,
    "An explicit hard function",
    page=32,
    says=r"For $1 \le \ell \le d$ and every symmetric $\mathcal{D}$, the function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ has minimum width at least $\binom{d}{\ell}/4$.",
    uses=["fact-17", "lemma-32", "lemma-33"],
    functions=[*FAMILIES, family_width, unpermuted, foreign],
)
sine_width = lemma.define(
    "sine_width(ell, d)",
    "binomial(d, ell)/4",
    given=["ell in Z", "d in Z", "1 <= ell <= d"],
    latex="r_{34}(#1, #2)",
)

block = lemma.quantity(
    "block(ell)",
    r"The vector whose first $\ell$ entries are 1, and the others 0.",
    kind="index",
    fixed=["d"],
    latex=r"\mathbf{1}_{[#1]}",
)
lemma.quantity(
    "subsets(ell)", r"The family of the $\varphi_S$.", kind="family", fixed=["d"], latex=r"\Phi_{#1}"
)

SIZES = ["ell in Z", "d in Z", "1 <= ell <= d"]
lemma.claim(
    "bound",
    "MinWidth(scaled(4*eps, basis(block(ell))), eps, 1/2, D) >= sine_width(ell, d)",
    given=[*SIZES, "eps > 0", "asymmetry(D) = 0"],
    by=[
        "subsets",
        use("lemma-33/orthonormal", Phi="subsets(ell)"),
        use("lemma-32/first-member", Phi="subsets(ell)"),
    ],
)
lemma.instances(
    "examples",
    "W >= sine_width(ell, d)",
    given={"not vacuous": "sine_width(ell, d) > 1"},
    scope=part("examples"),
    says="$W$ is a lower bound on the minimum width, as under Lemma 33.",
    **widths.UNDER_D_K,
)
lemma.instances(
    "along-the-axes",
    "W >= sine_width(1, d)",
    given={"not vacuous": "sine_width(1, d) > 1"},
    scope=part("ℓ = 1, features along the axes"),
    over=[{"d": d, "knots": n} for d in (5, 10, 60, 200) for n in (4, 6)],
    about="distributions with a direction uniform on the axes and a bias uniform on $n$ knots",
    measure=widths.along_axes,
    control=Control("the direction is always $e_1$", measure=lambda size: widths.along_axes(size, False)),
    tabulate={"d": "$d$", "n": "knots", "W": "width at least"},
    says="$W$ is a lower bound on the minimum width, from the exact probability of drawing enough knots in "
    "the direction $e_1$.",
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
    over=[{"d": d, "ℓ": ell} for d in range(1, 7) for ell in range(1, d + 1)],
    about=r"pairs with $\ell \le d \le 6$",
    measure=widths.subset_family,
    control=Control(r"sets of size $\ell - 1$ are included", measure=widths.subset_family_with_smaller_sets),
    says=r"$N$ is the size of $\Phi_\ell$, and $n$ counts the images of $\varphi_1$ under permutations of "
    "the variables. They agree, so the symmetric case of Lemma 32 applies.",
)
lemma.argued(
    "subsets",
    r"The family has one $T_K$ for each set of $\ell$ coordinates, "
    "and a permutation takes any such set to any "
    "other.",
    formula="count(subsets(ell)) = binomial(d, ell) and foreign(subsets(ell)) = 0"
    " and unpermuted(subsets(ell)) = 0 and member(subsets(ell), 1) = basis(block(ell))",
    given=SIZES,
)
lemma.argued("norm", r"The norm of $\ell$ ones.", formula="length(block(ell)) = sqrt(ell)", given=SIZES)
lemma.note("On page 13 this lemma is once called Theorem 34.", "typo")
