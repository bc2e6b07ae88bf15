"""Table 1: the four rates, each with the minimum as it is printed there."""

from lemmacheck import Control, explicit

from . import _rates as rates
from .fact_21 import exponent
from .paper import DIMENSION, paper
from .remark_40 import LARGE
from .theorem_35 import MIN_WIDTH, SMOOTH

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

LIPSCHITZ = "min(L^2/eps^2*log(d*eps^2/L^2 + 2), d*log(L^2/(eps^2*d) + 2))"
SOBOLEV_UPPER = (
    "min(d*log(s*gamma^(2/s)/(d*eps^(2/s)) + 2),"
    " s*gamma^(2/s)/eps^(2/s)*log(d*eps^(2/s)/(s*gamma^(2/s)) + 2))"
)
SOBOLEV_LOWER = (
    "min(d*log(gamma^(2/s)/(d*eps^(2/s)) + 2), gamma^(2/s)/eps^(2/s)*log(d*eps^(2/s)/gamma^(2/s) + 2))"
)

table.claim(
    "row-1",
    "MinWidth(f, eps, 1/10, lattice_law(2*L/eps)) <= exp(50*u)",
    given=[*DIMENSION, "eps > 0", "L/eps >= 2", "Lip(f) <= L", "abs(average(f)) <= L", f"u = {LIPSCHITZ}"],
    by=["theorem-1/statement", "exponent-1-2"],
)
table.claim(
    "row-2",
    "4*MinWidth(f, eps, 1/2, D) >= exp(u/1296)",
    given=[*DIMENSION, "eps > 0", "L >= 18*eps", f"u = {LIPSCHITZ}"],
    some=["f"],
    such_that=["Lip(f) <= L"],
    by=["theorem-2/statement", "exponent-1-2"],
)
table.claim(
    "row-3",
    f"{MIN_WIDTH} <= log(1/delta)*exp((s + 26)*u)",
    given=SMOOTH,
    some={"u": "E_Q(sqrt(s)*(gamma/eps)^(1/s), d)"},
    such_that=[f"{SOBOLEV_UPPER} = u"],
    by=["remark-37/statement", "exponent-3"],
)
table.claim(
    "row-4",
    "4*MinWidth(f, eps, 1/2, D) >= exp(u/(4*(32*pi^2)))",
    given=[*DIMENSION, *LARGE, f"u = {SOBOLEV_LOWER}"],
    some=["f"],
    such_that=["Sobolev(f, s) <= gamma"],
    by=["remark-40/statement", "remark-40/hypothesis", "exponent-4"],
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
    "exponent-1-2",
    f"{LIPSCHITZ} = E_Q(L/eps, d)",
    given=["L > 0", "eps > 0", "d > 0"],
    says="Fact 3's minimum.",
)
POSITIVE = ["gamma > 0", "eps > 0", "s > 0", "d > 0"]
table.step(
    "exponent-3", f"{SOBOLEV_UPPER} = E_Q(sqrt(s)*(gamma/eps)^(1/s), d)", given=POSITIVE, says="Likewise."
)
table.step("exponent-4", f"{SOBOLEV_LOWER} = E_Q((gamma/eps)^(1/s), d)", given=POSITIVE, says="Likewise.")
table.note(
    r"Each row has the conditions of its source. The proofs cover $L/\epsilon \ge 2$ in row 1, "
    r"$L/\epsilon \ge 18$ in row 2, and $\gamma/\epsilon \ge 4\pi^s\sqrt{s + 1}$ in row 4. In row 3 the "
    "constant depends on $s$ (see Remark 37).",
    "condition",
)
