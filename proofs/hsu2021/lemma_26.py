"""Lemma 26: concentration in a Hilbert space, which the paper quotes."""

from lemmacheck import WHOLE

from .paper import paper

lemma = paper.lemma(
    26,
    "Concentration in Hilbert spaces",
    page=25,
    says=r"With probability at least $1 - \delta$, the average of $r$ independent vectors of norm at most "
    r"$m$ is within $(m/\sqrt{r})(1 + \sqrt{2 \log(1/\delta)})$ of its mean.",
)

VECTOR = {"h": "random function"}
reach = lemma.quantity(
    "reach(h)", "The largest norm of a random function.", objects=VECTOR, latex=r"\sup \|#1\|"
)
close = lemma.quantity(
    "close(h, t, r)",
    "The probability that the average of $r$ independent copies of $h$ is within $t$ of its mean.",
    objects=VECTOR,
    latex=r"\Pr[\|\bar{#1}_{#3} - \mathbb{E} #1\| \le #2]",
)
lemma.cited(
    "source",
    "Yurinskii (1976), in the form of Rahimi and Recht (2009, Lemma 4).",
    formula="close(h, t, r) >= 1 - delta",
    given=["reach(h) <= m", "r in Z", "r >= 1", "0 < delta < 1", "t >= m/sqrt(r)*(1 + sqrt(2*log(1/delta)))"],
    scope=WHOLE,
)
lemma.step(
    "constants",
    "exp(-2*t^2/(r*(2*m/r)^2)) = delta",
    given=["m > 0", "r > 0", "0 < delta < 1", "t = m/sqrt(r)*sqrt(2*log(1/delta))"],
    says=r"Where the constants come from. The distance has mean at most $m/\sqrt{r}$, and one vector "
    "moves it by at most $2m/r$. The left side is McDiarmid's bound on the chance of a further $t$.",
)
lemma.step(
    "random-signs",
    "Sum(binomial(r, j)*p^j*(1 - p)^(r - j) * Piecewise("
    "(1, abs(2*j/r - 2*p) > (1 + sqrt(2*log(1/delta)))/sqrt(r)), (0, True)), (j, 0, r)) <= delta",
    given=["r in Z", "r >= 1", "0 <= p <= 1", "0 < delta < 1"],
    cases={"r": [1, 2, 5, 20, 60], "p": ["1/10", "1/2"], "delta": ["9/10", "1/2", "1/100"]},
    effort=0.2,
    says="The exact chance of missing the bound, when each vector is 1 with probability $p$ and otherwise "
    "$-1$.",
)
