"""Width against the Sobolev order s, at a fixed ratio gamma/eps, for the family of Theorem 39."""

from functools import partial
from math import floor

from lemmacheck import Control, Figure, Measurement, Panel, Series, Table, part

from .lemma_33 import ball_width
from .paper import paper
from .theorem_39 import hard_radius

GAMMA, TRIALS = 2500, 31  # with eps = 1/4


def measure(run, smooth=True):
    from lemmacheck.approx import LatticeBall

    from . import _widths as w

    series, rows, slack = [], [], []
    for dim, orders in [(1, [2, 3, 4, 5]), (2, [3, 4, 5])] + [(3, [3, 4, 5])] * run.full:
        if not smooth and dim > 1:
            break
        widths, bounds = [], []
        for s in orders:
            n = floor(float(hard_radius(GAMMA, s if smooth else orders[0], "1/4")) ** 2)
            longest = max(LatticeBall(dim, n).points().tolist(), key=lambda K: (sum(k * k for k in K), K))
            widths.append(w.sinusoid_width(run, longest, TRIALS, name=f"order {s}", hardest=True)[1])
            bounds.append(float(ball_width(f"sqrt({n})", dim)))
            slack.append(widths[-1].low / bounds[-1])
        series.append(w.series(f"measured, $d = {dim}$", orders, widths, colour=dim - 1))
        series.append(Series(f"$Q/4$, $d = {dim}$", orders, bounds, style="dashed", colour=dim - 1))
        rows.append([dim, f"{orders[0]} to {orders[-1]}", *w.ratio(widths[0], widths[-1])])
    figure = Figure(
        "sobolev-order",
        r"The width of the hardest $4 \epsilon T_K$ in Theorem 39's ball, under $\mathcal{D}_k$, for "
        r"$\gamma/\epsilon = 10^4$. Bars are 95% intervals. A higher order shrinks the ball, and the width "
        "with it.",
        [Panel("Sobolev order $s$", "width", series, y_log=True)],
    )
    table = Table("The fall in width", ["$d$", "orders", "factor", "standard error of its log"], rows)
    values = {"fall": min(row[2] for row in rows), "slack": min(slack)}
    return Measurement(values, f"{len(slack)} balls, {TRIALS} trials each", [figure], [table])


paper["theorem-39"].experiment(
    "width-against-order",
    "fall >= 4 and slack >= 1",
    scope=part(r"measured widths under $\mathcal{D}_k$"),
    says="Empirical prediction: from the lowest order to the highest, the width falls by a factor of at "
    "least 4 in each dimension. The theorem's prediction: each interval lies above $Q/4$ (the slack is the "
    "least ratio).",
    measure=measure,
    control=Control(
        "the targets keep the lowest order's frequencies, and so leave the Sobolev ball",
        partial(measure, smooth=False),
    ),
    false_alarm="Below $10^{-10}$, by the normal approximation. The factors centre above 15, and their "
    "logarithms have bootstrap standard errors below 0.18 (see the table), so 4 is over 7 standard errors "
    "away.",
)
