"""Table 1: the four rates, each as the logarithm of the width that its theorem's proof gives."""

from lemmacheck import Control, explicit

from . import _rates as rates
from .fact_21 import exponent
from .paper import paper

table = paper.statement(
    "table-1",
    "Table 1",
    "Summary of the rates",
    kind="table",
    page=3,
    says="The upper and lower rates of the minimum width, for Lipschitz and for Sobolev functions.",
    uses=["theorem-1", "theorem-2", "remark-37", "remark-40"],
    functions=[exponent],
)

table.instances(
    "constants",
    "c_1 <= 15 and c_2 >= 1/1296 and c_3 <= s + 26 and c_4 >= 1/(128*pi^2)",
    scope=explicit("constants of the four rows"),
    over=[{"d": d, "k": k, "s": 2} for k in (18, 30) for d in (1, 3, 10, 100, 1000)],
    about=r"sizes, with $k = L/\epsilon = (\gamma/\epsilon)^{1/s}$",
    measure=rates.constants,
    control=Control("the exponents are those of dimension 1", measure=rates.constants_against_a_line),
    tabulate={"k": "$k$", "d": "$d$", "c1": "row 1", "c2": "row 2", "c3": "row 3", "c4": "row 4"},
    says="The constants seen at $s = 2$: the logarithm of each theorem's explicit width, divided by the "
    "minimum in its row. The lower bounds are taken without their factor $1/4$.",
)

table.step(
    "rows-1-2",
    "min(L^2/eps^2*log(d*eps^2/L^2 + 2), d*log(L^2/(eps^2*d) + 2)) = E_Q(L/eps, d)",
    given=["L > 0", "eps > 0", "d > 0"],
    says="The minimum in the first two rows is that of Theorems 1 and 2.",
)
SOBOLEV = ["gamma > 0", "eps > 0", "s > 0", "d > 0"]
table.step(
    "row-3",
    "min(d*log(s*gamma^(2/s)/(d*eps^(2/s)) + 2),"
    " s*gamma^(2/s)/eps^(2/s)*log(d*eps^(2/s)/(s*gamma^(2/s)) + 2))"
    " = E_Q(sqrt(s)*(gamma/eps)^(1/s), d)",
    given=SOBOLEV,
    says="The minimum in the third row is that of Remark 37.",
)
table.step(
    "row-4",
    "min(d*log(gamma^(2/s)/(d*eps^(2/s)) + 2), gamma^(2/s)/eps^(2/s)*log(d*eps^(2/s)/gamma^(2/s) + 2))"
    " = E_Q((gamma/eps)^(1/s), d)",
    given=SOBOLEV,
    says="The minimum in the fourth row is that of Remark 40.",
)
table.note(
    r"Each row has the conditions of its source. The proofs cover $L/\epsilon \ge 2$ in row 1, "
    r"$L/\epsilon \ge 18$ in row 2, and $\gamma/\epsilon \ge 4\pi^s\sqrt{s + 1}$ in row 4. In row 3 the "
    "constant depends on $s$ (see Remark 37).",
    "condition",
)
