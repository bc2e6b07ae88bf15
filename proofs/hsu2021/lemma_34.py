"""Lemma 34: the sine of a sum of ell coordinates is hard."""

from .paper import paper

lemma = paper.lemma(
    34,
    "An explicit hard function",
    page=32,
    says=r"For $1 \le \ell \le d$ and every symmetric $\mathcal{D}$, the function "
    r"$4\sqrt{2}\epsilon \sin(\pi(x_1 + \dots + x_\ell))$ has minimum width at least $\binom{d}{\ell}/4$.",
    uses=["fact-17", "lemma-32"],
)
sine_width = lemma.define(
    "sine_width(ell, d)",
    "binomial(d, ell)/4",
    given=["ell in Z", "d in Z", "1 <= ell <= d"],
    latex="r_{34}(#1, #2)",
)
