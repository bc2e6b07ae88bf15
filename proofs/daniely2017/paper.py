"""Daniely (2017): the paper, and the functions that it names."""

from lemmacheck import Paper

paper = Paper(
    "daniely2017",
    "Depth Separation for Neural Networks",
    authors="Amit Daniely",
    venue="Conference on Learning Theory, PMLR 65, 2017",
    summary="The main result, a separation between depth 2 and depth 3, stands, and each defect below has a "
    "local repair. Theorem 1 is printed without the square that Theorem 3 gives it. Lemma 4 needs a whole "
    "number $m$. Two steps of Corollary 6 need a small change, and its conclusion stays as printed.",
    maths_in_text=True,
    main_results=["theorem-1", "example-1"],
    main_figure="separation",
)

# The printed binomials with their lower indices reflected, which also serves at d = 2, n = 0.
N = paper.define(
    "N(d, n)",
    "binomial(d + n - 1, n) - binomial(d + n - 3, n - 2)",
    given=["d in Z", "d >= 2", "n in Z", "n >= 0"],
    latex="N_{#1,#2}",
)

# The density of mu_d.
paper.define(
    "mu(d, x)",
    "gamma(d/2) / (sqrt(pi) * gamma((d - 1)/2)) * (1 - x^2)^((d - 3)/2)",
    given=["d > 1"],
    latex=r"\mu'_{#1}(#2)",
)

# What the paper defines in words. A derivation knows of each only the facts that its premises state.
DIMENSION = ["d in Z", "d >= 2"]
PROFILE, NETWORK = {"f": "profile"}, {"G": "network"}

paper.quantity(
    "A_d(n, f)",
    r"The distance in $L^2(\mu_d)$ from $f$ to the polynomials of degree below $n$.",
    objects=PROFILE,
    fixed=["d"],
    latex="A_{#1,d}(#2)",
)
paper.quantity("sine(w)", r"The function $\sin(w x)$.", kind="profile", latex=r"\sin(#1 \,\cdot)")
paper.quantity("Lip(f)", "The Lipschitz constant.", objects=PROFILE, latex=r"\|#1\|_{\mathrm{Lip}}")
paper.quantity(
    "peak(f, R)", r"The largest $|f(x)|$ for $|x| \le R$.", objects=PROFILE, latex=r"\max_{|x| \le #2} |#1|"
)
paper.quantity("neurons(G)", "The width of a network.", objects=NETWORK, latex=r"\mathrm{width}(#1)")
paper.quantity("weight(G)", "Its largest weight, in size.", objects=NETWORK, latex=r"\mathrm{weight}(#1)")
paper.quantity("depth(G)", "Its depth.", objects=NETWORK, latex=r"\mathrm{depth}(#1)")
paper.quantity("activation(G)", "Its activation.", objects=NETWORK, kind="profile", latex=r"\sigma_{#1}")
paper.quantity("ReLU", r"The function $\max(x, 0)$.", kind="profile", latex=r"\mathrm{ReLU}")
paper.quantity(
    "error(G, f)",
    r"The distance in $L^2$ from the network to $F = f(\langle x, x' \rangle)$.",
    objects=NETWORK | PROFILE,
    fixed=["d"],
    latex=r"\|#1 - F_{#2}\|",
)
paper.quantity(
    "worst(G, f)",
    "Their largest difference.",
    objects=NETWORK | PROFILE,
    fixed=["d"],
    latex=r"\|#1 - F_{#2}\|_\infty",
)
