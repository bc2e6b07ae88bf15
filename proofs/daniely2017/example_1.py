"""Example 1: the separation, for f(x) = sin(pi d^3 x), n = d^2 and B = 2^d."""

from functools import partial

from lemmacheck import Control, Erratum, explicit, part

from . import _sinusoids
from .corollary_6 import weight_bound, width
from .paper import paper
from .theorem_1 import squared_error_bound

example = paper.example(
    1,
    "The separation",
    page=2,
    uses=["theorem-1", "lemma-4", "corollary-6", "harmonic-dimension"],
    functions=[squared_error_bound, width, weight_bound],
    says=r"For $f(x) = \sin(\pi d^3 x)$, $A_{d^2,d}(f) \ge 1/(5e\pi)$. A depth-2 ReLU network with weights "
    r"at most $2^d$ and error $1/(50 e^2 \pi^2)$ needs a width $W_d = 2^{\Omega(d \log d)}$, while at depth "
    r"3 width $16 \pi d^5/\epsilon$ and weights $2 \pi d^3$ give error $\epsilon$.",
)
printed_width = example.define(
    "W(d)",
    "sqrt(N(d, d^2)) / (20*e*pi*2^(2*d)*(1 + sqrt(4*d)) + 2^(d + 1))",
    given=["d in Z", "d >= 2"],
    latex="W_{#1}",
)

# The bound on A, from Lemma 4.
example.instances(
    "distance",
    "A >= 1/(5*e*pi)",
    scope=part("the bound on A"),
    says="$A = A_{d^2,d}(f)$ is enclosed through Bessel functions.",
    over=range(2, 46),
    about="$d = 2, ..., 45$",
    measure=_sinusoids.example_1,
    control=Control(
        r"$f(x) = \sin(\pi d x)$, for $d = 10$", partial(_sinusoids.example_1, power=1), over=[10]
    ),
)
example.step(
    "frequency",
    "pi*sqrt(d)*d^(5/2) = pi*d^3",
    given=["d >= 0"],
    says="So $f$ is $g_{d,m}$ with $m = d^{5/2}$.",
)
example.step(
    "whole-number",
    "d^(5/2) = floor(d^(5/2))",
    given=["d in Z", "d >= 3"],
    says="This equation is not printed. It is what the use of Lemma 4 here requires, since the proof of that "
    "lemma needs a whole number $m$.",
    erratum=Erratum(
        at={"d": 3},
        repaired_by="whole-segments",
        why=r"Lemma 4 is proved for a whole number $m$, and is used at $m = d^{5/2}$, which is one only if "
        r"$d$ is a square. Counting whole segments puts $\lfloor m \rfloor$ in the lemma's numerator.",
        effect=r"None: $A \ge 1/(5e\pi)$ still follows, with room to spare.",
    ),
)
example.step(
    "whole-segments",
    "(floor(d^(5/2)) - (d^2 - 1))/(4*e*pi*d^(5/2)) >= (1/(5*e*pi))^2",
    given=["d >= 3"],
    says="The bound on $A^2$ that whole segments give, at degree $k = d^2 - 1$.",
)

# The width at depth 2, from Theorem 1.
example.step(
    "smaller-A",
    "A * (A - t) >= a * (a - t)",
    given=["A >= a", "a >= t", "a >= 0"],
    says=r"Theorem 1 may be used with $a = 1/(5e\pi)$ for $A$, while its fraction $t$ is at most $a$.",
)
example.define(
    "V(d)",
    "(sqrt(N(d, d^2)) - 20*e*pi*2^d) / (20*e*pi*2^(2*d)*(1 + sqrt(4*d)))",
    given=["d in Z", "d >= 2"],
    latex="V_{#1}",
)
example.step(
    "theorem-1-as-printed",
    "r >= (S - 20*e*pi*B)/(20*e*pi*B*M)",
    given=["1/(50*e^2*pi^2) >= 1/(5*e*pi) * (1/(5*e*pi) - (2*r*B*M + 2*B)/S)", "S > 0", "B*M > 0"],
    says=r"Theorem 1 as printed, solved for $r$. At $S = \sqrt{N_{d,d^2}}$, $B = 2^d$ and "
    r"$M = B(1 + \sqrt{4d})$, the right side is called $V_d$.",
)
example.step(
    "fraction",
    "ceil(W(d)) <= max(1, ceil(V(d)))",
    given=["d in Z", "d >= 2"],
    says="The printed fraction $W_d$ follows from that bound, since a width is a positive integer.",
    cases={"d": range(2, 61)},
    effort=0.1,
)
example.step(
    "fraction-range",
    "W(d) > V(d) and W(24) <= V(24)",
    given=["d in Z", "2 <= d <= 23"],
    says="Not in the paper: the dimensions in which that step needs the rounding.",
    cases={"d": range(2, 24)},
    effort=0.1,
)
example.note(
    "Solving Theorem 1 for $r$ subtracts the bias term from the numerator, and the printed fraction adds it "
    "to the denominator. For $d = 2, ..., 23$ the fraction is slightly more than the theorem, as printed, "
    r"gives with $A = 1/(5e\pi)$, but both ask for the same whole number of neurons. Theorem 1 with its "
    "square gives the printed fraction in every dimension."
)
example.step(
    "theorem-1-squared",
    "r >= S/(20*e*pi*B^2*(1 + sqrt(4*d)) + 2*B)",
    given=["(1/(50*e^2*pi^2))^2 >= depth2_error(1/(5*e*pi), r, B, d, S)", "r >= 1", "B >= 1", "d >= 1"],
    says="The repaired Theorem 1 gives the printed fraction, at $B = 2^d$.",
)

# Its growth.
example.claim(
    "growth",
    "W(d) >= d^(d/2 - 3/2)/(600 * 4^d)",
    given=["d in Z", "d >= 2"],
    says=r"An explicit form of $W_d = 2^{\Omega(d \log d)}$.",
    scope=explicit("the growth of the width"),
    cases={"d": range(2, 101)},
    effort=0.1,
)
example.step(
    "growth-numerator",
    "(d^2 + j)/j >= d",
    given=["0 < j <= d"],
    says=r"$N_{d,n}$ is at least $\binom{n + d - 2}{d - 2}$, which at $n = d^2$ has $d - 2$ such factors.",
)
example.step(
    "growth-denominator",
    "20*e*pi*B^2*(1 + 2*s) + 2*B <= 600*B^2*s",
    given=["B >= 1", "s >= 1"],
    says=r"With $B = 2^d$ and $s = \sqrt{d}$.",
)

# The size at depth 3, from Corollary 6.
example.step(
    "lipschitz",
    "abs(Derivative(sin(pi*d^3*x), x)) <= pi*d^3",
    given=["d >= 0"],
    says=r"So $f$ is Lipschitz with $L = \pi d^3$.",
)
example.claim(
    "depth-3",
    "depth3_width(pi*d^3, d, eps) = 16*pi*d^5/eps and depth3_weights(pi*d^3) = 2*pi*d^3",
    given=["d >= 1", "eps > 0"],
    says="The width and the weight bound of Corollary 6, at this $L$.",
    scope=part("the depth-3 size"),
)
example.note(
    r"The true $A_{d^2,d}(f)$ is near $1/\sqrt{2}$, about 30 times the bound used. The printed fraction "
    "first exceeds 1 at $d = 19$, and the depth-3 width for the same error at $d = 44$.",
    "improvement",
)
