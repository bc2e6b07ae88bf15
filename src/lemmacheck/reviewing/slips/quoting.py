"""Formulas inside the reason for a slip. They stand between dollar signs, and the reports typeset them."""

from lemmacheck.formula.latex import to_latex
from lemmacheck.formula.tree import Node, Var


def quoted(part: Node | str) -> str:
    """A part of a formula, or a letter by its name."""
    return f"${to_latex(Var(part) if isinstance(part, str) else part).strip()}$"
