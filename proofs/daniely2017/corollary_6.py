"""Corollary 6: the network of depth 3."""

from fractions import Fraction
from functools import partial

from lemmacheck import STEP, Control, Erratum, part, use

from . import _networks
from ._networks import Pair, Polygon
from .lemma_5 import UNIVARIATE
from .paper import DIMENSION, paper

corollary = paper.corollary(
    6,
    "Depth 3 is enough",
    page=5,
    uses=["networks", "lemma-5"],
    functions=UNIVARIATE,
    says=r"For an $L$-Lipschitz $f$ with values in $[-1, 1]$, some depth-3 ReLU network $G$ with values in "
    r"$[-1, 1]$ is uniformly within $\epsilon$ of $F = f(\langle x, x' \rangle)$. It has width "
    r"$16 d^2 L/\epsilon$ and weights at most $\max(4, 2L)$.",
)
width = corollary.define(
    "depth3_width(L, d, eps)", "16*d^2*L/eps", given=["eps > 0"], latex=r"\mathrm{width}(#1, #2, #3)"
)
weight_bound = corollary.define("depth3_weights(L)", "max(4, 2*L)", latex=r"\mathrm{weights}(#1)")

corollary.quantity("half_square", "The function $x^2/2$.", kind="profile", latex=r"(x^2/2)")

DEEP = ["depth(G) = 3", "activation(G) = ReLU"]
corollary.claim(
    "size",
    "worst(G, f) <= eps and neurons(G) <= depth3_width(L, d, eps) and weight(G) <= depth3_weights(L)",
    given=[*DIMENSION, "eps > 0", "L > 0", "steep(f, 1) <= L", "peak(f, 0) <= 1"],
    some=["G"],
    such_that=DEEP,
    scope=part("all but the range of G"),
    effort=2,
    by=[
        "square",
        use("lemma-5/source", f="half_square", R=2, L=2, eps="eps/(2*d*L)", g="p"),
        use("lemma-5/source", R=1, eps="eps/2", g="q"),
        use("composition", delta="eps/(2*d*L)"),
    ],
)

PAIRS = {
    "over": _networks.pairs,
    "about": "piecewise linear $f$ and pairs of rational unit vectors, for $d = 2, 3$",
    "examples": 30,
}
FLIPPED = Control("the network is given $-x'$", partial(_networks.corollary_6, flip=-1))

corollary.instances(
    "network",
    "abs(F - G) <= eps and abs(G) <= 1 and r <= depth3_width(L, d, eps) and B <= depth3_weights(L)",
    scope=part("piecewise linear f at sampled points, d ≤ 3"),
    says="The weight matrices are built in rationals, with the two further neurons described below. $F$ "
    "and $G$ are values at one pair, $r$ is the width and $B$ the largest weight.",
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
corollary.argued(
    "square",
    "The function $x^2/2$ has slope $x$, and vanishes at 0.",
    formula="steep(half_square, 2) <= 2 and peak(half_square, 0) = 0",
)
corollary.step(
    "polarisation",
    "norm(x + y)^2/2 - 1 = inner(x, y)",
    given=["x, y in R^d", "norm(x) = 1", "norm(y) = 1"],
    says=r"So the inner product is a sum of $d$ half squares, less 1.",
)
corollary.step(
    "inner-error",
    "abs(Sum(a[i], (i, 1, d))) <= d*delta",
    given=["abs(a[i]) <= delta for all i"],
    says=r"The errors $a_i$ of the networks $\mathcal{N}_i$ add up.",
)
corollary.argued(
    "composition",
    r"The network $q(\sum_i p(x_i + x'_i) - 1)$, with the two middle linear maps merged. Its error is by the "
    "polarisation identity and the triangle inequality.",
    formula="worst(G, f) <= L*d*delta + gap(q, f, 1) and neurons(G) <= max(d*units(p), units(q))"
    " and weight(G) <= max(1, knot(p), outer(p), 1 + knot(q), outer(q), bias(q))",
    given=[*DIMENSION, "gap(p, half_square, 2) <= delta", "bias(p) = 0", "Lip(q) <= L"],
    some=["G"],
    such_that=DEEP,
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
        impact="changed constant",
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
        impact="local repair",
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

# The last chain.
corollary.instances(
    "chain-line-1",
    "G = H",
    label="line 1",
    scope=STEP,
    says=r"The merged matrices compute $H = \mathcal{N}_f(\mathcal{N}_{\mathrm{inner}}(x, x'))$.",
    **PAIRS,
    measure=_networks.corollary_6,
    control=FLIPPED,
)
