"""The three displays that open Section 2.2: inner product functions and separable functions."""

from functools import partial
from itertools import product

from lemmacheck import Control, part

from . import _harmonics
from .paper import paper

section = paper.statement(
    "section-2.2",
    "Section 2.2",
    "Inner product and separable functions",
    page=3,
    uses=["measure", "distance", "proposition-2"],
    says=r"The maps from $\phi$ to $\phi(\langle x, x' \rangle)$ and from $\psi$ to "
    r"$\psi(\langle v, x \rangle, \langle v', x' \rangle)$ keep norms, and $\mathcal{P}_n$ drops the terms "
    "of degree below $n$ from a series in the $h_i$.",
)
POLYNOMIALS = part("a few polynomials, d ≤ 5")
OTHER_MEASURE = r"the measure is $\mu_{d+1}$"

section.instances(
    "inner-product-norm",
    "F = G",
    scope=POLYNOMIALS,
    says=r"$F = \|f\|^2$ over the two spheres, against $G = \|\phi\|^2$ under $\mu_d$.",
    over=list(product(range(2, 6), _harmonics.POLYNOMIALS)),
    about=r"five polynomials $\phi$, for $d = 2, ..., 5$",
    measure=_harmonics.inner_product_norms,
    control=Control(OTHER_MEASURE, partial(_harmonics.inner_product_norms, measure_shift=1)),
)
section.instances(
    "projection",
    "D = 0",
    scope=POLYNOMIALS,
    says=r"The squared distance $D$ between $\mathcal{P}_n \sum_i \alpha_i h_i$, found by least squares, and "
    r"$\sum_{i \ge n} \alpha_i h_i$.",
    over=list(product(range(2, 5), range(1, 5), _harmonics.POLYNOMIALS)),
    about="five finite series, for $d = 2, 3, 4$ and $n = 1, ..., 4$",
    measure=_harmonics.projection_of_series,
    control=Control("the sum starts at $n + 1$", partial(_harmonics.projection_of_series, index_shift=1)),
)
section.instances(
    "separable-norm",
    "F = G",
    scope=POLYNOMIALS,
    says=r"$F = \|f\|^2$ over the two spheres, against $G = \|\psi\|^2$ under $\mu_d \times \mu_d$.",
    over=list(product(range(2, 5), _harmonics.POLYNOMIALS[1:4], _harmonics.POLYNOMIALS[1:4])),
    about=r"nine polynomials $\psi$, for $d = 2, 3, 4$",
    measure=_harmonics.separable_norms,
    control=Control(OTHER_MEASURE, partial(_harmonics.separable_norms, measure_shift=1)),
)
section.note(
    r"The image of the tensor basis is printed as $L_n^v \otimes L_n^{v'}$; the second index is $m$.", "typo"
)
