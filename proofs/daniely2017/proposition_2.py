"""Proposition 2, which the paper cites. The Legendre polynomials are built by the paper's recursion."""

from functools import partial

from lemmacheck import Control, part

from . import _harmonics
from .paper import paper

proposition = paper.proposition(
    2,
    "Legendre polynomials",
    page=3,
    uses=["harmonic-dimension", "measure"],
    says=r"(1) The $\sqrt{N_{d,n}} P_n$ are an orthonormal basis of $L^2(\mu_d)$. (2) $P_n$ has sup norm 1, "
    r"attained at 1. (3) With $L_n^x = \sqrt{N_{d,n}} P_n(\langle x, \cdot \rangle)$, the inner product of "
    r"$L_i^x$ and $L_j^{x'}$ on the sphere is $P_i(\langle x, x' \rangle) \delta_{ij}$.",
)

proposition.instances(
    "orthonormal",
    "N(d, i) * c = delta",
    scope=part("orthonormality"),
    label="1",
    says=r"Here $c$ is the integral of $P_i P_j$ under $\mu_d$, and $\delta$ is $\delta_{ij}$.",
    over=[(d, i, j) for d in (2, 3, 4, 5, 8, 25) for j in range(9) for i in range(j + 1)],
    about=r"$i \le j \le 8$, for $d = 2, 3, 4, 5, 8, 25$",
    measure=_harmonics.legendre_products,
    control=Control(r"the measure is $\mu_{d+1}$", partial(_harmonics.legendre_products, measure_shift=1)),
)
proposition.step(
    "norms",
    "N(d, n) * (2*n + d - 4)/(n + d - 3) * n/(2*n + d - 2) = N(d, n - 1)",
    given=["d in Z", "d >= 2", "n in Z", "n >= 2"],
    label="1",
    says=r"The induction step of $\|P_n\|^2 = 1/N_{d,n}$. By orthogonality, the recursions for $P_n$ and "
    "$P_{n+1}$ give two values of the mean of $x P_n P_{n-1}$, so the factor here is "
    r"$\|P_n\|^2/\|P_{n-1}\|^2$.",
)
proposition.cited(
    "complete",
    "The polynomials are dense, and the three properties hold for all degrees and dimensions (Atkinson and "
    "Han, chapters 1 and 2).",
    scope=part("completeness"),
)

proposition.step(
    "value-at-1",
    "(2*n + d - 4)/(n + d - 3) - (n - 1)/(n + d - 3) = 1",
    given=["n + d > 3"],
    label="2",
    says="The induction step of $P_n(1) = 1$: the recursion at $x = 1$, with $P_{n-1}(1) = P_{n-2}(1) = 1$.",
)
proposition.instances(
    "sup-norm",
    "M = v = 1",
    scope=part("sup norm"),
    label="2",
    says="Here $v = P_n(1)$. The bound $M$ on the sup norm is the sum of the absolute Fourier coefficients "
    r"of $P_n(\cos t)$.",
    over=[(d, n) for d in (2, 3, 4, 5, 8, 25) for n in range(17)],
    about=r"$n \le 16$, for $d = 2, 3, 4, 5, 8, 25$",
    measure=_harmonics.legendre_size,
    control=Control("the interval is $[-2, 2]$", partial(_harmonics.legendre_size, stretch=2)),
)

proposition.instances(
    "reproducing",
    "N(d, i) * c = P * delta",
    scope=part("the reproducing formula"),
    label="3",
    says=r"Here $c$ is the mean of $P_i(\langle x, y \rangle) P_j(\langle x', y \rangle)$ over unit "
    r"vectors $y$, from the moments of monomials, and $P$ is $P_i(\langle x, x' \rangle)$.",
    over=_harmonics.zonal_cases,
    about=r"$i \le j \le 3$ and six pairs of rational unit vectors, for $d = 2, ..., 5$",
    measure=_harmonics.zonal_products,
    control=Control(
        "the polynomials are those of dimension $d + 1$",
        partial(_harmonics.zonal_products, polynomial_shift=1),
    ),
)
