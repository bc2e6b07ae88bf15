"""Remark 40: the rate of Theorem 39, by Fact 3. We write t for gamma/eps."""

from lemmacheck import explicit, part

from .fact_21 import exponent
from .paper import paper
from .theorem_39 import sobolev_lower

remark = paper.remark(
    40,
    "Rate of the Sobolev lower bound",
    page=36,
    says=r"The minimum width in Theorem 39 is $\exp(\Omega(E((\gamma/\epsilon)^{1/s}, d)))$, where $E$ is "
    "the minimum in Fact 3.",
    uses=["theorem-39", "fact-3"],
    functions=[sobolev_lower, exponent],
)

remark.claim(
    "order",
    "4*sobolev_lower(t, s, d, 1) >= exp(E_Q(t^(1/s), d)/(128*pi^2))",
    given=["s in Z", "s >= 1", "t >= 4*sqrt(s + 1)*pi^s", "d in Z", "d >= 1"],
    scope=explicit("order of Theorem 39's width"),
    cases={"t": [18, 25, 70, 300, 1000], "s": [1, 2, 4], "d": [1, 2, 10, 100]},
    effort=0.1,
    says=r"Apart from its factor $1/4$, the width $r_{39}$ has the stated order where $k \ge 1$. Here "
    r"$t = \gamma/\epsilon$, and the constant is Fact 3's $1/4$, divided by $32\pi^2$.",
)
remark.claim(
    "dropped-factor",
    "1 < (s + 1)^(1/s) <= 2",
    given=["s >= 1"],
    scope=part("the dropped factor"),
    says="The factor that the remark drops from the exponent.",
)
remark.step(
    "radius",
    "t^(2/s)/(32*pi^2) <= k_S(t, s, 1)^2 <= t^(2/s)",
    given=["t > 0", "s >= 1"],
    says=r"So $k^2$ is within a factor $32\pi^2$ of $t^{2/s}$, for every $s$.",
)
remark.step(
    "smaller-radius",
    "log(x/c + 2) >= log(x + 2)/c",
    given=["x >= 0", "c >= 1"],
    says="Dividing $k^2$ by $c$ divides the first term of $E$ by at most $c$. In the second term it only "
    "raises the logarithm.",
)
remark.note(
    r"Fact 3 needs $k \ge 1$, that is, $\gamma/\epsilon \ge 4\pi^s\sqrt{s + 1}$, while the hypothesis of "
    r"Theorem 39 gives only $k \ge 1/\pi$. For $k < 1$ the function is a constant, which two suitable "
    "features span in every dimension.",
    "condition",
)
remark.step(
    "radius-one",
    "k_S(4*sqrt(s + 1)*pi^s, s, 1) = 1 and k_S(4*sqrt(s + 1), s, 1) = 1/pi",
    given=["s > 0"],
    says="Not in the paper: the radius at these two values of $t$.",
)
