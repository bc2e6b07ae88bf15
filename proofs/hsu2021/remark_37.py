"""Remark 37: the rate of Theorem 35, by Fact 3."""

from lemmacheck import use

from .fact_21 import exponent
from .paper import paper
from .theorem_35 import MIN_WIDTH, RADIUS, SMOOTH

remark = paper.remark(
    37,
    "Rate of the Sobolev upper bound",
    page=34,
    says=r"The minimum width is at most $\ln(1/\delta) \exp(O(E(k, d)))$, where "
    r"$k = \sqrt{s}(\gamma/\epsilon)^{1/s}$ and $E$ is the minimum in Fact 3.",
    uses=["theorem-35", "fact-3"],
    functions=[exponent],
)

remark.claim(
    "statement",
    f"{MIN_WIDTH} <= log(1/delta)*exp((s + 26)*E_Q({RADIUS}, d))",
    given=SMOOTH,
    says="For each fixed $s$. The constant that the proof gives is $s + 26$.",
    by=["theorem-35/statement", "theorem-35/degree", use("absorbed", k=RADIUS, t="gamma/eps")],
)
remark.step(
    "powers",
    "s^2*t^(2 + 4/s) <= (k^2)^(s + 2)",
    given=["t > 0", "s >= 1", "k = sqrt(s)*t^(1/s)"],
    says=r"The factor before $d^2 Q_{k,d}^2$ in Theorem 35, with $t = \gamma/\epsilon$.",
)
remark.step(
    "factors",
    "28*360^2 + 2 <= exp(14*u) and (k^2)^(s + 2) <= exp((s + 2)*u) and d <= exp(u)",
    given=["k >= 1", "d >= 1", "s >= 1", "log(k^2 + 1) <= u", "log(d + 1) <= u", "log(3) <= u"],
    says="The exponent $u$ absorbs each factor.",
)
remark.step(
    "absorbed",
    "1 + 28*360^2*s^2*t^(2 + 4/s)*d^2*Q(k, d)^2*log(1/delta) <= log(1/delta)*exp((s + 26)*E_Q(k, d))",
    given=["t > 0", "s >= 1", "k = sqrt(s)*t^(1/s)", "k >= 1", "d in Z", "d >= 1", "0 < delta <= 1/2"],
    by=[
        "fact-3/lower",
        "fact-3/upper",
        "fact-3/polynomials",
        "powers",
        use("factors", u="E_Q(k, d)"),
        use(
            "fact-3/absorbing",
            {"C": "28*360^2", "A": "s^2*t^(2 + 4/s)", "q": "Q(k, d)", "l": "log(1/delta)", "u": "E_Q(k, d)"},
            c=14,
            a="s + 2",
            b=4,
        ),
        use("exponent", u="E_Q(k, d)"),
    ],
)
remark.step("exponent", "exp((14 + (s + 2) + 2 + 2*4)*u) = exp((s + 26)*u)")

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
