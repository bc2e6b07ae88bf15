"""The unnumbered definitions of Section 1: networks, N_{d,n}, mu_d and A_{n,d}."""

from functools import partial
from itertools import product

from lemmacheck import Control, part

from . import _harmonics
from .paper import paper

paper.statement(
    "networks",
    "Networks",
    "Depth, width and weight bound",
    kind="definition",
    page=2,
    says="A network of depth 2 or 3 on a pair of unit vectors has one or two hidden layers of $r$ neurons. "
    "Its weights are bounded by $B$ if every entry of every matrix and bias lies in $[-B, B]$.",
)

dimension = paper.statement(
    "harmonic-dimension",
    "N(d,n)",
    "The number of spherical harmonics",
    page=2,
    says=r"$N_{d,n}$, the dimension of the spherical harmonics of degree $n$ in $\mathbb{R}^d$, is given as "
    "a difference of binomials and as a quotient of factorials.",
    given=["d in Z", "d >= 2", "n in Z", "n >= 0"],
)
dimension.claim(
    "binomials",
    "N(d, n) = binomial(d + n - 1, d - 1) - binomial(d + n - 3, d - 1)",
    given=["d + n >= 3"],
    says=r"The difference of binomials. Our $N_{d,n}$ is $\binom{d + n - 1}{n} - \binom{d + n - 3}{n - 2}$.",
)
dimension.claim(
    "factorials",
    "binomial(d + n - 1, d - 1) - binomial(d + n - 3, d - 1)"
    " = (2*n + d - 2) * (n + d - 3)! / (n! * (d - 2)!)",
    given=["d + n >= 3"],
    says="The quotient of factorials.",
)
dimension.step(
    "first-value",
    "N(2, 0) = 1 and binomial(1, 1) - binomial(-1, 1) = 2",
    says="The one case that is left, $d = 2$ and $n = 0$, and the difference with the generalised binomial.",
    shared=False,
)
dimension.note(
    r"At $d = 2$, $n = 0$ the quotient holds $(-1)!$, so $N_{2,0} = 1$ is to be read from the difference, "
    r"with the usual $\binom{-1}{1} = 0$ of counting. The generalised binomial of computer algebra gives 2. "
    "No result is affected.",
    "condition",
)
dimension.instances(
    "harmonics",
    "h = N(d, n)",
    scope=part("it counts the harmonics"),
    says="The dimension $h$ of the harmonic homogeneous polynomials, from the rank of the Laplacian.",
    over=list(product(range(2, 6), range(7))),
    about="$d = 2, ..., 5$ and $n = 0, ..., 6$",
    measure=_harmonics.harmonic_polynomials,
    control=Control(
        "all homogeneous polynomials are counted", partial(_harmonics.harmonic_polynomials, laplacian=False)
    ),
)

measure = paper.statement(
    "measure",
    "μ(d)",
    "The law of one coordinate",
    kind="definition",
    page=2,
    says=r"$\mu_d$ is the probability measure on $[-1, 1]$ with density $\mu'_d$ proportional to "
    "$(1 - x^2)^{(d-3)/2}$. It is the law of a coordinate of a uniform point of the sphere.",
)
measure.claim(
    "mass",
    "Integral(mu(d, x), (x, -1, 1)) = 1",
    given=["d > 1"],
    says="It is a probability measure.",
    scope=part("mass 1"),
    cases={"d": range(2, 13)},
)
measure.claim(
    "second-moment",
    "Integral(x^2 * mu(d, x), (x, -1, 1)) = 1/d",
    given=["d > 1"],
    says="The $d$ squared coordinates have equal means, and sum to 1.",
    scope=part("second moment"),
)

distance = paper.statement(
    "distance",
    "A(n,d)",
    "The distance to low degrees",
    kind="definition",
    page=2,
    uses=["measure"],
    says=r"$A_{n,d}(f)$ is the least distance in $L^2(\mu_d)$ from $f$ to a polynomial of degree at most "
    r"$n - 1$. It equals the norm of $\mathcal{P}_n f$, the part of $f$ orthogonal to those polynomials.",
)
distance.instances(
    "projection",
    "D = P",
    scope=part("five polynomials"),
    says=r"$D = A_{n,d}(f)^2$ from the normal equations, against $P = \|\mathcal{P}_n f\|^2$ from Legendre "
    "coefficients.",
    over=list(product(range(2, 7), range(1, 5), _harmonics.POLYNOMIALS)),
    about="five polynomials $f$, for $d = 2, ..., 6$ and $n = 1, ..., 4$",
    measure=_harmonics.distance_and_projection,
    control=Control("degree $n$ is allowed", partial(_harmonics.distance_and_projection, extra_degree=1)),
)
