"""Hsu, Sanford, Servedio and Vlatakis-Gkaragkounis (2021): the paper, and the functions that it names."""

from lemmacheck import Paper, lattice_count

paper = Paper(
    "hsu2021",
    "On the Approximation Power of Two-Layer Networks of Random ReLUs",
    authors="Daniel Hsu, Clayton Sanford, Rocco A. Servedio and Emmanouil V. Vlatakis-Gkaragkounis",
    venue="Conference on Learning Theory, PMLR 134, 2021",
    summary="Both main results stand: the upper and the lower bound on the width of a random ReLU network "
    "that approximates a Lipschitz function. Every defect that we found has a local repair, which changes "
    "none of the rates. A few statements need rewording: a sign in Lemma 20, the last sentence of "
    "Theorem 29, and the choice of the hard function in Theorem 10, Lemma 33 and Theorem 39. The rest are "
    r"slips inside proofs, typos and side conditions, such as a large enough $L/\epsilon$ in Theorem 2. "
    r"In our measurements, on waves in one coordinate, the width is proportional to $Q \sqrt{d}$, "
    "where $Q$ counts "
    "the lattice points in a ball: close to the lower bound.",
    maths_in_text=True,
    main_results=["theorem-1", "theorem-2"],
    main_figure="width-against-q",
)

Q = paper.define(
    "Q(k, d)",
    given=["k >= 0", "d in Z", "d >= 1"],
    takes=["floor(k^2)", "d"],
    evaluate=lambda radius_squared, d: lattice_count(dim=int(d), radius_squared=int(radius_squared)),
    latex="Q_{#1,#2}",
)

relu = paper.define("relu(z)", "max(z, 0)", latex=r"\sigma_{\mathrm{ReLU}}(#1)")
indicator = paper.define(
    "indicator(a, b)", "Piecewise((1, a = b), (0, True))", latex=r"\mathbb{I}\{#1 = #2\}"
)

# Equation (3), for every dimension at once. T_K(x) depends only on t = <K, x> and on kappa, the first nonzero
# entry of K, which is positive on K_sin, negative on K_cos, and 0 at K = 0. So T_{-K}(x) is T(-kappa, -t),
# and in dimension one T_K(x) is T(K, K*x).
T = paper.define(
    "T(kappa, t)",
    "Piecewise((1, kappa = 0), (sqrt(2)*sin(pi*t), kappa > 0), (sqrt(2)*cos(pi*t), True))",
    latex="T_{#1}[#2]",
)

# What the paper defines in words. A derivation knows of each only the facts that its premises state.
# The dimension d is fixed throughout. Theorem 29 and Lemma 32 hold with any measure in the cube's place.
F, G = {"f": "function"}, {"g": "function"}
INDEX, LAW = {"K": "index"}, {"D": "law"}

DIMENSION = ["d in Z", "d >= 1"]

paper.quantity("length(K)", r"The norm of $K \in \mathbb{Z}^d$.", objects=INDEX, latex=r"\|#1\|_2")
paper.quantity("entry(K, i)", "An entry of $K$.", objects=INDEX, latex="(#1)_{#2}")
paper.quantity("lead(K)", "The first nonzero entry of $K$, or 0.", objects=INDEX, latex=r"\kappa(#1)")
paper.quantity("times(s, K)", r"$K$ times a sign $s$.", objects=INDEX, kind="index", latex=r"#1 \cdot #2")
paper.quantity("plus(K, J)", "A sum.", objects={**INDEX, "J": "index"}, kind="index", latex="#1 + #2")
paper.quantity("minus(K, J)", "A difference.", objects={**INDEX, "J": "index"}, kind="index", latex="#1 - #2")
paper.quantity("basis(K)", "The function (3).", objects=INDEX, kind="function", latex="T_{#1}")

paper.quantity("scaled(c, f)", "A multiple.", objects=F, kind="function", latex=r"#1 \, #2")
paper.quantity("dot(f, g)", "The mean of $f g$.", objects=F | G, latex=r"\langle #1, #2 \rangle")
paper.quantity("distance(f, g)", "The distance in $L_2$.", objects=F | G, latex=r"\|#1 - #2\|")
paper.quantity("size(f)", "The norm in $L_2$.", objects=F, latex=r"\|#1\|")
paper.quantity("average(f)", "The mean over the cube.", objects=F, latex=r"\mathbb{E}[#1]")
paper.quantity("Lip(f)", "The Lipschitz constant.", objects=F, latex=r"\|#1\|_{\mathrm{Lip}}")
paper.quantity(
    "jump(f)",
    "The most that $f$ differs between opposite faces: 0 if it is periodic (Definition 19).",
    objects=F,
    latex=r"\mathrm{jump}(#1)",
)
paper.quantity("Sobolev(f, s)", "The norm of order $s$ on the torus.", objects=F, latex=r"\|#1\|_{H^{#2}}")

COEFFICIENTS = {"beta": "coefficients"}
paper.quantity(
    "poly(beta, rho)",
    r"The polynomial $\sum_K \beta_K T_K(\rho x)$.",
    objects=COEFFICIENTS,
    kind="function",
    latex="P_{#1,#2}",
)
paper.quantity(
    "degree(beta)",
    r"The largest $\|K\|_2$ with $\beta_K \ne 0$, or 0.",
    objects=COEFFICIENTS,
    latex=r"\deg #1",
)
paper.quantity("largest(beta)", r"The largest $|\beta_K|$.", objects=COEFFICIENTS, latex=r"\|#1\|_\infty")
paper.quantity(
    "cut(f, k)",
    r"The coefficients $\alpha_K$ of $f$ with $\|K\|_2 \le k$.",
    objects=F,
    kind="coefficients",
    latex=r"\alpha^{\le #2}(#1)",
)

paper.quantity(
    "asymmetry(D)",
    "The most that permuting the coordinates changes a probability of $D$: 0 if it is symmetric "
    "(Definition 4).",
    objects=LAW,
    latex=r"\Delta(#1)",
)
paper.quantity(
    "lattice_law(k)", "The law of Definition 24.", kind="law", fixed=["d"], latex=r"\mathcal{D}_{#1}"
)
paper.quantity(
    "chance(f, x, r, D)",
    "The probability that the squared distance from $f$ to the span of $r$ independent features of law $D$ "
    "is at most $x$.",
    objects=F | LAW,
    latex=r"p_{#3,#4}(#1, #2)",
)
paper.quantity(
    "MinWidth(f, eps, delta, D)",
    "The minimum width of Definition 5.",
    objects=F | LAW,
    latex=r"\mathrm{MinWidth}_{#1,#2,#3,#4}",
)
