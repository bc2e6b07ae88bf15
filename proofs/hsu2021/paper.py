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
    "In our measurements the width grows like a power, between 1 and 2, of the number $Q$ of lattice points "
    "in a ball.",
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
