"""Corollary 6: the network of depth 3."""

from fractions import Fraction
from functools import partial

from lemmacheck import STEP, Control, Erratum, part

from . import _networks
from ._networks import Pair, Polygon
from .paper import paper

corollary = paper.corollary(
    6,
    "Depth 3 is enough",
    page=5,
    uses=["networks", "lemma-5"],
    says=r"For an $L$-Lipschitz $f$ with values in $[-1, 1]$, some depth-3 ReLU network $G$ with values in "
    r"$[-1, 1]$ is uniformly within $\epsilon$ of $F = f(\langle x, x' \rangle)$. It has width "
    r"$16 d^2 L/\epsilon$ and weights at most $\max(4, 2L)$.",
)
width = corollary.define(
    "depth3_width(L, d, eps)", "16*d^2*L/eps", given=["eps > 0"], latex=r"\mathrm{width}(#1, #2, #3)"
)
weight_bound = corollary.define("depth3_weights(L)", "max(4, 2*L)", latex=r"\mathrm{weights}(#1)")

PAIRS = {
    "over": _networks.pairs,
    "about": "piecewise linear $f$ and pairs of rational unit vectors, for $d = 2, 3$",
    "examples": 30,
}
FLIPPED = Control("the network is given $-x'$", partial(_networks.corollary_6, flip=-1))

corollary.instances(
    "network",
    "abs(F - G) <= eps and abs(G) <= 1 and width <= depth3_width(L, d, eps) and weights <= depth3_weights(L)",
    scope=part("piecewise linear f at sampled points, d ≤ 3"),
    says="The weight matrices are built in rationals, with the two further neurons described below. $F$ "
    "and $G$ are values at one pair.",
    **PAIRS,
    measure=_networks.corollary_6,
    control=FLIPPED,
)

corollary.step(
    "square-is-lipschitz",
    "abs(x^2/2 - y^2/2) <= 2*abs(x - y)",
    given=["abs(x) <= 2", "abs(y) <= 2"],
    says="Lemma 5 applies to $x^2/2$ with $R = 2$ and constant 2, so the prediction weights are at most 4.",
)
corollary.step(
    "square-width",
    "2*2*2/(eps/(2*d*L)) = 16*d*L/eps",
    given=["eps > 0", "d*L > 0"],
    says=r"The width that Lemma 5 gives for $\mathcal{N}_{\mathrm{square}}$.",
)
corollary.step(
    "polarisation",
    "(x + y)^2/2 - (x^2 + y^2)/2 = x*y",
    says="One coordinate, with $y = x'_i$. The subtracted terms sum to 1 for unit vectors.",
)
corollary.step(
    "inner-error",
    "abs(earlier + last) <= (i + 1) * t",
    given=["abs(earlier) <= i*t", "abs(last) <= t"],
    says=r"The errors of the networks $\mathcal{N}_i$ add up, each at most $t = \epsilon/(2dL)$.",
)
corollary.step(
    "inner-network",
    "d * (eps/(2*d*L)) = eps/(2*L) and d * (16*d*L/eps) = depth3_width(L, d, eps)",
    given=["eps > 0", "d*L > 0"],
    says=r"The error and the width of $\mathcal{N}_{\mathrm{inner}}$.",
)
corollary.instances(
    "layer-weights",
    "u1 <= 2 and u2 <= 4 and v1 <= 1 and v2 <= 2*L",
    scope=STEP,
    says=r"The largest hidden and prediction weights: $u_1$ and $u_2$ in $\mathcal{N}_{\mathrm{inner}}$, "
    r"and $v_1$ and $v_2$ in $\mathcal{N}_f$, apart from its constant $f(0)$.",
    **PAIRS,
    measure=_networks.layer_weights,
    control=Control(r"$\mathcal{N}_f$ is built for $3f$", partial(_networks.layer_weights, stretch=3)),
)
corollary.step(
    "outer-width",
    "2*L/(eps/2) <= 2*L/eps",
    given=["eps > 0", "L > 0"],
    says=r"The width that Lemma 5 gives for $\mathcal{N}_f$, against the width stated for it.",
    erratum=Erratum(
        at={"L": 1, "eps": 1},
        repair="2*L/(eps/2) <= 4*L/eps",
        why=r"With $R = 1$ and error $\epsilon/2$, Lemma 5 gives width $4L/\epsilon$.",
        effect="None: the first hidden layer is the wider one.",
    ),
)
corollary.instances(
    "range-as-built",
    "abs(G) <= 1",
    scope=STEP,
    says=r"The network of the proof, with linear interpolation for Lemma 5, has its values in $[-1, 1]$.",
    **PAIRS,
    measure=partial(_networks.corollary_6, level_off=False),
    control=Control("$f(x) = 2x$", over=[Pair(Polygon(1, (-2, 2)), Fraction(1), (1, 0), (1, 0))]),
    erratum=Erratum(
        at=Pair(Polygon(1, (-1, 1)), Fraction(1, 2), *[(Fraction(3, 5), Fraction(4, 5))] * 2),
        repaired_by="network",
        why=r"The proof does not show that $G$ stays in $[-1, 1]$. $\mathcal{N}_{\mathrm{inner}}$ can "
        r"exceed 1, and Lemma 5 does not bound $\mathcal{N}_f$ there by 1. The witness is $f(x) = x$, "
        r"$\epsilon = 1/2$ and $x = x' = (3/5, 4/5)$. Two more neurons make $\mathcal{N}_f$ constant beyond "
        r"$\pm 1$.",
        effect="None: the two neurons fit within the stated width and weight bound.",
    ),
)
corollary.step(
    "second-layer-width",
    "4*t + 2 <= 16*d^2*t",
    given=["2*t >= 1", "d >= 1"],
    says=r"With $t = L/\epsilon$, the repaired second layer fits. For $2t < 1$, $\mathcal{N}_f$ is a "
    "constant.",
)
corollary.step(
    "second-layer-weights",
    "abs(gamma*alpha) <= 4 and abs(-gamma - beta) <= 4",
    given=["abs(gamma) = 1", "abs(alpha) <= 4", "abs(beta) <= 1"],
    says=r"The composition merges the prediction layer of $\mathcal{N}_{\mathrm{inner}}$, whose bias is "
    r"$-1$, with the hidden layer of $\mathcal{N}_f$.",
)

# The last chain.
corollary.instances(
    "chain-line-1",
    "G = composition",
    label="line 1",
    scope=STEP,
    says=r"The merged matrices compute $\mathcal{N}_f(\mathcal{N}_{\mathrm{inner}}(x, x'))$.",
    **PAIRS,
    measure=_networks.corollary_6,
    control=FLIPPED,
)
corollary.step(
    "chain-line-2",
    "abs(G - F) <= abs(G - H) + abs(H - F)",
    label="line 2",
    says=r"Here $H = \mathcal{N}_f(\langle x, x' \rangle)$.",
)
corollary.step(
    "chain-line-3",
    "abs(G - H) + abs(H - F) <= L*Delta + eps/2",
    label="line 3",
    given=["abs(G - H) <= L*Delta", "abs(H - F) <= eps/2"],
    says=r"Here $\Delta$ is the error of $\mathcal{N}_{\mathrm{inner}}$; the hypotheses are Lemma 5's.",
)
corollary.step(
    "chain-line-4",
    "L*Delta + eps/2 <= L*(eps/(2*L)) + eps/2 = eps",
    label="line 4",
    given=["Delta <= eps/(2*L)", "L > 0"],
    says=r"By the error of $\mathcal{N}_{\mathrm{inner}}$.",
)
