"""Lemma 25: a ridge function is a mixture of ReLUs."""

from .paper import paper

lemma = paper.lemma(
    25,
    "Ridge functions as mixtures of ReLUs",
    page=25,
    says=r"A ridge function $\phi(\langle v, x \rangle)$ on the cube is the average of "
    r"$\psi(b) \sigma_{\mathrm{ReLU}}(\langle v, x \rangle - b)$ over $b$ uniform on "
    r"$[-2\sqrt{d}, 2\sqrt{d}]$, for an explicit weight $\psi$. The paper asks that $\phi$ be twice "
    r"differentiable; we take $\phi''$ to be continuous.",
    uses=["definition-24"],
    given=["d > 0"],
)

# The rows of psi, in terms of p = phi(-sqrt(d)), q = phi'(-sqrt(d)) and c = phi''(b).
lemma.define("psi0(d, p, q)", "16/sqrt(d)*p - 4*q", given=["d > 0"], latex=r"\psi_0(#1, #2, #3)")
lemma.define("psi1(d, p, q)", "-16/sqrt(d)*p + 12*q", given=["d > 0"], latex=r"\psi_1(#1, #2, #3)")
psi = lemma.define(
    "psi(b, d, p, q, c)",
    """Piecewise(
        (psi0(d, p, q), b < -3/2*sqrt(d)),
        (psi1(d, p, q), b < -sqrt(d)),
        (4*sqrt(d)*c, b <= sqrt(d)),
        (0, True))""",
    given=["d > 0"],
)

EXPECTATION = (
    "1/(4*sqrt(d)) * Integral("
    "psi(b, d, phi(-sqrt(d)), phi'(-sqrt(d)), phi''(b)) * relu(z - b), (b, -2*sqrt(d), 2*sqrt(d)))"
)
ON_THE_CUBE = "-sqrt(d) <= z <= sqrt(d)"
COEFFICIENTS = [
    "a0 = psi0(d, phi(-sqrt(d)), phi'(-sqrt(d))) / (4*sqrt(d))",
    "a1 = psi1(d, phi(-sqrt(d)), phi'(-sqrt(d))) / (4*sqrt(d))",
]

lemma.claim(
    "identity",
    f"phi(z) = {EXPECTATION}",
    given=["phi in C^2", ON_THE_CUBE],
    says=r"The identity at $z = \langle v, x \rangle$, for every $d$ and every $\phi$ with a continuous "
    "second derivative.",
)
lemma.note(
    r"The proof integrates $\phi''$, which a function that is only twice differentiable need not allow. "
    r"We read the lemma with $\phi''$ continuous, as it is wherever the paper applies it.",
    "condition",
)

lemma.step(
    "range-of-z",
    "Sum(v[i]*x[i], (i, 1, d))^2 <= d",
    given=["Sum(v[i]^2, (i, 1, d)) = 1", "x[i]^2 <= 1 for all i"],
    says=r"On the cube, $z = \langle v, x \rangle$ is at most $\sqrt{d}$ in size.",
)

LINE_1 = (
    "a0*Integral(relu(z - b), (b, -2*sqrt(d), -3/2*sqrt(d)))"
    " + a1*Integral(relu(z - b), (b, -3/2*sqrt(d), -sqrt(d)))"
    " + Integral(phi''(b)*relu(z - b), (b, -sqrt(d), sqrt(d)))"
)
lemma.define("G(z, b)", "z*b - b^2/2")
LINE_2 = (
    "a0*(G(z, -3/2*sqrt(d)) - G(z, -2*sqrt(d))) + a1*(G(z, -sqrt(d)) - G(z, -3/2*sqrt(d)))"
    " + Integral(phi''(b)*(z - b), (b, -sqrt(d), z))"
)
LINE_3 = (
    "sqrt(d)/2*z*(a0 + a1) + d/8*(7*a0 + 5*a1)"
    " - phi'(-sqrt(d))*(z + sqrt(d)) - Integral(phi'(b)*(-1), (b, -sqrt(d), z))"
)
LINE_4 = (
    "z*phi'(-sqrt(d)) + phi(-sqrt(d)) + sqrt(d)*phi'(-sqrt(d))"
    " - phi'(-sqrt(d))*(z + sqrt(d)) + phi(z) - phi(-sqrt(d))"
)
lemma.step(
    "line-1",
    f"{EXPECTATION} = {LINE_1}",
    given=["phi in C^2", ON_THE_CUBE, *COEFFICIENTS],
    says=r"The expectation, split by the rows of $\psi$.",
)
lemma.step(
    "line-2",
    f"{LINE_1} = {LINE_2}",
    given=["phi in C^2", ON_THE_CUBE],
    says="The ReLU is linear for $b$ below $z$, and zero above it.",
)
lemma.step("line-3", f"{LINE_2} = {LINE_3}", given=["phi in C^2"], says="Integration by parts.")
lemma.step(
    "line-4",
    f"{LINE_3} = {LINE_4}",
    given=["phi in C^1", *COEFFICIENTS],
    says="The values of $a_0$ and $a_1$ are put in.",
)
lemma.step("line-5", f"{LINE_4} = phi(z)", given=["phi in C^1"], says="All other terms cancel.")

lemma.step(
    "coefficients",
    "4*sqrt(d)*a0 = psi0(d, p, q) and 4*sqrt(d)*a1 = psi1(d, p, q)",
    given=["sqrt(d)/2*(a0 + a1) = q", "d/8*(7*a0 + 5*a1) = p + sqrt(d)*q"],
    says=r"The coefficients, derived afresh. Line 3 equals $\phi(z)$ only if its terms in $z$ and its "
    r"constant terms cancel. With $p = \phi(-\sqrt{d})$ and $q = \phi'(-\sqrt{d})$, the printed $a_0$ and "
    "$a_1$ are the only solution of these two equations.",
)
