"""The formulas in the records of the built-in functions, as trees."""

from functools import cache

from lemmacheck.formula.read import parse_expr
from lemmacheck.formula.tree import Expr

LETTERS = ("u", "v")


@cache
def tree_of(field: str) -> Expr:
    return parse_expr(field)
