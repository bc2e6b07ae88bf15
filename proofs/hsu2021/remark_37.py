"""Remark 37: the rate of Theorem 35, by Fact 3. We write t for gamma/eps."""

from lemmacheck import explicit

from .fact_21 import exponent
from .paper import paper
from .theorem_35 import sobolev_width

remark = paper.remark(
    37,
    "Rate of the Sobolev upper bound",
    page=34,
    says=r"The minimum width is at most $\ln(1/\delta) \exp(O(E(k, d)))$, where "
    r"$k = \sqrt{s}(\gamma/\epsilon)^{1/s}$ and $E$ is the minimum in Fact 3.",
    uses=["theorem-35", "fact-3"],
    functions=[sobolev_width, exponent],
)

remark.claim(
    "order",
    "sobolev_width(t, s, d, 1, delta) <= log(1/delta)*exp((s + 26)*E_Q(sqrt(s)*t^(1/s), d))",
    given=["t >= 1", "s in Z", "s >= 1", "d in Z", "d >= 1", "0 < delta <= 1/2"],
    scope=explicit("order of the proof's width, s fixed"),
    cases={"t": [1, 3, 20], "s": [1, 2, 5], "d": [1, 3, 50], "delta": ["1/2", "1/1000"]},
    effort=0.1,
    says=r"The width $r_{35}$ of Theorem 35, with $t = \gamma/\epsilon$, has the stated order for each fixed "
    "$s$. The constant that the steps give is $s + 26$.",
)
remark.step(
    "powers",
    "s^2*t^(2 + 4/s) = (s*t^(2/s))^(s + 2)/s^s",
    given=["t > 0", "s > 0"],
    says="The factor before $d^2 Q_{k,d}^2$ in Theorem 35, in terms of $k^2 = s t^{2/s}$.",
)
remark.step(
    "absorbed",
    "log(2 + 28*360^2) + (s + 2)*a + 2*b + 2*q <= (s + 26)*u",
    given=["s >= 0", "a <= u", "b <= u", "q <= 4*u", "u >= log(3)"],
    says=r"The exponent $u = E(k, d)$ is at least $a = \ln k^2$, $b = \ln d$ and $\ln 3$, as checked under "
    r"Theorem 1, and $q = \ln Q_{k,d}$ is at most $4u$ by Fact 3.",
)

remark.note(
    "The constant in the $O$ depends on $s$, so $s$ must be regarded as fixed, as Remark 40 does. For "
    r"$d = 1$ and $f = 2^s \epsilon T_1$, the stated bound would be a fixed power of $s$. But $r$ features "
    "give a broken line, whose distance from $T_1$ is of order $r^{-2}$ at least, so the width grows like "
    "$2^{s/2}$ or faster.",
    "condition",
)
remark.step(
    "example-norm",
    "4^s*Sum(pi^(2*m), (m, 0, s)) <= 45^s",
    given=["s in Z", "s >= 0"],
    says=r"Not in the paper: that $f$ has $(\gamma/\epsilon)^{2/s} \le 45$, so the exponent is at most "
    r"$\ln(45s + 2)$.",
)
remark.step(
    "example-error",
    "Integral((c*x^2/2 - a*x - b)^2, (x, -h/2, h/2)) >= c^2*h^5/720",
    given=["h >= 0"],
    says="Not in the paper: the squared error of a straight piece of length $h$, against a parabola with "
    "second derivative $c$. Over $r$ pieces this is of order $r^{-4}$.",
)
