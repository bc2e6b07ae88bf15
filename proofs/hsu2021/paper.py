"""Hsu, Sanford, Servedio and Vlatakis-Gkaragkounis (2021): the paper, and the functions that it names."""

from lemmacheck import Paper, lattice_count

paper = Paper(
    "hsu2021",
    "On the Approximation Power of Two-Layer Networks of Random ReLUs",
    authors="Daniel Hsu, Clayton Sanford, Rocco A. Servedio and Emmanouil V. Vlatakis-Gkaragkounis",
    venue="Conference on Learning Theory, PMLR 134, 2021",
    maths_in_text=True,
)

Q = paper.define(
    "Q(k, d)",
    given=["k >= 0", "d in Z", "d >= 1"],
    takes=["floor(k^2)", "d"],
    evaluate=lambda radius_squared, d: lattice_count(dim=int(d), radius_squared=int(radius_squared)),
    latex="Q_{#1,#2}",
)
