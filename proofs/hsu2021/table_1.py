"""Table 1: the four rates, each as the logarithm of the width that its theorem's proof gives."""

from .paper import paper

table = paper.statement(
    "table-1",
    "Table 1",
    "Summary of the rates",
    kind="table",
    page=3,
    says="The upper and lower rates of the minimum width, for Lipschitz and for Sobolev functions.",
    uses=["theorem-1", "theorem-2", "remark-37", "remark-40"],
)
