"""Lemma 5. The paper cites it; the steps are those of linear interpolation on floor(RL/eps) pieces a side."""

from functools import partial

from lemmacheck import Control, part

from . import _networks
from .paper import PROFILE, paper

lemma = paper.lemma(
    5,
    "One hidden layer in one variable",
    page=5,
    says=r"An $L$-Lipschitz $f$ on $[-R, R]$ is within $\epsilon$ of a constant plus $m \le 2RL/\epsilon$ "
    r"ReLUs $\alpha_i \sigma(\pm x - \beta_i)$, with $|\beta_i| \le R$ and $|\alpha_i| \le 2L$, whose sum "
    "is $L$-Lipschitz on the whole line.",
)

G = {"g": "profile"}
UNIVARIATE = [
    lemma.quantity(
        "gap(g, f, R)",
        "The largest difference on $[-R, R]$.",
        objects=G | PROFILE,
        latex=r"\|#1 - #2\|_{\infty,#3}",
    ),
    lemma.quantity("units(g)", "The number $m$ of ReLUs in $g$.", objects=G, latex="m(#1)"),
    lemma.quantity("outer(g)", r"The largest $|\alpha_i|$.", objects=G, latex=r"\alpha(#1)"),
    lemma.quantity("knot(g)", r"The largest $|\beta_i|$.", objects=G, latex=r"\beta(#1)"),
    lemma.quantity("bias(g)", "The size of its constant.", objects=G, latex="c(#1)"),
    lemma.quantity(
        "steep(f, R)",
        "The Lipschitz constant on $[-R, R]$.",
        objects=PROFILE,
        latex=r"\|#1\|_{\mathrm{Lip},#2}",
    ),
]
lemma.cited(
    "source",
    "Eldan and Shamir (2016).",
    formula="gap(g, f, R) <= eps and units(g) <= 2*R*L/eps and knot(g) <= R and outer(g) <= 2*L"
    " and Lip(g) <= L and bias(g) = peak(f, 0)",
    given=["R > 0", "eps > 0", "steep(f, R) <= L"],
    some=["g"],
    scope=part("in general"),
)
lemma.instances(
    "network",
    "delta <= eps and m <= 2*R*L/eps and beta <= R and alpha <= 2*L and s <= L and Delta = 0",
    scope=part("piecewise linear functions"),
    says=r"The network is built in rationals. $\delta$ is the exact sup norm of the error, $\alpha$ and "
    r"$\beta$ are the largest in size, and $s$ is the largest slope on the whole line. $\Delta = 0$ if the "
    r"constant is $f(0)$ and each inner weight is $\pm 1$.",
    over=_networks.lipschitz_functions,
    about="piecewise linear functions with up to five pieces",
    examples=60,
    measure=_networks.lemma_5,
    control=Control("the network is built for $L/8$", partial(_networks.lemma_5, understate=8)),
)

lemma.step(
    "no-pieces",
    "L*abs(x) <= eps",
    given=["R*L < eps", "abs(x) <= R", "L >= 0"],
    says=r"The paper gives no proof. With $t = RL/\epsilon$, "
    r"interpolate $f$ on $K = \lfloor t \rfloor$ equal "
    "pieces each side of 0, with one neuron a piece. If $K = 0$, the constant $f(0)$ is near enough.",
)
lemma.step(
    "piece",
    "t/floor(t) <= 2",
    given=["t >= 1"],
    says=r"Otherwise a piece has length $h = R/K \le 2\epsilon/L$.",
)
lemma.step(
    "interpolation",
    "abs((1 - s)*a + s*b) <= L*h/2",
    given=["abs(a) <= s*L*h", "abs(b) <= (1 - s)*L*h", "L*h > 0"],
    says="At the fraction $s$ of a piece, $f$ differs by $a$ and $b$ from its values at the ends. So the "
    r"error is at most $Lh/2 \le \epsilon$.",
)
