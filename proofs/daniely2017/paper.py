"""Daniely (2017): the paper, and the functions that it names."""

from lemmacheck import Paper

paper = Paper(
    "daniely2017",
    "Depth Separation for Neural Networks",
    authors="Amit Daniely",
    venue="Conference on Learning Theory, PMLR 65, 2017",
    summary="The main result, a separation between depth 2 and depth 3, stands, and each defect below has a "
    "local repair. Theorem 1 is printed without the square that Theorem 3 gives it. Lemma 4 needs a whole "
    "number $m$. One step of Example 1 and two of Corollary 6 need a small change, and their conclusions "
    "stay as printed.",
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
