"""Lemma 38: a Sobolev function is close to a trigonometric polynomial of low degree."""

from lemmacheck import STEP, Control, part

from . import _sobolev as sobolev
from .paper import paper

lemma = paper.lemma(
    38,
    "Truncation of Sobolev functions",
    page=34,
    says=r"A function of Sobolev norm at most $\gamma$ is within $\epsilon$ of a trigonometric polynomial "
    r"of degree $k = \sqrt{s}(\gamma/(2\epsilon))^{1/s}$ whose coefficients are at most $\gamma$.",
    uses=["appendix-d", "fact-15", "fact-17", "fact-18", "lemma-20"],
)
truncation_radius = lemma.define(
    "truncation_radius(gamma, s, eps)",
    "sqrt(s)*(gamma/(2*eps))^(1/s)",
    given=["gamma > 0", "s > 0", "eps > 0"],
    latex="k_{38}(#1, #2, #3)",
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
    "The expansion of $f$, and Parseval's identity, are Facts 15 and 17. Lemma 20 lets it be differentiated "
    "term by term; its sign is lost in the squares.",
)
lemma.step(
    "derivative",
    "1/2*Integral(Derivative(a*T(K, K*x) + b*T(-K, -K*x), x)^2, (x, -1, 1)) = (a^2 + b^2)*(pi*K)^2",
    given=["K in Z"],
    says=r"The display for $\|D^{(M)} f\|^2$, one derivative at a time: it keeps the span of $T_K$ and "
    r"$T_{-K}$, and multiplies the squared norm there by $(\pi K_i)^2$.",
)
lemma.step(
    "eq-17",
    "Sum(g(m) + alpha^2*h(m), (m, 1, n)) = Sum(g(m), (m, 1, n)) + alpha^2*Sum(h(m), (m, 1, n))",
    given=["n in Z", "g in C^0", "h in C^0"],
    label="(17)",
    says=r"The two sums are exchanged one frequency at a time. Here $m$ numbers the multi-indices $M$, $g$ "
    r"holds the earlier frequencies, and $h$ is $(\pi K)^{2M}$. No term is negative, so the limit is safe.",
)
SUMS = {
    "scope": STEP,
    "over": sobolev.frequencies,
    "about": r"frequencies with $d \le 4$, and orders up to 4",
    "measure": sobolev.sums,
    "control": Control("the divisor $M!$ is left out", measure=sobolev.sums_without_factorials),
}
lemma.step(
    "weight-link-1",
    "Sum((pi*K)^(2*m), (m, 0, s)) >= (pi*K)^(2*s)",
    given=["s in Z", "s >= 0"],
    cases={"s": range(6)},
    effort=0.3,
    says="The terms of lower order are squares, and may be dropped. This is the link for $d = 1$.",
)
lemma.step(
    "weight-link-2",
    "(pi*K)^(2*m) >= pi^(2*m)/m!*K^(2*m)",
    given=["m in Z", "m >= 0"],
    says=r"The second link, for each coordinate of each term: $M! \ge 1$.",
)
lemma.step(
    "weight-link-3",
    "Sum(s!/(j!*(s - j)!)*A^j*y^(s - j), (j, 0, s)) = (A + y)^s",
    given=["s in Z", "s >= 0"],
    says=r"The multinomial theorem, by induction on $d$: $A$ is the squared norm of the earlier entries of "
    "$K$, and $y$ the square of the next.",
)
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
    "coefficients",
    "beta^2 <= F <= gamma^2",
    given=["F = beta^2 + A", "A >= 0", "F + G <= gamma^2", "G >= 0"],
    says=r"The coefficients. By Parseval's identity, $F = \|f\|^2$ is $\beta_K^2$ plus the other squares "
    "$A$; the derivatives add $G$ to the squared Sobolev norm.",
)
lemma.step(
    "tail-sum",
    "(alpha - Piecewise((alpha, N <= k), (0, True)))^2 = Piecewise((alpha^2, N > k), (0, True))",
    says=r"The equality in the last display, term by term: $(\alpha_K - \beta_K)^2$ vanishes in the ball.",
)
lemma.step(
    "tail-terms",
    "Piecewise((alpha^2, c > gamma^2/eps^2), (0, True)) <= eps^2/gamma^2*alpha^2*c",
    given=["gamma > 0", "eps > 0", "c >= 0"],
    says=r"Its second and third inequalities, term by term, with $c = c_{K,s}$.",
)
lemma.step(
    "tail",
    "eps^2/gamma^2*S <= eps^2",
    given=["gamma > 0", "S <= gamma^2"],
    says="Its last inequality: by (17), the sum $S$ is the squared Sobolev norm.",
)
lemma.note(r"In the last display, $c_{K,S}$ stands for $c_{K,s}$.", "typo")
lemma.note(
    r"The proof needs only the radius $\sqrt{s}(\gamma/\epsilon)^{1/s}/\pi$, which is smaller by the factor "
    r"$\pi/2^{1/s}$.",
    "improvement",
)
