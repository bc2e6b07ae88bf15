"""Lemma 38: a Sobolev function is close to a trigonometric polynomial of low degree."""

from lemmacheck import STEP, Control, part, use

from . import _sobolev as sobolev
from .appendix_d import ORDER, weight
from .paper import paper

lemma = paper.lemma(
    38,
    "Truncation of Sobolev functions",
    page=34,
    says=r"A function of Sobolev norm at most $\gamma$ is within $\epsilon$ of a trigonometric polynomial "
    r"of degree $k = \sqrt{s}(\gamma/(2\epsilon))^{1/s}$ whose coefficients are at most $\gamma$.",
    uses=["appendix-d", "fact-15", "fact-17", "fact-18", "lemma-20"],
    functions=[weight],
)
truncation_radius = lemma.define(
    "truncation_radius(gamma, s, eps)",
    "sqrt(s)*(gamma/(2*eps))^(1/s)",
    given=["gamma > 0", "s > 0", "eps > 0"],
    latex="k_{38}(#1, #2, #3)",
)

RADIUS = "truncation_radius(gamma, s, eps)"
lemma.claim(
    "statement",
    "distance(f, poly(beta, 1)) <= eps and largest(beta) <= gamma",
    given=[*ORDER, "gamma > 0", "eps > 0", "Sobolev(f, s) <= gamma"],
    some={"beta": f"cut(f, {RADIUS})"},
    such_that=[f"degree(beta) <= {RADIUS}"],
    by=[
        use("expansion", k=RADIUS),
        "radius",
        "appendix-d/multinomial-below",
        use("weight-link-4", N="length(K)"),
        use("outside", N="length(K)"),
        use("tail", c="weight(K, s)", x=f"distance(f, poly(cut(f, {RADIUS}), 1))", S="Sobolev(f, s)"),
    ],
)
lemma.instances(
    "truncation",
    "D <= eps^2 and beta^2 <= F <= gamma^2",
    scope=part("trigonometric polynomials"),
    over=sobolev.polynomials,
    examples=50,
    about=r"trigonometric polynomials with $d, s \le 3$",
    measure=lambda f: sobolev.truncated(f, truncation_radius),
    control=Control("the radius is $k/8$", measure=lambda f: sobolev.truncated(f, truncation_radius, 8)),
    says=r"$D = \|f - P\|^2$, $F = \|f\|^2$, and $\beta$ is the largest coefficient of $P$.",
)

lemma.argued(
    "expansion",
    r"By Lemma 20, Fact 18 and Parseval's identity, the squared Sobolev norm is the sum of the "
    r"$\alpha_K^2 c_{K,s}$, where $c_{K,s} \ge 1$. The squared error is the sum of the $\alpha_K^2$ outside "
    "the "
    "ball, and some $K$ there has the least weight.",
    formula="weight(K, s)*distance(f, poly(cut(f, k), 1))^2 <= Sobolev(f, s)^2"
    " and 0 <= largest(cut(f, k)) <= Sobolev(f, s) and degree(cut(f, k)) <= k",
    given=[*ORDER, "k > 0"],
    some=["K"],
    such_that=["length(K) > k"],
    label="(17)",
)
lemma.step(
    "derivative",
    "1/2*Integral(Derivative(a*T(K, K*x) + b*T(-K, -K*x), x)^2, (x, -1, 1)) = (a^2 + b^2)*(pi*K)^2",
    given=["K in Z"],
    says=r"The display for $\|D^{(M)} f\|^2$, one derivative at a time: it keeps the span of $T_K$ and "
    r"$T_{-K}$, and multiplies the squared norm there by $(\pi K_i)^2$.",
)
SUMS = {
    "scope": STEP,
    "over": sobolev.frequencies,
    "about": r"frequencies with $d \le 4$, and orders up to 4",
    "measure": sobolev.sums,
    "control": Control("the divisor $M!$ is left out", measure=sobolev.sums_without_factorials),
}
lemma.instances(
    "weight-links-2-3",
    "A >= B/m! and B = n^m",
    says=r"Both links in several dimensions, without the factor $\pi^{2s}$. Over $|M| = m = s$, $A$ is the "
    r"sum of the $K^{2M}$ and $B$ the sum with the weights $m!/M!$; $n = \|K\|_2^2$.",
    **SUMS,
)
lemma.step(
    "weight-link-4",
    "pi^(2*s)/s!*N^(2*s) >= (pi^2*N^2/s)^s",
    given=["s in Z", "s >= 1", "N > 0"],
    says=r"The last link, with $N = \|K\|_2$.",
)
lemma.step(
    "radius",
    "truncation_radius(gamma, s, eps) >= sqrt(s)*gamma^(1/s)/(pi*eps^(1/s))",
    given=["gamma > 0", "eps > 0", "s >= 1"],
    says="The radius $k$ is at least the one that the proof needs.",
)
lemma.step(
    "outside",
    "(pi^2*N^2/s)^s > gamma^2/eps^2",
    given=["gamma > 0", "eps > 0", "s > 0", "N > sqrt(s)*gamma^(1/s)/(pi*eps^(1/s))"],
    says=r"Beyond that radius, $c_{K,s} > \gamma^2/\epsilon^2$. This gives the first inequality of the last "
    "display.",
)
lemma.step(
    "tail",
    "x <= eps",
    given=["eps > 0", "0 <= S <= gamma", "c > gamma^2/eps^2", "c*x^2 <= S^2"],
    says="The last display, for the error $x$, the Sobolev norm $S$ and the least weight $c$ outside the "
    "ball.",
)
lemma.note(r"In the last display, $c_{K,S}$ stands for $c_{K,s}$.", "typo")
lemma.note(
    r"The proof needs only the radius $\sqrt{s}(\gamma/\epsilon)^{1/s}/\pi$, which is smaller by the factor "
    r"$\pi/2^{1/s}$.",
    "improvement",
)
