"""Lemma 5. The paper cites it; the steps are those of linear interpolation on floor(RL/eps) pieces a side."""

from functools import partial

from lemmacheck import Control, part

from . import _networks
from .paper import paper

lemma = paper.lemma(
    5,
    "One hidden layer in one variable",
    page=5,
    says=r"An $L$-Lipschitz $f$ on $[-R, R]$ is within $\epsilon$ of a constant plus $m \le 2RL/\epsilon$ "
    r"ReLUs $\alpha_i \sigma(\pm x - \beta_i)$, with $|\beta_i| \le R$ and $|\alpha_i| \le 2L$, whose sum "
    "is $L$-Lipschitz on the whole line.",
)

lemma.instances(
    "network",
    "error <= eps and m <= 2*R*L/eps and beta <= R and alpha <= 2*L and slope <= L and form = 0",
    scope=part("piecewise linear functions"),
    says=r"The network is built in rationals. The error is the exact sup norm, $\alpha$ and $\beta$ are the "
    "largest in size, and the slope is the largest on the whole line. The form is 0 if the constant is "
    r"$f(0)$ and each inner weight is $\pm 1$.",
    over=_networks.lipschitz_functions,
    about="piecewise linear functions with up to five pieces",
    examples=60,
    measure=_networks.lemma_5,
    control=Control("the network is built for $L/8$", partial(_networks.lemma_5, understate=8)),
)

lemma.step(
    "neurons",
    "2*floor(t) <= 2*t",
    says=r"The paper gives no proof. With $t = RL/\epsilon$, interpolate $f$ on $K = \lfloor t \rfloor$ "
    "equal pieces each side of 0, with one neuron a piece.",
)
lemma.step(
    "no-pieces",
    "L*abs(x) <= eps",
    given=["R*L < eps", "abs(x) <= R", "L >= 0"],
    says="If $K = 0$, the constant $f(0)$ is near enough.",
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
lemma.step(
    "weights",
    "abs(after - before) <= 2*L",
    given=["abs(before) <= L", "abs(after) <= L"],
    says=r"Each $\alpha_i$ is the change between the slopes of two chords of $f$.",
)
